"""Searching for the one change that brings a mission nearest to even."""

import heapq
from collections.abc import Callable
from functools import cache
from typing import Final, NamedTuple

from hulldown_core.documents import Scenario
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.ladders import Change, Ladder, ladders
from hulldown_core.lab.verdict import even_share, judge, shares, tilt
from hulldown_core.simulation.tally import Tally
from hulldown_core.text import Message, msg

EVEN_ENOUGH: Final = 0.03
LEAST_GAIN: Final = 0.01  # of tilt, for a change to be worth offering
FINALISTS: Final = 6  # the changes that play in the heats
IN_THE_FINAL: Final = 2

# In full runs
SCOUTING: Final = 0.15  # for each rung that is tried
HEATS: Final = 0.5  # for each finalist
WHOLE_SEARCH: Final = 9  # a first guess, for the progress bar


class Remedy(NamedTuple):
    """What the search found. There is no change if none is needed, or none helps."""

    before: Tally
    change: Change | None = None
    after: Tally | None = None  # from seeds that the search never saw


class Candidate(NamedTuple):
    """A change, and how far it puts the weakest team above an even share."""

    change: Change
    lead: float

    def distance_from_even(self) -> float:
        return abs(self.lead)


class Finalist(NamedTuple):
    """A change, and all the games that it has played since scouting."""

    change: Change
    tally: Tally


def find_remedy(scenario: Scenario, experiment: Experiment) -> Remedy:
    """Scouts every ladder with a few games, plays the best changes off, and confirms the winner."""
    experiment.expect(WHOLE_SEARCH)
    before = experiment.run_one(scenario, "before")
    if tilt(scenario, before) <= EVEN_ENOUGH:
        return Remedy(before)

    candidates = _candidates(scenario, before, experiment)
    if not candidates:
        return Remedy(before)
    nearest = heapq.nsmallest(FINALISTS, candidates, key=Candidate.distance_from_even)
    experiment.expect(HEATS * len(nearest) + IN_THE_FINAL + 1)
    winner = _play_off(scenario, nearest, experiment)
    if tilt(scenario, winner.tally) >= tilt(scenario, before) - LEAST_GAIN:
        return Remedy(before)

    after = experiment.run_one(winner.change.scenario, "confirmation")
    return Remedy(before, winner.change, after)


def _candidates(scenario: Scenario, before: Tally, experiment: Experiment) -> list[Candidate]:
    rates = shares(scenario, before)
    weakest = min(rates, key=lambda team: rates[team].share)

    def lead_in(tally: Tally) -> float:
        return shares(scenario, tally)[weakest].share - even_share(len(rates))

    def try_out(change: Change) -> Candidate:
        tally = experiment.run_one(change.scenario, "scouting", SCOUTING)
        return Candidate(change, lead_in(tally))

    candidates: list[Candidate] = []
    for ladder in ladders(scenario, weakest, experiment.base):
        candidates += _scout(ladder, lead_in(before), try_out)
    return candidates


def _scout(ladder: Ladder, lead_before: float, try_out: Callable[[Change], Candidate]) -> list[Candidate]:
    """Halves its way to where the lead changes sign, and returns the rungs about there."""
    if not ladder:
        return []

    @cache
    def candidate(rung: int) -> Candidate:
        return try_out(ladder[rung])

    def falls_short(rung: int) -> bool:
        return candidate(rung).lead * lead_before > 0

    top = len(ladder) - 1
    if falls_short(top):
        return [candidate(top)]
    # `bisect` rounds its middle the other way, and as leads are noisy, a seed's answer depends on the rungs tried.
    short = -1  # the mission as it is
    enough = top
    while enough - short > 1:
        middle = (short + enough) // 2
        if falls_short(middle):
            short = middle
        else:
            enough = middle
    first = max(0, short - 1)
    last = min(top, enough + 1)
    return [candidate(rung) for rung in range(first, last + 1)]


def _play_off(scenario: Scenario, candidates: list[Candidate], experiment: Experiment) -> Finalist:
    """The one that is nearest to even, after heats and a final."""
    finalists = [Finalist(candidate.change, Tally()) for candidate in candidates]
    for stage, share in (("heats", HEATS), ("final", 1.0)):
        tallies = experiment.run([finalist.change.scenario for finalist in finalists], stage, share)
        for finalist, tally in zip(finalists, tallies, strict=True):
            finalist.tally.add(tally)
        finalists = heapq.nsmallest(IN_THE_FINAL, finalists, key=lambda finalist: tilt(scenario, finalist.tally))
    return finalists[0]


def remedy_words(scenario: Scenario, remedy: Remedy) -> list[Message]:
    """The headline first."""
    if remedy.change and remedy.after:
        before = judge(scenario, remedy.before).words
        after = judge(scenario, remedy.after).words
        return [
            remedy.change.words,
            msg("With it, on {n} fresh games: {verdict}", n=remedy.after.games, verdict=after),
            msg("Without it: {verdict}", verdict=before),
        ]
    if tilt(scenario, remedy.before) <= EVEN_ENOUGH:
        return [msg("It is as even as this many games can show, so there is nothing to change.")]
    return [msg("No change of points, limit or target brings it nearer to even. Try the terrain or the deployment.")]
