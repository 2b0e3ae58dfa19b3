"""The figures on a tank: its hull left on a disc at the rear, and its speed on an arrowhead at the front."""

from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPixmap

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.widgets import theme
from hulldown_app.widgets.painting import clear_pixmap, polygon
from hulldown_core.art.colours import INK, WHITE, YELLOW, readable_on
from hulldown_core.geometry import Pose
from hulldown_core.skirmish.position import Tank

SIZES = 13, 24  # pixels: the least and the greatest
SHARE = 0.55  # of a tank's width
_ARROWHEAD = (-0.46, -0.46), (0.2, -0.46), (0.72, 0), (0.2, 0.46), (-0.46, 0.46)


def paint_plates(overlay: Overlay, tank: Tank) -> None:
    size = round(min(max(SHARE * tank.kit.type.width * overlay.scale, SIZES[0]), SIZES[1]))
    along = max(tank.kit.type.length / 2 - 0.3 * size / overlay.scale, 0.5 * size / overlay.scale)
    plates = [(tank.pose.ahead(-along), _plate(tank.hull_left, _hull_colour(tank), size))]
    if tank.speed:
        plates.append((tank.pose.ahead(along), _plate(tank.speed, INK, size, 5 * round(tank.pose.heading / 5))))
    for point, plate in plates:
        place = QRectF(QPointF(), plate.deviceIndependentSize())
        place.moveCenter(overlay.to_screen(point))
        overlay.painter.drawPixmap(place.topLeft().toPoint(), plate)
        overlay.room.keep_clear(place.adjusted(size / 4, size / 4, -size / 4, -size / 4))


def _hull_colour(tank: Tank) -> str:
    if 2 * tank.hull_left > tank.kit.hull:
        return WHITE
    return YELLOW if tank.hull_left else theme.ERROR


@lru_cache(maxsize=512)
def _plate(figure: int, colour: str, size: int, heading: float | None = None) -> QPixmap:
    """A disc, or with a heading an arrowhead that points that way."""
    whole = QRectF(0, 0, round(1.6 * size), round(1.6 * size))
    plate = clear_pixmap(round(whole.width()), round(whole.height()))
    font = QFont()
    font.setBold(True)
    font.setPixelSize(round(size * (0.78 if figure < 10 else 0.6)))
    with QPainter(plate) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(QColor(readable_on(colour)), 0.8))
        painter.setBrush(QColor(colour))
        if heading is None:
            painter.drawEllipse(whole.center(), size / 2, size / 2)
        else:
            corners = Pose(0, 0, -heading).place((x * size, y * size) for x, y in _ARROWHEAD)
            painter.drawPolygon(polygon(corners).translated(whole.center()))
        painter.setFont(font)
        painter.drawText(whole, Qt.AlignmentFlag.AlignCenter, str(figure))
    return plate
