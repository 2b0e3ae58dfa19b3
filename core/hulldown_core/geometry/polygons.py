"""Questions about simple polygons, convex or not.

Written out rather than taken from shapely because sight and movement ask them thousands of times a game, and
shapely's cost for each call is several times the arithmetic. The tests compare the two.
"""

from collections.abc import Iterable
from math import dist, inf, sqrt

from hulldown_core.geometry.poses import EPSILON, Point, Polygon, along, distance, edges


class Shape:
    """A polygon with its bounds, which settle most questions without looking at its edges."""

    __slots__ = ("east", "north", "points", "south", "west")

    def __init__(self, points: Polygon) -> None:
        west, south = east, north = points[0]
        for x, y in points:
            west, east = min(west, x), max(east, x)
            south, north = min(south, y), max(north, y)
        self.points = points
        self.west, self.south, self.east, self.north = west, south, east, north

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Shape) and self.points == other.points

    def __reduce__(self) -> tuple[object, ...]:
        return Shape, (self.points,)

    def __hash__(self) -> int:
        return hash(self.points)

    def __repr__(self) -> str:
        return f"Shape({self.points})"

    @property
    def centre(self) -> Point:
        return (self.west + self.east) / 2, (self.south + self.north) / 2

    def near(self, other: "Shape", margin: float = 0.0) -> bool:
        """False when the bounds alone show that the two are further apart than the margin."""
        return (
            self.west - margin <= other.east
            and other.west - margin <= self.east
            and self.south - margin <= other.north
            and other.south - margin <= self.north
        )

    def margin_on(self, width: float, depth: float) -> float:
        """The gap to the nearest edge of a table; negative when past one."""
        return min(min(self.west, self.south), min(width - self.east, depth - self.north))

    def is_on(self, width: float, depth: float) -> bool:
        return self.margin_on(width, depth) >= -EPSILON


