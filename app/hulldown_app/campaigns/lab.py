"""The Balance page of a campaign: whole runs between bots, and the way into each mission's own lab."""

from copy import deepcopy
from functools import partial
from typing import NamedTuple, Self

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

import hulldown_scenarios
from hulldown_app.campaigns.design.mission_file import MissionFile
from hulldown_app.campaigns.host_page import HostPage
from hulldown_app.jobs import Progress
from hulldown_app.lab.charts import Bar, Bars, rate_bar
from hulldown_app.lab.mission import MissionLab
from hulldown_app.lab.page import LabPage, card, follow, two_columns
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, Placeholder, column, label, literal
from hulldown_app.widgets.language import language, tr, words
from hulldown_core.art.markers import GOLD
from hulldown_core.campaign.graph import exits, outcomes
from hulldown_core.campaign.wording import outcome_livery, outcome_name
from hulldown_core.documents import Campaign
from hulldown_core.documents.campaign import Chapter
from hulldown_core.games import game_of
from hulldown_core.lab.campaigns import CampaignTally, campaign_small_print, campaign_verdict, simulate_campaign
from hulldown_core.lab.findings import campaign_csv
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import Message, msg


class CampaignFindings(NamedTuple):
    """A tally, and the campaign as it was when that was played."""

    campaign: Campaign
    tally: CampaignTally


class CampaignRunsLab(LabPage[CampaignFindings]):
    """Plays the whole campaign many times, and shows where its runs go."""

    def __init__(self, file: OpenFile) -> None:
        super().__init__(file, game_of(file.design).usual_runs, tr("Campaigns"))
        self.findings: CampaignFindings | None = None
        self._charts = Placeholder()
        self.results.addWidget(self._charts)
        self.missions_menu = QMenu(self)
        test_one = QPushButton(tr("Test one mission"))
        test_one.setMenu(self.missions_menu)
        export = self.tool_button(tr("Export CSV…"), self._export)
        self.tools.addLayout(column(label(tr("Go further"), "heading"), test_one, export))

    def run(self) -> None:
        campaign = self.design
        assert isinstance(campaign, Campaign)
        players = self.players
        runs = int(self.games.amount)
        seed = int(self.seed.amount)
        self.findings = None
        self.clear_results()

        def snapshot(tally: CampaignTally) -> CampaignFindings:
            return CampaignFindings(campaign, deepcopy(tally))

        def work(workers: Workers, progress: Progress) -> CampaignFindings:
            growing = simulate_campaign(campaign, hulldown_scenarios.catalog(), players, runs, seed, workers)
            return follow(growing, snapshot, lambda tally: tally.runs / runs, progress)

        self.start_job(msg("Playing {n} campaigns…", n=runs), work)

    def take_over(self, old: Self) -> None:
        super().take_over(old)
        if old.findings:
            self.receive(old.findings)

    def receive(self, result: CampaignFindings) -> None:
        self.findings = result
        campaign, tally = result
        headline, *details = campaign_verdict(campaign, tally)
        self.set_headline(headline, theme.shades().warning if tally.snowballs else "")
        small_print = campaign_small_print(campaign, hulldown_scenarios.catalog(), tally)
        self.small_print.setText(tr("{sentences: }", sentences=[*details, small_print]))
        key = label(tr("{parts:;}.", parts=_symbol_key(campaign, tally)), "muted", wrap=True)
        self._charts.hold(column(key, two_columns(_chart_cards(campaign, tally))))
        self.results_frame.show()

    def failed(self, cause: Message) -> None:
        self.findings = None
        super().failed(cause)

    def _export(self) -> None:
        if self.findings:
            self.export(campaign_csv(self.findings.campaign, self.findings.tally, language()))


def _chart_cards(campaign: Campaign, tally: CampaignTally) -> list[QWidget]:
    endings = [rate_bar(ending.label, tally.reached(ending.id), GOLD) for ending in campaign.endings]
    missions = [rate_bar(mission.label, tally.reached(mission.id), theme.ACCENT) for mission in campaign.missions]
    cards = [_bars_card(tr("Endings reached (%)"), endings), _bars_card(tr("Missions reached (%)"), missions)]
    for mission in campaign.missions:
        if tally.visits[mission.id]:
            title = tr("Branches from {mission} (%)", mission=mission.label)
            cards.append(_bars_card(title, _branch_bars(campaign, mission, tally)))
    return cards


def _bars_card(title: str, bars: list[Bar]) -> QWidget:
    chart = Bars()
    chart.display(bars)
    return card(title, chart, STRETCH)


def _branch_bars(campaign: Campaign, mission: Chapter, tally: CampaignTally) -> list[Bar]:
    """Every faction's win has a bar; any other outcome, only if it came up."""
    targets = exits(campaign)[mission.id]
    bars = []
    for outcome in outcomes(campaign, mission):
        rate = tally.branch(mission.id, outcome)
        if outcome in campaign.faction_ids or rate.part:
            colour, symbol = outcome_livery(campaign, outcome)
            target = targets.get(outcome)
            name = msg("{symbol} → {name}", symbol=symbol, name=target.label if target else "?")
            bars.append(rate_bar(name, rate, colour))
    return bars


def _symbol_key(campaign: Campaign, tally: CampaignTally) -> list[Message]:
    """What the symbol of each outcome that came up stands for."""
    key = {}
    for _, outcome in sorted(tally.branches):
        _, symbol = outcome_livery(campaign, outcome)
        key[outcome] = msg("{symbol} {name}", symbol=symbol, name=outcome_name(campaign, outcome))
    return list(key.values())


class CampaignLab(HostPage):
    """The lab of the whole campaign, which gives way to the lab of any one of its missions."""

    document_wanted = Signal(object)
    replay_wanted = Signal(object)

    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        super().__init__(file)
        self._preferences = preferences
        self.runs_lab = CampaignRunsLab(file)
        self.runs_lab.missions_menu.aboutToShow.connect(self._offer_missions)
        self.addWidget(self.runs_lab)

    def take_over(self, old: Self) -> None:
        self.runs_lab.take_over(old.runs_lab)
        lab = old.guest
        if isinstance(lab, MissionLab) and isinstance(lab.file, MissionFile) and lab.file.mission:
            self._test_mission(lab.file.mission).take_over(lab)

    def _offer_missions(self) -> None:
        self.runs_lab.missions_menu.clear()
        for mission in self.campaign.missions:
            self.runs_lab.missions_menu.addAction(literal(words(mission.label)), partial(self._test_mission, mission))

    def _test_mission(self, mission: Chapter) -> MissionLab:
        mission_file = MissionFile(self.file, mission)
        lab = MissionLab(mission_file, self._preferences)
        mission_file.setParent(lab)
        lab.document_wanted.connect(self.document_wanted)
        lab.replay_wanted.connect(self.replay_wanted)
        self.visit(lab, tr("← Campaign"), words(mission.label))
        return lab
