"""The catalog editor: nations, tanks, cards, the critical deck and terrain."""

from collections.abc import Callable
from typing import Final

from PySide6.QtWidgets import QLineEdit, QTabBar, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.card_preview import CardPreview
from hulldown_app.dialogs.questions import confirm, tell, tell_error
from hulldown_app.editors.catalog.entry_form import EntryForm, as_printed
from hulldown_app.editors.catalog.entry_table import EntryTable
from hulldown_app.editors.catalog.sections import TABS, EntryColumn, SectionTab
from hulldown_app.editors.forms.part_form import Changes
from hulldown_app.editors.table.terrain_form import TerrainForm
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, frame, label, relabel, row, scrolling
from hulldown_app.widgets.fields import finish_typing
from hulldown_app.widgets.focus import order_tab_stops
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents import CatalogFile
from hulldown_core.documents.catalog import Card, CatalogEntry, Critical, OwnTerrain, TankType
from hulldown_core.documents.disk import is_same_file
from hulldown_core.editing.home_made import (
    Origin,
    blank_entry,
    copy_of,
    origin,
    own_entries,
    with_all,
    with_entry,
    with_own_id,
    without_entry,
)
from hulldown_core.text import Message, UserError, msg

ORIGINS: Final[dict[Origin, Message]] = {"own": msg("Own"), "changed": msg("Changed"), "bundled": msg("Bundled")}
FORM_WIDTH: Final = 460  # pixels


