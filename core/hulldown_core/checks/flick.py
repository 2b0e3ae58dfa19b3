"""What is wrong with a flick scenario."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Final

from hulldown_core.checks.issue import Issue
from hulldown_core.checks.layout import Footprint, heaps, off_table, overlaps
from hulldown_core.checks.playability import (
    Tick,
    cannot_be_won,
    conditions_that_outlast,
    goal_unreachable,
    last_turn,
    no_room_to_deploy,
    outlasts,
    target_out_of_reach,
    too_few_tanks,
)
from hulldown_core.documents import FlickScenario
from hulldown_core.documents.conditions import Reach
from hulldown_core.documents.flick import Scenery
from hulldown_core.documents.scenario import Piece
from hulldown_core.flick.deployment import area_of, deployment_spots
from hulldown_core.flick.game import position_of, sides_without_tanks
from hulldown_core.flick.legal_moves import ROD
from hulldown_core.flick.missions import most_rounds
from hulldown_core.flick.modes import mode_of
from hulldown_core.flick.position import TILE_WIDTH, Position, Tank
from hulldown_core.geometry import Polygon, Shape, gap
from hulldown_core.geometry.routes import Maze
from hulldown_core.text import Message, msg

SMALLEST_TABLE: Final = 700
CENTRE_INSIDE: Final = -0.3 * TILE_WIDTH  # a route's margin: a tile's centre must be in a zone, to within its grid


def quick_issues(scenario: FlickScenario) -> list[Issue]:
    position = position_of(scenario)
    table = scenario.table
    tanks = [Footprint(tank.id, tank.label, tank.shape) for tank in position.active]
    scenery = [Footprint(piece.id, piece.label, piece.shape) for piece in position.scenery]
    flags = [
        Footprint(f"flag:{scenario.sides[flag.side].id}", position.label(flag.id), Shape((flag.spot,)))
        for flag in position.flags
    ]
    issues = [*off_table([*scenery, *tanks, *flags], table), *overlaps(tanks, scenery), *heaps(scenery)]
    if lack := position.mode.lacks(scenario):
        issues.append(Issue("mission-incomplete", lack))
    issues += [Issue("no-tanks", words) for words in sides_without_tanks(position)]
    if min(table.width, table.depth) < SMALLEST_TABLE:
        words = msg("The table should be at least {size:length} each way.", size=SMALLEST_TABLE)
        issues.append(Issue("table-too-small", words))
    return issues


def slow_issues(scenario: FlickScenario, tick: Tick) -> list[Issue]:
    position = position_of(scenario)
    issues: list[Issue] = []
    for index, side in enumerate(scenario.sides):
        if not any(_tiles_fit(position, index, packed, tick) for packed in (False, True)):
            issues.append(no_room_to_deploy(side.label, side.id))
    if position.mode.by_conditions:
        issues += timing_issues(scenario)
        for index in range(len(scenario.sides)):
            issues += _ways_to_zones(position, index, tick)
    if position.mode.zones_are_goals and scenario.mission.zones and position.tanks:
        issues += _way_to_the_goal(position, tick)
    return issues


def _tiles_fit(position: Position, side: int, packed: bool, tick: Tick) -> bool:
    """Spread along the area as the sandbox suggests, or packed from one end."""
    waiting = [tank for tank in position.tanks if tank.side == side and tank.status == "waiting"]
    for tank in waiting:
        tick()
        spot = next(deployment_spots(position, tank, packed), None)
        if spot is None:
            return False
        position = position.with_tank(tank._replace(pose=spot, status="active"))
    return True


def timing_issues(scenario: FlickScenario) -> Iterator[Issue]:
    if not mode_of(scenario).by_conditions:
        return
    last = last_turn(scenario, most_rounds(scenario))
    points: Counter[int] = Counter()
    for team, side in zip(scenario.teams, scenario.sides, strict=True):
        points[team] += sum(goal.points or 0 for goal in side.conditions if not outlasts(goal, last))
    yield from target_out_of_reach(scenario.mission.target, max(points.values()))
    yield from conditions_that_outlast(scenario, last)


def _starts(position: Position, tanks: Iterable[Tank]) -> list[Shape]:
    starts: list[Polygon] = []
    for tank in tanks:
        starts.append((tank.pose.point,) if tank.status == "active" else area_of(position.scenario, tank.side))
    return [Shape(start) for start in dict.fromkeys(starts)]


def _maze(scenario: FlickScenario, scenery: Iterable[Scenery]) -> Maze:
    return Maze((piece.shape for piece in scenery), scenario.table.width, scenario.table.depth, TILE_WIDTH)


def _cut_off(scenario: FlickScenario, starts: list[Shape], zone: Piece, tick: Tick) -> bool:
    """Only fixed scenery bars the way for good: the rest can be shot aside."""
    maze = _maze(scenario, [piece for piece in scenario.scenery if piece.mass is None])
    return bool(starts) and not maze.connects(zone.shape, CENTRE_INSIDE, starts, tick)


def _too_far(starts: list[Shape], goals: list[Shape], moves: int | None) -> Message | None:
    way = min((gap(start, goal) for start in starts for goal in goals), default=0)
    if moves and way > moves * ROD:
        return msg("The goal is {way:length} away, too far for {n} moves.", way=way, n=moves)
    return None


def _ways_to_zones(position: Position, side: int, tick: Tick) -> Iterator[Issue]:
    scenario = position.scenario
    allies = [tank for tank in position.tanks if position.allied(tank.side, side)]
    yield from too_few_tanks(scenario, side, len(allies))
    zones = {zone.id: zone for zone in scenario.mission.zones}
    for goal in scenario.sides[side].conditions:
        if isinstance(goal, Reach):
            zone = zones[goal.zone]
            starts = _starts(position, [tank for tank in allies if goal.tank in (None, tank.id)])
            if _cut_off(scenario, starts, zone, tick):
                yield goal_unreachable(
                    position.side_label(side), zone, position.label(goal.tank) if goal.tank else None
                )
            elif cause := _too_far(starts, [zone.shape], last_turn(scenario, most_rounds(scenario))):
                yield cannot_be_won(scenario, side, cause)._replace(culprits=(f"zone:{zone.id}",))


def _way_to_the_goal(position: Position, tick: Tick) -> Iterator[Issue]:
    scenario = position.scenario
    zones = scenario.mission.zones
    for index, side in enumerate(scenario.sides):
        own = _starts(position, [tank for tank in position.tanks if tank.side == index])
        if all(_cut_off(scenario, own, zone, tick) for zone in zones):
            yield goal_unreachable(side.label, zones[0])

    starts = _starts(position, position.tanks)
    goals = [zone.shape for zone in zones]
    if cause := _too_far(starts, goals, most_rounds(scenario)):
        yield Issue("cannot-be-won", cause, tuple(f"zone:{zone.id}" for zone in zones))
    maze = _maze(scenario, scenario.scenery)
    if any(maze.connects(start, 0, goals, tick) for start in starts):
        yield Issue("race-needs-no-shot", msg("A tank can drive to the goal without shooting anything."))
