"""What all sheets share: a title band, headings, tables, and text that flows on to more pages if it must."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from math import inf
from typing import Final, NamedTuple

from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Frame, Spacer, Table

from hulldown_core.art.colours import YELLOW
from hulldown_core.art.paths import Path, line
from hulldown_core.checks import Issue, is_legal
from hulldown_core.text import Text, msg
from hulldown_printables.ink import ALARM, INK, MUTED, RULE
from hulldown_printables.pen import Pen
from hulldown_printables.prose import SMALLEST_TEXT
from hulldown_printables.sheets.page_frame import (
    BAND,
    MARGIN,
    Corner,
    draw_sheet_foot,
    draw_sheet_head,
    slanted,
    title_room,
)
from hulldown_printables.sheets.table import Row, ruled_table

GUTTER: Final = 6.0
BOTTOM_MARGIN: Final = 16.0
ISSUES_SHOWN: Final = 12
SQUEEZES: Final = (1, 0.92, 0.84, 0.76, 0.7, 0.68)  # the scales at which a sheet is tried, to get it on one page
LONG_ITEM: Final = 45.0  # a shorter one moves whole to the next column
HEADING_INDENT: Final = 3.8
SMALLEST_HEADING: Final = 8.0  # points


class Column(NamedTuple):
    """A space on the page for text to flow into."""

    x: float
    top: float
    width: float
    bottom: float = BOTTOM_MARGIN


class Heading(Flowable):
    """A title over a rule, which stays with the text under it. One that is far too long for a line wraps."""

    def __init__(self, pen: Pen, words: Text, colour: str = YELLOW, room: float = 14) -> None:
        """`room` is what it needs for itself and the start of its text."""
        super().__init__()
        self._room = room
        self.pen, self.words, self.colour = pen, words, colour
        self.spaceBefore, self.spaceAfter = 2.2 * mm, 1.2 * mm
        self._wrapped = pen.paragraph("", SMALLEST_HEADING, lead=words)

    def _fits_a_line(self, width: float) -> bool:
        return self.pen.measure(self.words, SMALLEST_HEADING, bold=True) <= width / mm - HEADING_INDENT

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width = width
        # With less room, it claims not to fit, and so starts the next column.
        if height <= self._room * mm:
            return width, height + 1
        if self._fits_a_line(width):
            return width, 4.8 * mm
        _, lines_height = self._wrapped.wrap(width, height)
        return width, lines_height + 1 * mm

    def split(self, width: float, height: float) -> list[Flowable]:
        return self._wrapped.split(width, height - 1 * mm)

    def draw(self) -> None:
        if self._fits_a_line(self.width):
            draw_heading(self.pen, self.words, 0, self.width / mm, self.colour)
        else:
            self._wrapped.drawOn(self.canv, 0, 1 * mm)
            self.pen.draw([line((0, 0), (self.width / mm, 0), INK, 0.3)])


def draw_heading(pen: Pen, words: Text, y: float, width: float, colour: str = YELLOW) -> None:
    pen.draw_as_given([Path(slanted(0, y + 1, 2.6, y + 4), colour), line((0, y), (width, y), INK, 0.3)])
    pen.write(words, HEADING_INDENT, y + 1.2, 10.5, bold=True, within=width - HEADING_INDENT)


class Illustration(Flowable):
    """A drawing among the text. `paint` is given the width that it has."""

    def __init__(self, height: float, paint: Callable[[float], None]) -> None:
        super().__init__()
        self._height, self._paint = height, paint
        self.spaceAfter = 1.2 * mm

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width = width
        return width, self._height * mm

    def draw(self) -> None:
        self._paint(self.width / mm)


def story_height(story: Sequence[Flowable], width: float) -> float:
    """In one column of that width."""
    heights = [item.wrap(width * mm, inf)[1] + item.getSpaceBefore() + item.getSpaceAfter() for item in story]
    return float(sum(heights) / mm)


def on_one_page(pen: Pen, compose: Callable[[Pen, float], None]) -> None:
    """A sheet shrinks a little if that gets it on one page. If it would not, it runs on at full size."""

    def fits(squeeze: float) -> bool:
        trial = Pen(pen.options._replace(sides="single"), "", dry=True)
        compose(trial, squeeze)
        return trial.page == 2  # it has turned just the one

    compose(pen, next(filter(fits, SQUEEZES), 1))


class Sheet:
    """A titled page, and any that it runs on to. Make one, build a list of flowables, and `finish` it."""

    def __init__(
        self,
        pen: Pen,
        title: Text,
        subtitle: Text,
        credit: Text,
        issues: Sequence[Issue],
        squeeze: float = 1,
        bookmark: Text = "",
        *,
        colour: str = INK,
        corner: Corner | None = None,
        bound: bool = False,
    ) -> None:
        """A page that is bound in a booklet has the next one on its back."""
        self._colour, self._corner, self._bound = colour, corner, bound
        self.squeeze = squeeze
        self.body_size = max(SMALLEST_TEXT, 8.6 * squeeze)  # in points
        self.small_size = max(SMALLEST_TEXT, 7.8 * squeeze)
        self.pen = pen
        self.title, self.subtitle, self.credit = title, subtitle, credit
        self.issues = issues
        self.width = pen.width - 2 * MARGIN
        self.column_width = (self.width - GUTTER) / 2
        self.top = pen.height - MARGIN - BAND - 3.5
        pen.bookmark(bookmark or title)
        self._draw_head_and_foot()

    def columns(self, top: float, count: int = 2) -> list[Column]:
        width = self.column_width if count == 2 else self.width
        return [Column(MARGIN + index * (width + GUTTER), top, width) for index in range(count)]

    def section(self, heading: Text, lines: Sequence[Text], bullet: str | None = "•") -> list[Flowable]:
        """A heading over its lines, or nothing if they are all empty."""
        paragraphs = [
            self.pen.paragraph(words, self.body_size, bullet=bullet) for words in lines if self.pen.words(words)
        ]
        return [Heading(self.pen, heading), *paragraphs] if paragraphs else []

    def steps(self, heading: Text, steps: Sequence[Text]) -> list[Flowable]:
        lines = [self.pen.paragraph(step, self.body_size, bullet=f"{number}.") for number, step in enumerate(steps, 1)]
        return [Heading(self.pen, heading), *lines]

    def glossary(self, heading: Text, terms: Sequence[tuple[Text, Text]]) -> list[Flowable]:
        lines = [self.pen.paragraph(words, self.small_size, lead=msg("{name}:", name=name)) for name, words in terms]
        return [Heading(self.pen, heading), *lines] if lines else []

    def preamble(self) -> list[Flowable]:
        """In full, any title that the band has to shorten; and why the file is not legal, if it is not."""
        titles: list[Flowable] = []
        for words, bold in ((self.title, True), (self.subtitle, False)):
            if self.pen.measure(words, SMALLEST_TEXT, bold) > title_room(self.pen):
                titles.append(self.pen.paragraph(words, self.body_size))
        return titles + self._faults()

    def _faults(self) -> list[Flowable]:
        errors = [issue.message for issue in self.issues if issue.severity == "error"]
        if len(errors) > ISSUES_SHOWN:
            errors[ISSUES_SHOWN:] = [msg("and {n} more", n=len(errors) - ISSUES_SHOWN)]
        reasons = [self.pen.paragraph(error, self.body_size, ALARM, bullet="•") for error in errors]
        return [Heading(self.pen, msg("NOT LEGAL"), ALARM), *reasons] if errors else []

    def table(self, rows: Sequence[Row], widths: Sequence[float]) -> Table:
        return ruled_table(rows, widths, self.squeeze)

    def ledger(
        self, names: Sequence[Text], widths: Sequence[float], rows: Sequence[Sequence[Text | int]], blanks: int = 0
    ) -> Table:
        """A table under the names of its columns, and then so many rows to fill in by hand."""
        write = self.pen.paragraph
        table: list[Row] = [[write(name, self.small_size, MUTED) for name in names]]
        for row in rows:
            table.append([write(str(cell) if isinstance(cell, int) else cell, self.body_size) for cell in row])
        table += [[Spacer(0, 6 * mm), *[""] * (len(names) - 1)] for _ in range(blanks)]
        return self.table(table, widths)

    def announcement(self, changes: Sequence[Text]) -> list[Flowable]:
        """Rules that are not as they were last time, which nobody should miss."""
        lines = [self.pen.paragraph("", self.body_size, lead=change, bullet="•") for change in changes]
        return [Heading(self.pen, msg("The rules have changed"), ALARM), *lines] if lines else []

    def blank_table(self, title: Text, names: Sequence[Text], shares: Sequence[float], rows: int) -> Flowable:
        """A table to fill in by hand, under its heading. Each column has a name and a share of the width."""
        pen = self.pen
        pitch = 8.0
        height = 13 + rows * pitch

        def paint(width: float) -> None:
            draw_heading(pen, title, height - 7.2, width)
            pen.draw(line((0, row * pitch), (width, row * pitch), RULE, 0.2) for row in range(rows + 1))
            for name, share, end in zip(names, shares, accumulate(shares), strict=True):
                x = (end - share) * width
                inset = 1.2 if x > 0 else 0
                pen.write(name, x + inset, rows * pitch + 1.6, self.small_size, MUTED, within=share * width - 2)
                if x > 0:
                    pen.draw([line((x, 0), (x, rows * pitch), RULE, 0.2)])

        return Illustration(height, paint)

    def flow(self, story: list[Flowable], columns: list[Column]) -> list[Flowable]:
        """Draws as much as fits in the columns, and returns the rest."""
        story = list(story)
        for column in columns:
            self._fill(column, story)
        return story

    def _fill(self, column: Column, story: list[Flowable]) -> None:
        """Takes from the story what it draws."""
        x, top, width, bottom = column
        canvas = self.pen.canvas
        frame = Frame(x * mm, bottom * mm, width * mm, (top - bottom) * mm, 0, 0, 0, 0)
        under_heading = False
        while story:
            if frame.add(story[0], canvas, trySplit=1):
                under_heading = isinstance(story.pop(0), Heading)
                continue
            _, height = story[0].wrap(width * mm, self.top * mm)
            if height <= LONG_ITEM * mm and not under_heading:
                return
            parts = frame.split(story[0], canvas)
            if len(parts) < 2 or not frame.add(parts[0], canvas, trySplit=1):
                return
            story[:1] = parts[1:]

    def finish(self, story: list[Flowable], columns: list[Column], columns_overleaf: int = 1) -> None:
        """Draws the whole story, on as many more pages as it takes, and ends the sheet."""
        while story := self.flow(story, columns):
            self.pen.turn_page()
            if self.pen.dry:  # which has learnt that one page is not enough
                break
            self._draw_head_and_foot()
            columns = self.columns(self.top, columns_overleaf)
        if self._bound:
            self.pen.turn_page()
        else:
            self.pen.turn_leaf()

    def _draw_head_and_foot(self) -> None:
        draw_sheet_head(self.pen, self.title, self.subtitle, self._colour, self._corner, is_legal(self.issues))
        draw_sheet_foot(self.pen, self.credit)
