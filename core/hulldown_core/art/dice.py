"""Dice as they lie on the table."""

from collections.abc import Sequence

from hulldown_core.art.paths import Drawing, Path, rounded
from hulldown_core.geometry import circle

PITCH = 11.5
_PAIRS = (((-1, -1), (1, 1)), ((-1, 1), (1, -1)), ((-1, 0), (1, 0)))


def dice(faces: Sequence[int], colours: Sequence[str | None]) -> Drawing:
    """A row of dice, 10 across each. One with no colour is plain."""
    drawing: Drawing = []
    for index, (face, colour) in enumerate(zip(faces, colours, strict=True)):
        x = index * PITCH
        pips = [pip for pair in _PAIRS[: face // 2] for pip in pair] + [(0, 0)] * (face % 2)
        drawing.append(Path(rounded(x - 5, -5, x + 5, 5, 1.8), colour or "#ffffff", colour or "#9a9c90", 0.5))
        drawing += [
            Path(circle((x + 2.6 * dx, 2.6 * dy), 0.95, 12), "#ffffff" if colour else "#666b5c") for dx, dy in pips
        ]
    return drawing
