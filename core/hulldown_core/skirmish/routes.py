"""The moves that take a tank to a far point, or as near to it as they can."""

from math import dist
from typing import Final, NamedTuple

from hulldown_core.geometry import Point, Pose, bearing
from hulldown_core.match import Placing
from hulldown_core.skirmish.legal_moves import judge
from hulldown_core.skirmish.movement import moves_allowed
from hulldown_core.skirmish.pointer_help import facing_the_way, nearest_legal
from hulldown_core.skirmish.position import Position, Tank

BEARINGS: Final = 24  # tried from each place
STRIDES: Final = (0.999, 0.85, 0.55)  # shares of the arrow's shaft
CARRIED_ON: Final = 24  # routes that get another move
FINISHED: Final = 3  # routes whose last move is searched for, when none reaches the point
ALIKE: Final = 30.0  # mm between two places that are not both worth carrying on from
WORTH_A_MOVE: Final = 15.0  # mm nearer to the point, or the route with fewer moves is kept
WORTH_MINES: Final = 60.0  # likewise, or the route that keeps clear of them


class Route(NamedTuple):
    """Some moves of one tank, and the position after them, with no harm from mines."""

    position: Position
    tank: Tank
    poses: tuple[Pose, ...] = ()
    minefields: int = 0

    def then(self, pose: Pose) -> "Route | None":
        """With one more move, if that is legal."""
        tank = self.tank
        move = judge(self.position, tank, pose)
        if move.objection or tank.bogged:
            return None
        speed = tank.speed + adds_speed(self.position)
        moved = tank.at(pose).changed(speed=speed, moves=tank.moves + 1, bogged=move.is_last)
        position = self.position.with_tanks([moved])
        return Route(position, moved, (*self.poses, pose), self.minefields + len(move.minefields))

    def cost_to(self, point: Point) -> float:
        return dist(self.tank.pose.point, point) + WORTH_A_MOVE * len(self.poses) + WORTH_MINES * self.minefields


def is_own_move(position: Position) -> bool:
    """In the tank's own turn of the Movement phase, and not by a keyword or a card."""
    return position.phase == "movement" and not position.order[position.acting].extra


def adds_speed(position: Position) -> bool:
    """Of the move that is asked for. One in the Shooting phase is a Cautious tank's."""
    return is_own_move(position) or position.phase == "shooting"


def moves_left(position: Position, placing: Placing) -> int:
    """With this one."""
    if placing.topic != "move" or placing.tank is None or not is_own_move(position):
        return 1
    tank = position.tanks[placing.tank]
    return max(1, moves_allowed(tank) - tank.speed)


def route_to(position: Position, placing: Placing, point: Point, heading: float | None = None) -> Route | None:
    """The fewest moves that get there, clear of mines if that can be; otherwise those that end nearest.

    It ends at the heading given, or with None, at whichever gets it there.
    """
    assert placing.tank is not None
    frontier = [Route(position, position.tanks[placing.tank])]
    found: list[Route] = []
    best = None
    for move in range(moves_left(position, placing)):
        if move:
            frontier = _most_promising([on for route in frontier for on in _one_move_on(route, point)], point)
        for rank, route in enumerate(frontier):
            found += _last_moves(route, placing, point, heading, search=rank < FINISHED)
        best = min(found, key=lambda route: route.cost_to(point), default=None)
        if best and best.cost_to(point) <= WORTH_A_MOVE * (move + 2):  # no further move could be worth it
            break
    return best


def _poses_at(tank: Tank, point: Point, heading: float | None) -> list[Pose]:
    if heading is not None:
        return [Pose(*point, heading)]
    return [tank.pose.at(point), facing_the_way(tank, point)]


def _last_moves(route: Route, placing: Placing, point: Point, heading: float | None, search: bool) -> list[Route]:
    """To the point itself; or failing that, with `search`, to the legal places nearest to it."""
    poses = _poses_at(route.tank, point, heading)
    ends = [end for end in map(route.then, poses) if end]
    if ends or not search:
        return ends
    nearest = [nearest_legal(route.position, placing, pose) for pose in poses]
    return [end for end in map(route.then, filter(None, nearest)) if end]


def _one_move_on(route: Route, point: Point) -> list[Route]:
    tank = route.tank
    straight = bearing(tank.pose.point, point)
    found: list[Route] = []
    for turn in range(BEARINGS):
        way = tank.pose.facing(straight + 360 * turn / BEARINGS)
        for share in STRIDES:
            place = way.ahead(route.position.rules.arrow_shaft * share)
            if on := route.then(facing_the_way(tank, place)) or route.then(tank.pose.at(place)):
                found.append(on)
    return found


def _most_promising(routes: list[Route], point: Point) -> list[Route]:
    """The nearest first, and spread out, so that some go round whatever is in the way."""
    kept: list[Route] = []
    for route in sorted(routes, key=lambda route: route.cost_to(point)):
        place = route.tank.pose.point
        if not route.tank.bogged and all(dist(place, other.tank.pose.point) >= ALIKE for other in kept):
            kept.append(route)
            if len(kept) == CARRIED_ON:
                break
    return kept
