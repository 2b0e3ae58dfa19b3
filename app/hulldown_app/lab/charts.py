"""The lab's charts. Each also gives its figures as text, for a screen reader."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr, words
from hulldown_core.simulation.rates import Interval, Rate
from hulldown_core.text import Text

ROW = 24  # the height of a bar's row
AXIS = 18  # and of the figures along an axis
LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft
RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight
CENTRE = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignHCenter


class Bar(NamedTuple):
    """One row of a bar chart. Its `figure` is the text at the right."""

    name: Text
    value: float
    figure: str
    colour: str
    interval: Interval | None = None


class _Axis(NamedTuple):
    """The values from `low` to `high`, laid along `width` pixels from `left`."""

    low: float
    high: float
    left: float
    width: float

    def x(self, value: float) -> float:
        clamped = min(max(value, self.low), self.high)
        return self.left + self.width * (clamped - self.low) / (self.high - self.low)

    def ticks(self) -> list[float]:
        """At each quarter, or where those would crowd, at each half."""
        step = 1 if self.width > 170 else 2
        return [self.low + (self.high - self.low) * quarter / 4 for quarter in range(0, 5, step)]


def rate_bar(name: Text, rate: Rate, colour: str) -> Bar:
    return Bar(name, rate.share, tr("{n:.0f}%", n=100 * rate.share), colour, rate.interval)


class Bars(QWidget):
    """Level bars from zero, with whiskers for their intervals. A `band` shades a range, such as what counts as fair."""

    def __init__(self) -> None:
        super().__init__()
        self.display([])

    def display(
        self,
        bars: Sequence[Bar],
        span: tuple[float, float] = (0, 1),
        band: Interval | None = None,
        unit: float = 100,
    ) -> None:
        """The axis covers `span`, and its figures are values times `unit`."""
        self.bars = bars
        self._span = span
        self._band = band
        self._unit = unit
        self.setFixedHeight(ROW * len(bars) + AXIS)
        self.setAccessibleDescription("; ".join(f"{words(bar.name)} {bar.figure}" for bar in bars))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        text_width = self.fontMetrics().horizontalAdvance
        longest_name = max(text_width(words(bar.name)) for bar in self.bars)
        names_width = min(self.width() * 0.42, longest_name + 12)
        figures_width = max(text_width(bar.figure) for bar in self.bars) + 14
        axis = _Axis(*self._span, left=names_width, width=self.width() - names_width - figures_width)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_grid(painter, axis)
            for index, bar in enumerate(self.bars):
                top = index * ROW
                self._paint_bar(painter, axis, bar, top)
                name = self.fontMetrics().elidedText(words(bar.name), Qt.TextElideMode.ElideRight, int(names_width) - 8)
                painter.drawText(QRectF(0, top, names_width, ROW), LEFT, name)
                painter.drawText(QRectF(self.width() - figures_width, top, figures_width, ROW), RIGHT, bar.figure)

    def _paint_grid(self, painter: QPainter, axis: _Axis) -> None:
        shades = theme.shades()
        bottom = ROW * len(self.bars)
        if self._band:
            left, right = map(axis.x, self._band)
            painter.fillRect(QRectF(left, 0, right - left, bottom), QColor(shades.tint))
        for value in axis.ticks():
            x = axis.x(value)
            painter.setPen(QColor(shades.line))
            painter.drawLine(QPointF(x, 0), QPointF(x, bottom))
            figure = round(value * self._unit, 2) + 0.0  # adding zero takes the sign off -0.0
            painter.setPen(QColor(shades.muted))
            painter.drawText(QRectF(x - 25, bottom, 50, AXIS), CENTRE, tr("{n}", n=figure))

    def _paint_bar(self, painter: QPainter, axis: _Axis, bar: Bar, top: int) -> None:
        """Leaves the pen set for the bar's text."""
        zero = axis.x(0)
        box = QRectF(zero, top + 5, axis.x(bar.value) - zero, ROW - 10)
        painter.fillRect(box.normalized(), QColor(theme.legible(bar.colour)))
        whisker = []
        if bar.interval:
            middle = top + ROW / 2
            left, right = map(axis.x, bar.interval)
            whisker = [QLineF(left, middle, right, middle)]
            whisker += [QLineF(end, middle - 4, end, middle + 4) for end in (left, right)]
        shades = theme.shades()
        for colour, width in ((shades.panel, 3.2), (shades.ink, 1.4)):  # edged, to show on a bar of any colour
            painter.setPen(QPen(QColor(colour), width))
            for line in whisker:
                painter.drawLine(line)


class Histogram(QWidget):
    """Columns for how often each whole number came up, from one onwards. The tallest is marked with its share."""

    MOST_COLUMNS = 24
    LABEL_WIDTH = 24

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(96)
        self.display({})

    def display(self, counts: Mapping[int, int]) -> None:
        highest = max(counts, default=0)
        step = ceil(highest / self.MOST_COLUMNS) or 1
        self.columns: dict[int, int] = {}  # each under the first number that it covers
        for start in range(1, highest + 1, step):
            self.columns[start] = sum(counts.get(number, 0) for number in range(start, start + step))
        self.setAccessibleDescription("; ".join(f"{start}: {count}" for start, count in self.columns.items()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not any(self.columns.values()):
            return
        shades = theme.shades()
        pitch = self.width() / len(self.columns)
        bottom = self.height() - AXIS
        most = max(self.columns.values())
        total = sum(self.columns.values())
        label_every = ceil(self.LABEL_WIDTH / pitch)
        with QPainter(self) as painter:
            painter.setPen(QColor(shades.muted))
            for index, (start, count) in enumerate(self.columns.items()):
                height = max(1, (bottom - AXIS) * count / most) if count else 0
                painter.fillRect(QRectF(index * pitch + 1, bottom - height, pitch - 2, height), QColor(shades.heading))
                below = QRectF((index + 0.5) * pitch - 30, bottom, 60, AXIS)
                if index % label_every == 0:
                    painter.drawText(below, CENTRE, str(start))
                if count == most:
                    above = below.translated(0, -height - AXIS)
                    painter.drawText(above, CENTRE, tr("{n:.0f}%", n=100 * count / total))
            painter.setPen(QColor(shades.line))
            painter.drawLine(0, bottom, self.width(), bottom)
