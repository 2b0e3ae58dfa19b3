"""The editor of a skirmish scenario: its table, and a platoon builder for each side."""

from functools import partial

from PySide6.QtWidgets import QLayout, QTabWidget

import hulldown_scenarios
from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.editors.table.marker_menu import MarkerButton
from hulldown_app.editors.table.overlays import OverlayPicker
from hulldown_app.editors.table.rules_page import RulesPage
from hulldown_app.editors.table.side_page import SidePage
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import column, form, literal, tooltip
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.markers import liveries
from hulldown_core.checks import Issue
from hulldown_core.documents import Scenario, SkirmishScenario
from hulldown_core.documents.skirmish import MissionTypeId, Placement, Terrain
from hulldown_core.editing.things import Thing
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.mission_types import MISSION_TYPES
from hulldown_core.skirmish.missions import target_of, turn_limit_of
from hulldown_core.terrain import TERRAIN_KINDS, WOODS, TerrainKind


def _skirmish(scenario: Scenario) -> SkirmishScenario:
    assert isinstance(scenario, SkirmishScenario)
    return scenario


def _terrain(kind: TerrainKind) -> Terrain:
    return Terrain(id=f"{kind.id}-1", kind=kind.id, x=0, y=0, outline=kind.outline)


class SkirmishEditor(QTabWidget):
    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        super().__init__()
        table = self.table = TableEditor(file, partial(_terrain, WOODS), self._extras)
        palette = [
            table.palette_tile(
                words(kind.name),
                words(kind.rules),
                kind.drawing(kind.outline),
                partial(_terrain, kind),
            )
            for kind in TERRAIN_KINDS.values()
        ]
        self.mission = ChoiceField[MissionTypeId](
            [(key, row.name) for key, row in MISSION_TYPES.items()], lambda kind: self._set_mission(type=kind)
        )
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
        self.overlay = OverlayPicker(
            table.view, lambda: position_of(_skirmish(table.scenario), hulldown_scenarios.catalog()), table.tools.use
        )
        self.markers = MarkerButton(table)
        table.assemble([self.overlay, self.markers, *palette], column(fields, self.boxed, self.laying))
        self.addTab(table, tr("Table"))
        self.sides = [SidePage(file, preferences, table, index) for index in (0, 1)]
        for page in self.sides:
            self.addTab(page, "")
        self.rules = RulesPage(file, table)
        table.issues.chosen.connect(self._go_to)
        self.addTab(self.rules, tr("Rules and victory"))
        file.changed.connect(self._refresh)
        self._refresh()

    def _extras(self, thing: Thing) -> QLayout | None:
        old = self.table.scenario.things.get(thing.id)

        def alter(what: str, **fields: object) -> None:
            self.table.attempt(what, lambda: self.table.scenario.with_thing(thing.id, old and old.changed(**fields)))

        if isinstance(old, Terrain):
            kind = ChoiceField[str](
                [(key, row.name) for key, row in TERRAIN_KINDS.items()],
                lambda kind: alter(tr("Change the kind"), kind=kind),
            )
            kind.display(old.kind)
            return form((tr("Kind"), kind))
        if isinstance(old, Placement):
            speed = NumberField(0, 4, lambda n: alter(tr("Change the speed"), speed=int(n)))
            speed.display(old.speed)
            return form((tr("Speed"), speed))
        return None

    def _go_to(self, issue: Issue) -> None:
        """For an issue whose cause is not on the table."""
        if issue.side is not None:
            self.setCurrentWidget(self.sides[issue.side])
            self.sides[issue.side].builder.issues.chosen.emit(issue)
        elif issue.code == "cannot-be-won":
            self.setCurrentWidget(self.rules)

    def _set_mission(self, **fields: object) -> None:
        self.table.change(tr("Change the mission"), mission=self.table.scenario.mission.changed(**fields))
        self._refresh()

    def _set_boxed(self, boxed: bool) -> None:
        self.table.change(
            tr("Change the house rules"), rules=_skirmish(self.table.scenario).rules.played_as_boxed(boxed)
        )

    def _refresh(self) -> None:
        scenario = _skirmish(self.table.scenario)
        self.overlay.refresh()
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
