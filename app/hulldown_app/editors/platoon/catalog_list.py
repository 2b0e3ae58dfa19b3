"""The catalog as a list to pick from: the nation's tanks, or the cards for the selected tank."""

from collections import Counter
from collections.abc import Callable
from typing import Final, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QLineEdit,
    QTabBar,
    QWidget,
)

from hulldown_app.editors.platoon.collection import CollectionDialog
from hulldown_app.editors.platoon.comparison import ComparisonDialog
from hulldown_app.editors.platoon.priced_list import PICTURE_HEIGHT, PICTURE_WIDTH, PricedItem, PricedList
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import STRETCH, button, column, frame, label, row
from hulldown_app.widgets.fields import ChoiceField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import picture
from hulldown_core.checks.platoon import why_not
from hulldown_core.documents.catalog import ANY_NATION, CREW_ROLES, UPGRADE_SLOTS, Card, Catalog, TankType
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.skirmish.figures import figures, in_colours
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.kit import Kit
from hulldown_core.skirmish.wording import SLOT_NAMES, card_text
from hulldown_core.text import Message, folded, msg

TANKS_TAB, CARDS_TAB = range(2)
SLOT_ORDER: Final = (*CREW_ROLES, *UPGRADE_SLOTS)


class TankOrder(NamedTuple):
    """A way to sort the tanks: lowest rank first, and then by name."""

    name: Message
    rank: Callable[[TankType], int]


TANK_ORDERS: Final = (
    TankOrder(msg("By name"), lambda _: 0),
    TankOrder(msg("Cheapest"), lambda tank: tank.points),
    TankOrder(msg("Initiative"), lambda tank: -tank.initiative),
    TankOrder(msg("Attack"), lambda tank: -tank.attack),
    TankOrder(msg("Defence"), lambda tank: -tank.defence),
    TankOrder(msg("Hull"), lambda tank: -tank.hull),
)


