"""The balance lab's commands."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import hulldown_scenarios
from hulldown_app.cli.simulate import (
    Bots,
    File,
    Hands,
    Jobs,
    Seed,
    about,
    players_named,
    progress_bar,
    say_results,
    scenario_in,
    workers_for,
)
from hulldown_app.cli.terminal import AsJson, read, say, say_json, say_table, system_language, words
from hulldown_core.documents import Campaign, PlatoonFile, Scenario, SkirmishScenario
from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.reader import FileError
from hulldown_core.documents.writer import back_up, save, write_whole
from hulldown_core.text import UserError, msg

if TYPE_CHECKING:  # the lab loads on first use
    from hulldown_core.lab.experiment import Experiment
    from hulldown_core.simulation.rates import Rate

Games = Annotated[int | None, typer.Option(min=1, max=1_000_000, help="For each run; 1,000, or 200 flick games.")]
Out = Annotated[Path | None, typer.Option("-o", "--out", metavar="OUT.json", readable=False, help="Where to save it.")]


@contextmanager
def _bench(
    file: str, scenario: Scenario, games: int | None, seed: int, jobs: int | None, bots: str, hands: str
) -> "Iterator[Experiment]":
    from hulldown_core.lab.experiment import USUAL_GAMES, Experiment

    players, count = players_named(bots, hands, len(scenario.sides)), games or USUAL_GAMES[scenario.game]
    with about(file), workers_for(jobs, count) as workers, progress_bar() as advance:
        yield Experiment(hulldown_scenarios.catalog(), players, count, seed, workers, advance)


def _rate(rate: "Rate") -> dict[str, object]:
    return {"count": rate.part, "of": rate.games, "share": rate.share, "interval": rate.interval}


def _save(scenario: Scenario, out: Path) -> None:
    back_up(out)
    save(carrying(scenario, hulldown_scenarios.catalog()), out)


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
    """Say whether a mission or a campaign is fair, from games between bots."""
    from hulldown_core.flick.hands import HANDS
    from hulldown_core.lab import causes, verdict
    from hulldown_core.lab.findings import Findings
    from hulldown_core.simulation.batches import Row, simulate

    if replay and not out:
        raise UserError(msg("--replay needs -o, to say where to save the game"))
    if isinstance(campaign := read(file), Campaign):
        if out or why:
            raise FileError(file, msg("-o, --replay and --why are for a single mission"))
        return _campaign(file, campaign, games, seed, jobs, bots, hand, csv, as_json)
    scenario = scenario_in(file)
    rows: list[Row] = []
    with _bench(file, scenario, games, seed, jobs, bots, hand) as bench:
        bench.expect(5 if why else 1)
        counted = 0
        for tally in simulate(bench.match(scenario), bench.games, seed, bench.workers, rows):
            bench.count(tally.games - counted)
            counted = tally.games
        reasons = causes.causes(scenario, bench) if why else causes.Causes([], {}, causes.opener_words(scenario, tally))
    findings, judgement = Findings(bench.match(scenario), seed, tally, rows), verdict.judge(scenario, tally)
    small_print = verdict.small_print(scenario, bench.base, bench.players, tally.games)
    if csv:
        write_whole(csv, findings.csv(system_language()))
    if out and replay:
        save(findings.replay(replay - 1), out)
    elif out:
        _save(verdict.stamped(scenario, bench.base, bench.players, tally), out)
    if as_json:
        ids = [side.id for side in scenario.sides]
        tanks = {t.id: {"dealt": t.dealt, "taken": t.taken, "survives": _rate(t.survives)} for t in findings.tanks()}
        return say_json(
            {"verdict": judgement.kind, "message": words(judgement.words), "caveats": words(small_print)}
            | {"favoured": None if judgement.favoured is None else ids[judgement.favoured]}
            | {"games": tally.games, "mean_turns": tally.mean_turns, "tanks": tanks}
            | {"shares": {ids[team]: _rate(rate) for team, rate in verdict.shares(scenario, tally).items()}}
            | {
                "opener": _rate(causes.opener_rate(tally)),
                "hands": {name: _rate(r) for name, r in reasons.hands.items()},
            }
            | {"causes": {cause.key: {"points": cause.points, "margin": cause.margin} for cause in reasons.causes}}
        )
    lines = [judgement.words, *(causes.cause_words(scenario, cause) for cause in reasons.causes), *reasons.notes]
    lines += [msg("{name}: {rule}", name=HANDS[name].name, rule=rate.words) for name, rate in reasons.hands.items()]
    for line in lines:
        say(line)
    say("")
    say_results(scenario, tally)
    say("")
    dealt = msg("Damage dealt") if scenario.game == "skirmish" else msg("Kills")
    say_table(
        [msg("Tank"), dealt, msg("Survives")],
        ([t.label, msg("{n:.1f}", n=t.dealt), t.survives.words] for t in findings.tanks()),
    )
    say("")
    return say(small_print)


def _campaign(
    file: str,
    campaign: Campaign,
    runs: int | None,
    seed: int,
    jobs: int | None,
    bots: str,
    hands: str,
    csv: Path | None,
    as_json: bool,
) -> None:
    from hulldown_core.campaign.graph import outcomes
    from hulldown_core.campaign.wording import outcome_name
    from hulldown_core.lab.campaigns import USUAL_RUNS, wage, war_small_print, war_verdict
    from hulldown_core.lab.findings import wars_csv
    from hulldown_core.simulation.rates import Rate

    players, count = players_named(bots, hands, len(campaign.factions)), runs or USUAL_RUNS[campaign.game]
    base = hulldown_scenarios.catalog()
    with about(file), workers_for(jobs, count) as workers, progress_bar() as advance:
        for wars in wage(campaign, base, players, count, seed, workers):
            advance(wars.count / count)
    if csv:
        write_whole(csv, wars_csv(campaign, wars, system_language()))
    reached = {name: Rate(wars.visits[name] + wars.runs[name], wars.count) for name in campaign.nodes}
    branches = {
        m.id: {outcome: wars.branch(m.id, outcome) for outcome in outcomes(campaign, m)} for m in campaign.missions
    }
    if as_json:
        return say_json(
            {"runs": wars.count, "unfinished": wars.runs[None], "victors": dict(sorted(wars.victors.items()))}
            | {"first_win": _rate(wars.first_win), "reached": {name: _rate(rate) for name, rate in reached.items()}}
            | {"branches": {name: {o: _rate(rate) for o, rate in ways.items()} for name, ways in branches.items()}}
        )
    for line in war_verdict(campaign, wars):
        say(line)
    say("")
    splits = {
        name: [
            msg("{name} {n:.0f}%", name=outcome_name(campaign, o), n=100 * r.share) for o, r in ways.items() if r.part
        ]
        for name, ways in branches.items()
    }
    rows = (
        [node.label, reached[name].words, msg("{parts:;}", parts=splits.get(name, []))]
        for name, node in campaign.nodes.items()
    )
    say_table([msg("Name"), msg("Reached"), msg("Result")], rows)
    say("")
    return say(war_small_print(campaign, base, wars))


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
    """Search for the change that brings a mission nearest 50%, and confirm it on fresh seeds."""
    from hulldown_core.lab import balance as balancing
    from hulldown_core.lab import verdict

    scenario = scenario_in(file)
    with _bench(file, scenario, games, seed, jobs, bots, hand) as bench:
        remedy = balancing.balance(scenario, bench)
    if out:
        _save(remedy.change.scenario if remedy.change else scenario, out)
    if as_json:
        ids = [side.id for side in scenario.sides]
        before, after = (
            tally and {ids[team]: _rate(rate) for team, rate in verdict.shares(scenario, tally).items()}
            for tally in (remedy.before, remedy.after)
        )
        return say_json({"change": remedy.change and words(remedy.change.words), "before": before, "after": after})
    for line in balancing.remedy_words(scenario, remedy):
        say(line)
    return say(verdict.small_print(scenario, bench.base, bench.players, bench.games))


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
    from hulldown_core.lab import best_lists, verdict

    scenario = scenario_in(file)
    if not isinstance(scenario, SkirmishScenario):
        raise FileError(file, msg("this command needs {kind}", kind=msg("a skirmish scenario")))
    ids, catalog = [each.id for each in scenario.sides], hulldown_scenarios.catalog().under(scenario.catalog)
    if side not in ids:
        raise FileError(file, msg("there is no side “{id}”; choose {sides:or}", id=side, sides=ids))
    owned: dict[str, int] = {}
    for name, _, count in (item.strip().partition("=") for item in (own or "").split(",") if item.strip()):
        if catalog.tank(name) is None or not (count or "1").isdecimal():
            raise UserError(
                msg("--own takes tanks' ids with their counts, such as {example}", example="m10=2,pershing=1")
            )
        owned[name] = int(count or 1)
    with _bench(file, scenario, games, seed, jobs, bots, "regular") as bench:
        found = best_lists.suggest(scenario, ids.index(side), bench, owned or None)
    if out:
        back_up(out)
        save(carrying(PlatoonFile.of(found[0].platoon, scenario.catalog), hulldown_scenarios.catalog()), out)
    if as_json:
        tanks = [[{"type": entry.type, "cards": entry.cards} for entry in each.platoon.tanks] for each in found]
        return say_json(
            [
                {"tanks": t, "points": s.platoon.points(catalog), "wins": _rate(s.rate)}
                for t, s in zip(tanks, found, strict=True)
            ]
        )
    for each in found:
        say(msg("Wins {rate}, with {n} points:", rate=each.rate.words, n=each.platoon.points(catalog)))
        for line in best_lists.list_words(each.platoon, catalog):
            print(f"  {words(line)}")
    return say(verdict.small_print(scenario, bench.base, bench.players, bench.games))
