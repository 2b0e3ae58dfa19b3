"""The table: it draws a scene, zooms and pans, and hands every other gesture to its tool."""

from collections.abc import Callable
from math import dist

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)

from hulldown_app.canvas.backdrop import Backdrop, caption_place
from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.scene_labels import SceneLabels
from hulldown_app.canvas.zoomable_view import ZoomableView
from hulldown_app.widgets.language import tr
from hulldown_core.art.paths import GRASS
from hulldown_core.art.scene import Scene, Sprite
from hulldown_core.geometry import Point, Pose, Shape, box, holds

MARGIN = 26  # pixels around a table that is fitted to the view
CLICK_SLOP = 4  # pixels that the pointer may slip before a click becomes a drag


class Tool:
    """What the mouse and keys do on a table. This one does nothing. Points are in millimetres."""

    def press(self, point: Point) -> bool:
        """Returns whether the tool takes the drag; if not, it pans the table."""
        return False

    def drag(self, point: Point, precise: bool) -> None:
        """`precise` is Shift, which turns snapping off."""

    def release(self, point: Point) -> None: ...

    def click(self, point: Point) -> None:
        """A press that the tool did not take, and that did not turn into a pan."""

    def hover(self, point: Point | None) -> None: ...

    def key(self, key: int, precise: bool) -> bool:
        return False

    def paint(self, overlay: Overlay) -> None: ...

    def paint_on_top(self, overlay: Overlay) -> None:
        """Of the labels."""


def topmost_at(sprites: list[Sprite], point: Point) -> Sprite | None:
    for sprite in reversed(sprites):
        if holds(Shape(sprite.pose.place(sprite.outline)), point):
            return sprite
    return None


class TableView(ZoomableView):
    """A scene from above. All that is still is painted once, into a backdrop."""

    def __init__(self) -> None:
        super().__init__(MARGIN, tr("Fit the table"))
        self.tool = Tool()
        self.scene = Scene(900, 900, GRASS, [], [])
        self.extent = _extent_of(self.scene)
        self._lifted: dict[str, Pose | None] = {}
        self._backdrop = Backdrop()
        self.labels = SceneLabels(self)
        self._pressed_at: QPointF | None = None
        self._tool_has_press = False
        self._dragged = False
        self.modifiers = Qt.KeyboardModifier.NoModifier  # as the latest press found them
        self.underlay: Callable[[Overlay], object] = lambda _: None  # cached with the table, under the tool
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName(tr("Table"))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(320, 320)

    def display(self, scene: Scene) -> None:
        if scene != self.scene:
            self.scene = scene
            self.extent = _extent_of(scene)
            self.update()

    def lift(self, poses: dict[str, Pose | None]) -> None:
        """Shows these sprites elsewhere, or with None not at all. The rest stay cached, so moving them is cheap."""
        self._lifted = poses
        self.update()

    def sprite(self, name: str | None) -> Sprite | None:
        """The sprite with this id, where it is shown."""
        for sprite in self.scene.sprites:
            if sprite.id == name:
                return sprite._replace(pose=self._lifted.get(sprite.id) or sprite.pose)
        return None

    def sprite_at(self, point: Point) -> Sprite | None:
        solid = [sprite for sprite in self.scene.sprites if sprite.outline]
        return topmost_at(solid, point)

    def within(self, pixels: float, a: Point, b: Point) -> bool:
        return dist(a, b) * self.scale <= pixels

    def redraw(self) -> None:
        self._backdrop = Backdrop()
        self.update()

    def _overlay(self, painter: QPainter) -> Overlay:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.88)
        painter.setFont(font)
        return Overlay(painter, self._transform(), QRectF(self.rect()))

    def paintEvent(self, event: QPaintEvent) -> None:
        still = self.scene._replace(sprites=[sprite for sprite in self.scene.sprites if sprite.id not in self._lifted])
        backdrop = self._backdrop.picture(self, still, self._overlay, self.underlay)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, backdrop)
            overlay = self._overlay(painter)
            shown = self._shown_sprites()
            for sprite in shown:
                if sprite.id in self._lifted:
                    overlay.drawing(sprite.drawing, sprite.pose)
            self.tool.paint(overlay)
            overlay.room.keep_clear(caption_place(overlay, self.scene))
            self.labels.paint(overlay, self.scene.areas, shown)
            self.tool.paint_on_top(overlay)

    def _shown_sprites(self) -> list[Sprite]:
        shown = []
        for sprite in self.scene.sprites:
            if pose := self._lifted.get(sprite.id, sprite.pose):
                shown.append(sprite if pose is sprite.pose else sprite._replace(pose=pose))
        return shown

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.redraw()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.buttons() != event.button():  # a second button does not interrupt the first
            return
        self._pressed_at = event.position()
        self._dragged = False
        self.modifiers = event.modifiers()
        is_left = event.button() == Qt.MouseButton.LeftButton
        self._tool_has_press = is_left and self.tool.press(self.from_screen(event.position()))
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = event.position()
        if self._pressed_at is None:
            self.tool.hover(self.from_screen(position))
        elif self._dragged or (position - self._pressed_at).manhattanLength() > CLICK_SLOP:
            self._dragged = True
            if self._tool_has_press:
                self.tool.drag(self.from_screen(position), _has_shift(event))
            else:
                self.pan(position - self._pressed_at)
                self._pressed_at = position
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None or event.buttons():
            return
        self._pressed_at = None
        if self._tool_has_press:
            self.tool.release(self.from_screen(event.position()))
        elif not self._dragged and event.button() == Qt.MouseButton.LeftButton:
            self.tool.click(self.from_screen(event.position()))
        self.update()

    def leaveEvent(self, event: QEvent) -> None:
        self.tool.hover(None)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.tool.key(event.key(), _has_shift(event)):
            self.update()
        else:
            super().keyPressEvent(event)


def _extent_of(scene: Scene) -> Shape:
    return Shape(box(0, 0, scene.width, scene.depth))


def _has_shift(event: QMouseEvent | QKeyEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
