"""One side of a skirmish scenario: its role, its edge and its platoon."""

from functools import partial
from pathlib import Path
from typing import Final

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.questions import ask_to_open, confirm, tell_error
from hulldown_app.editors.forms.part_form import Changes
from hulldown_app.editors.platoon.builder import PlatoonBuilder
from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.editors.table.muster_bar import MusterBar
from hulldown_app.editors.table.side_notices import SideNotices
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import STRETCH, column, form, literal, row
from hulldown_app.widgets.fields import ChoiceField, NameField
from hulldown_app.widgets.language import tr, words
from hulldown_core.checks.skirmish import side_issues
from hulldown_core.documents import PlatoonFile, SkirmishScenario
from hulldown_core.documents.carried_entries import with_platoon_file
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.reader import FileError, load
from hulldown_core.documents.skirmish import OPPOSITE, Edge, Role, SkirmishSide
from hulldown_core.skirmish.missions import fixed_attacker, fixed_edges
from hulldown_core.skirmish.wording import EDGE_NAMES, ROLE_NAMES
from hulldown_core.text import Text, msg

OTHER_ROLE: Final[dict[Role, Role]] = {"attacker": "defender", "defender": "attacker"}


class SidePage(QWidget):
    """A platoon builder, under a bar with the rest of what a scenario says of that side."""

    def __init__(
        self, file: OpenFile, preferences: Preferences, table: TableEditor[SkirmishScenario], index: int
    ) -> None:
        super().__init__()
        self._file = file
        self._table = table
        self._index = index

        self.name = NameField(tr("Name the side"), lambda name: self._change(tr("Rename"), {"name": name or None}))
        roles: list[tuple[Role | None, Text]] = [(None, msg("Decided by a roll-off")), *ROLE_NAMES.items()]
        self.role = ChoiceField(roles, self._set_role)
        self.role.setMinimumWidth(190)
        edges: list[tuple[Edge | None, Text]] = [(None, msg("The defender picks")), *EDGE_NAMES.items()]
        self.edge = ChoiceField(edges, self._set_edge)
        self.edge.setMinimumWidth(170)
        self.muster = MusterBar(partial(self._change, tr("Change the mission")), file.in_campaign)
        self.notices = SideNotices(table, index)
        self.ready_made = QPushButton(tr("Use a ready-made platoon"))
        self.ready_made.setMenu(self._ready_made_menu())
        self.builder = PlatoonBuilder(preferences)
        self.builder.edited.connect(self._set_platoon)

        bar = row(
            form((tr("Side"), self.name)),
            form((tr("Role"), self.role)),
            form((tr("Edge"), self.edge)),
            STRETCH,
            self.ready_made,
            spacing=16,
        )
        head = column(bar, self.muster, self.notices, spacing=4)
        head.setContentsMargins(12, 8, 12, 0)
        self.setLayout(column(head, self.builder, spacing=0, grow=1))
        file.changed.connect(self._refresh)

    @property
    def _side(self) -> SkirmishSide:
        return self._table.scenario.sides[self._index]

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        scenario = self._table.scenario
        side = self._side
        self.name.display(side.name)
        self.muster.display(side)
        self._update_action.setEnabled(side.platoon_file is not None)
        self.role.display(self._fixed_role())
        edges = fixed_edges(scenario)
        self.edge.display(edges[self._index] if edges else None)
        catalog = self._file.catalog
        issues = side_issues(scenario, self._index, catalog)
        self.notices.offer_for(issues)
        self.builder.display(side.platoon, catalog, scenario.rules, issues, scenario.ids, self._file.imposed)

    def _fixed_role(self) -> Role | None:
        attacker = fixed_attacker(self._table.scenario)
        if attacker is None:
            return None
        return "attacker" if attacker == self._index else "defender"

    # Edits

    def _change(self, what: str, own: Changes, opponents: Changes | None = None) -> None:
        """Sets fields of this side, and in the same edit, fields of the other."""
        sides: list[SkirmishSide] = []
        for index, side in enumerate(self._table.scenario.sides):
            changes = own if index == self._index else opponents
            sides.append(side.changed(**changes) if changes else side)
        self._table.change(what, sides=sides)

    def _set_role(self, role: Role | None) -> None:
        other = OTHER_ROLE[role] if role else None
        self._change(tr("Change the roles"), {"role": role}, {"role": other})

    def _set_edge(self, edge: Edge | None) -> None:
        opposite = OPPOSITE[edge] if edge else None
        self._change(tr("Change the edges"), {"edge": edge}, {"edge": opposite})

    def _set_platoon(self, what: str, platoon: Platoon) -> None:
        self._table.attempt(what, lambda: self._table.scenario.with_side(self._side.with_platoon(platoon)))

    # Ready-made platoons

    def _ready_made_menu(self) -> QMenu:
        menu = QMenu(self.ready_made)
        menu.addAction(tr("From a file…"), self._choose_file)
        self._update_action = menu.addAction(tr("Update from its file"), self._update_from_file)
        menu.addSeparator()
        for name in hulldown_scenarios.example_names():
            example = hulldown_scenarios.example(name)
            if isinstance(example, PlatoonFile):
                menu.addAction(literal(words(example.name)), partial(self._use_platoon, example, None))
        return menu

    @property
    def _folder(self) -> Path:
        return self._file.path.parent if self._file.path else Path()

    def _choose_file(self) -> None:
        if path := ask_to_open(self):
            self._load(path)

    def _update_from_file(self) -> None:
        self._load(self._folder / (self._side.platoon_file or ""))

    def _load(self, path: Path) -> None:
        try:
            document = load(path)
            if not isinstance(document, PlatoonFile):
                raise FileError(path, msg("this is not a platoon"))
        except FileError as error:
            tell_error(self, tr("The file could not be opened."), error.message)
            return
        if self._file.path and path.is_relative_to(self._folder):
            path = path.relative_to(self._folder)
        self._use_platoon(document, path.as_posix())

    def _use_platoon(self, platoon: PlatoonFile, source: str | None) -> None:
        def edit() -> SkirmishScenario:
            scenario = with_platoon_file(self._table.scenario, self._index, platoon)
            side = scenario.sides[self._index]
            if self._may_forget(side):
                return scenario.with_side(side.changed(platoon_file=source))
            return self._table.scenario

        self._table.attempt(tr("Use a ready-made platoon"), edit)

    def _may_forget(self, new: SkirmishSide) -> bool:
        """Asks first, if the mission has set anything for tanks that the new platoon lacks."""
        old = self._side
        gone = {*old.placed, *old.reinforcements, *old.damage} - {tank.id for tank in new.platoon.tanks}
        labels = [label for tank, label in old.platoon.tank_labels().items() if tank in gone]
        if not labels:
            return True
        cause = tr("The mission places, delays or damages {tanks}, which the new platoon does not have.", tanks=labels)
        return confirm(
            self, cause, tr("Those settings will be removed. Reserves and deployment zones suit any platoon.")
        )
