"""Where a tile may go (2.3 to 2.5), and where it may deploy (2.1)."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, dist
from typing import Final

from hulldown_core.flick.missions import area_of
from hulldown_core.flick.position import TILE, TILE_LENGTH, TILE_WIDTH, Position, Tank
from hulldown_core.geometry import (
    EPSILON,
    Point,
    Pose,
    Shape,
    along,
    bearing,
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
    drives = [
        start.facing(h)
        for h in (start.heading, pose.heading)
        if dist(start.facing(h).ahead(way), pose.point) <= STRAIGHT
    ]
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
    if position.mode != "obstacle-race":
        for other in position.active:
            if other.number != tank.number and overlap(swept, other.shape):
                return _in_the_way(other.id)
    for thing in position.scenery:
        shape = thing.shape
        if overlap(swept, shape) or overlap(final, shape):
            # A tile that scenery has slid onto may still move, if the overlap only shrinks.
            steps = ceil(way / 2) or 1
            path = [tank.pose, *(drive.at(drive.ahead(way * i / steps)) for i in range(steps + 1)), end]
            areas = [shared_area(shape.points, pose.place(TILE)) for pose in path]
            if areas[0] <= EPSILON or any(later > earlier + 1e-3 for earlier, later in pairwise(areas)):
                return _in_the_way(thing.label)
    return _objection_to_stopping(position, tank, final)


def _objection_to_stopping(position: Position, tank: Tank, tile: Shape) -> Message | None:
    table = position.scenario.table
    if not tile.is_on(table.width, table.depth):
        return msg("The tank would be off the table.")
    for other in position.active:
        if other.number != tank.number and overlap(tile, other.shape):
            return _in_the_way(other.id)
    if any(gap_to_point(tile, flag.spot) < position.physics.token_diameter / 2 - EPSILON for flag in position.flags):
        return msg("No tank may stop on a flag's spot.")
    return None


def _in_the_way(obstacle: Text) -> Message:
    return msg("{obstacle:cap} is in the way.", obstacle=obstacle)


def objection_to_deploying(position: Position, tank: Tank, pose: Pose) -> Message | None:
    tile = Shape(pose.place(TILE))
    if shared_area(area_of(position.scenario, tank.side), tile.points) < TILE_LENGTH * TILE_WIDTH - 1e-3:
        return msg("The tile must be wholly inside its player's area.")
    for thing in position.scenery:
        if overlap(tile, thing.shape):
            return _in_the_way(thing.label)
    return _objection_to_stopping(position, tank, tile)


def deployment_spots(position: Position, tank: Tank, packed: bool = False) -> Iterator[Pose]:
    """Legal poses, nearest first to the tank's share of a line that faces the middle, or to a corner."""
    area, table = Shape(area_of(position.scenario, tank.side)), position.scenario.table
    facing = round(bearing(area.centre, (table.width / 2, table.depth / 2)) / 90) * 90 % 360
    own = [other.number for other in position.tanks if other.side == tank.side]
    x, y = along((area.west, area.south), (area.east, area.north), (own.index(tank.number) + 0.5) / len(own))
    wanted: Point = (round(x), area.centre[1]) if facing in (90, 270) else (area.centre[0], round(y))
    if packed:
        wanted = (area.west, area.south)
    pace = max(5.0, ((area.east - area.west) * (area.north - area.south) / 2000) ** 0.5)
    columns, rows = int((area.east - area.west) / pace), int((area.north - area.south) / pace)
    grid: list[Point] = [(area.west + i * pace, area.south + j * pace) for i in range(columns) for j in range(rows)]
    for heading in (facing, (facing + 90) % 360):
        for point in sorted([wanted, *grid], key=lambda point: dist(point, wanted)):
            if objection_to_deploying(position, tank, Pose(*point, heading)) is None:
                yield Pose(*point, heading)
