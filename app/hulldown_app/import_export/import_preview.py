"""What an import read, what it guessed and what it skipped."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QHeaderView, QLayout, QPlainTextEdit, QTreeWidget, QTreeWidgetItem, QWidget

from hulldown_app.widgets.controls import STRETCH, button, column, label, row
from hulldown_app.widgets.language import tr, words
from hulldown_core.checks import check
from hulldown_core.documents import PlatoonFile
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Catalog
from hulldown_core.formats.notes import HEADINGS, Imported, Note
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.wording import SLOT_NAMES, card_text, critical_text
from hulldown_core.text import Text, msg

MOST_LABELS = 30  # beyond which, notes go in a box that scrolls
MOST_ROWS = 12  # shown at once


def preview(found: Imported, base: Catalog, choose: Callable[[str, str], object]) -> QLayout:
    """`choose` is told a name as it was typed, and the id that the user says it means."""
    document, catalog = found.document, catalog_for(found.document, base)
    layout = column(label(words(found.summary), "title", wrap=True), spacing=6)
    if isinstance(document, PlatoonFile):
        points = msg("{points} of {limit} points", points=document.points(catalog), limit=document.limit)
        facts = [part for part in (document.name, catalog.nation(document.nation).name, points) if part]
        layout.addWidget(label(tr("{parts:,}", parts=facts), "strong", wrap=True))
        # Unknown names have their own notes, with suggestions.
        for issue in [i for i in check(document, base) if not i.code.startswith("unknown")][:MOST_LABELS]:
            layout.addWidget(label(tr("NOT LEGAL: {reason}", reason=issue.message), "error", wrap=True))
    tables = [_list(document, catalog)] if isinstance(document, PlatoonFile) else _entries(document, catalog)
    flagged, *others = (
        _notes(heading, [note for note in found.notes if note.kind == kind], choose)
        for kind, heading in HEADINGS.items()
    )
    layout.addLayout(column(flagged, *tables, *others, spacing=6))
    return layout


def _notes(heading: Text, notes: list[Note], choose: Callable[[str, str], object]) -> QLayout:
    layout = column(spacing=3)
    if notes:
        layout.addWidget(label(tr("{name} ({n})", name=heading, n=len(notes)), "heading"))
    for note in notes[:MOST_LABELS]:
        layout.addWidget(label(words(note.words), "warning" if note.kind == "flagged" else "", wrap=True))
        offers = [button(words(name)[:30], partial(choose, note.typed, id_)) for id_, name in note.offers[:4]]
        if offers:
            layout.addLayout(row(*offers, STRETCH))
    if rest := notes[MOST_LABELS:]:
        layout.addWidget(QPlainTextEdit("\n".join(words(note.words) for note in rest), readOnly=True))
    return layout


def _table(headings: Sequence[str], rows: Sequence[Sequence[Text | int]]) -> QWidget:
    table = QTreeWidget()
    table.setRootIsDecorated(False)
    table.setUniformRowHeights(True)
    table.setHeaderLabels(list(headings))
    table.setAccessibleName(headings[0])
    table.addTopLevelItems([QTreeWidgetItem([str(c) if isinstance(c, int) else words(c) for c in r]) for r in rows])
    table.header().resizeSections(QHeaderView.ResizeMode.ResizeToContents)
    table.setFixedHeight((min(len(rows), MOST_ROWS) + 1) * max(20, table.sizeHintForRow(0)) + 30)
    return table


def _list(platoon: PlatoonFile, catalog: Catalog) -> QWidget:
    rows: list[list[Text | int]] = []
    for entry in platoon.tanks:
        tank = catalog.tank(entry.type)
        rows.append([tank.name if tank else f"⚠ {entry.type}", tank.points if tank else "?", entry.name or ""])
        for id_ in entry.cards:
            card = catalog.card(id_)
            rows.append([f"    + {words(card.name) if card else f'⚠ {id_}'}", card.points if card else "?"])
    return _table([tr("Name"), tr("Points"), tr("Call sign")], rows)


def _entries(own: Catalog, catalog: Catalog) -> list[QWidget]:
    def nation(id_: str) -> Text:
        return "" if id_ == "any" else catalog.nation(id_).name

    tanks: list[list[Text | int]] = [
        [t.name, nation(t.nation), t.points, f"{t.initiative} / {t.attack} / {t.defence} / {t.hull}", t.crew_slots]
        for t in own.tanks
    ]
    for line, tank in zip(tanks, own.tanks, strict=True):
        line.append(msg("{parts:,}", parts=[keyword_name(keyword) for keyword in tank.keywords]))
    cards: list[list[Text | int]] = [
        [c.name, nation(c.nation), c.points, SLOT_NAMES[c.slot], card_text(c, catalog)] for c in own.cards
    ]
    criticals: list[list[Text | int]] = [[c.name, c.copies, critical_text(c, catalog)] for c in own.criticals]
    tables = (
        ([tr("Tank"), tr("Nation"), tr("Points"), tr("I / A / D / H"), tr("Crew slots"), tr("Keywords")], tanks),
        ([tr("Card"), tr("Nation"), tr("Points"), tr("Slot"), tr("Ability")], cards),
        ([tr("Critical"), tr("Copies"), tr("Ability")], criticals),
    )
    return [_table(headings, rows) for headings, rows in tables if rows]
