"""The pictures on the quick references, in the table's millimetres."""

from typing import NamedTuple

from hulldown_core.art.markers import LIVERIES, arrow
from hulldown_core.art.paths import WOOD_GRAIN, Drawing, Path, lighter, line, placed
from hulldown_core.art.tanks import any_tank, tile, token
from hulldown_core.art.terrain import scenery
from hulldown_core.documents.flick import Physics
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.flick.legal_moves import ROD
from hulldown_core.flick.position import TILE, TILE_LENGTH, TILE_WIDTH
from hulldown_core.geometry import Pose, Shape, box, crosses, rectangle
from hulldown_core.terrain import BUILDING
from hulldown_core.text import Message, msg
from hulldown_printables.ink import ALARM, INK, MUTED

RED, BLUE = LIVERIES["red"].colour, LIVERIES["blue"].colour
HULL = rectangle(60, 30)


class Diagram(NamedTuple):
    """A picture of one rule."""

    caption: Message
    drawing: Drawing


def _tank(pose: Pose, colour: str) -> Drawing:
    return placed(any_tank(60, 30, lighter(colour, 0.12)), pose)


def skirmish_diagrams(rules: HouseRules) -> list[Diagram]:
    start = Pose(30, 15, 20)
    move = [
        *_tank(Pose(0, 0), lighter(BLUE, 0.55)),
        *placed(arrow(rules.arrow_shaft, rules.arrow_length), start),
        *placed(_tank(Pose(rules.arrow_shaft - 30, 21), BLUE), start),
    ]
    house = box(85, 6, 125, 52)
    target = Pose(175, 8, 100)
    cover = [*_tank(Pose(0, 0), BLUE), *_tank(target, RED), *BUILDING.drawing(house)]
    for corner in target.place(HULL):
        hidden = crosses((0, 0), corner, Shape(house))
        cover.append(line((0, 0), corner, ALARM if hidden else INK, 1.1))
    flank = [
        Path(box(-45, -35, 135, 30), lighter(RED, 0.85)),
        line((-45, 30), (135, 30), ALARM, 1.1),
        *_tank(Pose(0, 0, 90), RED),
        *_tank(Pose(100, 32, 200), BLUE),
    ]
    return [
        Diagram(msg("One move"), move),
        Diagram(msg("Cover: two corners hidden"), cover),
        Diagram(msg("A side shot"), flank),
    ]


def flick_diagrams(physics: Physics) -> list[Diagram]:
    radius = physics.token_diameter / 2
    clear = (physics.circle_diameter + physics.token_diameter) / 2  # how far a token goes to leave its circle

    def tank(pose: Pose, colour: str, turret: float = 0) -> Drawing:
        disc = placed(token(2 * radius, colour), Pose(0, turret))
        return placed([*tile(TILE_LENGTH, TILE_WIDTH, physics.circle_diameter, colour), *disc], pose)

    move = [
        Path(TILE, None, MUTED, 0.8),
        Path(box(0, -42, ROD, -34), WOOD_GRAIN, INK, 0.6),
        line((0, 0), (ROD, 0), MUTED, 0.8),
        *tank(Pose(ROD, 0, 35), BLUE),
    ]
    out = [*tank(Pose(0, 0), RED, clear * 0.6), *tank(Pose(75, 0), RED, clear * 1.15)]
    foul = [
        *scenery(box(35, 38, 105, 52), None),
        Path(((0, 0), (70, 38 - radius), (140, 0)), None, ALARM, 1.1, closed=False),
        *tank(Pose(0, 0), BLUE),
        *tank(Pose(140, 0, 180), RED),
    ]
    return [
        Diagram(msg("A move, then a rotation"), move),
        Diagram(msg("Still in, and out"), out),
        Diagram(msg("Off scenery: a foul"), foul),
    ]
