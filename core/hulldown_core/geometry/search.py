"""Finding the nearest point that passes a test about which nothing else is known."""

from collections.abc import Callable, Iterable
from math import dist

from hulldown_core.geometry.poses import Point, along, circle

RINGS = 30
MAX_POINTS_ON_RING = 32
DIRECTIONS = 24  # tried at each step
SHORTEST_STEP = 0.05


def nearest_allowed(wanted: Point, allowed: Callable[[Point], bool], start: Point, radius: float) -> Point | None:
    """Searches rings around the start, out to the radius, then creeps from the first find towards the wanted point."""
    if allowed(wanted):
        return wanted

    def nearest_of(points: Iterable[Point]) -> Point | None:
        nearest_first = sorted(points, key=lambda point: dist(point, wanted))
        return next(filter(allowed, nearest_first), None)

    step = radius / RINGS
    for ring in range(RINGS + 1):
        points = min(MAX_POINTS_ON_RING, 8 * ring) or 1
        if best := nearest_of(circle(start, ring * step, points)):
            break
    while best and step > SHORTEST_STEP:
        away = dist(best, wanted)
        straight = along(best, wanted, min(1.0, step / away))
        worthwhile = away - step / 500  # smaller gains could go on for ever
        nearer = [point for point in (straight, *circle(best, step, DIRECTIONS)) if dist(point, wanted) < worthwhile]
        if better := nearest_of(nearer):
            best = better
        else:
            step /= 2
    return best
