"""One open file's tab, with its path from Edit through Play and Balance to Print."""

from functools import partial
from typing import TYPE_CHECKING, Literal, Protocol, TypeAlias

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QPushButton, QStackedWidget, QWidget

from hulldown_app.campaigns.host_page import HostPage
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, frame, label, row
from hulldown_app.widgets.fields import finish_typing
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents import Campaign, CatalogFile, PlatoonFile
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.reader import FileError
from hulldown_core.editing.catalog_updates import differences, updated

if TYPE_CHECKING:
    from hulldown_app.sandbox.live_game import LiveGame
    from hulldown_app.sandbox.play_page import PlayPage

Stage: TypeAlias = Literal["edit", "play", "lab", "print"]


class Stepper(Protocol):
    """What Undo and Redo step through in place of the file's history: a game, or a refit."""

    def back(self) -> None: ...

    def forward(self) -> None: ...


class SteppingPage(Protocol):
    """A page of the Play stage, which may have a stepper on show."""

    @property
    def stepper(self) -> Stepper | None: ...


class Workspace(QWidget):
    """A bar of stages above one page for each. A page is made, and its modules load, when it is first wanted."""

    save_wanted = Signal()
    retitled = Signal()
    document_wanted = Signal(object)
    replay_wanted = Signal(object)

    def __init__(
        self, file: OpenFile, preferences: Preferences, game: "LiveGame | None" = None, stage: Stage = "edit"
    ) -> None:
        super().__init__()
        self.file = file
        self.stage = stage
        self.pages: dict[Stage, QWidget] = {}
        self.buttons: dict[Stage, QPushButton] = {}
        self._preferences = preferences
        self._game_to_resume = game
        self._play_page: SteppingPage | None = None
        self._sandbox: PlayPage | None = None  # the Play page again, if the file is a scenario

        self._undo = button(tr("Undo"), self.undo, "quiet")
        self._redo = button(tr("Redo"), self.redo, "quiet")
        share = button(tr("Share…"), self.share)
        save = button(tr("Save"), self.save_wanted.emit)
        self._file_buttons = frame(row(self._undo, self._redo, share, save, spacing=4))
        bar = row(self._stage_buttons(), STRETCH, self._file_buttons)
        bar.setContentsMargins(10, 5, 10, 5)
        self._notice = Placeholder()
        self._notice.hide()
        self._stack = QStackedWidget()
        self.setLayout(column(frame(bar, "bar"), self._notice, self._stack, spacing=0, grow=2))

        file.changed.connect(self.retitled)
        # Queued, because the undo stack also signals while it is being destroyed.
        file.history.cleanChanged.connect(self._cleanliness_changed, Qt.ConnectionType.QueuedConnection)
        file.history.indexChanged.connect(self._update_undo_buttons, Qt.ConnectionType.QueuedConnection)
        self.go(stage)

    def _stage_buttons(self) -> QLayout:
        names: dict[Stage, str] = {"edit": tr("Edit"), "play": tr("Play"), "lab": tr("Balance"), "print": tr("Print")}
        if isinstance(self.file.design, PlatoonFile | CatalogFile):
            del names["play"], names["lab"]
        layout = row(spacing=4)
        for stage, name in names.items():
            if self.buttons:
                layout.addWidget(label("›", "muted"))
            self.buttons[stage] = button(name, partial(self.go, stage), "stage")
            self.buttons[stage].setCheckable(True)
            layout.addWidget(self.buttons[stage])
        return layout

    @property
    def game(self) -> "LiveGame | None":
        """The game of this scenario that is under way, if there is one."""
        return self._sandbox.game if self._sandbox else self._game_to_resume

    @property
    def topic(self) -> str:
        """The page of the manual for what is on show."""
        design = self.file.design
        if self.stage == "print":
            return "printing"
        if isinstance(design, PlatoonFile | CatalogFile):
            return "platoons"
        running = self.stage == "play" and isinstance(design, Campaign)
        return "missions" if self.stage == "edit" or running else "sandbox"

    @property
    def _edits_the_file(self) -> bool:
        """A game leaves its scenario alone, but a run is part of its campaign."""
        return self.stage != "play" or isinstance(self.file.design, Campaign)

    @property
    def _stepper(self) -> Stepper | None:
        if self.stage == "play" and self._play_page:
            return self._play_page.stepper
        return None

    def go(self, stage: Stage) -> None:
        if stage not in self.buttons:
            return
        finish_typing()
        if stage not in self.pages:
            self.pages[stage] = self._make_page(stage)
            self._stack.addWidget(self.pages[stage])
        self.stage = stage
        self._stack.setCurrentWidget(self.pages[stage])
        self._file_buttons.setVisible(self._edits_the_file)
        for name, stage_button in self.buttons.items():
            stage_button.setChecked(name == stage)
        self._update_undo_buttons()

    def _make_page(self, stage: Stage) -> QWidget:
        is_campaign = isinstance(self.file.design, Campaign)
        match stage:
            case "edit":
                return self._make_design_page() if is_campaign else self._make_editor()
            case "play":
                return self._make_run_page() if is_campaign else self._make_sandbox()
            case "lab":
                return self._make_lab()
            case "print":
                return self._make_print_page()

    def _make_editor(self) -> QWidget:
        from hulldown_app.editors import editor_for

        return editor_for(self.file, self._preferences)

    def _make_design_page(self) -> QWidget:
        from hulldown_app.campaigns.design.page import DesignPage

        return DesignPage(self.file, self._preferences)

    def _make_sandbox(self) -> QWidget:
        from hulldown_app.sandbox.play_page import PlayPage

        page = PlayPage(self.file, self._game_to_resume)
        self._play_page = self._sandbox = page
        return page

    def _make_run_page(self) -> QWidget:
        from hulldown_app.campaigns.run.page import RunPage

        page = RunPage(self.file, self._preferences)
        page.currentChanged.connect(self._update_undo_buttons)
        page.pack_wanted.connect(self._print_tonight)
        self._play_page = page
        return page

    def _make_lab(self) -> QWidget:
        from hulldown_app.campaigns.lab import CampaignLab
        from hulldown_app.lab.mission import MissionLab

        kind = CampaignLab if isinstance(self.file.design, Campaign) else MissionLab
        lab = kind(self.file, self._preferences)
        lab.document_wanted.connect(self.document_wanted)
        lab.replay_wanted.connect(self.replay_wanted)
        return lab

    def _make_print_page(self) -> QWidget:
        from hulldown_app.printing.page import PrintPage

        return PrintPage(self.file, self._preferences)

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
        if isinstance(file.design, Campaign):
            self.notify(tr("Open one of its missions to share that, or print the campaign."))
        else:
            ExportDialog(self, file).open()

    def notify(self, notice: str, *actions: QPushButton) -> None:
        """A bar above the page, which interrupts nothing."""
        dismiss = button("✕", self._notice.hide, "quiet", tr("Dismiss"))
        self._notice.hold(frame(row(label(notice, wrap=True), *actions, dismiss, margin=6, grow=0), "notice"))
        self._notice.show()

    def offer_reload(self) -> None:
        notice = tr("Another program has changed or removed this file. Saving keeps what you see here.")
        self.notify(notice, button(tr("Reload"), self._reload))

    @property
    def _carried_catalog(self) -> Catalog | None:
        design = self.file.design
        return None if isinstance(design, CatalogFile) else design.catalog

    def offer_update(self, current: Catalog) -> None:
        """The file keeps its own figures unless the user takes the catalog's."""
        if found := differences(self._carried_catalog, current):
            notice = tr("{n} {n:entry|entries} in this file {n:differs|differ} from the catalog.", n=len(found))
            self.notify(notice, button(tr("Review…"), lambda: self._review(current)))

    def _review(self, current: Catalog) -> None:
        from hulldown_app.editors.catalog.update_dialog import UpdateDialog

        design = self.file.design
        carried = self._carried_catalog
        if carried is None:
            return

        def update() -> None:
            self.file.edit(tr("Update the figures"), design.changed(catalog=updated(carried, dialog.ticked)))

        dialog = UpdateDialog(self, differences(carried, current), current)
        dialog.accepted.connect(update)
        dialog.finished.connect(self._notice.hide)
        dialog.open()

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
