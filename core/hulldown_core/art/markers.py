"""Signs for sides and nations, and the markers and dice on the table. Sides differ by symbol as well as by colour."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from hulldown_core.art.colours import BLUE, RED, TEAL, YELLOW, as_text, readable_on
from hulldown_core.art.paths import Drawing, Path, darker, line, placed, rounded
from hulldown_core.geometry import Polygon, Pose, box, circle


class Livery(NamedTuple):
    """A side's colour and symbol."""

    colour: str
    symbol: str


LIVERIES: Final = {
    "red": Livery(RED, "▲"),
    "blue": Livery(BLUE, "■"),
    "green": Livery(TEAL, "●"),
    "yellow": Livery(YELLOW, "◆"),
}
GOLD: Final = "#d9a521"


def liveries(side_ids: list[str]) -> list[Livery]:
    """A side that is named for a colour gets it, and the others take what is left in order."""
    spare = (livery for name, livery in LIVERIES.items() if name not in side_ids)
    return [LIVERIES.get(side) or next(spare) for side in side_ids]


def star(radius: float) -> Polygon:
    reach = (1, 0.4)  # of a tip, and of the notch after it
    return tuple(Pose(0, 0, 90 + 36 * i).ahead(radius * reach[i % 2]) for i in range(10))


def national_marker(marker: str, colour: str) -> Drawing:
    """Within a radius of 1. It is always on a shield, so that it is never taken for a side's bare symbol."""
    half = ((0.82, 0.9), (0.82, -0.05), (0.72, -0.42), (0.44, -0.76))
    shield = (*half, (0, -1), *((-x, y) for x, y in reversed(half)))
    device = readable_on(colour)
    drawing = [Path(outline, device) for outline in _DEVICES[marker]]
    if marker == "roundel":
        drawing += [Path(circle((0, 0), 0.68), colour), Path(circle((0, 0), 0.36), device)]
    return [Path(shield, colour, as_text(colour), 0.05), *placed(drawing, Pose(0, 0.1), 0.6)]


_CORNER: Final[Polygon] = ((0.22, 0.22), (1.05, 0.22), (1.05, 0.46), (0.46, 0.46), (0.46, 1.05), (0.22, 1.05))
_DEVICES: Final[dict[str, list[Polygon]]] = {
    "star": [star(1.1)],
    "roundel": [circle((0, 0), 1)],
    "cross": [Pose(0, 0, heading).place(_CORNER) for heading in range(0, 360, 90)],
    "hammer": [Pose(0, 0, 50).place(part) for part in (box(-1.15, -0.16, 0.6, 0.16), box(0.3, -0.65, 0.9, 0.65))],
    "square": [box(0, 0, 0.85, 0.85), box(-0.85, -0.85, 0, 0)],
    "diamond": [circle((x, 0), 0.55, 4) for x in (-0.55, 0.55)],
    "triangle": [((-1, -0.7), (0, 0.2), (1, -0.7), (1, -0.05), (0, 0.85), (-1, -0.05))],
}


def objective() -> Drawing:
    return [Path(circle((0, 0), 17), "#fff6d8", darker(GOLD, 0.3), 1.6), Path(star(14), GOLD)]


def bullseye() -> Drawing:
    """On scenery that is to be hit."""
    rings = ((6, "#ffffff"), (4.6, "#c0392b"), (3, "#ffffff"), (1.6, "#c0392b"))
    return [Path(circle((0, 0), radius), fill) for radius, fill in rings]


def flag(diameter: float, colour: str) -> Drawing:
    r = diameter / 2
    return [
        Path(circle((0, 0), r), "#ffffff", colour, r / 6),
        line((-r * 0.35, -r * 0.6), (-r * 0.35, r * 0.6), darker(colour, 0.5), r / 8),
        Path(((-r * 0.35, r * 0.6), (r * 0.65, r * 0.25), (-r * 0.35, -r * 0.1)), colour),
    ]


def arrow(shaft: float, length: float, half: float = 3) -> Drawing:
    """The measuring arrow, from the origin towards the east. `half` is half the width of its shaft."""
    outline = ((0, -half), (shaft, -half), (shaft, -2 * half), (length, 0), (shaft, 2 * half), (shaft, half), (0, half))
    return [Path(outline, "#f6e7ae", darker(GOLD, 0.45), 0.7)]


PITCH = 11.5
_PAIRS = (((-1, -1), (1, 1)), ((-1, 1), (1, -1)), ((-1, 0), (1, 0)))


def dice(faces: Sequence[int], colours: Sequence[str | None]) -> Drawing:
    """A row of dice, 10 across each. One with no colour is plain."""
    drawing: Drawing = []
    for index, (face, colour) in enumerate(zip(faces, colours, strict=True)):
        x = index * PITCH
        pips = [pip for pair in _PAIRS[: face // 2] for pip in pair]
        if face % 2:
            pips.append((0, 0))
        ink = "#ffffff" if colour else "#666b5c"
        drawing.append(Path(rounded(x - 5, -5, x + 5, 5, 1.8), colour or "#ffffff", colour or "#9a9c90", 0.5))
        drawing += [Path(circle((x + 2.6 * dx, 2.6 * dy), 0.95, 12), ink) for dx, dy in pips]
    return drawing
