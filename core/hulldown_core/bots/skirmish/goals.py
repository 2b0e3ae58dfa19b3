"""Where the mission wants a tank to be."""

from typing import Final

from hulldown_core.bots.distance_map import IMPASSABLE, CostGrid, DistanceMap, cost_grid
from hulldown_core.bots.obstacles import Convex, convexes, length
from hulldown_core.bots.skirmish.shot_estimate import Stance
from hulldown_core.documents.conditions import Destroy, Hold, Reach, Survive
from hulldown_core.documents.skirmish import Objective
from hulldown_core.geometry import gap_to_point
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import conditions_of, target_of, turn_limit_of
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.terrain import WRECK

MINED: Final = 5.0
HALF_A_TANK: Final = 16.0
# In points of damage, which is what a bot reckons everything in.
A_POINT: Final = 2.2
THE_GAME: Final = 7.0
A_TURNS_DRIVE: Final = 190.0


def going_on(position: Position) -> CostGrid:
    """Wrecks are left out: they are small, and without them every game on a table shares its ways."""
    ground = position.ground
    hindrances = [
        (feature.shape.points, MINED if feature.kind.mined else IMPASSABLE)
        for feature in ground.features
        if feature.kind.mined or not (feature.kind.passable or feature.kind == WRECK)
    ]
    return cost_grid(ground.width, ground.depth, tuple(hindrances), HALF_A_TANK)


class Errand:
    """An objective, or with `zone`, a zone to touch."""

    def __init__(self, way: DistanceMap, x: float, y: float, radius: float, worth: float, scoring: bool) -> None:
        self.way: Final = way
        self.x: Final = x
        self.y: Final = y
        self.radius: Final = radius
        self.worth = worth
        self.scoring: Final = scoring  # in this very turn
        self.zone: list[Convex] = []

    def value(self, stance: Stance) -> float:
        there = stance.gap_to(self.x, self.y) < self.radius - 0.5
        for part in self.zone:
            there = there or part.gap(stance.x, stance.y) < stance.figures.half_width / 2
        left = 0.0 if there else max(5.0, self.way.left(stance.x, stance.y) - self.radius - HALF_A_TANK)
        return self.worth * (float(there and self.scoring) - 0.75 * left / A_TURNS_DRIVE)


def errands_of(position: Position, tank: Tank, cost_grid: CostGrid) -> list[Errand]:
    """The tank goes on whichever it can make most of."""
    scenario = position.scenario
    mission, errands = scenario.mission, []
    if not mission_type_of(scenario).by_conditions:
        return [_objective(position, tank, cost_grid, mark, _stakes(position, tank)) for mark in position.objectives]
    for side in (tank.side, 1 - tank.side):
        for index, condition in enumerate(scenario.sides[side].conditions):
            if (side, index) in position.achieved:
                continue
            if isinstance(condition, Hold):
                mark = next(mark for mark in position.objectives if mark.id == condition.objective)
                errands.append(_objective(position, tank, cost_grid, mark, _worth(position, condition.points)))
            elif isinstance(condition, Reach) and side == tank.side and condition.tank in (None, tank.id):
                outline = next(zone.shape.points for zone in mission.zones if zone.id == condition.zone)
                errands.append(Errand(cost_grid.to(outline), 0, 0, 0, _worth(position, condition.points) / 2, True))
                errands[-1].zone = convexes(outline)
    return errands


def _worth(position: Position, points: int | None) -> float:
    target = position.scenario.mission.target or 4
    return THE_GAME if points is None else min(THE_GAME, THE_GAME * points / target)


def _stakes(position: Position, tank: Tank) -> float:
    """An objective matters more as the game nears its end."""
    mission = position.scenario.mission
    if mission_type_of(position.scenario).defender_outlasts:
        left = (turn_limit_of(mission) or 0) - position.turn
        return THE_GAME if tank.side != position.attacker or left < 4 else A_POINT
    target = target_of(mission)
    if target is None:
        return A_POINT / 2
    short = max(1, target - max(position.victory_points))
    return THE_GAME if short <= len(position.objectives) else A_POINT * (0.6 + 1.2 / short)


def _objective(position: Position, tank: Tank, cost_grid: CostGrid, mark: Objective, worth: float) -> Errand:
    """It matters less if a friend is there already, or nearer, or if nobody threatens what need only be denied."""
    point, arrow = mark.point, position.rules.arrow_length
    errand = Errand(cost_grid.to((point,)), mark.x, mark.y, arrow, worth, position.turn >= 2)
    own = length(tank.pose.x - mark.x, tank.pose.y - mark.y)
    several = len(position.objectives) > 1
    for friend in position.friends(tank):
        gap = gap_to_point(friend.hull, point)
        if friend.hull_left > 1 and not friend.kit.cannot("hold") and (gap <= arrow or (several and gap < own - 60)):
            errand.worth = worth * 0.3
    return errand


def prizes(position: Position) -> dict[str, float]:
    """How many times more than usual it matters whether a tank lives."""
    found: dict[str, float] = {}
    for side in (0, 1):
        for condition in conditions_of(position.scenario, side):
            if isinstance(condition, Destroy | Survive | Reach) and condition.tank:
                found[condition.tank] = max(found.get(condition.tank, 1.0), 1.5 if condition.points else 2.5)
    return found
