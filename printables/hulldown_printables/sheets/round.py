"""The sheets of one round: the organiser's, which says who plays whom, and one for each table."""

from collections.abc import Iterator, Sequence
from functools import partial

from reportlab.platypus import Flowable

from hulldown_core.campaign import standings as ranking
from hulldown_core.campaign import wording
from hulldown_core.campaign.announcement import rematches, table_words, without_a_game
from hulldown_core.campaign.history import History
from hulldown_core.campaign.pairings import round_tables, sitting_out
from hulldown_core.campaign.rule_changes import rule_changes
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.terms import round_terms
from hulldown_core.checks import Issue
from hulldown_core.text import Text, msg
from hulldown_printables.belongings import BELONGINGS
from hulldown_printables.contents import PrintSource
from hulldown_printables.ink import MUTED
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.campaign_forms import campaign_sheet, table_slips
from hulldown_printables.sheets.rosters import roster_in_brief
from hulldown_printables.sheets.sheet import Heading, Sheet, on_one_page, story_height
from hulldown_printables.tonight import TableShare


def round_sheet(
    pen: Pen, past: History, shares: Sequence[TableShare], wanted: PrintSource, issues: Sequence[Issue]
) -> None:
    """To pin up by the door. It has the rosters of those with a bye, who are on no table's sheet."""
    on_one_page(pen, partial(_compose_round_sheet, past, shares, wanted, issues))


def _compose_round_sheet(
    past: History, shares: Sequence[TableShare], wanted: PrintSource, issues: Sequence[Issue], pen: Pen, squeeze: float
) -> None:
    run = past.now
    sheet = campaign_sheet(pen, run.campaign, wording.whereabouts(run), issues, 1.25 * squeeze)
    story = sheet.preamble()
    story += sheet.section(msg("Story"), run.story, bullet=None)
    story += [Heading(pen, msg("Tables")), *_tables(sheet, run)]
    story += sheet.announcement(rule_changes(run))
    story += sheet.section(msg("In this round"), round_terms(run))
    if run.all_results:
        story += [Heading(pen, msg("Standings")), *standings_table(sheet, run, sheet.width)]
    story += sheet.section(msg("Bring these, which are not in the pack"), list(_to_bring(shares)))
    for player in sitting_out(run) if wanted.wants("roster-sheets") else ():
        story += roster_in_brief(sheet, past, run.rosters[player])
    sheet.finish(story, sheet.columns(sheet.top, 1))


def _tables(sheet: Sheet, run: RunState) -> Iterator[Flowable]:
    again = rematches(run)
    for table in round_tables(run):
        note = wording.outcome_name(run.campaign, table.result.outcome) if table.result else again.get(table.number, "")
        yield sheet.pen.paragraph(note, sheet.body_size + 2, lead=table_words(run, table))
    for line in without_a_game(run):
        yield sheet.pen.paragraph(line, sheet.body_size)


def _to_bring(shares: Sequence[TableShare]) -> Iterator[Text]:
    def relies_on(source: PrintSource, name: str) -> bool:
        return not (source.asked_for & source.spared).isdisjoint(BELONGINGS[name].parts)

    for name, belonging in BELONGINGS.items():
        if numbers := [str(share.table.number) for share in shares if relies_on(share.source, name)]:
            yield msg("{thing}, for {n:table|tables} {numbers}.", thing=belonging.name, n=len(numbers), numbers=numbers)


def standings_table(sheet: Sheet, run: RunState, width: float) -> list[Flowable]:
    """With the rule that breaks ties."""
    columns = ranking.columns(run)
    rows: list[list[Text | int]] = []
    for line in ranking.standings(run):
        symbol = wording.outcome_livery(run.campaign, line.roster.player.faction).symbol
        name = msg("{symbol} {name}", symbol=symbol, name=ranking.listed_name(run, line.roster))
        rows.append([msg("{n}. {name}", n=line.place, name=name), *(column.value(line) for column in columns)])
    figure = min(width / (len(columns) + 3), 16)
    headings = [msg("Player"), *(column.heading for column in columns)]
    table = sheet.ledger(headings, [width - figure * len(columns), *[figure] * len(columns)], rows)
    totals = sheet.pen.paragraph(ranking.faction_totals(run), sheet.body_size)
    return [totals, table, sheet.pen.paragraph(ranking.tie_breaks(run), sheet.small_size, MUTED)]


def table_sheet(pen: Pen, past: History, share: TableShare, wanted: PrintSource, issues: Sequence[Issue]) -> None:
    """Its players' rosters, over the slip that they hand in."""
    on_one_page(pen, partial(_compose_table_sheet, past, share, wanted, issues))


def _compose_table_sheet(
    past: History, share: TableShare, wanted: PrintSource, issues: Sequence[Issue], pen: Pen, squeeze: float
) -> None:
    run = past.now
    sheet = campaign_sheet(pen, run.campaign, share.heading, issues, 1.15 * squeeze, note=wording.whereabouts(run))
    story = sheet.preamble()
    story += sheet.announcement(rule_changes(run))
    story += sheet.section(msg("In this round"), round_terms(run))
    if wanted.wants("roster-sheets"):
        for roster in share.battle.rosters.values():
            story += roster_in_brief(sheet, past, roster)
    if wanted.wants("result-slips"):
        slips = table_slips(pen, run, share.table)
        story += [Heading(pen, msg("Result"), room=10 + story_height(slips[:1], sheet.width)), *slips]
    sheet.finish(story, sheet.columns(sheet.top, 1))
