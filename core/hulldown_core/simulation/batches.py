"""Many games of a match. Each has its own seed, so the tally does not depend on who plays which."""

import pickle
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.trials import Tick
from hulldown_core.documents import Scenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.games import game_of
from hulldown_core.match import State
from hulldown_core.simulation.games import Match, Result, Rota, play
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.workers import Task, Workers, chunks
from hulldown_core.text import UserError, msg


class GameSummary(NamedTuple):
    """What is kept of one game. Its number gives its seed, so it can be played again."""

    number: int
    result: Result
    ending: str
    turns: int


class Order(NamedTuple):
    """The games to play of a rota, by their numbers."""

    rota: Rota
    numbers: range


class Batch(NamedTuple):
    """Some games of one of several orders."""

    order: int
    tally: Tally
    summaries: list[GameSummary]


def seed_of(series: int | str, number: int) -> str:
    return f"{series}:{number}"


def batches(orders: Sequence[Order], series: int | str, workers: Workers) -> Iterator[Batch]:
    """In no set order. A game's number has the same seed in each order. Raises Refused if a game cannot start."""
    return workers.run(_tasks(orders, series, workers.jobs))


def simulate(match: Match, games: int, series: int | str, workers: Workers) -> Iterator[Tally]:
    """Yields one tally again and again as it grows."""
    total = Tally()
    for batch in batches([Order(match.rota, range(games))], series, workers):
        total.add(batch.tally)
        yield total


def tallies(matches: Sequence[Match], games: int, series: int | str, workers: Workers) -> list[Tally]:
    """One for each match, all from the same seeds."""
    totals = [Tally() for _ in matches]
    for batch in batches([Order(match.rota, range(games)) for match in matches], series, workers):
        totals[batch.order].add(batch.tally)
    return totals


def _tasks(orders: Sequence[Order], series: int | str, jobs: int) -> Iterator[Task[Batch]]:
    games = sum(len(order.numbers) for order in orders)
    scenarios = None
    for index, (rota, numbers) in enumerate(orders):
        if rota.scenarios is not scenarios:
            scenarios = rota.scenarios
            rota.match(0).start()  # so that a game that cannot start is refused here, and not in a worker
            pickled = pickle.dumps((scenarios, rota.base))
        for part in chunks(len(numbers), _batch_size(rota, games, jobs)):
            yield partial(_play_batch, index, pickled, rota.mixes, series, numbers[part.start : part.stop])


def _batch_size(rota: Rota, games: int, jobs: int) -> int:
    """Small enough that results keep coming, and that each worker gets two batches or more."""
    if any(mix[0].skill == "expert" for mix in rota.mixes):
        return 1
    half_a_share = games // max(1, 2 * jobs)
    return max(1, min(game_of(rota.scenarios[0]).games_a_task, half_a_share))


@lru_cache(maxsize=4)
def _unpickled(pickled: bytes) -> tuple[Sequence[Scenario], Catalog, dict[int, State[Any]]]:
    """Once in each process, rather than for every task, with a place to keep each scenario's first state."""
    scenarios, base = pickle.loads(pickled)
    return scenarios, base, {}


def _play_batch(
    order: int, pickled: bytes, mixes: Sequence[Sequence[BotPlayer]], series: int | str, numbers: range, tick: Tick
) -> Batch:
    scenarios, base, starts = _unpickled(pickled)
    rota = Rota(scenarios, base, mixes)
    batch = Batch(order, Tally(), [])
    for number in numbers:
        match = rota.match(number)
        place = number % len(scenarios)
        try:
            if place not in starts:
                starts[place], _ = match.start()
            game = play(match, starts[place], seed_of(series, number), tick)
        except UserError as error:  # a bot's fault, which must not pass for a result
            raise UserError(msg("game {n} could not be played: {cause}", n=number + 1, cause=error.message)) from None
        batch.tally.count(game)
        batch.summaries.append(GameSummary(number, game.result, game.ending, game.turns))
    return batch
