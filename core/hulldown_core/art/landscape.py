"""The country behind a tank on its card, in millimetres from the middle of the ground line."""

from math import sin
from typing import Final
from zlib import crc32

from hulldown_core.art.colours import STEEL, pastel
from hulldown_core.art.paths import Drawing, Path, lighter, line, mix
from hulldown_core.geometry import Polygon, box, circle

GROUND_DEPTH: Final = 1.6
REACH: Final = 90  # to either side, which is past the bleed of the widest card
SKY_TOP: Final = 30
_DISTANCE: Final = "#33402f"
# Clear of the tanks: where each tree stands, and how tall it is.
_TREES: Final = ((-29.6, 7.5), (-27.2, 5.2), (22.4, 5), (25.4, 8.4), (28.8, 6.4), (-38, 8), (37, 7), (45, 9), (-47, 6))


def _ridge(height: float, swell: float, phase: float) -> Polygon:
    return tuple(
        (x, height + swell * sin(x / 11 + phase) + swell / 2 * sin(x / 4.7 + 2 * phase))
        for x in range(-REACH, REACH + 1, 2)
    )


def _poplar(x: float, height: float) -> Polygon:
    crown = [
        (x + across * height * 0.13 * (1 - 0.3 * up), 2 + height * (0.5 + up / 2))
        for across, up in circle((0, 0), 1, 16)
    ]
    return (*crown[:12], (x - 0.15, 2), (x - 0.15, 1), (x + 0.15, 1), (x + 0.15, 2), *crown[13:])


def _phase(colour: str) -> float:
    """So that each nation has hills of its own."""
    return crc32(colour.encode()) % 60 / 10


def landscape(colour: str) -> Drawing:
    """Under a sky that is tinted with the nation's colour."""
    sky = pastel(colour)
    drawing = [Path(box(-REACH, -5, REACH, SKY_TOP), sky)]
    for height, swell, depth in ((9, 1.7, 0.07), (4.6, 1.1, 0.15)):
        ridge = _ridge(height, swell, _phase(colour) + height)
        drawing.append(Path(((-REACH, 0), *ridge, (REACH, 0)), mix(sky, _DISTANCE, depth)))
    drawing += [Path(_poplar(x, height), mix(sky, _DISTANCE, 0.27)) for x, height in _TREES]
    drawing.append(Path(box(-REACH, 0, REACH, 1.8), mix(sky, "#5c5133", 0.42)))
    drawing.append(Path(box(-REACH, -5, REACH, 0), mix(sky, "#3a3524", 0.75)))
    return drawing


def bare_landscape(colour: str) -> Drawing:
    """The same in a few thin lines."""
    faint = lighter(STEEL, 0.5)
    drawing = [Path(_ridge(9, 1.7, _phase(colour) + 9), None, faint, 0.12, closed=False)]
    drawing += [Path(_poplar(x, height), "#ffffff", faint, 0.12) for x, height in _TREES]
    return [*drawing, line((-REACH, 0), (REACH, 0), STEEL, 0.25)]
