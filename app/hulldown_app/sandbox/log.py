"""The story of the game so far."""

from html import escape

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QTextEdit

from hulldown_app.look import theme
from hulldown_app.look.language import tr, words
from hulldown_core.art.markers import Livery
from hulldown_core.match import Event

_STYLES = {
    "turn": "font-weight: bold; font-size: large; margin-top: 8px",
    "phase": f"font-weight: bold; color: {theme.ACCENT}; margin-top: 5px",
    "action": "margin-top: 2px",
    "detail": f"color: {theme.MUTED}; margin-left: 14px",
    "damage": f"color: {theme.ERROR}; margin-left: 14px",
    "result": "font-weight: bold; margin-top: 8px",
}


class Log(QTextEdit):
    def __init__(self, liveries: list[Livery]) -> None:
        super().__init__(readOnly=True)
        self.setAccessibleName(tr("Log"))
        self.document().setDefaultStyleSheet("p { margin: 0 }")
        self._liveries = liveries
        self._shown: list[Event] = []

    def display(self, events: list[Event]) -> None:
        if events[: len(self._shown)] != self._shown:
            self.clear()
            self._shown = []
        for event in events[len(self._shown) :]:
            self.append(self._paragraph(event))
        self._shown = events
        self.moveCursor(QTextCursor.MoveOperation.End)

    def _paragraph(self, event: Event) -> str:
        mark = ""
        if event.kind == "action" and event.side is not None:
            colour, symbol = self._liveries[event.side]
            mark = f'<span style="color: {colour}">{symbol}</span> '
        return f'<p style="{_STYLES[event.kind]}">{mark}{escape(words(event.message))}</p>'
