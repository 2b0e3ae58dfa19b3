"""The tool that selects, drags and turns things freely. It reports poses, and knows nothing of any rules."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, Signal

from hulldown_app.canvas.grip import Grip, grip_at, nudged_by_key, paint_grip
from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView, Tool, topmost_at
from hulldown_app.widgets import theme
from hulldown_app.widgets.language import words
from hulldown_core.art.scene import Sprite
from hulldown_core.geometry import Point, Polygon, Pose, Shape, box


@dataclass
class Snap:
    """The grid that every tool of one table rounds to, in millimetres."""

    pace: float = 1

    def __call__(self, point: Point, precise: bool = False) -> Point:
        pace = 0.1 if precise else self.pace
        return round(point[0] / pace) * pace, round(point[1] / pace) * pace


class SelectTool(QObject, Tool):
    """Selects by click, rubber band or Space, and moves the selection by mouse or keys."""

    selected = Signal()
    dragging = Signal(object)  # a pose for each id; empty when the drag is cancelled
    dropped = Signal(object)
    deleted = Signal()

    def __init__(self, view: TableView, locks: Callable[[], dict[str, bool]]) -> None:
        """`locks` gives the id of all that can be selected, and whether it is locked in place."""
        super().__init__(view)
        self.selection: list[str] = []
        self.flagged: dict[str, str] = {}  # the colour in which to outline each culprit
        self.proposed: list[Polygon] = []  # the outlines of what is on offer for the selection
        self.snap = Snap()
        self._view = view
        self._locks = locks
        self._grip: Grip | None = None
        self._poses: dict[str, Pose] = {}  # of what is being dragged
        self._rubber_band: tuple[Point, Point] | None = None
        self._hovered: Sprite | None = None

    def select(self, names: Iterable[str]) -> None:
        self.selection = list(dict.fromkeys(names))
        self.selected.emit()
        self._view.update()

    def _selectable(self) -> list[Sprite]:
        locks = self._locks()
        return [sprite for sprite in self._view.scene.sprites if sprite.id in locks]

    def _sprite_at(self, point: Point) -> Sprite | None:
        return topmost_at(self._selectable(), point)

    def loose(self) -> list[Sprite]:
        """What is selected and not locked, where the scene has it."""
        locks = self._locks()
        return [sprite for sprite in self._selectable() if sprite.id in self.selection and not locks[sprite.id]]

    def press(self, point: Point) -> bool:
        if handle := self._handle_at(point):
            self._grip = handle
            return True
        sprite = self._sprite_at(point)
        clicked = [sprite.id] if sprite else []
        was_selected = sprite is not None and sprite.id in self.selection
        control = self._view.modifiers & Qt.KeyboardModifier.ControlModifier
        shift = self._view.modifiers & Qt.KeyboardModifier.ShiftModifier
        if control and was_selected:
            self.select(name for name in self.selection if name not in clicked)
            return True
        if control or shift:
            self.select(self.selection + clicked)
        elif not was_selected:
            self.select(clicked)
        if sprite:
            self._grip = Grip(sprite.pose, point, turning=False)
        else:
            self._rubber_band = (point, point)
        return True

    def _handle_at(self, point: Point) -> Grip | None:
        """Only a thing that is selected alone has a handle."""
        loose = self.loose()
        if len(self.selection) != 1 or len(loose) != 1:
            return None
        grip = grip_at(self._view, loose[0].pose, loose[0].outline, point)
        return grip if grip and grip.turning else None

    def drag(self, point: Point, precise: bool) -> None:
        if self._rubber_band:
            self._rubber_band = (self._rubber_band[0], point)
        elif self._grip:
            pose = self._grip.pulled_to(point, precise)
            if not self._grip.turning:
                pose = pose.at(self.snap(pose.point, precise))
            self._poses = self._moved_selection(self._grip.pose, pose)
            self._view.lift({**self._poses})
            self.dragging.emit(self._poses)

    def _moved_selection(self, old: Pose, new: Pose) -> dict[str, Pose]:
        """The selection, moved as one body that goes from the old pose to the new."""
        motion = Pose(new.x, new.y, new.heading - old.heading)
        poses = {}
        for sprite in self.loose():
            offset = (sprite.pose.x - old.x, sprite.pose.y - old.y)
            x, y = motion.place([offset])[0]
            poses[sprite.id] = Pose(x, y, (sprite.pose.heading + motion.heading) % 360)
        return poses

    def release(self, point: Point) -> None:
        poses = self._poses
        band = self._rubber_band
        self._let_go()
        if poses:
            self.dropped.emit(poses)
        elif band and band[0] != band[1]:
            inside = [sprite.id for sprite in self._selectable() if _is_inside(sprite, Shape(band))]
            self.select(self.selection + inside)

    def cancel(self) -> None:
        if self._grip or self._rubber_band:
            self._let_go()
            self.dragging.emit({})

    def _let_go(self) -> None:
        self._grip = None
        self._rubber_band = None
        self._poses = {}
        self._hovered = None
        self._view.lift({})

    def hover(self, point: Point | None) -> None:
        self._hovered = self._sprite_at(point) if point else None
        self._view.setCursor(Qt.CursorShape.OpenHandCursor if self._hovered else Qt.CursorShape.ArrowCursor)

    def key(self, key: int, precise: bool) -> bool:
        loose = self.loose()
        self._hovered = None
        if self._grip or self._rubber_band:
            if key == Qt.Key.Key_Escape:
                self.cancel()
        elif key == Qt.Key.Key_Escape:
            self.select([])
        elif key == Qt.Key.Key_Space and self._selectable():
            self._select_next(backwards=precise)
        elif not loose:
            return False
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.deleted.emit()
        else:
            return self._nudge(loose, key, precise)
        return True

    def _select_next(self, backwards: bool) -> None:
        names = [sprite.id for sprite in self._selectable()]
        index = names.index(self.selection[0]) if self.selection else -1
        index += -1 if backwards else 1
        self.select([names[index % len(names)]])

    def _nudge(self, sprites: list[Sprite], key: int, precise: bool) -> bool:
        origins = Shape(tuple(sprite.pose.point for sprite in sprites))
        middle = Pose(*origins.centre)
        pose = nudged_by_key(middle, key, precise)
        if pose:
            self.dropped.emit(self._moved_selection(middle, pose))
        return pose is not None

    def paint(self, overlay: Overlay) -> None:
        locks = self._locks()
        for sprite in self._view.scene.sprites:
            pose = self._poses.get(sprite.id, sprite.pose)
            locked = locks.get(sprite.id)
            if self.selection == [sprite.id] and not locked:
                paint_grip(overlay, self._view, pose, sprite.outline)
            elif sprite.id in self.selection:
                overlay.outline(pose.place(sprite.outline), theme.MUTED if locked else theme.FOCUS, 2.5)
            if sprite.id in self.flagged:
                overlay.outline(pose.place(sprite.outline), self.flagged[sprite.id], 2.5, fill=0.18, dashed=True)
        if not self._poses:
            for outline in self.proposed:
                overlay.outline(outline, theme.NIGHT, 2, fill=0.2, dashed=True)
        if self._rubber_band:
            overlay.outline(box(*self._rubber_band[0], *self._rubber_band[1]), theme.FOCUS, 1, fill=0.1)
        if not self._grip and self._hovered and not self._hovered.colour:
            overlay.tag(self._hovered.pose.point, words(self._hovered.label), theme.NIGHT)


def _is_inside(sprite: Sprite, area: Shape) -> bool:
    corners = sprite.pose.place(sprite.outline)
    return all(area.near(Shape((corner,))) for corner in corners)
