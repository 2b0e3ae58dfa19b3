"""The skirmish game's arrows, markers and paper tanks."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Final

from hulldown_core.art import markers
from hulldown_core.art.badges import burst, chevron, flame
from hulldown_core.art.colours import BLUE, INK, RED, STEEL, WHITE, YELLOW, as_text
from hulldown_core.art.paths import Path, lighter, placed, rounded
from hulldown_core.documents.skirmish import HouseRules, Objective
from hulldown_core.geometry import Polygon, Pose, Shape, box, circle, rectangle
from hulldown_core.skirmish.kit import Kit
from hulldown_core.skirmish.looks import portrait
from hulldown_core.text import Text, msg
from hulldown_printables.aids.tiling import tiled
from hulldown_printables.built_tanks import BuiltTank
from hulldown_printables.cards.frame import ink_on, plate
from hulldown_printables.pages.nesting import Cutout
from hulldown_printables.pen import Pen
from hulldown_printables.prose import SMALLEST_TEXT

MARKER_SIDE: Final = 17.0
MARKER_ROOM: Final = 14.0  # for its words
MARKER_PLATE: Final = rounded(-7.7, -7.7, 7.7, 7.7, 1.4)
OBJECTIVE_RADIUS: Final = 17.0
FEWEST_TANKS: Final = 6  # so that there are markers enough for platoons that players bring
# Speed adds to defence, so it has that colour, and is darker the faster it is.
SPEED_COLOURS: Final = (lighter(BLUE, 0.82), lighter(BLUE, 0.55), BLUE)


def arrows(pen: Pen, rules: HouseRules) -> list[Cutout]:
    """One for each player."""
    shaft, length = rules.arrow_shaft, rules.arrow_length
    outline = markers.arrow(shaft, length, 5)[0].points
    head = ((shaft, -10), (length, 0), (shaft, 10))
    words = msg("Move {shaft:length} · Close range {length:length}", shaft=shaft, length=length)

    def draw(pen: Pen, _shown: Shape) -> None:
        if pen.low_ink:
            ground = [Path(box(0, -5, shaft, -3.8), YELLOW), Path(head, None, INK, 0.2)]
        else:
            ground = [Path(outline, YELLOW), Path(head, INK)]
        pen.draw_as_given([*ground, Path(outline, None, INK, 0.2)])
        pen.write(words, shaft / 2, -1.2, 10, bold=True, align="centre", within=shaft - 4)

    return tiled(pen, "arrows", msg("Measuring arrow"), outline, draw, captioned=False) * 2


def objective_markers(objectives: Sequence[Objective]) -> list[Cutout]:
    side = 2 * OBJECTIVE_RADIUS
    return [Cutout("markers", side, side, partial(_draw_objective, mark=mark)) for mark in objectives]


def tank_markers(tanks: Sequence[BuiltTank]) -> list[Cutout]:
    count = max(len(tanks), FEWEST_TANKS)
    faces: list[Callable[[Pen], None]] = []
    for speed in (1, 2, 3):
        faces += [partial(_draw_speed, speed=speed)] * count
    faces += [partial(_draw_damage, damage=1)] * 2 * count
    faces += [partial(_draw_damage, damage=3)] * count
    faces += [_draw_destroyed] * count
    faces += [partial(_draw_identity, built=built) for built in tanks]
    return [Cutout("markers", MARKER_SIDE, MARKER_SIDE, partial(_draw_square, face=face)) for face in faces]


def _draw_square(pen: Pen, face: Callable[[Pen], None]) -> None:
    with pen.at(MARKER_SIDE / 2, MARKER_SIDE / 2):
        face(pen)
        pen.stamp([Path(rectangle(MARKER_SIDE, MARKER_SIDE), None, STEEL, 0.12)])


def _draw_plate(pen: Pen, colour: str, name: Text) -> str:
    """Like a figure's plate on a card. Returns the colour for what goes on it."""
    ink = ink_on(pen, colour)
    pen.stamp_as_given(("marker", colour), [plate(pen, MARKER_PLATE, colour)])
    pen.write(name, 0, 4.3, 7.5, ink, bold=True, align="centre", within=MARKER_ROOM)
    return ink


