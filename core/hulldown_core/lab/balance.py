"""Searching for the one change that brings a mission nearest to even."""

import bisect
import heapq
from collections.abc import Callable, Sequence
from functools import cache, partial
from itertools import islice
from typing import Final, NamedTuple

from hulldown_core.checks import check
from hulldown_core.documents import Scenario
from hulldown_core.lab.changes import Change, Ladder, has_new_issues
from hulldown_core.lab.doubts import design_doubts, opening_edge
from hulldown_core.lab.examination import USUAL_RUNS, examine
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.findings import Findings
from hulldown_core.lab.handicaps import on_top_of_the_budget
from hulldown_core.lab.ladders import ladders
from hulldown_core.lab.verdict import even_share, judge, shares, tilt
from hulldown_core.simulation.games import Rota
from hulldown_core.simulation.tally import Tally
from hulldown_core.text import Message, msg

EVEN_ENOUGH: Final = 0.03
NEAR_ENOUGH: Final = 0.05  # for a confirmed change to end the search
LEAST_GAIN: Final = 0.02  # of tilt, for a change to be worth offering
COST_OF_A_DOUBT: Final = 0.1  # in tilt: a change that makes the goal idle, say, has not mended the mission
FAIR_OPENING: Final = 0.15  # what it may be worth to attack or to begin
FINALISTS: Final = 6  # the changes that play in the heats
IN_THE_FINAL: Final = 2
ATTEMPTS: Final = 2

# In full runs
SCOUTING: Final = 0.12  # for each rung that is tried
HEATS: Final = 0.4  # for each finalist
PLAY_OFF: Final = HEATS * FINALISTS + IN_THE_FINAL
RUNGS_TRIED: Final = 3  # of an average ladder, for the progress bar
USUAL_LADDERS: Final = 12  # likewise


class Remedy(NamedTuple):
    """What the search found. There is no change if none is needed, or none helps."""

    before: Findings
    change: Change | None = None
    after: Findings | None = None  # with best replies of its own, from seeds that the search never saw

    @property
    def outcome(self) -> Findings:
        """The verdict on the mission as the search leaves it."""
        return self.after or self.before


class Candidate(NamedTuple):
    """A change, the ladder that it is on, and its games with the tactics that the search has in hand."""

    change: Change
    ladder: Ladder
    rota: Rota
    tally: Tally

    def unfairness(self) -> float:
        return _unfairness(self.change.scenario, self.tally)


def find_remedy(
    scenario: Scenario, experiment: Experiment, before: Findings | None = None, in_campaign: bool = False
) -> Remedy:
    """Scouts every ladder with a few games, plays the best changes off, and gives the winner a verdict of its own.

    A side may answer the change with another tactic. Then the best ladders are scouted again, against that.
    """
    scouting = SCOUTING * RUNGS_TRIED
    experiment.expect((1 if before else 2) * USUAL_RUNS + USUAL_LADDERS * scouting + PLAY_OFF)
    before = before or examine(scenario, experiment)
    remedy = Remedy(before)
    if _needs_no_change(before):
        return remedy

    rates = shares(scenario, before.tally)
    weakest = min(rates, key=lambda team: rates[team].share)
    to_scout = [ladder for ladder in ladders(scenario, weakest, experiment.base) if ladder]
    if in_campaign:
        to_scout = [[on_top_of_the_budget(scenario, change) for change in ladder] for ladder in to_scout]
    to_beat = _unfairness(scenario, before.tally) - LEAST_GAIN
    latest = before
    for attempt in range(ATTEMPTS):
        experiment.expect(len(to_scout) * scouting + PLAY_OFF + USUAL_RUNS)
        finalists = _finalists(to_scout, weakest, before, latest, experiment)
        if not finalists:
            break
        winner = _play_off(finalists, experiment)
        if winner.unfairness() >= to_beat:
            break
        latest = examine(winner.change.scenario, experiment, f"confirmation {attempt}")
        unfairness = _unfairness(latest.scenario, latest.tally)
        if unfairness < to_beat:
            remedy, to_beat = Remedy(before, winner.change, latest), unfairness
        if unfairness <= NEAR_ENOUGH or latest.rota.mixes == winner.rota.mixes:
            break
        to_scout = [ladder for ladder in to_scout if any(finalist.ladder is ladder for finalist in finalists)]
    return remedy


