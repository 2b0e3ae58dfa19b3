"""Keeping the keyboard's focus in order while widgets come and go."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QWidget


def has_focus_within(widget: QWidget) -> bool:
    focused = QApplication.focusWidget()
    return focused is not None and widget.isAncestorOf(focused)


def keep_focus_near(leaving: QWidget, container: QWidget) -> None:
    """Qt would pass the focus of a widget that goes to some other, and scroll to wherever that is."""
    if has_focus_within(leaving):
        container.setFocus()


def order_tab_stops(container: QWidget, parts: Iterable[QWidget]) -> None:
    """Makes Tab visit the parts where their container is. Left alone, Qt visits the newest widgets last."""
    stops = [container]
    for part in parts:
        stops += _tab_stops(part)
    # Qt orders only what can take the focus, and containers must keep their place for what is added to them later.
    containers = [stop for stop in stops if stop.focusPolicy() == Qt.FocusPolicy.NoFocus]
    for stop in containers:
        stop.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    for stop, following in pairwise(stops):
        QWidget.setTabOrder(stop, following)
    for stop in containers:
        stop.setFocusPolicy(Qt.FocusPolicy.NoFocus)


def _tab_stops(widget: QWidget) -> Iterator[QWidget]:
    """The widget and all that is in it, except for labels, in the order in which they were put there."""
    if not isinstance(widget, QLabel):
        yield widget
    if widget.layout():
        for child in widget.children():
            if isinstance(child, QWidget) and not child.isWindow():
                yield from _tab_stops(child)
