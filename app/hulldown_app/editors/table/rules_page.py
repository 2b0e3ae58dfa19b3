"""A scenario's limits, house rules and sides, beside the wording they print as."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from hulldown_app.editors.forms.part_form import Changes, PartForm
from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.editors.table.side_rules import SideRules
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import STRETCH, column, frame, label, row, scrolling
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.rows import Rows
from hulldown_core.checks import timing_issues
from hulldown_core.documents import Scenario
from hulldown_core.documents.model import Model
from hulldown_core.games import game_of


class GameForms(NamedTuple):
    """What is particular to one game on the rules page."""

    limits: tuple[str, ...]  # the mission's fields that end a game
    house_rules: str  # the scenario's field that holds them
    side_rules: Callable[[int], SideRules]  # makes the form for the side of that index


class RulesPage(QWidget):
    """The page for all of a scenario's rules that are not on its table."""

    def __init__(self, file: OpenFile, table: TableEditor[Scenario], forms: GameForms) -> None:
        super().__init__()
        self._table = table
        self._forms = forms
        self.mission = self._form_for("mission", only=("target", *forms.limits, "special_rules"))
        self.house_rules = self._form_for(forms.house_rules)
        self._sides = Rows(forms.side_rules, spacing=16)
        self.wording = label(wrap=True)
        self.warnings = label(wrap=True)
        self._warnings_bar = frame(column(self.warnings, margin=8), "notice")

        general = column(
            label(tr("Limits"), "title"),
            self.mission,
            label(tr("A dash takes the default of the mission's type."), "muted", wrap=True),
            label(tr("House rules"), "title"),
            self.house_rules,
            STRETCH,
        )
        printed = column(label(tr("As it will print"), "title"), self.wording, STRETCH, margin=12)
        left = scrolling(frame(general), 400)
        right = scrolling(frame(printed, "card"), 320)
        middle = scrolling(frame(column(self._warnings_bar, self._sides, STRETCH)))
        self.setLayout(row(left, middle, right, margin=12, spacing=18, grow=1))
        file.changed.connect(self._refresh)

    @property
    def sides(self) -> list[SideRules]:
        return self._sides.widgets

    def _part(self, name: str) -> Model:
        part: Model = getattr(self._table.scenario, name)
        return part

    def _form_for(self, name: str, only: tuple[str, ...] | None = None) -> PartForm:
        """A form that edits the part of the scenario with that name."""

        def change(fields: Changes) -> None:
            self._table.attempt(
                tr("Change the mission"),
                lambda: self._table.scenario.changed(**{name: self._part(name).changed(**fields)}),
            )

        return PartForm(type(self._part(name)), change, only)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        scenario = self._table.scenario
        self.mission.display(scenario.mission)
        self.house_rules.display(self._part(self._forms.house_rules))
        for side_rules, _ in self._sides.paired_with(scenario.sides):
            side_rules.display()
        issues = timing_issues(scenario)
        self.warnings.setText("\n".join(words(issue.message) for issue in issues))
        self._warnings_bar.setVisible(bool(issues))
        game = game_of(scenario)
        lines = game.terms(scenario) + game.changed_rules(scenario)
        self.wording.setText("\n\n".join(map(words, lines)))
