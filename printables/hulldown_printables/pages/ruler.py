"""The check that every true-scale page carries."""

from typing import Final

from hulldown_core.art.paths import Drawing, line
from hulldown_core.geometry import Pose
from hulldown_core.text import msg
from hulldown_printables.ink import INK, MUTED
from hulldown_printables.options import UNPRINTABLE
from hulldown_printables.pen import Pen

RULER_LENGTH: Final = 100
RULER_DEPTH: Final = 3.0


def graduations(length: int, depth: float) -> Drawing:
    """Millimetres along x, longer at each 5 and 10."""
    return [line((x, 0), (x, depth * _tick_share(x)), INK, 0.12) for x in range(length + 1)]


def _tick_share(millimetre: int) -> float:
    if millimetre % 10 == 0:
        return 1
    return 0.7 if millimetre % 5 == 0 else 0.4


def draw_check_ruler(pen: Pen, upright: bool = False) -> None:
    """Along the bottom of the page, or if upright, along its left."""
    inset = UNPRINTABLE + 0.5
    start = 14
    edge = pen.height if upright else pen.width
    room = edge - RULER_LENGTH - 2 * start - 2
    zero = Pose(inset, pen.height - start, -90) if upright else Pose(start, inset)
    with pen.at(*zero):
        pen.draw([line((0, 0), (RULER_LENGTH, 0), INK, 0.12)])
        pen.stamp(graduations(RULER_LENGTH, RULER_DEPTH))
        pen.write(msg("This must measure 100 mm. If not, print at 100%."), RULER_LENGTH + 2, 0.4, 7, MUTED, within=room)
