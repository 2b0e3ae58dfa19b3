"""The Edit page of a campaign."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton, QTabWidget

import hulldown_scenarios
from hulldown_app.campaigns.design.campaign_forms import CarryOverForm, GeneralForm
from hulldown_app.campaigns.design.chart_view import ChartView
from hulldown_app.campaigns.design.mission_file import MissionFile
from hulldown_app.campaigns.design.node_form import NodeForm
from hulldown_app.campaigns.host_page import HostPage
from hulldown_app.dialogs.questions import ask_for_files, tell_error
from hulldown_app.editors import editor_for
from hulldown_app.editors.forms.issue_list import COLOURS, IssueList
from hulldown_app.jobs import Job
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import button, column, frame, label, literal, row, scrolling
from hulldown_app.widgets.language import tr, words
from hulldown_core.campaign import edits
from hulldown_core.campaign.checks import mission_issues, plan_issues
from hulldown_core.checks import Issue, ranked
from hulldown_core.documents import Campaign, FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.blank import blank_flick, blank_skirmish, in_every_language
from hulldown_core.documents.campaign import Chapter
from hulldown_core.documents.reader import FileError, load
from hulldown_core.text import UserError, msg


class DesignPage(HostPage):
    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        super().__init__(file)
        self._preferences = preferences
        self.opened: MissionFile | None = None
        self._of_missions: list[Issue] = []
        self._checking = Job(self)
        self.view = ChartView(self.campaign, editable=True)
        self.view.selected.connect(self._show_selection)
        self.view.opened.connect(self.open_mission)
        self.view.moved.connect(lambda places: self.attempt(tr("Move"), lambda c: edits.charted_at(c, places)))
        self.view.linked.connect(self._link)
        self.view.deleted.connect(self._remove)
        self.issues = IssueList()
        self.issues.chosen.connect(lambda issue: self.view.select(next(iter(issue.culprits), None)))
        self.general = GeneralForm(self.attempt)
        self.carry_over = CarryOverForm(self.campaign.game, self.attempt)
        self.node = NodeForm(self.attempt, self.open_mission)
        self.tabs = QTabWidget()
        for page, name in (
            (self.general, tr("Campaign")),
            (self.carry_over, tr("Carry-over")),
            (self.node, tr("Selection")),
        ):
            self.tabs.addTab(scrolling(page), name)

        self.menu = QMenu(self)
        self.menu.addAction(tr("A blank table"), self._add_blank)
        self.menu.addAction(tr("From files…"), self._add_files)
        self.menu.addSeparator()
        for example in map(hulldown_scenarios.example, hulldown_scenarios.example_names()):
            if isinstance(example, SkirmishScenario | FlickScenario) and example.game == self.campaign.game:
                self.menu.addAction(literal(words(example.name)), partial(self._add_mission, example))
        add = QPushButton(tr("Add a mission"))
        add.setMenu(self.menu)
        self._remover = button(tr("Remove"), self._remove)
        tidy = button(tr("Tidy"), lambda: self.attempt(tr("Tidy"), lambda c: edits.charted_at(c, {})))
        hint = label(
            tr("Drag from an outcome to what follows it. Double-click a mission to open it."), "muted", wrap=True
        )
        tools = row(add, button(tr("Add an ending"), self._add_ending), self._remover, tidy, hint, margin=6, grow=4)
        area = scrolling(self.view)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        side = column(self.tabs, self.issues, margin=10)
        side.setStretch(0, 3)
        side.setStretch(1, 1)
        self.addWidget(frame(row(column(tools, area, spacing=0, grow=1), frame(side, width=420), spacing=0, grow=0)))
        file.changed.connect(self._refresh)
        self.currentChanged.connect(self._refresh)
        self._refresh()

    @property
    def file_to_share(self) -> OpenFile:
        """The mission, while its table is open."""
        return self.opened if self.guest and self.opened else self.file

    def attempt(self, what: str, edit: Callable[[Campaign], Campaign]) -> None:
        try:
            self.file.edit(what, edit(self.campaign))
        except UserError as error:
            tell_error(self, tr("That change cannot be made."), error.message)
            self._refresh()

    def open_mission(self, node: str) -> None:
        if isinstance(mission := self.campaign.nodes[node], Chapter):
            opened = MissionFile(self.file, mission)
            editor = editor_for(opened, self._preferences)
            opened.setParent(editor)
            self.visit(
                editor,
                tr("← Flow chart"),
                tr("Mission {n} of the campaign", n=self.campaign.missions.index(mission) + 1),
            )
            self.opened = opened

    def _introduce(self, what: str, edit: Callable[[Campaign], Campaign]) -> None:
        before = self.campaign.nodes
        self.attempt(what, edit)
        self.view.select(next((name for name in self.campaign.nodes if name not in before), None))

    def _add_mission(self, scenario: Scenario) -> None:
        catalog = hulldown_scenarios.catalog()
        self._introduce(tr("Add a mission"), lambda c: edits.with_new_mission(c, scenario, catalog))

    def _add_blank(self) -> None:
        blank: Scenario = blank_skirmish() if self.campaign.game == "skirmish" else blank_flick()
        started = self._preferences.club.start(blank, None, hulldown_scenarios.catalog())
        assert isinstance(started, SkirmishScenario | FlickScenario)
        name = in_every_language(msg("Mission {n}", n=len(self.campaign.missions) + 1))
        self._add_mission(edits.with_faction_names(self.campaign, started.changed(name=name)))

    def _add_files(self) -> None:
        for path in ask_for_files(self):
            try:
                scenario = load(path)
                if not isinstance(scenario, SkirmishScenario | FlickScenario):
                    raise FileError(path, msg("this is not a mission"))
            except FileError as error:
                tell_error(self, tr("The file could not be opened."), error.message)
            else:
                self._add_mission(scenario)

    def _add_ending(self) -> None:
        name = in_every_language(msg("Ending {n}", n=len(self.campaign.endings) + 1))
        self._introduce(tr("Add an ending"), lambda c: edits.with_new_ending(c, name))

    def _remove(self) -> None:
        if node := self.view.selection:
            self.attempt(tr("Remove"), lambda c: edits.without(c, c.nodes[node]))

    def _link(self, mission: str, outcome: str, target: str | None) -> None:
        self.attempt(tr("Link an outcome"), lambda c: edits.with_link(c, mission, outcome, to=target))

    def _refresh(self) -> None:
        if self.guest:
            if self.opened and not self.opened.mission:
                self.come_back()
            return
        campaign, catalog, self.opened = self.campaign, hulldown_scenarios.catalog(), None
        self.view.display(campaign)
        self.general.display(campaign, self.file.catalog)
        self.carry_over.display(campaign)
        self._inspect()
        self._checking.start(lambda progress: mission_issues(campaign, catalog, partial(progress, 0)), self._checked)
        self._checked([issue for issue in self._of_missions if issue.culprits[0] in campaign.nodes])

    def _checked(self, of_missions: list[Issue]) -> None:
        self._of_missions = of_missions
        issues = ranked(plan_issues(self.campaign, hulldown_scenarios.catalog()) + of_missions)
        self.issues.display(issues)
        self.view.flagged = {name: COLOURS[issue.severity] for issue in reversed(issues) for name in issue.culprits}
        self.view.update()

    def _show_selection(self) -> None:
        if self.view.selection or self.tabs.currentIndex() == 2:
            self.tabs.setCurrentIndex(2 if self.view.selection else 0)
        self._inspect()

    def _inspect(self) -> None:
        self._remover.setEnabled(self.view.selection is not None)
        self.node.display(self.campaign, self.view.selection)
