"""Surveys of a skirmish table for its designer. Sight and cover are the rules' own, asked for a typical tank."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import product
from math import ceil, dist
from typing import Final, NamedTuple, TypeAlias

from hulldown_core.documents.catalog import TankType
from hulldown_core.geometry import Point, Pose, Shape, along, bearing, gap_to_point, holds
from hulldown_core.skirmish.kit import Kit
from hulldown_core.skirmish.missions import fixed_edges, zones_of
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.sight import in_cover, sees

CELLS: Final = 45  # along the table's longer side
LANES: Final = 14
_TYPICAL: Final = Kit(
    TankType(id="typical", name="", nation="any", points=0, initiative=0, attack=0, defence=0, hull=1, crew_slots=0)
)
Progress = Callable[[float], object]
Cell: TypeAlias = tuple[int, int]  # a column and a row


class Survey(NamedTuple):
    """What an overlay shows: graded cells of a grid, or lines."""

    pace: float
    cells: dict[Point, int]  # a grade for each cell's centre
    lanes: list[tuple[Point, Point]]


def _probe(point: Point, facing: Point) -> Tank:
    return Tank(-1, "", "", 0, 0, _TYPICAL).at(Pose(*point, bearing(point, facing)))


class _OpenGround(NamedTuple):
    pace: float
    centres: dict[Cell, Point]


def _open_ground(position: Position, clearance: float) -> _OpenGround:
    """The cells whose centres are clear of all that is impassable."""
    ground = position.ground
    pace = max(ground.width, ground.depth) / CELLS
    centres: dict[Cell, Point] = {}
    for column, row in product(range(round(ground.width / pace)), range(round(ground.depth / pace))):
        centre = (column + 0.5) * pace, (row + 0.5) * pace
        if all(gap_to_point(wall.shape, centre) > clearance for wall in ground.impassable):
            centres[column, row] = centre
    return _OpenGround(pace, centres)


def view_from(position: Position, point: Point, progress: Progress) -> Survey:
    """A tank in each cell, facing the point, is in the open (0), in cover (1) or out of sight (2)."""
    position = position._replace(tanks=())
    pace, ground = _open_ground(position, 0)
    cells: dict[Point, int] = {}
    for centre in ground.values():
        progress(len(cells) / len(ground))
        shooter, target = _probe(point, centre), _probe(centre, point)
        if sees(position, shooter, target):
            cells[centre] = 1 if in_cover(position, shooter, target) else 0
        else:
            cells[centre] = 2
    return Survey(pace, cells, [])


def _zones(position: Position) -> tuple[Shape, ...]:
    return zones_of(position.scenario, fixed_edges(position.scenario) or ("north", "south"))


def reach_by_turn(position: Position, side: int, progress: Progress) -> Survey:
    """The turn, less one, in which two moves a turn bring a tank to each cell, round whatever is impassable."""
    pace, ground = _open_ground(position, _TYPICAL.type.width / 2)
    zone = _zones(position)[side]
    nose = _TYPICAL.type.length / 2
    from_zone = {cell: gap_to_point(zone, centre) for cell, centre in ground.items()}
    frontier = sorted((max(0.0, way - nose), cell) for cell, way in from_zone.items() if way <= nose + pace)
    ways: dict[Cell, float] = {}
    while frontier:
        way, (i, j) = heappop(frontier)
        if (i, j) not in ways:
            ways[i, j] = way
            progress(len(ways) / len(ground))
            for cell in product((i - 1, i, i + 1), (j - 1, j, j + 1)):
                if cell in ground and cell not in ways:
                    heappush(frontier, (way + pace * dist(cell, (i, j)), cell))
    a_turn = 2 * position.rules.arrow_shaft
    return Survey(pace, {ground[cell]: max(0, ceil(way / a_turn) - 1) for cell, way in ways.items()}, [])


def fire_lanes(position: Position, progress: Progress) -> Survey:
    """The shots with no cover between tanks spread along the two deployment zones."""
    position = position._replace(tanks=())

    def spread(zone: Shape) -> list[Point]:
        x, y = zone.centre
        wide = zone.east - zone.west >= zone.north - zone.south
        ends = ((zone.west, y), (zone.east, y)) if wide else ((x, zone.south), (x, zone.north))
        points = [along(*ends, (i + 0.5) / LANES) for i in range(LANES)]
        return [point for point in points if holds(zone, point)]

    lanes: list[tuple[Point, Point]] = []
    for done, (a, b) in enumerate(product(*map(spread, _zones(position)))):
        progress(done / LANES**2)
        shooter, target = _probe(a, b), _probe(b, a)
        if sees(position, shooter, target) and not in_cover(position, shooter, target):
            lanes.append((a, b))
    return Survey(0, {}, lanes)
