"""The inspector's fields for what only one game's things have."""

from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.editors.table.inspector import OwnFields
from hulldown_app.widgets.controls import column, form
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.language import tr
from hulldown_core.documents import FlickScenario, SkirmishScenario
from hulldown_core.documents.flick import Scenery
from hulldown_core.documents.skirmish import Placement, Terrain
from hulldown_core.flick.modes import mode_of
from hulldown_core.terrain import TERRAIN_KINDS


class SkirmishFields(OwnFields):
    """A piece of terrain's kind, or a placed tank's speed."""

    def __init__(self, table: TableEditor[SkirmishScenario]) -> None:
        super().__init__()
        self._table = table
        self._thing_id = ""
        kinds = [(kind.id, kind.name) for kind in TERRAIN_KINDS.values()]
        self.kind = ChoiceField[str](kinds, lambda kind: self._change(tr("Change the kind"), kind=kind))
        self.speed = NumberField(0, 4, lambda speed: self._change(tr("Change the speed"), speed=int(speed)))
        self._form = form((tr("Kind"), self.kind), (tr("Speed"), self.speed))
        self.setLayout(self._form)

    def display(self, thing_id: str) -> None:
        self._thing_id = thing_id
        thing = self._table.scenario.things.get(thing_id)
        self._form.setRowVisible(self.kind, isinstance(thing, Terrain))
        self._form.setRowVisible(self.speed, isinstance(thing, Placement))
        match thing:
            case Terrain():
                self.kind.display(thing.kind)
            case Placement():
                self.speed.display(thing.speed)

    def _change(self, what: str, **fields: object) -> None:
        scenario = self._table.scenario
        thing = scenario.things.get(self._thing_id)
        if isinstance(thing, Terrain | Placement):
            self._table.attempt(what, lambda: scenario.with_thing(self._thing_id, thing.changed(**fields)))


class FlickFields(OwnFields):
    """A piece of scenery's mass, and whether hitting it scores."""

    def __init__(self, table: TableEditor[FlickScenario]) -> None:
        super().__init__()
        self._table = table
        self._thing_id = ""
        self.mass = NumberField(0, 1_000_000, self._set_mass, 1, " g")
        self.mass.setSpecialValueText(tr("fixed"))
        self.is_object = switch(tr("An object to hit"), self._set_object)
        self.setLayout(column(form((tr("Mass"), self.mass)), self.is_object))

    def display(self, thing_id: str) -> None:
        self._thing_id = thing_id
        scenario = self._table.scenario
        piece = scenario.things.get(thing_id)
        self.setVisible(isinstance(piece, Scenery))
        if isinstance(piece, Scenery):
            mode = mode_of(scenario)
            self.mass.display(piece.mass or 0)
            self.is_object.setVisible(mode.objects_score)
            self.is_object.setChecked(piece.id in mode.objects(scenario))

    def _set_mass(self, mass: float) -> None:
        scenario = self._table.scenario
        piece = scenario.things.get(self._thing_id)
        if isinstance(piece, Scenery):
            self._table.attempt(
                tr("Change the mass"), lambda: scenario.with_thing(piece.id, piece.changed(mass=mass or None))
            )

    def _set_object(self, is_object: bool) -> None:
        scenario = self._table.scenario
        wanted = set(mode_of(scenario).objects(scenario))
        if is_object:
            wanted.add(self._thing_id)
        else:
            wanted.discard(self._thing_id)
        objects = [piece.id for piece in scenario.scenery if piece.id in wanted]
        self._table.change(tr("Change the mission"), mission=scenario.mission.changed(objects=objects))
