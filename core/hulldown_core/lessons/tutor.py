"""Leads a game through a lesson, whatever the learner does."""

from typing import Any, Literal, NamedTuple, TypeAlias

from hulldown_core.documents.lesson import Lesson, LessonStep
from hulldown_core.lessons.attempts import LEARNER, Attempt, attempt_at, topic_of
from hulldown_core.lessons.goals import succeeded
from hulldown_core.lessons.script import scripted_answer
from hulldown_core.match import End, Prompt, State
from hulldown_core.match.record import Record

StepStatus: TypeAlias = Literal["under-way", "done", "astray"]


class LessonPlace(NamedTuple):
    """Where a learner stands."""

    number: int  # of the step, from 0
    attempt: Attempt
    status: StepStatus


class Tutor:
    """Plays the dice and the enemy, and stops at the end of each step until the learner goes on."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._gone_on_from: State[Any] | None = None
        self.restaged: State[Any] | None = None  # where the model game last took the place of the learner's

    def place(self, record: Record[Any]) -> LessonPlace:
        """At the record's cursor."""
        *earlier, last = self.lesson.steps
        start = 0
        for number, step in enumerate(earlier):
            place = _place(number, attempt_at(step, record, start))
            start = place.attempt.end
            gone_on = start < len(record.answers) or record.state is self._gone_on_from
            if place.status != "done" or not gone_on:
                return place
        return _place(len(earlier), attempt_at(last, record, start))

    def play_on(self, record: Record[Any]) -> None:
        """Up to the learner's next prompt, or to the end of the step."""
        attempt = self.place(record).attempt
        while not (attempt.finished or _is_for_learner(record.state.prompt)):
            record.answer(scripted_answer(attempt))
            attempt = attempt_at(attempt.step, record, attempt.start)

    def go_on(self, record: Record[Any]) -> None:
        """From a step that is done. If the next cannot be done as the table stands, the model game takes over."""
        number = self.place(record).number + 1
        if not can_be_done(self.lesson.steps[number], record.state):
            record.cursor = 0
            for step in self.lesson.steps[:number]:
                _play_model(step, record)
            self.restaged = record.state
        self._gone_on_from = record.state
        self.play_on(record)

    def try_again(self, record: Record[Any]) -> None:
        record.cursor = self.place(record).attempt.start
        self.play_on(record)

    def demonstrate(self, record: Record[Any]) -> None:
        """Plays the present step for the learner, from its start."""
        attempt = self.place(record).attempt
        record.cursor = attempt.start
        _play_model(attempt.step, record)


def can_be_done(step: LessonStep, state: State[Any]) -> bool:
    return succeeded(_play_model(step, Record((state, []), seed=0)))


def _place(number: int, attempt: Attempt) -> LessonPlace:
    if not attempt.finished:
        return LessonPlace(number, attempt, "under-way")
    return LessonPlace(number, attempt, "done" if succeeded(attempt) else "astray")


def _is_for_learner(prompt: Prompt) -> bool:
    return not isinstance(prompt, End) and prompt.side == LEARNER and topic_of(prompt) is not None


def _play_model(step: LessonStep, record: Record[Any]) -> Attempt:
    start = record.cursor
    while not (attempt := attempt_at(step, record, start)).finished:
        record.answer(scripted_answer(attempt))
    return attempt
