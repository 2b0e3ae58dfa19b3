"""The standings as a table, which sorts by any column."""

from typing import Final

from PySide6.QtCore import QModelIndex, QSortFilterProxyModel, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QStandardItemModel
from PySide6.QtWidgets import QHeaderView, QTableView

from hulldown_app.widgets.controls import tooltip
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.theme import legible
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.standings import PlayerStanding, columns, listed_name
from hulldown_core.campaign.wording import outcome_livery
from hulldown_core.text import folded

Role = Qt.ItemDataRole
SORT_ROLE: Final = Role.UserRole
NAME: Final = 1  # its column
MOST_ROWS: Final = 9  # in view at once
CELL_MARGIN: Final = 12  # pixels


class StandingsTable(QTableView):
    """A click on a figure's heading puts the highest first."""

    picked = Signal(int)  # with the player's rank, from 0
    copy_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._model = QStandardItemModel(0, NAME + 1, self)
        self._sorted = QSortFilterProxyModel(self)
        self._sorted.setSourceModel(self._model)
        self._sorted.setSortRole(SORT_ROLE)
        self.setModel(self._sorted)
        self.setAccessibleName(tr("Standings"))
        self.setEditTriggers(QTableView.EditTrigger.NoEditTriggers)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 7)
        self.setSortingEnabled(True)
        self.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        header = self.horizontalHeader()
        header.setSortIndicatorShown(False)  # the columns have no room for its arrow, so the heading is bold instead
        header.setHighlightSections(False)
        header.setMinimumSectionSize(1)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        header.sortIndicatorChanged.connect(self._mark_sorting)
        self.selectionModel().currentRowChanged.connect(self._pick)

    def display(self, run: RunState, lines: list[PlayerStanding]) -> None:
        figures = columns(run)
        headings = [("#", tr("Place")), (tr("Player"), tr("Player"))]
        headings += [(words(figure.heading), words(figure.meaning)) for figure in figures]
        self._model.setColumnCount(len(headings))
        self._model.setRowCount(len(lines))
        self._sorted.setDynamicSortFilter(False)
        for rank, line in enumerate(lines):
            livery = outcome_livery(run.campaign, line.roster.player.faction)
            name = words(listed_name(run, line.roster))
            self._set(rank, 0, str(line.place), rank)
            self._set(rank, NAME, f"{livery.symbol} {name}", folded(name))
            self._model.setData(self._model.index(rank, NAME), QColor(legible(livery.colour)), Role.ForegroundRole)
            self._model.setData(self._model.index(rank, NAME), tooltip(name), Role.ToolTipRole)
            for place, figure in enumerate(figures, NAME + 1):
                self._set(rank, place, str(figure.value(line)), -figure.value(line))
        self._sorted.setDynamicSortFilter(True)
        for place, (heading, meaning) in enumerate(headings):
            self._model.setHeaderData(place, Qt.Orientation.Horizontal, heading)
            self._model.setHeaderData(place, Qt.Orientation.Horizontal, tooltip(meaning), Role.ToolTipRole)
            if place != NAME:
                texts = [heading, "00", *(self._model.index(rank, place).data() for rank in range(len(lines)))]
                self.setColumnWidth(place, max(map(self.fontMetrics().horizontalAdvance, texts)) + CELL_MARGIN)
        self._mark_sorting()
        rows = min(len(lines), MOST_ROWS) * self.verticalHeader().defaultSectionSize()
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + rows + 2 * self.frameWidth())

    def _set(self, rank: int, place: int, text: str, order: int | str) -> None:
        index = self._model.index(rank, place)
        if index.data() != text or index.data(SORT_ROLE) != order:
            self._model.setData(index, text)
            self._model.setData(index, order, SORT_ROLE)
            if place != NAME:
                self._model.setData(index, Qt.AlignmentFlag.AlignCenter, Role.TextAlignmentRole)

    def _mark_sorting(self) -> None:
        for place in range(self._model.columnCount()):
            font = self.font()
            font.setBold(place == self.horizontalHeader().sortIndicatorSection())
            self._model.setHeaderData(place, Qt.Orientation.Horizontal, font, Role.FontRole)

    def _pick(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked.emit(self._sorted.mapToSource(index).row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy_wanted.emit()
        else:
            super().keyPressEvent(event)
