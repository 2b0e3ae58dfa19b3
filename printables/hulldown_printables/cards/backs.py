"""Card backs. They are mostly bare paper, which spares ink, hides a duplex print's drift and needs no bleed."""

from functools import partial
from typing import Final

from hulldown_core.art.badges import burst
from hulldown_core.art.colours import INK, STEEL, WHITE, YELLOW, as_text
from hulldown_core.art.markers import national_marker, star
from hulldown_core.art.paths import Drawing, Path, lighter, line, placed, rounded
from hulldown_core.documents.catalog import Nation
from hulldown_core.geometry import Pose, circle
from hulldown_core.text import Text, msg
from hulldown_printables.cards.face import CardSide
from hulldown_printables.cards.grid import CardGrid, grid_for
from hulldown_printables.pen import Pen

BORDER: Final = 4.0
LINK_PITCH: Final = 2.6


def national_back(nation: Nation | None, kind: Text, owner: Text) -> CardSide:
    """With no nation, for a card that any may take."""
    if nation is None:
        return partial(_draw_back, colour=STEEL, sign=[Path(star(0.9), STEEL)], title=kind, kind="", owner=owner)
    sign = national_marker(nation.marker, nation.colour)
    return partial(_draw_back, colour=nation.colour, sign=sign, title=nation.name, kind=kind, owner=owner)


def critical_back() -> CardSide:
    """The same for the whole deck, which is drawn from face down."""
    sign = [Path(burst(), YELLOW, INK, 0.04), *placed([Path(burst(7), INK)], Pose(0, 0), 0.42)]
    return partial(_draw_back, colour=INK, sign=sign, title=msg("Critical"), kind="", owner="")


def _draw_back(pen: Pen, colour: str, sign: Drawing, title: Text, kind: Text, owner: Text) -> None:
    grid = grid_for(pen.options)
    x, y = grid.width / 2, grid.height * 0.6
    radius = min(grid.width, grid.height * 0.7) * 0.21
    ink = as_text(colour)
    write = partial(pen.write, x=x, align="centre", within=grid.width - 2 * BORDER - 12)
    with pen.at(0, 0, scale=grid.scale):
        # On a fold-over card, this covers the front's bleed.
        pen.panel(0, -grid.bleed, grid.width, grid.height + 2 * grid.bleed, WHITE)
        pen.reuse(("back", colour), lambda: pen.draw_as_given(_ground(grid, colour, (x, y), radius)))
        pen.stamp(sign, x, y, scale=radius * 0.68)
        write("HULLDOWN", y=grid.height - BORDER - 5.5, size=7, colour=ink, bold=True)
        write(pen.words(title).upper(), y=y - radius - 8, size=grid.rows.title_size - 2, colour=ink, bold=True)
        write(kind, y=y - radius - 12.5, size=9, colour=STEEL)
        write(owner, y=BORDER + 3.5, size=9, bold=True)


def _ground(grid: CardGrid, colour: str, centre: tuple[float, float], radius: float) -> Drawing:
    """A frame, the prints of a tank's two tracks, and a gun sight."""
    ink, faint = as_text(colour), lighter(as_text(colour), 0.55)
    east, north = grid.width - BORDER, grid.height - BORDER
    drawing = [Path(rounded(BORDER, BORDER, east, north, 2.5), None, ink, 0.4)]
    links = int((north - BORDER - 4) / LINK_PITCH)
    for middle in (BORDER + 3.4, east - 3.4):
        for link in range(links):
            y = BORDER + 2 + (north - BORDER - 4) * (link + 0.5) / links
            tread = ((middle - 1.7, y - 0.4), (middle, y + 0.4), (middle + 1.7, y - 0.4))
            drawing.append(Path(tread, None, faint, 0.55, closed=False))
    drawing.append(Path(circle(centre, radius, 72), None, ink, 0.5))
    for heading in range(0, 360, 15):
        mark = Pose(*centre, heading)
        reach = 2.4 if heading % 90 == 0 else 1.1
        drawing.append(line(mark.ahead(radius), mark.ahead(radius + reach), ink, 0.3))
    return drawing
