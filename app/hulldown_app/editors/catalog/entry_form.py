"""The fields of one tank, card, critical or nation, as the catalog editor and the builder's dialog both show them."""

from collections.abc import Callable
from functools import partial
from typing import Final

from PySide6.QtWidgets import QWidget

from hulldown_app.dialogs.card_preview import LooseCard
from hulldown_app.editors.catalog.effect_list import EffectList
from hulldown_app.editors.catalog.looks_picker import LooksPictures, ask_for_colour, looks_options, picture_options
from hulldown_app.editors.catalog.price_advice import PriceAdvice
from hulldown_app.editors.forms.part_form import Changes, Options, PartForm
from hulldown_app.editors.forms.part_list import Edit
from hulldown_app.widgets.controls import STRETCH, button, column, relabel, row
from hulldown_app.widgets.fields import NameField
from hulldown_app.widgets.focus import order_tab_stops
from hulldown_app.widgets.language import tr
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, CatalogEntry, Critical, Nation, TankType
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.skirmish.keywords import KEYWORDS, keyword_name
from hulldown_core.skirmish.looks import look_of
from hulldown_core.text import msg
from hulldown_printables.built_tanks import BuiltTank

# For each kind of entry, the fields that always show, and those that are folded away.
_FIELDS: Final[dict[type[CatalogEntry], tuple[str, str]]] = {
    TankType: (
        "name nation points initiative attack defence hull crew_slots keywords year looks_like paint flavour",
        "aliases length width turret",
    ),
    Card: ("name slot points flavour", "nation hero only_on looks_like text"),
    Critical: ("name copies damage repairable flavour", "text"),
    Nation: ("name colour marker", ""),
}
_LOOKS: Final = ("looks_like", "paint")


class EntryForm(QWidget):
    """It shows what it is given, and reports each edit unmade, so that its owner can catch one that is refused."""

    def __init__(self, model: type[CatalogEntry], edited: Callable[[Callable[[], CatalogEntry]], object]) -> None:
        super().__init__()
        self.model = model
        self._edited = edited
        self._entry: CatalogEntry | None = None
        self._catalog = Catalog()
        usual, self._folded = (names.split() for names in _FIELDS[model])
        self.advice = PriceAdvice(lambda points: self._change({"points": points}))
        beside: dict[str, QWidget] = {"points": self.advice.button} if "points" in usual else {}
        for name in {"paint", "colour"}.intersection(usual):
            beside[name] = button(tr("Colour…"), partial(self._pick_colour, name))
        named_by_id: dict[str, Options] = {name: {} for name in ("nation", "keywords", "only_on", *_LOOKS)}
        self.form = PartForm(model, self._change, usual + self._folded, named_by_id, beside)
        if "points" in usual:
            self.form.put_under("points", self.advice)
        self._pictures = {name: LooksPictures(self.form.fields[name], name) for name in _LOOKS if name in usual}
        self._more = button("", lambda: self.unfold(not self._is_unfolded), "quiet")
        self.effects = EffectList(self._set_effects)
        self.setLayout(column(self.form, row(self._more, STRETCH), self.effects))
        self._more.setVisible(bool(self._folded))
        self.effects.setVisible("effects" in model.model_fields)
        order_tab_stops(self, [self.form, self._more, self.effects])
        self.unfold(False)

    @property
    def name(self) -> NameField:
        field = self.form.fields["name"]
        assert isinstance(field, NameField)
        return field

    def unfold(self, unfolded: bool) -> None:
        self._is_unfolded = unfolded
        self.form.show_rows(self._folded, unfolded)
        relabel(self._more, tr("▾ Fewer details") if unfolded else tr("▸ More details"))

    def display(self, entry: CatalogEntry, catalog: Catalog) -> None:
        self._entry = entry
        self._catalog = catalog
        options = names_for_ids(catalog)
        if isinstance(entry, TankType):
            options |= looks_options(entry, catalog)
        elif isinstance(entry, Card):
            options["looks_like"] = picture_options(entry, catalog)
        self.form.offer(options)
        self.form.display(entry)
        if isinstance(entry, TankType):
            for name, pictures in self._pictures.items():
                pictures.display(options[name], entry, catalog)
        if isinstance(entry, TankType | Card):
            self.advice.display(entry, catalog)
        if isinstance(entry, Card | Critical):
            self.effects.display(entry, catalog, options)

    def _change(self, fields: Changes) -> None:
        if entry := self._entry:
            self._edited(lambda: entry.changed(**fields))

    def _set_effects(self, edit: Edit) -> None:
        if entry := self._entry:
            self._edited(lambda: entry.changed(effects=edit()))

    def _pick_colour(self, field: str) -> None:
        entry = self._entry
        assert isinstance(entry, TankType | Nation)
        start = entry.colour if isinstance(entry, Nation) else look_of(entry, self._catalog).paint.colour
        ask_for_colour(self, start, lambda colour: self._change({field: colour}))


def names_for_ids(catalog: Catalog) -> dict[str, Options]:
    """What each field of an entry or an effect may name."""
    keywords = {keyword: keyword_name(keyword) for keyword in KEYWORDS}
    by_keyword = {f"keyword:{key}": msg("a tank with {keyword}", keyword=name) for key, name in keywords.items()}
    return {
        "nation": {nation.id: nation.name for nation in catalog.nations} | {ANY_NATION: msg("Any nation")},
        "keywords": keywords,
        "keyword": keywords,
        "only_on": {tank.id: tank.name for tank in catalog.tanks} | by_keyword,
        "criticals": {critical.id: critical.name for critical in catalog.criticals},
    }


def as_printed(entry: CatalogEntry | None, catalog: Catalog) -> BuiltTank | LooseCard | None:
    """What a preview shows of an entry of the catalog. A nation is shown on its first tank."""
    if isinstance(entry, Card | Critical):
        return LooseCard(entry, catalog)
    if isinstance(entry, Nation):
        entry = next((tank for tank in catalog.tanks if tank.nation == entry.id), None)
    if isinstance(entry, TankType):
        stock = TankEntry(id="tank-1", type=entry.id)
        return BuiltTank(stock, Platoon(nation=entry.nation, tanks=(stock,)), catalog, HouseRules())
    return None
