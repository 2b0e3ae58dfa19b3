"""A list of things to buy, each with its price, its small print and a button to add it."""

from collections import defaultdict
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import (
    QListWidget,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr
from hulldown_app.widgets.rows import show_texts
from hulldown_core.formats.name_index import name_key
from hulldown_core.text import folded

# In pixels.
PICTURE_WIDTH, PICTURE_HEIGHT = 78, 28
PRICE_WIDTH = 26
PLUS_WIDTH = 34  # the button at the end of a row
LEAST_ROW_HEIGHT = 46

MOST_MEASURED = 1024  # rows, whose layout is remembered

_WRAPPED = Qt.TextFlag.TextWordWrap


class PricedItem(NamedTuple):
    """One row of the list."""

    id: str
    name: str
    points: int
    detail: str
    objection: str = ""  # why it cannot be bought
    picture: QPixmap | None = None
    is_card: bool = False
    aliases: tuple[str, ...] = ()


def matching(items: list[PricedItem], search: str) -> list[PricedItem]:
    """A whole name comes first, then a part of one, then an alias, and last a match in the small print."""
    wanted = folded(search).split()
    key = name_key(search)

    def holds(text: str) -> bool:
        return all(word in folded(text) for word in wanted) or (bool(key) and name_key(text).startswith(key))

    def rank(item: PricedItem) -> int | None:
        if key and key in map(name_key, (item.name, *item.aliases)):
            return 0
        if holds(item.name):
            return 1
        if any(map(holds, item.aliases)):
            return 2
        return 3 if holds(f"{item.name} {item.detail}") else None

    by_rank: dict[int | None, list[PricedItem]] = defaultdict(list)
    for item in items:
        by_rank[rank(item)].append(item)
    return [*by_rank[0], *by_rank[1], *by_rank[2], *by_rank[3]]


class PricedList(QListWidget):
    """Emits `picked` with the row whose + is clicked, or that is activated."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.listed: list[PricedItem] = []
        self.setItemDelegate(_RowDelegate(self))
        self.setMouseTracking(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemActivated.connect(lambda item: self.picked.emit(self.row(item)))

    def display(self, items: list[PricedItem]) -> None:
        """The current row stays with its item, wherever that has moved to."""
        if items == self.listed:
            return
        current = self.listed[self.currentRow()].id if self.currentRow() >= 0 else None
        ids = [item.id for item in items]
        self.listed = items + self.listed[len(items) :]  # Qt may still measure the rows that are on their way out
        self.setAutoScroll(False)  # which would follow the item
        show_texts(self, [item.name for item in items])
        self.listed = items
        self.setCurrentRow(ids.index(current) if current in ids else -1)
        self.setAutoScroll(True)
        self.scheduleDelayedItemsLayout()

    def step(self, rows: int) -> None:
        """From no row, the first step leads to the first."""
        if self.listed:
            self.setCurrentRow(min(max(0, self.currentRow() + rows), len(self.listed) - 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._press_plus(event):
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._press_plus(event):
            super().mouseDoubleClickEvent(event)

    def _press_plus(self, event: QMouseEvent) -> bool:
        """Picks the row if the press is on its +, and says whether it was."""
        index = self.indexAt(event.position().toPoint())
        on_plus = index.isValid() and event.position().x() > self.viewport().width() - PLUS_WIDTH
        if on_plus:
            self.setCurrentRow(index.row())
            self.picked.emit(index.row())
        return on_plus


class _TextBlock(NamedTuple):
    place: QRect  # from the row's corner
    text: str
    font: QFont
    colour: str


class _RowDelegate(QStyledItemDelegate):
    """Measures and paints the rows."""

    def __init__(self, view: PricedList) -> None:
        super().__init__(view)
        self._view = view
        self._measured = lru_cache(maxsize=MOST_MEASURED)(self._measure)

    def _bold_font(self) -> QFont:
        font = QFont(self._view.font())
        font.setBold(True)
        return font

    def _small_font(self) -> QFont:
        font = QFont(self._view.font())
        font.setPointSizeF(font.pointSizeF() * 0.92)
        return font

    def _text_blocks(self, item: PricedItem) -> list[_TextBlock]:
        return self._measured(item, self._view.viewport().width(), theme.shades())

    def _measure(self, item: PricedItem, row_width: int, shades: theme.Shades) -> list[_TextBlock]:
        """The name, the small print and the objection, each below the last."""
        left = PICTURE_WIDTH + 14 if item.picture else 8
        full_width = row_width - left - PLUS_WIDTH
        blocks: list[_TextBlock] = []

        def add(text: str, font: QFont, colour: str, width: int) -> None:
            if text:
                top = blocks[-1].place.bottom() + 2 if blocks else 6
                place = QRect(left, top, width, 0)
                place.setHeight(QFontMetrics(font).boundingRect(place, _WRAPPED, text).height())
                blocks.append(_TextBlock(place, text, font, colour))

        add(item.name, self._bold_font(), shades.muted if item.objection else shades.ink, full_width - PRICE_WIDTH)
        add(item.detail, self._small_font(), shades.muted, full_width)
        add(item.objection, self._small_font(), shades.error, full_width)
        return blocks

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        last_block = self._text_blocks(self._view.listed[index.row()])[-1]
        return QSize(0, max(LEAST_ROW_HEIGHT, last_block.place.bottom() + 8))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        item = self._view.listed[index.row()]
        area = option.rect
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            painter.fillRect(area, QColor(theme.shades().tint))
        if option.state & QStyle.StateFlag.State_Selected:  # so that it is told from the row under the pointer
            painter.fillRect(QRect(area.topLeft(), QSize(3, area.height())), QColor(theme.shades().heading))
        divider = area.adjusted(6, area.height() - 1, -6, 0)
        painter.fillRect(divider, QColor(theme.shades().line))
        painter.translate(area.topLeft())
        if item.picture:
            painter.drawPixmap(7, (area.height() - PICTURE_HEIGHT) // 2, item.picture)
        blocks = self._text_blocks(item)
        for block in blocks:
            painter.setFont(block.font)
            painter.setPen(QColor(block.colour))
            painter.drawText(block.place, _WRAPPED, block.text)
        painter.setFont(blocks[0].font)
        _paint_price_and_plus(painter, item, area.size())
        painter.restore()


def _paint_price_and_plus(painter: QPainter, item: PricedItem, row: QSize) -> None:
    right = row.width() - PLUS_WIDTH
    painter.setPen(QColor(theme.shades().heading))
    painter.drawText(QRect(0, 6, right, 20), Qt.AlignmentFlag.AlignRight, tr("{n}", n=item.points))
    plus = QRect(right + 7, row.height() // 2 - 11, 22, 22)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(theme.shades().line if item.objection else theme.ACCENT))
    painter.drawEllipse(plus)
    painter.setPen(QColor("white"))
    painter.drawText(plus, Qt.AlignmentFlag.AlignCenter, "+")
