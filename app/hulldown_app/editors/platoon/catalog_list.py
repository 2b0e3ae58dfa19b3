"""The catalog as a list to pick from: the nation's tanks, or the cards for the selected tank."""

from collections import Counter

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QLineEdit,
    QTabBar,
    QWidget,
)

from hulldown_app.editors.platoon.collection import CollectionDialog
from hulldown_app.editors.platoon.comparison import ComparisonDialog
from hulldown_app.editors.platoon.priced_list import PICTURE, PricedItem, PricedList
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import STRETCH, button, column, frame, label, row
from hulldown_app.widgets.fields import ChoiceField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import picture
from hulldown_core.checks.platoon import why_not
from hulldown_core.documents.catalog import ANY_NATION, CREW_ROLES, UPGRADE_SLOTS, Catalog
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.skirmish.figures import figures, in_colours
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.skirmish.kit import Kit
from hulldown_core.skirmish.wording import SLOT_NAMES, card_text
from hulldown_core.text import folded, msg


class CatalogList(QWidget):
    tank_picked = Signal(str)
    card_picked = Signal(str)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._platoon, self._catalog = Platoon(nation=ANY_NATION), Catalog()
        self._stock: tuple[list[PricedItem], list[PricedItem]] = ([], [])
        self._carrier: str | None = None
        self.tabs = QTabBar(expanding=True, drawBase=False)
        self.tabs.addTab(tr("Tanks"))
        self.tabs.addTab(tr("Crew and upgrades"))
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.list = PricedList()
        self._hint = label(role="muted", wrap=True)
        self.tabs.currentChanged.connect(self._turn)
        self.search.textChanged.connect(self._fill)
        self.search.returnPressed.connect(lambda: self._pick(max(0, self.list.currentRow())))
        self.list.picked.connect(self._pick)
        orders = [msg("By name"), msg("Cheapest"), msg("Initiative"), msg("Attack"), msg("Defence"), msg("Hull")]
        self.order = ChoiceField[int](enumerate(orders), lambda _: self._fill())
        self.slot = ChoiceField[str | None]([(None, msg("Any slot")), *SLOT_NAMES.items()], lambda _: self._fill())
        for field in (self.order, self.slot):
            field.setFixedWidth(140)
        self.affordable = switch("", lambda _: self._fill())
        self.owned = switch(tr("Only my models"), lambda _: self._fill())
        self._tank_tools = frame(
            row(
                self.owned,
                STRETCH,
                button(tr("Collection…"), self._edit_collection, "quiet"),
                button(tr("Compare…"), self._compare, "quiet"),
                spacing=0,
            )
        )
        finding = row(self.search, self.order, self.slot, grow=0)
        self.setLayout(column(self.tabs, finding, self.affordable, self._tank_tools, self.list, self._hint, spacing=5))

    def offer_cards(self, slot: str | None) -> None:
        self.tabs.setCurrentIndex(1)
        self.slot.display(slot)
        self._turn()
        self.search.setFocus()

    def _edit_collection(self) -> None:
        def keep() -> None:
            self._preferences.collection = dialog.owned
            self.owned.setChecked(any(dialog.owned.values()))
            self._fill()

        dialog = CollectionDialog(self, self._catalog, self._preferences.collection)
        dialog.accepted.connect(keep)
        dialog.open()

    def _compare(self) -> None:
        picked = self.list.wares[max(0, self.list.currentRow()) :] + self._stock[0]
        ComparisonDialog(self, self._catalog, list(dict.fromkeys(ware.id for ware in picked))).open()

    def display(self, platoon: Platoon, entry: TankEntry | None, catalog: Catalog) -> None:
        self._platoon, self._catalog = platoon, catalog
        nations = (platoon.nation, ANY_NATION)
        tanks: list[PricedItem] = []
        for tank in (tank for tank in catalog.tanks if tank.nation in nations):
            facts = [msg("{name} {value}", name=figure.name, value=figure.value) for figure in figures(Kit(tank))]
            detail = tr("{parts:,}", parts=[*facts, *map(keyword_name, tank.keywords)])
            drawn = picture(in_colours(tank, catalog.nation(platoon.nation)), PICTURE - 8, 34)
            ranks = (0, tank.points, -tank.initiative, -tank.attack, -tank.defence, -tank.hull)
            tanks.append(PricedItem(tank.id, words(tank.name), tank.points, detail, picture=drawn, figures=ranks))
        cards: list[PricedItem] = []
        slots = (*CREW_ROLES, *UPGRADE_SLOTS)
        for card in sorted(
            (card for card in catalog.cards if card.nation in nations), key=lambda card: slots.index(card.slot)
        ):
            kind = [SLOT_NAMES[card.slot], *([msg("hero")] if card.hero else [])]
            objection = entry and why_not(platoon, entry, card, catalog)
            detail = tr("{kind:,} · {text}", kind=kind, text=card_text(card, catalog))
            cards.append(
                PricedItem(
                    card.id,
                    words(card.name),
                    card.points,
                    detail,
                    words(objection) if objection else "",
                    slot=card.slot,
                )
            )
        cards.sort(key=lambda ware: bool(ware.objection))
        self._stock, self._carrier = (tanks, cards), words(entry.label) if entry else None
        place = self.list.verticalScrollBar().value()
        self._fill()
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(place)

    def _turn(self) -> None:
        self.search.clear()
        self._fill()

    def _filtered(self) -> list[PricedItem]:
        cards = bool(self.tabs.currentIndex())
        left = max(0, self._platoon.limit - self._platoon.points(self._catalog))
        self.affordable.setText(tr("Only what fits in my last {n} {n:point|points}", n=left))
        self.slot.setVisible(cards)
        self.order.setVisible(not cards)
        self._tank_tools.setVisible(not cards)
        if cards:
            stock = [ware for ware in self._stock[1] if self.slot.chosen in (None, ware.slot)]
        else:
            stock = sorted(self._stock[0], key=lambda ware: (ware.figures[self.order.chosen], folded(ware.name)))
            if self.owned.isChecked():
                spare = Counter(self._preferences.collection) - Counter(entry.type for entry in self._platoon.tanks)
                stock = [ware for ware in stock if ware.id in spare]
        return [
            ware for ware in stock if not self.affordable.isChecked() or (ware.points <= left and not ware.objection)
        ]

    def _fill(self) -> None:
        wanted = folded(self.search.text()).split()
        stock = self._filtered()
        found = [ware for ware in stock if all(word in folded(f"{ware.name} {ware.detail}") for word in wanted)]
        # A match in the name comes before one in the small print.
        self.list.stock(sorted(found, key=lambda ware: not all(word in folded(ware.name) for word in wanted)))
        if not found:
            self._hint.setText(tr("Nothing matches."))
        elif self.tabs.currentIndex() == 0:
            self._hint.setText(tr("Click + to add a tank to the platoon."))
        else:
            self._hint.setText(
                tr("Click + to add a card to {tank}.", tank=self._carrier) if self._carrier else tr("Add a tank first.")
            )

    def _pick(self, row: int) -> None:
        if row < len(self.list.wares):
            (self.card_picked if self.tabs.currentIndex() else self.tank_picked).emit(self.list.wares[row].id)
