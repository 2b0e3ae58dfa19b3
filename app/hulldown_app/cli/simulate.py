"""The `simulate` command, and the options that the lab's commands share with it."""

from typing import Annotated

import typer

import hulldown_scenarios
from hulldown_app.cli.terminal import AsJson, File, complain, read_scenario, say, say_json
from hulldown_core.text import msg

Games = Annotated[int, typer.Option(min=1, max=100_000_000, help="How many games to play.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="How many processes; by default, one for each core.")]
Bots = Annotated[
    str,
    typer.Option(
        metavar="A,B,...",
        help="random, standard or expert, or in the skirmish game still, charge or halt:"
        " one for each side, or one for all.",
    ),
]
Hands = Annotated[
    str, typer.Option(metavar="HAND,...", help="perfect, expert, regular or novice: for each side, or all.")
]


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
    from hulldown_app.cli import results
    from hulldown_app.cli.bot_games import BotGames
    from hulldown_core.checks import check
    from hulldown_core.simulation.caveats import not_simulated

    scenario = read_scenario(file)
    for issue in check(scenario, hulldown_scenarios.catalog()):
        if issue.severity == "error":
            complain(msg("Not legal, but played as it is: {issue}", issue=issue.message))
    with BotGames(file, games, seed, jobs, bots, hand).experiment(scenario) as experiment:
        tally = experiment.full_run(scenario)
    if left_out := not_simulated(scenario, experiment.base):
        complain(msg("Not simulated: {things}.", things=left_out))
    if as_json:
        say_json(results.tally_json(scenario, tally))
        return
    results.say_tally(scenario, tally)
    say(msg("{n} {n:game|games} between bots, of {turns:.1f} turns on average.", n=tally.games, turns=tally.mean_turns))
