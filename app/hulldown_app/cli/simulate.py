"""The `simulate` command."""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer
from rich.console import Console
from rich.progress import Progress

import hulldown_scenarios
from hulldown_app.cli.terminal import AsJson, complain, read, say, say_json, say_table, words
from hulldown_core.documents import FlickScenario, SavedGame, Scenario, SkirmishScenario
from hulldown_core.documents.reader import FileError
from hulldown_core.text import Text, UserError, msg

if TYPE_CHECKING:  # the bots load on first use
    from hulldown_core.bots.players import BotPlayer
    from hulldown_core.simulation.tally import Tally
    from hulldown_core.simulation.workers import Workers

File = Annotated[str, typer.Argument(metavar="FILE", help="A path, or the name of a bundled example.")]
Games = Annotated[int, typer.Option(min=1, max=100_000_000, help="How many games to play.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="How many processes; by default, one for each core.")]
Bots = Annotated[
    str, typer.Option(metavar="A,B,...", help="random, standard or expert: one for each side, or one for all.")
]
Hands = Annotated[
    str, typer.Option(metavar="HAND,...", help="perfect, expert, regular or novice: for each side, or all.")
]
S = TypeVar("S", bound=str)


def simulate(
    file: File,
    games: Games,
    seed: Seed = 0,
    jobs: Jobs = None,
    bots: Bots = "standard",
    hand: Hands = "regular",
    as_json: AsJson = False,
) -> None:
    """Play bots against each other, and give each side's share of wins with its 95% interval."""
    from hulldown_core.simulation import batches
    from hulldown_core.simulation.caveats import not_simulated
    from hulldown_core.simulation.games import Match

    scenario, base = scenario_in(file), hulldown_scenarios.catalog()
    match = Match(scenario, base, players_named(bots, hand, len(scenario.sides)))
    with about(file), workers_for(jobs, games) as workers, progress_bar() as advance:
        for tally in batches.simulate(match, games, seed, workers):
            advance(tally.games / games)
    if left_out := not_simulated(scenario, base):
        complain(msg("Not simulated: {things}.", things=left_out))
    if as_json:
        ids = [side.id for side in scenario.sides]
        counts = {
            key: tally.results[result] for key, result in (("draws", "draw"), ("lost", "lost"), ("unfinished",) * 2)
        }
        say_json(
            {"games": tally.games, "wins": {name: tally.results[side] for side, name in enumerate(ids)}}
            | counts
            | {"mean_turns": tally.mean_turns, "endings": dict(sorted(tally.endings.items()))}
            | {"intervals": {name: tally.rate(side).interval for side, name in enumerate(ids)}}
        )
        return
    say_results(scenario, tally)
    say(msg("{n} {n:game|games} between bots, of {turns:.1f} turns on average.", n=tally.games, turns=tally.mean_turns))


def say_results(scenario: Scenario, tally: "Tally") -> None:
    from hulldown_core.simulation.wording import result_names

    rows: list[list[Text | int]] = [
        [name, tally.results[result], tally.rate(result).words]
        for result, name in result_names(scenario).items()
        if isinstance(result, int) or tally.results[result]
    ]
    say_table([msg("Result"), msg("Games"), msg("Share (95% interval)")], rows)


def scenario_in(file: str) -> Scenario:
    document = read(file)
    scenario = document.scenario if isinstance(document, SavedGame) else document
    if not isinstance(scenario, SkirmishScenario | FlickScenario):
        raise FileError(file, msg("this command needs {kind}", kind=msg("a scenario")))
    return scenario


def players_named(bots: str, hands: str, sides: int) -> "list[BotPlayer]":
    from hulldown_core.bots.players import SKILLS, BotPlayer
    from hulldown_core.flick.hands import HANDS

    skills, steadiness = _for_each_side("--bots", bots, SKILLS, sides), _for_each_side("--hand", hands, HANDS, sides)
    return [BotPlayer(skill, hand) for skill, hand in zip(skills, steadiness, strict=True)]


def _for_each_side(flag: str, given: str, known: Collection[S], sides: int) -> list[S]:
    names = [name.strip().lower() for name in given.split(",")]
    for unknown in (name for name in names if name not in known):
        raise UserError(msg("{flag} has no “{name}”; choose {names:or}", flag=flag, name=unknown, names=list(known)))
    if len(names) not in (1, sides):
        raise UserError(
            msg(
                "{flag} names {n}, but there {sides:is|are} {sides} {sides:side|sides}",
                flag=flag,
                n=len(names),
                sides=sides,
            )
        )
    return [option for name in names for option in known if option == name] * (sides // len(names))


def workers_for(jobs: int | None, games: int) -> "Workers":
    """One job needs no second process."""
    from hulldown_core.simulation.workers import Workers, usual_jobs

    count = min(jobs or usual_jobs(), games)
    return Workers(count if count > 1 else 0)


@contextmanager
def about(file: str) -> Iterator[None]:
    try:
        yield
    except UserError as error:
        raise FileError(file, error.message) from None


@contextmanager
def progress_bar() -> Iterator[Callable[[float], None]]:
    """On standard error, and only if someone is watching."""
    with Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as progress:
        task = progress.add_task(words(msg("Playing")), total=1)
        yield lambda fraction: progress.update(task, completed=fraction)
