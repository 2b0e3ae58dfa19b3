"""Everything on the table at one moment of a game."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Final, Literal, NamedTuple, TypeAlias, TypedDict, Unpack

from hulldown_core.documents.catalog import Critical
from hulldown_core.documents.skirmish import Edge, HouseRules, Objective, SkirmishScenario
from hulldown_core.geometry import EPSILON, Polygon, Pose, Shape, distance, gap
from hulldown_core.match import Play
from hulldown_core.match.values import Value
from hulldown_core.skirmish.ground import Feature, Ground
from hulldown_core.skirmish.keywords import Keyword
from hulldown_core.skirmish.kit import Kit
from hulldown_core.terrain import WRECK, TerrainKind
from hulldown_core.text import Text, msg

Stage: TypeAlias = Literal["set-up", "movement", "shooting", "command"]
Status: TypeAlias = Literal["waiting", "active", "wrecked", "left"]

_NOWHERE: Final = Pose(0, 0)
_NO_HULL: Final = Shape(((0, 0),))


class Use(NamedTuple):
    """A limited ability that has been used, and until when it stays so."""

    card: str
    effect: str
    until: Literal["phase", "turn", "game"]


class Tank(Value):
    """A tank in play: what it is, where it is, and what has happened to it."""

    def __init__(
        self,
        number: int,
        id: str,
        label: Text,
        side: int,
        points: int,
        kit: Kit,
        status: Status = "waiting",
        arrives: int = 0,
        left_by: str | None = None,
        pose: Pose = _NOWHERE,
        hull: Shape = _NO_HULL,
        damage: int = 0,
        used: tuple[Use, ...] = (),
        dealt: int = 0,
        kills: int = 0,
        speed: int = 0,
        moves: int = 0,
        bogged: bool = False,
        new_criticals: tuple[Critical, ...] = (),
        turn_initiative: int = 0,
        pivoted: bool = False,
        phase_initiative: int = 0,
        shared_initiative: int | None = None,
        shot_at: tuple[int, ...] = (),
    ) -> None:
        self.number: Final = number  # its place among the position's tanks
        self.id: Final = id
        self.label: Final = label
        self.side: Final = side
        self.points: Final = points
        self.kit: Final = kit
        self.status: Final = status
        self.arrives: Final = arrives
        self.left_by: Final = left_by  # the id of a zone
        self.pose: Final = pose
        self.hull: Final = hull
        self.damage: Final = damage
        self.used: Final = used
        self.dealt: Final = dealt
        self.kills: Final = kills  # enemies whose last hull its own shot took
        # Until the turn ends:
        self.speed: Final = speed
        self.moves: Final = moves  # of any kind, whether or not they add speed
        self.bogged: Final = bogged  # it moves no more this turn: it is in a ford, or wheeled and has met rough ground
        self.new_criticals: Final = new_criticals
        self.turn_initiative: Final = turn_initiative
        self.pivoted: Final = pivoted
        # Until the phase ends:
        self.phase_initiative: Final = phase_initiative
        self.shared_initiative: Final = shared_initiative
        self.shot_at: Final = shot_at

    @property
    def outline(self) -> Polygon:
        return self.kit.outline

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
        return self.with_changes(changes)

    def with_changes(self, changes: "TankChanges") -> "Tank":
        return Tank(
            self.number,
            self.id,
            self.label,
            self.side,
            self.points,
            changes.get("kit", self.kit),
            changes.get("status", self.status),
            changes.get("arrives", self.arrives),
            changes.get("left_by", self.left_by),
            changes.get("pose", self.pose),
            changes.get("hull", self.hull),
            changes.get("damage", self.damage),
            changes.get("used", self.used),
            changes.get("dealt", self.dealt),
            changes.get("kills", self.kills),
            changes.get("speed", self.speed),
            changes.get("moves", self.moves),
            changes.get("bogged", self.bogged),
            changes.get("new_criticals", self.new_criticals),
            changes.get("turn_initiative", self.turn_initiative),
            changes.get("pivoted", self.pivoted),
            changes.get("phase_initiative", self.phase_initiative),
            changes.get("shared_initiative", self.shared_initiative),
            changes.get("shot_at", self.shot_at),
        )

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


class Slot(Value):
    """A place in a phase's order."""

    def __init__(self, tank: int, initiative: int, extra: bool = False) -> None:
        self.tank: Final = tank
        self.initiative: Final = initiative
        self.extra: Final = extra  # a card's extra move, apart from the tank's own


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


