"""The editor of a skirmish scenario: its table, a platoon builder for each side, and its rules."""

from functools import partial
from string import ascii_uppercase
from typing import Final

from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

import hulldown_scenarios
from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.editors.table.marker_menu import FACING_NORTH, MarkerButton, MarkerMenu
from hulldown_app.editors.table.overlays import OverlayPicker
from hulldown_app.editors.table.piece_fields import SkirmishFields
from hulldown_app.editors.table.rules_page import GameForms, RulesPage
from hulldown_app.editors.table.side_page import SidePage
from hulldown_app.editors.table.side_rules import SideRules
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import column, form, literal, set_tab_text, tooltip
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.rows import FormRows
from hulldown_core.art.markers import liveries
from hulldown_core.checks import Issue
from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.field_specs import variants
from hulldown_core.documents.scenario import replaced
from hulldown_core.documents.skirmish import Condition, MissionTypeId, Placement, SkirmishSide, Terrain
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.mission_types import MISSION_TYPES
from hulldown_core.skirmish.missions import target_of, turn_limit_of
from hulldown_core.terrain import TERRAIN_KINDS, WOODS, TerrainKind

LONGEST_SIDE_NAME: Final = 40  # characters, on a tab
LONGEST_TANK_NAME: Final = 30  # beside a field


class SkirmishEditor(QTabWidget):
    """The shared table editor and rules page, with what is particular to the skirmish game."""

    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        super().__init__()
        table = self.table = TableEditor(file, SkirmishScenario, partial(_new_terrain, WOODS))
        self.overlay = OverlayPicker(
            table.view, table.toolbar, lambda: position_of(table.scenario, hulldown_scenarios.catalog())
        )
        self.markers = MarkerButton(table, self._offer_tanks, self._offer_objective)
        palette = [self._palette_tile(kind) for kind in TERRAIN_KINDS.values()]
        table.assemble([self.overlay, self.markers, *palette], self._mission_fields(), SkirmishFields(table))
        table.issues.chosen.connect(self._go_to_cause)
        self.addTab(table, tr("Table"))

        self.sides = [SidePage(file, preferences, table, index) for index in (0, 1)]
        for page in self.sides:
            self.addTab(page, "")

        forms = GameForms(
            limits=("turn_limit", "time_limit"),
            house_rules="rules",
            side_rules=partial(SkirmishSideRules, table),
        )
        self.rules = RulesPage(file, table, forms)
        self.addTab(self.rules, tr("Rules and victory"))
        file.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        scenario = self.table.scenario
        self.overlay.refresh()
        self.mission.display(scenario.mission.type)
        self.target.display(target_of(scenario.mission) or 0)
        self.turn_limit.display(turn_limit_of(scenario.mission) or 0)
        self.as_boxed.setChecked(scenario.rules.as_boxed)
        self.players_place_terrain.setChecked(scenario.players_place_terrain)
        side_liveries = liveries([side.id for side in scenario.sides])
        for page, side, livery in zip(self.sides, scenario.sides, side_liveries, strict=True):
            title = tr("{symbol} Platoon: {side}", symbol=livery.symbol, side=words(side.label)[:LONGEST_SIDE_NAME])
            set_tab_text(self, page, literal(title))

    def _go_to_cause(self, issue: Issue) -> None:
        """For an issue whose cause is not on the table."""
        if issue.side is not None:
            self.setCurrentWidget(self.sides[issue.side])
            self.sides[issue.side].builder.issues.chosen.emit(issue)
        elif issue.code == "cannot-be-won":
            self.setCurrentWidget(self.rules)

    # The Mission tab

    def _mission_fields(self) -> QLayout:
        types = [(key, mission_type.name) for key, mission_type in MISSION_TYPES.items()]
        self.mission = ChoiceField[MissionTypeId](types, lambda key: self._change_mission(type=key))
        self.target = NumberField(0, 99, lambda points: self._change_mission(target=int(points) or None))
        self.turn_limit = NumberField(0, 99, lambda turns: self._change_mission(turn_limit=int(turns) or None))
        for field in (self.target, self.turn_limit):
            field.setSpecialValueText(tr("none"))
        self.as_boxed = switch(tr("As the boxed game is played"), self._set_as_boxed)
        tip = tr(
            "Both sides deploy in one order, and only tanks with Coordinated Fire gain the die for a friend's shot."
        )
        self.as_boxed.setToolTip(tooltip(tip))
        self.players_place_terrain = switch(
            tr("Players place six pieces"),
            lambda on: self.table.change(tr("Change the mission"), players_place_terrain=on),
        )
        fields = form(
            (tr("Mission"), self.mission), (tr("Points to win"), self.target), (tr("Turn limit"), self.turn_limit)
        )
        return column(fields, self.as_boxed, self.players_place_terrain)

    def _change_mission(self, **fields: object) -> None:
        self.table.change(tr("Change the mission"), mission=self.table.scenario.mission.changed(**fields))
        self._refresh()  # a cleared field shows its default again, even if the file is as it was

    def _set_as_boxed(self, boxed: bool) -> None:
        self.table.change(tr("Change the house rules"), rules=self.table.scenario.rules.played_as_boxed(boxed))

    # The palette and the marker menu

    def _palette_tile(self, kind: TerrainKind) -> QWidget:
        drawing = kind.drawing(kind.outline)
        return self.table.palette_tile(words(kind.name), words(kind.rules), drawing, partial(_new_terrain, kind))

    def _offer_objective(self, menu: MarkerMenu) -> None:
        free_letters = (letter for letter in ascii_uppercase if f"objective:{letter}" not in self.table.things)
        menu.offer_marker(tr("Objective"), "objective", next(free_letters, "A"))

    def _offer_tanks(self, menu: MarkerMenu, index: int) -> None:
        side = self.table.scenario.sides[index]
        for tank in side.platoon.tanks:
            if tank.id not in side.placed:
                menu.offer(tr("Place {tank}", tank=tank.label), partial(self._with_placed_tank, side, tank.id))

    def _with_placed_tank(self, side: SkirmishSide, tank_id: str) -> SkirmishScenario:
        x, y = self.table.free_spot()
        placement = Placement(x=x, y=y, heading=FACING_NORTH, speed=0)
        return self.table.scenario.with_side(side.changed(placed=side.placed | {tank_id: placement}))


