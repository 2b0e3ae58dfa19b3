"""The table editor that both games share: a palette, the table, the selected piece, and the issues."""

from collections.abc import Callable
from functools import partial
from math import dist

from PySide6.QtWidgets import QLayout, QTabWidget, QWidget

import hulldown_scenarios
from hulldown_app.canvas.arranging import Arranging
from hulldown_app.canvas.view import TableView
from hulldown_app.dialogs.asking import tell_error
from hulldown_app.document import OpenFile
from hulldown_app.editors.issues import COLOURS, IssueList
from hulldown_app.jobs import Job
from hulldown_app.look.fields import NameField, NumberField, ProseField, length_field
from hulldown_app.look.language import tr, words
from hulldown_app.look.painting import picture
from hulldown_app.look.widgets import STRETCH, Tile, button, column, form, frame, image, label, row, scrolling
from hulldown_core.art.paths import Drawing
from hulldown_core.art.scene import Scene
from hulldown_core.checks import Issue, quick_issues, ranked, slow_issues
from hulldown_core.documents import PlatoonFile, Scenario
from hulldown_core.documents.arranging import pieces_of, things_on, with_piece, with_thing
from hulldown_core.documents.flick import Scenery
from hulldown_core.documents.model import MAX_LENGTH, Piece, Posed, fresh_id
from hulldown_core.geometry import Point, Pose, Shape, gap_to_point
from hulldown_core.text import Explained

SMALLEST_TABLE = 100


