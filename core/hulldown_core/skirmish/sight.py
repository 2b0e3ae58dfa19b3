"""Line of sight, cover and side shots (5.2 to 5.5). Verdicts and their evidence come from the same rays."""

from collections.abc import Iterator
from itertools import pairwise
from math import atan2, cos, dist, sin
from typing import NamedTuple

from hulldown_core.geometry import (
    EPSILON,
    Point,
    Polygon,
    Shape,
    along,
    clip_ahead,
    crosses,
    distance,
    edges,
    enters,
    gap,
    holds,
    is_convex,
    overlap,
    span,
)
from hulldown_core.skirmish.ground import Feature
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.terrain import HUGGING_GAP
from hulldown_core.text import Message, msg


class Ray(NamedTuple):
    """A line from a gun to a point of its target, with the first thing that is in its way."""

    start: Point
    end: Point
    blocker: Feature | None = None
    reach: float = 1.0  # the fraction of the way at which it is blocked

    @property
    def stop(self) -> Point:
        return along(self.start, self.end, self.reach)


class IgnoredCover(NamedTuple):
    """A piece that lies between a gun and its target, and why it gives no cover."""

    feature: Feature
    reason: Message

    @property
    def words(self) -> Message:
        return msg("{piece} gives no cover: {reason}.", piece=self.feature.label, reason=self.reason)


def gun_point(tank: Tank) -> Point:
    return tank.pose.ahead(tank.kit.type.length / 2) if tank.has("assault-gun") else tank.pose.point


def front_arc_only(tank: Tank) -> bool:
    return tank.has("assault-gun") or tank.kit.cannot("traverse") is not None


def sight_line(position: Position, shooter: Tank, target: Tank) -> Ray | None:
    """A clear ray if there is one, otherwise a blocked one; None if the target is wholly out of arc."""
    gun = gun_point(shooter)
    exposed = target.hull.points
    if front_arc_only(shooter):
        exposed = clip_ahead(exposed, shooter.pose.ahead(shooter.kit.type.length / 2), shooter.pose.forward)
        if not exposed:
            return None
    blockers = [
        feature
        for feature in _in_the_way(position, shooter, target, gun, position.ground.blocking_sight)
        if not feature.kind.passable or not (holds(feature.shape, gun) or overlap(feature.shape, target.hull))
    ]
    first = None
    for point in _aim_points(gun, exposed, blockers):
        ray = _cast(gun, point, blockers)
        if ray.blocker is None:
            return ray
        if first is None and _hides_whole(ray.blocker.shape, gun, exposed):
            return ray
        first = first or ray
    return first


def sees(position: Position, shooter: Tank, target: Tank) -> bool:
    ray = sight_line(position, shooter, target)
    return ray is not None and ray.blocker is None


def can_shoot(position: Position, shooter: Tank, target: Tank) -> bool:
    return shooter.kit.cannot("shoot") is None and sees(position, shooter, target)


def corner_rays(position: Position, shooter: Tank, target: Tank) -> list[Ray]:
    gun = gun_point(shooter)
    screens = [
        feature
        for feature in _in_the_way(position, shooter, target, gun, position.ground.giving_cover)
        if _why_no_cover(position, shooter, gun, feature) is None
    ]
    return [_cast(gun, corner, screens) for corner in target.hull.points]


def ignored_cover(position: Position, shooter: Tank, target: Tank) -> list[IgnoredCover]:
    """The pieces that would hide a corner of the target, but that 5.4 sets aside."""
    gun = gun_point(shooter)
    ignored: list[IgnoredCover] = []
    for feature in position.ground.giving_cover:
        in_the_way = any(crosses(gun, corner, feature.shape) for corner in target.hull.points)
        if in_the_way and (reason := _why_no_cover(position, shooter, gun, feature)):
            ignored.append(IgnoredCover(feature, reason))
    return ignored


