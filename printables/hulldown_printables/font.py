"""The bundled fonts, and what they cannot print. Text is in Roboto Condensed, and whatever that lacks in DejaVu."""

import unicodedata
from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from itertools import groupby
from typing import Final, NamedTuple
from weakref import WeakKeyDictionary

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from hulldown_printables.ink import rgb

REGULAR: Final = "RobotoCondensed-Regular"
_FACES: Final = {False: (REGULAR, "DejaVuSansCondensed"), True: ("RobotoCondensed-Bold", "DejaVuSansCondensed-Bold")}
INVISIBLE: Final = ("Cc", "Cf")  # Unicode's categories for control and format characters
RIGHT_TO_LEFT: Final = ("R", "AL")  # its bidirectional classes for Hebrew and Arabic letters
_TYPESET: Final[WeakKeyDictionary[Canvas, dict[tuple[str, float, bool], str]]] = WeakKeyDictionary()


class LetterRun(NamedTuple):
    """Letters that are all in one font."""

    font: str
    letters: str


@cache
def loaded(name: str) -> TTFont:
    font = TTFont(name, BytesIO((files(__package__) / "fonts" / f"{name}.ttf").read_bytes()))
    pdfmetrics.registerFont(font)
    return font


@cache
def _font_for(character: str, bold: bool) -> str | None:
    return next((name for name in _FACES[bold] if ord(character) in loaded(name).face.charToGlyph), None)


@lru_cache(maxsize=10_000)
def _runs(letters: str, bold: bool) -> tuple[LetterRun, ...]:
    by_font = groupby(letters, lambda character: _font_for(character, bold) or _FACES[bold][0])
    return tuple(LetterRun(name, "".join(run)) for name, run in by_font)


@lru_cache(maxsize=50_000)
def ems(letters: str, bold: bool) -> float:
    """The width at a size of one point."""
    return sum(float(loaded(run.font).stringWidth(run.letters, 1)) for run in _runs(letters, bold))


def _typeset(canvas: Canvas, letters: str, size: float, bold: bool) -> str:
    """The PDF operators that write the letters at the origin. Most lines on cards recur, so each is encoded once."""
    known = _TYPESET.setdefault(canvas, {})
    if (letters, size, bold) not in known:
        text = canvas.beginText()
        for run in _runs(letters, bold):
            text.setFont(run.font, size)
            text.textOut(run.letters)
        known[letters, size, bold] = text.getCode()
    return known[letters, size, bold]


def write_line(canvas: Canvas, letters: str, x: float, y: float, size: float, bold: bool, colour: str) -> None:
    """All in points."""
    if letters:
        canvas.addLiteral(f"q 1 0 0 1 {x:.2f} {y:.2f} cm {rgb(colour)} rg {_typeset(canvas, letters, size, bold)} Q")


def visible(words: str) -> str:
    """Without the control characters and joiners that pasted text brings along, which would print as boxes."""
    if words.isprintable():
        return words
    return "".join(c for c in words if c.isspace() or unicodedata.category(c) not in INVISIBLE)


@cache
def lacks(character: str) -> bool:
    """Right-to-left letters count too: DejaVu has some, but they would come out in the wrong order."""
    if character.isspace():
        return False
    absent = not (_font_for(character, False) and _font_for(character, True))
    return absent or unicodedata.bidirectional(character) in RIGHT_TO_LEFT
