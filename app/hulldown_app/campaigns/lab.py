"""The Balance page of a campaign: whole runs between bots, and the way into each mission's own lab."""

from copy import deepcopy
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton

import hulldown_scenarios
from hulldown_app.campaigns.design.mission_file import MissionFile
from hulldown_app.campaigns.host_page import HostPage
from hulldown_app.jobs import Progress
from hulldown_app.lab.charts import Bars, rate_bar
from hulldown_app.lab.mission import MissionLab
from hulldown_app.lab.page import LabPage, card, live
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
from hulldown_core.lab.campaigns import SNOWBALL, USUAL_RUNS, CampaignTally, wage, war_small_print, war_verdict
from hulldown_core.lab.findings import wars_csv
from hulldown_core.simulation.rates import Rate
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import msg


class CampaignRunsLab(LabPage):
    def __init__(self, file: OpenFile) -> None:
        super().__init__(file, USUAL_RUNS[getattr(file.design, "game", "skirmish")], tr("Campaigns"))
        self.found: tuple[Campaign, CampaignTally] | None = None
        self._charts = Placeholder()
        self.results.addWidget(self._charts)
        self.menu = QMenu(self)
        one = QPushButton(tr("Test one mission"))
        one.setMenu(self.menu)
        export = self.tool(tr("Export CSV…"), lambda: self.export(self.found and wars_csv(*self.found, language())))
        self.tools.addLayout(column(label(tr("Go further"), "heading"), one, export))
        self.job.firmed.connect(self._show)

    def run(self) -> None:
        campaign, players, runs, seed = self.design, self.players, int(self.games.amount), int(self.seed.amount)
        assert isinstance(campaign, Campaign)
        self.found = None
        self.begin_afresh()

        def work(workers: Workers, progress: Progress) -> tuple[Campaign, CampaignTally]:
            growing = wage(campaign, hulldown_scenarios.catalog(), players, runs, seed, workers)
            found: tuple[Campaign, CampaignTally] = live(
                growing, lambda wars: (campaign, deepcopy(wars)), lambda w: w.count / runs, progress
            )
            return found

        self.start(tr("Playing {n} campaigns…", n=runs), work, self._show)

    def _show(self, found: tuple[Campaign, CampaignTally]) -> None:
        campaign, wars = self.found = found
        headline, *rest = war_verdict(campaign, wars)
        self.announce(headline, theme.shades().warning if wars.first_win.share >= SNOWBALL else "")
        self.small_print.setText(
            tr("{sentences: }", sentences=[*rest, war_small_print(campaign, hulldown_scenarios.catalog(), wars)])
        )
        endings, missions, ways = Bars(), Bars(), exits(campaign)
        endings.display([rate_bar(end.label, Rate(wars.runs[end.id], wars.count), GOLD) for end in campaign.endings])
        missions.display(
            [rate_bar(m.label, Rate(wars.visits[m.id], wars.count), theme.ACCENT) for m in campaign.missions]
        )
        cards = [card(tr("Endings reached (%)"), endings, STRETCH), card(tr("Missions reached (%)"), missions, STRETCH)]
        for mission in (mission for mission in campaign.missions if wars.visits[mission.id]):
            bars = []
            for outcome in (
                o for o in outcomes(campaign, mission) if o in campaign.faction_ids or wars.branches[mission.id, o]
            ):
                (colour, symbol), target = outcome_livery(campaign, outcome), ways[mission.id].get(outcome)
                name = msg("{symbol} → {name}", symbol=symbol, name=target.label if target else "?")
                bars.append(rate_bar(name, wars.branch(mission.id, outcome), colour))
            branches = Bars()
            branches.display(bars)
            cards.append(card(tr("Branches from {mission} (%)", mission=mission.label), branches, STRETCH))
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        for index, made in enumerate(cards):
            grid.addWidget(made, *divmod(index, 2))
            grid.setColumnStretch(index % 2, 1)
        key = [
            msg("{symbol} {name}", symbol=outcome_livery(campaign, outcome)[1], name=outcome_name(campaign, outcome))
            for outcome in dict.fromkeys(outcome for _, outcome in sorted(wars.branches))
        ]
        self._charts.hold(column(label(tr("{parts:;}.", parts=key), "muted", wrap=True), grid))
        self.sheet.show()


class CampaignLab(HostPage):
    document_wanted = Signal(object)
    replay_wanted = Signal(object)

    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        super().__init__(file)
        self._preferences = preferences
        self.whole = CampaignRunsLab(file)
        self.whole.menu.aboutToShow.connect(self._offer_missions)
        self.addWidget(self.whole)

    def _offer_missions(self) -> None:
        self.whole.menu.clear()
        for mission in self.campaign.missions:
            self.whole.menu.addAction(literal(words(mission.label)), partial(self._test, mission))

    def _test(self, mission: Chapter) -> None:
        opened = MissionFile(self.file, mission)
        lab = MissionLab(opened, self._preferences)
        opened.setParent(lab)
        lab.document_wanted.connect(self.document_wanted)
        lab.replay_wanted.connect(self.replay_wanted)
        self.visit(lab, tr("← Campaign"), words(mission.label))
