"""The Balance page of a scenario."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import NamedTuple, Self, TypeAlias

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

import hulldown_scenarios
from hulldown_app.jobs import Progress
from hulldown_app.lab.answers import explanation_layout, remedy_layout, suggestions_layout
from hulldown_app.lab.page import LabPage, card, follow
from hulldown_app.lab.report import LabReport
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import Placeholder, column, form, label
from hulldown_app.widgets.fields import ChoiceField, switch
from hulldown_app.widgets.language import language, tr, words
from hulldown_core.documents import PlatoonFile, SavedGame, Scenario
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.games import game_of
from hulldown_core.lab.balance import Remedy, find_remedy
from hulldown_core.lab.best_lists import Suggestion, has_lists, suggest
from hulldown_core.lab.causes import Explanation, explain
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.findings import Findings, mission_csv
from hulldown_core.lab.verdict import judge, with_verdict
from hulldown_core.simulation.batches import GameSummary, simulate
from hulldown_core.simulation.games import Match
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import Message, UserError, msg

Found: TypeAlias = Explanation | Remedy | list[Suggestion] | Message  # the last says why there is nothing


class LabAnswer(NamedTuple):
    """The answer to one of the lab's further questions, and the scenario that it was asked of."""

    title: Message
    scenario: Scenario
    fingerprint: str
    found: Found


