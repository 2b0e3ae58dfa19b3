"""How far a goal is from anywhere on the table, going round what is in the way."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush
from typing import Final, TypeAlias

from hulldown_core.bots.obstacles import convexes, length
from hulldown_core.geometry import Point, Polygon, Shape, holds

CELLS: Final = 40  # along the table's longer side
# Nothing is quite impassable, so that a gap which the grid misses still leads somewhere.
IMPASSABLE: Final = 30.0
_STEPS: Final = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))

Hindrance: TypeAlias = tuple[Polygon, float]  # an outline, and how many times slower it is to cross


class CostGrid:
    """The cost of each point of a grid, for something of a given width."""

    def __init__(self, width: float, depth: float, hindrances: Sequence[Hindrance], margin: float) -> None:
        pace = max(width, depth) / CELLS
        self.pace: Final = pace
        self.columns: Final = int(width / pace) + 2
        self.rows: Final = int(depth / pace) + 2
        self.costs: Final = [1.0] * (self.columns * self.rows)
        self._ways: dict[Polygon, DistanceMap] = {}
        for outline, cost in hindrances:
            for part in convexes(outline):
                for cell in self._cells_near(Shape(outline), margin):
                    if part.gap(cell % self.columns * pace, cell // self.columns * pace) < margin:
                        self.costs[cell] = max(self.costs[cell], cost)
        for cell in range(len(self.costs)):
            x, y = cell % self.columns * pace, cell // self.columns * pace
            if min(min(x, y), min(width - x, depth - y)) < margin / 2:
                self.costs[cell] = max(self.costs[cell], 3.0) if x <= width and y <= depth else IMPASSABLE

    def _cells_near(self, shape: Shape, margin: float) -> list[int]:
        west, south = max(0, int((shape.west - margin) / self.pace)), max(0, int((shape.south - margin) / self.pace))
        east = min(self.columns, int((shape.east + margin) / self.pace) + 2)
        north = min(self.rows, int((shape.north + margin) / self.pace) + 2)
        return [row * self.columns + column for row in range(south, north) for column in range(west, east)]

    def roughly_to(self, x: float, y: float) -> "DistanceMap":
        """For a goal that moves: a few coarse ways serve all the places that it may be."""
        pace = self.pace * 3
        return self.to(((round(x / pace) * pace, round(y / pace) * pace),))

    def to(self, goal: Polygon) -> "DistanceMap":
        """The goal is an outline, or one point."""
        if (way := self._ways.get(goal)) is None:
            if len(self._ways) > 400:
                self._ways.clear()
            way = self._ways[goal] = DistanceMap(self, self._spread(goal))
        return way

    def _spread(self, goal: Polygon) -> list[float]:
        shape, pace, columns = Shape(goal), self.pace, self.columns
        found = [1e9] * len(self.costs)
        near = [(cell, cell % columns * pace, cell // columns * pace) for cell in self._cells_near(shape, 0)]
        frontier = [(0.0, cell) for cell, x, y in near if len(goal) > 2 and holds(shape, (x, y))]
        cx, cy = shape.centre
        frontier = frontier or sorted([(length(x - cx, y - cy), cell) for cell, x, y in near])
        for distance, cell in frontier:
            found[cell] = distance
        while frontier:
            distance, cell = heappop(frontier)
            if distance > found[cell]:
                continue
            for across, up in _STEPS:
                column, row = cell % columns + across, cell // columns + up
                if 0 <= column < columns and 0 <= row < self.rows:
                    other = row * columns + column
                    further = distance + pace * (1.414 if across and up else 1.0) * self.costs[other]
                    if further < found[other]:
                        found[other] = further
                        heappush(frontier, (further, other))
        return found


class DistanceMap:
    def __init__(self, cost_grid: CostGrid, distances: list[float]) -> None:
        self._pace: Final = cost_grid.pace
        self._columns: Final = cost_grid.columns
        self._rows: Final = cost_grid.rows
        self._distances: Final = distances

    def left(self, x: float, y: float) -> float:
        """By the best of the four grid points around."""
        pace = self._pace
        west, south = min(max(int(x / pace), 0), self._columns - 2), min(max(int(y / pace), 0), self._rows - 2)
        least = 1e9
        for row in range(south, south + 2):
            for column in range(west, west + 2):
                through = self._distances[row * self._columns + column] + length(x - column * pace, y - row * pace)
                least = min(least, through)
        return least

    def onward(self, x: float, y: float, steps: int) -> list[Point]:
        """The next grid points along the way."""
        pace = self._pace
        column, row = round(x / pace), round(y / pace)
        points: list[Point] = []
        for _ in range(steps):
            around = [(column + across, row + up) for across, up in ((0, 0), *_STEPS)]
            on_grid = [(c, r) for c, r in around if 0 <= c < self._columns and 0 <= r < self._rows]
            if on_grid:
                # Of equal ways the straightest, or every tank would drift to the west.
                ranked = [
                    (self._distances[r * self._columns + c], length(c * pace - x, r * pace - y), (c, r))
                    for c, r in on_grid
                ]
                column, row = min(ranked)[2]
            points.append((column * pace, row * pace))
        return points


@lru_cache(maxsize=16)
def cost_grid(width: float, depth: float, hindrances: tuple[Hindrance, ...], margin: float) -> CostGrid:
    return CostGrid(width, depth, hindrances, margin)
