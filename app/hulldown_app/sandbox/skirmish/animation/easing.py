"""How things move between the start of a beat, at 0, and its end, at 1."""

from hulldown_core.geometry import Point


def during(t: float, start: float, end: float) -> float:
    """From 0 to 1 within that part of the beat."""
    return min(max((t - start) / (end - start), 0.0), 1.0)


def smooth(t: float) -> float:
    return t * t * (3 - 2 * t)


def braking(t: float) -> float:
    return 1 - (1 - t) ** 3


def partway(start: Point, end: Point, t: float) -> Point:
    return start[0] + (end[0] - start[0]) * t, start[1] + (end[1] - start[1]) * t
