"""Obstacles as a bot sees them: convex, and quick to ask about. The rules still judge whatever it settles on."""

from functools import lru_cache
from math import sqrt
from typing import Final

from hulldown_core.geometry import Polygon, convex_hull, convex_parts, signed_area

GRAZE: Final = 0.01  # mm; a line this near an outline only touches it
NEARLY_CONVEX: Final = 0.9  # the share of its hull that an outline must fill to count as that hull


def length(dx: float, dy: float) -> float:
    """`math.hypot` guards against overflow, and takes ten times as long."""
    return sqrt(dx * dx + dy * dy)


class HalfPlane:
    """An obstacle's edge, as its outward normal and its distance from the origin."""

    def __init__(self, normal_x: float, normal_y: float, offset: float) -> None:
        self.normal_x: Final = normal_x
        self.normal_y: Final = normal_y
        self.offset: Final = offset

    def distance_outside(self, x: float, y: float) -> float:
        return self.normal_x * x + self.normal_y * y - self.offset


class ConvexObstacle:
    """A convex outline, whose points run anticlockwise, with a circle that holds it all for quick rejections."""

    def __init__(self, points: Polygon) -> None:
        centre_x = centre_y = radius = 0.0
        for x, y in points:
            centre_x += x / len(points)
            centre_y += y / len(points)
        for x, y in points:
            radius = max(radius, length(x - centre_x, y - centre_y))
        self.x: Final = centre_x
        self.y: Final = centre_y
        self.radius: Final = radius
        self.edges: Final = _edges(points)

    def gap_to(self, x: float, y: float) -> float:
        """Negative inside. Off a corner it is an underestimate."""
        gap = -1e18
        for edge in self.edges:
            gap = max(gap, edge.distance_outside(x, y))
        return gap

    def is_near_line(self, ax: float, ay: float, bx: float, by: float, margin: float) -> bool:
        """Whether the line from a to b comes within the margin of the circle that holds the obstacle."""
        dx, dy = bx - ax, by - ay
        centre_x, centre_y = self.x - ax, self.y - ay
        squared_length = dx * dx + dy * dy
        nearest = 0.0  # as a fraction of the line
        if squared_length:
            nearest = min(1.0, max(0.0, (centre_x * dx + centre_y * dy) / squared_length))
        off_x, off_y = centre_x - nearest * dx, centre_y - nearest * dy
        reach = self.radius + margin
        return off_x * off_x + off_y * off_y < reach * reach

    def cuts_line(self, ax: float, ay: float, bx: float, by: float, margin: float = -GRAZE) -> bool:
        """Whether the line from a to b comes within the margin of the obstacle itself."""
        enters, leaves = 0.0, 1.0  # as fractions of the line, which each edge clips in turn
        for edge in self.edges:
            start = edge.distance_outside(ax, ay) - margin
            end = edge.distance_outside(bx, by) - margin
            if start >= 0:
                if end >= 0:
                    return False
                enters = max(enters, start / (start - end))
            elif end > 0:
                leaves = min(leaves, start / (start - end))
        return enters < leaves

    def overlaps_rectangle(
        self, x: float, y: float, ahead_x: float, ahead_y: float, half_length: float, half_width: float
    ) -> bool:
        """A rectangle at that centre, facing along that unit vector. It may err towards yes at a corner."""
        if length(x - self.x, y - self.y) > self.radius + half_length + half_width:
            return False
        for edge in self.edges:
            along = abs(edge.normal_x * ahead_x + edge.normal_y * ahead_y)
            across = abs(edge.normal_y * ahead_x - edge.normal_x * ahead_y)
            if edge.distance_outside(x, y) >= half_length * along + half_width * across:
                return False
        return True


def _edges(points: Polygon) -> list[HalfPlane]:
    edges: list[HalfPlane] = []
    ax, ay = points[-1]
    for bx, by in points:
        if side := length(bx - ax, by - ay):
            normal_x, normal_y = (by - ay) / side, (ax - bx) / side
            edges.append(HalfPlane(normal_x, normal_y, normal_x * ax + normal_y * ay))
        ax, ay = bx, by
    return edges


@lru_cache(maxsize=4096)
def obstacles_of(outline: Polygon) -> list[ConvexObstacle]:
    """The convex parts of an outline."""
    hull = convex_hull(outline)
    if abs(signed_area(outline)) >= NEARLY_CONVEX * signed_area(hull):
        return [ConvexObstacle(hull)]
    return [ConvexObstacle(part) for part in convex_parts(outline)]
