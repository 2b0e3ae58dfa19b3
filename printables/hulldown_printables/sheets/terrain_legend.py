"""The key to a map: a sample of each kind of terrain on it, with its rules."""

from collections.abc import Iterable
from functools import partial
from typing import Final

from reportlab.platypus import Flowable

from hulldown_core.art.paths import Drawing, placed
from hulldown_core.geometry import Pose, Shape, box
from hulldown_core.terrain import TerrainKind
from hulldown_core.text import msg
from hulldown_printables.ink import in_low_ink
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.sheet import Heading, Illustration, Sheet
from hulldown_printables.sheets.table import Row

SAMPLE_WIDTH: Final = 11.0
SAMPLE_HEIGHT: Final = 4.6
SAMPLE_SCALE: Final = 0.11  # about that of the map


def terrain_legend(sheet: Sheet, kinds: Iterable[TerrainKind]) -> list[Flowable]:
    pen = sheet.pen
    rows: list[Row] = []
    for kind in {pen.words(kind.name) + kind.id: kind for kind in kinds}.values():
        sample = Illustration(SAMPLE_HEIGHT * sheet.squeeze, partial(_draw_sample, pen, kind, sheet.squeeze))
        sample.spaceAfter = 0
        rows.append([sample, pen.paragraph(kind.rules, sheet.small_size, lead=msg("{name}:", name=kind.name))])
    widths = [SAMPLE_WIDTH + 2, sheet.column_width - SAMPLE_WIDTH - 2]
    return [Heading(pen, msg("Terrain")), sheet.table(rows, widths)] if rows else []


def _draw_sample(pen: Pen, kind: TerrainKind, squeeze: float, _: float) -> None:
    drawing = terrain_sample(kind)
    if pen.low_ink:  # as on the map
        drawing = [in_low_ink(path, 1)._replace(width=0.12 / SAMPLE_SCALE) for path in drawing]
    pen.draw(placed(drawing, Pose(SAMPLE_WIDTH / 2, SAMPLE_HEIGHT * squeeze / 2), SAMPLE_SCALE * squeeze))


def terrain_sample(kind: TerrainKind) -> Drawing:
    east, north = SAMPLE_WIDTH / SAMPLE_SCALE / 2, SAMPLE_HEIGHT / SAMPLE_SCALE / 2
    if kind.line and not kind.keeps_gap:
        north = min(north, kind.line.width / 2)
        return kind.drawing(box(-east, -north, east, north), ((-east, 0), (east, 0)), 2 * north)
    shape = Shape(kind.outline)
    x, y = shape.centre
    across, up = 2 * east / (shape.east - shape.west), 2 * north / (shape.north - shape.south)
    return kind.drawing(tuple(((px - x) * across, (py - y) * up) for px, py in kind.outline))
