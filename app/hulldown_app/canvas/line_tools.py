"""Tools that make lines: a new outline, a changed one, and the tape measure."""

from collections.abc import Callable
from math import dist

from PySide6.QtCore import Qt

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.select_tool import Snap
from hulldown_app.canvas.table_view import TableView, Tool
from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr
from hulldown_core.geometry import Point, Polygon, along, bearing, edges, is_simple

GRAB_RADIUS = 9  # pixels


class OutlineTool(Tool):
    """Each click is a corner. The first corner again, or Enter, closes the outline."""

    def __init__(self, view: TableView, snap: Snap, done: Callable[[Polygon | None], object]) -> None:
        self._view = view
        self._snap = snap
        self._done = done
        self._corners: Polygon = ()
        self._pointer: Point | None = None

    def click(self, point: Point) -> None:
        if len(self._corners) > 2 and self._view.within(GRAB_RADIUS, point, self._corners[0]):
            self._close()
        elif not self._corners or not self._view.within(GRAB_RADIUS / 2, point, self._corners[-1]):
            self._corners += (self._snap(point),)

    def _close(self) -> None:
        if _is_outline(self._corners):
            self._done(self._corners)

    def hover(self, point: Point | None) -> None:
        self._pointer = self._snap(point) if point else None

    def key(self, key: int, precise: bool) -> bool:
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._close()
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self._corners = self._corners[:-1]
        elif key == Qt.Key.Key_Escape:
            self._done(None)
        return True

    def paint(self, overlay: Overlay) -> None:
        _paint_outline(overlay, self._corners)
        if self._corners and self._pointer:
            overlay.line([self._corners[-1], self._pointer], theme.FOCUS, dashed=True)


class ReshapeTool(Tool):
    """Drag a corner to move it, or the middle of a side to add one. Delete removes the last corner touched."""

    def __init__(
        self, view: TableView, snap: Snap, outline: Callable[[], Polygon], done: Callable[[Polygon | None], object]
    ) -> None:
        self._view = view
        self._snap = snap
        self._outline = outline
        self._done = done
        self._corner: int | None = None
        self._draft: list[Point] = []
        self._moved = False

    def press(self, point: Point) -> bool:
        corners = self._outline()
        spots = [*corners, *_midpoints(corners)]
        nearest = min(range(len(spots)), key=lambda index: dist(spots[index], point), default=None)
        if nearest is None or not self._view.within(GRAB_RADIUS, spots[nearest], point):
            return False
        self._draft = list(corners)
        self._moved = False
        if nearest < len(corners):
            self._corner = nearest
        else:
            self._corner = nearest - len(corners) + 1
            self._draft.insert(self._corner, spots[nearest])
        return True

    def drag(self, point: Point, precise: bool) -> None:
        if self._draft and self._corner is not None:
            self._draft[self._corner] = self._snap(point, precise)
            self._moved = True

    def release(self, point: Point) -> None:
        draft = tuple(self._draft)
        self._draft = []
        if self._moved and draft and is_simple(draft):
            self._done(draft)
        elif len(draft) != len(self._outline()):
            self._corner = None

    def key(self, key: int, precise: bool) -> bool:
        corners = self._outline()
        if key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self._corner is not None and not self._draft:
            rest = corners[: self._corner] + corners[self._corner + 1 :]
            self._corner = None
            if _is_outline(rest):
                self._done(rest)
        elif key == Qt.Key.Key_Escape and self._draft:
            self._draft = []
        elif key in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._done(None)
        return True

    def paint(self, overlay: Overlay) -> None:
        corners = tuple(self._draft) or self._outline()
        _paint_outline(overlay, corners)
        for midpoint in _midpoints(corners):
            overlay.dot(midpoint, 2, theme.FOCUS)
        if self._corner is not None and self._corner < len(corners):
            overlay.dot(corners[self._corner], 5, theme.FOCUS)


def _is_outline(corners: Polygon) -> bool:
    return len(corners) > 2 and is_simple(corners)


def _midpoints(corners: Polygon) -> list[Point]:
    return [along(a, b, 0.5) for a, b in edges(corners)]


def _paint_outline(overlay: Overlay, corners: Polygon) -> None:
    """Red while it crosses itself, which is also why it would not be taken."""
    crossed = len(corners) > 2 and not is_simple(corners)
    overlay.outline(corners, theme.ERROR if crossed else theme.FOCUS, 2, fill=0.15)
    for corner in corners:
        overlay.dot(corner, 4.5, theme.FOCUS, "white")


class TapeTool(Tool):
    """Drag to measure a distance and a heading."""

    def __init__(self, snap: Snap) -> None:
        self._snap = snap
        self._tape: tuple[Point, Point] | None = None

    @property
    def reading(self) -> str:
        if self._tape is None:
            return ""
        return tr("{way:length} at {heading:.0f}°", way=dist(*self._tape), heading=bearing(*self._tape))

    def press(self, point: Point) -> bool:
        self._tape = (self._snap(point), self._snap(point))
        return True

    def drag(self, point: Point, precise: bool) -> None:
        if self._tape:
            self._tape = (self._tape[0], self._snap(point, precise))

    def key(self, key: int, precise: bool) -> bool:
        if key == Qt.Key.Key_Escape:
            self._tape = None
        return key == Qt.Key.Key_Escape

    def paint(self, overlay: Overlay) -> None:
        if self._tape:
            overlay.line(self._tape, theme.NIGHT, 2)
            for end in self._tape:
                overlay.dot(end, 3, theme.NIGHT, "white")
            overlay.tag(along(*self._tape, 0.5), self.reading, theme.NIGHT, drop=-14)