def _draw_speed(pen: Pen, speed: int) -> None:
    ink = _draw_plate(pen, SPEED_COLOURS[speed - 1], msg("Speed"))
    for step in range(speed):
        pen.stamp([Path(chevron(), ink)], -3.2, -2.2 + 2.3 * (step - (speed - 1) / 2), scale=3.2)
    pen.write(str(speed), 3.4, -5, 23, ink, bold=True, align="centre")


def _draw_damage(pen: Pen, damage: int) -> None:
    """More than one point is told by a dark plate, as well as by its figure."""
    colour = RED if damage > 1 else lighter(RED, 0.75)
    _draw_plate(pen, colour, msg("Damage"))
    blast = Path(burst(), WHITE, RED, 0.05) if pen.low_ink or damage == 1 else Path(burst(), WHITE)
    pen.draw_as_given(placed([blast], Pose(0, -1.9), 5.3))
    pen.write(str(damage), 0, -3.6, 14, bold=True, align="centre")


def _draw_destroyed(pen: Pen) -> None:
    _draw_plate(pen, INK, msg("Destroyed"))
    pen.stamp(placed([Path(flame(), RED)], Pose(0, -1.8), 4.8) + placed([Path(flame(), YELLOW)], Pose(0, -3.7), 2.4))


def _draw_identity(pen: Pen, built: BuiltTank) -> None:
    """Its name, over the tab that is in the foot of its card."""
    lines = _two_lines(pen, built.label)
    for index, words in enumerate(lines):
        y = 2.4 + 1.4 * len(lines) - 2.8 * index
        pen.write(words, 0, y, SMALLEST_TEXT, bold=True, align="centre", within=MARKER_ROOM + 1.5)
    _draw_tab(pen, built, rounded(-7.7, -7.7, 7.7, 1, 1.4), -5.4, 17, MARKER_ROOM)


def _two_lines(pen: Pen, name: Text) -> list[str]:
    """Or one, if it fits or cannot be broken."""
    words = pen.words(name).split()
    if len(words) < 2 or pen.measure(name, SMALLEST_TEXT, bold=True) <= MARKER_ROOM:
        return [" ".join(words)]
    breaks = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
    return min(breaks, key=lambda lines: max(map(len, lines)))


def _draw_tab(pen: Pen, built: BuiltTank, outline: Polygon, baseline: float, size: float, room: float) -> None:
    pen.draw_as_given([Path(outline, WHITE, WHITE, 0.8), plate(pen, outline, built.colour)])
    ink = as_text(built.colour) if pen.low_ink else ink_on(pen, built.colour)
    pen.write(built.identity, 0, baseline, size, ink, bold=True, align="centre", within=room)


def _draw_objective(pen: Pen, mark: Objective) -> None:
    """Its centre is what is measured to."""
    with pen.at(OBJECTIVE_RADIUS, OBJECTIVE_RADIUS):
        pen.draw_as_given([plate(pen, circle((0, 0), OBJECTIVE_RADIUS - 0.8, 72), YELLOW)])
        pen.draw([Path(circle((0, 0), OBJECTIVE_RADIUS, 72), None, INK, 0.2), Path(markers.star(7.5), INK)])
        pen.draw([Path(circle((0, 0), 0.7, 12), WHITE, INK, 0.2)])
        pen.write(msg("Objective"), 0, 9.2, 9, bold=True, align="centre")
        pen.write(mark.label, 0, -10.6, 12, bold=True, align="centre", within=23)


def paper_tank(pen: Pen, built: BuiltTank, kit: Kit) -> list[Cutout]:
    """The cut line is the hull, which is all that the rules measure, so the barrel stops there."""
    tank = kit.type
    hull = rectangle(tank.length, tank.width)
    nose = tank.length / 2
    gun_point = (nose - 0.8, 0) if "assault-gun" in kit.keywords else (0, 0)

    def draw(pen: Pen, _shown: Shape) -> None:
        with pen.at(0, 0):
            pen.clip(hull)
            pen.stamp(portrait(tank, built.catalog, lighter(built.colour, 0.12)))
        pen.draw([Path(hull, None, INK, 0.2), Path(circle(gun_point, 0.8, 16), WHITE, INK, 0.2)])
        with pen.at(4.6 - nose, 0, -90):
            _draw_tab(pen, built, rounded(-5.5, -3.2, 5.5, 3.2, 1), -1.5, 12, 9.6)

    return tiled(pen, "paper-tanks", msg("{a} · {b}", a=built.label, b=tank.name), hull, draw)
