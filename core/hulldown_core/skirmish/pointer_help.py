"""Help for whoever must answer a placing: what is objected to, where it could go, and the nearest legal pose."""

from math import dist, hypot

from hulldown_core.geometry import Point, Pose, along, bearing, nearest_allowed, nearest_on_outline
from hulldown_core.match import Placing
from hulldown_core.skirmish.deployment import objection_to_deploying
from hulldown_core.skirmish.legal_moves import judge, judge_pivot
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.terrain_placement import objection_to_laying
from hulldown_core.text import Message

DOTS_ACROSS = 31


def objection(position: Position, placing: Placing, pose: Pose) -> Message | None:
    if position.laying:
        return objection_to_laying(position, position.laying, pose)
    tank = _tank(position, placing)
    if placing.topic == "deploy":
        return objection_to_deploying(position, tank, pose)
    if placing.topic == "pivot":
        return judge_pivot(position, tank, pose).objection
    return judge(position, tank, pose).objection


def nearest_legal(position: Position, placing: Placing, wanted: Pose) -> Pose | None:
    """At the wanted heading."""
    ground = position.ground
    start: Point = (min(max(wanted.x, 0), ground.width), min(max(wanted.y, 0), ground.depth))
    radius = 300.0
    if placing.topic == "pivot":
        pose = _tank(position, placing).pose.facing(wanted.heading)
        return None if objection(position, placing, pose) else pose
    if placing.topic == "deploy":
        start = nearest_on_outline(start, position.zones[placing.side].points)
        radius = 200.0
    elif placing.topic == "move":
        tank = _tank(position, placing)
        radius = _farthest(position, tank)
        start = along(tank.pose.point, wanted.point, radius / max(radius, dist(tank.pose.point, wanted.point)))
        wanted = wanted.at(start)

    def allowed(point: Point) -> bool:
        return objection(position, placing, wanted.at(point)) is None

    point = nearest_allowed(wanted.point, allowed, start, radius)
    return wanted.at(point) if point else None


def facing_the_way(tank: Tank, point: Point) -> Pose:
    """There, and turned along its way; for a point well behind it, in reverse."""
    way = round(bearing(tank.pose.point, point))
    if 120 < (way - tank.pose.heading) % 360 < 240:
        way += 180
    return Pose(*point, way % 360)


def reach(position: Position, tank: Tank, heading: float | None) -> list[Point]:
    """The points of a grid that one move can bring the tank's centre to.

    That is at the heading given, or with None, at its own heading or facing the way it goes.
    """
    radius = _farthest(position, tank)
    offsets = [radius * (2 * i / (DOTS_ACROSS - 1) - 1) for i in range(DOTS_ACROSS)]
    grid = tank.pose.place((x, y) for x in offsets for y in offsets if hypot(x, y) <= radius)

    def within_reach(point: Point) -> bool:
        poses = [facing_the_way(tank, point), tank.pose.at(point)] if heading is None else [Pose(*point, heading)]
        return any(judge(position, tank, pose).objection is None for pose in poses)

    return [point for point in grid if within_reach(point)]


def _farthest(position: Position, tank: Tank) -> float:
    return position.rules.arrow_shaft + hypot(tank.kit.type.length, tank.kit.type.width) * 0.6


def _tank(position: Position, placing: Placing) -> Tank:
    assert placing.tank is not None
    return position.tanks[placing.tank]
