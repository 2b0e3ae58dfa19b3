"""The platoon builder, for a platoon file or for one side of a scenario."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QWidget

import hulldown_scenarios
from hulldown_app.editors.forms.issue_list import IssueList
from hulldown_app.editors.platoon.card_preview import CardPreview
from hulldown_app.editors.platoon.catalog_list import CatalogList
from hulldown_app.editors.platoon.tank_panel import TankPanel
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, Placeholder, column, form, frame, label, restyle, row, scrolling
from hulldown_app.widgets.fields import ChoiceField, NameField, NumberField
from hulldown_app.widgets.language import tr
from hulldown_core.checks import Issue, check
from hulldown_core.documents import PlatoonFile
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.skirmish import HouseRules
from hulldown_printables.built_tanks import BuiltTank, fault_in


class PlatoonBuilder(QWidget):
    edited = Signal(str, object)  # what was done, and the new platoon

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._platoon = Platoon(nation="?")
        self._catalog = Catalog()
        self._taken: Collection[str] = ()
        self._selection: str | None = None
        self.panels: list[TankPanel] = []

        self.shelf = CatalogList(preferences)
        self.shelf.setFixedWidth(370)
        self.shelf.tank_picked.connect(self._add_tank)
        self.shelf.card_picked.connect(self._add_card)
        self.name = NameField(tr("Name the platoon"), lambda name: self._change(tr("Rename"), name=name))
        self.player = NameField(
            tr("Printed on each card"), lambda name: self._change(tr("Rename"), player=name or None)
        )
        self.nation = ChoiceField[str]([], lambda nation: self._change(tr("Change the nation"), nation=nation))
        self.limit = NumberField(0, 100_000, lambda limit: self._change(tr("Change the limit"), limit=int(limit)))
        self.points = label(role="title")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setFixedHeight(12)
        self.issues = IssueList()
        self.issues.chosen.connect(lambda issue: self._select(next(iter(issue.culprits), self._selection)))
        self.preview = CardPreview()
        self._rules = HouseRules()
        self._tanks = Placeholder()
        self._scroll = scrolling(self._tanks)

        details = form(
            (tr("Name"), self.name), (tr("Player"), self.player), (tr("Nation"), self.nation), (tr("Limit"), self.limit)
        )
        side = column(details, self.issues, row(STRETCH, self.preview, STRETCH), spacing=8)
        side.setStretchFactor(self.issues, 1)
        middle = column(row(self.points, self.bar, spacing=14, grow=1), self._scroll, spacing=10)
        self.setLayout(row(self.shelf, middle, frame(side, width=280), margin=12, spacing=14, grow=1))

    def display(
        self, platoon: Platoon, catalog: Catalog, rules: HouseRules, issues: list[Issue], taken: Collection[str] = ()
    ) -> None:
        """`taken` is the ids that the rest of the file uses."""
        self._platoon, self._catalog, self._taken, self._rules = platoon, catalog, taken, rules
        self.name.display(platoon.name)
        self.player.display(platoon.player)
        nations = dict.fromkeys([*(nation.id for nation in catalog.nations), platoon.nation])
        self.nation.offer((nation, catalog.nation(nation).name) for nation in nations)
        self.nation.display(platoon.nation)
        self.limit.display(platoon.limit)
        self._show_points(platoon.points(catalog), platoon.limit)
        self.issues.display(issues)

        self.panels = [
            TankPanel(entry, platoon, catalog, rules, [i for i in issues if entry.id in i.culprits])
            for entry in platoon.tanks
        ]
        for panel in self.panels:
            panel.selected.connect(partial(self._select, panel.entry.id))
            panel.cards_wanted.connect(partial(self._offer_cards, panel.entry.id))
            panel.duplicated.connect(partial(self._duplicate, panel.entry))
            panel.shifted.connect(partial(self._shift, panel.entry))
            panel.edited.connect(partial(self._replace, panel.entry.id))
        empty = label(tr("This platoon has no tanks yet.\nPick one from the list on the left."), "muted", wrap=True)
        empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._tanks.hold(column(*self.panels, STRETCH) if self.panels else column(empty))
        ids = [entry.id for entry in platoon.tanks]
        self._select(self._selection if self._selection in ids else ids[0] if ids else None)

    def _show_points(self, points: int, limit: int) -> None:
        if points > limit:
            self.points.setText(
                tr("{points} of {limit} points: {n} over", points=points, limit=limit, n=points - limit)
            )
        else:
            self.points.setText(
                tr("{points} of {limit} points: {n} left", points=points, limit=limit, n=limit - points)
            )
        self.bar.setRange(0, max(limit, 1))
        self.bar.setValue(min(points, max(limit, 1)))
        colour = theme.shades().error if points > limit else theme.shades().heading
        self.bar.setStyleSheet(
            f"QProgressBar {{ background: {theme.shades().line}; border: none; border-radius: 6px; }}"
            f"QProgressBar::chunk {{ background: {colour}; border-radius: 6px; }}"
        )

    @property
    def _entry(self) -> TankEntry | None:
        return next((entry for entry in self._platoon.tanks if entry.id == self._selection), None)

    def _select(self, tank_id: str | None) -> None:
        self._selection = tank_id
        for panel in self.panels:
            restyle(panel, "chosen" if panel.entry.id == tank_id else "card")
            if panel.entry.id == tank_id:  # once the layout has given it a place
                QTimer.singleShot(30, panel, partial(self._scroll.ensureWidgetVisible, panel, 0, 0))
        self.shelf.display(self._platoon, self._entry, self._catalog)
        platoon, built = self._platoon, None
        if entry := self._entry:
            fault, number = fault_in(self.issues.issues), platoon.tanks.index(entry) + 1
            built = BuiltTank(entry, platoon, self._catalog, self._rules, fault, platoon.player or "", number)
        self.preview.display(built)

    def _offer_cards(self, tank_id: str, slot: str | None) -> None:
        self._select(tank_id)
        self.shelf.offer_cards(slot)

    def _fresh_id(self) -> str:
        return fresh_id("tank", [*self._taken, *(entry.id for entry in self._platoon.tanks)])

    def _duplicate(self, entry: TankEntry) -> None:
        self._selection = self._fresh_id()
        twin = entry.changed(id=self._selection, name=None)
        self.edited.emit(tr("Duplicate"), self._platoon.with_tank_at(twin, self._platoon.tanks.index(entry) + 1))

    def _shift(self, entry: TankEntry, places: int) -> None:
        self._selection = entry.id
        self.edited.emit(tr("Reorder"), self._platoon.with_tank_at(entry, self._platoon.tanks.index(entry) + places))

    def _change(self, what: str, **fields: object) -> None:
        self.edited.emit(what, self._platoon.changed(**fields))

    def _add_tank(self, tank_type: str) -> None:
        self._selection = self._fresh_id()
        self.edited.emit(
            tr("Add tank"), self._platoon.with_tank(TankEntry(id=self._selection, type=tank_type, cards=()))
        )

    def _add_card(self, card: str) -> None:
        if entry := self._entry:
            self._replace(entry.id, tr("Add card"), entry.changed(cards=(*entry.cards, card)))

    def _replace(self, tank_id: str, what: str, entry: TankEntry | None) -> None:
        self._selection = tank_id
        self.edited.emit(what, self._platoon.with_tank(entry) if entry else self._platoon.without_tank(tank_id))


class PlatoonEditor(PlatoonBuilder):
    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        super().__init__(preferences)
        self._file = file
        self.edited.connect(file.edit)
        file.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        platoon = self._file.design
        assert isinstance(platoon, PlatoonFile)
        self.display(platoon, self._file.catalog, HouseRules(), check(platoon, hulldown_scenarios.catalog()))
