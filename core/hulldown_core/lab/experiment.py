"""What every experiment works with."""

from collections.abc import Callable, Sequence
from typing import Final

from hulldown_core.bots.players import BotPlayer
from hulldown_core.documents import Scenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.simulation.batches import GameSummary, simulate, tallies
from hulldown_core.simulation.games import Match
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.workers import Workers

FEWEST_GAMES: Final = 4


class Experiment:
    """Plays trials with the same bots and workers, and reports its progress.

    `games` is the size of a full run, one that is to be believed. Each stage of an experiment has seeds of its own.
    """

    def __init__(
        self,
        base: Catalog,
        players: Sequence[BotPlayer],
        games: int,
        seed: int,
        workers: Workers,
        on_progress: Callable[[float], object] = lambda _: None,
    ) -> None:
        self.base = base
        self.players = players
        self.games = games
        self.seed = seed
        self.workers = workers
        self._on_progress = on_progress
        self._played = 0
        self._expected = games

    def expect(self, runs: float) -> None:
        """About how many runs' worth of games are still to come, for the progress bar."""
        self._expected = self._played + max(1, round(runs * self.games))

    def _advance(self, games: int) -> None:
        self._played += games
        self._on_progress(min(0.99, self._played / self._expected))

    def match(self, scenario: Scenario) -> Match:
        return Match(scenario, self.base, self.players)

    def full_run(self, scenario: Scenario, summaries: list[GameSummary] | None = None) -> Tally:
        """On the seeds of no stage, which are those that `Findings` replays."""
        counted = 0
        for tally in simulate(self.match(scenario), self.games, self.seed, self.workers, summaries):
            self._advance(tally.games - counted)
            counted = tally.games
        return tally

    def run(self, trials: Sequence[Scenario | Match], stage: str, share: float = 1) -> list[Tally]:
        """Plays that share of a full run of each trial, all on the same seeds."""
        matches = [trial if isinstance(trial, Match) else self.match(trial) for trial in trials]
        games = max(FEWEST_GAMES, round(self.games * share))
        return tallies(matches, games, f"{self.seed}:{stage}", self.workers, self._advance)

    def run_one(self, scenario: Scenario, stage: str, share: float = 1) -> Tally:
        (tally,) = self.run([scenario], stage, share)
        return tally
