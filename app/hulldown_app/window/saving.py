"""Saving a file or a game, with the questions that go before it."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from hulldown_app.dialogs.questions import ask_to_save, ask_where, confirm, tell_error
from hulldown_app.file_signature import Signature, signature_of
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.fields import finish_typing
from hulldown_app.widgets.language import tr
from hulldown_app.window.workspace import Workspace
from hulldown_core.documents import SavedGame
from hulldown_core.documents.reader import FileError
from hulldown_core.documents.writer import save

if TYPE_CHECKING:
    from hulldown_app.games.live_game import LiveGame


class Saver(QObject):
    """Asks where if it must, writes, and tells of any failure."""

    saved = Signal(object)  # the path

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window

    def save(self, workspace: Workspace, elsewhere: bool = False) -> None:
        """Saves what is on show: a game, or else the file."""
        if game := workspace.game_on_show:
            self.save_game(workspace, game, elsewhere)
        else:
            self.save_file(workspace.file, elsewhere)

    def save_file(self, file: OpenFile, elsewhere: bool = False) -> bool:
        """Returns whether it was saved."""
        finish_typing()
        path = file.path
        if path is None or elsewhere:
            path = ask_where(self._window, tr("Save as"), file.title, "json", file.path)
        elif not self._may_replace(path, file.based_on):
            return False
        if path is None:
            return False
        try:
            file.save(path)
        except FileError as error:
            self._tell_failure(error)
            return False
        self.saved.emit(path)
        return True

    def save_game(self, workspace: Workspace, game: "LiveGame", elsewhere: bool = True) -> None:
        finish_typing()
        own = game.file
        if own is None or elsewhere:
            path = self._ask_where_for(game.saved(), own.path if own else workspace.file.path)
        else:
            path = own.path if self._may_replace(own.path, own.signature) else None
        if path and self._write_game(game.saved(), path, workspace.file.paths):
            game.mark_saved(path)
            workspace.game_notice.say(tr("The game was saved in {file}.", file=str(path)))

    def rescue(self, game: SavedGame) -> None:
        """Saves a game that is no longer open anywhere."""
        if path := self._ask_where_for(game, None):
            self._write_game(game, path)

    def may_close(self, file: OpenFile) -> bool:
        """Offers to save its changes first."""
        if not file.modified:
            return True
        answer = ask_to_save(self._window, file.title)
        return answer == "discard" or (answer == "save" and self.save_file(file))

    def _ask_where_for(self, game: SavedGame, beside: Path | None) -> Path | None:
        return ask_where(self._window, tr("Save game"), tr("{name} game", name=game.scenario.name), "json", beside)

    def _write_game(self, game: SavedGame, path: Path, inputs: Sequence[Path] = ()) -> bool:
        try:
            save(game, path, inputs)
        except FileError as error:
            self._tell_failure(error)
            return False
        self.saved.emit(path)
        return True

    def _may_replace(self, path: Path, based_on: Signature | None) -> bool:
        if signature_of(path) in (based_on, None):
            return True
        return confirm(
            self._window,
            tr("“{name}” has changed since this work was taken from it. Replace it?", name=path.name),
            tr("To keep both, cancel and choose File › Save as."),
        )

    def _tell_failure(self, error: FileError) -> None:
        tell_error(self._window, tr("The file was not saved. Your work is still open."), error.message)
