"""Obstacles as a bot sees them: convex, and quick to ask about. The rules still judge whatever it settles on."""

from functools import lru_cache
from math import sqrt
from typing import Final

from hulldown_core.geometry import Polygon, convex_hull, convex_parts, signed_area

GRAZE: Final = 0.01  # mm; a line this near an outline only touches it
NEARLY_CONVEX: Final = 0.9  # the share of its hull that an outline must fill to count as that hull
SHALLOW_DENT: Final = 12.0  # mm; a deeper one may be the way to a ford, or the inside of a hedge's bend
SPARE_AREA: Final = 30.0  # mm² of open ground that a part may take in, to be convex
SHARP_CORNER: Final = -0.2  # the cosine of the turn that an outline makes there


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
        self.points: Final = points
        self.edges: Final = _edges(points)

    def gap_to(self, x: float, y: float) -> float:
        """Negative inside. Off a corner it is an underestimate."""
        gap = -1e18
        for edge in self.edges:
            gap = max(gap, edge.distance_outside(x, y))
        return gap

    def is_near_line(self, ax: float, ay: float, bx: float, by: float, margin: float) -> bool:
        """Whether the line from a to b comes within the margin of the circle that holds the obstacle."""
        reach = self.radius + margin
        return _squared_gap_to_line(self.x, self.y, ax, ay, bx, by) < reach * reach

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

    def is_in_the_way(self, ax: float, ay: float, bx: float, by: float, margin: float) -> bool:
        """As `cuts_line`, but it allows a line close by a corner. Both ends must be clear by the margin."""
        if not self.cuts_line(ax, ay, bx, by, margin):
            return False
        if margin <= 0 or self.cuts_line(ax, ay, bx, by):
            return True
        return any(_squared_gap_to_line(x, y, ax, ay, bx, by) < margin * margin for x, y in self.points)

    def overlaps_rectangle(
        self, x: float, y: float, ahead_x: float, ahead_y: float, half_length: float, half_width: float
    ) -> bool:
        """A rectangle at that centre, facing along that unit vector."""
        if length(x - self.x, y - self.y) > self.radius + half_length + half_width:
            return False
        for edge in self.edges:
            along = abs(edge.normal_x * ahead_x + edge.normal_y * ahead_y)
            across = abs(edge.normal_y * ahead_x - edge.normal_x * ahead_y)
            if edge.distance_outside(x, y) >= half_length * along + half_width * across:
                return False
        return self._reaches(x, y, ahead_x, ahead_y, half_length) and self._reaches(x, y, -ahead_y, ahead_x, half_width)

    def _reaches(self, x: float, y: float, axis_x: float, axis_y: float, half: float) -> bool:
        """Whether, measured along the axis, it comes within half of a rectangle's size of its centre."""
        least, most = 1e18, -1e18
        for point_x, point_y in self.points:
            offset = (point_x - x) * axis_x + (point_y - y) * axis_y
            least, most = min(least, offset), max(most, offset)
        return least < half and most > -half

    def is_within(
        self, reach: float, x: float, y: float, ahead_x: float, ahead_y: float, half_length: float, half_width: float
    ) -> bool:
        """Whether it comes within that reach of such a rectangle."""
        if not self.overlaps_rectangle(x, y, ahead_x, ahead_y, half_length + reach, half_width + reach):
            return False
        # Each edge is taken to where the rectangle lies square around the origin.
        last_x, last_y = self.points[-1]
        ax = (last_x - x) * ahead_x + (last_y - y) * ahead_y
        ay = (last_y - y) * ahead_x - (last_x - x) * ahead_y
        for next_x, next_y in self.points:
            bx = (next_x - x) * ahead_x + (next_y - y) * ahead_y
            by = (next_y - y) * ahead_x - (next_x - x) * ahead_y
            if _gap_to_box(ax, ay, bx, by, half_length, half_width) <= reach:
                return True
            ax, ay = bx, by
        return self.overlaps_rectangle(x, y, ahead_x, ahead_y, half_length, half_width)


def _gap_to_box(ax: float, ay: float, bx: float, by: float, half_length: float, half_width: float) -> float:
    """From a, or from the line from a to b, to a box around the origin; too much if the line cuts through the box."""
    least = length(max(0.0, abs(ax) - half_length), max(0.0, abs(ay) - half_width))
    for x in (-half_length, half_length):
        for y in (-half_width, half_width):
            least = min(least, sqrt(_squared_gap_to_line(x, y, ax, ay, bx, by)))
    return least


def _squared_gap_to_line(x: float, y: float, ax: float, ay: float, bx: float, by: float) -> float:
    dx, dy = bx - ax, by - ay
    squared_length = dx * dx + dy * dy
    nearest = 0.0  # as a fraction of the line
    if squared_length:
        nearest = min(1.0, max(0.0, ((x - ax) * dx + (y - ay) * dy) / squared_length))
    off_x, off_y = x - ax - nearest * dx, y - ay - nearest * dy
    return off_x * off_x + off_y * off_y


def _edges(points: Polygon) -> list[HalfPlane]:
    edges: list[HalfPlane] = []
    ax, ay = points[-1]
    for bx, by in points:
        if side := length(bx - ax, by - ay):
            normal_x, normal_y = (by - ay) / side, (ax - bx) / side
            edges.append(HalfPlane(normal_x, normal_y, normal_x * ax + normal_y * ay))
        ax, ay = bx, by
    return edges + _bevels(edges, points)


def _bevels(edges: list[HalfPlane], points: Polygon) -> list[HalfPlane]:
    """One more across the tip of each sharp corner, or a margin would reach far past it, and close a bridge."""
    bevels: list[HalfPlane] = []
    for index, edge in enumerate(edges):
        before = edges[index - 1]
        if before.normal_x * edge.normal_x + before.normal_y * edge.normal_y < SHARP_CORNER:
            x, y = edge.normal_y - before.normal_y, before.normal_x - edge.normal_x
            x, y = x / length(x, y), y / length(x, y)
            bevels.append(HalfPlane(x, y, max([x * px + y * py for px, py in points])))
    return bevels


@lru_cache(maxsize=4096)
def obstacles_of(outline: Polygon) -> list[ConvexObstacle]:
    """The convex parts of an outline."""
    hull = convex_hull(outline)
    whole = ConvexObstacle(hull)
    deepest = -min([whole.gap_to(x, y) for x, y in outline])
    if deepest <= SHALLOW_DENT and abs(signed_area(outline)) >= NEARLY_CONVEX * signed_area(hull):
        return [whole]
    return [ConvexObstacle(part) for part in _joined(convex_parts(outline))]


def _joined(parts: list[Polygon]) -> list[Polygon]:
    """Neighbours that are all but convex together become one, so that a river is a few parts and not a hundred."""
    joined: list[tuple[Polygon, float]] = []  # with the area of the parts that each stands for
    for part in parts:
        area = signed_area(part)
        for other, other_area in joined[::-1]:
            if any(point in other for point in part):
                both = convex_hull(other + part)
                if signed_area(both) <= area + other_area + SPARE_AREA:
                    joined.remove((other, other_area))
                    part, area = both, area + other_area
        joined.append((part, area))
    return [part for part, _ in joined]
