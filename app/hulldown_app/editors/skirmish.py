"""The editor of a skirmish scenario: its table, and a platoon builder for each side."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QTabWidget, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.asking import ask_to_open, tell_error
from hulldown_app.document import OpenFile
from hulldown_app.editors.platoon import PlatoonBuilder
from hulldown_app.editors.table import TableEditor
from hulldown_app.look.fields import ChoiceField, NameField, NumberField, switch
from hulldown_app.look.language import tr, words
from hulldown_app.look.widgets import STRETCH, column, form, literal, row, tooltip
from hulldown_app.preferences import Preferences
from hulldown_core.art.markers import liveries
from hulldown_core.art.scene import Scene
from hulldown_core.art.terrain import terrain
from hulldown_core.checks.platoon import platoon_issues
from hulldown_core.documents import PlatoonFile, Scenario, SkirmishScenario
from hulldown_core.documents.carrying import with_platoon_file
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.reading import FileError, load
from hulldown_core.documents.skirmish import OPPOSITE, Edge, MissionType, Role, Side, Terrain
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.missions import MISSION_NAMES, fixed_attacker, fixed_edges, target_of, turn_limit_of
from hulldown_core.skirmish.scene import scene_of
from hulldown_core.skirmish.terrain import OUTLINES
from hulldown_core.skirmish.wording import EDGE_NAMES, ROLE_NAMES, TERRAIN_NAMES, TERRAIN_RULES
from hulldown_core.text import Text, msg


def _skirmish(scenario: Scenario) -> SkirmishScenario:
    assert isinstance(scenario, SkirmishScenario)
    return scenario


def _scene(scenario: Scenario) -> Scene:
    return scene_of(position_of(_skirmish(scenario), hulldown_scenarios.catalog()))


class SkirmishEditor(QTabWidget):
    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        super().__init__()
        table = self.table = TableEditor(file, _scene)
        palette = [
            table.palette_tile(
                words(name),
                words(TERRAIN_RULES[kind]),
                terrain(kind, OUTLINES[kind]),
                partial(Terrain, id=kind, kind=kind, x=0, y=0, outline=OUTLINES[kind]),
            )
            for kind, name in TERRAIN_NAMES.items()
        ]
        self.mission = ChoiceField[MissionType](MISSION_NAMES.items(), lambda kind: self._set_mission(type=kind))
        self.target = NumberField(0, 99, lambda points: self._set_mission(target=int(points) or None))
        self.turns = NumberField(0, 99, lambda turns: self._set_mission(turn_limit=int(turns) or None))
        for field in (self.target, self.turns):
            field.setSpecialValueText(tr("none"))
        self.boxed = switch(tr("As the boxed game is played"), self._set_boxed)
        self.boxed.setToolTip(
            tooltip(
                tr(
                    "Both sides deploy in one order, and only tanks with Coordinated Fire gain the die for a"
                    " friend's shot."
                )
            )
        )
        self.laying = switch(
            tr("Players place six pieces"), lambda on: table.change(tr("Change the mission"), players_place_terrain=on)
        )
        fields = form((tr("Mission"), self.mission), (tr("Points to win"), self.target), (tr("Turn limit"), self.turns))
        table.assemble(palette, column(fields, self.boxed, self.laying))
        self.addTab(table, tr("Table"))
        self.sides = [SidePage(file, preferences, table, index) for index in (0, 1)]
        for page in self.sides:
            self.addTab(page, "")
        file.changed.connect(self._refresh)
        self._refresh()

    def _set_mission(self, **fields: object) -> None:
        self.table.change(tr("Change the mission"), mission=self.table.scenario.mission.changed(**fields))
        self._refresh()

    def _set_boxed(self, boxed: bool) -> None:
        self.table.change(
            tr("Change the house rules"), rules=_skirmish(self.table.scenario).rules.played_as_boxed(boxed)
        )

    def _refresh(self) -> None:
        scenario = _skirmish(self.table.scenario)
        self.mission.display(scenario.mission.type)
        self.target.display(target_of(scenario.mission) or 0)
        self.turns.display(turn_limit_of(scenario.mission) or 0)
        self.boxed.setChecked(scenario.rules.as_boxed)
        self.laying.setChecked(scenario.players_place_terrain)
        for index, (side, livery) in enumerate(
            zip(scenario.sides, liveries([s.id for s in scenario.sides]), strict=True), 1
        ):
            self.setTabText(
                index, literal(tr("{symbol} Platoon: {side}", symbol=livery.symbol, side=words(side.label)[:40]))
            )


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
        menu.addSeparator()
        for example in map(hulldown_scenarios.example, hulldown_scenarios.example_names()):
            if isinstance(example, PlatoonFile):
                menu.addAction(literal(words(example.name)), partial(self._use, example))
        self.ready_made.setMenu(menu)
        self.role.setMinimumWidth(190)
        self.edge.setMinimumWidth(170)
        fields = (form(field) for field in ((tr("Side"), self.name), (tr("Role"), self.role), (tr("Edge"), self.edge)))
        bar = row(*fields, STRETCH, self.ready_made, spacing=16)
        bar.setContentsMargins(12, 8, 12, 0)
        self.builder = PlatoonBuilder(preferences)
        self.builder.edited.connect(self._set_platoon)
        self.setLayout(column(bar, self.builder, spacing=0, grow=1))
        file.changed.connect(self._refresh)

    @property
    def _scenario(self) -> SkirmishScenario:
        return _skirmish(self._table.scenario)

    @property
    def _side(self) -> Side:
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

    def _use_file(self) -> None:
        if path := ask_to_open(self):
            try:
                document = load(path)
                if not isinstance(document, PlatoonFile):
                    raise FileError(path, msg("this is not a platoon"))
            except FileError as error:
                tell_error(self, tr("The file could not be opened."), error.message)
            else:
                self._use(document)

    def _use(self, platoon: PlatoonFile) -> None:
        self._table.attempt(
            tr("Use a ready-made platoon"), lambda: with_platoon_file(self._scenario, self._index, platoon)
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        scenario, side, catalog = self._scenario, self._side, self._file.catalog
        attacker, edges = fixed_attacker(scenario), fixed_edges(scenario)
        self.name.display(side.name)
        self.role.display(None if attacker is None else "attacker" if attacker == self._index else "defender")
        self.edge.display(edges and edges[self._index])
        self.builder.display(side.platoon, catalog, scenario.rules, platoon_issues(side.platoon, catalog), scenario.ids)
