"""The flick game's tiles, rod and flags."""

from functools import partial
from itertools import product
from typing import Final

from hulldown_core.art.colours import INK, YELLOW, as_text, readable_on
from hulldown_core.art.markers import LIVERIES, Livery, flag
from hulldown_core.art.paths import Path, darker, lighter, line
from hulldown_core.art.tanks import tile, tile_plate
from hulldown_core.documents import FlickScenario
from hulldown_core.documents.flick import Physics
from hulldown_core.flick.legal_moves import ROD
from hulldown_core.flick.position import TILE, TILE_LENGTH, TILE_WIDTH
from hulldown_core.geometry import box
from hulldown_core.text import msg
from hulldown_printables.pages.nesting import Cutout
from hulldown_printables.pages.ruler import graduations
from hulldown_printables.pen import Pen

USUAL_TILES_PER_COLOUR: Final = 3
ROD_WIDTH: Final = 12.0
PENNANT: Final = (40.0, 14.0)


def tiles_per_colour(scenario: FlickScenario) -> int:
    """A full set, or more if some side fields more."""
    most = USUAL_TILES_PER_COLOUR
    for side, undeployed in zip(scenario.sides, scenario.undeployed(), strict=True):
        most = max(most, len(side.tanks) + len(undeployed))
    return most


def tiles(physics: Physics, per_colour: int) -> list[Cutout]:
    cutouts: list[Cutout] = []
    for livery, number in product(LIVERIES.values(), range(1, per_colour + 1)):
        draw = partial(_draw_tile, livery=livery, number=number, physics=physics)
        cutouts.append(Cutout("tiles", TILE_LENGTH, TILE_WIDTH, draw))
    return cutouts


def _draw_tile(pen: Pen, livery: Livery, number: int, physics: Physics) -> None:
    with pen.at(TILE_LENGTH / 2, TILE_WIDTH / 2):
        with pen.at(0, 0):
            pen.clip(TILE)
            pen.draw([Path(TILE, lighter(livery.colour, 0.7))])
            *body, ring = tile(TILE_LENGTH, TILE_WIDTH, physics.circle_diameter, livery.colour)
            pen.stamp(body[1:])
            pen.draw([ring._replace(width=0.2)])
        pen.draw([Path(TILE, None, INK, 0.2)])
        with pen.at(*tile_plate(TILE_LENGTH)):
            name = f"{livery.symbol}{number}"
            pen.write(name, 0, -3.1, 25, _ink_on(pen, livery), bold=True, align="centre", within=21)


def _ink_on(pen: Pen, livery: Livery) -> str:
    return as_text(livery.colour) if pen.low_ink else readable_on(livery.colour)


def rod() -> Cutout:
    return Cutout("rod", ROD, ROD_WIDTH, _draw_rod)


def _draw_rod(pen: Pen) -> None:
    band = box(0, ROD_WIDTH - 1 if pen.low_ink else 6.6, ROD, ROD_WIDTH)
    pen.draw_as_given([Path(band, YELLOW), Path(box(0, 0, ROD, ROD_WIDTH), None, INK, 0.2)])
    pen.stamp(graduations(int(ROD), 3))
    for centimetre in range(1, int(ROD) // 10):
        pen.write(str(centimetre), centimetre * 10, 3.7, 7, align="centre")
    pen.write(msg("One move: {n:length}", n=ROD), ROD / 2, 8, 9, bold=True, align="centre")


def flags(physics: Physics) -> list[Cutout]:
    """In each colour: a disc to stick on a token, and a pennant that stands on the tank that carries it."""
    size = min(physics.token_diameter, TILE_WIDTH)
    discs = [Cutout("flags", size, size, partial(_draw_disc, size=size, livery=livery)) for livery in LIVERIES.values()]
    pennants = [Cutout("flags", *PENNANT, partial(_draw_pennant, livery=livery)) for livery in LIVERIES.values()]
    return discs + pennants


def _draw_disc(pen: Pen, size: float, livery: Livery) -> None:
    disc, *banner = flag(size, livery.colour)
    with pen.at(size / 2, size / 2):
        pen.draw([disc._replace(fill=lighter(livery.colour, 0.8), stroke=INK, width=0.2)])
        pen.draw_as_given(banner)
        pen.write(livery.symbol, 0.12 * size, -0.33 * size, 0.55 * size, as_text(livery.colour), align="centre")


def _draw_pennant(pen: Pen, livery: Livery) -> None:
    """It folds at the dashed line, and stands as a tent."""
    length, width = PENNANT
    pen.draw([Path(box(0, 0, length, width), livery.colour, darker(livery.colour, 0.4), 0.2)])
    pen.draw([line((length / 2, 0), (length / 2, width), INK, 0.2)], dashed=True)
    for x, heading in ((length / 4, -90), (3 * length / 4, 90)):
        with pen.at(x, width / 2, heading):
            pen.stamp(flag(10, as_text(livery.colour)), 0, 3.5)
            pen.write(livery.symbol, 0, -7.8, 16, _ink_on(pen, livery), align="centre")
