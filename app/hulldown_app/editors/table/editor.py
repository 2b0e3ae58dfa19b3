"""The table editor that both games share: a palette, the table, the selected thing, and the issues."""

from collections.abc import Callable, Iterable
from functools import partial, reduce
from itertools import product
from math import dist
from typing import Final, Generic, TypeVar, cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

import hulldown_scenarios
from hulldown_app.canvas.select_tool import SelectTool
from hulldown_app.canvas.table_view import TableView
from hulldown_app.dialogs.questions import tell_error
from hulldown_app.editors.forms.issue_list import IssueList, culprit_colours
from hulldown_app.editors.table.fairness_meter import FairnessMeter
from hulldown_app.editors.table.inspector import Inspector, OwnFields
from hulldown_app.editors.table.toolbar import TableToolbar
from hulldown_app.jobs import Job
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import STRETCH, column, form, frame, label, row, scrolling
from hulldown_app.widgets.fields import NameField, ProseField, length_field
from hulldown_app.widgets.language import tr
from hulldown_core.checks import Issue, quick_issues, ranked, slow_issues
from hulldown_core.documents import Scenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.model import MAX_LENGTH
from hulldown_core.documents.scenario import Piece
from hulldown_core.editing.copies import with_copies
from hulldown_core.editing.things import Thing, editable_scene, put, remove, resized, things
from hulldown_core.geometry import Point, Pose, Shape, gap_to_point
from hulldown_core.text import UserError

S_co = TypeVar("S_co", bound=Scenario, covariant=True)

SMALLEST_TABLE: Final = 100
GRID_STEPS: Final = 12  # across the table, in the search for a free spot
MOST_AVOIDED: Final = 200  # that search minds only so many things, to stay quick on a crowded table
MISSION_TAB, SELECTION_TAB = range(2)


