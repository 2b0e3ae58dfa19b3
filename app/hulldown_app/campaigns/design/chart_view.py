"""The flow chart on screen: click a box to select it, drag it to move it, and drag from an outcome to link it."""

from collections.abc import Mapping
from math import dist
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent

import hulldown_scenarios
from hulldown_app.canvas.zoomable_view import ZoomableView
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import tooltip
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import paint
from hulldown_core.art.paths import Drawing, Path, mix, rounded
from hulldown_core.campaign.chart import PORT_RADIUS, ChartColours, Label, Port, arrow, chart, miniatures
from hulldown_core.campaign.chart_layout import places
from hulldown_core.campaign.wording import outcome_livery, outcome_name
from hulldown_core.documents import Campaign
from hulldown_core.geometry import Point, Pose, Shape, holds

BORDER = 18
LEGIBLE_SCALE = 0.55  # a chart opens no smaller, even if some of it is then out of view
MAX_SCALE = 1.1  # and no larger
DRAG_THRESHOLD = 5
PORT_REACH = PORT_RADIUS + 4


class _Press(NamedTuple):
    """The mouse button is down on a node's box, or on one of its outcomes."""

    point: Point
    node: str
    outcome: str | None


class ChartView(ZoomableView):
    """Draws a campaign's chart, and signals the edits that the user asks for."""

    selected = Signal()
    opened = Signal(str)
    moved = Signal(object)  # the place of every node
    linked = Signal(str, str, object)  # a mission, its outcome, and the node that follows or None
    deleted = Signal()

    def __init__(self, campaign: Campaign, editable: bool) -> None:
        super().__init__(BORDER, tr("Fit the chart"))
        self.selection: str | None = None
        self.flagged: Mapping[str, str] = {}  # the colour of the ring around each node that has an issue
        self._editable = editable
        self._colours = _theme_colours()
        self._press: _Press | None = None
        self._pointer: Point | None = None  # once it has been dragged
        self._panning_from: QPointF | None = None
        self._least_scale = LEGIBLE_SCALE
        self._drawn: tuple[object, ...] = ()  # what the chart was drawn from
        self._mapped: tuple[object, ...] = ()  # and the missions' miniatures
        self.setMinimumSize(200, 200)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if editable else Qt.FocusPolicy.NoFocus)
        self.setAccessibleName(tr("Flow chart"))
        self.display(campaign)

    def display(self, campaign: Campaign, taken: set[Port] | None = None, current: str | None = None) -> None:
        self._campaign = campaign
        drawn = (campaign.missions, campaign.endings, campaign.factions, campaign.catalog, taken, current)
        if drawn == self._drawn:
            return
        self._drawn = drawn
        self._places = places(campaign)
        self._current = current
        self._draw_miniatures()
        self.chart = chart(campaign, self._places, self._maps, taken, current, self._colours)
        self.extent = self.chart.extent  # which stands still while a box is dragged
        self._press = self._pointer = None
        if self.selection not in self._places:
            self.selection = None
        self.update()

    def _draw_miniatures(self) -> None:
        campaign = self._campaign
        mapped = ({mission.id: mission.scenario for mission in campaign.missions}, campaign.catalog)
        if mapped != self._mapped:
            self._mapped = mapped
            self._maps = miniatures(campaign, hulldown_scenarios.catalog())

    def select(self, node: str | None) -> None:
        self.selection = node
        if node in self._places:
            self._reveal(self._places[node])
        self.selected.emit()
        self.update()

    # What is in view

    def fit(self) -> None:
        self._least_scale = 0
        super().fit()

    def _resting_scale(self) -> float:
        return min(max(self._whole_scale(), self._least_scale), MAX_SCALE)

    def _resting_centre(self) -> Point:
        """Of a chart that does not fit, the part around where the run stands, or else around the start."""
        start = next(iter(self._places.values()), self.extent.centre)
        x, y = self._places.get(self._current or "", start)
        across = (self.width() - 2 * BORDER) / self.scale
        down = (self.height() - 2 * BORDER) / self.scale
        extent = self.extent
        return _centred(x, across, extent.west, extent.east), _centred(y, down, extent.south, extent.north)

    def _reveal(self, point: Point) -> None:
        view = QRectF(self.rect())
        if not view.contains(self.to_screen(point)):
            self.pan(view.center() - self.to_screen(point))

    # The mouse and the keys

    def _at(self, event: QMouseEvent) -> Point:
        return self.from_screen(event.position())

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
        if self._editable and event.button() == Qt.MouseButton.LeftButton:
            point = self._at(event)
            node, outcome = self._port_at(point) or (self._box_at(point), None)
            self.selection = node
            self.selected.emit()
            self._press = _Press(point, node, outcome) if node else None
            self.update()
        if self._press is None:
            self._panning_from = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self._at(event)
        if self._panning_from is not None:
            self.pan(event.position() - self._panning_from)
            self._panning_from = event.position()
        elif self._press is None:
            self._hover(point)
        elif self._pointer or dist(point, self._press.point) > DRAG_THRESHOLD:
            self._pointer = point
            if self._press.outcome is None:
                self.chart = chart(
                    self._campaign, self._places_after(self._press, point), self._maps, colours=self._colours
                )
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
            self.chart = chart(self._campaign, self._places, self._maps, colours=self._colours)
        self._press = self._pointer = self._panning_from = None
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

    # Painting

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(self._colours.ground))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.chart.boxes:
                painter.setPen(QColor(self._colours.muted))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap, _first_steps())
            painter.setTransform(self._transform())
            paint(painter, self._rings() + self.chart.drawing + self._link_being_dragged(), Pose(0, 0))
            for label in self.chart.labels:
                _draw_label(painter, label)

    def _rings(self) -> Drawing:
        rings: Drawing = []
        for name, frame in self.chart.boxes.items():
            if name in self.flagged:
                rings.append(_ring(frame, theme.legible(self.flagged[name]), gap=3))
            if name == self.selection:
                rings.append(_ring(frame, theme.shades().focus, gap=6))
        return rings

    def _link_being_dragged(self) -> Drawing:
        press = self._press
        if press is None or press.outcome is None or self._pointer is None:
            return []
        start = self.chart.ports[Port(press.node, press.outcome)]
        colour = self._colours.of(outcome_livery(self._campaign, press.outcome))
        return arrow((start, self._pointer), colour, 2.4)


def _theme_colours() -> ChartColours:
    shades = theme.shades()
    return ChartColours(
        ground=mix(shades.paper, shades.desk, 0.3),
        box=shades.panel,
        current_box=shades.tint,
        ending_box=shades.notice,
        frame=shades.heading,
        ink=shades.ink,
        muted=shades.muted,
        lift=theme.LIFT if shades is theme.DARK else 0,
    )


def _first_steps() -> str:
    steps = (
        tr("Name the campaign and its factions, on the right."),
        tr("Add a mission to begin."),
        tr("Add more missions, and then an ending. Each follows the one before, until you link them otherwise."),
    )
    return "\n\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1))


def _centred(wanted: float, span: float, low: float, high: float) -> float:
    """The middle of a view that spans so much: as near to `wanted` as leaves none of it empty."""
    if span >= high - low:
        return (low + high) / 2
    return min(max(wanted, low + span / 2), high - span / 2)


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
