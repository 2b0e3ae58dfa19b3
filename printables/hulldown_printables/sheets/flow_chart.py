"""A campaign's flow chart, on as many pages as it needs to be legible."""

from collections.abc import Sequence
from functools import partial
from itertools import product
from math import ceil

from reportlab.platypus import Flowable

from hulldown_core.art.paths import Path, rounded
from hulldown_core.campaign import wording
from hulldown_core.campaign.chart import Chart, chart, miniatures
from hulldown_core.campaign.chart_layout import places
from hulldown_core.campaign.graph import outcomes
from hulldown_core.campaign.run_state import RunState
from hulldown_core.checks import Issue
from hulldown_core.documents import Campaign
from hulldown_core.documents.catalog import Catalog
from hulldown_core.geometry import box
from hulldown_printables.contents import PART_NAMES
from hulldown_printables.ink import WHITE
from hulldown_printables.options import POINTS_PER_MM
from hulldown_printables.pen import Pen
from hulldown_printables.prose import Align
from hulldown_printables.sheets.campaign_forms import campaign_sheet
from hulldown_printables.sheets.sheet import BOTTOM_MARGIN, Illustration, Sheet

# Millimetres to a unit of the chart.
LARGEST_SCALE = 0.27
LEGIBLE_SCALE = 0.17  # rather than be any smaller, it runs over several pages
MOST_PAGES_ACROSS = 4
PADDING = 5  # around the chart, in its units


def flow_chart(pen: Pen, state: RunState, base: Catalog, issues: Sequence[Issue]) -> None:
    sheet = campaign_sheet(pen, state.campaign, PART_NAMES["flow-chart"], issues)
    legend = Illustration(9, partial(_draw_legend, pen, state.campaign))
    pages = _pages(sheet, _chart_of(state, base))
    sheet.finish([legend, *pages, *sheet.preamble()], sheet.columns(sheet.top, 1))


def _chart_of(state: RunState, base: Catalog) -> Chart:
    """Once a round has been played, it shows the way taken and where that has led."""
    campaign = state.campaign
    taken = current = None
    if state.path:
        taken = {(mission.id, outcome) for mission, outcome in state.path}
        current = state.place.id if state.place else None
    return chart(campaign, places(campaign), miniatures(campaign, base), taken, current)


def _pages(sheet: Sheet, drawn: Chart) -> list[Flowable]:
    pen = sheet.pen
    extent = drawn.extent
    width = extent.east - extent.west + 2 * PADDING
    height = extent.north - extent.south + 2 * PADDING
    page_height = sheet.top - BOTTOM_MARGIN - 14
    one_page_scale = min(LARGEST_SCALE, sheet.width / width, page_height / height)
    scale = max(one_page_scale, min(LEGIBLE_SCALE, MOST_PAGES_ACROSS * one_page_scale))
    columns = ceil(width * scale / sheet.width - 1e-6)
    rows = ceil(height * scale / page_height - 1e-6)

    def paint(row: int, column: int, page_width: float) -> None:
        x = page_width * (columns / 2 - column) - extent.centre[0] * scale
        y = page_height * (row + 1) - (extent.north + PADDING) * scale
        with pen.at(0, 0):
            pen.clip(box(0, 0, page_width, page_height))
            with pen.at(x, y, scale=scale):
                _draw_chart(pen, drawn)

    return [Illustration(page_height, partial(paint, *place)) for place in product(range(rows), range(columns))]


def _draw_chart(pen: Pen, drawn: Chart) -> None:
    pen.draw(drawn.drawing)
    for label in drawn.labels:
        align: Align = "left" if label.room else "centre"
        size = label.size * POINTS_PER_MM
        pen.write(label.text, *label.point, size, label.colour, bold=label.bold, align=align, within=label.room)


def _draw_legend(pen: Pen, campaign: Campaign, width: float) -> None:
    possible: list[str] = []
    for mission in campaign.missions:
        possible += [outcome for outcome in outcomes(campaign, mission) if outcome not in possible]
    for index, outcome in enumerate(possible):
        x = index * width / len(possible)
        livery = wording.outcome_livery(campaign, outcome)
        pen.draw([Path(rounded(x, 2, x + 5, 7, 2.4), livery.colour)])
        pen.write(livery.symbol, x + 2.5, 3.5, 8, WHITE, bold=True, align="centre")
        pen.write(wording.outcome_name(campaign, outcome), x + 6.5, 3.4, 8.5, within=width / len(possible) - 8)
