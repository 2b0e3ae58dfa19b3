"""A table on the page: small, with large labels, and its scale beneath it."""

from functools import partial
from typing import Final, NamedTuple

from markupsafe import Markup

from hulldown_core.art.paths import Path
from hulldown_core.art.scene import Scene, Sprite
from hulldown_core.text import Message, msg
from hulldown_printables.images.table import TableImage, scale_of
from hulldown_printables.ink import MUTED
from hulldown_printables.phone.svg_pen import SvgPen

MAP_EMS: Final = 30  # across the map, so that its labels can be read on a phone
MOST_CORNERS: Final = 50_000  # in a map's drawings, which is about half a megabyte
MOST_LABELS: Final = 100  # on a map of outlines


class MapView(NamedTuple):
    """A map and its scale."""

    svg: Markup
    scale_bar: float  # in hundredths of the map's width
    scale: Message


def map_view(pen: SvgPen, scene: Scene, fault: Message | None) -> MapView:
    if sum(len(path.points) for sprite in scene.sprites for path in sprite.drawing) > MOST_CORNERS:
        scene = _in_outline(scene)
        pen.warnings.append(msg("To keep the page small, the map has plain shapes."))
    table = TableImage(scene, "", fault, pen.options.language, False, MAP_EMS, pen.options.unit, scale_bar=False)
    bar, scale = scale_of(scene, pen.options.unit)
    return MapView(pen.picture(table.size, msg("Map"), partial(table.draw, pen)), 100 * bar / scene.width, scale)


def _in_outline(scene: Scene) -> Scene:
    sprites = [sprite._replace(drawing=[_shape(sprite)]) for sprite in scene.sprites if sprite.outline]
    if sum(sprite.kind == "tank" for sprite in sprites) > MOST_LABELS:
        sprites = [sprite._replace(label="") if sprite.kind == "tank" else sprite for sprite in sprites]
    return scene._replace(sprites=sprites)


def _shape(sprite: Sprite) -> Path:
    """In its side's colour, or else in that of its drawing's ground."""
    fills = (path.fill for path in sprite.drawing if path.fill)
    return Path(sprite.outline, sprite.colour or next(fills, MUTED))
