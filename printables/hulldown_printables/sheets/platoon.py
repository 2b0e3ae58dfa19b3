"""A platoon with its points, line by line."""

from collections.abc import Sequence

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
from hulldown_printables.cards.tank import portrait
from hulldown_printables.ink import MUTED
from hulldown_printables.pen import Pen
from hulldown_printables.sheets.sheet import Heading, Illustration, Row, Sheet

PICTURE = (30.0, 12.0)
LONG_PLATOON = 12  # more tanks than this are listed without their pictures and rules, which their cards have


def platoon_sheet(
    pen: Pen, platoon: Platoon, tanks: Sequence[BuiltTank], catalog: Catalog, issues: Sequence[Issue]
) -> None:
    facts: list[Text] = [built.owner for built in tanks[:1] if built.owner]
    facts.append(catalog.nation(platoon.nation).name)
    facts.append(msg("{points} of {limit} points", points=platoon.points(catalog), limit=platoon.limit))
    sheet = Sheet(pen, platoon.name or msg("Platoon"), " · ".join(map(pen.words, facts)), SKIRMISH.credit, issues)
    story = [*sheet.faults(), Heading(pen, msg("Tanks and cards"))]
    if len(tanks) > LONG_PLATOON:
        story += [sheet.table(_lines(sheet, built.entry, catalog), [sheet.half - 14, 14]) for built in tanks]
        story.append(sheet.table([_total(sheet, platoon, catalog)], [sheet.half - 14, 14]))
        sheet.finish(story, sheet.columns(sheet.top), 2)
        return
    widths = [PICTURE[0] + 4, 52, sheet.width - PICTURE[0] - 70, 14]
    story += [sheet.table(_detailed(sheet, built), widths) for built in tanks]
    story.append(sheet.table([_total(sheet, platoon, catalog, 2)], [sheet.width - 14, 14]))
    rules = {k: keyword_rule(k, built.rules) for built in tanks if (kit := built.kit) for k in kit.keywords}
    story += sheet.glossary(msg("Keywords"), [(keyword_name(keyword), rule) for keyword, rule in rules.items()])
    story = sheet.flow([*story, *(record := _record(sheet))], sheet.columns(sheet.top, 1))
    sheet.finish([part for part in story if part not in record], [])


def breakdown(sheet: Sheet, platoon: Platoon, catalog: Catalog, width: float) -> Flowable:
    """Every line that costs points, and their total."""
    rows = [row for entry in platoon.tanks for row in _lines(sheet, entry, catalog)]
    return sheet.table([*rows, _total(sheet, platoon, catalog)], [width - 14, 14])


def _lines(sheet: Sheet, entry: TankEntry, catalog: Catalog, larger: float = 0) -> list[Row]:
    pen, size, tank = sheet.pen, sheet.body + larger, catalog.tank(entry.type)
    name = pen.paragraph(tank.name if tank else entry.type, size, lead=msg("{name}:", name=entry.label))
    rows: list[Row] = [[name, pen.paragraph(str(tank.points if tank else 0), size, align="right")]]
    for card_id in entry.cards:
        card = catalog.card(card_id)
        name = pen.paragraph(card.name if card else card_id, size, bullet="+")
        rows.append([name, pen.paragraph(str(card.points if card else 0), size, align="right")])
    return rows


def _detailed(sheet: Sheet, built: BuiltTank) -> list[Row]:
    pen, catalog, (width, height) = sheet.pen, built.catalog, PICTURE
    facts: list[Text] = []
    if kit := built.kit:
        facts = [msg("{name} {value}", name=figure.name, value=figure.value) for figure in figures(kit)]
        facts += map(keyword_name, kit.keywords)
    details: list[Text] = [msg("{parts:,}", parts=facts)]
    details += [card_text(card, catalog) if (card := catalog.card(name)) else "" for name in built.entry.cards]
    rows: list[Row] = [
        ["", name, pen.paragraph(detail, sheet.body, MUTED), points]
        for (name, points), detail in zip(_lines(sheet, built.entry, catalog, 1), details, strict=True)
    ]
    rows[0][0] = Illustration(height, lambda _: portrait(pen, built, (width / 2, height / 2), width, height - 1))
    return rows


def _total(sheet: Sheet, platoon: Platoon, catalog: Catalog, larger: float = 0) -> Row:
    pen, size = sheet.pen, sheet.body + larger
    return [
        pen.paragraph("", size, lead=msg("Total (limit {n})", n=platoon.limit)),
        pen.paragraph("", size, lead=str(platoon.points(catalog)), align="right"),
    ]


def _record(sheet: Sheet) -> list[Flowable]:
    """Lines to fill in by hand, which are left out if the page has no room for them."""
    names = (msg("Date"), msg("Opponent"), msg("Mission"), msg("Result"))
    return [sheet.blanks(msg("Battle record"), names, (0.16, 0.3, 0.34, 0.2), 6)]
