"""A club's own piece or kind of terrain: its form, and the dialog that asks for one."""

from collections.abc import Callable
from typing import Final

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QWidget

from hulldown_app.editors.forms.part_form import Changes
from hulldown_app.widgets.controls import STRETCH, button, column, dialog_buttons, form, label, row
from hulldown_app.widgets.fields import ChoiceField, NameField, NumberField, finish_typing, switch
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import picture
from hulldown_core.art.own_looks import OWN_LOOKS, OwnLookId
from hulldown_core.documents.catalog import OwnTerrain
from hulldown_core.editing.own_terrain import look_named
from hulldown_core.terrain import TERRAIN_KINDS
from hulldown_core.text import Text, msg

MOST_OWNED: Final = 99
PICTURE: Final = (120, 96)  # pixels


class TerrainForm(QWidget):
    """A name, what it is like, and three switches, above its picture and its rules."""

    def __init__(self, edited: Callable[[Changes], object]) -> None:
        super().__init__()
        self._edited = edited
        self.name = NameField(tr("Smoke, marsh, the old mill…"), lambda name: edited({"name": name}))
        self.like = ChoiceField[str]([(kind.id, kind.name) for kind in TERRAIN_KINDS.values()], self._set_like)
        self.blocks_sight = switch(tr("Blocks sight"), lambda on: edited({"blocks_sight": on}))
        self.gives_cover = switch(tr("Gives cover"), lambda on: edited({"gives_cover": on}))
        self.passable = switch(tr("Tanks can drive through"), lambda on: edited({"passable": on}))
        self.owned = NumberField(0, MOST_OWNED, lambda count: edited({"owned": int(count)}))
        looks: list[tuple[OwnLookId | None, Text]] = [(None, msg("Its usual look"))]
        looks += [(look_id, look.name) for look_id, look in OWN_LOOKS.items()]
        self.look = ChoiceField(looks, lambda look: edited({"look": look}))
        self._picture = QLabel()
        self._picture.setFixedSize(*PICTURE)
        self._rules = label(role="muted", wrap=True)
        fields = form(
            (tr("Name"), self.name),
            (tr("It is like"), self.like),
            ("", column(self.blocks_sight, self.gives_cover, self.passable, spacing=4)),
            (tr("Looks like"), self.look),
            (tr("Pieces owned"), self.owned),
        )
        self.setLayout(column(fields, row(self._picture, self._rules, spacing=14, grow=1)))

    def _set_like(self, like: str) -> None:
        """The switches start again from that kind's."""
        self._edited({"like": like, "blocks_sight": None, "gives_cover": None, "passable": None})

    def display(self, entry: OwnTerrain) -> None:
        kind = entry.kind
        self.name.display(entry.name)
        self.like.display(entry.like)
        self.look.display(entry.look)
        self.blocks_sight.setChecked(kind.blocks_sight)
        self.gives_cover.setChecked(kind.gives_cover)
        self.passable.setChecked(kind.passable)
        self.owned.display(entry.owned)
        self._picture.setPixmap(picture(kind.drawing(kind.outline), *PICTURE))
        self._rules.setText(words(kind.rules))


class TerrainDialog(QDialog):
    """Edits an entry. It closes once `keep` or `remove` says that it has succeeded, so that no typing is lost."""

    def __init__(
        self,
        parent: QWidget,
        entry: OwnTerrain,
        keep: Callable[[OwnTerrain], bool],
        remove: Callable[[], bool] | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("My terrain"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._entry = entry
        self._keep = keep
        self._suggested: OwnLookId | None = None
        self.form = TerrainForm(self._change)
        buttons = dialog_buttons(self, QDialogButtonBox.StandardButton.Save | QDialogButtonBox.StandardButton.Cancel)
        self._save = buttons.button(QDialogButtonBox.StandardButton.Save)
        self.form.name.textChanged.connect(lambda text: self._save.setEnabled(bool(text.strip())))
        self._save.setEnabled(False)
        bottom = row(STRETCH, buttons)
        if remove:
            bottom.insertWidget(0, button(tr("Remove"), lambda: remove() and self.close()))
        about = label(tr("It is kept in the club's catalog, and is on the palette of every mission."), wrap=True)
        self.setLayout(column(about, self.form, bottom, margin=16, spacing=12))
        self.setMinimumWidth(500)
        self.form.display(entry)
        if not entry.name:
            self.form.name.textEdited.connect(self._suggest_a_look)
        self.form.name.selectAll()

    def _change(self, changes: Changes) -> None:
        self._entry = self._entry.changed(**changes)
        self.form.display(self._entry)

    def _suggest_a_look(self, name: str) -> None:
        """Until the user picks another."""
        if self._entry.look == self._suggested:
            self._suggested = look_named(name)
            self.form.name.report_draft()
            self._change({"look": self._suggested})

    def accept(self) -> None:
        finish_typing()
        self.form.name.report_draft()
        if self._keep(self._entry):
            super().accept()
