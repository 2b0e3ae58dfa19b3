"""The words of a message. The page writes with them and the core reads with them, so both take them from here."""

import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from functools import lru_cache
from hashlib import sha256
from typing import Final, Literal, TypeAlias

from hulldown_core.campaign.battles import battle_outcomes
from hulldown_core.campaign.rosters import Roster
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.wording import outcome_name
from hulldown_core.documents.catalog import ANY_NATION, Card, TankType
from hulldown_core.text import Language, Message, Text, folded, msg, render

LetterKind: TypeAlias = Literal["refit", "result"]
TITLES: Final[dict[LetterKind, Message]] = {"refit": msg("Refit"), "result": msg("Result")}
PHRASES: Final[dict[str, Message]] = {
    "round": msg("Round"),
    "new": msg("newly bought"),
    "sold": msg("given up"),
    "home": msg("stays at home"),
    "repair": msg("Repair"),
    "lost": msg("Lost"),
    "damage": msg("Damage"),
    "kills": msg("Kills"),
    "score": msg("Score"),
    "command_points": msg("Command points left"),
}
LONGEST_NAME: Final = 60
STAMP_EPOCH: Final = datetime(2020, 1, 1, tzinfo=UTC)
_SEPARATORS: Final = re.compile("[•·=+]")
_EMOJI_NAME: Final = re.compile(r":[a-z][a-z0-9_]+:")  # which is how Discord copies an emoji


@lru_cache(maxsize=5000)
def gist(words: str) -> str:
    """Its letters and figures alone, since a chat may wrap, quote or restyle everything else."""
    return "".join(filter(str.isalnum, folded(_EMOJI_NAME.sub("", words))))


def spelling(name: Text, language: Language) -> str:
    """On one line, and with none of the marks that part a message."""
    return " ".join(_SEPARATORS.sub(" ", render(name, language)).split())[:LONGEST_NAME].strip()


def digest(*parts: object, length: int) -> str:
    return sha256(repr(parts).encode("utf-8", "replace")).hexdigest()[:length]


class LetterWords:
    """What a message in one language calls each thing of a run, by id. Namesakes are numbered."""

    def __init__(self, run: RunState, language: Language) -> None:
        self.run, self.language = run, language
        self.campaign = spelling(run.campaign.name or msg("Campaign"), language)
        self.phrases = {key: render(phrase, language).lower() for key, phrase in PHRASES.items()}
        self.players = self._distinct({name: roster.player.name for name, roster in run.rosters.items()})
        self.nations = self._distinct({nation.id: nation.name for nation in run.catalog.nations})

    @property
    def outcomes(self) -> dict[str, str]:
        return self._distinct({name: outcome_name(self.run.campaign, name) for name in battle_outcomes(self.run)})

    def tanks(self, roster: Roster) -> dict[str, str]:
        return self._distinct(roster.platoon.tank_labels() if roster.platoon else {})

    def types(self, nation: str) -> dict[str, str]:
        return self._entries(self.run.catalog.tanks, nation)

    def cards(self, nation: str) -> dict[str, str]:
        return self._entries(self.run.catalog.cards, nation)

    def _entries(self, entries: Iterable[TankType | Card], nation: str) -> dict[str, str]:
        """The nation's own come first, and so have their plain names."""
        ordered = sorted(entries, key=lambda entry: entry.nation not in (nation, ANY_NATION))
        return self._distinct({entry.id: entry.name for entry in ordered})

    def _distinct(self, names: Mapping[str, Text]) -> dict[str, str]:
        spelt: dict[str, str] = {}
        taken = {""}
        for key, name in names.items():
            plain = words = spelling(name, self.language)
            number = 1
            while gist(words) in taken:
                number += 1
                words = f"{plain} ({number})"
            taken.add(gist(words))
            spelt[key] = words
        return spelt


def basis(run: RunState, kind: LetterKind, players: Iterable[str]) -> str:
    """A mark of what the page showed of these players, by which a message from an old page is known."""
    facts: list[object] = [run.round, run.mission and run.mission.id]
    for player in sorted(players):
        roster = run.rosters[player]
        facts.append([(entry.id, entry.type) for entry in roster.marching])
        if kind == "refit":
            facts += [[(entry.id, entry.cards) for entry in roster.tanks], sorted(roster.damage.items())]
    return digest(*facts, length=5)
