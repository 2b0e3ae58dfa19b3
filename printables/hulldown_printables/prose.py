"""Wrapped text with a bold lead. ReportLab's own Paragraph would read it as markup, and is several times slower."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import chain
from typing import Any, Final, Literal, NamedTuple, TypeAlias

from reportlab.platypus import Flowable

from hulldown_printables.font import ems, write_line

Align: TypeAlias = Literal["left", "centre", "right"]
Typesetter: TypeAlias = Callable[[str, float, float, float, bool, str], None]  # as `Pen.typeset`

LEADING: Final = 1.18
FIGURE_HEIGHT: Final = 0.251  # of a capital or a figure, in millimetres for each point of size
SMALLEST_TEXT: Final = 7.0  # points, on paper
ALIGNMENT_SHIFT: Final[dict[Align, float]] = {"left": 0, "centre": 0.5, "right": 1}  # as a share of the width


class Word(NamedTuple):
    """A measured word, which is not split unless it is longer than a line."""

    letters: str
    bold: bool
    ems: float
    ends_line: bool = False


@lru_cache(maxsize=2048)
def words_of(text: str, bold: bool) -> tuple[Word, ...]:
    words: list[Word] = []
    lines = text.expandtabs(1).strip().splitlines()
    for number, line in enumerate(lines, 1):
        found = [letters for letters in line.split(" ") if letters] or [""]  # a no-break space stays in its word
        for count, letters in enumerate(found, 1):
            ends_line = count == len(found) and number < len(lines)
            words.append(Word(letters, bold, ems(letters, bold), ends_line))
    return tuple(words)


class Prose(Flowable):
    """A paragraph that ReportLab's frames and tables can place. Sizes are points."""

    def __init__(self, words: list[Word], size: float, colour: str, bullet: str | None, align: Align) -> None:
        super().__init__()
        size = max(size, SMALLEST_TEXT)
        self.words, self.size, self.colour, self.bullet, self.align = words, size, colour, bullet, align
        self.spaceAfter = size * 0.36
        self._indent = 0 if bullet is None else size * max(1.15, ems(bullet, False) + 0.3)
        self._lines: list[list[Word]] = []

    def resized(self, size: float) -> "Prose":
        return Prose(self.words, size, self.colour, self.bullet, self.align)

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        if not self._lines or width != self.width:
            self._lines = _break_lines(self.words, max(1, (width - self._indent) / self.size))
        self.width = width
        self.height = len(self._lines) * self.size * LEADING
        return self.width, self.height

    def split(self, width: float, height: float) -> list[Any]:
        self.wrap(width, height)
        fit = int(height / (self.size * LEADING))
        if fit <= 0:
            return []
        if fit >= len(self._lines):
            return [self]
        return [self._part(0, fit), self._part(fit, len(self._lines))]

    def slices(self, width: float, height: float) -> list["Prose"]:
        """In as many parts as it takes for none to be taller than `height`."""
        self.wrap(width, height)
        fit = int(height / (self.size * LEADING))
        if fit >= len(self._lines):
            return [self]
        return [self._part(first, first + fit) for first in range(0, len(self._lines), fit)]

    def _part(self, first_line: int, end_line: int) -> "Prose":
        """Only the first part has the bullet, and the others hang under it."""
        words = list(chain.from_iterable(self._lines[first_line:end_line]))
        part = Prose(words, self.size, self.colour, self.bullet if first_line == 0 else None, self.align)
        part._indent = self._indent
        return part

    def draw(self) -> None:
        self.draw_at(partial(write_line, self.canv), 0, self.height)

    def draw_at(self, typeset: Typesetter, left: float, top: float) -> None:
        """Once it has been wrapped."""
        size, colour = self.size, self.colour
        y = top - size
        typeset(self.bullet or "", left, y, size, False, colour)
        for line in self._lines:
            lead, rest = _lead_and_rest(line)
            x = left + self._indent
            if self.align != "left":
                slack = self.width - size * (ems(lead, True) + ems(rest, False))
                x += slack * ALIGNMENT_SHIFT[self.align]
            typeset(lead, x, y, size, True, colour)
            typeset(rest, x + size * ems(lead, True), y, size, False, colour)
            y -= size * LEADING


def _lead_and_rest(line: list[Word]) -> tuple[str, str]:
    lead = " ".join(word.letters for word in line if word.bold)
    rest = " ".join(word.letters for word in line if not word.bold)
    if lead and rest:
        lead += " "
    return lead, rest


def _break_lines(words: list[Word], room: float) -> list[list[Word]]:
    """Each line takes as many words as fit in `room`, which is in ems."""
    lines: list[list[Word]] = []
    space = ems(" ", True)
    used = room  # so that the first word starts a line
    for whole in words:
        pieces = (whole,) if whole.ems <= room else _cut_to_fit(whole, room)
        for word in pieces:
            if used + space + word.ems > room:
                lines.append([])
                used = -space
            lines[-1].append(word)
            used = room if word.ends_line else used + space + word.ems
    return lines


def _cut_to_fit(word: Word, room: float) -> Iterator[Word]:
    """A word too long for any line is cut wherever the line ends."""
    start, used = 0, 0.0
    for index, letter in enumerate(word.letters):
        if used + ems(letter, word.bold) > room and index > start:
            yield Word(word.letters[start:index], word.bold, used, True)
            start, used = index, 0.0
        used += ems(letter, word.bold)
    yield word._replace(letters=word.letters[start:], ems=used)
