"""The core's drawings, in Qt."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPen, QPixmap, QPolygonF

from hulldown_core.art.paths import Drawing, Path, bounds, placed
from hulldown_core.art.scene import Scene
from hulldown_core.geometry import Point, Pose, box

SHARPNESS = 2  # pictures are drawn at twice their size, for high-DPI screens


def polygon(points: Iterable[Point]) -> QPolygonF:
    return QPolygonF([QPointF(x, y) for x, y in points])


def translucent(colour: str, opacity: float) -> QColor:
    faded = QColor(colour)
    faded.setAlphaF(opacity)
    return faded


class _QtPath(NamedTuple):
    outline: QPolygonF
    pen: QPen
    brush: QBrush


@lru_cache(maxsize=8192)
def _qt_path(path: Path) -> _QtPath:
    pen = QPen(QColor(path.stroke), path.width) if path.stroke else QPen(Qt.PenStyle.NoPen)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    brush = QBrush(QColor(path.fill)) if path.fill else QBrush()
    return _QtPath(polygon(path.points), pen, brush)


def paint(painter: QPainter, drawing: Drawing, pose: Pose) -> None:
    """The painter must already be in millimetres, with y upwards."""
    painter.save()
    painter.translate(pose.x, pose.y)
    painter.rotate(pose.heading)
    for path in drawing:
        outline, pen, brush = _qt_path(path)
        painter.setPen(pen)
        painter.setBrush(brush)
        if path.closed:
            painter.drawPolygon(outline)
        else:
            painter.drawPolyline(outline)
    painter.restore()


def picture(drawing: Drawing, width: int, height: int) -> QPixmap:
    """The drawing as large as fits."""
    pixmap = QPixmap(width * SHARPNESS, height * SHARPNESS)
    pixmap.setDevicePixelRatio(SHARPNESS)
    pixmap.fill(Qt.GlobalColor.transparent)
    if drawing:
        extent = bounds(drawing)
        scale = min((width - 2) / (extent.east - extent.west), (height - 2) / (extent.north - extent.south))
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(width / 2, height / 2)
            painter.scale(scale, -scale)
            x, y = extent.centre
            paint(painter, drawing, Pose(-x, -y))
    return pixmap


def from_pixels(width: int, height: int, stride: int, rgb: bytes, sharpness: float) -> QPixmap:
    pixmap = QPixmap.fromImage(QImage(rgb, width, height, stride, QImage.Format.Format_RGB888))
    pixmap.setDevicePixelRatio(sharpness)
    return pixmap


def thumbnail(scene: Scene, size: int) -> QPixmap:
    drawing = [Path(box(0, 0, scene.width, scene.depth), scene.ground)]
    for sprite in scene.sprites:
        drawing += placed(sprite.drawing, sprite.pose)
    return picture(drawing, size, size)
