"""The skirmish game's arrows, markers, paper tanks and terrain."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final, TypeAlias

from hulldown_core.art import markers
from hulldown_core.art.badges import burst, chevron, flame
from hulldown_core.art.paths import Drawing, Path, bounds, darker, lighter, line, placed
from hulldown_core.art.scene import Scene
from hulldown_core.documents.skirmish import HouseRules, Objective, SkirmishScenario, Terrain
from hulldown_core.geometry import Polygon, Pose, bearing, circle, rectangle
from hulldown_core.skirmish.figures import portrait
from hulldown_core.skirmish.kit import Kit
from hulldown_core.skirmish.terrain_placement import PIECES
from hulldown_core.terrain import TERRAIN_KINDS
from hulldown_core.text import Text, msg
from hulldown_printables.aids.tiling import tiled
from hulldown_printables.built_tanks import BuiltTank
from hulldown_printables.cards.tank import draw_identity_badge
from hulldown_printables.ink import CRITICAL, INK, RULE, WHITE
from hulldown_printables.pages.nesting import Cutout
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.table_map import Landmark, draw_number_badge, landmarks

MARKER_SIDE: Final = 17.0
MARKERS_PER_STRIP: Final = 11
FEWEST_TANKS: Final = 6  # so that there are markers enough for platoons that players bring
SPEED_COLOURS: Final = ("#4f8a52", "#2f7f93", "#4a55a2")

Marker: TypeAlias = Callable[[Pen], None]


def arrows(pen: Pen, rules: HouseRules) -> list[Cutout]:
    """One for each player."""
    shaft, length = rules.arrow_shaft, rules.arrow_length
    shape = markers.arrow(shaft, length, 5)[0]._replace(width=0.2)

    def draw(pen: Pen) -> None:
        pen.draw([shape, line((shaft, -5), (shaft, 5), darker(markers.GOLD, 0.45), 0.2)])
        words = msg("Move {shaft:length} · Close range {length:length}", shaft=shaft, length=length)
        pen.write(words, shaft / 2, -1, 8, darker(markers.GOLD, 0.6), bold=True, align="centre", within=shaft - 4)

    return tiled(pen, "arrows", msg("Measuring arrow"), shape.points, draw) * 2


def objective_markers(objectives: Sequence[Objective]) -> list[Cutout]:
    side = 2 * bounds(markers.objective()).east + 2
    return [Cutout("markers", side, side, partial(_draw_objective, mark=mark, side=side)) for mark in objectives]


def marker_strips(tanks: Sequence[BuiltTank]) -> list[Cutout]:
    """Squares that share their edges, so that a few straight cuts free them all."""
    count = max(len(tanks), FEWEST_TANKS)
    squares: list[Marker] = []
    for speed in (1, 2, 3):
        squares += [partial(_draw_speed, speed=speed)] * count
    squares += [partial(_draw_damage, damage=1)] * 2 * count
    squares += [partial(_draw_damage, damage=3)] * count
    squares += [_draw_destroyed] * count
    squares += [partial(_draw_identity, built=built) for built in tanks]
    strips: list[Cutout] = []
    for first in range(0, len(squares), MARKERS_PER_STRIP):
        strip = squares[first : first + MARKERS_PER_STRIP]
        strips.append(Cutout("markers", MARKER_SIDE * len(strip), MARKER_SIDE, partial(_draw_strip, strip=strip)))
    return strips


def _draw_strip(pen: Pen, strip: list[Marker]) -> None:
    for index, marker in enumerate(strip):
        with pen.at((index + 0.5) * MARKER_SIDE, MARKER_SIDE / 2):
            marker(pen)
            pen.stamp([Path(rectangle(MARKER_SIDE, MARKER_SIDE), None, RULE, 0.2)])


def _draw_square(pen: Pen, colour: str, name: Text, sign: Drawing) -> None:
    pen.stamp([Path(rectangle(MARKER_SIDE - 1.6, MARKER_SIDE - 1.6), lighter(colour, 0.84), colour, 0.4), *sign])
    pen.write(name, 0, -6.3, 5.6, darker(colour, 0.3), bold=True, align="centre", within=MARKER_SIDE - 3)


def _draw_speed(pen: Pen, speed: int) -> None:
    colour = SPEED_COLOURS[speed - 1]
    chevrons: Drawing = []
    for step in range(speed):
        y = 1 + 2.4 * (step - (speed - 1) / 2)
        chevrons += placed([Path(chevron(), colour)], Pose(-3.2, y), 3.6)
    _draw_square(pen, colour, msg("Speed"), chevrons)
    pen.write(str(speed), 3.4, -1.2, 21, darker(colour, 0.3), bold=True, align="centre")


def _draw_damage(pen: Pen, damage: int) -> None:
    _draw_square(pen, CRITICAL, msg("Damage"), placed([Path(burst(), CRITICAL)], Pose(0, 1.4), 5.8))
    pen.write(str(damage), 0, -0.2, 12, WHITE, bold=True, align="centre")


def _draw_destroyed(pen: Pen) -> None:
    fire = placed([Path(flame(), "#d9682b")], Pose(0, 1.5), 5)
    fire += placed([Path(flame(), "#f3c94a")], Pose(0, -0.4), 2.4)
    _draw_square(pen, "#3b3835", msg("Destroyed"), fire)


def _draw_identity(pen: Pen, built: BuiltTank) -> None:
    _draw_square(pen, built.colour, built.entry.label, [])
    pen.write(built.identity, 0, -0.8, 17, built.colour, bold=True, align="centre", within=MARKER_SIDE - 4)


def _draw_objective(pen: Pen, mark: Objective, side: float) -> None:
    with pen.at(side / 2, side / 2):
        pen.stamp(markers.objective())
        pen.draw([Path(circle((0, 0), 0.6, 12), INK)])  # its centre is what is measured to
        pen.write(mark.name or mark.id, 0, -13.8, 9, bold=True, align="centre", within=13)


def paper_tank(pen: Pen, built: BuiltTank, kit: Kit) -> list[Cutout]:
    """The cut line is the hull, which is all that the rules measure, so the barrel stops there."""
    tank = kit.type
    hull = rectangle(tank.length, tank.width)
    nose = tank.length / 2
    gun_point = (nose - 0.8, 0) if "assault-gun" in kit.keywords else (0, 0)

    def draw(pen: Pen) -> None:
        with pen.at(0, 0):
            pen.clip(hull)
            pen.stamp(portrait(tank, lighter(built.colour, 0.12)))
        pen.draw([Path(hull, None, INK, 0.2), Path(circle(gun_point, 0.8, 16), WHITE, INK, 0.2)])
        with pen.at(4 - nose, 0, -90):
            draw_identity_badge(pen, built, 0, 0)

    return tiled(pen, "paper-tanks", msg("{a} · {b}", a=built.entry.label, b=tank.name), hull, draw)


def templates(pen: Pen, scenario: SkirmishScenario, scene: Scene, wanted: Sequence[Terrain]) -> list[Cutout]:
    """The wanted pieces of terrain, and those that the players place themselves."""
    kinds = {piece.id: TERRAIN_KINDS[piece.kind] for piece in wanted}
    cutouts: list[Cutout] = []
    for landmark in landmarks(scene):
        if kind := kinds.get(landmark.sprite.id):
            cutouts += _numbered_template(pen, landmark, kind.name)
    if scenario.players_place_terrain:
        for kind in PIECES:
            drawing = kind.drawing(kind.outline)
            draw = partial(_draw_template, drawing=drawing, outline=kind.outline, corners=(), number=0)
            cutouts += tiled(pen, "terrain", kind.name, kind.outline, draw)
    return cutouts


def _numbered_template(pen: Pen, landmark: Landmark, kind: Text) -> list[Cutout]:
    """It has the number and the two corners that the mission sheet measures to."""
    number, sprite, points = landmark
    corners_on_table = sprite.pose.place(sprite.outline)
    corners = tuple(sprite.outline[corners_on_table.index(point)] for point in points)
    name = msg("{n}. {name} ({kind})", n=number, name=sprite.label, kind=kind)
    draw = partial(_draw_template, drawing=sprite.drawing, outline=sprite.outline, corners=corners, number=number)
    return tiled(pen, "terrain", name, sprite.outline, draw)


def _draw_template(pen: Pen, drawing: Drawing, outline: Polygon, corners: Polygon, number: int) -> None:
    with pen.at(0, 0):
        pen.clip(outline)
        pen.stamp(drawing)
    pen.draw([Path(outline, None, INK, 0.2)])
    centre = bounds(drawing).centre
    for letter, corner in zip("ab", corners, strict=False):
        x, y = Pose(*corner, bearing(corner, centre)).ahead(9)
        pen.draw([line(corner, (x, y), INK, 0.2)])
        with pen.at(x, y, scale=1.7):
            draw_number_badge(pen, f"{number}{letter}", INK)
