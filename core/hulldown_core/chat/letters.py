"""Finding the players' messages in a chat. Line breaks mean nothing: each runs from its title to its reference."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta
from functools import cache
from typing import Final, NamedTuple

from hulldown_core.chat.vocabulary import STAMP_EPOCH, TITLES, LetterKind, digest, gist
from hulldown_core.text import LANGUAGES, Language, render

LONGEST_LETTER: Final = 20_000
LONGEST_HEADING: Final = 120  # that is shown of a message which was cut short
# What wrapping, quoting or styling may put between two characters
_GAP: Final = r"[\s>|*_\\\u200b-\u200f\u202a-\u202e\u2066-\u2069]{0,40}"
_BASIS: Final = f"(?:{_GAP}[0-9a-f]){{5}}"
_STAMP: Final = f"(?:{_GAP}(?a:[0-9a-z])){{6}}"
# The basis is last: if the end is cut off, the chat's next words cannot pass for it.
_REFERENCE: Final = re.compile(f"([•*-]){_GAP}{_GAP.join('Ref')}({_STAMP}){_GAP}-({_BASIS})", re.IGNORECASE)
# What smart punctuation, or a list's own styling, turns the marks of a message into
_PLAIN_MARKS: Final = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012\u2013\u2014", "-")
    | dict.fromkeys("\u2023\u25aa\u25cf\u25e6", "•")
    | dict.fromkeys("\u0387\u2027\u2219\u22c5\u30fb", "·")
)
# A time and a sender, where a program puts them before every line
_PREFIX: Final = re.compile(r"^[^•·\n]{0,40}\d:\d\d[^•·\n]{0,80}[:\]>] (?=•)", re.MULTILINE)


class Letter(NamedTuple):
    """One message, in its parts, before any name in it is looked up."""

    kind: LetterKind
    language: Language
    heading: list[str]  # the campaign, the round, the players, and perhaps a nation
    lines: list[list[str]]  # each in its fields
    basis: str = ""  # empty if the message was cut short
    stamp: str = ""  # seconds in base 36, so later ones sort later
    copies: int = 1  # how often the chat has it

    @property
    def written(self) -> datetime | None:
        """By the phone's clock."""
        return STAMP_EPOCH + timedelta(seconds=int(self.stamp, 36)) if self.stamp else None

    @property
    def gist(self) -> str:
        return "".join(gist(field) for fields in (self.heading, *self.lines) for field in fields)

    @property
    def receipt(self) -> str:
        """The same for every copy, however it was wrapped or quoted."""
        return digest(self.kind, self.gist, self.basis, self.stamp, length=12)


@cache
def _titles() -> dict[str, tuple[LetterKind, Language]]:
    return {render(title, language): (kind, language) for kind, title in TITLES.items() for language in LANGUAGES}


@cache
def _opening() -> re.Pattern[str]:
    """It has a group for each title."""
    titles = "|".join(f"({_GAP.join(title)})" for title in _titles())
    return re.compile(_GAP.join([*"Hulldown·", f"(?:{titles})", "·"]), re.IGNORECASE)


def letters_in(chat: str) -> list[Letter]:
    """Each once, in the order of the chat. A reply's excerpt of a message that is there in full is left out."""
    found = list(_every_copy(chat.translate(_PLAIN_MARKS)))
    copies = Counter(letter.receipt for letter in found)
    letters = {letter.receipt: letter._replace(copies=copies[letter.receipt]) for letter in found}
    whole = [(letter.kind, letter.gist) for letter in letters.values() if letter.basis]

    def is_excerpt(letter: Letter) -> bool:
        opening = letter.gist
        return not letter.basis and any(kind == letter.kind and full.startswith(opening) for kind, full in whole)

    return [letter for letter in letters.values() if not is_excerpt(letter)]


def _every_copy(chat: str) -> Iterator[Letter]:
    openings = list(_opening().finditer(chat))
    for opening, following in zip(openings, [*openings[1:], None], strict=False):
        kind, language = list(_titles().values())[(opening.lastindex or 1) - 1]
        end = min(following.start() if following else len(chat), opening.end() + LONGEST_LETTER)
        text = _PREFIX.sub("", chat[opening.end() : end])
        if reference := _REFERENCE.search(text):
            bullet, stamp, basis = reference.groups()
            parting = "•" if bullet == "•" else rf"\n[ >|]*{re.escape(bullet)} "
            heading, *lines = map(_fields, re.split(parting, text[: reference.start()]))
            yield Letter(kind, language, heading, lines, gist(basis), gist(stamp))
        else:
            heading_alone = re.split(r"[•\n…]|\.\.\.", text[:LONGEST_HEADING])[0]
            yield Letter(kind, language, _fields(heading_alone), [])


def _fields(line: str) -> list[str]:
    unquoted = re.sub(r"\n[\s>|]*", " ", line)
    return [" ".join(field.split()) for field in unquoted.split("·")]
