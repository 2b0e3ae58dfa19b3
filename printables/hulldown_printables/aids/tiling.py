"""A drawing too large for a page, as overlapping parts to glue together."""

from collections.abc import Callable
from functools import partial
from itertools import product
from math import ceil, prod
from typing import Final, NamedTuple, TypeAlias

from hulldown_core.art.paths import Path, line
from hulldown_core.geometry import Polygon, Pose, Shape, box, overlap
from hulldown_core.text import Text, msg
from hulldown_printables.contents import Part
from hulldown_printables.ink import INK, MUTED, RULE, WHITE
from hulldown_printables.options import Size
from hulldown_printables.pages.nesting import Cutout, largest_cutout
from hulldown_printables.pen import Pen

CAPTION_HEIGHT: Final = 4.5
TAB: Final = 8.0
MOST_PARTS: Final = 60

Painter: TypeAlias = Callable[[Pen, Shape], None]  # it is told which area will show


class _Tile(NamedTuple):
    area: Shape  # its share of the drawing
    east_tab: float  # the width of each glue tab, or 0 where there is no next part
    south_tab: float
    caption: Text


def tiled(pen: Pen, part: Part, name: Text, outline: Polygon, draw: Painter, captioned: bool = True) -> list[Cutout]:
    """`draw` works in the outline's own coordinates. What fits a page comes back in one piece.

    With no caption under it, a whole piece shares all its edges with its neighbours.
    """
    shape = Shape(outline)
    width, height = shape.east - shape.west, shape.north - shape.south
    if not captioned and _fits(width, height, largest_cutout(pen.options)):
        return [Cutout(part, width, height, partial(_draw_whole, shape=shape, draw=draw))]
    columns, rows = _fewest_parts(width, height, largest_cutout(pen.options))
    if columns * rows > MOST_PARTS:
        pen.warnings.append(msg("{name} would take more than {n} pages, and is left out.", name=name, n=MOST_PARTS))
        return []
    tile_width, tile_height = width / columns, height / rows
    cutouts: list[Cutout] = []
    for row, column in product(range(rows), range(columns)):
        west = shape.west + column * tile_width
        north = shape.north - row * tile_height
        tile = _Tile(
            area=Shape(box(west, north - tile_height, west + tile_width, north)),
            east_tab=TAB if column < columns - 1 else 0,
            south_tab=TAB if row < rows - 1 else 0,
            caption=_caption(name, row, rows, column, columns),
        )
        if overlap(tile.area, shape):
            paint = partial(_draw_tile, tile=tile, draw=draw, whole=columns * rows == 1)
            size = tile_width + tile.east_tab, tile_height + tile.south_tab + CAPTION_HEIGHT
            cutouts.append(Cutout(part, *size, paint))
    return cutouts


def _fits(width: float, height: float, page: Size) -> bool:
    return min(width, height) <= min(page) and max(width, height) <= max(page)


def _draw_whole(pen: Pen, shape: Shape, draw: Painter) -> None:
    with pen.at(-shape.west, -shape.south):
        draw(pen, shape)


def _fewest_parts(width: float, height: float, page: Size) -> tuple[int, int]:
    """Columns and rows, with the page whichever way round takes fewer."""
    across, up = page
    upright = _parts_along(width, across), _parts_along(height, up - CAPTION_HEIGHT)
    sideways = _parts_along(width, up), _parts_along(height, across - CAPTION_HEIGHT)
    return min(upright, sideways, key=prod)


def _parts_along(length: float, space: float) -> int:
    return 1 if length <= space else ceil(length / (space - TAB))


def _caption(name: Text, row: int, rows: int, column: int, columns: int) -> Text:
    if rows == columns == 1:
        return name
    if rows == 1:
        return msg("{name} · part {n} of {count}", name=name, n=column + 1, count=columns)
    return msg(
        "{name} · row {row} of {rows}, part {n} of {count}",
        name=name,
        row=row + 1,
        rows=rows,
        n=column + 1,
        count=columns,
    )


def _draw_tile(pen: Pen, tile: _Tile, draw: Painter, whole: bool) -> None:
    area = tile.area
    width, height = area.east - area.west, area.north - area.south
    bottom = CAPTION_HEIGHT + tile.south_tab
    pen.write(tile.caption, 1, 1.4, 7, MUTED, within=width + tile.east_tab - 2)
    with pen.at(-area.west, bottom - area.south):
        if whole:
            draw(pen, area)
            return
        frame = box(area.west, area.south - tile.south_tab, area.east + tile.east_tab, area.north)
        with pen.at(0, 0):
            pen.clip(frame)
            draw(pen, Shape(frame))
        pen.draw([Path(frame, None, RULE, 0.2)])
    with pen.at(0, bottom):
        if tile.east_tab:
            _draw_tab(pen, Pose(width, height, -90), height)
        if tile.south_tab:
            _draw_tab(pen, Pose(width, 0, 180), width)


def _draw_tab(pen: Pen, start: Pose, length: float) -> None:
    """The next part is glued over it, up to the dashed line."""
    with pen.at(*start):
        pen.draw([Path(box(0, 0, length, TAB), WHITE)], opacity=0.75)
        pen.draw([line((0, 0), (length, 0), INK, 0.2)], dashed=True)
        pen.write(msg("Glue under the next part"), length / 2, 3, 7, align="centre", within=length - 2)
