"""From a message to the entry that it asks for. Whether that is allowed is for the run's history to say."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from hulldown_core.campaign.battles import eventful
from hulldown_core.campaign.history import History
from hulldown_core.campaign.rosters import Roster
from hulldown_core.chat.letters import Letter
from hulldown_core.chat.vocabulary import LONGEST_NAME, LetterWords, basis, gist, spelling
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.documents.run import Fate, GameResult, Refit, Seat
from hulldown_core.text import UserError, msg

_TOTAL = re.compile(r"[−-]?\d+ ?/ ?[−-]?\d+[^=]*")  # the page's own sum, which is only for people to read


class StaleError(UserError):
    """A message that was written for another moment of the run."""


class LetterReading(NamedTuple):
    """What a message asks for, and the entries that the run had when its page was last true."""

    entry: Refit | GameResult
    known: frozenset[int]  # by identity, as two entries may be equal

    @property
    def players(self) -> tuple[str, ...]:
        return (self.entry.player,) if isinstance(self.entry, Refit) else self.entry.players


def read_letter(letter: Letter, past: History) -> LetterReading:
    """Its names mean what they meant on the page that it came from. Raises UserError."""
    if not letter.basis or len(letter.heading) < 3:
        raise UserError(msg("It is cut short. Copy the whole message, down to its “Ref” line."))
    campaign, round_words, names, *nation = letter.heading
    now = LetterWords(past.now, letter.language)
    if gist(campaign) != gist(now.campaign):
        raise UserError(msg("It is for another campaign, “{name}”.", name=campaign[:LONGEST_NAME]))
    number = _marks([round_words], now, "round").get("round", 0)
    players = [_player(name, now) for name in names.split("+")]
    states = [*(step.before for step in past.steps), past.now]
    for since, run in reversed(list(enumerate(states))):
        if run.round == number and run.mission and basis(run, letter.kind, players) == letter.basis:
            then = LetterWords(run._replace(catalog=past.now.catalog), letter.language)
            known = frozenset(id(step.entry) for step in past.steps[:since])
            if letter.kind == "result":
                return LetterReading(_result(letter, then, players), known)
            return LetterReading(_refit(letter, then, run.rosters[players[0]], nation), known)
    if number != past.now.round:
        raise StaleError(msg("It is for round {n}, but the run is in round {now}.", n=number, now=past.now.round))
    raise StaleError(msg("It was written on a page with other tanks or another mission. Share a new page."))


def _find(words: str, names: Mapping[str, str]) -> str | None:
    wanted = gist(words)
    return next((key for key, name in names.items() if gist(name) == wanted), None)


def _named(words: str, names: Mapping[str, str]) -> str:
    if found := _find(words, names):
        return found
    raise _unknown(words)


def _unknown(words: str) -> UserError:
    return UserError(msg("Hulldown does not know what “{words}” is.", words=words.strip()[:LONGEST_NAME]))


def _player(name: str, words: LetterWords) -> str:
    if found := _find(name, words.players):
        return found
    raise UserError(msg("The run has no player “{id}”.", id=name.strip()[:LONGEST_NAME]))


def _marks(fields: list[str], words: LetterWords, *allowed: str) -> dict[str, int]:
    """Fields such as “lost” and “kills 2”, each with its number, or else with 1."""
    marks: dict[str, int] = {}
    for field in fields:
        parts = re.fullmatch(r"(\D+)(\d{0,6})", gist(field))
        key = _find(parts[1], words.phrases) if parts else None
        if not parts or key not in allowed or key in marks or re.search(r"[−-]\s*\d|\d[.,]\d", field):
            raise _unknown(field)
        marks[key] = int(parts[2] or 1)
    return marks


def _result(letter: Letter, words: LetterWords, players: list[str]) -> GameResult:
    run = words.run
    assert run.mission is not None
    (outcome, *_), *lines = letter.lines or [[""]]
    fates: dict[str, dict[str, Fate]] = {player: {} for player in players}
    figures: dict[str, dict[str, int]] = {player: {} for player in players}
    for name, *fields in lines:
        player = _named(name, {player: words.players[player] for player in players})
        roster = run.rosters[player]
        if not (fields and roster.tanks):
            figures[player] = _marks(fields, words, "score", "command_points")
            continue
        labels = words.tanks(roster)
        tank = _named(fields[0], {entry.id: labels[entry.id] for entry in roster.marching})
        fates[player][tank] = Fate.validated(_marks(fields[1:], words, "lost", "damage", "kills"))
    seats = [Seat.validated({"player": one, "tanks": eventful(fates[one]), **figures[one]}) for one in players]
    fields_of_result = {"round": run.round, "mission": run.mission.id, "outcome": _named(outcome, words.outcomes)}
    return GameResult.validated({"type": "result", "seats": seats, **fields_of_result})


def _refit(letter: Letter, words: LetterWords, roster: Roster, nation: list[str]) -> Refit:
    platoon = words.run.fielded(roster)
    if nation:
        platoon = platoon.changed(nation=_named(nation[0], words.nations))
    unmentioned = words.tanks(roster)
    held = {entry.id: entry for entry in roster.tanks}
    taken = [*held, *(entry.id for entry in roster.lost_tanks)]  # a new tank must not inherit a history
    tanks: list[TankEntry] = []
    repairs: dict[str, int] = {}
    at_home: list[str] = []
    for tank, *fields in letter.lines:
        if _TOTAL.fullmatch(tank) and not fields:
            continue
        marks = _marks(fields, words, "new", "sold", "home", "repair")
        label, _, gear = tank.rpartition("=")
        if "sold" in marks:
            del unmentioned[_named(gear, unmentioned)]
            continue
        if "new" in marks:
            taken.append(fresh_id("tank", taken))
            entry = TankEntry(id=taken[-1], type="?").changed(name=spelling(label, words.language) or None)
        else:
            entry = held[_named(label or gear, unmentioned)]
            del unmentioned[entry.id]
        tanks.append(_equipped(entry, gear, words, platoon.nation))
        if marks.get("repair"):
            repairs[entry.id] = marks["repair"]
        if "home" in marks:
            at_home.append(entry.id)
    if unmentioned:
        raise UserError(msg("It does not say what becomes of {tanks}.", tanks=list(unmentioned.values())))
    refit = {"type": "refit", "round": words.run.round, "player": roster.player.id, "repairs": repairs}
    return Refit.validated(refit | {"platoon": platoon.changed(tanks=tanks), "at_home": at_home})


def _equipped(entry: TankEntry, gear: str, words: LetterWords, nation: str) -> TankEntry:
    tank, *cards = gear.split("+")
    on_offer = words.cards(nation)
    return entry.changed(type=_named(tank, words.types(nation)), cards=[_named(card, on_offer) for card in cards])
