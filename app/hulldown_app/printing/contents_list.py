"""The files in the pack, their parts, and single cards."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QTreeWidget, QTreeWidgetItem, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.questions import ask_for_files, tell_error
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import button, column, form, frame, label, literal, row, tooltip
from hulldown_app.widgets.fields import NameField
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents import Campaign, Document, Editable, PlatoonFile, SavedGame
from hulldown_core.documents.reader import FileError, load
from hulldown_core.text import Name, Text
from hulldown_printables.contents import PART_NAMES, Part, PrintSource, for_tonight, needed, offered

TICKED, CLEAR = Qt.CheckState.Checked, Qt.CheckState.Unchecked
KEY = Qt.ItemDataRole.UserRole


class ContentsList(QWidget):
    changed = Signal()

    def __init__(self, file: OpenFile) -> None:
        super().__init__()
        self._file = file
        self.sources = [PrintSource(file.design)]
        self._titles = [""]
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setIndentation(16)
        self.tree.setAccessibleName(tr("What to print"))
        # One click changes many rows, and each reports.
        self._ticked = QTimer(self, singleShot=True, interval=0)
        self._ticked.timeout.connect(self._read_ticks)
        self.tree.itemChanged.connect(lambda: self._ticked.start())
        self.tree.currentItemChanged.connect(self._show_current)
        self.owner = NameField(tr("Printed on each card"), self._name_owner)
        self._owner = frame(form((tr("Player"), self.owner)))
        self._remove = button(tr("Remove"), self._remove_current)
        self.menu = QMenu(self)
        self.menu.addAction(tr("From files…"), self._browse)
        self.menu.addSeparator()
        for name in hulldown_scenarios.example_names():
            example = hulldown_scenarios.example(name)
            self.menu.addAction(literal(words(example.name)), partial(self.add, example, name))
        add = QPushButton(tr("Add a file"))
        add.setMenu(self.menu)
        night = button(tr("Game night"), self.pick_tonight, tip=tr("All that these files need, and no more"))
        other = button(tr("Everything"), partial(self._preset, lambda _: frozenset(PART_NAMES)))
        if isinstance(file.design, Campaign):
            other = button(tr("Booklet"), partial(self._preset, needed))
        presets = row(night, other, spacing=4)
        title = label(tr("What to print"), "title")
        self.setLayout(column(title, presets, self.tree, self._owner, row(add, self._remove, spacing=4), grow=2))
        self._fill()

    def refresh(self) -> None:
        if self.sources[0].design is not self._file.design:
            self.sources = [self.sources[0]._replace(design=self._file.design), *self.sources[1:]]
            self._fill()

    def add(self, document: Document, title: str) -> None:
        design = document.scenario if isinstance(document, SavedGame) else document
        self._titles.append(title)
        self._use([*self.sources, PrintSource(design)])
        self.tree.setCurrentItem(self._files[-1])

    def _browse(self) -> None:
        for path in ask_for_files(self):
            try:
                self.add(load(path), path.stem)
            except FileError as error:
                tell_error(self, tr("The file could not be opened."), error.message)

    def _preset(self, parts: Callable[[Editable], frozenset[Part]]) -> None:
        self._use([PrintSource(source.design, source.owner, parts(source.design)) for source in self.sources])

    def pick_tonight(self) -> None:
        self._preset(for_tonight)

    def _remove_current(self) -> None:
        index = self._current
        del self._titles[index]
        self._use(self.sources[:index] + self.sources[index + 1 :])

    def _name_owner(self, name: Name) -> None:
        index = self._current
        self.sources = [s._replace(owner=words(name)) if i == index else s for i, s in enumerate(self.sources)]
        self.changed.emit()

    def _use(self, sources: list[PrintSource]) -> None:
        self.sources = sources
        self._fill()
        self.changed.emit()

    @property
    def _files(self) -> list[QTreeWidgetItem]:
        return _children(self.tree.invisibleRootItem())

    @property
    def _current(self) -> int:
        item = self.tree.currentItem()
        while item and (parent := item.parent()):
            item = parent
        return max(0, self.tree.indexOfTopLevelItem(item)) if item else 0

    def _show_current(self) -> None:
        source = self.sources[self._current]
        self._remove.setEnabled(self._current > 0)
        self._owner.setVisible(isinstance(source.design, PlatoonFile))
        if isinstance(source.design, PlatoonFile):
            self.owner.display(source.owner or source.design.player)

    def _fill(self) -> None:
        with QSignalBlocker(self.tree):
            self.tree.clear()
            for source, title in zip(self.sources, self._titles, strict=True):
                file = _item(self.tree.invisibleRootItem(), source.design.name or title or self._file.title, "", False)
                bold = file.font(0)
                bold.setBold(True)
                file.setFont(0, bold)
                for part, singles in offered(source.design, hulldown_scenarios.catalog()).items():
                    branch = _item(file, PART_NAMES[part], part, source.wants(part))
                    for single, name in singles.items():
                        _item(branch, name, single, source.wants(part) and (part, single) not in source.left_out)
                file.setExpanded(True)
        self._show_current()

    def _read_ticks(self) -> None:
        sources = []
        for source, file in zip(self.sources, self._files, strict=True):
            wanted = [branch for branch in _children(file) if branch.checkState(0) != CLEAR]
            left_out = frozenset(
                (branch.data(0, KEY), single.data(0, KEY))
                for branch in wanted
                for single in _children(branch)
                if single.checkState(0) == CLEAR
            )
            sources.append(source._replace(parts=frozenset(b.data(0, KEY) for b in wanted), left_out=left_out))
        self.sources = sources
        self.changed.emit()


def _children(item: QTreeWidgetItem) -> list[QTreeWidgetItem]:
    return [child for index in range(item.childCount()) if (child := item.child(index))]


def _item(parent: QTreeWidgetItem, name: Text, key: str, ticked: bool) -> QTreeWidgetItem:
    item = QTreeWidgetItem([words(name)])
    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsAutoTristate)
    item.setCheckState(0, TICKED if ticked else CLEAR)
    item.setData(0, KEY, key)
    item.setToolTip(0, tooltip(words(name)))
    parent.addChild(item)
    return item
