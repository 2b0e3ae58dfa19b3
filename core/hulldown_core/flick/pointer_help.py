"""Help for a player with a pointer: the legal move nearest to a gesture, and what lies in a flick's line."""

from math import dist

from hulldown_core.flick.legal_moves import FAN, ROD, STRAIGHT, objection_to_moving, rotation
from hulldown_core.flick.position import Position, Tank
from hulldown_core.flick.shooting import targets
from hulldown_core.geometry import Point, Pose, Shape, bearing, circle, gap_to_point, gap_to_segment
from hulldown_core.text import Message

DEAD_AHEAD = 4.0  # degrees within which a drag counts as straight


def _within_fan(start: Pose, heading: float) -> float:
    return start.heading + min(max(rotation(start, start.facing(heading)), -FAN), FAN)


def driven_towards(position: Position, tank: Tank, point: Point, precise: bool = False) -> tuple[Pose, Message | None]:
    """Rotates towards the point and drives as far as it may. Also gives why it stopped short, if it did."""
    start = tank.pose
    heading = _within_fan(start, bearing(start.point, point))
    facing = start if abs(heading - start.heading) < DEAD_AHEAD and not precise else start.facing(heading)
    dx, dy = facing.forward
    way = max(0.0, (point[0] - start.x) * dx + (point[1] - start.y) * dy)
    reason = objection_to_moving(position, tank, facing.at(facing.ahead(way)))

    def allowed(distance: float) -> bool:
        return objection_to_moving(position, tank, facing.at(facing.ahead(distance))) is None

    least, most = 0.0, min(way, ROD)
    if allowed(most):
        least = most
    elif not allowed(least):
        return start, reason
    while most - least > 0.1:
        middle = (least + most) / 2
        if allowed(middle):
            least = middle
        else:
            most = middle
    return facing.at(facing.ahead(least)), reason


def turned_to(tank: Tank, ghost: Pose, heading: float) -> Pose:
    """Any heading on the spot, and within the fan after a drive. A drive that began by rotating swings whole."""
    start, way = tank.pose, dist(tank.pose.point, ghost.point)
    if way <= STRAIGHT:
        return start.facing(heading)
    facing = start.facing(_within_fan(start, heading))
    return facing.at(ghost.point if dist(start.ahead(way), ghost.point) <= STRAIGHT else facing.ahead(way))


def target_in_line(position: Position, tank: Tank, heading: float) -> str | None:
    """The first target that the token's line would touch, or failing that the one nearest to that bearing."""
    start, allowed = tank.pose.facing(heading), targets(position, tank)
    end = start.ahead(position.surface.width + position.surface.depth)
    shapes = {
        body.id: Shape(body.pose.place(body.outline or circle((0, 0), body.radius, 16)))
        for body in position.bodies()
        if body.id in allowed
    }

    def rank(name: str) -> tuple[bool, float]:
        shape = shapes[name]
        if gap_to_segment(shape, start.point, end) < position.physics.token_diameter / 2:
            return False, gap_to_point(shape, start.point)
        return True, abs(rotation(start, start.facing(bearing(start.point, shape.centre))))

    return min(shapes, key=rank, default=None)
