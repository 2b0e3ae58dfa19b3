"""What an import read, what it guessed and what it skipped."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from PySide6.QtWidgets import QHeaderView, QLayout, QPlainTextEdit, QTreeWidget, QTreeWidgetItem, QWidget

from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, label, relabel, row
from hulldown_app.widgets.language import tr, words
from hulldown_core.checks import check
from hulldown_core.documents import PlatoonFile
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, TankType
from hulldown_core.formats.notes import NOTE_HEADINGS, Imported, Note, NoteGroup, NoteKind
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.wording import card_text, critical_text, slot_title
from hulldown_core.text import Text, msg

MAX_LABELS = 30  # beyond which, notes go in a box that scrolls
MAX_DETAILS = 100  # likewise, within a group
MAX_SUBJECTS_NAMED = 6
MAX_ROWS_SHOWN = 12  # at once
MAX_SUGGESTION_BUTTONS = 4

# Is told a name as it was typed, and the id that the user says it means.
OnAnswer: TypeAlias = Callable[[str, str], object]
Cells: TypeAlias = Sequence[Text | int]


def preview(imported: Imported, base: Catalog, on_answer: OnAnswer, unfolded: set[str]) -> QLayout:
    """The summary, what needs a look, the entries, and then what was guessed and skipped.

    It keeps in `unfolded` the topics whose notes are shown, for the next preview to show too.
    """
    document = imported.document
    catalog = catalog_for(document, base)
    layout = column(label(words(imported.summary), "title", wrap=True), spacing=6)
    if isinstance(document, PlatoonFile):
        layout.addWidget(_platoon_facts(document, catalog))
        # Unknown names have their own notes, with suggestions.
        issues = [issue for issue in check(document, base) if not issue.code.startswith("unknown")]
        for issue in issues[:MAX_LABELS]:
            is_error = issue.severity == "error"
            text = tr("NOT LEGAL: {reason}", reason=issue.message) if is_error else words(issue.message)
            layout.addWidget(label(text, issue.severity, wrap=True))
        tables = [_platoon_table(document, catalog)]
    else:
        tables = _catalog_tables(document, catalog)
    flagged = _notes(imported, "flagged", on_answer, unfolded)
    guessed = _notes(imported, "guessed", on_answer, unfolded)
    skipped = _notes(imported, "skipped", on_answer, unfolded)
    layout.addLayout(column(flagged, *tables, guessed, skipped, spacing=6))
    return layout


def _notes(imported: Imported, kind: NoteKind, on_answer: OnAnswer, unfolded: set[str]) -> QLayout:
    groups = imported.groups_of(kind)
    layout = column(spacing=3)
    role = "warning" if kind == "flagged" else ""
    if groups:
        layout.addWidget(label(tr("{name} ({n})", name=NOTE_HEADINGS[kind], n=len(groups)), "heading"))
    for group in groups[:MAX_LABELS]:
        if len(group.notes) == 1:
            layout.addLayout(_note(group.notes[0], role, on_answer))
        else:
            layout.addWidget(_FoldedNotes(group, role, on_answer, unfolded))
    if rest := groups[MAX_LABELS:]:
        layout.addWidget(QPlainTextEdit("\n".join(words(group.message()) for group in rest), readOnly=True))
    return layout


def _note(note: Note, role: str, on_answer: OnAnswer) -> QLayout:
    layout = column(label(words(note.message), role, wrap=True), spacing=3)
    if note.suggestions:
        layout.addLayout(_suggestion_buttons(note, on_answer))
    return layout


class _FoldedNotes(QWidget):
    """One line for the notes on a topic, which unfolds to show each of them."""

    def __init__(self, group: NoteGroup, role: str, on_answer: OnAnswer, unfolded: set[str]) -> None:
        super().__init__()
        self._notes = group.notes
        self._on_answer = on_answer
        self._unfolded = unfolded
        self._topic = words(group.notes[0].topic or "")
        self._details = Placeholder()
        self._fold_button = button("", self._toggle, "quiet")
        summary = label(words(group.message(MAX_SUBJECTS_NAMED)), role, wrap=True)
        self.setLayout(column(row(summary, self._fold_button, grow=0), self._details, spacing=0))
        self._show_details()

    def _toggle(self) -> None:
        self._unfolded ^= {self._topic}
        self._show_details()

    def _show_details(self) -> None:
        is_unfolded = self._topic in self._unfolded
        relabel(self._fold_button, tr("▾ Fewer details") if is_unfolded else tr("▸ More details"))
        self._details.setVisible(is_unfolded)
        if is_unfolded:
            lines = column(*(_note(note, "muted", self._on_answer) for note in self._notes[:MAX_DETAILS]), margin=8)
            if rest := self._notes[MAX_DETAILS:]:
                lines.addWidget(QPlainTextEdit("\n".join(words(note.message) for note in rest), readOnly=True))
            self._details.hold(lines)


def _suggestion_buttons(note: Note, on_answer: OnAnswer) -> QLayout:
    buttons = [
        button(words(suggestion.name)[:30], partial(on_answer, note.typed, suggestion.id))
        for suggestion in note.suggestions[:MAX_SUGGESTION_BUTTONS]
    ]
    return row(*buttons, STRETCH)


def _platoon_facts(platoon: PlatoonFile, catalog: Catalog) -> QWidget:
    points = msg("{points} of {limit} points", points=platoon.points(catalog), limit=platoon.limit)
    facts = [fact for fact in (platoon.name, catalog.nation(platoon.nation).name, points) if fact]
    return label(tr("{parts:,}", parts=facts), "strong", wrap=True)


def _platoon_table(platoon: PlatoonFile, catalog: Catalog) -> QWidget:
    rows: list[Cells] = []
    for tank in platoon.tanks:
        name, points = _name_and_points(tank.type, catalog.tank(tank.type))
        rows.append([name, points, tank.name or ""])
        for card in tank.cards:
            name, points = _name_and_points(card, catalog.card(card))
            rows.append([f"    + {name}", points])
    return _table([tr("Name"), tr("Points"), tr("Call sign")], rows)


def _name_and_points(id_: str, entry: TankType | Card | None) -> tuple[str, str]:
    if entry is None:
        return f"⚠ {id_}", "?"
    return words(entry.name), tr("{n}", n=entry.points)


def _catalog_tables(imported: Catalog, catalog: Catalog) -> list[QWidget]:
    """One for each kind of entry that was imported. `catalog` has those and the bundled ones, to name things by."""
    tables = []
    if imported.tanks:
        headings = [tr("Tank"), tr("Nation"), tr("Points"), tr("I / A / D / H"), tr("Crew slots"), tr("Keywords")]
        tables.append(_table(headings, [_tank_cells(tank, catalog) for tank in imported.tanks]))
    if imported.cards:
        headings = [tr("Card"), tr("Nation"), tr("Points"), tr("Slot"), tr("Ability")]
        tables.append(_table(headings, [_card_cells(card, catalog) for card in imported.cards]))
    if imported.criticals:
        headings = [tr("Critical"), tr("Copies"), tr("Ability")]
        rows = [(critical.name, critical.copies, critical_text(critical, catalog)) for critical in imported.criticals]
        tables.append(_table(headings, rows))
    return tables


def _tank_cells(tank: TankType, catalog: Catalog) -> Cells:
    figures = f"{tank.initiative} / {tank.attack} / {tank.defence} / {tank.hull}"
    keywords = msg("{parts:,}", parts=[keyword_name(keyword) for keyword in tank.keywords])
    return tank.name, _nation_name(tank.nation, catalog), tank.points, figures, tank.crew_slots, keywords


def _card_cells(card: Card, catalog: Catalog) -> Cells:
    return card.name, _nation_name(card.nation, catalog), card.points, slot_title(card), card_text(card, catalog)


def _nation_name(id_: str, catalog: Catalog) -> Text:
    return "" if id_ == ANY_NATION else catalog.nation(id_).name


def _table(headings: Sequence[str], rows: Sequence[Cells]) -> QWidget:
    table = QTreeWidget()
    table.setRootIsDecorated(False)
    table.setUniformRowHeights(True)
    table.setHeaderLabels(list(headings))
    table.setAccessibleName(headings[0])
    table.addTopLevelItems([_item(cells) for cells in rows])
    table.header().resizeSections(QHeaderView.ResizeMode.ResizeToContents)
    row_height = max(20, table.sizeHintForRow(0))
    table.setFixedHeight((min(len(rows), MAX_ROWS_SHOWN) + 1) * row_height + 30)
    return table


def _item(cells: Cells) -> QTreeWidgetItem:
    return QTreeWidgetItem([str(cell) if isinstance(cell, int) else words(cell) for cell in cells])
