"""The lab's charts. Each also gives its figures as text, for a screen reader."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QTransform
from PySide6.QtWidgets import QWidget

from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import paint, polygon, translucent
from hulldown_core.art.scene import Scene
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.tally import CELLS, Cell
from hulldown_core.text import Text

ROW = 24
AXIS = 18
LEFT, RIGHT, CENTRE = (
    Qt.AlignmentFlag.AlignVCenter | flag
    for flag in (Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight, Qt.AlignmentFlag.AlignHCenter)
)


class Bar(NamedTuple):
    name: Text
    value: float
    figure: str
    colour: str
    interval: tuple[float, float] | None = None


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
        band: tuple[float, float] | None = None,
        unit: float = 100,
    ) -> None:
        self.bars, self._span, self._band, self._unit = bars, span, band, unit
        self.setFixedHeight(ROW * len(bars) + AXIS)
        self.setAccessibleDescription("; ".join(f"{words(bar.name)} {bar.figure}" for bar in bars))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        shades, metrics, (low, high) = theme.shades(), self.fontMetrics(), self._span
        names = min(self.width() * 0.42, max(metrics.horizontalAdvance(words(bar.name)) for bar in self.bars) + 12)
        figures = max(metrics.horizontalAdvance(bar.figure) for bar in self.bars) + 14
        room, bottom = self.width() - names - figures, ROW * len(self.bars)

        def at(value: float) -> float:
            return names + room * (min(max(value, low), high) - low) / (high - low)

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._band:
                painter.fillRect(
                    QRectF(at(self._band[0]), 0, at(self._band[1]) - at(self._band[0]), bottom), QColor(shades.tint)
                )
            for value in (low + (high - low) * quarter / 4 for quarter in range(0, 5, 1 if room > 170 else 2)):
                painter.setPen(QColor(shades.line))
                painter.drawLine(QPointF(at(value), 0), QPointF(at(value), bottom))
                painter.setPen(QColor(shades.muted))
                painter.drawText(
                    QRectF(at(value) - 25, bottom, 50, AXIS), CENTRE, tr("{n}", n=round(value * self._unit, 2) + 0.0)
                )
            for index, bar in enumerate(self.bars):
                top, middle = index * ROW, (index + 0.5) * ROW
                painter.fillRect(
                    QRectF(at(0), top + 5, at(bar.value) - at(0), ROW - 10).normalized(),
                    QColor(theme.legible(bar.colour)),
                )
                painter.setPen(QPen(QColor(shades.ink), 1.4))
                if bar.interval:
                    painter.drawLine(QPointF(at(bar.interval[0]), middle), QPointF(at(bar.interval[1]), middle))
                    for end in map(at, bar.interval):
                        painter.drawLine(QPointF(end, middle - 4), QPointF(end, middle + 4))
                name = metrics.elidedText(words(bar.name), Qt.TextElideMode.ElideRight, int(names) - 8)
                painter.drawText(QRectF(0, top, names, ROW), LEFT, name)
                painter.drawText(QRectF(self.width() - figures, top, figures, ROW), RIGHT, bar.figure)


class Histogram(QWidget):
    MOST_COLUMNS = 24

    def __init__(self) -> None:
        super().__init__()
        self.setMinimumHeight(96)
        self.display({})

    def display(self, counts: Mapping[int, int]) -> None:
        self._step = ceil(max(counts, default=1) / self.MOST_COLUMNS) or 1
        starts = range(1, max(counts, default=0) + 1, self._step)
        self.columns = {start: sum(counts.get(n, 0) for n in range(start, start + self._step)) for start in starts}
        self.setAccessibleDescription("; ".join(f"{start}: {count}" for start, count in self.columns.items()))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not any(self.columns.values()):
            return
        shades, pitch, bottom = theme.shades(), self.width() / len(self.columns), self.height() - AXIS
        most, total = max(self.columns.values()), sum(self.columns.values())
        with QPainter(self) as painter:
            painter.setPen(QColor(shades.muted))
            for index, (start, count) in enumerate(self.columns.items()):
                tall = max(bool(count), (bottom - AXIS) * count / most)
                painter.fillRect(QRectF(index * pitch + 1, bottom - tall, pitch - 2, tall), QColor(shades.heading))
                around = QRectF((index + 0.5) * pitch - 30, bottom, 60, AXIS)
                if index % ceil(24 / pitch) == 0:
                    painter.drawText(around, CENTRE, str(start))
                if count == most:
                    painter.drawText(around.translated(0, -tall - AXIS), CENTRE, tr("{n:.0f}%", n=100 * count / total))
            painter.setPen(QColor(shades.line))
            painter.drawLine(0, bottom, self.width(), bottom)


class HeatMap(QWidget):
    """The table, paled, under each side's counts in its colour. The area of a spot is in proportion to its count."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(300)
        self._scene: Scene | None = None

    def display(self, scene: Scene, counts: Mapping[Cell, int], colours: Sequence[str]) -> None:
        self._scene, self.counts, self._colours = scene, counts, colours
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if (scene := self._scene) is None:
            return
        scale = min(self.width() / scene.width, self.height() / scene.depth)
        pace, table = max(scene.width, scene.depth) / CELLS, QRectF(0, 0, scene.width, scene.depth)
        # A few cells, such as where a tank always makes its first move, would otherwise dwarf the rest.
        ranked = sorted(self.counts.values()) or [1]
        full = ranked[int(0.98 * (len(ranked) - 1))]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            x, y = (self.width() - scene.width * scale) / 2, (self.height() + scene.depth * scale) / 2
            painter.setTransform(QTransform(scale, 0, 0, -scale, x, y))
            painter.setClipRect(table)
            painter.fillRect(table, QColor(scene.ground))
            for sprite in scene.sprites:
                paint(painter, sprite.drawing, sprite.pose)
            painter.setPen(Qt.PenStyle.NoPen)
            for area in scene.areas:
                painter.setBrush(translucent(area.colour, 0.15))
                painter.drawPolygon(polygon(area.outline))
            painter.fillRect(table, translucent("#ffffff", 0.45))
            for (side, column, row), count in sorted(self.counts.items(), key=lambda pair: -pair[1]):
                radius = 0.62 * pace * min(1.5, count / full) ** 0.5
                painter.setBrush(translucent(self._colours[side], 0.62))
                painter.drawEllipse(QPointF((column + 0.5) * pace, (row + 0.5) * pace), radius, radius)
