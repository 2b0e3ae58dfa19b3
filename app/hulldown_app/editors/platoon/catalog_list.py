"""The catalog as a list to pick from: the nation's tanks, or the cards for the selected tank."""

from collections import Counter
from collections.abc import Callable
from typing import Final, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QTabBar,
    QWidget,
)

from hulldown_app.editors.catalog.home_made_bar import HomeMadeBar, Shown
from hulldown_app.editors.platoon.collection import CollectionDialog
from hulldown_app.editors.platoon.comparison import ComparisonDialog
from hulldown_app.editors.platoon.priced_list import PICTURE_HEIGHT, PICTURE_WIDTH, PricedItem, PricedList, matching
from hulldown_app.editors.platoon.search_box import SearchBox, keys_hint
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import STRETCH, button, column, frame, label, row
from hulldown_app.widgets.fields import ChoiceField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import tank_picture
from hulldown_core.checks.platoon import why_not
from hulldown_core.checks.restrictions import why_barred, why_no_more
from hulldown_core.documents.catalog import ANY_NATION, CREW_ROLES, UPGRADE_SLOTS, Card, Catalog, Hidden, TankType
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.restrictions import Restrictions
from hulldown_core.skirmish.figures import figures
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.kit import Kit
from hulldown_core.skirmish.wording import SLOT_NAMES, card_text, slot_title
from hulldown_core.text import Message, Text, folded, msg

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
    current_changed = Signal()  # the tab, or `current`

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._platoon = Platoon(nation=ANY_NATION)
        self._catalog = Catalog()
        self._hidden = Hidden()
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
        self.search = SearchBox()
        self.search.textChanged.connect(self._fill_from_the_top)
        self.search.returnPressed.connect(self._pick_current)
        self.search.tab_stepped.connect(lambda step: self.tabs.setCurrentIndex(self.tabs.currentIndex() + step))
        self.list = PricedList()
        self.list.picked.connect(self._pick)
        self.list.currentRowChanged.connect(lambda _: self.current_changed.emit())
        self.search.row_stepped.connect(self.list.step)
        self._hint = label(role="muted", wrap=True)
        self._barred_note = label(role="muted", wrap=True)
        self.show_barred = switch(tr("Show them"), lambda _: self._fill())
        self._barred = frame(row(self._barred_note, self.show_barred, grow=0))

        self.order = ChoiceField[TankOrder](
            [(order, order.name) for order in TANK_ORDERS], lambda _: self._fill_from_the_top()
        )
        self.slot = ChoiceField[str | None](
            [(None, msg("Any slot")), *SLOT_NAMES.items()], lambda _: self._fill_from_the_top()
        )
        for field in (self.order, self.slot):
            field.setFixedWidth(150)
        self.affordable = switch("", lambda _: self._fill())
        self.owned = switch(tr("Only my models"), lambda _: self._fill())
        collection = button(tr("Collection…"), self._edit_collection, "quiet")
        compare = button(tr("Compare…"), self._compare, "quiet")
        self._tank_tools = frame(row(self.owned, STRETCH, collection, compare, spacing=0))
        self.home_made = HomeMadeBar(preferences.club_catalog)
        self.home_made.saved.connect(self._show_saved)
        self.current_changed.connect(self._show_home_made)
        filters = row(self.search, self.order, self.slot, grow=0)
        above = (self.tabs, filters, self.affordable, self._tank_tools)
        self.setLayout(column(*above, self.list, self.home_made, self._barred, self._hint, spacing=5))

    @property
    def hidden(self) -> Hidden:
        return self._preferences.club_catalog.entries.hidden

    def display(self, platoon: Platoon, selected_tank: TankEntry | None, catalog: Catalog) -> None:
        same_offer = (platoon.nation, catalog, self.hidden) == (self._platoon.nation, self._catalog, self._hidden)
        self._hidden = self.hidden
        self._platoon = platoon
        self._selected_tank = selected_tank
        self._catalog = catalog
        if not same_offer:
            self._find_what_is_on_offer()
        self._fill()

    def _find_what_is_on_offer(self) -> None:
        nations = (self._platoon.nation, ANY_NATION)
        self._tanks = [tank for tank in self._catalog.tanks if tank.nation in nations and not self._hidden.has(tank)]
        self._cards = [card for card in self._catalog.cards if card.nation in nations and not self._hidden.has(card)]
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
        facts = [f"{words(figure.name)}\N{NO-BREAK SPACE}{words(figure.value)}" for figure in figures(Kit(tank))]
        year = [tank.year] if tank.year else []
        game = [tank.from_game] if tank.from_game else []
        detail = tr("{parts:,}", parts=[*game, *facts, *map(keyword_name, tank.keywords), *year])
        thumbnail = tank_picture(tank, self._catalog, PICTURE_WIDTH, PICTURE_HEIGHT)
        return PricedItem(tank.id, words(tank.name), tank.points, detail, picture=thumbnail, aliases=tank.aliases)

    def _card_item(self, card: Card) -> PricedItem:
        kind: list[Text] = [slot_title(card)]
        if card.hero:
            kind.append(msg("hero"))
        if card.from_game:
            kind.append(card.from_game)
        detail = tr("{kind:,} · {text}", kind=kind, text=card_text(card, self._catalog))
        return PricedItem(card.id, words(card.name), card.points, detail, is_card=True)

    def _objection_to(self, card: Card) -> str:
        if self._selected_tank is None:
            return ""
        return words(why_not(self._platoon, self._selected_tank, card, self._catalog) or "")

    # Filling the list

    @property
    def shows_cards(self) -> bool:
        return self.tabs.currentIndex() == CARDS_TAB

    def _start_afresh(self) -> None:
        self.search.clear()
        self._fill_from_the_top()
        self.current_changed.emit()

    def _fill_from_the_top(self) -> None:
        self.list.setCurrentRow(-1)
        self._fill()
        self.list.scrollToTop()

    def _fill(self) -> None:
        points_left = max(0, self._platoon.limit - self._platoon.points(self._catalog))
        self.affordable.setText(tr("Only what fits in my last {n} {n:point|points}", n=points_left))
        self.slot.setVisible(self.shows_cards)
        self.order.setVisible(not self.shows_cards)
        self._tank_tools.setVisible(not self.shows_cards)

        items = self._found()
        if self.affordable.isChecked():
            items = [item for item in items if item.points <= points_left and not item.objection]
        self.list.display(items)
        self._say_what_is_barred()
        self._show_home_made()
        advice = self._how_to_add() if items else self._why_nothing_is_listed()
        self._hint.setText(f"{advice}\n{keys_hint()}")

    def _found(self) -> list[PricedItem]:
        """A search looks through both tabs, and through what the restrictions hide, which then says why."""
        search = self.search.text().strip()
        if not search:
            with_barred = self.show_barred.isChecked()
            return self._listed_cards(with_barred) if self.shows_cards else self._listed_tanks(with_barred)
        tanks, cards = self._listed_tanks(with_barred=True), self._listed_cards(with_barred=True)
        return matching(cards + tanks if self.shows_cards else tanks + cards, search)

    def _show_home_made(self) -> None:
        """With no row current, the tank in question is the platoon's selected one."""
        current, selected = self.current, self._selected_tank
        if current is None and selected and not self.shows_cards:
            current = self._catalog.tank(selected.type)
        cards = isinstance(current, Card) if current else self.shows_cards
        can_add = selected is not None or not cards
        self.home_made.display(Shown(self._catalog, self._platoon.nation, cards, current, self.slot.chosen, can_add))

    def _is_barred(self, entry: TankType | Card) -> bool:
        return why_barred(entry, self._platoon.restrictions) is not None

    def _say_what_is_barred(self) -> None:
        restrictions = self._platoon.restrictions or Restrictions()
        barred = [entry for entry in (self._cards if self.shows_cards else self._tanks) if self._is_barred(entry)]
        banned = sum(entry.id in restrictions.banned for entry in barred)
        reasons: list[Message] = []
        if late := len(barred) - banned:
            reasons.append(msg("{n} from after {year}", n=late, year=restrictions.until))
        if banned:
            reasons.append(msg("{n} that {n:is|are} banned", n=banned))
        self._barred_note.setText(tr("The restrictions hide {reasons}.", reasons=reasons))
        self._barred.setVisible(bool(barred))

    def _listed_tanks(self, with_barred: bool) -> list[PricedItem]:
        rank = self.order.chosen.rank
        tanks = [tank for tank in self._tanks if with_barred or not self._is_barred(tank)]
        tanks.sort(key=lambda tank: (self._is_barred(tank), rank(tank), folded(words(tank.name))))
        if self.owned.isChecked():
            spare = Counter(self._preferences.collection) - Counter(entry.type for entry in self._platoon.tanks)
            tanks = [tank for tank in tanks if tank.id in spare]
        if not self._tank_items:
            self._tank_items = {tank.id: self._tank_item(tank) for tank in self._tanks}
        items: list[PricedItem] = []
        for tank in tanks:
            objection = why_no_more(self._platoon, tank, self._catalog)
            items.append(self._tank_items[tank.id]._replace(objection=words(objection or "")))
        return items

    def _listed_cards(self, with_barred: bool) -> list[PricedItem]:
        """Those that the selected tank can take come first."""
        if not self._card_items:
            self._card_items = {card.id: self._card_item(card) for card in self._cards}
        slot = self.slot.chosen if self.shows_cards else None
        cards = [card for card in self._cards if slot in (None, card.slot)]
        cards = [card for card in cards if with_barred or not self._is_barred(card)]
        items = [self._card_items[card.id]._replace(objection=self._objection_to(card)) for card in cards]
        return sorted(items, key=lambda item: bool(item.objection))

    def _why_nothing_is_listed(self) -> str:
        """Whoever looks for a Tiger in a new platoon has yet to notice its nation."""
        tank = self._foreign_tank_sought()
        if tank is None:
            return tr("Nothing matches.")
        nation = self._catalog.nation(tank.nation).name
        return tr("Nothing matches. {tank} is of another nation: {nation}.", tank=tank.name, nation=nation)

    def _foreign_tank_sought(self) -> TankType | None:
        search = self.search.text().strip()
        if not search:
            return None
        foreign = [tank for tank in self._catalog.tanks if tank.nation not in (self._platoon.nation, ANY_NATION)]
        items = [PricedItem(tank.id, words(tank.name), tank.points, "", aliases=tank.aliases) for tank in foreign]
        found = matching(items, search)
        return self._catalog.tank(found[0].id) if found else None

    def _how_to_add(self) -> str:
        if not self.shows_cards:
            return tr("Click + to add a tank to the platoon.")
        if self._selected_tank:
            name = self._platoon.tank_labels()[self._selected_tank.id]
            return tr("Click + to add a card to {tank}.", tank=name)
        return tr("Add a tank first.")

    # What the user does

    @property
    def _current_row(self) -> int:
        return max(0, self.list.currentRow())

    @property
    def current(self) -> TankType | Card | None:
        """That of the row that the user is on."""
        if not 0 <= self.list.currentRow() < len(self.list.listed):
            return None
        item = self.list.listed[self.list.currentRow()]
        return self._catalog.card(item.id) if item.is_card else self._catalog.tank(item.id)

    def _pick(self, row: int) -> None:
        if row < len(self.list.listed):
            item = self.list.listed[row]
            picked = self.card_picked if item.is_card else self.tank_picked
            picked.emit(item.id)

    def _show_saved(self, entry: TankType | Card, add: bool) -> None:
        is_card = isinstance(entry, Card)
        if add:
            (self.card_picked if is_card else self.tank_picked).emit(entry.id)
        self.tabs.setCurrentIndex(CARDS_TAB if is_card else TANKS_TAB)
        self.search.clear()
        for place, item in enumerate(self.list.listed):
            if item.id == entry.id:
                self.list.setCurrentRow(place)

    def _pick_current(self) -> None:
        """A card that is bought moves down the list, so the keys go on from where it was."""
        place = self.list.currentRow()
        self._pick(self._current_row)
        self.list.setCurrentRow(min(place, self.list.count() - 1))
        self.search.selectAll()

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
        ids = [item.id for item in self.list.listed[self._current_row :] if not item.is_card]
        ids += [tank.id for tank in self._tanks if tank.id not in ids]
        ComparisonDialog(self, self._catalog, ids).open()