def _turn(a: Point, b: Point, c: Point) -> float:
    """Positive when c is to the left of the line from a to b."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def signed_area(polygon: Polygon) -> float:
    """By the shoelace formula: positive if the polygon is anticlockwise."""
    return sum(a[0] * b[1] - b[0] * a[1] for a, b in edges(polygon)) / 2


def centroid(polygon: Polygon) -> Point:
    """The centre of mass: the mean of the triangles from the origin to each edge, weighted by their signed areas."""
    triangles = [(a[0] * b[1] - b[0] * a[1], a, b) for a, b in edges(polygon)]
    scale = 6 * signed_area(polygon)
    x = sum(weight * (a[0] + b[0]) for weight, a, b in triangles)
    y = sum(weight * (a[1] + b[1]) for weight, a, b in triangles)
    return x / scale, y / scale


def _nearest_on_segment(point: Point, a: Point, b: Point) -> Point:
    dx, dy = b[0] - a[0], b[1] - a[1]
    length_squared = dx * dx + dy * dy
    if not length_squared:
        return a
    t = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / length_squared  # the projection: 0 at a, and 1 at b
    if t <= 0:
        return a
    if t >= 1:
        return b
    return a[0] + dx * t, a[1] + dy * t


def nearest_on_outline(point: Point, polygon: Polygon) -> Point:
    return min([_nearest_on_segment(point, a, b) for a, b in edges(polygon)], key=lambda p: dist(p, point))


def _gap_to_outline(point: Point, polygon: Polygon) -> float:
    least_squared = inf
    a = polygon[-1]
    for b in polygon:
        x, y = _nearest_on_segment(point, a, b)
        dx, dy = x - point[0], y - point[1]
        least_squared = min(least_squared, dx * dx + dy * dy)
        a = b
    return sqrt(least_squared)


def _encloses(shape: Shape, point: Point) -> bool:
    """By counting the edges that a ray to the east crosses. On the outline itself it may go either way."""
    x, y = point
    if not (shape.west <= x <= shape.east and shape.south <= y <= shape.north):
        return False
    inside = False
    ax, ay = shape.points[-1]
    for bx, by in shape.points:
        if (ay > y) != (by > y) and x < ax + (y - ay) * (bx - ax) / (by - ay):
            inside = not inside
        ax, ay = bx, by
    return inside


def holds(shape: Shape, point: Point) -> bool:
    """Inside, or on the outline."""
    return gap_to_point(shape, point) <= EPSILON


def strictly_holds(shape: Shape, point: Point) -> bool:
    """Inside, and not on the outline."""
    return _encloses(shape, point) and _gap_to_outline(point, shape.points) > EPSILON


def enters(start: Point, end: Point, shape: Shape) -> float | None:
    """How far along a segment, from 0 to 1, it first gets inside the shape; None if it at most touches."""
    sx, sy = start
    ex, ey = end
    if (
        (sx <= shape.west and ex <= shape.west)
        or (sx >= shape.east and ex >= shape.east)
        or (sy <= shape.south and ey <= shape.south)
        or (sy >= shape.north and ey >= shape.north)
    ):
        return None
    length = distance(start, end)
    if length <= EPSILON:
        return 0.0 if strictly_holds(shape, start) else None
    ux, uy = (ex - sx) / length, (ey - sy) / length
    # Cut the line wherever it meets the outline. Each stretch between two cuts is wholly in or wholly out.
    # A cut is a distance along the line, and a corner's side is its distance to the left of the line.
    cuts: list[float] = []
    ax, ay = shape.points[-1]
    a_side = (ay - sy) * ux - (ax - sx) * uy
    for bx, by in shape.points:
        b_side = (by - sy) * ux - (bx - sx) * uy
        if abs(b_side) <= EPSILON:
            cuts.append((bx - sx) * ux + (by - sy) * uy)
        elif a_side * b_side < 0:
            t = a_side / (a_side - b_side)
            cuts.append((ax + (bx - ax) * t - sx) * ux + (ay + (by - ay) * t - sy) * uy)
        ax, ay, a_side = bx, by, b_side
    cuts.sort()
    for index in range(1, len(cuts)):
        near, far = max(cuts[index - 1], 0.0), min(cuts[index], length)
        if far - near > EPSILON and strictly_holds(shape, along(start, end, (near + far) / 2 / length)):
            return near / length
    return None


def crosses(start: Point, end: Point, shape: Shape) -> bool:
    return enters(start, end, shape) is not None


def overlap(a: Shape, b: Shape) -> bool:
    if not a.near(b, -EPSILON):
        return False
    if _outline_crosses(a.points, b) or _outline_crosses(b.points, a):
        return True
    # With no edge inside the other, they are either apart or the very same outline.
    return all(holds(b, p) for p in a.points) and all(holds(a, p) for p in b.points) and _share_inside(a, b)


def _outline_crosses(outline: Polygon, shape: Shape) -> bool:
    return any(crosses(outline[index - 1], outline[index], shape) for index in range(len(outline)))


def _share_inside(a: Shape, b: Shape) -> bool:
    """Whether a point well inside the one is inside the other too."""
    p, q, r = convex_parts(a.points)[0][:3]
    return strictly_holds(b, ((p[0] + q[0] + r[0]) / 3, (p[1] + q[1] + r[1]) / 3))


def gap_to_point(shape: Shape, point: Point) -> float:
    return 0.0 if _encloses(shape, point) else _gap_to_outline(point, shape.points)


def gap_to_segment(shape: Shape, start: Point, end: Point) -> float:
    if crosses(start, end, shape):
        return 0.0
    least = min(_gap_to_outline(start, shape.points), _gap_to_outline(end, shape.points))
    for corner in shape.points:
        least = min(least, distance(corner, _nearest_on_segment(corner, start, end)))
    return least


def gap(a: Shape, b: Shape) -> float:
    if overlap(a, b):
        return 0.0
    return min(_gap_from_corners(a.points, b.points), _gap_from_corners(b.points, a.points))


def _gap_from_corners(corners: Polygon, outline: Polygon) -> float:
    least = inf
    for corner in corners:
        least = min(least, _gap_to_outline(corner, outline))
    return least


def span(origin: Point, direction: Point, convex: Polygon) -> tuple[float, float] | None:
    """Where an endless line first and last meets a convex polygon, as distances from its origin; touching counts."""
    ox, oy = origin
    ux, uy = direction
    first, last = inf, -inf  # of the cuts, which are found as in `enters`
    ax, ay = convex[-1]
    a_side = (ay - oy) * ux - (ax - ox) * uy
    for bx, by in convex:
        b_side = (by - oy) * ux - (bx - ox) * uy
        if abs(b_side) <= EPSILON:
            cut = (bx - ox) * ux + (by - oy) * uy
            first, last = min(first, cut), max(last, cut)
        elif a_side * b_side < 0 and abs(a_side) > EPSILON:
            t = a_side / (a_side - b_side)
            cut = (ax + (bx - ax) * t - ox) * ux + (ay + (by - ay) * t - oy) * uy
            first, last = min(first, cut), max(last, cut)
        ax, ay, a_side = bx, by, b_side
    return (first, last) if first <= last else None


def clip_ahead(convex: Polygon, origin: Point, forward: Point) -> Polygon:
    """The part of a convex polygon on or ahead of the line through the origin. It may be a point, or nothing."""

    def ahead(p: Point) -> float:
        return (p[0] - origin[0]) * forward[0] + (p[1] - origin[1]) * forward[1]

    kept: list[Point] = []
    for a, b in edges(convex):
        if ahead(a) >= -EPSILON:
            kept.append(a)
        if min(ahead(a), ahead(b)) < -EPSILON and max(ahead(a), ahead(b)) > EPSILON:
            kept.append(along(a, b, ahead(a) / (ahead(a) - ahead(b))))
    return tuple(kept)


def shared_area(polygon: Polygon, convex: Polygon) -> float:
    """The area of any polygon that lies inside an anticlockwise convex one."""
    for a, b in edges(convex):
        length = dist(a, b)
        inward = ((a[1] - b[1]) / length, (b[0] - a[0]) / length)
        polygon = clip_ahead(polygon, a, inward)
    return abs(signed_area(polygon))


def is_simple(polygon: Polygon) -> bool:
    """It encloses an area, and its outline neither crosses nor touches itself."""
    sides = [(a, b) for a, b in edges(polygon) if a != b]
    bounds = [Shape(side) for side in sides]
    passing: list[int] = []  # swept from west to east, so that each side meets only those beside it
    for _, j in sorted([(bound.west, j) for j, bound in enumerate(bounds)]):
        passing = [i for i in passing if bounds[i].east >= bounds[j].west - EPSILON]
        for i in passing:
            adjacent = abs(j - i) in (1, len(sides) - 1)
            if adjacent or not bounds[i].near(bounds[j], EPSILON):
                continue
            (a, b), (c, d) = sides[i], sides[j]
            if _turn(a, b, c) * _turn(a, b, d) < 0 and _turn(c, d, a) * _turn(c, d, b) < 0:
                return False  # they cross
            ends = ((a, c, d), (b, c, d), (c, a, b), (d, a, b))
            if any(dist(end, _nearest_on_segment(end, p, q)) <= EPSILON for end, p, q in ends):
                return False  # an end of one touches the other
        passing.append(j)
    return abs(signed_area(polygon)) > EPSILON


def is_convex(simple: Polygon) -> bool:
    """It turns the same way at every corner. One with a straight or doubled corner is not vouched for."""
    turns = [_turn(simple[index - 2], simple[index - 1], simple[index]) for index in range(len(simple))]
    return all(turn > 0 for turn in turns) or all(turn < 0 for turn in turns)


def convex_hull(points: Iterable[Point]) -> Polygon:
    """Anticlockwise, by Andrew's monotone chain: the lower half from west to east, and then the upper half back."""

    def chain(ordered: Iterable[Point]) -> list[Point]:
        kept: list[Point] = []
        for point in ordered:
            while len(kept) > 1 and _turn(kept[-2], kept[-1], point) <= 0:
                kept.pop()
            kept.append(point)
        return kept[:-1]

    ordered = sorted(set(points))
    return tuple(chain(ordered) + chain(reversed(ordered)))


