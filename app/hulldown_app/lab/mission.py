"""The Balance page of a scenario."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Self, TypeAlias

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

import hulldown_scenarios
from hulldown_app.jobs import Progress
from hulldown_app.lab.answers import explanation_layout, remedy_layout, suggestions_layout
from hulldown_app.lab.page import LabPage, card
from hulldown_app.lab.report import LabReport
from hulldown_app.lab.verdict_panel import VerdictPanel, verdict_colour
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
from hulldown_core.lab.best_lists import Suggestion, suggest
from hulldown_core.lab.causes import Explanation, explain
from hulldown_core.lab.examination import Examination
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.fielding import has_lists
from hulldown_core.lab.findings import Findings, mission_csv
from hulldown_core.lab.mission_rosters import fielding_of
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

        self._settings_tested = self._settings
        self.verdict = VerdictPanel()
        self.verdict.hide()
        self.details.addWidget(self.verdict)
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

    @property
    def fingerprint(self) -> str:
        """In a campaign, what comes before the mission counts too."""
        return super().fingerprint + (self.file.rosters.mark if self.file.rosters else "")

    def refresh(self) -> None:
        super().refresh()
        if not self.isVisible():
            return
        scenario = self.scenario
        self._offer_sides(self.side.currentIndex())
        fingerprint = super().fingerprint
        has_verdict = scenario.verdict is not None and scenario.verdict.fingerprint == fingerprint
        self.print_verdict.setChecked(has_verdict)
        self.print_verdict.setEnabled(has_verdict or self._verdict_in_force is not None)

    def _offer_sides(self, chosen: int) -> None:
        self.side.offer(enumerate([side.label for side in self.scenario.sides]))
        self.side.display(max(0, chosen))

    def run(self) -> None:
        scenario = self.scenario
        experiment = self._experiment_with_settings()
        self._settings_tested = self._settings
        self._forget_findings()
        self._latest_answer = None
        self.answer.hide()
        self.clear_results()

        def work(workers: Workers, progress: Progress) -> Findings:
            for findings in Examination(scenario, experiment(workers, progress), keeps_games=True).firming_up():
                progress.so_far = findings
            return findings

        self.start_job(msg("Trying tactics for each side…"), work)

    def _experiment_with_settings(self) -> Callable[[Workers, Progress], Experiment]:
        """They are read here, since the work cannot touch a widget."""
        base, settings, rosters = hulldown_scenarios.catalog(), self._settings, self.file.rosters

        def experiment(workers: Workers, progress: Progress) -> Experiment:
            return Experiment(base, *settings, workers, progress, fielding_of(rosters, workers))

        return experiment

    def _forget_findings(self) -> None:
        self.findings = None
        self.verdict.hide()

    @property
    def _verdict_in_force(self) -> Findings | None:
        """The findings, if they are final and the file has not changed since."""
        is_current = self.findings and self.findings.is_final and self.tested == self.fingerprint
        return self.findings if is_current else None

    @property
    def _verdict_to_build_on(self) -> Findings | None:
        """The same, if the settings have not changed either."""
        return self._verdict_in_force if self._settings_tested == self._settings else None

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
        self._settings_tested = old._settings_tested
        self.file.rosters = old.file.rosters
        self._offer_sides(old.side.currentIndex())
        self.only_owned.setChecked(old.only_owned.isChecked())
        for result in (old.findings, old._latest_answer):
            if result:
                self.receive(result)

    def _show(self, findings: Findings) -> None:
        self.findings = findings
        judgement = findings.judgement
        colour = verdict_colour(judgement, findings.doubts) if findings.is_final else theme.shades().muted
        self.set_headline(judgement.words, colour)
        self.verdict.display(findings)
        self.verdict.show()
        whose = [self.file.rosters.words] if self.file.rosters and self.file.rosters.words else []
        self.small_print.setText(tr("{sentences: }", sentences=[findings.small_print(), *whose]))
        self.report.display(findings)
        self.report.show()
        self.results_frame.show()
        self.refresh()

    def failed(self, cause: Message) -> None:
        self._forget_findings()
        super().failed(cause)
        self.refresh()

    def _export(self) -> None:
        if self.findings:
            self.export(mission_csv(self.findings, language()))

    def _set_verdict(self, wanted: bool) -> None:
        scenario = self.scenario.changed(verdict=None)
        if wanted and self.findings:
            scenario = self.findings.with_verdict(scenario)
        self.file.edit(tr("Print the verdict on the sheet"), scenario)

    def _replay(self, number: int) -> None:
        findings = self.findings
        if findings and not self.job.busy:
            self.start_job(msg("Playing it again…"), lambda _, progress: findings.replay(number, progress.tick))

    def _explain(self) -> None:
        self._experiment(msg("What tilts it"), partial(explain, self.scenario, findings=self._verdict_to_build_on))

    def _balance(self) -> None:
        search = partial(
            find_remedy, self.scenario, before=self._verdict_to_build_on, in_campaign=self.file.in_campaign
        )
        self._experiment(msg("The nearest to even"), search)

    def _suggest(self) -> None:
        scenario = self.scenario
        assert has_lists(scenario)
        side = self.side.chosen
        owned = self._preferences.collection if self.only_owned.isChecked() else None
        title = msg("The best platoons found for {side}", side=scenario.sides[side].label)
        self._experiment(title, partial(suggest, scenario, side, owned=owned))

    def _experiment(self, title: Message, work: Callable[[Experiment], Found]) -> None:
        experiment = self._experiment_with_settings()
        answer_with = partial(LabAnswer, title, self.scenario, self.fingerprint)

        def attempt(workers: Workers, progress: Progress) -> LabAnswer:
            try:
                return answer_with(work(experiment(workers, progress)))
            except UserError as error:
                return answer_with(error.message)

        self.start_job(msg("{title}…", title=title), attempt)

    def _show_answer(self, answer: LabAnswer) -> None:
        """It goes above the charts, which stay unless they are of an older file."""
        self._latest_answer = answer
        if self.tested != answer.fingerprint:
            self.tested = answer.fingerprint
            self._forget_findings()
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
                return remedy_layout(remedy, partial(self._apply, tr("Balance it")))
            case suggestions:
                catalog = catalog_for(scenario, hulldown_scenarios.catalog())
                return suggestions_layout(suggestions, catalog, use, open_platoon)

    def _apply(self, edit_name: str, changed: Scenario) -> None:
        """Only what affects play is taken, so a name or a briefing that was edited meanwhile stays."""
        if self.tested != self.fingerprint:
            return
        changed = changed.changed(name=self.scenario.name, briefing=self.scenario.briefing, verdict=None)
        self.file.take_from_lab(edit_name, changed)
        self.run()
