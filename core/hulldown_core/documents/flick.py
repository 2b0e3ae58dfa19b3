"""A scenario of the flick game."""

from collections.abc import Iterable
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from hulldown_core.documents.conditions import Destroy, Hit, Reach, Survive, require_known, require_named
from hulldown_core.documents.labels import label_for_id, tile_labels
from hulldown_core.documents.model import (
    Count,
    Figure,
    Id,
    Length,
    Model,
    Number,
    Outline,
    Positive,
    Words,
    fresh_id,
    require_unique,
    with_item,
)
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.scenario import BaseScenario, Piece, Posed, Spot, replaced
from hulldown_core.text import Name, Text, msg

Grams: TypeAlias = Annotated[Number, Field(ge=0.001, le=1_000_000)]
ModeId: TypeAlias = Literal["last-tank", "shooting-gallery", "obstacle-race", "capture-the-flag", "custom"]
Condition: TypeAlias = Annotated[Hit | Reach | Destroy | Survive, Field(discriminator="type")]


class Physics(Model):
    """The sizes of the pieces, and how they slide and bounce on this table."""

    circle_diameter: Length = 18
    token_diameter: Length = 15
    token_mass: Grams = 1
    friction: Annotated[Number, Field(ge=0.001, le=10)] = 0.3
    restitution: Annotated[Number, Field(ge=0, le=1)] = 0.6
    contact_friction: Annotated[Number, Field(ge=0, le=10)] = 0.2


class Scenery(Piece):
    """A household thing on the table."""

    mass: Grams | None  # None is fixed, like a heavy book

    @property
    def label(self) -> Name:
        return self.name or label_for_id(self.id, msg("Object"))


class FlickRules(Model):
    """The house rules."""

    called_shots: bool = False


class FlickMission(Model):
    """What is played for. Whatever is left out takes the default of its mode."""

    type: ModeId
    objects: tuple[Id, ...] | None = None  # what a shooting gallery must hit
    action_limit: Positive | None = None  # for each player
    round_limit: Positive | None = None
    target: Positive | None = None  # the points that win a custom mission
    zones: tuple[Piece, ...] = ()  # in a race, each is a goal
    special_rules: Words | None = None


class Tile(Posed):
    """A tank that starts on the table."""

    id: Id


class FlickSide(Model):
    """One player's tanks, ground and conditions."""

    id: Id
    name: Words | None = None
    team: Id | None = None
    tanks: Annotated[tuple[Tile, ...], Field(max_length=250)] = ()
    deploys: Figure | None = None  # tanks deployed in play; by default a full set if none is placed
    area: Outline | None = None
    territory: Outline | None = None
    flag: Spot | None = None
    command_points: Count = 0
    conditions: tuple[Condition, ...] = ()

    @property
    def label(self) -> Name:
        return self.name or label_for_id(self.id, msg("Side"))


class FlickScenario(BaseScenario):
    """A scenario file of the flick game."""

    game: Literal["flick"]
    physics: Physics = Field(default_factory=Physics)
    rules: FlickRules = Field(default_factory=FlickRules)
    scenery: Annotated[tuple[Scenery, ...], Field(max_length=5000)] = ()
    mission: FlickMission
    sides: Annotated[tuple[FlickSide, ...], Field(min_length=1, max_length=4)]

    @property
    def tiles(self) -> list[Tile]:
        return [tile for side in self.sides for tile in side.tanks]

    @property
    def ids(self) -> list[str]:
        return [piece.id for piece in self.scenery] + [tile.id for tile in self.tiles]

    def undeployed(self) -> list[list[str]]:
        """For each side, ids for the tanks that it deploys in play."""
        full_set = 1 if self.mission.type == "obstacle-race" else 3
        taken = self.ids
        found: list[list[str]] = []
        for side in self.sides:
            found.append([])
            usual = 0 if side.tanks else full_set
            for _ in range(usual if side.deploys is None else side.deploys):
                taken.append(fresh_id(side.id, taken))
                found[-1].append(taken[-1])
        return found

    @property
    def platoons(self) -> tuple[Platoon, ...]:
        """None, since its tanks are all alike; nor has it a catalog."""
        return ()

    @property
    def catalog(self) -> None:
        return None

    @property
    def teams(self) -> tuple[int, ...]:
        """A side with no team is one by itself."""
        names = [side.team for side in self.sides]
        return tuple(names.index(name) if name else index for index, name in enumerate(names))

    @property
    def is_solo(self) -> bool:
        return len(set(self.teams)) == 1

    @property
    def pieces(self) -> tuple[Scenery, ...]:
        return self.scenery

    @property
    def placed_tanks(self) -> dict[str, Posed]:
        return {tile.id: tile for tile in self.tiles}

    def tank_labels(self) -> list[dict[str, Text]]:
        labels: list[dict[str, Text]] = []
        for side, waiting in zip(self.sides, self.undeployed(), strict=True):
            placed = [tile.id for tile in side.tanks]
            labels.append(tile_labels(side.id, side.label, placed + waiting))
        return labels

    def with_pieces(self, pieces: Iterable[Piece]) -> Self:
        """A piece that is gone is no longer an object to hit."""
        scenery = tuple(pieces)
        ids = {piece.id for piece in scenery}
        objects = self.mission.objects or ()
        left = tuple(name for name in objects if name in ids)
        if left == objects:
            return self.changed(scenery=scenery)
        return self.changed(scenery=scenery, mission=self.mission.changed(objects=left or None))

    def with_placed_tank(self, tank_id: str, placed: Posed | None) -> Self:
        for side in self.sides:
            tiles = {tile.id: tile for tile in side.tanks}
            if tank_id in tiles:
                return self.with_side(side.changed(tanks=tuple(replaced(tiles, tank_id, placed).values())))
        raise KeyError(tank_id)

    def with_side(self, side: FlickSide) -> Self:
        return self.changed(sides=with_item(self.sides, side))

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        require_unique(self.ids)
        require_unique(side.id for side in self.sides)
        require_unique(zone.id for zone in self.mission.zones)
        scenery = {piece.id for piece in self.scenery}
        require_known(self.mission.objects or (), scenery)
        require_named(
            (condition for side in self.sides for condition in side.conditions),
            tanks=[tank for labels in self.tank_labels() for tank in labels],
            zones=[zone.id for zone in self.mission.zones],
            objects=scenery,
        )
        return self
