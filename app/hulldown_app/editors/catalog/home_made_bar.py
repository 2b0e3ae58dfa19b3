"""The builder's way to the club's catalog: new tanks and cards, reworking them, and hiding entries."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

import hulldown_scenarios
from hulldown_app.club_catalog import ClubCatalog
from hulldown_app.dialogs.questions import tell_error
from hulldown_app.editors.catalog.entry_dialog import EntryDialog
from hulldown_app.widgets.controls import STRETCH, button, literal, relabel, row
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, TankType
from hulldown_core.editing.home_made import blank_entry, copy_of, origin
from hulldown_core.text import UserError


class Shown(NamedTuple):
    """What the builder's list has on show."""

    catalog: Catalog
    nation: str
    cards: bool  # and not tanks
    current: TankType | Card | None
    slot: str | None  # to which the cards are narrowed
    can_add: bool


class HomeMadeBar(QWidget):
    """Buttons that act on the current row of the builder's list."""

    saved = Signal(object, bool)  # the entry, and whether it is to be added to the platoon

    def __init__(self, club: ClubCatalog) -> None:
        super().__init__()
        self._club = club
        self._shown = Shown(Catalog(), ANY_NATION, False, None, None, False)
        self._new = button("", self._make_new)
        self._edit = button(tr("Edit…"), self._rework, "quiet")
        self.more = QPushButton(tr("More"))
        self.more.setProperty("role", "quiet")
        self._menu = QMenu(self.more)
        self._menu.aboutToShow.connect(self._fill_menu)
        self.more.setMenu(self._menu)
        self.setLayout(row(self._new, self._edit, STRETCH, self.more, spacing=2))

    def display(self, shown: Shown) -> None:
        self._shown = shown
        current = shown.current
        if shown.cards:
            relabel(self._new, tr("New card…"))
        elif current:
            tip = tr("Starts from the figures of {name}.", name=current.name)
            relabel(self._new, tr("New tank like this one…"), tip)
        else:
            relabel(self._new, tr("New tank…"))
        self._edit.setVisible(current is not None and _is_home_made(current))

    def _make_new(self) -> None:
        shown = self._shown
        if shown.cards:
            self._open(blank_entry(Card, "").changed(slot=shown.slot or "equipment"), tr("New card"))
        elif shown.current:
            self._make_copy(shown.current)
        else:
            self._open(blank_entry(TankType, "").changed(nation=shown.nation), tr("New tank"))

    def _make_copy(self, entry: TankType | Card) -> None:
        copy = copy_of(entry, tr("{name} variant", name=entry.name), self._shown.catalog)
        self._open(copy, tr("New card") if isinstance(entry, Card) else tr("New tank"))

    def _rework(self) -> None:
        if entry := self._shown.current:
            self._open(entry, words(entry.name), is_new=False)

    def _open(self, entry: TankType | Card, title: str, is_new: bool = True) -> None:
        add = ""
        if is_new and self._shown.can_add:
            add = tr("Save and add to the tank") if isinstance(entry, Card) else tr("Save and add to the platoon")
        dialog = EntryDialog(self, entry, self._shown.catalog, self._club, is_new, add)
        dialog.setWindowTitle(title)
        dialog.accepted.connect(lambda: self.saved.emit(dialog.entry, dialog.wants_it_added))
        dialog.open()

    def _fill_menu(self) -> None:
        shown = self._shown
        self._menu.clear()
        if current := shown.current:
            if isinstance(current, Card):
                text = tr("New card like {name}…", name=current.name)
                self._menu.addAction(literal(text), partial(self._make_copy, current))
            if not self._club.entries.hidden.has(current):
                text = tr("Hide {name}", name=current.name)
                self._menu.addAction(literal(text), partial(self._hide, current, True))
        else:
            self._menu.addAction(tr("To hide an entry, first click its row")).setEnabled(False)
        self._menu.addSeparator()
        entries: tuple[TankType | Card, ...] = shown.catalog.cards if shown.cards else shown.catalog.tanks
        for entry in entries:
            if self._club.entries.hidden.has(entry) and entry.nation in (shown.nation, ANY_NATION):
                text = tr("Show {name} again", name=entry.name)
                self._menu.addAction(literal(text), partial(self._hide, entry, False))

    def _hide(self, entry: TankType | Card, hide: bool) -> None:
        try:
            self._club.change(lambda catalog: catalog.hiding(entry, hide))
        except UserError as error:
            tell_error(self, tr("The club's catalog was not saved. Your work is still open."), error.message)


def _is_home_made(entry: TankType | Card) -> bool:
    bundled = hulldown_scenarios.catalog()
    namesake = bundled.tank(entry.id) if isinstance(entry, TankType) else bundled.card(entry.id)
    return origin(entry, namesake) != "bundled"
