"""One side of a skirmish scenario: its role, its edge and its platoon."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.questions import ask_to_open, tell_error
from hulldown_app.editors.platoon.builder import PlatoonBuilder
from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import STRETCH, column, form, literal, row, tooltip
from hulldown_app.widgets.fields import ChoiceField, NameField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.checks.platoon import platoon_issues
from hulldown_core.documents import PlatoonFile, Scenario, SkirmishScenario
from hulldown_core.documents.carried_entries import with_platoon_file
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.reader import FileError, load
from hulldown_core.documents.skirmish import OPPOSITE, Edge, Role, SkirmishSide
from hulldown_core.skirmish.missions import fixed_attacker, fixed_edges
from hulldown_core.skirmish.wording import EDGE_NAMES, ROLE_NAMES
from hulldown_core.text import Text, msg


class SidePage(QWidget):
    def __init__(self, file: OpenFile, preferences: Preferences, table: TableEditor, index: int) -> None:
        super().__init__()
        self._file, self._table, self._index = file, table, index
        roles: list[tuple[Role | None, Text]] = [(None, msg("Decided by a roll-off")), *ROLE_NAMES.items()]
        edges: list[tuple[Edge | None, Text]] = [(None, msg("The defender picks")), *EDGE_NAMES.items()]
        self.name = NameField(tr("Name the side"), lambda name: self._change(tr("Rename"), {"name": name or None}, {}))
        self.role = ChoiceField(roles, self._set_role)
        self.edge = ChoiceField(
            edges, lambda edge: self._change(tr("Change the edges"), {"edge": edge}, {"edge": edge and OPPOSITE[edge]})
        )
        self.ready_made = QPushButton(tr("Use a ready-made platoon"))
        menu = QMenu(self.ready_made)
        menu.addAction(tr("From a file…"), self._use_file)
        self._update = menu.addAction(
            tr("Update from its file"), lambda: self._load(self._folder / (self._side.platoon_file or ""))
        )
        menu.addSeparator()
        for example in map(hulldown_scenarios.example, hulldown_scenarios.example_names()):
            if isinstance(example, PlatoonFile):
                menu.addAction(literal(words(example.name)), partial(self._use, example, None))
        self.ready_made.setMenu(menu)
        self.role.setMinimumWidth(190)
        self.edge.setMinimumWidth(170)
        fields = (form(field) for field in ((tr("Side"), self.name), (tr("Role"), self.role), (tr("Edge"), self.edge)))
        self.brings_own = switch(
            tr("Players bring their own"), lambda on: self._change(tr("Change the mission"), {"brings_own": on}, {})
        )
        self.brings_own.setToolTip(
            tooltip(tr("Any platoon up to the limit. The tanks listed here are a sample, for the sandbox."))
        )
        bar = row(*fields, self.brings_own, STRETCH, self.ready_made, spacing=16)
        bar.setContentsMargins(12, 8, 12, 0)
        self.builder = PlatoonBuilder(preferences)
        self.builder.edited.connect(self._set_platoon)
        self.setLayout(column(bar, self.builder, spacing=0, grow=1))
        file.changed.connect(self._refresh)

    @property
    def _scenario(self) -> SkirmishScenario:
        assert isinstance(self._table.scenario, SkirmishScenario)
        return self._table.scenario

    @property
    def _side(self) -> SkirmishSide:
        return self._scenario.sides[self._index]

    def _change(self, what: str, own: dict[str, object], other: dict[str, object]) -> None:
        sides = [
            side.changed(**(own if index == self._index else other)) for index, side in enumerate(self._scenario.sides)
        ]
        self._table.change(what, sides=sides)

    def _set_role(self, role: Role | None) -> None:
        other = role and ("defender" if role == "attacker" else "attacker")
        self._change(tr("Change the roles"), {"role": role}, {"role": other})

    def _set_platoon(self, what: str, platoon: Platoon) -> None:
        self._table.attempt(what, lambda: self._scenario.with_side(self._side.with_platoon(platoon)))

    @property
    def _folder(self) -> Path:
        return self._file.path.parent if self._file.path else Path()

    def _use_file(self) -> None:
        if path := ask_to_open(self):
            self._load(path)

    def _load(self, path: Path) -> None:
        try:
            document = load(path)
            if not isinstance(document, PlatoonFile):
                raise FileError(path, msg("this is not a platoon"))
        except FileError as error:
            tell_error(self, tr("The file could not be opened."), error.message)
        else:
            beside = self._file.path and path.is_relative_to(self._folder)
            self._use(document, (path.relative_to(self._folder) if beside else path).as_posix())

    def _use(self, platoon: PlatoonFile, source: str | None = None) -> None:
        def used() -> Scenario:
            scenario = with_platoon_file(self._scenario, self._index, platoon)
            return scenario.with_side(scenario.sides[self._index].changed(platoon_file=source))

        self._table.attempt(tr("Use a ready-made platoon"), used)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        scenario, side, catalog = self._scenario, self._side, self._file.catalog
        attacker, edges = fixed_attacker(scenario), fixed_edges(scenario)
        self.name.display(side.name)
        self.brings_own.setChecked(side.brings_own)
        self._update.setEnabled(side.platoon_file is not None)
        self.role.display(None if attacker is None else "attacker" if attacker == self._index else "defender")
        self.edge.display(edges and edges[self._index])
        issues = platoon_issues(side.platoon, catalog) if side.platoon.tanks or not side.brings_own else []
        self.builder.display(side.platoon, catalog, scenario.rules, issues, scenario.ids)
