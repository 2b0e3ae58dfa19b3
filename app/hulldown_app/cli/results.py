"""The results of games between bots, as text and as JSON. It loads the lab, so commands import it on first use."""

from typing import TypeAlias

from hulldown_app.cli.terminal import say, say_table, words
from hulldown_core.campaign.graph import outcomes
from hulldown_core.campaign.wording import outcome_name
from hulldown_core.documents import Campaign, Scenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.flick.hands import HANDS
from hulldown_core.games import game_of
from hulldown_core.lab.balance import Remedy
from hulldown_core.lab.best_lists import Suggestion, list_words
from hulldown_core.lab.campaigns import CampaignTally, campaign_small_print, campaign_verdict
from hulldown_core.lab.causes import Explanation, cause_words
from hulldown_core.lab.findings import Findings
from hulldown_core.lab.verdict import judge, shares
from hulldown_core.simulation.games import DRAWN, LOST, UNFINISHED
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.wording import percent_words, result_names
from hulldown_core.text import Text, msg

JsonObject: TypeAlias = dict[str, object]


def _rate_json(rate: Rate) -> JsonObject:
    return {"count": rate.part, "of": rate.games, "share": rate.share, "interval": rate.interval}


def _rates_json(rates: dict[str, Rate]) -> JsonObject:
    return {name: _rate_json(rate) for name, rate in rates.items()}


def _shares_json(scenario: Scenario, tally: Tally) -> JsonObject:
    return {scenario.sides[team].id: _rate_json(rate) for team, rate in shares(scenario, tally).items()}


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


def findings_json(findings: Findings, explanation: Explanation) -> JsonObject:
    scenario = findings.match.scenario
    tally = findings.tally
    judgement = judge(scenario, tally)
    tanks = {
        tank.id: {"dealt": tank.dealt, "taken": tank.taken, "survives": _rate_json(tank.survives)}
        for tank in findings.tanks()
    }
    return {
        "verdict": judgement.kind,
        "message": words(judgement.words),
        "caveats": words(findings.small_print()),
        "favoured": None if judgement.favoured is None else scenario.sides[judgement.favoured].id,
        "games": tally.games,
        "mean_turns": tally.mean_turns,
        "tanks": tanks,
        "shares": _shares_json(scenario, tally),
        "opener": _rate_json(tally.opener_rate),
        "hands": _rates_json(explanation.hands),
        "causes": {cause.key: {"points": cause.points, "margin": cause.margin} for cause in explanation.causes},
    }


def say_findings(findings: Findings, explanation: Explanation) -> None:
    scenario = findings.match.scenario
    say(judge(scenario, findings.tally).words)
    for cause in explanation.causes:
        say(cause_words(scenario, cause))
    for note in explanation.notes:
        say(note)
    for hand, rate in explanation.hands.items():
        say(msg("{name}: {rule}", name=HANDS[hand].name, rule=rate.words))
    print()
    say_tally(scenario, findings.tally)
    print()
    dealt = msg("Damage dealt") if game_of(scenario).has_damage else msg("Kills")
    rows = [[tank.label, msg("{n:.1f}", n=tank.dealt), tank.survives.words] for tank in findings.tanks()]
    say_table([msg("Tank"), dealt, msg("Survives")], rows)
    print()
    say(findings.small_print())


def _branch_rates(campaign: Campaign, tally: CampaignTally) -> dict[str, dict[str, Rate]]:
    """By mission, and then by outcome."""
    rates = {}
    for mission in campaign.missions:
        rates[mission.id] = {outcome: tally.branch(mission.id, outcome) for outcome in outcomes(campaign, mission)}
    return rates


def campaign_json(campaign: Campaign, tally: CampaignTally) -> JsonObject:
    return {
        "runs": tally.runs,
        "unfinished": tally.unfinished,
        "victors": dict(sorted(tally.victors.items())),
        "first_win": _rate_json(tally.first_win),
        "reached": {node_id: _rate_json(tally.reached(node_id)) for node_id in campaign.nodes},
        "branches": {mission_id: _rates_json(rates) for mission_id, rates in _branch_rates(campaign, tally).items()},
    }


def say_campaign(campaign: Campaign, base: Catalog, tally: CampaignTally) -> None:
    for line in campaign_verdict(campaign, tally):
        say(line)
    print()
    branches = _branch_rates(campaign, tally)
    rows = []
    for node_id, node in campaign.nodes.items():
        split = [
            percent_words(outcome_name(campaign, outcome), rate.share)
            for outcome, rate in branches.get(node_id, {}).items()
            if rate.part
        ]
        rows.append([node.label, tally.reached(node_id).words, msg("{parts:;}", parts=split)])
    say_table([msg("Name"), msg("Reached"), msg("Result")], rows)
    print()
    say(campaign_small_print(campaign, base, tally))


def remedy_json(scenario: Scenario, remedy: Remedy) -> JsonObject:
    return {
        "change": words(remedy.change.words) if remedy.change else None,
        "before": _shares_json(scenario, remedy.before),
        "after": _shares_json(scenario, remedy.after) if remedy.after else None,
    }


def suggestion_json(suggestion: Suggestion, catalog: Catalog) -> JsonObject:
    return {
        "tanks": [{"type": entry.type, "cards": entry.cards} for entry in suggestion.platoon.tanks],
        "points": suggestion.platoon.points(catalog),
        "wins": _rate_json(suggestion.rate),
    }


def say_suggestion(suggestion: Suggestion, catalog: Catalog) -> None:
    say(msg("Wins {rate}, with {n} points:", rate=suggestion.rate.words, n=suggestion.platoon.points(catalog)))
    for line in list_words(suggestion.platoon, catalog):
        print(f"  {words(line)}")
