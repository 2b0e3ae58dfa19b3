"""A campaign's flow chart, on as many pages as it needs to be legible."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from math import ceil

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from hulldown_core.art.colours import readable_on
from hulldown_core.art.paths import Path, rounded
from hulldown_core.campaign import wording
from hulldown_core.campaign.chart import Chart, Label, chart, miniatures
from hulldown_core.campaign.chart_layout import BOX_HEIGHT, places
from hulldown_core.campaign.run_state import RunState
from hulldown_core.checks import Issue
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import ANY_RESULT
from hulldown_core.documents.catalog import Catalog
from hulldown_core.geometry import box, holds
from hulldown_core.text import msg
from hulldown_printables.contents import PART_NAMES
from hulldown_printables.ink import MUTED, WHITE
from hulldown_printables.options import POINTS_PER_MM
from hulldown_printables.pen import Pen
from hulldown_printables.prose import SMALLEST_TEXT, Prose
from hulldown_printables.sheets.campaign_forms import campaign_sheet
from hulldown_printables.sheets.page_numbers import PageNumbers
from hulldown_printables.sheets.sheet import BOTTOM_MARGIN, Illustration, Sheet

# Millimetres to a unit of the chart.
LARGEST_SCALE = 0.3
LEGIBLE_SCALE = 0.165  # rather than be any smaller, it runs over several pages
MOST_PAGES_ACROSS = 4
PADDING = 5  # around the chart, in its units


def flow_chart(pen: Pen, state: RunState, base: Catalog, issues: Sequence[Issue], numbers: PageNumbers) -> None:
    sheet = campaign_sheet(pen, state.campaign, PART_NAMES["flow-chart"], issues, bound=True)
    drawn = _chart_of(state, base)
    legend = Illustration(9, partial(_draw_legend, pen, state.campaign, drawn))
    pages = _pages(sheet, drawn, partial(_draw_chart, pen, drawn, numbers))
    sheet.finish([legend, *pages, *sheet.preamble()], sheet.columns(sheet.top, 1))


def _chart_of(state: RunState, base: Catalog) -> Chart:
    """Once a round has been played, it shows the way taken and where that has led."""
    campaign = state.campaign
    taken = current = None
    if state.path:
        taken = {(mission.id, outcome) for mission, outcome, _ in state.path}
        current = state.place.id if state.place else None
    return chart(campaign, places(campaign), miniatures(campaign, base), taken, current)


def _pages(sheet: Sheet, drawn: Chart, draw: Callable[[float], None]) -> list[Flowable]:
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
                draw(scale)

    return [Illustration(page_height, partial(paint, *place)) for place in product(range(rows), range(columns))]


def _draw_chart(pen: Pen, drawn: Chart, numbers: PageNumbers, scale: float) -> None:
    drawing = drawn.drawing
    if pen.low_ink:  # a port is small enough to stay filled, which would hide its symbol
        drawing = [path._replace(fill=WHITE) if path.fill and path.stroke else path for path in drawing]
    pen.draw(drawing)
    for label in drawn.labels:
        if label.room is None:
            pen.write(
                label.text, *label.point, label.size * POINTS_PER_MM, label.colour, bold=label.bold, align="centre"
            )
    for name, frame in drawn.boxes.items():
        captions = [label for label in drawn.labels if label.room and holds(frame, label.point)]
        with pen.at(captions[0].point[0], frame.centre[1], scale=1 / scale):
            _draw_captions(pen, captions, scale)
        if numbers.has(name):
            with pen.at(frame.east - 14, frame.north + 3, scale=1 / scale):
                numbers.later(name, partial(_draw_page, pen))


def _draw_captions(pen: Pen, captions: list[Label], scale: float) -> None:
    """In millimetres, from the middle of the box's height. They wrap, and a note that has no room is left off."""
    width, height = (captions[0].room or 0) * scale * mm, (BOX_HEIGHT - 4) * scale * mm
    lines: list[Prose] = []
    for label in captions:
        size = label.size * POINTS_PER_MM * scale
        words = pen.paragraph("", size, lead=label.text) if label.bold else pen.paragraph(label.text, size, MUTED)
        needed = words.wrap(width, height)[1]
        if needed > height and not lines:
            pen.write(label.text, 0, -1, SMALLEST_TEXT, bold=True, within=width / mm)
            return
        if needed <= height:
            lines.append(words)
            height -= needed
    y = sum(words.height for words in lines) / 2
    for words in lines:
        y -= words.height
        words.drawOn(pen.canvas, 0, y)


def _draw_page(pen: Pen, page: int) -> None:
    pen.write(msg("page {n}", n=page), 0, 0, SMALLEST_TEXT, MUTED, align="right")


def _draw_legend(pen: Pen, campaign: Campaign, drawn: Chart, width: float) -> None:
    possible = sorted(dict.fromkeys(port.outcome for port in drawn.ports), key=lambda outcome: outcome == ANY_RESULT)
    for index, outcome in enumerate(possible):
        x = index * width / len(possible)
        livery = wording.outcome_livery(campaign, outcome)
        pen.draw([Path(rounded(x, 2, x + 5, 7, 2.4), livery.colour, livery.colour, 0.25)])
        pen.write(livery.symbol, x + 2.5, 3.5, 8, readable_on(livery.colour), bold=True, align="centre")
        pen.write(wording.outcome_name(campaign, outcome), x + 6.5, 3.4, 8.5, within=width / len(possible) - 8)
