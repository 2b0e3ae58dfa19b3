"""The round, the score and each team's goal, from the same fields that the rules read."""

from hulldown_core.documents.conditions import Survive
from hulldown_core.flick.missions import most_rounds
from hulldown_core.flick.modes.custom import condition_words
from hulldown_core.flick.position import Position
from hulldown_core.flick.victory import STALEMATE_ROUNDS
from hulldown_core.geometry import gap_to_point
from hulldown_core.match import State
from hulldown_core.match.scoreboard import Scoreboard, TeamScore, goal_words, out_of, stop_them, target_words
from hulldown_core.text import Message, Text, msg

STALEMATE_WARNING = 8  # rounds before it


def scoreboard(state: State[Position]) -> Scoreboard:
    position = state.position
    leaders = sorted(set(position.teams))
    measure, scores = _scores(position, leaders)
    teams = [
        TeamScore(position.team(side), score, _goals(position, side))
        for side, score in zip(leaders, scores, strict=True)
    ]
    stage = msg("Round {n}", n=position.round) if position.round else msg("Set-up")
    return Scoreboard(stage, _time_left(state), measure, teams)


def _scores(position: Position, teams: list[int]) -> tuple[Message, list[Text]]:
    """What counts most in this mode, and how much of it each team has."""
    scenario, mode = position.scenario, position.mode
    points = [position.team_total(position.scores, team) for team in teams]
    if mode.objects_score:
        return msg("objects hit"), [out_of(score, len(position.objects)) for score in points]
    if mode.by_conditions and any(condition.points for side in scenario.sides for condition in side.conditions):
        return msg("victory points"), [out_of(score, scenario.mission.target) for score in points]
    if mode.zones_are_goals:
        return msg("distance to the goal"), [_distance_left(position, team) for team in teams]
    return msg("tanks left"), [_tanks_left(position, team) for team in teams]


def _distance_left(position: Position, team: int) -> Text:
    gaps = [
        gap_to_point(goal, tank.pose.point)
        for tank in position.active
        if position.allied(tank.side, team)
        for goal in position.mode.destinations(position, tank)
    ]
    return msg("{gap:length}", gap=min(gaps)) if gaps else "–"


def _tanks_left(position: Position, team: int) -> Text:
    tanks = [tank for tank in position.tanks if position.allied(tank.side, team)]
    return out_of(sum(not tank.destroyed for tank in tanks), len(tanks))


def _time_left(state: State[Position]) -> Message:
    """The round under way counts as one that is left."""
    position = state.position
    now = max(1, position.round)
    last = now if state.time_is_up else _last_round(position)
    quiet_end = position.last_eventful_round + STALEMATE_ROUNDS
    if quiet_end - now < STALEMATE_WARNING and (last is None or quiet_end < last):
        return msg("Stalemate in {n} {n:round|rounds}", n=quiet_end - now + 1)
    if last is None:
        return msg("No round limit")
    if last <= now:
        return msg("The last round")
    return msg("{n} rounds left, of {limit}", n=last - now + 1, limit=last)


def _last_round(position: Position) -> int | None:
    """The limit, or the round in which a side would win by having survived."""
    rounds = [most_rounds(position.scenario)]
    for side, player in enumerate(position.scenario.sides if position.mode.by_conditions else ()):
        for condition in player.conditions:
            if isinstance(condition, Survive) and not condition.points and _may_survive(position, side, condition):
                rounds.append(condition.turns)
    return min(filter(None, rounds), default=None)


def _may_survive(position: Position, side: int, condition: Survive) -> bool:
    named = [tank for tank in position.tanks if tank.id == condition.tank]
    concerned = named or [tank for tank in position.tanks if position.allied(tank.side, side)]
    return not all(tank.destroyed for tank in concerned)


def _goals(position: Position, team: int) -> list[Message]:
    scenario = position.scenario
    goals = _own_goals(position, team) if position.mode.by_conditions else position.mode.goals(scenario)
    for tank in position.active:
        if position.allied(tank.side, team) and position.carried_by(tank):
            goals = [msg("{tank} has the flag: bring it home.", tank=tank.label)]
    if scenario.is_solo or not position.mode.has_casualties:
        return goals
    return [*goals, msg("Or fell every enemy tank.")] if goals else [msg("Fell every enemy tank.")]


def _own_goals(position: Position, team: int) -> list[Message]:
    scenario = position.scenario
    goals: list[Message] = []
    scores = False
    for side in position.team(team):
        for index, condition in enumerate(scenario.sides[side].conditions):
            deed = condition_words(scenario, condition)
            goals.append(goal_words(condition, deed, (side, index) in position.achieved))
            scores |= bool(condition.points)
    if scores and scenario.mission.target:
        goals.append(target_words(scenario.mission.target))
    if not goals and any(side.conditions for side in scenario.sides):
        return [stop_them()]
    return goals
