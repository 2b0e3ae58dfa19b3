"""Words over the table: what is happening, the number of a new turn, and damage. All in pixels."""

from collections.abc import Sequence
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPixmap, QPolygonF

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.sandbox.skirmish.animation.dice_tray import GROUND
from hulldown_app.sandbox.skirmish.animation.easing import braking, during
from hulldown_app.widgets import theme
from hulldown_app.widgets.language import words
from hulldown_app.widgets.painting import clear_pixmap, translucent
from hulldown_core.art.markers import Livery
from hulldown_core.art.paths import lighter
from hulldown_core.geometry import Pose
from hulldown_core.match import Event

MOST_DETAILS = 3
WIDEST = 600
PADDING = 9
EDGE = 3  # between the caption and that of the view
BANNER = 64


def paint_caption(overlay: Overlay, events: Sequence[Event], liveries: list[Livery], busy: QRectF) -> None:
    """At the top of the view, or at its foot if that is where things are happening."""
    if not events:
        return
    headline, *details = events
    colour, symbol = ("#ffffff", "") if headline.side is None else liveries[headline.side]
    lines = f"{symbol} {words(headline.message)}", *(words(event.message) for event in details[-MOST_DETAILS:])
    view = overlay.view
    widest = min(WIDEST, round(view.width()) - 2 * (PADDING + EDGE))
    picture = _caption_picture(lines, lighter(colour, 0.65), overlay.painter.font().toString(), widest)
    place = QRectF(QPointF(0, EDGE), picture.deviceIndependentSize())
    place.moveLeft(round((view.width() - place.width()) / 2))
    if place.intersects(busy) and busy.bottom() < view.height() - place.height():
        place.moveBottom(view.height() - EDGE)
    overlay.painter.drawPixmap(place.topLeft(), picture)


@lru_cache(maxsize=16)
def _caption_picture(lines: tuple[str, ...], colour: str, font_name: str, widest: int) -> QPixmap:
    plain = QFont()
    plain.fromString(font_name)
    bold = QFont(plain)
    bold.setBold(True)
    styles = [(bold, colour), *[(plain, "white")] * (len(lines) - 1)]
    flags = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignHCenter
    room = QRectF(0, 0, widest, 0)
    sizes = [QFontMetricsF(font).boundingRect(room, flags, line) for line, (font, _) in zip(lines, styles, strict=True)]
    width = min(widest, round(max(size.width() for size in sizes)) + 2)
    picture = clear_pixmap(width + 2 * PADDING, round(sum(size.height() for size in sizes)) + 6)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(translucent(GROUND, 0.93))
        painter.drawRoundedRect(QRectF(QPointF(), picture.deviceIndependentSize()), 7, 7)
        top = 3.0
        for line, (font, ink), size in zip(lines, styles, sizes, strict=True):
            painter.setFont(font)
            painter.setPen(QColor(ink))
            painter.drawText(QRectF(PADDING, top, width, size.height()), flags, line)
            top += size.height()
    return picture


def paint_banner(overlay: Overlay, text: str, t: float) -> None:
    painter = overlay.painter
    band = QRectF(0, (overlay.view.height() - BANNER) // 2, overlay.view.width(), BANNER)
    slide = 70 * (1 - braking(during(t, 0, 0.4)))
    painter.save()
    painter.setOpacity(during(t, 0, 0.15) * (1 - during(t, 0.8, 1)))
    painter.fillRect(band, translucent(GROUND, 0.85))
    painter.setFont(_heavy(painter.font(), 30))
    painter.setPen(QColor("white"))
    painter.drawText(band.translated(-slide, 0), Qt.AlignmentFlag.AlignCenter, text)
    painter.restore()


def paint_damage(painter: QPainter, tank: QPointF, damage: int, t: float) -> None:
    """It springs from the tank, and floats away."""
    size = 0.4 + 0.6 * braking(during(t, 0, 0.25))
    burst = QPolygonF([QPointF(*Pose(0, 0, 15 * index).ahead((25, 18)[index % 2])) for index in range(24)])
    painter.save()
    painter.setOpacity(1 - during(t, 0.8, 1))
    painter.translate(tank.x(), max(26, tank.y() - 14 - 24 * braking(t)))
    painter.scale(size, size)
    painter.setPen(QPen(QColor("white"), 1.5))
    painter.setBrush(QColor(theme.ERROR))
    painter.drawPolygon(burst)
    painter.setFont(_heavy(painter.font(), 17))
    painter.drawText(burst.boundingRect(), Qt.AlignmentFlag.AlignCenter, f"−{damage}")
    painter.restore()


def _heavy(font: QFont, pixels: int) -> QFont:
    heavy = QFont(font)
    heavy.setBold(True)
    heavy.setPixelSize(pixels)
    return heavy
