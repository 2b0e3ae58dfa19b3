"""One dialog in which a tank or a card is made, beside its printed card, and saved to the club's catalog."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

from hulldown_app.club_catalog import ClubCatalog
from hulldown_app.dialogs.card_preview import CardPreview
from hulldown_app.dialogs.questions import confirm, tell_error
from hulldown_app.editors.catalog.entry_form import EntryForm, as_printed
from hulldown_app.widgets.controls import (
    STRETCH,
    button,
    column,
    dialog_buttons,
    frame,
    label,
    row,
    scrolling,
    show_text,
)
from hulldown_app.widgets.fields import NameField, NumberField, finish_typing
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, CatalogEntry, Section, TankType
from hulldown_core.editing.home_made import with_own_id
from hulldown_core.text import UserError, folded

PREVIEW_WIDTH = 320  # pixels


class EntryDialog(QDialog):
    """`entry` holds the result, and `wants_it_added` says which button saved it."""

    def __init__(
        self, parent: QWidget, entry: TankType | Card, catalog: Catalog, club: ClubCatalog, is_new: bool, add: str = ""
    ) -> None:
        """`add` is the text of a button that saves the entry and puts it to use, if there is to be one."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.entry = self._first_draft = with_own_id(entry, [catalog]) if is_new else entry
        self.wants_it_added = False
        self._section: Section = "tanks" if isinstance(entry, TankType) else "cards"
        self._catalog = catalog
        self._club = club
        self._is_new = is_new
        self.form = EntryForm(type(entry), self._edit)
        self.preview = CardPreview(PREVIEW_WIDTH)
        self._objection = label(role="error", wrap=True)

        buttons = dialog_buttons(self, QDialogButtonBox.StandardButton.Cancel)
        self._saves = [button(add or tr("Save"), lambda: None, "primary")]
        buttons.addButton(self._saves[0], QDialogButtonBox.ButtonRole.AcceptRole)
        if add:
            self._saves.append(button(tr("Save only"), self._save_only))
            buttons.addButton(self._saves[1], QDialogButtonBox.ButtonRole.ActionRole)
        about = label(tr("It is kept in your club's catalog, and is on offer in all your files."), "muted", wrap=True)
        fields = column(self.form, STRETCH)
        fields.setContentsMargins(0, 0, 8, 0)
        card = frame(column(self.preview, about, STRETCH), width=PREVIEW_WIDTH)
        body = row(scrolling(frame(fields)), card, spacing=14, grow=0)
        self.setLayout(column(body, self._objection, buttons, margin=16, grow=0))
        self._saves[0].setDefault(True)  # only once it is in the dialog, or Enter would cancel
        self.resize(880, 640)
        self._display()
        self._follow_typing()
        self.form.name.setFocus()
        self.form.name.selectAll()

    def _follow_typing(self) -> None:
        for name, field in self.form.form.fields.items():
            if isinstance(field, NameField) and name != "aliases":  # which are tidied as they are read
                field.textEdited.connect(field.report_draft)

    def _edit(self, edit: Callable[[], CatalogEntry]) -> None:
        try:
            entry = edit()
            assert isinstance(entry, TankType | Card)
            self.entry = entry
        except UserError as error:
            tell_error(self, tr("That change cannot be made."), error.message)
        self._display()

    def _display(self) -> None:
        catalog = self._catalog.under(Catalog.validated({self._section: [self.entry]}))
        self.form.display(self.entry, catalog)
        for field in self.form.findChildren(NumberField):  # an effect brings new ones
            field.setKeyboardTracking(True)
        self.preview.display(as_printed(self.entry, catalog))
        is_named = bool(words(self.entry.name).strip())
        has_namesake = self._has_namesake()
        show_text(self._objection, tr("Another one has that name already.") if has_namesake else "")
        for save in self._saves:
            save.setEnabled(is_named and not has_namesake)

    def _has_namesake(self) -> bool:
        """In a list in which both would be on offer. A clash that was there already is no reason to refuse an edit."""
        entry = self.entry
        if not self._is_new and entry.name == self._first_draft.name:
            return False
        others: tuple[TankType | Card, ...] = getattr(self._catalog, self._section)
        name = folded(words(entry.name).strip())
        for other in others:
            share_a_list = other.nation == entry.nation or ANY_NATION in (other.nation, entry.nation)
            if share_a_list and other.id != entry.id and folded(words(other.name)) == name:
                return True
        return False

    def _save_only(self) -> None:
        self._save(add=False)

    def accept(self) -> None:
        self._save(add=len(self._saves) > 1)

    def _save(self, add: bool) -> None:
        """If it cannot be saved, the dialog stays as it is."""
        finish_typing()
        entry = self.entry
        try:
            if self._is_new:
                entry = with_own_id(entry, [self._catalog, self._club.read()])
            self._club.add(self._section, entry)
        except UserError as error:
            tell_error(self, tr("The club's catalog was not saved. Your work is still open."), error.message)
        else:
            self.entry = entry
            self.wants_it_added = add
            super().accept()

    def reject(self) -> None:
        finish_typing()
        unchanged = self.entry == self._first_draft
        if unchanged or confirm(self, tr("This has not been saved."), tr("If you go on, that work will be lost.")):
            super().reject()
