"""Where the details of a piece go: strewn over it, in rows, round its edge or along its course."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist, sqrt
from random import Random
from typing import NamedTuple

from hulldown_core.geometry import (
    Point,
    Polygon,
    Pose,
    Shape,
    along,
    bearing,
    convex_hull,
    edges,
    nearest_on_outline,
    signed_area,
    strictly_holds,
)

_MOST_DETAILS = 16  # across a piece, however large it is
_MOST_STEPS = 400  # along a line, however long it is


class Course(NamedTuple):
    """The line along the middle of a road, a river or a bridge, and its width."""

    middle: Polygon
    width: float

    def beside(self, share: float) -> Polygon:
        """A parallel line, that share of the width to the left."""
        points = [self.middle[0], *(b for a, b in pairwise(self.middle) if dist(a, b) > 0.01)]
        headings = [bearing(a, b) for a, b in pairwise(points)] or [0.0]
        parallel: list[Point] = []
        for point, before, after in zip(points, [headings[0], *headings], [*headings, headings[-1]], strict=False):
            turn = (after - before + 180) % 360 - 180
            parallel.append(Pose(*point, before + turn / 2 + 90).ahead(share * self.width))
        return tuple(parallel)

    def turned(self) -> "Course":
        """A straight one, taken the other way across the same rectangle."""
        start, end = self.middle
        across = Pose(*along(start, end, 0.5), bearing(start, end) + 90)
        return Course((across.ahead(-self.width / 2), across.ahead(self.width / 2)), dist(start, end))


def lengthways(outline: Polygon) -> Course:
    """Along the smallest rectangle that holds the outline."""
    hull = convex_hull(outline)
    frames: list[tuple[float, Course]] = []
    for a, b in edges(hull):
        heading = bearing(a, b)
        frame = Shape(Pose(0, 0, -heading).place(hull))
        length, width = frame.east - frame.west, frame.north - frame.south
        _, y = frame.centre
        course = Course(Pose(0, 0, heading).place([(frame.west, y), (frame.east, y)]), width)
        frames.append((round(length * width), course if length > width - 0.01 else course.turned()))
    return min(frames, key=lambda frame: frame[0])[1]


def thickness(outline: Polygon) -> float:
    """The width of a strip with this area and perimeter."""
    area, half_way_round = abs(signed_area(outline)), _length(closed(outline)) / 2
    return (half_way_round - sqrt(max(0.0, half_way_round**2 - 4 * area))) / 2


def closed(outline: Polygon) -> Polygon:
    return (*outline, outline[0])


def _length(line: Polygon) -> float:
    return sum(dist(a, b) for a, b in pairwise(line))


def steps(line: Polygon, usual: float) -> Iterator[Pose]:
    """Evenly spaced along a line, from half a step in, and facing along it."""
    length = _length(line)
    if not length:
        return
    pace = length / min(_MOST_STEPS, max(1, round(length / usual)))
    ahead = pace / 2
    for a, b in pairwise(line):
        while ahead < dist(a, b):
            yield Pose(*along(a, b, ahead / dist(a, b)), bearing(a, b))
            ahead += pace
        ahead -= dist(a, b)


def room_at(point: Point, shape: Shape) -> float:
    """How far a point is inside the outline; 0 if it is not."""
    return dist(point, nearest_on_outline(point, shape.points)) if strictly_holds(shape, point) else 0.0


def spacing(shape: Shape, usual: float) -> float:
    return max(usual, max(shape.east - shape.west, shape.north - shape.south) / _MOST_DETAILS)


def scatter(shape: Shape, usual: float, margin: float) -> Iterator[Point]:
    """A jittered honeycomb, the same every time."""
    random, pace = Random(1), spacing(shape, usual)
    for row in range(int((shape.north - shape.south) / (pace * 0.87)) + 1):
        for column in range(int((shape.east - shape.west) / pace) + 1):
            x = shape.west + (column + 0.5 * (row % 2) + 0.5 + random.uniform(-0.15, 0.15)) * pace
            y = shape.north - (row + 0.6 + random.uniform(-0.15, 0.15)) * pace * 0.87
            if room_at((x, y), shape) >= margin:
                yield x, y


def rows(shape: Shape, usual: float) -> Iterator[tuple[Point, Point]]:
    """Lines from west to east, cut to the outline."""
    pace = max(usual, (shape.north - shape.south) / (4 * _MOST_DETAILS))
    for row in range(int((shape.north - shape.south) / pace)):
        y = shape.south + (row + 0.6) * pace
        cuts = sorted(
            ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in edges(shape.points) if (ay > y) != (by > y)
        )
        yield from (((west, y), (east, y)) for west, east in zip(cuts[::2], cuts[1::2], strict=True))
