"""The table editor that both games share: a palette, the table, the selected thing, and the issues."""

from collections.abc import Callable, Iterable
from functools import partial, reduce
from math import dist

from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

import hulldown_scenarios
from hulldown_app.canvas.select_tool import SelectTool
from hulldown_app.canvas.table_view import TableView
from hulldown_app.dialogs.questions import tell_error
from hulldown_app.editors.forms.issue_list import COLOURS, IssueList
from hulldown_app.editors.table.inspector import Inspector
from hulldown_app.editors.table.toolbar import TableToolbar
from hulldown_app.jobs import Job
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import STRETCH, TileButton, column, form, frame, image, label, row, scrolling
from hulldown_app.widgets.fields import NameField, ProseField, length_field
from hulldown_app.widgets.language import tr
from hulldown_app.widgets.painting import picture
from hulldown_core.art.paths import Drawing
from hulldown_core.checks import Issue, quick_issues, ranked, slow_issues
from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.model import MAX_LENGTH
from hulldown_core.documents.scenario import Piece
from hulldown_core.editing.copies import with_copies
from hulldown_core.editing.scenes import editable_scene
from hulldown_core.editing.things import Thing, put, remove, things
from hulldown_core.geometry import Point, Pose, Shape, gap_to_point
from hulldown_core.text import UserError

SMALLEST_TABLE = 100


