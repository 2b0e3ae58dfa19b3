"""What is wrong with a skirmish scenario."""

from collections.abc import Iterable, Iterator
from typing import Final, get_args

from hulldown_core.checks.issue import Issue
from hulldown_core.checks.layout import Footprint, off_table, overlaps, too_close
from hulldown_core.checks.platoon import platoon_issues
from hulldown_core.checks.playability import Tick, conditions_that_outlast, no_room_to_deploy, target_out_of_reach
from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.conditions import Hold
from hulldown_core.documents.skirmish import OPPOSITE, Edge, SkirmishSide
from hulldown_core.geometry import Pose, Shape
from hulldown_core.geometry.routes import Maze
from hulldown_core.skirmish.deployment import FACING_IN, abreast, objection_to_deploying, zone_grid
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.ground import Feature
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import (
    fixed_attacker,
    fixed_edges,
    objectives_of,
    target_of,
    turn_limit_of,
    zones_of,
)
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.text import msg

PACKING_POINTS: Final = 12_000


def quick_issues(scenario: SkirmishScenario, base: Catalog) -> list[Issue]:
    return [*_platoons(scenario, base.under(scenario.catalog)), *table_issues(scenario, base)]


def table_issues(scenario: SkirmishScenario, base: Catalog) -> list[Issue]:
    """Of what is on the table, whether or not the platoons are legal."""
    return [*_unknown_criticals(scenario, base.under(scenario.catalog)), *_layout(scenario, base)]


def slow_issues(scenario: SkirmishScenario, base: Catalog, tick: Tick) -> list[Issue]:
    """Where the defender picks an edge, it is enough that one choice works."""
    position = position_of(scenario, base)
    fixed = fixed_edges(scenario)
    choices = [fixed] if fixed else [(OPPOSITE[edge], edge) for edge in get_args(Edge)]
    defender = 0 if fixed_attacker(scenario) == 1 else 1
    faults: list[list[Issue]] = []
    for edges in choices:
        objectives = objectives_of(scenario, edges[defender])
        set_up = position._replace(edges=edges, zones=zones_of(scenario, edges), objectives=objectives)
        faults.append(list(_set_up_faults(set_up, tick)))
        if not faults[-1]:
            break
    return [*min(faults, key=len), *_limits(scenario)]


def _platoons(scenario: SkirmishScenario, catalog: Catalog) -> Iterator[Issue]:
    for index, side in enumerate(scenario.sides):
        for issue in platoon_issues(side.platoon, catalog):
            if not (side.brings_own and issue.code == "no-tanks"):
                yield issue._replace(message=msg("{side}: {issue}", side=side.label, issue=issue.message), side=index)


def _unknown_criticals(scenario: SkirmishScenario, catalog: Catalog) -> Iterator[Issue]:
    for side in scenario.sides:
        for tank, placement in side.placed.items():
            for name in placement.criticals:
                if catalog.critical(name) is None:
                    words = msg("{tank}: the critical deck has no card “{id}”.", tank=tank, id=name)
                    yield Issue("unknown-card", words, (tank,))


def _layout(scenario: SkirmishScenario, base: Catalog) -> Iterator[Issue]:
    position = position_of(scenario, base)
    ground = position.ground
    tanks = _footprints(tank.footprint for tank in position.active)
    objectives = [
        Footprint(f"objective:{mark.id}", mark.label, Shape((mark.point,)))
        for mark in scenario.mission.objectives or ()
    ]
    spaced = _footprints(feature for feature in ground.features if feature.kind.keeps_gap)
    yield from off_table([*_footprints(ground.features), *tanks, *objectives], scenario.table)
    yield from overlaps(tanks, _footprints(ground.impassable))
    yield from too_close(spaced, scenario.table, scenario.rules.terrain_gap)


def _footprints(features: Iterable[Feature]) -> list[Footprint]:
    return [Footprint(feature.id, feature.label, feature.shape) for feature in features]


def _set_up_faults(position: Position, tick: Tick) -> Iterator[Issue]:
    for index, side in enumerate(position.scenario.sides):
        waves: dict[int, list[Tank]] = {}
        for tank in position.platoon(index):
            if tank.status == "waiting":
                waves.setdefault(tank.arrives, []).append(tank)
        if not all(_fit_abreast(position, wave) or _fit_packed(position, wave, tick) for wave in waves.values()):
            yield no_room_to_deploy(side.label, side.id)
        yield from _unreachable_objectives(position, index, tick)


def _fit_abreast(position: Position, tanks: list[Tank]) -> bool:
    for tank in tanks:
        pose = abreast(position, tank)
        if objection_to_deploying(position, tank, pose):
            return False
        position = position.with_tanks([tank.at(pose)])
    return True


def _fit_packed(position: Position, tanks: list[Tank], tick: Tick) -> bool:
    """The largest first, from a corner of the zone: square to the edge, and then at a slant."""
    side = tanks[0].side
    left = sorted(tanks, key=lambda tank: tank.kit.type.length * tank.kit.type.width)
    for turn in (0, 90, 45, 135):
        heading = FACING_IN[position.edges[side]] + turn
        for point in zone_grid(position.zones[side], left[-1].kit.type.length / 2, PACKING_POINTS):
            tick()
            pose = Pose(*point, heading)
            if objection_to_deploying(position, left[-1], pose) is None:
                position = position.with_tanks([left.pop().at(pose)])
                if not left:
                    return True
    return False


def _unreachable_objectives(position: Position, side: int, tick: Tick) -> Iterator[Issue]:
    tanks = [tank for tank in position.platoon(side) if not tank.destroyed]
    if not (tanks and position.objectives):
        return
    starts = [Shape((tank.pose.point,)) for tank in tanks if tank.status == "active"]
    if any(tank.status == "waiting" for tank in tanks):
        starts.append(position.zones[side])
    narrowest = min(min(tank.kit.type.width, tank.kit.type.length) for tank in tanks)
    ground = position.ground
    maze = Maze((feature.shape for feature in ground.impassable), ground.width, ground.depth, narrowest)
    for mark in position.objectives:
        if not maze.connects(Shape((mark.point,)), position.rules.arrow_length, starts, tick):
            words = msg("{side}: no tank can get to objective {name}.", side=position.side_label(side), name=mark.label)
            yield Issue("objective-unreachable", words, (f"objective:{mark.id}",))


def _limits(scenario: SkirmishScenario) -> Iterator[Issue]:
    mission_type = mission_type_of(scenario)
    limit = turn_limit_of(scenario.mission)
    target = target_of(scenario.mission)
    # Objectives score from turn 2. With no limit, one that scores every turn gets to any target.
    scoring_turns = limit - 1 if limit else target or 0
    if mission_type.by_conditions:
        most = max(_most_points(side, scoring_turns) for side in scenario.sides)
        yield from target_out_of_reach(target, most)
        yield from conditions_that_outlast(scenario, limit)
    else:
        yield from target_out_of_reach(target, len(objectives_of(scenario)) * scoring_turns)
    if mission_type.defender_outlasts and limit == 1:
        yield Issue("cannot-be-won", msg("The attacker cannot win: no objective is held before turn 2."))


def _most_points(side: SkirmishSide, scoring_turns: int) -> int:
    most = 0
    for condition in side.conditions:
        times = scoring_turns if isinstance(condition, Hold) else 1
        most += (condition.points or 0) * times
    return most
