"""The bar above the table: its tools, and what can be done to a selection."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Final, Literal, TypeAlias

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QPushButton, QWidget

from hulldown_app.canvas.line_tools import OutlineTool, ReshapeTool, TapeTool
from hulldown_app.canvas.table_view import Tool
from hulldown_app.editors.table.random_table import RandomTableDialog
from hulldown_app.widgets.controls import STRETCH, button, column, label, row
from hulldown_app.widgets.fields import switch
from hulldown_app.widgets.language import tr
from hulldown_core.documents import Scenario
from hulldown_core.documents.scenario import Piece
from hulldown_core.editing.copies import Line, aligned, from_clipboard, mirrored, to_clipboard
from hulldown_core.editing.things import around_its_centre, rounded
from hulldown_core.geometry import Polygon, Pose, Shape

if TYPE_CHECKING:  # the editor holds its toolbar
    from hulldown_app.editors.table.editor import TableEditor

ToolName: TypeAlias = Literal["select", "draw", "reshape", "measure"]

SNAP_STEP: Final = 10  # mm
COPY_OFFSET: Final = 20  # mm, so that a copy does not hide its original


class TableToolbar(QWidget):
    """Chooses the table's tool, says how to use it, and holds the Arrange menu."""

    def __init__(self, editor: "TableEditor[Scenario]") -> None:
        super().__init__()
        self._editor = editor
        self.hint = label(role="muted", wrap=True)
        self.hint.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._tool_buttons: dict[ToolName, QPushButton] = {
            "select": button(tr("Select"), self.use_select_tool),
            "draw": button(tr("Draw"), self._draw),
            "reshape": button(tr("Reshape"), self._reshape),
            "measure": button(tr("Measure"), self._measure),
        }
        for tool_button in self._tool_buttons.values():
            tool_button.setCheckable(True)
        self.menu = QMenu(self)
        self._fill_menu()
        arrange = QPushButton(tr("Arrange"))
        arrange.setMenu(self.menu)
        snap = switch(tr("Snap"), self._set_snap)
        deal = button(tr("Deal a table…"), self._deal_table)
        bar = row(*self._tool_buttons.values(), arrange, snap, STRETCH, deal, spacing=4)
        self.setLayout(column(bar, self.hint, margin=6, spacing=2))

    def _deal_table(self) -> None:
        dialog = RandomTableDialog(self, self._editor.scenario)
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

    def _reshape(self) -> None:
        editor = self._editor
        if len(editor.selected) != 1 or not self._corners():
            self.use_select_tool(tr("First select one piece or zone that is not locked."))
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

    # The Arrange menu

    def _fill_menu(self) -> None:
        keys = QKeySequence.StandardKey
        self._add_command(tr("Select all"), self._select_all, keys.SelectAll)
        self._add_command(tr("Copy"), self._copy, keys.Copy)
        self._add_command(tr("Paste"), self._paste, keys.Paste)
        self._add_command(tr("Duplicate"), self._duplicate, "Ctrl+D")
        self._add_command(tr("Mirror through the centre"), self._mirror, "Ctrl+R")
        self._add_command(tr("Lock or unlock"), self._toggle_lock, "Ctrl+L")
        self._add_command(tr("Remove"), self._editor.remove_selection, "")
        lines: dict[Line, str] = {
            "west": tr("West edges"),
            "east": tr("East edges"),
            "north": tr("North edges"),
            "south": tr("South edges"),
            "column": tr("Centres, in a column"),
            "row": tr("Centres, in a row"),
        }
        align = self.menu.addMenu(tr("Align"))
        for line, text in lines.items():
            align.addAction(text, partial(self._align, line))

    def _add_command(self, text: str, command: Callable[[], None], shortcut: QKeySequence.StandardKey | str) -> None:
        action = self.menu.addAction(text, command)
        action.setShortcut(QKeySequence(shortcut))
        # Only while the table has the focus, so that text fields keep their own copy and paste.
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._editor.view.addAction(action)

    def _selected_pieces(self) -> list[Piece]:
        return [piece for piece in self._editor.scenario.pieces if piece.id in self._editor.select_tool.selection]

    def _select_all(self) -> None:
        self._editor.select_tool.select(self._editor.things)

    def _copy(self) -> None:
        if pieces := self._selected_pieces():
            QApplication.clipboard().setText(to_clipboard(self._editor.scenario, pieces))

    def _paste(self) -> None:
        scenario = self._editor.scenario
        taken = {piece.point for piece in scenario.pieces}

        def pasted() -> list[Piece]:
            pieces = from_clipboard(scenario, QApplication.clipboard().text())
            return [_offset(piece) if piece.point in taken else piece for piece in pieces]

        self._editor.add_pieces(tr("Paste"), pasted)

    def _duplicate(self) -> None:
        self._editor.add_pieces(tr("Duplicate"), lambda: map(_offset, self._selected_pieces()))

    def _mirror(self) -> None:
        table = self._editor.scenario.table
        pieces = self._selected_pieces()
        self._editor.add_pieces(tr("Mirror through the centre"), lambda: (mirrored(piece, table) for piece in pieces))

    def _toggle_lock(self) -> None:
        lockable = [thing for thing in self._editor.selected if thing.kind in ("piece", "zone")]
        locked = not all(thing.locked for thing in lockable)
        self._editor.put(tr("Lock or unlock"), *(thing._replace(locked=locked) for thing in lockable))

    def _align(self, line: Line) -> None:
        if sprites := self._editor.select_tool.loose():
            shapes = {sprite.id: (sprite.pose, Shape(sprite.pose.place(sprite.outline))) for sprite in sprites}
            self._editor.drop(aligned(shapes, line))


def _offset(piece: Piece) -> Piece:
    return piece.moved_to(piece.pose.at((piece.x + COPY_OFFSET, piece.y - COPY_OFFSET)))
