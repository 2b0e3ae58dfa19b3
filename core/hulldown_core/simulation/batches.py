"""Many games of a match. Each has its own seed, so the tally does not depend on who plays which."""

import pickle
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import Any, NamedTuple

from hulldown_core.bots.trials import Tick
from hulldown_core.games import game_of
from hulldown_core.match import State
from hulldown_core.simulation.games import Match, Result, play
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.workers import Task, Workers, chunks
from hulldown_core.text import UserError, msg


class GameSummary(NamedTuple):
    """What is kept of one game. Its number gives its seed, so it can be played again."""

    number: int
    result: Result
    ending: str
    turns: int


class _Batch(NamedTuple):
    match_index: int
    tally: Tally
    summaries: list[GameSummary]


def seed_of(series: int | str, number: int) -> str:
    return f"{series}:{number}"


def simulate(
    match: Match, games: int, series: int | str, workers: Workers, summaries: list[GameSummary] | None = None
) -> Iterator[Tally]:
    """Yields one tally again and again as it grows. Raises Refused if the game cannot start.

    If a list is given, each game's summary is added to it, in no set order.
    """
    total = Tally()
    for batch in workers.run(_tasks(0, match, games, series, workers.jobs)):
        total.add(batch.tally)
        if summaries is not None:
            summaries += batch.summaries
        yield total


def tallies(
    matches: Sequence[Match],
    games: int,
    series: int | str,
    workers: Workers,
    on_games: Callable[[int], object] = lambda _: None,
) -> list[Tally]:
    """One for each match, all from the same seeds. `on_games` is told the size of each batch as it comes in."""
    totals = [Tally() for _ in matches]
    tasks_by_match = (_tasks(index, match, games, series, workers.jobs) for index, match in enumerate(matches))
    for batch in workers.run(chain.from_iterable(tasks_by_match)):
        totals[batch.match_index].add(batch.tally)
        on_games(batch.tally.games)
    return totals


def _tasks(match_index: int, match: Match, games: int, series: int | str, jobs: int) -> Iterator[Task[_Batch]]:
    match.start()  # so that a game that cannot start is refused here, and not in a worker
    pickled = pickle.dumps(match)
    for numbers in chunks(games, _batch_size(match, games, jobs)):
        yield partial(_play_batch, match_index, pickled, series, numbers)


def _batch_size(match: Match, games: int, jobs: int) -> int:
    """Small enough that results keep coming, and that each worker gets two batches or more."""
    if any(player.skill == "expert" for player in match.players):
        return 1
    half_a_share = games // max(1, 2 * jobs)
    return max(1, min(game_of(match.scenario).games_a_task, half_a_share))


@lru_cache(maxsize=4)
def _unpickled(pickled: bytes) -> tuple[Match, State[Any]]:
    """The match and its first state: once in each process, rather than for every task."""
    match: Match = pickle.loads(pickled)
    start, _ = match.start()
    return match, start


def _play_batch(match_index: int, pickled: bytes, series: int | str, numbers: range, tick: Tick) -> _Batch:
    match, start = _unpickled(pickled)
    batch = _Batch(match_index, Tally(), [])
    for number in numbers:
        try:
            game = play(match, start, seed_of(series, number), tick)
        except UserError as error:  # a bot's fault, which must not pass for a result
            raise UserError(msg("game {n} could not be played: {cause}", n=number + 1, cause=error.message)) from None
        batch.tally.count(game)
        batch.summaries.append(GameSummary(number, game.result, game.ending, game.turns))
    return batch
