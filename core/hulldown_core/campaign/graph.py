"""A campaign as a graph: the outcomes that each mission can have, and where they lead."""

from collections.abc import Iterable, Mapping

from hulldown_core.documents import Campaign, Scenario
from hulldown_core.documents.campaign import ANY_RESULT, DRAW, FAILED, Chapter, Node
from hulldown_core.games import game_of


def seats_of(scenario: Scenario) -> list[int]:
    """For each side, the number of the faction that takes it."""
    teams = scenario.teams
    order = list(dict.fromkeys(teams))
    return [order.index(team) for team in teams]


def outcomes(campaign: Campaign, mission: Chapter) -> list[str]:
    """Every way in which the mission can end, however many players it has."""
    teams = max(seats_of(mission.scenario)) + 1
    possible = campaign.faction_ids[:teams]
    if teams > 1:
        possible.append(DRAW)
    if teams == 1 or game_of(campaign).fewest_teams(mission.scenario) == 1:
        possible.append(FAILED)
    return possible


def exits(campaign: Campaign) -> dict[str, dict[str, Node]]:
    """For each node, the outcomes that lead somewhere."""
    nodes = campaign.nodes
    found: dict[str, dict[str, Node]] = {name: {} for name in nodes}
    for mission in campaign.missions:
        targets = {outcome: mission.link(outcome).to for outcome in outcomes(campaign, mission)}
        found[mission.id] = {outcome: nodes[to] for outcome, to in targets.items() if to in nodes}
    return found


def reached(starts: Iterable[str], onward: Mapping[str, set[str]]) -> set[str]:
    """The starts, and every node that `onward` leads to from them in any number of steps."""
    frontier = list(starts)
    seen = set(frontier)
    while frontier:
        fresh = onward[frontier.pop()] - seen
        seen |= fresh
        frontier += fresh
    return seen


def branches(campaign: Campaign, mission: Chapter) -> list[str]:
    """The outcomes to show apart. Those that just follow the link for any result are shown as that one."""
    possible = outcomes(campaign, mission)
    if not mission.own_link(ANY_RESULT).to:
        return possible
    apart = [outcome for outcome in possible if mission.own_link(outcome).to or _differs(mission, outcome)]
    return apart if apart == possible else [*apart, ANY_RESULT]


def _differs(mission: Chapter, outcome: str) -> bool:
    own, shared = mission.link(outcome), mission.link(ANY_RESULT)
    return (own.story, own.extra_points) != (shared.story, shared.extra_points)


def can_reward(campaign: Campaign, node: Node, faction: str) -> bool:
    """Whether extra points are of any use to the faction there."""
    if not isinstance(node, Chapter):
        return False
    if game_of(campaign).has_platoons:
        return campaign.roster_side(node, faction) is not None
    return faction in campaign.faction_ids[: max(seats_of(node.scenario)) + 1]
