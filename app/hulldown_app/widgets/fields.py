"""Inputs that report only what the user does: showing them a value never comes back as an edit."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt, QTimer
from PySide6.QtGui import QFocusEvent, QValidator, QWheelEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QComboBox, QDoubleSpinBox, QLineEdit, QPlainTextEdit, QToolTip

from hulldown_app.widgets.controls import literal, tooltip
from hulldown_app.widgets.language import language, unit, words
from hulldown_app.widgets.typed_numbers import NumberFormat, read_number
from hulldown_core.documents.blank import is_stock_name
from hulldown_core.text import UNITS, Name, Text, UserError, msg, reworded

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
        self.takes_any_text = True  # otherwise a half-typed text may be refused, so it is not reported
        self.editingFinished.connect(self._report)

    def display(self, name: Name | None) -> None:
        """Whatever is being typed stays, unless the name itself has changed."""
        if self.isModified() and (name or "") == self._name:
            return
        self._name = name or ""
        if self.text() != words(self._name):
            self.setText(words(self._name))
            self.setCursorPosition(0)

    def report_draft(self) -> None:
        """Reports what has been typed so far, and leaves the typing as it is."""
        if self.isModified() and self.takes_any_text:
            self._edited(self._typed_name())

    def _typed_name(self) -> Name:
        return self.text() if is_stock_name(self._name) else reworded(self._name, language(), self.text())

    def _report(self) -> None:
        typed = self.isModified()
        self.setModified(False)
        if typed and self.text() != words(self._name):
            self._edited(self._typed_name())


class ProseField(QPlainTextEdit):
    """Like NameField, for several lines."""

    def __init__(self, placeholder: str, edited: Callable[[Name], object]) -> None:
        super().__init__(placeholderText=placeholder, tabChangesFocus=True)
        self.setAccessibleName(placeholder)
        self._name: Name = ""
        self._edited = edited

    def display(self, name: Name | None) -> None:
        if (name or "") != self._name:
            self._name = name or ""
            if self.toPlainText() != words(self._name):
                self.setPlainText(words(self._name))

    def report_draft(self) -> None:
        if self.document().isModified():
            self._edited(reworded(self._name, language(), self.toPlainText()))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.document().isModified():
            self.document().setModified(False)
            self._edited(reworded(self._name, language(), self.toPlainText()))


class NumberField(QDoubleSpinBox):
    """A spin box that takes any text, and then either reads it or says why not: a dropped key would change the number.

    `unit` is how much of the value one shown unit is: 10 shows millimetres as centimetres.
    """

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
        self._refusal = ""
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
        """Whatever is being typed stays, unless the number itself has changed."""
        shown = amount / self._unit
        if round(shown, self.decimals()) != self.value():
            with QSignalBlocker(self):
                self.setValue(shown)

    def _read(self, text: str) -> float:
        """Raises UserError."""
        if text and text == self.specialValueText():
            return self.minimum()
        bare = text.removeprefix(self.prefix()).removesuffix(self.suffix())
        bare = bare.replace(self.specialValueText(), "").strip()  # a number may be typed beside the word for none
        expected = NumberFormat(
            self.locale().decimalPoint(), not self.decimals(), self.maximum(), self.suffix().strip()
        )
        number = round(read_number(bare, expected), self.decimals()) + 0.0  # which turns −0 into 0
        if not self.minimum() <= number <= self.maximum():
            least = self.textFromValue(self.minimum())
            most = self.textFromValue(self.maximum()) + self.suffix()
            raise UserError(msg("“{text}” is not between {least} and {most}.", text=bare, least=least, most=most))
        return number

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        try:
            self._read(text)
        except UserError:
            return QValidator.State.Intermediate, text, position
        return QValidator.State.Acceptable, text, position

    def valueFromText(self, text: str) -> float:
        try:
            return self._read(text)
        except UserError:
            return self.value()

    def fixup(self, text: str) -> str:
        """Qt calls this when typing ends on text that cannot be read, and then puts the last value back."""
        try:
            self._read(text)
        except UserError as error:
            self._refusal = words(error.message)
            QTimer.singleShot(0, self, self._tell_refusal)  # the key or the click that ended it would hide a tip
        return text

    def _tell_refusal(self) -> None:
        QToolTip.showText(self.mapToGlobal(self.rect().bottomLeft()), tooltip(self._refusal), self)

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
        self._texts: list[str] = []
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.offer(options)
        self.activated.connect(lambda: edited(self.chosen))

    @property
    def chosen(self) -> T:
        return self._values[self.currentIndex()]

    def offer(self, options: Iterable[tuple[T, Text]]) -> None:
        """Replaces the options, unless they read the same."""
        offered = list(options)
        self._values = [value for value, _ in offered]
        texts = [words(text) for _, text in offered]
        if texts != self._texts:
            self._texts = texts
            self.clear()
            self.addItems(texts)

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
