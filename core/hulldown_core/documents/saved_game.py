"""A saved game is its scenario and the answers given so far; everything else is replayed."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hulldown_core.documents.model import Coordinate, Id, Model, Number, Whole
from hulldown_core.documents.skirmish import SkirmishScenario
from hulldown_core.text import Explained, msg


class SavedAnswer(Model):
    choice: Id | None = None
    dice: tuple[Whole, ...] | None = None
    pose: tuple[Coordinate, Coordinate, Number] | None = None

    @model_validator(mode="after")
    def _is_one_answer(self) -> Self:
        if [self.choice, self.dice, self.pose].count(None) != 2:
            raise Explained(msg("an answer must have exactly one of choice, dice and pose"))
        return self


class SavedGame(Model):
    format: Literal["hulldown-game"]
    version: Literal[1]
    seed: Annotated[Whole, Field(ge=0, lt=2**31)]
    scenario: SkirmishScenario
    answers: Annotated[tuple[SavedAnswer, ...], Field(max_length=100_000)] = ()
