"""Tools that make lines: a new outline or line, a changed one, and the tape measure."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import dist
from typing import TypeAlias

from PySide6.QtCore import Qt

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.select_tool import Snap
from hulldown_app.canvas.table_view import TableView, Tool
from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr
from hulldown_core.geometry import Point, Polygon, along, bearing, edges, is_simple, nearest_on_outline

GRAB_RADIUS = 9  # pixels

Widening: TypeAlias = Callable[[Polygon], list[Polygon]]  # the outlines that a line makes: none if it is unusable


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
            self.finish()
        elif not self._corners or not self._view.within(GRAB_RADIUS / 2, point, self._corners[-1]):
            self._corners += (self._snap(point),)

    def finish(self) -> None:
        if _is_outline(self._corners):
            self._done(self._corners)

    def hover(self, point: Point | None) -> None:
        self._pointer = self._snap(point) if point else None

    def key(self, key: int, precise: bool) -> bool:
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.finish()
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete):
            self._corners = self._corners[:-1]
        elif key == Qt.Key.Key_Escape:
            self._done(None)
        return True

    def paint(self, overlay: Overlay) -> None:
        _paint_outline(overlay, self._corners)
        if self._corners and self._pointer:
            overlay.line([self._corners[-1], self._pointer], theme.FOCUS, dashed=True)


class LineTool(OutlineTool):
    """Each click is a point along the middle of a strip. The last point again, or Enter, ends the line."""

    def __init__(
        self, view: TableView, snap: Snap, widen: Widening, colour: str, done: Callable[[Polygon | None], object]
    ) -> None:
        super().__init__(view, snap, done)
        self._widen = widen
        self._colour = colour

    def click(self, point: Point) -> None:
        if self._is_at_the_end(point):
            self.finish()
        elif len(self._corners) > 2 and self._view.within(GRAB_RADIUS, point, self._corners[0]):
            self._corners += self._corners[:1]
            self.finish()
        else:
            self._corners += (self._spot(point),)

    def hover(self, point: Point | None) -> None:
        self._pointer = self._spot(point) if point else None

    def _spot(self, point: Point) -> Point:
        """The table's centre attracts, so that half a line meets its mirror image."""
        centre = self._view.extent.centre
        return centre if self._view.within(GRAB_RADIUS, point, centre) else self._snap(point)

    def _is_at_the_end(self, point: Point) -> bool:
        if not self._corners:
            return False
        return self._spot(point) == self._corners[-1] or self._view.within(GRAB_RADIUS, point, self._corners[-1])

    def finish(self) -> None:
        if len(self._corners) > 1 and self._widen(self._corners):
            self._done(self._corners)

    def paint(self, overlay: Overlay) -> None:
        overlay.dot(self._view.extent.centre, 2, theme.NIGHT)
        points = self._corners
        if self._pointer and not self._is_at_the_end(self._pointer):
            points += (self._pointer,)
        _paint_line(overlay, points, self._widen(points) if len(points) > 1 else [], self._colour)
        if len(points) > 1:
            length = sum(dist(a, b) for a, b in pairwise(points))
            overlay.tag(points[-1], tr("{way:length}", way=length), theme.NIGHT, drop=-20)


class ReshapeTool(Tool):
    """Drag a corner to move it, or a side to add one. Delete removes the last corner touched."""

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
        on_sides = [nearest_on_outline(point, side) for side in self._sides(corners)]
        self._moved = False
        if (index := self._grabbed(corners, point)) is not None:
            self._corner, self._draft = index, list(corners)
        elif (index := self._grabbed(on_sides, point)) is not None:
            self._corner, self._draft = index + 1, list(corners)
            self._draft.insert(self._corner, on_sides[index])
        return index is not None

    def _grabbed(self, spots: Sequence[Point], point: Point) -> int | None:
        nearest = min(range(len(spots)), key=lambda index: dist(spots[index], point), default=None)
        return nearest if nearest is not None and self._view.within(GRAB_RADIUS, spots[nearest], point) else None

    def drag(self, point: Point, precise: bool) -> None:
        if self._draft and self._corner is not None:
            self._draft[self._corner] = self._snap(point, precise)
            self._moved = True

    def release(self, point: Point) -> None:
        draft = tuple(self._draft)
        self._draft = []
        if self._moved and self._is_usable(draft):
            self._done(draft)
        elif len(draft) != len(self._outline()):
            self._corner = None

    def key(self, key: int, precise: bool) -> bool:
        corners = self._outline()
        if key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and self._corner is not None and not self._draft:
            rest = corners[: self._corner] + corners[self._corner + 1 :]
            self._corner = None
            if self._is_usable(rest):
                self._done(rest)
        elif key == Qt.Key.Key_Escape and self._draft:
            self._draft = []
        elif key in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._done(None)
        return True

    def paint(self, overlay: Overlay) -> None:
        corners = tuple(self._draft) or self._outline()
        self._paint_shape(overlay, corners)
        for a, b in self._sides(corners):
            overlay.dot(along(a, b, 0.5), 2.5, theme.FOCUS)
        if self._corner is not None and self._corner < len(corners):
            overlay.dot(corners[self._corner], 5, theme.FOCUS)

    def _sides(self, corners: Polygon) -> list[tuple[Point, Point]]:
        return list(edges(corners))

    def _is_usable(self, corners: Polygon) -> bool:
        return _is_outline(corners)

    def _paint_shape(self, overlay: Overlay, corners: Polygon) -> None:
        _paint_outline(overlay, corners)


class ReshapeLineTool(ReshapeTool):
    """The same, for the points of a line."""

    def __init__(
        self,
        view: TableView,
        snap: Snap,
        line: Callable[[], Polygon],
        widen: Widening,
        done: Callable[[Polygon | None], object],
    ) -> None:
        super().__init__(view, snap, line, done)
        self._widen = widen

    def _sides(self, corners: Polygon) -> list[tuple[Point, Point]]:
        return list(pairwise(corners))

    def _is_usable(self, corners: Polygon) -> bool:
        return len(corners) > 1 and len(self._widen(corners)) == 1

    def _paint_shape(self, overlay: Overlay, corners: Polygon) -> None:
        outlines = self._widen(corners) if len(corners) > 1 else []
        _paint_line(overlay, corners, outlines if len(outlines) == 1 else [], theme.FOCUS, fill=0.15)


def _is_outline(corners: Polygon) -> bool:
    return len(corners) > 2 and is_simple(corners)


def _paint_line(overlay: Overlay, points: Polygon, outlines: list[Polygon], colour: str, fill: float = 0.8) -> None:
    """Red while it has no outline, which is also why it would not be taken."""
    for outline in outlines:
        overlay.outline(outline, colour, 1, fill)
    overlay.line(points, theme.FOCUS if outlines else theme.ERROR, dashed=bool(outlines))
    for point in points:
        overlay.dot(point, 4.5, theme.FOCUS, "white")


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
