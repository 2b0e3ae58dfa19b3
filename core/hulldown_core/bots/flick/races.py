"""How soon each side of a custom mission can win by its own conditions, and so whether running for a zone pays."""

from math import inf
from typing import Final

from hulldown_core.bots.flick.goals import cost_grid_of
from hulldown_core.documents.conditions import Hit, Reach
from hulldown_core.flick.legal_moves import ROD
from hulldown_core.flick.position import Position

ACTIONS_AN_OBJECT: Final = 2.5
# The chance, for each move of a run, that it is not shot to pieces.
UNSTOPPED: Final = 0.97
UNSTOPPED_WITH_NONE_TO_SPARE: Final = 0.9
LOST_RACE: Final = 0.05  # of a run's worth, if the game will be over first


class Race:
    """The actions that a condition still takes, and whether it could do without any one tank."""

    def __init__(self, actions: float, has_spare: bool) -> None:
        self.actions: Final = actions
        self.has_spare: Final = has_spare


def worth_of_running(position: Position, side: int, rounds_left: int) -> float:
    """From 0 to 1, beside what the distance itself takes off."""
    if not position.mode.by_conditions:
        return 1.0
    runs = [_run(position, side, goal) for goal in _open_goals(position, side) if isinstance(goal, Reach)]
    if not runs:
        return 1.0
    run = min(runs, key=lambda run: run.actions)
    rivals = set(position.teams) - {position.teams[side]}
    if not rivals or run.actions == inf:
        return float(run.actions < inf)
    deadline = min(float(rounds_left), *[_actions_to_win(position, rival) for rival in rivals])
    worth: float = (UNSTOPPED if run.has_spare else UNSTOPPED_WITH_NONE_TO_SPARE) ** run.actions
    return worth if run.actions <= deadline else worth * LOST_RACE


def _open_goals(position: Position, side: int) -> list[Hit | Reach]:
    goals: list[Hit | Reach] = []
    for ally in position.team(side):
        for index, condition in enumerate(position.scenario.sides[ally].conditions):
            if isinstance(condition, Hit | Reach) and (ally, index) not in position.achieved:
                goals.append(condition)
    return goals


def _actions_to_win(position: Position, side: int) -> float:
    fewest = inf
    for goal in _open_goals(position, side):
        if goal.points:
            continue
        if isinstance(goal, Reach):
            fewest = min(fewest, _run(position, side, goal).actions)
        else:
            hit = sum((name, position.teams[side]) in position.hits for name in goal.objects)
            fewest = min(fewest, ACTIONS_AN_OBJECT * ((goal.count or len(goal.objects)) - hit))
    return fewest


def _run(position: Position, side: int, goal: Reach) -> Race:
    """By the nearest tanks. It takes for ever if too few are left."""
    zone = next(zone for zone in position.scenario.mission.zones if zone.id == goal.zone)
    distances = cost_grid_of(position).distances_to(zone.shape.points)
    moves: list[float] = []
    for tank in position.tanks:
        if not position.allied(tank.side, side) or goal.tank not in (None, tank.id):
            continue
        if tank.left_by == goal.zone:
            moves.append(0.0)
        elif tank.status == "active":
            moves.append(distances.distance_from(tank.pose.x, tank.pose.y) / ROD)
    if len(moves) < goal.tanks_needed:
        return Race(inf, False)
    return Race(sum(sorted(moves)[: goal.tanks_needed]), len(moves) > goal.tanks_needed)
