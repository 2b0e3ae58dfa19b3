"""The gestures of the skirmish game: drag the ghost, point at a tank to see the odds, click one to choose it."""

from typing import TYPE_CHECKING

from hulldown_app.canvas.grip import HIT_SLOP
from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import Tool
from hulldown_app.sandbox.skirmish.animation.fire import paint_plume, smoking
from hulldown_app.sandbox.skirmish.plates import paint_plates
from hulldown_app.widgets import theme
from hulldown_core.geometry import Point, gap_to_point
from hulldown_core.skirmish.position import Tank

if TYPE_CHECKING:
    from hulldown_app.sandbox.skirmish.page import SkirmishSandbox


class SkirmishPointer(Tool):
    """Gives the ghost the first refusal of each gesture; what is left points at tanks and clicks on them."""

    def __init__(self, page: "SkirmishSandbox") -> None:
        self._page = page

    @property
    def _move_tool(self) -> Tool:
        return self._page.move_tool or Tool()

    def _tank_at(self, point: Point) -> Tank | None:
        for tank in self._page.position.active:
            if gap_to_point(tank.hull, point) * self._page.view.scale <= HIT_SLOP:
                return tank
        return None

    def press(self, point: Point) -> bool:
        self._page.animator.finish()
        return self._move_tool.press(point)

    def drag(self, point: Point, precise: bool) -> None:
        self._move_tool.drag(point, precise)

    def release(self, point: Point) -> None:
        self._move_tool.release(point)

    def key(self, key: int, precise: bool) -> bool:
        if self._page.move_tool:
            self._page.animator.finish()
        return self._move_tool.key(key, precise)

    def click(self, point: Point) -> None:
        if tank := self._tank_at(point):
            self._page.click(tank)
        else:
            self._move_tool.click(point)

    def hover(self, point: Point | None) -> None:
        tank = self._tank_at(point) if point else None
        if tank is None or self._page.animator.running:
            return
        # Reaching for the acting tank, to move it, does not take its sight lines away.
        if tank.number != self._page.acting or not self._page.sight_lines:
            self._page.point_at(tank)

    def paint(self, overlay: Overlay) -> None:
        page = self._page
        frame = page.animator.frame
        if frame:
            frame.paint(overlay)
        else:
            self._paint_question(overlay)
        position = frame.position if frame else page.previewed_position()
        for tank in smoking(position):
            paint_plume(overlay, tank, page.animator.smoke_clock)
        for tank in position.active:
            paint_plates(overlay, tank)

    def _paint_question(self, overlay: Overlay) -> None:
        page = self._page
        if page.sight_lines:
            page.sight_lines.paint(overlay)
        if page.move_tool:
            page.move_tool.paint(overlay)
        elif page.acting is not None:
            overlay.outline(page.position.tanks[page.acting].hull.points, theme.FOCUS, 2)

    def paint_on_top(self, overlay: Overlay) -> None:
        if frame := self._page.animator.frame:
            frame.paint_on_top(overlay)
