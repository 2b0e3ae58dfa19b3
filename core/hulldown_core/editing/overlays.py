"""Surveys of a skirmish table for its designer. Sight and cover are the rules' own, asked for a typical tank."""

from collections.abc import Callable
from heapq import heappop, heappush
from itertools import product
from math import ceil, dist
from typing import Final, NamedTuple, TypeAlias

from hulldown_core.documents.catalog import TankType
from hulldown_core.geometry import Point, Pose, Shape, along, bearing, gap_to_point, gap_to_segment, holds
from hulldown_core.skirmish.ground import Ground
from hulldown_core.skirmish.kit import Kit
from hulldown_core.skirmish.missions import fixed_edges, zones_of
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.sight import in_cover, sees

CELLS: Final = 45  # along the table's longer side
SPOTS: Final = 4  # each way, that are tried in a cell whose centre has no room
LANES: Final = 14
_TYPICAL: Final = Kit(
    TankType(id="typical", name="", nation="any", points=0, initiative=0, attack=0, defence=0, hull=1, crew_slots=0)
)
_NOSE: Final = _TYPICAL.type.length / 2
_HALF_WIDTH: Final = _TYPICAL.type.width / 2
_SQUEEZE: Final = _HALF_WIDTH - 2  # the room that will do, since only some spots are tried
Progress = Callable[[float], object]
Cell: TypeAlias = tuple[int, int]  # a column and a row


class Survey(NamedTuple):
    """What an overlay shows: graded cells of a grid, or lines."""

    pace: float
    cells: dict[Point, int]  # a grade for each cell's centre
    lanes: list[tuple[Point, Point]]


def _probe(point: Point, facing: Point) -> Tank:
    return Tank(-1, "", "", 0, 0, _TYPICAL).at(Pose(*point, bearing(point, facing)))


class _Grid(NamedTuple):
    pace: float
    centres: dict[Cell, Point]


def _grid(ground: Ground) -> _Grid:
    pace = max(ground.width, ground.depth) / CELLS
    cells = product(range(round(ground.width / pace)), range(round(ground.depth / pace)))
    return _Grid(pace, {(column, row): ((column + 0.5) * pace, (row + 0.5) * pace) for column, row in cells})


def _room(ground: Ground, point: Point, most: float) -> float:
    """The gap to the nearest thing that is impassable, if that is less than the most."""
    spot = Shape((point,))
    gaps = [gap_to_point(wall.shape, point) for wall in ground.impassable if wall.shape.near(spot, most)]
    return min([most, *gaps])


def view_from(position: Position, point: Point, progress: Progress) -> Survey:
    """A tank in each cell, facing the point, is in the open (0), in cover (1) or out of sight (2)."""
    position = position.changed(tanks=())
    pace, centres = _grid(position.ground)
    cells: dict[Point, int] = {}
    for done, centre in enumerate(centres.values()):
        progress(done / len(centres))
        if not _room(position.ground, centre, pace):
            continue
        shooter, target = _probe(point, centre), _probe(centre, point)
        if sees(position, shooter, target):
            cells[centre] = 1 if in_cover(position, shooter, target) else 0
        else:
            cells[centre] = 2
    return Survey(pace, cells, [])


def _zones(position: Position) -> tuple[Shape, ...]:
    return zones_of(position.scenario, fixed_edges(position.scenario) or ("north", "south"))


class _Spot(NamedTuple):
    """Where a tank would stand in a cell, and how far that is from anything impassable."""

    room: float
    point: Point


def _stop_in(ground: Ground, centre: Point, pace: float) -> _Spot | None:
    """The centre, or else the roomiest spot, so that the grid does not miss a bridge or a gate."""
    best = _Spot(_room(ground, centre, _HALF_WIDTH + pace), centre)
    if best.room < _HALF_WIDTH:
        offsets = [pace * (n + 0.5) / SPOTS - pace / 2 for n in range(SPOTS)]
        spots = [(centre[0] + dx, centre[1] + dy) for dx, dy in product(offsets, offsets)]
        best = max(_Spot(_room(ground, spot, _HALF_WIDTH + pace), spot) for spot in spots)
    return best if best.room >= _SQUEEZE else None


def _is_clear(ground: Ground, a: _Spot, b: _Spot) -> bool:
    if a.room + b.room - dist(a.point, b.point) >= 2 * _SQUEEZE:
        return True
    step = Shape((a.point, b.point))
    near = [wall.shape for wall in ground.impassable if wall.shape.near(step, _SQUEEZE)]
    return all(gap_to_segment(shape, a.point, b.point) >= _SQUEEZE for shape in near)


def _driven_on(position: Position, way: float, start: Point, end: Point) -> float:
    """The way so far, and one step. A turn's first move that ends in a ford costs the second."""
    move = position.rules.arrow_shaft
    further = way + dist(start, end)
    this_turn = way % (2 * move)
    ends_first_move = this_turn <= move < this_turn + dist(start, end)
    if ends_first_move and any(gap_to_point(ford.shape, end) < _NOSE for ford in position.ground.fords):
        return further + move
    return further


def reach_by_turn(position: Position, side: int, progress: Progress) -> Survey:
    """The turn, less one, in which two moves a turn bring a tank to each cell, round whatever is impassable."""
    ground = position.ground
    pace, centres = _grid(ground)
    stops: dict[Cell, _Spot] = {}
    for done, (cell, centre) in enumerate(centres.items()):
        progress(done / len(centres) / 2)
        if stop := _stop_in(ground, centre, pace):
            stops[cell] = stop
    zone = _zones(position)[side]
    from_zone = {cell: gap_to_point(zone, stop.point) for cell, stop in stops.items()}
    frontier = sorted((max(0.0, way - _NOSE), cell) for cell, way in from_zone.items() if way <= _NOSE + pace)
    ways: dict[Cell, float] = {}
    while frontier:
        way, (i, j) = heappop(frontier)
        if (i, j) not in ways:
            ways[i, j] = way
            progress(0.5 + len(ways) / len(stops) / 2)
            here = stops[i, j]
            for cell in product((i - 1, i, i + 1), (j - 1, j, j + 1)):
                if cell in stops and cell not in ways and _is_clear(ground, here, stops[cell]):
                    heappush(frontier, (_driven_on(position, way, here.point, stops[cell].point), cell))
    a_turn = 2 * position.rules.arrow_shaft
    turns = {centres[cell]: max(0, ceil(way / a_turn) - 1) for cell, way in ways.items()}
    return Survey(pace, {centre: turn for centre, turn in turns.items() if _room(ground, centre, pace)}, [])


def fire_lanes(position: Position, progress: Progress) -> Survey:
    """The shots with no cover between tanks spread along the two deployment zones."""
    position = position.changed(tanks=())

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
