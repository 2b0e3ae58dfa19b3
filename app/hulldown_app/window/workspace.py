"""One open file's tab, with its path from Edit through Play and Balance to Print."""

from functools import partial
from typing import TYPE_CHECKING, Protocol, Self

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QPushButton, QStackedWidget, QWidget

from hulldown_app.campaigns.host_page import HostPage
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import STRETCH, button, column, frame, label, row
from hulldown_app.widgets.fields import NameField, ProseField, finish_typing
from hulldown_app.widgets.language import tr, words
from hulldown_app.window import stages
from hulldown_app.window.notice_bar import NoticeBar
from hulldown_app.window.stages import Stage
from hulldown_app.window.update_offer import UpdateOffer
from hulldown_core.documents import Campaign, CatalogFile, Editable, PlatoonFile
from hulldown_core.documents.disk import is_same_file
from hulldown_core.documents.reader import FileError

if TYPE_CHECKING:
    from hulldown_app.campaigns.run.page import RunPage
    from hulldown_app.games.live_game import LiveGame
    from hulldown_app.sandbox.play_page import PlayPage


class Stepper(Protocol):
    """What Undo and Redo step through in place of the file's history: a game, or a refit."""

    def back(self) -> None: ...

    def forward(self) -> None: ...


class Workspace(QWidget):
    """A bar of stages above one page for each, which is made when it is first wanted."""

    save_wanted = Signal()
    retitled = Signal()
    document_wanted = Signal(object)
    replay_wanted = Signal(object)
    trial_wanted = Signal(object)  # of a platoon
    play_opened = Signal()
    game_leaving = Signal(object)
    game_save_wanted = Signal(object)

    def __init__(self, file: OpenFile, preferences: Preferences, stage: Stage = "edit") -> None:
        super().__init__()
        self.file = file
        file.club = preferences.club_catalog
        self.stage = stage
        self.pages: dict[Stage, QWidget] = {}
        self.buttons: dict[Stage, QPushButton] = {}
        self._preferences = preferences
        self._play_page: PlayPage | RunPage | None = None

        self._undo = button(tr("Undo"), self.undo, "quiet")
        self._redo = button(tr("Redo"), self.redo, "quiet")
        share = button(tr("Share…"), self.share)
        save = button(tr("Save"), self.save_wanted.emit)
        self._file_buttons = frame(row(self._undo, self._redo, share, save, spacing=4))
        bar = row(self._stage_buttons(), STRETCH, self._file_buttons)
        if isinstance(file.design, PlatoonFile):
            tip = tr("Play it against the computer, on a dealt table, against an enemy of the same points.")
            bar.insertSpacing(1, 16)
            bar.insertWidget(2, button(tr("Try this list"), self._try_list, tip=tip))
        bar.setContentsMargins(10, 5, 10, 5)
        self._notice = NoticeBar()
        self.updates = UpdateOffer(file, preferences.club_catalog)
        self.game_notice = NoticeBar()  # about the game on show, and gone when that is
        self._stack = QStackedWidget()
        notices = self._notice, self.updates, self.game_notice
        self.setLayout(column(frame(bar, "bar"), *notices, self._stack, spacing=0, grow=4))

        file.changed.connect(self.retitled)
        file.lab_wanted.connect(self._open_lab)
        preferences.club_catalog.changed.connect(self._follow_club)
        file.games.leaving.connect(self.game_leaving)
        file.games.save_wanted.connect(self.game_save_wanted)
        # Queued, because the undo stack also signals while it is being destroyed.
        file.history.cleanChanged.connect(self._cleanliness_changed, Qt.ConnectionType.QueuedConnection)
        file.history.indexChanged.connect(self._update_undo_buttons, Qt.ConnectionType.QueuedConnection)
        self.go(stage)

    def _stage_buttons(self) -> QLayout:
        names: dict[Stage, str] = {"edit": tr("Edit"), "play": tr("Play"), "lab": tr("Balance"), "print": tr("Print")}
        if isinstance(self.file.design, PlatoonFile | CatalogFile):
            del names["play"]
        if isinstance(self.file.design, CatalogFile):
            del names["lab"]
        layout = row(spacing=4)
        for stage, name in names.items():
            if self.buttons:
                layout.addWidget(label("›", "muted"))
            self.buttons[stage] = button(name, partial(self.go, stage), "stage")
            self.buttons[stage].setCheckable(True)
            layout.addWidget(self.buttons[stage])
        return layout

    @property
    def game_on_show(self) -> "LiveGame | None":
        return self._play_page.game if self._play_page and self.stage == "play" else None

    @property
    def _edits_the_file(self) -> bool:
        """A game leaves its scenario alone, but a run is part of its campaign."""
        is_run = isinstance(self.file.design, Campaign) and self.game_on_show is None
        return self.stage != "play" or is_run

    @property
    def _stepper(self) -> Stepper | None:
        if self.stage == "play" and self._play_page:
            return self._play_page.stepper
        return None

    def design_as_typed(self) -> Editable:
        """With the text that is still being typed in an editor, which goes on undisturbed."""
        editor = self.pages.get("edit")
        field = editor.focusWidget() if editor else None
        if isinstance(field, NameField | ProseField):
            return self.file.tried(field.report_draft)
        return self.file.design

    def go(self, stage: Stage) -> None:
        if stage not in self.buttons:
            return
        finish_typing()
        is_new = stage not in self.pages
        self._stack.setCurrentWidget(self._page(stage))
        self.stage = stage
        for name, stage_button in self.buttons.items():
            stage_button.setChecked(name == stage)
        self._page_changed()
        if is_new and stage == "play":
            self.play_opened.emit()

    def show_game(self, game: "LiveGame") -> None:
        """In place of the file's game of the same pairing, unless it is that one."""
        self.file.games.hold(game)
        self._page("play")
        assert self._play_page is not None
        self._play_page.show_game(game)
        if self.stage != "play":
            self.go("play")

    def may_leave(self) -> bool:
        """It asks if a page holds work that is neither in the file nor kept."""
        return self._play_page is None or self._play_page.may_leave()

    def take_over(self, old: Self) -> None:
        """Takes up all that is half done in the workspace that this one replaces."""
        for stage, page in old.pages.items():
            if stage == old.stage or isinstance(page, stages.Successor):
                stages.hand_over(page, self._page(stage))
        if self.file.overtaken:
            self.offer_reload()

    def _page(self, stage: Stage) -> QWidget:
        if stage not in self.pages:
            self.pages[stage] = self._make_page(stage)
            self._stack.addWidget(self.pages[stage])
        return self.pages[stage]

    def _page_changed(self) -> None:
        self._file_buttons.setVisible(self._edits_the_file)
        self.game_notice.hide()
        self._update_undo_buttons()

    def _make_page(self, stage: Stage) -> QWidget:
        match stage:
            case "edit":
                return stages.edit_page(self.file, self._preferences)
            case "play":
                return self._make_play_page()
            case "lab" if isinstance(self.file.design, PlatoonFile):
                return stages.platoon_lab_page(self.file)
            case "lab":
                lab = stages.lab_page(self.file, self._preferences)
                lab.document_wanted.connect(self.document_wanted)
                lab.replay_wanted.connect(self.replay_wanted)
                return lab
            case "print":
                return stages.print_page(self.file, self._preferences)

    def _make_play_page(self) -> QWidget:
        if not isinstance(self.file.design, Campaign):
            self._play_page = stages.sandbox_page(self.file)
            return self._play_page
        page = self._play_page = stages.run_page(self.file, self._preferences)
        page.currentChanged.connect(self._page_changed)
        page.notified.connect(self.notify)
        page.pack_wanted.connect(self._print_tonight)
        page.share_wanted.connect(self.share)
        return page

    def _try_list(self) -> None:
        finish_typing()
        self.trial_wanted.emit(self.file.design)

    def _open_lab(self, mission_id: str) -> None:
        from hulldown_app.campaigns.lab import CampaignLab

        if isinstance(page := self._page("lab"), CampaignLab):
            page.test_mission(next(mission for mission in page.campaign.missions if mission.id == mission_id))
        self.go("lab")

    def _print_tonight(self) -> None:
        from hulldown_app.printing.page import PrintPage

        self.go("print")
        if isinstance(page := self.pages["print"], PrintPage):
            page.contents.pick_tonight()

    def share(self) -> None:
        from hulldown_app.import_export.export_dialog import ExportDialog

        finish_typing()
        page = self.pages[self.stage]
        file = page.file_to_share if isinstance(page, HostPage) else self.file
        ExportDialog(self, file).open()

    def notify(self, notice: str, *actions: QPushButton) -> None:
        self._notice.say(notice, *actions)

    def offer_reload(self, notice: str = "") -> None:
        notice = notice or tr("Another program has changed or removed this file. Saving keeps what you see here.")
        self.notify(notice, button(tr("Reload"), self._reload))

    def _follow_club(self) -> None:
        """If this is the club's catalog, it shows what was saved to it from another tab."""
        file = self.file
        is_the_clubs = file.path and is_same_file(file.path, self._preferences.club_catalog.path)
        if is_the_clubs and file.overtaken and not file.modified:
            self._reload()

    def _reload(self) -> None:
        try:
            self.file.reload()
        except FileError as error:
            self.notify(words(error.message))
        else:
            self._notice.hide()

    def undo(self) -> None:
        finish_typing()
        if self._stepper:
            self._stepper.back()
        elif self._edits_the_file:
            self.file.history.undo()

    def redo(self) -> None:
        finish_typing()
        if self._stepper:
            self._stepper.forward()
        elif self._edits_the_file:
            self.file.history.redo()

    def _cleanliness_changed(self, clean: bool) -> None:
        self.retitled.emit()
        if clean:
            self._notice.hide()

    def _update_undo_buttons(self) -> None:
        history = self.file.history
        stepping = self._stepper is not None
        self._undo.setEnabled(stepping or history.canUndo())
        self._redo.setEnabled(stepping or history.canRedo())
        self._undo.setToolTip("" if stepping else history.undoText())
        self._redo.setToolTip("" if stepping else history.redoText())
