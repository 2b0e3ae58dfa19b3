"""A learner's attempt at one step, read from the record of the game, so that stepping back needs no care."""

from collections.abc import Sequence
from typing import Any, Final, NamedTuple

from hulldown_core.documents.lesson import LessonStep
from hulldown_core.match import Answer, Decision, End, Flick, Placing, Prompt, State
from hulldown_core.match.record import Record

LEARNER: Final = 0
ENEMY: Final = 1


class Attempt(NamedTuple):
    """What has been played of a step."""

    step: LessonStep
    start: int  # the record's cursor
    states: Sequence[State[Any]]
    answers: Sequence[Answer]  # one for each state but the last
    finished: bool

    @property
    def end(self) -> int:
        return self.start + len(self.answers)

    @property
    def position(self) -> Any:
        """The latest."""
        return self.states[-1].position


def topic_of(prompt: Prompt) -> str | None:
    """None for dice, and for choices that nobody is troubled with."""
    match prompt:
        case Decision(routine=False) | Placing():
            return prompt.topic
        case Flick():
            return "flick"
        case _:
            return None


def attempt_at(step: LessonStep, record: Record[Any], start: int) -> Attempt:
    """From that cursor to the step's end, or to the record's own cursor if that comes first."""
    states = record.states[start : record.cursor + 1]
    length = _length(step, states)
    played = len(states) - 1 if length is None else length
    return Attempt(step, start, states[: played + 1], record.answers[start : start + played], length is not None)


def _length(step: LessonStep, states: Sequence[State[Any]]) -> int | None:
    """How many answers the step took, if it has ended."""
    actor = ENEMY if step.watch else LEARNER
    turn = None  # in which the actor began
    for index, state in enumerate(states):
        prompt = state.prompt
        if isinstance(prompt, End):
            return index
        if topic_of(prompt) is None:
            continue
        if prompt.side == actor and topic_of(prompt) in step.asks and turn in (None, state.position.turn):
            turn = state.position.turn
        elif turn is not None or prompt.side == LEARNER:
            return index
    return None
