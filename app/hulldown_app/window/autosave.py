"""Looks after the open files in the background: copies unsaved work, and notices changes made by other programs."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

import hulldown_scenarios
from hulldown_app.recovery import RecoveredFile, Recovery
from hulldown_app.widgets.language import tr
from hulldown_app.window.workspace import Workspace
from hulldown_core.documents import Editable
from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.reader import FileError

INTERVAL_MS = 2000


class Autosave(QObject):
    """Checks every open file on a timer."""

    checked = Signal()

    def __init__(self, parent: QObject, recovery: Recovery, workspaces: Callable[[], list[Workspace]]) -> None:
        super().__init__(parent)
        self._recovery = recovery
        self._workspaces = workspaces
        self._kept: dict[str, Editable] = {}  # what was last copied of each file
        self._warned = False
        self._timer = QTimer(self, interval=INTERVAL_MS)
        self._timer.timeout.connect(self.check_files)
        self._timer.start()

    def stop(self) -> None:
        self._timer.stop()

    def check_files(self) -> None:
        for workspace in self._workspaces():
            file = workspace.file
            if file.changed_on_disk():
                workspace.offer_reload()
            design = workspace.design_as_typed()
            if design is file.design and not file.modified:
                self.forget(file.key)
            elif self._kept.get(file.key) != design:
                self._kept[file.key] = design
                self._keep(workspace, design)
        self.checked.emit()

    def forget(self, key: str) -> None:
        self._kept.pop(key, None)
        self._recovery.forget(key)

    def _keep(self, workspace: Workspace, design: Editable) -> None:
        file = workspace.file
        whole = carrying(design, hulldown_scenarios.catalog())
        try:
            self._recovery.keep(RecoveredFile(file.key, whole, file.path, file.based_on))
        except FileError as error:
            if not self._warned:
                workspace.notify(
                    tr("Unsaved work cannot be copied for recovery, so save often. {cause}", cause=error.message)
                )
            self._warned = True
