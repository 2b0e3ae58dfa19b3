"""Where a tile may go (2.3 to 2.5)."""

from itertools import pairwise
from math import ceil, dist
from typing import Final

from hulldown_core.flick.position import TILE, TILE_LENGTH, TILE_WIDTH, Position, Tank
from hulldown_core.geometry import (
    EPSILON,
    Pose,
    Shape,
    gap_to_point,
    overlap,
    rectangle,
    shared_area,
)
from hulldown_core.text import Message, Text, msg

ROD: Final = 100.0
FAN: Final = 90.0
STRAIGHT: Final = 0.01  # mm that a move may stray from its line, for poses that were rounded


def rotation(start: Pose, end: Pose) -> float:
    """From -180 to 180 degrees."""
    return (end.heading - start.heading + 180) % 360 - 180


def is_turn(start: Pose, end: Pose) -> bool:
    return abs(rotation(start, end)) > FAN + EPSILON


def objection_to_moving(position: Position, tank: Tank, pose: Pose) -> Message | None:
    start = tank.pose
    way = dist(start.point, pose.point)
    if way > ROD + EPSILON:
        return msg("A move is at most {rod:length}.", rod=ROD)
    if way > STRAIGHT and is_turn(start, pose):
        return msg("A rotation of more than 90° is the whole action.")
    # It drives along its old heading and then rotates, or rotates and then drives along the new one.
    either = [start.facing(start.heading), start.facing(pose.heading)]
    drives = [drive for drive in either if dist(drive.ahead(way), pose.point) <= STRAIGHT]
    if not drives:
        return msg("A tank drives straight ahead, and rotates before or after, but not both.")
    objections = [_objection_on_the_way(position, tank, drive, way, pose) for drive in drives]
    return None if None in objections else objections[0]


def _objection_on_the_way(position: Position, tank: Tank, drive: Pose, way: float, end: Pose) -> Message | None:
    swept = Shape(drive.at(drive.ahead(way / 2)).place(rectangle(TILE_LENGTH + way, TILE_WIDTH)))
    final = Shape(end.place(TILE))
    table = position.scenario.table
    if not swept.is_on(table.width, table.depth):
        return msg("The tank would be off the table.")
    if not position.mode.tanks_pass:
        for other in position.active:
            if other.number != tank.number and overlap(swept, other.shape):
                return in_the_way(other.id)
    for piece in position.scenery:
        shape = piece.shape
        touches = overlap(swept, shape) or overlap(final, shape)
        if touches and not _drives_clear(shape, tank.pose, drive, way, end):
            return in_the_way(piece.label)
    return objection_to_stopping(position, tank, final)


def _drives_clear(scenery: Shape, start: Pose, drive: Pose, way: float, end: Pose) -> bool:
    """A tile that scenery has slid onto may still move, if the overlap only shrinks."""
    if shared_area(scenery.points, start.place(TILE)) <= EPSILON:
        return False
    steps = ceil(way / 2) or 1
    driven = [drive.at(drive.ahead(way * i / steps)) for i in range(steps + 1)]
    areas = [shared_area(scenery.points, pose.place(TILE)) for pose in (start, *driven, end)]
    return all(later <= earlier + 1e-3 for earlier, later in pairwise(areas))


def objection_to_stopping(position: Position, tank: Tank, tile: Shape) -> Message | None:
    table = position.scenario.table
    if not tile.is_on(table.width, table.depth):
        return msg("The tank would be off the table.")
    for other in position.active:
        if other.number != tank.number and overlap(tile, other.shape):
            return in_the_way(other.id)
    if any(gap_to_point(tile, flag.spot) < position.physics.token_diameter / 2 - EPSILON for flag in position.flags):
        return msg("No tank may stop on a flag's spot.")
    return None


def in_the_way(obstacle: Text) -> Message:
    return msg("{obstacle:cap} is in the way.", obstacle=obstacle)
