"""Choosing between the figures that a file carries and those of the catalog."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from hulldown_app.editors.catalog.entry_form import names_for_ids
from hulldown_app.editors.forms.labels import FIELDS, LENGTHS, VALUES
from hulldown_app.editors.forms.part_form import NONE, Options
from hulldown_app.widgets.controls import STRETCH, column, dialog_buttons, frame, label, scrolling
from hulldown_app.widgets.fields import switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.own_looks import OWN_LOOKS
from hulldown_core.art.paints import PAINTS
from hulldown_core.documents.catalog import Catalog
from hulldown_core.editing.catalog_updates import Difference
from hulldown_core.terrain import TERRAIN_KINDS
from hulldown_core.text import Message, msg


class UpdateDialog(QDialog):
    """Lists the entries that differ, each with a box to tick if it should be updated."""

    def __init__(self, parent: QWidget, differences: list[Difference], catalog: Catalog) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Differences from the catalog"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._differences = differences
        self._ticks = [switch(words(difference.current.name), lambda _: None, on=True) for difference in differences]
        lines = column()
        for difference, tick in zip(differences, self._ticks, strict=True):
            lines.addWidget(tick)
            lines.addWidget(label(_describe(difference, catalog), "muted", wrap=True))
        buttons = dialog_buttons(self, QDialogButtonBox.StandardButton.NoButton)
        buttons.addButton(tr("Update the ticked ones"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.addButton(tr("Keep this file's figures"), QDialogButtonBox.ButtonRole.RejectRole)
        about = label(tr("This file's figure comes first, and then the catalog's."), wrap=True)
        self.setLayout(column(about, scrolling(frame(column(lines, STRETCH))), buttons, margin=16))
        self.resize(560, 420)

    @property
    def ticked(self) -> list[Difference]:
        return [difference for difference, tick in zip(self._differences, self._ticks, strict=True) if tick.isChecked()]


def _describe(difference: Difference, catalog: Catalog) -> str:
    names = names_for_ids(catalog)
    names["looks_like"] = {entry.id: entry.name for entry in (*catalog.tanks, *catalog.cards)}
    names["paint"] = {name: paint.name for name, paint in PAINTS.items()}
    names["like"] = {kind.id: kind.name for kind in TERRAIN_KINDS.values()}
    names["look"] = {look_id: look.name for look_id, look in OWN_LOOKS.items()}
    lines = []
    for field, old, new in difference.changes(catalog):
        if field == "outline":
            lines.append(tr("Its shape differs."))
        else:
            old, new = (_in_words(value, field, names.get(field, VALUES)) for value in (old, new))
            lines.append(tr("{name}: {old} → {new}", name=FIELDS.get(field, field), old=old, new=new))
    return "\n".join(lines) or tr("This file lacks it.")


def _in_words(value: object, field: str, names: Options) -> object:
    match value:
        case None | ():
            return NONE
        case bool():
            return msg("yes") if value else msg("no")
        case float() | int() if field in LENGTHS:
            return msg("{n:length}", n=value)
        case Message():
            return value
        case tuple():
            return [_in_words(part, field, names) for part in value]
        case str() if field not in ("name", "text", "flavour", "aliases"):
            return names.get(value, value)
    return value
