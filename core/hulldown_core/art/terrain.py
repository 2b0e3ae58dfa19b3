"""Terrain and scenery that look like what they are, drawn inside any outline."""

from bisect import bisect_left
from collections.abc import Iterator
from math import dist, sin, tau
from random import Random

from hulldown_core.art.paths import Drawing, Path, darker, lighter, line
from hulldown_core.geometry import Point, Polygon, Pose, Shape, along, circle, edges, nearest_on_outline, strictly_holds

_TIMBERS = ("#dcab62", "#c98347", "#a15f3b")
_HEAVIEST = (10, 50)  # grams, for each timber but the last
_MOST_DETAILS = 16  # across a piece, however large it is


def building(outline: Polygon) -> Drawing:
    return _roof(outline, "#b9694a")


def woods(outline: Polygon) -> Drawing:
    return [Path(outline, "#93b06e", "#587a42", 1.4), *_trees(Shape(outline))]


def field(outline: Polygon) -> Drawing:
    furrows = [line(a, b, "#c9ae5c", 1.6) for a, b in _rows(Shape(outline), 9)]
    return [Path(outline, "#e6cf82", "#b39a4a", 1.2), *furrows]


def water(outline: Polygon) -> Drawing:
    waves = [_wave(spot) for spot in _scatter(Shape(outline), 26, 11)]
    return [Path(outline, "#93c0dc", "#5b90b5", 1.6), *waves]


def minefield(outline: Polygon) -> Drawing:
    spots = _scatter(Shape(outline), 22, 6)
    mines = [Path(circle(spot, 3.4, 12), "#4b443c", "#a5402f", 0.9) for spot in spots]
    return [Path(outline, "#d9c3a3", "#a5402f", 1.6), *mines]


def road(outline: Polygon) -> Drawing:
    return [Path(outline, "#cdc3a9"), *_ruts(outline)]


def wreck(outline: Polygon) -> Drawing:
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
        hatching = (line(a, b, "#6f7f92", 0.9) for a, b in _rows(Shape(outline), 8))
        return [Path(outline, "#586779"), *hatching, Path(outline, None, "#2f3945", 1.4)]
    colour = _TIMBERS[bisect_left(_HEAVIEST, mass)]
    shape = Shape(outline)
    grain = (line(a, b, lighter(colour, 0.25), 0.9) for a, b in _rows(shape, 5))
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
    tiles = (line(a, b, darker(colour, 0.18), 0.7) for a, b in _rows(Shape(outline), 7))
    return [Path(outline, colour), *tiles, Path(outline, None, ink, 1.4)]


def _ruts(outline: Polygon) -> Drawing:
    if len(outline) != 4:
        return []
    a, b, c, d = _lengthwise(outline)
    return [line(along(a, d, across), along(b, c, across), "#bfb498", 2.2) for across in (0.3, 0.7)]


def _trees(shape: Shape) -> Iterator[Path]:
    random = Random(len(shape.points))
    size = _pace(shape, 25)
    for spot in _scatter(shape, 25, size * 0.3):
        radius = min(size * random.uniform(0.55, 0.72), dist(spot, nearest_on_outline(spot, shape.points)))
        crown = tuple(Pose(*spot, 360 * i / 35).ahead(radius * (0.93 + 0.07 * sin(tau * i / 5))) for i in range(35))
        colour = random.choice(("#5f8c48", "#6c9850", "#557f41"))
        yield Path(crown, colour, "#41652f", 0.6)
        yield Path(circle((spot[0] - radius * 0.2, spot[1] + radius * 0.2), radius * 0.42, 12), lighter(colour, 0.14))


def _wave(spot: Point) -> Path:
    crest = tuple((spot[0] + i - 9, spot[1] + 1.4 * sin(tau * i / 9)) for i in range(19))
    return Path(crest, None, "#d3e8f5", 1.2, closed=False)


def _pace(shape: Shape, usual: float) -> float:
    return max(usual, max(shape.east - shape.west, shape.north - shape.south) / _MOST_DETAILS)


def _scatter(shape: Shape, usual: float, margin: float) -> Iterator[Point]:
    """A jittered honeycomb, the same every time."""
    random, pace = Random(1), _pace(shape, usual)
    for row in range(int((shape.north - shape.south) / (pace * 0.87)) + 1):
        for column in range(int((shape.east - shape.west) / pace) + 1):
            x = shape.west + (column + 0.5 * (row % 2) + 0.5 + random.uniform(-0.15, 0.15)) * pace
            y = shape.north - (row + 0.6 + random.uniform(-0.15, 0.15)) * pace * 0.87
            if strictly_holds(shape, (x, y)) and dist((x, y), nearest_on_outline((x, y), shape.points)) >= margin:
                yield x, y


def _rows(shape: Shape, usual: float) -> Iterator[tuple[Point, Point]]:
    """Lines from west to east, cut to the outline."""
    pace = max(usual, (shape.north - shape.south) / (4 * _MOST_DETAILS))
    for row in range(int((shape.north - shape.south) / pace)):
        y = shape.south + (row + 0.6) * pace
        cuts = sorted(
            ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges(shape.points) if (ay > y) != (by > y)
        )
        yield from (((west, y), (east, y)) for west, east in zip(cuts[::2], cuts[1::2], strict=True))
