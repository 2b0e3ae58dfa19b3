"""The window: tabs for the open files, and opening, saving and closing them.

The editors and the sandbox are imported where they are first needed, which keeps the start quick.
"""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QLocale, QMimeData, QSettings, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QTabBar, QTabWidget

import hulldown_scenarios
from hulldown_app.dialogs.questions import ask_to_open, ask_to_save, ask_where, tell_error
from hulldown_app.jobs import Job
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.recovery import Recovery
from hulldown_app.widgets.controls import button, literal, tooltip
from hulldown_app.widgets.fields import finish_typing
from hulldown_app.widgets.language import speak, tr
from hulldown_app.widgets.painting import picture
from hulldown_app.widgets.theme import dress
from hulldown_app.window import drop_and_paste
from hulldown_app.window.autosave import Autosave
from hulldown_app.window.home import HomePage
from hulldown_app.window.menus import fill_menus
from hulldown_app.window.workspace import Stage, Workspace
from hulldown_core.art.tanks import badge
from hulldown_core.documents import Campaign, CatalogFile, Design, Document, SavedGame
from hulldown_core.documents.reader import FileError, load
from hulldown_core.documents.writer import backup_of
from hulldown_core.text import UserError

LONGEST_TAB = 36


class MainWindow(QMainWindow):
    def __init__(self, settings: QSettings, home: Path) -> None:
        """`home` is the folder for the application's own files."""
        super().__init__()
        self.preferences = Preferences(settings)
        self.setWindowIcon(QIcon(picture(badge(), 64, 64)))
        room = self.screen().availableSize()
        self.resize(min(1440, room.width()), min(900, room.height() - 30))
        self.setAcceptDrops(True)
        self._build([])
        self._recovery = Recovery(home / "recovery")
        self.watch = Autosave(self, self._recovery, lambda: self.workspaces)
        for key, design, path in self._recovery.adopt_orphans():
            self._add_unsaved(
                OpenFile(design, path, key), tr("Hulldown did not close properly. This is your unsaved work.")
            )

    def _build(self, reopened: list[Workspace]) -> None:
        """Makes every page afresh, as the preferences now are. The files, their undo and their games carry over."""
        speak(self.preferences.language, self.preferences.unit)
        dress(self.preferences.theme)
        self.setLocale(QLocale())
        self.tabs = QTabWidget()
        self.welcome = HomePage()
        self.welcome.design_wanted.connect(self.open_document)
        self.welcome.blank_wanted.connect(self.start)
        self.welcome.path_wanted.connect(self.open_path)
        self.welcome.browse_wanted.connect(self.browse)
        self.welcome.manual_wanted.connect(self.open_manual)
        self.welcome.import_wanted.connect(self.bring_in)
        self.welcome.show_recent(self.preferences.recent)
        self.tabs.addTab(self.welcome, tr("Home"))
        self._file_actions = fill_menus(self)
        for old in reopened:
            self._add(Workspace(old.file, self.preferences, old.playing, old.stage))
        self.tabs.currentChanged.connect(self._retitle)
        self.setCentralWidget(self.tabs)
        self._retitle()

    @property
    def workspaces(self) -> list[Workspace]:
        return [page for page in map(self.tabs.widget, range(self.tabs.count())) if isinstance(page, Workspace)]

    @property
    def workspace(self) -> Workspace | None:
        page = self.tabs.currentWidget()
        return page if isinstance(page, Workspace) else None

    def _club_catalog(self) -> CatalogFile | None:
        try:
            return self.preferences.club_catalog()
        except FileError as error:
            tell_error(self, tr("The club's catalog could not be opened, so the bundled one is used."), error.message)
            return None

    def start(self, blank: Design | Campaign) -> None:
        self.open_document(self.preferences.club.start(blank, self._club_catalog(), hulldown_scenarios.catalog()))

    def start_catalog(self) -> None:
        """From the bundled one, which is easier to change than a blank page is to fill."""
        self.open_document(hulldown_scenarios.catalog().changed(name=""))

    def edit_club(self) -> None:
        from hulldown_app.editors.club_profile import ClubProfileDialog

        dialog = ClubProfileDialog(self, self.preferences.club)
        dialog.accepted.connect(lambda: setattr(self.preferences, "club", dialog.club))
        dialog.open()

    def browse(self) -> None:
        if path := ask_to_open(self):
            self.open_path(path) if drop_and_paste.is_ours(path) else self.bring_in(paths=[path])

    def bring_in(self, text: str = "", paths: Sequence[Path] = ()) -> None:
        """It knows the names in the club's catalog, and in a catalog that is on show."""
        design, base = self.workspace and self.workspace.file.design, hulldown_scenarios.catalog()
        known = base.under(self._club_catalog()).under(design if isinstance(design, CatalogFile) else None)
        drop_and_paste.offer_import(self, known, self._add_unsaved, text, paths)

    def _receive(self, data: QMimeData) -> None:
        ours, others, text = drop_and_paste.sort_out(data)
        for path in ours:
            self.open_path(path)
        if others or not ours:
            self.bring_in(text, others)

    def paste(self) -> None:
        self._receive(QApplication.clipboard().mimeData() or QMimeData())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Paste comes here only if no field and no table has taken it."""
        self.paste() if event.matches(QKeySequence.StandardKey.Paste) else super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._receive(event.mimeData())

    def open_path(self, path: Path) -> None:
        for workspace in self.workspaces:
            if workspace.file.path and workspace.file.path.resolve() == path.resolve():
                self.tabs.setCurrentWidget(workspace)
                return
        try:
            document = load(path)
        except FileError as error:
            if not self._open_backup(path, error):
                tell_error(self, tr("The file could not be opened."), error.message)
        else:
            self.open_document(document, path)

    def _open_backup(self, path: Path, error: FileError) -> bool:
        try:
            backup = load(backup_of(path))
        except FileError:
            return False
        if isinstance(backup, SavedGame):
            return False
        news = tr(
            "{cause}. This is its backup, from the save before; saving replaces the file with it.", cause=error.message
        )
        self._add_unsaved(OpenFile(backup, path), news)
        return True

    def _add_unsaved(self, file: OpenFile, news: str) -> None:
        file.history.resetClean()
        workspace = Workspace(file, self.preferences)
        workspace.notify(news)
        self._add(workspace)

    def open_document(self, document: Document, path: Path | None = None) -> None:
        try:
            if isinstance(document, SavedGame):
                from hulldown_app.sandbox.live_game import LiveGame

                # With no path, so that saving its scenario can never replace the game.
                self._add(
                    Workspace(OpenFile(document.scenario, None), self.preferences, LiveGame.resumed(document), "play")
                )
            else:
                stage: Stage = "play" if isinstance(document, Campaign) and document.run else "edit"
                self._add(workspace := Workspace(OpenFile(document, path), self.preferences, stage=stage))
                if path:
                    workspace.offer_update(hulldown_scenarios.catalog().under(self._club_catalog()))
        except UserError as error:
            tell_error(self, tr("The file could not be opened."), FileError(path or "", error.message).message)
        else:
            self._remember(path)

    def replay(self, game: SavedGame) -> None:
        self.open_document(game)
        if self.workspace and (playing := self.workspace.playing):
            playing.bots = dict.fromkeys(range(len(game.scenario.sides)), "standard")
            playing.rewind()

    def _add(self, workspace: Workspace) -> None:
        workspace.save_wanted.connect(lambda: self.save(workspace))
        workspace.document_wanted.connect(self.open_document)
        workspace.replay_wanted.connect(self.replay)
        workspace.retitled.connect(self._retitle)
        index = self.tabs.addTab(workspace, "")
        close = button("✕", lambda: self.close_tab(self.tabs.indexOf(workspace)), "quiet", tr("Close"))
        close.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.tabs.tabBar().setTabButton(index, QTabBar.ButtonPosition.RightSide, close)
        self.tabs.setCurrentIndex(index)
        self._retitle()

    def _remember(self, path: Path | None) -> None:
        if path:
            self.preferences.remember(path)
            self.welcome.show_recent(self.preferences.recent)

    def save(self, workspace: Workspace, elsewhere: bool = False) -> bool:
        finish_typing()
        file = workspace.file
        path = (
            file.path if file.path and not elsewhere else ask_where(self, tr("Save as"), file.title, "json", file.path)
        )
        if path is None:
            return False
        try:
            file.save(path)
        except FileError as error:
            tell_error(self, tr("The file was not saved. Your work is still open."), error.message)
            return False
        self.watch.forget(file.key)
        self._remember(path)
        self._retitle()
        return True

    def _may_close(self, workspace: Workspace) -> bool:
        finish_typing()
        if not workspace.file.modified:
            return True
        self.tabs.setCurrentWidget(workspace)
        answer = ask_to_save(self, workspace.file.title)
        return answer == "discard" or (answer == "save" and self.save(workspace))

    def close_tab(self, index: int) -> None:
        page = self.tabs.widget(index)
        if isinstance(page, Workspace) and self._may_close(page):
            self.tabs.removeTab(index)
            self.watch.forget(page.file.key)
            page.deleteLater()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(all(map(self._may_close, self.workspaces)))
        if event.isAccepted():
            self.watch.stop()
            for job in self.findChildren(Job):  # or the program would wait for them
                job.cancel()
            self._recovery.close()

    def prefer(self, setting: str, value: str) -> None:
        finish_typing()
        current = self.tabs.currentIndex()
        setattr(self.preferences, setting, value)
        self._build(self.workspaces)
        self.tabs.setCurrentIndex(current)

    def open_manual(self) -> None:
        from hulldown_app.dialogs.manual import Manual

        Manual(self, self.workspace.topic if self.workspace else "start").show()

    def calculate_odds(self) -> None:
        from hulldown_app.sandbox.skirmish.calculator import Calculator

        Calculator(self, self.workspace.file.catalog if self.workspace else hulldown_scenarios.catalog()).show()

    def _retitle(self) -> None:
        for workspace in self.workspaces:
            file, index = workspace.file, self.tabs.indexOf(workspace)
            title = file.title if len(file.title) <= LONGEST_TAB else file.title[: LONGEST_TAB - 1] + "…"
            self.tabs.setTabText(index, literal(title) + " •" * file.modified)
            self.tabs.setTabToolTip(index, tooltip(str(file.path or tr("Not saved yet"))))
        self.setWindowTitle(f"{self.workspace.file.title} – Hulldown" if self.workspace else "Hulldown")
        for action in self._file_actions:
            action.setEnabled(self.workspace is not None)