def _why_no_cover(position: Position, shooter: Tank, gun: Point, feature: Feature) -> Message | None:
    kind, shape = feature.kind, feature.shape
    if kind.passable and holds(shape, gun):
        return msg("the gun is on it") if kind.high_ground else msg("the gun is in it")
    if kind.low:
        for hill in position.ground.hills:
            if holds(hill.shape, gun):
                return msg("it is low, and the gun is on {hill}", hill=hill.label)
    within = HUGGING_GAP + EPSILON
    if kind.hugged and shape.near(shooter.hull, within) and gap(shape, shooter.hull) <= within:
        return msg("the shooter is within {gap:length} of it", gap=HUGGING_GAP)
    return None


def in_cover(position: Position, shooter: Tank, target: Tank) -> bool:
    return sum(ray.blocker is None for ray in corner_rays(position, shooter, target)) < 3


def is_side_shot(shooter: Tank, target: Tank) -> bool:
    x, y = target.pose.ahead(target.kit.type.length / 2)
    dx, dy = target.pose.forward
    return any((px - x) * dx + (py - y) * dy < -EPSILON for px, py in shooter.hull.points)


def _in_the_way(
    position: Position, shooter: Tank, target: Tank, gun: Point, terrain: tuple[Feature, ...]
) -> list[Feature]:
    corridor = Shape((gun, *target.hull.points))
    return position.in_the_way(terrain, corridor, shooter, target)


def _cast(start: Point, end: Point, obstacles: list[Feature]) -> Ray:
    blocker: Feature | None = None
    nearest = 1.0
    for feature in obstacles:
        reach = enters(start, end, feature.shape)
        if reach is not None and reach < nearest:
            blocker, nearest = feature, reach
    return Ray(start, end, blocker, nearest)


def _hides_whole(blocker: Shape, gun: Point, exposed: Polygon) -> bool:
    """What is convex and hides every corner hides all between them too."""
    return all(crosses(gun, corner, blocker) for corner in exposed) and is_convex(blocker.points)


def _aim_points(gun: Point, exposed: Polygon, blockers: list[Feature]) -> Iterator[Point]:
    """Enough points of the target to settle whether any is in sight.

    As a ray sweeps across the target, it can only change between clear and blocked at a corner of the target or of
    a blocker, or where their outlines meet. So it is enough to try those bearings, and one between each two.
    """
    middle = (sum(x for x, _ in exposed) / len(exposed), sum(y for _, y in exposed) / len(exposed))
    if distance(gun, middle) <= EPSILON:
        yield middle
        return
    ahead = atan2(middle[1] - gun[1], middle[0] - gun[0])
    ux, uy = cos(ahead), sin(ahead)

    def off_centre(point: Point) -> float:
        dx, dy = point[0] - gun[0], point[1] - gun[1]
        return atan2(dy * ux - dx * uy, dx * ux + dy * uy)

    def first_touch(angle: float) -> Iterator[Point]:
        dx, dy = cos(ahead + angle), sin(ahead + angle)
        if (met := span(gun, (dx, dy), exposed)) and met[1] >= 0:
            yield gun[0] + dx * max(met[0], 0), gun[1] + dy * max(met[0], 0)

    yield from first_touch(0)
    own = [off_centre(corner) for corner in exposed]
    least, most = min(own), max(own)
    turning = [off_centre(point) for feature in blockers for point in _turning_points(feature.shape, exposed)]
    angles = sorted({*own, *(angle for angle in turning if least < angle < most)})
    # The widest gaps first: they make the most convincing line to show.
    for low, high in sorted(pairwise(angles), key=lambda pair: pair[0] - pair[1]):
        yield from first_touch((low + high) / 2)
    for angle in angles:
        yield from first_touch(angle)


def _turning_points(blocker: Shape, exposed: Polygon) -> Iterator[Point]:
    yield from blocker.points
    if blocker.near(Shape(exposed)):
        for a, b in edges(blocker.points):
            length = dist(a, b)
            if length and (met := span(a, ((b[0] - a[0]) / length, (b[1] - a[1]) / length), exposed)):
                yield from (along(a, b, distance / length) for distance in met)
