"""What is wrong with a skirmish scenario."""

from collections.abc import Iterable, Iterator
from typing import Final, get_args

from hulldown_core.checks.issue import Issue
from hulldown_core.checks.layout import Footprint, off_table, overlaps, too_close
from hulldown_core.checks.own_platoons import sample_issues
from hulldown_core.checks.platoon import platoon_issues
from hulldown_core.checks.playability import (
    Tick,
    goal_unreachable,
    no_room_to_deploy,
    of_side,
)
from hulldown_core.checks.timing import late_arrivals, unwinnable
from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.catalog import ANY_NATION, Catalog
from hulldown_core.documents.conditions import Hold, Reach
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.documents.skirmish import OPPOSITE, Edge
from hulldown_core.geometry import Pose, Shape
from hulldown_core.geometry.routes import Maze
from hulldown_core.skirmish.deployment import FACING_IN, abreast, objection_to_deploying, zone_grid
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.ground import Feature
from hulldown_core.skirmish.mission_types import mission_type_of
from hulldown_core.skirmish.missions import (
    conditions_of,
    fixed_attacker,
    fixed_edges,
    objectives_of,
    zones_of,
)
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.reserves import with_suggested_reserves
from hulldown_core.text import msg

PACKING_POINTS: Final = 12_000


def quick_issues(scenario: SkirmishScenario, base: Catalog) -> list[Issue]:
    return [*_sides(scenario, base.under(scenario.catalog)), *table_issues(scenario, base)]


def table_issues(scenario: SkirmishScenario, base: Catalog) -> list[Issue]:
    """Of what is on the table, whether or not the platoons are legal."""
    return [*_unknown_criticals(scenario, base.under(scenario.catalog)), *_layout(scenario, base)]


def slow_issues(scenario: SkirmishScenario, base: Catalog, tick: Tick) -> list[Issue]:
    """Where the defender picks an edge, it is enough that one choice works."""
    position = position_of(_with_stand_ins(scenario, base.under(scenario.catalog)), base)
    for side in (0, 1):
        position = with_suggested_reserves(position, side)
    fixed = fixed_edges(scenario)
    choices = [fixed] if fixed else [(OPPOSITE[edge], edge) for edge in get_args(Edge)]
    defender = 0 if fixed_attacker(scenario) == 1 else 1
    faults: list[list[Issue]] = []
    for edges in choices:
        objectives = objectives_of(scenario, edges[defender])
        set_up = position.changed(edges=edges, zones=zones_of(scenario, edges), objectives=objectives)
        faults.append(list(_set_up_faults(set_up, tick)))
        if not faults[-1]:
            break
    return [*min(faults, key=len), *unwinnable(scenario)]


def side_issues(scenario: SkirmishScenario, index: int, catalog: Catalog) -> list[Issue]:
    """Those of one side's platoon and of how it takes the field. They do not yet name the side."""
    side = scenario.sides[index]
    issues = platoon_issues(side.platoon, catalog)
    if side.brings_own:
        issues = [issue for issue in issues if issue.code != "no-tanks"]
    return [*issues, *sample_issues(scenario, index), *late_arrivals(scenario, index)]


def _sides(scenario: SkirmishScenario, catalog: Catalog) -> Iterator[Issue]:
    for index in (0, 1):
        for issue in side_issues(scenario, index, catalog):
            yield of_side(scenario, index, issue)


def _with_stand_ins(scenario: SkirmishScenario, catalog: Catalog) -> SkirmishScenario:
    """Players' own tanks need room and routes even if no sample deploys, so the narrowest stands in for them."""
    for side in scenario.sides:
        types = [tank for tank in catalog.tanks if tank.nation in (side.platoon.nation, ANY_NATION)]
        if side.brings_own and types and len(side.placed) == len(side.platoon.tanks):
            narrowest = min(types, key=lambda tank: tank.width)
            stand_in = TankEntry(id=fresh_id("tank", scenario.ids), type=narrowest.id)
            scenario = scenario.with_side(side.with_platoon(side.platoon.with_tank(stand_in)))
    return scenario


def _unknown_criticals(scenario: SkirmishScenario, catalog: Catalog) -> Iterator[Issue]:
    for side in scenario.sides:
        for tank, placement in side.placed.items():
            for name in placement.criticals:
                if catalog.critical(name) is None:
                    words = msg("{tank}: the critical deck has no card “{id}”.", tank=side.tank_labels()[tank], id=name)
                    yield Issue("unknown-card", words, (tank,))


def _layout(scenario: SkirmishScenario, base: Catalog) -> Iterator[Issue]:
    position = position_of(scenario, base)
    ground = position.ground
    tanks = _footprints(tank.footprint for tank in position.active)
    objectives = [
        Footprint(f"objective:{mark.id}", mark.label, Shape((mark.point,)))
        for mark in scenario.mission.objectives or ()
    ]
    accepted = {piece.id for piece in scenario.terrain if piece.spacing_accepted}
    spaced = _footprints(piece for piece in ground.features if piece.kind.keeps_gap and piece.id not in accepted)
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
        yield from _unreachable_goals(position, index, tick)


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
    scenario = position.scenario
    marks = list(position.objectives)
    if mission_type_of(scenario).by_conditions:
        own = {hold.objective for hold in conditions_of(scenario, side) if isinstance(hold, Hold)}
        marks = [mark for mark in marks if mark.id in own]
    for mark in marks:
        if _cut_off(position, position.platoon(side), Shape((mark.point,)), position.rules.arrow_length, tick):
            words = msg("{side}: no tank can get to objective {name}.", side=position.side_label(side), name=mark.label)
            yield Issue("objective-unreachable", words, (f"objective:{mark.id}",))


def _unreachable_goals(position: Position, side: int, tick: Tick) -> Iterator[Issue]:
    goals = [goal for goal in conditions_of(position.scenario, side) if isinstance(goal, Reach)]
    for zone in position.scenario.mission.zones:
        for named in dict.fromkeys(goal.tank for goal in goals if goal.zone == zone.id):
            tanks = [tank for tank in position.platoon(side) if named in (None, tank.id)]
            if _cut_off(position, tanks, zone.shape, 0, tick):
                yield goal_unreachable(position.side_label(side), zone, tanks[0].label if named else None)
                break


def _cut_off(position: Position, tanks: list[Tank], goal: Shape, margin: float, tick: Tick) -> bool:
    """Whether there are tanks, but no route as wide as the narrowest from where they start to so near the goal."""
    tanks = [tank for tank in tanks if not tank.destroyed]
    if not tanks:
        return False
    starts = [Shape((tank.pose.point,)) for tank in tanks if tank.status == "active"]
    if any(tank.status == "waiting" for tank in tanks):
        starts.append(position.zones[tanks[0].side])
    narrowest = min(min(tank.kit.type.width, tank.kit.type.length) for tank in tanks)
    ground = position.ground
    maze = Maze((feature.shape for feature in ground.impassable), ground.width, ground.depth, narrowest)
    return not maze.connects(goal, margin, starts, tick)
