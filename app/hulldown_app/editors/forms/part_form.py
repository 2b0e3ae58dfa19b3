"""A form for any part of a document, built from the description of its fields."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from hulldown_app.editors.forms.labels import FIELDS, LENGTHS, VALUES
from hulldown_app.widgets.controls import form, literal, tooltip
from hulldown_app.widgets.fields import ChoiceField, NameField, NumberField, length_field, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents.field_specs import FieldSpec, field_specs
from hulldown_core.documents.model import Model
from hulldown_core.text import Text, msg

Options = Mapping[Any, Text]


class PartForm(QWidget):
    def __init__(
        self,
        model: type[Model],
        edited: Callable[[dict[str, Any]], object],
        only: Iterable[str] | None = None,
        options: Mapping[str, Options] | None = None,
    ) -> None:
        """`edited` is given the changed field. `options` names what each field that holds an id may be."""
        super().__init__()
        self.fields: dict[str, Any] = {}
        self._shows: dict[str, Callable[[Any], object]] = {}
        described = field_specs(model)
        for name in only or (name for name in described if name in FIELDS and name != "effects"):
            blank = described[name]
            offered = (options or {}).get(name, {value: VALUES.get(value, str(value)) for value in blank.options})
            self.fields[name], self._shows[name] = _field(blank, offered, partial(_report, edited, name))
        self.setLayout(form(*((words(FIELDS[name]), field) for name, field in self.fields.items())))

    def display(self, part: Model) -> None:
        for name, show in self._shows.items():
            show(getattr(part, name))


def _report(edited: Callable[[dict[str, Any]], object], name: str, value: object) -> None:
    edited({name: value})


def _field(
    blank: FieldSpec, options: Options, edited: Callable[[Any], object]
) -> tuple[QWidget, Callable[[Any], object]]:
    if blank.many:
        several = _MultipleChoice(
            options or {n: msg("{n:+}", n=n) for n in range(-5, 6) if blank.kind == "whole"}, edited
        )
        return several, several.display
    if options:
        choice = ChoiceField[Any]([*[(None, "—")] * blank.optional, *options.items()], edited)
        return choice, choice.display
    if blank.kind == "switch":
        box = switch("", edited)
        return box, box.setChecked
    if blank.kind in ("id", "words"):
        line = NameField("", lambda text: edited(text or (None if blank.optional else text)))
        return line, line.display
    if blank.name in LENGTHS:
        length = length_field(blank.least, blank.most, edited)
        return length, length.display
    # One step below the least value stands for none.
    least, whole = blank.least - blank.optional, blank.kind == "whole"
    number = NumberField(
        least, blank.most, lambda n: edited(None if n < blank.least else int(n) if whole else n), 0 if whole else 3
    )
    number.setSingleStep(1 if whole else 0.05)
    number.setSpecialValueText("—" * blank.optional)
    return number, lambda value: number.display(least if value is None else value)


class _MultipleChoice(QPushButton):
    def __init__(self, options: Options, edited: Callable[[Any], object]) -> None:
        super().__init__()
        self._options, self._edited = options, edited
        self._chosen: tuple[Any, ...] = ()
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(150)
        menu = QMenu(self)
        self._ticks = {
            value: menu.addAction(literal(words(name)), partial(self._toggle, value)) for value, name in options.items()
        }
        self.setMenu(menu)

    def _toggle(self, value: object) -> None:
        self._edited(tuple(v for v in self._chosen if v != value) if value in self._chosen else (*self._chosen, value))

    def display(self, chosen: tuple[Any, ...]) -> None:
        self._chosen = chosen
        text = tr("{parts:,}", parts=[self._options.get(value, str(value)) for value in chosen]) or "—"
        self.setText(literal(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 210)))
        self.setToolTip(tooltip(text))
        for value, tick in self._ticks.items():
            tick.setCheckable(True)
            tick.setChecked(value in chosen)
