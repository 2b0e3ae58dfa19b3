"""Where on the table things happen. Each side has a map of its own, so that none hides another."""

from collections.abc import Mapping, Sequence
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr
from hulldown_app.widgets.painting import paint, polygon, translucent
from hulldown_core.art.markers import Livery
from hulldown_core.art.paths import GRASS
from hulldown_core.art.scene import Scene
from hulldown_core.simulation.tally import CELLS, Cell
from hulldown_core.text import Text

COLUMNS = 2
# In pixels.
GAP = 8
CAPTION = 20
TALLEST = 300


class HeatMaps(QWidget):
    """The table, paled, under each side's counts. A spot's area is in proportion to its count, on one scale for all."""

    def __init__(self) -> None:
        super().__init__()
        self.display(Scene(1, 1, GRASS, [], []), {}, [], [])

    def display(
        self, scene: Scene, counts: Mapping[Cell, int], names: Sequence[Text], liveries: Sequence[Livery]
    ) -> None:
        self._scene = scene
        self.counts = counts
        self._liveries = liveries
        self._captions = [
            tr("{symbol} {name}", symbol=livery.symbol, name=name) for name, livery in zip(names, liveries, strict=True)
        ]
        self._fit_height()
        self.update()

    def place_of(self, side: int) -> QRectF:
        """That of its map, which has its caption above it."""
        scene = self._scene
        columns = min(COLUMNS, len(self._liveries))
        room = (self.width() - GAP * (columns - 1)) / columns
        scale = min(room / scene.width, TALLEST / scene.depth)
        width, height = scene.width * scale, scene.depth * scale
        row, column = divmod(side, columns)
        left = column * (room + GAP) + (room - width) / 2
        return QRectF(left, CAPTION + row * (CAPTION + height + GAP), width, height)

    def _fit_height(self) -> None:
        if self._liveries:
            self.setFixedHeight(ceil(self.place_of(len(self._liveries) - 1).bottom()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    def paintEvent(self, event: QPaintEvent) -> None:
        for side, livery in enumerate(self._liveries):
            place = self.place_of(side)
            colour = theme.legible(livery.colour)
            caption = self.fontMetrics().elidedText(
                self._captions[side], Qt.TextElideMode.ElideRight, int(place.width())
            )
            scale = place.width() / self._scene.width
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(colour))
                painter.drawText(place.topLeft() - QPointF(0, 6), caption)
                painter.setTransform(QTransform(scale, 0, 0, -scale, place.left(), place.bottom()))
                self._paint_table(painter)
                self._paint_spots(painter, side, colour)

    def _paint_table(self, painter: QPainter) -> None:
        scene, shades = self._scene, theme.shades()
        table = QRectF(0, 0, scene.width, scene.depth)
        painter.setClipRect(table)
        painter.fillRect(table, QColor(scene.ground))
        for sprite in scene.sprites:
            paint(painter, sprite.drawing, sprite.pose)
        painter.setPen(Qt.PenStyle.NoPen)
        for area in scene.areas:
            painter.setBrush(translucent(area.colour, 0.15))
            painter.drawPolygon(polygon(area.outline))
        wash = translucent(shades.desk, 0.66) if shades is theme.DARK else translucent(shades.panel, 0.45)
        painter.fillRect(table, wash)

    def _paint_spots(self, painter: QPainter, side: int, colour: str) -> None:
        """None is wider than its cell, so that none covers another."""
        cell_size = max(self._scene.width, self._scene.depth) / CELLS
        # A few cells, such as where a tank always makes its first move, would otherwise dwarf the rest.
        ranked = sorted(self.counts.values()) or [1]
        nearly_highest = ranked[int(0.95 * (len(ranked) - 1))]
        painter.setBrush(QColor(colour))
        for (owner, column, row), count in self.counts.items():
            if owner == side:
                radius = cell_size / 2 * min(1, count / nearly_highest) ** 0.5
                painter.drawEllipse(QPointF((column + 0.5) * cell_size, (row + 0.5) * cell_size), radius, radius)
