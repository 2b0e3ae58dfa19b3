"""A scenario of the flick game."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hulldown_core.documents.model import Id, Length, Model, Number, Piece, Posed, Table, Words, require_unique
from hulldown_core.text import Name

Grams = Annotated[Number, Field(ge=0.001, le=1_000_000)]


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
    type: Literal["last-tank", "shooting-gallery", "obstacle-race", "capture-the-flag", "custom"]
    special_rules: Words | None = None


class Tile(Posed):
    id: Id


class Player(Model):
    id: Id
    name: Words | None = None
    team: Id | None = None
    tanks: Annotated[tuple[Tile, ...], Field(max_length=250)] = ()

    @property
    def label(self) -> Name:
        return self.name or self.id


class FlickScenario(Model):
    format: Literal["hulldown-scenario"]
    version: Literal[1]
    game: Literal["flick"]
    name: Words = ""
    briefing: Words = ""
    table: Table
    physics: Physics = Field(default_factory=Physics)
    rules: FlickRules = Field(default_factory=FlickRules)
    scenery: Annotated[tuple[Scenery, ...], Field(max_length=5000)] = ()
    mission: FlickMission
    sides: Annotated[tuple[Player, ...], Field(min_length=1, max_length=4)]

    @property
    def tiles(self) -> list[Tile]:
        return [tile for side in self.sides for tile in side.tanks]

    @property
    def ids(self) -> list[str]:
        return [piece.id for piece in self.scenery] + [tile.id for tile in self.tiles]

    @model_validator(mode="after")
    def _ids_are_unique(self) -> Self:
        require_unique(self.ids)
        require_unique(side.id for side in self.sides)
        return self
