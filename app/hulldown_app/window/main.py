"""The window: its tabs, and the helpers that open, save and keep what is in them.

The editors and the sandbox are imported where they are first needed, which keeps the start quick.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale, QMimeData, QSettings, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QIcon, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QPushButton

import hulldown_scenarios
from hulldown_app.dialogs.questions import ask_to_open, dropped_paths, tell_error
from hulldown_app.games.kept_games import KeptGames
from hulldown_app.jobs import Job
from hulldown_app.preferences import Preferences, ViewSetting
from hulldown_app.recovery import Recovery
from hulldown_app.widgets.fields import finish_typing
from hulldown_app.widgets.focus_ring import follow_the_focus
from hulldown_app.widgets.language import speak, tr
from hulldown_app.widgets.pace import pace
from hulldown_app.widgets.painting import picture
from hulldown_app.widgets.theme import dress
from hulldown_app.window import drop_and_paste
from hulldown_app.window.autosave import Autosave
from hulldown_app.window.continuing import Continuer
from hulldown_app.window.game_keeper import GameKeeper
from hulldown_app.window.help_topics import answer_f1_in_dialogs, open_manual
from hulldown_app.window.home import HomePage
from hulldown_app.window.menus import fill_menus
from hulldown_app.window.opening import Opener
from hulldown_app.window.saving import Saver
from hulldown_app.window.tabs import FileTabs
from hulldown_app.window.workspace import Workspace
from hulldown_core.art.tanks import badge
from hulldown_core.documents import Campaign, CatalogFile, Design, Document
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.reader import FileError


class MainWindow(QMainWindow):
    """The Home page, and a workspace for each open file."""

    def __init__(self, settings: QSettings, home: Path) -> None:
        """`home` is the folder for the application's own files."""
        super().__init__()
        self.preferences = Preferences(settings, home)
        self.setWindowIcon(QIcon(picture(badge(), 64, 64)))
        room = self.screen().availableSize()
        self.resize(min(1440, room.width()), min(900, room.height() - 30))
        self.setAcceptDrops(True)
        self._kept_games = KeptGames(home / "games")
        self.opener = Opener(self)
        self.continuer = Continuer(self, self._kept_games)
        self.keeper = GameKeeper(self, self._kept_games, lambda: self.workspaces)
        self.saver = Saver(self)
        self._recovery = Recovery(home / "recovery")
        self.autosave = Autosave(self, self._recovery, lambda: self.workspaces)
        self.autosave.checked.connect(self._keep_games)
        self.autosave.checked.connect(self.preferences.club_catalog.refresh)
        self.keeper.continue_wanted.connect(lambda key: self.continuer.go_to(key, self.workspace))
        self.keeper.rescue_wanted.connect(self.saver.rescue)
        self.keeper.changed.connect(self.list_games)
        self.saver.saved.connect(self._saved)
        pace().choose(self.preferences.pace)
        pace().changed.connect(self._keep_pace)
        self._build([])
        for recovered in self._recovery.adopt_orphans():
            self.opener.open_recovered(recovered)

    def _build(self, reopened: list[Workspace]) -> None:
        """Makes every page afresh, as the preferences now are. Each takes over the work of the one before."""
        speak(self.preferences.language, self.preferences.unit)
        dress(self.preferences.theme)
        follow_the_focus()
        answer_f1_in_dialogs()
        self.setLocale(QLocale())
        self.tabs = FileTabs()
        self.tabs.close_wanted.connect(self.close_tab)
        self.home_page = self._make_home_page()
        self.tabs.addTab(self.home_page, tr("Home"))
        self._file_actions = fill_menus(self)
        for old in reopened:
            workspace = Workspace(old.file, self.preferences, old.stage)
            workspace.take_over(old)
            self.add(workspace)
        self.tabs.currentChanged.connect(self._tab_changed)
        self.setCentralWidget(self.tabs)
        self._tab_changed()

    def _keep_pace(self) -> None:
        self.preferences.pace = pace().chosen

    def _make_home_page(self) -> HomePage:
        page = HomePage()
        page.design_wanted.connect(self.open_document)
        page.game_wanted.connect(self.opener.play)
        page.lesson_wanted.connect(self.opener.teach)
        page.blank_wanted.connect(self.open_new)
        page.path_wanted.connect(self.open_path)
        page.browse_wanted.connect(self.browse)
        page.manual_wanted.connect(self.open_manual)
        page.import_wanted.connect(self.open_importer)
        page.games.chosen.connect(self.continuer.go_to)
        page.games.forgotten.connect(self.keeper.forget)
        page.show_recent(self.preferences.recent)
        return page

    @property
    def workspaces(self) -> list[Workspace]:
        return self.tabs.workspaces

    @property
    def workspace(self) -> Workspace | None:
        return self.tabs.workspace

    def _club_catalog(self) -> CatalogFile | None:
        try:
            return self.preferences.club_catalog.read()
        except FileError as error:
            tell_error(self, tr("The club's catalog could not be opened, so the bundled one is used."), error.message)
            return None

    def current_catalog(self) -> Catalog:
        return hulldown_scenarios.catalog().under(self._club_catalog())

    def open_new(self, blank: Design | Campaign) -> None:
        """With the club's rules and catalog."""
        self.open_document(self.preferences.club.start(blank, self._club_catalog(), hulldown_scenarios.catalog()))

    def open_new_catalog(self) -> None:
        """From the bundled one, which is easier to change than a blank page is to fill."""
        self.open_document(hulldown_scenarios.catalog().changed(name=""))

    def open_club_catalog(self) -> None:
        club = self.preferences.club_catalog
        try:
            club.make()
        except FileError as error:
            tell_error(self, tr("The file could not be opened."), error.message)
        else:
            self.open_path(club.path)

    def edit_club(self) -> None:
        from hulldown_app.editors.club_profile import ClubProfileDialog

        def keep() -> None:
            self.preferences.club = dialog.club

        dialog = ClubProfileDialog(self, self.preferences.club, self.current_catalog())
        dialog.accepted.connect(keep)
        dialog.open()

    def browse(self) -> None:
        if path := ask_to_open(self):
            self.open_paths([path])

    def open_paths(self, paths: Sequence[Path]) -> None:
        """Hulldown's own files open in tabs, and any others go to the importer together."""
        from hulldown_core.formats.importer import is_to_import

        others = [path for path in paths if is_to_import(path)]
        for path in paths:
            if path not in others:
                self.open_path(path)
        if others:
            self.open_importer(paths=others)

    def open_importer(self, text: str = "", paths: Sequence[Path] = ()) -> None:
        """It knows the names in the club's catalog, and in a catalog that is on show."""
        known = self.current_catalog()
        if self.workspace and isinstance(self.workspace.file.design, CatalogFile):
            known = known.under(self.workspace.file.design)
        drop_and_paste.offer_import(self, known, self.opener.open_unsaved, text, paths)

    def _receive(self, data: QMimeData) -> None:
        if self.workspace and drop_and_paste.taken_by_a_run(self.workspace, data):
            return
        if paths := dropped_paths(data):
            self.open_paths(paths)
        else:
            self.open_importer(data.text())

    def paste(self) -> None:
        self._receive(QApplication.clipboard().mimeData() or QMimeData())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A key comes here only if no field and no table has taken it."""
        focused = self.focusWidget()
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(focused, QPushButton):
            focused.click()  # outside a dialog, Qt takes only Space for that
        else:
            super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.source() is None and (event.mimeData().hasUrls() or event.mimeData().hasText()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self._receive(event.mimeData())

    def open_path(self, path: Path) -> None:
        self.opener.open_path(path)

    def open_document(self, document: Document, path: Path | None = None) -> None:
        self.opener.open_document(document, path)

    def add(self, workspace: Workspace) -> None:
        workspace.save_wanted.connect(partial(self.saver.save, workspace))
        workspace.game_save_wanted.connect(partial(self.saver.save_game, workspace))
        workspace.game_leaving.connect(partial(self.keeper.put_aside, workspace))
        workspace.play_opened.connect(partial(self.continuer.offer, workspace))
        workspace.document_wanted.connect(self.open_document)
        workspace.trial_wanted.connect(self.opener.play)
        workspace.replay_wanted.connect(self.opener.replay)
        workspace.retitled.connect(self._retitle)
        self.tabs.add(workspace)
        self.continuer.restore_battles(workspace.file)
        self.tabs.setCurrentWidget(workspace)
        self._retitle()

    def remember(self, path: Path | None) -> None:
        if path:
            self.preferences.remember(path)
            self.home_page.show_recent(self.preferences.recent)

    def _saved(self, path: Path) -> None:
        self.autosave.check_files()
        self.remember(path)
        self._retitle()
        saved = self.tabs.showing(path)
        if saved and isinstance(saved.file.design, CatalogFile):
            current = hulldown_scenarios.catalog().under(self.preferences.club_catalog.entries).under(saved.file.design)
            for workspace in self.workspaces:
                workspace.updates.offer(current)

    def _keep_games(self) -> None:
        self.keeper.keep_all()
        if self.workspace:
            self.keeper.make_room(self.workspace)

    def list_games(self) -> None:
        if self.workspace is None:
            self.home_page.games.display(self._kept_games.notes())

    def _tab_changed(self) -> None:
        self._retitle()
        self.keeper.keep_all()
        self.list_games()

    def _may_close(self, workspace: Workspace) -> bool:
        finish_typing()
        if workspace.file.modified:
            self.tabs.setCurrentWidget(workspace)
        return workspace.may_leave() and self.saver.may_close(workspace.file) and self.keeper.may_close(workspace)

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

    def open_manual(self, page: str = "") -> None:
        open_manual(self, page)

    def calculate_odds(self) -> None:
        from hulldown_app.sandbox.skirmish.calculator import Calculator

        catalog = self.workspace.file.catalog if self.workspace else hulldown_scenarios.catalog()
        Calculator(self, catalog).show()

    def _retitle(self) -> None:
        self.tabs.retitle()
        self.setWindowTitle(f"{self.workspace.file.title} – Hulldown" if self.workspace else "Hulldown")
        for action in self._file_actions:
            action.setEnabled(self.workspace is not None)
