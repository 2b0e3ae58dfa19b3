"""Many games of a match. Each has its own seed, so the tally does not depend on who plays which."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple, TypeAlias

from hulldown_core.bots.trials import Tick
from hulldown_core.match import State
from hulldown_core.simulation.games import Match, opening, play
from hulldown_core.simulation.tally import Tally, result_of
from hulldown_core.simulation.workers import Task, Workers
from hulldown_core.text import UserError, msg

MOST_A_TASK = {"skirmish": 25, "flick": 4}


class Row(NamedTuple):
    number: int
    result: int | str
    ending: str
    turns: int


_Batch: TypeAlias = tuple[int, Tally, list[Row]]


def seed_of(series: int | str, number: int) -> str:
    return f"{series}:{number}"


def simulate(
    match: Match, games: int, series: int | str, workers: Workers, rows: list[Row] | None = None
) -> Iterator[Tally]:
    """Yields one tally again and again as it grows. Raises Refused if the game cannot start.

    If a list is given, each game's row is added to it, in no set order.
    """
    total = Tally()
    for _, tally, played in workers.run(_tasks(0, match, games, series, workers.jobs)):
        total.add(tally)
        if rows is not None:
            rows += played
        yield total


def tallies(
    matches: Sequence[Match], games: int, series: int | str, workers: Workers, counted: Callable[[int], object] = int
) -> list[Tally]:
    """All the matches meet the same seeds. `counted` is told of each batch of games as it comes in."""
    totals = [Tally() for _ in matches]
    tasks = (task for index, match in enumerate(matches) for task in _tasks(index, match, games, series, workers.jobs))
    for index, tally, _ in workers.run(tasks):
        totals[index].add(tally)
        counted(tally.games)
    return totals


def _tasks(index: int, match: Match, games: int, series: int | str, jobs: int) -> Iterator[Task[_Batch]]:
    opening(match.scenario, match.base)
    slow = any(getattr(player, "skill", "") == "expert" for player in match.players)
    size = 1 if slow else max(1, min(MOST_A_TASK[match.scenario.game], games // max(1, 2 * jobs)))
    packed = pickle.dumps(match)
    return (partial(_play_some, index, packed, series, range(n, min(games, n + size))) for n in range(0, games, size))


@lru_cache(maxsize=4)
def _unpacked(packed: bytes) -> tuple[Match, State[Any]]:
    """Once in each process, rather than for every task."""
    match = pickle.loads(packed)
    return match, opening(match.scenario, match.base)[0]


def _play_some(index: int, packed: bytes, series: int | str, numbers: range, tick: Tick) -> _Batch:
    match, start = _unpacked(packed)
    tally, rows = Tally(), []
    for number in numbers:
        try:
            played = play(match, start, seed_of(series, number), tick)
        except UserError as error:  # a bot's fault, which must not pass for a result
            raise UserError(msg("game {n} could not be played: {cause}", n=number + 1, cause=error.message)) from None
        tally.count(played)
        rows.append(Row(number, result_of(played), played.end.ending if played.end else "unfinished", played.turns))
    return index, tally, rows