class CatalogList(QWidget):
    """What a platoon can buy, with a search box and filters. It emits the id of whatever is picked."""

    tank_picked = Signal(str)
    card_picked = Signal(str)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._platoon = Platoon(nation=ANY_NATION)
        self._catalog = Catalog()
        self._selected_tank: TankEntry | None = None
        # All that the nation can buy, and once its tab has been shown, its row in the list by id.
        self._tanks: list[TankType] = []
        self._cards: list[Card] = []
        self._tank_items: dict[str, PricedItem] = {}
        self._card_items: dict[str, PricedItem] = {}

        self.tabs = QTabBar(expanding=True, drawBase=False)
        self.tabs.addTab(tr("Tanks"))
        self.tabs.addTab(tr("Crew and upgrades"))
        self.tabs.currentChanged.connect(self._start_afresh)
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.textChanged.connect(self._fill_from_the_top)
        self.search.returnPressed.connect(lambda: self._pick(self._current_row))
        self.list = PricedList()
        self.list.picked.connect(self._pick)
        self._hint = label(role="muted", wrap=True)

        self.order = ChoiceField[TankOrder](
            [(order, order.name) for order in TANK_ORDERS], lambda _: self._fill_from_the_top()
        )
        self.slot = ChoiceField[str | None](
            [(None, msg("Any slot")), *SLOT_NAMES.items()], lambda _: self._fill_from_the_top()
        )
        for field in (self.order, self.slot):
            field.setFixedWidth(140)
        self.affordable = switch("", lambda _: self._fill())
        self.owned = switch(tr("Only my models"), lambda _: self._fill())
        collection = button(tr("Collection…"), self._edit_collection, "quiet")
        compare = button(tr("Compare…"), self._compare, "quiet")
        self._tank_tools = frame(row(self.owned, STRETCH, collection, compare, spacing=0))
        filters = row(self.search, self.order, self.slot, grow=0)
        self.setLayout(column(self.tabs, filters, self.affordable, self._tank_tools, self.list, self._hint, spacing=5))

    def display(self, platoon: Platoon, selected_tank: TankEntry | None, catalog: Catalog) -> None:
        same_offer = platoon.nation == self._platoon.nation and catalog == self._catalog
        self._platoon = platoon
        self._selected_tank = selected_tank
        self._catalog = catalog
        if not same_offer:
            self._find_what_is_on_offer()
        self._fill()

    def _find_what_is_on_offer(self) -> None:
        nations = (self._platoon.nation, ANY_NATION)
        self._tanks = [tank for tank in self._catalog.tanks if tank.nation in nations]
        self._cards = [card for card in self._catalog.cards if card.nation in nations]
        self._cards.sort(key=lambda card: SLOT_ORDER.index(card.slot))
        self._tank_items = {}
        self._card_items = {}

    def offer_cards(self, slot: str | None) -> None:
        """Turns to the cards for that slot, or with None, for any."""
        self.tabs.setCurrentIndex(CARDS_TAB)
        self.slot.display(slot)
        self._start_afresh()
        self.search.setFocus()

    def _tank_item(self, tank: TankType) -> PricedItem:
        facts = [msg("{name} {value}", name=figure.name, value=figure.value) for figure in figures(Kit(tank))]
        detail = tr("{parts:,}", parts=[*facts, *map(keyword_name, tank.keywords)])
        drawing = in_colours(tank, self._catalog.nation(self._platoon.nation))
        thumbnail = picture(drawing, PICTURE_WIDTH, PICTURE_HEIGHT)
        return PricedItem(tank.id, words(tank.name), tank.points, detail, picture=thumbnail)

    def _card_item(self, card: Card) -> PricedItem:
        kind = [SLOT_NAMES[card.slot]]
        if card.hero:
            kind.append(msg("hero"))
        detail = tr("{kind:,} · {text}", kind=kind, text=card_text(card, self._catalog))
        return PricedItem(card.id, words(card.name), card.points, detail)

    def _objection_to(self, card: Card) -> str:
        if self._selected_tank is None:
            return ""
        return words(why_not(self._platoon, self._selected_tank, card, self._catalog) or "")

    # Filling the list

    @property
    def _shows_cards(self) -> bool:
        return self.tabs.currentIndex() == CARDS_TAB

    def _start_afresh(self) -> None:
        self.search.clear()
        self._fill_from_the_top()

    def _fill_from_the_top(self) -> None:
        self.list.setCurrentRow(-1)
        self._fill()
        self.list.scrollToTop()

    def _fill(self) -> None:
        points_left = max(0, self._platoon.limit - self._platoon.points(self._catalog))
        self.affordable.setText(tr("Only what fits in my last {n} {n:point|points}", n=points_left))
        self.slot.setVisible(self._shows_cards)
        self.order.setVisible(not self._shows_cards)
        self._tank_tools.setVisible(not self._shows_cards)

        items = self._listed_cards() if self._shows_cards else self._listed_tanks()
        if self.affordable.isChecked():
            items = [item for item in items if item.points <= points_left and not item.objection]
        items = _matching(items, self.search.text())
        self.list.display(items)
        self._hint.setText(self._how_to_add() if items else tr("Nothing matches."))

    def _listed_tanks(self) -> list[PricedItem]:
        rank = self.order.chosen.rank
        tanks = sorted(self._tanks, key=lambda tank: (rank(tank), folded(words(tank.name))))
        if self.owned.isChecked():
            spare = Counter(self._preferences.collection) - Counter(entry.type for entry in self._platoon.tanks)
            tanks = [tank for tank in tanks if tank.id in spare]
        if not self._tank_items:
            self._tank_items = {tank.id: self._tank_item(tank) for tank in self._tanks}
        return [self._tank_items[tank.id] for tank in tanks]

    def _listed_cards(self) -> list[PricedItem]:
        """Those that the selected tank can take come first."""
        if not self._card_items:
            self._card_items = {card.id: self._card_item(card) for card in self._cards}
        cards = [card for card in self._cards if self.slot.chosen in (None, card.slot)]
        items = [self._card_items[card.id]._replace(objection=self._objection_to(card)) for card in cards]
        return sorted(items, key=lambda item: bool(item.objection))

    def _how_to_add(self) -> str:
        if not self._shows_cards:
            return tr("Click + to add a tank to the platoon.")
        if self._selected_tank:
            return tr("Click + to add a card to {tank}.", tank=words(self._selected_tank.label))
        return tr("Add a tank first.")

    # What the user does

    @property
    def _current_row(self) -> int:
        return max(0, self.list.currentRow())

    def _pick(self, row: int) -> None:
        if row < len(self.list.listed):
            picked = self.card_picked if self._shows_cards else self.tank_picked
            picked.emit(self.list.listed[row].id)

    def _edit_collection(self) -> None:
        def keep() -> None:
            self._preferences.collection = dialog.owned
            self.owned.setChecked(any(dialog.owned.values()))
            self._fill()

        dialog = CollectionDialog(self, self._catalog, self._preferences.collection)
        dialog.accepted.connect(keep)
        dialog.open()

    def _compare(self) -> None:
        """Starts with the tanks from the current row down, and then any others of the nation."""
        ids = [item.id for item in self.list.listed[self._current_row :]]
        ids += [tank.id for tank in self._tanks if tank.id not in ids]
        ComparisonDialog(self, self._catalog, ids).open()


def _matching(items: list[PricedItem], search: str) -> list[PricedItem]:
    """A match in the name comes before one in the small print."""
    wanted = folded(search).split()
    if not wanted:
        return items

    def matches(text: str) -> bool:
        return all(word in folded(text) for word in wanted)

    found = [item for item in items if matches(f"{item.name} {item.detail}")]
    return sorted(found, key=lambda item: not matches(item.name))
