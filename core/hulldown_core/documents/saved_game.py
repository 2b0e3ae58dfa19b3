"""A saved game is its scenario and the answers given so far; everything else is replayed."""

from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field, model_validator

from hulldown_core.documents.flick import FlickScenario
from hulldown_core.documents.limits import MAX_ANSWERS
from hulldown_core.documents.model import Coordinate, Id, Model, Number, Whole
from hulldown_core.documents.skirmish import SkirmishScenario
from hulldown_core.text import UserError, msg

SavedPose: TypeAlias = tuple[Coordinate, Coordinate, Number]


class SavedContact(Model):
    """One touch between two bodies during a flick."""

    time: Number
    striker: Id
    struck: Id
    at_rest: bool
    point: tuple[Number, Number]
    struck_centre: tuple[Number, Number]


class SavedFlick(Model):
    """The outcome is kept too, so that a replay does not depend on another computer's floating point."""

    heading: Number
    speed: Annotated[Number, Field(ge=0, le=4000)]
    contacts: tuple[SavedContact, ...]
    rest: dict[Id, SavedPose | None]


class SavedAnswer(Model):
    """One answer to the rules: a choice, some dice, a pose or a flick."""

    choice: str | None = None
    dice: tuple[Whole, ...] | None = None
    pose: SavedPose | None = None
    flick: SavedFlick | None = None

    @model_validator(mode="after")
    def _is_one_answer(self) -> Self:
        if [self.choice, self.dice, self.pose, self.flick].count(None) != 3:
            raise UserError(msg("an answer must have exactly one of choice, dice, pose and flick"))
        return self


class SavedSeat(Model):
    """Who plays one side: a person, unless it names a bot. In the flick game, either has a hand."""

    bot: Id | None = None
    hand: Id | None = None


class SavedGame(Model):
    """A saved game's file."""

    format: Literal["hulldown-game"]
    version: Literal[1]
    seed: Annotated[Whole, Field(ge=0, le=2**31 - 1)]
    scenario: Annotated[SkirmishScenario | FlickScenario, Field(discriminator="game")]
    answers: Annotated[tuple[SavedAnswer, ...], Field(max_length=MAX_ANSWERS, fail_fast=True)] = ()
    seats: dict[Id, SavedSeat] | None = None  # by the id of the side
    typed_dice: bool = False
    ask_every_choice: bool = False
    lesson: Id | None = None  # the bundled one that it follows

    @model_validator(mode="after")
    def _seats_are_of_its_sides(self) -> Self:
        sides = [side.id for side in self.scenario.sides]
        for side in self.seats or {}:
            if side not in sides:
                raise UserError(msg("seats: the scenario has no side “{id}”", id=side))
        return self
