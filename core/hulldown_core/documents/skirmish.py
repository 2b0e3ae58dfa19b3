"""A scenario of the skirmish game."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.conditions import Destroy, Hold, Reach, Survive, require_named
from hulldown_core.documents.effects import Phase
from hulldown_core.documents.labels import label_for_id
from hulldown_core.documents.model import (
    Coordinate,
    Count,
    Figure,
    Id,
    Length,
    Model,
    Number,
    Outline,
    Polyline,
    Positive,
    Words,
    require_unique,
    with_item,
)
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.restrictions import Restrictions
from hulldown_core.documents.scenario import BaseScenario, Piece, Posed, Spot, replaced
from hulldown_core.terrain import TerrainKind
from hulldown_core.text import Name, Text, UserError, msg

Role: TypeAlias = Literal["attacker", "defender"]
Edge: TypeAlias = Literal["north", "south", "east", "west"]
MissionTypeId: TypeAlias = Literal["annihilation", "king-of-the-hill", "free-for-all", "no-retreat", "custom"]

OPPOSITE: dict[Edge, Edge] = {"north": "south", "south": "north", "east": "west", "west": "east"}


class Terrain(Piece):
    """A piece of terrain. The rules go by its outline, even if it keeps the line that made it."""

    kind: Id  # of the rules, or of a catalog
    line: Polyline | None = None  # around the piece's own origin, like its outline
    width: Length | None = None
    spacing_accepted: bool = False  # so the checks do not warn that it is near another piece or an edge

    @property
    def label(self) -> Name:
        return self.name or self.label_in(Catalog())

    def label_in(self, catalog: Catalog) -> Name:
        """The catalog has the names of its own kinds."""
        return self.name or label_for_id(self.id, self.kind_in(catalog).name, self.kind)

    def kind_in(self, catalog: Catalog) -> TerrainKind:
        kind = catalog.terrain_kind(self.kind)
        return kind.as_line() if self.line else kind

    @model_validator(mode="after")
    def _a_line_has_a_width(self) -> Self:
        if self.line and self.width is None:
            raise UserError(msg("a piece with a “line” needs a “width”"))
        return self


class HouseRules(Model):
    """The rules that a club may set for itself."""

    arrow_shaft: Length = 97
    arrow_length: Length = 110
    terrain_gap: Annotated[Coordinate, Field(ge=0)] = 110
    deployment: Literal["defender-first", "interleaved"] = "defender-first"
    coordinated_fire: Literal["everyone", "keyword"] = "everyone"
    max_defence_dice: Figure = 6

    @property
    def as_boxed(self) -> bool:
        return self.deployment == "interleaved" and self.coordinated_fire == "keyword"

    def played_as_boxed(self, boxed: bool) -> Self:
        if boxed:
            return self.changed(deployment="interleaved", coordinated_fire="keyword")
        return self.changed(deployment="defender-first", coordinated_fire="everyone")


class Objective(Spot):
    """A spot that the sides fight to hold."""

    id: Id
    name: Words | None = None

    @property
    def label(self) -> Name:
        return self.name or label_for_id(self.id)


class SkirmishMission(Model):
    """What is played for. Whatever is left out takes the default of its type."""

    type: MissionTypeId
    target: Positive | None = None
    turn_limit: Positive | None = None
    time_limit: Positive | None = None  # minutes, kept by the players
    objectives: tuple[Objective, ...] | None = None
    zones: tuple[Piece, ...] = ()
    special_rules: Words | None = None


Condition: TypeAlias = Annotated[Hold | Reach | Destroy | Survive, Field(discriminator="type")]


class Placement(Posed):
    """Where a tank starts on the table, and in what state."""

    speed: Figure = 0
    damage: Count = 0
    criticals: tuple[Id, ...] = ()
    wrecked: bool = False


class Reserves(Model):
    """The share of a platoon's points that its owner holds back, and the turn on which those tanks arrive."""

    share: Annotated[Number, Field(ge=0, le=1)]
    turn: Positive

    @property
    def percent(self) -> float:
        return round(100 * self.share, 1)


