"""Tanks from above, facing east, with the hull's centre at the origin."""

from functools import lru_cache
from math import cos, sin, tau

from hulldown_core.art.paths import Drawing, Path, darker, lighter, line, mirrored, mix, placed, rounded
from hulldown_core.geometry import Point, Pose, box, circle

_RUBBER = "#33352f"


@lru_cache(maxsize=256)
def silhouette(
    length: float,
    width: float,
    turret: str,
    attack: int,
    colour: str,
    *,
    wheeled: bool = False,
    big_gun: bool = False,
    assault_gun: bool = False,
) -> Drawing:
    x, y = length / 2, width / 2
    ink = darker(colour, 0.55)
    fine = width / 75
    deck = y * 0.72

    # The running gear, the hull and its engine deck.
    drawing = _wheels(x, y) if wheeled else _tracks(x, y, fine)
    body = mirrored([(x * 0.97, deck * 0.7), (x * 0.8, deck), (-x * 0.9, deck), (-x * 0.97, deck * 0.85)])
    drawing += [
        Path(body, colour, ink, fine),
        Path(mirrored([(x * 0.97, deck * 0.7), (x * 0.8, deck), (x * 0.62, deck)]), lighter(colour, 0.16), ink, fine),
    ]
    for side in (1, -1):
        drawing.append(
            Path(box(-x * 0.88, side * deck * 0.16, -x * 0.56, side * deck * 0.8), darker(colour, 0.22), ink, fine)
        )
        slats = (-x * (0.88 - 0.064 * i) for i in range(1, 5))
        drawing += [line((at, side * deck * 0.16), (at, side * deck * 0.8), ink, fine * 0.7) for at in slats]

    # The casemate or the turret, and its hatches.
    top = lighter(colour, 0.24)
    muzzle = x * (0.62 + 0.14 * min(max(attack, 3), 7))
    bore = width * (0.065 if big_gun else 0.036)
    if assault_gun:
        casemate = mirrored(
            [(x * 0.66, deck * 0.66), (x * 0.48, deck * 0.94), (-x * 0.36, deck * 0.94), (-x * 0.42, deck * 0.8)]
        )
        drawing.append(Path(casemate, top, ink, fine))
        breech, radius = x * 0.62, deck * 0.9
    else:
        drawing += [
            Path(circle((x * 0.52, side * deck * 0.58), deck * 0.17, 14), top, ink, fine * 0.8) for side in (1, -1)
        ]
        radius = min(deck * 0.92, x * 0.42)
        drawing.append(Path(_turret(radius, turret), top, ink, fine))
        breech = radius * 0.95
    if turret == "open":
        well = mirrored([(radius * 0.55, radius * 0.45), (0, radius * 0.72), (-radius * 0.7, radius * 0.55)])
        drawing += [
            Path(well, darker(colour, 0.45), ink, fine),
            Path(box(-radius * 0.3, -bore * 1.6, breech, bore * 1.6), colour, ink, fine),
        ]
    else:
        cupola = (-radius * 0.38, radius * 0.38)
        drawing += [
            Path(circle(cupola, radius * 0.34, 20), colour, ink, fine),
            Path(circle(cupola, radius * 0.2, 14), top, ink, fine * 0.7),
            Path(
                rounded(-radius * 0.55, -radius * 0.62, -radius * 0.05, -radius * 0.2, radius * 0.08),
                colour,
                ink,
                fine * 0.8,
            ),
        ]

    # The gun, longer for a greater Attack, with its mantlet and muzzle brake.
    drawing += [
        Path(mirrored([(muzzle, bore * 0.85), (breech, bore * 1.2)]), top, ink, fine),
        Path(rounded(breech - bore * 2, -bore * 3.4, breech + bore * 2.6, bore * 3.4, bore), colour, ink, fine),
    ]
    if attack >= 5:
        drawing.append(Path(rounded(muzzle - bore * 3, -bore * 1.5, muzzle, bore * 1.5, bore / 2), colour, ink, fine))
    return drawing


def _tracks(x: float, y: float, fine: float) -> Drawing:
    drawing: Drawing = []
    for south, north in ((y * 0.56, y), (-y, -y * 0.56)):
        drawing.append(Path(rounded(-x, south, x, north, min(x, y) * 0.1), _RUBBER))
        links = (-x + 2 * x * i / 22 for i in range(1, 22))
        drawing += [line((at, south), (at, north), lighter(_RUBBER, 0.3), fine) for at in links]
    return drawing


def _wheels(x: float, y: float) -> Drawing:
    return [
        Path(rounded((at - 0.17) * x, south, (at + 0.17) * x, north, min(x, y) * 0.12), _RUBBER)
        for at in (-0.7, -0.28, 0.28, 0.7)
        for south, north in ((y * 0.5, y), (-y, -y * 0.5))
    ]


def _turret(radius: float, kind: str) -> tuple[tuple[float, float], ...]:
    if kind == "cast":  # an egg, with the bustle behind
        egg: list[Point] = []
        for i in range(36):
            angle = tau * i / 36
            stretch = 1.0 if cos(angle) > 0 else 1.22
            egg.append((radius * cos(angle) * stretch, radius * sin(angle) * 0.96))
        return tuple(egg)
    return mirrored((radius * x, radius * y) for x, y in ((1, 0.58), (0.1, 0.98), (-0.6, 0.95), (-1.18, 0.62)))


def tile(length: float, width: float, circle_diameter: float, colour: str) -> Drawing:
    """A tank of the flick game: a flat card with a marked front, and a circle for its turret."""
    x, y = length / 2, width / 2
    ink = darker(colour, 0.5)
    return [
        Path(rounded(-x, -y, x, y, 1.5), lighter(colour, 0.7), ink, 0.5),
        *_tracks(x - 2, y - 2, 0.4),
        Path(mirrored([(x - 2.5, y * 0.42), (x - 7, y * 0.62), (-x + 4, y * 0.62)]), lighter(colour, 0.42), ink, 0.5),
        Path(((x - 5, 0), (x - 14, 7), (x - 11.5, 0), (x - 14, -7)), ink),
        *(line((at, -y * 0.38), (at, y * 0.38), ink, 0.7) for at in (-x + 8, -x + 11, -x + 14)),
        Path(circle((0, 0), circle_diameter / 2), "#ffffff", ink, 0.4),
    ]


def token(diameter: float, colour: str) -> Drawing:
    return [
        Path(circle((0, 0), diameter / 2), darker(colour, 0.12), darker(colour, 0.55), 0.6),
        Path(circle((0, 0), diameter * 0.3), mix(colour, "#ffffff", 0.28)),
    ]


def emblem() -> Drawing:
    """Hulldown's own sign."""
    return silhouette(62, 34, "cast", 6, "#7d8c52")


def badge() -> Drawing:
    """The emblem on a disc, as an icon."""
    return [Path(circle((0, 0), 48, 96), "#dfe4c8"), *placed(emblem(), Pose(-3, -3, 45))]
