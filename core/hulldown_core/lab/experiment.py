"""What every experiment works with."""

from collections.abc import Callable, Sequence

from hulldown_core.bots.players import BotPlayer
from hulldown_core.documents import Scenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.simulation.batches import tallies
from hulldown_core.simulation.games import Match
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.workers import Workers

USUAL_GAMES = {"skirmish": 1000, "flick": 200}


class Experiment:
    """`games` is the size of a run that is to be believed. Each stage of an experiment has seeds of its own."""

    def __init__(
        self,
        base: Catalog,
        players: Sequence[BotPlayer],
        games: int,
        seed: int,
        workers: Workers,
        progress: Callable[[float], object] = float,
    ) -> None:
        self.base, self.players, self.games, self.seed, self.workers = base, players, games, seed, workers
        self._progress = progress
        self._played, self._expected = 0, games

    def expect(self, runs: float) -> None:
        """About how many runs' worth of games are still to come, for the progress bar."""
        self._expected = self._played + max(1, round(runs * self.games))

    def count(self, games: int) -> None:
        self._played += games
        self._progress(min(0.99, self._played / self._expected))

    def match(self, scenario: Scenario) -> Match:
        return Match(scenario, self.base, self.players)

    def run(self, trials: Sequence[Scenario | Match], stage: str, share: float = 1) -> list[Tally]:
        matches = [trial if isinstance(trial, Match) else self.match(trial) for trial in trials]
        games = max(4, round(self.games * share))
        return tallies(matches, games, f"{self.seed}:{stage}", self.workers, self.count)
