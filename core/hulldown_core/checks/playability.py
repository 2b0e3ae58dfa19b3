"""Why a mission of either game cannot be played, or cannot be won."""

from collections.abc import Callable, Iterator
from math import inf
from typing import TypeAlias

from hulldown_core.checks.issue import Issue
from hulldown_core.documents import Scenario
from hulldown_core.documents.conditions import Destroy, Goal, Reach, Survive
from hulldown_core.documents.scenario import Piece
from hulldown_core.games import game_of
from hulldown_core.text import Message, Text, msg

# Called often during a search, and may raise to cancel it.
Tick: TypeAlias = Callable[[], object]


def no_room_to_deploy(label: Text, side_id: str) -> Issue:
    words = msg("{side}: there is no room to deploy every tank.", side=label)
    return Issue("no-room-to-deploy", words, (f"area:{side_id}",))


def goal_unreachable(side: Text, zone: Piece, tank: Text | None = None) -> Issue:
    if tank:
        words = msg("{side}: {tank} cannot get to {zone}.", side=side, tank=tank, zone=zone.label)
    else:
        words = msg("{side}: no tank can get to {zone}.", side=side, zone=zone.label)
    return Issue("goal-unreachable", words, (f"zone:{zone.id}",))


def of_side(scenario: Scenario, side: int, issue: Issue) -> Issue:
    words = msg("{side}: {issue}", side=scenario.sides[side].label, issue=issue.message)
    return issue._replace(message=words, side=side)


def cannot_be_won(scenario: Scenario, side: int, cause: Message) -> Issue:
    return of_side(scenario, side, Issue("cannot-be-won", cause))


def target_out_of_reach(target: int | None, most: int) -> Iterator[Issue]:
    if target and most < target:
        yield Issue("cannot-be-won", too_few_points(target, most))


def too_few_points(target: int, most: int) -> Message:
    return msg("It takes {target} victory points to win, but at most {most} can be scored.", target=target, most=most)


def last_turn(scenario: Scenario, limit: int | None) -> int | None:
    """The turn or round by which a game of conditions must have ended.

    Between two teams, a winning clock ends it too, if its side could only fail it by losing.
    """
    if len(set(scenario.teams)) > 2:
        return limit
    ends = [limit] if limit else []
    for side in range(len(scenario.sides)):
        clocks = [clock for clock in scenario.sides[side].conditions if isinstance(clock, Survive)]
        points = 0
        for clock in sorted(clocks, key=lambda clock: clock.turns):
            if clock.tank is None or _is_vital(scenario, side, clock.tank):
                points += clock.points or 0
                if _wins(scenario, clock.points and points):
                    ends.append(clock.turns)
    return min(ends, default=None)


def _wins(scenario: Scenario, points: int | None) -> bool:
    return points is None or points >= (scenario.mission.target or inf)


def _is_vital(scenario: Scenario, side: int, tank: str) -> bool:
    """Whether its loss ends the game: it is its team's only tank, or destroying it wins."""
    own: list[str] = []
    for team, tanks in zip(scenario.teams, scenario.tank_labels(), strict=True):
        if team == scenario.teams[side]:
            own += tanks
    hunts = [goal for other in scenario.sides for goal in other.conditions if isinstance(goal, Destroy)]
    return own == [tank] or any(goal.tank == tank and _wins(scenario, goal.points) for goal in hunts)


def outlasts(condition: Goal, last: int | None) -> bool:
    return isinstance(condition, Survive) and last is not None and condition.turns > last


def conditions_that_outlast(scenario: Scenario, last: int | None) -> Iterator[Issue]:
    game = game_of(scenario)
    for side in range(len(scenario.sides)):
        for condition in scenario.sides[side].conditions:
            if outlasts(condition, last):
                cause = msg(
                    "{deed:cap} takes longer than the game, which is over after {turn} {n}.",
                    deed=game.condition_words(scenario, condition),
                    turn=msg("round") if game.has_rounds else msg("turn"),
                    n=last,
                )
                yield cannot_be_won(scenario, side, cause)


def too_few_tanks(scenario: Scenario, side: int, tanks: int) -> Iterator[Issue]:
    for condition in scenario.sides[side].conditions:
        if isinstance(condition, Reach) and 0 < tanks < condition.tanks_needed:
            deed = game_of(scenario).condition_words(scenario, condition)
            cause = msg("{deed:cap} takes more tanks than the {n} that it has.", deed=deed, n=tanks)
            yield cannot_be_won(scenario, side, cause)
