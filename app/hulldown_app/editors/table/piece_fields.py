"""The inspector's fields for what only one game's things have."""

from collections.abc import Callable

from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.editors.table.inspector import OwnFields
from hulldown_app.editors.table.line_bars import LINE_WIDTHS
from hulldown_app.widgets.controls import button, column, form, label, row
from hulldown_app.widgets.fields import ChoiceField, NumberField, length_field, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.flick import Scenery
from hulldown_core.documents.skirmish import Placement, Terrain
from hulldown_core.editing.copies import with_kind
from hulldown_core.editing.lines import points_of, rerouted
from hulldown_core.editing.things import kind_of
from hulldown_core.flick.modes import mode_of


class SkirmishFields(OwnFields):
    """A piece of terrain's kind and a line's width, or a placed tank's speed."""

    def __init__(self, table: TableEditor[SkirmishScenario], save_piece: Callable[[Terrain], None]) -> None:
        super().__init__()
        self._table = table
        self._thing_id = ""
        self.kind = ChoiceField[str]([], self._set_kind)
        self.line_width = length_field(*LINE_WIDTHS, self._set_width)
        self.speed = NumberField(0, 4, self._set_speed)
        self._form = form((tr("Kind"), self.kind), (tr("Width"), self.line_width), (tr("Speed"), self.speed))
        self._rules = label(role="muted", wrap=True)
        self._points = button(tr("Edit its points"), table.toolbar.reshape)
        self._save = button(tr("Save to my terrain"), lambda: save_piece(self._piece))
        self.setLayout(column(self._form, row(self._points, self._save, spacing=4), self._rules, spacing=6))

    @property
    def _piece(self) -> Terrain:
        return next(piece for piece in self._table.scenario.terrain if piece.id == self._thing_id)

    def display(self, thing_id: str) -> None:
        self._thing_id = thing_id
        thing = self._table.scenario.things.get(thing_id)
        is_terrain = isinstance(thing, Terrain)
        is_line = isinstance(thing, Terrain) and thing.line is not None
        self._form.setRowVisible(self.kind, is_terrain)
        self._form.setRowVisible(self.line_width, is_line)
        self._form.setRowVisible(self.speed, isinstance(thing, Placement))
        self._points.setVisible(is_line)
        self._save.setVisible(is_terrain)
        self._rules.setVisible(is_terrain)
        match thing:
            case Terrain():
                kinds = self._table.club_kinds.terrain_kinds().values()
                self.kind.offer((kind.id, (kind.as_line() if is_line else kind).name) for kind in kinds)
                self.kind.display(thing.kind)
                self.line_width.display(thing.width or 0)
                self._rules.setText(words(kind_of(thing, self._table.scenario).rules))
            case Placement():
                self.speed.display(thing.speed)

    def _set_kind(self, kind_id: str) -> None:
        def edit() -> Scenario:
            scenario = with_kind(self._table.scenario, kind_id, self._table.club_kinds)
            piece = self._piece.changed(kind=kind_id)
            kind = kind_of(piece, scenario)
            if piece.line and kind.line:
                piece = rerouted(piece, points_of(piece), kind, scenario.table)
            elif piece.line:
                piece = piece.changed(line=None, width=None)
            return scenario.with_thing(piece.id, piece)

        self._table.attempt(tr("Change the kind"), edit)

    def _set_width(self, width: float) -> None:
        scenario, piece = self._table.scenario, self._piece.changed(width=width)
        kind = kind_of(piece, scenario)
        self._table.attempt(
            tr("Change the width"),
            lambda: scenario.with_thing(piece.id, rerouted(piece, points_of(piece), kind, scenario.table)),
        )

    def _set_speed(self, speed: float) -> None:
        scenario = self._table.scenario
        if tank := scenario.placed_tanks.get(self._thing_id):
            self._table.attempt(
                tr("Change the speed"), lambda: scenario.with_thing(self._thing_id, tank.changed(speed=int(speed)))
            )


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
