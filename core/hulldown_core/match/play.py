"""Runs rules that are written as plain procedures, and stops them wherever they need an answer.

A game is an agenda of short steps: one tank's move, one shot. A step asks its questions in order, as the rulebook
does. When it asks one that has no answer yet, it is abandoned; the state keeps where the step began and the answers
so far, and the next `apply` runs it again with one more. So states are immutable values even in the middle of a shot.

When the answers come from a program, `play_out` lets the steps ask it directly, and nothing is run twice.
"""

from collections.abc import Callable
from typing import Any, Concatenate, Final, Generic, NoReturn, ParamSpec, TypeVar

from hulldown_core.geometry import Pose
from hulldown_core.match.outcomes import Refused
from hulldown_core.match.prompts import (
    TIME_UP,
    Answer,
    Decision,
    Draw,
    End,
    Event,
    EventKind,
    Placing,
    Prompt,
    Roll,
)
from hulldown_core.match.values import Value
from hulldown_core.physics.report import FlickReport
from hulldown_core.text import Message, msg

P = TypeVar("P")
Arguments = ParamSpec("Arguments")


class Step(Value):
    """A rule on the agenda, with its arguments."""

    def __init__(self, rule: Callable[..., None], arguments: tuple[object, ...]) -> None:
        self.rule: Final = rule
        self.arguments: Final = arguments


def step(rule: Callable[Concatenate[Any, Arguments], None], *arguments: Arguments.args, **_: Arguments.kwargs) -> Step:
    return Step(rule, arguments)


class State(Generic[P]):
    """A game at one prompt: its position, what is asked, and how to go on from there."""

    def __init__(
        self,
        position: P,
        prompt: Prompt,
        checkpoint: P,
        agenda: tuple[Step, ...],
        answers: tuple[Answer, ...],
        time_was_up: bool,
    ) -> None:
        self.position: Final = position
        self.prompt: Final = prompt
        # Where the unfinished step began, and what it has been told since.
        self.checkpoint: Final = checkpoint
        self.agenda: Final = agenda
        self.answers: Final = answers
        self.time_was_up: Final = time_was_up

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self._parts() == other._parts()

    def __reduce__(self) -> tuple[object, ...]:
        return State, self._parts()

    def _parts(self) -> tuple[object, ...]:
        return self.position, self.prompt, self.checkpoint, self.agenda, self.answers, self.time_was_up

    @property
    def time_is_up(self) -> bool:
        return self.time_was_up or TIME_UP in self.answers


class _Stop(Exception):
    def __init__(self, asked: Prompt) -> None:
        self.asked = asked


class Play(Generic[P]):
    """What a step sees: the position, which it replaces as things happen, and the means to ask and to tell."""

    def __init__(self, position: P, agenda: tuple[Step, ...], answers: tuple[Answer, ...], time_is_up: bool) -> None:
        self.position = position
        self.time_is_up = time_is_up
        self._agenda = agenda
        self._answers = answers
        self._heard = 0
        self._events: list[Event] = []
        self._answerer: Callable[[State[P]], Answer] | None = None
        self._begun = position, agenda, time_is_up

    def then(self, *steps: Step) -> None:
        """These come next, ahead of all that was already on the agenda."""
        self._agenda = steps + self._agenda

    @property
    def watched(self) -> bool:
        """Whether events are kept. They are not in `play_out`, nor while old answers are being replayed."""
        return self._answerer is None and self._heard == len(self._answers)

    def tell(self, kind: EventKind, message: Message, side: int | None = None, cue: object = None) -> None:
        if self.watched:
            self._events.append(Event(kind, message, side, self.position, cue))

    def decide(self, decision: Decision) -> str:
        if len(decision.options) == 1:
            return decision.options[0].key
        answer = self.ask(decision)
        if not isinstance(answer, str) or all(option.key != answer for option in decision.options):
            raise Refused(msg("That is not one of the choices."))
        return answer

    def roll(self, side: int, dice: int, question: Message) -> tuple[int, ...]:
        if not dice:
            return ()
        answer = self.ask(Roll(side, dice, question))
        faces = () if isinstance(answer, (str, Pose, FlickReport)) else answer
        if len(faces) != dice or not all(isinstance(face, int) and 1 <= face <= 6 for face in faces):
            raise Refused(msg("Give {n} {n:die|dice}, each from 1 to 6.", n=dice))
        return faces

    def draw(self, draw: Draw) -> str:
        answer = self.ask(draw)
        if not isinstance(answer, str) or all(card.key != answer for card in draw.cards):
            raise Refused(msg("That card is not in the deck."))
        return answer

    def place(self, placing: Placing, objection: Callable[[Pose], Message | None]) -> Pose | None:
        """A pose to which the rules have no objection, or None if the player declines."""
        answer = self.ask(placing)
        if placing.decline and answer == placing.decline.key:
            return None
        if not isinstance(answer, Pose):
            raise Refused(msg("Choose a place on the table."))
        if reason := objection(answer):
            raise Refused(reason)
        return answer

    def finish(self, end: End) -> NoReturn:
        self.tell("result", end.reason)
        raise _Stop(end)

    def ask(self, asked: Prompt) -> Answer:
        while self._heard < len(self._answers):
            answer = self._answers[self._heard]
            self._heard += 1
            if answer != TIME_UP:
                return answer
            self.time_is_up = True
            self.tell("result", msg("Time is up: the turn or round under way is the last."))
        if self._answerer is None:
            raise _Stop(asked)
        answer = self._answerer(self._state(asked))
        self._answers += (answer,)
        self._heard += 1
        return answer

    def _state(self, asked: Prompt) -> State[P]:
        checkpoint, agenda, time_was_up = self._begun
        return State(self.position, asked, checkpoint, agenda, self._answers, time_was_up)

    def _take_step(self) -> None:
        agenda = self._agenda
        self._begun, self._agenda = (self.position, agenda, self.time_is_up), agenda[1:]
        agenda[0].rule(self, *agenda[0].arguments)
        self._answers, self._heard = (), 0

    def run(self) -> tuple[State[P], list[Event]]:
        try:
            while True:
                self._take_step()
        except _Stop as stop:
            return self._state(stop.asked), self._events

    def run_with(self, answerer: Callable[[State[P]], Answer], until: Callable[[P], bool]) -> tuple[P, End | None]:
        self._answerer = answerer
        try:
            while not until(self.position):
                self._take_step()
        except _Stop as stop:
            assert isinstance(stop.asked, End)
            return self.position, stop.asked
        return self.position, None


def begin(position: P, *steps: Step) -> tuple[State[P], list[Event]]:
    return Play(position, steps, (), False).run()


def prompt(state: State[P]) -> Prompt:
    return state.prompt


def apply(state: State[P], answer: Answer) -> tuple[State[P], list[Event]]:
    if isinstance(state.prompt, End):
        raise Refused(msg("The game is over."))
    return Play(state.checkpoint, state.agenda, (*state.answers, answer), state.time_was_up).run()


def play_out(
    state: State[P], answerer: Callable[[State[P]], Answer], until: Callable[[P], bool]
) -> tuple[P, End | None]:
    """To the end, or to the first step that `until` stops at. The answerer gets every prompt, dice included."""
    return Play(state.checkpoint, state.agenda, state.answers, state.time_was_up).run_with(answerer, until)
