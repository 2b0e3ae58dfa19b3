"""How much of its limit a platoon has spent."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from hulldown_app.widgets import theme

HEIGHT = 12  # pixels


class PointsBar(QWidget):
    """Not a QProgressBar, which repaints the window the moment that it is set, half way through an edit."""

    def __init__(self) -> None:
        super().__init__()
        self._points = 0
        self._limit = 0
        self.setFixedHeight(HEIGHT)

    def display(self, points: int, limit: int) -> None:
        self._points = points
        self._limit = limit
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        shades = theme.shades()
        spent = min(1, max(0, self._points) / max(self._limit, 1))
        colour = shades.error if self._points > self._limit else shades.heading
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for share, fill in ((1, shades.line), (spent, colour)):
                painter.setBrush(QColor(fill))
                painter.drawRoundedRect(QRectF(0, 0, share * self.width(), HEIGHT), HEIGHT / 2, HEIGHT / 2)
