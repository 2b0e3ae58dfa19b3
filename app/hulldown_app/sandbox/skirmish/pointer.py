"""The gestures of the skirmish game: drag the ghost, point at a tank to see the odds, click one to choose it."""

from typing import TYPE_CHECKING

from hulldown_app.canvas.grip import HIT_SLOP
from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import Tool
from hulldown_app.widgets import theme
from hulldown_core.geometry import Point, Pose, gap_to_point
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
        return self._move_tool.press(point)

    def drag(self, point: Point, precise: bool) -> None:
        self._move_tool.drag(point, precise)

    def release(self, point: Point) -> None:
        self._move_tool.release(point)

    def key(self, key: int, precise: bool) -> bool:
        return self._move_tool.key(key, precise)

    def click(self, point: Point) -> None:
        if tank := self._tank_at(point):
            self._page.click(tank)
        else:
            self._move_tool.click(point)

    def hover(self, point: Point | None) -> None:
        tank = self._tank_at(point) if point else None
        if tank is None:
            return
        # Reaching for the acting tank, to move it, does not take its sight lines away.
        if tank.number != self._page.acting or not self._page.sight_lines:
            self._page.point_at(tank)

    def paint(self, overlay: Overlay) -> None:
        page = self._page
        if page.sight_lines:
            page.sight_lines.paint(overlay)
        if page.move_tool:
            page.move_tool.paint(overlay)
        elif page.acting is not None:
            overlay.outline(page.position.tanks[page.acting].hull.points, theme.FOCUS, 2)
        position = page.previewed_position()
        if position.turn:
            for tank in position.active:
                self._paint_badge(overlay, tank)

    def _paint_badge(self, overlay: Overlay, tank: Tank) -> None:
        """Beside the tank: its hull, its speed, and a warning for each critical still to repair."""
        text = f"♥ {tank.hull_left}"
        if tank.speed:
            text += f"  » {tank.speed}"
        text += "  ⚠" * len(tank.kit.repairable)
        offset = overlay.text_width(text) / 2 + 8
        centre = Pose(tank.hull.east, tank.pose.y).ahead(offset / self._page.view.scale)
        overlay.tag(centre, text, theme.NIGHT if tank.hull_left else theme.ERROR)
