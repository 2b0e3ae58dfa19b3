"""A list of things to buy, each with its price, its small print and a button to add it."""

from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from hulldown_app.widgets import theme

PLUS = 34  # the width of the button at the end of a row
PICTURE = 66
_WRAPPED = Qt.TextFlag.TextWordWrap


class PricedItem(NamedTuple):
    id: str
    name: str
    points: int
    detail: str
    objection: str = ""
    picture: QPixmap | None = None
    slot: str | None = None
    figures: tuple[int, ...] = ()  # what a tank can be sorted by, lowest first


class PricedList(QListWidget):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.wares: list[PricedItem] = []
        self.setItemDelegate(_Painter(self))
        self.setMouseTracking(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemActivated.connect(lambda item: self.picked.emit(self.row(item)))

    def stock(self, wares: list[PricedItem]) -> None:
        self.clear()
        self.wares = wares
        for ware in wares:
            QListWidgetItem(ware.name, self)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._press_plus(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._press_plus(event):
            super().mouseDoubleClickEvent(event)

    def _press_plus(self, event: QMouseEvent) -> bool:
        index = self.indexAt(event.position().toPoint())
        on_plus = index.isValid() and event.position().x() > self.viewport().width() - PLUS
        if on_plus:
            self.setCurrentRow(index.row())
            self.picked.emit(index.row())
        return on_plus


class _Painter(QStyledItemDelegate):
    def __init__(self, rows: PricedList) -> None:
        super().__init__(rows)
        self._rows = rows

    def _lines(self, ware: PricedItem) -> list[tuple[QRect, str, QFont, str]]:
        """Each block of a row's text, with its place from the row's corner."""
        bold, small = QFont(self._rows.font()), QFont(self._rows.font())
        bold.setBold(True)
        small.setPointSizeF(small.pointSizeF() * 0.92)
        left, top = PICTURE + 6 if ware.picture else 8, 6
        lines: list[tuple[QRect, str, QFont, str]] = []
        for text, font, colour, spare in (
            (ware.name, bold, theme.shades().muted if ware.objection else theme.shades().ink, 26),
            (ware.detail, small, theme.shades().muted, 0),
            (ware.objection, small, theme.shades().error, 0),
        ):
            if text:
                place = QRect(left, top, self._rows.viewport().width() - left - PLUS - spare, 0)
                place.setHeight(QFontMetrics(font).boundingRect(place, _WRAPPED, text).height())
                lines.append((place, text, font, colour))
                top = place.bottom() + 2
        return lines

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, max(46, self._lines(self._rows.wares[index.row()])[-1][0].bottom() + 8))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        ware, area = self._rows.wares[index.row()], option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            painter.fillRect(area, QColor(theme.shades().tint))
        painter.fillRect(area.adjusted(6, area.height() - 1, -6, 0), QColor(theme.shades().line))
        painter.translate(area.topLeft())
        if ware.picture:
            painter.drawPixmap(7, (area.height() - 34) // 2, ware.picture)
        lines = self._lines(ware)
        for place, text, font, colour in lines:
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(place, _WRAPPED, text)
        painter.setFont(lines[0][2])
        painter.setPen(QColor(theme.shades().heading))
        painter.drawText(QRect(0, 6, area.width() - PLUS, 20), Qt.AlignmentFlag.AlignRight, str(ware.points))
        plus = QRect(area.width() - PLUS + 7, area.height() // 2 - 11, 22, 22)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.shades().line if ware.objection else theme.ACCENT))
        painter.drawEllipse(plus)
        painter.setPen(QColor("white"))
        painter.drawText(plus, Qt.AlignmentFlag.AlignCenter, "+")
        painter.restore()
