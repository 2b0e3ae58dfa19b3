"""The Edit page of a campaign."""

from functools import partial
from typing import Self

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QMenu, QPushButton, QTabWidget

import hulldown_scenarios
from hulldown_app.campaigns.design.campaign_forms import CampaignEdit, CarryOverForm, GeneralForm
from hulldown_app.campaigns.design.chart_view import ChartView
from hulldown_app.campaigns.design.mission_file import MissionFile
from hulldown_app.campaigns.design.node_form import NodeForm
from hulldown_app.campaigns.host_page import HostPage
from hulldown_app.dialogs.questions import ask_for_files, tell_error
from hulldown_app.editors import editor_for
from hulldown_app.editors.forms.issue_list import IssueList, culprit_colours
from hulldown_app.jobs import Job
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import button, column, frame, label, literal, row, scrolling
from hulldown_app.widgets.language import tr, words
from hulldown_core.campaign import edits
from hulldown_core.campaign.checks import mission_issues, plan_issues
from hulldown_core.campaign.history import history
from hulldown_core.campaign.round_plans import stored
from hulldown_core.campaign.rule_changes import shares_house_rules, with_house_rules_of
from hulldown_core.checks import Issue, ranked
from hulldown_core.documents import Campaign, Scenario
from hulldown_core.documents.blank import ending_name, mission_name
from hulldown_core.documents.campaign import Chapter
from hulldown_core.documents.reader import FileError, load
from hulldown_core.games import game_of
from hulldown_core.geometry import Point
from hulldown_core.text import UserError, msg

CAMPAIGN_TAB = 0
SELECTION_TAB = 2


