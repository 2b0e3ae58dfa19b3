"""A campaign's booklet: which pages it has, its contents, and the story that leads from one mission to the next."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Final, NamedTuple

from reportlab.platypus import Flowable

from hulldown_core.campaign import wording
from hulldown_core.campaign.battles import tonight
from hulldown_core.campaign.edits import scenario_of
from hulldown_core.campaign.graph import branches
from hulldown_core.campaign.history import History
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.terms import limit_terms, reward_terms
from hulldown_core.checks import Issue, check
from hulldown_core.checks.restrictions import restriction_terms
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import ANY_RESULT, DRAW, FAILED, Chapter, Ending, Node
from hulldown_core.documents.catalog import Catalog
from hulldown_core.text import Message, Text, msg
from hulldown_printables.contents import PART_NAMES, PrintSource
from hulldown_printables.ink import MUTED
from hulldown_printables.pen import Pen
from hulldown_printables.prose import Prose
from hulldown_printables.sheets.campaign_forms import campaign_sheet, result_slips
from hulldown_printables.sheets.cover import cover
from hulldown_printables.sheets.flow_chart import flow_chart
from hulldown_printables.sheets.mission import InBooklet, mission_sheet
from hulldown_printables.sheets.own_pictures import picture_block
from hulldown_printables.sheets.page_numbers import PageNumbers, PageReference, PartStart
from hulldown_printables.sheets.rosters import roster_sheets
from hulldown_printables.sheets.round import standings_table
from hulldown_printables.sheets.sheet import Heading, Sheet, story_height
from hulldown_printables.sheets.table import Row

LONGEST_NAME: Final = 80  # characters, in a reference to the page that has it in full
ENDING_PICTURE: Final = 70.0


class _Section(NamedTuple):
    """Some pages, and what the contents call them."""

    key: Hashable
    title: Text
    draw: Callable[[PageNumbers], None]


def booklet(
    pen: Pen, source: PrintSource, past: History, base: Catalog, issues: Sequence[Issue]
) -> list[Callable[[], None]]:
    """The wanted sheets, each as a function that draws it. They must all be called, in order."""
    state = past.now
    campaign = state.campaign
    missions = source.chosen("all-missions", campaign.missions)
    reading: list[_Section] = []
    if source.wants("flow-chart"):
        reading.append(
            _Section(("flow-chart",), PART_NAMES["flow-chart"], partial(flow_chart, pen, state, base, issues))
        )
    for mission in missions:
        draw = partial(_mission_sheet, pen, campaign, mission, base)
        reading.append(_Section(mission.id, _numbered_label(campaign, mission), draw))
    entries = {section.key: section.title for section in reading}
    left_out = [mission for mission in campaign.missions if mission not in missions]
    if source.wants("story") and (left_out or campaign.endings):
        title = PART_NAMES["story"] if left_out else msg("Endings")
        reading.append(_Section(("story",), title, partial(_story, pen, campaign, title, left_out, issues)))
        entries[("story",)] = title
        entries |= {ending.id: msg("Ending: {name}", name=ending.label) for ending in campaign.endings}

    forms: list[_Section] = []
    if source.wants("roster-sheets"):
        forms.append(_Section(("rosters",), PART_NAMES["roster-sheets"], lambda _: roster_sheets(pen, past, issues)))
    if source.wants("result-slips") and (missions or tonight(state)):
        title = PART_NAMES["result-slips"]
        forms.append(_Section(("slips",), title, lambda _: result_slips(pen, state, missions, issues)))
    entries |= {section.key: section.title for section in forms}
    numbers = PageNumbers(pen, entries)

    def draw_section(section: _Section) -> None:
        numbers.mark(section.key)
        section.draw(numbers)

    def end_the_leaf() -> None:
        """Forms are torn out, so none is on the back of a page to be read."""
        if pen.options.duplex and pen.page % 2 == 0:
            pen.turn_page()

    sheets: list[Callable[[], None]] = []
    if source.wants("cover"):
        sheets += [partial(cover, pen, state, issues), partial(_opening, pen, state, issues, entries, numbers)]
    sheets += [partial(draw_section, section) for section in reading]
    sheets.append(end_the_leaf)
    sheets += [partial(draw_section, section) for section in forms]
    return [*sheets, numbers.fill_in]


def _number(campaign: Campaign, mission: Chapter) -> int:
    return list(campaign.nodes).index(mission.id) + 1


def _numbered_label(campaign: Campaign, node: Node) -> Text:
    if not isinstance(node, Chapter):
        return node.label
    return msg("{n}. {name}", n=_number(campaign, node), name=node.label)


def _opening(
    pen: Pen, state: RunState, issues: Sequence[Issue], entries: dict[Hashable, Text], numbers: PageNumbers
) -> None:
    """The contents, beside the briefing and the campaign's own rules."""
    campaign = state.campaign
    sheet = campaign_sheet(pen, campaign, msg("Contents"), issues, 1.25, bound=True)

    def figure(page: int) -> Prose:
        return pen.paragraph("", sheet.body_size, lead=str(page), align="right")

    rows: list[Row] = [
        [pen.paragraph(title, sheet.body_size), PageReference(pen, numbers, key, figure)]
        for key, title in entries.items()
    ]
    contents: list[Flowable] = [sheet.table(rows, [sheet.column_width - 12, 12])] if rows else []
    if state.rosters:
        contents += [Heading(pen, wording.whereabouts(state)), *standings_table(sheet, state, sheet.column_width)]
    terms = sheet.section(msg("Briefing"), [campaign.briefing], bullet=None)
    terms += sheet.section(msg("Between missions"), wording.carry_over_terms(campaign))
    restrictions = [msg("{text:cap}.", text=term) for term in restriction_terms(campaign.restrictions, state.catalog)]
    terms += sheet.section(msg("Restrictions"), restrictions)
    if campaign.missions:
        terms.append(Heading(pen, msg("The start")))
        terms.append(_turn_to(sheet, msg("To begin"), "▶", campaign.missions[0], numbers))
    left, right = sheet.columns(sheet.top)
    sheet.finish([*sheet.flow([*sheet.preamble(), *contents], [left]), *terms], [right], columns_overleaf=2)


