"""The editor of a skirmish scenario: its table, a platoon builder for each side, and its rules."""

from functools import partial
from typing import Final

from PySide6.QtWidgets import QLayout, QTabWidget

import hulldown_scenarios
from hulldown_app.editors.table.deal_options import TerrainOptions
from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.editors.table.line_bars import CrossingOffer
from hulldown_app.editors.table.marker_menu import FACING_NORTH, MarkerButton, MarkerMenu
from hulldown_app.editors.table.muster_bar import ReservesFields
from hulldown_app.editors.table.overlays import OverlayPicker
from hulldown_app.editors.table.piece_fields import SkirmishFields
from hulldown_app.editors.table.rules_page import GameForms, RulesPage
from hulldown_app.editors.table.side_notices import SideNotices
from hulldown_app.editors.table.side_page import SidePage
from hulldown_app.editors.table.side_rules import SideRules
from hulldown_app.editors.table.spacing import SpacingButtons
from hulldown_app.editors.table.terrain_palette import TerrainPalette
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import column, form, label, literal, set_tab_text, show_text, tooltip
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.rows import FormRows
from hulldown_core.art.markers import liveries
from hulldown_core.checks import Issue
from hulldown_core.checks.own_platoons import sample_issues
from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.field_specs import variants
from hulldown_core.documents.scenario import replaced
from hulldown_core.documents.skirmish import Condition, MissionTypeId, Placement, SkirmishSide
from hulldown_core.editing.lines import usual_piece
from hulldown_core.editing.things import fresh_key
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.mission_types import MISSION_TYPES
from hulldown_core.skirmish.missions import target_of, turn_limit_of
from hulldown_core.terrain import WOODS

LONGEST_SIDE_NAME: Final = 40  # characters, on a tab
LONGEST_TANK_NAME: Final = 30  # beside a field


class SkirmishEditor(QTabWidget):
    """The shared table editor and rules page, with what is particular to the skirmish game."""

    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        super().__init__()
        table = self.table = TableEditor(file, preferences, SkirmishScenario, partial(usual_piece, WOODS))
        self.overlay = OverlayPicker(
            table.view, table.toolbar, lambda: position_of(table.scenario, hulldown_scenarios.catalog())
        )
        self.markers = MarkerButton(table, self._offer_tanks, self._offer_objective)
        self.terrain = TerrainPalette(file, table, preferences.club_catalog)
        self.crossings = CrossingOffer(table)
        self.spacing = SpacingButtons(table)
        table.toolbar.deal_options = partial(TerrainOptions, preferences.club_catalog)
        fields = SkirmishFields(table, self.terrain.save_piece)
        table.assemble([self.overlay, self.markers, self.terrain], self._mission_fields(), fields)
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
        late_tank = issue.code == "arrives-too-late" and issue.culprits
        if issue.code == "cannot-be-won" or late_tank:
            self.setCurrentWidget(self.rules)
        elif issue.side is not None:
            self.setCurrentWidget(self.sides[issue.side])
            self.sides[issue.side].builder.issues.chosen.emit(issue)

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

    # The marker menu

    def _offer_objective(self, menu: MarkerMenu) -> None:
        menu.offer_marker(tr("Objective"), "objective", fresh_key(self.table.scenario, "objective"))

    def _offer_tanks(self, menu: MarkerMenu, index: int) -> None:
        side = self.table.scenario.sides[index]
        for tank, name in side.tank_labels().items():
            if tank not in side.placed:
                menu.offer(tr("Place {tank}", tank=name), partial(self._with_placed_tank, side, tank))

    def _with_placed_tank(self, side: SkirmishSide, tank_id: str) -> SkirmishScenario:
        x, y = self.table.free_spot()
        placement = Placement(x=x, y=y, heading=FACING_NORTH, speed=0)
        return self.table.scenario.with_side(side.changed(placed=side.placed | {tank_id: placement}))


class SkirmishSideRules(SideRules):
    """A side's conditions, its reserves, and the turn on which each of its tanks arrives."""

    _table: TableEditor[SkirmishScenario]

    def __init__(self, table: TableEditor[SkirmishScenario], index: int) -> None:
        super().__init__(table, index, variants(Condition))
        self.arrivals = FormRows(self._arrival_field)
        self.reserves = ReservesFields(self.change_side)
        self.notices = SideNotices(table, index)
        self._lent = label(role="muted", wrap=True)
        self.assemble(column(self.reserves, self.arrivals, self.notices, self._lent))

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
        labels = self._side.platoon.tank_labels().values()
        fields = self.arrivals.captioned([words(name)[:LONGEST_TANK_NAME] for name in labels])
        for field, tank in zip(fields, tanks, strict=True):
            field.display(self._side.reinforcements.get(tank.id, 0))
        self.reserves.display(self._side.reserves)
        issues = sample_issues(self._table.scenario, self._index)
        self.notices.offer_for(issue for issue in issues if issue.code == "reinforcements-not-used")
        show_text(self._lent, self._lent_note())
        super().display()

    def _lent_note(self) -> str:
        labels = self._side.platoon.tank_labels()
        lent = [labels[entry.id] for entry in self._table.scenario.lent_tanks(self._side)]
        if lent and self._side.brings_own:
            return tr("Named by a condition, and so taking part whatever a player brings: {tanks}.", tanks=lent)
        return ""

    def _set_arrival(self, place: int, turn: float) -> None:
        tank = self._side.platoon.tanks[place]
        self.change_side({"reinforcements": replaced(self._side.reinforcements, tank.id, int(turn) or None)})