def _needs_no_change(findings: Findings) -> bool:
    return _unfairness(findings.scenario, findings.tally) <= EVEN_ENOUGH


def _unfairness(scenario: Scenario, tally: Tally) -> float:
    """Its tilt, and more if it is mostly drawn, if the opening die decides it, or if it is otherwise in doubt."""
    if judge(scenario, tally).kind == "undecided":
        return 1.0
    grave = {doubt.code for doubt in design_doubts(scenario, tally) if doubt.overturns}
    edge, _ = opening_edge(scenario, tally)
    return tilt(scenario, tally) + max(0, abs(edge) - FAIR_OPENING) + COST_OF_A_DOUBT * len(grave)


def _finalists(
    to_scout: Sequence[Ladder], weakest: int, before: Findings, latest: Findings, experiment: Experiment
) -> list[Candidate]:
    """The legal changes that come nearest to even with the latest tactics."""
    scenario = before.scenario
    edge, _ = opening_edge(scenario, before.tally)
    mends_the_opening = abs(edge) - FAIR_OPENING > tilt(scenario, before.tally)

    def is_still_weak(tally: Tally) -> bool:
        if mends_the_opening:
            return opening_edge(scenario, tally)[0] < 0
        return shares(scenario, tally)[weakest].share < even_share(len(set(scenario.teams)))

    def try_out(ladder: Ladder, rung: int) -> Candidate:
        rota = experiment.rota(ladder[rung].scenario, latest.rota.mixes)
        return Candidate(ladder[rung], ladder, rota, experiment.run_one(rota, "scouting", SCOUTING))

    def falls_short(candidate: Candidate) -> bool:
        """A lone player, or whoever opens, may be too strong and not too weak."""
        return is_still_weak(candidate.tally) == is_still_weak(before.tally)

    candidates: list[Candidate] = []
    for ladder in to_scout:
        candidates += _scout(ladder, try_out, falls_short)
    issues = check(scenario, experiment.base)
    ranked = sorted(candidates, key=Candidate.unfairness)
    legal = (one for one in ranked if not has_new_issues(check(one.change.scenario, experiment.base), issues))
    return list(islice(legal, FINALISTS))


def _scout(
    ladder: Ladder, try_out: Callable[[Ladder, int], Candidate], falls_short: Callable[[Candidate], bool]
) -> list[Candidate]:
    """Halves its way to where the lead changes hands, and returns the rungs about there."""
    candidate = cache(partial(try_out, ladder))
    top = len(ladder) - 1
    if falls_short(candidate(top)):
        return [candidate(top)]
    enough = bisect.bisect_left(range(top), True, key=lambda rung: not falls_short(candidate(rung)))
    return [candidate(rung) for rung in range(max(0, enough - 2), min(top, enough + 1) + 1)]


def _play_off(candidates: Sequence[Candidate], experiment: Experiment) -> Candidate:
    """The one that is nearest to even, after heats and a final. Its luck in scouting does not count."""
    finalists = [candidate._replace(tally=Tally()) for candidate in candidates]
    for stage, share in (("heats", HEATS), ("final", 1.0)):
        tallies = experiment.run([finalist.rota for finalist in finalists], stage, share)
        for finalist, tally in zip(finalists, tallies, strict=True):
            finalist.tally.add(tally)
        finalists = heapq.nsmallest(IN_THE_FINAL, finalists, key=Candidate.unfairness)
    return finalists[0]


def remedy_words(remedy: Remedy) -> list[Message]:
    """The headline first. The doubts are not among them."""
    before = remedy.before.judgement.words
    if remedy.change and remedy.after:
        after = remedy.after
        return [
            remedy.change.words,
            msg("With it, on {n} fresh games: {verdict}", n=after.tally.games, verdict=after.judgement.words),
            *(result.words for result in after.teams()),
            msg("Without it: {verdict}", verdict=before),
        ]
    if _needs_no_change(remedy.before):
        return [msg("It is as even as this many games can show, so there is nothing to change."), before]
    return [msg("No single change makes it fairer. Try other goals, or another deployment."), before]
