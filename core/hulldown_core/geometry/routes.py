"""Whether something of a given width can get from one place to another."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import combinations, product
from math import ceil, dist, floor
from typing import Final, TypeAlias

from hulldown_core.geometry.polygons import Shape, convex_parts, gap_to_point, nearest_on_outline
from hulldown_core.geometry.poses import EPSILON, Point, Polygon, box

Cell: TypeAlias = tuple[int, int]  # a column and a row

MAX_CELLS: Final = 250_000
DISTRICT: Final = 100  # mm; obstacles are looked up a district at a time
HALF_DIAGONAL: Final = 0.71  # of a cell with sides of 1


class Maze:
    """The obstacles on a table, searched on a grid for a route of a given breadth.

    A grid alone would misjudge a gap that is nearly wide enough. So the grid is lenient, and each gap that is truly
    too narrow is closed exactly, by a bar across it.
    """

    def __init__(self, obstacles: Iterable[Shape], width: float, depth: float, breadth: float) -> None:
        self._width = width
        self._depth = depth
        self._radius = breadth / 2
        self._cell_size = breadth / 4
        self._parts: list[Shape] = []
        for obstacle in obstacles:
            self._parts += map(Shape, convex_parts(obstacle.points))
        self._parts += _table_edges(width, depth)
        self._parts_near = cache(self._find_parts_near)
        self._bars = _bars_across_gaps(self._parts, breadth)

    def connects(self, start: Shape, margin: float, goals: Sequence[Shape], tick: Callable[[], object]) -> bool:
        """From within the margin of the start to touching a goal, by a search that tries the nearest cell first.

        A maze too vast to search gets the benefit of the doubt. `tick` is called now and then, and may raise to cancel.
        """

        def to_goal(point: Point) -> float:
            return min(gap_to_point(goal, point) for goal in goals)

        reach = margin + self._radius
        columns = self._cells_between(start.west - reach, start.east + reach, self._width)
        rows = self._cells_between(start.south - reach, start.north + reach, self._depth)
        if len(columns) * len(rows) > MAX_CELLS:
            return True
        seen = {cell for cell in product(columns, rows) if gap_to_point(start, self._centre(cell)) <= reach}
        frontier = sorted((to_goal(self._centre(cell)), cell) for cell in seen)
        while frontier and len(seen) < MAX_CELLS:
            distance, cell = heappop(frontier)
            here = self._centre(cell)
            if not self._has_room(here):
                continue
            if distance <= self._radius:
                return True
            tick()
            i, j = cell
            for neighbour in ((i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)):
                if neighbour in seen:
                    continue
                there = self._centre(neighbour)
                if not self._is_barred(here, there):
                    seen.add(neighbour)
                    heappush(frontier, (to_goal(there), neighbour))
        return bool(frontier)

    def _cells_between(self, low: float, high: float, table_size: float) -> range:
        return range(floor(max(0, low) / self._cell_size), ceil(min(table_size, high) / self._cell_size))

    def _centre(self, cell: Cell) -> Point:
        i, j = cell
        return (i + 0.5) * self._cell_size, (j + 0.5) * self._cell_size

    def _has_room(self, point: Point) -> bool:
        # Any point of a true route is within half a diagonal of the centre of its cell.
        clearance = self._radius - HALF_DIAGONAL * self._cell_size
        spot = Shape((point,))
        parts = self._parts_near(point[0] // DISTRICT, point[1] // DISTRICT)
        return not any(part.near(spot, clearance) and gap_to_point(part, point) < clearance for part in parts)

    def _find_parts_near(self, column: float, row: float) -> list[Shape]:
        district = Shape(box(column * DISTRICT, row * DISTRICT, (column + 1) * DISTRICT, (row + 1) * DISTRICT))
        return [part for part in self._parts if part.near(district, self._radius)]

    def _is_barred(self, here: Point, there: Point) -> bool:
        step = Shape((here, there))
        return any(
            bar.near(step) and _straddles(bar.points, step.points) and _straddles(step.points, bar.points)
            for bar in self._bars
        )


def _table_edges(width: float, depth: float) -> list[Shape]:
    """As thin walls just outside it."""
    return [
        Shape(box(-1, -1, width + 1, 0)),
        Shape(box(-1, depth, width + 1, depth + 1)),
        Shape(box(-1, 0, 0, depth)),
        Shape(box(width, 0, width + 1, depth)),
    ]


def _bars_across_gaps(parts: list[Shape], breadth: float) -> list[Shape]:
    bars = []
    for a, b in combinations(parts, 2):
        if a.near(b, breadth):
            link = shortest_link(a, b)
            if dist(*link) < breadth - EPSILON:
                bars.append(Shape(link))
    return bars


def shortest_link(a: Shape, b: Shape) -> tuple[Point, Point]:
    links = [(corner, nearest_on_outline(corner, b.points)) for corner in a.points]
    links += [(corner, nearest_on_outline(corner, a.points)) for corner in b.points]
    return min(links, key=lambda link: dist(*link))


def _straddles(segment: Polygon, line: Polygon) -> bool:
    """The segment's two ends are on different sides of the line through two points."""
    (ax, ay), (bx, by) = line
    first_is_left, second_is_left = ((bx - ax) * (y - ay) - (by - ay) * (x - ax) > 0 for x, y in segment)
    return first_is_left != second_is_left
