"""The balance lab's commands. The lab and the bots load on first use."""

from pathlib import Path
from typing import Annotated, Final

import typer

import hulldown_scenarios
from hulldown_app.cli.simulate import Bots, Hands, Jobs, Seed
from hulldown_app.cli.terminal import (
    AsJson,
    File,
    comma_separated,
    paths_of,
    read,
    read_scenario,
    say,
    say_json,
    system_language,
)
from hulldown_core.documents import Campaign, PlatoonFile, SavedGame, Scenario
from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.disk import is_same_file, require_spared, write_file
from hulldown_core.documents.reader import FileError
from hulldown_core.documents.writer import save
from hulldown_core.text import UserError, msg

RUNS_FOR_WHY: Final = 4  # a first guess, for the progress bar

Games = Annotated[int | None, typer.Option(min=1, max=1_000_000, help="For each run; 1,000, or 500 flick games.")]
Out = Annotated[Path | None, typer.Option("-o", "--out", metavar="OUT.json", readable=False, help="Where to save it.")]


def lab(
    file: File,
    games: Games = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    bots: Bots = "standard",
    hand: Hands = "regular",
    why: Annotated[bool, typer.Option("--why", help="Also swap edges, roles and forces, or try every hand.")] = False,
    csv: Annotated[Path | None, typer.Option(metavar="OUT.csv", readable=False, help="Save the results.")] = None,
    replay: Annotated[int | None, typer.Option(min=1, metavar="N", help="With -o, save that game instead.")] = None,
    out: Annotated[
        Path | None,
        typer.Option("-o", "--out", metavar="OUT.json", readable=False, help="Save the mission with its verdict."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Say whether a mission or a campaign is fair, or how strong a platoon is, from games between bots."""
    from hulldown_app.cli import results
    from hulldown_app.cli.bot_games import BotGames, show_beside_the_bar
    from hulldown_app.cli.campaign_lab import campaign_lab
    from hulldown_app.cli.platoon_lab import platoon_lab
    from hulldown_core.lab.causes import Explanation, explain, opener_words
    from hulldown_core.lab.examination import USUAL_RUNS, Examination
    from hulldown_core.lab.findings import mission_csv

    if replay and not out:
        raise UserError(msg("--replay needs -o, to say where to save the game"))
    bot_games = BotGames(file, games, seed, jobs, bots, hand)
    document = read(file)
    if csv:
        require_spared(csv, paths_of(file))
    if csv and out and is_same_file(csv, out):
        raise FileError(out, msg("--csv and -o need a file each"))
    if isinstance(document, Campaign) and out:
        raise FileError(file, msg("-o and --replay are for a single mission"))
    if isinstance(document, PlatoonFile) and (out or why):
        raise FileError(file, msg("-o, --replay and --why are for a single mission"))
    if isinstance(document, PlatoonFile):
        platoon_lab(document, bot_games, csv, as_json)
        return
    if isinstance(document, Campaign):
        campaign_lab(document, bot_games, why, csv, as_json)
        return

    scenario = read_scenario(file)
    if out:
        require_spared(out, paths_of(file), SavedGame if replay else type(scenario))
    with bot_games.experiment(scenario) as experiment:
        experiment.expect(USUAL_RUNS + (RUNS_FOR_WHY if why else 0))
        for findings in Examination(scenario, experiment, keeps_games=bool(csv)).firming_up():
            show_beside_the_bar(findings.judgement.words)
        explanation = Explanation([], {}, opener_words(scenario, findings.tally))
        if why:
            explanation = explain(scenario, experiment, findings)

    if csv:
        write_file(csv, mission_csv(findings, system_language()))
    if out and replay:
        save(findings.replay(replay - 1), out)
    elif out:
        _save(findings.with_verdict(scenario), out)
    if as_json:
        say_json(results.findings_json(findings, explanation))
    else:
        results.say_findings(findings, explanation)


def balance(
    file: File,
    out: Out = None,
    games: Games = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    bots: Bots = "standard",
    hand: Hands = "regular",
    as_json: AsJson = False,
) -> None:
    """Search for the change that brings a mission or a campaign nearest 50%, and confirm it against best replies."""
    from hulldown_app.cli import results
    from hulldown_app.cli.bot_games import BotGames
    from hulldown_app.cli.campaign_lab import campaign_balance
    from hulldown_core.lab.balance import find_remedy, remedy_words

    bot_games = BotGames(file, games, seed, jobs, bots, hand)
    document = read(file)
    if isinstance(document, Campaign):
        if out:
            require_spared(out, paths_of(file), Campaign)
        campaign_balance(document, bot_games, out, as_json)
        return

    scenario = read_scenario(file)
    if out:
        require_spared(out, paths_of(file), type(scenario))
    with bot_games.experiment(scenario) as experiment:
        remedy = find_remedy(scenario, experiment)
    if out:
        _save(remedy.change.scenario if remedy.change else scenario, out)
    if as_json:
        say_json(results.remedy_json(remedy))
        return
    for line in remedy_words(remedy):
        say(line)
    results.say_doubts(remedy.outcome.doubts)
    say(remedy.outcome.small_print())


def suggest(
    file: File,
    side: Annotated[str, typer.Option(metavar="ID", help="The side to find a platoon for; the other is the enemy.")],
    own: Annotated[str | None, typer.Option(metavar="TANK=N,...", help="Use only these models.")] = None,
    out: Annotated[
        Path | None, typer.Option("-o", "--out", metavar="OUT.json", readable=False, help="Save the best platoon.")
    ] = None,
    games: Games = None,
    seed: Seed = 0,
    jobs: Jobs = None,
    bots: Bots = "standard",
    as_json: AsJson = False,
) -> None:
    """Search for the legal platoons that do best in a mission, and confirm them on fresh seeds."""
    from hulldown_app.cli import results
    from hulldown_app.cli.bot_games import BotGames
    from hulldown_core.lab import best_lists
    from hulldown_core.lab.fielding import has_lists
    from hulldown_core.lab.verdict import small_print

    scenario = read_scenario(file)
    if not has_lists(scenario):
        raise FileError(file, msg("this command needs {kind}", kind=msg("a skirmish scenario")))
    side_ids = [each.id for each in scenario.sides]
    if side not in side_ids:
        raise FileError(file, msg("there is no side “{id}”; choose {sides:or}", id=side, sides=side_ids))
    catalog = hulldown_scenarios.catalog().under(scenario.catalog)
    owned = _owned_models(own or "", catalog)
    if out:
        require_spared(out, paths_of(file), PlatoonFile)

    with BotGames(file, games, seed, jobs, bots).experiment(scenario) as experiment:
        suggestions = best_lists.suggest(scenario, side_ids.index(side), experiment, owned or None)
    if out:
        _save(PlatoonFile.of(suggestions[0].platoon, scenario.catalog), out)
    if as_json:
        say_json([results.suggestion_json(suggestion, catalog) for suggestion in suggestions])
        return
    for suggestion in suggestions:
        results.say_suggestion(suggestion, catalog)
    say(small_print(scenario, experiment.base, experiment.players, experiment.games))


def _owned_models(given: str, catalog: Catalog) -> dict[str, int]:
    """From a list such as "m10=2,pershing", in which a tank with no count is one model."""
    owned = {}
    for item in comma_separated(given):
        tank_id, _, count = item.partition("=")
        count = count or "1"
        if catalog.tank(tank_id) is None or not count.isdecimal():
            example = "m10=2,pershing=1"
            raise UserError(msg("--own takes tanks' ids with their counts, such as {example}", example=example))
        owned[tank_id] = int(count)
    return owned


def _save(design: Scenario | PlatoonFile, out: Path) -> None:
    save(carrying(design, hulldown_scenarios.catalog()), out)
