"""A player's roster in a campaign: what they have, what their tanks have been through, and how their games went."""

from collections.abc import Sequence
from functools import partial

from reportlab.platypus import Flowable

from hulldown_core.campaign import wording
from hulldown_core.campaign.history import History
from hulldown_core.campaign.rosters import Roster
from hulldown_core.campaign.rule_changes import rule_changes
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.service_records import BattleLine, ServiceRecord, battle_record, service_records
from hulldown_core.campaign.terms import round_terms
from hulldown_core.checks import Issue
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Faction
from hulldown_core.games import game_of
from hulldown_core.text import Message, Text, msg
from hulldown_printables.ink import ALARM
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.campaign_forms import campaign_sheet
from hulldown_printables.sheets.platoon import points_table, restrictions_note
from hulldown_printables.sheets.sheet import Heading, Sheet

BLANK_ROWS = 9
BLANK_ROWS_IN_A_RUN = 4
RECENT_ROUNDS = 6  # on a table's sheet
BATTLE_SHARES = (0.08, 0.29, 0.19, 0.12, 0.16, 0.16)


def roster_sheets(pen: Pen, past: History, issues: Sequence[Issue]) -> None:
    """Each player's as it stands, or before a run, a blank one for each faction."""
    run = past.now
    for roster in run.rosters.values():
        _players_roster(pen, past, roster, issues)
    for faction in () if run.rosters else run.campaign.factions:
        _blank_roster(pen, run, faction, issues)


def _players_roster(pen: Pen, past: History, roster: Roster, issues: Sequence[Issue]) -> None:
    run = past.now
    campaign = run.campaign
    sheet = campaign_sheet(pen, campaign, msg("Roster: {name}", name=_whose(run, roster)), issues, 1.1)
    story = sheet.preamble()
    story += sheet.section(wording.whereabouts(run), [*_summary(run, roster), *round_terms(run)])
    story += _must_refit(sheet, run, roster)
    story += sheet.announcement(rule_changes(run))
    if game_of(campaign).has_platoons:
        platoon = run.fielded(roster).restricted_by(run.restrictions(roster))
        story.append(Heading(pen, platoon.name or msg("Platoon")))
        story += restrictions_note(sheet, platoon.restrictions, run.catalog)
        story.append(points_table(sheet, platoon, run.catalog, sheet.width))
        if service := _service_table(sheet, past, roster):
            story += [Heading(pen, msg("Service record"), room=22), *service]
    lines = battle_record(past, roster.player.id)
    story += _battle_record(sheet, campaign, lines, BLANK_ROWS_IN_A_RUN if run.mission else 0)
    refit = _blank_tanks(sheet, msg("Refit"), BLANK_ROWS_IN_A_RUN)
    if run.mission and game_of(campaign).has_platoons:
        story.append(refit)
    rest = sheet.flow(story, sheet.columns(sheet.top, 1))
    sheet.finish([item for item in rest if item is not refit], [])  # blank lines are not worth another page


def roster_in_brief(sheet: Sheet, past: History, roster: Roster) -> list[Flowable]:
    """For a sheet that it shares with the opponent's."""
    run = past.now
    livery = wording.outcome_livery(run.campaign, roster.player.faction)
    name = msg("{symbol} {name}", symbol=livery.symbol, name=_whose(run, roster))
    story: list[Flowable] = [Heading(sheet.pen, name, livery.colour, room=26)]
    story.append(sheet.pen.paragraph(msg("{sentences: }", sentences=_summary(run, roster)), sheet.body_size))
    story += _must_refit(sheet, run, roster)
    caption = partial(sheet.pen.paragraph, "", sheet.body_size)
    if service := _service_table(sheet, past, roster):
        story += [caption(lead=msg("Service record")), *service]
    if lines := battle_record(past, roster.player.id):
        story += [caption(lead=msg("Battle record")), _battle_table(sheet, run.campaign, lines[-RECENT_ROUNDS:])]
    return story


