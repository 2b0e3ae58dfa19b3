"""The bar above the table: its tools, and what can be done to a selection."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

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

if TYPE_CHECKING:
    from hulldown_app.editors.table.editor import TableEditor

SNAP = 10
ASIDE = 20  # mm, so that a copy does not hide its original


class TableToolbar(QWidget):
    def __init__(self, editor: "TableEditor") -> None:
        super().__init__()
        self._editor = editor
        self.hint = label(role="muted", wrap=True)
        self.hint.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        self._modes = {
            "select": button(tr("Select"), lambda: self.use(None, "")),
            "draw": button(tr("Draw"), self._draw),
            "reshape": button(tr("Reshape"), self._reshape),
            "measure": button(
                tr("Measure"), lambda: self.use(TapeTool(editor.tool.snap), tr("Drag to measure."), "measure")
            ),
        }
        for mode in self._modes.values():
            mode.setCheckable(True)
        self.menu = QMenu(self)
        self._fill_menu()
        arrange = QPushButton(tr("Arrange"))
        arrange.setMenu(self.menu)
        snap = switch(tr("Snap"), lambda on: setattr(editor.tool.snap, "pace", SNAP if on else 1))
        bar = row(*self._modes.values(), arrange, snap, STRETCH, button(tr("Deal a table…"), self._deal), spacing=4)
        self.setLayout(column(bar, self.hint, margin=6, spacing=2))

    def _fill_menu(self) -> None:
        editor, keys = self._editor, QKeySequence.StandardKey
        lines: dict[Line, str] = {
            "west": tr("West edges"),
            "east": tr("East edges"),
            "north": tr("North edges"),
            "south": tr("South edges"),
            "column": tr("Centres, in a column"),
            "row": tr("Centres, in a row"),
        }
        commands: list[tuple[str, Callable[[], object], QKeySequence.StandardKey | str]] = [
            (tr("Select all"), lambda: editor.tool.select(editor.things), keys.SelectAll),
            (tr("Copy"), self._copy, keys.Copy),
            (tr("Paste"), self._paste, keys.Paste),
            (tr("Duplicate"), lambda: editor.add(tr("Duplicate"), lambda: map(_aside, self._pieces())), "Ctrl+D"),
            (tr("Mirror through the centre"), self._mirror, "Ctrl+M"),
            (tr("Lock or unlock"), self._lock, "Ctrl+L"),
            (tr("Remove"), editor.remove_selection, ""),
        ]
        for text, command, shortcut in commands:
            action = self.menu.addAction(text, command)
            action.setShortcut(QKeySequence(shortcut))
            # Only while the table has the focus, so that text fields keep their own copy and paste.
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            editor.view.addAction(action)
        align = self.menu.addMenu(tr("Align"))
        for line, text in lines.items():
            align.addAction(text, partial(self._align, line))

    def use(self, tool: Tool | None, hint: str, mode: str = "") -> None:
        """None goes back to selecting."""
        view = self._editor.view
        view.tool = tool or self._editor.tool
        usual = tr("Drag to move; the round handle, Q or E to turn. Shift-click or drag a box to select several.")
        self.hint.setText(hint or usual)
        for name, control in self._modes.items():
            control.setChecked(name == (mode if tool else "select"))
        view.setCursor(Qt.CursorShape.CrossCursor if tool else Qt.CursorShape.ArrowCursor)
        view.setFocus()
        view.update()

    def _pieces(self) -> list[Piece]:
        return [piece for piece in self._editor.scenario.pieces if piece.id in self._editor.tool.selection]

    def _draw(self) -> None:
        def done(corners: Polygon | None) -> None:
            self.use(None, "")
            if corners:
                pose, outline = around_its_centre(corners)
                editor.add(tr("Add a piece"), lambda: [editor.latest().changed(outline=outline).moved_to(pose)])

        editor = self._editor
        self.use(
            OutlineTool(editor.view, editor.tool.snap, done),
            tr("Click each corner, then the first again or Enter. Escape cancels."),
            "draw",
        )

    def _reshape(self) -> None:
        editor = self._editor

        def corners() -> Polygon:
            return next((thing.pose.place(thing.outline) for thing in editor.selected if not thing.locked), ())

        def done(new: Polygon | None) -> None:
            if new is None:
                self.use(None, "")
                return
            thing = editor.selected[0]
            local = Pose(0, 0, -thing.pose.heading).place((x - thing.pose.x, y - thing.pose.y) for x, y in new)
            editor.put(tr("Reshape"), thing._replace(outline=rounded(local)))

        if len(editor.selected) == 1 and corners():
            hint = tr("Drag a corner, or the middle of a side to add one. Delete removes a corner; Enter ends.")
            self.use(ReshapeTool(editor.view, editor.tool.snap, corners, done), hint, "reshape")
        else:
            self.use(None, tr("First select one piece or zone that is not locked."))

    def _copy(self) -> None:
        if pieces := self._pieces():
            QApplication.clipboard().setText(to_clipboard(self._editor.scenario, pieces))

    def _paste(self) -> None:
        scenario = self._editor.scenario
        spots = {piece.point for piece in scenario.pieces}
        text = QApplication.clipboard().text()
        self._editor.add(
            tr("Paste"), lambda: (_aside(p) if p.point in spots else p for p in from_clipboard(scenario, text))
        )

    def _mirror(self) -> None:
        table = self._editor.scenario.table
        self._editor.add(tr("Mirror through the centre"), lambda: (mirrored(piece, table) for piece in self._pieces()))

    def _lock(self) -> None:
        lockable = [thing for thing in self._editor.selected if thing.kind in ("piece", "zone")]
        locked = not all(thing.locked for thing in lockable)
        self._editor.put(tr("Lock or unlock"), *(thing._replace(locked=locked) for thing in lockable))

    def _align(self, line: Line) -> None:
        if loose := self._editor.tool.loose():
            self._editor.drop(aligned({s.id: (s.pose, Shape(s.pose.place(s.outline))) for s in loose}, line))

    def _deal(self) -> None:
        def kept() -> Scenario:
            return dialog.scenario

        dialog = RandomTableDialog(self, self._editor.scenario)
        dialog.accepted.connect(lambda: self._editor.attempt(tr("Deal a table"), kept))
        dialog.open()


def _aside(piece: Piece) -> Piece:
    return piece.moved_to(piece.pose.at((piece.x + ASIDE, piece.y - ASIDE)))
