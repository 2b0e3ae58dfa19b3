"""The choices before a game: whether to attack, and which edge to defend. Each is tried on the table as it would be."""

from typing import Final, get_args

from hulldown_core.bots.skirmish.standing import Standing
from hulldown_core.documents.skirmish import OPPOSITE, Edge, Role
from hulldown_core.geometry import gap
from hulldown_core.skirmish.missions import fixed_edges, objectives_of, zones_of
from hulldown_core.skirmish.position import Position

EDGES: Final[tuple[Edge, ...]] = get_args(Edge)

# Shares of a game.
ATTACKERS_EDGE: Final = 0.08  # it wins ties of initiative
PER_TURN_SOONER: Final = 0.1  # at an objective or a zone
PER_PIECE_OF_COVER: Final = 0.02

TURNS_OF_A_FIGHT: Final = 6.0  # a win that is due by then is worth half a game, and less as it gets later
FARTHEST_GOAL: Final = 8.0  # turns; no goal counts as farther
NEARBY: Final = 200.0  # mm from a zone, within which cover is a turn's drive away


def best_role(position: Position, side: int) -> Role:
    attacking = ATTACKERS_EDGE - max(_by_edge(position, defender=1 - side).values())
    defending = max(_by_edge(position, defender=side).values())
    return "attacker" if attacking >= defending else "defender"


def best_edge(position: Position, side: int) -> Edge:
    prospects = _by_edge(position, defender=side)
    return max(prospects, key=prospects.__getitem__)


def _by_edge(position: Position, defender: int) -> dict[Edge, float]:
    """The defender's prospects at each edge that it may have."""
    scenario = position.scenario
    fixed = fixed_edges(scenario)
    prospects: dict[Edge, float] = {}
    for edge in (fixed[defender],) if fixed else EDGES:
        edges = fixed or ((edge, OPPOSITE[edge]) if defender == 0 else (OPPOSITE[edge], edge))
        zones, objectives = zones_of(scenario, edges), objectives_of(scenario, edge)
        imagined = position.changed(attacker=1 - defender, edges=edges, zones=zones, objectives=objectives)
        standing = Standing(imagined)
        prospects[edge] = _prospects(imagined, standing, defender) - _prospects(imagined, standing, 1 - defender)
    return prospects


def _prospects(position: Position, standing: Standing, side: int) -> float:
    prospects = 0.0
    if standing.leader == side:
        prospects += 1 / (1 + (standing.end_turn / TURNS_OF_A_FIGHT) ** 3)

    places = [hold.place for hold in standing.goals.holds.values()]
    places += [reach.place for reach in standing.goals.reaches if reach.side == side]
    for place in places:
        turns = [fighter.turns_to(place) for fighter in standing.forces[side].fighters]
        # Every tank has a turn's drive before anything is scored.
        prospects -= PER_TURN_SOONER * max(1.0, min([*turns, FARTHEST_GOAL]))

    for feature in position.ground.giving_cover:
        if gap(feature.shape, position.zones[side]) < NEARBY:
            prospects += PER_PIECE_OF_COVER * (1 + feature.kind.passable)  # a tank can shoot from inside it
    return prospects
