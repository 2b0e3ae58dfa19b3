"""The flick game's tiles, rod and flags."""

from functools import partial
from typing import Final

from hulldown_core.art.markers import LIVERIES, Livery, flag
from hulldown_core.art.paths import WOOD_GRAIN, Path, darker, lighter, line
from hulldown_core.art.tanks import tile
from hulldown_core.documents.flick import Physics
from hulldown_core.flick.legal_moves import ROD
from hulldown_core.flick.position import TILE, TILE_LENGTH, TILE_WIDTH
from hulldown_core.geometry import box
from hulldown_core.text import msg
from hulldown_printables.ink import INK, MUTED, WHITE
from hulldown_printables.pages.nesting import Cutout
from hulldown_printables.pages.ruler import graduations
from hulldown_printables.pen import Pen

TANKS_A_COLOUR: Final = 3
ROD_WIDTH: Final = 12.0
PENNANT: Final = (40.0, 14.0)


def tiles(physics: Physics, most_tanks: int) -> list[Cutout]:
    """A full set in each colour, or more if some side fields more."""
    return [
        Cutout("tiles", TILE_LENGTH, TILE_WIDTH, partial(_tile, livery=livery, number=number, physics=physics))
        for livery in LIVERIES.values()
        for number in range(1, max(TANKS_A_COLOUR, most_tanks) + 1)
    ]


def _tile(pen: Pen, livery: Livery, number: int, physics: Physics) -> None:
    with pen.at(TILE_LENGTH / 2, TILE_WIDTH / 2):
        with pen.at(0, 0):
            pen.clip(TILE)
            pen.draw([Path(TILE, lighter(livery.colour, 0.7))])
            *body, ring = tile(TILE_LENGTH, TILE_WIDTH, physics.circle_diameter, livery.colour)
            pen.stamp(body[1:])
            pen.draw([ring._replace(width=0.2)])
        pen.draw([Path(TILE, None, INK, 0.2)])
        with pen.at(0, 0, -90):
            name = f"{livery.symbol}{number}"
            pen.write(name, 0, -1.5, 12, livery.colour, bold=True, align="centre", within=physics.circle_diameter - 2)


def rods() -> list[Cutout]:
    return [Cutout("rod", ROD, ROD_WIDTH, _rod)]


def _rod(pen: Pen) -> None:
    pen.draw([Path(box(0, 0, ROD, ROD_WIDTH), WOOD_GRAIN, INK, 0.2)])
    pen.stamp(graduations(int(ROD), 3))
    for centimetre in range(1, int(ROD) // 10):
        pen.write(str(centimetre), centimetre * 10, 3.8, 6, MUTED, align="centre")
    pen.write(msg("One move: {n:length}", n=ROD), ROD / 2, 7.8, 8, bold=True, align="centre")


def flags(physics: Physics) -> list[Cutout]:
    """In each colour: a disc to stick on a token, and a pennant that stands on the tank that carries it."""
    size = min(physics.token_diameter, TILE_WIDTH)
    discs = [Cutout("flags", size, size, partial(_disc, size=size, livery=livery)) for livery in LIVERIES.values()]
    return discs + [Cutout("flags", *PENNANT, partial(_pennant, livery=livery)) for livery in LIVERIES.values()]


def _disc(pen: Pen, size: float, livery: Livery) -> None:
    disc, *banner = flag(size, livery.colour)
    with pen.at(size / 2, size / 2):
        pen.draw([disc._replace(fill=lighter(livery.colour, 0.8), width=0.2), *banner])


def _pennant(pen: Pen, livery: Livery) -> None:
    """It folds at the dashed line, and stands as a tent."""
    length, width = PENNANT
    pen.draw([Path(box(0, 0, length, width), livery.colour, darker(livery.colour, 0.4), 0.2)])
    pen.draw([line((length / 2, 0), (length / 2, width), INK, 0.2)], dashed=True)
    for x, heading in ((length / 4, -90), (3 * length / 4, 90)):
        with pen.at(x, width / 2, heading):
            pen.stamp(flag(10, livery.colour), 0, 2.5)
            pen.write(livery.symbol, 0, -7.5, 10, livery.colour if pen.low_ink else WHITE, align="centre")