class TableEditor(QWidget):
    def __init__(self, file: OpenFile, usual: Callable[[], Piece], extras: Callable[[Thing], QLayout | None]) -> None:
        """`usual` makes the piece that Draw starts with, and `extras` the fields that only this game's things have."""
        super().__init__()
        self._file, self.latest, self._extras = file, usual, extras
        self.things: dict[str, Thing] = {}
        self._locks: dict[str, bool] = {}
        self.view = TableView()
        self.tool = SelectTool(self.view, lambda: self._locks)
        self.tool.selected.connect(self._show_selection)
        self.tool.dragging.connect(self._preview)
        self.tool.dropped.connect(self.drop)
        self.tool.deleted.connect(self.remove_selection)
        self.tools = TableToolbar(self)
        self.tools.use(None, "")
        self._slow_issues: list[Issue] = []
        self._checking = Job(self)
        self.issues = IssueList()
        self.issues.chosen.connect(
            lambda issue: self.tool.select(name for name in issue.culprits if name in self.things)
        )
        self.name = NameField(tr("Name the mission"), lambda name: self.change(tr("Rename"), name=name))
        self.briefing = ProseField(
            tr("A briefing for the players"), lambda text: self.change(tr("Edit the briefing"), briefing=text)
        )
        self.width_field = length_field(SMALLEST_TABLE, MAX_LENGTH, lambda width: self._resize(width=width))
        self.depth_field = length_field(SMALLEST_TABLE, MAX_LENGTH, lambda depth: self._resize(depth=depth))
        self.inspector = Inspector(self.put)
        self._tabs = QTabWidget()

    def assemble(self, palette: list[QWidget], mission: QLayout) -> None:
        """Each game brings its own palette and its own mission fields."""
        general = form((tr("Name"), self.name), (tr("Table"), row(self.width_field, label("×"), self.depth_field)))
        self.briefing.setMinimumHeight(70)
        self._tabs.addTab(scrolling(frame(column(general, mission, self.briefing, margin=4, grow=2))), tr("Mission"))
        self._tabs.addTab(self.inspector, tr("Selection"))
        side = column(self._tabs, self.issues, margin=10)
        side.setStretch(0, 2)
        side.setStretch(1, 1)
        shelf = scrolling(frame(column(*palette, STRETCH, margin=10, spacing=6)), 250)
        self.setLayout(
            row(shelf, column(self.tools, self.view, spacing=0, grow=1), frame(side, width=340), spacing=0, grow=1)
        )
        self._file.changed.connect(self._refresh)
        self._refresh()

    @property
    def scenario(self) -> Scenario:
        assert isinstance(self._file.design, SkirmishScenario | FlickScenario)
        return self._file.design

    @property
    def selected(self) -> list[Thing]:
        return [self.things[name] for name in self.tool.selection]

    def attempt(self, what: str, edit: Callable[[], Scenario]) -> None:
        """An edit that would leave the file unreadable, such as removing a piece that the mission names, is refused."""
        try:
            self._file.edit(what, edit())
        except UserError as error:
            tell_error(self, tr("That change cannot be made."), error.message)
            self._file.changed.emit()

    def change(self, what: str, **fields: object) -> None:
        self.attempt(what, lambda: self.scenario.changed(**fields))

    def put(self, what: str, *changed: Thing) -> None:
        self.attempt(what, lambda: reduce(put, changed, self.scenario))

    def introduce(self, what: str, edit: Callable[[], Scenario]) -> None:
        """An edit that adds things, which become the selection."""
        before = set(self.things)
        self.attempt(what, edit)
        self.tools.use(None, "")
        self.tool.select(name for name in self.things if name not in before)

    def add(self, what: str, pieces: Callable[[], Iterable[Piece]]) -> None:
        self.introduce(what, lambda: with_copies(self.scenario, pieces())[0])

    def remove_selection(self) -> None:
        self.attempt(
            tr("Remove"), lambda: reduce(remove, (thing for thing in self.selected if not thing.locked), self.scenario)
        )

    def palette_tile(self, name: str, note: str, drawing: Drawing, make: Callable[[], Piece]) -> QWidget:
        def add() -> None:
            self.latest = make
            self.add(tr("Add a piece"), lambda: [make().moved_to(Pose(*self.free_spot()))])

        text = column(label(name, "strong", wrap=True), label(note, "muted", wrap=True), spacing=0)
        return TileButton(name, row(image(picture(drawing, 44, 36)), text, margin=5, grow=1), add)

    def free_spot(self) -> Point:
        """The point of a coarse grid with the most room, so that a new piece does not land on another."""
        table = self.scenario.table
        shapes = [Shape(s.pose.place(s.outline)) for s in self.view.scene.sprites[-200:] if s.outline and s.drawing]
        grid = [(round(table.width * i / 12), round(table.depth * j / 12)) for i in range(1, 12) for j in range(1, 12)]

        def room(point: Point) -> tuple[float, float]:
            edges = (*point, table.width - point[0], table.depth - point[1])
            return min(*edges, *(gap_to_point(shape, point) for shape in shapes)), -dist(point, grid[len(grid) // 2])

        return max(grid, key=room)

    def _resize(self, **size: float) -> None:
        self.change(tr("Resize the table"), table=self.scenario.table.changed(**size))

    def _moved(self, poses: dict[str, Pose]) -> list[Thing]:
        return [self.things[name]._replace(pose=pose) for name, pose in poses.items()]

    def drop(self, poses: dict[str, Pose]) -> None:
        turned = any(pose.heading != self.things[name].pose.heading for name, pose in poses.items())
        self.put(tr("Rotate") if turned else tr("Move"), *self._moved(poses))

    def _preview(self, poses: dict[str, Pose]) -> None:
        """Checks the table as it would be, without making an edit."""
        moved = self._moved(poses)
        self._show_issues(reduce(put, moved, self.scenario))
        self.inspector.display(moved if len(moved) == len(self.selected) else self.selected)

    def _refresh(self) -> None:
        scenario, catalog = self.scenario, hulldown_scenarios.catalog()
        self.things = things(scenario)
        self._locks = {name: thing.locked for name, thing in self.things.items()}
        self.tool.selection = [name for name in self.tool.selection if name in self.things]
        self.tool.cancel()
        self.view.display(editable_scene(scenario, catalog))
        self.name.display(scenario.name)
        self.briefing.display(scenario.briefing)
        self.width_field.display(scenario.table.width)
        self.depth_field.display(scenario.table.depth)
        self._checking.start(lambda progress: slow_issues(scenario, catalog, partial(progress, 0)), self._checked)
        self._show_issues(scenario)
        self._inspect()

    def _checked(self, found: list[Issue]) -> None:
        if found != self._slow_issues:
            self._slow_issues = found
            self._show_issues(self.scenario)

    def _show_issues(self, scenario: Scenario) -> None:
        """The slow checks' last findings stand until the next ones come."""
        issues = ranked(quick_issues(scenario, hulldown_scenarios.catalog()) + self._slow_issues)
        self.issues.display(issues)
        self.tool.flagged = {name: COLOURS[issue.severity] for issue in reversed(issues) for name in issue.culprits}
        self.view.update()

    def _show_selection(self) -> None:
        self._tabs.setCurrentIndex(int(bool(self.tool.selection)))
        self._inspect()

    def _inspect(self) -> None:
        selected = self.selected
        self.inspector.display(selected)
        self.inspector.extras.hold(self._extras(selected[0]) if len(selected) == 1 else None)
