"""Whether a campaign can be played from its start to an ending."""

from collections.abc import Callable, Iterator
from math import inf

from hulldown_core import checks
from hulldown_core.campaign.battles import brings_roster
from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.graph import exits, outcomes, reached, seats_of
from hulldown_core.campaign.history import history
from hulldown_core.campaign.rosters import write_off
from hulldown_core.campaign.wording import entry_words, outcome_name
from hulldown_core.checks import Issue
from hulldown_core.documents import Campaign, Document
from hulldown_core.documents.campaign import Chapter, Faction, Node
from hulldown_core.documents.catalog import ANY_NATION, Catalog
from hulldown_core.games import game_of
from hulldown_core.text import Text, msg


def check(document: Document, base: Catalog) -> list[Issue]:
    """Every issue of a file of any kind."""
    if not isinstance(document, Campaign):
        return checks.check(document, base)
    return checks.ranked(plan_issues(document, base) + mission_issues(document, base))


def plan_issues(campaign: Campaign, base: Catalog) -> list[Issue]:
    """All but those of the missions' own tables, which take longer."""
    if not campaign.missions:
        return [Issue("no-missions", msg("A campaign needs at least one mission."))]
    catalog = base.under(campaign.catalog)
    issues = list(_graph_issues(campaign))
    if game_of(campaign).has_platoons:
        for faction in campaign.factions:
            issues += _budget_issues(campaign, faction, catalog)
    issues += _run_issues(campaign, base)
    issues += checks.unknown_field_issues(campaign)
    return issues


def mission_issues(campaign: Campaign, base: Catalog, tick: Callable[[], object] = lambda: None) -> list[Issue]:
    """Those of the missions' own tables. `tick` is called often, and may raise to cancel."""
    issues: list[Issue] = []
    for mission in campaign.missions:
        tick()
        scenario = scenario_of(campaign, mission)
        for issue in checks.quick_issues(scenario, base) + checks.slow_issues(scenario, base, tick):
            if issue.code != "unknown-field":  # the campaign as a whole reports those
                issues.append(_about(mission, issue.code, issue.message))
    return issues


def _about(node: Node, code: str, cause: Text) -> Issue:
    return Issue(code, msg("{file}: {cause}", file=node.label, cause=cause), (node.id,))


def _graph_issues(campaign: Campaign) -> Iterator[Issue]:
    links = exits(campaign)
    successors: dict[str, set[str]] = {name: set() for name in links}
    predecessors: dict[str, set[str]] = {name: set() for name in links}
    for name, targets in links.items():
        for target in targets.values():
            successors[name].add(target.id)
            predecessors[target.id].add(name)

    ways_out = {ending.id for ending in campaign.endings}
    for mission in campaign.missions:
        if max(seats_of(mission.scenario)) >= len(campaign.factions):
            yield _about(mission, "mission-incomplete", msg("It has more sides than the campaign has factions."))
        loose = [outcome for outcome in outcomes(campaign, mission) if outcome not in links[mission.id]]
        if loose:
            ways_out.add(mission.id)  # it may yet become one, and is reported already
            names = [outcome_name(campaign, outcome) for outcome in loose]
            cause = msg("Nothing follows {n:this outcome|these outcomes}: {outcomes:;}.", n=len(loose), outcomes=names)
            yield _about(mission, "leads-nowhere", cause)

    can_end = reached(ways_out, predecessors)
    trapped = [mission for mission in campaign.missions if mission.id not in can_end]
    if trapped:
        labels = [mission.label for mission in trapped]
        cause = msg("No ending can be reached from {missions}: play would go round for ever.", missions=labels)
        yield Issue("no-way-out", cause, tuple(mission.id for mission in trapped))

    reachable = reached([campaign.missions[0].id], successors)
    for node in campaign.nodes.values():
        if node.id not in reachable:
            yield _about(node, "unreachable", msg("No path from the start leads here."))


def _budget_issues(campaign: Campaign, faction: Faction, catalog: Catalog) -> Iterator[Issue]:
    cheapest = _price_of_a_tank(faction, catalog)
    if cheapest is None:
        cause = msg("The catalog has no tank for it.")
        yield Issue("budget-too-small", msg("{side}: {issue}", side=faction.label, issue=cause))
        return
    unharmed = _least_budgets(campaign, faction, losses=False)
    wiped_out = _least_budgets(campaign, faction, losses=True)
    for mission in campaign.missions:
        if mission.id not in unharmed or not brings_roster(campaign, mission, faction.id):
            continue
        extra = mission.extra_points.get(faction.id, 0)
        if (points := unharmed[mission.id] + extra) < cheapest:
            cause = msg(
                "{side} can come here with {n} points, and a tank costs at least {price}.",
                side=faction.label,
                n=points,
                price=cheapest,
            )
            yield _about(mission, "budget-too-small", cause)
        elif (points := wiped_out[mission.id] + extra) < cheapest:
            cause = msg(
                "Losses can leave {side} with {n} points here, and a tank costs at least {price}.",
                side=faction.label,
                n=points,
                price=cheapest,
            )
            yield _about(mission, "budget-can-run-out", cause)


def _price_of_a_tank(faction: Faction, catalog: Catalog) -> int | None:
    """The cheapest. If its players choose their nation, there must be enough for whichever they choose."""
    nations = [faction.nation] if faction.nation else [nation.id for nation in catalog.nations]
    cheapest: list[int] = []
    for nation in nations:
        prices = [tank.points for tank in catalog.tanks if tank.nation in (nation, ANY_NATION)]
        if prices:
            cheapest.append(min(prices))
    return max(cheapest, default=None)


def _least_budgets(campaign: Campaign, faction: Faction, losses: bool) -> dict[str, int]:
    """The least that a player can bring to each mission. With `losses`, all that is fielded is lost each time."""
    rules = campaign.carry_over
    links = exits(campaign)
    first = campaign.missions[0]
    least = {first.id: rules.budget}
    frontier = [first]
    while frontier:
        mission = frontier.pop()
        budget = least[mission.id]
        if losses and brings_roster(campaign, mission, faction.id):
            fielded = budget + mission.extra_points.get(faction.id, 0)
            if mission is not first:
                fielded += rules.catch_up
            budget = max(0, budget - write_off(max(0, fielded), rules))
        budget = max(rules.least_budget, budget + rules.growth)
        for node in links[mission.id].values():
            if isinstance(node, Chapter) and budget < least.get(node.id, inf):
                least[node.id] = budget
                frontier.append(node)
    return least


def _run_issues(campaign: Campaign, base: Catalog) -> Iterator[Issue]:
    steps, now = history(campaign, base)
    for step in steps:
        if step.objection:
            cause = msg("{entry}: set aside, but kept. {reason}", entry=entry_words(step), reason=step.objection)
            yield Issue("entry-set-aside", cause)
    if now.mission is None:
        return
    for roster in now.rosters.values():
        if faults := now.faults(roster):
            cause = msg("{player} must refit. {reason}", player=roster.player.name, reason=faults[0].message)
            yield Issue("needs-a-refit", cause)