class SkirmishSide(Model):
    """One player's platoon, with its role, ground and conditions."""

    id: Id
    name: Words | None = None
    role: Role | None = None
    edge: Edge | None = None
    zone: Outline | None = None
    platoon: Platoon
    brings_own: bool = False  # players bring any platoon up to the limit; the one here is then a sample
    keeps_limit: bool = False  # in a campaign, its platoon's limit takes the place of the players' budget
    platoon_file: str | None = None  # where the platoon came from, relative to the scenario if it has been saved
    placed: dict[Id, Placement] = Field(default_factory=dict)
    reinforcements: dict[Id, Positive] = Field(default_factory=dict)  # the turn on which each tank arrives
    reserves: Reserves | None = None
    damage: dict[Id, Count] = Field(default_factory=dict)  # that tanks bring from an earlier game
    conditions: tuple[Condition, ...] = ()

    @property
    def label(self) -> Name:
        return self.name or self.platoon.name or label_for_id(self.id, msg("Side"))

    def tank_labels(self) -> dict[str, Text]:
        """The other side has a Tank 1 too, so these say whose they are."""
        labels: dict[str, Text] = dict(self.platoon.tank_labels())
        for tank in self.platoon.tanks:
            if tank.goes_by_number:
                labels[tank.id] = msg("{name} ({kind})", name=labels[tank.id], kind=self.label)
        return labels

    def with_platoon(self, platoon: Platoon) -> Self:
        """Tanks that are gone are no longer placed, damaged or due to arrive."""
        kept = {tank.id for tank in platoon.tanks}
        by_tank: dict[str, Mapping[str, object]] = {
            "placed": self.placed,
            "reinforcements": self.reinforcements,
            "damage": self.damage,
        }
        pruned: dict[str, object] = {}
        for field, old in by_tank.items():
            if old:
                pruned[field] = {tank: value for tank, value in old.items() if tank in kept}
        return self.changed(platoon=platoon, **pruned)

    @model_validator(mode="after")
    def _tanks_are_its_own(self) -> Self:
        own = {tank.id for tank in self.platoon.tanks}
        for stranger in sorted({*self.placed, *self.reinforcements, *self.damage} - own):
            raise UserError(
                msg("“{id}” is placed, damaged or due to arrive, but is not in this side's platoon", id=stranger)
            )
        return self


class SkirmishScenario(BaseScenario):
    """A scenario file of the skirmish game."""

    game: Literal["skirmish"]
    terrain: Annotated[tuple[Terrain, ...], Field(max_length=5000)] = ()
    players_place_terrain: bool = False
    first_phase: Phase = "movement"
    mission: SkirmishMission
    rules: HouseRules = Field(default_factory=HouseRules)
    sides: Annotated[tuple[SkirmishSide, ...], Field(min_length=2, max_length=2)]
    catalog: Catalog | None = None

    @property
    def platoons(self) -> tuple[Platoon, ...]:
        return tuple(side.platoon for side in self.sides)

    @property
    def ids(self) -> list[str]:
        return [piece.id for piece in self.terrain] + [tank.id for platoon in self.platoons for tank in platoon.tanks]

    @property
    def teams(self) -> tuple[int, ...]:
        return 0, 1

    @property
    def pieces(self) -> tuple[Terrain, ...]:
        return self.terrain

    @property
    def placed_tanks(self) -> dict[str, Posed]:
        first, second = self.sides
        return {**first.placed, **second.placed}

    def lent_tanks(self, side: SkirmishSide) -> list[TankEntry]:
        """Those of its tanks that a condition names, which take part whatever platoon a player brings."""
        conditions = (*self.sides[0].conditions, *self.sides[1].conditions)
        named = {condition.tank for condition in conditions if not isinstance(condition, Hold)}
        return [entry for entry in side.platoon.tanks if entry.id in named]

    def sample_tanks(self, side: SkirmishSide) -> list[TankEntry]:
        """Those of its tanks that give way to a player's own."""
        lent = self.lent_tanks(side)
        return [entry for entry in side.platoon.tanks if side.brings_own and entry not in lent]

    def tank_labels(self) -> list[dict[str, Text]]:
        return [side.tank_labels() for side in self.sides]

    def restricted_by(self, more: Restrictions | None) -> Self:
        """With these restrictions on both sides, as well as their own."""
        if more is None:
            return self
        return self.changed(sides=[side.changed(platoon=side.platoon.restricted_by(more)) for side in self.sides])

    def with_pieces(self, pieces: Iterable[Piece]) -> Self:
        return self.changed(terrain=tuple(pieces))

    def with_placed_tank(self, tank_id: str, placed: Posed | None) -> Self:
        side = next(side for side in self.sides if tank_id in side.placed)
        return self.with_side(side.changed(placed=replaced(side.placed, tank_id, placed)))

    def with_side(self, side: SkirmishSide) -> Self:
        return self.changed(sides=with_item(self.sides, side))

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        first, second = self.sides
        require_unique(self.ids)
        require_unique([first.id, second.id])
        require_unique(mark.id for mark in self.mission.objectives or ())
        require_unique(zone.id for zone in self.mission.zones)
        if first.role and first.role == second.role:
            raise UserError(msg("both sides have the same role; one attacks and the other defends"))
        if first.edge and first.edge == second.edge and not (first.zone or second.zone):
            raise UserError(msg("both sides have the same edge"))
        require_named(
            (*first.conditions, *second.conditions),
            tanks=[tank.id for platoon in self.platoons for tank in platoon.tanks],
            zones=[zone.id for zone in self.mission.zones],
            objects=[mark.id for mark in self.mission.objectives or ()],
        )
        return self
