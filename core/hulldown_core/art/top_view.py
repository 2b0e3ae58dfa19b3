"""A tank from above, facing east, with the centre of its hull at the origin."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hulldown_core.art.brush import FINE, Brush
from hulldown_core.art.colours import INK, WHITE
from hulldown_core.art.paints import paint_named
from hulldown_core.art.paths import Drawing, Path, mix, placed
from hulldown_core.art.profiles import Profile
from hulldown_core.art.strokes import PLATES, ROUND, Stroke
from hulldown_core.geometry import Point, Polygon, Pose, box
from hulldown_core.geometry.clipping import merged

_CHEVRON = (-0.6, 0), (-3.2, 2.3), (-5.4, 2.3), (-2.8, 0), (-5.4, -2.3), (-3.2, -2.3)
_SOOT = "#26231f"
ASKEW = 38  # degrees that a wreck's turret is knocked round
_GUN_WIDTH = 3


class TopView(NamedTuple):
    """A hull, and the turret that turns on it. Where the gun is fixed, it is all hull."""

    hull: Drawing
    turret: Drawing  # around the pivot
    pivot: Point
    muzzle: Point  # from the pivot

    def turned(self, degrees: float = 0) -> Drawing:
        return self.hull + placed(self.turret, self.mount(degrees))

    def mount(self, degrees: float) -> Pose:
        return Pose(*self.pivot, degrees if self.turret else 0)

    def gun(self, degrees: float) -> Polygon:
        """Roughly, from the pivot to the muzzle."""
        reach, offset = self.muzzle
        return self.mount(degrees).place(box(0, offset - _GUN_WIDTH / 2, reach, offset + _GUN_WIDTH / 2))

    def burnt_out(self) -> Drawing:
        return [
            path._replace(fill=path.fill and mix(path.fill, _SOOT, 0.7), stroke=path.stroke and _SOOT)
            for path in self.turned(ASKEW)
        ]


@lru_cache(maxsize=256)
def top_view(profile: Profile, length: float, width: float, colour: str) -> TopView:
    """In one colour, and stretched to fill the hull that the rules measure. Only its gun reaches beyond that."""
    hull = Brush(paint_named(colour), shaded=False)
    turret = Brush(paint_named(colour), shaded=False)
    footprint = box(0, -profile.width / 2, profile.length, profile.width / 2)
    hull.drawing.append(Path(footprint, hull.tone(0.45), INK, 0.4))
    brush = hull
    pivot = profile.length / 2
    muzzle = profile.length, 0.0
    for stroke in _strokes(profile):
        if stroke.kind == "turret":
            brush, pivot = turret, stroke.points[0][0]
            continue
        if stroke.kind == "gun":
            muzzle = stroke.points[-1][0], stroke.size
        if stroke.kind == "light":  # what stands highest, and so throws a shadow
            brush.drawing.append(Path(Pose(-0.9, 0).place(stroke.points), brush.tone(0.55)))
        brush.apply(stroke)
    # Chevrons mark the front, even where the gun is short, turned or cut off.
    for y in (profile.width / 2 - 2.8, 2.8 - profile.width / 2):
        hull.drawing.append(Path(Pose(profile.length, y).place(_CHEVRON), WHITE, INK, FINE))

    along, across = length / profile.length, width / profile.width
    return TopView(
        _stretched(hull.drawing, profile.length / 2, along, across),
        _stretched(turret.drawing, pivot, along, across),
        (pivot * along - length / 2, 0),
        ((muzzle[0] - pivot) * along, muzzle[1] * across),
    )


def _stretched(drawing: Drawing, origin: float, along: float, across: float) -> Drawing:
    weight = 1.4 * min(along, across)  # it is seen from further off than a card is
    stretched = []
    for path in drawing:
        points = tuple(((x - origin) * along, y * across) for x, y in path.points)
        stretched.append(path._replace(points=points, width=path.width * weight))
    return stretched


def _strokes(profile: Profile) -> Iterator[Stroke]:
    """What is given on the left alone is on both sides, unless it is round. The gun is the side view's."""
    for stroke in profile.top:
        if stroke.kind == "barrel":
            offset = stroke.points[0][1] if stroke.points else 0
            yield from (gun._replace(size=offset) for gun in profile.side if gun.kind == "gun")
        elif stroke.kind in (*ROUND, "turret") or any(y < 0 for _, y in stroke.points):
            yield stroke
        else:
            halves = [stroke.points, tuple((x, -y) for x, y in stroke.points)]
            for points in merged(halves) if stroke.kind in PLATES else halves:
                yield stroke._replace(points=points)
