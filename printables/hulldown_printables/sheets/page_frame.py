"""The head and the foot of a sheet, which are those of a card at the size of a page."""

from typing import Final, NamedTuple

from hulldown_core.art.colours import YELLOW, readable_on
from hulldown_core.art.paths import Path, line
from hulldown_core.geometry import Polygon, box
from hulldown_core.text import Text, msg
from hulldown_printables.cards.frame import SLANT
from hulldown_printables.ink import ALARM, INK, MUTED, PALE
from hulldown_printables.pen import Pen

MARGIN: Final = 13.0
BAND: Final = 17.0
CORNER_WIDTH: Final = 30.0
FOOT_BOTTOM: Final = 8.5
FOOT_HEIGHT: Final = 5.0


class Corner(NamedTuple):
    """A figure over its unit, at the end of a sheet's title band."""

    figure: Text
    unit: Text


def slanted(west: float, south: float, east: float, north: float) -> Polygon:
    lean = SLANT * (north - south)
    return (west, south), (east - lean, south), (east, north), (west + lean, north)


def title_room(pen: Pen) -> float:
    return pen.width - 2 * MARGIN - CORNER_WIDTH - 10


def draw_sheet_head(pen: Pen, title: Text, subtitle: Text, colour: str, corner: Corner | None, legal: bool) -> None:
    east, north = pen.width - MARGIN, pen.height - MARGIN
    south = north - BAND
    corner_colour = YELLOW if colour == INK else INK
    if not legal:
        corner_colour = ALARM
    if pen.low_ink:
        pen.draw_as_given([Path(box(MARGIN, south, east, south + 0.7), colour)])
    else:
        pen.draw_as_given([Path(box(MARGIN, south, east, north), colour)])
    ink = INK if pen.low_ink else readable_on(colour)
    x = MARGIN if pen.low_ink else MARGIN + 4
    pen.write(title, x, south + 8.2, 21, ink, bold=True, within=title_room(pen))
    pen.write(subtitle, x, south + 3, 9.5, ink, within=title_room(pen))

    west = east - CORNER_WIDTH
    if legal and corner is None:
        stripes = [slanted(west + 7 * index, south, west + 7 * index + 7.5, north) for index in range(1, 4)]
        fill, stroke = (None, INK) if pen.low_ink else (corner_colour, None)
        pen.draw_as_given([Path(stripe, fill, stroke, 0.25) for stripe in stripes])
        return
    slant = (west, south), (west + SLANT * BAND, north)
    if pen.low_ink:
        pen.draw_as_given([line(*slant, INK, 0.25)])
    else:
        pen.draw_as_given([Path((*slant, (east, north), (east, south)), corner_colour)])
    ink = INK if pen.low_ink else readable_on(corner_colour)
    x = east - CORNER_WIDTH / 2 + 1
    if legal and corner:
        pen.write(corner.figure, x, south + 7, 22, ink, bold=True, align="centre", within=22)
        pen.write(pen.words(corner.unit).upper(), x, south + 3, 8, ink, bold=True, align="centre", within=24)
    else:
        pen.write(msg("NOT LEGAL"), x, south + 7, 13, ink, bold=True, align="centre", within=24)


def draw_sheet_foot(pen: Pen, credit: Text) -> None:
    """The number is the PDF's own, so a viewer and a print dialog agree with it."""
    east, top = pen.width - MARGIN, FOOT_BOTTOM + FOOT_HEIGHT
    slant = (east - 12, FOOT_BOTTOM), (east - 12 + SLANT * FOOT_HEIGHT, top)
    if pen.low_ink:
        pen.draw_as_given([line((MARGIN, top), (east, top), MUTED, 0.15), line(*slant, INK, 0.25)])
    else:
        tab = Path((*slant, (east, top), (east, FOOT_BOTTOM)), INK)
        pen.draw_as_given([Path(box(MARGIN, FOOT_BOTTOM, east, top), PALE), tab])
    y = FOOT_BOTTOM + 1.6
    pen.write(credit, MARGIN + 2, y, 7, MUTED, within=east - MARGIN - 30)
    pen.write("Hulldown", east - 14, y, 7, INK, bold=True, align="right")
    pen.write(str(pen.page), east - 5.5, y - 0.2, 9, readable_on(INK), bold=True, align="centre")
