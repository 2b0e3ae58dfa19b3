"""Terrain and scenery that look like what they are, drawn inside any outline."""

from bisect import bisect_left
from collections.abc import Iterator
from math import dist, sin, tau
from random import Random

from hulldown_core.art.paths import Drawing, Path, darker, lighter, line, mix, rounded
from hulldown_core.art.patterns import Course, closed, room_at, rows, scatter, spacing, steps, thickness
from hulldown_core.geometry import (
    Point,
    Polygon,
    Pose,
    Shape,
    along,
    circle,
    nearest_on_outline,
    strictly_holds,
)
from hulldown_core.geometry.clipping import curved, inset, parts_inside

_HILL_FOOT, _HILL_TOP = "#b7bd7f", "#e6dca6"
_TIMBERS = ("#dcab62", "#c98347", "#a15f3b")
_HEAVIEST = (10, 50)  # grams, for each timber but the last


def building(outline: Polygon, _: Course | None = None) -> Drawing:
    return _roof(outline, "#b9694a")


def woods(outline: Polygon, _: Course | None = None) -> Drawing:
    return [Path(outline, "#93b06e", "#587a42", 1.4), *_trees(Shape(outline))]


def field(outline: Polygon, _: Course | None = None) -> Drawing:
    furrows = [line(a, b, "#c9ae5c", 1.6) for a, b in rows(Shape(outline), 9)]
    return [Path(outline, "#e6cf82", "#b39a4a", 1.2), *furrows]


def hill(outline: Polygon, _: Course | None = None) -> Drawing:
    """Terraces that pale towards the top, lit from the north-west, with hachures down the lowest slope."""
    shape = Shape(outline)
    rise = thickness(outline) / 11
    drawing = [Path(outline, _HILL_FOOT, "#85824a", 1.2)]
    for top in _contours(outline, rise):
        for pose in steps(closed(top), max(7.0, rise / 2)):  # anticlockwise, so downhill is to the right
            foot = pose.facing(pose.heading - 90).ahead(rise * 0.7)
            if strictly_holds(shape, foot):
                drawing.append(line(pose.point, foot, "#8f8c52", 0.8))
    for level in (1, 2, 3):
        colour = mix(_HILL_FOOT, _HILL_TOP, level / 3)
        for terrace in _contours(outline, rise * (1.15 * level - 0.15)):
            shadow = Pose(rise * 0.14, -rise * 0.14).place(terrace)
            drawing += [Path(shadow, darker(colour, 0.17)), Path(terrace, colour, "#9c9459", 0.7)]
    return drawing


def _contours(outline: Polygon, depth: float) -> list[Polygon]:
    """That far inside the outline, with corners worn round."""
    return [worn for ring in inset(outline, depth) for worn in parts_inside(_worn(ring, 2.5 * depth), ring)]


def _worn(ring: Polygon, reach: float) -> Polygon:
    return curved((ring[-1], *ring, ring[0]), reach)[1:-1]


def hedge(outline: Polygon, _: Course | None = None) -> Drawing:
    """Bushes all round, which on a thin piece make one row."""
    shape, random = Shape(outline), Random(len(outline))
    size = min(thickness(outline), 20)
    spots = [pose.point for row in inset(outline, size * 0.42) for pose in steps(closed(row), size * 0.22)]
    planted: list[Point] = []
    for spot in [*spots, *scatter(shape, size * 0.8, size)]:
        if all(dist(spot, other) > size * 0.58 for other in reversed(planted)):
            planted.append(spot)
    random.shuffle(planted)
    drawing = [Path(outline, "#3f6336", "#2f4d29", 0.8)]
    for spot in planted:
        radius = max(size * random.uniform(0.46, 0.56), min(spacing(shape, size) * 0.6, room_at(spot, shape)))
        drawing += _crown(spot, radius, random.choice(("#4c7a3f", "#578646", "#45713b")), "#2f4d29")
    return drawing


def wall(outline: Polygon, _: Course | None = None) -> Drawing:
    """Dry stone: a course along each face, and rubble between them if there is room."""
    shape, random = Shape(outline), Random(len(outline))
    deep = min(thickness(outline) / 2, 7)
    stones = [Pose(*spot, random.uniform(0, 180)) for spot in scatter(shape, deep * 1.8, deep * 1.6)]
    for course in inset(outline, deep * 0.5):
        stones += steps(closed(course), deep * 2.1)
    drawing = [Path(outline, "#77736a")]
    for pose in stones:
        half = deep * random.uniform(0.85, 1.05)
        stone = pose.place(rounded(-half, -deep * 0.44, half, deep * 0.44, deep * 0.25)[::2])
        if all(strictly_holds(shape, corner) for corner in stone[::3]):
            drawing.append(Path(stone, random.choice(("#b9b5aa", "#a9a59a", "#c8c4b8")), "#6a665e", 0.3))
    return [*drawing, Path(outline, None, "#4a4741", 1.0)]


