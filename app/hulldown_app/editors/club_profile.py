"""The club profile's dialog."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from hulldown_app.club_catalog import load_catalog
from hulldown_app.dialogs.questions import ask_to_open, tell_error
from hulldown_app.editors.forms.part_form import Changes, PartForm
from hulldown_app.editors.forms.restrictions_field import RestrictionsField
from hulldown_app.widgets.controls import STRETCH, button, column, dialog_buttons, label, row
from hulldown_app.widgets.language import tr
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.club import Club
from hulldown_core.documents.flick import Physics
from hulldown_core.documents.reader import FileError
from hulldown_core.documents.restrictions import Restrictions
from hulldown_core.documents.skirmish import HouseRules


class ClubProfileDialog(QDialog):
    """Edits the house rules, restrictions, physics and catalog that new files start with. `club` holds the result."""

    def __init__(self, parent: QWidget, club: Club, entries: Catalog) -> None:
        """`entries` are the tanks and cards that could be banned."""
        super().__init__(parent)
        self.setWindowTitle(tr("Club profile"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.club = club
        self._entries = entries
        self.rules = PartForm(HouseRules, self._change_rules)
        self.physics = PartForm(Physics, self._change_physics)
        self.rules.display(club.rules)
        self.physics.display(club.physics)
        self._catalog = label(wrap=True)
        self.restrictions = RestrictionsField(self._restrict)
        self.restrictions.display(club.restrictions, entries)
        self._use_catalog(club.catalog)
        buttons = dialog_buttons(self)
        games = row(
            column(label(tr("Skirmish game"), "heading"), self.rules, self.restrictions, STRETCH),
            column(label(tr("Flick game"), "heading"), self.physics, STRETCH),
            spacing=24,
        )
        catalog = row(
            self._catalog,
            button(tr("Choose a catalog…"), self._choose_catalog),
            button(tr("Use the usual one"), lambda: self._use_catalog("")),
            grow=0,
        )
        about = label(tr("New files start with these. Files that you already have keep their own."), wrap=True)
        self.setLayout(column(about, games, label(tr("Catalog"), "heading"), catalog, buttons, margin=16, spacing=12))
        self.resize(800, 380)

    def _change_rules(self, fields: Changes) -> None:
        self.club = self.club.changed(rules=self.club.rules.changed(**fields))

    def _change_physics(self, fields: Changes) -> None:
        self.club = self.club.changed(physics=self.club.physics.changed(**fields))

    def _restrict(self, restrictions: Restrictions | None) -> None:
        self.club = self.club.changed(restrictions=restrictions)
        self.restrictions.display(restrictions, self._entries)

    def _use_catalog(self, path: str) -> None:
        self.club = self.club.changed(catalog=path)
        self._catalog.setText(path or tr("Hulldown keeps your own tanks, cards and terrain in its folder."))

    def _choose_catalog(self) -> None:
        if path := ask_to_open(self):
            try:
                load_catalog(path)
            except FileError as error:
                tell_error(self, tr("The file could not be opened."), error.message)
            else:
                self._use_catalog(str(path.resolve()))
