"""A platoon with its points, line by line."""

from collections.abc import Iterator, Sequence
from functools import partial

from reportlab.platypus import Flowable

from hulldown_core.checks import Issue
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.games import SKIRMISH
from hulldown_core.skirmish.figures import figures
from hulldown_core.skirmish.keywords import keyword_name, keyword_rule
from hulldown_core.skirmish.wording import card_text
from hulldown_core.text import Text, msg
from hulldown_printables.built_tanks import BuiltTank
from hulldown_printables.cards.tank import draw_portrait
from hulldown_printables.ink import MUTED
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.sheet import Heading, Illustration, Sheet
from hulldown_printables.sheets.table import Row

PICTURE_WIDTH = 30.0
PICTURE_HEIGHT = 12.0
POINTS_WIDTH = 14  # of the last column
LONG_PLATOON = 12  # more tanks than this are listed without their pictures and rules, which their cards have


def platoon_sheet(
    pen: Pen, platoon: Platoon, tanks: Sequence[BuiltTank], catalog: Catalog, issues: Sequence[Issue]
) -> None:
    facts: list[Text] = []
    if tanks and tanks[0].owner:
        facts.append(tanks[0].owner)
    facts.append(catalog.nation(platoon.nation).name)
    facts.append(msg("{points} of {limit} points", points=platoon.points(catalog), limit=platoon.limit))
    subtitle = " · ".join(map(pen.words, facts))
    sheet = Sheet(pen, platoon.name or msg("Platoon"), subtitle, SKIRMISH.credit, issues)
    story = [*sheet.preamble(), Heading(pen, msg("Tanks and cards"))]
    if len(tanks) > LONG_PLATOON:
        story += [
            _priced_table(sheet, _priced_rows(sheet, built.entry, catalog), sheet.column_width) for built in tanks
        ]
        story.append(_priced_table(sheet, [_total_row(sheet, platoon, catalog)], sheet.column_width))
        sheet.finish(story, sheet.columns(sheet.top), columns_overleaf=2)
        return
    story += [_detailed_table(sheet, built) for built in tanks]
    story.append(_priced_table(sheet, [_total_row(sheet, platoon, catalog, larger=2)], sheet.width))
    story += _keywords(sheet, tanks)
    record = _battle_record(sheet)
    rest = sheet.flow([*story, record], sheet.columns(sheet.top, 1))
    sheet.finish([item for item in rest if item is not record], [])  # the record is not worth another page


def points_table(sheet: Sheet, platoon: Platoon, catalog: Catalog, width: float) -> Flowable:
    """Every line that costs points, and their total."""
    rows: list[Row] = []
    for entry in platoon.tanks:
        rows += _priced_rows(sheet, entry, catalog)
    rows.append(_total_row(sheet, platoon, catalog))
    return _priced_table(sheet, rows, width)


def _priced_table(sheet: Sheet, rows: list[Row], width: float) -> Flowable:
    return sheet.table(rows, [width - POINTS_WIDTH, POINTS_WIDTH])


def _priced_rows(sheet: Sheet, entry: TankEntry, catalog: Catalog, larger: float = 0) -> list[Row]:
    """A name and a price for the tank, and then for each of its cards."""
    cell = partial(sheet.pen.paragraph, size=sheet.body_size + larger)
    tank = catalog.tank(entry.type)
    name, points = (tank.name, tank.points) if tank else (entry.type, 0)
    rows: list[Row] = [[cell(name, lead=msg("{name}:", name=entry.label)), cell(str(points), align="right")]]
    for card_id in entry.cards:
        card = catalog.card(card_id)
        name, points = (card.name, card.points) if card else (card_id, 0)
        rows.append([cell(name, bullet="+"), cell(str(points), align="right")])
    return rows


def _total_row(sheet: Sheet, platoon: Platoon, catalog: Catalog, larger: float = 0) -> Row:
    size = sheet.body_size + larger
    return [
        sheet.pen.paragraph("", size, lead=msg("Total (limit {n})", n=platoon.limit)),
        sheet.pen.paragraph("", size, lead=str(platoon.points(catalog)), align="right"),
    ]


def _detailed_table(sheet: Sheet, built: BuiltTank) -> Flowable:
    """The tank's priced rows, with its picture and what each row means."""

    def draw_picture(_: float) -> None:
        centre = PICTURE_WIDTH / 2, PICTURE_HEIGHT / 2
        draw_portrait(sheet.pen, built, centre, PICTURE_WIDTH, PICTURE_HEIGHT - 1)

    priced = _priced_rows(sheet, built.entry, built.catalog, larger=1)
    rows: list[Row] = []
    for (name, points), detail in zip(priced, _details(built), strict=True):
        rows.append(["", name, sheet.pen.paragraph(detail, sheet.body_size, MUTED), points])
    rows[0][0] = Illustration(PICTURE_HEIGHT, draw_picture)
    return sheet.table(rows, [PICTURE_WIDTH + 4, 52, sheet.width - PICTURE_WIDTH - 70, POINTS_WIDTH])


def _details(built: BuiltTank) -> Iterator[Text]:
    """The tank's figures and keywords, and then the text of each of its cards."""
    facts: list[Text] = []
    if kit := built.kit:
        facts += [msg("{name} {value}", name=figure.name, value=figure.value) for figure in figures(kit)]
        facts += map(keyword_name, kit.keywords)
    yield msg("{parts:,}", parts=facts)
    for card_id in built.entry.cards:
        card = built.catalog.card(card_id)
        yield card_text(card, built.catalog) if card else ""


def _keywords(sheet: Sheet, tanks: Sequence[BuiltTank]) -> list[Flowable]:
    rules: dict[str, Text] = {}
    for built in tanks:
        if kit := built.kit:
            rules |= {keyword: keyword_rule(keyword, built.rules) for keyword in kit.keywords}
    return sheet.glossary(msg("Keywords"), [(keyword_name(keyword), rule) for keyword, rule in rules.items()])


def _battle_record(sheet: Sheet) -> Flowable:
    names = (msg("Date"), msg("Opponent"), msg("Mission"), msg("Result"))
    return sheet.blank_table(msg("Battle record"), names, (0.16, 0.3, 0.34, 0.2), 6)
