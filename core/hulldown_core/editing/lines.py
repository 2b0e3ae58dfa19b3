"""Roads, rivers, hedges and walls as lines. A line's outline is made from it, and ends at the table's edge."""

from math import dist, inf
from typing import Final

from hulldown_core.documents.model import MAX_VERTICES
from hulldown_core.documents.scenario import Table
from hulldown_core.documents.skirmish import Terrain
from hulldown_core.geometry import Point, Polygon, Pose, Shape, along, bearing, box, rectangle, span
from hulldown_core.geometry.clipping import widened
from hulldown_core.terrain import WATER, TerrainKind
from hulldown_core.text import UserError, msg

EDGE_PULL: Final = 20  # mm: an end that heads for the edge and stops this short was meant to reach it
OVERRUN: Final = 20  # widths past the edge, so that even a slanting end is cut off whole
OVERLAP: Final = 1  # mm that the parts of a line share, so that no shot slips between them
USUAL_LENGTH: Final = 4  # widths, of a straight piece, if its kind's usual piece is no longer


def usual_piece(kind: TerrainKind, as_line: bool = False) -> Terrain:
    """At the origin."""
    piece = Terrain(id=f"{kind.id[:100]}-1", kind=kind.id, x=0, y=0, outline=kind.outline)
    if not (as_line and kind.line):
        return piece
    bounds, width = Shape(kind.outline), kind.line.width
    length = max(bounds.east - bounds.west, USUAL_LENGTH * width)
    line = ((-length / 2, 0), (length / 2, 0))
    piece_id = "river-1" if kind.id == WATER.id else piece.id
    return piece.changed(id=piece_id, outline=rectangle(length, width), line=line, width=width)


def points_of(piece: Terrain) -> Polygon:
    """Where on the table its line runs."""
    return piece.pose.place(piece.line or ())


# From a line to its outline


def outline_along(points: Polygon, width: float, kind: TerrainKind, table: Table) -> Polygon | None:
    """The part that is on the table. None if that is nothing, or has a hole, or is in two parts."""
    course = _without_repeats(kind.middle(points, width))
    if len(course) < 2:
        return None
    for _ in range(2):
        if _reaches_the_edge(course, table):
            course += (_onwards(course).ahead(OVERRUN * width + EDGE_PULL),)
        course = course[::-1]
    outline = widened(course, width, MAX_VERTICES, box(0, 0, table.width, table.depth))
    if outline is None:
        return None
    return tuple((_flush(x, table.width), _flush(y, table.depth)) for x, y in outline)


def _without_repeats(points: Polygon) -> Polygon:
    return tuple(point for index, point in enumerate(points) if not index or dist(point, points[index - 1]) > 0.01)


def _onwards(points: Polygon) -> Pose:
    """At the last point, and heading as the line does there."""
    return Pose(*points[-1], bearing(points[-2], points[-1]))


def _way_to_the_edge(start: Pose, table: Table) -> float:
    """To where a line through it leaves the table: negative if that is behind, and endless if it misses the table."""
    met = span(start.point, start.forward, box(0, 0, table.width, table.depth))
    return met[1] if met else inf


def _reaches_the_edge(points: Polygon, table: Table) -> bool:
    return _way_to_the_edge(_onwards(points), table) <= EDGE_PULL


def _flush(coordinate: float, edge: float) -> float:
    """An outline is rounded to a tenth of a millimetre, and a table measured in inches is not."""
    return edge if coordinate > edge - 0.06 else coordinate


def parts_of(points: Polygon, width: float, kind: TerrainKind, table: Table) -> list[Polygon]:
    """The line itself if it has an outline. Otherwise, as for a hedge all round a field, stretches of it that do."""
    if len(points) > 3 and points[0] == points[-1]:
        start = along(points[0], points[1], 0.5)  # two ends meet more neatly on a side than at a corner
        points = (start, *points[1:], _onwards((points[0], start)).ahead(OVERLAP))
    elif outline_along(points, width, kind, table):
        return [points]
    if len(points) <= 2:
        return []
    first, second = points[:2], points[1:]
    if len(points) > 3:
        half = len(points) // 2
        cut = along(points[half - 1], points[half], 0.5)
        first = (*points[:half], _onwards((points[half - 1], cut)).ahead(OVERLAP))
        second = (cut, *points[half:])
    return parts_of(first, width, kind, table) + parts_of(second, width, kind, table)


# Pieces


def drawn(points: Polygon, width: float, kind: TerrainKind, table: Table) -> list[Terrain]:
    piece = usual_piece(kind, as_line=True).changed(width=width)
    return [rerouted(piece, part, kind, table) for part in parts_of(points, width, kind, table)]


def rerouted(piece: Terrain, points: Polygon, kind: TerrainKind, table: Table) -> Terrain:
    """Along these points of the table, at its own width. Raises UserError."""
    piece = piece.moved_to(piece.pose.at(Shape(points).centre))
    assert piece.width
    line = _around(piece.pose, points, digits=1)
    outline = outline_along(piece.pose.place(line), piece.width, kind, table)
    if outline is None:
        raise UserError(msg("The line would run into itself, or would not be on the table in one piece."))
    return piece.changed(line=line, outline=_around(piece.pose, outline))


def relaid(piece: Terrain, pose: Pose, kind: TerrainKind, old_table: Table, table: Table) -> Terrain:
    """Moved or turned, or on a table of another size. A line that ran from edge to edge still does."""
    assert piece.line and piece.width
    whole, width = _without_repeats(piece.line), piece.width
    was = piece.pose.place(whole)
    piece = piece.moved_to(pose)
    if len(whole) < 2:
        return piece
    at_edge = [_reaches_the_edge(was, old_table), _reaches_the_edge(was[::-1], old_table)]
    points, line = piece.pose.place(whole), whole
    if all(at_edge) or table != old_table:
        for pulled in at_edge:
            points = (*points[:-1], _end_on_the_edge(points, table) if pulled else points[-1])[::-1]
        line = _around(piece.pose, points, digits=1)
    if outline := outline_along(piece.pose.place(line), width, kind, table):
        return piece.changed(line=line, outline=_around(piece.pose, outline))
    # It stays whole, and the checks say that it is off the table.
    return piece.changed(outline=widened(kind.middle(whole, width), width, MAX_VERTICES) or piece.outline)


def _end_on_the_edge(points: Polygon, table: Table) -> Point:
    """Where the last stretch, made longer or shorter, leaves the table."""
    start = _onwards(points).at(points[-2])
    way = _way_to_the_edge(start, table)
    return start.ahead(way) if 1 < way < inf else points[-1]


def _around(pose: Pose, points: Polygon, digits: int = 7) -> Polygon:
    """Points of the table as a piece keeps them. A turned outline needs its digits, to stay flush with the edge."""
    offsets = Pose(0, 0, -pose.heading).place((x - pose.x, y - pose.y) for x, y in points)
    return tuple((round(x, digits) + 0.0, round(y, digits) + 0.0) for x, y in offsets)
