"""The files in the pack, their parts, and single cards."""

from collections.abc import Callable
from functools import partial
from typing import Self

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QTreeWidget, QTreeWidgetItem, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.questions import ask_for_files, tell_error
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.printing.belongings_box import BelongingsBox
from hulldown_app.widgets.controls import button, column, form, frame, label, literal, row, tooltip
from hulldown_app.widgets.fields import NameField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents import Campaign, Document, Editable, PlatoonFile, SavedGame
from hulldown_core.documents.reader import FileError, load
from hulldown_core.text import Name, Text
from hulldown_printables.belongings import with_belongings
from hulldown_printables.contents import PART_NAMES, Part, PrintSource, for_tonight, needed, offered

ID_ROLE = Qt.ItemDataRole.UserRole  # a row's part, or the id of its card or piece


class ContentsList(QWidget):
    """A tree of ticks, from which it keeps `sources`. The first file is the one that is open."""

    changed = Signal()

    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        super().__init__()
        self._file = file
        self.belongings = BelongingsBox(preferences)
        self.belongings.changed.connect(self.changed)
        self._owned = self.belongings.owned
        self.sources = [self._sparing(PrintSource(file.design))]
        self._titles = [""]  # for a file that has no name of its own
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(16)
        self.tree.setAccessibleName(tr("What to print"))
        # One click changes many rows, and each reports.
        self._read_timer = QTimer(self, singleShot=True, interval=0)
        self._read_timer.timeout.connect(self._read_ticks)
        self.tree.itemChanged.connect(lambda: self._read_timer.start())
        self.tree.currentItemChanged.connect(self._show_current)
        self.owner = NameField(tr("Printed on each card"), self._set_owner)
        self._owner_row = frame(form((tr("Player"), self.owner)))
        self._remove = button(tr("Remove"), self._remove_current)
        self.menu = self._add_menu()
        add = QPushButton(tr("Add a file"))
        add.setMenu(self.menu)
        night = button(tr("Game night"), self.pick_tonight, tip=tr("All that these files need, and no more"))
        if isinstance(file.design, Campaign):
            other = button(tr("Booklet"), partial(self._apply_preset, needed))
        else:
            other = button(tr("Everything"), self._pick_everything)
        presets = row(night, other, spacing=4)
        tip = tr("Players keep their last cards, and the quick reference unless the rules have changed.")
        self.only_changes = switch(tr("Only the cards that changed"), self._set_only_changes)
        self.only_changes.setToolTip(tooltip(tip))
        title = label(tr("What to print"), "title")
        files = row(add, self._remove, spacing=4)
        self.setLayout(
            column(title, self.belongings, presets, self.only_changes, self.tree, self._owner_row, files, grow=4)
        )
        self._fill_tree()

    def _add_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction(tr("From files…"), self._browse)
        menu.addSeparator()
        for name in hulldown_scenarios.example_names():
            example = hulldown_scenarios.example(name)
            menu.addAction(literal(words(example.name)), partial(self.add, example, name))
        return menu

    def take_over(self, old: Self) -> None:
        self._titles = old._titles
        self._set_sources(old.sources)

    def refresh(self) -> None:
        """Catches up with edits to the open file, and with what the user owns."""
        if self.sources[0].design is self._file.design and self._owned == self.belongings.owned:
            return
        before = [self._sparing(source).spared for source in self.sources]
        self._owned = self.belongings.owned
        sources = [self.sources[0]._replace(design=self._file.design), *self.sources[1:]]
        self.sources = []
        for source, was_spared in zip(sources, before, strict=True):
            ticked_anyway = was_spared - source.spared
            sparing = self._sparing(source)
            self.sources.append(sparing._replace(spared=sparing.spared - ticked_anyway))
        self._fill_tree()

    def _sparing(self, source: PrintSource) -> PrintSource:
        return with_belongings(source, self._owned, hulldown_scenarios.catalog())

    def add(self, document: Document, title: str) -> None:
        design = document.scenario if isinstance(document, SavedGame) else document
        self._titles.append(title)
        self._set_sources([*self.sources, self._sparing(PrintSource(design))])
        self.tree.setCurrentItem(self._file_items[-1])

    def _browse(self) -> None:
        for path in ask_for_files(self):
            try:
                self.add(load(path), path.stem)
            except FileError as error:
                tell_error(self, tr("The file could not be opened."), error.message)

    def _apply_preset(self, parts: Callable[[Editable], frozenset[Part]]) -> None:
        sources = [source._replace(parts=parts(source.design), left_out=frozenset()) for source in self.sources]
        self._set_sources([self._sparing(source) for source in sources])

    def _set_only_changes(self, on: bool) -> None:
        self._set_sources([source._replace(only_changes=on) for source in self.sources])

    def _pick_everything(self) -> None:
        self._set_sources([PrintSource(source.design, source.owner, frozenset(PART_NAMES)) for source in self.sources])

    def pick_tonight(self) -> None:
        self._apply_preset(for_tonight)

    def _remove_current(self) -> None:
        index = self._current_index
        del self._titles[index]
        self._set_sources(self.sources[:index] + self.sources[index + 1 :])

    def _set_owner(self, name: Name) -> None:
        index = self._current_index
        self.sources = list(self.sources)  # a new list, as the page compares it with the last
        self.sources[index] = self.sources[index]._replace(owner=words(name))
        self.changed.emit()

    def _set_sources(self, sources: list[PrintSource]) -> None:
        self.sources = sources
        self._fill_tree()
        self.changed.emit()

    @property
    def _file_items(self) -> list[QTreeWidgetItem]:
        return _children(self.tree.invisibleRootItem())

    @property
    def _current_index(self) -> int:
        """Of the file that the current row belongs to."""
        item = self.tree.currentItem()
        if not item:
            return 0
        while parent := item.parent():
            item = parent
        return max(0, self.tree.indexOfTopLevelItem(item))

    def _show_current(self) -> None:
        source = self.sources[self._current_index]
        self._remove.setEnabled(self._current_index > 0)
        self._owner_row.setVisible(isinstance(source.design, PlatoonFile))
        if isinstance(source.design, PlatoonFile):
            self.owner.display(source.owner or source.design.player)

    def _fill_tree(self) -> None:
        with QSignalBlocker(self.tree):
            self.tree.clear()
            for source, title in zip(self.sources, self._titles, strict=True):
                self._add_file_item(source, source.design.name or title or self._file.title)
        self.belongings.display(self.sources)
        self._show_current()
        self._show_only_changes()

    def _show_only_changes(self) -> None:
        source = self.sources[0]
        has_games = isinstance(source.design, Campaign) and bool(source.design.run and source.design.run.entries)
        self.only_changes.setVisible(has_games and source.wants("tank-cards"))
        self.only_changes.setChecked(source.only_changes)

    def _add_file_item(self, source: PrintSource, title: Text) -> None:
        file_item = _add_item(self.tree.invisibleRootItem(), title, "", ticked=False)
        bold = file_item.font(0)
        bold.setBold(True)
        file_item.setFont(0, bold)
        for part, names in offered(source.design, hulldown_scenarios.catalog()).items():
            wanted = source.wants(part)
            part_item = _add_item(file_item, PART_NAMES[part], part, wanted)
            for item_id, name in names.items():
                _add_item(part_item, name, item_id, wanted and (part, item_id) not in source.left_out)
        file_item.setExpanded(True)

    def _read_ticks(self) -> None:
        self.sources = [_as_ticked(source, item) for source, item in zip(self.sources, self._file_items, strict=True)]
        self._show_only_changes()
        self.changed.emit()


