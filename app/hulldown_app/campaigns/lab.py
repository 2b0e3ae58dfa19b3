"""The Balance page of a campaign: whole runs between bots, and the way into each mission's own lab."""

from functools import partial
from typing import Self

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QMenu, QPushButton

import hulldown_scenarios
from hulldown_app.campaigns.design.mission_file import MissionFile
from hulldown_app.campaigns.host_page import HostPage, campaign_in
from hulldown_app.campaigns.lab_charts import campaign_charts
from hulldown_app.jobs import Progress
from hulldown_app.lab.answers import causes_layout, change_layout
from hulldown_app.lab.mission import MissionLab
from hulldown_app.lab.page import LabPage, card
from hulldown_app.lab.verdict_panel import DoubtList, verdict_colour
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import Placeholder, column, label, literal, show_text
from hulldown_app.widgets.language import language, tr, words
from hulldown_core.campaign.wording import outcome_livery
from hulldown_core.documents.campaign import Chapter
from hulldown_core.games import game_of
from hulldown_core.lab.campaign_balance import WHOLE_BALANCING, CampaignRemedy, balance_campaign
from hulldown_core.lab.campaign_causes import explain_campaign
from hulldown_core.lab.campaign_examination import WHOLE_VERDICT, firming_campaign
from hulldown_core.lab.campaign_findings import CampaignFindings, campaign_csv
from hulldown_core.lab.campaigns import CampaignExperiment
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import Message, msg


class CampaignRunsLab(LabPage[CampaignFindings | CampaignRemedy]):
    """Says whether a campaign is fair, why not, and what would mend it. That takes long, so it waits to be asked."""

    mission_wanted = Signal(str)

    def __init__(self, file: OpenFile) -> None:
        super().__init__(file, game_of(file.design).usual_runs, tr("Campaigns"))
        self.findings: CampaignFindings | None = None
        self._remedy: CampaignRemedy | None = None
        self._wants_causes = False
        self._settings_tested = self._settings

        self._teams = label(wrap=True)
        self._doubts = DoubtList()
        self.details.addLayout(column(self._teams, self._doubts, spacing=6))
        self.answer = Placeholder()
        self._charts = Placeholder()
        self.results.addWidget(self.answer)
        self.results.addWidget(self._charts)
        self._forget_findings()
        self.set_headline(tr("Is this campaign fair?"), theme.shades().muted)
        self.small_print.setText(
            tr("Press Run, and bots play it many times, with what carries over. That takes a minute or two.")
        )

        self.missions_menu = QMenu(self)
        test_one = QPushButton(tr("Test one mission"))
        test_one.setMenu(self.missions_menu)
        why = self.tool_button(tr("Why?"), self._explain, tr("Shows what each mission adds to the lead."))
        balance = self.tool_button(tr("Balance it"), self._balance, tr("Searches for the handicaps that make it even."))
        export = self.tool_button(tr("Export CSV…"), self._export)
        self.tools.addLayout(column(label(tr("Go further"), "heading"), why, balance, test_one, export))

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    @property
    def _verdict_to_build_on(self) -> CampaignFindings | None:
        """The findings, if they are final, and neither the file nor the settings have changed since."""
        is_current = self.tested == self.fingerprint and self._settings_tested == self._settings
        return self.findings if self.findings and self.findings.is_final and is_current else None

    def run(self) -> None:
        self._start(msg("Playing {n} campaigns…", n=int(self.games.amount)), None, balances=False)

    def _explain(self) -> None:
        if not self._verdict_to_build_on:
            self.run()
        self._wants_causes, self._remedy = True, None
        self._show_answer()
        self.scroll_area.verticalScrollBar().setValue(0)

    def _balance(self) -> None:
        self._start(msg("{title}…", title=msg("The nearest to even")), self._verdict_to_build_on, balances=True)

    def _start(self, status: Message, known: CampaignFindings | None, balances: bool) -> None:
        campaign = campaign_in(self.file)
        settings = self._settings_tested = self._settings
        self._wants_causes, self._remedy = False, None
        self.answer.hide()
        if known is None:
            self._forget_findings()
            self.clear_results()

        def work(workers: Workers, progress: Progress) -> CampaignFindings | CampaignRemedy:
            experiment = CampaignExperiment(hulldown_scenarios.catalog(), *settings, workers, progress)
            if balances:
                experiment.expect(WHOLE_BALANCING + WHOLE_VERDICT)
            for findings in [known] if known else firming_campaign(campaign, experiment):
                progress.so_far = findings
            return balance_campaign(campaign, experiment, findings) if balances else findings

        self.start_job(status, work)

    def take_over(self, old: Self) -> None:
        super().take_over(old)
        self._settings_tested, self._wants_causes = old._settings_tested, old._wants_causes
        if result := old._remedy or old.findings:
            self.receive(result)

    def receive(self, result: CampaignFindings | CampaignRemedy) -> None:
        if isinstance(result, CampaignRemedy):
            self._remedy, result = result, result.before
            self.scroll_area.verticalScrollBar().setValue(0)
        findings = self.findings = result
        judgement = findings.judgement
        colour = verdict_colour(judgement, findings.doubts) if findings.is_final else theme.shades().muted
        self.set_headline(judgement.words, colour)
        campaign = findings.campaign
        lines = [
            f"{outcome_livery(campaign, campaign.faction_ids[team.team]).symbol} {words(team.words)}"
            for team in findings.teams()
            if team.rate.games
        ]
        if not (findings.examined or findings.is_final):
            lines.append(tr("A first figure: the sides have yet to find their best tactics."))
        show_text(self._teams, "\n".join(lines))
        self._doubts.display(findings.doubts)
        self.small_print.setText(words(findings.small_print()))
        self._charts.hold(campaign_charts(findings, self.mission_wanted.emit))
        self._show_answer()
        self.results_frame.show()

    def _show_answer(self) -> None:
        findings = self.findings
        if remedy := self._remedy:
            apply = partial(self._apply, remedy) if remedy.after else None
            self.answer.hold(
                card(tr("The nearest to even"), change_layout(remedy.words(), remedy.outcome.doubts, apply))
            )
        elif self._wants_causes and findings and findings.is_final:
            self.answer.hold(card(tr("What tilts it"), _causes_layout(findings)))
        else:
            self.answer.hide()
            return
        self.answer.show()

    def _apply(self, remedy: CampaignRemedy) -> None:
        """The games that confirmed it are the verdict on the campaign as it leaves it."""
        if self.tested != self.fingerprint:
            return
        self.file.edit(tr("Balance it"), remedy.applied_to(campaign_in(self.file)))
        self.tested, self._remedy = self.fingerprint, None
        self.receive(remedy.outcome)
        self.refresh()

    def _forget_findings(self) -> None:
        self.findings = None
        self._teams.hide()
        self._doubts.display(())

    def failed(self, cause: Message) -> None:
        self._forget_findings()
        super().failed(cause)

    def _export(self) -> None:
        if self.findings:
            self.export(campaign_csv(self.findings, language()))


