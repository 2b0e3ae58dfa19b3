"""The core's drawings, in Qt."""

from collections.abc import Iterable
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QBrush, QColor, QGuiApplication, QImage, QPainter, QPen, QPixmap, QPolygonF

from hulldown_core.art.paths import Drawing, Path, bounds, placed
from hulldown_core.art.profiles import Look
from hulldown_core.art.scene import Scene
from hulldown_core.art.side_view import TALLEST, WIDEST, side_view
from hulldown_core.documents.catalog import Catalog, TankType
from hulldown_core.geometry import Point, Pose, box
from hulldown_core.skirmish.looks import look_of

SHARPNESS = 2  # pictures are drawn at twice their size, for high-DPI screens
_HALO = 1.1  # millimetres on a card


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
    pixmap = clear_pixmap(width, height)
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


def tank_picture(tank: TankType, catalog: Catalog, width: int, height: int) -> QPixmap:
    """Its side view. All are at one scale in pictures of one size, which they fill best at about 3 to 1."""
    return look_picture(look_of(tank, catalog), width, height)


@lru_cache(maxsize=256)
def look_picture(look: Look, width: int, height: int) -> QPixmap:
    view = side_view(look)
    scale = min(width / (WIDEST + _HALO), height / (TALLEST + _HALO))
    pixmap = clear_pixmap(width, height)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(width / 2, (height + TALLEST * scale) / 2)
        painter.scale(scale, -scale)
        # A pale edge, which only a dark theme shows, keeps the tracks from sinking into it.
        halo = [Path(outline, "#55ffffff", "#70ffffff", _HALO) for outline in view.silhouette]
        paint(painter, halo + view.drawing, Pose(0, 0))
    return pixmap


def clear_pixmap(width: int, height: int) -> QPixmap:
    sharpness = max([SHARPNESS, *(ceil(screen.devicePixelRatio()) for screen in QGuiApplication.screens())])
    pixmap = QPixmap(width * sharpness, height * sharpness)
    pixmap.setDevicePixelRatio(sharpness)
    pixmap.fill(Qt.GlobalColor.transparent)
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