def _blank_roster(pen: Pen, run: RunState, faction: Faction, issues: Sequence[Issue]) -> None:
    campaign = run.campaign
    sheet = campaign_sheet(pen, campaign, msg("Roster: {name}", name=faction.label), issues, 1.1)
    story = sheet.preamble()
    story.append(sheet.blank_table(msg("Player"), (msg("Name"), msg("Platoon")), (0.5, 0.5), rows=1))
    if game_of(campaign).has_platoons:
        story.append(_blank_tanks(sheet, msg("Platoon"), BLANK_ROWS))
        story += restrictions_note(sheet, campaign.restrictions, run.catalog)
    story += _battle_record(sheet, campaign, [], BLANK_ROWS)
    sheet.finish(story, sheet.columns(sheet.top, 1))


def _whose(run: RunState, roster: Roster) -> Message:
    return msg("{a} · {b}", a=roster.player.name, b=run.campaign.faction(roster.player.faction).label)


def _summary(run: RunState, roster: Roster) -> list[Text]:
    won, drawn, lost = roster.record
    score = msg(
        "{n} campaign {n:point|points}: {won} won, {drawn} drawn, {lost} lost.",
        n=roster.points,
        won=won,
        drawn=drawn,
        lost=lost,
    )
    losses = wording.losses(run, roster)
    return [score, msg("{parts:;}.", parts=wording.holdings(run, roster)), *([losses] if losses else [])]


def _must_refit(sheet: Sheet, run: RunState, roster: Roster) -> list[Flowable]:
    faults = run.faults(roster) if run.mission and not roster.player.has_left(run.round) else []
    reasons = [msg("Must refit. {reason}", reason=fault.message) for fault in faults[:1]]
    return [sheet.pen.paragraph(reason, sheet.body_size, ALARM) for reason in reasons]


def _blank_tanks(sheet: Sheet, title: Text, rows: int) -> Flowable:
    names = (msg("Tank"), msg("Cards"), msg("Points"), msg("Damage"), msg("Experience"))
    return sheet.blank_table(title, names, (0.24, 0.43, 0.1, 0.1, 0.13), rows)


def _service_table(sheet: Sheet, past: History, roster: Roster) -> list[Flowable]:
    def row(record: ServiceRecord) -> list[Text | int]:
        name = wording.tank_with_type(record.name, record.entry, past.now.catalog)
        notes = [] if record.end else wording.tank_notes(roster, record.entry.id)
        return [name, record.battles, record.kills, msg("{parts:,}", parts=[record.fate, *notes])]

    rows = [row(record) for record in service_records(past, roster.player.id)]
    names = (msg("Tank"), msg("Battles"), msg("Kills"), msg("Fate"))
    widths = [share * sheet.width for share in (0.37, 0.095, 0.095, 0.44)]
    return [sheet.ledger(names, widths, rows)] if rows else []


def _battle_columns(campaign: Campaign) -> list[Message]:
    to_spend = msg("Command points") if game_of(campaign).has_command_points else msg("Budget")
    return [msg("Round"), msg("Mission"), msg("Opponent"), msg("Result"), msg("Campaign points"), to_spend]


def _battle_record(sheet: Sheet, campaign: Campaign, lines: Sequence[BattleLine], blanks: int) -> list[Flowable]:
    """The rounds so far, over lines for those to come."""
    title = msg("Battle record")
    if not lines:
        return [sheet.blank_table(title, _battle_columns(campaign), BATTLE_SHARES, blanks)] if blanks else []
    return [Heading(sheet.pen, title, room=22), _battle_table(sheet, campaign, lines, blanks)]


def _battle_table(sheet: Sheet, campaign: Campaign, lines: Sequence[BattleLine], blanks: int = 0) -> Flowable:
    rows: list[list[Text | int]] = []
    for line in lines:
        left = line.command_points if game_of(campaign).has_command_points else line.budget
        figures = ["" if figure is None else figure for figure in (line.points, left)]
        rows.append([line.round, line.mission, msg("{parts:,}", parts=line.opponents), line.result, *figures])
    return sheet.ledger(_battle_columns(campaign), [share * sheet.width for share in BATTLE_SHARES], rows, blanks)
