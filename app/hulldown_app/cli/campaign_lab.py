"""What `lab` and `balance` do with a campaign. It loads the lab, so the commands import it on first use."""

from pathlib import Path

import hulldown_scenarios
from hulldown_app.cli.bot_games import BotGames, show_beside_the_bar
from hulldown_app.cli.results import JsonObject, causes_json, doubts_json, rate_json, say_doubts
from hulldown_app.cli.terminal import say, say_json, say_table, system_language, words
from hulldown_core.campaign.graph import outcomes
from hulldown_core.campaign.wording import outcome_name
from hulldown_core.documents import Campaign
from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.disk import write_file
from hulldown_core.documents.writer import save
from hulldown_core.lab.campaign_balance import balance_campaign
from hulldown_core.lab.campaign_causes import CampaignCauses, explain_campaign
from hulldown_core.lab.campaign_examination import firming_campaign
from hulldown_core.lab.campaign_findings import CampaignFindings, MissionResult, campaign_csv
from hulldown_core.lab.causes import cause_words
from hulldown_core.lab.findings import TeamResult
from hulldown_core.lab.verdict import Judgement
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.wording import percent_words
from hulldown_core.text import Text, msg


def campaign_lab(campaign: Campaign, bot_games: BotGames, why: bool, csv: Path | None, as_json: bool) -> None:
    with bot_games.campaigns(campaign) as experiment:
        for findings in firming_campaign(campaign, experiment):
            show_beside_the_bar(findings.judgement.words)
    explanation = explain_campaign(findings) if why else None
    if csv:
        write_file(csv, campaign_csv(findings, system_language()))
    if as_json:
        causes = causes_json(explanation.causes if explanation else [])
        say_json({**_verdict_json(findings), **_runs_json(findings), "causes": causes})
    else:
        _say_findings(findings, explanation)


def campaign_balance(campaign: Campaign, bot_games: BotGames, out: Path | None, as_json: bool) -> None:
    with bot_games.campaigns(campaign) as experiment:
        remedy = balance_campaign(campaign, experiment)
    if out:
        save(carrying(remedy.applied_to(campaign), hulldown_scenarios.catalog()), out)
    if as_json:
        outcome = _verdict_json(remedy.outcome)
        change = words(remedy.words()[0]) if remedy.after else None
        before = _verdict_json(remedy.before)["shares"]
        say_json(
            {"change": change, "before": before, "after": outcome["shares"] if change else None, "outcome": outcome}
        )
        return
    for line in remedy.words():
        say(line)
    say_doubts(remedy.outcome.doubts)
    say(remedy.outcome.small_print())


def _shares_json(campaign: Campaign, judgement: Judgement, teams: list[TeamResult], undecided: Rate) -> JsonObject:
    factions = campaign.faction_ids
    return {
        "verdict": judgement.kind,
        "favoured": None if judgement.favoured is None else factions[judgement.favoured],
        "shares": {factions[result.team]: rate_json(result.rate) for result in teams},
        "undecided": rate_json(undecided),
        "range": {factions[result.team]: result.range for result in teams},
    }


def _mission_json(campaign: Campaign, result: MissionResult) -> JsonObject:
    factions = campaign.faction_ids
    forces = zip(factions, result.forces, strict=False)
    return {
        **_shares_json(campaign, result.judgement, result.teams, result.undecided),
        "tactics": {factions[team.team]: words(team.tactic) for team in result.teams if team.tactic},
        "forces": {faction: {"points": points, "tanks": tanks} for faction, (points, tanks) in forces},
    }


def _verdict_json(findings: CampaignFindings) -> JsonObject:
    campaign = findings.campaign
    caveats = [*(doubt.message for doubt in findings.doubts), findings.small_print()]
    return {
        **_shares_json(campaign, findings.judgement, findings.teams(), findings.undecided),
        "message": words(findings.summary()),
        "caveats": words(msg("{sentences: }", sentences=caveats)),
        "doubts": doubts_json(findings.doubts),
        "missions": {result.mission.id: _mission_json(campaign, result) for result in findings.missions()},
    }


def _runs_json(findings: CampaignFindings) -> JsonObject:
    campaign, tally = findings.campaign, findings.tally
    branches = {}
    for mission in campaign.missions:
        possible = outcomes(campaign, mission)
        branches[mission.id] = {outcome: rate_json(tally.branch(mission.id, outcome)) for outcome in possible}
    return {
        "runs": tally.runs,
        "unfinished": tally.unfinished,
        "victors": dict(sorted(tally.victors.items())),
        "first_win": rate_json(tally.first_win),
        "reached": {node_id: rate_json(tally.reached(node_id)) for node_id in campaign.nodes},
        "branches": branches,
    }


def _say_findings(findings: CampaignFindings, explanation: CampaignCauses | None) -> None:
    say(findings.judgement.words)
    for result in findings.teams():
        if result.rate.games:
            say(result.words)
    for line in findings.first_win_words():
        say(line)
    say_doubts(findings.doubts)
    if explanation:
        print()
        for cause in explanation.causes:
            say(cause_words(explanation.sides, cause))
        say(explanation.note)
    _say_missions(findings)
    _say_places(findings)
    say(findings.small_print())


def _say_missions(findings: CampaignFindings) -> None:
    print()
    for result in findings.missions():
        say(result.words)
        for line in [*(team.words for team in result.teams if team.rate.games), *result.forces_words]:
            print(f"  {words(line)}")
    print()


def _say_places(findings: CampaignFindings) -> None:
    campaign, tally = findings.campaign, findings.tally
    rows: list[list[Text | int]] = []
    for node_id, node in campaign.nodes.items():
        came_up = [outcome for played, outcome in sorted(tally.branches) if played == node_id]
        split = [percent_words(outcome_name(campaign, each), tally.branch(node_id, each).share) for each in came_up]
        rows.append([node.label, tally.reached(node_id).words, msg("{parts:;}", parts=split)])
    say_table([msg("Name"), msg("Reached"), msg("Result")], rows)
    print()
