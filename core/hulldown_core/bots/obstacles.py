"""Obstacles as a bot sees them: convex, and quick to ask about. The rules still judge whatever it settles on."""

from functools import lru_cache
from math import sqrt
from typing import Final

from hulldown_core.geometry import Polygon, convex_hull, convex_parts, signed_area

GRAZE: Final = 0.01  # mm; a line this near an outline only touches it
NEARLY_CONVEX: Final = 0.9


def length(dx: float, dy: float) -> float:
    """`math.hypot` guards against overflow, and takes ten times as long."""
    return sqrt(dx * dx + dy * dy)


class Wall:
    """An edge, as its outward normal and its distance from the origin."""

    def __init__(self, nx: float, ny: float, offset: float) -> None:
        self.nx: Final = nx
        self.ny: Final = ny
        self.offset: Final = offset

    def beyond(self, x: float, y: float) -> float:
        return self.nx * x + self.ny * y - self.offset


class Convex:
    def __init__(self, points: Polygon) -> None:
        """The points run anticlockwise."""
        self.walls: Final[list[Wall]] = []
        x = y = radius = 0.0
        ax, ay = points[-1]
        for bx, by in points:
            if side := length(bx - ax, by - ay):
                nx, ny = (by - ay) / side, (ax - bx) / side
                self.walls.append(Wall(nx, ny, nx * ax + ny * ay))
            x, y, ax, ay = x + bx / len(points), y + by / len(points), bx, by
        for bx, by in points:
            radius = max(radius, length(bx - x, by - y))
        self.x: Final = x
        self.y: Final = y
        self.radius: Final = radius

    def gap(self, x: float, y: float) -> float:
        """Negative inside. Off a corner it is an underestimate."""
        most = -1e18
        for wall in self.walls:
            most = max(most, wall.beyond(x, y))
        return most

    def near(self, ax: float, ay: float, bx: float, by: float, margin: float) -> bool:
        """Whether the segment comes within the margin of the circle that holds it all."""
        dx, dy, cx, cy = bx - ax, by - ay, self.x - ax, self.y - ay
        square = dx * dx + dy * dy
        along = min(1.0, max(0.0, (cx * dx + cy * dy) / square)) if square else 0.0
        ox, oy, reach = cx - along * dx, cy - along * dy, self.radius + margin
        return ox * ox + oy * oy < reach * reach

    def entry(self, ax: float, ay: float, bx: float, by: float, margin: float) -> float:
        """The fraction of the segment at which it comes within the margin; more than 1 if it never does."""
        first, last = 0.0, 1.0
        for wall in self.walls:
            start, end = wall.beyond(ax, ay) - margin, wall.beyond(bx, by) - margin
            if start >= 0:
                if end >= 0:
                    return 2.0
                first = max(first, start / (start - end))
            elif end > 0:
                last = min(last, start / (start - end))
        return first if first < last else 2.0

    def cuts(self, ax: float, ay: float, bx: float, by: float, margin: float = -GRAZE) -> bool:
        return self.entry(ax, ay, bx, by, margin) <= 1

    def meets(self, x: float, y: float, c: float, s: float, half_length: float, half_width: float) -> bool:
        """A rectangle at that centre, with the cosine and sine of its heading. It may err towards yes at a corner."""
        if length(x - self.x, y - self.y) > self.radius + half_length + half_width:
            return False
        for wall in self.walls:
            reach = half_length * abs(wall.nx * c + wall.ny * s) + half_width * abs(wall.ny * c - wall.nx * s)
            if wall.beyond(x, y) >= reach:
                return False
        return True


@lru_cache(maxsize=4096)
def convexes(outline: Polygon) -> list[Convex]:
    """An outline that is nearly convex counts as its hull."""
    hull = convex_hull(outline)
    if abs(signed_area(outline)) >= NEARLY_CONVEX * signed_area(hull):
        return [Convex(hull)]
    return [Convex(part) for part in convex_parts(outline)]
