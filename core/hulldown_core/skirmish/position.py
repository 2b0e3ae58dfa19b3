"""Everything on the table at one moment of a game."""

from collections.abc import Iterable
from fractions import Fraction
from math import dist
from typing import Literal, NamedTuple, TypeAlias, TypedDict, Unpack

from hulldown_core.documents.catalog import Critical
from hulldown_core.documents.skirmish import Edge, HouseRules, Objective, SkirmishScenario
from hulldown_core.geometry import EPSILON, Polygon, Pose, Shape, gap, rectangle
from hulldown_core.match import Play
from hulldown_core.match.play import altered
from hulldown_core.skirmish.ground import Feature, Ground
from hulldown_core.skirmish.keywords import Keyword
from hulldown_core.skirmish.kit import Kit
from hulldown_core.terrain import WRECK, TerrainKind
from hulldown_core.text import Text, msg

Stage: TypeAlias = Literal["set-up", "movement", "shooting", "command"]
Status: TypeAlias = Literal["waiting", "active", "wrecked", "left"]


class Use(NamedTuple):
    """A limited ability that has been used, and until when it stays so."""

    card: str
    effect: str
    until: Literal["phase", "turn", "game"]


class Tank(NamedTuple):
    """A tank in play: what it is, where it is, and what has happened to it."""

    number: int  # its place among the position's tanks
    id: str
    label: Text
    side: int
    points: int
    kit: Kit
    status: Status = "waiting"
    arrives: int = 0
    left_by: str | None = None  # the id of a zone
    pose: Pose = Pose(0, 0)
    hull: Shape = Shape(((0, 0),))
    damage: int = 0
    used: tuple[Use, ...] = ()
    dealt: int = 0
    kills: int = 0  # enemies whose last hull its own shot took
    # Until the turn ends:
    speed: int = 0
    moves: int = 0  # of any kind, whether or not they add speed
    bogged: bool = False  # wheeled, and has entered or left rough ground
    new_criticals: tuple[Critical, ...] = ()
    turn_initiative: int = 0
    pivoted: bool = False
    # Until the phase ends:
    phase_initiative: int = 0
    shared_initiative: int | None = None
    shot_at: tuple[int, ...] = ()

    @property
    def outline(self) -> Polygon:
        return rectangle(self.kit.type.length, self.kit.type.width)

    @property
    def footprint(self) -> Feature:
        """To other tanks and their guns, a hull is just what its wreck would be."""
        return Feature(self.id, self.label, WRECK, self.hull)

    @property
    def stationary(self) -> bool:
        return not self.moves

    @property
    def destroyed(self) -> bool:
        return self.status == "wrecked"

    @property
    def hull_left(self) -> int:
        return max(0, self.kit.hull - self.damage)

    def changed(self, **changes: Unpack["TankChanges"]) -> "Tank":
        return altered(self, changes)

    def has(self, keyword: Keyword) -> bool:
        return keyword in self.kit.keywords

    def at(self, pose: Pose) -> "Tank":
        return self.changed(pose=pose, hull=Shape(pose.place(self.outline)), status="active")

    def initiative(self, phase: str) -> int:
        if self.pivoted:
            return 0
        own = self.kit.initiative(phase, self.turn_initiative + self.phase_initiative)
        # A crew that a critical has shaken cannot borrow its way out of it.
        return own if self.shared_initiative is None or self.kit.shaken else self.shared_initiative


class Slot(NamedTuple):
    """A place in a phase's order."""

    tank: int
    initiative: int
    extra: bool = False  # a card's extra move, apart from the tank's own


class Shot(NamedTuple):
    """The dice of the latest shot, as they lie."""

    shooter: int
    target: int
    attack: tuple[int, ...] = ()
    defence: tuple[int, ...] = ()
    fours_miss: bool = False


class Laying(NamedTuple):
    """The piece of terrain that a player is about to place, and the gap it must keep."""

    id: str
    kind: TerrainKind
    gap: float


