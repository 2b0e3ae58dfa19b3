"""The `standings` command."""

import hulldown_scenarios
from hulldown_app.cli.terminal import AsJson, File, complain, read_as, say, say_json, say_table, words
from hulldown_core.campaign import standings as ranking
from hulldown_core.campaign.announcement import round_text
from hulldown_core.campaign.attendance import attendance
from hulldown_core.campaign.history import history
from hulldown_core.campaign.pairings import round_tables, sitting_out
from hulldown_core.campaign.rule_changes import rule_changes
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.wording import entry_words
from hulldown_core.documents import Campaign
from hulldown_core.text import Text, msg


def standings(file: File, as_json: AsJson = False) -> None:
    """Say where a campaign's run stands, and who plays whom in this round."""
    campaign = read_as(file, Campaign, msg("a campaign"))
    steps, run = history(campaign, hulldown_scenarios.catalog())
    for step in steps:
        if step.objection:
            complain(msg("{entry}: set aside, but kept. {reason}", entry=entry_words(step), reason=step.objection))
    if as_json:
        say_json(_report(run))
    elif campaign.run is None:
        say(msg("No run of this campaign has been started. Start one on its Play page."))
    else:
        _say_report(run)


def _report(run: RunState) -> dict[str, object]:
    mission = run.mission.id if run.mission else None
    waiting = [table for table in round_tables(run) if table.result is None]
    return {
        "round": run.round,
        "over": run.mission is None,
        "tables": [{"mission": mission, "players": table.players, "number": table.number} for table in waiting],
        "byes": sitting_out(run),
        "standings": [_line_json(run, line) for line in ranking.standings(run)],
        "factions": dict(run.points),
        "victor": run.victor,
        "rule_changes": [words(change) for change in rule_changes(run)],
    }


def _line_json(run: RunState, line: ranking.PlayerStanding) -> dict[str, object]:
    roster = line.roster
    return {
        "player": roster.player.id,
        "points": roster.points,
        "played": roster.record.games,
        "place": line.place,
        "name": words(roster.player.name),
        "faction": roster.player.faction,
        **roster.record._asdict(),
        "opponents_points": line.opponents_points,
        "kills": line.kills,
        "byes": line.byes,
        "attendance": attendance(roster.player, run.round),
    }


def _say_report(run: RunState) -> None:
    for text in round_text(run):
        say(text)
    print()
    columns = ranking.columns(run)
    rows: list[list[Text | int]] = []
    for line in ranking.standings(run):
        side = run.campaign.faction(line.roster.player.faction).label
        rows.append([line.place, ranking.listed_name(run, line.roster), side, *(one.value(line) for one in columns)])
    say_table(["#", msg("Player"), msg("Faction"), *(one.heading for one in columns)], rows)
    print()
    say(ranking.faction_totals(run))
    say(ranking.tie_breaks(run))
