"""The Balance page of a scenario."""

from collections.abc import Callable
from copy import deepcopy
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

import hulldown_scenarios
from hulldown_app.jobs import Progress
from hulldown_app.lab.charts import Bar, Bars, rate_bar
from hulldown_app.lab.page import LabPage, card, live
from hulldown_app.lab.report import LabReport
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, form, label, row
from hulldown_app.widgets.fields import ChoiceField, switch
from hulldown_app.widgets.language import language, tr, words
from hulldown_core.art.markers import liveries
from hulldown_core.documents import Campaign, PlatoonFile, Scenario, SkirmishScenario
from hulldown_core.flick.hands import HANDS
from hulldown_core.lab import balance, best_lists, causes, verdict
from hulldown_core.lab.experiment import USUAL_GAMES, Experiment
from hulldown_core.lab.findings import Findings
from hulldown_core.simulation.batches import Row, simulate
from hulldown_core.simulation.games import Match
from hulldown_core.simulation.wording import team_names
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import Message, UserError, msg

T = TypeVar("T")


class MissionLab(LabPage):
    document_wanted = Signal(object)
    replay_wanted = Signal(object)

    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        game = getattr(file.design, "game", "skirmish")
        super().__init__(file, USUAL_GAMES[game], tr("Games"))
        self._preferences = preferences
        self.findings: Findings | None = None
        self.answer = Placeholder()
        self.answer.hide()
        self.report = LabReport(game)
        self.report.replay_wanted.connect(self._replay)
        for part in (self.answer, self.report):
            self.results.addWidget(part)
        self.side = ChoiceField[int]([], lambda _: None)
        self.owned = switch(tr("Only my models"), lambda _: None)
        self.stamp = switch(tr("Print the verdict on the sheet"), self._stamp)
        parts: list[QWidget | QLayout] = [
            label(tr("Go further"), "heading"),
            self.tool(tr("Why?"), self._ask_why, tr("Swaps edges, roles and forces in turn, or tries every hand.")),
            self.tool(tr("Balance it"), self._balance, tr("Searches for the change that brings it nearest 50%.")),
        ]
        if game == "skirmish":
            parts += [self.tool(tr("Suggest a platoon"), self._suggest), form((tr("For"), self.side)), self.owned]
        export = self.tool(tr("Export CSV…"), lambda: self.export(self.findings and self.findings.csv(language())))
        self.tools.addLayout(column(*parts, label(tr("Share"), "heading"), export, self.stamp, spacing=6))
        self.job.firmed.connect(self._show)

    @property
    def scenario(self) -> Scenario:
        assert not isinstance(self.design, Campaign)
        return self.design

    def refresh(self) -> None:
        super().refresh()
        if not self.isVisible():
            return
        scenario, chosen = self.scenario, max(0, self.side.currentIndex())
        self.side.offer(enumerate([side.label for side in scenario.sides]))
        self.side.display(chosen)
        stamped = scenario.verdict is not None and scenario.verdict.fingerprint == self.fingerprint
        self.stamp.setChecked(stamped)
        self.stamp.setEnabled(stamped or (self.findings is not None and self.tested == self.fingerprint))

    def run(self) -> None:
        match = Match(self.scenario, hulldown_scenarios.catalog(), self.players)
        games, seed = int(self.games.amount), int(self.seed.amount)
        self.findings = None
        self.answer.hide()
        self.begin_afresh()

        def work(workers: Workers, progress: Progress) -> Findings:
            rows: list[Row] = []
            growing = simulate(match, games, seed, workers, rows)
            found: Findings = live(
                growing, lambda t: Findings(match, seed, deepcopy(t), tuple(rows)), lambda t: t.games / games, progress
            )
            return found

        self.start(tr("Playing {n} games…", n=games), work, self._show)

    def _show(self, findings: Findings) -> None:
        self.findings = findings
        (scenario, base, _), tally, shades = findings.match, findings.tally, theme.shades()
        judgement = verdict.judge(scenario, tally)
        colours = {
            "fair": shades.good,
            "favoured": shades.warning,
            "lopsided": shades.error,
            "undecided": shades.warning,
        }
        self.announce(judgement.words, colours.get(judgement.kind, ""))
        self.small_print.setText(words(verdict.small_print(scenario, base, findings.players, tally.games)))
        self.report.display(findings)
        self.report.show()
        self.sheet.show()
        self.refresh()

    def failed(self, cause: Message) -> None:
        self.findings = None
        super().failed(cause)
        self.refresh()

    def _stamp(self, wanted: bool) -> None:
        scenario, findings = self.scenario.changed(verdict=None), self.findings
        if wanted and findings:
            scenario = verdict.stamped(scenario, findings.match.base, findings.players, findings.tally)
        self.file.edit(tr("Print the verdict on the sheet"), scenario)

    def _replay(self, number: int) -> None:
        if (findings := self.findings) and not self.job.busy:
            self.start(
                tr("Playing it again…"),
                lambda _, progress: findings.replay(number, progress.tick),
                self.replay_wanted.emit,
            )

    def _experiment(self, title: str, work: Callable[[Experiment], T], show: Callable[[T], QLayout]) -> None:
        """Its answer goes above the charts, which stay."""
        settings = hulldown_scenarios.catalog(), self.players, int(self.games.amount), int(self.seed.amount)
        tested = self.fingerprint

        def attempt(workers: Workers, progress: Progress) -> T | Message:
            try:
                return work(Experiment(*settings, workers, progress))
            except UserError as error:
                return error.message

        def done(found: T | Message) -> None:
            if self.tested != tested:  # the charts are of an older file
                self.tested, self.findings = tested, None
                self.announce(title)
                self.small_print.setText("")
            self.report.setVisible(self.findings is not None)
            body = column(label(words(found), "error", wrap=True)) if isinstance(found, Message) else show(found)
            self.answer.hold(card(title, body))
            for part in (self.answer, self.sheet):
                part.show()
            self.area.verticalScrollBar().setValue(0)
            self.refresh()

        self.start(f"{title}…", attempt, done)

    def _ask_why(self) -> None:
        scenario = self.scenario
        self._experiment(tr("What tilts it"), partial(causes.causes, scenario), partial(_causes, scenario))

    def _balance(self) -> None:
        scenario = self.scenario

        def show(remedy: balance.Remedy) -> QLayout:
            first, *rest = balance.remedy_words(scenario, remedy)
            lines = column(label(words(first), "title", wrap=True), *(label(words(line), wrap=True) for line in rest))
            if remedy.change:
                apply = partial(self._apply, tr("Balance it"), remedy.change.scenario)
                lines.addLayout(row(button(tr("Apply this change"), apply, "primary"), STRETCH))
            return lines

        self._experiment(tr("The nearest to even"), partial(balance.balance, scenario), show)

    def _suggest(self) -> None:
        scenario, side, catalog = self.scenario, self.side.chosen, self.file.catalog
        assert isinstance(scenario, SkirmishScenario)
        owned = self._preferences.collection if self.owned.isChecked() else None

        def offer(found: best_lists.Suggestion) -> QLayout:
            title = tr("Wins {rate}, with {n} points:", rate=found.rate.words, n=found.platoon.points(catalog))
            tanks = label("\n".join(map(words, best_lists.list_words(found.platoon, catalog))), wrap=True)
            use = button(tr("Use it here"), partial(self._apply, tr("Suggest a platoon"), found.scenario))
            keep = button(
                tr("Open as a platoon"),
                partial(self.document_wanted.emit, PlatoonFile.of(found.platoon, scenario.catalog)),
            )
            return row(column(label(title, "strong", wrap=True), tanks, spacing=2), use, keep, grow=0)

        def show(found: list[best_lists.Suggestion]) -> QLayout:
            note = tr("Each rate is from {n} fresh games between bots, against this one enemy.", n=found[0].rate.games)
            return column(*map(offer, found), label(note, "muted", wrap=True), spacing=12)

        title = tr("The best platoons found for {side}", side=scenario.sides[side].label)
        self._experiment(title, lambda bench: best_lists.suggest(scenario, side, bench, owned), show)

    def _apply(self, what: str, changed: Scenario) -> None:
        """Only what affects play is taken, so a name or a briefing that was edited meanwhile stays."""
        if self.tested == self.fingerprint:
            self.file.edit(
                what, changed.changed(name=self.scenario.name, briefing=self.scenario.briefing, verdict=None)
            )
            self.run()


def _causes(scenario: Scenario, found: causes.Causes) -> QLayout:
    bars, colours = Bars(), [livery.colour for livery in liveries([side.id for side in scenario.sides])]
    lines = [*(causes.cause_words(scenario, cause) for cause in found.causes), *found.notes]
    if found.hands:
        bars.display([rate_bar(HANDS[hand].name, rate, colours[0]) for hand, rate in found.hands.items()])
        lines.append(msg("The chance of success with each hand, in %."))
    elif found.causes:
        (first, ours), (second, theirs) = team_names(scenario).items()
        reach = 0.2 * (int(max(abs(cause.points) + cause.margin for cause in found.causes) / 0.2) + 1)
        shown = [
            Bar(
                c.name,
                c.points,
                tr("{n:+.0f}", n=100 * c.points),
                colours[first if c.points > 0 else second],
                (c.points - c.margin, c.points + c.margin),
            )
            for c in found.causes
        ]
        bars.display(shown, (-reach, reach))
        lines.insert(
            0, msg("Points of win rate: to the right for {first}, to the left for {second}.", first=ours, second=theirs)
        )
    return column(bars, *(label(words(line), wrap=True) for line in lines), spacing=3)
