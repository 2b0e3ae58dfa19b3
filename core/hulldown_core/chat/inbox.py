"""A ruling on each message of a chat, and the run with those that the organiser accepts."""

from collections.abc import Mapping, Sequence
from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.campaign.history import History, HistoryStep, history, spliced
from hulldown_core.campaign.kills import kill_queries
from hulldown_core.campaign.pairings import pairings
from hulldown_core.campaign.wording import entry_words
from hulldown_core.chat.changes import refit_changes, result_changes
from hulldown_core.chat.letters import Letter
from hulldown_core.chat.reading import LetterReading, StaleError, read_letter
from hulldown_core.chat.vocabulary import TITLES, basis, gist
from hulldown_core.documents import Campaign
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.run import GameResult, Refit
from hulldown_core.text import Message, UserError, msg

LetterStatus: TypeAlias = Literal["ready", "queried", "conflict", "repeated", "stale", "refused"]
STATUS_NAMES: Final[dict[LetterStatus, Message]] = {
    "ready": msg("Ready to accept"),
    "queried": msg("Check it first"),
    "conflict": msg("In conflict"),
    "repeated": msg("Repeated"),
    "stale": msg("Out of date"),
    "refused": msg("Refused"),
}


class LetterRuling(NamedTuple):
    """What Hulldown makes of one message."""

    letter: Letter
    status: LetterStatus
    reasons: Sequence[Message] = ()
    changes: Sequence[Message] = ()  # with none, it cannot be accepted
    accepted: bool = False
    rivals: Sequence[str] = ()  # the receipts of those that cannot be accepted with it

    @property
    def title(self) -> Message:
        """The kind of message, its round and its players."""
        title = TITLES[self.letter.kind]
        for field in self.letter.heading[1:3]:
            title = msg("{a} · {b}", a=title, b=field)
        return title

    @property
    def remarks(self) -> list[Message]:
        copies = self.letter.copies
        return [*self.reasons, *[msg("The chat has it {n} times, and it counts once.", n=copies)] * (copies > 1)]

    @property
    def is_past(self) -> bool:
        """Whether it asks nothing of the organiser."""
        return self.status in ("repeated", "stale")


class Inbox:
    """Messages, read against a run. Each is tried on top of those before it that are accepted."""

    def __init__(
        self, past: History, letters: Sequence[Letter], base: Catalog, choices: Mapping[str, bool] | None = None
    ) -> None:
        assert past.now.campaign.run is not None
        self._past, self._letters, self._base = past, letters, base
        self._taken = past.now.campaign.run.messages
        self._readings: dict[str, LetterReading] = {}
        self._settled: dict[str, LetterRuling] = {}  # those that no choice can change
        self.choices = dict(choices or {})  # the organiser's, by receipt
        self._echoes: dict[str, list[str]] = {}  # for a message, the receipts of the others that say the same
        self._open: dict[str, Letter] = {}
        for letter in letters:
            if ruling := self._settle(letter):
                self._settled[letter.receipt] = ruling
            else:
                self._open[letter.receipt] = letter
        self._rule()

    @property
    def campaign(self) -> Campaign:
        """With the accepted messages, and their receipts."""
        campaign = self.future.now.campaign
        assert campaign.run is not None
        receipts = list(self._taken)
        for ruling in self.accepted:
            receipts += [ruling.letter.receipt, *self._echoes.get(ruling.letter.receipt, ())]
        return campaign.changed(run=campaign.run.changed(messages=receipts)) if self.accepted else campaign

    @property
    def accepted(self) -> list[LetterRuling]:
        return [ruling for ruling in self.rulings if ruling.accepted]

    def choose(self, ruling: LetterRuling, accepted: bool) -> None:
        self.choices[ruling.letter.receipt] = accepted
        if accepted:
            self.choices |= dict.fromkeys(ruling.rivals, False)
        self._rule()

    def _settle(self, letter: Letter) -> LetterRuling | None:
        """The ruling on a message that can never be accepted."""
        if letter.receipt in self._taken:
            return LetterRuling(letter, "repeated", [msg("It has been accepted already.")])
        try:
            reading = self._readings[letter.receipt] = read_letter(letter, self._past)
        except UserError as error:
            return LetterRuling(letter, "stale" if isinstance(error, StaleError) else "refused", [error.message])
        results = _results_with(self._past, reading) if letter.kind == "result" else []
        latest = [] if results else _steps_since(self._past, reading)[-1:]
        if any(_same(step.entry, reading.entry) for step in results + latest):
            return LetterRuling(letter, "repeated", [msg("The run has just this already.")])
        if results:
            cause = msg(
                "The run has another result: {entry}. If that is wrong, correct it.", entry=entry_words(results[0])
            )
            return LetterRuling(letter, "conflict", [cause])
        if reading.entry.round != self._past.now.round:
            cause = msg(
                "It is for round {n}, but the run is in round {now}.", n=reading.entry.round, now=self._past.now.round
            )
            return LetterRuling(letter, "stale", [cause])
        for receipt in self._open:
            if _same(self._readings[receipt].entry, reading.entry) and not self._undoes_another(letter, receipt):
                self._echoes.setdefault(receipt, []).append(letter.receipt)
                return LetterRuling(letter, "repeated", [msg("It agrees with an earlier message.")])
        if letter.kind == "refit" and any(self._replaces(other, letter) for other in self._letters):
            return LetterRuling(letter, "stale", [msg("A later refit by this player has been accepted.")])
        return None

    def _undoes_another(self, letter: Letter, twin: str) -> bool:
        """Whether a player has gone back to a refit, after sending a different one."""
        others = [other for other in self._letters if _same_sender(other, letter) and other.kind == "refit"]
        return any(self._open[twin].stamp < other.stamp < letter.stamp for other in others)

    def _replaces(self, other: Letter, letter: Letter) -> bool:
        return _same_sender(other, letter) and other.receipt in self._taken and other.stamp > letter.stamp

    def _rule(self) -> None:
        self.future = self._past
        self.rulings: list[LetterRuling] = []
        self._tried: dict[str, History] = {}
        for letter in self._letters:
            self.rulings.append(self._settled.get(letter.receipt) or self._try(letter))

    def _rivals(self, letter: Letter) -> list[Letter]:
        players = set(self._readings[letter.receipt].players)
        others = [other for other in self._open.values() if other is not letter and other.kind == letter.kind]
        return [other for other in others if players.intersection(self._readings[other.receipt].players)]

    def _try(self, letter: Letter) -> LetterRuling:
        """If it is accepted, the future moves on."""
        reading = self._readings[letter.receipt]
        rivals = self._rivals(letter)
        receipts = [rival.receipt for rival in rivals]
        # It is shown as an alternative to a rival that was accepted, so on the run as it was before that.
        before = next((self._tried[receipt] for receipt in receipts if receipt in self._tried), self.future)
        if before.now.round != reading.entry.round:
            return LetterRuling(letter, "stale", [msg("It comes after the result that ends its round.")])
        later = _steps_since(before, reading)
        if letter.kind == "refit" and any(isinstance(step.entry, GameResult) for step in later):
            return LetterRuling(letter, "stale", [msg("It was written before this player's last game.")])
        replaced = later if letter.kind == "refit" else []
        after, step = self._with_entry(before, reading, replaced)
        if step.objection:
            return LetterRuling(letter, "refused", [step.objection])
        entry = reading.entry
        if isinstance(entry, Refit):
            changes = refit_changes(before.now.rosters[entry.player], step.after)
            conflicts = _refit_conflicts(letter, rivals, bool(replaced))
            queries = []
        else:
            changes = result_changes(step, entry)
            conflicts = [msg("Another message gives a different result. Accept the right one.")] * bool(rivals)
            queries = _result_queries(letter, step, entry)
        if not changes:
            return LetterRuling(letter, "repeated", [msg("It changes nothing.")])
        status: LetterStatus = "conflict" if conflicts else "queried" if queries else "ready"
        accepted = before is self.future and self.choices.get(letter.receipt, status == "ready")
        if accepted:
            self._tried[letter.receipt], self.future = before, after
        return LetterRuling(letter, status, conflicts + queries, changes, accepted, receipts)

    def _with_entry(
        self, past: History, reading: LetterReading, replaced: list[HistoryStep]
    ) -> tuple[History, HistoryStep]:
        gone = {id(step) for step in replaced}
        kept = [step.entry for step in past.steps[: past.open_end] if id(step) not in gone]
        campaign = spliced(past.now.campaign, slice(past.open_end), *kept, reading.entry)
        future = history(campaign, self._base, past)
        return future, future.steps[len(kept)]


