"""The club profile's dialog."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from hulldown_app.dialogs.questions import ask_to_open, tell_error
from hulldown_app.editors.forms.part_form import PartForm
from hulldown_app.preferences import load_catalog
from hulldown_app.widgets.controls import STRETCH, button, column, dialog_buttons, label, row
from hulldown_app.widgets.language import tr
from hulldown_core.documents.club import Club
from hulldown_core.documents.flick import Physics
from hulldown_core.documents.reader import FileError
from hulldown_core.documents.skirmish import HouseRules


class ClubProfileDialog(QDialog):
    def __init__(self, parent: QWidget, club: Club) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Club profile"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.club = club
        self.rules, self.physics = (
            PartForm(HouseRules, partial(self._alter, "rules")),
            PartForm(Physics, partial(self._alter, "physics")),
        )
        self.rules.display(club.rules)
        self.physics.display(club.physics)
        self._catalog = label(wrap=True)
        self._use(club.catalog)
        buttons = dialog_buttons(self)
        games = row(
            column(label(tr("Skirmish game"), "heading"), self.rules, STRETCH),
            column(label(tr("Flick game"), "heading"), self.physics, STRETCH),
            spacing=24,
        )
        catalog = row(
            self._catalog,
            button(tr("Choose a catalog…"), self._browse),
            button(tr("Use the bundled one"), lambda: self._use("")),
            grow=0,
        )
        about = label(tr("New files start with these. Files that you already have keep their own."), wrap=True)
        self.setLayout(column(about, games, label(tr("Catalog"), "heading"), catalog, buttons, margin=16, spacing=12))
        self.resize(800, 380)

    def _alter(self, part: str, fields: dict[str, Any]) -> None:
        self.club = self.club.changed(**{part: getattr(self.club, part).changed(**fields)})

    def _use(self, path: str) -> None:
        self.club = self.club.changed(catalog=path)
        self._catalog.setText(path or tr("The bundled catalog"))

    def _browse(self) -> None:
        if path := ask_to_open(self):
            try:
                load_catalog(path)
            except FileError as error:
                tell_error(self, tr("The file could not be opened."), error.message)
            else:
                self._use(str(path.resolve()))
