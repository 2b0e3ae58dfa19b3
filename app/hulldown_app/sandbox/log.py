"""The story of the game so far."""

from typing import NamedTuple

from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.markers import Livery
from hulldown_core.match import Event
from hulldown_core.match.prompts import EventKind


class _EventStyle(NamedTuple):
    colour: str
    bold: bool = False
    space_above: int = 0
    indent: int = 0


def _style_of(kind: EventKind) -> _EventStyle:
    shades = theme.shades()
    match kind:
        case "turn" | "result":
            return _EventStyle(shades.ink, bold=True, space_above=10)
        case "phase":
            return _EventStyle(shades.heading, bold=True, space_above=5)
        case "action":
            return _EventStyle(shades.ink, space_above=3)
        case "detail":
            return _EventStyle(shades.muted, indent=14)
        case "damage":
            return _EventStyle(shades.error, indent=14)


class Log(QTextEdit):
    """Lists the events, and writes only the new ones while the game goes forward."""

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
        style = _style_of(event.kind)
        block = QTextBlockFormat()
        block.setTopMargin(style.space_above)
        block.setLeftMargin(style.indent)
        if not cursor.atStart():
            cursor.insertBlock(block)
        if event.kind == "action" and event.side is not None:
            livery = self._liveries[event.side]
            cursor.insertText(f"{livery.symbol} ", _char_format(theme.legible(livery.colour), bold=False))
        cursor.insertText(words(event.message), _char_format(style.colour, style.bold))


def _char_format(colour: str, bold: bool) -> QTextCharFormat:
    char_format = QTextCharFormat()
    char_format.setForeground(QColor(colour))
    char_format.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    return char_format
