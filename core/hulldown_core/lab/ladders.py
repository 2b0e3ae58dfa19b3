"""The changes that might balance a mission of either game, as ladders."""

import bisect
from collections.abc import Callable, Iterator
from typing import Final

from hulldown_core.checks import slow_issues
from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.conditions import Survive
from hulldown_core.documents.model import MAX_COUNT
from hulldown_core.documents.skirmish import OPPOSITE
from hulldown_core.editing.things import things
from hulldown_core.flick.deployment import area_of
from hulldown_core.flick.missions import action_limit_of
from hulldown_core.geometry import Point, Shape
from hulldown_core.lab.changes import Change, Ladder
from hulldown_core.lab.force_ladders import force_ladders
from hulldown_core.lab.table_ladders import table_ladders
from hulldown_core.skirmish.missions import (
    fixed_attacker,
    fixed_edges,
    fixed_zones,
    objectives_of,
    target_of,
    turn_limit_of,
)
from hulldown_core.text import Message, msg

MOST_STEPS: Final = 40  # by which a limit or a target is moved
MOST_EXTRA_COMMAND_POINTS: Final = 12


def ladders(scenario: Scenario, weak_side: int, base: Catalog) -> Iterator[Ladder]:
    if isinstance(scenario, SkirmishScenario):
        return _skirmish_ladders(scenario, weak_side, base)
    return _flick_ladders(scenario, weak_side, base)


def _skirmish_ladders(scenario: SkirmishScenario, weak_side: int, base: Catalog) -> Iterator[Ladder]:
    yield from force_ladders(scenario, weak_side, base)
    yield from _down_and_up(scenario, base, "turn_limit", turn_limit_of(scenario.mission))
    yield from _down_and_up(scenario, base, "target", target_of(scenario.mission))

    homes = {side: Shape(zone).centre for side, zone in fixed_zones(scenario).items()} | _placed_homes(scenario)
    yield from table_ladders(scenario, weak_side, homes, _pinned(scenario, base.under(scenario.catalog)), base)


def _pinned(scenario: SkirmishScenario, catalog: Catalog) -> list[str]:
    """Roads, rivers and the like, and objectives that go with the defender's edge while a die picks the defender."""
    pinned = []
    for piece in scenario.terrain:
        kind = piece.kind_in(catalog)
        if piece.line or not (kind.blocks_sight or kind.gives_cover or kind.mined):
            pinned.append(piece.id)
    spots = {
        frozenset(mark.point for mark in objectives_of(scenario, edge)) for edge in fixed_edges(scenario) or OPPOSITE
    }
    if fixed_attacker(scenario) is None and len(spots) > 1:
        pinned += [thing.id for thing in things(scenario).values() if thing.kind == "objective"]
    return pinned


def _flick_ladders(scenario: FlickScenario, weak_side: int, base: Catalog) -> Iterator[Ladder]:
    yield _more_command_points(scenario, weak_side)
    yield from _down_and_up(scenario, base, "action_limit", action_limit_of(scenario))
    yield from _down_and_up(scenario, base, "round_limit", scenario.mission.round_limit)
    yield from _down_and_up(scenario, base, "target", scenario.mission.target)

    homes = {team: Shape(area_of(scenario, team)).centre for team in scenario.teams} | _placed_homes(scenario)
    yield from table_ladders(scenario, weak_side, homes, (), base)


def _placed_homes(scenario: Scenario) -> dict[int, Point]:
    """The middle of the placed tanks, for each team that has any."""
    spots: dict[int, list[Point]] = {}
    for team, tanks in zip(scenario.teams, scenario.tank_labels(), strict=True):
        spots.setdefault(team, []).extend(tank.point for name, tank in scenario.placed_tanks.items() if name in tanks)
    return {team: Shape(tuple(points)).centre for team, points in spots.items() if points}


_LIMIT_WORDS: Final[dict[str, Callable[[int], Message]]] = {
    "turn_limit": lambda n: msg("End the game after turn {n}.", n=n),
    "round_limit": lambda n: msg("End the game after round {n}.", n=n),
    "action_limit": lambda n: msg("Give each player {n} {n:action|actions}.", n=n),
    "target": lambda n: msg("Play to {n} victory {n:point|points}.", n=n),
}


def _down_and_up(scenario: Scenario, base: Catalog, field: str, current: int | None) -> Iterator[Ladder]:
    """Two ladders for that field of the mission, or none if it has no such limit."""
    if not current:
        return

    def set_to(value: int) -> Change:
        mission = scenario.mission.changed(**{field: value})
        changed = scenario.changed(mission=mission)
        if field in ("turn_limit", "round_limit"):
            changed = _with_clocks(changed, current, value)
        return Change(_LIMIT_WORDS[field](value), changed)

    lower = range(current - 1, max(0, current - MOST_STEPS), -1)
    higher = range(current + 1, min(current * 3, current + MOST_STEPS) + 1)
    for values in (lower, higher):
        yield _winnable([set_to(value) for value in values], base)


def _with_clocks(scenario: Scenario, old: int, new: int) -> Scenario:
    """A side that had to last until the end still has to."""
    sides = []
    for side in scenario.sides:
        conditions = tuple(
            goal.changed(turns=new) if isinstance(goal, Survive) and goal.turns == old else goal
            for goal in side.conditions
        )
        sides.append(side if conditions == side.conditions else side.changed(conditions=conditions))
    return scenario.changed(sides=sides)


def _winnable(ladder: Ladder, base: Catalog) -> Ladder:
    """A ladder stops short of a limit within which the mission cannot be won."""

    def cannot_be_won(change: Change) -> bool:
        return any(issue.code == "cannot-be-won" for issue in slow_issues(change.scenario, base))

    if not ladder or not cannot_be_won(ladder[-1]):
        return ladder
    first_hopeless = bisect.bisect_left(ladder, True, hi=len(ladder) - 1, key=cannot_be_won)
    return ladder[:first_hopeless]


def _more_command_points(scenario: FlickScenario, weak_side: int) -> Ladder:
    side = scenario.sides[weak_side]
    ladder = []
    for extra in range(1, MOST_EXTRA_COMMAND_POINTS + 1):
        words = msg("Give {side} {n} more command {n:point|points}.", side=side.label, n=extra)
        ladder.append(Change(words, with_command_points(scenario, weak_side, extra)))
    return ladder


def with_command_points(scenario: Scenario, side: int, extra: int) -> FlickScenario:
    assert isinstance(scenario, FlickScenario)
    weak = scenario.sides[side]
    return scenario.with_side(weak.changed(command_points=min(MAX_COUNT, weak.command_points + extra)))