class Position(NamedTuple):
    """The table, the tanks, the critical deck and the score, and how far the turn has got."""

    scenario: SkirmishScenario
    ground: Ground
    tanks: tuple[Tank, ...]
    deck: tuple[Critical, ...]  # in the catalog's order: which card comes next is left to chance
    critical_worth: Fraction
    discards: tuple[Critical, ...] = ()
    attacker: int = 0
    edges: tuple[Edge, ...] = ()
    zones: tuple[Shape, ...] = ()
    objectives: tuple[Objective, ...] = ()
    turn: int = 0
    phase: Stage = "set-up"
    order: tuple[Slot, ...] = ()
    acting: int = -1  # an index into the order
    shot: Shot | None = None
    card_attack: int | None = None  # while a target is chosen for a shot that has a card's own Attack
    laying: Laying | None = None
    victory_points: tuple[int, ...] = (0, 0)
    achieved: frozenset[tuple[int, int]] = frozenset()  # a side, and which of its conditions
    last_eventful_turn: int = 0

    @property
    def rules(self) -> HouseRules:
        return self.scenario.rules

    @property
    def active(self) -> list[Tank]:
        return [tank for tank in self.tanks if tank.status == "active"]

    @property
    def opener(self) -> int:
        return self.attacker

    def platoon(self, side: int) -> list[Tank]:
        """On the table or not."""
        return [tank for tank in self.tanks if tank.side == side]

    def side_label(self, side: int) -> Text:
        return self.scenario.sides[side].label

    def enemies(self, tank: Tank) -> list[Tank]:
        return [other for other in self.active if other.side != tank.side]

    def friends(self, tank: Tank) -> list[Tank]:
        return [other for other in self.active if other.side == tank.side and other.number != tank.number]

    def within_arrow(self, a: Tank, b: Tank) -> bool:
        arrow = self.rules.arrow_length + EPSILON
        return a.hull.near(b.hull, arrow) and (
            dist(a.hull.points[0], b.hull.points[0]) <= arrow or gap(a.hull, b.hull) <= arrow
        )

    def friends_near(self, tank: Tank) -> list[Tank]:
        return [friend for friend in self.friends(tank) if self.within_arrow(tank, friend)]

    def with_wreck(self, tank: Tank) -> "Position":
        wreck = Feature(tank.id, msg("the wreck of {tank}", tank=tank.label), WRECK, tank.hull)
        ground = self.ground if tank.has("wheeled") else self.ground.plus(wreck)
        return self.with_tanks([tank._replace(status="wrecked")])._replace(ground=ground)

    def with_tanks(self, changed: Iterable[Tank]) -> "Position":
        tanks = list(self.tanks)
        for tank in changed:
            tanks[tank.number] = tank
        return altered(self, {"tanks": tuple(tanks)})


Game: TypeAlias = Play[Position]


class TankChanges(TypedDict, total=False):
    """The fields of a tank that play can change."""

    kit: Kit
    status: Status
    left_by: str
    pose: Pose
    hull: Shape
    damage: int
    used: tuple[Use, ...]
    dealt: int
    kills: int
    speed: int
    moves: int
    bogged: bool
    new_criticals: tuple[Critical, ...]
    turn_initiative: int
    pivoted: bool
    phase_initiative: int
    shared_initiative: int | None
    shot_at: tuple[int, ...]


class SkirmishChanges(TypedDict, total=False):
    """The fields of a position that play can change, its tanks aside."""

    ground: Ground
    deck: tuple[Critical, ...]
    discards: tuple[Critical, ...]
    attacker: int
    edges: tuple[Edge, ...]
    zones: tuple[Shape, ...]
    objectives: tuple[Objective, ...]
    turn: int
    phase: Stage
    order: tuple[Slot, ...]
    acting: int
    shot: Shot
    card_attack: int | None
    laying: Laying | None
    victory_points: tuple[int, ...]
    achieved: frozenset[tuple[int, int]]
    last_eventful_turn: int


def change(game: Game, **changes: Unpack[SkirmishChanges]) -> None:
    game.position = altered(game.position, changes)


def change_tank(game: Game, number: int, **changes: Unpack[TankChanges]) -> None:
    position = game.position
    game.position = position.with_tanks([altered(position.tanks[number], changes)])
