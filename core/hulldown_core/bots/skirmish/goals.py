"""Where the mission wants a tank to be, and which tanks it singles out."""

from abc import abstractmethod
from typing import Final

from hulldown_core.bots.distance_map import IMPASSABLE, CostGrid, DistanceMap, SlowArea, shared_cost_grid
from hulldown_core.bots.obstacles import length, obstacles_of
from hulldown_core.bots.skirmish.shot_estimate import Stance, figures_of
from hulldown_core.documents.conditions import Destroy, Hold, Reach, Survive
from hulldown_core.documents.skirmish import Objective
from hulldown_core.geometry import Polygon, gap_to_point
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import conditions_of, target_of, turn_limit_of
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.terrain import WRECK

MINEFIELD_COST: Final = 5.0

# Distances, in millimetres.
HALF_A_TANK: Final = 16.0
A_TURNS_DRIVE: Final = 190.0
LEAST_DRIVE: Final = 5.0  # for a tank that has not quite arrived
HOLDING_MARGIN: Final = 0.5
CLEARLY_NEARER: Final = 60.0

# What things are worth, in points of damage.
WORTH_OF_A_POINT: Final = 2.2
WORTH_OF_THE_GAME: Final = 7.0
# A victory point's worth is multiplied by the first of these, plus the second over the points still needed.
BASE_URGENCY: Final = 0.6
ENDGAME_URGENCY: Final = 1.2
# Shares of a goal's worth.
LOST_PER_TURN_AWAY: Final = 0.75
LEFT_BY_A_FRIEND: Final = 0.3

FIRST_SCORING_TURN: Final = 2
LAST_TURNS: Final = 4  # in which the attacker stakes everything on the objective
USUAL_TARGET: Final = 4  # victory points, for a mission that sets none

# How many times more than usual a tank matters, if a condition names it.
SCORES_POINTS: Final = 1.5
DECIDES_THE_GAME: Final = 2.5


def cost_grid_of(position: Position) -> CostGrid:
    """Wrecks are left out: they are small, and without them every game on a table shares its distance maps."""
    ground = position.ground
    slow_areas: list[SlowArea] = []
    for feature in ground.features:
        if feature.kind.mined:
            slow_areas.append((feature.shape.points, MINEFIELD_COST))
        elif not feature.kind.passable and feature.kind != WRECK:
            slow_areas.append((feature.shape.points, IMPASSABLE))
    return shared_cost_grid(ground.width, ground.depth, tuple(slow_areas), HALF_A_TANK)


class MovementGoal:
    """Somewhere that the mission wants a tank to be."""

    def __init__(self, distances: DistanceMap, radius: float, worth: float, scores_this_turn: bool) -> None:
        self.distances: Final = distances
        self.radius: Final = radius
        self.worth: Final = worth
        self.scores_this_turn: Final = scores_this_turn

    @abstractmethod
    def is_reached(self, stance: Stance) -> bool: ...

    def value(self, stance: Stance) -> float:
        """Its worth to a tank that scores it, and less than nothing to one that still has a way to drive."""
        if self.is_reached(stance):
            return self.worth if self.scores_this_turn else 0.0
        drive = max(LEAST_DRIVE, self.distances.distance_from(stance.x, stance.y) - self.radius - HALF_A_TANK)
        return -self.worth * (LOST_PER_TURN_AWAY * drive / A_TURNS_DRIVE)


class ObjectiveGoal(MovementGoal):
    """An objective to be within an arrow of."""

    def __init__(self, position: Position, grid: CostGrid, objective: Objective, worth: float) -> None:
        distances = grid.distances_to((objective.point,))
        super().__init__(distances, position.rules.arrow_length, worth, position.turn >= FIRST_SCORING_TURN)
        self._x: Final[float] = objective.x
        self._y: Final[float] = objective.y

    def is_reached(self, stance: Stance) -> bool:
        return stance.gap_to(self._x, self._y) < self.radius - HOLDING_MARGIN


class ZoneGoal(MovementGoal):
    """A zone to touch."""

    def __init__(self, grid: CostGrid, outline: Polygon, worth: float) -> None:
        super().__init__(grid.distances_to(outline), 0.0, worth, scores_this_turn=True)
        self._parts: Final = obstacles_of(outline)

    def is_reached(self, stance: Stance) -> bool:
        return any(part.gap_to(stance.x, stance.y) < stance.figures.half_width / 2 for part in self._parts)


