"""How far a goal is from anywhere on the table, going round what is in the way."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from math import dist
from typing import Final, TypeAlias

from hulldown_core.bots.crossings import Lane
from hulldown_core.bots.obstacles import length, obstacles_of
from hulldown_core.geometry import Point, Polygon, Shape, along, holds

CELLS: Final = 40  # along the table's longer side, or more on a table so large that a cell could step over a wall
WIDEST_CELL: Final = 28.0
MOST_CELLS: Final = 72
COARSE_CELLS: Final = 3  # between the points to which a moving goal is rounded
MOST_MAPS_KEPT: Final = 400

# A cost is how many times slower than open ground a cell is to cross.
EDGE_COST: Final = 3.0  # hard by the table's edge
LANE_COST: Final = 1.2
IMPASSABLE: Final = 30.0  # not quite, so that a gap which the grid misses still leads somewhere

_FAR: Final = 1e9
_DIAGONAL: Final = 1.414

SlowArea: TypeAlias = tuple[Polygon, float]  # an outline and its cost


class CostGrid:
    """The cost of each cell of the table, for a tank that needs a margin on each side. Cells are numbered by rows."""

    def __init__(
        self, width: float, depth: float, slow_areas: Sequence[SlowArea], margin: float, lanes: Sequence[Lane] = ()
    ) -> None:
        longer = max(width, depth)
        self.spacing: Final = max(longer / MOST_CELLS, min(longer / CELLS, WIDEST_CELL))
        self.columns: Final = int(width / self.spacing) + 2
        self.rows: Final = int(depth / self.spacing) + 2
        self._costs: Final = [1.0] * (self.columns * self.rows)
        self._maps: Final[dict[Polygon, DistanceMap]] = {}
        for outline, cost in slow_areas:
            self._add_slow_area(outline, cost, margin)
        for lane in lanes:
            self._open(lane)
        self._add_table_edges(width, depth, margin)

    def distances_to(self, goal: Polygon) -> "DistanceMap":
        """The goal is an outline, or one point."""
        found = self._maps.get(goal)
        if found is None:
            if len(self._maps) > MOST_MAPS_KEPT:
                self._maps.clear()
            found = self._maps[goal] = DistanceMap(self, self._dijkstra(goal))
        return found

    def rough_distances_to(self, x: float, y: float) -> "DistanceMap":
        """For a goal that moves: a few maps serve all the places that it may be."""
        spacing = self.spacing * COARSE_CELLS
        rounded = (round(x / spacing) * spacing, round(y / spacing) * spacing)
        return self.distances_to((rounded,))

    def has_cell(self, column: int, row: int) -> bool:
        return 0 <= column < self.columns and 0 <= row < self.rows

    def _x(self, cell: int) -> float:
        return cell % self.columns * self.spacing

    def _y(self, cell: int) -> float:
        return cell // self.columns * self.spacing

    def _cells_near(self, shape: Shape, margin: float) -> list[int]:
        west = max(0, int((shape.west - margin) / self.spacing))
        south = max(0, int((shape.south - margin) / self.spacing))
        east = min(self.columns, int((shape.east + margin) / self.spacing) + 2)
        north = min(self.rows, int((shape.north + margin) / self.spacing) + 2)
        return [row * self.columns + column for row in range(south, north) for column in range(west, east)]

    def _add_slow_area(self, outline: Polygon, cost: float, margin: float) -> None:
        cells = self._cells_near(Shape(outline), margin)
        for obstacle in obstacles_of(outline):
            for cell in cells:
                if obstacle.gap_to(self._x(cell), self._y(cell)) < margin:
                    self._costs[cell] = max(self._costs[cell], cost)

    def _open(self, lane: Lane) -> None:
        """The cells along it, however the grid falls on a narrow bridge."""
        steps = int(2 * dist(lane.start, lane.end) / self.spacing) + 1
        for step in range(steps + 1):
            x, y = along(lane.start, lane.end, step / steps)
            column, row = round(x / self.spacing), round(y / self.spacing)
            if self.has_cell(column, row) and self._costs[row * self.columns + column] == IMPASSABLE:
                self._costs[row * self.columns + column] = LANE_COST

    def _add_table_edges(self, width: float, depth: float, margin: float) -> None:
        for cell in range(len(self._costs)):
            x, y = self._x(cell), self._y(cell)
            to_edge = min(min(x, y), min(width - x, depth - y))
            if to_edge < 0:
                self._costs[cell] = IMPASSABLE
            elif to_edge < margin / 2:
                self._costs[cell] = max(self._costs[cell], EDGE_COST)

    def _cells_at(self, goal: Polygon) -> list[tuple[float, int]]:
        """The cells inside the goal, or failing that those around it, each after its distance and nearest first."""
        shape = Shape(goal)
        cells = self._cells_near(shape, 0)
        if len(goal) > 2:
            inside = [(0.0, cell) for cell in cells if holds(shape, (self._x(cell), self._y(cell)))]
            if inside:
                return inside
        x, y = shape.centre
        return sorted([(length(self._x(cell) - x, self._y(cell) - y), cell) for cell in cells])

    def _dijkstra(self, goal: Polygon) -> list[float]:
        """Each cell's distance from the goal."""
        distances = [_FAR] * len(self._costs)
        frontier = self._cells_at(goal)
        for distance, cell in frontier:
            distances[cell] = distance
        while frontier:
            distance, cell = heappop(frontier)
            if distance > distances[cell]:
                continue
            from_column, from_row = cell % self.columns, cell // self.columns
            for row in range(max(0, from_row - 1), min(self.rows, from_row + 2)):
                for column in range(max(0, from_column - 1), min(self.columns, from_column + 2)):
                    neighbour = row * self.columns + column
                    step = self.spacing * _DIAGONAL if column != from_column and row != from_row else self.spacing
                    further = distance + step * self._costs[neighbour]
                    if further < distances[neighbour]:
                        distances[neighbour] = further
                        heappush(frontier, (further, neighbour))
        return distances


