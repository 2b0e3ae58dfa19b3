"""The flow chart on screen: click a box to select it, drag it to move it, and drag from an outcome to link it."""

from collections.abc import Mapping
from math import dist

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QTransform
from PySide6.QtWidgets import QWidget

import hulldown_scenarios
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import tooltip
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import paint
from hulldown_core.art.paths import Drawing, Path, rounded
from hulldown_core.campaign.chart import PORT_RADIUS, Label, Port, arrow, chart, miniatures
from hulldown_core.campaign.chart_layout import places
from hulldown_core.campaign.wording import outcome_livery, outcome_name
from hulldown_core.documents import Campaign
from hulldown_core.geometry import Point, Pose, holds

BORDER = 18
SCALES = (0.55, 1.1)
PAPER = "#f1f0e7"  # light in both themes, as a table is


class ChartView(QWidget):
    selected = Signal()
    opened = Signal(str)
    moved = Signal(object)  # the place of every node
    linked = Signal(str, str, object)  # a mission, its outcome, and the node that follows or None
    deleted = Signal()

    def __init__(self, campaign: Campaign, editable: bool) -> None:
        super().__init__()
        self.selection: str | None = None
        self.flagged: Mapping[str, str] = {}
        self._editable = editable
        self._held: tuple[Point, str, str | None] | None = None  # where it was pressed, the node, and any outcome
        self._pointer: Point | None = None  # once it has been dragged
        self._frozen = QTransform()
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if editable else Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(tr("Flow chart"))
        self.display(campaign)

    def display(
        self, campaign: Campaign, taken: set[tuple[str, str]] | None = None, current: str | None = None
    ) -> None:
        self._campaign, self._places = campaign, places(campaign)
        self._maps = miniatures(campaign, hulldown_scenarios.catalog())
        self.chart = chart(campaign, self._places, self._maps, taken, current)
        self._held = self._pointer = None
        self.selection = self.selection if self.selection in self._places else None
        extent = self.chart.extent
        sizes = (extent.east - extent.west, extent.north - extent.south)
        self.setMinimumSize(*(round(length * SCALES[0]) + 2 * BORDER for length in sizes))
        self.update()

    def select(self, node: str | None) -> None:
        self.selection = node
        self.selected.emit()
        self.update()

    @property
    def _transform(self) -> QTransform:
        """It fits the whole chart, but stands still during a drag."""
        if self._held:
            return self._frozen
        extent = self.chart.extent
        across = (self.width() - 2 * BORDER) / (extent.east - extent.west)
        scale = min(SCALES[1], across, (self.height() - 2 * BORDER) / (extent.north - extent.south))
        x, y = extent.centre
        return QTransform(scale, 0, 0, -scale, self.width() / 2 - x * scale, self.height() / 2 + y * scale)

    def to_screen(self, point: Point) -> QPointF:
        return self._transform.map(QPointF(*point))

    def _at(self, event: QMouseEvent) -> Point:
        point = self._transform.inverted()[0].map(event.position())
        return point.x(), point.y()

    def _box_at(self, point: Point) -> str | None:
        return next((name for name, frame in reversed(self.chart.boxes.items()) if holds(frame, point)), None)

    def _port_at(self, point: Point) -> tuple[str, str] | None:
        return next((port for port, centre in self.chart.ports.items() if dist(centre, point) <= PORT_RADIUS + 4), None)

    def _dragged(self) -> dict[str, Point]:
        assert self._held and self._pointer
        (x, y), node, _ = self._held
        old = self._places[node]
        return self._places | {node: (old[0] + self._pointer[0] - x, old[1] + self._pointer[1] - y)}

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._editable or event.button() != Qt.MouseButton.LeftButton:
            return
        point = self._at(event)
        node, outcome = self._port_at(point) or (self._box_at(point), None)
        self.select(node)
        self._frozen, self._held = self._transform, (point, node, outcome) if node else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._at(event)
        if self._held is None:
            port, node = self._port_at(point), self._box_at(point)
            name = outcome_name(self._campaign, port[1]) if port else node and self._campaign.nodes[node].label
            self.setToolTip(tooltip(words(name)) if name else "")
            self.setCursor(Qt.CursorShape.CrossCursor if port and self._editable else Qt.CursorShape.ArrowCursor)
        elif self._pointer or dist(point, self._held[0]) > 5:
            self._pointer = point
            if self._held[2] is None:
                self.chart = chart(self._campaign, self._dragged(), self._maps)
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, pointer = self._held, self._pointer
        moved = self._dragged() if held and pointer else {}
        self._let_go()
        if held and pointer and held[2] is not None:
            self.linked.emit(held[1], held[2], self._box_at(pointer))
        elif moved:
            self.moved.emit(moved)

    def _let_go(self) -> None:
        if self._pointer:
            self.chart = chart(self._campaign, self._places, self._maps)
        self._held = self._pointer = None
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._editable and (node := self._box_at(self._at(event))):
            self.opened.emit(node)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        names = list(self._places)
        if event.key() == Qt.Key.Key_Escape:
            self._let_go()
        elif event.key() == Qt.Key.Key_Space and names:
            self.select(names[(names.index(self.selection) + 1) % len(names) if self.selection else 0])
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.deleted.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.selection:
            self.opened.emit(self.selection)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(PAPER))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.chart.boxes:
                painter.setPen(QColor(theme.MUTED))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, tr("Add a mission to begin."))
            painter.setTransform(self._transform)
            paint(painter, self._rings() + self.chart.drawing + self._link_in_hand(), Pose(0, 0))
            for label in self.chart.labels:
                _write(painter, label)

    def _rings(self) -> Drawing:
        marks: Drawing = []
        for name, frame in self.chart.boxes.items():
            for colour, gap in ((self.flagged.get(name), 3), (theme.FOCUS if name == self.selection else None, 6)):
                if colour:
                    ring = rounded(frame.west - gap, frame.south - gap, frame.east + gap, frame.north + gap, 6 + gap)
                    marks.append(Path(ring, None, colour, 2))
        return marks

    def _link_in_hand(self) -> Drawing:
        if not (self._held and self._pointer and (outcome := self._held[2])):
            return []
        start = self.chart.ports[Port(self._held[1], outcome)]
        return arrow((start, self._pointer), outcome_livery(self._campaign, outcome).colour, 2.4)


def _write(painter: QPainter, label: Label) -> None:
    painter.save()
    text, font = " ".join(words(label.text).split()), painter.font()
    font.setBold(label.bold)
    for size in (label.size, label.size - 1, label.size - 2):
        font.setPixelSize(round(size))
        painter.setFont(font)
        if label.room is None or painter.fontMetrics().horizontalAdvance(text) <= label.room:
            break
    metrics = painter.fontMetrics()
    painter.setPen(QColor(label.colour))
    painter.translate(*label.point)
    painter.scale(1, -1)
    if label.room is None:
        painter.drawText(QPointF(-metrics.horizontalAdvance(text) / 2, 0), text)
    else:
        painter.drawText(QPointF(0, 0), metrics.elidedText(text, Qt.TextElideMode.ElideRight, round(label.room)))
    painter.restore()