def _mission_sheet(pen: Pen, campaign: Campaign, mission: Chapter, base: Catalog, numbers: PageNumbers) -> None:
    scenario = scenario_of(campaign, mission)
    if notes := limit_terms(campaign, mission):
        briefing = pen.words(msg("{sentences: }", sentences=[scenario.briefing, *notes]))
        scenario = scenario.changed(briefing=briefing)

    def onward(sheet: Sheet) -> list[Flowable]:
        return [Heading(sheet.pen, msg("What follows")), *_branches(sheet, campaign, mission, numbers)]

    place = InBooklet(campaign.name or msg("Campaign"), _number(campaign, mission), mission.picture, onward)
    mission_sheet(
        pen, scenario.changed(name=scenario.name or pen.words(mission.label)), base, check(scenario, base), place
    )


def _branches(sheet: Sheet, campaign: Campaign, mission: Chapter, numbers: PageNumbers) -> list[Flowable]:
    """Where each result leads, what is read out on the way, and any reward."""
    lines: list[Flowable] = []
    possible = branches(campaign, mission)
    for outcome in possible:
        link = mission.link(outcome)
        condition = _condition(sheet.pen, campaign, outcome, alone=len(possible) == 1)
        symbol = wording.outcome_livery(campaign, outcome).symbol
        lines.append(_turn_to(sheet, condition, symbol, campaign.nodes.get(link.to or ""), numbers))
        if words := list(filter(None, [link.story, *reward_terms(campaign, link)])):
            lines.append(sheet.pen.paragraph(msg("{sentences: }", sentences=words), sheet.body_size, bullet=""))
    return lines


def _condition(pen: Pen, campaign: Campaign, outcome: str, alone: bool) -> Message:
    if outcome == ANY_RESULT:
        return msg("Whatever the result") if alone else msg("On any other result")
    if outcome == DRAW:
        return msg("If it is a draw")
    if outcome == FAILED:
        return msg("If a lone player fails")
    name = _in_brief(pen, campaign.faction(outcome).label)
    if name.endswith("s"):
        return msg("If the {side} win", side=name.removeprefix("The "))
    return msg("If {side} wins", side=name)


def _in_brief(pen: Pen, name: Text) -> str:
    words = " ".join(pen.words(name).split())
    return words if len(words) <= LONGEST_NAME else words[:LONGEST_NAME] + "…"


def _turn_to(sheet: Sheet, condition: Message, symbol: str, target: Node | None, numbers: PageNumbers) -> Flowable:
    pen = sheet.pen
    say = partial(pen.paragraph, size=sheet.body_size, bullet=symbol)
    if target is None:
        return say("", lead=msg("{condition}, the story goes no further.", condition=condition))
    name = _in_brief(pen, target.label)
    if not numbers.has(target.id):
        return say(name, lead=msg("{condition}, go on to", condition=condition))

    def words(page: int) -> Prose:
        return say(f"({name})", lead=msg("{condition}, turn to page {n}", condition=condition, n=page))

    return PageReference(pen, numbers, target.id, words)


def _story(
    pen: Pen, campaign: Campaign, title: Text, missions: list[Chapter], issues: Sequence[Issue], numbers: PageNumbers
) -> None:
    """What follows the missions that have no sheet to say so, and then the endings."""
    sheet = campaign_sheet(pen, campaign, title, issues, 1.2, bound=True)
    story = sheet.preamble()
    for mission in missions:
        story.append(Heading(pen, msg("After {mission}", mission=_numbered_label(campaign, mission))))
        story += _branches(sheet, campaign, mission, numbers)

    def reached(ending: Ending) -> None:
        numbers.mark(ending.id)
        pen.bookmark(ending.label)

    for ending in campaign.endings:
        picture = picture_block(pen, ending.picture, ending.label, sheet.width, ENDING_PICTURE)
        colour = wording.outcome_livery(campaign, ending.winner or DRAW).colour
        story += [
            PartStart(35 + story_height(picture, sheet.width), partial(reached, ending)),
            Heading(pen, msg("Ending: {name}", name=ending.label), colour),
            *picture,
            pen.paragraph("", sheet.body_size, MUTED, lead=wording.ending_verdict(campaign, ending)),
            pen.paragraph(ending.story, sheet.body_size),
        ]
    sheet.finish(story, sheet.columns(sheet.top, 1))
