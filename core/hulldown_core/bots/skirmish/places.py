"""The places that a mission sends tanks to, and how long a drive each is."""

from abc import abstractmethod
from functools import lru_cache
from math import cos, sin, tau
from typing import Final

from hulldown_core.bots.crossings import lanes_of
from hulldown_core.bots.distance_map import IMPASSABLE, CostGrid, DistanceMap, SlowArea, shared_cost_grid
from hulldown_core.bots.obstacles import obstacles_of
from hulldown_core.bots.skirmish.stance import Stance
from hulldown_core.geometry import Point, Polygon, Shape, along
from hulldown_core.skirmish.ground import Ground
from hulldown_core.terrain import WRECK

# How many times slower than open ground.
MINEFIELD_COST: Final = 3.0
FORD_COST: Final = 2.0

# Distances, in millimetres.
HALF_A_TANK: Final = 16.0
USUAL_OVERHANG: Final = 24.0  # from a tank's centre to the part of it that arrives first
LEAST_DRIVE: Final = 5.0  # for a tank that has not quite arrived
HOLDING_MARGIN: Final = 0.5

RING_CORNERS: Final = 12
STARTS_PER_EDGE: Final = 6
CELLS_AHEAD: Final = 4  # about one move


def cost_grid_of(ground: Ground) -> CostGrid:
    """Wrecks are left out: they are small, and without them every game on a table shares its distance maps."""
    slow_areas: list[SlowArea] = [(feature.shape.points, MINEFIELD_COST) for feature in ground.minefields]
    slow_areas += [(ford.shape.points, FORD_COST) for ford in ground.fords]
    slow_areas += [(piece.shape.points, IMPASSABLE) for piece in ground.impassable if piece.kind != WRECK]
    return shared_cost_grid(ground.width, ground.depth, tuple(slow_areas), HALF_A_TANK, lanes_of(ground))


class Place:
    """Somewhere to be in a Command phase."""

    def __init__(self, distances: DistanceMap, centre: Point, zones: tuple[Shape, ...]) -> None:
        self._distances: Final = distances
        self._centre: Final = centre
        self._zones: Final = zones

    def drive_from_zone(self, side: int) -> float:
        return _drive_from(self._zones[side].points, self._distances)

    @abstractmethod
    def drive(self, stance: Stance) -> float:
        """How far the tank has still to go, which is 0 only if it is there."""

    def waypoint(self, stance: Stance) -> Point:
        """What to steer for."""
        if self._distances.distance_from(stance.x, stance.y) < 2 * USUAL_OVERHANG:
            return self._centre
        return self._distances.path_from(stance.x, stance.y, CELLS_AHEAD)[-1]


class ObjectivePlace(Place):
    """Within an arrow of an objective."""

    def __init__(self, grid: CostGrid, centre: Point, arrow: float, zones: tuple[Shape, ...]) -> None:
        super().__init__(grid.distances_to(_ring(centre, arrow + USUAL_OVERHANG)), centre, zones)
        self._x: Final[float] = centre[0]
        self._y: Final[float] = centre[1]
        self._radius: Final = arrow - HOLDING_MARGIN

    def drive(self, stance: Stance) -> float:
        short_by = stance.gap_to(self._x, self._y) - self._radius
        if short_by < 0:
            return 0.0
        return max(max(LEAST_DRIVE, short_by), self._distances.distance_from(stance.x, stance.y) - HALF_A_TANK)


class ZonePlace(Place):
    """Touching a zone."""

    def __init__(self, grid: CostGrid, shape: Shape, zones: tuple[Shape, ...]) -> None:
        super().__init__(grid.distances_to(shape.points), shape.centre, zones)
        self._parts: Final = obstacles_of(shape.points)

    def drive(self, stance: Stance) -> float:
        nose_x = stance.ahead_x * stance.figures.half_length
        nose_y = stance.ahead_y * stance.figures.half_length
        for part in self._parts:
            ends_in = min(
                part.gap_to(stance.x + nose_x, stance.y + nose_y), part.gap_to(stance.x - nose_x, stance.y - nose_y)
            )
            if min(ends_in, part.gap_to(stance.x, stance.y)) < 0 or not stance.gap_to(part.x, part.y):
                return 0.0
        return max(LEAST_DRIVE, self._distances.distance_from(stance.x, stance.y) - USUAL_OVERHANG - HALF_A_TANK)


@lru_cache(maxsize=256)
def _ring(centre: Point, radius: float) -> Polygon:
    x, y = centre
    angles = [tau * corner / RING_CORNERS for corner in range(RING_CORNERS)]
    return tuple([(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles])


@lru_cache(maxsize=256)
def _drive_from(zone: Polygon, distances: DistanceMap) -> float:
    """For a tank that deploys at the best spot."""
    least = 1e9
    for index in range(len(zone)):
        for step in range(STARTS_PER_EDGE):
            x, y = along(zone[index - 1], zone[index], step / STARTS_PER_EDGE)
            least = min(least, distances.distance_from(x, y))
    return max(0.0, least - USUAL_OVERHANG)
