"""Everything on the table at one moment of a game."""

from collections.abc import Sequence
from typing import Final, Literal, NamedTuple, TypeAlias, TypedDict, Unpack

from hulldown_core.documents.flick import FlickScenario, Physics
from hulldown_core.documents.model import with_item
from hulldown_core.flick.mode import Mode
from hulldown_core.geometry import Point, Polygon, Pose, Shape, holds, rectangle
from hulldown_core.match import Play
from hulldown_core.physics.report import Body, Surface
from hulldown_core.text import Text, msg

TILE_LENGTH: Final = 60.0
TILE_WIDTH: Final = 40.0
TILE: Final = rectangle(TILE_LENGTH, TILE_WIDTH)


class Tank(NamedTuple):
    """A tile in play. Its token sits on its centre between flicks."""

    number: int  # its place among the position's tanks
    id: str
    label: Text
    side: int
    pose: Pose = Pose(0, 0)
    status: Literal["waiting", "active", "fallen", "left"] = "waiting"
    left_by: str | None = None  # the id of a zone
    dealt: int = 0  # enemies that it has felled

    @property
    def damage(self) -> int:
        """None is ever taken: a tank is whole, or it has fallen."""
        return 0

    @property
    def destroyed(self) -> bool:
        return self.status == "fallen"

    @property
    def shape(self) -> Shape:
        return Shape(self.pose.place(TILE))


class SceneryPiece(NamedTuple):
    """A piece of scenery where it now lies."""

    id: str
    label: Text
    outline: Polygon
    mass: float | None
    pose: Pose

    @property
    def shape(self) -> Shape:
        return Shape(self.pose.place(self.outline))


class Flag(NamedTuple):
    """A team's flag: on its spot, or carried by a tank."""

    id: str
    side: int  # any player of the team whose flag it is
    spot: Point
    carrier: int | None = None


class Duel(NamedTuple):
    """The latest shot: who declared what, and the two dice."""

    shooter: int
    target: str
    difficulty: int | None = None
    roll: int | None = None

    @property
    def failed(self) -> bool:
        return self.roll is not None and self.difficulty is not None and self.roll < self.difficulty


class Position(NamedTuple):
    """The table, the tanks, the flags and the score, and whose turn it is."""

    scenario: FlickScenario
    # Worked out from the scenario, once:
    mode: Mode
    objects: tuple[str, ...]  # the scenery that counts for something when hit
    action_limit: int | None
    teams: tuple[int, ...]  # for each side, the first side of its team
    # As play leaves them:
    tanks: tuple[Tank, ...]
    scenery: tuple[SceneryPiece, ...]
    flags: tuple[Flag, ...]
    command_points: tuple[int, ...]
    scores: tuple[int, ...]
    actions: tuple[int, ...]  # how many each side has taken
    rotation: tuple[tuple[int, ...], ...] = ()  # the teams in order of play, each with its next player first
    round: int = 0
    playing: int | None = None
    duel: Duel | None = None
    hits: frozenset[tuple[str, int]] = frozenset()  # an object, and a team that has scored it
    achieved: frozenset[tuple[int, int]] = frozenset()  # a side, and which of its conditions
    last_eventful_round: int = 0

    @property
    def turn(self) -> int:
        """The round, as code for either game asks for it."""
        return self.round

    @property
    def opener(self) -> int:
        return self.rotation[0][0]

    @property
    def physics(self) -> Physics:
        return self.scenario.physics

    @property
    def active(self) -> list[Tank]:
        return [tank for tank in self.tanks if tank.status == "active"]

    @property
    def surface(self) -> Surface:
        table, physics = self.scenario.table, self.physics
        return Surface(table.width, table.depth, physics.friction, physics.restitution, physics.contact_friction)

    def bodies(self) -> list[Body]:
        """Only tokens, flags on their spots and scenery collide; tiles are flat (1.5)."""
        mass, radius = self.physics.token_mass, self.physics.token_diameter / 2
        tokens = [Body(tank.id, tank.pose, mass, radius) for tank in self.active]
        flags = [Body(flag.id, Pose(*flag.spot), mass, radius) for flag in self.flags if flag.carrier is None]
        scenery = [Body(piece.id, piece.pose, piece.mass, outline=piece.outline) for piece in self.scenery]
        return tokens + flags + scenery

    def tanks_of(self, side: int) -> list[Tank]:
        return [tank for tank in self.active if tank.side == side]

    def team(self, side: int) -> tuple[int, ...]:
        return tuple(other for other, team in enumerate(self.teams) if team == self.teams[side])

    def clockwise_from(self, side: int) -> list[int]:
        players = len(self.teams)
        return [(side + seat) % players for seat in range(players)]

    def team_total(self, counts: Sequence[int], side: int) -> int:
        return sum(counts[member] for member in self.team(side))

    def allied(self, a: int, b: int) -> bool:
        return self.teams[a] == self.teams[b]

    def carried_by(self, tank: Tank) -> Flag | None:
        return next((flag for flag in self.flags if flag.carrier == tank.number), None)

    def territories(self, side: int) -> list[Shape]:
        outlines = (self.scenario.sides[member].territory for member in self.team(side))
        return [Shape(outline) for outline in outlines if outline]

    def is_home(self, side: int, point: Point) -> bool:
        return any(holds(territory, point) for territory in self.territories(side))

    def flags_to_capture(self, side: int) -> list[Flag]:
        """The enemy's, while on its spot."""
        return [flag for flag in self.flags if flag.carrier is None and not self.allied(flag.side, side)]

    @property
    def unscored_objects(self) -> set[str]:
        """Those that nobody has hit."""
        return set(self.objects) - {name for name, _ in self.hits}

    def objects_left(self, side: int) -> list[str]:
        """Those that the side would still gain by hitting."""
        spent = {name for name, team in self.hits if self.mode.objects_score or team == self.teams[side]}
        return [name for name in self.objects if name not in spent]

    def side_label(self, side: int) -> Text:
        return self.scenario.sides[side].label

    def team_label(self, side: int) -> Text:
        return msg("{parts}", parts=[self.side_label(member) for member in self.team(side)])

    def label(self, body: str) -> Text:
        for tank in self.tanks:
            if tank.id == body:
                return tank.label
        for flag in self.flags:
            if flag.id == body:
                return msg("the flag of {team}", team=self.team_label(flag.side))
        return next((piece.label for piece in self.scenario.scenery if piece.id == body), body)

    def with_tank(self, tank: Tank) -> "Position":
        return self._replace(tanks=(*self.tanks[: tank.number], tank, *self.tanks[tank.number + 1 :]))

    def with_flag(self, flag: Flag) -> "Position":
        return self._replace(flags=with_item(self.flags, flag))


Game: TypeAlias = Play[Position]


class FlickChanges(TypedDict, total=False):
    """The fields of a position that play can change, its tanks and flags aside."""

    scenery: tuple[SceneryPiece, ...]
    command_points: tuple[int, ...]
    scores: tuple[int, ...]
    actions: tuple[int, ...]
    rotation: tuple[tuple[int, ...], ...]
    round: int
    playing: int
    duel: Duel | None
    hits: frozenset[tuple[str, int]]
    achieved: frozenset[tuple[int, int]]
    last_eventful_round: int


def change(game: Game, **changes: Unpack[FlickChanges]) -> None:
    game.position = game.position._replace(**changes)


def plus(counts: tuple[int, ...], side: int, by: int) -> tuple[int, ...]:
    """One side's count changed, but not below 0."""
    return (*counts[:side], max(0, counts[side] + by), *counts[side + 1 :])
