"""Wheels and trackpads, as each system reports them, on the table and on the campaign's chart."""

import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QKeySequence, QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtWidgets import QApplication

import hulldown_scenarios
from hulldown_app.canvas.zoomable_view import ZoomableView
from tests.app.user import CTRL, PLAIN
from tests.core.campaign.samples import fields, onward
from tests.samples import document

POINTER = QPointF(250, 200)
NO_PHASE = Qt.ScrollPhase.NoScrollPhase


@pytest.fixture(params=["barkmanns-corner", "the-road-to-vaudrey"])
def view(request, user):
    user.window.open_document(hulldown_scenarios.example(request.param))
    return user.visible(ZoomableView)[0]


def scroll(view, angle, pixels=(0, 0), phase=NO_PHASE, modifier=PLAIN, at_ms=0):
    event = QWheelEvent(
        POINTER, POINTER, QPoint(*pixels), QPoint(*angle), Qt.MouseButton.NoButton, modifier, phase, False
    )
    event.setTimestamp(at_ms)
    QApplication.sendEvent(view, event)


def pinch(view, by):
    kind = Qt.NativeGestureType.ZoomNativeGesture
    device = QPointingDevice.primaryPointingDevice()
    QApplication.sendEvent(view, QNativeGestureEvent(kind, device, 2, POINTER, POINTER, POINTER, by, QPointF()))


def effect(view, gesture):
    """How much larger the picture became, and how far the point under the pointer moved."""
    scale, point = view.scale, view.from_screen(POINTER)
    gesture()
    moved = view.to_screen(point) - POINTER
    return pytest.approx((view.scale / scale, moved.x(), moved.y()), abs=1e-6)


@pytest.mark.slow
def test_two_fingers_pan(view):
    assert effect(view, lambda: scroll(view, (0, 120), (0, 60), Qt.ScrollPhase.ScrollUpdate)) == (1, 0, 60)  # macOS
    assert effect(view, lambda: scroll(view, (-14, -8), (-7, -4), Qt.ScrollPhase.ScrollMomentum)) == (1, -7, -4)
    assert effect(view, lambda: scroll(view, (0, -22), at_ms=1000)) == (1, 0, -11)  # Windows
    assert effect(view, lambda: scroll(view, (0, -30), at_ms=1010)) == (1, 0, -15)
    assert effect(view, lambda: scroll(view, (0, 120), at_ms=3000)) == (1.25, 0, 0)  # and then its mouse


@pytest.mark.slow
def test_a_pinch_zooms_smoothly_about_the_pointer(view):
    assert effect(view, lambda: pinch(view, 0.03)) == (1.03, 0, 0)
    assert effect(view, lambda: pinch(view, -0.01)) == (0.99, 0, 0)
    assert effect(view, lambda: scroll(view, (0, 12), modifier=CTRL)) == (1.25**0.1, 0, 0)


@pytest.mark.slow
def test_a_wheel_zooms(view):
    assert effect(view, lambda: scroll(view, (0, 120))) == (1.25, 0, 0)
    assert effect(view, lambda: scroll(view, (0, -120), (0, -20))) == (0.8, 0, 0)  # macOS gives it pixels too
    assert effect(view, lambda: scroll(view, (0, 30))) == (1.25**0.25, 0, 0)  # a high-resolution one


@pytest.mark.slow
def test_a_long_chart_opens_at_its_start_follows_the_selection_and_can_be_fitted(user):
    missions = [onward(f"m{n}", f"m{n + 1}") for n in range(20)]
    user.window.open_document(document(fields(*missions, endings=["m20"])))
    (view,) = user.visible(ZoomableView)

    def in_view():
        boxes = view.chart.boxes
        return {name for name in boxes if view.rect().contains(view.to_screen(boxes[name].centre).toPoint())}

    assert "m0" in in_view() and "m20" not in in_view()
    view.select("m20")
    assert "m20" in in_view()
    user.press("Fit the chart")
    assert len(in_view()) == 21


# As Qt writes them: on a Mac, Ctrl is Cmd and Meta is Control. On Windows, Meta is the Windows key.
RESERVED = (
    "Ctrl+M Ctrl+Alt+M Ctrl+H Ctrl+Alt+H Ctrl+Space Ctrl+Tab Ctrl+` Ctrl+, Ctrl+? Ctrl+Alt+D Ctrl+Shift+Q Ctrl+Shift+3"
    " Ctrl+Shift+4 Ctrl+Shift+5 Ctrl+F2 Ctrl+F3 Ctrl+F5 F11 Alt+Tab Alt+Space Alt+F4 Alt+Esc Ctrl+Esc Ctrl+Shift+Esc"
)


def test_no_shortcut_is_one_that_macos_or_windows_keeps_for_itself(user):
    user.window.open_document(hulldown_scenarios.example("barkmanns-corner"))
    ours = {keys.toString() for action in user.window.findChildren(QAction) for keys in action.shortcuts()}
    assert {"Ctrl+R", "Ctrl+S"} <= ours
    assert not ours & {QKeySequence(keys).toString() for keys in RESERVED.split()}
    assert not [keys for keys in ours if "Meta" in keys or "Ctrl+Alt" in keys]  # Ctrl+Alt is AltGr, which types