def _as_ticked(source: PrintSource, file_item: QTreeWidgetItem) -> PrintSource:
    parts: set[Part] = set()
    left_out: set[tuple[Part, str]] = set()
    for part_item in filter(_is_ticked, _children(file_item)):
        part = part_item.data(0, ID_ROLE)
        parts.add(part)
        left_out |= {(part, item.data(0, ID_ROLE)) for item in _children(part_item) if not _is_ticked(item)}
    spared = source.spared - parts
    # What is spared comes back if the user no longer has it.
    return source._replace(parts=source.asked_for & spared | parts, left_out=frozenset(left_out), spared=spared)


def _is_ticked(item: QTreeWidgetItem) -> bool:
    """Wholly or in part."""
    return item.checkState(0) != Qt.CheckState.Unchecked


def _children(item: QTreeWidgetItem) -> list[QTreeWidgetItem]:
    children = map(item.child, range(item.childCount()))
    return [child for child in children if child]


def _add_item(parent: QTreeWidgetItem, name: Text, item_id: str, ticked: bool) -> QTreeWidgetItem:
    item = QTreeWidgetItem([words(name)])
    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsAutoTristate)
    item.setCheckState(0, Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked)
    item.setData(0, ID_ROLE, item_id)
    item.setToolTip(0, tooltip(words(name)))
    parent.addChild(item)
    return item
