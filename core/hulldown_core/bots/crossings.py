"""Bridges, fords and gates in walls as a bot sees them: too narrow to find by chance, so each has a lane."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from math import dist
from typing import Final, NamedTuple

from hulldown_core.bots.obstacles import obstacles_of
from hulldown_core.geometry import (
    Point,
    Pose,
    Shape,
    along,
    bearing,
    centroid,
    convex_hull,
    edges,
    gap_to_segment,
    span,
)
from hulldown_core.geometry.routes import shortest_link
from hulldown_core.skirmish.ground import Ground
from hulldown_core.terrain import WRECK

RUN_UP: Final = 40.0  # mm before a narrow place, where a tank can turn to face it
NARROWEST: Final = 26.0  # mm; no tank would fit through less
WIDEST_GATE: Final = 80.0  # mm; a wider one is found without help
MOST_EDGES_TRIED: Final = 6


class Lane(NamedTuple):
    """A straight way through a narrow place, from open ground to open ground."""

    start: Point
    end: Point


def lanes_of(ground: Ground) -> tuple[Lane, ...]:
    walls = tuple([feature.shape for feature in ground.impassable if feature.kind.hugged])
    if not (walls or ground.crossings):
        return ()
    obstacles = tuple([feature.shape for feature in ground.impassable if feature.kind is not WRECK])
    return _lanes(tuple([crossing.shape for crossing in ground.crossings]), walls, obstacles)


@lru_cache(maxsize=32)
def _lanes(crossings: tuple[Shape, ...], walls: tuple[Shape, ...], obstacles: tuple[Shape, ...]) -> tuple[Lane, ...]:
    ways = [*map(_ways_over, crossings), *_ways_through_gates(walls, obstacles)]
    lanes: list[Lane] = []
    for tried in ways:
        lane = _clearest(tried, obstacles)
        if lane and not any(dist(_middle(lane), _middle(other)) < NARROWEST for other in lanes):
            lanes.append(lane)
    return tuple(lanes)


def _middle(lane: Lane) -> Point:
    return along(lane.start, lane.end, 0.5)


def _ways_over(crossing: Shape) -> list[Lane]:
    """Through its middle, along one of its longest edges or at some other angle."""
    hull = convex_hull(crossing.points)
    middle = centroid(hull)
    longest = sorted(edges(hull), key=lambda edge: -dist(*edge))[:MOST_EDGES_TRIED]
    ways: list[Lane] = []
    for heading in [*(bearing(a, b) for a, b in longest), *range(0, 180, 15)]:
        pose = Pose(*middle, heading)
        back, ahead = span(middle, pose.forward, hull) or (0.0, 0.0)
        ways.append(Lane(pose.ahead(back - RUN_UP), pose.ahead(ahead + RUN_UP)))
    return ways


def _ways_through_gates(walls: tuple[Shape, ...], obstacles: tuple[Shape, ...]) -> Iterator[list[Lane]]:
    """Square through each gap between a wall and anything else, which may be its own other end."""
    parts = [(Shape(part.points), shape in walls) for shape in obstacles for part in obstacles_of(shape.points)]
    for (a, a_is_wall), (b, b_is_wall) in combinations(parts, 2):
        if (a_is_wall or b_is_wall) and a.near(b, WIDEST_GATE):
            post, other_post = shortest_link(a, b)
            if NARROWEST <= dist(post, other_post) <= WIDEST_GATE:
                pose = Pose(*along(post, other_post, 0.5), bearing(post, other_post) + 90)
                yield [Lane(pose.ahead(-RUN_UP), pose.ahead(RUN_UP))]


def _clearest(ways: Iterable[Lane], obstacles: tuple[Shape, ...]) -> Lane | None:
    """None if each is blocked, as by the water past a bridge that is too short, or if nothing is in the way at all."""
    best, most = None, NARROWEST / 2
    for way in ways:
        bounds = Shape((way.start, way.end))
        gaps = [gap_to_segment(shape, *way) for shape in obstacles if shape.near(bounds, WIDEST_GATE)]
        if gaps and min(gaps) > most:
            best, most = way, min(gaps) + 1
    return best


def aim_points(lanes: tuple[Lane, ...], x: float, y: float, reach: float) -> list[Point]:
    """Where a tank here might drive, to line up with a lane that is within reach or to go along it."""
    points: list[Point] = []
    for lane in lanes:
        if dist(_middle(lane), (x, y)) < reach + dist(*lane) / 2:
            points += [end for end in lane if dist(end, (x, y)) > 1]
    return points
