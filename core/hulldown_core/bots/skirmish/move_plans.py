"""The places that a tank can drive to this turn, best first."""

from math import atan2, cos, degrees, sin, tau
from typing import Final

from hulldown_core.bots.obstacles import Convex, convexes
from hulldown_core.bots.skirmish.place_value import PlaceValue
from hulldown_core.bots.skirmish.shot_estimate import Stance, stance_of
from hulldown_core.geometry import Pose
from hulldown_core.skirmish.position import Position, Tank

MINES: Final = 1.5  # the mean damage of a move through them
SLACK: Final = 0.05


class Plan:
    """Where some moves end. Each plan but the first is one move more than another."""

    def __init__(self, stance: Stance, before: "Plan | None", toll: float, value: float) -> None:
        self.stance: Final = stance
        self.before: Final = before
        self.toll: Final = toll
        self.value: Final = value - toll

    def poses(self) -> list[Pose]:
        if self.before is None:
            return []
        stance = self.stance
        return [*self.before.poses(), Pose(stance.x, stance.y, degrees(atan2(stance.s, stance.c)) % 360)]


class MovePlanner:
    def __init__(self, position: Position, tank: Tank, outlook: PlaceValue) -> None:
        ground = position.ground
        self._outlook: Final = outlook
        self._start: Final = stance_of(tank, tank.speed)
        self._shaft: Final[float] = position.rules.arrow_shaft
        self._width: Final = ground.width
        self._depth: Final = ground.depth
        self._walls: Final = [part for feature in ground.impassable for part in convexes(feature.shape.points)]
        self._mines: Final = [p for f in ground.minefields for p in convexes(f.shape.points)]
        self._solids: Final = self._walls + [s.convex for s in outlook.range.screens if s.tank not in (-1, tank.number)]
        self._plans: Final[list[Plan]] = []

    def plans(self, moves: int, adds_speed: bool, twist: float, breadth: int) -> list[Plan]:
        """A first move in each of several directions, and from the best `breadth` of those, more that fan out.

        `twist`, from 0 to 1, turns all the directions a little, so that no two games try quite the same places.
        """
        start, (x, y) = self._start, self._outlook.focus
        staying = Plan(start, None, 0.0, self._outlook.value(start))
        self._plans.append(staying)
        directions, gain = 6 + breadth, int(adds_speed)
        ahead = atan2(y - start.y, x - start.x)
        self._drive(staying, ahead, 0.0, gain)
        for index in range(directions):
            angle = ahead + tau * (index + twist - 0.5) / directions
            self._drive(staying, angle, 1.0, gain)
            self._drive(staying, angle + tau / 2 / directions, 0.3 + 0.4 * twist, gain)
        first = 1
        for _ in range(moves - 1):
            best = _best_first(self._plans[first:])[:breadth]
            first = len(self._plans)
            for plan in best:
                self._go_on(plan, gain)
        return _best_first(self._plans)

    def _go_on(self, plan: Plan, gain: int) -> None:
        stance, (x, y) = plan.stance, self._outlook.focus
        assert plan.before is not None
        course = atan2(stance.y - plan.before.stance.y, stance.x - plan.before.stance.x)
        self._drive(plan, atan2(y - stance.y, x - stance.x), 0.0, gain)
        for turn in (0.0, 0.7, -0.7, 1.5, -1.5):
            self._drive(plan, course + turn, 1.0 if abs(turn) < 1 else 0.7, gain)
        self._drive(plan, course, 0.5, gain)

    def _drive(self, plan: Plan, angle: float, share: float, gain: int) -> None:
        """That share of the arrow's reach in that direction, in reverse if the enemy is behind."""
        old, c, s = plan.stance, cos(angle), sin(angle)
        way = share * _farthest(old, c, s, self._shaft)
        x, y = old.x + c * way, old.y + s * way
        fx, fy = self._outlook.focus
        if c * (fx - x) + s * (fy - y) < 0:
            c, s = -c, -s
        new = Stance(old.number, old.figures, x, y, c, s, old.speed + gain)
        if not self.has_room(new) or not self._is_clear(old, new):
            return
        toll = plan.toll
        for mines in self._mines:
            if _meets(mines, new) or mines.cuts(old.x, old.y, x, y, old.figures.half_width):
                toll += MINES
        self._plans.append(Plan(new, plan, toll, self._outlook.value(new)))

    def has_room(self, stance: Stance) -> bool:
        across, up = stance.reach(1, 0) + SLACK, stance.reach(0, 1) + SLACK
        if not (across <= stance.x <= self._width - across and up <= stance.y <= self._depth - up):
            return False
        return not any(_meets(obstacle, stance) for obstacle in self._solids)

    def _is_clear(self, old: Stance, new: Stance) -> bool:
        margin = old.figures.half_width + SLACK
        for wall in self._walls:
            near = wall.near(old.x, old.y, new.x, new.y, margin)
            # A tank that starts hard by a corner need only not get any nearer.
            if near and wall.cuts(old.x, old.y, new.x, new.y, min(margin, wall.gap(old.x, old.y) - SLACK)):
                return False
        return True


def _meets(obstacle: Convex, stance: Stance) -> bool:
    figures = stance.figures
    return obstacle.meets(
        stance.x, stance.y, stance.c, stance.s, figures.half_length + SLACK, figures.half_width + SLACK
    )


def _farthest(old: Stance, c: float, s: float, shaft: float) -> float:
    """How far the centre gets when one side of the new hull lies along an arrow in that direction (4.4)."""
    half_length, half_width = old.figures.half_length, old.figures.half_width
    along, across = abs(old.c * c + old.s * s), abs(old.c * s - old.s * c)
    # The arrow starts where the line of that side leaves the old hull, by its end or by its flank.
    by_end = (half_length + half_width * across) / along if along > 1e-9 else 1e9
    by_flank = (half_width + half_width * along) / across if across > 1e-9 else 1e9
    other_end = (half_length - half_width * across) / along if along > 1e-9 else 1e9
    other_flank = (half_width - half_width * along) / across if across > 1e-9 else 1e9
    start = max(min(by_end, other_flank), min(other_end, by_flank))
    return start + shaft - half_length - SLACK


def _best_first(plans: list[Plan]) -> list[Plan]:
    return sorted(plans, key=_shortfall)


def _shortfall(plan: Plan) -> float:
    return -plan.value
