"""A tank from the side, facing right, in millimetres on a standard card.

The ground is y = 0, and x = 0 is midway between its tail and its muzzle.
"""

from functools import lru_cache
from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.art.brush import Brush
from hulldown_core.art.colours import INK, RED, WHITE
from hulldown_core.art.paints import Paint
from hulldown_core.art.paths import Drawing, Path, bounds, placed
from hulldown_core.art.profiles import Look
from hulldown_core.art.running_gear import track, wheel
from hulldown_core.art.strokes import MATERIALS, WHEELS
from hulldown_core.geometry import Polygon, Pose
from hulldown_core.geometry.clipping import merged

Finish: TypeAlias = Literal["colour", "line", "dark"]

SCALE: Final = 0.58  # millimetres to a real decimetre, for every tank
WIDEST: Final = 61.0  # no tank needs more room than this
TALLEST: Final = 19.0
_SOOT: Final = Paint("", "#45453f")
_SOOTY: Final = dict.fromkeys(MATERIALS, "#50504a")


class NumberPlace(NamedTuple):
    """The middle of a tank's painted number, and the height of its figures. There is room for three."""

    x: float
    y: float
    height: float


class SideView(NamedTuple):
    """A tank's picture. It is shared, so copy the drawing before changing it."""

    drawing: Drawing
    silhouette: list[Polygon]
    number: NumberPlace | None
    lettering: str  # the colour in which a number shows on it


def side_view(look: Look, finish: Finish = "colour", tracked: bool = True) -> SideView:
    """In its paint, as line art on white, or nearly black."""
    return _side_view(look, finish, tracked)  # so that the cache sees one call, however it was written


@lru_cache(maxsize=256)
def _side_view(look: Look, finish: Finish, tracked: bool) -> SideView:
    paint = _SOOT if finish == "dark" else look.paint
    brush = Brush(paint, line_art=finish == "line", dyes=_SOOTY if finish == "dark" else {})
    strokes = look.profile.side
    number = None
    for stroke in strokes:
        if stroke.kind in WHEELS:
            for centre in stroke.points:
                wheel(brush, stroke.kind, centre, stroke.size)
        elif stroke.kind == "track":
            if tracked:
                track(brush, [other for other in strokes if other.kind in WHEELS], stroke.points)
        elif stroke.kind == "number":
            number = stroke
        elif stroke.kind != "star" or (look.starred and finish != "dark"):
            brush.apply(stroke)

    # A bolder line around the whole holds the details together at a small size.
    silhouette = merged(brush.solids)
    drawing = [*(Path(outline, None, INK, 0.55) for outline in silhouette), *brush.drawing]
    centred = Pose(-bounds(drawing).centre[0] * SCALE, 0)

    def on_card(points: Polygon) -> Polygon:
        return centred.place((x * SCALE, y * SCALE) for x, y in points)

    place = NumberPlace(*on_card(number.points)[0], number.size * SCALE) if number else None
    lettering = RED if paint.is_pale else WHITE
    if brush.line_art:
        lettering = INK
    return SideView(placed(drawing, centred, SCALE), list(map(on_card, silhouette)), place, lettering)
