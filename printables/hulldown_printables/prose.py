"""Wrapped text with a bold lead. ReportLab's own Paragraph would read it as markup, and is several times slower."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final, Literal, NamedTuple, TypeAlias

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Flowable

from hulldown_printables.font import BOLD, REGULAR
from hulldown_printables.ink import pigment

Align: TypeAlias = Literal["left", "centre", "right"]

LEADING: Final = 1.24
SHARES: Final[dict[Align, float]] = {"left": 0, "centre": 0.5, "right": 1}


class Word(NamedTuple):
    letters: str
    bold: bool
    ems: float
    ends_line: bool = False


@lru_cache(maxsize=50_000)
def ems(letters: str, bold: bool) -> float:
    """The width at a size of one point."""
    return float(stringWidth(letters, BOLD if bold else REGULAR, 1))


def words_of(text: str, bold: bool) -> Iterator[Word]:
    lines = text.expandtabs(1).strip().splitlines()
    for number, line in enumerate(lines, 1):
        found = [letters for letters in line.split(" ") if letters] or [""]  # a no-break space stays in its word
        for count, letters in enumerate(found, 1):
            yield Word(letters, bold, ems(letters, bold), count == len(found) and number < len(lines))


class Prose(Flowable):
    """Sizes are points."""

    def __init__(self, words: list[Word], size: float, colour: str, bullet: str | None, align: Align) -> None:
        super().__init__()
        self.words, self.size, self.colour, self.bullet, self.align = words, size, colour, bullet, align
        self.spaceAfter = size * 0.36
        self._indent = 0 if bullet is None else size * max(1.15, ems(bullet, False) + 0.3)
        self._lines: list[list[Word]] = []

    def resized(self, size: float) -> "Prose":
        return Prose(self.words, size, self.colour, self.bullet, self.align)

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        if not self._lines or width != self.width:
            self._lines = _broken(self.words, max(1, (width - self._indent) / self.size))
        self.width, self.height = width, len(self._lines) * self.size * LEADING
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Flowable]:
        self.wrap(width, height)
        fit = int(height / (self.size * LEADING))
        if not 0 < fit < len(self._lines):
            return [self] if fit > 0 else []
        first, rest = ([word for line in lines for word in line] for lines in (self._lines[:fit], self._lines[fit:]))
        hanging = None if self.bullet is None else ""
        return [
            Prose(first, self.size, self.colour, self.bullet, self.align),
            Prose(rest, self.size, self.colour, hanging, self.align),
        ]

    def draw(self) -> None:
        size, y = self.size, self.height - self.size
        text = self.canv.beginText(0, y)
        text.setFillColor(pigment(self.colour))
        text.setFont(REGULAR, size)
        text.textOut(self.bullet or "")
        was_bold = False
        for line in self._lines:
            runs = [(bold, " ".join(word.letters for word in line if word.bold == bold)) for bold in (True, False)]
            if runs[0][1] and runs[1][1]:
                runs[0] = True, runs[0][1] + " "
            slack = 0 if self.align == "left" else self.width - size * sum(ems(run, bold) for bold, run in runs)
            text.setTextOrigin(self._indent + slack * SHARES[self.align], y)
            for bold, run in runs:
                if run:
                    if bold != was_bold:
                        text.setFont(BOLD if bold else REGULAR, size)
                        was_bold = bold
                    text.textOut(run)
            y -= size * LEADING
        self.canv.drawText(text)


def _broken(words: list[Word], room: float) -> list[list[Word]]:
    lines: list[list[Word]] = []
    used, space = room, ems(" ", True)
    for whole in words:
        for word in (whole,) if whole.ems <= room else _pieces(whole, room):
            if used + space + word.ems > room:
                lines.append([])
                used = -space
            lines[-1].append(word)
            used = room if word.ends_line else used + space + word.ems
    return lines


def _pieces(word: Word, room: float) -> Iterator[Word]:
    """A word too long for any line is cut wherever the line ends."""
    start, used = 0, 0.0
    for index, letter in enumerate(word.letters):
        if used + ems(letter, word.bold) > room and index > start:
            yield Word(word.letters[start:index], word.bold, used, True)
            start, used = index, 0.0
        used += ems(letter, word.bold)
    yield word._replace(letters=word.letters[start:], ems=used)
