"""What a skirmish mission asks for that cannot happen in the turns that there are."""

from collections.abc import Iterator

from hulldown_core.checks.issue import Issue
from hulldown_core.checks.playability import (
    cannot_be_won,
    conditions_that_outlast,
    last_turn,
    outlasts,
    target_out_of_reach,
    too_few_points,
    too_few_tanks,
)
from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.conditions import Hold
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import objectives_of, target_of, turn_limit_of
from hulldown_core.text import msg


def _last_turn(scenario: SkirmishScenario) -> int | None:
    limit = turn_limit_of(scenario.mission)
    return last_turn(scenario, limit) if mission_type_of(scenario).by_conditions else limit


def late_arrivals(scenario: SkirmishScenario, index: int) -> Iterator[Issue]:
    last = _last_turn(scenario)
    side = scenario.sides[index]
    if last is None:
        return
    for tank, label in side.platoon.tank_labels().items():
        turn = side.reinforcements.get(tank, 0)
        if turn > last and tank not in side.placed:
            words = msg(
                "{tank} is due on turn {n}, but the game is over after turn {last}.", tank=label, n=turn, last=last
            )
            yield Issue("arrives-too-late", words, (tank,))
    if side.reserves and side.reserves.turn > last:
        turn = side.reserves.turn
        words = msg("The reserves are due on turn {n}, but the game is over after turn {last}.", n=turn, last=last)
        yield Issue("arrives-too-late", words)


def unwinnable(scenario: SkirmishScenario) -> Iterator[Issue]:
    mission_type = mission_type_of(scenario)
    last = _last_turn(scenario)
    if mission_type.by_conditions:
        yield from conditions_that_outlast(scenario, last)
        for index, side in enumerate(scenario.sides):
            yield from too_few_tanks(scenario, index, 0 if side.brings_own else len(side.platoon.tanks))
            if last == 1 and any(isinstance(condition, Hold) for condition in side.conditions):
                yield cannot_be_won(scenario, index, msg("No objective is held before turn 2."))
    if mission_type.defender_outlasts and last == 1:
        yield Issue("cannot-be-won", msg("The attacker cannot win: no objective is held before turn 2."))
    if target := target_of(scenario.mission):
        yield from _target_issues(scenario, target, last)


def _target_issues(scenario: SkirmishScenario, target: int, last: int | None) -> Iterator[Issue]:
    """Either nobody can score so many, or one side could if the game were longer."""
    most = [_most_points(scenario, side, target, last) for side in (0, 1)]
    yield from target_out_of_reach(target, max(most))
    for side, points in enumerate(most):
        if points < target <= min(max(most), _most_points(scenario, side, target, None)):
            yield cannot_be_won(scenario, side, too_few_points(target, points))


def _most_points(scenario: SkirmishScenario, side: int, target: int, last: int | None) -> int:
    # Objectives score from turn 2. With no last turn, one that scores every turn gets to any target.
    scoring_turns = last - 1 if last else target
    if not mission_type_of(scenario).by_conditions:
        return len(objectives_of(scenario)) * scoring_turns
    most = 0
    for condition in scenario.sides[side].conditions:
        if condition.points and not outlasts(condition, last):
            most += condition.points * (scoring_turns if isinstance(condition, Hold) else 1)
    return most
