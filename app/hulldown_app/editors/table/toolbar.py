"""The bar above the table: its tools, and what can be done to a selection."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Final, Literal, TypeAlias

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QWidget

from hulldown_app.canvas.line_tools import OutlineTool, ReshapeLineTool, ReshapeTool, TapeTool
from hulldown_app.canvas.table_view import Tool
from hulldown_app.editors.table.arrange_menu import ArrangeMenu
from hulldown_app.editors.table.random_table import DealOptions, RandomTableDialog
from hulldown_app.widgets.controls import STRETCH, button, column, label, row
from hulldown_app.widgets.fields import switch
from hulldown_app.widgets.language import tr
from hulldown_core.documents import Scenario
from hulldown_core.documents.skirmish import Terrain
from hulldown_core.editing.lines import outline_along, points_of, rerouted
from hulldown_core.editing.things import around_its_centre, kind_of, rounded
from hulldown_core.geometry import Polygon, Pose

if TYPE_CHECKING:  # the editor holds its toolbar
    from hulldown_app.editors.table.editor import TableEditor

ToolName: TypeAlias = Literal["select", "draw", "reshape", "measure"]

SNAP_STEP: Final = 10  # mm


class TableToolbar(QWidget):
    """Chooses the table's tool, says how to use it, and holds the Arrange menu."""

    tool_changed = Signal()

    def __init__(self, editor: "TableEditor[Scenario]") -> None:
        super().__init__()
        self._editor = editor
        self.deal_options: Callable[[], DealOptions] = DealOptions
        self.hint = label(role="muted", wrap=True)
        self.hint.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._tool_buttons: dict[ToolName, QPushButton] = {
            "select": button(tr("Select"), self.use_select_tool),
            "draw": button(tr("Draw"), self._draw),
            "reshape": button(tr("Reshape"), self.reshape),
            "measure": button(tr("Measure"), self._measure),
        }
        for tool_button in self._tool_buttons.values():
            tool_button.setCheckable(True)
        self.menu = ArrangeMenu(self, editor)
        arrange = QPushButton(tr("Arrange"))
        arrange.setMenu(self.menu)
        snap = switch(tr("Snap"), self._set_snap)
        deal = button(tr("Deal a table…"), self._deal_table)
        bar = row(*self._tool_buttons.values(), arrange, snap, STRETCH, deal, spacing=4)
        self.hint_row = row(self.hint, spacing=4, grow=0)  # a game adds the controls that go with its hints
        self.setLayout(column(bar, self.hint_row, margin=6, spacing=2))

    def _deal_table(self) -> None:
        dialog = RandomTableDialog(self, self._editor.scenario, self.deal_options())
        dialog.accepted.connect(lambda: self._editor.attempt(tr("Deal a table"), lambda: dialog.scenario))
        dialog.open()

    # Tools

    def use(self, tool: Tool, hint: str, name: ToolName | None = None) -> None:
        """`name` is the button that shows as pressed, if the tool has one."""
        self.hint.setText(hint)
        for button_name, tool_button in self._tool_buttons.items():
            tool_button.setChecked(button_name == name)
        view = self._editor.view
        view.tool = tool
        view.setCursor(Qt.CursorShape.ArrowCursor if name == "select" else Qt.CursorShape.CrossCursor)
        view.setFocus()
        view.update()
        self.tool_changed.emit()

    def use_select_tool(self, hint: str = "") -> None:
        usual = tr("Drag to move; the round handle, Q or E to turn. Shift-click or drag a box to select several.")
        self.use(self._editor.select_tool, hint or usual, "select")

    def _set_snap(self, on: bool) -> None:
        self._editor.select_tool.snap.pace = SNAP_STEP if on else 1

    def _measure(self) -> None:
        self.use(TapeTool(self._editor.select_tool.snap), tr("Drag to measure."), "measure")

    def _draw(self) -> None:
        tool = OutlineTool(self._editor.view, self._editor.select_tool.snap, self._add_drawn_piece)
        self.use(tool, tr("Click each corner, then the first again or Enter. Escape cancels."), "draw")

    def _add_drawn_piece(self, corners: Polygon | None) -> None:
        self.use_select_tool()
        if corners:
            pose, outline = around_its_centre(corners)
            piece = self._editor.new_piece()
            self._editor.add_pieces(tr("Add a piece"), lambda: [piece.changed(outline=outline).moved_to(pose)])

    def reshape(self) -> None:
        editor = self._editor
        if len(editor.selected) != 1 or not self._corners():
            self.use_select_tool(tr("First select one piece or zone that is not locked."))
            return
        if self._line():
            snap = editor.select_tool.snap
            hint = tr("Drag a point, or the middle of a stretch to add one. Delete removes a point; Enter ends.")
            self.use(ReshapeLineTool(editor.view, snap, self._points, self._widen, self._set_points), hint, "reshape")
            return
        tool = ReshapeTool(editor.view, editor.select_tool.snap, self._corners, self._set_corners)
        hint = tr("Drag a corner, or the middle of a side to add one. Delete removes a corner; Enter ends.")
        self.use(tool, hint, "reshape")

    def _corners(self) -> Polygon:
        """Where on the table the corners of the thing to be reshaped are."""
        for thing in self._editor.selected:
            if not thing.locked:
                return thing.pose.place(thing.outline)
        return ()

    def _set_corners(self, corners: Polygon | None) -> None:
        """None ends the reshaping."""
        if corners is None:
            self.use_select_tool()
            return
        thing = self._editor.selected[0]
        offsets = [(x - thing.pose.x, y - thing.pose.y) for x, y in corners]
        outline = Pose(0, 0, -thing.pose.heading).place(offsets)
        self._editor.put(tr("Reshape"), thing._replace(outline=rounded(outline)))

    # Reshaping a line

    def _line(self) -> Terrain | None:
        """The selected piece, if it is a line and is not locked."""
        scenario = self._editor.scenario
        for thing in self._editor.selected:
            piece = scenario.things.get(thing.id)
            if isinstance(piece, Terrain) and piece.line and not piece.locked:
                return piece
        return None

    def _points(self) -> Polygon:
        piece = self._line()
        return points_of(piece) if piece else ()

    def _widen(self, points: Polygon) -> list[Polygon]:
        piece, scenario = self._line(), self._editor.scenario
        if not (piece and piece.width):
            return []
        outline = outline_along(points, piece.width, kind_of(piece, scenario), scenario.table)
        return [outline] if outline else []

    def _set_points(self, points: Polygon | None) -> None:
        piece, scenario = self._line(), self._editor.scenario
        if points is None or piece is None:
            self.use_select_tool()
            return
        kind = kind_of(piece, scenario)
        self._editor.attempt(
            tr("Reshape"), lambda: scenario.with_thing(piece.id, rerouted(piece, points, kind, scenario.table))
        )
