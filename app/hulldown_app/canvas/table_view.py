"""The table: it draws a scene, zooms and pans, and hands every other gesture to its tool."""

from collections.abc import Callable
from math import ceil, dist

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
    QResizeEvent,
)

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.zoomable_view import ZoomableView
from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.paths import GRASS, Path, darker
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
        self._backdrop: QPixmap | None = None
        self._pressed_at: QPointF | None = None
        self._tool_has_press = False
        self._dragged = False
        self.modifiers = Qt.KeyboardModifier.NoModifier  # as the latest press found them
        self.underlay: Callable[[Overlay], object] = lambda _: None  # cached with the table, under the tool
        self.setAccessibleName(tr("Table"))
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(320, 320)

    def display(self, scene: Scene) -> None:
        if scene != self.scene:
            self.scene = scene
            self.extent = _extent_of(scene)
            self.redraw()

    def lift(self, poses: dict[str, Pose | None]) -> None:
        """Shows these sprites elsewhere, or with None not at all. The rest stay cached, so moving them is cheap."""
        if poses.keys() != self._lifted.keys():
            self._backdrop = None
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
        self._backdrop = None
        self.update()

    def _overlay(self, painter: QPainter) -> Overlay:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * 0.88)
        painter.setFont(font)
        return Overlay(painter, self._transform(), QRectF(self.rect()))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._backdrop is None or self._backdrop.devicePixelRatio() != self.devicePixelRatioF():
            self._backdrop = self._make_backdrop()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop)
            overlay = self._overlay(painter)
            for sprite in self.scene.sprites:
                if pose := self._lifted.get(sprite.id):
                    overlay.drawing(sprite.drawing, pose)
            self.tool.paint(overlay)

    def _make_backdrop(self) -> QPixmap:
        backdrop = QPixmap(self.size() * self.devicePixelRatioF())
        backdrop.setDevicePixelRatio(self.devicePixelRatioF())
        backdrop.fill(QColor(theme.shades().desk))
        with QPainter(backdrop) as painter:
            overlay = self._overlay(painter)
            self._paint_table(overlay)
            self._paint_still_sprites(overlay)
            self.underlay(overlay)
            self._paint_area_names(overlay)
        return backdrop

    def _paint_table(self, overlay: Overlay) -> None:
        width, depth, ground, areas, _ = self.scene
        overlay.drawing([Path(box(0, 0, width, depth), ground)], Pose(0, 0))
        pace = 100 * ceil(max(width, depth) / 3000)  # at most 30 squares a side
        grid = darker(ground, 0.055)
        for x in range(pace, ceil(width), pace):
            overlay.line([(x, 0), (x, depth)], grid, 1)
        for y in range(pace, ceil(depth), pace):
            overlay.line([(0, y), (width, y)], grid, 1)
        for area in areas:
            overlay.outline(area.outline, area.colour, 1, fill=0.13, dashed=True)
        overlay.outline(box(0, 0, width, depth), darker(ground, 0.45), 1.5)
        overlay.painter.setPen(QColor(theme.shades().muted))
        caption = tr(
            "{width:length} × {depth:length} · grid {pace:length} · north is up", width=width, depth=depth, pace=pace
        )
        overlay.painter.drawText(self.to_screen((0, 0)) + QPointF(0, 17), caption)

    def _paint_area_names(self, overlay: Overlay) -> None:
        for area in self.scene.areas:
            bounds = Shape(area.outline)
            text = words(area.label)
            inset = (overlay.text_width(text) / 2 + 9) / self.scale
            overlay.tag((bounds.west + inset, bounds.north), text, area.colour, drop=12)

    def _paint_still_sprites(self, overlay: Overlay) -> None:
        sprites = [sprite for sprite in self.scene.sprites if sprite.id not in self._lifted]
        for sprite in sprites:
            overlay.drawing(sprite.drawing, sprite.pose)
        for sprite in sprites:
            if sprite.colour:
                below = Shape(sprite.pose.place(sprite.outline)).south
                overlay.tag((sprite.pose.x, below), words(sprite.label), sprite.colour, drop=10)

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
