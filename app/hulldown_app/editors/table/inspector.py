"""The fields of the one selected thing."""

from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout, QWidget

from hulldown_app.widgets.controls import STRETCH, column, form, frame, label
from hulldown_app.widgets.fields import NameField, NumberField, length_field
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents.labels import label_for_id
from hulldown_core.documents.model import MAX_LENGTH
from hulldown_core.editing.things import Thing
from hulldown_core.text import Name


class OwnFields(QWidget):
    """The fields that only one game's things have."""

    def display(self, thing_id: str) -> None:
        """Shows those that this thing has."""


class Inspector(QWidget):
    """Shows the selected thing's name and place, and reports it with whatever the user changes."""

    def __init__(self, edited: Callable[[str, Thing], object], own_fields: OwnFields) -> None:
        super().__init__()
        self._edited = edited
        self._thing: Thing | None = None
        self.name = NameField(tr("Name"), self._rename)
        self.x_field = length_field(-MAX_LENGTH, MAX_LENGTH, lambda x: self._move(tr("Move"), x=x))
        self.y_field = length_field(-MAX_LENGTH, MAX_LENGTH, lambda y: self._move(tr("Move"), y=y))
        self.heading = NumberField(-360, 720, lambda heading: self._move(tr("Rotate"), heading=heading), 1, "°")
        self.own_fields = own_fields
        self._form = form(
            (tr("Name"), self.name),
            (tr("From the west"), self.x_field),
            (tr("From the south"), self.y_field),
            (tr("Heading"), self.heading),
        )
        self._fields = frame(column(self._form, own_fields))
        _align_captions(self._fields)
        self._note = label(role="muted", wrap=True)
        self.setLayout(column(self._fields, self._note, STRETCH, margin=4))

    def _rename(self, name: Name) -> None:
        if self._thing:
            self._edited(tr("Rename"), self._thing._replace(name=name or None))

    def _move(self, what: str, **pose: float) -> None:
        if self._thing:
            self._edited(what, self._thing._replace(pose=self._thing.pose._replace(**pose)))

    def display(self, selected: list[Thing]) -> None:
        self._thing = selected[0] if len(selected) == 1 else None
        self._fields.setVisible(self._thing is not None)
        if self._thing:
            self._show(self._thing)
        elif selected:
            self._note.setText(tr("{n} things are selected.", n=len(selected)))
        else:
            self._note.setText(tr("Click a piece on the table to select it."))

    def _show(self, thing: Thing) -> None:
        self._note.setText(tr("It is locked in place.") if thing.locked else "")
        self._fields.setEnabled(not thing.locked)
        self.x_field.display(thing.pose.x)
        self.y_field.display(thing.pose.y)
        self.heading.display(thing.pose.heading)
        self._form.setRowVisible(self.heading, thing.kind in ("piece", "tank", "zone"))
        self.name.setEnabled(thing.nameable)
        self.name.setPlaceholderText(words(label_for_id(thing.key) if thing.nameable and thing.name else thing.label))
        self.name.display(thing.name)
        self.own_fields.display(thing.id)


def _align_captions(fields: QWidget) -> None:
    """So that a game's own fields line up with those above them."""
    captions: list[QWidget] = []
    for layout in fields.findChildren(QFormLayout):
        items = (layout.itemAt(row, QFormLayout.ItemRole.LabelRole) for row in range(layout.rowCount()))
        captions += [caption for item in items if item and (caption := item.widget())]
    widest = max(caption.sizeHint().width() for caption in captions)
    for caption in captions:
        caption.setMinimumWidth(widest)
