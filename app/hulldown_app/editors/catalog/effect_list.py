"""A card's effects, and the searchable list from which another is picked."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Final

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QDialogButtonBox, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

import hulldown_scenarios
from hulldown_app.editors.forms.part_form import Options
from hulldown_app.editors.forms.part_list import Edit, PartCards, Vocabulary
from hulldown_app.widgets.controls import STRETCH, button, column, dialog_buttons, label, row, tooltip
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents.catalog import Card, Catalog, Critical
from hulldown_core.documents.effects import Effect
from hulldown_core.editing.effect_kinds import EFFECT_GROUPS, EffectKind
from hulldown_core.skirmish.wording import describe
from hulldown_core.text import folded

_STEPS: Final = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class EffectList(QWidget):
    """Each effect in words above its fields, and a button to add another."""

    def __init__(self, edited: Callable[[Edit], object]) -> None:
        super().__init__()
        self._is_critical = False
        self.cards = PartCards(edited)
        add = button(tr("Add an effect…"), self._pick)
        self.setLayout(column(label(tr("Ability"), "heading"), self.cards, row(add, STRETCH)))

    def display(self, entry: Card | Critical, catalog: Catalog, options: Mapping[str, Options]) -> None:
        self._is_critical = isinstance(entry, Critical)
        self.cards.display(entry.effects, Vocabulary(partial(describe, catalog=catalog), lambda _: options))

    def _pick(self) -> None:
        picker = EffectPicker(self, self._is_critical)
        picker.accepted.connect(lambda: self.cards.append(picker.chosen))
        picker.open()


class EffectPicker(QDialog):
    """Every effect by group, with an example. Typing narrows the list, and Enter takes the current row."""

    def __init__(self, parent: QWidget, for_a_critical: bool) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Add an effect"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.search = QLineEdit(placeholderText=tr("Search, as in “re-roll” or “armour”"), clearButtonEnabled=True)
        self.search.textChanged.connect(self._narrow)
        self.search.installEventFilter(self)
        self.tree = QTreeWidget()
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setIndentation(12)
        self.tree.setHeaderLabels([tr("Effect"), tr("Example")])
        self.tree.setStyleSheet("QTreeView::item { padding: 2px 12px 2px 0; }")
        self.tree.itemDoubleClicked.connect(self.accept)
        self.tree.currentItemChanged.connect(self._explain)
        self._example = label(role="strong", wrap=True)
        self._about = label(role="muted", wrap=True)
        buttons = dialog_buttons(self, QDialogButtonBox.StandardButton.Cancel)
        self._add = buttons.addButton(tr("Add"), QDialogButtonBox.ButtonRole.AcceptRole)
        self._kinds: dict[QTreeWidgetItem, EffectKind] = {}
        self._groups: dict[QTreeWidgetItem, list[QTreeWidgetItem]] = {}
        self._fill(for_a_critical)
        self.setLayout(column(self.search, self.tree, self._example, self._about, buttons, margin=14, grow=1))
        self._add.setDefault(True)
        self.resize(860, 600)
        self._narrow()

    @property
    def chosen(self) -> Effect:
        assert self._current_kind is not None
        return self._current_kind.example

    def _fill(self, for_a_critical: bool) -> None:
        bold = self.font()
        bold.setBold(True)
        for group in EFFECT_GROUPS:
            heading = QTreeWidgetItem(self.tree, [words(group.name)])
            heading.setFont(0, bold)
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            self._groups[heading] = []
            for kind in group.kinds:
                if for_a_critical or not kind.criticals_only:
                    item = QTreeWidgetItem(heading, [words(kind.title), words(describe(kind.example))])
                    item.setToolTip(1, tooltip(item.text(1)))
                    self._kinds[item] = kind
                    self._groups[heading].append(item)
        self.tree.expandAll()
        self.tree.resizeColumnToContents(0)

    def _narrow(self) -> None:
        """The names of the bundled cards that have an effect find it too."""
        wanted = _plain(self.search.text()).split()

        def matches(*texts: str) -> bool:
            return all(word in _plain(" ".join(texts)) for word in wanted)

        found = []
        for heading, items in self._groups.items():
            for item in items:
                cards = map(words, self._kinds[item].seen_on(hulldown_scenarios.catalog()))
                item.setHidden(not matches(heading.text(0), item.text(0), item.text(1), *cards))
            shown = [item for item in items if not item.isHidden()]
            heading.setHidden(not shown)
            found += shown
        found.sort(key=lambda item: (not matches(item.text(0)), not matches(item.text(1))))
        if found:
            self.tree.setCurrentItem(found[0])
        self._explain()

    @property
    def _current_kind(self) -> EffectKind | None:
        item = self.tree.currentItem()
        return None if item is None or item.isHidden() else self._kinds.get(item)

    def _explain(self) -> None:
        kind = self._current_kind
        self._add.setEnabled(kind is not None)
        self._example.setText(words(describe(kind.example)) if kind else tr("Pick an effect."))
        about = tr("Once it is added, you can change its figures and when it applies.")
        if kind and (cards := kind.seen_on(hulldown_scenarios.catalog())):
            about = tr("As on {cards}.", cards=cards[:3]) + " " + about
        self._about.setText(about)

    def accept(self) -> None:
        if self._current_kind:
            super().accept()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The arrow keys step through the list while the search box keeps the focus."""
        if isinstance(event, QKeyEvent) and event.key() in _STEPS:
            QApplication.sendEvent(self.tree, event)
            return True
        return False


def _plain(text: str) -> str:
    """So that "reroll" finds "re-roll"."""
    return folded(text).replace("-", "")