class DistanceMap:
    """How far one goal is from each cell of a cost grid."""

    def __init__(self, grid: CostGrid, distances: list[float]) -> None:
        # The grid keeps its maps, so a map that kept its grid would make a cycle.
        self._spacing: Final = grid.spacing
        self._columns: Final = grid.columns
        self._rows: Final = grid.rows
        self._distances: Final = distances

    def distance_from(self, x: float, y: float) -> float:
        """By the best of the four cells around."""
        spacing = self._spacing
        west = min(max(int(x / spacing), 0), self._columns - 2)
        south = min(max(int(y / spacing), 0), self._rows - 2)
        least = _FAR
        for row in range(south, south + 2):
            for column in range(west, west + 2):
                to_cell = length(x - column * spacing, y - row * spacing)
                least = min(least, self._distances[row * self._columns + column] + to_cell)
        return least

    def path_from(self, x: float, y: float, steps: int) -> list[Point]:
        """The next so many cells towards the goal."""
        column, row = round(x / self._spacing), round(y / self._spacing)
        path: list[Point] = []
        for _ in range(steps):
            column, row = self._next_cell(column, row, x, y)
            path.append((column * self._spacing, row * self._spacing))
        return path

    def _next_cell(self, from_column: int, from_row: int, start_x: float, start_y: float) -> tuple[int, int]:
        """Of equally good cells it is the nearest to the start, or every tank would drift to the west."""
        best = from_column, from_row
        least_to_goal = least_to_start = 2 * _FAR
        for column in range(max(0, from_column - 1), min(self._columns, from_column + 2)):
            for row in range(max(0, from_row - 1), min(self._rows, from_row + 2)):
                to_goal = self._distances[row * self._columns + column]
                if to_goal <= least_to_goal:
                    to_start = length(column * self._spacing - start_x, row * self._spacing - start_y)
                    if to_goal < least_to_goal or to_start < least_to_start:
                        best, least_to_goal, least_to_start = (column, row), to_goal, to_start
        return best


@lru_cache(maxsize=16)
def shared_cost_grid(
    width: float, depth: float, slow_areas: tuple[SlowArea, ...], margin: float, lanes: tuple[Lane, ...] = ()
) -> CostGrid:
    """The same grid for the same table, so that its distance maps are worked out once."""
    return CostGrid(width, depth, slow_areas, margin, lanes)
