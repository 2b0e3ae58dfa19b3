"""The box that searches the catalog, and from which the keyboard builds a whole list."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from hulldown_app.widgets.language import tr

_UP_OR_DOWN: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_LEFT_OR_RIGHT: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_FOR_THE_FILE = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class SearchBox(QLineEdit):
    """It keeps the focus while its keys work the list below it. Each signal has a step of -1 or 1."""

    row_stepped = Signal(int)
    tab_stepped = Signal(int)
    tank_stepped = Signal(int)

    def __init__(self) -> None:
        super().__init__(clearButtonEnabled=True)
        self.setAccessibleName(tr("Search"))
        self.setPlaceholderText(tr("Search ({keys})", keys=find_keys()))

    def take_focus(self) -> None:
        """What is typed next replaces what is there."""
        self.setFocus()
        self.selectAll()

    def event(self, event: QEvent) -> bool:
        """Undo takes back the tank that Enter has just added, and not the typing."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            return not any(map(event.matches, _FOR_THE_FILE)) and super().event(event)
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        with_control = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if key in _UP_OR_DOWN:
            stepped = self.tank_stepped if with_control else self.row_stepped
            stepped.emit(_UP_OR_DOWN[key])
        elif key in _LEFT_OR_RIGHT and self.selectedText() == self.text():  # nothing is being typed
            self.tab_stepped.emit(_LEFT_OR_RIGHT[key])
        elif key == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            super().keyPressEvent(event)


def find_keys() -> str:
    """As this system writes them: Ctrl+F, or ⌘F."""
    return _written(QKeySequence(QKeySequence.StandardKey.Find))


def keys_hint() -> str:
    control = _written(QKeySequence("Ctrl+F")).removesuffix("F")
    return tr("↑↓ choose · Enter add · ←→ other tab · {control}↑↓ other tank", control=control)


def _written(keys: QKeySequence) -> str:
    return keys.toString(QKeySequence.SequenceFormat.NativeText)
