"""Who plays whom in this round: as the run has it stored, or else as it is worked out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hulldown_core.campaign.matching import Benches, Meetings, Seating, best_tables, rotation
from hulldown_core.campaign.run_state import RunState
from hulldown_core.documents.run import GameResult


class RoundTable(NamedTuple):
    """One table of this round."""

    number: int
    players: Seating
    result: GameResult | None


def pairings(run: RunState) -> list[Seating]:
    """The tables still to play."""
    return [table.players for table in round_tables(run) if table.result is None]


def round_tables(run: RunState) -> list[RoundTable]:
    """All of this round's, played or not."""
    benches = list(run.players_by_faction().values())
    if not benches:
        return []
    results = {seating_of(run, result.players): result for result in run.results}
    if not results and all(len(bench) == 1 for bench in benches):
        return [RoundTable(1, tuple(bench[0] for bench in benches), None)]
    plan = run.campaign.run.plan(run.round) if run.campaign.run else None
    planned = [seating_of(run, table) for table in plan.tables] if plan else _unstored(run, benches, list(results))
    tables = _mended(run, benches, planned, list(results))
    return [RoundTable(number, table, results.get(table)) for number, table in enumerate(tables, 1)]


def sitting_out(run: RunState) -> list[str]:
    """Those who are here, and have a bye."""
    seated = {player for table in round_tables(run) for player in table.players}
    return [player for bench in run.players_by_faction().values() for player in bench if player not in seated]


def seating_of(run: RunState, players: Iterable[str]) -> Seating:
    """In the order of their factions, and without any that the run does not have."""
    factions = run.campaign.faction_ids
    known = [player for player in players if player in run.rosters]
    return tuple(sorted(known, key=lambda player: factions.index(run.rosters[player].player.faction)))


def meetings_before(run: RunState, number: int) -> Meetings:
    meetings = Meetings.none()
    for earlier, played in enumerate(run.path[: number - 1], 1):
        benches = list(run.benches(played.mission, earlier).values())
        meetings.add_round(earlier, benches, (result.players for result in played.results))
    return meetings


def _mended(run: RunState, benches: Benches, planned: Sequence[Seating], played: Sequence[Seating]) -> list[Seating]:
    """Planned tables keep their places. Those whose players are away, or have met others, are paired again."""
    taken = {player for table in played for player in table}
    places: list[Seating | None] = []
    for table in planned:
        fits = len(table) == len(benches) and all(player in bench for player, bench in zip(table, benches, strict=True))
        stands = (fits and taken.isdisjoint(table)) or (table in played and table not in places)
        places.append(table if stands else None)
        if stands:
            taken.update(table)
    others = [table for table in played if table not in places]
    free = [[player for player in bench if player not in taken] for bench in benches]
    if all(free):
        others += best_tables(free, meetings_before(run, run.round))
    tables: list[Seating] = []
    for place in places:
        if place or others:
            tables.append(place or others.pop(0))
    return tables + others


def fresh_tables(benches: Benches, number: int, meetings: Meetings) -> list[Seating]:
    """The plain rotation while none is better. Otherwise as unlike it as may be, so that one result tells which."""
    plain = rotation(benches, number, meetings.games)
    if number == 1:
        return plain
    best = best_tables(benches, meetings, disliked=plain)
    if sum(map(meetings.cost, plain)) <= sum(map(meetings.cost, best)):
        return plain
    return sorted(best, key=lambda table: table in plain)


def _unstored(run: RunState, benches: Benches, played: list[Seating]) -> list[Seating]:
    """Neither early releases nor outside scripts store tables, so the results must say which began the round."""
    meetings = meetings_before(run, run.round)
    fresh = fresh_tables(benches, run.round, meetings)
    plain = rotation(benches, run.round, meetings.games)
    if not played:
        return fresh
    if set(played) <= set(fresh) and not set(played) <= set(plain):
        return fresh
    if _has_left_the_rotation(run):
        return fresh
    if set(played) <= set(plain):
        return plain
    waiting = rotation(benches, run.round, meetings.games, {player for table in played for player in table})
    return played + waiting[: run.tables - len(played)]


def _has_left_the_rotation(run: RunState) -> bool:
    """Whether anything in the run is beyond an early release."""
    assert run.campaign.run is not None
    if run.campaign.run.rounds or any(player.absent or player.leaves for player in run.campaign.run.players):
        return True
    for number, played in reversed(list(enumerate(run.path, 1))):
        benches = list(run.benches(played.mission, number).values())
        tables = {seating_of(run, result.players) for result in played.results}
        meetings = meetings_before(run, number)
        fresh = set(fresh_tables(benches, number, meetings))
        if not tables <= fresh:  # a run that had left it would not have gone back
            return False
        if not tables <= set(rotation(benches, number, meetings.games)):
            return tables == fresh
    return False
