"""Whether something of a given width can get from one place to another."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from heapq import heappop, heappush
from itertools import combinations
from math import ceil, dist, floor
from typing import Final

from hulldown_core.geometry.polygons import Shape, convex_parts, gap_to_point, nearest_on_outline
from hulldown_core.geometry.poses import EPSILON, Point, box

MOST_CELLS: Final = 250_000
DISTRICT: Final = 100  # mm; obstacles are looked up a district at a time


class Maze:
    """A grid alone would misjudge a gap that is nearly wide enough. So the grid is lenient, and each gap that is
    truly too narrow is closed exactly, by a bar across it."""

    def __init__(self, obstacles: Iterable[Shape], width: float, depth: float, breadth: float) -> None:
        self._size, self._radius, self._pace = (width, depth), breadth / 2, breadth / 4
        self._parts = [Shape(part) for shape in obstacles for part in convex_parts(shape.points)]
        self._parts += [
            Shape(box(-1, -1, width + 1, 0)),
            Shape(box(-1, depth, width + 1, depth + 1)),
            Shape(box(-1, 0, 0, depth)),
            Shape(box(width, 0, width + 1, depth)),
        ]
        self._nearby = cache(self._parts_near)
        pairs = ((a, b) for a, b in combinations(self._parts, 2) if a.near(b, breadth))
        self._bars = [Shape(bar) for a, b in pairs if dist(*(bar := _shortest_link(a, b))) < breadth - EPSILON]

    def connects(self, start: Shape, margin: float, goals: Sequence[Shape], tick: Callable[[], object]) -> bool:
        """From within the margin of the start to touching a goal. A maze too vast to search gets the benefit of the
        doubt. `tick` is called now and then, and may raise to cancel."""
        pace, reach = self._pace, margin + self._radius

        def left(point: Point) -> float:
            return min(gap_to_point(goal, point) for goal in goals)

        columns = range(floor(max(0, start.west - reach) / pace), ceil(min(self._size[0], start.east + reach) / pace))
        rows = range(floor(max(0, start.south - reach) / pace), ceil(min(self._size[1], start.north + reach) / pace))
        if len(columns) * len(rows) > MOST_CELLS:
            return True
        seen = {(i, j) for i in columns for j in rows if gap_to_point(start, self._centre(i, j)) <= reach}
        frontier = sorted((left(self._centre(*cell)), cell) for cell in seen)
        while frontier and len(seen) < MOST_CELLS:
            distance, (i, j) = heappop(frontier)
            here = self._centre(i, j)
            if not self._has_room(here):
                continue
            if distance <= self._radius:
                return True
            tick()
            for cell in ((i + 1, j), (i - 1, j), (i, j + 1), (i, j - 1)):
                if cell not in seen and not self._barred(here, there := self._centre(*cell)):
                    seen.add(cell)
                    heappush(frontier, (left(there), cell))
        return bool(frontier)

    def _centre(self, i: int, j: int) -> Point:
        return (i + 0.5) * self._pace, (j + 0.5) * self._pace

    def _has_room(self, point: Point) -> bool:
        # Any point of a true route is within 0.71 of a pace of the centre of its cell.
        least, spot = self._radius - 0.71 * self._pace, Shape((point,))
        parts = self._nearby(point[0] // DISTRICT, point[1] // DISTRICT)
        return all(not part.near(spot, least) or gap_to_point(part, point) >= least for part in parts)

    def _parts_near(self, column: float, row: float) -> list[Shape]:
        district = Shape(box(column * DISTRICT, row * DISTRICT, (column + 1) * DISTRICT, (row + 1) * DISTRICT))
        return [part for part in self._parts if part.near(district, self._radius)]

    def _barred(self, a: Point, b: Point) -> bool:
        step = Shape((a, b))
        return any(
            bar.near(step) and _straddles(a, b, *bar.points) and _straddles(*bar.points, a, b) for bar in self._bars
        )


def _shortest_link(a: Shape, b: Shape) -> tuple[Point, Point]:
    links = [(p, nearest_on_outline(p, other.points)) for one, other in ((a, b), (b, a)) for p in one.points]
    return min(links, key=lambda link: dist(*link))


def _straddles(*points: Point) -> bool:
    """The last two points are on different sides of the line through the first two."""
    (ax, ay), (bx, by), *ends = points
    first, second = ((bx - ax) * (y - ay) - (by - ay) * (x - ax) > 0 for x, y in ends)
    return first != second
