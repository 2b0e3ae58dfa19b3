"""A line above a page, which interrupts nothing."""

from PySide6.QtWidgets import QPushButton

from hulldown_app.widgets.controls import Placeholder, button, frame, label, row
from hulldown_app.widgets.language import tr


class NoticeBar(Placeholder):
    """Shows the latest notice until it is dismissed."""

    def __init__(self) -> None:
        super().__init__()
        self.hide()

    def say(self, notice: str, *actions: QPushButton) -> None:
        dismiss = button("✕", self.hide, "quiet", tr("Dismiss"))
        self.hold(frame(row(label(notice, wrap=True), *actions, dismiss, margin=6, grow=0), "notice"))
        self.show()