def convex_parts(polygon: Polygon) -> list[Polygon]:
    """Anticlockwise convex polygons that tile a simple one: itself if it can, otherwise triangles cut off as ears."""
    anticlockwise = polygon if signed_area(polygon) > 0 else polygon[::-1]
    ring = [a for a, b in edges(anticlockwise) if a != b]
    parts: list[Polygon] = []
    while True:
        corners = [(ring[i - 1], ring[i], ring[(i + 1) % len(ring)]) for i in range(len(ring))]
        if all(_turn(*corner) >= -EPSILON for corner in corners):
            rest = convex_hull(ring)
            return [*parts, rest] if len(rest) > 2 else parts
        # The shortest cut first, which avoids slivers.
        corners.sort(key=lambda corner: dist(corner[0], corner[2]))
        ear = next(corner for corner in corners if _is_ear(corner, ring))
        ring.remove(ear[1])
        if _turn(*ear) > EPSILON:
            parts.append(ear)


def _is_ear(corner: Polygon, ring: list[Point]) -> bool:
    """Whether the corner can be cut off: it is straight, or it is convex with no other point in its triangle."""
    turn = _turn(*corner)
    if abs(turn) <= EPSILON:
        return True
    if turn < 0:
        return False
    for point in ring:
        if point not in corner and all(_turn(a, b, point) >= -EPSILON for a, b in edges(corner)):
            return False
    return True
