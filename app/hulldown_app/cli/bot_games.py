"""Setting up games between bots from a command's options. It loads the bots, so commands import it on first use."""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from rich.console import Console
from rich.progress import Progress

import hulldown_scenarios
from hulldown_app.cli.compiler_wait import CompilerWait
from hulldown_app.cli.terminal import words
from hulldown_core.bots.players import SKILLS, BotPlayer
from hulldown_core.documents import Campaign, Scenario
from hulldown_core.documents.reader import FileError
from hulldown_core.flick.hands import HANDS
from hulldown_core.games import game_of
from hulldown_core.lab.campaigns import CampaignTally, simulate_campaign
from hulldown_core.lab.experiment import Experiment
from hulldown_core.simulation.workers import Workers, usual_jobs
from hulldown_core.text import UserError, msg

S = TypeVar("S", bound=str)


class BotGames(NamedTuple):
    """The options that every command which plays games takes, as they were typed."""

    file: str
    games: int | None
    seed: int
    jobs: int | None
    bots: str
    hands: str = "regular"

    @contextmanager
    def experiment(self, scenario: Scenario) -> Iterator[Experiment]:
        """With its workers running and its progress on show."""
        players = self._players(len(scenario.sides))
        games = self.games or game_of(scenario).usual_games
        with self._workers(games) as workers, _progress(workers) as show_progress:
            yield Experiment(hulldown_scenarios.catalog(), players, games, self.seed, workers, show_progress)

    def play_campaign(self, campaign: Campaign) -> CampaignTally:
        players = self._players(len(campaign.factions))
        runs = self.games or game_of(campaign).usual_runs
        with self._workers(runs) as workers, _progress(workers) as show_progress:
            for tally in simulate_campaign(campaign, hulldown_scenarios.catalog(), players, runs, self.seed, workers):
                show_progress(tally.runs / runs)
        return tally

    def _players(self, sides: int) -> list[BotPlayer]:
        skills = _for_each_side("--bots", self.bots, SKILLS, sides)
        hands = _for_each_side("--hand", self.hands, HANDS, sides)
        return [BotPlayer(skill, hand) for skill, hand in zip(skills, hands, strict=True)]

    @contextmanager
    def _workers(self, games: int) -> Iterator[Workers]:
        """An error while they run is put down to the file."""
        jobs = min(self.jobs or usual_jobs(), games)
        processes = jobs if jobs > 1 else 0  # one job needs no second process
        try:
            with Workers(processes) as workers:
                yield workers
        except UserError as error:
            raise FileError(self.file, error.message) from None


def _for_each_side(flag: str, given: str, known: Collection[S], sides: int) -> list[S]:
    """From a name for each side, or from one for all."""
    by_name: dict[str, S] = {option: option for option in known}
    chosen = []
    for typed in given.split(","):
        name = typed.strip().lower()
        if name not in by_name:
            raise UserError(msg("{flag} has no “{name}”; choose {names:or}", flag=flag, name=name, names=list(known)))
        chosen.append(by_name[name])
    if len(chosen) == 1:
        return chosen * sides
    if len(chosen) != sides:
        raise UserError(
            msg(
                "{flag} names {n}, but there {sides:is|are} {sides} {sides:side|sides}",
                flag=flag,
                n=len(chosen),
                sides=sides,
            )
        )
    return chosen


@contextmanager
def _progress(workers: Workers) -> Iterator[Callable[[float], None]]:
    """A bar on standard error if someone is watching, and a pause to compile if that is the quicker way."""
    compiler_wait = CompilerWait(workers)
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        task = progress.add_task(words(msg("Playing")), total=1)

        def advance(fraction: float) -> None:
            progress.update(task, completed=fraction)
            compiler_wait.consider(fraction)

        yield advance
