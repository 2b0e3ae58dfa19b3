"""A leaf that shows how far a printer's backs miss its fronts."""

from hulldown_core.art.paths import Path, line
from hulldown_core.geometry import Pose, circle
from hulldown_core.text import Text, msg
from hulldown_printables.ink import ALARM, INK, MUTED, OLIVE
from hulldown_printables.options import MOST_OFFSET
from hulldown_printables.pages.imposition import behind
from hulldown_printables.pages.ruler import check_ruler
from hulldown_printables.pen import Pen

ARM = 45.0


def calibration(pen: Pen) -> None:
    """The cross is off the page's centre, so that turning the leaf on the wrong edge shows at once."""
    cross = Pose(pen.width / 2 - 20, pen.height / 2 - 20)
    pen.bookmark(msg("Printer calibration"))
    edge = msg("the short edge") if pen.options.sides == "short-edge" else msg("the long edge")
    _steps(
        pen,
        msg("Printer calibration: front"),
        msg("Print this page and the next on the two sides of one sheet, at 100%, turning on {edge}.", edge=edge),
        msg("Hold the sheet to a light, and look at its other side."),
    )
    with pen.at(*cross):
        pen.draw([line((-ARM, 0), (ARM, 0), INK, 0.25), line((0, -ARM), (0, ARM), INK, 0.25)])
    pen.turn_page()

    _steps(
        pen,
        msg("Printer calibration: back"),
        msg("Read where the lines from the other side cross the two scales. If they miss, choose the other edge."),
        msg("Enter the two readings as the offset. When it is right, the lines meet in the red ring."),
    )
    with pen.at(*behind(cross, pen.options._replace(offset=(0, 0))).point):
        pen.draw([Path(circle(pen.options.offset, 1), None, ALARM, 0.2)])
        reach = int(MOST_OFFSET)
        for half in range(-2 * reach, 2 * reach + 1):
            at, length = half / 2, 5 if half % 10 == 0 else 3 if half % 2 == 0 else 1.6
            pen.draw([line((at, 24), (at, 24 + length), INK, 0.1), line((24, at), (24 + length, at), INK, 0.1)])
            if half % 10 == 0:
                number = msg("{n:+}", n=half // 2) if half else "0"
                pen.write(number, at, 30.5, 6.5, align="centre")
                pen.write(number, 30.5, at - 0.8, 6.5)
        pen.write(msg("Right, in mm"), 0, 36, 8.5, MUTED, bold=True, align="centre")
        pen.write(msg("Up, in mm"), 39, -1, 8.5, MUTED, bold=True)
    pen.turn_page()


def _steps(pen: Pen, title: Text, *steps: Text) -> None:
    pen.write(title, 14, pen.height - 22, 16, OLIVE, bold=True)
    for index, step in enumerate(steps):
        pen.write(step, 14, pen.height - 31 - 6 * index, 9.5, within=pen.width - 28)
    check_ruler(pen)
