"""The gestures of the flick game: click a target, drag a tile to move it, pull back a turret to flick it."""

from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import Qt

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import Tool
from hulldown_app.sandbox.flick.duel_card import mark_duel, mark_target
from hulldown_app.sandbox.flick.phases import Choosing
from hulldown_app.sandbox.flick.slingshot import aim_by_key, aim_of_pull, is_on_turret, paint_aim
from hulldown_app.widgets.language import tr
from hulldown_core.flick.legal_moves import FAN, rotation
from hulldown_core.flick.pointer_help import target_in_line
from hulldown_core.flick.position import Tank
from hulldown_core.flick.shooting import targets
from hulldown_core.geometry import Point, bearing, holds

if TYPE_CHECKING:
    from hulldown_app.sandbox.flick.page import FlickSandbox

T = TypeVar("T")
PAST_THE_FAN = 30  # degrees, beyond which a drag from a turret is meant as a pull
# Enter presses the card's marked button, and the others only begin a shortcut.
_NOT_FOR_THE_TABLE = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Control, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class FlickPointer(Tool):
    """Turns the mouse and keys on the table into the page's actions."""

    def __init__(self, page: "FlickSandbox") -> None:
        self._page = page
        self._pulled: Tank | None = None  # whose turret is under the finger
        self._taut = False  # pulled far enough that letting go flicks it
        self._skipped = False  # by the latest press

    def press(self, point: Point) -> bool:
        page = self._page
        self._skipped = page.go_on()
        if page.tile and page.tile.ghost:
            return page.tile.press(point)
        took_turret = self._press_turret(point)
        return self._press_tile(point) or took_turret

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
        page = self._page
        if self._pulled and not isinstance(page.phase, Choosing):
            self._pull(self._pulled, point)
        elif self._pulled and not page.moving and _is_behind(self._pulled, point):
            page.card.refuse(tr("Roll first. If the dice allow the shot, you then flick."))
        elif page.tile:
            page.tile.drag(point, precise)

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
            page.pick_target(plan.tank, sprite.id)
        elif page.tile and not self._skipped:
            page.tile.click(point)

    def key(self, key: int, precise: bool) -> bool:
        page = self._page
        if key in _NOT_FOR_THE_TABLE:
            return False
        if key == Qt.Key.Key_Escape and self._pulled:
            self._let_go()
            return True
        page.go_on()
        if page.may_pick_target and self._pick_by_key(key, backwards=precise):
            return True
        if page.tile:
            return page.tile.key(key, precise)
        plan = page.aim_card.plan
        if plan and (aim := aim_by_key(plan.aim, key, precise)):
            page.aim_at(plan.tank, plan.target, aim)
            return True
        return False

    def _pick_by_key(self, key: int, backwards: bool) -> bool:
        page = self._page
        plan = page.aim_card.plan
        selected = page.tile.tank if page.tile else plan and plan.tank
        if key == Qt.Key.Key_Space and selected:
            page.switch_to(_next_of(page.flickable(), selected, backwards))
        elif key == Qt.Key.Key_T and plan:
            page.pick_target(plan.tank, _next_of(targets(page.position, plan.tank), plan.target, backwards))
        else:
            return False
        return True

    def paint(self, overlay: Overlay) -> None:
        page = self._page
        page.replay.paint(overlay)
        if page.replay.showing:
            return
        page.tracks.paint(overlay)
        if page.tile and not self._taut:
            page.tile.paint(overlay)
        plan = page.aim_card.plan
        if plan and not page.moving:
            if plan.dice_to_come:
                mark_duel(overlay, page.view, plan.tank.id, plan.target, named=False)
            else:
                mark_target(overlay, page.view, plan.target)
                paint_aim(overlay, page.view, plan, self._taut)
        elif duel := page.duel_on_show:
            mark_duel(overlay, page.view, page.position.tanks[duel.shooter].id, duel.target, named=True)


def _is_behind(tank: Tank, point: Point) -> bool:
    towards = tank.pose.facing(bearing(tank.pose.point, point))
    return abs(rotation(tank.pose, towards)) > FAN + PAST_THE_FAN


def _next_of(options: list[T], present: T, backwards: bool) -> T:
    return options[(options.index(present) + (-1 if backwards else 1)) % len(options)]
