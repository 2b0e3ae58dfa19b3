"""A platoon with its points, line by line."""

from collections.abc import Sequence

from reportlab.platypus import Flowable

from hulldown_core.checks import Issue
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.platoon import Platoon
from hulldown_core.skirmish.figures import figures
from hulldown_core.skirmish.kit import kit_of
from hulldown_core.skirmish.missions import CREDIT
from hulldown_core.skirmish.wording import card_text, keyword_name
from hulldown_core.text import Text, msg
from hulldown_printables.pen import INK, MUTED, Pen
from hulldown_printables.sheet import Heading, Sheet


def platoon_sheet(pen: Pen, platoon: Platoon, catalog: Catalog, issues: Sequence[Issue]) -> None:
    points = msg("{points} of {limit} points", points=platoon.points(catalog), limit=platoon.limit)
    subtitle = msg("{a} · {b}", a=catalog.nation(platoon.nation).name, b=points)
    sheet = Sheet(pen, platoon.name or msg("Platoon"), subtitle, CREDIT, issues)
    story = [
        *sheet.faults(),
        Heading(pen, msg("Tanks and cards")),
        breakdown(sheet, platoon, catalog, sheet.width, True),
    ]
    sheet.finish(story, sheet.columns(sheet.top, 1))


def breakdown(sheet: Sheet, platoon: Platoon, catalog: Catalog, width: float, detailed: bool) -> Flowable:
    """Every line that costs points, and their total."""
    pen, size = sheet.pen, sheet.body + detailed
    rows: list[list[Flowable | str]] = []

    def add(name: Flowable, detail: Text, points: int) -> None:
        middle = [pen.paragraph(detail, size - 0.5, MUTED)] if detailed else []
        rows.append([name, *middle, pen.paragraph(str(points), size, INK, right=True)])

    for entry in platoon.tanks:
        kit = kit_of(entry, catalog)
        facts: list[Text] = []
        if kit:
            facts = [msg("{name} {value}", name=figure.name, value=figure.value) for figure in figures(kit)]
            facts += map(keyword_name, kit.keywords)
        name = pen.paragraph(kit.type.name if kit else entry.type, size, lead=msg("{name}:", name=entry.label))
        add(name, msg("{parts:,}", parts=facts), kit.type.points if kit else 0)
        for card_id in entry.cards:
            card = catalog.card(card_id)
            name = pen.paragraph(card.name if card else card_id, size, bullet="+")
            add(name, card_text(card, catalog) if card else "", card.points if card else 0)
    total = pen.paragraph("", size, lead=str(platoon.points(catalog)), right=True)
    rows.append([pen.paragraph("", size, lead=msg("Total (limit {n})", n=platoon.limit)), *[""] * detailed, total])
    return sheet.table(rows, [62, width - 76, 14] if detailed else [width - 14, 14])
