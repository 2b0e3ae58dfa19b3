"""The verdict on a campaign: some runs to find the rosters, each mission's best replies with those, and a full set."""

from collections import deque
from collections.abc import Iterator
from typing import Final

from hulldown_core.campaign.checks import plan_issues
from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.graph import seats_of
from hulldown_core.checks import ranked
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Chapter
from hulldown_core.documents.catalog import Catalog
from hulldown_core.lab.campaign_findings import CampaignFindings
from hulldown_core.lab.campaigns import CampaignExperiment, PlayedRuns, RunOrder
from hulldown_core.lab.doubts import issue_doubts
from hulldown_core.lab.examination import examine
from hulldown_core.lab.experiment import FEWEST_GAMES
from hulldown_core.lab.findings import Findings
from hulldown_core.lab.mission_rosters import RosterFielding
from hulldown_core.lab.verdict import Doubt
from hulldown_core.text import msg

# In full sets of runs
FIRST_LOOK: Final = 0.2
SEARCHES: Final = 2.0  # of all the missions together
WHOLE_VERDICT: Final = FIRST_LOOK + SEARCHES + 1

SEARCH_SIZE: Final = 0.6  # games in a full run of a mission's examination, for each time that the runs would play it
OFTEN: Final = 0.2  # of the runs, for a mission's doubt to be the campaign's, or its own failure to end
NEWS: Final = 1.15  # the figures are given again when their runs have grown by this factor

# The issues of a campaign's plan with which its runs are not the ones that people will play.
GRAVE_ISSUES: Final = frozenset({"leads-nowhere", "no-way-out", "mission-incomplete", "budget-too-small"})


def examine_campaign(campaign: Campaign, experiment: CampaignExperiment, stage: str = "") -> CampaignFindings:
    """A stage gives it seeds of its own."""
    (findings,) = deque(firming_campaign(campaign, experiment, stage), maxlen=1)
    return findings


def firming_campaign(campaign: Campaign, experiment: CampaignExperiment, stage: str = "") -> Iterator[CampaignFindings]:
    """The findings again and again. Only the last are final, and the search never sees their games."""
    experiment.expect_at_least(WHOLE_VERDICT)
    for first_look in _news(experiment.runs(RunOrder(campaign), f"{stage}first look", FIRST_LOOK)):
        yield CampaignFindings(campaign, first_look)

    examined = {}
    for mission in campaign.missions:
        if first_look.snapshots(mission.id) and max(seats_of(mission.scenario)) < len(campaign.factions):
            examined[mission.id] = _examine_mission(campaign, mission, first_look, experiment, stage)

    findings = CampaignFindings(campaign, first_look, examined)
    for played in _news(experiment.runs(RunOrder(campaign, findings.replies), stage)):
        findings = findings._replace(played=played)
        if played.tally.runs >= first_look.tally.runs:
            yield findings
    doubts = sorted(_doubts(findings, experiment.base), key=lambda doubt: not doubt.overturns)
    yield findings._replace(doubts=doubts, is_final=True)


def _news(growing: Iterator[PlayedRuns]) -> Iterator[PlayedRuns]:
    """Copies of a result as it grows, and of the whole."""
    told = 0
    for played in growing:
        if played.tally.runs >= NEWS * told:
            told = played.tally.runs
            yield PlayedRuns(played.tally.copy(), dict(played.arrivals))
    if played.tally.runs > told:
        yield played


def _examine_mission(
    campaign: Campaign, mission: Chapter, first_look: PlayedRuns, experiment: CampaignExperiment, stage: str
) -> Findings:
    """It gets games in proportion to how often it is played."""
    tally = first_look.tally
    games = max(FEWEST_GAMES, round(SEARCH_SIZE * experiment.games * tally.reached(mission.id).share))
    scenario = scenario_of(campaign, mission)
    fielding = RosterFielding(campaign, first_look.snapshots(mission.id))
    share = SEARCHES * tally.visits[mission.id] / max(1, tally.visits.total())
    return examine(scenario, experiment.for_mission(scenario, fielding, games, share), f"{stage}{mission.id}")


def _doubts(findings: CampaignFindings, base: Catalog) -> Iterator[Doubt]:
    campaign, tally = findings.campaign, findings.tally
    for doubt in issue_doubts(ranked(plan_issues(campaign.changed(run=None), base))):
        yield doubt._replace(overturns=doubt.code in GRAVE_ISSUES)
    if tally.unfinished:
        words = msg("{n} {n:run|runs} reached no ending.", n=tally.unfinished)
        yield Doubt("unfinished", words, tally.unfinished >= OFTEN * tally.runs)
    if never_reached := [node.label for node_id, node in campaign.nodes.items() if not tally.reached(node_id).part]:
        yield Doubt("never-reached", msg("Never reached: {names}.", names=never_reached), overturns=False)

    for result in findings.missions():
        mission = result.mission
        is_common = tally.reached(mission.id).share >= OFTEN
        for doubt in _mission_doubts(findings, mission):
            words = msg("{file}: {cause}", file=mission.label, cause=doubt.message)
            yield Doubt(doubt.code, words, doubt.overturns and is_common)
        if result.judgement.kind in ("lopsided", "undecided"):
            yield Doubt(f"mission-{result.judgement.kind}", result.words, overturns=False)


def _mission_doubts(findings: CampaignFindings, mission: Chapter) -> Iterator[Doubt]:
    """Its lesser doubts are left to its own verdict."""
    if examined := findings.examined.get(mission.id):
        yield from (doubt for doubt in examined.doubts if doubt.overturns or doubt.code == "not-simulated")
    if forfeits := findings.tally.forfeits[mission.id]:
        share = 100 * forfeits / findings.tally.games(mission.id)
        yield Doubt("forfeits", msg("In {n:.0f}% of games, a side had no tank to field.", n=share), overturns=False)
