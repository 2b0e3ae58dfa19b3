"""Where a road meets water, and the bridge or ford that takes tanks over there."""

from collections.abc import Collection, Sequence
from itertools import groupby, pairwise
from math import ceil, dist
from typing import Final, NamedTuple

from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.scenario import Table
from hulldown_core.documents.skirmish import Terrain
from hulldown_core.editing.lines import points_of, usual_piece
from hulldown_core.geometry import (
    Point,
    Polygon,
    Pose,
    Shape,
    along,
    bearing,
    box,
    clip_ahead,
    crosses,
    edges,
    signed_area,
    strictly_holds,
)
from hulldown_core.terrain import ROAD, TerrainKind

# In millimetres.
PACE: Final = 4  # between the points of a road that are tried for water
ABUTMENT: Final = 10  # that a bridge lies on each bank
KERB: Final = 5  # on each side of the road
LEEWAY: Final = 20  # that a bridge is wider than the widest tank, which may then come at it at a slant

MOST_POINTS: Final = 1000  # that are tried along one stretch of road


class Crossing(NamedTuple):
    """The place and size of a bridge or a ford."""

    pose: Pose
    outline: Polygon

    def piece(self, kind: TerrainKind) -> Terrain:
        return usual_piece(kind).changed(outline=self.outline).moved_to(self.pose)


def open_crossings(scenario: SkirmishScenario, catalog: Catalog, involving: Collection[str]) -> list[Crossing]:
    """Those with no bridge or ford yet, where the road or the water is one of these pieces."""
    kinds = catalog.terrain_kinds()
    waters = [piece for piece in scenario.terrain if (kind := kinds.get(piece.kind)) and kind.wet and not kind.passable]
    road_kinds = {ROAD.id} | {entry.id for entry in catalog.terrain if entry.like == ROAD.id}
    roads = [piece for piece in scenario.terrain if piece.kind in road_kinds]
    chosen_waters = [water.shape for water in waters if water.id in involving]
    if not chosen_waters:
        roads = [road for road in roads if road.id in involving]
    if not (roads and waters):
        return []
    wet = [water.shape for water in waters]
    spanned = [piece.shape for piece in scenario.terrain if piece.kind_in(catalog).crossing]
    least = least_width(catalog)
    found: list[Crossing] = []
    for road in roads:
        course, width = _course(road, kinds[road.kind])
        for stretch in wet_stretches(course, wet, scenario.table):
            is_chosen = road.id in involving or any(_is_in(point, chosen_waters) for point in stretch)
            if is_chosen and not all(_is_in(point, spanned) for point in stretch):
                found.append(fitted(stretch, max(width + 2 * KERB, least), wet, scenario.table))
                spanned.append(Shape(found[-1].pose.place(found[-1].outline)))
    return found


def least_width(catalog: Catalog) -> float:
    return max((tank.width for tank in catalog.tanks), default=30) + LEEWAY


def _course(road: Terrain, kind: TerrainKind) -> tuple[Polygon, float]:
    """Its middle and its width. One that is only an outline is taken to run straight, along its longest side."""
    if road.line and road.width:
        return kind.middle(points_of(road), road.width), road.width
    shape = road.shape
    a, b = max(edges(shape.points), key=lambda side: dist(*side))
    middle, length = Pose(*shape.centre, bearing(a, b)), dist(a, b)
    return (middle.ahead(-length / 2), middle.ahead(length / 2)), abs(signed_area(shape.points)) / length


def _is_in(point: Point, shapes: Sequence[Shape]) -> bool:
    return any(strictly_holds(shape, point) for shape in shapes)


def wet_stretches(course: Polygon, waters: Sequence[Shape], table: Table) -> list[Polygon]:
    """Each from the last dry point on one bank to the first on the other. A road that ends in water crosses nothing."""
    bounds = Shape(course)
    waters = [water for water in waters if water.near(bounds)]
    if not waters:
        return []
    points = [course[0]]
    for a, b in pairwise(course):
        steps = min(ceil(dist(a, b) / PACE), MOST_POINTS)
        points += [along(a, b, (step + 1) / steps) for step in range(steps)]
    points = [(x, y) for x, y in points if 0 < x < table.width and 0 < y < table.depth]
    runs = [(is_wet, tuple(run)) for is_wet, run in groupby(points, key=lambda point: _is_in(point, waters))]
    stretches: list[Polygon] = []
    for (_, before), (is_wet, run), (_, after) in zip(runs, runs[1:], runs[2:], strict=False):
        if is_wet:
            stretches.append((before[-1], *run, after[0]))
    return stretches


def fitted(stretch: Polygon, width: float, waters: Sequence[Shape], table: Table) -> Crossing:
    """Straight from bank to bank, wide enough for any bend of the road, and so long that both ends are wholly dry."""
    middle = Pose(*along(stretch[0], stretch[-1], 0.5), bearing(stretch[0], stretch[-1]))
    middle = Pose(round(middle.x, 1), round(middle.y, 1), round(middle.heading, 1))
    offsets = Shape(Pose(0, 0, -middle.heading).place((x - middle.x, y - middle.y) for x, y in stretch))
    right, left = round(offsets.south - width / 2), round(offsets.north + width / 2)

    def is_wet(ahead: float) -> bool:
        a, b = middle.place(((ahead, right), (ahead, left)))
        return any(crosses(a, b, water) for water in waters)

    ends: list[float] = []
    for sign in (-1, 1):
        reach = max(offsets.east, (left - right) / 2)  # no shorter than it is wide, or it would look turned
        farthest = reach + 3 * width  # for a road that goes on along the bank
        while reach < farthest and is_wet(sign * reach):
            reach += PACE
        ends.append(sign * round(reach + ABUTMENT))
    outline = box(ends[0], right, ends[1], left)
    if not Shape(middle.place(outline)).is_on(table.width, table.depth):
        return _cut_to(table, middle.place(outline))
    return Crossing(middle, outline)


def _cut_to(table: Table, corners: Polygon) -> Crossing:
    for origin, inwards in (
        ((0, 0), (1, 0)),
        ((0, 0), (0, 1)),
        ((table.width, 0), (-1, 0)),
        ((0, table.depth), (0, -1)),
    ):
        corners = clip_ahead(corners, origin, inwards)
    x, y = (round(value) for value in Shape(corners).centre)
    return Crossing(Pose(x, y), tuple(dict.fromkeys((round(px - x, 7), round(py - y, 7)) for px, py in corners)))
