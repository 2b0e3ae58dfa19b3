"""A leaf that shows how far a printer's backs miss its fronts."""

from hulldown_core.art.paths import Path, line
from hulldown_core.geometry import Pose, circle
from hulldown_core.text import Text, msg
from hulldown_printables.ink import ALARM, INK, MUTED
from hulldown_printables.options import MOST_OFFSET
from hulldown_printables.pages.imposition import behind
from hulldown_printables.pages.ruler import draw_check_ruler
from hulldown_printables.pen import Pen

ARM = 45.0  # of the cross
SCALE_DISTANCE = 24  # from the centre of the cross


def calibration(pen: Pen) -> None:
    """The cross is off the page's centre, so that turning the leaf on the wrong edge shows at once."""
    cross = Pose(pen.width / 2 - 20, pen.height / 2 - 20)
    pen.bookmark(msg("Printer calibration"))
    edge = msg("the short edge") if pen.options.sides == "short-edge" else msg("the long edge")
    _write_steps(
        pen,
        msg("Printer calibration: front"),
        msg("Print this page and the next on the two sides of one sheet, at 100%, turning on {edge}.", edge=edge),
        msg("Hold the sheet to a light, and look at its other side."),
    )
    with pen.at(*cross):
        pen.draw([line((-ARM, 0), (ARM, 0), INK, 0.25), line((0, -ARM), (0, ARM), INK, 0.25)])
    pen.turn_page()

    _write_steps(
        pen,
        msg("Printer calibration: back"),
        msg("Read where the lines from the other side cross the two scales. If they miss, choose the other edge."),
        msg("Enter the two readings as the offset. When it is right, the lines meet in the red ring."),
    )
    behind_cross = behind(cross, pen.options._replace(offset=(0, 0)))
    with pen.at(*behind_cross.point):
        pen.draw([Path(circle(pen.options.offset, 1), None, ALARM, 0.2)])
        _draw_scales(pen)
    pen.turn_page()


def _draw_scales(pen: Pen) -> None:
    """One above the origin and one to its right, in half millimetres."""
    reach = 2 * int(MOST_OFFSET)
    for halves in range(-reach, reach + 1):
        at = halves / 2
        start = SCALE_DISTANCE
        end = start + _tick_length(halves)
        pen.draw([line((at, start), (at, end), INK, 0.1), line((start, at), (end, at), INK, 0.1)])
        if halves % 10 == 0:
            number = msg("{n:+}", n=halves // 2) if halves else "0"
            pen.write(number, at, 30.5, 7, align="centre")
            pen.write(number, 30.5, at - 0.8, 7)
    pen.write(msg("Right, in mm"), 0, 36, 8.5, MUTED, bold=True, align="centre")
    pen.write(msg("Up, in mm"), 39, -1, 8.5, MUTED, bold=True)


def _tick_length(halves: int) -> float:
    if halves % 10 == 0:
        return 5
    return 3 if halves % 2 == 0 else 1.6


def _write_steps(pen: Pen, title: Text, *steps: Text) -> None:
    pen.write(title, 14, pen.height - 22, 16, INK, bold=True)
    for index, step in enumerate(steps):
        pen.write(step, 14, pen.height - 31 - 6 * index, 9.5, within=pen.width - 28)
    draw_check_ruler(pen)
