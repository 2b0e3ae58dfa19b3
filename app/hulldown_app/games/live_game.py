"""A game in the sandbox: its record, and which prompts wait for a person."""

from collections.abc import Callable, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from random import randrange
from typing import Any, NamedTuple, Self

from PySide6.QtCore import QObject, QSignalBlocker, Signal

import hulldown_scenarios
from hulldown_app.file_signature import Signature, signature_of
from hulldown_app.games.open_games import Pairing
from hulldown_core.bots.players import SKILLS, Skill
from hulldown_core.documents import SavedGame, Scenario
from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.model import VERSION
from hulldown_core.documents.saved_game import SavedSeat
from hulldown_core.editing.fingerprints import fingerprint
from hulldown_core.flick.hands import HANDS
from hulldown_core.games import game_of
from hulldown_core.geometry import Pose
from hulldown_core.lessons.tutor import Tutor
from hulldown_core.match import Answer, Decision, Draw, End, Flick, Placing, Prompt, Roll
from hulldown_core.match.record import Record

DEFAULT_HAND = "regular"


def new_seed() -> int:
    return randrange(1, 10_000)


def _new_record(scenario: Scenario, seed: int) -> Record[Any]:
    return Record(game_of(scenario).start(scenario, hulldown_scenarios.catalog()), seed)


def _digest(scenario: Scenario) -> str:
    """The same before and after saving, which copies in catalog entries: only the figures in use count."""
    figures = fingerprint(scenario, hulldown_scenarios.catalog())
    rest = scenario.model_dump_json(exclude={"catalog"}, exclude_defaults=True)
    return sha256(f"{figures}{rest}".encode()).hexdigest()


class GameFile(NamedTuple):
    """Where a game was last saved, and how the file and the game then were."""

    path: Path
    signature: Signature | None
    revision: object


