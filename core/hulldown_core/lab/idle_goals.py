"""Goals that a mission states, but by which hardly any game ends: the verdict is then one on a plain fight."""

from collections.abc import Iterator
from typing import Final, NamedTuple

from hulldown_core.documents import Scenario, SkirmishScenario
from hulldown_core.documents.conditions import Destroy, Goal, Hold, Survive
from hulldown_core.flick.modes import mode_of
from hulldown_core.games import game_of
from hulldown_core.lab.verdict import Doubt
from hulldown_core.match import EndedBy
from hulldown_core.simulation.tally import Tally
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import target_of
from hulldown_core.text import Message, msg

CODE: Final = "goal-seldom-met"
FEW_OF_THE_WINS: Final = 0.15
FEW_OF_THE_GAMES: Final = 0.02


class _MissionGoal(NamedTuple):
    deed: Message
    wins: int  # of whoever may meet it
    is_a_target: bool = False


def idle_goals(scenario: Scenario, tally: Tally) -> Iterator[Doubt]:
    if game_of(scenario).mission_type(scenario).by_conditions:
        for side in range(len(scenario.sides)):
            yield from _idle_conditions(scenario, side, tally)
    met = tally.endings[EndedBy.OBJECTIVE]
    goal = _goal_of_the_mission(scenario, tally)
    if goal and len(set(scenario.teams)) > 1 and _is_seldom(met, goal.wins, tally):
        # A target that is out of reach matters less if the points still decide at the last turn.
        decided_on_points = goal.is_a_target and 2 * tally.endings[EndedBy.TURN_LIMIT] > tally.games
        words = msg("Hardly any game ends by {deed}: {n:.0f}%.", deed=goal.deed, n=100 * met / tally.games)
        yield Doubt(CODE, words, overturns=not decided_on_points)


def _is_seldom(met: int, wins: int, tally: Tally) -> bool:
    return met < max(FEW_OF_THE_WINS * wins, FEW_OF_THE_GAMES * tally.games)


def _goal_of_the_mission(scenario: Scenario, tally: Tally) -> _MissionGoal | None:
    """The one that is no side's own condition."""
    if isinstance(scenario, SkirmishScenario):
        if mission_type_of(scenario).defender_outlasts:
            return _MissionGoal(msg("the attacker holding an objective"), tally.opener_won[True])
        target = target_of(scenario.mission)
    else:
        mode = mode_of(scenario)
        if mode.has_flags:
            return _MissionGoal(msg("carrying the enemy flag home"), tally.games)
        if mode.zones_are_goals:
            return _MissionGoal(msg("reaching the goal first"), tally.games)
        target = scenario.mission.target if mode.by_conditions else None
    if not target:
        return None
    return _MissionGoal(msg("reaching {n} victory {n:point|points}", n=target), tally.games, is_a_target=True)


def _idle_conditions(scenario: Scenario, side: int, tally: Tally) -> Iterator[Doubt]:
    """It is grave if the side wins without meeting any. To win before having had to survive is no neglect."""
    own = scenario.sides[side]
    wins = tally.results[scenario.teams[side]]
    met = [_times_met(scenario, side, index, condition, tally) for index, condition in enumerate(own.conditions)]
    wins_otherwise = wins > FEW_OF_THE_GAMES * tally.games and all(_is_seldom(times, wins, tally) for times in met)
    for condition, times in zip(own.conditions, met, strict=True):
        if _is_seldom(times, wins, tally):
            words = msg(
                "{side}: the goal of {deed} is met in hardly any game ({n:.0f}%).",
                side=own.label,
                deed=game_of(scenario).condition_words(scenario, condition),
                n=100 * times / tally.games,
            )
            yield Doubt(CODE, words, wins_otherwise and not isinstance(condition, Survive))


def _times_met(scenario: Scenario, side: int, index: int, condition: Goal, tally: Tally) -> int:
    """A game does not record a `hold`, which can be met again, nor a kill that ends it at once."""
    if isinstance(condition, Destroy):
        return tally.destroyed[condition.tank]
    if isinstance(condition, Hold) and condition.points:
        return tally.scored[side]
    if isinstance(condition, Hold):
        return tally.won_by[scenario.teams[side], EndedBy.OBJECTIVE]
    return tally.achieved[side, index]
