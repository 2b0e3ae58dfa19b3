"""The catalog as a list to pick from: the nation's tanks, or the cards for the selected tank."""

from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QMouseEvent, QPainter, QPixmap
from PySide6.QtWidgets import (
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTabBar,
    QWidget,
)

from hulldown_app.look import theme
from hulldown_app.look.language import tr, words
from hulldown_app.look.painting import picture
from hulldown_app.look.widgets import column, label
from hulldown_core.art.paths import lighter
from hulldown_core.checks.platoon import why_not
from hulldown_core.documents.catalog import ANY_NATION, CREW_ROLES, UPGRADE_SLOTS, Catalog
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.skirmish.figures import figures, portrait
from hulldown_core.skirmish.kit import Kit
from hulldown_core.skirmish.wording import SLOT_NAMES, card_text, keyword_name
from hulldown_core.text import folded, msg

PLUS = 34  # the width of the button at the end of a row
PICTURE = 66
_WRAPPED = Qt.TextFlag.TextWordWrap


class Ware(NamedTuple):
    id: str
    name: str
    points: int
    detail: str
    objection: str = ""
    picture: QPixmap | None = None


class Shelf(QWidget):
    tank_picked = Signal(str)
    card_picked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._stock: tuple[list[Ware], list[Ware]] = ([], [])
        self._carrier: str | None = None
        self.tabs = QTabBar(expanding=True, drawBase=False)
        self.tabs.addTab(tr("Tanks"))
        self.tabs.addTab(tr("Crew and upgrades"))
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.list = _Rows()
        self._hint = label(role="muted", wrap=True)
        self.tabs.currentChanged.connect(self._turn)
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(lambda: self._pick(max(0, self.list.currentRow())))
        self.list.picked.connect(self._pick)
        self.setLayout(column(self.tabs, self.search, self.list, self._hint, spacing=6))

    def display(self, platoon: Platoon, entry: TankEntry | None, catalog: Catalog) -> None:
        nations = (platoon.nation, ANY_NATION)
        colour = lighter(catalog.nation(platoon.nation).colour, 0.15)
        tanks: list[Ware] = []
        for tank in (tank for tank in catalog.tanks if tank.nation in nations):
            facts = [msg("{name} {value}", name=figure.name, value=figure.value) for figure in figures(Kit(tank))]
            detail = tr("{parts:,}", parts=[*facts, *map(keyword_name, tank.keywords)])
            tanks.append(
                Ware(
                    tank.id,
                    words(tank.name),
                    tank.points,
                    detail,
                    picture=picture(portrait(tank, colour), PICTURE - 8, 34),
                )
            )
        cards: list[Ware] = []
        slots = (*CREW_ROLES, *UPGRADE_SLOTS)
        for card in sorted(
            (card for card in catalog.cards if card.nation in nations), key=lambda card: slots.index(card.slot)
        ):
            kind = [SLOT_NAMES[card.slot], *([msg("hero")] if card.hero else [])]
            objection = entry and why_not(platoon, entry, card, catalog)
            detail = tr("{kind:,} · {text}", kind=kind, text=card_text(card, catalog))
            cards.append(Ware(card.id, words(card.name), card.points, detail, words(objection) if objection else ""))
        cards.sort(key=lambda ware: bool(ware.objection))
        self._stock, self._carrier = (tanks, cards), words(entry.label) if entry else None
        place = self.list.verticalScrollBar().value()
        self._fill()
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(place)

    def _turn(self) -> None:
        self.search.clear()
        self._fill()

    def _fill(self) -> None:
        wanted = folded(self.search.text()).split()
        stock = self._stock[self.tabs.currentIndex()]
        found = [ware for ware in stock if all(word in folded(f"{ware.name} {ware.detail}") for word in wanted)]
        # A match in the name comes before one in the small print.
        self.list.stock(sorted(found, key=lambda ware: not all(word in folded(ware.name) for word in wanted)))
        if not found:
            self._hint.setText(tr("Nothing matches."))
        elif self.tabs.currentIndex() == 0:
            self._hint.setText(tr("Click + to add a tank to the platoon."))
        else:
            self._hint.setText(
                tr("Click + to add a card to {tank}.", tank=self._carrier) if self._carrier else tr("Add a tank first.")
            )

    def _pick(self, row: int) -> None:
        if row < len(self.list.wares):
            (self.card_picked if self.tabs.currentIndex() else self.tank_picked).emit(self.list.wares[row].id)


class _Rows(QListWidget):
    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.wares: list[Ware] = []
        self.setItemDelegate(_Painter(self))
        self.setMouseTracking(True)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemActivated.connect(lambda item: self.picked.emit(self.row(item)))

    def stock(self, wares: list[Ware]) -> None:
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
    def __init__(self, rows: _Rows) -> None:
        super().__init__(rows)
        self._rows = rows

    def _lines(self, ware: Ware) -> list[tuple[QRect, str, QFont, str]]:
        """Each block of a row's text, with its place from the row's corner."""
        bold, small = QFont(self._rows.font()), QFont(self._rows.font())
        bold.setBold(True)
        small.setPointSizeF(small.pointSizeF() * 0.92)
        left, top = PICTURE + 6 if ware.picture else 8, 6
        lines: list[tuple[QRect, str, QFont, str]] = []
        for text, font, colour, spare in (
            (ware.name, bold, theme.MUTED if ware.objection else theme.INK, 26),
            (ware.detail, small, theme.MUTED, 0),
            (ware.objection, small, theme.ERROR, 0),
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
            painter.fillRect(area, QColor(theme.TINT))
        painter.fillRect(area.adjusted(6, area.height() - 1, -6, 0), QColor(theme.DESK))
        painter.translate(area.topLeft())
        if ware.picture:
            painter.drawPixmap(7, (area.height() - 34) // 2, ware.picture)
        lines = self._lines(ware)
        for place, text, font, colour in lines:
            painter.setFont(font)
            painter.setPen(QColor(colour))
            painter.drawText(place, _WRAPPED, text)
        painter.setFont(lines[0][2])
        painter.setPen(QColor(theme.ACCENT))
        painter.drawText(QRect(0, 6, area.width() - PLUS, 20), Qt.AlignmentFlag.AlignRight, str(ware.points))
        plus = QRect(area.width() - PLUS + 7, area.height() // 2 - 11, 22, 22)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor("#bfbdae" if ware.objection else theme.ACCENT))
        painter.drawEllipse(plus)
        painter.setPen(QColor("white"))
        painter.drawText(plus, Qt.AlignmentFlag.AlignCenter, "+")
        painter.restore()
