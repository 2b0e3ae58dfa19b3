"""What a tool draws over the table. Places are in millimetres; widths and text are in pixels, whatever the zoom."""

from collections.abc import Iterable
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QPixmap, QPolygonF, QTransform

from hulldown_app.canvas.labels import LabelRoom, pill
from hulldown_app.widgets.painting import paint, polygon, translucent
from hulldown_core.art.paths import Drawing
from hulldown_core.geometry import Point, Polygon, Pose


class Remark(NamedTuple):
    """Words that go beside a thing."""

    outline: Polygon
    text: str
    colour: str


class Overlay:
    """A painter that takes points on the table."""

    def __init__(self, painter: QPainter, to_screen: QTransform, view: QRectF) -> None:
        self.painter = painter
        self._to_screen = to_screen
        self.view = view
        self.room = LabelRoom(view)
        self.remarks: list[Remark] = []  # which the view places last

    def line(self, points: Iterable[Point], colour: str, width: float = 1.5, dashed: bool = False) -> None:
        self.painter.setPen(_pen(colour, width, dashed))
        self.painter.drawPolyline(self.on_screen(points))

    def outline(
        self, points: Iterable[Point], colour: str, width: float = 1.5, fill: float = 0.0, dashed: bool = False
    ) -> None:
        self.painter.setPen(_pen(colour, width, dashed))
        self.painter.setBrush(translucent(colour, fill) if fill else QBrush())
        self.painter.drawPolygon(self.on_screen(points))

    def dot(self, point: Point, radius: float, colour: str, fill: str | None = None) -> None:
        self.painter.setPen(_pen(colour, 1.5, dashed=False))
        self.painter.setBrush(QColor(fill or colour))
        self.painter.drawEllipse(self._to_screen.map(QPointF(*point)), radius, radius)

    def dots(self, points: Iterable[Point], colour: str) -> None:
        pen = QPen(translucent(colour, 0.55), 3.4)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        self.painter.setPen(pen)
        self.painter.drawPoints(self.on_screen(points))

    def drawing(self, drawing: Drawing, pose: Pose, opacity: float = 1.0) -> None:
        self.painter.save()
        self.painter.setTransform(self._to_screen, combine=True)
        self.painter.setOpacity(opacity)
        paint(self.painter, drawing, pose)
        self.painter.restore()

    def text_width(self, text: str) -> int:
        return self.painter.fontMetrics().horizontalAdvance(text)

    def to_screen(self, point: Point) -> QPointF:
        return self._to_screen.map(QPointF(*point))

    def on_screen(self, points: Iterable[Point]) -> QPolygonF:
        return self._to_screen.map(polygon(points))

    @property
    def scale(self) -> float:
        """Pixels to a millimetre."""
        return self._to_screen.m11()

    def pill(self, text: str, colour: str) -> QPixmap:
        return pill(text, colour, self.painter.font().toString(), self.painter.device().devicePixelRatioF())

    def tag(self, point: Point, text: str, colour: str, drop: float = 0.0) -> None:
        """Words on a pill, centred on the point or so many pixels below it, and kept inside the view."""
        picture = self.pill(text, colour)
        place = QRectF(QPointF(), picture.deviceIndependentSize())
        place.moveCenter(self.to_screen(point) + QPointF(0, drop))
        if place.intersects(self.view):
            place.moveLeft(min(max(place.left(), 2), self.view.width() - place.width() - 2))
            self.painter.drawPixmap(place.topLeft().toPoint(), picture)
            self.room.keep_clear(place)

    def label(self, outline: Iterable[Point], text: str, colour: str) -> None:
        """Words on a pill beside a thing, wherever they hide no tank and no other label."""
        self.remarks.append(Remark(tuple(outline), text, colour))

    def keep_clear(self, outline: Iterable[Point]) -> None:
        """Of labels."""
        self.room.keep_clear(self.on_screen(outline))


def _pen(colour: str, width: float, dashed: bool) -> QPen:
    if not width:
        return QPen(Qt.PenStyle.NoPen)
    return QPen(QColor(colour), width, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
