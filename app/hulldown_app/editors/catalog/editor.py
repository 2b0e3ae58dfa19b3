"""The catalog editor: nations, tanks, cards and the critical deck."""

from collections.abc import Callable
from functools import partial
from typing import Final, NamedTuple

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QListWidget, QTabBar, QWidget

from hulldown_app.dialogs.questions import tell_error
from hulldown_app.editors.forms.part_form import Changes, Options, PartForm
from hulldown_app.editors.forms.part_list import Edit, Part, PartList, Starter, Vocabulary
from hulldown_app.editors.platoon.card_preview import CardPreview
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, frame, label, row, scrolling
from hulldown_app.widgets.focus import order_tab_stops
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.rows import show_texts
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, CatalogEntry, Critical, Nation, TankType
from hulldown_core.documents.effects import Effect, LoseKeyword
from hulldown_core.documents.field_specs import starter, variants
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.skirmish.keywords import KEYWORDS, keyword_name
from hulldown_core.skirmish.wording import describe
from hulldown_core.text import Message, UserError, msg
from hulldown_printables.built_tanks import BuiltTank


class Section(NamedTuple):
    """One of a catalog's lists of entries, which has a tab in the editor."""

    title: Message
    field: str  # of the catalog
    id_stem: str
    model: type[CatalogEntry]


SECTIONS: Final = (
    Section(msg("Tanks"), "tanks", "tank", TankType),
    Section(msg("Cards"), "cards", "card", Card),
    Section(msg("Criticals"), "criticals", "critical", Critical),
    Section(msg("Nations"), "nations", "nation", Nation),
)


