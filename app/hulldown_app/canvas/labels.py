"""Words on pills, and finding each a place where it hides nothing that matters. All in pixels."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPoint, QPointF, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QPixmap, QPolygonF, QRegion

from hulldown_app.widgets.painting import translucent
from hulldown_core.art.colours import readable_on
from hulldown_core.geometry import nearest_on_outline

WIDEST = 260
GAPS = (5, 14, 25, 43, 61, 79, 97, 115)  # between a thing and its label, nearest first
CLEARANCE = 1
PANEL_GAP = 30


@lru_cache(maxsize=512)
def pill(text: str, colour: str, font_name: str, sharpness: float) -> QPixmap:
    font = QFont()
    font.fromString(font_name)
    metrics = QFontMetrics(font)
    text = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, WIDEST)
    size = QSize(max(metrics.height(), metrics.horizontalAdvance(text) + 9), metrics.height() + 1)
    picture = QPixmap(size * sharpness)
    picture.setDevicePixelRatio(sharpness)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setFont(font)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(translucent(colour, 0.9))
        painter.drawRoundedRect(QRect(QPoint(), size), 6, 6)
        painter.setPen(QColor(readable_on(QColor(colour).name())))
        painter.drawText(QRect(QPoint(), size), Qt.AlignmentFlag.AlignCenter, text)
    return picture


class PlacedLabel(NamedTuple):
    """A pill in its place, with a line to the thing that it names."""

    picture: QPixmap
    place: QRect
    leader: QLineF
    colour: str
    spot: int  # which of the places round the thing it took

    def paint(self, painter: QPainter) -> None:
        painter.setPen(QPen(QColor(self.colour), 1.5))
        painter.drawLine(self.leader)
        painter.drawPixmap(self.place.topLeft(), self.picture)


class LabelRoom:
    """The part of a view that is still free for labels. Each that is placed takes some."""

    def __init__(self, view: QRectF) -> None:
        self._view = view.toRect()
        self.taken = QRegion()

    def keep_clear(self, part: QPolygonF | QRectF) -> None:
        region = QRegion(part.toAlignedRect()) if isinstance(part, QRectF) else QRegion(part.toPolygon())
        self.taken = self.taken.united(region)

    def beside(self, outline: QPolygonF, picture: QPixmap, colour: str, usual: int = 0) -> PlacedLabel | None:
        """The nearest free place, trying `usual` first. None if the thing is out of view, or there is no room."""
        thing = outline.boundingRect().toAlignedRect()
        if not thing.intersects(self._view):
            return None
        size = picture.deviceIndependentSize().toSize()
        for spot, place in _places(thing, size, usual):
            if self._take(place):
                return PlacedLabel(picture, place, _leader(place, outline), colour, spot)
        return None

    def inside(self, outline: QPolygonF, picture: QPixmap, colour: str) -> PlacedLabel | None:
        """In the first free corner of an area, or failing that beside it."""
        area = outline.boundingRect().toRect().intersected(self._view).adjusted(4, 4, -4, -4)
        place = QRect(QPoint(), picture.deviceIndependentSize().toSize())
        for top in (area.top(), area.bottom() - place.height()):
            for left in (area.left(), area.right() - place.width()):
                place.moveTo(left, top)
                on_it = outline.containsPoint(QPointF(place.center()), Qt.FillRule.OddEvenFill)
                if on_it and self._take(place):
                    return PlacedLabel(picture, place, QLineF(), colour, 0)
        return self.beside(outline, picture, colour)

    def least_crowded(self, thing: QRectF, size: QSizeF, shunned: Sequence[QPointF]) -> QRectF:
        """For a panel, which has to go somewhere: near the thing, in view, and over as little as may be."""
        inside = QRectF(self._view).adjusted(4, PANEL_GAP, -4, -PANEL_GAP)
        places = []
        for gap, (across, down) in product((PANEL_GAP, 3 * PANEL_GAP), _WAYS):
            x = thing.center().x() + across * ((thing.width() + size.width()) / 2 + gap) - size.width() / 2
            y = thing.center().y() + down * ((thing.height() + size.height()) / 2 + gap) - size.height() / 2
            x = max(inside.left(), min(x, inside.right() - size.width()))
            y = max(inside.top(), min(y, inside.bottom() - size.height()))
            places.append(QRectF(QPointF(round(x), round(y)), size))

        def crowding(place: QRectF) -> tuple[bool, int, int]:
            hidden = self.taken.intersected(place.toRect()).boundingRect()
            return place.intersects(thing), sum(map(place.contains, shunned)), hidden.width() * hidden.height()

        return min(places, key=crowding)

    def _take(self, place: QRect) -> bool:
        """Brings it into the view, and takes the place if that is free."""
        place.moveLeft(min(max(place.left(), 2), self._view.width() - place.width() - 2))
        with_margin = place.adjusted(-CLEARANCE, -CLEARANCE, CLEARANCE, CLEARANCE)
        if not self._view.contains(place) or self.taken.intersects(with_margin):
            return False
        self.taken = self.taken.united(with_margin)
        return True


# Across and down from a thing: 1 is just clear of it, and 0 in line with its middle.
_WAYS = (
    (0, 1),
    (0, -1),
    (1, 0),
    (-1, 0),
    (0.5, 1),
    (-0.5, 1),
    (0.5, -1),
    (-0.5, -1),
    (1, 1),
    (-1, 1),
    (1, -1),
    (-1, -1),
)


def _places(thing: QRect, size: QSize, usual: int) -> Iterator[tuple[int, QRect]]:
    """A label that is already next to its thing stays on that side, so that it does not hop about as things move."""
    first = [usual] if usual < len(_WAYS) else []
    for spot in (*first, *range(len(GAPS) * len(_WAYS))):
        ring, way = divmod(spot, len(_WAYS))
        across, down = _WAYS[way]
        x = across * ((thing.width() + size.width()) / 2 + GAPS[ring])
        y = down * ((thing.height() + size.height()) / 2 + GAPS[ring])
        place = QRect(QPoint(), size)
        place.moveCenter(thing.center() + QPoint(round(x), round(y)))
        yield spot, place


def _leader(place: QRect, outline: QPolygonF) -> QLineF:
    middle = outline.boundingRect().center()
    x = min(max(middle.x(), place.left() + 3), place.right() - 2)
    y = min(max(middle.y(), place.top() + 1), place.bottom())
    corners = tuple((corner.x(), corner.y()) for corner in outline.toList())
    return QLineF(x, y, *nearest_on_outline((x, y), corners))
