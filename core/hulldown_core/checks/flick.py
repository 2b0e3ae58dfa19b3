"""What is wrong with a flick scenario."""

from collections.abc import Iterator
from typing import Final

from hulldown_core.checks.issue import Issue
from hulldown_core.checks.layout import Footprint, heaps, off_table, overlaps
from hulldown_core.checks.playability import Tick, conditions_that_outlast, no_room_to_deploy, target_out_of_reach
from hulldown_core.documents import FlickScenario
from hulldown_core.flick.deployment import area_of, deployment_spots
from hulldown_core.flick.game import position_of, sides_without_tanks
from hulldown_core.flick.legal_moves import ROD
from hulldown_core.flick.missions import most_rounds
from hulldown_core.flick.position import TILE_WIDTH, Position
from hulldown_core.geometry import Shape, gap
from hulldown_core.geometry.routes import Maze
from hulldown_core.text import msg

SMALLEST_TABLE: Final = 700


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
        issues += target_out_of_reach(scenario.mission.target, _most_points(position))
        issues += conditions_that_outlast(scenario, most_rounds(scenario))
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


def _most_points(position: Position) -> int:
    points: list[int] = []
    for side in position.scenario.sides:
        points.append(sum(condition.points or 0 for condition in side.conditions))
    return max(position.team_total(points, team) for team in position.teams)


def _way_to_the_goal(position: Position, tick: Tick) -> Iterator[Issue]:
    scenario = position.scenario
    starts: list[Shape] = []
    for tank in position.tanks:
        starts.append(Shape((tank.pose.point,) if tank.status == "active" else area_of(scenario, tank.side)))
    goals = [zone.shape for zone in scenario.mission.zones]
    way = min(gap(start, goal) for start in starts for goal in goals)
    moves = most_rounds(scenario)
    if moves and way > moves * ROD:
        yield Issue("cannot-be-won", msg("The goal is {way:length} away, too far for {n} moves.", way=way, n=moves))
    maze = Maze((piece.shape for piece in position.scenery), scenario.table.width, scenario.table.depth, TILE_WIDTH)
    if any(maze.connects(start, 0, goals, tick) for start in dict.fromkeys(starts)):
        yield Issue("race-needs-no-shot", msg("A tank can drive to the goal without shooting anything."))
