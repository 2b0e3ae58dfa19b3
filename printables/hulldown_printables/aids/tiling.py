"""A drawing too large for a page, as overlapping parts to glue together."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import Final

from hulldown_core.art.paths import Path, line
from hulldown_core.geometry import Polygon, Shape, box, overlap
from hulldown_core.text import Text, msg
from hulldown_printables.contents import Part
from hulldown_printables.ink import INK, MUTED, RULE, WHITE
from hulldown_printables.pages.nesting import Cutout, room
from hulldown_printables.pen import Pen

CAPTION: Final = 4.5
TAB: Final = 8.0
MOST_PARTS: Final = 60


def tiled(pen: Pen, part: Part, name: Text, outline: Polygon, draw: Callable[[Pen], None]) -> list[Cutout]:
    """`draw` works in the outline's own coordinates. What fits a page comes back in one piece."""
    shape = Shape(outline)
    width, height = shape.east - shape.west, shape.north - shape.south
    across, up = room(pen.options)
    columns, rows = min(
        ((_count(width, a), _count(height, b - CAPTION)) for a, b in ((across, up), (up, across))),
        key=lambda counts: counts[0] * counts[1],
    )
    if columns * rows > MOST_PARTS:
        pen.warnings.append(msg("{name} would take more than {n} pages, and is left out.", name=name, n=MOST_PARTS))
        return []
    step, rise = width / columns, height / rows
    cutouts = []
    for row in range(rows):
        for column in range(columns):
            west, north = shape.west + column * step, shape.north - row * rise
            own = Shape(box(west, north - rise, west + step, north))
            if not overlap(own, shape):
                continue
            tabs = TAB * (column < columns - 1), TAB * (row < rows - 1)
            place = msg(
                "{name} · row {row} of {rows}, part {n} of {count}",
                name=name,
                row=row + 1,
                rows=rows,
                n=column + 1,
                count=columns,
            )
            if rows == 1:
                place = msg("{name} · part {n} of {count}", name=name, n=column + 1, count=columns)
            whole = columns * rows == 1
            paint = partial(_paint, own=own, tabs=tabs, caption=name if whole else place, draw=draw, whole=whole)
            cutouts.append(Cutout(part, step + tabs[0], rise + tabs[1] + CAPTION, paint))
    return cutouts


def _count(length: float, space: float) -> int:
    return 1 if length <= space else ceil(length / (space - TAB))


def _paint(
    pen: Pen, own: Shape, tabs: tuple[float, float], caption: Text, draw: Callable[[Pen], None], whole: bool
) -> None:
    """The next part is glued over each tab, up to the dashed line."""
    width, height = own.east - own.west, own.north - own.south
    pen.write(caption, 0, 1, 6.5, MUTED, within=width + tabs[0])
    with pen.at(-own.west, CAPTION + tabs[1] - own.south):
        if whole:
            draw(pen)
            return
        frame = box(own.west, own.south - tabs[1], own.east + tabs[0], own.north)
        with pen.at(0, 0):
            pen.clip(frame)
            draw(pen)
        pen.draw([Path(frame, None, RULE, 0.2)])
    with pen.at(0, CAPTION + tabs[1]):
        for tab, x, y, heading, length in ((tabs[0], width, height, -90, height), (tabs[1], width, 0, 180, width)):
            if tab:
                with pen.at(x, y, heading):
                    pen.draw([Path(box(0, 0, length, tab), WHITE)], opacity=0.75)
                    pen.draw([line((0, 0), (length, 0), INK, 0.2)], dashed=True)
                    pen.write(msg("Glue under the next part"), length / 2, 3, 6.5, align="centre", within=length - 2)
