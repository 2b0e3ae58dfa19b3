"""A form for any part of a document, built from the description of its fields."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Final, NamedTuple, TypeAlias

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QMenu, QPushButton, QSizePolicy, QWidget

from hulldown_app.editors.forms.labels import FIELDS, LENGTHS, SUFFIXES, VALUES
from hulldown_app.widgets.controls import form, literal, row, tooltip
from hulldown_app.widgets.fields import ChoiceField, NameField, NumberField, length_field, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents.field_specs import FieldSpec, field_specs
from hulldown_core.documents.model import Model
from hulldown_core.formats.spreadsheet.cells import parse_names
from hulldown_core.text import Name, Text, msg

Options: TypeAlias = Mapping[Any, Text]  # the values that a field may have, and the words for each
Changes: TypeAlias = Mapping[str, object]  # new values for some fields of a part
Edited: TypeAlias = Callable[[object], object]  # is given a field's new value

NONE: Final = "—"
MODIFIERS: Final = range(-5, 6)  # offered for a list of whole numbers


class _Input(NamedTuple):
    widget: QWidget
    display: Callable[[Any], object]
    offer: Callable[[Options], object] = lambda _: None


class PartForm(QWidget):
    """A row for each field of a model, with the input that suits the field's type."""

    def __init__(
        self,
        model: type[Model],
        edited: Callable[[Changes], object],
        only: Iterable[str] | None = None,
        options: Mapping[str, Options] | None = None,
        beside: Mapping[str, QWidget] | None = None,
    ) -> None:
        """`edited` is given the changed field. `options` names what each field that holds an id may be.

        `beside` has a widget to share the row of any field.
        """
        super().__init__()
        self.model = model
        self._edited = edited
        self._inputs: dict[str, _Input] = {}
        specs = field_specs(model)
        names = only or [name for name in specs if name in FIELDS and name != "effects"]  # effects have a PartList
        for name in names:
            spec = specs[name]
            offered = options[name] if options and name in options else _own_options(spec)
            self._inputs[name] = _input_for(spec, offered is not None, partial(self._report, name))
            self._inputs[name].offer(offered or {})
        self.fields = {name: field.widget for name, field in self._inputs.items()}
        rows: list[tuple[str, QWidget | QLayout]] = []
        for name, widget in self.fields.items():
            caption = words(FIELDS[name])
            widget.setAccessibleName(caption)
            rows.append((caption, row(widget, beside[name], grow=0) if beside and name in beside else widget))
        self._in_row = {name: part for name, (_, part) in zip(self.fields, rows, strict=True)}
        self._rows = form(*rows)
        self.setLayout(self._rows)

    def show_rows(self, names: Iterable[str], shown: bool) -> None:
        for name in names:
            self._rows.setRowVisible(self._in_row[name], shown)

    def put_under(self, name: str, widget: QWidget) -> None:
        """In a row of its own, as wide as the form."""
        self._rows.insertRow(list(self.fields).index(name) + 1, widget)

    def offer(self, options: Mapping[str, Options]) -> None:
        """New options for the fields that were given some."""
        for name in options.keys() & self._inputs.keys():
            self._inputs[name].offer(options[name])

    def display(self, part: Model) -> None:
        for name, field in self._inputs.items():
            field.display(getattr(part, name))

    def _report(self, name: str, value: object) -> None:
        self._edited({name: value})


def _own_options(spec: FieldSpec) -> Options | None:
    if spec.options:
        return {value: VALUES.get(value, str(value)) for value in spec.options}
    if spec.many and spec.kind == "whole":
        return {modifier: msg("{n:+}", n=modifier) for modifier in MODIFIERS}
    return None


def _input_for(spec: FieldSpec, has_options: bool, edited: Edited) -> _Input:
    if spec.name == "aliases":
        names = NameField("", lambda text: edited(parse_names(words(text))))
        return _Input(names, lambda chosen: names.display("; ".join(chosen)))
    if spec.many:
        several = _MultipleChoice(edited)
        return _Input(several, several.display, several.offer)
    if has_options:
        return _choice_input(spec, edited)
    if spec.kind == "switch":
        box = switch("", edited)
        return _Input(box, box.setChecked)
    if spec.kind in ("id", "words"):
        return _text_input(spec, edited)
    if spec.name in LENGTHS:
        length = length_field(spec.least, spec.most, edited)
        return _Input(length, length.display)
    return _number_input(spec, edited)


def _choice_input(spec: FieldSpec, edited: Edited) -> _Input:
    field = ChoiceField[object]([], edited)
    blank: Options = {None: NONE} if spec.optional else {}
    return _Input(field, field.display, lambda options: field.offer({**blank, **options}.items()))


def _text_input(spec: FieldSpec, edited: Edited) -> _Input:
    def report(text: Name) -> None:
        edited(None if spec.optional and not text else text)

    field = NameField("", report)
    field.takes_any_text = spec.kind == "words"
    return _Input(field, field.display)


def _number_input(spec: FieldSpec, edited: Edited) -> _Input:
    """In an optional field, one step below the least value stands for none."""
    lowest = spec.least - 1 if spec.optional else spec.least
    whole = spec.kind == "whole"

    def report(number: float) -> None:
        if number < spec.least:
            edited(None)
        else:
            edited(int(number) if whole else number)

    field = NumberField(lowest, spec.most, report, decimals=0 if whole else 3)
    field.setSuffix(SUFFIXES.get(spec.name, ""))
    field.setSingleStep(1 if whole else 0.05)
    if spec.optional:
        field.setSpecialValueText(NONE)
    return _Input(field, lambda value: field.display(lowest if value is None else value))


class _MultipleChoice(QPushButton):
    """A button that lists the chosen values, and opens a menu in which to tick them."""

    def __init__(self, edited: Edited) -> None:
        super().__init__()
        self._options: Options = {}
        self._edited = edited
        self._chosen: tuple[object, ...] = ()
        self.setAutoDefault(False)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(150)
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self.setMenu(self._menu)

    def offer(self, options: Options) -> None:
        self._options = options

    def _fill_menu(self) -> None:
        self._menu.clear()
        for value, name in self._options.items():
            action = self._menu.addAction(literal(words(name)), partial(self._toggle, value))
            action.setCheckable(True)
            action.setChecked(value in self._chosen)

    def _toggle(self, value: object) -> None:
        if value in self._chosen:
            self._edited(tuple(other for other in self._chosen if other != value))
        else:
            self._edited((*self._chosen, value))

    def display(self, chosen: tuple[object, ...]) -> None:
        self._chosen = chosen
        names = [self._options.get(value, str(value)) for value in chosen]
        text = tr("{parts:,}", parts=names) or NONE
        self.setText(literal(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, 210)))
        self.setToolTip(tooltip(text))
