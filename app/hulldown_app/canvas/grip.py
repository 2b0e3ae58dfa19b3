"""Taking hold of something on the table: by its body to move it, by its handle to turn it, or by the keyboard."""

from typing import Final, NamedTuple

from PySide6.QtCore import Qt

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView
from hulldown_app.widgets import theme
from hulldown_core.geometry import Point, Polygon, Pose, Shape, bearing, gap_to_point

STALK: Final = 22  # pixels from the outline to the handle
SNAP: Final = 5
_NUDGES: Final[dict[int, Point]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}
_TURNS: Final[dict[int, int]] = {Qt.Key.Key_Q: 1, Qt.Key.Key_E: -1}


class Grip(NamedTuple):
    """Every way of turning goes about the thing's own origin, so handle, keys and fields agree."""

    pose: Pose
    held_at: Point
    turning: bool

    def pulled_to(self, point: Point, precise: bool) -> Pose:
        if self.turning:
            heading = bearing(self.pose.point, point)
            return self.pose.facing(heading if precise else round(heading / SNAP) * SNAP)
        return self.pose.at((self.pose.x + point[0] - self.held_at[0], self.pose.y + point[1] - self.held_at[1]))


def handle(view: TableView, pose: Pose, outline: Polygon) -> Point:
    return pose.ahead(max(0, *(x for x, _ in outline)) + STALK / view.scale)


def grip(view: TableView, pose: Pose, outline: Polygon, point: Point) -> Grip | None:
    if view.within(10, point, handle(view, pose, outline)):
        return Grip(pose, point, turning=True)
    return (
        Grip(pose, point, turning=False) if gap_to_point(Shape(pose.place(outline)), point) * view.scale <= 3 else None
    )


def keyed(pose: Pose, key: int, precise: bool) -> Pose | None:
    """Arrows move by 1 cm, and Q and E turn by 15°; with Shift, by 1 mm and 1°."""
    if key in _TURNS:
        return pose.facing(pose.heading + _TURNS[key] * (1 if precise else 15))
    if key in _NUDGES:
        (dx, dy), pace = _NUDGES[key], 1 if precise else 10
        return pose.at((pose.x + dx * pace, pose.y + dy * pace))
    return None


def paint_grip(overlay: Overlay, view: TableView, pose: Pose, outline: Polygon, colour: str = theme.FOCUS) -> None:
    knob = handle(view, pose, outline)
    overlay.outline(pose.place(outline), colour, 2)
    overlay.line([pose.at(knob).ahead(-STALK / view.scale), knob], colour)
    overlay.dot(knob, 6, colour, "white")
