"""Where a tile may deploy (2.1)."""

from collections.abc import Iterator
from math import dist
from typing import Final

from hulldown_core.documents import FlickScenario
from hulldown_core.flick.legal_moves import in_the_way, objection_to_stopping
from hulldown_core.flick.position import TILE, TILE_LENGTH, TILE_WIDTH, Position, Tank
from hulldown_core.geometry import Point, Polygon, Pose, Shape, along, bearing, box, overlap, shared_area
from hulldown_core.text import Message, msg

AREA_DEPTH: Final = 100


AREA_WIDTH: Final = 400


def area_of(scenario: FlickScenario, side: int) -> Polygon:
    """By default the sides sit clockwise from the south, and two sit opposite (2.1)."""
    if drawn := scenario.sides[side].area:
        return drawn
    width, depth = scenario.table.width, scenario.table.depth
    west, east = max(0, (width - AREA_WIDTH) / 2), min(width, (width + AREA_WIDTH) / 2)
    south, north = max(0, (depth - AREA_WIDTH) / 2), min(depth, (depth + AREA_WIDTH) / 2)
    clockwise = [
        box(west, 0, east, AREA_DEPTH),
        box(0, south, AREA_DEPTH, north),
        box(west, depth - AREA_DEPTH, east, depth),
        box(width - AREA_DEPTH, south, width, north),
    ]
    return clockwise[side * 2 if len(scenario.sides) == 2 else side]


def objection_to_deploying(position: Position, tank: Tank, pose: Pose) -> Message | None:
    tile = Shape(pose.place(TILE))
    if shared_area(area_of(position.scenario, tank.side), tile.points) < TILE_LENGTH * TILE_WIDTH - 1e-3:
        return msg("The tile must be wholly inside its player's area.")
    for piece in position.scenery:
        if overlap(tile, piece.shape):
            return in_the_way(piece.label)
    return objection_to_stopping(position, tank, tile)


def deployment_spots(position: Position, tank: Tank, packed: bool = False) -> Iterator[Pose]:
    """Legal poses, nearest first to the tank's share of a line that faces the middle, or to a corner."""
    area = Shape(area_of(position.scenario, tank.side))
    table = position.scenario.table
    facing = round(bearing(area.centre, (table.width / 2, table.depth / 2)) / 90) * 90 % 360
    wanted = (area.west, area.south) if packed else _place_in_line(position, tank, area, facing)
    points = sorted([wanted, *_grid(area)], key=lambda point: dist(point, wanted))
    for heading in (facing, (facing + 90) % 360):
        for point in points:
            pose = Pose(*point, heading)
            if objection_to_deploying(position, tank, pose) is None:
                yield pose


def _place_in_line(position: Position, tank: Tank, area: Shape, facing: int) -> Point:
    own = [other.number for other in position.tanks if other.side == tank.side]
    share = (own.index(tank.number) + 0.5) / len(own)
    x, y = along((area.west, area.south), (area.east, area.north), share)
    return (round(x), area.centre[1]) if facing in (90, 270) else (area.centre[0], round(y))


def _grid(area: Shape) -> list[Point]:
    """Points 5 mm apart, or over a large area, about 2,000 of them."""
    width, depth = area.east - area.west, area.north - area.south
    pace = max(5.0, (width * depth / 2000) ** 0.5)
    columns, rows = range(int(width / pace)), range(int(depth / pace))
    return [(area.west + i * pace, area.south + j * pace) for i in columns for j in rows]
