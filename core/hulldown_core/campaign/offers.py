"""The issues of a campaign's mission that one edit can mend."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from hulldown_core.campaign.casting import in_nation
from hulldown_core.campaign.edits import with_side
from hulldown_core.campaign.points_checks import points_issues
from hulldown_core.checks.playability import of_side
from hulldown_core.checks.skirmish import side_issues
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Chapter
from hulldown_core.documents.catalog import Catalog
from hulldown_core.editing.remedies import REMEDIES, SideRemedy
from hulldown_core.text import Message, msg


class MendOffer(NamedTuple):
    """What is amiss, a button's words, and the campaign as it would leave it."""

    cause: Message
    words: Message
    mend: Callable[[Campaign, Chapter], Campaign]


def offers(campaign: Campaign, mission: Chapter, catalog: Catalog) -> Iterator[MendOffer]:
    scenario = mission.skirmish
    if scenario is None:
        return
    issues = [of_side(scenario, side, issue) for side in (0, 1) for issue in side_issues(scenario, side, catalog)]
    issues += [issue for about, issue in points_issues(campaign, catalog) if about is mission]
    for issue in issues:
        if issue.side is None or not scenario.sides[issue.side].brings_own:
            continue
        remedy = REMEDIES.get(issue.code)
        if issue.code == "other-nation" and (nation := campaign.factions[issue.side].nation):
            remedy = _to_nation(campaign, nation, catalog)
        if remedy:
            yield MendOffer(issue.message, remedy.words, partial(_mended, remedy, issue.side, catalog))


def _to_nation(campaign: Campaign, nation: str, catalog: Catalog) -> SideRemedy:
    words = msg("Change it to {nation}", nation=catalog.nation(nation).name)
    return SideRemedy(
        words, lambda _, side, catalog: side.with_platoon(in_nation(campaign, side.platoon, nation, catalog))
    )


def _mended(remedy: SideRemedy, side: int, catalog: Catalog, campaign: Campaign, mission: Chapter) -> Campaign:
    scenario = mission.skirmish
    assert scenario is not None
    return with_side(campaign, mission, remedy.mend(scenario, scenario.sides[side], catalog))
