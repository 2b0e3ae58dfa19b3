"""Searching for the handicaps that bring a campaign, and each of its missions, nearest to even."""

import bisect
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Final, NamedTuple

from hulldown_core.campaign.checks import plan_issues
from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.graph import seats_of
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Chapter
from hulldown_core.lab.campaign_examination import WHOLE_VERDICT, examine_campaign
from hulldown_core.lab.campaign_findings import CampaignFindings, MissionResult, faction_shares, mission_shares
from hulldown_core.lab.campaigns import CampaignExperiment, CampaignTally, RunOrder
from hulldown_core.lab.changes import has_new_issues
from hulldown_core.lab.handicaps import Handicap, campaign_ladders, mission_ladder
from hulldown_core.lab.mission_rosters import RosterFielding
from hulldown_core.lab.verdict import FAIR, even_share, shares, tilt_of
from hulldown_core.simulation.rates import Rate
from hulldown_core.text import Message, msg

EVEN_ENOUGH: Final = 0.05
LEAST_GAIN: Final = 0.02  # of unfairness, for a change to be worth offering
MISSIONS_TRIED: Final = 2  # for a handicap in one mission that evens the whole campaign

# In full sets of runs
GAMES_A_RUNG: Final = 0.5  # single games of one mission
THEIR_COST: Final = 0.15  # for the progress bar
RUNS_A_RUNG: Final = 0.3
USUAL_SEARCH: Final = 6.0  # of the whole campaign's ladders, for the progress bar
WHOLE_BALANCING: Final = USUAL_SEARCH + WHOLE_VERDICT


class CampaignRemedy(NamedTuple):
    """What the search found. There are no handicaps if none is needed, or none helps."""

    before: CampaignFindings
    handicaps: Sequence[Handicap] = ()
    after: CampaignFindings | None = None  # with best replies of its own, from seeds that the search never saw

    @property
    def outcome(self) -> CampaignFindings:
        """The verdict on the campaign as the search leaves it."""
        return self.after or self.before

    def applied_to(self, campaign: Campaign) -> Campaign:
        for handicap in self.handicaps:
            campaign = handicap.apply(campaign)
        return campaign

    def words(self) -> list[Message]:
        """The headline first. The doubts are not among them."""
        before = self.before.judgement.words
        if after := self.after:
            return [
                msg("{sentences: }", sentences=[handicap.words for handicap in self.handicaps]),
                msg("With it, on {n} fresh campaigns: {verdict}", n=after.tally.runs, verdict=after.judgement.words),
                *(result.words for result in after.teams()),
                *(result.words for result in after.missions()),
                msg("Without it: {verdict}", verdict=before),
            ]
        if _needs_no_change(self.before):
            return [msg("It is as even as this many games can show, so there is nothing to change."), before]
        return [msg("No handicap makes it fairer. Ask Why?, and try other branches or endings."), before]


def balance_campaign(
    campaign: Campaign, experiment: CampaignExperiment, before: CampaignFindings | None = None
) -> CampaignRemedy:
    """Evens each unfair mission with the rosters that reach it, then the whole, and gives that a verdict of its own."""
    experiment.expect(WHOLE_BALANCING + (0 if before else WHOLE_VERDICT))
    before = before or examine_campaign(campaign, experiment)
    if _needs_no_change(before):
        return CampaignRemedy(before)

    search = _HandicapSearch(campaign, before, experiment)
    for result in _unfair_missions(before):
        search.even_mission(result)
    search.even_campaign()
    if not search.handicaps:
        return CampaignRemedy(before)

    experiment.expect(WHOLE_VERDICT)
    after = examine_campaign(search.campaign, experiment, "confirmation")
    if _unfairness(campaign, after.tally) > _unfairness(campaign, before.tally) - LEAST_GAIN:
        return CampaignRemedy(before)
    return CampaignRemedy(before, search.handicaps, after)


def _unfair_missions(findings: CampaignFindings) -> list[MissionResult]:
    return [result for result in findings.missions() if result.judgement.kind in ("favoured", "lopsided")]


def _is_even(rates: Mapping[int, Rate]) -> bool:
    """Or too nearly so for these runs to tell."""
    return rates[0].games > 0 and tilt_of(rates) <= max(EVEN_ENOUGH, min(FAIR, rates[0].margin))


def _needs_no_change(findings: CampaignFindings) -> bool:
    return _is_even(findings.shares) and not _unfair_missions(findings)


def _unfairness(campaign: Campaign, tally: CampaignTally) -> float:
    """Its tilt, and as much as an average game of it is beyond fair."""
    beyond_fair = 0.0
    for mission in campaign.missions:
        rates = mission_shares(campaign, tally, mission)
        if len(rates) > 1:
            beyond_fair += tally.games(mission.id) * max(0, tilt_of(rates) - FAIR)
    return tilt_of(faction_shares(campaign, tally)) + beyond_fair / max(1, tally.branches.total())


def _weakest(rates: Mapping[int, Rate]) -> int:
    return min(rates, key=lambda faction: rates[faction].share)


