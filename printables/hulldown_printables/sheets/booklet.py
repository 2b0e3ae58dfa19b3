"""A campaign's own pages: its cover, its flow chart and its story."""

from collections.abc import Callable, Sequence
from functools import partial
from math import ceil

from reportlab.platypus import Flowable

from hulldown_core.art.markers import liveries
from hulldown_core.art.paths import Path, lighter, rounded
from hulldown_core.art.tanks import silhouette, tile, token
from hulldown_core.campaign import wording
from hulldown_core.campaign.chart import chart, miniatures
from hulldown_core.campaign.chart_layout import places
from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.graph import exits, outcomes
from hulldown_core.campaign.run_state import RunState
from hulldown_core.checks import Issue, check
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Chapter, Node
from hulldown_core.documents.catalog import Catalog
from hulldown_core.geometry import box
from hulldown_core.text import Message, Text, msg
from hulldown_printables.contents import PART_NAMES, PrintSource
from hulldown_printables.ink import MUTED, OLIVE, WHITE
from hulldown_printables.pen import Pen
from hulldown_printables.prose import Align
from hulldown_printables.sheets.campaign_forms import campaign_sheet, credit_for, result_slips, roster_sheets
from hulldown_printables.sheets.mission import mission_sheet
from hulldown_printables.sheets.sheet import FOOT, MARGIN, Heading, Illustration, Sheet

BANNER = 100.0
POINTS_A_MM = 72 / 25.4
CHART_SCALES = (0.17, 0.27)  # millimetres to a unit of the chart; any smaller, and it runs over several pages


def booklet(
    pen: Pen, source: PrintSource, now: RunState, base: Catalog, issues: Sequence[Issue]
) -> list[Callable[[], None]]:
    campaign = now.campaign
    sheets: list[Callable[[], None]] = []
    if source.wants("cover"):
        sheets.append(partial(_cover, pen, now, issues))
    if source.wants("flow-chart"):
        sheets.append(partial(_flow_chart, pen, now, base, issues))
    if source.wants("story"):
        sheets.append(partial(_story, pen, campaign, issues))
    missions = source.chosen("all-missions", campaign.missions)
    sheets += [partial(_mission, pen, campaign, mission, base) for mission in missions]
    if source.wants("roster-sheets"):
        sheets.append(partial(roster_sheets, pen, now, issues))
    if source.wants("result-slips"):
        sheets.append(partial(result_slips, pen, now, missions, issues))
    return sheets


def _numbered(campaign: Campaign, node: Node) -> Text:
    if not isinstance(node, Chapter):
        return node.label
    return msg("{n}. {name}", n=list(campaign.nodes).index(node.id) + 1, name=node.label)


def _mission(pen: Pen, campaign: Campaign, mission: Chapter, base: Catalog) -> None:
    scenario, number = scenario_of(campaign, mission), list(campaign.nodes).index(mission.id) + 1
    place = msg("{campaign}, mission {n}", campaign=campaign.name or msg("Campaign"), n=number)
    extras = [(campaign.faction(name).label, points) for name, points in mission.extra_points.items() if points]
    notes = [msg("{side}: {n:+} points for this mission.", side=side, n=points) for side, points in extras]
    if notes:
        briefing = pen.words(msg("{sentences: }", sentences=[scenario.briefing, *notes]))
        scenario = scenario.changed(briefing=briefing)
    mission_sheet(pen, scenario, base, check(scenario, base), place)


def _cover(pen: Pen, now: RunState, issues: Sequence[Issue]) -> None:
    campaign = now.campaign
    game = msg("Skirmish game") if campaign.game == "skirmish" else msg("Flick game")
    count = msg("a campaign of {n} {n:mission|missions}", n=len(campaign.missions))
    title, subtitle = campaign.name or msg("Campaign"), msg("{a} · {b}", a=game, b=count)
    sheet = Sheet(pen, title, subtitle, credit_for(campaign), issues, 1.15)
    bottom = pen.height - MARGIN - BANNER
    pen.panel(MARGIN, bottom, sheet.width, sheet.top + 4 - bottom, lighter(OLIVE, 0.82))
    _line_up(pen, campaign, sheet.width, bottom, sheet.top + 4 - bottom)
    terms = sheet.section(msg("Between missions"), wording.carry_over_terms(campaign))
    opening = [*sheet.faults(), *sheet.section(msg("Briefing"), [campaign.briefing], bullet=None)]
    if now.rosters:
        opening += [Heading(pen, wording.whereabouts(now)), _standings(sheet, now)]
    left, right = sheet.columns(bottom - 5)
    sheet.finish([*sheet.flow(opening, [left]), *terms], [right], columns_overleaf=2)


