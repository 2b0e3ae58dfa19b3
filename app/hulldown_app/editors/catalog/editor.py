"""The catalog editor: nations, tanks, cards and the critical deck."""

from functools import partial
from typing import Any, Final

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QListWidget, QTabBar, QWidget

from hulldown_app.dialogs.questions import tell_error
from hulldown_app.editors.forms.part_form import Options, PartForm
from hulldown_app.editors.forms.part_list import Edit, PartList, Vocabulary
from hulldown_app.editors.platoon.card_preview import CardPreview
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, frame, label, row, scrolling
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents import CatalogFile
from hulldown_core.documents.catalog import ANY_NATION, Card, CatalogEntry, Critical, Nation, TankType
from hulldown_core.documents.effects import Effect, LoseKeyword
from hulldown_core.documents.field_specs import starter, variants
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.skirmish.keywords import KEYWORDS, keyword_name
from hulldown_core.skirmish.wording import describe
from hulldown_core.text import UserError, msg
from hulldown_printables.built_tanks import BuiltTank

KINDS: Final[dict[str, type[CatalogEntry]]] = {
    "tanks": TankType,
    "cards": Card,
    "criticals": Critical,
    "nations": Nation,
}


class CatalogEditor(QWidget):
    def __init__(self, file: OpenFile) -> None:
        super().__init__()
        self._file = file
        self._shape: object = None
        self.tabs = QTabBar(expanding=True, drawBase=False)
        for name in (tr("Tanks"), tr("Cards"), tr("Criticals"), tr("Nations")):
            self.tabs.addTab(name)
        self.list = QListWidget()
        self.tabs.currentChanged.connect(lambda: self._refresh(0))
        self.list.currentRowChanged.connect(self._show_entry)
        self.form: PartForm | None = None
        self._fields = Placeholder()
        self.effects = PartList(tr("Add an effect"), self._set_effects)
        self.preview = CardPreview()
        self._starters: list[Any] = [
            starter(model, type=kind, **({"keyword": "fast"} if model is LoseKeyword else {}))
            for kind, model in variants(Effect).items()
        ]
        actions = row(
            button(tr("New"), self._new), button(tr("Duplicate"), self._duplicate), button(tr("Remove"), self._remove)
        )
        about = label(
            tr("To build with this catalog, save it and choose it in Tools › Club profile."), "muted", wrap=True
        )
        left = frame(column(self.tabs, self.list, actions, about), width=380)
        middle = scrolling(frame(column(self._fields, self.effects, STRETCH)))
        self.setLayout(row(left, middle, column(self.preview, STRETCH), margin=12, spacing=18, grow=1))
        file.changed.connect(self._refresh)
        self._refresh(0)

    @property
    def _catalog(self) -> CatalogFile:
        assert isinstance(self._file.design, CatalogFile)
        return self._file.design

    @property
    def _kind(self) -> str:
        return list(KINDS)[self.tabs.currentIndex()]

    @property
    def _entries(self) -> tuple[Any, ...]:
        entries: tuple[Any, ...] = getattr(self._catalog, self._kind)
        return entries

    def _splice(self, what: str, new: Edit) -> None:
        """Puts these entries in place of the selected one."""
        entries, at = self._entries, max(0, self.list.currentRow())
        try:
            self._file.edit(what, self._catalog.changed(**{self._kind: (*entries[:at], *new(), *entries[at + 1 :])}))
        except UserError as error:
            tell_error(self, tr("That change cannot be made."), error.message)
            self._refresh()

    def _selected(self) -> tuple[Any, ...]:
        return self._entries[max(0, self.list.currentRow()) :][:1]

    def _alter(self, fields: dict[str, Any]) -> None:
        self._splice(tr("Change the catalog"), lambda: tuple(entry.changed(**fields) for entry in self._selected()))

    def _set_effects(self, edit: Edit) -> None:
        self._splice(
            tr("Change the catalog"), lambda: tuple(entry.changed(effects=edit()) for entry in self._selected())
        )

    def _add(self, what: str, entry: CatalogEntry) -> None:
        place = self.list.currentRow() + 1
        entry = entry.changed(id=fresh_id(self._kind.removesuffix("s"), (other.id for other in self._entries)))
        self._splice(what, lambda: (*self._selected(), entry))
        self.list.setCurrentRow(place)

    def _new(self) -> None:
        nation = {"nation": next(iter(self._options()["nation"]))} if self._kind == "tanks" else {}
        self._add(tr("New"), starter(KINDS[self._kind], name=tr("Untitled"), **nation))

    def _duplicate(self) -> None:
        for entry in self._selected():
            self._add(tr("Duplicate"), entry)

    def _remove(self) -> None:
        self._splice(tr("Remove"), tuple)

    def _options(self, _: object = None) -> dict[str, Options]:
        catalog, keywords = self._file.catalog, {keyword: keyword_name(keyword) for keyword in KEYWORDS}
        hosts = {f"keyword:{key}": msg("a tank with {keyword}", keyword=name) for key, name in keywords.items()}
        return {
            "nation": {nation.id: nation.name for nation in catalog.nations} | {ANY_NATION: msg("Any nation")},
            "keywords": keywords,
            "keyword": keywords,
            "only_on": {tank.id: tank.name for tank in catalog.tanks} | hosts,
            "criticals": {critical.id: critical.name for critical in catalog.criticals},
        }

    def _refresh(self, place: int | None = None) -> None:
        place = self.list.currentRow() if place is None else place
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems([words(entry.name) for entry in self._entries])
            self.list.setCurrentRow(min(max(0, place), self.list.count() - 1))
        self._show_entry()

    def _show_entry(self) -> None:
        catalog, entry = self._file.catalog, next(iter(self._selected()), None)
        shape = (self._kind, self._options()["nation"] if self._kind != "nations" else None)
        if shape != self._shape or self.form is None:
            self._shape, self.form = shape, PartForm(KINDS[self._kind], self._alter, options=self._options())
            self._fields.hold(self.form)
        self._fields.setVisible(entry is not None)
        self.effects.setVisible(isinstance(entry, Card | Critical))
        if entry:
            self.form.display(entry)
        if isinstance(entry, Card | Critical):
            sentence = partial(describe, catalog=catalog)
            self.effects.display(
                entry.effects, Vocabulary([(sentence(e), e) for e in self._starters], sentence, self._options)
            )
        tank = entry if isinstance(entry, TankType) else None
        if isinstance(entry, Card):
            tank = next((t for t in catalog.tanks if entry.goes_on(t) and entry.nation in (t.nation, ANY_NATION)), None)
        cards = (entry.id,) if isinstance(entry, Card) else ()
        carrier = (TankEntry(id="1", type=tank.id, cards=cards), Platoon(nation=tank.nation)) if tank else None
        self.preview.display(carrier and BuiltTank(*carrier, catalog, HouseRules()))