def minefield(outline: Polygon, _: Course | None = None) -> Drawing:
    spots = scatter(Shape(outline), 22, 6)
    mines = [Path(circle(spot, 3.4, 12), "#4b443c", "#a5402f", 0.9) for spot in spots]
    return [Path(outline, "#d9c3a3", "#a5402f", 1.6), *mines]


def wreck(outline: Polygon, _: Course | None = None) -> Drawing:
    shape = Shape(outline)
    size = min(shape.east - shape.west, shape.north - shape.south)
    drawing = [Path(outline, "#6a655e", "#2f2c28", 1.2)]
    if strictly_holds(shape, shape.centre) and dist(shape.centre, nearest_on_outline(shape.centre, outline)) > size / 3:
        reach = (0.34, 0.18)  # of a spike, and of the notch after it
        blast = tuple(Pose(*shape.centre, 22.5 * i).ahead(size * reach[i % 2]) for i in range(16))
        drawing += [Path(blast, "#d9822b", "#2f2c28", 0.6), Path(circle(shape.centre, size * 0.12, 12), "#2f2c28")]
    return drawing


def scenery(outline: Polygon, mass: float | None) -> Drawing:
    """Fixed things are dark and hatched, and things that slide are pale wood; the heavier, the browner."""
    if mass is None:
        hatching = (line(a, b, "#6f7f92", 0.9) for a, b in rows(Shape(outline), 8))
        return [Path(outline, "#586779"), *hatching, Path(outline, None, "#2f3945", 1.4)]
    colour = _TIMBERS[bisect_left(_HEAVIEST, mass)]
    shape = Shape(outline)
    grain = (line(a, b, lighter(colour, 0.25), 0.9) for a, b in rows(shape, 5))
    return [Path(outline, colour), *grain, Path(outline, None, darker(colour, 0.45), 1.0)]


def _lengthwise(outline: Polygon) -> Polygon:
    """A four-sided outline, starting with one of its long sides."""
    return outline if dist(*outline[:2]) >= dist(*outline[1:3]) else outline[1:] + outline[:1]


def _roof(outline: Polygon, colour: str) -> Drawing:
    ink = darker(colour, 0.5)
    if len(outline) == 4:
        a, b, c, d = _lengthwise(outline)
        left, right = along(a, d, 0.5), along(b, c, 0.5)
        p, q = along(left, right, 0.24), along(left, right, 0.76)
        if all(strictly_holds(Shape(outline), end) for end in (p, q)):
            slopes = (
                ((a, b, q, p), darker(colour, 0.14)),
                ((b, c, q), colour),
                ((c, d, p, q), lighter(colour, 0.2)),
                ((d, a, p), lighter(colour, 0.07)),
            )
            return [
                *(Path(slope, fill, darker(colour, 0.32), 0.6) for slope, fill in slopes),
                Path(outline, None, ink, 1.4),
            ]
    tiles = (line(a, b, darker(colour, 0.18), 0.7) for a, b in rows(Shape(outline), 7))
    return [Path(outline, colour), *tiles, Path(outline, None, ink, 1.4)]


def _trees(shape: Shape) -> Iterator[Path]:
    random = Random(len(shape.points))
    size = spacing(shape, 25)
    for spot in scatter(shape, 25, size * 0.3):
        radius = min(size * random.uniform(0.55, 0.72), dist(spot, nearest_on_outline(spot, shape.points)))
        yield from _crown(spot, radius, random.choice(("#5f8c48", "#6c9850", "#557f41")), "#41652f")


def _crown(spot: Point, radius: float, colour: str, ink: str) -> Drawing:
    leaves = tuple(Pose(*spot, 360 * i / 35).ahead(radius * (0.93 + 0.07 * sin(tau * i / 5))) for i in range(35))
    light = circle((spot[0] - radius * 0.2, spot[1] + radius * 0.2), radius * 0.42, 12)
    return [Path(leaves, colour, ink, 0.6), Path(light, lighter(colour, 0.14))]
