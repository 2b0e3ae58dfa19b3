"""One open file's tab, with its path from Edit through Play and Balance to Print."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal, TypeAlias

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, frame, label, row
from hulldown_app.widgets.fields import finish_typing
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents import Campaign, CatalogFile, PlatoonFile, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.reader import FileError
from hulldown_core.editing.catalog_updates import differences, updated

if TYPE_CHECKING:
    from hulldown_app.sandbox.live_game import LiveGame

Stage: TypeAlias = Literal["edit", "play", "lab", "print"]


class Workspace(QWidget):
    save_wanted = Signal()
    retitled = Signal()
    document_wanted = Signal(object)
    replay_wanted = Signal(object)

    def __init__(
        self, file: OpenFile, preferences: Preferences, playing: "LiveGame | None" = None, stage: Stage = "edit"
    ) -> None:
        super().__init__()
        self.file = file
        self.stage = stage
        self.pages: dict[Stage, QWidget] = {}
        self._preferences, self._playing = preferences, playing
        self._stack = QStackedWidget()
        names: dict[Stage, str] = {"edit": tr("Edit"), "play": tr("Play"), "lab": tr("Balance"), "print": tr("Print")}
        if isinstance(file.design, PlatoonFile | CatalogFile):
            del names["play"], names["lab"]
        self.buttons: dict[Stage, QPushButton] = {}
        path = row(spacing=4)
        for name, text in names.items():
            if self.buttons:
                path.addWidget(label("›", "muted"))
            self.buttons[name] = button(text, partial(self.go, name), "stage")
            self.buttons[name].setCheckable(True)
            path.addWidget(self.buttons[name])
        self._undo, self._redo = button(tr("Undo"), self.undo, "quiet"), button(tr("Redo"), self.redo, "quiet")
        share = button(tr("Share…"), self.share)
        self._editing = frame(row(self._undo, self._redo, share, button(tr("Save"), self.save_wanted.emit), spacing=4))
        bar = row(path, STRETCH, self._editing)
        bar.setContentsMargins(10, 5, 10, 5)
        self._notice = Placeholder()
        self._notice.hide()
        self.setLayout(column(frame(bar, "bar"), self._notice, self._stack, spacing=0, grow=2))
        file.changed.connect(self.retitled)
        # Queued, because the stack also signals while it is being destroyed.
        file.history.cleanChanged.connect(self._cleanliness_changed, Qt.ConnectionType.QueuedConnection)
        file.history.indexChanged.connect(self._enable, Qt.ConnectionType.QueuedConnection)
        self.go(stage)

    @property
    def playing(self) -> "LiveGame | None":
        return getattr(self.pages.get("play"), "playing", self._playing)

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

    def go(self, stage: Stage) -> None:
        """Each page is made when it is first wanted."""
        if stage not in self.buttons:
            return
        finish_typing()
        if stage not in self.pages:
            self.pages[stage] = self._make(stage)
            self._stack.addWidget(self.pages[stage])
        self.stage = stage
        self._stack.setCurrentWidget(self.pages[stage])
        self._editing.setVisible(stage != "play" or isinstance(self.file.design, Campaign))
        for name, step in self.buttons.items():
            step.setChecked(name == stage)
        self._enable()

    def _make(self, stage: Stage) -> QWidget:
        """Each page's modules load on first use, which keeps the start quick."""
        if stage == "print":
            from hulldown_app.printing.page import PrintPage

            return PrintPage(self.file, self._preferences)
        if stage == "lab":
            from hulldown_app.campaigns.lab import CampaignLab
            from hulldown_app.lab.mission import MissionLab

            lab = (CampaignLab if isinstance(self.file.design, Campaign) else MissionLab)(self.file, self._preferences)
            lab.document_wanted.connect(self.document_wanted)
            lab.replay_wanted.connect(self.replay_wanted)
            return lab
        if isinstance(self.file.design, Campaign):
            from hulldown_app.campaigns.design.page import DesignPage
            from hulldown_app.campaigns.run.page import RunPage

            if stage == "edit":
                return DesignPage(self.file, self._preferences)
            run = RunPage(self.file, self._preferences)
            run.currentChanged.connect(self._enable)
            run.pack_wanted.connect(self._print_tonight)
            return run
        if stage == "play":
            from hulldown_app.sandbox.play_page import PlayPage

            return PlayPage(self.file, self._playing)
        from hulldown_app.editors import editor_for

        return editor_for(self.file, self._preferences)

    def _print_tonight(self) -> None:
        from hulldown_app.printing.page import PrintPage

        self.go("print")
        if isinstance(page := self.pages["print"], PrintPage):
            page.picker.pick_tonight()

    def share(self) -> None:
        from hulldown_app.import_export.export_dialog import ExportDialog

        finish_typing()
        page = self.pages[self.stage]
        file = getattr(page, "opened", self.file) if getattr(page, "guest", None) else self.file  # a campaign's mission
        if isinstance(file.design, Campaign):
            self.notify(tr("Open one of its missions to share that, or print the campaign."))
        else:
            ExportDialog(self, file).open()

    def notify(self, news: str, *actions: QPushButton) -> None:
        """A bar above the page, which interrupts nothing."""
        dismiss = button("✕", self._notice.hide, "quiet", tr("Dismiss"))
        self._notice.hold(frame(row(label(news, wrap=True), *actions, dismiss, margin=6, grow=0), "notice"))
        self._notice.show()

    def offer_reload(self) -> None:
        news = tr("Another program has changed or removed this file. Saving keeps what you see here.")
        self.notify(news, button(tr("Reload"), self._reload))

    def offer_update(self, current: Catalog) -> None:
        """The file keeps its own figures unless the user takes the catalog's."""
        design = self.file.design
        if isinstance(design, PlatoonFile | SkirmishScenario | Campaign) and (
            found := differences(design.catalog, current)
        ):
            news = tr("{n} {n:entry|entries} in this file {n:differs|differ} from the catalog.", n=len(found))
            self.notify(news, button(tr("Review…"), lambda: self._review(current)))

    def _review(self, current: Catalog) -> None:
        design = self.file.design
        if isinstance(design, PlatoonFile | SkirmishScenario | Campaign) and (carried := design.catalog):
            from hulldown_app.editors.catalog.update_dialog import UpdateDialog

            dialog = UpdateDialog(self, differences(carried, current), current)
            dialog.accepted.connect(
                lambda: self.file.edit(
                    tr("Update the figures"), design.changed(catalog=updated(carried, dialog.ticked))
                )
            )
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
        self._step(self.file.history.undo, lambda game: game.back())

    def redo(self) -> None:
        self._step(self.file.history.redo, lambda game: game.forward())

    def _step(self, in_file: Callable[[], None], in_game: Callable[["LiveGame"], None]) -> None:
        """In the sandbox or a refit, undo steps through that and leaves the file alone."""
        finish_typing()
        if stepper := getattr(self.pages[self.stage], "stepper", None):
            in_game(stepper)
        elif self.stage != "play" or isinstance(self.file.design, Campaign):
            in_file()

    def _cleanliness_changed(self, clean: bool) -> None:
        self.retitled.emit()
        if clean:
            self._notice.hide()

    def _enable(self) -> None:
        history = self.file.history
        stepping = getattr(self.pages.get(self.stage), "stepper", None) is not None
        for step, possible, what in (
            (self._undo, history.canUndo(), history.undoText()),
            (self._redo, history.canRedo(), history.redoText()),
        ):
            step.setEnabled(possible or stepping)
            step.setToolTip("" if stepping else what)
