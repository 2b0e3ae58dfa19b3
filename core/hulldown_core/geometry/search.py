"""Finding the nearest point that passes a test about which nothing else is known."""

from collections.abc import Callable
from math import dist

from hulldown_core.geometry.poses import Point, along, circle

RINGS = 30
FINEST = 0.05


def nearest_allowed(wanted: Point, allowed: Callable[[Point], bool], start: Point, radius: float) -> Point | None:
    """Searches rings around the start, out to the radius, then creeps from the first find towards the wanted point."""
    if allowed(wanted):
        return wanted
    pace = radius / RINGS
    rings = (
        sorted(circle(start, ring * pace, min(32, 8 * ring) or 1), key=lambda p: dist(p, wanted))
        for ring in range(RINGS + 1)
    )
    best = next((point for ring in rings for point in ring if allowed(point)), None)
    while best and pace > FINEST:
        away = dist(best, wanted)
        straight = along(best, wanted, min(1.0, pace / away))
        nearer = [point for point in (straight, *circle(best, pace, 24)) if dist(point, wanted) < away - pace / 500]
        if better := next((point for point in sorted(nearer, key=lambda p: dist(p, wanted)) if allowed(point)), None):
            best = better
        else:
            pace /= 2
    return best
