"""What is behind the picture on a card, in millimetres from the middle of the ground line."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Final

from hulldown_core.art.colours import INK, STEEL, WHITE
from hulldown_core.art.landscape import REACH, SKY_TOP, bare_landscape, landscape
from hulldown_core.art.paths import Drawing, Path, lighter, mix
from hulldown_core.art.strokes import Sky
from hulldown_core.geometry import Polygon, Pose, box, circle

_WHOLE: Final = box(-REACH, -5, REACH, SKY_TOP)
_GROUND: Final = box(-REACH, -5, REACH, 0)


@lru_cache(maxsize=128)
def sky(kind: Sky, colour: str, line_art: bool) -> Drawing:
    """In shades of one colour, or in a few faint lines."""
    if not line_art:
        return _SKIES[kind](colour)
    if kind == "hills":
        return bare_landscape(colour)
    return [Path(path.points, WHITE, lighter(STEEL, 0.6), 0.1) for path in _SKIES[kind](colour)[1:]]


def _rays(colour: str) -> Drawing:
    beams = [Pose(0, 9, turn).place(((0, 0), (110, -9.6), (110, 9.6))) for turn in range(0, 360, 20)]
    return [Path(_WHOLE, colour), *_filled(beams, lighter(colour, 0.4)), _earth(colour)]


def _rings(colour: str) -> Drawing:
    shades = lighter(colour, 0.4), colour
    rings = [Path(circle((0, 9), 4.5 * step, 48), shades[step % 2]) for step in range(12, 0, -1)]
    return [Path(_WHOLE, colour), *rings, _earth(colour)]


def _streaks(colour: str) -> Drawing:
    luck = Random(3)
    streaks: list[Polygon] = []
    for row in range(14):
        y, start = row * 1.9 - 3, luck.uniform(-60, 0)
        streaks.append(((start, y), (start + luck.uniform(50, 90), y + 0.7), (start, y + 1.2)))
    return [Path(_WHOLE, colour), *_filled(streaks, lighter(colour, 0.5)), _earth(colour)]


def _sun(colour: str) -> Drawing:
    dusk = mix(colour, "#e8a05c", 0.6)
    glow = [Path(circle((2, 3), radius, 48), mix(dusk, "#ffe9a8", share)) for radius, share in ((27, 0.35), (20, 0.7))]
    sun = Path(circle((2, 3), 13, 48), "#fff6d8")
    return [Path(_WHOLE, dusk), *glow, sun, _earth(colour)]


def _snow(colour: str) -> Drawing:
    return [Path(_WHOLE, mix(colour, "#7f9db8", 0.75)), Path(_GROUND, "#e3eaf0"), *_filled(_specks(0.42), WHITE)]


def _night(colour: str) -> Drawing:
    lights = _filled([circle((-1, 13), 5.4, 36), *_specks(0.2)], "#f3efd2")
    return [Path(_WHOLE, mix(colour, "#3d5788", 0.62)), *lights, Path(_GROUND, mix(colour, INK, 0.82))]


def _inside(colour: str) -> Drawing:
    wall = mix(colour, "#a9a898", 0.5)
    ribs = [box(x - 1.6, -5, x + 1.6, SKY_TOP) for x in range(-72, 73, 16)]
    rivets = [circle((x, y), 0.45, 10) for x in range(-40, 41, 16) for y in range(1, 22, 4)]
    return [Path(_WHOLE, wall), *_filled(ribs, mix(wall, INK, 0.14)), *_filled(rivets, lighter(wall, 0.5))]


def _earth(colour: str) -> Path:
    return Path(_GROUND, mix(colour, "#3a3524", 0.72))


def _specks(radius: float) -> list[Polygon]:
    luck = Random(5)
    return [circle((x + luck.random(), luck.uniform(2, 21)), radius, 8) for x in range(-48, 49, 2)]


def _filled(outlines: list[Polygon], colour: str) -> Drawing:
    return [Path(outline, colour) for outline in outlines]


_SKIES: Final[dict[Sky, Callable[[str], Drawing]]] = {
    "rays": _rays,
    "rings": _rings,
    "streaks": _streaks,
    "sun": _sun,
    "hills": landscape,
    "snow": _snow,
    "night": _night,
    "inside": _inside,
}
