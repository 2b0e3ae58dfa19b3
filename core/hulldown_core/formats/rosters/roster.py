"""What every kind of roster comes down to: some facts, and its tanks and cards as the lines of a typed list."""

import re
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from hulldown_core.formats.notes import Note
from hulldown_core.text import Text, folded, msg

NESTED: Final = "  "  # before a line that belongs to the tank above it
BBCODE: Final = re.compile(  # a forum's markup
    r"(?<!\\)\[/?(?:[biu]|size|color|url|font|list|spoiler|quote|code|center)(?:=[^\[\]]{0,200})?\]", re.IGNORECASE
)
_OWN_GAME: Final = re.compile(
    r"(gf9|gale force (9|nine))? ?(tanks|hulldown)( (gf9|ww ?(2|ii)|panther vs sherman|skirmish game|v?\d+))*"
)
# What a chat puts before a message that is copied: "[3/5/25, 18:02] Ana: " or "3/5/25, 18:02 - Ana: ".
_SENDER: Final = re.compile(
    r"^\W{0,2}(?=[^\]]{0,12}\d:\d\d)\d[\d/.:, \u202f]{4,22}(?:[ap]\.? ?m\.?(?:, [\d/.]{6,10})?)?(?:\]| -) [^:]{1,40}: ",
    re.IGNORECASE,
)


class PlacedLine(NamedTuple):
    """A line, and where it is in what the user brought."""

    place: Text
    raw: str


def placed_lines(text: str) -> list[PlacedLine]:
    """Those that are not blank."""
    numbered = enumerate(re.split(r"\r\n?|\n", text), 1)
    return [PlacedLine(msg("line {n}", n=number), raw) for number, raw in numbered if raw.strip()]


def quoted(text: str) -> str:
    """As a typed list would have it."""
    escaped = re.sub(r'[\\“”"«»„{}]', r"\\\g<0>", text.strip()).replace("\n", r"\n")
    return f"“{escaped}”" if escaped else ""


def is_own_game(title: str) -> bool:
    return bool(_OWN_GAME.fullmatch(" ".join(re.findall(r"\w+", folded(title)))))


def without_sender(raw: str) -> str:
    return _SENDER.sub("", raw)


@dataclass
class ForeignRoster:
    """Another builder's list, without its headings, categories, profiles and footer."""

    name: str = ""
    game: str = ""
    factions: list[str] = field(default_factory=list)  # one for each force
    limit: int | None = None
    total: int | None = None
    lines: list[PlacedLine] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)

    @property
    def names_another_game(self) -> bool:
        return bool(self.game) and not is_own_game(self.game)

    @property
    def is_of_a_sister_game(self) -> bool:
        """Such as World of Tanks, whose catalogues can be imported."""
        return self.names_another_game and "tanks" in re.findall(r"\w+", folded(self.game))
