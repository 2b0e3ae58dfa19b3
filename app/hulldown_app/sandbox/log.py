"""The story of the game so far."""

from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.markers import Livery
from hulldown_core.match import Event

# For each kind of event: its shade, whether it is bold, and the room above it and to its left.
_STYLES = {
    "turn": ("ink", True, 10, 0),
    "phase": ("heading", True, 5, 0),
    "action": ("ink", False, 3, 0),
    "detail": ("muted", False, 0, 14),
    "damage": ("error", False, 0, 14),
    "result": ("ink", True, 10, 0),
}


class Log(QTextEdit):
    def __init__(self, liveries: list[Livery]) -> None:
        super().__init__(readOnly=True)
        self.setAccessibleName(tr("Log"))
        self.setUndoRedoEnabled(False)
        self._liveries = liveries
        self._shown: list[Event] = []

    def display(self, events: list[Event]) -> None:
        if events[: len(self._shown)] != self._shown:
            self.clear()
            self._shown = []
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.beginEditBlock()
        for event in events[len(self._shown) :]:
            self._write(cursor, event)
        cursor.endEditBlock()
        self._shown = events
        self.moveCursor(QTextCursor.MoveOperation.End)

    def _write(self, cursor: QTextCursor, event: Event) -> None:
        shade, bold, above, indent = _STYLES[event.kind]
        block = QTextBlockFormat()
        block.setTopMargin(above)
        block.setLeftMargin(indent)
        if not cursor.atStart():
            cursor.insertBlock(block)
        if event.kind == "action" and event.side is not None:
            livery = self._liveries[event.side]
            cursor.insertText(f"{livery.symbol} ", _ink(theme.legible(livery.colour), False))
        cursor.insertText(words(event.message), _ink(getattr(theme.shades(), shade), bold))


def _ink(colour: str, bold: bool) -> QTextCharFormat:
    ink = QTextCharFormat()
    ink.setForeground(QColor(colour))
    ink.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    return ink