def _line_up(pen: Pen, campaign: Campaign, width: float, bottom: float, height: float) -> None:
    """A tank for each faction, in its colour, facing the middle."""
    share = width / len(campaign.factions)
    for index, (faction, livery) in enumerate(zip(campaign.factions, liveries(campaign.faction_ids), strict=True)):
        x, colour = MARGIN + (index + 0.5) * share, livery.colour
        tank = silhouette(62, 32, ("cast", "welded")[index % 2], 5, lighter(colour, 0.12))
        if campaign.game == "flick":
            tank = tile(60, 40, 18, colour) + token(15, colour)
        with pen.at(x, bottom + height / 2 + 5, 14 if x < pen.width / 2 else 194):
            pen.stamp_within(tank, (0, 0), share * 0.8, height * 0.55)
        name = msg("{symbol} {name}", symbol=livery.symbol, name=faction.label)
        pen.write(name, x, bottom + 6, 15, colour, bold=True, align="centre", within=share - 6)


def _standings(sheet: Sheet, now: RunState) -> Flowable:
    pen = sheet.pen
    lines: list[tuple[Text, Text, Text]] = [("", msg("Won–drawn–lost"), msg("Points"))]
    lines += [(r.player.name, "–".join(map(str, r.record)), str(r.points)) for r in now.ranking]
    rows: list[list[Flowable | str]] = [
        [pen.paragraph(name, sheet.body), *(pen.paragraph(cell, sheet.small, align="right") for cell in figures)]
        for name, *figures in lines
    ]
    return sheet.table(rows, [sheet.half - 50, 35, 15])


def _flow_chart(pen: Pen, now: RunState, base: Catalog, issues: Sequence[Issue]) -> None:
    campaign = now.campaign
    taken = {(mission.id, outcome) for mission, outcome in now.path} if now.path else None
    drawn = chart(
        campaign, places(campaign), miniatures(campaign, base), taken, now.place.id if now.path and now.place else None
    )
    possible = dict.fromkeys(outcome for mission in campaign.missions for outcome in outcomes(campaign, mission))
    extent, sheet = drawn.extent, campaign_sheet(pen, campaign, PART_NAMES["flow-chart"], issues)
    width, height = extent.east - extent.west + 10, extent.north - extent.south + 10
    tall = sheet.top - FOOT - 14
    scale = min(CHART_SCALES[1], sheet.width / width, tall / height)
    scale = max(scale, min(CHART_SCALES[0], 4 * scale))
    columns, rows = (ceil(length * scale / room - 1e-6) for length, room in ((width, sheet.width), (height, tall)))

    def paint(column: int, row: int, room: float) -> None:
        with pen.at(0, 0):
            pen.clip(box(0, 0, room, tall))
            x = room * (columns / 2 - column) - extent.centre[0] * scale
            with pen.at(x, tall * (row + 1) - (extent.north + 5) * scale, scale=scale):
                pen.draw(drawn.drawing)
                for text, (x, y), size, colour, bold, within in drawn.labels:
                    align: Align = "left" if within else "centre"
                    pen.write(text, x, y, size * POINTS_A_MM, colour, bold=bold, align=align, within=within)

    def legend(room: float) -> None:
        for index, outcome in enumerate(possible):
            x, (colour, symbol) = index * room / len(possible), wording.outcome_livery(campaign, outcome)
            pen.draw([Path(rounded(x, 2, x + 5, 7, 2.4), colour)])
            pen.write(symbol, x + 2.5, 3.5, 8, WHITE, bold=True, align="centre")
            pen.write(wording.outcome_name(campaign, outcome), x + 6.5, 3.4, 8.5, within=room / len(possible) - 8)

    pages = (Illustration(tall, partial(paint, column, row)) for row in range(rows) for column in range(columns))
    sheet.finish([Illustration(9, legend), *pages, *sheet.faults()], sheet.columns(sheet.top, 1))


def _story(pen: Pen, campaign: Campaign, issues: Sequence[Issue]) -> None:
    sheet, ways = campaign_sheet(pen, campaign, PART_NAMES["story"], issues, 1.05), exits(campaign)
    story = sheet.faults()
    for mission in campaign.missions:
        story.append(Heading(pen, msg("After {mission}", mission=_numbered(campaign, mission))))
        for outcome in outcomes(campaign, mission):
            colour, symbol = wording.outcome_livery(campaign, outcome)
            target = ways[mission.id].get(outcome)
            onward: Message = msg("→ {name}", name=_numbered(campaign, target) if target else "?")
            name = wording.outcome_name(campaign, outcome)
            story.append(pen.paragraph(onward, sheet.body, colour, lead=name, bullet=symbol))
            if words := mission.link(outcome).story:
                story.append(pen.paragraph(words, sheet.body, bullet=""))
    for ending in campaign.endings:
        story.append(Heading(pen, msg("Ending: {name}", name=ending.label)))
        story.append(pen.paragraph(wording.ending_verdict(campaign, ending), sheet.body, MUTED))
        story.append(pen.paragraph(ending.story, sheet.body))
    sheet.finish(story, sheet.columns(sheet.top), columns_overleaf=2)
