"""What each type of mission sets up, and its terms in words."""

from collections.abc import Iterable
from typing import Final

from hulldown_core.documents.model import Piece
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.documents.skirmish import (
    OPPOSITE,
    Condition,
    Edge,
    MissionTypeId,
    Objective,
    SkirmishMission,
    SkirmishScenario,
)
from hulldown_core.geometry import Point, Polygon, Shape, along
from hulldown_core.match.briefing import deed_words, term_words
from hulldown_core.skirmish.ground import strip
from hulldown_core.text import Message, msg

STALEMATE_TURNS: Final = 10
CREDIT: Final = msg("An unofficial fan tool. TANKS is a game by Gale Force Nine; figures as transcribed by BSData.")
MISSION_NAMES: Final[dict[MissionTypeId, Message]] = {
    "annihilation": msg("Annihilation"),
    "king-of-the-hill": msg("King of the Hill"),
    "free-for-all": msg("Free-for-All"),
    "no-retreat": msg("No Retreat"),
    "custom": msg("Custom mission"),
}


def target_of(mission: SkirmishMission) -> int | None:
    return mission.target or {"king-of-the-hill": 3, "free-for-all": 5}.get(mission.type)


def turn_limit_of(mission: SkirmishMission) -> int | None:
    return mission.turn_limit or (8 if mission.type == "no-retreat" else None)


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
    edges = fixed_edges(scenario)
    return {
        index: zone_of(scenario, index, edges[index] if edges else "south")
        for index, side in enumerate(scenario.sides)
        if edges or side.zone
    }


def objectives_of(scenario: SkirmishScenario, defender_edge: Edge | None = None) -> tuple[Objective, ...]:
    """Until the defender has an edge, the default ones are placed as if it were the south."""
    mission, width, depth = scenario.mission, scenario.table.width, scenario.table.depth
    if mission.objectives is not None:
        return mission.objectives
    if defender_edge is None:
        edges, attacker = fixed_edges(scenario), fixed_attacker(scenario)
        defender_edge = edges[1 - (attacker or 0)] if edges else "south"
    centre = (width / 2, depth / 2)
    middles: dict[Edge, Point] = {
        "south": (width / 2, 0),
        "north": (width / 2, depth),
        "west": (0, depth / 2),
        "east": (width, depth / 2),
    }
    flanks: tuple[Edge, Edge] = ("west", "east") if defender_edge in ("north", "south") else ("south", "north")
    spots = {
        "king-of-the-hill": [centre],
        "free-for-all": [along(centre, middles[flank], 0.5) for flank in flanks],
        "no-retreat": [along(centre, middles[defender_edge], 0.5)],
    }.get(mission.type, [])
    return tuple(Objective(id=letter, x=x, y=y) for letter, (x, y) in zip("AB", spots, strict=False))


def terms(scenario: SkirmishScenario) -> list[Message]:
    """How the mission is won, from the same fields that the rules read."""
    mission = scenario.mission
    target, limit = target_of(mission), turn_limit_of(mission)
    lines = [msg("A side with no tank left loses at once.")]
    if objectives_of(scenario):
        lines.append(
            msg(
                "From turn 2, a side holds an objective if it has a tank within {arrow:length} of its centre and the"
                " enemy has none.",
                arrow=scenario.rules.arrow_length,
            )
        )
        if mission.type != "custom":
            lines.append(msg("Each objective held is 1 victory point in the Command phase."))
    if mission.type == "custom":
        for side in scenario.sides:
            lines += [term_words(side.label, c, condition_words(scenario, c)) for c in side.conditions]
    if target:
        lines.append(msg("The first side to reach {n} victory {n:point|points} wins.", n=target))
    if mission.type == "no-retreat":
        lines.append(
            msg("The attacker wins by holding an objective. Otherwise the defender wins after turn {n}.", n=limit)
        )
    elif limit:
        lines.append(msg("The game ends after turn {n}.", n=limit))
    if mission.time_limit:
        lines.append(msg("After {n} minutes, finish the turn and end the game.", n=mission.time_limit))
    lines.append(msg("If the game ends undecided, compare victory points, then points of enemy tanks destroyed."))
    return lines


def condition_words(scenario: SkirmishScenario, condition: Condition) -> Message:
    tanks = (tank for platoon in scenario.platoons for tank in platoon.tanks)
    named: tuple[TankEntry | Piece | Objective, ...] = (
        *tanks,
        *scenario.mission.zones,
        *(scenario.mission.objectives or ()),
    )
    return deed_words(condition, {thing.id: thing.name for thing in named if thing.name}, msg("turn"))
