"""Who would win a campaign if each mission went by fixed odds, with nothing carried over but campaign points."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Final, TypeAlias

from hulldown_core.campaign.graph import outcomes
from hulldown_core.campaign.history import points_for
from hulldown_core.campaign.run_state import leaders
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import DRAW, FAILED, Chapter, Ending
from hulldown_core.lab.campaigns import MOST_ROUNDS, CampaignTally

NEGLIGIBLE: Final = 1e-6

Odds: TypeAlias = Mapping[str, float]  # of each outcome of a mission


class ChartOdds:
    """It starts from the odds that the runs had. A mission that none of them played is taken to be even."""

    def __init__(self, campaign: Campaign, tally: CampaignTally) -> None:
        self._campaign = campaign
        self._nodes = campaign.nodes
        self._odds: dict[str, Odds] = {}
        for mission in campaign.missions:
            odds = {outcome: tally.branch(mission.id, outcome).share for outcome in outcomes(campaign, mission)}
            self._odds[mission.id] = odds if any(odds.values()) else self.even(mission, decided=1)

    def _contenders(self, mission: Chapter) -> list[str]:
        """The factions that play it; for one alone, its failure too."""
        factions = [outcome for outcome in outcomes(self._campaign, mission) if outcome not in (DRAW, FAILED)]
        return factions if len(factions) > 1 else [*factions, FAILED]

    def even(self, mission: Chapter, decided: float | None = None) -> Odds:
        """With as many draws as it has."""
        contenders = self._contenders(mission)
        odds = self._odds.get(mission.id, {})
        decided = decided or sum(odds[outcome] for outcome in contenders)
        return {**odds, **dict.fromkeys(contenders, decided / len(contenders))}

    def with_share(self, mission: Chapter, faction: str, share: float) -> Odds:
        """If that faction took so much of the wins, and the others the rest as they do."""
        odds = dict(self._odds[mission.id])
        others = [outcome for outcome in self._contenders(mission) if outcome != faction]
        theirs = sum(odds[outcome] for outcome in others)
        decided = theirs + odds[faction]
        for outcome in others:
            odds[outcome] = (1 - share) * decided * (odds[outcome] / theirs if theirs else 1 / len(others))
        return odds | {faction: share * decided}

    def share(self, faction: str, changed: Mapping[str, Odds]) -> float:
        """The faction's, of the runs that somebody wins, with other odds for some missions."""
        victors = self._victors({**self._odds, **changed})
        factions = self._campaign.faction_ids
        decided = sum(victors[each] for each in factions) if len(factions) > 1 else 1
        return victors[faction] / decided if decided else 1 / len(factions)

    def _victors(self, odds: Mapping[str, Odds]) -> dict[str, float]:
        campaign = self._campaign
        factions = campaign.faction_ids
        victors: dict[str, float] = defaultdict(float)
        # The chance of each place, with each faction's campaign points.
        chances = {(campaign.missions[0].id, (0,) * len(factions)): 1.0}
        for _ in range(MOST_ROUNDS + 1):
            onward: dict[tuple[str, tuple[int, ...]], float] = defaultdict(float)
            for (place, points), chance in chances.items():
                node = self._nodes.get(place)
                if isinstance(node, Ending):
                    ahead = leaders(dict(zip(factions, points, strict=True)))
                    victors[node.winner or (ahead[0] if len(ahead) == 1 else DRAW)] += chance
                elif node and chance > NEGLIGIBLE:
                    for outcome, likelihood in odds[place].items():
                        earned = [points_for(faction, outcome, campaign.carry_over) for faction in factions]
                        totals = tuple(map(sum, zip(points, earned, strict=True)))
                        onward[node.link(outcome).to or "", totals] += chance * likelihood
            chances = onward
        return victors
