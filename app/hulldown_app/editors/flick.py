"""The editor of a flick scenario."""

from functools import partial

from PySide6.QtWidgets import QWidget

from hulldown_app.document import OpenFile
from hulldown_app.editors.calibration import Calibration
from hulldown_app.editors.table import TableEditor
from hulldown_app.look.fields import ChoiceField, NumberField, switch
from hulldown_app.look.language import tr, words
from hulldown_app.look.widgets import Slot, button, column, form, row, tooltip
from hulldown_core.art.scene import Scene
from hulldown_core.art.terrain import scenery
from hulldown_core.documents import FlickScenario, Scenario
from hulldown_core.documents.flick import Mode, Physics, Scenery
from hulldown_core.flick.designing import with_mode, with_players
from hulldown_core.flick.household import SURFACES, THINGS, Household, full_flick_slide
from hulldown_core.flick.missions import MODE_NAMES
from hulldown_core.flick.position import position_of
from hulldown_core.flick.scene import scene_of
from hulldown_core.geometry import Shape
from hulldown_core.text import msg


def _flick(scenario: Scenario) -> FlickScenario:
    assert isinstance(scenario, FlickScenario)
    return scenario


def _scene(scenario: Scenario) -> Scene:
    return scene_of(position_of(_flick(scenario)))


class FlickEditor(QWidget):
    def __init__(self, file: OpenFile) -> None:
        super().__init__()
        table = self.table = TableEditor(file, _scene)
        self._palette = Slot()
        self._physics: Physics | None = None
        self.mode = ChoiceField[Mode](
            MODE_NAMES.items(),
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
        table.assemble([self._palette], column(fields, row(self.called, button(tr("Calibrate…"), self._calibrate))))
        self.setLayout(column(table))
        file.changed.connect(self._refresh)
        self._refresh()

    @property
    def _scenario(self) -> FlickScenario:
        return _flick(self.table.scenario)

    def _set_friction(self, friction: float) -> None:
        self.table.change(tr("Change the surface"), physics=self._scenario.physics.changed(friction=friction))

    def _set_called(self, called: bool) -> None:
        self.table.change(tr("Change the house rules"), rules=self._scenario.rules.changed(called_shots=called))

    def _calibrate(self) -> None:
        dialog = Calibration(self)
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
        make = partial(Scenery, id=name, x=0, y=0, outline=thing.outline, mass=thing.mass)
        return self.table.palette_tile(words(thing.name), note, scenery(thing.outline, thing.mass), make)
