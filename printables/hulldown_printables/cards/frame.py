"""The head and the foot of a card's face, and the plates that its figures stand on."""

from typing import Final, NamedTuple

from hulldown_core.art.colours import INK, STEEL, STONE, WHITE, YELLOW, contrast, readable_on
from hulldown_core.art.paths import Path, line
from hulldown_core.geometry import Polygon
from hulldown_core.text import Message, Text, msg
from hulldown_printables.cards.grid import MARGIN, CardGrid
from hulldown_printables.pen import Pen
from hulldown_printables.prose import SMALLEST_TEXT

FOOT_GROUND: Final = "#f1f0ea"
SLANT: Final = 0.23  # of a tab's edge: so far across for each millimetre up


class SideTab(NamedTuple):
    """What a tank's card, marker and paper model all show, such as ▲1, and the colour of its side."""

    words: str
    colour: str


class CardLabels(NamedTuple):
    """What is written around a card's edges."""

    title: Text
    subtitle: Text
    colour: str
    number: int  # in the corner, over its unit
    unit: Message
    tab: SideTab | None = None
    foot: Text = ""
    foot_note: Text = ""
    hazard: bool = False  # stripes in place of the foot's words
    fault: Message | None = None


def points_unit(points: int, grid: CardGrid) -> Message:
    return msg("pts") if grid.is_small else msg("{n:Point|Points}", n=abs(points))


def plate(pen: Pen, outline: Polygon, colour: str) -> Path:
    """A patch of colour, or in low ink its edge."""
    if pen.low_ink:
        return Path(outline, None, STEEL if colour == STONE else colour, 0.45)
    return Path(outline, colour)


def ink_on(pen: Pen, colour: str) -> str:
    """The colour of words on such a plate."""
    if pen.low_ink:
        return INK
    return YELLOW if colour == INK else readable_on(colour)


def _corner_width(grid: CardGrid) -> float:
    return 7.5 if grid.is_small else 13


def _title_room(grid: CardGrid) -> float:
    return grid.width - MARGIN - _corner_width(grid) - SLANT * grid.rows.head - 0.6


def _foot_start(labels: CardLabels, grid: CardGrid) -> float:
    if labels.tab is None:
        return MARGIN
    return 12 if grid.is_small else 15.5


def _foot_rooms(pen: Pen, labels: CardLabels, grid: CardGrid) -> tuple[float, float]:
    """The words and the note share the foot in proportion to their lengths."""
    words = pen.measure(labels.foot, SMALLEST_TEXT, bold=True)
    note = pen.measure(labels.foot_note, SMALLEST_TEXT)
    room = grid.width - MARGIN - _foot_start(labels, grid) - 1.5
    if words + note <= room:
        return room - note, note
    return room * words / (words + note), room * note / (words + note)


def cut_short(pen: Pen, labels: CardLabels, grid: CardGrid) -> list[Text]:
    """The labels that are too long for their places."""
    foot, note = _foot_rooms(pen, labels, grid)
    places = (
        (labels.title, _title_room(grid), True),
        (labels.subtitle, _title_room(grid), False),
        (labels.foot, foot, True),
        (labels.foot_note, note, False),
    )
    return [text for text, room, bold in places if pen.measure(text, SMALLEST_TEXT, bold) > room + 1e-6]


def draw_head(pen: Pen, labels: CardLabels, grid: CardGrid) -> None:
    rows, bottom = grid.rows, grid.picture_top
    corner_colour = WHITE if labels.colour == INK else INK
    pen.reuse(("head", labels.colour), lambda: _draw_head_ground(pen, grid, labels.colour, corner_colour))
    ink = ink_on(pen, labels.colour)
    room = _title_room(grid)
    pen.write(labels.title, MARGIN, bottom + 0.45 * rows.head, rows.title_size, ink, bold=True, within=room)
    pen.write(labels.subtitle, MARGIN, bottom + 1.3, SMALLEST_TEXT, ink, within=room)
    ink = INK if pen.low_ink else readable_on(corner_colour)
    x = grid.width - _corner_width(grid) / 2 - 1
    size = rows.title_size + 1
    number = msg("{n}", n=labels.number)
    pen.write(number, x, bottom + 0.42 * rows.head, size, ink, bold=True, align="centre", within=10)
    pen.write(pen.words(labels.unit).upper(), x, bottom + 1.3, SMALLEST_TEXT, ink, bold=True, align="centre")


def _draw_head_ground(pen: Pen, grid: CardGrid, colour: str, corner_colour: str) -> None:
    south, north = grid.picture_top, grid.height + grid.bleed
    east = grid.width + grid.bleed
    foot_of_slant = grid.width - _corner_width(grid) - SLANT * grid.rows.head
    slant = (foot_of_slant, south), (foot_of_slant + SLANT * (north - south), north)
    if pen.low_ink:
        pen.draw_as_given([line(*slant, INK, 0.25), Path(grid.band(south - 0.7, south), colour)])
    else:
        corner = Path((*slant, (east, north), (east, south)), corner_colour)
        # An ink corner would be lost on a band that is nearly as dark.
        seam = [line(*slant, WHITE, 0.25)] if contrast(colour, corner_colour) < 2 else []
        pen.draw_as_given([Path(grid.band(south, grid.height), colour), corner, *seam])


def draw_foot(pen: Pen, labels: CardLabels, grid: CardGrid) -> None:
    if labels.hazard:
        pen.reuse("hazard", lambda: _draw_hazard(pen, grid))
        return
    baseline = grid.rows.foot * 0.4
    start = _foot_start(labels, grid)
    tab_colour = labels.tab and labels.tab.colour
    pen.reuse(("foot", tab_colour), lambda: _draw_foot_ground(pen, grid, tab_colour, start - 1.5))
    if labels.tab:
        ink = ink_on(pen, labels.tab.colour)
        room = start - MARGIN - 2.2
        pen.write(labels.tab.words, MARGIN, baseline - 0.3, grid.rows.text_size + 2, ink, bold=True, within=room)
    foot, note = _foot_rooms(pen, labels, grid)
    pen.write(labels.foot, start, baseline, 8, bold=True, within=foot)
    pen.write(labels.foot_note, grid.width - MARGIN, baseline, SMALLEST_TEXT, STEEL, align="right", within=note)


def _draw_foot_ground(pen: Pen, grid: CardGrid, tab_colour: str | None, tab_end: float) -> None:
    top, edge = grid.rows.foot, -grid.bleed
    slant = (tab_end, top), (tab_end - SLANT * (top - edge), edge)
    if pen.low_ink:
        ground = [line((edge, top), (grid.width - edge, top), STEEL, 0.15)]
        tab = line(*slant, tab_colour or WHITE, 0.8)
    else:
        ground = [Path(grid.band(0, top), FOOT_GROUND)]
        tab = Path(((edge, edge), (edge, top), *slant), tab_colour)
    pen.draw_as_given([*ground, tab] if tab_colour else ground)


def _draw_hazard(pen: Pen, grid: CardGrid) -> None:
    top = grid.rows.foot
    south = top - 1.5 if pen.low_ink else 0
    band = grid.band(south, top)
    stripes = [((x - 6, -6), (x - 1.5, -6), (x + 4.5 + top, top), (x + top, top)) for x in range(-18, 120, 9)]
    with pen.at(0, 0):
        pen.clip(band)
        pen.draw_as_given([Path(band, YELLOW), *(Path(stripe, INK) for stripe in stripes)])
