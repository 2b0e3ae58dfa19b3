"""What all sheets share: a title band, headings, tables, and text that flows on to more pages if it must."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import Any, Final, NamedTuple, TypeAlias

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Frame, Table

from hulldown_core.art.paths import lighter, line
from hulldown_core.art.tanks import silhouette
from hulldown_core.checks import Issue, is_legal
from hulldown_core.text import Text, msg
from hulldown_printables.font import REGULAR
from hulldown_printables.ink import ALARM, INK, MUTED, OLIVE, RULE, WHITE
from hulldown_printables.pen import Pen

MARGIN: Final = 13.0
GUTTER: Final = 6.0
BAND: Final = 19.0
FOOT: Final = 16.0
ISSUES_SHOWN: Final = 12
SQUEEZES: Final = (1, 0.94, 0.88, 0.82, 0.76)


Row: TypeAlias = list[Flowable | str]


class Column(NamedTuple):
    x: float
    top: float
    width: float
    bottom: float = FOOT


class Heading(Flowable):
    def __init__(self, pen: Pen, words: Text, colour: str = OLIVE) -> None:
        super().__init__()
        self.pen, self.words, self.colour = pen, words, colour
        self.spaceBefore, self.spaceAfter = 2.2 * mm, 1.2 * mm

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width = width
        # With no room for two lines under it, it claims not to fit, and so starts the next column.
        return width, 4.8 * mm if height > 14 * mm else height + 1

    def draw(self) -> None:
        heading(self.pen, self.words, 0, self.width / mm, self.colour)


def heading(pen: Pen, words: Text, y: float, width: float, colour: str = OLIVE) -> None:
    pen.write(words, 0, y + 1.2, 10, colour, bold=True, within=width)
    pen.draw([line((0, y), (width, y), colour, 0.3)])


class Illustration(Flowable):
    """A drawing among the text. `paint` is given the width that it has."""

    def __init__(self, tall: float, paint: Callable[[float], None]) -> None:
        super().__init__()
        self.tall, self.paint = tall, paint
        self.spaceAfter = 1.2 * mm

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width = width
        return width, self.tall * mm

    def draw(self) -> None:
        self.paint(self.width / mm)


def on_one_page(pen: Pen, compose: Callable[[Pen, float], None]) -> None:
    """A sheet shrinks a little if that gets it on one page. If it would not, it runs on at full size."""

    def fits(squeeze: float) -> bool:
        compose(trial := Pen(pen.options._replace(sides="single"), "", dry=True), squeeze)
        return trial.page == 2

    compose(pen, next(filter(fits, SQUEEZES), 1))


class Sheet:
    def __init__(
        self,
        pen: Pen,
        title: Text,
        subtitle: Text,
        credit: Text,
        issues: Sequence[Issue],
        squeeze: float = 1,
        bookmark: Text = "",
    ) -> None:
        self.squeeze = squeeze
        self.body, self.small = 8.4 * squeeze, 7.4 * squeeze  # sizes of text, in points
        self.pen, self.title, self.subtitle, self.credit, self.issues = pen, title, subtitle, credit, issues
        self.width = pen.width - 2 * MARGIN
        self.half = (self.width - GUTTER) / 2
        self.top = pen.height - MARGIN - BAND - 4
        pen.bookmark(bookmark or title)
        self._frame_page()

    def columns(self, top: float, count: int = 2) -> list[Column]:
        width = self.half if count == 2 else self.width
        return [Column(MARGIN + index * (width + GUTTER), top, width) for index in range(count)]

    def section(self, heading: Text, lines: Sequence[Text], bullet: str | None = "•") -> list[Flowable]:
        paragraphs = [self.pen.paragraph(words, self.body, bullet=bullet) for words in lines if self.pen.words(words)]
        return [Heading(self.pen, heading), *paragraphs] if paragraphs else []

    def glossary(self, heading: Text, terms: Sequence[tuple[Text, Text]]) -> list[Flowable]:
        lines = [self.pen.paragraph(words, self.small, lead=msg("{name}:", name=name)) for name, words in terms]
        return [Heading(self.pen, heading), *lines] if lines else []

    def faults(self) -> list[Flowable]:
        """Why it is not legal, if it is not."""
        errors = [issue.message for issue in self.issues if issue.severity == "error"]
        if len(errors) > ISSUES_SHOWN:
            errors[ISSUES_SHOWN:] = [msg("and {n} more", n=len(errors) - ISSUES_SHOWN)]
        reasons = [self.pen.paragraph(error, self.body, ALARM, bullet="•") for error in errors]
        return [Heading(self.pen, msg("NOT LEGAL"), ALARM), *reasons] if errors else []

    def table(self, rows: Sequence[Row], widths: Sequence[float]) -> Table:
        style: list[Any] = [
            ("FONTNAME", (0, 0), (-1, -1), REGULAR),
            ("VALIGN", (0, 0), (-1, -1), "TOP"),
            ("LEFTPADDING", (0, 0), (-1, -1), 0),
            ("RIGHTPADDING", (0, 0), (-1, -1), 2),
            ("TOPPADDING", (0, 0), (-1, -1), 1.4 * self.squeeze**4),
            ("BOTTOMPADDING", (0, 0), (-1, -1), 2.2 * self.squeeze**2),
            ("LINEBELOW", (0, 0), (-1, -1), 0.3, HexColor(RULE)),
        ]
        return Table(rows, [width * mm for width in widths], style=style, spaceAfter=1.5 * mm, splitInRow=1)

    def blanks(self, title: Text, names: Sequence[Text], shares: Sequence[float], rows: int) -> Flowable:
        """A table to fill in by hand, under its heading."""
        pen, pitch = self.pen, 8.0
        tall = 13 + rows * pitch

        def paint(width: float) -> None:
            heading(pen, title, tall - 7.2, width)
            pen.draw(line((0, row * pitch), (width, row * pitch), RULE, 0.2) for row in range(rows + 1))
            for name, share, end in zip(names, shares, accumulate(shares), strict=True):
                x = (end - share) * width
                pen.write(name, x + 1.2 * (x > 0), rows * pitch + 1.6, self.small, MUTED, within=share * width - 2)
                if x > 0:
                    pen.draw([line((x, 0), (x, rows * pitch), RULE, 0.2)])

        return Illustration(tall, paint)

    def flow(self, story: list[Flowable], columns: list[Column]) -> list[Flowable]:
        """Returns what did not fit."""
        story = list(story)
        for x, top, width, bottom in columns:
            frame = Frame(x * mm, bottom * mm, width * mm, (top - bottom) * mm, 0, 0, 0, 0)
            while story:
                if frame.add(story[0], self.pen.canvas, trySplit=1):
                    del story[0]
                    continue
                # Short things move whole to the next column; only long ones are worth splitting.
                long = story[0].wrap(width * mm, self.top * mm)[1] > 45 * mm
                parts = frame.split(story[0], self.pen.canvas) if long else []
                if len(parts) < 2 or not frame.add(parts[0], self.pen.canvas, trySplit=1):
                    break
                story[:1] = parts[1:]
        return story

    def finish(self, story: list[Flowable], columns: list[Column], columns_overleaf: int = 1) -> None:
        while story := self.flow(story, columns):
            self.pen.turn_page()
            self._frame_page()
            columns = self.columns(self.top, columns_overleaf)
        self.pen.turn_leaf()

    def _frame_page(self) -> None:
        pen, bottom = self.pen, self.pen.height - MARGIN - BAND
        stamp = 0 if is_legal(self.issues) else 40
        pen.panel(MARGIN, bottom, self.width, BAND, OLIVE)
        if not stamp:
            emblem = silhouette(62, 34, "cast", 6, lighter(OLIVE, 0.3))
            pen.stamp_within(emblem, (MARGIN + self.width - 19, bottom + BAND / 2), 30, 12.5)
        pen.write(self.title, MARGIN + 5, bottom + 9.2, 20, WHITE, bold=True, within=self.width - 48)
        pen.write(self.subtitle, MARGIN + 5, bottom + 3.6, 9.5, "#dfe4c8", within=self.width - 48)
        if stamp:
            pen.panel(MARGIN + self.width - stamp, bottom, stamp, BAND, ALARM)
            pen.write(
                msg("NOT LEGAL"), MARGIN + self.width - stamp / 2, bottom + 7.8, 13, WHITE, bold=True, align="centre"
            )
        pen.draw([line((MARGIN, FOOT - 2), (MARGIN + self.width, FOOT - 2), RULE, 0.2)])
        pen.write(self.credit, MARGIN, FOOT - 5.5, 6.5, MUTED, within=self.width - 20)
        pen.write("Hulldown", MARGIN + self.width, FOOT - 5.5, 7, INK, bold=True, align="right")
