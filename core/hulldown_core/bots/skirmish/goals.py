"""What a mission rewards, in the same terms whatever its type."""

from typing import Final

from hulldown_core.bots.skirmish.places import ObjectivePlace, Place, ZonePlace, cost_grid_of
from hulldown_core.bots.skirmish.stance import NO_TANK
from hulldown_core.documents.conditions import Destroy, Hold, Reach
from hulldown_core.documents.skirmish import Condition
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import conditions_of, target_of, turn_limit_of
from hulldown_core.skirmish.position import Position

OUTRIGHT: Final = 1_000_000  # the points of a goal that wins the game, and the target of a mission that has none
NEVER: Final = 1_000_000  # as a turn
NO_CONDITION: Final = -1


class HoldGoal:
    """An objective, and what each side scores for every turn that it holds it."""

    def __init__(self, place: Place) -> None:
        self.place: Final = place
        self.points: Final = [0, 0]


class SingleGoal:
    """Something that one side can do once. `tank` is the number of the tank that it names, if any."""

    def __init__(self, side: int, condition: int, points: int, tank: int) -> None:
        self.side: Final = side
        self.condition: Final = condition
        self.points: Final = points
        self.tank: Final = tank

    def is_met(self, position: Position) -> bool:
        return (self.side, self.condition) in position.achieved


class ReachGoal(SingleGoal):
    """So many tanks are to get to a zone, and perhaps to leave by it."""

    def __init__(self, side: int, condition: int, points: int, tank: int, reach: Reach, place: Place) -> None:
        super().__init__(side, condition, points, tank)
        self.place: Final = place
        self.tanks_needed: Final[int] = reach.tanks_needed
        self.exit: Final[str | None] = reach.zone if reach.type == "leave" else None


class SurviveGoal(SingleGoal):
    """The side, or one tank, is to last until a turn."""

    def __init__(self, side: int, condition: int, points: int, tank: int, turn: int) -> None:
        super().__init__(side, condition, points, tank)
        self.turn: Final = turn


class MissionGoals:
    """Both sides' goals in one game, once it has its roles and edges."""

    def __init__(self, position: Position) -> None:
        scenario = position.scenario
        self.scenario: Final = scenario
        self.zones: Final = position.zones
        self.grid: Final = cost_grid_of(position.ground)
        self.target: Final[int] = target_of(scenario.mission) or OUTRIGHT
        self.turn_limit: Final[int] = turn_limit_of(scenario.mission) or NEVER
        self.holds: Final[dict[str, HoldGoal]] = {}  # by objective
        self.reaches: Final[list[ReachGoal]] = []
        self.kills: Final[list[SingleGoal]] = []
        self.survivals: Final[list[SurviveGoal]] = []
        if not mission_type_of(scenario).by_conditions:
            self._add_objectives(position)
        for side in (0, 1):
            for index, condition in enumerate(conditions_of(scenario, side)):
                self._add_condition(position, side, index, condition)

    def _add_objectives(self, position: Position) -> None:
        attacker, defender = position.attacker, 1 - position.attacker
        outlasts = mission_type_of(position.scenario).defender_outlasts
        for objective in position.objectives:
            points = self._hold(position, objective.id).points
            points[attacker] = OUTRIGHT if outlasts else 1
            points[defender] = 0 if outlasts and self.target == OUTRIGHT else 1
        if outlasts:
            self.survivals.append(SurviveGoal(defender, NO_CONDITION, OUTRIGHT, NO_TANK, self.turn_limit))

    def _add_condition(self, position: Position, side: int, index: int, condition: Condition) -> None:
        points = condition.points or OUTRIGHT
        if isinstance(condition, Hold):
            self._hold(position, condition.objective).points[side] += points
            return
        tank = next((tank.number for tank in position.tanks if tank.id == condition.tank), NO_TANK)
        if isinstance(condition, Destroy):
            self.kills.append(SingleGoal(side, index, points, tank))
        elif isinstance(condition, Reach):
            shape = next(zone.shape for zone in position.scenario.mission.zones if zone.id == condition.zone)
            place = ZonePlace(self.grid, shape, self.zones)
            self.reaches.append(ReachGoal(side, index, points, tank, condition, place))
        else:
            self.survivals.append(SurviveGoal(side, index, points, tank, condition.turns))

    def _hold(self, position: Position, name: str) -> HoldGoal:
        if name not in self.holds:
            centre = next(objective.point for objective in position.objectives if objective.id == name)
            self.holds[name] = HoldGoal(ObjectivePlace(self.grid, centre, position.rules.arrow_length, self.zones))
        return self.holds[name]


_LATEST: Final[list[MissionGoals | None]] = [None]


def goals_of(position: Position) -> MissionGoals:
    """Kept while the game is the same, which its zones tell: they are made along with its roles and objectives."""
    goals = _LATEST[0]
    if goals is None or goals.zones is not position.zones or goals.scenario is not position.scenario:
        goals = _LATEST[0] = MissionGoals(position)
    return goals
