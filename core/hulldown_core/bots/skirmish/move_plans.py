"""The places that a tank can drive to this turn, best first."""

from math import atan2, cos, degrees, sin, tau
from operator import attrgetter
from typing import Final

from hulldown_core.bots.crossings import aim_points
from hulldown_core.bots.obstacles import length
from hulldown_core.bots.skirmish.ground_parts import parts_of
from hulldown_core.bots.skirmish.place_value import PlaceValue
from hulldown_core.bots.skirmish.stance import Stance, overlaps, overlaps_any, stance_of
from hulldown_core.geometry import Pose
from hulldown_core.skirmish.position import Position, Tank

MINE_DAMAGE: Final = 1.5  # the mean, of a move through a minefield
CLEARANCE: Final = 0.05  # mm kept from every limit, so that the rules do not refuse a move over rounding
RESTLESSNESS: Final = 0.02  # what a move must gain, in points of damage
OVERSHOOT: Final = 15.0  # mm, to be sure of arriving

# The moves to try. An angle is in radians, and a distance is a share of the arrow's reach.
FEWEST_DIRECTIONS: Final = 6
SHORT_MOVE_LEAST: Final = 0.3
SHORT_MOVE_SPREAD: Final = 0.4
GENTLE_TURN: Final = 0.7
SHARP_TURN: Final = 1.5
# After a first move: a turn from its course, and a distance.
LATER_MOVES: Final[tuple[tuple[float, float], ...]] = (
    (0.0, 1.0),
    (GENTLE_TURN, 1.0),
    (-GENTLE_TURN, 1.0),
    (SHARP_TURN, 0.7),
    (-SHARP_TURN, 0.7),
    (0.0, 0.5),
)
_VALUE: Final = attrgetter("value")


class Plan:
    """Where some moves end. Each plan is one move more than another, but for the plan of staying still."""

    def __init__(
        self, stance: Stance, previous: "Plan | None", mine_damage: float, value: float, is_last: bool
    ) -> None:
        self.stance: Final = stance
        self.previous: Final = previous
        self.mine_damage: Final = mine_damage
        self.value: Final = value
        self.is_last: Final = is_last  # no move may follow in this turn

    def poses(self) -> list[Pose]:
        """Where each of its moves ends."""
        if self.previous is None:
            return []
        stance = self.stance
        heading = degrees(atan2(stance.ahead_y, stance.ahead_x)) % 360
        return [*self.previous.poses(), Pose(stance.x, stance.y, heading)]


