"""Whether each faction can afford a tank in every mission, and whether the points that a designer sets take effect."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple, TypeAlias

from hulldown_core.campaign.graph import branches, can_reward, outcomes
from hulldown_core.campaign.rosters import write_off
from hulldown_core.campaign.wording import branch_name
from hulldown_core.checks import Issue
from hulldown_core.checks.restrictions import why_barred
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Chapter, Faction
from hulldown_core.documents.catalog import ANY_NATION, Catalog
from hulldown_core.documents.platoon import DEFAULT_LIMIT
from hulldown_core.documents.restrictions import Restrictions, combined
from hulldown_core.documents.skirmish import SkirmishSide
from hulldown_core.games import game_of
from hulldown_core.text import Message, msg

Found: TypeAlias = Iterator[tuple[Chapter | None, Issue]]  # each with the mission that it is about


def points_issues(campaign: Campaign, catalog: Catalog) -> Found:
    for mission in campaign.missions:
        for cause in _unused_points(campaign, mission):
            yield mission, Issue("points-not-used", cause)
    if game_of(campaign).has_platoons:
        for faction in campaign.factions:
            yield from _faction_issues(campaign, faction, catalog)


def _unused_points(campaign: Campaign, mission: Chapter) -> Iterator[Message]:
    for faction, points in mission.extra_points.items():
        if points and not campaign.roster_side(mission, faction):
            side = campaign.faction(faction).label
            yield msg("{side} brings no roster here, so its {n:+} points do nothing.", side=side, n=points)
    for outcome in branches(campaign, mission):
        link = mission.link(outcome)
        target = campaign.nodes.get(link.to or "")
        for faction, points in link.extra_points.items():
            if points and target and not can_reward(campaign, target, faction):
                yield msg(
                    "{outcome}: {side} has nothing to spend {n:+} points on in {mission}.",
                    outcome=branch_name(campaign, mission, outcome),
                    side=campaign.faction(faction).label,
                    n=points,
                    mission=target.label,
                )


def _faction_issues(campaign: Campaign, faction: Faction, catalog: Catalog) -> Found:
    none_allowed = msg("{side}: {issue}", side=faction.label, issue=msg("The restrictions leave it no tank."))
    if _price_of_a_tank(faction, catalog, None) is None:
        cause = msg("The catalog has no tank for it.")
        yield None, Issue("budget-too-small", msg("{side}: {issue}", side=faction.label, issue=cause))
        return
    if _price_of_a_tank(faction, catalog, campaign.restrictions) is None:
        yield None, Issue("budget-too-small", none_allowed)
        return

    unharmed = _least_points(campaign, faction, losses=False)
    wiped_out = _least_points(campaign, faction, losses=True)
    index = campaign.factions.index(faction)
    for mission in campaign.missions:
        side = campaign.roster_side(mission, faction.id)
        if side is None:
            continue
        if mismatch := _other_nation(mission, side, faction, catalog):
            yield mission, Issue("other-nation", mismatch, side=index)
        if _is_ignored(campaign, mission, side, wiped_out.get(mission.id, 0), catalog):
            cause = msg(
                "{side}: players bring their budget, so the limit of {n} holds only for the sample.",
                side=faction.label,
                n=side.platoon.limit,
            )
            yield mission, Issue("limit-not-used", cause, side=index)
        cheapest = _price_of_a_tank(faction, catalog, combined(campaign.restrictions, side.platoon.restrictions))
        if cheapest is None:
            yield mission, Issue("budget-too-small", none_allowed)
        elif (points := unharmed.get(mission.id, cheapest)) < cheapest:
            cause = msg(
                "{side} can come here with {n} points, and a tank costs at least {price}.",
                side=faction.label,
                n=points,
                price=cheapest,
            )
            yield mission, Issue("budget-too-small", cause)
        elif (points := wiped_out.get(mission.id, cheapest)) < cheapest:
            cause = msg(
                "Losses can leave {side} with {n} points here, and a tank costs at least {price}.",
                side=faction.label,
                n=points,
                price=cheapest,
            )
            yield mission, Issue("budget-can-run-out", cause)


def _other_nation(mission: Chapter, side: SkirmishSide, faction: Faction, catalog: Catalog) -> Message | None:
    assert mission.skirmish is not None
    other = catalog.nation(side.platoon.nation).name
    if faction.nation is None and mission.skirmish.lent_tanks(side):
        return msg(
            "{side}: the mission lends a tank of {other}, which is not legal in another nation's roster. Give the"
            " faction a nation.",
            side=faction.label,
            other=other,
        )
    if faction.nation and faction.nation != side.platoon.nation and side.platoon.tanks:
        own = catalog.nation(faction.nation).name
        return msg(
            "{side}: the sample is of {other}, but its players bring {own}.", side=faction.label, other=other, own=own
        )
    return None


def _is_ignored(campaign: Campaign, mission: Chapter, side: SkirmishSide, least: int, catalog: Catalog) -> bool:
    """Whether the designer has set the side a limit that no budget there could be, and that runs do not apply."""
    rules = campaign.carry_over
    limit = side.platoon.limit
    if side.keeps_limit or limit in (rules.budget, DEFAULT_LIMIT):
        return False
    assert mission.skirmish is not None
    given = [mission.extra_points]
    for other in campaign.missions:
        given += [link.extra_points for link in map(other.link, outcomes(campaign, other)) if link.to == mission.id]
    most = max(rules.budget, rules.least_budget) + rules.growth * (len(campaign.missions) - 1) + rules.catch_up
    most += sum(max([0, *points.values()]) for points in given)
    most += sum(entry.points(catalog) for entry in mission.skirmish.lent_tanks(side))
    return not least <= limit <= most


def _price_of_a_tank(faction: Faction, catalog: Catalog, restrictions: Restrictions | None) -> int | None:
    """The cheapest. If its players choose their nation, there must be enough for whichever they choose."""
    nations = [faction.nation] if faction.nation else [nation.id for nation in catalog.nations]
    allowed = [tank for tank in catalog.tanks if not why_barred(tank, restrictions)]
    cheapest: list[int] = []
    for nation in nations:
        prices = [tank.points for tank in allowed if tank.nation in (nation, ANY_NATION)]
        if prices:
            cheapest.append(min(prices))
    return max(cheapest, default=None)


class _Arrival(NamedTuple):
    """One way of coming to a mission."""

    mission: str
    reward: int


def _least_points(campaign: Campaign, faction: Faction, losses: bool) -> dict[str, int]:
    """The least that a player can bring to each mission. With `losses`, all that is fielded is lost each time."""
    rules = campaign.carry_over
    missions = {mission.id: mission for mission in campaign.missions}
    start = _Arrival(campaign.missions[0].id, 0)
    budgets = {start: rules.budget}
    least: dict[str, int] = {}
    frontier = [start]
    while frontier:
        arrival = frontier.pop()
        mission, budget = missions[arrival.mission], budgets[arrival]
        if side := campaign.roster_side(mission, faction.id):
            points = side.platoon.limit if side.keeps_limit else budget
            points += mission.extra_points.get(faction.id, 0) + arrival.reward
            least[mission.id] = min(points, least.get(mission.id, points))
            if losses:
                fielded = points + (0 if arrival == start else rules.catch_up)
                budget = max(0, budget - write_off(max(0, fielded), rules))
        budget = max(rules.least_budget, budget + rules.growth)
        for link in map(mission.link, outcomes(campaign, mission)):
            onward = _Arrival(link.to or "", link.extra_points.get(faction.id, 0))
            if onward.mission in missions and budget < budgets.get(onward, inf):
                budgets[onward] = budget
                frontier.append(onward)
    return least
