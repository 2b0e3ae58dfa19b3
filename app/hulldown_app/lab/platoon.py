"""The Balance page of a platoon."""

from typing import Self

import hulldown_scenarios
from hulldown_app.jobs import Progress
from hulldown_app.lab.charts import Bar, Bars
from hulldown_app.lab.page import LabPage, card, two_columns
from hulldown_app.lab.verdict_panel import DoubtList
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, Placeholder, label, show_text
from hulldown_app.widgets.language import language, tr, words
from hulldown_core.documents import PlatoonFile
from hulldown_core.games import game_of
from hulldown_core.lab.best_lists import list_words
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.rivals import PlatoonFindings, meet_rivals, platoon_csv, share_words
from hulldown_core.lab.verdict import FAIR
from hulldown_core.simulation.rates import Interval
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import Message, msg


class PlatoonLab(LabPage[PlatoonFindings]):
    """Says how a platoon does against the bundled lists of its size."""

    def __init__(self, file: OpenFile) -> None:
        super().__init__(file, game_of(file.design).usual_games, tr("Games"))
        self.findings: PlatoonFindings | None = None
        self._extremes = label(wrap=True)
        self.doubts = DoubtList()
        self.details.addWidget(self._extremes)
        self.details.addWidget(self.doubts)
        self.chart = Bars()
        self._lists = Placeholder()
        key = label(tr("Its share of the wins, in %. The shaded band is a fair match."), "muted", wrap=True)
        self.results.addWidget(card(tr("Against the bundled lists"), self.chart, key))
        self.results.addWidget(self._lists)
        self.tools.addWidget(self.tool_button(tr("Export CSV…"), self._export))
        self._forget_findings()

    def run(self) -> None:
        platoon = self.design
        assert isinstance(platoon, PlatoonFile)
        settings = self.players, int(self.games.amount), int(self.seed.amount)
        self._forget_findings()
        self.clear_results()

        def work(workers: Workers, progress: Progress) -> PlatoonFindings:
            experiment = Experiment(hulldown_scenarios.catalog(), *settings, workers, progress)
            for findings in meet_rivals(platoon, hulldown_scenarios.platoons(), experiment):
                progress.so_far = findings
            return findings

        self.start_job(msg("Playing the bundled lists…"), work)

    def _forget_findings(self) -> None:
        self.findings = None
        self._extremes.hide()
        self.doubts.display([])

    def receive(self, result: PlatoonFindings) -> None:
        if self.findings is None:
            self._show_lists(result)
        self.findings = result
        shades = theme.shades()
        colour = {"even": shades.good, "unclear": shades.ink}.get(result.strength.kind, shades.warning)
        self.set_headline(result.strength.words, colour if result.is_final else shades.muted)
        show_text(self._extremes, words(result.extremes() or ""))
        self.doubts.display(result.doubts)
        self.small_print.setText(words(result.small_print()))
        bars = []
        for name, rival, rate in result.rivalries:
            nation = result.catalog.nation(rival.nation)
            bars.append(Bar(name, rate.share, words(share_words(rate)), nation.colour, rate.interval))
        self.chart.display(bars, band=Interval(0.5 - FAIR, 0.5 + FAIR))
        self.results_frame.show()

    def _show_lists(self, findings: PlatoonFindings) -> None:
        cards = []
        for rivalry in findings.rivalries:
            tanks = "\n".join(map(words, list_words(rivalry.rival, findings.catalog)))
            cards.append(card(words(rivalry.name), label(tanks, wrap=True), STRETCH))
        self._lists.hold(two_columns(cards))

    def failed(self, cause: Message) -> None:
        self._forget_findings()
        super().failed(cause)

    def take_over(self, old: Self) -> None:
        super().take_over(old)
        if old.findings:
            self.receive(old.findings)

    def _export(self) -> None:
        if self.findings:
            self.export(platoon_csv(self.findings, language()))
