"""Card backs. Each has a white border, which hides a duplex print's drift and needs no bleed."""

from functools import cache, partial

from hulldown_core.art.badges import burst
from hulldown_core.art.markers import national_marker
from hulldown_core.art.paths import Drawing, Path, darker, lighter, line, placed, rounded
from hulldown_core.documents.catalog import Nation
from hulldown_core.geometry import Pose, circle
from hulldown_core.text import Text, msg
from hulldown_printables.cards.face import MARGIN, CardSide, CardSize
from hulldown_printables.ink import CRITICAL, WHITE
from hulldown_printables.pen import Pen


def national_back(nation: Nation, kind: Text, owner: Text) -> CardSide:
    sign = national_marker(nation.marker, nation.colour, WHITE)
    return partial(_draw_back, colour=nation.colour, sign=sign, title=nation.name, kind=kind, owner=owner)


def critical_back() -> CardSide:
    """The same for the whole deck, which is drawn from face down."""
    return partial(
        _draw_back, colour=CRITICAL, sign=[Path(burst(), CRITICAL)], title=msg("Critical"), kind="", owner=""
    )


def _draw_back(pen: Pen, colour: str, sign: Drawing, title: Text, kind: Text, owner: Text) -> None:
    size = CardSize.of(pen.options)
    x, y = size.width / 2, size.height * 0.6
    room = size.inner - 22  # between the tracks
    with pen.at(0, 0, scale=size.scale):
        pen.panel(0, -size.bleed, size.width, size.height + 2 * size.bleed, WHITE)
        pen.stamp(_ground(size, colour))
        pen.stamp([Path(circle((0, 0), 14), WHITE, colour, 0.4), *placed(sign, Pose(0, 0), 10.5)], x, y)
        pen.write(title, x, y - 22.5, 12, WHITE, bold=True, align="centre", within=room)
        pen.write(kind, x, y - 27.5, 8, lighter(colour, 0.8), align="centre", within=room)
        pen.write(owner, x, MARGIN + 6, 8, WHITE, bold=True, align="centre", within=room)
        pen.write("HULLDOWN", x, size.height - MARGIN - 8, 6.5, lighter(colour, 0.75), bold=True, align="centre")


@cache
def _ground(size: CardSize, colour: str) -> Drawing:
    """A track runs up each side."""
    east, north = size.width - MARGIN, size.height - MARGIN
    drawing = [Path(rounded(MARGIN, MARGIN, east, north, 2.5), darker(colour, 0.25))]
    links = int((north - MARGIN - 6) / 3)
    for west in (MARGIN + 2.5, east - 8.5):
        drawing.append(Path(rounded(west, MARGIN + 2.5, west + 6, north - 2.5, 1.5), darker(colour, 0.45)))
        heights = (MARGIN + 3 + (north - MARGIN - 6) * (i + 0.5) / links for i in range(links))
        drawing += [line((west + 0.9, y), (west + 5.1, y), colour, 0.9) for y in heights]
    return drawing
