"""Tanks of no particular type, from above: facing east, with the hull's centre at the origin."""

from hulldown_core.art.paths import Drawing, Path, darker, lighter, line, mirrored, mix, placed, rounded
from hulldown_core.art.profiles import Profile
from hulldown_core.art.strokes import read_strokes
from hulldown_core.art.top_view import top_view
from hulldown_core.geometry import Pose, circle

_RUBBER = "#33352f"
_ANY_SIDE = """
    dark 6,4 54,12
    track
    disc:4 12,4.9 21,4.9 30,4.9 39,4.9 48,4.9
    sprocket:3 4,7.5 56,7.5
    gun:20 42,2.8 69,2.1 69,3.4 73,3.4
    cast 21,16 20,24.5~ 42,24.5~ 45,16
    hull 0,11 4,16.5 50,16.5 60,11
"""
_ANY_TOP = """
    links:2.7 0,8.4 60,15
    hull 1,0 1,9.4 3,11 54,11 59,7.6 59,0
    shade 50,0 50,11 54,11 59,7.6 59,0
    grille:2 4,1.6 14,8.6
    turret 32,0
    barrel
    light 19,0 19,7.6~ 32,11~ 43,8~ 43,0
    light 41,0 41,3.8 46,3.6~ 46,0
    hatch:3.6 28,3.6
    hatch:2 28,3.6
"""
# For diagrams, and for a catalog that has no profiles.
ANY_TANK = Profile("any-tank", 60, 30, "olive-drab", (), read_strokes(_ANY_SIDE, {}), read_strokes(_ANY_TOP, {}))


def any_tank(length: float, width: float, colour: str) -> Drawing:
    return top_view(ANY_TANK, length, width, colour).turned()


def _tracks(x: float, y: float, fine: float) -> Drawing:
    drawing: Drawing = []
    for south, north in ((y * 0.56, y), (-y, -y * 0.56)):
        drawing.append(Path(rounded(-x, south, x, north, min(x, y) * 0.1), _RUBBER))
        links = (-x + 2 * x * i / 22 for i in range(1, 22))
        drawing += [line((at, south), (at, north), lighter(_RUBBER, 0.3), fine) for at in links]
    return drawing


def tile(length: float, width: float, circle_diameter: float, colour: str) -> Drawing:
    """A tank of the flick game: a flat card with a plate that points ahead, and a circle for its turret."""
    x, y = length / 2, width / 2
    ink = darker(colour, 0.5)
    return [
        Path(rounded(-x, -y, x, y, 1.5), lighter(colour, 0.7), ink, 0.5),
        *_tracks(x - 2, y - 2, 0.4),
        Path(rounded(-x + 4, -y * 0.62, x - 6, y * 0.62, 1), lighter(colour, 0.42), ink, 0.5),
        Path(mirrored([(x - 0.9, 0), (x - 5, y * 0.62), (x - 17, y * 0.62)]), colour, ink, 0.5),
        *(line((at, -y * 0.38), (at, y * 0.38), ink, 0.7) for at in (-x + 8, -x + 11, -x + 14)),
        Path(circle((0, 0), circle_diameter / 2), "#ffffff", ink, 0.4),
    ]


def tile_plate(length: float) -> Pose:
    """Where a tile's side and number are written, clear of the largest token and of a flag that it carries."""
    return Pose(length / 2 - 9.3, 0, -90)


def token(diameter: float, colour: str) -> Drawing:
    return [
        Path(circle((0, 0), diameter / 2), darker(colour, 0.12), darker(colour, 0.55), 0.6),
        Path(circle((0, 0), diameter * 0.3), mix(colour, "#ffffff", 0.28)),
    ]


def emblem() -> Drawing:
    """Hulldown's own sign."""
    return any_tank(62, 34, "#7d8c52")


def badge() -> Drawing:
    """The emblem on a disc, as an icon."""
    return [Path(circle((0, 0), 48, 96), "#dfe4c8"), *placed(emblem(), Pose(-3, -3, 45))]
