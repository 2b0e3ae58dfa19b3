"""A scenario's limits, house rules, seats, reinforcements and victory conditions, beside the wording they print as."""

from functools import partial
from typing import Any

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from hulldown_app.editors.forms.labels import CONDITIONS
from hulldown_app.editors.forms.part_form import Options, PartForm
from hulldown_app.editors.forms.part_list import Edit, PartList, Vocabulary
from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import STRETCH, Placeholder, column, form, frame, label, row, scrolling
from hulldown_app.widgets.fields import NumberField
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents import FlickScenario, SkirmishScenario, flick, skirmish
from hulldown_core.documents.field_specs import starter, variants
from hulldown_core.flick import missions as flick_missions
from hulldown_core.games import game_of
from hulldown_core.match.briefing import term_words
from hulldown_core.skirmish import missions, wording
from hulldown_core.text import Text


class RulesPage(QWidget):
    def __init__(self, file: OpenFile, table: TableEditor) -> None:
        super().__init__()
        self._table = table
        scenario = table.scenario
        flicked = isinstance(scenario, FlickScenario)
        self._rules_field = "physics" if flicked else "rules"
        limits = ("round_limit", "action_limit") if flicked else ("turn_limit", "time_limit")
        self.mission = PartForm(
            type(scenario.mission), partial(self._alter, "mission"), ("target", *limits, "special_rules")
        )
        self.rules = PartForm(type(getattr(scenario, self._rules_field)), partial(self._alter, self._rules_field))
        self.sides: list[SideRules] = []
        self._shape: object = None
        self._seats = Placeholder()
        self.wording = label(wrap=True)
        note = label(tr("A dash takes the default of the mission's type."), "muted", wrap=True)
        general = column(
            label(tr("Limits"), "title"), self.mission, note, label(tr("House rules"), "title"), self.rules, STRETCH
        )
        printed = frame(column(label(tr("As it will print"), "title"), self.wording, STRETCH, margin=12), "card")
        self.setLayout(
            row(
                scrolling(frame(general), 400),
                scrolling(self._seats),
                scrolling(printed, 320),
                margin=12,
                spacing=18,
                grow=1,
            )
        )
        file.changed.connect(self._refresh)

    def _alter(self, part: str, fields: dict[str, Any]) -> None:
        scenario = self._table.scenario
        self._table.attempt(
            tr("Change the mission"), lambda: scenario.changed(**{part: getattr(scenario, part).changed(**fields)})
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        scenario = self._table.scenario
        self.mission.display(scenario.mission)
        self.rules.display(getattr(scenario, self._rules_field))
        shape = [len(scenario.sides), scenario.tank_labels() if isinstance(scenario, SkirmishScenario) else None]
        if shape != self._shape:
            self._shape, self.sides = shape, [SideRules(self._table, index) for index in range(len(scenario.sides))]
            self._seats.hold(column(*self.sides, STRETCH, spacing=16))
        for side in self.sides:
            side.display()
        if isinstance(scenario, FlickScenario):
            lines = flick_missions.terms(scenario) + flick_missions.changed_rules(scenario)
        else:
            lines = missions.terms(scenario) + wording.changed_rules(scenario.rules)
        self.wording.setText("\n\n".join(map(words, lines)))


class SideRules(QWidget):
    def __init__(self, table: TableEditor, index: int) -> None:
        super().__init__()
        self._table, self._index = table, index
        self._title = label(role="title", wrap=True)
        self._hint = label(
            tr("Choose Custom mission on the Table page to give each side its own conditions."), "muted", wrap=True
        )
        self.conditions = PartList(tr("Add a condition"), self._set_conditions)
        self.seat: PartForm | None = None
        self.arrivals: dict[str, NumberField] = {}
        lines = column(self._title)
        if isinstance(table.scenario, FlickScenario):
            self.seat = PartForm(flick.FlickSide, self._alter, ("name", "team", "deploys", "command_points"))
            lines.addWidget(self.seat)
        else:
            tanks = table.scenario.tank_labels()[index]
            self.arrivals = {tank: NumberField(0, 99, partial(self._set_arrival, tank)) for tank in tanks}
            for field in self.arrivals.values():
                field.setSpecialValueText(tr("Deploys at the start"))
                field.setPrefix(tr("Arrives on turn {n}", n=""))
            lines.addLayout(form(*((words(tanks[tank])[:30], field) for tank, field in self.arrivals.items())))
        lines.addWidget(self.conditions)
        lines.addWidget(self._hint)
        self.setLayout(lines)

    @property
    def _side(self) -> Any:
        return self._table.scenario.sides[self._index]

    def _alter(self, fields: dict[str, Any]) -> None:
        self._table.attempt(
            tr("Change the mission"), lambda: self._table.scenario.with_side(self._side.changed(**fields))
        )

    def _set_conditions(self, edit: Edit) -> None:
        self._table.attempt(
            tr("Change the mission"), lambda: self._table.scenario.with_side(self._side.changed(conditions=edit()))
        )

    def _set_arrival(self, tank: str, turn: float) -> None:
        arrivals = {name: n for name, n in (self._side.reinforcements | {tank: int(turn)}).items() if n}
        self._alter({"reinforcements": arrivals})

    def display(self) -> None:
        scenario, side = self._table.scenario, self._side
        self._title.setText(words(side.label))
        if self.seat:
            self.seat.display(side)
        for tank, field in self.arrivals.items():
            field.display(side.reinforcements.get(tank, 0))
        by_conditions = game_of(scenario).mission_type(scenario).by_conditions
        self._hint.setVisible(not by_conditions)
        self.conditions.setVisible(by_conditions or bool(side.conditions))
        self.conditions.display(
            side.conditions, Vocabulary(self._starters(), self._sentence, lambda c: self._options(c.type))
        )

    def _options(self, kind: str) -> dict[str, Options]:
        scenario, tanks = self._table.scenario, self._table.scenario.tank_labels()
        enemies = {
            name: text for index, side in enumerate(tanks) if index != self._index for name, text in side.items()
        }
        return {
            "tank": enemies if kind == "destroy" else tanks[self._index],
            "zone": {zone.id: zone.label for zone in scenario.mission.zones},
            "objective": {t.key: t.label for t in self._table.things.values() if t.kind == "objective"},
            "objects": {t.key: t.label for t in self._table.things.values() if t.kind == "piece"},
        }

    def _starters(self) -> list[tuple[Text, Any]]:
        """Only those conditions for which the scenario has something to name."""
        needs = {
            "hold": "objective",
            "hit": "objects",
            "reach": "zone",
            "leave": "zone",
            "destroy": "tank",
            "protect": "tank",
        }
        found: list[tuple[Text, Any]] = []
        game = flick if isinstance(self._table.scenario, FlickScenario) else skirmish
        for kind, model in variants(game.Condition).items():
            given: dict[str, object] = {"turns": 5} if kind in ("survive", "protect") else {}
            if field := needs.get(kind):
                first = next(iter(self._options(kind)[field]), None)
                if first is None:
                    continue
                given[field] = (first,) if field == "objects" else first
            found.append((CONDITIONS[kind], starter(model, type=kind, **given)))
        return found

    def _sentence(self, condition: Any) -> Text:
        scenario = self._table.scenario
        return term_words(self._side.label, condition, game_of(scenario).condition_words(scenario, condition))
