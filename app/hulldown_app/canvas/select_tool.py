"""The tool that selects, drags and turns things freely. It reports poses, and knows nothing of any rules."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, Signal

from hulldown_app.canvas.grip import Grip, grip, keyed, paint_grip
from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView, Tool
from hulldown_app.widgets import theme
from hulldown_app.widgets.language import words
from hulldown_core.art.scene import Sprite
from hulldown_core.geometry import Point, Pose, Shape, box, holds


@dataclass
class Snap:
    """The grid that every tool of one table rounds to, in millimetres."""

    pace: float = 1

    def __call__(self, point: Point, precise: bool = False) -> Point:
        pace = 0.1 if precise else self.pace
        return round(point[0] / pace) * pace, round(point[1] / pace) * pace


class SelectTool(QObject, Tool):
    selected = Signal()
    dragging = Signal(object)  # a pose for each id; empty when the drag is cancelled
    dropped = Signal(object)
    deleted = Signal()

    def __init__(self, view: TableView, locks: Callable[[], dict[str, bool]]) -> None:
        """`locks` gives the id of all that can be selected, and whether it is locked in place."""
        super().__init__(view)
        self.selection: list[str] = []
        self.flagged: dict[str, str] = {}  # the colour in which to outline each culprit
        self.snap = Snap()
        self._view, self._locks = view, locks
        self._grip: Grip | None = None
        self._poses: dict[str, Pose] = {}
        self._band: tuple[Point, Point] | None = None
        self._hovered: Sprite | None = None

    def select(self, names: Iterable[str]) -> None:
        self.selection = list(dict.fromkeys(names))
        self.selected.emit()
        self._view.update()

    def _sprites(self) -> list[Sprite]:
        locks = self._locks()
        return [sprite for sprite in self._view.scene.sprites if sprite.id in locks]

    def _at(self, point: Point) -> Sprite | None:
        return next((s for s in reversed(self._sprites()) if holds(Shape(s.pose.place(s.outline)), point)), None)

    def loose(self) -> list[Sprite]:
        """What is selected and not locked, where the scene has it."""
        locks = self._locks()
        return [sprite for sprite in self._sprites() if sprite.id in self.selection and not locks[sprite.id]]

    def press(self, point: Point) -> bool:
        loose = self.loose()
        held = (
            grip(self._view, loose[0].pose, loose[0].outline, point) if len(self.selection) == len(loose) == 1 else None
        )
        if held and held.turning:
            self._grip = held
            return True
        sprite = self._at(point)
        if self._view.modifiers & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier):
            if sprite and sprite.id in self.selection and self._view.modifiers & Qt.KeyboardModifier.ControlModifier:
                self.select(name for name in self.selection if name != sprite.id)
                return True
            self.select([*self.selection, *([sprite.id] if sprite else [])])
        elif not (sprite and sprite.id in self.selection):
            self.select([sprite.id] if sprite else [])
        if sprite:
            self._grip = Grip(sprite.pose, point, turning=False)
        else:
            self._band = (point, point)
        return True

    def drag(self, point: Point, precise: bool) -> None:
        if self._band:
            self._band = (self._band[0], point)
        elif self._grip:
            pose, old = self._grip.pulled_to(point, precise), self._grip.pose
            if not self._grip.turning:
                pose = pose.at(self.snap(pose.point, precise))
            self._poses = self._carried(old, pose)
            self._view.lift({**self._poses})
            self.dragging.emit(self._poses)

    def _carried(self, old: Pose, new: Pose) -> dict[str, Pose]:
        """The selection, moved as one body that goes from the old pose to the new."""
        turn = Pose(new.x, new.y, new.heading - old.heading)
        return {
            sprite.id: Pose(
                *turn.place([(sprite.pose.x - old.x, sprite.pose.y - old.y)])[0],
                (sprite.pose.heading + turn.heading) % 360,
            )
            for sprite in self.loose()
        }

    def release(self, point: Point) -> None:
        poses, band = self._poses, self._band
        self._let_go()
        if poses:
            self.dropped.emit(poses)
        elif band and band[0] != band[1]:
            area = Shape(band)
            inside = (s.id for s in self._sprites() if all(area.near(Shape((p,))) for p in s.pose.place(s.outline)))
            self.select([*self.selection, *inside])

    def cancel(self) -> None:
        if self._grip or self._band:
            self._let_go()
            self.dragging.emit({})

    def _let_go(self) -> None:
        self._grip, self._band, self._poses = None, None, {}
        self._hovered = None
        self._view.lift({})

    def hover(self, point: Point | None) -> None:
        self._hovered = self._at(point) if point else None
        self._view.setCursor(Qt.CursorShape.OpenHandCursor if self._hovered else Qt.CursorShape.ArrowCursor)

    def key(self, key: int, precise: bool) -> bool:
        loose = self.loose()
        self._hovered = None
        if self._grip or self._band:
            if key == Qt.Key.Key_Escape:
                self.cancel()
        elif key == Qt.Key.Key_Escape:
            self.select([])
        elif key == Qt.Key.Key_Space and (names := [sprite.id for sprite in self._sprites()]):
            now = names.index(self.selection[0]) if self.selection else -1
            self.select([names[(now + (-1 if precise else 1)) % len(names)]])
        elif loose and key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.deleted.emit()
        elif loose and (pose := keyed(middle := Pose(*Shape(tuple(s.pose.point for s in loose)).centre), key, precise)):
            self.dropped.emit(self._carried(middle, pose))
        else:
            return False
        return True

    def paint(self, overlay: Overlay) -> None:
        locks = self._locks()
        for sprite in self._view.scene.sprites:
            if sprite.id not in self.selection and sprite.id not in self.flagged:
                continue
            pose = self._poses.get(sprite.id, sprite.pose)
            if self.selection == [sprite.id] and not locks.get(sprite.id):
                paint_grip(overlay, self._view, pose, sprite.outline)
            elif sprite.id in self.selection:
                overlay.outline(pose.place(sprite.outline), theme.MUTED if locks.get(sprite.id) else theme.FOCUS, 2.5)
            if sprite.id in self.flagged:
                overlay.outline(pose.place(sprite.outline), self.flagged[sprite.id], 2.5, fill=0.18, dashed=True)
        if self._band:
            overlay.outline(box(*self._band[0], *self._band[1]), theme.FOCUS, 1, fill=0.1)
        if not self._grip and self._hovered and not self._hovered.colour:
            overlay.tag(self._hovered.pose.point, words(self._hovered.label), theme.NIGHT)
