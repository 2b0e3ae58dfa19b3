"""Inputs that report only what the user does: showing them a value never comes back as an edit."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QDoubleSpinBox, QLineEdit, QPlainTextEdit

from hulldown_app.widgets.controls import literal
from hulldown_app.widgets.language import language, unit, words
from hulldown_core.text import UNITS, Name, Text, reworded

T = TypeVar("T")


def finish_typing() -> None:
    """A field reports when it loses the focus, so take the focus away before saving, closing or undoing."""
    if focused := QApplication.focusWidget():
        focused.clearFocus()
        focused.setFocus()


class NameField(QLineEdit):
    """One line of text. Of a name given in several languages, it edits the window's."""

    def __init__(self, placeholder: str, edited: Callable[[Name], object]) -> None:
        super().__init__(placeholderText=placeholder)
        self.setAccessibleName(placeholder)
        self._name: Name = ""
        self._edited = edited
        self.editingFinished.connect(self._report)

    def display(self, name: Name | None) -> None:
        self._name = name or ""
        if self.text() != words(self._name):
            self.setText(words(self._name))
            self.setCursorPosition(0)

    def _report(self) -> None:
        if self.isModified() and self.text() != words(self._name):
            self.setModified(False)
            self._edited(reworded(self._name, language(), self.text()))


class ProseField(QPlainTextEdit):
    """Like NameField, for several lines."""

    def __init__(self, placeholder: str, edited: Callable[[Name], object]) -> None:
        super().__init__(placeholderText=placeholder, tabChangesFocus=True)
        self.setAccessibleName(placeholder)
        self._name: Name = ""
        self._edited = edited

    def display(self, name: Name | None) -> None:
        if name != self._name:
            self._name = name or ""
            self.setPlainText(words(self._name))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.document().isModified():
            self.document().setModified(False)
            self._edited(reworded(self._name, language(), self.toPlainText()))


class NumberField(QDoubleSpinBox):
    """A spin box. `unit` is how much of the value one shown unit is: 10 shows millimetres as centimetres."""

    def __init__(
        self,
        least: float,
        most: float,
        edited: Callable[[float], object],
        decimals: int = 0,
        suffix: str = "",
        unit: float = 1,
    ) -> None:
        super().__init__()
        self._unit = unit
        self.setDecimals(decimals)
        self.setRange(least / unit, most / unit)
        self.setSuffix(suffix)
        self.setValue(max(0, least / unit))
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumWidth(56)
        self.valueChanged.connect(lambda: edited(self.amount))

    @property
    def amount(self) -> float:
        return round(self.value() * self._unit, 6)

    def display(self, amount: float) -> None:
        with QSignalBlocker(self):
            self.setValue(amount / self._unit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A point and a comma both mean the decimal separator, whichever the language writes."""
        if event.text() in (".", ","):
            self.lineEdit().insert(self.locale().decimalPoint())
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling a panel must not change whatever passes under the pointer."""
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


def length_field(least: float, most: float, edited: Callable[[float], object]) -> NumberField:
    """Takes and reports millimetres, and shows the user's unit."""
    millimetres, decimals = UNITS[unit()]
    field = NumberField(least, most, edited, decimals, f" {unit()}", millimetres)
    field.setSingleStep(1 if unit() == "cm" else 0.25)
    return field


class ChoiceField(QComboBox, Generic[T]):
    """A drop-down of values, each shown by its own words."""

    def __init__(self, options: Iterable[tuple[T, Text]], edited: Callable[[T], object]) -> None:
        super().__init__()
        self._values: list[T] = []
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.offer(options)
        self.activated.connect(lambda: edited(self.chosen))

    @property
    def chosen(self) -> T:
        return self._values[self.currentIndex()]

    def offer(self, options: Iterable[tuple[T, Text]]) -> None:
        """Replaces the options."""
        self.clear()
        self._values = []
        for value, text in options:
            self._values.append(value)
            self.addItem(words(text))

    def display(self, value: T) -> None:
        self.setCurrentIndex(self._values.index(value) if value in self._values else -1)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def switch(text: str, edited: Callable[[bool], object], on: bool = False) -> QCheckBox:
    """A check box."""
    widget = QCheckBox(literal(text))
    widget.setChecked(on)
    widget.clicked.connect(lambda: edited(widget.isChecked()))
    return widget
