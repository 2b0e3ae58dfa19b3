"""The turn, the score and each side's goal, from the same fields that the rules read."""

from hulldown_core.documents.conditions import Survive
from hulldown_core.match import State
from hulldown_core.match.scoreboard import Scoreboard, TeamScore, goal_words, out_of, stop_them, target_words
from hulldown_core.skirmish.briefing import counts_victory_points
from hulldown_core.skirmish.conditions import clocks_running, condition_words
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import (
    STALEMATE_TURNS,
    conditions_of,
    fixed_attacker,
    objectives_of,
    target_of,
    turn_limit_of,
)
from hulldown_core.skirmish.position import Position
from hulldown_core.skirmish.victory import SIDES, more_is_to_come, points_destroyed
from hulldown_core.skirmish.wording import phase_name
from hulldown_core.text import Message, msg

STALEMATE_WARNING = 4  # turns before it


def scoreboard(state: State[Position]) -> Scoreboard:
    position = state.position
    scenario = position.scenario
    target = target_of(scenario.mission)
    if target or counts_victory_points(scenario):
        measure = msg("victory points")
        scores = [out_of(points, target) for points in position.victory_points]
    else:
        measure = msg("points destroyed")
        scores = [out_of(points_destroyed(position, side), None) for side in SIDES]
    teams = [TeamScore((side,), scores[side], _goals(position, side)) for side in SIDES]
    return Scoreboard(_stage(position), _time_left(state), measure, teams)


def _stage(position: Position) -> Message:
    phase = phase_name(position.phase)
    if not position.turn:
        return phase
    return msg("{a} · {b}", a=msg("Turn {n}", n=position.turn), b=phase)


def _time_left(state: State[Position]) -> Message:
    """The turn under way counts as one that is left."""
    position = state.position
    turn = max(1, position.turn)
    last = turn if state.time_is_up else _last_turn(position)
    if last and last <= turn:
        return msg("The last turn")
    if last:
        return msg("{n} turns left, of {limit}", n=last - turn + 1, limit=last)
    quiet_left = position.last_eventful_turn + STALEMATE_TURNS - turn + 1
    if quiet_left <= STALEMATE_WARNING and not more_is_to_come(position):
        return msg("Stalemate in {n} {n:turn|turns}", n=max(1, quiet_left))
    if minutes := position.scenario.mission.time_limit:
        return msg("Time limit: {n} minutes", n=minutes)
    return msg("No turn limit")


def _last_turn(position: Position) -> int | None:
    """The limit, or the turn in which a side would win by having survived."""
    scenario = position.scenario
    turns = [turn_limit_of(scenario.mission)]
    for side in SIDES:
        for index, condition in enumerate(conditions_of(scenario, side)):
            if isinstance(condition, Survive) and not condition.points and index in clocks_running(position, side):
                turns.append(condition.turns)
    return min(filter(None, turns), default=None)


def _goals(position: Position, side: int) -> list[Message]:
    scenario = position.scenario
    mission_type = mission_type_of(scenario)
    goals: list[Message] = []
    if mission_type.by_conditions:
        goals = _own_goals(position, side)
    elif mission_type.defender_outlasts:
        goals = [_assault_goal(position, side)]
    elif count := len(objectives_of(scenario)):
        goals = [msg("Hold {n:the objective|objectives} for 1 point {n:a turn|each, every turn}.", n=count)]
        target = target_of(scenario.mission)
        goals.append(target_words(target) if target else msg("Have the most points at the end."))
    if goals:
        return [*goals, msg("Or destroy every enemy tank.")]
    if turn_limit_of(scenario.mission):
        return [msg("Destroy every enemy tank, or more points of them than you lose.")]
    return [msg("Destroy every enemy tank.")]


def _own_goals(position: Position, side: int) -> list[Message]:
    scenario = position.scenario
    conditions = conditions_of(scenario, side)
    if not conditions:
        return [stop_them()] if conditions_of(scenario, 1 - side) else []
    goals: list[Message] = []
    for index, condition in enumerate(conditions):
        deed = condition_words(scenario, condition)
        goals.append(goal_words(condition, deed, (side, index) in position.achieved))
    target = target_of(scenario.mission)
    if target and any(condition.points for condition in conditions):
        goals.append(target_words(target))
    return goals


def _assault_goal(position: Position, side: int) -> Message:
    limit = turn_limit_of(position.scenario.mission)
    attacker = position.attacker if position.edges else fixed_attacker(position.scenario)
    if attacker is None:
        return msg("As the attacker, take an objective by turn {n}; as the defender, prevent it.", n=limit)
    if side == attacker:
        return msg("Take an objective by turn {n}.", n=limit)
    return msg("Let the enemy take no objective until turn {n} is over.", n=limit)
