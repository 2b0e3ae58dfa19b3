"""A tank's picture: its profile in a landscape, or the user's own photograph."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from hulldown_core.art.landscape import GROUND_DEPTH, bare_landscape, landscape
from hulldown_core.art.markers import national_marker
from hulldown_core.art.side_view import TALLEST, WIDEST, Finish, side_view
from hulldown_core.geometry import Point
from hulldown_core.skirmish.looks import look_of
from hulldown_printables.built_tanks import BuiltTank
from hulldown_printables.cards.grid import MARGIN, CardGrid
from hulldown_printables.cards.photo import draw_photo
from hulldown_printables.pen import Pen
from hulldown_printables.prose import FIGURE_HEIGHT, SMALLEST_TEXT

_TURRET_NUMBER: Final = re.compile(r"(?<!\d)\d{1,3}$")


@contextmanager
def in_picture(pen: Pen, grid: CardGrid) -> Iterator[None]:
    """Within the `with`, the origin is on the ground in the middle of the picture, at a standard card's scale."""
    scale = grid.picture_scale
    with pen.at(0, 0):
        pen.clip(grid.band(grid.picture_bottom, grid.picture_top))
        with pen.at(grid.width / 2, grid.picture_bottom + GROUND_DEPTH * scale, scale=scale):
            yield


def draw_tank_picture(pen: Pen, built: BuiltTank, grid: CardGrid) -> None:
    centre = grid.width / 2, grid.picture_bottom + grid.rows.picture / 2
    if draw_photo(pen, built, centre, (grid.width, grid.rows.picture), grid.bleed):
        return
    nation = built.nation
    with in_picture(pen, grid):
        scenery = bare_landscape if pen.low_ink else landscape
        pen.reuse(("landscape", nation.colour), lambda: pen.draw_as_given(scenery(nation.colour)))
        _draw_profile(pen, built, grid.picture_scale)
    if not grid.is_small:
        sign = national_marker(nation.marker, nation.colour)
        with pen.at(grid.width - MARGIN - 1.8, grid.picture_top - 2.9, scale=2.2):
            pen.reuse(("sign", nation.marker, nation.colour), lambda: pen.draw_as_given(sign))


def draw_portrait(pen: Pen, built: BuiltTank, centre: Point, width: float, height: float) -> None:
    """Within a box on a sheet, with no landscape."""
    if draw_photo(pen, built, centre, (width, height)):
        return
    scale = min(width / WIDEST, height / TALLEST)
    with pen.at(centre[0], centre[1] - TALLEST * scale / 2, scale=scale):
        _draw_profile(pen, built, scale)


def _draw_profile(pen: Pen, built: BuiltTank, scale: float) -> None:
    """With the number that ends its call sign on the turret, if that can be read at this scale."""
    tank = built.catalog.tank(built.entry.type)
    if tank is None:
        return
    look = look_of(tank, built.catalog)
    finish: Finish = "line" if pen.low_ink else "colour"
    view = side_view(look, finish)
    pen.stamp_as_given((look, finish, True), view.drawing)
    number = _TURRET_NUMBER.search(pen.words(built.entry.name or "").strip())
    if not (number and view.number):
        return
    x, y, height = view.number
    size = height / FIGURE_HEIGHT
    if size * scale > 0.8 * SMALLEST_TEXT:
        pen.write(number[0], x, y - height / 2, size, view.lettering, bold=True, align="centre")
