"""What every experiment works with."""

from collections.abc import Callable, Iterator, Sequence
from typing import Final

from hulldown_core.bots.players import BotPlayer
from hulldown_core.documents import Scenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.lab.fielding import Fielding, spread_of_lists
from hulldown_core.simulation.batches import Batch, Order, batches
from hulldown_core.simulation.games import Match, Rota
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.workers import Workers

FEWEST_GAMES: Final = 4
IN_HAND: Final = 0.1  # of a run: the progress bar always allows for that many more games


class Experiment:
    """Plays trials with the same bots and workers, and reports its progress.

    `games` is the size of a full run, one that is to be believed. Each stage of an experiment has seeds of its own.
    `fielding` says which forces are played where players bring their own.
    """

    def __init__(
        self,
        base: Catalog,
        players: Sequence[BotPlayer],
        games: int,
        seed: int,
        workers: Workers,
        on_progress: Callable[[float], object] = lambda _: None,
        fielding: Fielding = spread_of_lists,
    ) -> None:
        self.base = base
        self.players = players
        self.games = games
        self.seed = seed
        self.workers = workers
        self.fielding = fielding
        self._on_progress = on_progress
        self._to_come: float = games  # an estimate
        self._share_done = 0.0

    def expect(self, runs: float) -> None:
        """About how many runs' worth of games are still to come, for the progress bar."""
        self._to_come = round(runs * self.games)

    def expect_at_least(self, runs: float) -> None:
        """The same, from a part of the work, which leaves a larger estimate for the whole as it is."""
        self._to_come = max(self._to_come, round(runs * self.games))

    def series(self, stage: str) -> int | str:
        return f"{self.seed}:{stage}" if stage else self.seed

    def rota(self, scenario: Scenario, mixes: Sequence[Sequence[BotPlayer]] = ()) -> Rota:
        """The mission with the forces that it is played with, and by default the experiment's own bots."""
        return Rota(self.fielding(scenario, self.base), self.base, mixes or [[player] for player in self.players])

    def batches(self, orders: Sequence[Order], stage: str) -> Iterator[Batch]:
        for batch in batches(orders, self.series(stage), self.workers):
            self._advance(batch.tally.games)
            yield batch

    def _advance(self, games: float) -> None:
        """What is left of the bar is shared among the games to come, so a new estimate never moves it back."""
        to_come = max(self._to_come, games + IN_HAND * self.games)
        self._share_done += (1 - self._share_done) * games / to_come
        self._to_come -= games
        self._on_progress(self._share_done)

    def play(self, orders: Sequence[Order], stage: str) -> list[Tally]:
        """A tally for each order."""
        totals = [Tally() for _ in orders]
        for batch in self.batches(orders, stage):
            totals[batch.order].add(batch.tally)
        return totals

    def full_run(self, scenario: Scenario) -> Tally:
        """With the very platoons that it has, on the seeds of no stage."""
        (tally,) = self.play([Order(Match(scenario, self.base, self.players).rota, range(self.games))], "")
        return tally

    def run(self, trials: Sequence[Scenario | Rota], stage: str, share: float = 1) -> list[Tally]:
        """Plays that share of a full run of each trial, all on the same seeds."""
        numbers = range(max(FEWEST_GAMES, round(self.games * share)))
        rotas = [trial if isinstance(trial, Rota) else self.rota(trial) for trial in trials]
        return self.play([Order(rota, numbers) for rota in rotas], stage)

    def run_one(self, trial: Scenario | Rota, stage: str, share: float = 1) -> Tally:
        (tally,) = self.run([trial], stage, share)
        return tally
