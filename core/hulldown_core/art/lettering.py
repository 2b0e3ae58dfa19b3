"""A side's symbol and a number as paths, for drawings, which have no font."""

from functools import cache
from typing import Final

from hulldown_core.art.paths import Drawing, Path, placed
from hulldown_core.geometry import Polygon, Pose, circle, rectangle
from hulldown_core.geometry.clipping import curved

HEIGHT: Final = 8
_PITCH: Final = 6
_SYMBOLS: Final[dict[str, Polygon]] = {
    "▲": ((-4, -4), (4, -4), (0, 4)),
    "■": rectangle(7, 7),
    "●": circle((0, 0), 3.9),
    "◆": circle((0, 0), 4.4, 4),
}
# Each digit's strokes, on a grid 4 wide and 8 high. A pair of figures is a point.
_DIGITS: Final = (
    "04 08 48 40 00 04",
    "16 38, 38 30",
    "06 08 48 45 00, 00 40",
    "07 08 48 44 14, 14 44 40 00 01",
    "30 38, 38 02, 02 42",
    "48 08, 08 05, 05 45 40 00 01",
    "38 08 00 40 45 05",
    "08 48, 48 10",
    "24 04 08 48 44 24, 24 04 00 40 44 24",
    "10 40 48 08 03 43",
)


@cache
def identity(symbol: str, number: int, colour: str) -> Drawing:
    """Such as ▲1, centred on the origin and HEIGHT tall."""
    drawing = [Path(_SYMBOLS[symbol], colour)]
    digits = str(number)
    for place, digit in enumerate(digits, 1):
        for stroke in _DIGITS[int(digit)].split(","):
            points = tuple((_PITCH * place + float(x), float(y) - HEIGHT / 2) for x, y in map(tuple, stroke.split()))
            drawing.append(Path(curved(points, 1.8), None, colour, 1.3, closed=False))
    return placed(drawing, Pose(-_PITCH * len(digits) / 2, 0))
