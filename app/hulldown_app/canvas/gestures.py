"""Telling a mouse's wheel from two fingers on a trackpad, which reach Qt as the same kind of event."""

from typing import Final, NamedTuple

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QWheelEvent

ZOOM_STEP: Final = 1.25  # for one notch of a wheel
NOTCH: Final = 120  # in the units of QWheelEvent.angleDelta
FINEST_CLICK: Final = NOTCH // 8  # of a high-resolution wheel
PIXELS_A_NOTCH: Final = 60  # for a trackpad that reports no pixels
SWIPE_PAUSE_MS: Final = 250  # events closer together than this are one swipe


class Zoom(NamedTuple):
    """By a factor, about the pointer."""

    factor: float


class Pan(NamedTuple):
    """How far the picture moves."""

    pixels: QPointF


class WheelReader:
    """A wheel zooms, and two fingers pan. Windows sends a pinch as the wheel with Ctrl, so that always zooms."""

    def __init__(self) -> None:
        self._last_swipe: int | None = None  # the time of its latest event

    def read(self, event: QWheelEvent) -> Zoom | Pan:
        pinching = event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if pinching or not self._is_swipe(event):
            return Zoom(ZOOM_STEP ** (event.angleDelta().y() / NOTCH))
        self._last_swipe = event.timestamp()
        if event.pixelDelta().isNull():
            return Pan(QPointF(event.angleDelta()) * PIXELS_A_NOTCH / NOTCH)
        return Pan(QPointF(event.pixelDelta()))

    def _is_swipe(self, event: QWheelEvent) -> bool:
        """macOS and Wayland give a swipe phases. Elsewhere it shows only by going sideways, or by uneven steps."""
        step = event.angleDelta()
        if event.phase() != Qt.ScrollPhase.NoScrollPhase or step.x() or step.y() % FINEST_CLICK:
            return True
        # A swipe may hit an even step by chance.
        return self._last_swipe is not None and 0 < event.timestamp() - self._last_swipe < SWIPE_PAUSE_MS
