"""A platoon with its points, line by line."""

from collections.abc import Sequence
from functools import partial

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from hulldown_core.art.landscape import GROUND_DEPTH, bare_landscape, landscape
from hulldown_core.art.paths import rounded
from hulldown_core.art.side_view import TALLEST
from hulldown_core.checks import Issue
from hulldown_core.checks.restrictions import restriction_terms
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.labels import label_for_id
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.restrictions import Restrictions
from hulldown_core.games import SKIRMISH
from hulldown_core.geometry import box
from hulldown_core.skirmish.figures import figures
from hulldown_core.skirmish.keywords import has_effect, keyword_name, keyword_rule
from hulldown_core.skirmish.kit import Kit
from hulldown_core.skirmish.wording import card_text
from hulldown_core.text import Text, msg
from hulldown_printables.built_tanks import BuiltTank, platoon_tanks
from hulldown_printables.cards.frame import ink_on, plate
from hulldown_printables.cards.portrait import draw_portrait
from hulldown_printables.cards.tank import PLATE_COLOURS
from hulldown_printables.ink import MUTED
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.page_frame import Corner
from hulldown_printables.sheets.sheet import Heading, Illustration, Sheet
from hulldown_printables.sheets.table import Row

PICTURE_WIDTH = 61.0  # as on a card
PICTURE_HEIGHT = 21.0
THUMBNAIL_WIDTH = 17.0
THUMBNAIL_HEIGHT = 5.3
POINTS_WIDTH = 10  # of the last column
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
    colour = catalog.nation(platoon.nation).colour
    corner = Corner(msg("{n}", n=platoon.points(catalog)), msg("Points"))
    sheet = Sheet(pen, platoon.name or msg("Platoon"), subtitle, SKIRMISH.credit, issues, colour=colour, corner=corner)
    story = [*sheet.preamble(), *restrictions_note(sheet, platoon.restrictions, catalog)]
    story.append(Heading(pen, msg("Tanks and cards")))
    if len(tanks) > LONG_PLATOON:
        story += [
            _priced_table(sheet, _priced_rows(sheet, built.entry, built.label, catalog), sheet.column_width)
            for built in tanks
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


def restrictions_note(sheet: Sheet, restrictions: Restrictions | None, catalog: Catalog) -> list[Flowable]:
    terms = restriction_terms(restrictions, catalog)
    if not terms:
        return []
    lead = msg("{name}:", name=msg("Restrictions"))
    return [sheet.pen.paragraph(msg("{terms:;}.", terms=terms), sheet.body_size, lead=lead)]


def points_table(sheet: Sheet, platoon: Platoon, catalog: Catalog, width: float) -> Flowable:
    """Every line that costs points, and their total."""
    rows: list[Row] = []
    for number, entry in enumerate(platoon.tanks, 1):
        rows += _priced_rows(sheet, entry, entry.label_at(number), catalog)
    rows.append(_total_row(sheet, platoon, catalog))
    return _priced_table(sheet, rows, width)


def forces_table(sheet: Sheet, platoon: Platoon, catalog: Catalog) -> Flowable:
    """For a column: a row for each tank, with its profile, its cards and what they cost together."""
    pen = sheet.pen
    rows: list[Row] = []
    for built in platoon_tanks(platoon, catalog, None, ""):
        tank = catalog.tank(built.entry.type)
        parts = [tank.name if tank else label_for_id(built.entry.type)]
        parts += [card.name for card in catalog.known_cards(built.entry.cards)]
        height = THUMBNAIL_HEIGHT * sheet.squeeze
        picture = Illustration(height, partial(_draw_thumbnail, pen, built, height))
        picture.spaceAfter = 0
        name = pen.paragraph(msg("{parts:,}", parts=parts), sheet.body_size, lead=msg("{name}:", name=built.label))
        points = pen.paragraph(msg("{n}", n=built.entry.points(catalog)), sheet.body_size, align="right")
        rows.append([picture, name, points])
    rows.append(["", *_total_row(sheet, platoon, catalog)])
    return sheet.table(
        rows, [THUMBNAIL_WIDTH + 2, sheet.column_width - THUMBNAIL_WIDTH - 2 - POINTS_WIDTH, POINTS_WIDTH]
    )


def _draw_thumbnail(pen: Pen, built: BuiltTank, height: float, _: float) -> None:
    if not pen.dry:
        draw_portrait(pen, built, (THUMBNAIL_WIDTH / 2, height / 2), THUMBNAIL_WIDTH, height)


def _priced_table(sheet: Sheet, rows: list[Row], width: float) -> Flowable:
    return sheet.table(rows, [width - POINTS_WIDTH, POINTS_WIDTH])


def _priced_rows(sheet: Sheet, entry: TankEntry, label: Text, catalog: Catalog, larger: float = 0) -> list[Row]:
    """A name and a price for the tank, and then for each of its cards."""
    cell = partial(sheet.pen.paragraph, size=sheet.body_size + larger)
    tank = catalog.tank(entry.type)
    name, points = (tank.name, tank.points) if tank else (label_for_id(entry.type), 0)
    rows: list[Row] = [[cell(name, lead=msg("{name}:", name=label)), cell(msg("{n}", n=points), align="right")]]
    for card_id in entry.cards:
        card = catalog.card(card_id)
        name, points = (card.name, card.points) if card else (label_for_id(card_id), 0)
        rows.append([cell(name, bullet="+"), cell(msg("{n}", n=points), align="right")])
    return rows


def _total_row(sheet: Sheet, platoon: Platoon, catalog: Catalog, larger: float = 0) -> Row:
    size = sheet.body_size + larger
    return [
        sheet.pen.paragraph("", size, lead=msg("Total (limit {n})", n=platoon.limit)),
        sheet.pen.paragraph("", size, lead=str(platoon.points(catalog)), align="right"),
    ]


def _detailed_table(sheet: Sheet, built: BuiltTank) -> Flowable:
    """The tank's name and price, over its picture and figures; then each card with its text."""
    pen, kit = sheet.pen, built.kit
    (name, points), *cards = _priced_rows(sheet, built.entry, built.label, built.catalog, larger=1.5)
    keywords = [keyword_name(word) for word in kit.keywords if has_effect(word, built.rules)] if kit else []
    rows: list[Row] = [[name, pen.paragraph(msg("{parts:,}", parts=keywords), sheet.body_size + 1.5, MUTED), points]]
    if kit:
        picture = Illustration(PICTURE_HEIGHT, partial(_draw_picture, pen, built))
        rows.append([picture, Illustration(PICTURE_HEIGHT, partial(_draw_figures, pen, kit)), ""])
    for (name, points), card_id in zip(cards, built.entry.cards, strict=True):
        card = built.catalog.card(card_id)
        rows.append(
            [name, pen.paragraph(card_text(card, built.catalog) if card else "", sheet.body_size + 1.5), points]
        )
    table = sheet.table(rows, [PICTURE_WIDTH + 4, sheet.width - PICTURE_WIDTH - 4 - POINTS_WIDTH, POINTS_WIDTH])
    table.spaceAfter = 3 * mm
    return table


def _draw_picture(pen: Pen, built: BuiltTank, _: float) -> None:
    with pen.at(0, 0):
        pen.clip(box(0, 0, PICTURE_WIDTH, PICTURE_HEIGHT))
        with pen.at(PICTURE_WIDTH / 2, GROUND_DEPTH):
            pen.draw_as_given((bare_landscape if pen.low_ink else landscape)(built.nation.colour))
        draw_portrait(pen, built, (PICTURE_WIDTH / 2, GROUND_DEPTH + TALLEST / 2), PICTURE_WIDTH, TALLEST)


def _draw_figures(pen: Pen, kit: Kit, _: float) -> None:
    """On the plates that its card has."""
    width = 21
    for index, (figure, colour) in enumerate(zip(figures(kit), PLATE_COLOURS, strict=True)):
        west = index * (width + 1.5)
        pen.draw_as_given([plate(pen, rounded(west, 0, west + width, PICTURE_HEIGHT, 1.4), colour)])
        write = partial(pen.write, x=west + width / 2, colour=ink_on(pen, colour), align="centre", within=width - 1)
        write(pen.words(figure.name).upper(), y=PICTURE_HEIGHT - 4.6, size=8, bold=True)
        write(figure.value, y=6, size=28, bold=True)
        write(figure.working or "", y=2, size=8)


def _keywords(sheet: Sheet, tanks: Sequence[BuiltTank]) -> list[Flowable]:
    rules: dict[str, Text] = {}
    for built in tanks:
        if kit := built.kit:
            rules |= {
                keyword: keyword_rule(keyword, built.rules, kit.type)
                for keyword in kit.keywords
                if has_effect(keyword, built.rules)
            }
    return sheet.glossary(msg("Keywords"), [(keyword_name(keyword), rule) for keyword, rule in rules.items()])


def _battle_record(sheet: Sheet) -> Flowable:
    names = (msg("Date"), msg("Opponent"), msg("Mission"), msg("Result"))
    return sheet.blank_table(msg("Battle record"), names, (0.16, 0.3, 0.34, 0.2), 6)
