"""A scenario of the flick game."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from hulldown_core.documents.conditions import Destroy, Hit, Reach, Survive, require_known, require_named
from hulldown_core.documents.model import (
    Count,
    Figure,
    Id,
    Length,
    Model,
    Number,
    Outline,
    Piece,
    Posed,
    Positive,
    Spot,
    Table,
    Words,
    fresh_id,
    require_unique,
)
from hulldown_core.documents.verdict import Verdict
from hulldown_core.text import Name

Grams: TypeAlias = Annotated[Number, Field(ge=0.001, le=1_000_000)]
ModeId: TypeAlias = Literal["last-tank", "shooting-gallery", "obstacle-race", "capture-the-flag", "custom"]
Condition: TypeAlias = Annotated[Hit | Reach | Destroy | Survive, Field(discriminator="type")]


class Physics(Model):
    circle_diameter: Length = 18
    token_diameter: Length = 15
    token_mass: Grams = 1
    friction: Annotated[Number, Field(ge=0.001, le=10)] = 0.3
    restitution: Annotated[Number, Field(ge=0, le=1)] = 0.6
    contact_friction: Annotated[Number, Field(ge=0, le=10)] = 0.2


class Scenery(Piece):
    mass: Grams | None  # None is fixed, like a heavy book


class FlickRules(Model):
    called_shots: bool = False


class FlickMission(Model):
    """Whatever is left out takes the default of its type."""

    type: ModeId
    objects: tuple[Id, ...] | None = None  # what a shooting gallery must hit
    action_limit: Positive | None = None  # for each player
    round_limit: Positive | None = None
    target: Positive | None = None  # the points that win a custom mission
    zones: tuple[Piece, ...] = ()  # in a race, each is a goal
    special_rules: Words | None = None


class Tile(Posed):
    id: Id


class FlickSide(Model):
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
        return self.name or self.id


class FlickScenario(Model):
    format: Literal["hulldown-scenario"]
    version: Literal[1]
    game: Literal["flick"]
    name: Words = ""
    briefing: Words = ""
    verdict: Verdict | None = None
    table: Table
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
            for _ in range((0 if side.tanks else full_set) if side.deploys is None else side.deploys):
                taken.append(fresh_id(side.id, taken))
                found[-1].append(taken[-1])
        return found

    def with_side(self, side: FlickSide) -> Self:
        return self.changed(sides=tuple(side if old.id == side.id else old for old in self.sides))

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        require_unique(self.ids)
        require_unique(side.id for side in self.sides)
        require_unique(zone.id for zone in self.mission.zones)
        scenery = {piece.id for piece in self.scenery}
        require_known(self.mission.objects or (), scenery)
        require_named(
            (condition for side in self.sides for condition in side.conditions),
            tanks=[tile.id for tile in self.tiles] + [tank for side in self.undeployed() for tank in side],
            zones=[zone.id for zone in self.mission.zones],
            objects=scenery,
        )
        return self
