"""A guided first game: a tiny mission, and the steps in which it teaches the rules. The learner has the first side."""

from typing import Annotated, TypeAlias

from pydantic import Field

from hulldown_core.documents.flick import FlickScenario
from hulldown_core.documents.model import Coordinate, Id, Length, Model, Number, Whole, Words
from hulldown_core.documents.skirmish import SkirmishScenario

_Place: TypeAlias = tuple[Coordinate, Coordinate]
_Face: TypeAlias = Annotated[Whole, Field(ge=1, le=6)]


class ScriptedPlay(Model):
    """How a side answers during a step. Whatever it leaves out takes the rules' default."""

    choose: tuple[str, ...] = ()  # the keys of options, each taken wherever it is offered
    drive_to: _Place | None = None
    heading: Number | None = None  # at the end of that drive; with no drive, a tile turns to it
    flick_at: _Place | None = None


class Ring(Model):
    """A circle that is marked on the table, for a tank's centre to end in."""

    tank: Id
    centre: _Place
    radius: Length


class StepGoal(Model):
    """All that must be so when a step ends, for its upshot to be true."""

    ring: Ring | None = None
    chose: str | None = None  # the key of an option
    destroyed: tuple[Id, ...] = ()  # these tanks, and no others
    facts: tuple[str, ...] = ()  # named in `lessons/goals.py`


class LessonStep(Model):
    """One rule. The enemy first plays up to the learner's prompt; in a step to watch, the prompts are its own."""

    title: Words
    rule: Words
    task: Words
    upshot: Words  # once it is done
    miss: Words = ""  # if it ended otherwise
    watch: bool = False
    asks: tuple[str, ...]  # the topics of its prompts: it ends at the first other one, or with the turn
    selected: Id | None = None  # the tank, if the learner has a choice of them
    model: ScriptedPlay = Field(default_factory=ScriptedPlay)  # a way for the learner to do it
    enemy: ScriptedPlay = Field(default_factory=ScriptedPlay)
    dice: tuple[tuple[_Face, ...], ...] = ()  # each roll in turn
    critical: Id | None = None  # the card that is drawn
    goal: StepGoal = Field(default_factory=StepGoal)


class Lesson(Model):
    """A lesson's file."""

    id: Id
    scenario: Annotated[SkirmishScenario | FlickScenario, Field(discriminator="game")]
    steps: Annotated[tuple[LessonStep, ...], Field(min_length=1)]
    farewell: Words
    next_mission: Id  # a bundled example, to play afterwards
