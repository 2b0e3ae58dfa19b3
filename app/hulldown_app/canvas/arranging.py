"""The tool that selects, drags and turns things freely. It reports poses, and knows nothing of any rules."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, Signal

from hulldown_app.canvas.grip import Grip, grip, keyed, paint_grip
from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.view import TableView, Tool
from hulldown_app.look import theme
from hulldown_app.look.language import words
from hulldown_core.geometry import Point, Pose


class Arranging(QObject, Tool):
    selected = Signal()
    dragging = Signal(str, object)  # an id and a pose, or None when the drag is cancelled
    dropped = Signal(str, object)
    deleted = Signal(str)

    def __init__(self, view: TableView, movable: Callable[[str], bool]) -> None:
        super().__init__(view)
        self.selection: str | None = None
        self.flagged: dict[str, str] = {}  # the colour in which to outline each culprit
        self._view, self._movable = view, movable
        self._grip: Grip | None = None
        self._pose: Pose | None = None
        self._hovered: str | None = None

    def select(self, name: str | None) -> None:
        self.selection = name
        self.selected.emit()
        self._view.update()

    def press(self, point: Point) -> bool:
        chosen = self._view.sprite(self.selection)
        held = chosen and grip(self._view, chosen.pose, chosen.outline, point)
        if not (held and held.turning):
            sprite = self._view.sprite_at(point)
            self.select(sprite.id if sprite and self._movable(sprite.id) else None)
            held = Grip(sprite.pose, point, turning=False) if sprite and self.selection else None
        self._grip, self._pose = held, None
        return held is not None

    def drag(self, point: Point, precise: bool) -> None:
        if self._grip and self.selection:
            pose = self._grip.pulled_to(point, precise)
            self._pose = pose if precise or self._grip.turning else pose.at((round(pose.x), round(pose.y)))
            self._view.lift({self.selection: self._pose})
            self.dragging.emit(self.selection, self._pose)

    def release(self, point: Point) -> None:
        pose = self._pose
        self._let_go()
        if pose and self.selection:
            self.dropped.emit(self.selection, pose)

    def cancel(self) -> None:
        if self._grip:
            self._let_go()
            self.dragging.emit(self.selection, None)

    def _let_go(self) -> None:
        self._grip = self._pose = None
        self._view.lift({})

    def hover(self, point: Point | None) -> None:
        sprite = self._view.sprite_at(point) if point else None
        self._hovered = sprite.id if sprite else None
        movable = sprite and self._movable(sprite.id)
        self._view.setCursor(Qt.CursorShape.OpenHandCursor if movable else Qt.CursorShape.ArrowCursor)

    def key(self, key: int, precise: bool) -> bool:
        sprite = self._view.sprite(self.selection)
        if sprite is None:
            return False
        if self._grip:
            if key == Qt.Key.Key_Escape:
                self.cancel()
        elif key == Qt.Key.Key_Escape:
            self.select(None)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.deleted.emit(sprite.id)
        elif pose := keyed(sprite.pose, key, precise):
            self.dropped.emit(sprite.id, pose)
        else:
            return False
        return True

    def paint(self, overlay: Overlay) -> None:
        if chosen := self._view.sprite(self.selection):
            paint_grip(overlay, self._view, chosen.pose, chosen.outline)
        for name, colour in self.flagged.items():
            if sprite := self._view.sprite(name):
                overlay.outline(sprite.pose.place(sprite.outline), colour, 2.5, fill=0.18, dashed=True)
        if not self._grip and (sprite := self._view.sprite(self._hovered)) and not sprite.colour:
            overlay.tag(sprite.pose.point, words(sprite.label), theme.NIGHT)
