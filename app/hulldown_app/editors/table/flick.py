"""The editor of a flick scenario."""

from functools import partial

from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.editors.table.friction import FrictionDialog
from hulldown_app.editors.table.marker_menu import MarkerButton
from hulldown_app.editors.table.rules_page import RulesPage
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import Placeholder, button, column, form, row, tooltip
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.terrain import scenery
from hulldown_core.documents import FlickScenario, Scenario
from hulldown_core.documents.flick import ModeId, Physics, Scenery
from hulldown_core.documents.labels import HOUSEHOLD_NAMES
from hulldown_core.editing.flick_set_up import with_mode, with_players
from hulldown_core.editing.things import Thing
from hulldown_core.flick.household import SURFACES, THINGS, Household, full_flick_slide
from hulldown_core.flick.modes import MODES, mode_of
from hulldown_core.geometry import Shape
from hulldown_core.text import msg


def _flick(scenario: Scenario) -> FlickScenario:
    assert isinstance(scenario, FlickScenario)
    return scenario


def _scenery(name: str) -> Scenery:
    return Scenery(id=f"{name}-1", x=0, y=0, outline=THINGS[name].outline, mass=THINGS[name].mass)


class FlickEditor(QTabWidget):
    def __init__(self, file: OpenFile) -> None:
        super().__init__()
        table = self.table = TableEditor(file, partial(_scenery, "block"), self._extras)
        self._palette = Placeholder()
        self._physics: Physics | None = None
        self.mode = ChoiceField[ModeId](
            [(key, mode.name) for key, mode in MODES.items()],
            lambda mode: table.attempt(tr("Change the mission"), lambda: with_mode(self._scenario, mode)),
        )
        self.players = NumberField(
            1, 4, lambda n: table.attempt(tr("Change the players"), lambda: with_players(self._scenario, int(n)))
        )
        self.surface = ChoiceField[float]([], self._set_friction)
        self.called = switch(tr("Called shots"), self._set_called)
        self.called.setToolTip(
            tooltip(tr("Called shots: a flick that first touches anything but its target causes only fouls."))
        )
        fields = form((tr("Mode"), self.mode), (tr("Players"), self.players), (tr("Surface"), self.surface))
        self.markers = MarkerButton(table)
        table.assemble(
            [self.markers, self._palette], column(fields, row(self.called, button(tr("Calibrate…"), self._calibrate)))
        )
        self.rules = RulesPage(file, table)
        self.addTab(table, tr("Table"))
        self.addTab(self.rules, tr("Players and rules"))
        file.changed.connect(self._refresh)
        self._refresh()

    @property
    def _scenario(self) -> FlickScenario:
        return _flick(self.table.scenario)

    def _extras(self, thing: Thing) -> QLayout | None:
        scenario = self._scenario
        old = scenario.things.get(thing.id)
        if not isinstance(old, Scenery):
            return None

        def weigh(mass: float) -> None:
            self.table.attempt(
                tr("Change the mass"), lambda: scenario.with_thing(old.id, old.changed(mass=mass or None))
            )

        def mark(on: bool) -> None:
            objects = [
                piece.id
                for piece in scenario.scenery
                if (on if piece is old else piece.id in mode_of(scenario).objects(scenario))
            ]
            self.table.change(tr("Change the mission"), mission=scenario.mission.changed(objects=objects))

        mass = NumberField(0, 1_000_000, weigh, 1, " g")
        mass.setSpecialValueText(tr("fixed"))
        mass.display(old.mass or 0)
        fields = column(form((tr("Mass"), mass)))
        if mode_of(scenario).objects_score:
            fields.addWidget(switch(tr("An object to hit"), mark, old.id in mode_of(scenario).objects(scenario)))
        return fields

    def _set_friction(self, friction: float) -> None:
        self.table.change(tr("Change the surface"), physics=self._scenario.physics.changed(friction=friction))

    def _set_called(self, called: bool) -> None:
        self.table.change(tr("Change the house rules"), rules=self._scenario.rules.changed(called_shots=called))

    def _calibrate(self) -> None:
        dialog = FrictionDialog(self)
        dialog.accepted.connect(lambda: self._set_friction(dialog.friction))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _refresh(self) -> None:
        scenario = self._scenario
        self.mode.display(scenario.mission.type)
        self.players.display(len(scenario.sides))
        self.called.setChecked(scenario.rules.called_shots)
        if scenario.physics != self._physics:
            self._physics = physics = scenario.physics
            surfaces = {physics.friction: msg("Your own")} | {friction: name for name, friction in SURFACES}
            self.surface.offer(
                (value, msg("{name} ({n})", name=name, n=value)) for value, name in sorted(surfaces.items())
            )
            self._palette.hold(column(*(self._tile(name, thing, physics) for name, thing in THINGS.items()), spacing=6))
        self.surface.display(scenario.physics.friction)

    def _tile(self, name: str, thing: Household, physics: Physics) -> QWidget:
        bounds = Shape(thing.outline)
        size = msg(
            "{length:length} × {width:length}", length=bounds.east - bounds.west, width=bounds.north - bounds.south
        )
        if thing.mass is None:
            note = tr("{size}. Fixed: nothing moves it.", size=size)
        else:
            note = tr(
                "{size}, {mass} g. A full flick slides it {way:length}.",
                size=size,
                mass=thing.mass,
                way=full_flick_slide(thing.mass, physics),
            )
        make = partial(_scenery, name)
        return self.table.palette_tile(words(HOUSEHOLD_NAMES[name]), note, scenery(thing.outline, thing.mass), make)