class TableEditor(QWidget, Generic[S_co]):
    """The Table page of a scenario, through which every edit to that scenario is made.

    A game's editor makes one, builds its own controls on it, and then calls `assemble`. Wherever an edit is asked
    for, `what` is its name in the undo history.
    """

    shown = Signal()  # the scenario or the selection has been shown afresh

    def __init__(
        self, file: OpenFile, preferences: Preferences, scenario_type: type[S_co], new_piece: Callable[[], Piece]
    ) -> None:
        super().__init__()
        self._file = file
        self._scenario_type = scenario_type
        self.new_piece = new_piece  # what Draw makes: the kind last taken from the palette
        self.club_kinds = Catalog()  # from which the file takes the entry of each that is added
        self.things: dict[str, Thing] = {}
        self._locks: dict[str, bool] = {}

        self.view = TableView()
        self.select_tool = SelectTool(self.view, lambda: self._locks)
        self.select_tool.selected.connect(self._show_selection)
        self.select_tool.dragging.connect(self._preview)
        self.select_tool.dropped.connect(self.drop)
        self.select_tool.deleted.connect(self.remove_selection)
        self.toolbar = TableToolbar(self)
        self.toolbar.use_select_tool()

        self._slow_issues: list[Issue] = []
        self._slow_checks = Job(self)
        self.meter = FairnessMeter(file, preferences, self.select_tool)
        self.issues = IssueList()
        self.issues.chosen.connect(self._select_culprits)

        self.name = NameField(tr("Name the mission"), lambda name: self.change(tr("Rename"), name=name))
        self.briefing = ProseField(
            tr("A briefing for the players"), lambda text: self.change(tr("Edit the briefing"), briefing=text)
        )
        self.briefing.setMinimumHeight(70)
        self.width_field = length_field(SMALLEST_TABLE, MAX_LENGTH, lambda width: self._resize(width=width))
        self.depth_field = length_field(SMALLEST_TABLE, MAX_LENGTH, lambda depth: self._resize(depth=depth))
        self._tabs = QTabWidget()

    def assemble(self, palette: list[QWidget], mission_fields: QLayout, own_fields: OwnFields) -> None:
        """Lays the page out around a game's own palette and fields, and starts following the file."""
        self.inspector = Inspector(self.put, own_fields)
        size = row(self.width_field, label("×"), self.depth_field, grow=0)
        size.setStretch(2, 1)
        general = form((tr("Name"), self.name), (tr("Table"), size))
        mission = column(general, mission_fields, self.briefing, margin=4, grow=2)
        self._tabs.addTab(scrolling(frame(mission)), tr("Mission"))
        self._tabs.addTab(self.inspector, tr("Selection"))
        right = column(self._tabs, self.meter, self.issues, margin=10)
        right.setStretch(0, 2)
        right.setStretch(2, 1)
        left = scrolling(frame(column(*palette, STRETCH, margin=8, spacing=5)), 250)
        middle = column(self.toolbar, self.view, spacing=0, grow=1)
        self.setLayout(row(left, middle, frame(right, width=340), spacing=0, grow=1))
        self._file.changed.connect(self._refresh)
        self._refresh()

    @property
    def scenario(self) -> S_co:
        assert isinstance(self._file.design, self._scenario_type)
        return self._file.design

    @property
    def selected(self) -> list[Thing]:
        return [self.things[thing_id] for thing_id in self.select_tool.selection]

    # Edits

    def attempt(self, what: str, edit: Callable[[], Scenario]) -> None:
        """An edit that would leave the file unreadable, such as removing a piece that the mission names, is refused."""
        try:
            self._file.edit(what, edit())
        except UserError as error:
            tell_error(self, tr("That change cannot be made."), error.message)
            self._file.changed.emit()

    def change(self, what: str, **fields: object) -> None:
        """Sets fields of the scenario."""
        self.attempt(what, lambda: self.scenario.changed(**fields))

    def put(self, what: str, *changed: Thing) -> None:
        self.attempt(what, lambda: self._scenario_with(changed))

    def add_things(self, what: str, edit: Callable[[], Scenario]) -> None:
        """An edit that adds or replaces things, which become the selection."""
        before = self.things
        self.attempt(what, edit)
        self.toolbar.use_select_tool()
        self.select_tool.select(thing.id for thing in self.things.values() if thing != before.get(thing.id))

    def add_pieces(self, what: str, pieces: Callable[[], Iterable[Piece]]) -> None:
        self.add_things(what, lambda: with_copies(self.scenario, pieces(), self.club_kinds))

    def remove(self, what: str, unwanted: Iterable[Thing]) -> None:
        self.attempt(what, lambda: reduce(remove, unwanted, cast(Scenario, self.scenario)))

    def remove_selection(self) -> None:
        self.remove(tr("Remove"), [thing for thing in self.selected if not thing.locked])

    def drop(self, poses: dict[str, Pose]) -> None:
        """Moves or turns things to these poses, by id."""
        turned = any(pose.heading != self.things[thing_id].pose.heading for thing_id, pose in poses.items())
        self.put(tr("Rotate") if turned else tr("Move"), *self._moved(poses))

    def _resize(self, **size: float) -> None:
        self.attempt(tr("Resize the table"), lambda: resized(self.scenario, self.scenario.table.changed(**size)))

    def _moved(self, poses: dict[str, Pose]) -> list[Thing]:
        return [self.things[thing_id]._replace(pose=pose) for thing_id, pose in poses.items()]

    def _scenario_with(self, changed: Iterable[Thing]) -> Scenario:
        scenario: Scenario = self.scenario
        for thing in changed:
            scenario = put(scenario, thing)
        return scenario

    # The palette

    def add_at(self, new_piece: Callable[[], Piece], point: Point) -> None:
        self.new_piece = new_piece
        self.add_pieces(tr("Add a piece"), lambda: [new_piece().moved_to(Pose(*point))])

    def free_spot(self) -> Point:
        """The point of a coarse grid with the most room, so that a new piece does not land on another."""
        table = self.scenario.table
        sprites = self.view.scene.sprites[-MOST_AVOIDED:]
        shapes = [Shape(sprite.pose.place(sprite.outline)) for sprite in sprites if sprite.outline and sprite.drawing]
        xs = [round(table.width * step / GRID_STEPS) for step in range(1, GRID_STEPS)]
        ys = [round(table.depth * step / GRID_STEPS) for step in range(1, GRID_STEPS)]
        grid = list(product(xs, ys))
        centre = grid[len(grid) // 2]

        def room(point: Point) -> float:
            x, y = point
            gaps = [gap_to_point(shape, point) for shape in shapes]
            return min(x, y, table.width - x, table.depth - y, *gaps)

        return max(grid, key=lambda point: (room(point), -dist(point, centre)))

    # Showing the scenario

    def _refresh(self) -> None:
        """While another tab is on show, the table waits to be drawn and checked."""
        self.things = things(self.scenario)
        self._locks = {thing.id: thing.locked for thing in self.things.values()}
        self.select_tool.selection = [thing_id for thing_id in self.select_tool.selection if thing_id in self.things]
        self.select_tool.cancel()
        if self.isVisible():
            self._show_scenario()

    def showEvent(self, event: QShowEvent) -> None:
        self._show_scenario()

    def _show_scenario(self) -> None:
        scenario = self.scenario
        catalog = hulldown_scenarios.catalog()
        self.view.display(editable_scene(scenario, catalog))
        self.name.display(scenario.name)
        self.briefing.display(scenario.briefing)
        self.width_field.display(scenario.table.width)
        self.depth_field.display(scenario.table.depth)
        self._slow_checks.start(
            lambda progress: slow_issues(scenario, catalog, partial(progress, 0)), self._show_slow_issues
        )
        self._show_issues(scenario)
        self.inspector.display(self.selected)
        self.shown.emit()

    def _preview(self, poses: dict[str, Pose]) -> None:
        """Checks the table as it would be, without making an edit."""
        moved = self._moved(poses)
        self._show_issues(self._scenario_with(moved))
        self.inspector.display(moved if len(moved) == len(self.selected) else self.selected)

    def _show_slow_issues(self, found: list[Issue]) -> None:
        if found != self._slow_issues:
            self._slow_issues = found
            self._show_issues(self.scenario)

    def _show_issues(self, scenario: Scenario) -> None:
        """The slow checks' last findings stand until the next ones come."""
        issues = ranked(quick_issues(scenario, hulldown_scenarios.catalog()) + self._slow_issues)
        self.issues.display(issues)
        self.select_tool.flagged = culprit_colours(issues)
        self.view.update()

    def _select_culprits(self, issue: Issue) -> None:
        self.select_tool.select(culprit for culprit in issue.culprits if culprit in self.things)

    def _show_selection(self) -> None:
        self._tabs.setCurrentIndex(SELECTION_TAB if self.select_tool.selection else MISSION_TAB)
        self.inspector.display(self.selected)
        self.shown.emit()
