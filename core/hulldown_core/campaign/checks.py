"""Whether a campaign can be played from its start to an ending."""

from collections.abc import Callable, Collection, Iterator

from hulldown_core import checks
from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.graph import exits, outcomes, reached, seats_of
from hulldown_core.campaign.history import history
from hulldown_core.campaign.points_checks import points_issues
from hulldown_core.campaign.wording import entry_words, outcome_name
from hulldown_core.checks import Issue
from hulldown_core.documents import Campaign, Document
from hulldown_core.documents.campaign import Node
from hulldown_core.documents.catalog import Catalog
from hulldown_core.text import msg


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
    for mission, issue in points_issues(campaign, catalog):
        issues.append(_about(mission, issue) if mission else issue)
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
            if issue.code not in ("unknown-field", "no-sample"):  # the campaign as a whole reports those
                issues.append(_about(mission, issue))
    return issues


def _about(node: Node, issue: Issue) -> Issue:
    return Issue(issue.code, msg("{file}: {cause}", file=node.label, cause=issue.message), (node.id,), side=issue.side)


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
            yield _about(mission, Issue("mission-incomplete", msg("It has more sides than the campaign has factions.")))
        loose = [outcome for outcome in outcomes(campaign, mission) if outcome not in links[mission.id]]
        if loose:
            ways_out.add(mission.id)  # it may yet become one, and is reported already
            names = [outcome_name(campaign, outcome) for outcome in loose]
            cause = msg("Nothing follows {n:this outcome|these outcomes}: {outcomes:;}.", n=len(loose), outcomes=names)
            yield _about(mission, Issue("leads-nowhere", cause))

    can_end = reached(ways_out, predecessors)
    trapped = [mission for mission in campaign.missions if mission.id not in can_end]
    if trapped:
        labels = [mission.label for mission in trapped]
        cause = msg("No ending can be reached from {missions}: play would go round for ever.", missions=labels)
        yield Issue("no-way-out", cause, tuple(mission.id for mission in trapped))

    reachable = reached([campaign.missions[0].id], successors)
    for node in campaign.nodes.values():
        if node.id not in reachable:
            yield _about(node, Issue("unreachable", msg("No path from the start leads here.")))


def _run_issues(campaign: Campaign, base: Catalog) -> Iterator[Issue]:
    steps, now = history(campaign, base)
    for step in steps:
        if step.objection:
            cause = msg("{entry}: set aside, but kept. {reason}", entry=entry_words(step), reason=step.objection)
            yield Issue("entry-set-aside", cause)
    if now.mission is None:
        return
    yield from missing_opposition(campaign, {roster.player.faction for roster in now.rosters.values()})
    for roster in now.rosters.values():
        if not roster.player.has_left(now.round) and (faults := now.faults(roster)):
            cause = msg("{player} must refit. {reason}", player=roster.player.name, reason=faults[0].message)
            yield Issue("needs-a-refit", cause)


def missing_opposition(campaign: Campaign, played: Collection[str]) -> Iterator[Issue]:
    """A faction that nobody plays fields each mission's sample, so there must be one."""
    for faction in campaign.factions:
        if not played or faction.id in played:
            continue
        sides = [(mission, campaign.roster_side(mission, faction.id)) for mission in campaign.missions]
        if empty := [mission for mission, side in sides if side and not side.platoon.tanks]:
            cause = msg(
                "Nobody plays {side}, and it has no sample tanks to field in {missions}.",
                side=faction.label,
                missions=[mission.label for mission in empty],
            )
            yield Issue("no-sample", cause, tuple(mission.id for mission in empty))
