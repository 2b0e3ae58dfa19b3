"""A game in the sandbox: its record, and which prompts wait for a person."""

from random import randrange
from typing import Any, Self

from PySide6.QtCore import QObject, Signal

import hulldown_scenarios
from hulldown_core.bots.players import Skill
from hulldown_core.documents import SavedGame, Scenario
from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.model import VERSION
from hulldown_core.match import Answer, Decision, Draw, Flick, Placing, Prompt, Roll
from hulldown_core.match.record import Record
from hulldown_core.simulation.games import opening

USUAL_HAND = "regular"


def new_seed() -> int:
    return randrange(1, 10_000)


def _record(scenario: Scenario, seed: int) -> Record[Any]:
    return Record(opening(scenario, hulldown_scenarios.catalog()), seed)


class LiveGame(QObject):
    changed = Signal()

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        super().__init__()
        self.source = scenario
        self.scenario = scenario  # differs from its source once a position is set up by hand
        self.typed_dice = False
        self.ask_routine = False
        self.hands: dict[int, str] = {}
        self.bots: dict[int, Skill] = {}
        self.record = _record(scenario, new_seed() if seed is None else seed)
        self._run_on()

    @classmethod
    def resumed(cls, saved: SavedGame) -> Self:
        playing = cls(saved.scenario, saved.seed)
        playing.record.cursor = 0
        playing.record.replay(saved.answers)
        playing._run_on()
        return playing

    def saved(self) -> SavedGame:
        scenario = carrying(self.scenario, hulldown_scenarios.catalog())
        answers = self.record.saved_answers()
        return SavedGame(
            format="hulldown-game", version=VERSION, seed=self.record.seed, scenario=scenario, answers=answers
        )

    @property
    def prompt(self) -> Prompt:
        return self.record.state.prompt

    @property
    def begun(self) -> bool:
        return self.scenario is not self.source or any(self.waits(state.prompt) for state in self.record.states[:-1])

    @property
    def at_latest(self) -> bool:
        return self.record.cursor == len(self.record.answers)

    @property
    def bots_turn(self) -> bool:
        return self._for_a_bot(self.prompt)

    def _for_a_bot(self, prompt: Prompt) -> bool:
        return isinstance(prompt, Decision | Placing | Flick) and prompt.side in self.bots

    def hand_of(self, side: int) -> str:
        return self.hands.get(side, USUAL_HAND)

    def seat(self, side: int, skill: Skill | None) -> None:
        self.bots = {seat: kept for seat, kept in (self.bots | {side: skill}).items() if kept}
        self.changed.emit()

    def stops_at(self, prompt: Prompt) -> bool:
        """Stepping goes from one person's prompt to the next, unless the game is all bots."""
        return self.waits(prompt) and (len(self.bots) == len(self.scenario.sides) or not self._for_a_bot(prompt))

    def waits(self, prompt: Prompt) -> bool:
        if isinstance(prompt, Roll | Draw):
            return self.typed_dice
        return self.ask_routine or not (isinstance(prompt, Decision) and prompt.routine)

    def restart(self, scenario: Scenario, seed: int) -> None:
        self.scenario, self.record = scenario, _record(scenario, seed)
        self._run_on()

    def answer(self, answer: Answer) -> None:
        """Raises Refused, and changes nothing, if the rules do not allow it."""
        self.record.answer(answer)
        self._run_on()

    def roll(self) -> None:
        if isinstance(self.prompt, Roll | Draw):
            self.record.roll(self.prompt)
            self._run_on()

    def prefer(self, typed_dice: bool, ask_routine: bool) -> None:
        self.typed_dice, self.ask_routine = typed_dice, ask_routine
        # In the middle of a replay, what follows is already known, and must not be played over.
        while not self.waits(self.prompt) and self.record.cursor < len(self.record.answers):
            self.record.cursor += 1
        self._run_on()

    def taken_for_granted(self) -> Decision | None:
        """The routine decision that was just answered with its default, if that is how this prompt came about."""
        last = self.record.states[self.record.cursor - 1].prompt if self.record.cursor else None
        return last if isinstance(last, Decision) and not self.waits(last) else None

    def answer_instead(self, key: str) -> None:
        self.record.cursor -= 1
        self.answer(key)

    def back(self) -> None:
        self.go_to(self.record.earlier(self.stops_at))

    def forward(self) -> None:
        self.go_to(self.record.later(self.stops_at))

    def rewind(self) -> None:
        self.go_to(next((i for i, state in enumerate(self.record.states) if self.stops_at(state.prompt)), None))

    def go_to(self, cursor: int | None) -> None:
        if cursor is not None:
            self.record.cursor = cursor
            self.changed.emit()

    def _run_on(self) -> None:
        while not self.waits(prompt := self.prompt):
            if isinstance(prompt, Roll | Draw):
                self.record.roll(prompt)
            elif isinstance(prompt, Decision):
                self.record.answer(prompt.default)
        self.changed.emit()
