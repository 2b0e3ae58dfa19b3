"""What the organiser does to a round: storing its tables, changing them, and saying who is here."""

from hulldown_core.campaign.history import History, history
from hulldown_core.campaign.matching import Seating, best_tables
from hulldown_core.campaign.pairings import fresh_tables, meetings_before, round_tables, seating_of
from hulldown_core.campaign.rule_changes import rules_of
from hulldown_core.campaign.run_state import RunState
from hulldown_core.documents import Campaign
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.run import RoundPlan
from hulldown_core.text import UserError, msg


def stored(before: History, edited: Campaign, base: Catalog) -> Campaign:
    """An edit to a run, with the tables and rules of its rounds written down, as they were before it and are after."""
    if edited.run is None:
        return edited
    if before.now.campaign.run:
        own = before.now.campaign.run.rounds
        kept = [plan for plan in _plans(before.now) if plan not in own]
        changed_by_the_edit = [plan for plan in edited.run.rounds if plan not in own]
        edited = _with_plans(edited, [*kept, *changed_by_the_edit])
    after = history(edited, base, before).now
    if _only_attendance_differs(before.now, after):
        after = after._replace(campaign=_paired_for_those_here(after))
    return _with_plans(after.campaign, _plans(after))


def _plans(run: RunState) -> list[RoundPlan]:
    """This round's as it stands, and one for each earlier round that has none."""
    assert run.campaign.run is not None
    known = {plan.round: plan for plan in run.campaign.run.rounds}
    plans: list[RoundPlan] = []
    for number, played in enumerate(run.path, 1):
        if number not in known:
            tables = tuple(seating_of(run, result.players) for result in played.results)
            plans.append(RoundPlan(round=number, tables=tables, rules=rules_of(run.campaign, played.mission)))
    if run.mission:
        plan = known.get(run.round) or RoundPlan(round=run.round, tables=())
        seatings = [table.players for table in round_tables(run)]
        plans.append(plan.changed(tables=seatings, rules=rules_of(run.campaign, run.mission)))
    return plans


def _with_plans(campaign: Campaign, plans: list[RoundPlan]) -> Campaign:
    assert campaign.run is not None
    by_round = {plan.round: plan for plan in (*campaign.run.rounds, *plans)}
    return campaign.changed(run=campaign.run.changed(rounds=[by_round[number] for number in sorted(by_round)]))


def _only_attendance_differs(before: RunState, after: RunState) -> bool:
    same_round = before.round == after.round and not after.results
    return same_round and before.players_by_faction() != after.players_by_faction()


def _paired_for_those_here(run: RunState) -> Campaign:
    """Tables stay where that is as fair, and always if the organiser chose them."""
    assert run.campaign.run is not None
    plan = run.campaign.run.plan(run.round)
    benches = list(run.players_by_faction().values())
    if plan is None or plan.by_hand or not benches:
        return run.campaign
    best = best_tables(benches, meetings_before(run, run.round), liked=plan.tables)
    new = [table for table in best if table not in plan.tables]
    in_place = [table if table in best else new.pop(0) for table in plan.tables if table in best or new]
    return _with_tables(run, in_place + new, by_hand=False)


def _with_tables(run: RunState, tables: list[Seating], by_hand: bool) -> Campaign:
    return _with_plans(run.campaign, [RoundPlan(round=run.round, tables=tuple(tables), by_hand=by_hand)])


def swapped(run: RunState, one: str, other: str) -> Campaign:
    """Two players of a faction change places, at tables or on the bench. Raises UserError."""
    for player in (one, other):
        if run.has_played(player):
            raise UserError(msg("{player} has already played in this round.", player=run.rosters[player].player.name))
    if not any(one in bench and other in bench for bench in run.players_by_faction().values()):
        raise UserError(msg("A table needs one player from each faction."))
    exchange = {one: other, other: one}
    tables = [tuple(exchange.get(player, player) for player in table.players) for table in round_tables(run)]
    return _with_tables(run, tables, by_hand=True)


def paired_again(run: RunState) -> Campaign:
    """The tables still to play, as if nobody had chosen them."""
    played = [table.players for table in round_tables(run) if table.result]
    benches = list(run.players_by_faction().values())
    if played or not benches:
        return _with_tables(run, played, by_hand=False)
    return _with_tables(run, fresh_tables(benches, run.round, meetings_before(run, run.round)), by_hand=False)
