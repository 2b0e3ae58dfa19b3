"""The check that every true-scale page carries."""

from typing import Final

from hulldown_core.art.paths import Drawing, line
from hulldown_core.text import msg
from hulldown_printables.ink import INK, MUTED
from hulldown_printables.pen import Pen

# Printers cannot reach the paper's edge, and marks that do make viewers shrink the page.
UNPRINTABLE: Final = 4.5
LENGTH: Final = 100
DEPTH: Final = 3.0


def graduations(length: int, depth: float) -> Drawing:
    """Millimetres along x, longer at each 5 and 10."""
    ticks = (1 if n % 10 == 0 else 0.7 if n % 5 == 0 else 0.4 for n in range(length + 1))
    return [line((n, 0), (n, depth * tick), INK, 0.12) for n, tick in enumerate(ticks)]


def check_ruler(pen: Pen, upright: bool = False) -> None:
    """Along the bottom of the page, or if upright, along its left."""
    inset, start = UNPRINTABLE + 0.5, 14
    room = (pen.height if upright else pen.width) - LENGTH - 2 * start - 2
    with pen.at(inset, pen.height - start, -90) if upright else pen.at(start, inset):
        pen.draw([line((0, 0), (LENGTH, 0), INK, 0.12)])
        pen.stamp(graduations(LENGTH, DEPTH))
        pen.write(msg("This must measure 100 mm. If not, print at 100%."), LENGTH + 2, 0.4, 6.5, MUTED, within=room)
