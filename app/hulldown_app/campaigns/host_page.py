"""A page that gives way to another for a while: the table editor, the sandbox or the platoon builder."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import button, column, frame, label, row
from hulldown_app.widgets.fields import finish_typing
from hulldown_core.documents import Campaign


def campaign_in(file: OpenFile) -> Campaign:
    assert isinstance(file.design, Campaign)
    return file.design


class HostPage(QStackedWidget):
    """A campaign's page, which shows its own widget first and at most one guest in its place."""

    def __init__(self, file: OpenFile) -> None:
        super().__init__()
        self.file = file
        self.guest: QWidget | None = None

    @property
    def campaign(self) -> Campaign:
        return campaign_in(self.file)

    @property
    def file_to_share(self) -> OpenFile:
        return self.file

    def visit(self, guest: QWidget, back: str, title: str, *actions: QWidget) -> None:
        """Shows the guest under a bar that has a button to come back, the title and the actions."""
        self.come_back()
        self.guest = guest
        bar = row(button(back, self.come_back), label(title, "title", wrap=True), *actions, margin=4, grow=1)
        page = frame(column(frame(bar, "bar"), guest, spacing=0, grow=1))
        self.addWidget(page)
        self.setCurrentWidget(page)

    def come_back(self) -> None:
        finish_typing()
        self.guest = None
        self.setCurrentIndex(0)
        if page := self.widget(1):
            self.removeWidget(page)
            page.deleteLater()