class DesignPage(HostPage):
    """The flow chart beside its forms and issues. A mission's table editor opens in its place."""

    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        super().__init__(file)
        self._preferences = preferences
        self._mission_file: MissionFile | None = None  # whose table is open
        self._spread_button: QPushButton | None = None  # above that table
        self._mission_issues: list[Issue] = []  # as last found, which takes a while
        self._checking = Job(self)

        self.view = ChartView(self.campaign, editable=True)
        self.view.selected.connect(self._selection_changed)
        self.view.opened.connect(self.open_mission)
        self.view.moved.connect(partial(self._place_nodes, tr("Move")))
        self.view.linked.connect(self._link)
        self.view.deleted.connect(self._remove)
        self.issues = IssueList()
        self.issues.chosen.connect(self._select_culprit)

        self.general = GeneralForm(self.apply)
        self.carry_over = CarryOverForm(game_of(self.campaign).has_platoons, self.apply)
        self.node = NodeForm(self.apply, self.open_mission)
        self.tabs = QTabWidget()
        self.tabs.addTab(scrolling(self.general), tr("Campaign"))
        self.tabs.addTab(scrolling(self.carry_over), tr("Carry-over"))
        self.tabs.addTab(scrolling(self.node), tr("Selection"))

        self.menu = self._missions_menu()
        self._remove_button = button(tr("Remove"), self._remove)
        chart = column(self._toolbar(), self.view, spacing=0, grow=1)
        side = column(self.tabs, self.issues, margin=10)
        side.setStretch(0, 3)
        side.setStretch(1, 1)
        self.addWidget(frame(row(chart, frame(side, width=420), spacing=0, grow=0)))

        file.changed.connect(self._refresh)
        self.currentChanged.connect(self._refresh)

    def _missions_menu(self) -> QMenu:
        menu = QMenu(self)
        menu.addAction(tr("A blank table"), self._add_blank)
        menu.addAction(tr("From files…"), self._add_files)
        menu.addSeparator()
        for example in map(hulldown_scenarios.example, hulldown_scenarios.example_names()):
            if isinstance(example, Scenario) and example.game == self.campaign.game:
                menu.addAction(literal(words(example.name)), partial(self._add_mission, example))
        return menu

    def _toolbar(self) -> QLayout:
        add_mission = QPushButton(tr("Add a mission"))
        add_mission.setMenu(self.menu)
        add_ending = button(tr("Add an ending"), self._add_ending)
        tidy = button(tr("Tidy"), partial(self._place_nodes, tr("Tidy"), {}))
        hint = tr("Drag from an outcome to what follows it. Double-click a mission to open it.")
        return row(
            add_mission, add_ending, self._remove_button, tidy, label(hint, "muted", wrap=True), margin=6, grow=4
        )

    @property
    def file_to_share(self) -> OpenFile:
        """The mission, while its table is open."""
        return self._mission_file if self.guest and self._mission_file else self.file

    def take_over(self, old: Self) -> None:
        self.view.display(self.campaign)
        if old.view.selection in self.campaign.nodes:
            self.view.select(old.view.selection)
        if old.guest and old._mission_file and old._mission_file.mission:
            self.open_mission(old._mission_file.mission.id)

    def apply(self, what: str, edit: CampaignEdit) -> None:
        try:
            self.file.edit(what, edit(self.campaign))
        except UserError as error:
            tell_error(self, tr("That change cannot be made."), error.message)
            self._refresh()

    def open_mission(self, node: str) -> None:
        mission = self.campaign.nodes[node]
        if not isinstance(mission, Chapter):
            return
        mission_file = MissionFile(self.file, mission)
        editor = editor_for(mission_file, self._preferences)
        mission_file.setParent(editor)
        mission_file.lab_wanted.connect(lambda _: self.file.lab_wanted.emit(node))
        number = self.campaign.missions.index(mission) + 1
        spread = button(tr("Use its house rules in every mission"), partial(self._spread_house_rules, node))
        self.visit(editor, tr("← Flow chart"), tr("Mission {n} of the campaign", n=number), spread)
        self._mission_file = mission_file
        self._spread_button = spread
        self._refresh()

    def _spread_house_rules(self, node: str) -> None:
        """A run first writes down the rules of its past rounds, so that the next can say what is new."""
        catalog = hulldown_scenarios.catalog()
        mission = next(mission for mission in self.campaign.missions if mission.id == node)
        spread = with_house_rules_of(self.campaign, mission)
        self.file.edit(tr("House rules"), stored(history(self.campaign, catalog), spread, catalog))

    def _add_and_select(self, what: str, edit: CampaignEdit) -> None:
        """It follows the selected mission, if nothing does yet."""
        before = self.campaign.nodes

        def added(campaign: Campaign) -> str | None:
            return next((name for name in campaign.nodes if name not in before), None)

        def add_and_link(campaign: Campaign) -> Campaign:
            campaign = edit(campaign)
            return edits.following(campaign, self.view.selection, added(campaign))

        self.apply(what, add_and_link)
        self.view.select(added(self.campaign))

    def _add_mission(self, scenario: Scenario) -> None:
        catalog = hulldown_scenarios.catalog()
        self._add_and_select(tr("Add a mission"), lambda campaign: edits.with_new_mission(campaign, scenario, catalog))

    def _add_blank(self) -> None:
        blank = game_of(self.campaign).blank()
        club = self._preferences.club.changed(restrictions=None)  # the campaign has its own
        started = club.start(blank, None, hulldown_scenarios.catalog())
        assert isinstance(started, Scenario)
        name = mission_name(len(self.campaign.missions) + 1)
        self._add_mission(started.changed(name=name))

    def _add_files(self) -> None:
        for path in ask_for_files(self):
            try:
                scenario = load(path)
                if not isinstance(scenario, Scenario):
                    raise FileError(path, msg("this is not a mission"))
            except FileError as error:
                tell_error(self, tr("The file could not be opened."), error.message)
            else:
                self._add_mission(scenario)

    def _add_ending(self) -> None:
        name = ending_name(len(self.campaign.endings) + 1)
        self._add_and_select(tr("Add an ending"), lambda campaign: edits.with_new_ending(campaign, name))

    def _remove(self) -> None:
        if node := self.view.selection:
            self.apply(tr("Remove"), lambda campaign: edits.without(campaign, campaign.nodes[node]))

    def _place_nodes(self, what: str, places: dict[str, Point]) -> None:
        self.apply(what, lambda campaign: edits.charted_at(campaign, places))

    def _link(self, mission: str, outcome: str, target: str | None) -> None:
        self.apply(tr("Link an outcome"), lambda campaign: edits.with_link(campaign, mission, outcome, to=target))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        if self.guest:
            self._refresh_open_mission()
            return
        self._mission_file = self._spread_button = None
        campaign = self.campaign
        catalog = hulldown_scenarios.catalog()
        self.view.display(campaign)
        self.general.display(campaign, self.file.catalog)
        self.carry_over.display(campaign)
        self._show_selection_form()
        self._checking.start(lambda progress: mission_issues(campaign, catalog, progress.tick), self._show_issues)
        self._show_issues([issue for issue in self._mission_issues if issue.culprits[0] in campaign.nodes])

    def _refresh_open_mission(self) -> None:
        if not (self._mission_file and self._spread_button):
            return
        if mission := self._mission_file.mission:
            self._spread_button.setVisible(not shares_house_rules(self.campaign, mission))
        else:
            self.come_back()

    def _show_issues(self, of_the_missions: list[Issue]) -> None:
        self._mission_issues = of_the_missions
        issues = ranked(plan_issues(self.campaign, hulldown_scenarios.catalog()) + of_the_missions)
        self.issues.display(issues)
        self.issues.setVisible(bool(self.campaign.nodes))  # an empty chart says how to begin
        self.view.flagged = culprit_colours(issues)
        self.view.update()

    def _select_culprit(self, issue: Issue) -> None:
        self.view.select(issue.culprits[0] if issue.culprits else None)

    def _selection_changed(self) -> None:
        if self.view.selection:
            self.tabs.setCurrentIndex(SELECTION_TAB)
        elif self.tabs.currentIndex() == SELECTION_TAB:
            self.tabs.setCurrentIndex(CAMPAIGN_TAB)
        self._show_selection_form()

    def _show_selection_form(self) -> None:
        self._remove_button.setEnabled(self.view.selection is not None)
        self.node.display(self.campaign, self.view.selection, self.file.catalog)
