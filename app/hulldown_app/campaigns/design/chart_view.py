"""The flow chart on screen: click a box to select it, drag it to move it, and drag from an outcome to link it."""

from collections.abc import Mapping
from math import dist
from typing import NamedTuple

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
from hulldown_core.geometry import Point, Pose, Shape, holds

BORDER = 18
MIN_SCALE = 0.55
MAX_SCALE = 1.1
DRAG_THRESHOLD = 5
PORT_REACH = PORT_RADIUS + 4
PAPER = "#f1f0e7"  # light in both themes, as a table is


class _Press(NamedTuple):
    """The mouse button is down on a node's box, or on one of its outcomes."""

    point: Point
    node: str
    outcome: str | None
    transform: QTransform  # which stands still during the drag


class ChartView(QWidget):
    """Draws a campaign's chart to fit, and signals the edits that the user asks for."""

    selected = Signal()
    opened = Signal(str)
    moved = Signal(object)  # the place of every node
    linked = Signal(str, str, object)  # a mission, its outcome, and the node that follows or None
    deleted = Signal()

    def __init__(self, campaign: Campaign, editable: bool) -> None:
        super().__init__()
        self.selection: str | None = None
        self.flagged: Mapping[str, str] = {}  # the colour of the ring around each node that has an issue
        self._editable = editable
        self._press: _Press | None = None
        self._pointer: Point | None = None  # once it has been dragged
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if editable else Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(tr("Flow chart"))
        self.display(campaign)

    def display(self, campaign: Campaign, taken: set[Port] | None = None, current: str | None = None) -> None:
        self._campaign = campaign
        self._places = places(campaign)
        self._maps = miniatures(campaign, hulldown_scenarios.catalog())
        self.chart = chart(campaign, self._places, self._maps, taken, current)
        self._press = self._pointer = None
        if self.selection not in self._places:
            self.selection = None
        extent = self.chart.extent
        width = round((extent.east - extent.west) * MIN_SCALE)
        height = round((extent.north - extent.south) * MIN_SCALE)
        self.setMinimumSize(width + 2 * BORDER, height + 2 * BORDER)
        self.update()

    def select(self, node: str | None) -> None:
        self.selection = node
        self.selected.emit()
        self.update()

    @property
    def _transform(self) -> QTransform:
        """It fits the whole chart, but stands still during a drag."""
        if self._press:
            return self._press.transform
        extent = self.chart.extent
        across = (self.width() - 2 * BORDER) / (extent.east - extent.west)
        down = (self.height() - 2 * BORDER) / (extent.north - extent.south)
        scale = min(MAX_SCALE, across, down)
        x, y = extent.centre
        return QTransform(scale, 0, 0, -scale, self.width() / 2 - x * scale, self.height() / 2 + y * scale)

    def to_screen(self, point: Point) -> QPointF:
        return self._transform.map(QPointF(*point))

    def _at(self, event: QMouseEvent) -> Point:
        to_chart, _ = self._transform.inverted()
        point = to_chart.map(event.position())
        return point.x(), point.y()

    def _box_at(self, point: Point) -> str | None:
        return next((name for name, frame in reversed(self.chart.boxes.items()) if holds(frame, point)), None)

    def _port_at(self, point: Point) -> Port | None:
        return next((port for port, centre in self.chart.ports.items() if dist(centre, point) <= PORT_REACH), None)

    def _places_after(self, press: _Press, pointer: Point) -> dict[str, Point]:
        """With the pressed node dragged to the pointer."""
        x, y = self._places[press.node]
        moved = (x + pointer[0] - press.point[0], y + pointer[1] - press.point[1])
        return self._places | {press.node: moved}

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._editable or event.button() != Qt.MouseButton.LeftButton:
            return
        point = self._at(event)
        node, outcome = self._port_at(point) or (self._box_at(point), None)
        self.select(node)
        self._press = _Press(point, node, outcome, self._transform) if node else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._at(event)
        if self._press is None:
            self._hover(point)
        elif self._pointer or dist(point, self._press.point) > DRAG_THRESHOLD:
            self._pointer = point
            if self._press.outcome is None:
                self.chart = chart(self._campaign, self._places_after(self._press, point), self._maps)
            self.update()

    def _hover(self, point: Point) -> None:
        port = self._port_at(point)
        if port:
            self.setToolTip(tooltip(words(outcome_name(self._campaign, port.outcome))))
        elif node := self._box_at(point):
            self.setToolTip(tooltip(words(self._campaign.nodes[node].label)))
        else:
            self.setToolTip("")
        self.setCursor(Qt.CursorShape.CrossCursor if port and self._editable else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press = self._press
        pointer = self._pointer
        self._let_go()
        if press is None or pointer is None:
            return
        if press.outcome is None:
            self.moved.emit(self._places_after(press, pointer))
        else:
            self.linked.emit(press.node, press.outcome, self._box_at(pointer))

    def _let_go(self) -> None:
        if self._pointer:
            self.chart = chart(self._campaign, self._places, self._maps)
        self._press = self._pointer = None
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._editable and (node := self._box_at(self._at(event))):
            self.opened.emit(node)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._let_go()
        elif event.key() == Qt.Key.Key_Space and self._places:
            self._select_next()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.deleted.emit()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.selection:
            self.opened.emit(self.selection)
        else:
            super().keyPressEvent(event)

    def _select_next(self) -> None:
        names = list(self._places)
        index = names.index(self.selection) + 1 if self.selection else 0
        self.select(names[index % len(names)])

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(PAPER))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.chart.boxes:
                painter.setPen(QColor(theme.MUTED))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, tr("Add a mission to begin."))
            painter.setTransform(self._transform)
            paint(painter, self._rings() + self.chart.drawing + self._link_being_dragged(), Pose(0, 0))
            for label in self.chart.labels:
                _draw_label(painter, label)

    def _rings(self) -> Drawing:
        rings: Drawing = []
        for name, frame in self.chart.boxes.items():
            if name in self.flagged:
                rings.append(_ring(frame, self.flagged[name], gap=3))
            if name == self.selection:
                rings.append(_ring(frame, theme.FOCUS, gap=6))
        return rings

    def _link_being_dragged(self) -> Drawing:
        press = self._press
        if press is None or press.outcome is None or self._pointer is None:
            return []
        start = self.chart.ports[Port(press.node, press.outcome)]
        return arrow((start, self._pointer), outcome_livery(self._campaign, press.outcome).colour, 2.4)


def _ring(frame: Shape, colour: str, gap: float) -> Path:
    points = rounded(frame.west - gap, frame.south - gap, frame.east + gap, frame.north + gap, 6 + gap)
    return Path(points, None, colour, 2)


def _draw_label(painter: QPainter, label: Label) -> None:
    """A label that is too long for its room shrinks a little, and is then cut short."""
    painter.save()
    text = " ".join(words(label.text).split())
    font = painter.font()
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
