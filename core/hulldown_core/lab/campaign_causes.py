"""Why a campaign leans: what its chart, each of its missions and its carry-over are worth to the leading faction."""

from typing import NamedTuple

from hulldown_core.lab.campaign_findings import CampaignFindings
from hulldown_core.lab.causes import Cause
from hulldown_core.lab.chart_odds import ChartOdds
from hulldown_core.lab.verdict import even_share
from hulldown_core.text import Message, Text, msg


class CampaignCauses(NamedTuple):
    """What each cause adds to the share of one faction."""

    faction: int
    sides: tuple[Text, Text]  # that faction, and whoever is against it
    causes: list[Cause]
    note: Message


def explain_campaign(findings: CampaignFindings) -> CampaignCauses:
    """It follows the chart with the odds that the runs had, so it needs no more games."""
    campaign = findings.campaign
    rates = findings.shares
    subject = 0 if len(rates) <= 2 else max(rates, key=lambda team: rates[team].part)
    faction = campaign.faction_ids[subject]
    odds = ChartOdds(campaign, findings.tally)
    usual = odds.share(faction, {})

    all_even = odds.share(faction, {mission.id: odds.even(mission) for mission in campaign.missions})
    causes = [Cause("chart", msg("The branches and endings"), all_even - even_share(len(rates)), 0)]
    for result in findings.missions():
        mission = result.mission
        if subject < len(result.teams):
            points = usual - odds.share(faction, {mission.id: odds.even(mission)})
            ends = result.teams[subject].rate.interval
            low, high = (odds.share(faction, {mission.id: odds.with_share(mission, faction, end)}) for end in ends)
            name = msg("{parts}", parts=[mission.label])
            causes.append(Cause(f"mission:{mission.id}", name, points, abs(high - low) / 2))
    causes.append(Cause("carry-over", msg("What carries over"), rates[subject].share - usual, rates[subject].margin))

    others = [other.label for other in campaign.factions if other.id != faction]
    against = msg("{parts}", parts=others) if others else msg("the opposition")
    note = msg(
        "A mission's figure is how far the campaign would move if that mission were even. The branches and endings"
        " account for what would be left if all were."
    )
    return CampaignCauses(subject, (campaign.factions[subject].label, against), causes, note)