def goals_of(position: Position, tank: Tank, grid: CostGrid) -> list[MovementGoal]:
    """The tank goes for whichever of these it can make most of."""
    if not figures_of(tank.kit).can_hold:
        return []
    if mission_type_of(position.scenario).by_conditions:
        return _goals_from_conditions(position, tank, grid)
    return [
        _objective_goal(position, tank, grid, objective, _objective_worth(position, tank))
        for objective in position.objectives
    ]


def _goals_from_conditions(position: Position, tank: Tank, grid: CostGrid) -> list[MovementGoal]:
    """Its own side's, and the objectives that it must deny to the enemy."""
    scenario = position.scenario
    goals: list[MovementGoal] = []
    for side in (tank.side, 1 - tank.side):
        for index, condition in enumerate(scenario.sides[side].conditions):
            if (side, index) in position.achieved:
                continue
            if isinstance(condition, Hold):
                objective = next(each for each in position.objectives if each.id == condition.objective)
                worth = _condition_worth(position, condition.points)
                goals.append(_objective_goal(position, tank, grid, objective, worth))
            elif isinstance(condition, Reach) and side == tank.side and condition.tank in (None, tank.id):
                zone = next(each for each in scenario.mission.zones if each.id == condition.zone)
                goals.append(ZoneGoal(grid, zone.shape.points, _condition_worth(position, condition.points) / 2))
    return goals


def _condition_worth(position: Position, points: int | None) -> float:
    if points is None:  # it wins outright
        return WORTH_OF_THE_GAME
    target = position.scenario.mission.target or USUAL_TARGET
    return min(WORTH_OF_THE_GAME, WORTH_OF_THE_GAME * points / target)


def _objective_worth(position: Position, tank: Tank) -> float:
    """An objective matters more as the game nears its end."""
    mission = position.scenario.mission
    if mission_type_of(position.scenario).defender_outlasts:
        turns_left = (turn_limit_of(mission) or 0) - position.turn
        if tank.side != position.attacker or turns_left < LAST_TURNS:
            return WORTH_OF_THE_GAME
        return WORTH_OF_A_POINT
    target = target_of(mission)
    if target is None:
        return WORTH_OF_A_POINT / 2
    points_needed = max(1, target - max(position.victory_points))
    if points_needed <= len(position.objectives):
        return WORTH_OF_THE_GAME
    return WORTH_OF_A_POINT * (BASE_URGENCY + ENDGAME_URGENCY / points_needed)


def _objective_goal(position: Position, tank: Tank, grid: CostGrid, objective: Objective, worth: float) -> MovementGoal:
    if _is_left_to_a_friend(position, tank, objective):
        worth *= LEFT_BY_A_FRIEND
    return ObjectiveGoal(position, grid, objective, worth)


def _is_left_to_a_friend(position: Position, tank: Tank, objective: Objective) -> bool:
    """Whether a sound friend is there already, or is nearer while there are other objectives to go for."""
    own_distance = length(tank.pose.x - objective.x, tank.pose.y - objective.y)
    several = len(position.objectives) > 1
    for friend in position.friends(tank):
        if friend.hull_left <= 1 or friend.kit.cannot("hold"):
            continue
        gap = gap_to_point(friend.hull, objective.point)
        if gap <= position.rules.arrow_length or (several and gap < own_distance - CLEARLY_NEARER):
            return True
    return False


class TankImportance:
    """How many times more than usual it matters to the mission whether each tank lives."""

    def __init__(self, position: Position) -> None:
        self._by_id: Final[dict[str, float]] = {}
        for side in (0, 1):
            for condition in conditions_of(position.scenario, side):
                if isinstance(condition, Destroy | Survive | Reach) and condition.tank:
                    importance = SCORES_POINTS if condition.points else DECIDES_THE_GAME
                    self._by_id[condition.tank] = max(self._by_id.get(condition.tank, 1.0), importance)

    def of(self, tank: Tank) -> float:
        return self._by_id.get(tank.id, 1.0)