class Position(Value):
    """The table, the tanks, the critical deck and the score, and how far the turn has got."""

    def __init__(
        self,
        scenario: SkirmishScenario,
        ground: Ground,
        tanks: tuple[Tank, ...],
        deck: tuple[Critical, ...],
        critical_worth: Fraction,
        discards: tuple[Critical, ...] = (),
        attacker: int = 0,
        edges: tuple[Edge, ...] = (),
        zones: tuple[Shape, ...] = (),
        objectives: tuple[Objective, ...] = (),
        turn: int = 0,
        phase: Stage = "set-up",
        order: tuple[Slot, ...] = (),
        acting: int = -1,
        shot: Shot | None = None,
        card_attack: int | None = None,
        laying: Laying | None = None,
        victory_points: tuple[int, ...] = (0, 0),
        achieved: frozenset[tuple[int, int]] = frozenset(),
        last_eventful_turn: int = 0,
        cards_used: frozenset[str] = frozenset(),
    ) -> None:
        self.scenario: Final = scenario
        self.ground: Final = ground
        self.tanks: Final = tanks
        self.deck: Final = deck  # in the catalog's order: which card comes next is left to chance
        self.critical_worth: Final = critical_worth
        self.discards: Final = discards
        self.attacker: Final = attacker
        self.edges: Final = edges
        self.zones: Final = zones
        self.objectives: Final = objectives
        self.turn: Final = turn
        self.phase: Final = phase
        self.order: Final = order
        self.acting: Final = acting  # an index into the order
        self.shot: Final = shot
        self.card_attack: Final = card_attack  # while a target is chosen for a shot that has a card's own Attack
        self.laying: Final = laying
        self.victory_points: Final = victory_points
        self.achieved: Final = achieved  # a side, and which of its conditions
        self.last_eventful_turn: Final = last_eventful_turn
        self.cards_used: Final = cards_used  # the ids of those whose abilities have been called on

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
            distance(a.hull.points[0], b.hull.points[0]) <= arrow or gap(a.hull, b.hull) <= arrow
        )

    def friends_near(self, tank: Tank) -> list[Tank]:
        return [friend for friend in self.friends(tank) if self.within_arrow(tank, friend)]

    def in_the_way(self, terrain: tuple[Feature, ...], area: Shape, one: Tank, other: Tank) -> list[Feature]:
        """Of that terrain and the hulls of all but two tanks, whatever may reach into an area."""
        found = [feature for feature in terrain if feature.shape.near(area)]
        for tank in self.active:
            if tank.number not in (one.number, other.number) and tank.hull.near(area):
                found.append(tank.footprint)
        return found

    def with_wreck(self, tank: Tank) -> "Position":
        wreck = Feature(tank.id, msg("the wreck of {tank}", tank=tank.label), WRECK, tank.hull)
        ground = self.ground if tank.has("wheeled") else self.ground.plus(wreck)
        return self.with_tanks([tank.changed(status="wrecked")]).changed(ground=ground)

    def with_tanks(self, changed: Iterable[Tank]) -> "Position":
        tanks = list(self.tanks)
        for tank in changed:
            tanks[tank.number] = tank
        return self.changed(tanks=tuple(tanks))

    def changed(self, **changes: Unpack["SkirmishChanges"]) -> "Position":
        return self.with_changes(changes)

    def with_changes(self, changes: "SkirmishChanges") -> "Position":
        return Position(
            self.scenario,
            changes.get("ground", self.ground),
            changes.get("tanks", self.tanks),
            changes.get("deck", self.deck),
            self.critical_worth,
            changes.get("discards", self.discards),
            changes.get("attacker", self.attacker),
            changes.get("edges", self.edges),
            changes.get("zones", self.zones),
            changes.get("objectives", self.objectives),
            changes.get("turn", self.turn),
            changes.get("phase", self.phase),
            changes.get("order", self.order),
            changes.get("acting", self.acting),
            changes.get("shot", self.shot),
            changes.get("card_attack", self.card_attack),
            changes.get("laying", self.laying),
            changes.get("victory_points", self.victory_points),
            changes.get("achieved", self.achieved),
            changes.get("last_eventful_turn", self.last_eventful_turn),
            changes.get("cards_used", self.cards_used),
        )


Game: TypeAlias = Play[Position]


class TankChanges(TypedDict, total=False):
    """The fields of a tank that play can change."""

    kit: Kit
    status: Status
    arrives: int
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
    """The fields of a position that play can change."""

    tanks: tuple[Tank, ...]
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
    cards_used: frozenset[str]


def change(game: Game, **changes: Unpack[SkirmishChanges]) -> None:
    game.position = game.position.with_changes(changes)


def change_tank(game: Game, number: int, **changes: Unpack[TankChanges]) -> None:
    position = game.position
    game.position = position.with_tanks([position.tanks[number].with_changes(changes)])
