"""The editor of a flick scenario: its table, and its players and rules."""

from functools import partial

from PySide6.QtWidgets import QLayout, QTabWidget

from hulldown_app.editors.forms.part_form import PartForm
from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.editors.table.friction import FrictionDialog
from hulldown_app.editors.table.marker_menu import FACING_NORTH, NEW_ZONE, MarkerButton, MarkerMenu
from hulldown_app.editors.table.palette import PaletteTile, Stock
from hulldown_app.editors.table.piece_fields import FlickFields
from hulldown_app.editors.table.rules_page import GameForms, RulesPage
from hulldown_app.editors.table.side_rules import SideRules
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import button, column, form, row, tooltip
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.terrain import scenery
from hulldown_core.checks import Issue
from hulldown_core.documents import FlickScenario
from hulldown_core.documents.field_specs import variants
from hulldown_core.documents.flick import Condition, FlickSide, ModeId, Physics, Scenery, Tile
from hulldown_core.documents.labels import HOUSEHOLD_NAMES
from hulldown_core.documents.model import fresh_id
from hulldown_core.editing.flick_set_up import with_mode, with_players
from hulldown_core.flick.household import SURFACES, THINGS, Household, full_flick_slide
from hulldown_core.flick.modes import MODES
from hulldown_core.geometry import Shape
from hulldown_core.text import msg


class FlickEditor(QTabWidget):
    """The shared table editor and rules page, with what is particular to the flick game."""

    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        super().__init__()
        table = self.table = TableEditor(file, preferences, FlickScenario, partial(_new_scenery, "block"))
        self._palette = {key: PaletteTile(table, shows_note=True) for key in THINGS}
        self._shown_physics: Physics | None = None
        self.markers = MarkerButton(table, self._offer_markers)
        table.assemble([self.markers, *self._palette.values()], self._mission_fields(), FlickFields(table))
        self.addTab(table, tr("Table"))

        forms = GameForms(
            limits=("round_limit", "action_limit"),
            house_rules="physics",
            side_rules=partial(FlickSideRules, table),
        )
        self.rules = RulesPage(file, table, forms)
        self.addTab(self.rules, tr("Players and rules"))
        table.issues.chosen.connect(self._go_to_cause)
        file.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        scenario = self.table.scenario
        self.mode.display(scenario.mission.type)
        self.players.display(len(scenario.sides))
        self.called_shots.setChecked(scenario.rules.called_shots)
        if scenario.physics != self._shown_physics:
            self._shown_physics = scenario.physics
            self._offer_surfaces(scenario.physics.friction)
            for key, tile in self._palette.items():
                tile.display(self._stock(key))
        self.surface.display(scenario.physics.friction)

    def _go_to_cause(self, issue: Issue) -> None:
        """For an issue whose cause is not on the table."""
        if issue.code == "cannot-be-won" and not issue.culprits:
            self.setCurrentWidget(self.rules)

    # The Mission tab

    def _mission_fields(self) -> QLayout:
        self.mode = ChoiceField[ModeId]([(key, mode.name) for key, mode in MODES.items()], self._set_mode)
        self.players = NumberField(1, 4, self._set_players)
        self.surface = ChoiceField[float]([], self._set_friction)
        self.called_shots = switch(tr("Called shots"), self._set_called_shots)
        tip = tr("Called shots: a flick that first touches anything but its target causes only fouls.")
        self.called_shots.setToolTip(tooltip(tip))
        fields = form((tr("Mode"), self.mode), (tr("Players"), self.players), (tr("Surface"), self.surface))
        return column(fields, row(self.called_shots, button(tr("Calibrate…"), self._calibrate)))

    def _offer_surfaces(self, own_friction: float) -> None:
        names = {own_friction: msg("Your own")} | {friction: name for name, friction in SURFACES}
        self.surface.offer(
            (friction, msg("{name} ({n})", name=names[friction], n=friction)) for friction in sorted(names)
        )

    def _set_mode(self, mode: ModeId) -> None:
        self.table.attempt(tr("Change the mission"), lambda: with_mode(self.table.scenario, mode))

    def _set_players(self, count: float) -> None:
        self.table.attempt(tr("Change the players"), lambda: with_players(self.table.scenario, int(count)))

    def _set_friction(self, friction: float) -> None:
        self.table.change(tr("Change the surface"), physics=self.table.scenario.physics.changed(friction=friction))

    def _set_called_shots(self, called: bool) -> None:
        self.table.change(tr("Change the house rules"), rules=self.table.scenario.rules.changed(called_shots=called))

    def _calibrate(self) -> None:
        dialog = FrictionDialog(self)
        dialog.accepted.connect(lambda: self._set_friction(dialog.friction))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    # The palette and the marker menu

    def _stock(self, key: str) -> Stock:
        thing = THINGS[key]
        note = _describe(thing, self.table.scenario.physics)
        add = partial(self.table.add_at, partial(_new_scenery, key))
        return Stock(words(HOUSEHOLD_NAMES[key]), note, scenery(thing.outline, thing.mass), add)

    def _offer_markers(self, menu: MarkerMenu, index: int) -> None:
        side = self.table.scenario.sides[index]
        menu.offer_marker(tr("Territory"), "territory", side.id, NEW_ZONE)
        menu.offer_marker(tr("Flag"), "flag", side.id)
        menu.offer(tr("Placed tank"), partial(self._with_placed_tank, side))

    def _with_placed_tank(self, side: FlickSide) -> FlickScenario:
        scenario = self.table.scenario
        x, y = self.table.free_spot()
        tile = Tile(id=fresh_id(side.id, scenario.ids), x=x, y=y, heading=FACING_NORTH)
        return scenario.with_side(side.changed(tanks=(*side.tanks, tile)))


class FlickSideRules(SideRules):
    """A side's conditions, and its player's name, team and allowances."""

    def __init__(self, table: TableEditor[FlickScenario], index: int) -> None:
        super().__init__(table, index, variants(Condition))
        self.player = PartForm(FlickSide, self.change_side, only=("name", "team", "deploys", "command_points"))
        self.assemble(self.player)

    def display(self) -> None:
        self.player.display(self.side)
        super().display()


def _new_scenery(key: str) -> Scenery:
    return Scenery(id=f"{key}-1", x=0, y=0, outline=THINGS[key].outline, mass=THINGS[key].mass)


def _describe(thing: Household, physics: Physics) -> str:
    """Its size, and how far a shot moves it."""
    bounds = Shape(thing.outline)
    size = msg("{length:length} × {width:length}", length=bounds.east - bounds.west, width=bounds.north - bounds.south)
    if thing.mass is None:
        return tr("{size}. Fixed: nothing moves it.", size=size)
    slide = full_flick_slide(thing.mass, physics)
    return tr("{size}, {mass} g. A full flick slides it {way:length}.", size=size, mass=thing.mass, way=slide)
