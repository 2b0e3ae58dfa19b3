"""Whether a mission can be played and won. These search the table, so they are too slow to run during a drag."""

from collections.abc import Callable, Iterator
from typing import Final, get_args

from hulldown_core.checks.issue import Issue
from hulldown_core.documents import FlickScenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.conditions import Hold, Survive
from hulldown_core.documents.skirmish import OPPOSITE, Edge
from hulldown_core.flick import position as flick
from hulldown_core.flick.legal_moves import ROD, deployment_spots
from hulldown_core.flick.missions import action_limit_of, area_of
from hulldown_core.geometry import Pose, Shape, gap
from hulldown_core.geometry.routes import Maze
from hulldown_core.skirmish.deployment import FACING_IN, abreast, objection_to_deploying, zone_grid
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.missions import (
    fixed_attacker,
    fixed_edges,
    objectives_of,
    target_of,
    turn_limit_of,
    zones_of,
)
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.text import Message, Text, msg

PACKING_POINTS: Final = 12_000
Tick = Callable[[], object]


def skirmish_playability(scenario: SkirmishScenario, base: Catalog, tick: Tick) -> list[Issue]:
    """Where the defender picks an edge, it is enough that one choice works."""
    position, fixed = position_of(scenario, base), fixed_edges(scenario)
    faults: list[list[Issue]] = []
    for edges in [fixed] if fixed else [(OPPOSITE[edge], edge) for edge in get_args(Edge)]:
        zones = zones_of(scenario, edges)
        objectives = objectives_of(scenario, edges[1 - (fixed_attacker(scenario) or 0)])
        faults.append(list(_set_up_faults(position._replace(edges=edges, zones=zones, objectives=objectives), tick)))
        if not faults[-1]:
            break
    return min(faults, key=len) + [Issue("cannot-be-won", reason) for reason in _skirmish_limits(scenario)]


def _set_up_faults(position: Position, tick: Tick) -> Iterator[Issue]:
    ground = position.ground
    for side, zone in enumerate(position.zones):
        label = position.side_label(side)
        tanks = [tank for tank in position.tanks if tank.side == side and tank.status != "wrecked"]
        waiting = [tank for tank in tanks if tank.status == "waiting"]
        waves = ([tank for tank in waiting if tank.arrives == turn] for turn in {tank.arrives for tank in waiting})
        if not all(_can_deploy(position, wave, tick) for wave in waves):
            yield _no_room(label, position.scenario.sides[side].id)
        if not (tanks and position.objectives):
            continue
        starts = [Shape((tank.pose.point,)) for tank in tanks if tank.status == "active"] + [zone] * bool(waiting)
        narrowest = min(min(tank.kit.type.width, tank.kit.type.length) for tank in tanks)
        maze = Maze((feature.shape for feature in ground.impassable), ground.width, ground.depth, narrowest)
        for mark in position.objectives:
            if not maze.connects(Shape((mark.point,)), position.rules.arrow_length, starts, tick):
                words = msg("{side}: no tank can get to objective {name}.", side=label, name=mark.name or mark.id)
                yield Issue("objective-unreachable", words, (f"objective:{mark.id}",))


def _no_room(label: Text, side_id: str) -> Issue:
    words = msg("{side}: there is no room to deploy every tank.", side=label)
    return Issue("no-room-to-deploy", words, (f"area:{side_id}",))


def _can_deploy(position: Position, tanks: list[Tank], tick: Tick) -> bool:
    """In a line abreast if that works; otherwise packed from a corner, square to the edge and then at a slant."""
    left: list[Tank] = []
    lined_up = position
    for tank in tanks:
        if objection_to_deploying(lined_up, tank, pose := abreast(position, tank)):
            left = sorted(tanks, key=lambda tank: tank.kit.type.length * tank.kit.type.width)
            break
        lined_up = lined_up.with_tanks([tank.at(pose)])
    for turn in (0, 90, 45, 135) if left else ():
        for point in zone_grid(position.zones[left[-1].side], left[-1].kit.type.length / 2, PACKING_POINTS):
            tick()
            pose = Pose(*point, FACING_IN[position.edges[left[-1].side]] + turn)
            if objection_to_deploying(position, left[-1], pose) is None:
                position = position.with_tanks([left.pop().at(pose)])
                if not left:
                    return True
    return not left


def _skirmish_limits(scenario: SkirmishScenario) -> Iterator[Message]:
    mission = scenario.mission
    limit, target = turn_limit_of(mission), target_of(mission)
    # Objectives score from turn 2. With no limit, one that scores every turn gets to any target.
    scoring_turns = limit - 1 if limit else target or 0
    most = len(objectives_of(scenario)) * scoring_turns
    if mission.type == "custom":
        most = max(
            sum((c.points or 0) * (scoring_turns if isinstance(c, Hold) else 1) for c in side.conditions)
            for side in scenario.sides
        )
    yield from _out_of_reach(scenario, limit, target, most)
    if mission.type == "no-retreat" and limit == 1:
        yield msg("The attacker cannot win: no objective is held before turn 2.")


def _out_of_reach(
    scenario: SkirmishScenario | FlickScenario, limit: int | None, target: int | None, most: int
) -> Iterator[Message]:
    if target and most < target:
        yield msg(
            "It takes {target} victory points to win, but at most {most} can be scored.", target=target, most=most
        )
    for side in scenario.sides if scenario.mission.type == "custom" else ():
        if limit and any(isinstance(c, Survive) and c.turns > limit for c in side.conditions):
            yield msg("{side}: a condition asks it to last longer than the game does.", side=side.label)


def flick_playability(scenario: FlickScenario, tick: Tick) -> list[Issue]:
    position, mission = flick.position_of(scenario), scenario.mission
    issues: list[Issue] = []
    for index, side in enumerate(scenario.sides):
        if not _tiles_fit(position, index, tick):
            issues.append(_no_room(side.label, side.id))
    limit = min(filter(None, (mission.round_limit, action_limit_of(scenario))), default=None)
    if mission.type == "custom":
        points = [sum(condition.points or 0 for condition in side.conditions) for side in scenario.sides]
        most = max(sum(points[member] for member in position.team(team)) for team in position.teams)
        issues += [Issue("cannot-be-won", why) for why in _out_of_reach(scenario, limit, mission.target, most)]
    starts = [
        Shape((tank.pose.point,) if tank.status == "active" else area_of(scenario, tank.side))
        for tank in position.tanks
    ]
    if mission.type == "obstacle-race" and mission.zones and starts:
        goals, table = [zone.shape for zone in mission.zones], scenario.table
        way = min(gap(start, goal) for start in starts for goal in goals)
        if limit and way > limit * ROD:
            issues.append(
                Issue("cannot-be-won", msg("The goal is {way:length} away, too far for {n} moves.", way=way, n=limit))
            )
        maze = Maze((thing.shape for thing in position.scenery), table.width, table.depth, flick.TILE_WIDTH)
        if any(maze.connects(start, 0, goals, tick) for start in dict.fromkeys(starts)):
            issues.append(Issue("race-needs-no-shot", msg("A tank can drive to the goal without shooting anything.")))
    return issues


def _tiles_fit(position: flick.Position, side: int, tick: Tick) -> bool:
    """Spread along the area as the sandbox suggests, or failing that, packed from one end."""
    for packed in (False, True):
        table = position
        for tank in (tank for tank in position.tanks if tank.side == side and tank.status == "waiting"):
            tick()
            if (spot := next(deployment_spots(table, tank, packed), None)) is None:
                break
            table = table.with_tank(tank._replace(pose=spot, status="active"))
        else:
            return True
    return False
