"""The critical card that is turned over on the table, with the picture that it has in print."""

from functools import lru_cache
from math import cos, pi

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QPixmap

from hulldown_app.sandbox.skirmish.animation.easing import during, smooth
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import clear_pixmap, paint
from hulldown_core.art.card_picture import CardPicture, card_picture
from hulldown_core.art.colours import INK, WHITE, YELLOW
from hulldown_core.documents.catalog import Catalog, Critical
from hulldown_core.geometry import Pose
from hulldown_core.skirmish.pictures import picture_of
from hulldown_core.skirmish.wording import critical_text

# In pixels.
WIDTH = 168
HEADING = 36
PICTURE = 84
MARGIN = 7
TEXT = 52, 150  # its least and greatest height

PICTURE_WIDTH = 63  # millimetres, as on the printed card
GROUND_DEPTH = 2.5
WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignCenter


def critical_face(critical: Critical, catalog: Catalog, font: QFont) -> QPixmap:
    text = words(critical_text(critical, catalog))
    return _face(words(critical.name), text, picture_of(critical, catalog), font.toString())


@lru_cache(maxsize=64)
def _face(name: str, text: str, picture: CardPicture, font_name: str) -> QPixmap:
    font = QFont()
    font.fromString(font_name)
    needed = QFontMetricsF(font).boundingRect(QRectF(0, 0, WIDTH - 2 * MARGIN, 0), WRAPPED, text).height()
    height = HEADING + PICTURE + min(max(round(needed) + 2 * MARGIN, TEXT[0]), TEXT[1])
    face = clear_pixmap(WIDTH, height)
    with QPainter(face) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _paint_blank(painter, QRectF(0, 0, WIDTH, height))
        _paint_picture(painter, picture)
        rules = QRectF(3, HEADING + PICTURE, WIDTH - 6, height - HEADING - PICTURE - 3)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(WHITE))
        painter.drawRoundedRect(rules, 5, 5)
        painter.setFont(font)
        painter.setPen(QColor(INK))
        painter.drawText(rules.adjusted(MARGIN - 3, 0, 3 - MARGIN, 0), WRAPPED, text)
        _write_boldly(painter, QRectF(MARGIN, 2, WIDTH - 2 * MARGIN, HEADING - 2), name)
    return face


def _paint_blank(painter: QPainter, card: QRectF) -> None:
    painter.setPen(QPen(QColor(YELLOW), 1))
    painter.setBrush(QColor(INK))
    painter.drawRoundedRect(card.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)


def _write_boldly(painter: QPainter, place: QRectF, text: str) -> None:
    font = painter.font()
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(QColor(YELLOW))
    painter.drawText(place, WRAPPED, text)


def _paint_picture(painter: QPainter, picture: CardPicture) -> None:
    scale = (WIDTH - 6) / PICTURE_WIDTH
    for layer in card_picture(picture):
        painter.save()
        painter.setClipRect(QRectF(3, HEADING, WIDTH - 6, PICTURE))
        painter.translate(WIDTH / 2 + layer.x * scale, HEADING + PICTURE - (GROUND_DEPTH + layer.y) * scale)
        painter.scale(scale * layer.scale, -scale * layer.scale)
        paint(painter, layer.drawing, Pose(0, 0))
        painter.restore()


def paint_turning_over(painter: QPainter, centre: QPointF, face: QPixmap, t: float) -> None:
    turned = smooth(during(t, 0.04, 0.24))
    size: QSizeF = face.deviceIndependentSize()
    card = QRectF(QPointF(-size.width() / 2, -size.height() / 2), size)
    painter.save()
    painter.setOpacity(during(t, 0, 0.04) * (1 - during(t, 0.95, 1)))
    painter.translate(centre)
    painter.scale(abs(cos(pi * turned)), 1)
    if turned < 0.5:
        _paint_blank(painter, card)
        _write_boldly(painter, card, tr("Critical"))
    else:
        painter.drawPixmap(card, face, QRectF(face.rect()))
    painter.restore()
