"""A run, replayed. Each entry applies wholly, or is set aside with its reason and changes nothing."""

from collections import Counter
from typing import NamedTuple

from hulldown_core.campaign.battles import battle_outcomes
from hulldown_core.campaign.graph import outcomes
from hulldown_core.campaign.rosters import Roster, after_battle, after_refit
from hulldown_core.campaign.run_state import PlayedRound, RunState, leaders
from hulldown_core.checks import Issue
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import DRAW, FAILED, Chapter
from hulldown_core.documents.carry_over import CarryOver
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.run import Entry, GameResult, Refit, Seat
from hulldown_core.text import Message, UserError, msg


class HistoryStep(NamedTuple):
    """One entry, with the run on either side of it, and why it was set aside if it was.

    Histories share their steps, so only the campaign of `History.now` is sure to hold the latest entries.
    """

    entry: Entry
    before: RunState
    after: RunState
    objection: Message | None


class History(NamedTuple):
    """Every step of a run, and where it stands after them."""

    steps: list[HistoryStep]
    now: RunState

    @property
    def open_end(self) -> int:
        """Where a new entry goes: ahead of any that were set aside, which may then count again."""
        end = len(self.steps)
        while end and self.steps[end - 1].objection:
            end -= 1
        return end


def history(campaign: Campaign, base: Catalog, known: History | None = None) -> History:
    """Replays the campaign's run. Given the history from before an edit, it starts at the first entry that differs."""
    now = RunState.opening(campaign, base)
    entries = campaign.run.entries if campaign.run else ()
    steps: list[HistoryStep] = []
    if known and _same_but_for_entries(known.now, now):
        steps = _leading_steps(known, entries)
    if steps:
        now = steps[-1].after._replace(campaign=campaign)
    for entry in entries[len(steps) :]:
        try:
            steps.append(HistoryStep(entry, now, applied(now, entry), None))
        except UserError as error:
            steps.append(HistoryStep(entry, now, now, error.message))
        now = steps[-1].after
    return History(steps, now)


def _same_but_for_entries(one: RunState, other: RunState) -> bool:
    def setting(run: RunState) -> tuple[object, ...]:
        players = [roster.player for roster in run.rosters.values()]
        return run.catalog, players, run.campaign.model_copy(update={"run": None})

    return setting(one) == setting(other)


def _leading_steps(known: History, entries: tuple[Entry, ...]) -> list[HistoryStep]:
    """As far as the entries are the very same."""
    for index, (step, entry) in enumerate(zip(known.steps, entries, strict=False)):
        if step.entry is not entry:
            return known.steps[:index]
    return known.steps[: len(entries)]


def spliced(campaign: Campaign, place: slice, *entries: Entry) -> Campaign:
    """With these entries in place of some of the run's."""
    assert campaign.run is not None
    edited = list(campaign.run.entries)
    edited[place] = entries
    return campaign.changed(run=campaign.run.changed(entries=edited))


def applied(run: RunState, entry: Entry) -> RunState:
    """The run after one more entry. Raises UserError if the entry does not fit."""
    mission = run.mission
    if run.place is None:
        raise UserError(msg("There was no mission next."))
    if mission is None:
        raise UserError(msg("The campaign had ended by then."))
    if isinstance(entry, GameResult) and entry.mission != mission.id:
        raise UserError(msg("The mission to play then was {mission}.", mission=mission.label))
    if entry.round != run.round:
        raise UserError(msg("It is for round {n}, but the run was in round {now}.", n=entry.round, now=run.round))
    if isinstance(entry, Refit):
        return _apply_refit(run, entry)
    if isinstance(entry, GameResult):
        run = _apply_result(run, mission, entry)
        if len(run.results) < run.tables:
            return run
    return _next_round(run, mission)


def _roster(run: RunState, player: str) -> Roster:
    if player not in run.rosters:
        raise UserError(msg("The run has no player “{id}”.", id=player))
    return run.rosters[player]


def refit_faults(run: RunState, refitted: Roster) -> list[Issue]:
    """Why a refit that gives this roster is not allowed."""
    faults = run.faults(refitted)
    if refitted.budget < 0:
        overdrawn = msg("The repairs cost {n} more than the budget has.", n=-refitted.budget)
        return [Issue("over-limit", overdrawn), *faults]
    return faults


def _apply_refit(run: RunState, refit: Refit) -> RunState:
    roster = after_refit(_roster(run, refit.player), refit, run.campaign.carry_over, run.catalog)
    if faults := refit_faults(run, roster):
        raise UserError(faults[0].message)
    return run._replace(rosters={**run.rosters, refit.player: roster})


def _apply_result(run: RunState, mission: Chapter, result: GameResult) -> RunState:
    factions = [_roster(run, seat.player).player.faction for seat in result.seats]
    if sorted(factions) != sorted(run.players_by_faction()):
        raise UserError(msg("A table needs one player from each faction."))
    possible = battle_outcomes(run)
    if result.outcome not in possible:
        raise UserError(msg("This game cannot have that outcome."))

    rules = run.campaign.carry_over
    rosters = dict(run.rosters)
    # A faction with no player scores too, as the opposition.
    earned = {faction: points_for(faction, result.outcome, rules) for faction in run.points if faction in possible}
    for seat, faction in zip(result.seats, factions, strict=True):
        if run.has_played(seat.player):
            raise UserError(msg("{player} has already played in this round.", player=rosters[seat.player].player.name))
        if rules.scores:
            earned[faction] += seat.score
        rosters[seat.player] = roster_after(run, mission, seat, result.outcome, earned[faction])
    points = {faction: total + earned.get(faction, 0) for faction, total in run.points.items()}
    return run._replace(rosters=rosters, points=points, results=(*run.results, result))


def points_for(faction: str, outcome: str, rules: CarryOver) -> int:
    if outcome == faction:
        return rules.win
    return rules.draw if outcome == DRAW else rules.loss


def roster_after(run: RunState, mission: Chapter, seat: Seat, outcome: str, points: int) -> Roster:
    rules = run.campaign.carry_over
    roster = run.rosters[seat.player]
    faction = roster.player.faction
    if run.campaign.roster_side(mission, faction):
        roster = after_battle(roster, seat, rules, run.catalog)
    return roster._replace(
        points=roster.points + points,
        record=roster.record.after(outcome, faction),
        command_points=seat.command_points if rules.command_points else 0,
    )


def round_outcome(results: tuple[GameResult, ...], possible: list[str]) -> str:
    """Whatever happened at most tables, draws aside. A tie is a draw, or where there can be none, a failure."""
    counts = Counter(result.outcome for result in results if result.outcome != DRAW)
    commonest = leaders(counts)
    if len(commonest) == 1:
        return commonest[0]
    return DRAW if DRAW in possible else FAILED


def _next_round(run: RunState, mission: Chapter) -> RunState:
    if not run.results:
        raise UserError(msg("A round needs at least one result."))
    campaign = run.campaign
    rules = campaign.carry_over
    outcome = round_outcome(run.results, outcomes(campaign, mission))
    rosters = {
        name: roster._replace(budget=max(rules.least_budget, roster.budget + rules.growth), at_home=frozenset())
        for name, roster in run.rosters.items()
    }
    return run._replace(
        place=campaign.nodes.get(mission.link(outcome).to or ""),
        rosters=rosters,
        round=run.round + 1,
        results=(),
        path=(*run.path, PlayedRound(mission, outcome, run.results)),
        trailing=frozenset(run.points).difference(leaders(run.points)),
    )
