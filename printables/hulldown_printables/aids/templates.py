"""Terrain at true size, to cut out and lay on the table."""

from itertools import product
from math import dist
from typing import Final

from hulldown_core.art.colours import INK, WHITE
from hulldown_core.art.paths import Drawing, Path, line, placed, rounded
from hulldown_core.art.patterns import lengthways
from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.games import scene_of
from hulldown_core.geometry import Point, Polygon, Pose, Shape, bearing, centroid, holds, nearest_on_outline, overlap
from hulldown_core.skirmish.terrain_placement import PIECES
from hulldown_core.terrain import TerrainKind
from hulldown_core.text import Text, msg
from hulldown_printables.aids.tiling import tiled
from hulldown_printables.contents import PrintSource, part_of
from hulldown_printables.pages.nesting import Cutout
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.table_map import LETTERS, Landmark, draw_number_badge, landmarks, neighbours

NAME_SIZE: Final = 9
PLATE_HEIGHT: Final = 5.6
BADGE_REACH: Final = 13.0  # from the corner that it names
BADGE_INSET: Final = 4.0
WORTH_TURNING: Final = 0.85  # of the paper that a piece takes as it was drawn


def templates(pen: Pen, source: PrintSource, scenario: SkirmishScenario, base: Catalog) -> list[Cutout]:
    """The wanted pieces of terrain, and those that the players place themselves."""
    catalog = base.under(scenario.catalog)
    kinds = {piece.id: piece.kind_in(catalog) for piece in scenario.terrain}
    wanted = {piece.id for piece in scenario.terrain if source.chosen(part_of(kinds[piece.id]), [piece])}
    cutouts: list[Cutout] = []
    for landmark in landmarks(scene_of(scenario, base)) if wanted else ():
        if landmark.sprite.id in wanted:
            cutouts += _numbered_template(pen, landmark, kinds[landmark.sprite.id])
    if scenario.players_place_terrain and source.wants("terrain"):
        for kind in PIECES:
            cutouts += _template(pen, kind, kind.name, kind.drawing(kind.outline), kind.outline)
    return cutouts


def _numbered_template(pen: Pen, landmark: Landmark, kind: TerrainKind) -> list[Cutout]:
    """It has the number and the points that the mission sheet measures to."""
    number, sprite, corners = landmark
    name = msg("{n}. {name} ({kind})", n=number, name=sprite.label, kind=kind.name)
    if not pen.options.exact_figures:  # only then does the map letter them
        corners = ()
    turn = _along_the_page(sprite.outline)
    drawing = placed(sprite.drawing, turn)
    return _template(pen, kind, name, drawing, turn.place(sprite.outline), turn.place(corners), number)


def _along_the_page(outline: Polygon) -> Pose:
    """The turn that lays a slanting piece straight, which saves paper."""
    turn = Pose(0, 0, -bearing(*lengthways(outline).middle))
    return turn if _paper_for(turn.place(outline)) < WORTH_TURNING * _paper_for(outline) else Pose(0, 0)


def _paper_for(outline: Polygon) -> float:
    shape = Shape(outline)
    return (shape.east - shape.west) * (shape.north - shape.south)


def _template(
    pen: Pen, kind: TerrainKind, name: Text, drawing: Drawing, outline: Polygon, corners: Polygon = (), number: int = 0
) -> list[Cutout]:
    """Its name is on it, or if there is no room, under it."""
    half = pen.measure(name, NAME_SIZE, bold=True) / 2 + 2
    middle = centroid(outline)
    has_room = _has_room(outline, corners, middle, half)
    plate = Pose(*middle).place(rounded(-half, -PLATE_HEIGHT / 2, half, PLATE_HEIGHT / 2, 1.2))

    def draw(pen: Pen, shown: Shape) -> None:
        with pen.at(0, 0):
            pen.clip(outline)
            pen.stamp(drawing)
        pen.draw([Path(outline, None, INK, 0.2)])
        if has_room and overlap(Shape(plate), shown):
            pen.draw([Path(plate, WHITE, INK, 0.2)])
            pen.write(name, middle[0], middle[1] - 1.1, NAME_SIZE, bold=True, align="centre")
        if number and not (has_room or corners):
            with pen.at(*(middle if holds(Shape(outline), middle) else nearest_on_outline(middle, outline)), scale=1.7):
                draw_number_badge(pen, str(number), INK)
        _draw_points(pen, corners, number, Shape(outline))

    return tiled(pen, part_of(kind), name, outline, draw, captioned=not has_room)


def _has_room(outline: Polygon, corners: Polygon, middle: Point, half: float) -> bool:
    """For a plate that is wholly on the piece, and clear of the badges at its corners."""
    shape = Shape(outline)
    steps = product((-half, -half / 2, 0, half / 2, half), (-PLATE_HEIGHT / 2, PLATE_HEIGHT / 2))
    rim = Pose(*middle).place(steps)
    is_clear = all(dist(point, corner) > BADGE_REACH for point, corner in product(rim, corners))
    return is_clear and all(holds(shape, point) for point in rim)


def _kept_within(at: float, low: float, high: float) -> float:
    inset = min(BADGE_INSET, (high - low) / 2)
    return min(max(at, low + inset), high - inset)


def _draw_points(pen: Pen, corners: Polygon, number: int, extent: Shape) -> None:
    for letter, corner, inward in zip(LETTERS, corners, neighbours(corners), strict=False):
        x, y = Pose(*corner, bearing(corner, inward)).ahead(9)
        # A badge that stuck out would be on the next cut-out.
        x = _kept_within(x, extent.west, extent.east)
        y = _kept_within(y, extent.south, extent.north)
        pen.draw([line(corner, (x, y), INK, 0.2)])
        with pen.at(x, y, scale=1.7):
            draw_number_badge(pen, f"{number}{letter}", INK)
