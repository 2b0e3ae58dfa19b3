"""Taking hold of something on the table: by its body to move it, by its handle to turn it, or by the keyboard."""

from typing import Final, NamedTuple

from PySide6.QtCore import Qt

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView
from hulldown_app.widgets import theme
from hulldown_core.geometry import Point, Polygon, Pose, Shape, bearing, circle, gap_to_point, nearest_on_outline

# In pixels.
STALK: Final = 22  # from the outline to the handle
HANDLE_SLOP: Final = 10
HIT_SLOP: Final = 3

SNAP_DEGREES: Final = 5
_NUDGES: Final[dict[int, Point]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_TURNS: Final[dict[int, int]] = {Qt.Key.Key_Q: 1, Qt.Key.Key_E: -1}


class Grip(NamedTuple):
    """A hold on something. Every way of turning goes about its own origin, so handle, keys and fields agree."""

    pose: Pose
    held_at: Point
    turning: bool

    def pulled_to(self, point: Point, precise: bool) -> Pose:
        if self.turning:
            heading = bearing(self.pose.point, point)
            if not precise:
                heading = round(heading / SNAP_DEGREES) * SNAP_DEGREES
            return self.pose.facing(heading)
        return self.pose.at((self.pose.x + point[0] - self.held_at[0], self.pose.y + point[1] - self.held_at[1]))


def handle(view: TableView, pose: Pose, outline: Polygon) -> Point:
    """Where the round handle that turns it is."""
    front = max(0, *(x for x, _ in outline))
    return pose.ahead(front + STALK / view.scale)


def grip_at(view: TableView, pose: Pose, outline: Polygon, point: Point) -> Grip | None:
    """The hold that a press at this point takes, if it is on the handle or the body."""
    if view.within(HANDLE_SLOP, point, handle(view, pose, outline)):
        return Grip(pose, point, turning=True)
    if gap_to_point(Shape(pose.place(outline)), point) * view.scale <= HIT_SLOP:
        return Grip(pose, point, turning=False)
    return None


def nudged_by_key(pose: Pose, key: int, precise: bool) -> Pose | None:
    """Arrows move by 1 cm, and Q and E turn by 15°; with Shift, by 1 mm and 1°."""
    if key in _TURNS:
        degrees = 1 if precise else 15
        return pose.facing(pose.heading + _TURNS[key] * degrees)
    if key in _NUDGES:
        dx, dy = _NUDGES[key]
        step = 1 if precise else 10
        return pose.at((pose.x + dx * step, pose.y + dy * step))
    return None


def paint_grip(overlay: Overlay, view: TableView, pose: Pose, outline: Polygon, colour: str = theme.FOCUS) -> None:
    knob = handle(view, pose, outline)
    overlay.outline(pose.place(outline), colour, 2)
    overlay.line([nearest_on_outline(knob, pose.place(outline)), knob], colour)
    overlay.dot(knob, 6, colour, "white")
    overlay.keep_clear(pose.place(outline))
    overlay.keep_clear(circle(knob, 8 / view.scale, 8))
