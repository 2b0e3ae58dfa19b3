"""A page that gives way to another for a while: the table editor, the sandbox or the platoon builder."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import button, column, frame, label, row
from hulldown_app.widgets.fields import finish_typing
from hulldown_core.documents import Campaign


class HostPage(QStackedWidget):
    def __init__(self, file: OpenFile) -> None:
        super().__init__()
        self.file = file
        self.guest: QWidget | None = None

    @property
    def campaign(self) -> Campaign:
        assert isinstance(self.file.design, Campaign)
        return self.file.design

    def visit(self, guest: QWidget, back: str, title: str, *actions: QWidget) -> None:
        self.come_back()
        self.guest = guest
        bar = row(button(back, self.come_back), label(title, "title", wrap=True), *actions, margin=4, grow=1)
        self.setCurrentIndex(self.addWidget(frame(column(frame(bar, "bar"), guest, spacing=0, grow=1))))

    def come_back(self) -> None:
        finish_typing()
        self.guest = None
        self.setCurrentIndex(0)
        if page := self.widget(1):
            self.removeWidget(page)
            page.deleteLater()
