"""The tool that sets a position up by hand: it drags anything, and keeps one shot's sight lines in view."""

from collections.abc import Callable
from math import dist

from PySide6.QtCore import Signal

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.select_tool import SelectTool
from hulldown_app.canvas.table_view import TableView
from hulldown_app.sandbox.skirmish.sight_lines import SightLines, paint_sight_tags
from hulldown_core.geometry import Point, holds
from hulldown_core.skirmish.position import Position, Tank


class SightingTool(SelectTool):
    """It looks from the tank last selected, at the enemy last pointed at, or failing that the nearest."""

    sighted = Signal()

    def __init__(self, view: TableView, locks: Callable[[], dict[str, bool]]) -> None:
        super().__init__(view, locks)
        self.lines: SightLines | None = None
        self._position: Position | None = None
        self._shooter: str | None = None
        self._target: str | None = None
        self.selected.connect(self._look_from_selection)

    def look_at(self, position: Position) -> None:
        self._position = position
        self._aim()

    def _tanks(self) -> dict[str | None, Tank]:
        return {tank.id: tank for tank in self._position.active} if self._position else {}

    def _look_from_selection(self) -> None:
        """Terrain leaves the shot as it is, so that it can be dragged across the lines."""
        if self.selection and self.selection[0] in self._tanks():
            self._shooter = self.selection[0]
            self._aim()

    def hover(self, point: Point | None) -> None:
        super().hover(point)
        if not (point and self.lines):
            return
        aim = self.lines.aim
        for enemy in aim.position.enemies(aim.shooter):
            if holds(enemy.hull, point) and enemy.id != self._target:
                self._target = enemy.id
                self._aim()

    def _aim(self) -> None:
        self.lines = None
        position, shooter = self._position, self._tanks().get(self._shooter)
        if position and shooter and (enemies := position.enemies(shooter)):
            target = min(enemies, key=lambda tank: (tank.id != self._target, dist(tank.pose.point, shooter.pose.point)))
            self.lines = SightLines.of(position, shooter, target)
        self._view.update()
        self.sighted.emit()

    def paint(self, overlay: Overlay) -> None:
        if self.lines:
            self.lines.paint(overlay)
            paint_sight_tags(overlay, self.lines.aim.position, self.lines.aim.shooter)
        super().paint(overlay)