class SkirmishSideRules(SideRules):
    """A side's conditions, and the turn on which each of its tanks arrives."""

    _table: TableEditor[SkirmishScenario]

    def __init__(self, table: TableEditor[SkirmishScenario], index: int) -> None:
        super().__init__(table, index, variants(Condition))
        self.arrivals = FormRows(self._arrival_field)
        self.assemble(self.arrivals)

    @property
    def _side(self) -> SkirmishSide:
        return self._table.scenario.sides[self._index]

    def _arrival_field(self, place: int) -> NumberField:
        field = NumberField(0, 99, partial(self._set_arrival, place))
        field.setSpecialValueText(tr("Deploys at the start"))
        field.setPrefix(tr("Arrives on turn {n}", n=""))
        return field

    def display(self) -> None:
        tanks = self._side.platoon.tanks
        fields = self.arrivals.captioned([words(tank.label)[:LONGEST_TANK_NAME] for tank in tanks])
        for field, tank in zip(fields, tanks, strict=True):
            field.display(self._side.reinforcements.get(tank.id, 0))
        super().display()

    def _set_arrival(self, place: int, turn: float) -> None:
        tank = self._side.platoon.tanks[place]
        self.change_side({"reinforcements": replaced(self._side.reinforcements, tank.id, int(turn) or None)})


def _new_terrain(kind: TerrainKind) -> Terrain:
    return Terrain(id=f"{kind.id}-1", kind=kind.id, x=0, y=0, outline=kind.outline)
