"""The window's tabs: Home, and then one for each open file."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QTabBar, QTabWidget

from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import button, literal, set_tab_text, tooltip
from hulldown_app.widgets.language import tr
from hulldown_app.window.workspace import Workspace

LONGEST_TAB = 36


class FileTabs(QTabWidget):
    """Names each tab after its file, and gives it a button to close it."""

    close_wanted = Signal(int)

    @property
    def workspaces(self) -> list[Workspace]:
        pages = [self.widget(index) for index in range(self.count())]
        return [page for page in pages if isinstance(page, Workspace)]

    @property
    def workspace(self) -> Workspace | None:
        page = self.currentWidget()
        return page if isinstance(page, Workspace) else None

    def add(self, workspace: Workspace) -> None:
        index = self.addTab(workspace, "")
        close = button("✕", lambda: self.close_wanted.emit(self.indexOf(workspace)), "quiet", tr("Close"))
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabBar().setTabButton(index, QTabBar.ButtonPosition.RightSide, close)

    def showing(self, path: Path) -> Workspace | None:
        """The workspace that has this file open, as its design or as its game."""
        for workspace in self.workspaces:
            game = workspace.file.games.get()
            paths = [workspace.file.path, game.file.path if game and game.file else None]
            if any(own and own.resolve() == path.resolve() for own in paths):
                return workspace
        return None

    def retitle(self) -> None:
        for workspace in self.workspaces:
            index = self.indexOf(workspace)
            set_tab_text(self, workspace, _tab_text(workspace.file))
            self.setTabToolTip(index, tooltip(str(workspace.file.path or tr("Not saved yet"))))


def _tab_text(file: OpenFile) -> str:
    title = file.title
    if len(title) > LONGEST_TAB:
        title = title[: LONGEST_TAB - 1] + "…"
    if file.modified:
        title += " •"
    return literal(title)
