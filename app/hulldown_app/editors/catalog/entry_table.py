"""A catalog's entries as a table that sorts by any column, and narrows to a search."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeView

from hulldown_app.editors.catalog.sections import EntryColumn
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import tooltip
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents.catalog import Catalog, CatalogEntry
from hulldown_core.text import folded

Role: Final = Qt.ItemDataRole
_ROOT: Final = QModelIndex()


class _Entries(QAbstractTableModel):
    def __init__(self) -> None:
        super().__init__()
        self.columns: Sequence[EntryColumn] = ()
        self.rows: list[CatalogEntry] = []
        self.catalog = Catalog()
        self.is_faint: Callable[[CatalogEntry], bool] = lambda _: False

    def rowCount(self, parent: QModelIndex | QPersistentModelIndex = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: QModelIndex | QPersistentModelIndex = _ROOT) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        column = self.columns[section]
        if role == Role.DisplayRole:
            return words(column.heading)
        return words(column.tip) if role == Role.ToolTipRole else None

    def data(self, index: QModelIndex | QPersistentModelIndex, role: int = Role.DisplayRole) -> Any:
        entry, column = self.rows[index.row()], self.columns[index.column()]
        if role == Role.DisplayRole:
            return self.text(entry, column)
        if role == Role.ToolTipRole and not column.width:
            return tooltip(self.text(entry, column))
        if role == Role.ForegroundRole and self.is_faint(entry):
            return QColor(theme.shades().muted)
        return None

    def text(self, entry: CatalogEntry, column: EntryColumn) -> str:
        cell = column.cell(entry, self.catalog)
        return tr("{n}", n=cell) if isinstance(cell, int) else words(cell or "")

    def rank(self, entry: CatalogEntry, column: EntryColumn) -> tuple[bool, int, str]:
        """Numbers come first and by size, and then words."""
        cell = column.cell(entry, self.catalog)
        return (False, cell, "") if isinstance(cell, int) else (True, 0, folded(words(cell or "")))


class EntryTable(QTreeView):
    """Rows stay where they are while an entry is edited, and are put in order when one comes or goes."""

    picked = Signal()

    def __init__(self, is_faint: Callable[[CatalogEntry], bool]) -> None:
        super().__init__(rootIsDecorated=False, uniformRowHeights=True, allColumnsShowFocus=True)
        self.setAccessibleName(tr("Catalog"))
        self.setStyleSheet("QTreeView::item { padding: 3px 0; }")
        self._entries: Sequence[CatalogEntry] = ()
        self._search = ""
        self._model = _Entries()
        self._model.is_faint = is_faint
        self.setModel(self._model)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsClickable(True)
        header.setSectionsMovable(False)
        header.setSortIndicatorShown(True)
        header.setSortIndicatorClearable(True)
        header.sortIndicatorChanged.connect(self._arrange)

    @property
    def rows(self) -> list[CatalogEntry]:
        return self._model.rows

    @property
    def current(self) -> CatalogEntry | None:
        index = self.currentIndex()
        return self.rows[index.row()] if index.isValid() else None

    def set_columns(self, columns: Sequence[EntryColumn]) -> None:
        """It is then empty, and not sorted."""
        self._entries = ()
        self._model.beginResetModel()
        self._model.columns = columns
        self._model.rows = []
        self._model.endResetModel()
        self.header().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        for place, column in enumerate(columns):
            mode = QHeaderView.ResizeMode.Interactive if column.width else QHeaderView.ResizeMode.Stretch
            self.header().setSectionResizeMode(place, mode)
            self.setColumnWidth(place, column.width)

    def display(self, entries: Sequence[CatalogEntry], catalog: Catalog) -> None:
        by_id = {entry.id: entry for entry in entries}
        same_ids = by_id.keys() == {entry.id for entry in self._entries}
        self._entries = entries
        self._model.catalog = catalog
        if same_ids:
            self._model.rows = [by_id[entry.id] for entry in self.rows]
            self.viewport().update()
            self.picked.emit()
        else:
            self._arrange()

    def narrow(self, search: str) -> None:
        self._search = search
        self._arrange()

    def select(self, entry_id: str) -> None:
        for place, entry in enumerate(self.rows):
            if entry.id == entry_id:
                self.setCurrentIndex(self._model.index(place, 0))

    def _matches(self, entry: CatalogEntry) -> bool:
        text = folded(" ".join(self._model.text(entry, column) for column in self._model.columns))
        return all(word in text for word in folded(self._search).split())

    def _arrange(self) -> None:
        """The current entry stays so if it can, or else the one that takes its place."""
        model, header = self._model, self.header()
        current, place = self.current, max(0, self.currentIndex().row())
        rows = [entry for entry in self._entries if not self._search or self._matches(entry)]
        if 0 <= header.sortIndicatorSection() < len(model.columns):
            column = model.columns[header.sortIndicatorSection()]
            falling = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
            rows.sort(key=lambda entry: model.rank(entry, column), reverse=falling)
        ids = [entry.id for entry in rows]
        place = ids.index(current.id) if current and current.id in ids else min(place, len(ids) - 1)
        model.beginResetModel()
        model.rows = rows
        model.endResetModel()
        if rows:
            self.setCurrentIndex(model.index(place, 0))
        else:
            self.picked.emit()

    def currentChanged(
        self, current: QModelIndex | QPersistentModelIndex, previous: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().currentChanged(current, previous)
        self.picked.emit()
