"""Issues that one click can mend, each beside its button."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from hulldown_app.widgets.controls import STRETCH, button, column, label, relabel, row
from hulldown_app.widgets.language import words
from hulldown_app.widgets.rows import Rows
from hulldown_core.text import Text


class Notice(NamedTuple):
    """What is amiss, and the way out."""

    cause: Text
    remedy: Text
    mend: Callable[[], object]


class NoticeRow(QFrame):
    """One notice. In a narrow place its button goes underneath."""

    def __init__(self, narrow: bool) -> None:
        super().__init__()
        self.setProperty("role", "notice")
        self._mend: Callable[[], object] = lambda: None
        self.cause = label(wrap=True)
        self.button = button("", lambda: self._mend())
        if narrow:
            self.setLayout(column(self.cause, row(self.button, STRETCH), margin=6, spacing=4))
        else:
            self.setLayout(row(self.cause, self.button, margin=6, grow=0))

    def display(self, notice: Notice) -> None:
        self._mend = notice.mend
        self.cause.setText(words(notice.cause))
        relabel(self.button, words(notice.remedy))


class Notices(Rows[NoticeRow]):
    """Takes no room while there are none."""

    def __init__(self, narrow: bool = False) -> None:
        super().__init__(lambda _: NoticeRow(narrow), spacing=2)

    def display(self, notices: Sequence[Notice]) -> None:
        for bar, notice in self.paired_with(notices):
            bar.display(notice)
