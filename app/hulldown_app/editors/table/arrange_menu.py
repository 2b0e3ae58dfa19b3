"""What can be done to a selection: copying, mirroring, locking and lining it up."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from hulldown_app.widgets.language import tr
from hulldown_core.documents import Scenario
from hulldown_core.editing.copies import Line, aligned, copied, copyable, pasted, set_aside, to_clipboard
from hulldown_core.editing.mirror import mirrored
from hulldown_core.editing.things import Thing
from hulldown_core.geometry import Shape
from hulldown_core.text import Message

if TYPE_CHECKING:  # the editor holds its toolbar, and that this menu
    from hulldown_app.editors.table.editor import TableEditor


class ArrangeMenu(QMenu):
    """Its keys work while the table has the focus."""

    def __init__(self, parent: QWidget, editor: "TableEditor[Scenario]") -> None:
        super().__init__(parent)
        self._editor = editor
        keys = QKeySequence.StandardKey
        self._add_command(tr("Select all"), self._select_all, keys.SelectAll)
        self._add_command(tr("Cut"), self._cut, keys.Cut)
        self._add_command(tr("Copy"), self._copy, keys.Copy)
        self._add_command(tr("Paste"), self._paste, keys.Paste)
        self._add_command(tr("Duplicate"), self._duplicate, "Ctrl+D")
        self._add_command(tr("Mirror through the centre"), self._mirror, "Ctrl+R")
        self._add_command(tr("Lock or unlock"), self._toggle_lock, "Ctrl+L")
        self._add_command(tr("Remove"), editor.remove_selection, "")
        lines: dict[Line, str] = {
            "west": tr("West edges"),
            "east": tr("East edges"),
            "north": tr("North edges"),
            "south": tr("South edges"),
            "column": tr("Centres, in a column"),
            "row": tr("Centres, in a row"),
        }
        align = self.addMenu(tr("Align"))
        for line, text in lines.items():
            align.addAction(text, partial(self._align, line))

    def _add_command(self, text: str, command: Callable[[], None], shortcut: QKeySequence.StandardKey | str) -> None:
        action = self.addAction(text, command)
        action.setShortcut(QKeySequence(shortcut))
        # So that text fields keep their own copy and paste.
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self._editor.view.addAction(action)

    def _select_all(self) -> None:
        self._editor.select_tool.select(self._editor.things)

    def _cut(self) -> None:
        loose = [thing for thing in self._editor.selected if not thing.locked]
        self._editor.remove(tr("Cut"), self._put_on_clipboard(loose))

    def _copy(self) -> None:
        self._put_on_clipboard(self._editor.selected)

    def _put_on_clipboard(self, things: list[Thing]) -> list[Thing]:
        """Returns those that went there."""
        taken = list(filter(copyable, things))
        if taken:
            QApplication.clipboard().setText(to_clipboard(self._editor.scenario, taken))
        if taken != things:
            self._editor.toolbar.use_select_tool(tr("A side's own tanks, zones and flag stay where they are."))
        return taken

    def _paste(self) -> None:
        self._editor.add_things(tr("Paste"), lambda: pasted(self._editor.scenario, QApplication.clipboard().text()))

    def _duplicate(self) -> None:
        scenario = self._editor.scenario
        originals = map(set_aside, self._editor.selected)
        self._editor.add_things(tr("Duplicate"), lambda: copied(originals, scenario, scenario))

    def _mirror(self) -> None:
        editor = self._editor
        if not editor.selected:
            editor.toolbar.use_select_tool(tr("First select what is to be mirrored."))
            return
        remarks: list[Message] = []

        def edit() -> Scenario:
            outcome = mirrored(editor.scenario, editor.selected)
            remarks.extend(outcome.remarks)
            return outcome.scenario

        editor.add_things(tr("Mirror through the centre"), edit)
        if remarks:
            editor.toolbar.use_select_tool(tr("{sentences: }", sentences=remarks[:2]))
        elif not editor.selected:
            editor.toolbar.use_select_tool(tr("Its mirror image is there already."))

    def _toggle_lock(self) -> None:
        lockable = [thing for thing in self._editor.selected if thing.kind in ("piece", "zone")]
        locked = not all(thing.locked for thing in lockable)
        self._editor.put(tr("Lock or unlock"), *(thing._replace(locked=locked) for thing in lockable))

    def _align(self, line: Line) -> None:
        if sprites := self._editor.select_tool.loose():
            shapes = {sprite.id: (sprite.pose, Shape(sprite.pose.place(sprite.outline))) for sprite in sprites}
            self._editor.drop(aligned(shapes, line))