class CatalogEditor(QWidget):
    """A list of entries, a form for the selected one, and a card on which to see it."""

    def __init__(self, file: OpenFile) -> None:
        super().__init__()
        self._file = file
        self.tabs = QTabBar(expanding=True, drawBase=False)
        for section in SECTIONS:
            self.tabs.addTab(words(section.title))
        self.tabs.currentChanged.connect(lambda: self._show_list(0))
        self.list = QListWidget()
        self.list.currentRowChanged.connect(self._show_entry)
        self.form: PartForm | None = None
        self._form_holder = Placeholder()
        self.effects = PartList(tr("Add an effect"), self._new_effects, self._set_effects)
        self.preview = CardPreview()

        actions = row(
            button(tr("New"), self._new), button(tr("Duplicate"), self._duplicate), button(tr("Remove"), self._remove)
        )
        about = label(
            tr("To build with this catalog, save it and choose it in Tools › Club profile."), "muted", wrap=True
        )
        left = frame(column(self.tabs, self.list, actions, about), width=380)
        middle = scrolling(frame(column(self._form_holder, self.effects, STRETCH)))
        self.setLayout(row(left, middle, column(self.preview, STRETCH), margin=12, spacing=18, grow=1))
        file.changed.connect(self._refresh)
        self._show_list(0)

    @property
    def _section(self) -> Section:
        return SECTIONS[self.tabs.currentIndex()]

    @property
    def _entries(self) -> tuple[CatalogEntry, ...]:
        entries: tuple[CatalogEntry, ...] = getattr(self._file.design, self._section.field)
        return entries

    @property
    def _row(self) -> int:
        return max(0, self.list.currentRow())

    @property
    def _selected(self) -> CatalogEntry | None:
        return self._entries[self._row] if self._row < len(self._entries) else None

    # Edits

    def _replace_selected(self, what: str, replacements: Callable[[], list[CatalogEntry]]) -> None:
        """Puts any number of entries in its place, unless the catalog refuses them."""
        entries = list(self._entries)
        try:
            entries[self._row : self._row + 1] = replacements()
            self._file.edit(what, self._file.design.changed(**{self._section.field: tuple(entries)}))
        except UserError as error:
            tell_error(self, tr("That change cannot be made."), error.message)
            self._refresh()

    def _change_entry(self, fields: Changes) -> None:
        if entry := self._selected:
            self._replace_selected(tr("Change the catalog"), lambda: [entry.changed(**fields)])

    def _set_effects(self, edit: Edit) -> None:
        if entry := self._selected:
            self._replace_selected(tr("Change the catalog"), lambda: [entry.changed(effects=edit())])

    def _add(self, what: str, entry: CatalogEntry) -> None:
        """After the selected entry, and with an id of its own."""
        next_row = self.list.currentRow() + 1
        entry = entry.changed(id=fresh_id(self._section.id_stem, (other.id for other in self._entries)))
        replacements = [self._selected, entry] if self._selected else [entry]
        self._replace_selected(what, lambda: replacements)
        self.list.setCurrentRow(next_row)

    def _new(self) -> None:
        given = {"name": tr("Untitled")}
        if self._section.model is TankType:
            given["nation"] = next(iter(self._options()["nation"]))
        self._add(tr("New"), starter(self._section.model, **given))

    def _duplicate(self) -> None:
        if self._selected:
            self._add(tr("Duplicate"), self._selected)

    def _remove(self) -> None:
        self._replace_selected(tr("Remove"), list)

    # Showing the catalog

    def _options(self) -> dict[str, Options]:
        """What each field of an entry or an effect may name."""
        catalog = self._file.catalog
        keywords = {keyword: keyword_name(keyword) for keyword in KEYWORDS}
        by_keyword = {f"keyword:{key}": msg("a tank with {keyword}", keyword=name) for key, name in keywords.items()}
        return {
            "nation": {nation.id: nation.name for nation in catalog.nations} | {ANY_NATION: msg("Any nation")},
            "keywords": keywords,
            "keyword": keywords,
            "only_on": {tank.id: tank.name for tank in catalog.tanks} | by_keyword,
            "criticals": {critical.id: critical.name for critical in catalog.criticals},
        }

    def _refresh(self) -> None:
        self._show_list(self._row)

    def _show_list(self, selected_row: int) -> None:
        with QSignalBlocker(self.list):
            show_texts(self.list, [words(entry.name) for entry in self._entries])
            self.list.setCurrentRow(min(selected_row, self.list.count() - 1))
        self._show_entry()

    def _show_entry(self) -> None:
        catalog = self._file.catalog
        entry = self._selected
        self._show_form(entry)
        self.effects.setVisible(isinstance(entry, Card | Critical))
        if isinstance(entry, Card | Critical):
            vocabulary = Vocabulary(partial(describe, catalog=catalog), lambda _: self._options())
            self.effects.display(entry.effects, vocabulary)
        self.preview.display(_tank_showing(entry, catalog))

    def _show_form(self, entry: CatalogEntry | None) -> None:
        model = self._section.model
        options = self._options()
        if self.form is None or self.form.model is not model:
            self.form = PartForm(model, self._change_entry, options=options)
            self._form_holder.hold(self.form)
            order_tab_stops(self._form_holder, [self.form])
        self._form_holder.setVisible(entry is not None)
        if entry:
            self.form.offer(options)
            self.form.display(entry)

    def _new_effects(self) -> list[Starter]:
        catalog = self._file.catalog
        return [Starter(describe(effect, catalog), effect) for effect in _one_effect_of_each_type()]


def _one_effect_of_each_type() -> list[Part]:
    effects: list[Part] = []
    for effect_type, model in variants(Effect).items():
        given = {"keyword": "fast"} if model is LoseKeyword else {}
        effects.append(starter(model, type=effect_type, **given))
    return effects


def _tank_showing(entry: CatalogEntry | None, catalog: Catalog) -> BuiltTank | None:
    """A tank on whose card the entry is printed: that type of tank, or the first that can carry that card."""

    def built(tank: TankType, *cards: str) -> BuiltTank:
        tank_entry = TankEntry(id="1", type=tank.id, cards=cards)
        return BuiltTank(tank_entry, Platoon(nation=tank.nation), catalog, HouseRules())

    if isinstance(entry, TankType):
        return built(entry)
    if isinstance(entry, Card):
        for tank in catalog.tanks:
            if entry.goes_on(tank) and entry.nation in (tank.nation, ANY_NATION):
                return built(tank, entry.id)
    return None
