"""A ring on whatever has the keyboard's focus: one mark, for Qt's controls and our own alike."""

from functools import cache

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QApplication, QCheckBox, QPushButton, QRadioButton, QTabBar, QWidget
from shiboken6 import isValid

from hulldown_app.widgets import theme

WIDTH = 2  # pixels
RADIUS = 4


class FocusRing(QWidget):
    """It lies over its control, inside its edge, so that no neighbour can hide it."""

    def __init__(self, control: QWidget) -> None:
        super().__init__(control)
        self._control = control
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(control.size())
        control.installEventFilter(self)
        self.show()

    def remove(self) -> None:
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.resize(self._control.size())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        control = self._control
        edge = QRectF(control.tabRect(control.currentIndex()) if isinstance(control, QTabBar) else self.rect())
        shades = theme.shades()
        # The lining parts it from a face of about its own lightness. It would cut into a tick box.
        lining = [] if isinstance(control, QCheckBox | QRadioButton) else [(shades.panel, WIDTH + 1)]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for colour, width in (*lining, (shades.focus, WIDTH)):
                painter.setPen(QPen(QColor(colour), width))
                inset = width / 2
                painter.drawRoundedRect(edge.adjusted(inset, inset, -inset, -inset), RADIUS, RADIUS)


_shown: list[FocusRing] = []  # one at most


@cache
def follow_the_focus() -> None:
    """Once for the application, however often it is called."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.focusChanged.connect(_move_the_ring)


def _move_the_ring(_: QWidget | None, focused: QWidget | None) -> None:
    if _shown and isValid(old := _shown.pop()):  # it dies with its control
        old.remove()
    if focused and _wants_a_ring(focused):
        _shown.append(FocusRing(focused))


def _wants_a_ring(widget: QWidget) -> bool:
    is_tab_stop = bool(widget.focusPolicy() & Qt.FocusPolicy.TabFocus)
    if not is_tab_stop or widget.window().windowType() == Qt.WindowType.Popup:
        return False
    if isinstance(widget, QPushButton | QTabBar) or widget.property("canvas"):
        # These come by the focus at every turn, which only those who use Tab need to be told.
        uses_tab = widget.window().testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        return uses_tab and not QApplication.mouseButtons()
    return True
