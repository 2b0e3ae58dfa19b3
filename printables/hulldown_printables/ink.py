"""The colours of print, and what becomes of them when ink is to be spared."""

from functools import cache, lru_cache
from typing import Final

from reportlab.lib.colors import HexColor

from hulldown_core.art import colours
from hulldown_core.art.paths import Path, darker
from hulldown_core.geometry import signed_area

INK: Final = colours.INK
MUTED: Final = colours.STEEL
RULE: Final = "#c6c5bd"
PALE: Final = "#f1f0ea"
ALARM: Final = "#b3261e"
CRITICAL: Final = "#9c2f22"
WHITE: Final = colours.WHITE

LARGEST_FILL: Final = 10.0  # mm²: enough for the symbols that tell sides apart
WIDEST_LINE: Final = 0.25


pdf_colour = cache(HexColor)


@lru_cache(maxsize=4096)
def rgb(colour: str) -> str:
    """As PDF writes it."""
    return " ".join(f"{channel:.6f}" for channel in HexColor(colour).rgb())


@cache
def is_pale(colour: str) -> bool:
    red, green, blue = (int(colour[i : i + 2], 16) / 255 for i in (1, 3, 5))
    brightness = 0.3 * red + 0.59 * green + 0.11 * blue
    return brightness > 0.75


def in_low_ink(path: Path, scale: float) -> Path:
    """A filled shape becomes its outline, and a pale ground vanishes."""
    widest = WIDEST_LINE / scale
    width = min(path.width, widest)
    if not path.fill or path.fill == WHITE or abs(signed_area(path.points)) * scale**2 < LARGEST_FILL:
        return path._replace(width=width)
    if path.stroke and path.stroke != WHITE:
        return path._replace(fill=WHITE, width=width)
    outline = None if is_pale(path.fill) else darker(path.fill, 0.1)
    return path._replace(fill=WHITE, stroke=outline, width=widest)
