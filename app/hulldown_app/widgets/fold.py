"""A heading that shows and hides what is under it."""

from PySide6.QtWidgets import QWidget

from hulldown_app.widgets.controls import STRETCH, button, column, relabel, row


class Fold(QWidget):
    """Keeps what few people need out of the way."""

    def __init__(self, title: str, content: QWidget, unfolded: bool = False) -> None:
        super().__init__()
        self._title, self._content = title, content
        self.heading = button(title, lambda: self.unfold(content.isHidden()), "quiet")
        self.setLayout(column(row(self.heading, STRETCH), content, spacing=4))
        self.unfold(unfolded)

    def unfold(self, unfolded: bool = True) -> None:
        self._content.setVisible(unfolded)
        relabel(self.heading, f"{'▾' if unfolded else '▸'} {self._title}")
