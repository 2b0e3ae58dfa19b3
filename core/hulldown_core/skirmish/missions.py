"""A mission's roles, edges, zones, objectives and limits, as given or by default, and its terms in words."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import Final

from hulldown_core.documents.conditions import Survive
from hulldown_core.documents.scenario import Table
from hulldown_core.documents.skirmish import (
    OPPOSITE,
    Condition,
    Edge,
    Objective,
    SkirmishMission,
    SkirmishScenario,
)
from hulldown_core.geometry import Point, Polygon, Shape, along
from hulldown_core.skirmish.ground import strip
from hulldown_core.skirmish.mission_types import MISSION_TYPES, ObjectiveSpot, mission_type_of
from hulldown_core.text import Message, msg

STALEMATE_TURNS: Final = 10


def target_of(mission: SkirmishMission) -> int | None:
    return mission.target or MISSION_TYPES[mission.type].target


def turn_limit_of(mission: SkirmishMission) -> int | None:
    return mission.turn_limit or MISSION_TYPES[mission.type].turn_limit


def fixed_attacker(scenario: SkirmishScenario) -> int | None:
    for index, side in enumerate(scenario.sides):
        if side.role:
            return index if side.role == "attacker" else 1 - index
    return None


def fixed_edges(scenario: SkirmishScenario) -> tuple[Edge, Edge] | None:
    first, second = (side.edge for side in scenario.sides)
    if first:
        return first, second or OPPOSITE[first]
    return (OPPOSITE[second], second) if second else None


def zone_of(scenario: SkirmishScenario, side: int, edge: Edge) -> Polygon:
    table = scenario.table
    return scenario.sides[side].zone or strip(edge, table.width, table.depth, scenario.rules.arrow_shaft)


def zones_of(scenario: SkirmishScenario, edges: Iterable[Edge]) -> tuple[Shape, ...]:
    return tuple(Shape(zone_of(scenario, side, edge)) for side, edge in enumerate(edges))


def fixed_zones(scenario: SkirmishScenario) -> dict[int, Polygon]:
    """The deployment zones that are known before play."""
    if edges := fixed_edges(scenario):
        return {index: zone_of(scenario, index, edge) for index, edge in enumerate(edges)}
    return {index: side.zone for index, side in enumerate(scenario.sides) if side.zone}


def objectives_of(scenario: SkirmishScenario, defender_edge: Edge | None = None) -> tuple[Objective, ...]:
    """Until the defender has an edge, the default ones are placed as if it were the south."""
    if scenario.mission.objectives is not None:
        return scenario.mission.objectives
    if defender_edge is None:
        edges = fixed_edges(scenario)
        defender = 0 if fixed_attacker(scenario) == 1 else 1
        defender_edge = edges[defender] if edges else "south"
    objectives: list[Objective] = []
    for letter, spot in zip(ascii_uppercase, mission_type_of(scenario).objectives, strict=False):
        x, y = _point_of(spot, scenario.table, defender_edge)
        objectives.append(Objective(id=letter, x=x, y=y))
    return tuple(objectives)


def _point_of(spot: ObjectiveSpot, table: Table, defender_edge: Edge) -> Point:
    centre = (table.width / 2, table.depth / 2)
    if spot == "centre":
        return centre
    edges: dict[ObjectiveSpot, Edge] = {"rear": defender_edge, "flank": "south", "other-flank": "north"}
    if defender_edge in ("north", "south"):
        edges |= {"flank": "west", "other-flank": "east"}
    middles: dict[Edge, Point] = {
        "south": (table.width / 2, 0),
        "north": (table.width / 2, table.depth),
        "west": (0, table.depth / 2),
        "east": (table.width, table.depth / 2),
    }
    return along(centre, middles[edges[spot]], 0.5)


def conditions_of(scenario: SkirmishScenario, side: int) -> tuple[Condition, ...]:
    """Those that count: a side keeps its conditions, unused, when the mission changes type."""
    return scenario.sides[side].conditions if mission_type_of(scenario).by_conditions else ()


def last_appointed_turn(scenario: SkirmishScenario) -> int:
    """The latest turn that the mission names: its limit, a timed condition or an arrival. With none, 0."""
    turns = [turn_limit_of(scenario.mission) or 0]
    for index, side in enumerate(scenario.sides):
        turns += side.reinforcements.values()
        if side.reserves:
            turns.append(side.reserves.turn)
        turns += [clock.turns for clock in conditions_of(scenario, index) if isinstance(clock, Survive)]
    return max(turns)


def terms(scenario: SkirmishScenario) -> list[Message]:
    """Every way in which the game can end, from the same fields that the rules read."""
    mission = scenario.mission
    mission_type = mission_type_of(scenario)
    objectives = objectives_of(scenario)
    lines = [msg("A side with no tank left loses at once.")]
    if objectives:
        holding = msg(
            "From turn 2, a side holds an objective if it has a tank within {arrow:length} of its centre and the"
            " enemy has none.",
            arrow=scenario.rules.arrow_length,
        )
        lines.append(holding)
    lines += mission_type.terms(scenario, objectives)
    if target := target_of(mission):
        lines.append(msg("The first side to reach {n} victory {n:point|points} wins.", n=target))
    limit = turn_limit_of(mission)
    if mission_type.defender_outlasts:
        lines.append(
            msg("The attacker wins by holding an objective. Otherwise the defender wins after turn {n}.", n=limit)
        )
    elif limit:
        lines.append(msg("The game ends after turn {n}.", n=limit))
    if mission.time_limit:
        lines.append(msg("After {n} minutes, finish the turn and end the game.", n=mission.time_limit))
    lines += _withdrawal_terms(scenario)
    if not limit:
        lines.append(_stalemate_term(scenario))
    lines.append(
        msg(
            "If the game ends undecided, or both sides win or fall together, compare victory points, then points of"
            " enemy tanks destroyed. If those are level, it is a draw."
        )
    )
    return lines


def _withdrawal_terms(scenario: SkirmishScenario) -> list[Message]:
    lines: list[Message] = []
    for index, side in enumerate(scenario.sides):
        if not any(condition.type == "leave" for condition in conditions_of(scenario, index)):
            continue
        lines.append(
            msg(
                "{side}: if some tanks leave and all the rest are destroyed, or all leave, the game ends.",
                side=side.label,
            )
        )
        if any(isinstance(condition, Survive) for condition in conditions_of(scenario, 1 - index)):
            lines.append(
                msg(
                    "Unless that wins it, what {enemy} must keep alive, and still has, counts as having survived.",
                    enemy=scenario.sides[1 - index].label,
                )
            )
    return lines


def _stalemate_term(scenario: SkirmishScenario) -> Message:
    if last_appointed_turn(scenario):
        return msg(
            "{n} turns with no damage and no points end the game, once no timed condition or arrival is still to come.",
            n=STALEMATE_TURNS,
        )
    return msg("{n} turns with no damage and no points end the game.", n=STALEMATE_TURNS)
