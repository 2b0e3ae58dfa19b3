"""The platoon builder, for a platoon file or for one side of a scenario."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

import hulldown_scenarios
from hulldown_app.dialogs.card_preview import CardPreview
from hulldown_app.editors.forms.issue_list import IssueList
from hulldown_app.editors.forms.restrictions_field import RestrictionsField
from hulldown_app.editors.platoon.catalog_list import CatalogList
from hulldown_app.editors.platoon.points_bar import PointsBar
from hulldown_app.editors.platoon.search_box import find_keys
from hulldown_app.editors.platoon.tank_panel import TankPanel
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.card_list import CardList
from hulldown_app.widgets.controls import (
    STRETCH,
    column,
    form,
    frame,
    label,
    restyle,
    row,
)
from hulldown_app.widgets.fields import ChoiceField, NameField, NumberField
from hulldown_app.widgets.language import tr
from hulldown_core.checks import Issue, check
from hulldown_core.checks.platoon import open_slots
from hulldown_core.documents import PlatoonFile
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.restrictions import Restrictions, beyond
from hulldown_core.documents.skirmish import HouseRules
from hulldown_printables.built_tanks import BuiltTank, fault_in

USUAL_PANEL_HEIGHT = 100  # pixels
LEAST_ISSUES_HEIGHT = 110


class PlatoonBuilder(QWidget):
    """The catalog, the platoon's tanks and its issues. It shows what it is given, and reports edits."""

    edited = Signal(str, object)  # what was done, and the new platoon

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._platoon = Platoon(nation="?")
        self._restricted = self._platoon  # with all the restrictions that hold, and never handed back as an edit
        self._catalog = Catalog()
        self._rules = HouseRules()
        self._taken_ids: Collection[str] = ()
        self._selected_id: str | None = None

        self.catalog_list = CatalogList(preferences)
        self.catalog_list.setFixedWidth(370)
        self.catalog_list.tank_picked.connect(self._add_tank)
        self.catalog_list.card_picked.connect(self._add_card)
        self.catalog_list.search.tank_stepped.connect(self._step_selection)
        QShortcut(QKeySequence(QKeySequence.StandardKey.Find), self).activated.connect(
            self.catalog_list.search.take_focus
        )
        self.name = NameField(tr("Name the platoon"), lambda name: self._change(tr("Rename"), name=name))
        self.player = NameField(
            tr("Printed on each card"), lambda name: self._change(tr("Rename"), player=name or None)
        )
        self.nation = ChoiceField[str]([], lambda nation: self._change(tr("Change the nation"), nation=nation))
        self.limit = NumberField(0, 100_000, lambda limit: self._change(tr("Change the limit"), limit=int(limit)))
        self.restrictions = RestrictionsField(lambda new: self._change(tr("Change the restrictions"), restrictions=new))
        self.points = label(role="title")
        self.bar = PointsBar()
        self.issues = IssueList()
        self.issues.chosen.connect(self._select_culprit)
        self.issues.setMinimumHeight(LEAST_ISSUES_HEIGHT)
        self.preview = CardPreview()
        self.tanks = CardList(self._make_panel, self._fill_panel, USUAL_PANEL_HEIGHT, spacing=5)
        self._greeting = _greeting()

        details = form(
            (tr("Name"), self.name), (tr("Player"), self.player), (tr("Nation"), self.nation), (tr("Limit"), self.limit)
        )
        side = column(details, self.issues, self.preview, spacing=6, grow=1)
        side.addStretch(0)  # for when there is nothing below the details
        middle = column(
            row(self.points, self.bar, spacing=14, grow=1), self.tanks, self._greeting, self.restrictions, spacing=6
        )
        middle.setStretchFactor(self._greeting, 1)
        self.setLayout(row(self.catalog_list, middle, frame(side, width=280), margin=12, spacing=14, grow=1))

    def display(
        self,
        platoon: Platoon,
        catalog: Catalog,
        rules: HouseRules,
        issues: list[Issue],
        taken: Collection[str] = (),
        imposed: Restrictions | None = None,
    ) -> None:
        """`taken` is the ids that the rest of the file uses, and `imposed` the restrictions that a campaign adds."""
        self._platoon = platoon
        self._restricted = platoon.restricted_by(imposed)
        self._catalog = catalog
        self._rules = rules
        self._taken_ids = taken
        self.name.display(platoon.name)
        self.player.display(platoon.player)
        nations = dict.fromkeys([*(nation.id for nation in catalog.nations), platoon.nation])
        self.nation.offer((nation, catalog.nation(nation).name) for nation in nations)
        self.nation.display(platoon.nation)
        self.limit.display(platoon.limit)
        self._show_points(platoon.points(catalog), platoon.limit)
        self.restrictions.display(beyond(platoon.restrictions, imposed), catalog, imposed)
        issues = [issue for issue in issues if issue.code != "no-tanks"]  # the greeting says so, more kindly
        self.issues.display(issues)
        self.issues.setVisible(bool(platoon.tanks or issues))
        if self._selected_tank is None:
            self._selected_id = platoon.tanks[0].id if platoon.tanks else None
        self._greeting.setVisible(not platoon.tanks)
        self.tanks.setVisible(bool(platoon.tanks))
        self.tanks.display(entry.id for entry in platoon.tanks)
        self._select(self._selected_id)

    def _show_points(self, points: int, limit: int) -> None:
        if points > limit:
            text = tr("{points} of {limit} points: {n} over", points=points, limit=limit, n=points - limit)
        else:
            text = tr("{points} of {limit} points: {n} left", points=points, limit=limit, n=limit - points)
        self.points.setText(text)
        self.bar.display(points, limit)

    def _make_panel(self, tank_id: str) -> TankPanel:
        panel = TankPanel(self._tank(tank_id), lambda: open_slots(self._restricted, self._tank(tank_id), self._catalog))
        panel.selected.connect(partial(self._select, tank_id))
        panel.cards_wanted.connect(partial(self._offer_cards, tank_id))
        panel.duplicated.connect(partial(self._duplicate, tank_id))
        panel.shifted.connect(partial(self._shift, tank_id))
        panel.edited.connect(partial(self._replace, tank_id))
        return panel

    def _fill_panel(self, tank_id: str, panel: TankPanel) -> None:
        own_issues = [issue for issue in self.issues.issues if tank_id in issue.culprits]
        hidden = self.catalog_list.hidden
        panel.display(self._place_of(tank_id) + 1, self._restricted, self._catalog, self._rules, own_issues, hidden)
        self._mark(panel)

    def _tank(self, tank_id: str) -> TankEntry:
        return self._platoon.tanks[self._place_of(tank_id)]

    def _place_of(self, tank_id: str) -> int:
        return [entry.id for entry in self._platoon.tanks].index(tank_id)

    # The selected tank

    @property
    def _selected_tank(self) -> TankEntry | None:
        return next((entry for entry in self._platoon.tanks if entry.id == self._selected_id), None)

    def _select(self, tank_id: str | None) -> None:
        self._selected_id = tank_id
        for panel in self.tanks.cards.values():
            self._mark(panel)
        entry = self._selected_tank
        self.catalog_list.display(self._restricted, entry, self._catalog)
        self.preview.display(self._built(entry) if entry else None)

    def _step_selection(self, places: int) -> None:
        if self._selected_id is not None:
            place = (self._place_of(self._selected_id) + places) % len(self._platoon.tanks)
            self._select(self._platoon.tanks[place].id)
            self._reveal_selected()

    def _mark(self, panel: TankPanel) -> None:
        restyle(panel, "chosen" if panel.entry.id == self._selected_id else "card")

    def _reveal_selected(self) -> None:
        if entry := self._selected_tank:
            self.tanks.reveal(entry.id)

    def _select_culprit(self, issue: Issue) -> None:
        if issue.culprits:
            self._select(issue.culprits[0])
            self._reveal_selected()

    def _built(self, entry: TankEntry) -> BuiltTank:
        platoon = self._platoon
        fault = fault_in(self.issues.issues)
        number = self._place_of(entry.id) + 1
        return BuiltTank(entry, platoon, self._catalog, self._rules, fault, platoon.player or "", number)

    def _offer_cards(self, tank_id: str, slot: str | None) -> None:
        self._select(tank_id)
        self.catalog_list.offer_cards(slot)

    # Edits

    def _fresh_id(self) -> str:
        return fresh_id("tank", [*self._taken_ids, *(entry.id for entry in self._platoon.tanks)])

    def _edit_and_reveal(self, what: str, tank_id: str, platoon: Platoon) -> None:
        """For an edit to a tank that may be out of view. Any other leaves the list where it is."""
        self._selected_id = tank_id
        self.edited.emit(what, platoon)
        self._reveal_selected()

    def _duplicate(self, tank_id: str) -> None:
        copy = self._tank(tank_id).changed(id=self._fresh_id(), name=None)
        self._edit_and_reveal(tr("Duplicate"), copy.id, self._platoon.with_tank_at(copy, self._place_of(tank_id) + 1))

    def _shift(self, tank_id: str, places: int) -> None:
        shifted = self._platoon.with_tank_at(self._tank(tank_id), self._place_of(tank_id) + places)
        self._edit_and_reveal(tr("Reorder"), tank_id, shifted)

    def _change(self, what: str, **fields: object) -> None:
        self.edited.emit(what, self._platoon.changed(**fields))

    def _add_tank(self, tank_type: str) -> None:
        entry = TankEntry(id=self._fresh_id(), type=tank_type, cards=())
        self._edit_and_reveal(tr("Add tank"), entry.id, self._platoon.with_tank(entry))

    def _add_card(self, card: str) -> None:
        if entry := self._selected_tank:
            with_card = entry.changed(cards=(*entry.cards, card))
            self._edit_and_reveal(tr("Add card"), entry.id, self._platoon.with_tank(with_card))

    def _replace(self, tank_id: str, what: str, entry: TankEntry | None) -> None:
        self._selected_id = tank_id
        self.edited.emit(what, self._platoon.with_tank(entry) if entry else self._platoon.without_tank(tank_id))


def _greeting() -> QWidget:
    """What an empty platoon shows in place of its tanks."""
    steps = [
        tr("1. Check the nation and the limit of points, on the right."),
        tr("2. Click + beside a tank, on the left."),
        tr("3. Give it crew and upgrades, from the list's second tab."),
    ]
    keys = tr("Or press {keys}, type the name of a tank or a card, and press Enter.", keys=find_keys())
    lines = [label(step, wrap=True) for step in steps]
    text = column(label(tr("Build your platoon"), "title"), *lines, label(keys, "muted", wrap=True), margin=20)
    return frame(column(STRETCH, row(STRETCH, frame(text, "card", width=440), STRETCH), STRETCH, STRETCH))


class PlatoonEditor(PlatoonBuilder):
    """The builder as the Edit page of a platoon file."""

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