def _causes_layout(findings: CampaignFindings) -> QLayout:
    campaign = findings.campaign
    explanation = explain_campaign(findings)
    own = campaign.faction_ids[explanation.faction]
    others = [faction for faction in campaign.faction_ids if faction != own]
    against = outcome_livery(campaign, others[0]).colour if len(others) == 1 else theme.MUTED
    colours = outcome_livery(campaign, own).colour, against
    return causes_layout(explanation.sides, colours, explanation.causes, [explanation.note])


class CampaignLab(HostPage):
    """The lab of the whole campaign, which gives way to the lab of any one of its missions."""

    document_wanted = Signal(object)
    replay_wanted = Signal(object)

    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        super().__init__(file)
        self._preferences = preferences
        self.runs_lab = CampaignRunsLab(file)
        self.runs_lab.missions_menu.aboutToShow.connect(self._offer_missions)
        self.runs_lab.mission_wanted.connect(self._test_by_id)
        self.addWidget(self.runs_lab)

    def take_over(self, old: Self) -> None:
        self.runs_lab.take_over(old.runs_lab)
        lab = old.guest
        if isinstance(lab, MissionLab) and isinstance(lab.file, MissionFile) and lab.file.mission:
            self.test_mission(lab.file.mission).take_over(lab)

    def _offer_missions(self) -> None:
        self.runs_lab.missions_menu.clear()
        for mission in self.campaign.missions:
            self.runs_lab.missions_menu.addAction(literal(words(mission.label)), partial(self.test_mission, mission))

    def _test_by_id(self, mission_id: str) -> None:
        if isinstance(mission := self.campaign.nodes.get(mission_id), Chapter):
            self.test_mission(mission)

    def test_mission(self, mission: Chapter) -> MissionLab:
        mission_file = MissionFile(self.file, mission)
        lab = MissionLab(mission_file, self._preferences)
        mission_file.setParent(lab)
        lab.document_wanted.connect(self.document_wanted)
        lab.replay_wanted.connect(self.replay_wanted)
        self.visit(lab, tr("← Campaign"), words(mission.label))
        return lab
