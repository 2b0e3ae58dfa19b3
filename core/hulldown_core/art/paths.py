"""A drawing is a list of paths, back to front."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from math import cos, radians, sin
from typing import Final, NamedTuple, TypeAlias

from hulldown_core.geometry import Point, Polygon, Pose, Shape, box


class Path(NamedTuple):
    """An outline or a line, filled or stroked or both."""

    points: Polygon
    fill: str | None = None
    stroke: str | None = None
    width: float = 0.5
    closed: bool = True


Drawing: TypeAlias = list[Path]

GRASS: Final = "#dfe3c3"
WOOD_GRAIN: Final = "#eadcc0"


def line(a: Point, b: Point, colour: str, width: float) -> Path:
    return Path((a, b), None, colour, width, closed=False)


def placed(drawing: Iterable[Path], pose: Pose, scale: float = 1.0) -> Drawing:
    cosine, sine = (scale * part for part in pose.forward)
    east, north = pose.x, pose.y
    moved: Drawing = []
    for points, fill, stroke, width, closed in drawing:
        points = tuple([(east + x * cosine - y * sine, north + x * sine + y * cosine) for x, y in points])
        moved.append(Path(points, fill, stroke, width * scale, closed))
    return moved


def bounds(drawing: Iterable[Path]) -> Shape:
    """The box around it."""
    xs, ys = zip(*chain.from_iterable(path.points for path in drawing), strict=True)
    return Shape(box(min(xs), min(ys), max(xs), max(ys)))


def mirrored(half: Iterable[Point]) -> Polygon:
    """An outline from its left half, given front to back."""
    points = tuple(half)
    return points + tuple((x, -y) for x, y in reversed(points))


def rounded(west: float, south: float, east: float, north: float, radius: float) -> Polygon:
    corners = [
        (east - radius, north - radius),
        (west + radius, north - radius),
        (west + radius, south + radius),
        (east - radius, south + radius),
    ]
    points: list[Point] = []
    for quarter, (x, y) in enumerate(corners):
        angles = [radians(90 * quarter + 22.5 * i) for i in range(5)]
        points += [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]
    return tuple(points)


@lru_cache(maxsize=4096)
def mix(colour: str, other: str, amount: float) -> str:
    channels = ((int(colour[i : i + 2], 16), int(other[i : i + 2], 16)) for i in (1, 3, 5))
    return "#" + "".join(f"{round(a + (b - a) * amount):02x}" for a, b in channels)


def lighter(colour: str, amount: float) -> str:
    return mix(colour, "#ffffff", amount)


def darker(colour: str, amount: float) -> str:
    return mix(colour, "#000000", amount)
