"""A list of any length whose rows are ordinary widgets. Only the rows in view have one, so its length costs nothing."""

from collections.abc import Callable, Hashable, Iterable
from typing import Final, Generic, NamedTuple, TypeVar

from PySide6.QtCore import QAbstractListModel, QEvent, QModelIndex, QObject, QPersistentModelIndex, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame, QTableView, QWidget

from hulldown_app.widgets.controls import column, frame
from hulldown_app.widgets.focus import has_focus_within, keep_focus_near, order_tab_stops

K = TypeVar("K", bound=Hashable)
W = TypeVar("W", bound=QWidget)

NO_PARENT: Final = QModelIndex()
GUTTER: Final = 4  # pixels between the cards and the scroll bar
SCROLL_STEP: Final = 20  # pixels, as in a scroll area


class _KeyModel(QAbstractListModel, Generic[K]):
    """A row for each key. It tells its view which rows came, went and moved, so that the others are left alone."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.keys: list[K] = []
        self.rows: dict[K, int] = {}

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.keys)

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = Qt.ItemDataRole.DisplayRole) -> None:
        """The cards show everything."""

    def flags(self, index: QModelIndex | QPersistentModelIndex) -> Qt.ItemFlag:
        return Qt.ItemFlag.NoItemFlags

    def update(self, keys: list[K]) -> None:
        if keys == self.keys:
            return
        former = self.rows
        self.rows = {key: row for row, key in enumerate(keys)}
        gone = former.keys() - self.rows.keys()
        for row in sorted((former[key] for key in gone), reverse=True):
            self.beginRemoveRows(NO_PARENT, row, row)
            del self.keys[row]
            self.endRemoveRows()
        if new := self.rows.keys() - former.keys():
            self.beginInsertRows(NO_PARENT, len(self.keys), len(keys) - 1)
            self.keys += new
            self.endInsertRows()
        if keys != self.keys:
            self._reorder(keys)

    def _reorder(self, keys: list[K]) -> None:
        self.layoutAboutToBeChanged.emit()
        before = self.persistentIndexList()
        after = [self.index(self.rows[self.keys[index.row()]]) for index in before]
        self.keys = keys
        self.changePersistentIndexList(before, after)
        self.layoutChanged.emit()


class _Place(NamedTuple):
    """How far a list is scrolled: a row, and how many pixels below the top of the view it starts."""

    row: int
    offset: int


TOP: Final = _Place(0, 0)


class CardList(QTableView, Generic[K, W]):
    """A card for each key, one below another. Through every change, a card in view stays the same widget."""

    def __init__(
        self, make: Callable[[K], W], fill: Callable[[K, W], object], usual_height: int, spacing: int = 8
    ) -> None:
        """`fill` sets a card's values. A row that has never been in view is taken to have the `usual_height`."""
        super().__init__()
        self._make = make
        self._fill = fill
        self._spacing = spacing
        self._cards: dict[K, W] = {}
        self._stale: set[K] = set()
        self._arranging = False
        self._model = _KeyModel[K](self)
        self.setModel(self._model)
        self.horizontalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(0)
        self.verticalHeader().setDefaultSectionSize(usual_height)
        self.setProperty("role", "cards")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setShowGrid(False)
        self.setAutoScroll(False)
        self.setTabKeyNavigation(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalScrollBar().setSingleStep(SCROLL_STEP)
        self.verticalScrollBar().valueChanged.connect(self._rearrange)

    @property
    def keys(self) -> list[K]:
        return self._model.keys

    @property
    def cards(self) -> dict[K, W]:
        """Those that exist at present, from the top down."""
        return {key: self._cards[key] for key in sorted(self._cards, key=self._model.rows.__getitem__)}

    def display(self, keys: Iterable[K]) -> None:
        """Shows these rows, and fills their cards again. Rows that come or go above the view do not shift it."""
        wanted = list(keys)
        order = list(self.cards)
        place = self._place()
        scrolled = place != TOP
        top = self.keys[place.row] if scrolled and len(wanted) != len(self.keys) else None
        self._arranging = True
        for key in self._cards.keys() - wanted:
            self._discard(key)
        self._model.update(wanted)
        self._arranging = False
        if top is not None:
            place = place._replace(row=self._model.rows.get(top, place.row))
        self._stale = set(self._cards)
        self._arrange(place)
        if order != list(self.cards):
            order_tab_stops(self, self.cards.values())

    def reveal(self, key: K) -> W:
        """Scrolls no further than is needed to show that card."""
        row = self._model.rows[key]
        self._fit(row)
        lowest = max(0, self.viewport().height() - self.rowHeight(row))
        self._arrange(_Place(row, min(max(0, self.rowViewportPosition(row)), lowest)))
        order_tab_stops(self, self.cards.values())
        return self._cards[key]

    # Keeping cards on the rows in view

    def _place(self) -> _Place:
        """By a row that has a card if there is one in view, since the others' heights are only guesses."""
        if not self.keys or self.verticalScrollBar().value() == 0:
            return TOP
        in_view = self._rows_in_view()
        row = next((row for row in in_view if self.keys[row] in self._cards), in_view.start)
        return _Place(row, self.rowViewportPosition(row))

    def _rearrange(self) -> None:
        existing = set(self._cards)
        self._arrange(self._place())
        if not existing.issuperset(self._cards):
            order_tab_stops(self, self.cards.values())

    def _arrange(self, place: _Place) -> None:
        """Fitting a row changes which others are in view, so this goes on until all of those are fitted."""
        if self._arranging or not self.keys:
            return
        self._arranging = True
        try:
            fitted: set[int] = set()
            self._scroll_to(place)
            while waiting := [row for row in self._rows_wanted() if row not in fitted]:
                row = waiting[0]
                height = self.rowHeight(row)
                self._fit(row)
                fitted.add(row)
                if self.rowHeight(row) != height:
                    self._scroll_to(place)
            for key in self._cards.keys() - {self.keys[row] for row in self._rows_wanted()}:
                self._discard(key)
        finally:
            self._arranging = False

    def _scroll_to(self, place: _Place) -> None:
        self.updateGeometries()
        row = min(place.row, len(self.keys) - 1)
        self.verticalScrollBar().setValue(self.verticalHeader().sectionPosition(row) - place.offset)

    def _rows_in_view(self) -> range:
        first = max(0, self.rowAt(0))
        last = self.rowAt(self.viewport().height() - 1)
        return range(first, len(self.keys) if last < 0 else last + 1)

    def _rows_wanted(self) -> list[int]:
        """Those in view, and wherever it is, the one with the focus."""
        focused = [self._model.rows[key] for key, card in self._cards.items() if has_focus_within(card)]
        return [*self._rows_in_view(), *focused]

    def _fit(self, row: int) -> None:
        """Gives the row a card that is up to date, and the height that the card needs."""
        key = self.keys[row]
        index = self._model.index(row)
        if key not in self._cards:
            self._cards[key] = self._make(key)
            self._fill(key, self._cards[key])
            spaced = column(self._cards[key])
            spaced.setContentsMargins(0, 0, GUTTER, self._spacing)
            self.setIndexWidget(index, frame(spaced))
        elif key in self._stale:
            self._fill(key, self._cards[key])
        self._stale.discard(key)
        card = self._cards[key]
        width = self.viewport().width() - GUTTER
        height = card.heightForWidth(width) if card.hasHeightForWidth() else card.sizeHint().height()
        self.setRowHeight(row, height + self._spacing)

    def _discard(self, key: K) -> None:
        keep_focus_near(self._cards[key], self)
        self._cards.pop(key).hide()
        self.setIndexWidget(self._model.index(self._model.rows[key]), None)  # type: ignore[arg-type]

    # Events

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._rearrange()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # a card needs another height
            self._rearrange()
        return super().viewportEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Keys that a card has no use for scroll the list, which has no current row for them to move."""
        QAbstractScrollArea.keyPressEvent(self, event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab goes through every card, so the next one is made first."""
        for key, card in self.cards.items():
            if has_focus_within(card):
                self._prepare_beyond(self._model.rows[key], 1 if forwards else -1)
        moved = super().focusNextPrevChild(forwards)
        self._show_focus()
        return moved

    def _prepare_beyond(self, row: int, step: int) -> None:
        if 0 <= row + step < len(self.keys):
            self._fit(row + step)
            order_tab_stops(self, self.cards.values())

    def _show_focus(self) -> None:
        focused = QApplication.focusWidget()
        if focused is None or not self.viewport().isAncestorOf(focused):
            return
        self.updateGeometries()
        top = focused.mapTo(self.viewport(), QPoint(0, 0)).y() - SCROLL_STEP
        beyond = top + focused.height() + 2 * SCROLL_STEP - self.viewport().height()
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + min(top, max(0, beyond)))