class CatalogEditor(QWidget):
    """A table of the file's entries and the bundled ones beneath them, a form for the current one, and its card."""

    def __init__(self, file: OpenFile) -> None:
        super().__init__()
        self._file = file
        self._base = hulldown_scenarios.catalog()
        self._catalog = file.catalog
        self._bundled: dict[str, CatalogEntry] = {}  # of the section on show
        self._unnamed = ""  # the id of a new entry, which takes a better one from its first name

        self.tabs = QTabBar(expanding=False, drawBase=False)
        for tab in TABS:
            self.tabs.addTab(words(tab.title))
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.table = EntryTable(is_faint=lambda entry: self._design.hidden.has(entry))
        self._copy = button(tr("Duplicate"), self._duplicate)
        self._hide = button("", self._toggle_hidden)
        self._remove = button("", self._take_out)
        self._to_club = button(tr("Add to the club's catalog…"), self._add_to_club)
        self._about = label(role="muted", wrap=True)
        self._form_holder = Placeholder()
        self.preview = CardPreview()

        actions = row(button(tr("New"), self._new), self._copy, self._hide, self._remove, STRETCH)
        footer = row(self._about, self._to_club, grow=0)
        left = column(row(self.tabs, self.search, grow=1), self.table, actions, footer, grow=1)
        fields = column(self._form_holder, STRETCH)
        fields.setContentsMargins(0, 0, 6, 0)
        card = frame(column(self.preview, STRETCH), width=self.preview.sizeHint().width())
        self.setLayout(row(left, scrolling(frame(fields), FORM_WIDTH), card, margin=12, spacing=12, grow=0))

        self.tabs.tabBarClicked.connect(lambda: finish_typing())
        self.tabs.currentChanged.connect(self._show_section)
        self.search.textChanged.connect(self.table.narrow)
        self.table.picked.connect(self._show_entry)
        file.changed.connect(self._refresh)
        self._show_section()

    @property
    def _design(self) -> CatalogFile:
        assert isinstance(self._file.design, CatalogFile)
        return self._file.design

    @property
    def _tab(self) -> SectionTab:
        return TABS[self.tabs.currentIndex()]

    @property
    def form(self) -> EntryForm | TerrainForm:
        assert isinstance(self._form_holder.content, EntryForm | TerrainForm)
        return self._form_holder.content

    def _origin(self, entry: CatalogEntry) -> Origin:
        return origin(entry, self._bundled.get(entry.id))

    # Edits

    def _attempt(self, what: str, edit: Callable[[], CatalogFile]) -> None:
        try:
            self._file.edit(what, edit())
        except UserError as error:
            tell_error(self, tr("That change cannot be made."), error.message)
            self._refresh()

    def _change_entry(self, edit: Callable[[], CatalogEntry]) -> None:
        old = self.table.current

        def edited() -> CatalogFile:
            entry, design = edit(), self._design
            if entry.id == self._unnamed and old and entry.name != old.name:
                design = without_entry(design, self._tab.section, entry.id, self._base)
                entry = with_own_id(entry, [self._base, design])
            return with_entry(design, self._tab.section, entry, self._base)

        before = {entry.id for entry in self.table.rows}
        self._attempt(tr("Change the catalog"), edited)
        for entry in self.table.rows:
            if entry.id not in before:
                self.table.select(entry.id)

    def _change_terrain(self, fields: Changes) -> None:
        if entry := self.table.current:
            self._change_entry(lambda: entry.changed(**fields))

    def _add(self, what: str, entry: CatalogEntry) -> None:
        finish_typing()
        entry = with_own_id(entry, [self._catalog])
        self.search.clear()
        self._attempt(what, lambda: with_entry(self._design, self._tab.section, entry, self._base))
        self.table.select(entry.id)
        self._unnamed = entry.id
        self.form.name.setFocus()
        self.form.name.selectAll()

    def _new(self) -> None:
        self._add(tr("New"), blank_entry(self._tab.model, tr("Untitled")))

    def _duplicate(self) -> None:
        if entry := self.table.current:
            self._add(tr("Duplicate"), copy_of(entry, tr("{name} variant", name=entry.name), self._catalog))

    def _toggle_hidden(self) -> None:
        entry = self.table.current
        if isinstance(entry, TankType | Card):
            hide = not self._design.hidden.has(entry)
            self._attempt(self._hide.text(), lambda: self._design.hiding(entry, hide))

    def _take_out(self) -> None:
        if entry := self.table.current:
            section = self._tab.section
            self._attempt(self._remove.text(), lambda: without_entry(self._design, section, entry.id, self._base))

    def _add_to_club(self) -> None:
        finish_typing()
        entries = own_entries(self._design, self._base)
        count = sum(map(len, entries.values()))
        question = tr("Add {n} {n:entry|entries} to the club's catalog?", n=count)
        if not count:
            tell(self, tr("There is nothing to add."), tr("Every entry here is as in the bundled catalog."))
        elif self._file.club and confirm(self, question, tr("Any that it has already are replaced.")):
            try:
                self._file.club.change(lambda catalog: with_all(catalog, entries, self._base))
            except UserError as error:
                tell_error(self, tr("The club's catalog was not saved. Your work is still open."), error.message)
            else:
                self._about.setText(tr("They are on offer in all your files."))

    # Showing the catalog

    def _source(self, entry: CatalogEntry, _: object) -> Message:
        return msg("Hidden") if self._design.hidden.has(entry) else ORIGINS[self._origin(entry)]

    def _show_section(self) -> None:
        tab = self._tab
        self._unnamed = ""
        self._bundled = {entry.id: entry for entry in self._base.sections()[tab.section]}
        source = [EntryColumn(msg("Source"), self._source, 84)] if self._bundled else []
        form = (
            TerrainForm(self._change_terrain) if tab.model is OwnTerrain else EntryForm(tab.model, self._change_entry)
        )
        self._form_holder.hold(form)
        order_tab_stops(self._form_holder, [form])
        self.table.set_columns([*tab.columns, *source])
        self.search.clear()
        self._refresh()

    def _refresh(self) -> None:
        """The file's own entries come first."""
        self._catalog = self._file.catalog
        entries = self._catalog.sections()[self._tab.section]
        self.table.display(sorted(entries, key=lambda entry: self._origin(entry) == "bundled"), self._catalog)
        club = self._file.club
        is_the_clubs = bool(club and self._file.path and is_same_file(club.path, self._file.path))
        self._to_club.setVisible(not is_the_clubs)
        if is_the_clubs:
            self._about.setText(tr("This is your club's catalog. Once it is saved, all your files have it on offer."))
        else:
            self._about.setText(tr("To build with these entries, add them to the club's catalog."))

    def _show_entry(self) -> None:
        entry, form = self.table.current, self.form
        self._form_holder.setVisible(entry is not None)
        if isinstance(form, TerrainForm) and isinstance(entry, OwnTerrain):
            form.display(entry)
        elif isinstance(form, EntryForm) and entry:
            form.display(entry, self._catalog)
        self.preview.display(as_printed(entry, self._catalog))
        self._show_actions(entry)

    def _show_actions(self, entry: CatalogEntry | None) -> None:
        self._copy.setEnabled(entry is not None)
        self._hide.setVisible(isinstance(entry, TankType | Card))
        if entry and self._design.hidden.has(entry):
            relabel(self._hide, tr("Show again"))
        else:
            relabel(self._hide, tr("Hide"), tr("The builder stops offering it. Lists that have it keep it."))
        # A critical deck counts whole, so any of its cards can go.
        source = "own" if isinstance(entry, Critical) else entry and self._origin(entry)
        relabel(self._remove, tr("Restore the bundled one") if source == "changed" else tr("Remove"))
        self._remove.setEnabled(source in ("own", "changed"))
