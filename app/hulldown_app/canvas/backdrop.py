"""All that is still on a table, painted once. The ground, which is slow to paint, is kept apart."""

from collections.abc import Callable
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr
from hulldown_core.art.paths import Path, darker
from hulldown_core.art.scene import Scene
from hulldown_core.geometry import Pose, box

CAPTION_DROP = 5  # pixels from the table's edge


class _Painted(NamedTuple):
    scene: Scene
    picture: QPixmap

    def is_beneath(self, scene: Scene, sharpness: float) -> bool:
        """Whether the scene is this one, with at most some more sprites on top."""
        start = scene._replace(sprites=scene.sprites[: len(self.scene.sprites)])
        return start == self.scene and self.picture.devicePixelRatio() == sharpness


class Backdrop:
    """Good for one size and zoom of its view."""

    def __init__(self) -> None:
        self._ground: _Painted | None = None
        self._whole: _Painted | None = None

    def picture(
        self,
        view: QWidget,
        scene: Scene,
        overlay_on: Callable[[QPainter], Overlay],
        on_top: Callable[[Overlay], object],
    ) -> QPixmap:
        sharpness = view.devicePixelRatioF()
        if self._ground is None or not self._ground.is_beneath(scene, sharpness):
            self._ground = _ground(view, scene, overlay_on)
            self._whole = None
        if self._whole is None or self._whole.scene != scene:
            self._whole = _Painted(scene, self._ground.picture.copy())
            with QPainter(self._whole.picture) as painter:
                overlay = overlay_on(painter)
                for sprite in scene.sprites[len(self._ground.scene.sprites) :]:
                    overlay.drawing(sprite.drawing, sprite.pose)
                on_top(overlay)
        return self._whole.picture


def _ground(view: QWidget, scene: Scene, overlay_on: Callable[[QPainter], Overlay]) -> _Painted:
    """The table, and whatever lies under the first tank or trail."""
    sprites = list(takewhile(lambda sprite: sprite.kind in ("piece", "marker"), scene.sprites))
    picture = QPixmap(view.size() * view.devicePixelRatioF())
    picture.setDevicePixelRatio(view.devicePixelRatioF())
    picture.fill(QColor(theme.shades().desk))
    with QPainter(picture) as painter:
        overlay = overlay_on(painter)
        _paint_table(overlay, scene)
        for sprite in sprites:
            overlay.drawing(sprite.drawing, sprite.pose)
    return _Painted(scene._replace(sprites=sprites), picture)


def _paint_table(overlay: Overlay, scene: Scene) -> None:
    width, depth, ground, areas, _ = scene
    overlay.drawing([Path(box(0, 0, width, depth), ground)], Pose(0, 0))
    pace = _grid_pace(scene)
    grid = darker(ground, 0.055)
    for x in range(pace, ceil(width), pace):
        overlay.line([(x, 0), (x, depth)], grid, 1)
    for y in range(pace, ceil(depth), pace):
        overlay.line([(0, y), (width, y)], grid, 1)
    for area in areas:
        overlay.outline(area.outline, area.colour, 1, fill=0.13, dashed=True)
    overlay.outline(box(0, 0, width, depth), darker(ground, 0.45), 1.5)
    overlay.painter.setPen(QColor(theme.shades().muted))
    overlay.painter.drawText(caption_place(overlay, scene), Qt.TextFlag.TextDontClip, _caption(scene))


def _grid_pace(scene: Scene) -> int:
    """At most 30 squares a side."""
    return 100 * ceil(max(scene.width, scene.depth) / 3000)


def caption_place(overlay: Overlay, scene: Scene) -> QRectF:
    size = QSizeF(overlay.text_width(_caption(scene)), overlay.painter.fontMetrics().height())
    return QRectF(overlay.to_screen((0, 0)) + QPointF(0, CAPTION_DROP), size)


def _caption(scene: Scene) -> str:
    return tr(
        "{width:length} × {depth:length} · grid {pace:length} · north is up",
        width=scene.width,
        depth=scene.depth,
        pace=_grid_pace(scene),
    )