class MissionLab(LabPage[Findings | LabAnswer | SavedGame]):
    """Says whether a mission is fair, why not, and what would mend it."""

    document_wanted = Signal(object)
    replay_wanted = Signal(object)

    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        game = game_of(file.design)
        super().__init__(file, game.usual_games, tr("Games"))
        self._preferences = preferences
        self.findings: Findings | None = None
        self._latest_answer: LabAnswer | None = None

        self.answer = Placeholder()
        self.answer.hide()
        self.report = LabReport(game)
        self.report.replay_wanted.connect(self._replay)
        self.results.addWidget(self.answer)
        self.results.addWidget(self.report)

        self.side = ChoiceField[int]([], lambda _: None)
        self.only_owned = switch(tr("Only my models"), lambda _: None)
        self.print_verdict = switch(tr("Print the verdict on the sheet"), self._set_verdict)
        self._add_tools()

    def _add_tools(self) -> None:
        why_tip = tr("Swaps edges, roles and forces in turn, or tries every hand.")
        balance_tip = tr("Searches for the change that brings it nearest 50%.")
        parts: list[QWidget | QLayout] = [
            label(tr("Go further"), "heading"),
            self.tool_button(tr("Why?"), self._explain, why_tip),
            self.tool_button(tr("Balance it"), self._balance, balance_tip),
        ]
        if has_lists(self.scenario):
            parts.append(self.tool_button(tr("Suggest a platoon"), self._suggest))
            parts += [form((tr("For"), self.side)), self.only_owned]
        export = self.tool_button(tr("Export CSV…"), self._export)
        parts += [label(tr("Share"), "heading"), export, self.print_verdict]
        self.tools.addLayout(column(*parts, spacing=6))

    @property
    def scenario(self) -> Scenario:
        assert isinstance(self.design, Scenario)
        return self.design

    def refresh(self) -> None:
        super().refresh()
        if not self.isVisible():
            return
        scenario = self.scenario
        self._offer_sides(self.side.currentIndex())
        fingerprint = self.fingerprint
        has_verdict = scenario.verdict is not None and scenario.verdict.fingerprint == fingerprint
        has_findings = self.findings is not None and self.tested == fingerprint
        self.print_verdict.setChecked(has_verdict)
        self.print_verdict.setEnabled(has_verdict or has_findings)

    def _offer_sides(self, chosen: int) -> None:
        self.side.offer(enumerate([side.label for side in self.scenario.sides]))
        self.side.display(max(0, chosen))

    def run(self) -> None:
        match = Match(self.scenario, hulldown_scenarios.catalog(), self.players)
        games = int(self.games.amount)
        seed = int(self.seed.amount)
        self.findings = None
        self._latest_answer = None
        self.answer.hide()
        self.clear_results()
        summaries: list[GameSummary] = []

        def snapshot(tally: Tally) -> Findings:
            return Findings(match, seed, deepcopy(tally), tuple(summaries))

        def work(workers: Workers, progress: Progress) -> Findings:
            growing = simulate(match, games, seed, workers, summaries)
            return follow(growing, snapshot, lambda tally: tally.games / games, progress)

        self.start_job(msg("Playing {n} games…", n=games), work)

    def receive(self, result: Findings | LabAnswer | SavedGame) -> None:
        match result:
            case Findings():
                self._show(result)
            case LabAnswer():
                self._show_answer(result)
            case SavedGame():
                self.replay_wanted.emit(result)

    def take_over(self, old: Self) -> None:
        super().take_over(old)
        self._offer_sides(old.side.currentIndex())
        self.only_owned.setChecked(old.only_owned.isChecked())
        for result in (old.findings, old._latest_answer):
            if result:
                self.receive(result)

    def _show(self, findings: Findings) -> None:
        self.findings = findings
        judgement = judge(findings.match.scenario, findings.tally)
        shades = theme.shades()
        colours = {
            "fair": shades.good,
            "favoured": shades.warning,
            "lopsided": shades.error,
            "undecided": shades.warning,
        }
        self.set_headline(judgement.words, colours.get(judgement.kind, ""))
        self.small_print.setText(words(findings.small_print()))
        self.report.display(findings)
        self.report.show()
        self.results_frame.show()
        self.refresh()

    def failed(self, cause: Message) -> None:
        self.findings = None
        super().failed(cause)
        self.refresh()

    def _export(self) -> None:
        if self.findings:
            self.export(mission_csv(self.findings, language()))

    def _set_verdict(self, wanted: bool) -> None:
        scenario = self.scenario.changed(verdict=None)
        if wanted and self.findings:
            match = self.findings.match
            scenario = with_verdict(scenario, match.base, match.players, self.findings.tally)
        self.file.edit(tr("Print the verdict on the sheet"), scenario)

    def _replay(self, number: int) -> None:
        findings = self.findings
        if findings and not self.job.busy:
            self.start_job(msg("Playing it again…"), lambda _, progress: findings.replay(number, progress.tick))

    def _explain(self) -> None:
        self._experiment(msg("What tilts it"), partial(explain, self.scenario))

    def _balance(self) -> None:
        self._experiment(msg("The nearest to even"), partial(find_remedy, self.scenario))

    def _suggest(self) -> None:
        scenario = self.scenario
        assert has_lists(scenario)
        side = self.side.chosen
        owned = self._preferences.collection if self.only_owned.isChecked() else None
        title = msg("The best platoons found for {side}", side=scenario.sides[side].label)
        self._experiment(title, partial(suggest, scenario, side, owned=owned))

    def _experiment(self, title: Message, work: Callable[[Experiment], Found]) -> None:
        base = hulldown_scenarios.catalog()
        players = self.players
        games = int(self.games.amount)
        seed = int(self.seed.amount)
        answer_with = partial(LabAnswer, title, self.scenario, self.fingerprint)

        def attempt(workers: Workers, progress: Progress) -> LabAnswer:
            try:
                return answer_with(work(Experiment(base, players, games, seed, workers, progress)))
            except UserError as error:
                return answer_with(error.message)

        self.start_job(msg("{title}…", title=title), attempt)

    def _show_answer(self, answer: LabAnswer) -> None:
        """It goes above the charts, which stay unless they are of an older file."""
        self._latest_answer = answer
        if self.tested != answer.fingerprint:
            self.tested = answer.fingerprint
            self.findings = None
        if self.findings is None:
            self.set_headline(answer.title)
            self.small_print.setText("")
        self.report.setVisible(self.findings is not None)
        self.answer.hold(card(words(answer.title), self._answer_layout(answer)))
        self.answer.show()
        self.results_frame.show()
        self.scroll_area.verticalScrollBar().setValue(0)
        self.refresh()

    def _answer_layout(self, answer: LabAnswer) -> QLayout:
        scenario = answer.scenario

        def use(suggestion: Suggestion) -> None:
            self._apply(tr("Suggest a platoon"), suggestion.scenario)

        def open_platoon(suggestion: Suggestion) -> None:
            self.document_wanted.emit(PlatoonFile.of(suggestion.platoon, scenario.catalog))

        match answer.found:
            case Message() as error:
                return column(label(words(error), "error", wrap=True))
            case Explanation() as explanation:
                return explanation_layout(scenario, explanation)
            case Remedy() as remedy:
                return remedy_layout(scenario, remedy, partial(self._apply, tr("Balance it")))
            case suggestions:
                catalog = catalog_for(scenario, hulldown_scenarios.catalog())
                return suggestions_layout(suggestions, catalog, use, open_platoon)

    def _apply(self, edit_name: str, changed: Scenario) -> None:
        """Only what affects play is taken, so a name or a briefing that was edited meanwhile stays."""
        if self.tested != self.fingerprint:
            return
        changed = changed.changed(name=self.scenario.name, briefing=self.scenario.briefing, verdict=None)
        self.file.edit(edit_name, changed)
        self.run()
