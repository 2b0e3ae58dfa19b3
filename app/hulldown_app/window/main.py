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
from hulldown_app.preferences import Preferences, ViewSetting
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
from hulldown_core.documents import Campaign, CatalogFile, Design, Document, Editable, SavedGame
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.reader import FileError, load
from hulldown_core.documents.writer import backup_of
from hulldown_core.text import UserError

LONGEST_TAB = 36


class MainWindow(QMainWindow):
    """The Home page, and a workspace for each open file."""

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
        self.autosave = Autosave(self, self._recovery, lambda: self.workspaces)
        for recovered in self._recovery.adopt_orphans():
            file = OpenFile(recovered.design, recovered.path, recovered.key)
            self._add_unsaved(file, tr("Hulldown did not close properly. This is your unsaved work."))

    def _build(self, reopened: list[Workspace]) -> None:
        """Makes every page afresh, as the preferences now are. The files, their undo and their games carry over."""
        speak(self.preferences.language, self.preferences.unit)
        dress(self.preferences.theme)
        self.setLocale(QLocale())
        self.tabs = QTabWidget()
        self.home_page = HomePage()
        self.home_page.design_wanted.connect(self.open_document)
        self.home_page.blank_wanted.connect(self.open_new)
        self.home_page.path_wanted.connect(self.open_path)
        self.home_page.browse_wanted.connect(self.browse)
        self.home_page.manual_wanted.connect(self.open_manual)
        self.home_page.import_wanted.connect(self.open_importer)
        self.home_page.show_recent(self.preferences.recent)
        self.tabs.addTab(self.home_page, tr("Home"))
        self._file_actions = fill_menus(self)
        for old in reopened:
            self._add(Workspace(old.file, self.preferences, old.game, old.stage))
        self.tabs.currentChanged.connect(self._retitle)
        self.setCentralWidget(self.tabs)
        self._retitle()

    @property
    def workspaces(self) -> list[Workspace]:
        pages = [self.tabs.widget(index) for index in range(self.tabs.count())]
        return [page for page in pages if isinstance(page, Workspace)]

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

    def _current_catalog(self) -> Catalog:
        return hulldown_scenarios.catalog().under(self._club_catalog())

    def open_new(self, blank: Design | Campaign) -> None:
        """With the club's rules and catalog."""
        self.open_document(self.preferences.club.start(blank, self._club_catalog(), hulldown_scenarios.catalog()))

    def open_new_catalog(self) -> None:
        """From the bundled one, which is easier to change than a blank page is to fill."""
        self.open_document(hulldown_scenarios.catalog().changed(name=""))

    def edit_club(self) -> None:
        from hulldown_app.editors.club_profile import ClubProfileDialog

        def keep() -> None:
            self.preferences.club = dialog.club

        dialog = ClubProfileDialog(self, self.preferences.club)
        dialog.accepted.connect(keep)
        dialog.open()

    def browse(self) -> None:
        path = ask_to_open(self)
        if path is None:
            return
        if drop_and_paste.is_ours(path):
            self.open_path(path)
        else:
            self.open_importer(paths=[path])

    def open_importer(self, text: str = "", paths: Sequence[Path] = ()) -> None:
        """It knows the names in the club's catalog, and in a catalog that is on show."""
        known = self._current_catalog()
        if self.workspace and isinstance(self.workspace.file.design, CatalogFile):
            known = known.under(self.workspace.file.design)
        drop_and_paste.offer_import(self, known, self._add_unsaved, text, paths)

    def _receive(self, data: QMimeData) -> None:
        received = drop_and_paste.sort_out(data)
        for path in received.to_open:
            self.open_path(path)
        if received.to_import or not received.to_open:
            self.open_importer(received.text, received.to_import)

    def paste(self) -> None:
        self._receive(QApplication.clipboard().mimeData() or QMimeData())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Paste comes here only if no field and no table has taken it."""
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        else:
            super().keyPressEvent(event)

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
        notice = tr(
            "{cause}. This is its backup, from the save before; saving replaces the file with it.", cause=error.message
        )
        self._add_unsaved(OpenFile(backup, path), notice)
        return True

    def _add_unsaved(self, file: OpenFile, notice: str) -> None:
        file.history.resetClean()
        workspace = Workspace(file, self.preferences)
        workspace.notify(notice)
        self._add(workspace)

    def open_document(self, document: Document, path: Path | None = None) -> None:
        try:
            if isinstance(document, SavedGame):
                self._open_game(document)
            else:
                self._open_design(document, path)
        except UserError as error:
            tell_error(self, tr("The file could not be opened."), FileError(path or "", error.message).message)
        else:
            self._remember(path)

    def _open_game(self, saved: SavedGame) -> None:
        from hulldown_app.sandbox.live_game import LiveGame

        file = OpenFile(saved.scenario, None)  # with no path, so that saving it can never replace the game
        self._add(Workspace(file, self.preferences, LiveGame.resumed(saved), "play"))

    def _open_design(self, design: Editable, path: Path | None) -> None:
        stage: Stage = "play" if isinstance(design, Campaign) and design.run else "edit"
        workspace = Workspace(OpenFile(design, path), self.preferences, stage=stage)
        self._add(workspace)
        if path:
            workspace.offer_update(self._current_catalog())

    def replay(self, saved: SavedGame) -> None:
        """Opens a game between bots at its start."""
        self.open_document(saved)
        game = self.workspace.game if self.workspace else None
        if game:
            game.bots = dict.fromkeys(range(len(saved.scenario.sides)), "standard")
            game.rewind()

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
            self.home_page.show_recent(self.preferences.recent)

    def save(self, workspace: Workspace, elsewhere: bool = False) -> bool:
        """Returns whether it was saved."""
        finish_typing()
        file = workspace.file
        path = file.path
        if path is None or elsewhere:
            path = ask_where(self, tr("Save as"), file.title, "json", file.path)
        if path is None:
            return False
        try:
            file.save(path)
        except FileError as error:
            tell_error(self, tr("The file was not saved. Your work is still open."), error.message)
            return False
        self.autosave.forget(file.key)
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
            self.autosave.forget(page.file.key)
            page.deleteLater()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(all(map(self._may_close, self.workspaces)))
        if event.isAccepted():
            self.autosave.stop()
            for job in self.findChildren(Job):  # or the program would wait for them
                job.cancel()
            self._recovery.close()

    def prefer(self, setting: ViewSetting, value: str) -> None:
        """Changes a preference that every page depends on."""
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

        catalog = self.workspace.file.catalog if self.workspace else hulldown_scenarios.catalog()
        Calculator(self, catalog).show()

    def _retitle(self) -> None:
        for workspace in self.workspaces:
            index = self.tabs.indexOf(workspace)
            self.tabs.setTabText(index, _tab_text(workspace.file))
            self.tabs.setTabToolTip(index, tooltip(str(workspace.file.path or tr("Not saved yet"))))
        self.setWindowTitle(f"{self.workspace.file.title} – Hulldown" if self.workspace else "Hulldown")
        for action in self._file_actions:
            action.setEnabled(self.workspace is not None)


def _tab_text(file: OpenFile) -> str:
    title = file.title
    if len(title) > LONGEST_TAB:
        title = title[: LONGEST_TAB - 1] + "…"
    if file.modified:
        title += " •"
    return literal(title)
