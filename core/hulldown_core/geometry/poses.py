"""Points, poses and the plain outlines built from them."""

from collections.abc import Iterable, Iterator
from math import atan2, cos, degrees, pi, sin, sqrt, tau
from typing import Final, NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]
Polygon: TypeAlias = tuple[Point, ...]

# Nearer than this is touching: far above rounding error, far below anything a tape measure shows.
EPSILON: Final = 1e-6
RADIANS: Final = pi / 180  # in a degree


class Pose(NamedTuple):
    """A place and a heading, in degrees anticlockwise from east."""

    x: float
    y: float
    heading: float = 0.0

    @property
    def point(self) -> Point:
        return self.x, self.y

    @property
    def forward(self) -> Point:
        angle = self.heading * RADIANS
        return cos(angle), sin(angle)

    def ahead(self, by: float) -> Point:
        dx, dy = self.forward
        return self.x + dx * by, self.y + dy * by

    def place(self, outline: Iterable[Point]) -> Polygon:
        """An outline drawn around the origin, turned to this heading and moved here."""
        c, s = self.forward  # the heading's cosine and sine
        east, north = self.x, self.y
        return tuple([(east + x * c - y * s, north + x * s + y * c) for x, y in outline])

    def at(self, point: Point) -> "Pose":
        return Pose(point[0], point[1], self.heading)

    def facing(self, heading: float) -> "Pose":
        return Pose(self.x, self.y, heading % 360)


def distance(a: Point, b: Point) -> float:
    """As `math.dist`, which guards against overflow, and compiled takes ten times as long."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    return sqrt(dx * dx + dy * dy)


def bearing(start: Point, end: Point) -> float:
    """The heading from the start to the end."""
    return degrees(atan2(end[1] - start[1], end[0] - start[0])) % 360


def along(a: Point, b: Point, fraction: float) -> Point:
    """The point that fraction of the way from a to b."""
    return a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction


def edges(polygon: Polygon) -> Iterator[tuple[Point, Point]]:
    return zip(polygon, polygon[1:] + polygon[:1], strict=True)


def box(west: float, south: float, east: float, north: float) -> Polygon:
    return (west, south), (east, south), (east, north), (west, north)


def rectangle(length: float, width: float) -> Polygon:
    """Around the origin, with its length along x."""
    return box(-length / 2, -width / 2, length / 2, width / 2)


def circle(centre: Point, radius: float, sides: int = 40) -> Polygon:
    x, y = centre
    return tuple([(x + radius * cos(tau * i / sides), y + radius * sin(tau * i / sides)) for i in range(sides)])
