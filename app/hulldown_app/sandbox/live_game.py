"""A game in the sandbox: its record, and which prompts wait for a person."""

from random import randrange
from typing import Any, Self

from PySide6.QtCore import QObject, Signal

import hulldown_scenarios
from hulldown_core.bots.players import Skill
from hulldown_core.documents import SavedGame, Scenario
from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.model import VERSION
from hulldown_core.games import game_of
from hulldown_core.match import Answer, Decision, Draw, End, Flick, Placing, Prompt, Roll
from hulldown_core.match.record import Record

DEFAULT_HAND = "regular"


def new_seed() -> int:
    return randrange(1, 10_000)


def _new_record(scenario: Scenario, seed: int) -> Record[Any]:
    return Record(game_of(scenario).start(scenario, hulldown_scenarios.catalog()), seed)


class LiveGame(QObject):
    """A game under way, which rolls dice and takes routine choices itself unless it is told to ask."""

    changed = Signal()

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        super().__init__()
        self.source = scenario
        self.scenario = scenario  # differs from its source once a position is set up by hand
        self.typed_dice = False
        self.ask_routine = False
        self.hands: dict[int, str] = {}
        self.bots: dict[int, Skill] = {}
        self.record = _new_record(scenario, new_seed() if seed is None else seed)
        self._answer_automatic_prompts()

    @classmethod
    def resumed(cls, saved: SavedGame) -> Self:
        game = cls(saved.scenario, saved.seed)
        game.record.cursor = 0
        game.record.replay(saved.answers)
        game._answer_automatic_prompts()
        return game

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
    def position(self) -> Any:
        """Of whichever game this is."""
        return self.record.state.position

    @property
    def asked_side(self) -> int:
        assert not isinstance(self.prompt, End)
        return self.prompt.side

    @property
    def begun(self) -> bool:
        """Whether starting afresh would lose anything that a player did."""
        if self.scenario is not self.source:
            return True
        return any(self.needs_answer(state.prompt) for state in self.record.states[:-1])

    @property
    def at_latest(self) -> bool:
        return self.record.cursor == len(self.record.answers)

    @property
    def bots_turn(self) -> bool:
        return self._is_for_bot(self.prompt)

    def _is_for_bot(self, prompt: Prompt) -> bool:
        return isinstance(prompt, Decision | Placing | Flick) and prompt.side in self.bots

    def hand_of(self, side: int) -> str:
        return self.hands.get(side, DEFAULT_HAND)

    def seat(self, side: int, skill: Skill | None) -> None:
        """Gives the side to a bot of this skill, or with None to a person."""
        if skill:
            self.bots[side] = skill
        else:
            self.bots.pop(side, None)
        self.changed.emit()

    def stops_at(self, prompt: Prompt) -> bool:
        """Stepping goes from one person's prompt to the next, unless the game is all bots."""
        all_bots = len(self.bots) == len(self.scenario.sides)
        return self.needs_answer(prompt) and (all_bots or not self._is_for_bot(prompt))

    def needs_answer(self, prompt: Prompt) -> bool:
        if isinstance(prompt, Roll | Draw):
            return self.typed_dice
        if isinstance(prompt, Decision) and prompt.routine:
            return self.ask_routine
        return True

    def restart(self, scenario: Scenario, seed: int) -> None:
        self.record = _new_record(scenario, seed)
        self.scenario = scenario
        self._answer_automatic_prompts()

    def answer(self, answer: Answer) -> None:
        """Raises Refused, and changes nothing, if the rules do not allow it."""
        self.record.answer(answer)
        self._answer_automatic_prompts()

    def roll(self) -> None:
        if isinstance(self.prompt, Roll | Draw):
            self.record.roll(self.prompt)
            self._answer_automatic_prompts()

    def set_options(self, typed_dice: bool, ask_routine: bool) -> None:
        self.typed_dice = typed_dice
        self.ask_routine = ask_routine
        # In the middle of a replay, what follows is already known, and must not be played over.
        while not self.needs_answer(self.prompt) and not self.at_latest:
            self.record.cursor += 1
        self._answer_automatic_prompts()

    def defaulted_decision(self) -> Decision | None:
        """The routine decision that was just answered with its default, if that is how this prompt came about."""
        if self.record.cursor == 0:
            return None
        last = self.record.states[self.record.cursor - 1].prompt
        return last if isinstance(last, Decision) and not self.needs_answer(last) else None

    def answer_instead(self, key: str) -> None:
        self.record.cursor -= 1
        self.answer(key)

    def back(self) -> None:
        self.go_to(self.record.earlier(self.stops_at))

    def forward(self) -> None:
        self.go_to(self.record.later(self.stops_at))

    def rewind(self) -> None:
        stops = (cursor for cursor, state in enumerate(self.record.states) if self.stops_at(state.prompt))
        self.go_to(next(stops, None))

    def go_to_latest(self) -> None:
        self.go_to(len(self.record.answers))

    def go_to(self, cursor: int | None) -> None:
        if cursor is not None:
            self.record.cursor = cursor
            self.changed.emit()

    def _answer_automatic_prompts(self) -> None:
        while not self.needs_answer(self.prompt):
            prompt = self.prompt
            if isinstance(prompt, Roll | Draw):
                self.record.roll(prompt)
            elif isinstance(prompt, Decision):
                self.record.answer(prompt.default)
        self.changed.emit()
