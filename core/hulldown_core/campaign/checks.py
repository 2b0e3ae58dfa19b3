"""Whether a campaign can be played from its start to an ending."""

from collections.abc import Callable, Iterator

from hulldown_core import checks
from hulldown_core.campaign.battles import brings_roster
from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.graph import exits, outcomes, reached, seats_of
from hulldown_core.campaign.history import history
from hulldown_core.campaign.rosters import write_off
from hulldown_core.campaign.wording import entry_words, outcome_name
from hulldown_core.checks import Issue
from hulldown_core.documents import Campaign, Document
from hulldown_core.documents.campaign import Chapter, Faction
from hulldown_core.documents.catalog import ANY_NATION, Catalog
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
    budgets = [issue for faction in campaign.factions for issue in _budget_issues(campaign, faction, catalog)]
    return [*_graph_issues(campaign), *budgets, *_run_issues(campaign, base), *checks.unknown_field_issues(campaign)]


def mission_issues(campaign: Campaign, base: Catalog, tick: Callable[[], object] = lambda: None) -> list[Issue]:
    issues: list[Issue] = []
    for mission in campaign.missions:
        tick()
        scenario = scenario_of(campaign, mission)
        for issue in checks.quick_issues(scenario, base) + checks.slow_issues(scenario, base, tick):
            if issue.code != "unknown-field":
                issues.append(_about(mission.id, mission.label, issue.code, issue.message))
    return issues


def _about(node: str, label: Text, code: str, cause: Text) -> Issue:
    return Issue(code, msg("{file}: {cause}", file=label, cause=cause), (node,))


def _graph_issues(campaign: Campaign) -> Iterator[Issue]:
    ways = exits(campaign)
    onward = {name: {node.id for node in targets.values()} for name, targets in ways.items()}
    reachable = reached([campaign.missions[0].id], onward.__getitem__)
    open_ended = {ending.id for ending in campaign.endings}
    for mission in campaign.missions:
        if max(seats_of(mission.scenario)) >= len(campaign.factions):
            cause = msg("It has more sides than the campaign has factions.")
            yield _about(mission.id, mission.label, "mission-incomplete", cause)
        if loose := [outcome_name(campaign, o) for o in outcomes(campaign, mission) if o not in ways[mission.id]]:
            open_ended.add(mission.id)
            cause = msg("Nothing follows {n:this outcome|these outcomes}: {outcomes:;}.", n=len(loose), outcomes=loose)
            yield _about(mission.id, mission.label, "leads-nowhere", cause)
    # A loose outcome is reported already, and may yet become the way out.
    escapes = reached(open_ended, lambda target: (name for name, targets in onward.items() if target in targets))
    if trapped := [mission for mission in campaign.missions if mission.id not in escapes]:
        cause = msg(
            "No ending can be reached from {missions}: play would go round for ever.",
            missions=[m.label for m in trapped],
        )
        yield Issue("no-way-out", cause, tuple(mission.id for mission in trapped))
    for name, node in campaign.nodes.items():
        if name not in reachable:
            yield _about(name, node.label, "unreachable", msg("No path from the start leads here."))


def _budget_issues(campaign: Campaign, faction: Faction, catalog: Catalog) -> Iterator[Issue]:
    """If its players choose their nation, there must be enough for whichever they choose."""
    if campaign.game == "flick":
        return
    nations = [faction.nation] if faction.nation else [nation.id for nation in catalog.nations]
    prices = ([tank.points for tank in catalog.tanks if tank.nation in (nation, ANY_NATION)] for nation in nations)
    cheapest = max((min(points) for points in prices if points), default=None)
    if cheapest is None:
        cause = msg("The catalog has no tank for it.")
        yield Issue("budget-too-small", msg("{side}: {issue}", side=faction.label, issue=cause))
        return
    unharmed, wiped_out = (_least_budgets(campaign, faction, losses) for losses in (False, True))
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
            yield _about(mission.id, mission.label, "budget-too-small", cause)
        elif (points := wiped_out[mission.id] + extra) < cheapest:
            cause = msg(
                "Losses can leave {side} with {n} points here, and a tank costs at least {price}.",
                side=faction.label,
                n=points,
                price=cheapest,
            )
            yield _about(mission.id, mission.label, "budget-can-run-out", cause)


def _least_budgets(campaign: Campaign, faction: Faction, losses: bool) -> dict[str, int]:
    """The least that a player can bring to each mission. With `losses`, all that is fielded is lost each time."""
    rules, ways, first = campaign.carry_over, exits(campaign), campaign.missions[0]
    least, frontier = {first.id: rules.budget}, [first]
    while frontier:
        mission = frontier.pop()
        budget = least[mission.id]
        if losses and brings_roster(campaign, mission, faction.id):
            fielded = budget + mission.extra_points.get(faction.id, 0) + rules.catch_up * (mission is not first)
            budget = max(0, budget - write_off(max(0, fielded), rules))
        budget = max(rules.least_budget, budget + rules.growth)
        for node in ways[mission.id].values():
            if isinstance(node, Chapter) and budget < least.get(node.id, budget + 1):
                least[node.id] = budget
                frontier.append(node)
    return least


def _run_issues(campaign: Campaign, base: Catalog) -> Iterator[Issue]:
    steps, now = history(campaign, base)
    for step in steps:
        if step.objection:
            cause = msg("{entry}: set aside, but kept. {reason}", entry=entry_words(step), reason=step.objection)
            yield Issue("entry-set-aside", cause)
    for roster in now.rosters.values() if now.mission else ():
        if faults := now.faults(roster):
            cause = msg("{player} must refit. {reason}", player=roster.player.name, reason=faults[0].message)
            yield Issue("needs-a-refit", cause)
