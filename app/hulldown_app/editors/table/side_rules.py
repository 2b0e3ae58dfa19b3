"""One side's part of the rules page: its victory conditions, below the fields that its game gives it."""

from typing import Any, Final

from PySide6.QtWidgets import QLayout, QWidget

from hulldown_app.editors.forms.labels import CONDITIONS
from hulldown_app.editors.forms.part_form import Changes, Options
from hulldown_app.editors.forms.part_list import Edit, PartList, Starter, Vocabulary
from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.widgets.controls import column, label
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents import Scenario
from hulldown_core.documents.field_specs import starter
from hulldown_core.documents.flick import FlickSide
from hulldown_core.documents.model import Model
from hulldown_core.documents.skirmish import SkirmishSide
from hulldown_core.editing.things import Kind
from hulldown_core.games import game_of
from hulldown_core.match.briefing import term_words
from hulldown_core.text import Text

# The field in which each type of condition names something of the scenario.
NAMING_FIELDS: Final = {
    "hold": "objective",
    "hit": "objects",
    "reach": "zone",
    "leave": "zone",
    "destroy": "tank",
    "protect": "tank",
}
USUAL_TURNS: Final = 5  # for which to survive, or to protect a tank


class SideRules(QWidget):
    """Edits a side's conditions. Each game derives from it, and hands its own fields to `assemble`."""

    def __init__(self, table: TableEditor[Scenario], index: int, condition_types: dict[str, type[Model]]) -> None:
        super().__init__()
        self._table = table
        self._index = index
        self._condition_types = condition_types
        self._title = label(role="title", wrap=True)
        self._hint = label(
            tr("Choose Custom mission on the Table page to give each side its own conditions."), "muted", wrap=True
        )
        self.conditions = PartList(tr("Add a condition"), self._starters, self._set_conditions)

    def assemble(self, own_fields: QWidget | QLayout) -> None:
        self.setLayout(column(self._title, own_fields, self.conditions, self._hint))

    @property
    def side(self) -> SkirmishSide | FlickSide:
        return self._table.scenario.sides[self._index]

    def display(self) -> None:
        scenario = self._table.scenario
        self._title.setText(words(self.side.label))
        by_conditions = game_of(scenario).mission_type(scenario).by_conditions
        self._hint.setVisible(not by_conditions)
        self.conditions.setVisible(by_conditions or bool(self.side.conditions))
        vocabulary = Vocabulary(self._sentence, lambda condition: self._options(condition.type))
        self.conditions.display(self.side.conditions, vocabulary)

    def change_side(self, fields: Changes) -> None:
        self._table.attempt(tr("Change the mission"), lambda: self._scenario_with(fields))

    def _set_conditions(self, edit: Edit) -> None:
        self._table.attempt(tr("Change the mission"), lambda: self._scenario_with({"conditions": edit()}))

    def _scenario_with(self, fields: Changes) -> Scenario:
        scenario = self._table.scenario
        sides = list(scenario.sides)
        sides[self._index] = self.side.changed(**fields)
        return scenario.changed(sides=tuple(sides))

    def _options(self, condition_type: str) -> dict[str, Options]:
        """What each field of such a condition may name."""
        zones = self._table.scenario.mission.zones
        return {
            "tank": self._enemy_tanks() if condition_type == "destroy" else self._own_tanks(),
            "zone": {zone.id: zone.label for zone in zones},
            "objective": self._things("objective"),
            "objects": self._things("piece"),
        }

    def _own_tanks(self) -> Options:
        return self._table.scenario.tank_labels()[self._index]

    def _enemy_tanks(self) -> Options:
        enemies: dict[str, Text] = {}
        scenario = self._table.scenario
        for team, tanks in zip(scenario.teams, scenario.tank_labels(), strict=True):
            if team != scenario.teams[self._index]:
                enemies.update(tanks)
        return enemies

    def _things(self, kind: Kind) -> Options:
        return {thing.key: thing.label for thing in self._table.things.values() if thing.kind == kind}

    def _starters(self) -> list[Starter]:
        """Only those conditions for which the scenario has something to name."""
        starters: list[Starter] = []
        for condition_type, model in self._condition_types.items():
            given: dict[str, object] = {"type": condition_type}
            if condition_type in ("survive", "protect"):
                given["turns"] = USUAL_TURNS
            if field := NAMING_FIELDS.get(condition_type):
                ids = list(self._options(condition_type)[field])
                if not ids:
                    continue
                given[field] = (ids[0],) if field == "objects" else ids[0]
            starters.append(Starter(CONDITIONS[condition_type], starter(model, **given)))
        return starters

    def _sentence(self, condition: Any) -> Text:
        scenario = self._table.scenario
        return term_words(self.side.label, condition, game_of(scenario).condition_words(scenario, condition))