class MovePlanner:
    """One search of a tank's moves, each of which adds so much to its speed."""

    def __init__(self, position: Position, tank: Tank, places: PlaceValue, speed_per_move: int, toll: float) -> None:
        self._places: Final = places
        self._parts: Final = parts_of(position.ground)
        self._start: Final = stance_of(tank, tank.speed)
        self._has_moved: Final = not tank.stationary
        self._speed_per_move: Final = speed_per_move
        self._toll: Final = toll + RESTLESSNESS  # on any plan but staying
        self._shaft: Final[float] = position.rules.arrow_shaft
        self._width: Final = position.ground.width
        self._depth: Final = position.ground.depth
        other_tanks = [hull.obstacle for hull in places.shots.hulls if hull.tank != tank.number]
        self._occupied: Final = self._parts.impassable + other_tanks
        self._plans: Final[list[Plan]] = []

    def plans(self, moves: int, jitter: float, breadth: int) -> list[Plan]:
        """A first move in each of several directions, and from the best `breadth` of those, more that fan out.

        `jitter`, from 0 to 1, turns all the directions a little, so that no two games try quite the same places.
        """
        staying = Plan(self._start, None, 0.0, self._places.value(self._start), False)
        self._plans.append(staying)
        newest_from = len(self._plans)
        self._try_first_moves(staying, FEWEST_DIRECTIONS + breadth, jitter)
        for _ in range(moves - 1):
            best = _best_first([plan for plan in self._plans[newest_from:] if not plan.is_last])[:breadth]
            newest_from = len(self._plans)
            for plan in best:
                self._try_later_moves(plan)
        return _best_first(self._plans)

    def _try_first_moves(self, staying: Plan, directions: int, jitter: float) -> None:
        """A turn on the spot, and full moves all round with a short one between each two."""
        to_focus = self._angle_to_focus(staying.stance)
        self._try_move(staying, to_focus, 0.0)
        for index in range(directions):
            angle = to_focus + tau * (index + jitter - 0.5) / directions
            self._try_move(staying, angle, 1.0)
            self._try_move(staying, angle + tau / 2 / directions, SHORT_MOVE_LEAST + SHORT_MOVE_SPREAD * jitter)
        self._try_routes(staying)

    def _try_later_moves(self, plan: Plan) -> None:
        assert plan.previous is not None
        start, end = plan.previous.stance, plan.stance
        course = atan2(end.y - start.y, end.x - start.x)
        self._try_move(plan, self._angle_to_focus(end), 0.0)
        for turn, share in LATER_MOVES:
            self._try_move(plan, course + turn, share)
        self._try_routes(plan)

    def _try_routes(self, plan: Plan) -> None:
        """Straight for where it is bound, and over any bridge nearby."""
        old = plan.stance
        waypoint = self._places.waypoint(old)
        if waypoint is not None:
            x, y = waypoint
            drive = self._places.drive_to_task(old)
            self._try_move(
                plan, atan2(y - old.y, x - old.x), min(1.0, (drive + OVERSHOOT) / self._shaft) if drive else 1.0
            )
        if not self._parts.lanes:
            return
        for x, y in aim_points(self._parts.lanes, old.x, old.y, 2 * self._shaft):
            distance = length(x - old.x, y - old.y)
            longest = _longest_move(old, (x - old.x) / distance, (y - old.y) / distance, self._shaft)
            self._try_move(plan, atan2(y - old.y, x - old.x), min(1.0, distance / longest))

    def _angle_to_focus(self, stance: Stance) -> float:
        x, y = self._places.focus
        return atan2(y - stance.y, x - stance.x)

    def _try_move(self, plan: Plan, angle: float, share: float) -> None:
        """Adds a plan that goes on by that share of the arrow's reach in that direction, if there is a way."""
        old = plan.stance
        dx, dy = cos(angle), sin(angle)
        distance = share * _longest_move(old, dx, dy, self._shaft)
        x, y = old.x + dx * distance, old.y + dy * distance
        focus_x, focus_y = self._places.focus
        if dx * (focus_x - x) + dy * (focus_y - y) < 0:  # it reverses, to keep its front to the enemy
            dx, dy = -dx, -dy
        new = Stance(old.number, old.figures, x, y, dx, dy, old.speed + self._speed_per_move)
        if not self._has_room(new) or not self._is_path_clear(old, new):
            return
        bogs = old.figures.wheeled and self._enters_or_leaves_rough(old, new)
        if bogs and (plan.previous is not None or self._has_moved):
            return
        mine_damage = plan.mine_damage
        for minefield in self._parts.minefields:
            if overlaps(minefield, new, CLEARANCE) or minefield.cuts_line(old.x, old.y, x, y, old.figures.half_width):
                mine_damage += MINE_DAMAGE
        value = self._places.value(new) - self._places.cost_of_damage(mine_damage) - self._toll
        is_last = bogs or overlaps_any(self._parts.fords, new, CLEARANCE)
        self._plans.append(Plan(new, plan, mine_damage, value, is_last))

    def _enters_or_leaves_rough(self, old: Stance, new: Stance) -> bool:
        return any(overlaps_any(piece, old, 0.0) != overlaps_any(piece, new, 0.0) for piece in self._parts.rough)

    def _has_room(self, stance: Stance) -> bool:
        margin_x = stance.extent(1.0, 0.0) + CLEARANCE
        margin_y = stance.extent(0.0, 1.0) + CLEARANCE
        on_table = margin_x <= stance.x <= self._width - margin_x and margin_y <= stance.y <= self._depth - margin_y
        return on_table and not overlaps_any(self._occupied, stance, CLEARANCE)

    def _is_path_clear(self, old: Stance, new: Stance) -> bool:
        usual_margin = old.figures.half_width + CLEARANCE
        for obstacle in self._parts.impassable:
            if obstacle.is_near_line(old.x, old.y, new.x, new.y, usual_margin):
                # A tank that starts hard by a corner need only not get any nearer.
                margin = min(usual_margin, obstacle.gap_to(old.x, old.y) - CLEARANCE)
                if obstacle.is_in_the_way(old.x, old.y, new.x, new.y, margin):
                    return False
        return True


def _longest_move(old: Stance, dx: float, dy: float, shaft: float) -> float:
    """How far the centre gets when one side of the new hull lies along an arrow in that direction (4.4)."""
    half_length, half_width = old.figures.half_length, old.figures.half_width
    along, across = old.along(dx, dy), old.across(dx, dy)
    # The arrow starts where the line of either side leaves the old hull, by its end or by its flank.
    one_by_end = _ratio(half_length + half_width * across, along)
    one_by_flank = _ratio(half_width - half_width * along, across)
    other_by_end = _ratio(half_length - half_width * across, along)
    other_by_flank = _ratio(half_width + half_width * along, across)
    arrow_start = max(min(one_by_end, one_by_flank), min(other_by_end, other_by_flank))
    return arrow_start + shaft - half_length - CLEARANCE


def _ratio(distance: float, rate: float) -> float:
    """Huge for a line that is parallel to an edge, and so never crosses it."""
    return distance / rate if rate > 1e-9 else 1e9


def _best_first(plans: list[Plan]) -> list[Plan]:
    return sorted(plans, key=_VALUE, reverse=True)
