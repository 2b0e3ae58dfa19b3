"""The spots along the front of its zone where a tank might deploy."""

from math import atan2, cos, degrees, sin
from random import Random
from typing import Final, NamedTuple

from hulldown_core.bots.skirmish.place_value import PlaceValue
from hulldown_core.bots.skirmish.stance import Stance, figures_of
from hulldown_core.geometry import Point, Polygon, Pose, along
from hulldown_core.skirmish.position import Position, Tank

DEPLOYMENT_TRIES: Final = 8
ZONE_OVERLAP: Final = 1.0  # mm of a deployed tank's rear that stay in its zone


class DeploymentSpot(NamedTuple):
    """A pose, and how good a place it is."""

    value: float
    pose: Pose


def spots_along_front(position: Position, tank: Tank, places: PlaceValue, random: Random) -> list[DeploymentSpot]:
    """Best first, and not yet known to be legal. Each faces the enemy's zone, and only just touches its own."""
    figures = figures_of(tank.kit)
    zone = position.zones[tank.side]
    own_x, own_y = zone.centre
    enemy_x, enemy_y = position.zones[1 - tank.side].centre
    angle = atan2(enemy_y - own_y, enemy_x - own_x)
    dx, dy = cos(angle), sin(angle)
    start, end = _front_edge(zone.points, dx, dy)
    overhang = figures.half_length - ZONE_OVERLAP
    spots: list[DeploymentSpot] = []
    for index in range(DEPLOYMENT_TRIES):
        edge_x, edge_y = along(start, end, (index + random.random()) / DEPLOYMENT_TRIES)
        x, y = edge_x + dx * overhang, edge_y + dy * overhang
        value = places.value(Stance(tank.number, figures, x, y, dx, dy, speed=0))
        spots.append(DeploymentSpot(value, Pose(x, y, degrees(angle) % 360)))
    return sorted(spots, reverse=True)


def _front_edge(outline: Polygon, dx: float, dy: float) -> tuple[Point, Point]:
    """The ends of the edge whose middle is farthest in that direction."""
    ranked: list[tuple[float, Point, Point]] = []
    for index in range(len(outline)):
        start, end = outline[index - 1], outline[index]
        ranked.append(((start[0] + end[0]) * dx + (start[1] + end[1]) * dy, start, end))
    _, start, end = max(ranked)
    return start, end
