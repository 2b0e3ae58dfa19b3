"""The picture on a crew, upgrade or critical card, in millimetres from the middle of its ground line."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from hulldown_core.art.brush import Brush
from hulldown_core.art.colours import INK
from hulldown_core.art.landscape import REACH
from hulldown_core.art.paints import Paint
from hulldown_core.art.paths import Drawing, Path
from hulldown_core.art.profiles import Look
from hulldown_core.art.side_view import Finish, side_view
from hulldown_core.art.skies import sky
from hulldown_core.art.strokes import Sky, Stroke
from hulldown_core.geometry import box


class CardPicture(NamedTuple):
    """All that one picture is drawn from."""

    sky: Sky
    tint: str
    strokes: tuple[Stroke, ...]
    paint: Paint
    dyes: tuple[tuple[str, str], ...] = ()  # materials that have a colour of their own here
    tank: Look | None = None
    tracked: bool = True
    harmed: bool = False  # its tank is dark, on dark ground


class Layer(NamedTuple):
    """A part of a picture. Pictures share skies and tanks, so a file need hold only one drawing for each key."""

    key: Hashable
    drawing: Drawing
    x: float = 0
    y: float = 0
    scale: float = 1


@lru_cache(maxsize=256)
def card_picture(picture: CardPicture, line_art: bool = False) -> list[Layer]:
    """From back to front."""
    backdrop = picture.sky, picture.tint, line_art
    layers = [Layer(backdrop, sky(*backdrop))]
    if picture.harmed and not line_art:
        layers.append(Layer("scorched ground", [Path(box(-REACH, -5, REACH, 0), INK)]))
    for is_tank, strokes in groupby(picture.strokes, key=lambda stroke: stroke.kind == "tank"):
        if is_tank:
            layers += _tanks(picture, strokes, line_art)
            continue
        brush = Brush(picture.paint, line_art, dyes=dict(picture.dyes))
        for stroke in strokes:
            brush.apply(stroke)
        layers.append(Layer((picture, line_art, len(layers)), brush.drawing))
    return layers


def _tanks(picture: CardPicture, strokes: Iterable[Stroke], line_art: bool) -> list[Layer]:
    if picture.tank is None:
        return []
    finish: Finish = "dark" if picture.harmed else "colour"
    if line_art:
        finish = "line"
    key = picture.tank, finish, picture.tracked
    return [Layer(key, side_view(*key).drawing, *stroke.points[0], stroke.size) for stroke in strokes]
