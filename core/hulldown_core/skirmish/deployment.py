"""Where a tank may deploy (3.5), and deploying it."""

from collections.abc import Iterator
from itertools import islice
from math import dist

from hulldown_core.geometry import EPSILON, Point, Pose, Shape, along, gap
from hulldown_core.match import Placing
from hulldown_core.skirmish.legal_moves import mines_met, no_room
from hulldown_core.skirmish.order import lowest_first, take_turns
from hulldown_core.skirmish.position import Game, Position, Slot, Tank
from hulldown_core.text import Message, msg

FACING_IN = {"south": 90.0, "north": 270.0, "west": 0.0, "east": 180.0}


def objection_to_deploying(position: Position, tank: Tank, pose: Pose) -> Message | None:
    hull, zone = Shape(pose.place(tank.outline)), position.zones[tank.side]
    if not hull.near(zone, EPSILON) or gap(hull, zone) > EPSILON:
        return msg("The hull must touch its side's deployment zone.")
    return no_room(position, tank, hull)


def abreast(position: Position, tank: Tank) -> Pose:
    """The tank's share of a line along its zone, legal or not."""
    zone = position.zones[tank.side]
    facing = FACING_IN[position.edges[tank.side]]
    platoon = [other.number for other in position.platoon(tank.side)]
    share = (platoon.index(tank.number) + 1) / (len(platoon) + 1)
    x, y = along((zone.west, zone.south), (zone.east, zone.north), share)
    return Pose(x, zone.centre[1], facing) if facing in (90, 270) else Pose(zone.centre[0], y, facing)


def deployment_spots(position: Position, tank: Tank) -> Iterator[Pose]:
    """Legal poses: first in a line abreast, then a finer and finer search around that."""
    wanted = abreast(position, tank)
    for points in _searches(position.zones[tank.side], wanted.point, tank.kit.type.length / 2):
        for heading in (wanted.heading, wanted.heading + 90):
            for point in points:
                pose = Pose(*point, heading % 360)
                if objection_to_deploying(position, tank, pose) is None:
                    yield pose


def zone_grid(zone: Shape, margin: float, points: int) -> list[Point]:
    """About so many points over the zone and a margin around it, row by row from the south-west."""
    width = zone.east - zone.west + 2 * margin
    depth = zone.north - zone.south + 2 * margin
    pace = (width * depth / points) ** 0.5
    columns, rows = range(int(width / pace) + 1), range(int(depth / pace) + 1)
    return [(zone.west - margin + i * pace, zone.south - margin + j * pace) for j in rows for i in columns]


def _searches(zone: Shape, wanted: Point, margin: float) -> Iterator[list[Point]]:
    yield [wanted]
    for count in (300, 5000):
        grid: list[Point] = [(round(x), round(y)) for x, y in zone_grid(zone, margin, count)]
        yield sorted(grid, key=lambda point: (dist(point, wanted), point))


def suggested_spot(position: Position, tank: Tank) -> Pose | None:
    """The first legal spot that is clear of mines, or failing that the first of all."""
    first = None
    for pose in islice(deployment_spots(position, tank), 600):  # the coarse search is enough to find a gap
        if not mines_met(position, Shape(pose.place(tank.outline)), None):
            return pose
        first = first or pose
    return first


def deploy(game: Game, sides: tuple[int, ...]) -> None:
    """The tanks of these sides that are due, lowest initiative first."""
    position = game.position
    waiting = [tank for tank in position.tanks if tank.status == "waiting" and tank.side in sides]
    due = [Slot(tank.number, tank.kit.initiative()) for tank in waiting if tank.arrives <= position.turn]
    take_turns(game, lowest_first(position, due), _deploy)


def _deploy(game: Game, slot: Slot) -> None:
    position = game.position
    tank = position.tanks[slot.tank]
    spot = suggested_spot(position, tank)
    if spot is None:
        game.tell(
            "action", msg("{tank} has no room to deploy, and waits for the next turn.", tank=tank.label), tank.side
        )
        return
    placing = Placing(tank.side, "deploy", msg("Deploy {tank}.", tank=tank.label), spot, tank=tank.number)
    if pose := game.place(placing, lambda pose: objection_to_deploying(position, tank, pose)):
        game.position = position.with_tanks([tank.at(pose)])
        game.tell("action", msg("{tank} deploys.", tank=tank.label), tank.side)
