"""What a tool draws over the table. Places are in millimetres; widths and text are in pixels, whatever the zoom."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen, QTransform

from hulldown_app.widgets.painting import paint, polygon, translucent
from hulldown_core.art.paths import Drawing
from hulldown_core.geometry import Point, Pose

WIDEST_TAG = 260  # pixels


class Overlay:
    """A painter that takes points on the table."""

    def __init__(self, painter: QPainter, to_screen: QTransform, size: QRectF) -> None:
        self.painter = painter
        self._to_screen = to_screen
        self._size = size

    def line(self, points: Iterable[Point], colour: str, width: float = 1.5, dashed: bool = False) -> None:
        self.painter.setPen(_pen(colour, width, dashed))
        self.painter.drawPolyline(self._to_screen.map(polygon(points)))

    def outline(
        self, points: Iterable[Point], colour: str, width: float = 1.5, fill: float = 0.0, dashed: bool = False
    ) -> None:
        self.painter.setPen(_pen(colour, width, dashed))
        self.painter.setBrush(translucent(colour, fill) if fill else QBrush())
        self.painter.drawPolygon(self._to_screen.map(polygon(points)))

    def dot(self, point: Point, radius: float, colour: str, fill: str | None = None) -> None:
        self.painter.setPen(_pen(colour, 1.5, dashed=False))
        self.painter.setBrush(QColor(fill or colour))
        self.painter.drawEllipse(self._to_screen.map(QPointF(*point)), radius, radius)

    def dots(self, points: Iterable[Point], colour: str) -> None:
        pen = QPen(translucent(colour, 0.55), 3.4)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        self.painter.setPen(pen)
        self.painter.drawPoints(self._to_screen.map(polygon(points)))

    def drawing(self, drawing: Drawing, pose: Pose, opacity: float = 1.0) -> None:
        self.painter.save()
        self.painter.setTransform(self._to_screen, combine=True)
        self.painter.setOpacity(opacity)
        paint(self.painter, drawing, pose)
        self.painter.restore()

    def text_width(self, text: str) -> int:
        return self.painter.fontMetrics().horizontalAdvance(text)

    def tag(self, point: Point, text: str, colour: str, drop: float = 0.0) -> None:
        """White words on a pill, centred on the point or so many pixels below it, and kept inside the view."""
        metrics = self.painter.fontMetrics()
        text = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, WIDEST_TAG)
        width = max(metrics.height(), self.text_width(text) + 9)
        pill = QRectF(0, 0, width, metrics.height() + 1)
        pill.moveCenter(self._to_screen.map(QPointF(*point)) + QPointF(0, drop))
        if not pill.intersects(self._size):
            return
        pill.moveLeft(min(max(pill.left(), 2), self._size.width() - pill.width() - 2))
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(translucent(colour, 0.9))
        self.painter.drawRoundedRect(pill, 6, 6)
        self.painter.setPen(QColor("white"))
        self.painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, text)


def _pen(colour: str, width: float, dashed: bool) -> QPen:
    if not width:
        return QPen(Qt.PenStyle.NoPen)
    return QPen(QColor(colour), width, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)