class TableEditor(QWidget):
    def __init__(self, file: OpenFile, scene_of: Callable[[Scenario], Scene]) -> None:
        super().__init__()
        self._file, self._scene_of = file, scene_of
        self.view = TableView()
        self.tool = self.view.tool = Arranging(self.view, lambda name: name in things_on(self.scenario))
        self.tool.selected.connect(self._show_selection)
        self.tool.dragging.connect(self._preview)
        self.tool.dropped.connect(self._drop)
        self.tool.deleted.connect(self._remove)
        self._slow_issues: list[Issue] = []
        self._checking = Job(self)
        self.issues = IssueList()
        self.issues.chosen.connect(self._point_at)

        self.name = NameField(tr("Name the mission"), lambda name: self.change(tr("Rename"), name=name))
        self.briefing = ProseField(
            tr("A briefing for the players"), lambda text: self.change(tr("Edit the briefing"), briefing=text)
        )
        self.width_field = length_field(SMALLEST_TABLE, MAX_LENGTH, lambda width: self._resize(width=width))
        self.depth_field = length_field(SMALLEST_TABLE, MAX_LENGTH, lambda depth: self._resize(depth=depth))

        self.piece_name = NameField(tr("Name"), lambda name: self._alter(tr("Rename"), name=name or None))
        self.x_field = length_field(-MAX_LENGTH, MAX_LENGTH, lambda x: self._alter(tr("Move"), x=x))
        self.y_field = length_field(-MAX_LENGTH, MAX_LENGTH, lambda y: self._alter(tr("Move"), y=y))
        self.heading = NumberField(-360, 720, lambda heading: self._alter(tr("Rotate"), heading=heading % 360), 1, "°")
        self.mass = NumberField(
            0, 1_000_000, lambda mass: self._alter(tr("Change the mass"), mass=mass or None), 1, " g"
        )
        self.mass.setSpecialValueText(tr("fixed"))
        self._duplicate = button(tr("Duplicate"), self._copy)
        self._piece_form = form(
            (tr("Name"), self.piece_name),
            (tr("From the west"), self.x_field),
            (tr("From the south"), self.y_field),
            (tr("Heading"), self.heading),
            (tr("Mass"), self.mass),
        )
        remove = button(tr("Remove"), lambda: self._remove(self.tool.selection or ""))
        self._piece = frame(column(self._piece_form, row(self._duplicate, remove)))
        self._nothing = label(tr("Click a piece on the table to select it."), "muted", wrap=True)
        self._tabs = QTabWidget()

    def assemble(self, palette: list[QWidget], mission: QLayout) -> None:
        """Each game brings its own palette and its own mission fields."""
        help_text = tr(
            "Drag a piece to move it, and its round handle to turn it. Arrow keys nudge, Q and E turn, and Shift"
            " makes it fine. The wheel zooms."
        )
        size = row(self.width_field, label("×"), self.depth_field)
        general = form((tr("Name"), self.name), (tr("Table"), size))
        self.briefing.setMinimumHeight(70)
        self._tabs.addTab(scrolling(frame(column(general, mission, self.briefing, margin=4, grow=2))), tr("Mission"))
        self._tabs.addTab(
            frame(column(self._piece, self._nothing, STRETCH, label(help_text, "muted", wrap=True), margin=4)),
            tr("Piece"),
        )
        side = column(self._tabs, self.issues, margin=10)
        side.setStretch(0, 2)
        side.setStretch(1, 1)
        shelf = scrolling(
            frame(column(label(tr("Add to the table"), "heading"), *palette, STRETCH, margin=10, spacing=6)), 236
        )
        self.setLayout(row(shelf, self.view, frame(side, width=340), spacing=0, grow=1))
        self._file.changed.connect(self._refresh)
        self._refresh()

    @property
    def scenario(self) -> Scenario:
        assert not isinstance(self._file.design, PlatoonFile)
        return self._file.design

    def attempt(self, what: str, edit: Callable[[], Scenario]) -> None:
        """An edit that would leave the file unreadable, such as removing a piece that the mission names, is refused."""
        try:
            self._file.edit(what, edit())
        except Explained as error:
            tell_error(self, tr("That change cannot be made."), error.message)
            self._file.changed.emit()

    def change(self, what: str, **fields: object) -> None:
        self.attempt(what, lambda: self.scenario.changed(**fields))

    def palette_tile(self, name: str, note: str, drawing: Drawing, make: Callable[[], Piece]) -> QWidget:
        text = column(label(name, "strong", wrap=True), label(note, "muted", wrap=True), spacing=0)
        return Tile(name, row(image(picture(drawing, 48, 40)), text, margin=6, grow=1), lambda: self._add(make()))

    def free_spot(self) -> Point:
        """The point of a coarse grid with the most room, so that a new piece does not land on another."""
        table = self.scenario.table
        shapes = [
            Shape(sprite.pose.place(sprite.outline)) for sprite in self.view.scene.sprites[-200:] if sprite.outline
        ]
        grid = [(round(table.width * i / 12), round(table.depth * j / 12)) for i in range(1, 12) for j in range(1, 12)]

        def room(point: Point) -> tuple[float, float]:
            edges = (*point, table.width - point[0], table.depth - point[1])
            return min(*edges, *(gap_to_point(shape, point) for shape in shapes)), -dist(point, grid[len(grid) // 2])

        return max(grid, key=room)

    def _add(self, piece: Piece) -> None:
        piece = piece.changed(id=fresh_id(piece.id, self.scenario.ids)).moved_to(Pose(*self.free_spot(), piece.heading))
        self.attempt(tr("Add a piece"), lambda: with_piece(self.scenario, piece))
        self.tool.select(piece.id)
        self.view.setFocus()

    def _copy(self) -> None:
        for piece in pieces_of(self.scenario):
            if piece.id == self.tool.selection:
                self._add(piece.changed(id=piece.id.rstrip("0123456789").removesuffix("-")[:100] or "piece"))

    def _remove(self, name: str) -> None:
        self.attempt(tr("Remove"), lambda: with_thing(self.scenario, name, None))

    def _resize(self, **size: float) -> None:
        self.change(tr("Resize the table"), table=self.scenario.table.changed(**size))

    def _alter(self, what: str, **fields: object) -> None:
        if (name := self.tool.selection) and (thing := things_on(self.scenario).get(name)):
            self.attempt(what, lambda: with_thing(self.scenario, name, thing.changed(**fields)))

    def _moved(self, name: str, pose: Pose) -> Scenario:
        return with_thing(self.scenario, name, things_on(self.scenario)[name].moved_to(pose))

    def _drop(self, name: str, pose: Pose) -> None:
        turned = pose.heading != things_on(self.scenario)[name].heading
        self.attempt(tr("Rotate") if turned else tr("Move"), partial(self._moved, name, pose))

    def _preview(self, name: str, pose: Pose | None) -> None:
        """Checks the table as it would be, without making an edit."""
        scenario = self._moved(name, pose) if pose else self.scenario
        self._show_issues(scenario)
        self._show_thing(things_on(scenario).get(name))

    def _point_at(self, issue: Issue) -> None:
        self.tool.select(next((name for name in issue.culprits if name in things_on(self.scenario)), None))

    def _refresh(self) -> None:
        scenario = self.scenario
        self.tool.cancel()
        self.view.display(self._scene_of(scenario))
        self.name.display(scenario.name)
        self.briefing.display(scenario.briefing)
        self.width_field.display(scenario.table.width)
        self.depth_field.display(scenario.table.depth)
        catalog = hulldown_scenarios.catalog()
        self._checking.start(lambda progress: slow_issues(scenario, catalog, partial(progress, 0)), self._checked)
        self._show_issues(scenario)
        if self.tool.selection not in things_on(scenario):
            self.tool.selection = None
        self._show_thing(things_on(scenario).get(self.tool.selection or ""))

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
        self._tabs.setCurrentIndex(int(self.tool.selection is not None))
        self._show_thing(things_on(self.scenario).get(self.tool.selection or ""))

    def _show_thing(self, thing: Posed | None) -> None:
        self._piece.setVisible(thing is not None)
        self._nothing.setVisible(thing is None)
        if thing is None:
            return
        self.x_field.display(thing.x)
        self.y_field.display(thing.y)
        self.heading.display(thing.heading)
        self._duplicate.setEnabled(isinstance(thing, Piece))
        self.piece_name.setEnabled(isinstance(thing, Piece))
        self.piece_name.setPlaceholderText(words(self.tool.selection or ""))
        self.piece_name.display(thing.name if isinstance(thing, Piece) else None)
        self._piece_form.setRowVisible(self.mass, isinstance(thing, Scenery))
        if isinstance(thing, Scenery):
            self.mass.display(thing.mass or 0)
