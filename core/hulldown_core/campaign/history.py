"""A run, replayed. Each entry applies wholly, or is set aside with its reason and changes nothing."""

from collections import Counter
from typing import NamedTuple

from hulldown_core.campaign.battles import battle_outcomes, brings_roster
from hulldown_core.campaign.graph import outcomes
from hulldown_core.campaign.rosters import Roster, after_battle, after_refit
from hulldown_core.campaign.run_state import RunState
from hulldown_core.checks import Issue
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import DRAW, FAILED, Chapter
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.run import Entry, GameResult, Refit, Seat
from hulldown_core.text import Message, UserError, msg


class HistoryStep(NamedTuple):
    entry: Entry
    before: RunState
    after: RunState
    objection: Message | None


class History(NamedTuple):
    steps: list[HistoryStep]
    now: RunState

    @property
    def open_end(self) -> int:
        """Where a new entry goes: ahead of any that were set aside, which may then count again."""
        return max((index for index, step in enumerate(self.steps, 1) if not step.objection), default=0)


def history(campaign: Campaign, base: Catalog) -> History:
    steps: list[HistoryStep] = []
    now = RunState.opening(campaign, base)
    for entry in campaign.run.entries if campaign.run else ():
        try:
            steps.append(HistoryStep(entry, now, applied(now, entry), None))
        except UserError as error:
            steps.append(HistoryStep(entry, now, now, error.message))
        now = steps[-1].after
    return History(steps, now)


def spliced(campaign: Campaign, place: slice, *entries: Entry) -> Campaign:
    """With these entries in place of some of the run's."""
    assert campaign.run is not None
    edited = list(campaign.run.entries)
    edited[place] = entries
    return campaign.changed(run=campaign.run.changed(entries=edited))


def applied(standing: RunState, entry: Entry) -> RunState:
    """Raises UserError."""
    mission = standing.mission
    if mission is None:
        raise UserError(msg("The campaign had ended by then.") if standing.place else msg("There was no mission next."))
    if isinstance(entry, GameResult) and entry.mission != mission.id:
        raise UserError(msg("The mission to play then was {mission}.", mission=mission.label))
    if entry.round != standing.round:
        raise UserError(msg("It is for round {n}, but the run was in round {now}.", n=entry.round, now=standing.round))
    if isinstance(entry, Refit):
        return _refitted(standing, entry)
    if isinstance(entry, GameResult):
        standing = _scored(standing, mission, entry)
        if len(standing.results) < standing.tables:
            return standing
    return _next_round(standing, mission)


def _roster(standing: RunState, player: str) -> Roster:
    if player not in standing.rosters:
        raise UserError(msg("The run has no player “{id}”.", id=player))
    return standing.rosters[player]


def refit_faults(standing: RunState, refitted: Roster) -> list[Issue]:
    overdrawn = msg("The repairs cost {n} more than the budget has.", n=-refitted.budget)
    return [Issue("over-limit", overdrawn)] * (refitted.budget < 0) + standing.faults(refitted)


def _refitted(standing: RunState, refit: Refit) -> RunState:
    roster = after_refit(_roster(standing, refit.player), refit, standing.campaign.carry_over, standing.catalog)
    for fault in refit_faults(standing, roster):
        raise UserError(fault.message)
    return standing._replace(rosters={**standing.rosters, refit.player: roster})


def _scored(standing: RunState, mission: Chapter, result: GameResult) -> RunState:
    rules, rosters = standing.campaign.carry_over, dict(standing.rosters)
    factions = [_roster(standing, seat.player).player.faction for seat in result.seats]
    if sorted(factions) != sorted(standing.benches()):
        raise UserError(msg("A table needs one player from each faction."))
    possible = battle_outcomes(standing)
    if result.outcome not in possible:
        raise UserError(msg("This game cannot have that outcome."))

    def share(faction: str) -> int:
        """Which of won, drawn and lost."""
        return 0 if result.outcome == faction else 1 if result.outcome == DRAW else 2

    earned = {f: (rules.win, rules.draw, rules.loss)[share(f)] for f in standing.points if f in possible}
    for seat, faction in zip(result.seats, factions, strict=True):
        if standing.has_played(seat.player):
            raise UserError(msg("{player} has already played in this round.", player=rosters[seat.player].player.name))
        earned[faction] += seat.score * rules.scores
        rosters[seat.player] = _played(standing, mission, seat, share(faction), earned[faction])
    points = {faction: total + earned.get(faction, 0) for faction, total in standing.points.items()}
    return standing._replace(rosters=rosters, points=points, results=(*standing.results, result))


def _played(standing: RunState, mission: Chapter, seat: Seat, share: int, points: int) -> Roster:
    rules, roster = standing.campaign.carry_over, standing.rosters[seat.player]
    if brings_roster(standing.campaign, mission, roster.player.faction):
        roster = after_battle(roster, seat, rules, standing.catalog)
    won, drawn, lost = (count + (index == share) for index, count in enumerate(roster.record))
    carried = seat.command_points * rules.command_points
    return roster._replace(points=roster.points + points, record=(won, drawn, lost), command_points=carried)


def round_outcome(results: tuple[GameResult, ...], possible: list[str]) -> str:
    """Whatever happened at most tables, draws aside. A tie is a draw, or where there can be none, a failure."""
    counts = Counter(result.outcome for result in results if result.outcome != DRAW)
    leaders = [outcome for outcome, count in counts.items() if count == max(counts.values())]
    return leaders[0] if len(leaders) == 1 else DRAW if DRAW in possible else FAILED


def _next_round(standing: RunState, mission: Chapter) -> RunState:
    if not standing.results:
        raise UserError(msg("A round needs at least one result."))
    campaign, rules = standing.campaign, standing.campaign.carry_over
    outcome = round_outcome(standing.results, outcomes(campaign, mission))
    rosters = {
        name: roster._replace(budget=max(rules.least_budget, roster.budget + rules.growth))
        for name, roster in standing.rosters.items()
    }
    return standing._replace(
        place=campaign.nodes.get(mission.link(outcome).to or ""),
        rosters=rosters,
        round=standing.round + 1,
        results=(),
        path=(*standing.path, (mission, outcome)),
        trailing=frozenset(f for f, points in standing.points.items() if points < max(standing.points.values())),
    )
