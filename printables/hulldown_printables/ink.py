"""The colours of print, and what becomes of them when ink is to be spared."""

from functools import cache
from typing import Final

from reportlab.lib.colors import HexColor

from hulldown_core.art.paths import Path, darker
from hulldown_core.geometry import signed_area

INK: Final = "#24271f"
MUTED: Final = "#666b5c"
RULE: Final = "#c9cbbd"
PALE: Final = "#f1f2e8"
OLIVE: Final = "#47522f"
ALARM: Final = "#b3261e"
CRITICAL: Final = "#9c2f22"
WHITE: Final = "#ffffff"

LARGEST_FILL: Final = 10.0  # mm²: enough for the symbols that tell sides apart
WIDEST_LINE: Final = 0.25


pdf_colour = cache(HexColor)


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