def _same_sender(one: Letter, other: Letter) -> bool:
    return (one.kind, *map(gist, one.heading)) == (other.kind, *map(gist, other.heading))


def _refit_conflicts(letter: Letter, rivals: list[Letter], replaces: bool) -> list[Message]:
    conflicts: list[Message] = []
    if any(rival.stamp > letter.stamp for rival in rivals):
        conflicts.append(msg("This player sent a later refit. Only one of them can be accepted."))
    if any(rival.stamp == letter.stamp for rival in rivals):
        conflicts.append(msg("A copy of this message says something else, so one was edited. Accept the right one."))
    if replaces:
        conflicts.append(msg("This player has refitted since that page was made. Accepting this replaces that refit."))
    return conflicts


def _result_queries(letter: Letter, step: HistoryStep, result: GameResult) -> list[Message]:
    queries = kill_queries(step.before, result)
    if set(result.players) not in map(set, pairings(step.before)):
        queries.append(msg("These players are not paired in this round."))
    if basis(step.before, "result", result.players) != letter.basis:
        queries.append(msg("A refit has changed these tanks since that page was made."))
    return queries


def _steps_since(past: History, reading: LetterReading) -> list[HistoryStep]:
    """Those that count, and concern its players."""
    return [step for step in past.steps if id(step.entry) not in reading.known and _concerns(step, reading)]


def _results_with(past: History, reading: LetterReading) -> list[HistoryStep]:
    """Those of its round in which any of its players took part."""
    steps = [step for step in past.steps if step.entry.round == reading.entry.round and _concerns(step, reading)]
    return [step for step in steps if isinstance(step.entry, GameResult)]


def _concerns(step: HistoryStep, reading: LetterReading) -> bool:
    if step.objection:
        return False
    if isinstance(step.entry, GameResult):
        return not set(reading.players).isdisjoint(step.entry.players)
    return isinstance(step.entry, Refit) and step.entry.player in reading.players


def _same(one: object, other: object) -> bool:
    return _substance(one) == _substance(other)


def _substance(entry: object) -> object:
    """What an entry says, in whatever order."""
    if isinstance(entry, GameResult):
        seats = {seat.player: seat.model_dump() for seat in entry.seats}
        return entry.round, entry.outcome, seats
    if isinstance(entry, Refit):
        tanks = [(tank.id, tank.type, tank.name, sorted(tank.cards)) for tank in entry.platoon.tanks]
        return entry.round, entry.player, tanks, entry.repairs, set(entry.at_home)
    return None
