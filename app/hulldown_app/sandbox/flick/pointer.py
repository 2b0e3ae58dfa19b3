"""The gestures of the flick game: pull back a turret to flick it, drag a tile to move it, click a target."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import Tool
from hulldown_app.sandbox.flick.phases import Choosing
from hulldown_app.sandbox.flick.slingshot import aim_of_pull, is_on_turret, paint_aim
from hulldown_app.widgets import theme
from hulldown_core.flick.pointer_help import target_in_line
from hulldown_core.flick.position import Tank
from hulldown_core.flick.shooting import targets
from hulldown_core.geometry import Point, holds

if TYPE_CHECKING:
    from hulldown_app.sandbox.flick.page import FlickSandbox


class FlickPointer(Tool):
    """Turns the mouse and keys on the table into the page's actions."""

    def __init__(self, page: "FlickSandbox") -> None:
        self._page = page
        self._pulled: Tank | None = None  # whose turret is under the finger
        self._taut = False  # pulled far enough that letting go flicks it

    def press(self, point: Point) -> bool:
        page = self._page
        if page.replay.showing:
            page.replay.stop()
            return True
        if page.tile and page.tile.ghost:
            return page.tile.press(point)
        return self._press_turret(point) or self._press_tile(point)

    def _press_turret(self, point: Point) -> bool:
        page = self._page
        for tank in page.flickable():
            if is_on_turret(page.view, page.position, tank, point):
                self._select(tank)
                self._pulled = tank
                self._taut = False
                return True
        return False

    def _press_tile(self, point: Point) -> bool:
        """The selected tile comes first, then any other that may move."""
        page = self._page
        if page.tile and page.tile.press(point):
            return True
        if isinstance(page.phase, Choosing):
            for tank in page.flickable():
                if holds(tank.shape, point):
                    self._select(tank)
                    return page.phase.tile.press(point)
        return False

    def _select(self, tank: Tank) -> None:
        plan = self._page.aim_card.plan
        if plan is None or plan.tank != tank:
            self._page.switch_to(tank)

    def drag(self, point: Point, precise: bool) -> None:
        if self._pulled:
            self._pull(self._pulled, point)
        elif self._page.tile:
            self._page.tile.drag(point, precise)

    def _pull(self, tank: Tank, point: Point) -> None:
        page = self._page
        plan = page.aim_card.plan
        aim = aim_of_pull(page.view, tank, point)
        self._taut = aim is not None and plan is not None
        if aim and plan:
            in_line = target_in_line(page.position, tank, aim.heading) if page.may_pick_target else None
            page.aim_at(tank, in_line or plan.target, aim)

    def release(self, point: Point) -> None:
        taut = self._taut
        self._let_go()
        if self._page.tile:
            self._page.tile.let_go()
        if taut:
            self._page.flick_as_aimed()

    def _let_go(self) -> None:
        self._pulled = None
        self._taut = False

    def click(self, point: Point) -> None:
        page = self._page
        plan = page.aim_card.plan
        sprite = page.view.sprite_at(point)
        picking = page.may_pick_target and not page.moving
        if picking and plan and sprite and sprite.id in targets(page.position, plan.tank):
            page.aim_at(plan.tank, sprite.id)
        elif page.tile:
            page.tile.click(point)

    def key(self, key: int, precise: bool) -> bool:
        page = self._page
        if key == Qt.Key.Key_Escape and self._pulled:
            self._let_go()
            return True
        if page.tile is None or page.replay.showing:
            return False
        return page.tile.key(key, precise)

    def paint(self, overlay: Overlay) -> None:
        page = self._page
        page.replay.paint(overlay)
        if page.replay.showing:
            return
        if page.tile and not self._taut:
            page.tile.paint(overlay)
        plan = page.aim_card.plan
        if plan is None or page.moving:
            return
        if target := page.view.sprite(plan.target):
            overlay.outline(target.pose.place(target.outline), theme.ERROR, 2, dashed=True)
        if self._taut or not isinstance(page.phase, Choosing):
            paint_aim(overlay, page.view, plan, self._taut)