class _HandicapSearch:
    """Its games are played with the tactics of the first verdict. Each handicap is tried on top of those before it."""

    def __init__(self, campaign: Campaign, before: CampaignFindings, experiment: CampaignExperiment) -> None:
        self.campaign = campaign
        self.handicaps: list[Handicap] = []
        self._before = before
        self._experiment = experiment
        self._issues = plan_issues(campaign, experiment.base)

    def _take(self, handicap: Handicap) -> None:
        self.handicaps.append(handicap)
        self.campaign = handicap.apply(self.campaign)

    def even_mission(self, result: MissionResult) -> None:
        """By games of that mission alone."""
        experiment, mission_id = self._experiment, result.mission.id
        tables = self._before.played.snapshots(mission_id)
        mixes = self._before.replies.get(mission_id)
        if not mixes:
            return

        def play(campaign: Campaign) -> dict[int, Rate]:
            mission = campaign.nodes[mission_id]
            assert isinstance(mission, Chapter)
            scenario = scenario_of(campaign, mission)
            games = experiment.for_mission(scenario, RosterFielding(campaign, tables), experiment.games, THEIR_COST)
            tally = games.run_one(games.rota(scenario, mixes), f"scouting {mission_id}", GAMES_A_RUNG)
            return {seats_of(scenario)[team]: rate for team, rate in shares(scenario, tally).items()}

        weakest = _weakest({team.team: team.rate for team in result.teams})
        ladder = mission_ladder(self.campaign, result.mission, self.campaign.faction_ids[weakest], experiment.base)
        if handicap := self._nearest_rung(ladder, weakest, play, tilt_of(play(self.campaign))):
            self._take(handicap)

    def even_campaign(self) -> None:
        """By whole runs. The best rung of each ladder plays a full set, and so does the campaign without any."""
        experiment = self._experiment

        def runs(campaign: Campaign, stage: str, share: float) -> CampaignTally:
            return experiment.all_runs(RunOrder(campaign, self._before.replies), stage, share).tally

        def scout(campaign: Campaign) -> dict[int, Rate]:
            return faction_shares(campaign, runs(campaign, "scouting", RUNS_A_RUNG))

        experiment.expect(WHOLE_BALANCING)
        as_it_is = runs(self.campaign, "final", 1)
        rates = faction_shares(self.campaign, as_it_is)
        if _is_even(rates):
            return
        weakest = _weakest(rates)
        to_beat = tilt_of(scout(self.campaign))
        best, least = None, _unfairness(self.campaign, as_it_is) - LEAST_GAIN
        for ladder in self._ladders(weakest, as_it_is):
            if handicap := self._nearest_rung(ladder, weakest, scout, to_beat):
                tally = runs(handicap.apply(self.campaign), "final", 1)
                if (unfairness := _unfairness(self.campaign, tally)) < least:
                    best, least = handicap, unfairness
                if least <= EVEN_ENOUGH:
                    break
        if best:
            self._take(best)

    def _ladders(self, weakest: int, tally: CampaignTally) -> list[list[Handicap]]:
        """Those over several missions, and those of the missions in which the faction loses most games."""
        campaign = self.campaign
        faction = campaign.faction_ids[weakest]
        played = [mission for mission in campaign.missions if tally.games(mission.id)]
        to_come = [mission for mission in played if self._is_allowed(self._ladder(mission, faction)[:1])]
        worst = sorted(to_come, key=lambda mission: tally.branches[mission.id, faction] - tally.games(mission.id))
        single = [self._ladder(mission, faction) for mission in worst[:MISSIONS_TRIED]]
        return [*campaign_ladders(campaign, faction, to_come), *single]

    def _ladder(self, mission: Chapter, faction: str) -> list[Handicap]:
        return mission_ladder(self.campaign, mission, faction, self._experiment.base)

    def _is_allowed(self, handicaps: Sequence[Handicap]) -> bool:
        """Not if there are none, or if one would upset a run that is under way."""
        after = [plan_issues(handicap.apply(self.campaign), self._experiment.base) for handicap in handicaps]
        return bool(after) and not any(has_new_issues(issues, self._issues) for issues in after)

    def _nearest_rung(
        self, ladder: Sequence[Handicap], weakest: int, play: Callable[[Campaign], dict[int, Rate]], to_beat: float
    ) -> Handicap | None:
        """Halves its way to where the weakest faction draws level, and takes the better rung there, if that helps."""

        @cache
        def rates(rung: int) -> dict[int, Rate]:
            return play(ladder[rung].apply(self.campaign))

        def is_enough(rung: int) -> bool:
            return rates(rung)[weakest].share >= even_share(len(rates(rung)))

        if not ladder:
            return None
        enough = bisect.bisect_left(range(len(ladder) - 1), True, key=is_enough)
        rung = min(range(max(0, enough - 1), enough + 1), key=lambda rung: tilt_of(rates(rung)))
        helps = tilt_of(rates(rung)) < to_beat - LEAST_GAIN
        return ladder[rung] if helps and self._is_allowed([ladder[rung]]) else None
