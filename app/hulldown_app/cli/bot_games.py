"""Setting up games between bots from a command's options. It loads the bots, so commands import it on first use."""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import cache
from typing import NamedTuple

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

import hulldown_scenarios
from hulldown_app.cli.compiler_wait import CompilerWait
from hulldown_app.cli.terminal import words
from hulldown_core.bots.players import SKILLS, BotPlayer
from hulldown_core.bots.tactics import TACTIC_KINDS, plain_tactics
from hulldown_core.documents import Campaign, Scenario
from hulldown_core.documents.blank import blank_skirmish
from hulldown_core.documents.reader import FileError
from hulldown_core.documents.scenario import GameId
from hulldown_core.flick.hands import HANDS
from hulldown_core.games import game_of
from hulldown_core.lab.campaigns import CampaignExperiment
from hulldown_core.lab.experiment import Experiment
from hulldown_core.simulation.workers import Workers, usual_jobs
from hulldown_core.text import Text, UserError, msg


class BotGames(NamedTuple):
    """The options that every command which plays games takes, as they were typed."""

    file: str
    games: int | None
    seed: int
    jobs: int | None
    bots: str
    hands: str = "regular"

    def skirmishes(self) -> AbstractContextManager[Experiment]:
        """For work that makes its own missions."""
        return self.experiment(blank_skirmish())

    @contextmanager
    def experiment(self, scenario: Scenario) -> Iterator[Experiment]:
        """With its workers running and its progress on show."""
        players = self._players(scenario.game, len(scenario.sides))
        games = self.games or game_of(scenario).usual_games
        with self._workers(games) as workers, _progress(workers) as show_progress:
            yield Experiment(hulldown_scenarios.catalog(), players, games, self.seed, workers, show_progress)

    @contextmanager
    def campaigns(self, campaign: Campaign) -> Iterator[CampaignExperiment]:
        """The same, for whole runs."""
        players = self._players(campaign.game, len(campaign.factions))
        runs = self.games or game_of(campaign).usual_runs
        with self._workers(runs) as workers, _progress(workers) as show_progress:
            yield CampaignExperiment(hulldown_scenarios.catalog(), players, runs, self.seed, workers, show_progress)

    def _players(self, game: GameId, sides: int) -> list[BotPlayer]:
        bots = _bots_of(game)
        for name in _names(self.bots):
            if name not in bots and any(name in plain_tactics(other) for other in TACTIC_KINDS):
                problem = msg("“{name}” is a tactic of the other game; choose {names:or}", name=name, names=list(bots))
                raise UserError(problem)
        names = _for_each_side("--bots", self.bots, bots, sides)
        hands = _for_each_side("--hand", self.hands, HANDS, sides)
        return [bots[name]._replace(hand=hand) for name, hand in zip(names, hands, strict=True)]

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


def _bots_of(game: GameId) -> dict[str, BotPlayer]:
    bots: dict[str, BotPlayer] = {skill: BotPlayer(skill) for skill in SKILLS}
    for name, style in plain_tactics(game).items():
        bots[name] = BotPlayer(style=style)
    return bots


def _names(given: str) -> list[str]:
    return [typed.strip().lower() for typed in given.split(",")]


def _for_each_side(flag: str, given: str, known: Collection[str], sides: int) -> list[str]:
    """From a name for each side, or from one for all."""
    chosen = _names(given)
    for name in chosen:
        if name not in known:
            raise UserError(msg("{flag} has no “{name}”; choose {names:or}", flag=flag, name=name, names=list(known)))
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


@cache
def _bar() -> Progress:
    columns = [TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeRemainingColumn()]
    return Progress(*columns, console=Console(stderr=True), transient=True)


def show_beside_the_bar(news: Text) -> None:
    for task in _bar().task_ids:
        _bar().update(task, description=words(news))


@contextmanager
def _progress(workers: Workers) -> Iterator[Callable[[float], None]]:
    """A bar on standard error if someone is watching, and a pause to compile if that is the quicker way."""
    compiler_wait = CompilerWait(workers)
    bar = _bar()
    task = bar.add_task(words(msg("Playing")), total=1)

    def advance(fraction: float) -> None:
        bar.update(task, completed=fraction)
        compiler_wait.consider(fraction)

    try:
        with bar if sys.stderr.isatty() else nullcontext():
            yield advance
    finally:
        bar.remove_task(task)