class LiveGame(QObject):
    """A game under way, which rolls dice and takes routine choices itself unless it is told to ask."""

    changed = Signal()
    leaving = Signal(object)  # this game, just before it is started afresh
    save_wanted = Signal(object)
    tab_wanted = Signal(object)  # for another game, which has sprung from this one

    def __init__(self, scenario: Scenario, seed: int | None = None) -> None:
        super().__init__()
        self.source = scenario
        self.scenario = scenario  # differs from its source once a position is set up by hand
        self.typed_dice = False
        self.ask_routine = False
        self.briefed = False  # the players have been told the mission
        self.hands: dict[int, str] = {}
        self.bots: dict[int, Skill] = {}
        self.tutor: Tutor | None = None  # in a lesson, it has the dice and the bot's seat
        self.pairing: Pairing | None = None
        self.file: GameFile | None = None
        self.kept_key: str | None = None  # of its latest copy among the kept games
        self._moved = False  # by a person
        self.record = _new_record(scenario, new_seed() if seed is None else seed)
        self._answer_automatic_prompts()

    @classmethod
    def against_bots(cls, scenario: Scenario, seed: int | None = None, skill: Skill = "standard") -> Self:
        """A person has the first side, and bots the others. Raises Refused if it cannot be played."""
        game = cls(scenario, seed)
        game.seat_bots(skill)
        return game

    @classmethod
    def of_lesson(cls, name: str) -> Self:
        lesson = hulldown_scenarios.lesson(name)
        game = cls.against_bots(lesson.scenario)
        game.tutor = Tutor(lesson)
        game.hands = {0: "perfect"}
        game.briefed = True
        game.restart(lesson.scenario, game.record.seed)
        return game

    def consult(self, request: Callable[[Tutor, Record[Any]], None]) -> None:
        """Has the tutor do something to the game."""
        assert self.tutor is not None
        request(self.tutor, self.record)
        self._moved = True
        self.changed.emit()

    def end_lesson(self) -> None:
        self.tutor = None
        self.hands = {}
        self._answer_automatic_prompts()

    def _take_up_lesson(self, name: str | None) -> None:
        """If this version has no such lesson, or sets it on another table, it is an ordinary game."""
        if name and name in hulldown_scenarios.lesson_names():
            lesson = hulldown_scenarios.lesson(name)
            self.tutor = Tutor(lesson) if self.began_from(lesson.scenario) else None

    def seat_bots(self, skill: Skill) -> None:
        """At every side but the first."""
        self.bots = dict.fromkeys(range(1, len(self.scenario.sides)), skill)

    @classmethod
    def resumed(cls, saved: SavedGame) -> Self:
        game = cls(saved.scenario, saved.seed)
        game.record.cursor = 0
        game.record.replay(saved.answers)
        game._moved = game.briefed = True
        game._take_seats(saved.seats or {})
        game._take_up_lesson(saved.lesson)
        game.set_options(saved.typed_dice, saved.ask_every_choice)
        return game

    @property
    def _side_ids(self) -> list[str]:
        return [side.id for side in self.scenario.sides]

    def _take_seats(self, seats: dict[str, SavedSeat]) -> None:
        """A bot or a hand that only a later version has becomes the usual one."""
        for number, side in enumerate(self._side_ids):
            seat = seats.get(side, SavedSeat())
            if seat.bot:
                self.bots[number] = next((skill for skill in SKILLS if skill == seat.bot), "standard")
            if seat.hand and seat.hand in HANDS:
                self.hands[number] = seat.hand

    def saved(self) -> SavedGame:
        return SavedGame(
            format="hulldown-game",
            version=VERSION,
            seed=self.record.seed,
            scenario=carrying(self.scenario, hulldown_scenarios.catalog()),
            answers=self.record.saved_answers(),
            seats={side: self._saved_seat(number) for number, side in enumerate(self._side_ids)},
            typed_dice=self.typed_dice,
            ask_every_choice=self.ask_routine,
        ).changed(lesson=self.tutor.lesson.id if self.tutor else None)

    def _saved_seat(self, side: int) -> SavedSeat:
        hand = self.hand_of(side) if game_of(self.scenario).has_hands else None
        return SavedSeat().changed(bot=self.bots.get(side), hand=hand)

    def mark_saved(self, path: Path) -> None:
        self.file = GameFile(path, signature_of(path), self.revision)

    @property
    def revision(self) -> object:
        """A cheap value that differs whenever `saved` would."""
        record = self.record
        options = (self.typed_dice, self.ask_routine, self.tutor)
        return len(record.answers), record.states[-1], record.seed, dict(self.bots), dict(self.hands), options

    @property
    def is_saved(self) -> bool:
        return self.file is not None and self.file.revision == self.revision

    @cached_property
    def origin(self) -> str:
        """Tells the scenario that it began from, also in a later run."""
        return _digest(self.source)

    def began_from(self, scenario: Scenario) -> bool:
        return scenario is self.source or _digest(scenario) == self.origin

    @property
    def set_up_by_hand(self) -> bool:
        return _digest(self.scenario) != self.origin

    @property
    def played(self) -> bool:
        """Whether a person has made a move in it, or set it up by hand."""
        return self._moved or self.scenario != self.source

    @property
    def over(self) -> bool:
        """Wherever it has been stepped back to."""
        return isinstance(self.record.states[-1].prompt, End)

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
        if self.played:
            return True
        return any(self.needs_answer(state.prompt) for state in self.record.states[:-1])

    @property
    def at_latest(self) -> bool:
        return self.record.cursor == len(self.record.answers)

    @property
    def bots_turn(self) -> bool:
        """Between the steps of a lesson, the table is not the learner's either."""
        return self._is_for_bot(self.prompt) or self._is_between_steps()

    def _is_between_steps(self) -> bool:
        if self.tutor is None or isinstance(self.prompt, End):
            return False
        return self.tutor.place(self.record).status != "under-way"

    def _is_for_bot(self, prompt: Prompt) -> bool:
        return isinstance(prompt, Decision | Placing | Flick) and prompt.side in self.bots

    @property
    def people(self) -> list[int]:
        """The sides that no bot has."""
        return [side for side in range(len(self.scenario.sides)) if side not in self.bots]

    @property
    def lone_person(self) -> int | None:
        """The side that can be called "you"."""
        return self.people[0] if len(self.people) == 1 else None

    def hand_of(self, side: int) -> str:
        return self.hands.get(side, DEFAULT_HAND)

    def seat(self, side: int, skill: Skill | None) -> None:
        """Gives the side to a bot of this skill, or with None to a person."""
        if skill:
            self.bots[side] = skill
        else:
            self.bots.pop(side, None)
        self.changed.emit()

    def change_sides(self) -> None:
        """A new game, in which every player has moved one seat on."""
        seats = len(self.scenario.sides)
        self.bots = {(side + 1) % seats: skill for side, skill in self.bots.items()}
        self.hands = {(side + 1) % seats: hand for side, hand in self.hands.items()}
        self.restart(self.scenario, new_seed())

    def play_like(self, other: Self) -> None:
        """Takes its bots and hands, for as many sides as there are here."""
        sides = len(self.scenario.sides)
        self.briefed = other.briefed
        self.bots = {side: skill for side, skill in other.bots.items() if side < sides}
        self.hands = {side: hand for side, hand in other.hands.items() if side < sides}

    def stops_at(self, prompt: Prompt) -> bool:
        """Stepping goes from one person's prompt to the next, unless the game is all bots."""
        return self.needs_answer(prompt) and (not self.people or not self._is_for_bot(prompt))

    def needs_answer(self, prompt: Prompt) -> bool:
        if isinstance(prompt, Roll | Draw):
            return self.typed_dice
        if isinstance(prompt, Decision) and prompt.routine:
            return self.ask_routine
        return True

    def restart(self, scenario: Scenario, seed: int) -> None:
        record = _new_record(scenario, seed)
        self.leaving.emit(self)
        self.record = record
        self.scenario = scenario
        self.file = None
        self._moved = False
        self._answer_automatic_prompts()

    def try_out(self, scenario: Scenario) -> None:
        """Opens another game beside this one, with the same players. Raises Refused if it cannot be played."""
        trial = LiveGame(scenario, self.record.seed)
        trial.play_like(self)
        trial.briefed = True
        trial.set_options(self.typed_dice, self.ask_routine)
        self.tab_wanted.emit(trial)

    def answer(self, answer: Answer) -> None:
        """Raises Refused, and changes nothing, if the rules do not allow it."""
        by_person = not self.bots_turn
        self.record.answer(answer)
        self._moved |= by_person
        self.briefed |= by_person or not self.people
        self._answer_automatic_prompts()

    def drive(self, poses: Sequence[Pose]) -> None:
        """One tank's moves in a row, as one change. It stops early if mines have to be rolled for by hand."""
        with QSignalBlocker(self):
            for pose in poses:
                if isinstance(self.prompt, Placing):
                    self.answer(pose)
        self.changed.emit()

    def roll(self) -> None:
        if isinstance(self.prompt, Roll | Draw):
            self.record.roll(self.prompt)
            self._moved = self.briefed = True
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
        if self.tutor:
            self.tutor.play_on(self.record)
        while not self.needs_answer(self.prompt):
            prompt = self.prompt
            if isinstance(prompt, Roll | Draw):
                self.record.roll(prompt)
            elif isinstance(prompt, Decision):
                self.record.answer(prompt.default)
        self.changed.emit()
