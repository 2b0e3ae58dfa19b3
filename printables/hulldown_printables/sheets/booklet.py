"""A campaign's booklet: which pages it has, its cover and its story."""

from collections.abc import Callable, Sequence
from functools import partial

from reportlab.platypus import Flowable

from hulldown_core.art.markers import liveries
from hulldown_core.art.paths import lighter
from hulldown_core.art.tanks import silhouette, tile, token
from hulldown_core.campaign import wording
from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.graph import exits, outcomes
from hulldown_core.campaign.run_state import RunState
from hulldown_core.checks import Issue, check
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Chapter, Node
from hulldown_core.documents.catalog import Catalog
from hulldown_core.games import game_of
from hulldown_core.text import Message, Text, msg
from hulldown_printables.contents import PART_NAMES, PrintSource
from hulldown_printables.ink import MUTED, OLIVE
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.campaign_forms import campaign_sheet, result_slips, roster_sheets
from hulldown_printables.sheets.flow_chart import flow_chart
from hulldown_printables.sheets.mission import mission_sheet
from hulldown_printables.sheets.sheet import MARGIN, Heading, Sheet
from hulldown_printables.sheets.table import Row

BANNER_HEIGHT = 100.0


def booklet(
    pen: Pen, source: PrintSource, state: RunState, base: Catalog, issues: Sequence[Issue]
) -> list[Callable[[], None]]:
    """The wanted sheets, each as a function that draws it."""
    campaign = state.campaign
    sheets: list[Callable[[], None]] = []
    if source.wants("cover"):
        sheets.append(partial(_cover, pen, state, issues))
    if source.wants("flow-chart"):
        sheets.append(partial(flow_chart, pen, state, base, issues))
    if source.wants("story"):
        sheets.append(partial(_story, pen, campaign, issues))
    missions = source.chosen("all-missions", campaign.missions)
    sheets += [partial(_mission_sheet, pen, campaign, mission, base) for mission in missions]
    if source.wants("roster-sheets"):
        sheets.append(partial(roster_sheets, pen, state, issues))
    if source.wants("result-slips"):
        sheets.append(partial(result_slips, pen, state, missions, issues))
    return sheets


def _number(campaign: Campaign, mission: Chapter) -> int:
    return list(campaign.nodes).index(mission.id) + 1


def _numbered_label(campaign: Campaign, node: Node) -> Text:
    if not isinstance(node, Chapter):
        return node.label
    return msg("{n}. {name}", n=_number(campaign, node), name=node.label)


def _mission_sheet(pen: Pen, campaign: Campaign, mission: Chapter, base: Catalog) -> None:
    scenario = scenario_of(campaign, mission)
    place = msg("{campaign}, mission {n}", campaign=campaign.name or msg("Campaign"), n=_number(campaign, mission))
    notes = [
        msg("{side}: {n:+} points for this mission.", side=campaign.faction(faction).label, n=points)
        for faction, points in mission.extra_points.items()
        if points
    ]
    if notes:
        briefing = pen.words(msg("{sentences: }", sentences=[scenario.briefing, *notes]))
        scenario = scenario.changed(briefing=briefing)
    mission_sheet(pen, scenario, base, check(scenario, base), place)


def _cover(pen: Pen, state: RunState, issues: Sequence[Issue]) -> None:
    campaign = state.campaign
    game = game_of(campaign)
    count = msg("a campaign of {n} {n:mission|missions}", n=len(campaign.missions))
    subtitle = msg("{a} · {b}", a=game.name, b=count)
    sheet = Sheet(pen, campaign.name or msg("Campaign"), subtitle, game.credit, issues, 1.15)
    bottom = pen.height - MARGIN - BANNER_HEIGHT
    height = sheet.top + 4 - bottom
    pen.panel(MARGIN, bottom, sheet.width, height, lighter(OLIVE, 0.82))
    _draw_factions(pen, campaign, sheet.width, bottom, height)
    terms = sheet.section(msg("Between missions"), wording.carry_over_terms(campaign))
    opening = [*sheet.preamble(), *sheet.section(msg("Briefing"), [campaign.briefing], bullet=None)]
    if state.rosters:
        opening += [Heading(pen, wording.whereabouts(state)), _standings(sheet, state)]
    left, right = sheet.columns(bottom - 5)
    sheet.finish([*sheet.flow(opening, [left]), *terms], [right], columns_overleaf=2)


def _draw_factions(pen: Pen, campaign: Campaign, width: float, bottom: float, height: float) -> None:
    """A tank for each faction, in its colour, facing the middle."""
    share = width / len(campaign.factions)
    for index, (faction, livery) in enumerate(zip(campaign.factions, liveries(campaign.faction_ids), strict=True)):
        x = MARGIN + (index + 0.5) * share
        colour = livery.colour
        if game_of(campaign).has_hands:  # a tank is a tile, with a token to flick
            tank = tile(60, 40, 18, colour) + token(15, colour)
        else:
            tank = silhouette(62, 32, "welded" if index % 2 else "cast", 5, lighter(colour, 0.12))
        heading = 14 if x < pen.width / 2 else 194
        with pen.at(x, bottom + height / 2 + 5, heading):
            pen.stamp_within(tank, (0, 0), share * 0.8, height * 0.55)
        name = msg("{symbol} {name}", symbol=livery.symbol, name=faction.label)
        pen.write(name, x, bottom + 6, 15, colour, bold=True, align="centre", within=share - 6)


def _standings(sheet: Sheet, state: RunState) -> Flowable:
    def row(name: Text, record: Text, points: Text) -> Row:
        figure = partial(sheet.pen.paragraph, size=sheet.small_size, align="right")
        return [sheet.pen.paragraph(name, sheet.body_size), figure(record), figure(points)]

    rows = [row("", msg("Won–drawn–lost"), msg("Points"))]
    for roster in state.ranking:
        rows.append(row(roster.player.name, "–".join(map(str, roster.record)), str(roster.points)))
    return sheet.table(rows, [sheet.column_width - 50, 35, 15])


def _story(pen: Pen, campaign: Campaign, issues: Sequence[Issue]) -> None:
    sheet = campaign_sheet(pen, campaign, PART_NAMES["story"], issues, 1.05)
    leads_to = exits(campaign)
    story = sheet.preamble()
    for mission in campaign.missions:
        story.append(Heading(pen, msg("After {mission}", mission=_numbered_label(campaign, mission))))
        for outcome in outcomes(campaign, mission):
            colour, symbol = wording.outcome_livery(campaign, outcome)
            target = leads_to[mission.id].get(outcome)
            onward: Message = msg("→ {name}", name=_numbered_label(campaign, target) if target else "?")
            name = wording.outcome_name(campaign, outcome)
            story.append(pen.paragraph(onward, sheet.body_size, colour, lead=name, bullet=symbol))
            if words := mission.link(outcome).story:
                story.append(pen.paragraph(words, sheet.body_size, bullet=""))
    for ending in campaign.endings:
        story.append(Heading(pen, msg("Ending: {name}", name=ending.label)))
        story.append(pen.paragraph(wording.ending_verdict(campaign, ending), sheet.body_size, MUTED))
        story.append(pen.paragraph(ending.story, sheet.body_size))
    sheet.finish(story, sheet.columns(sheet.top), columns_overleaf=2)
