"""A game as it was played: every state, to step back and forward through, and the answers that led to them."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Generic, TypeVar

from hulldown_core.documents.error_messages import at_place
from hulldown_core.documents.saved_game import SavedAnswer, SavedContact, SavedFlick
from hulldown_core.geometry import Pose
from hulldown_core.match.outcomes import Refused
from hulldown_core.match.play import State, apply
from hulldown_core.match.prompts import TIME_UP, Answer, Draw, End, Event, Prompt, Roll, by_chance
from hulldown_core.physics.report import Contact, FlickReport

P = TypeVar("P")


class Record(Generic[P]):
    """A game's states and answers, with a cursor that steps through them."""

    def __init__(self, opening: tuple[State[P], list[Event]], seed: int) -> None:
        self.seed = seed
        self.cursor = 0  # how many of the answers have been played; the rest were stepped back over
        self.answers: list[Answer] = []
        self.states = [opening[0]]
        self._events = [opening[1]]

    @property
    def state(self) -> State[P]:
        return self.states[self.cursor]

    @property
    def log(self) -> list[Event]:
        return [event for events in self._events[: self.cursor + 1] for event in events]

    def answer(self, answer: Answer) -> None:
        state, events = apply(self.state, answer)
        self.answers[self.cursor :] = [answer]
        self.cursor += 1
        self.states[self.cursor :] = [state]
        self._events[self.cursor :] = [events]

    def random(self, purpose: str = "dice") -> Random:
        """Depends only on the seed and on how often chance has spoken, so stepping back takes the dice back too."""
        played = zip(self.states, self.answers[: self.cursor], strict=False)
        spoken = sum(isinstance(state.prompt, Roll | Draw) and answer != TIME_UP for state, answer in played)
        return Random(f"{self.seed}:{purpose}:{spoken}")

    def roll(self, asked: Roll | Draw) -> None:
        self.answer(by_chance(asked, self.random()))

    def earlier(self, stops_at: Callable[[Prompt], bool]) -> int | None:
        """The cursor of the last prompt before this one that is worth stopping at."""
        return next((i for i in reversed(range(self.cursor)) if stops_at(self.states[i].prompt)), None)

    def later(self, stops_at: Callable[[Prompt], bool]) -> int | None:
        """Likewise the next, or failing that the last of all."""
        last = len(self.answers)
        for cursor in range(self.cursor + 1, last + 1):
            if cursor == last or stops_at(self.states[cursor].prompt):
                return cursor
        return None

    def saved_answers(self) -> tuple[SavedAnswer, ...]:
        return tuple(map(_saved, self.answers))

    def replay(self, answers: Iterable[SavedAnswer]) -> None:
        """Raises Refused, with its place, at the first answer that the rules refuse; those before it stay played."""
        for index, saved in enumerate(answers):
            try:
                if isinstance(self.state.prompt, End) and self.state.prompt.called_late:
                    self._call_time_in_the_next_turn()
                self.answer(_answer(saved))
            except Refused as refusal:
                raise Refused(at_place(f"answers[{index}]", refusal.message)) from None

    def _call_time_in_the_next_turn(self) -> None:
        """Earlier releases played one more turn after such a call, and their saved games go on through it."""
        called_at = self.answers.index(TIME_UP)
        since = self.answers[called_at:]
        self.cursor = called_at
        for answer in sorted(since, key=lambda answer: answer == TIME_UP):
            self.answer(answer)


def _saved(answer: Answer) -> SavedAnswer:
    if isinstance(answer, str):
        return SavedAnswer(choice=answer)
    if isinstance(answer, FlickReport):
        contacts = tuple(SavedContact(**contact._asdict()) for contact in answer.contacts)
        rest = {body: pose and (pose.x, pose.y, pose.heading) for body, pose in answer.rest.items()}
        return SavedAnswer(flick=SavedFlick(heading=answer.heading, speed=answer.speed, contacts=contacts, rest=rest))
    return SavedAnswer(pose=answer) if isinstance(answer, Pose) else SavedAnswer(dice=answer)


def _answer(saved: SavedAnswer) -> Answer:
    if flick := saved.flick:
        rest = {body: pose and Pose(*pose) for body, pose in flick.rest.items()}
        return FlickReport(flick.heading, flick.speed, tuple(map(_contact, flick.contacts)), rest)
    if saved.pose:
        return Pose(*saved.pose)
    return saved.choice or saved.dice or ()


def _contact(saved: SavedContact) -> Contact:
    return Contact(saved.time, saved.striker, saved.struck, saved.at_rest, saved.point, saved.struck_centre)
