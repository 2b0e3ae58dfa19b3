"""The results of games between bots, as text and as JSON. It loads the lab, so commands import it on first use."""

from collections.abc import Sequence
from typing import TypeAlias

from hulldown_app.cli.terminal import say, say_table, words
from hulldown_core.documents import Scenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.flick.hands import HANDS
from hulldown_core.games import game_of
from hulldown_core.lab.balance import Remedy
from hulldown_core.lab.best_lists import Suggestion, list_words
from hulldown_core.lab.causes import Cause, Explanation, cause_words
from hulldown_core.lab.findings import Findings
from hulldown_core.lab.verdict import Doubt, shares, undecided_rate
from hulldown_core.simulation.games import DRAWN, LOST, UNFINISHED
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.wording import result_names, team_names
from hulldown_core.text import Text, msg

JsonObject: TypeAlias = dict[str, object]


def rate_json(rate: Rate) -> JsonObject:
    return {"count": rate.part, "of": rate.games, "share": rate.share, "interval": rate.interval}


def _rates_json(rates: dict[str, Rate]) -> JsonObject:
    return {name: rate_json(rate) for name, rate in rates.items()}


def _shares_json(scenario: Scenario, tally: Tally) -> JsonObject:
    return {scenario.sides[team].id: rate_json(rate) for team, rate in shares(scenario, tally).items()}


def tally_json(scenario: Scenario, tally: Tally) -> JsonObject:
    side_ids = [side.id for side in scenario.sides]
    return {
        "games": tally.games,
        "wins": {side_id: tally.results[side] for side, side_id in enumerate(side_ids)},
        "draws": tally.results[DRAWN],
        "lost": tally.results[LOST],
        "unfinished": tally.results[UNFINISHED],
        "mean_turns": tally.mean_turns,
        "endings": dict(sorted(tally.endings.items())),
        "intervals": {side_id: tally.rate(side).interval for side, side_id in enumerate(side_ids)},
    }


def say_tally(scenario: Scenario, tally: Tally) -> None:
    """Every team has a row; any other result, only if it came up."""
    rows: list[list[Text | int]] = []
    for result, name in result_names(scenario).items():
        if isinstance(result, int) or tally.results[result]:
            rows.append([name, tally.results[result], tally.rate(result).words])
    say_table([msg("Result"), msg("Games"), msg("Share (95% interval)")], rows)


def doubts_json(doubts: Sequence[Doubt]) -> list[JsonObject]:
    return [{"code": doubt.code, "message": words(doubt.message), "overturns": doubt.overturns} for doubt in doubts]


def verdict_json(findings: Findings) -> JsonObject:
    scenario = findings.scenario
    judgement = findings.judgement
    teams = {scenario.sides[result.team].id: result for result in findings.teams()}
    caveats = [*(doubt.message for doubt in findings.doubts), findings.small_print()]
    as_usual = msg("playing as their bot usually does")
    return {
        "verdict": judgement.kind,
        "message": words(findings.summary()),
        "caveats": words(msg("{sentences: }", sentences=caveats)),
        "favoured": None if judgement.favoured is None else scenario.sides[judgement.favoured].id,
        "shares": _shares_json(scenario, findings.tally),
        "undecided": rate_json(undecided_rate(scenario, findings.tally)),
        "range": {side_id: result.range for side_id, result in teams.items()},
        "tactics": {side_id: words(result.tactic or as_usual) for side_id, result in teams.items()},
        "doubts": doubts_json(findings.doubts),
    }


def say_doubts(doubts: Sequence[Doubt]) -> None:
    for doubt in doubts:
        say(doubt.words)


def _say_shares(findings: Findings) -> None:
    teams = findings.teams()
    rows: list[list[Text | int]] = [[result.name, int(result.rate.part), result.figure] for result in teams]
    undecided = undecided_rate(findings.scenario, findings.tally)
    if undecided.part:
        rows.append([msg("Drawn, of all games"), int(undecided.part), msg("{n:.0f}%", n=100 * undecided.share)])
    say_table([msg("Result"), msg("Games"), msg("Share of the wins (range)")], rows)


def causes_json(causes: Sequence[Cause]) -> JsonObject:
    return {cause.key: {"points": cause.points, "margin": cause.margin} for cause in causes}


def findings_json(findings: Findings, explanation: Explanation) -> JsonObject:
    tally = findings.tally
    tanks = {
        tank.id: {"dealt": tank.dealt, "taken": tank.taken, "survives": rate_json(tank.survives)}
        for tank in findings.tanks()
    }
    return {
        **verdict_json(findings),
        "games": tally.games,
        "mean_turns": tally.mean_turns,
        "tanks": tanks,
        "opener": rate_json(tally.opener_rate),
        "hands": _rates_json(explanation.hands),
        "causes": causes_json(explanation.causes),
    }


def say_findings(findings: Findings, explanation: Explanation) -> None:
    scenario = findings.scenario
    say(findings.judgement.words)
    for result in findings.teams():
        if result.rate.games:
            say(result.words)
    say_doubts(findings.doubts)
    for cause in explanation.causes:
        say(cause_words([*team_names(scenario).values()], cause))
    for note in explanation.notes:
        say(note)
    for hand, rate in explanation.hands.items():
        say(msg("{name}: {rule}", name=HANDS[hand].name, rule=rate.words))
    print()
    _say_shares(findings)
    print()
    dealt = msg("Damage dealt") if game_of(scenario).has_damage else msg("Kills")
    rows = [[tank.label, msg("{n:.1f}", n=tank.dealt), tank.survives.words] for tank in findings.tanks()]
    say_table([msg("Tank"), dealt, msg("Survives")], rows)
    print()
    say(findings.small_print())


def remedy_json(remedy: Remedy) -> JsonObject:
    scenario = remedy.before.scenario
    return {
        "change": words(remedy.change.words) if remedy.change else None,
        "before": _shares_json(scenario, remedy.before.tally),
        "after": _shares_json(scenario, remedy.after.tally) if remedy.after else None,
        "outcome": verdict_json(remedy.outcome),
    }


def suggestion_json(suggestion: Suggestion, catalog: Catalog) -> JsonObject:
    return {
        "tanks": [{"type": entry.type, "cards": entry.cards} for entry in suggestion.platoon.tanks],
        "points": suggestion.platoon.points(catalog),
        "wins": rate_json(suggestion.rate),
    }


def say_suggestion(suggestion: Suggestion, catalog: Catalog) -> None:
    say(msg("Wins {rate}, with {n} points:", rate=suggestion.rate.words, n=suggestion.platoon.points(catalog)))
    for line in list_words(suggestion.platoon, catalog):
        print(f"  {words(line)}")
