"""Keeps a copy of each game that is worth going back to, and says so whenever one would really be lost."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from hulldown_app.dialogs.questions import confirm
from hulldown_app.games.kept_games import MOST_GAMES, GameNote, KeptGames
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import button
from hulldown_app.widgets.language import tr, words
from hulldown_app.window.workspace import Workspace
from hulldown_core.documents import Campaign
from hulldown_core.documents.reader import FileError
from hulldown_core.games import game_of

if TYPE_CHECKING:
    from hulldown_app.games.live_game import LiveGame


class GameKeeper(QObject):
    """Brings the kept games into line with the open ones."""

    changed = Signal()
    continue_wanted = Signal(str)  # a kept game's key
    rescue_wanted = Signal(object)  # a saved game that is kept nowhere

    def __init__(self, parent: QObject, kept: KeptGames, workspaces: Callable[[], list[Workspace]]) -> None:
        super().__init__(parent)
        self._kept = kept
        self._workspaces = workspaces
        self._last_seen: WeakKeyDictionary[LiveGame, object] = WeakKeyDictionary()
        self._warned = False

    def keep_all(self) -> None:
        for workspace in self._workspaces():
            try:
                self._keep_games_of(workspace.file)
            except FileError as error:
                if not self._warned:
                    workspace.notify(tr("This game cannot be kept, so save it often. {cause}", cause=error.message))
                self._warned = True

    def may_close(self, workspace: Workspace) -> bool:
        """It asks only if a game cannot be kept."""
        try:
            self._keep_games_of(workspace.file)
        except FileError as error:
            return confirm(workspace, tr("The game cannot be kept. Close it and lose it?"), words(error.message))
        return True

    def put_aside(self, workspace: Workspace, game: "LiveGame") -> None:
        """The game is giving way to another, which must not take its copy."""
        workspace.game_notice.hide()
        try:
            self._keep(workspace.file, game)
        except FileError as error:
            rescue = button(tr("Save it…"), partial(self.rescue_wanted.emit, game.saved()))
            workspace.notify(tr("The game that you left could not be kept. {cause}", cause=error.message), rescue)
        else:
            if game.kept_key:
                go_back = button(tr("Go back to it"), partial(self.continue_wanted.emit, game.kept_key))
                workspace.game_notice.say(tr("The game that you left is kept on Home."), go_back)
        game.kept_key = None
        self._last_seen.pop(game, None)

    def forget(self, keys: list[str]) -> None:
        """A game that is still open is kept again once it is played on."""
        for key in keys:
            self._kept.remove(key)
        for game in self._open_games():
            if game.kept_key in keys:
                game.kept_key = None
        self.changed.emit()

    def open_keys(self) -> set[str]:
        return {game.kept_key for game in self._open_games() if game.kept_key}

    def _open_games(self) -> list["LiveGame"]:
        return [game for workspace in self._workspaces() for game in workspace.file.games]

    def make_room(self, workspace: Workspace) -> None:
        """Drops the oldest game if there are too many, and offers to save it. Campaigns' battles go last."""
        notes = self._kept.notes()
        open_keys = self.open_keys()
        oldest_first = [key for key in reversed(notes) if key not in open_keys]
        if len(notes) <= MOST_GAMES or not oldest_first:
            return
        key = min(oldest_first, key=lambda key: notes[key].pairing is not None)
        with suppress(FileError):
            rescue = button(tr("Save it…"), partial(self.rescue_wanted.emit, self._kept.load(key)))
            notice = tr("Home keeps {n} games, so the oldest has gone: “{name}”.", n=MOST_GAMES, name=notes[key].name)
            workspace.notify(notice, rescue)
        self.forget([key])

    def _keep_games_of(self, file: OpenFile) -> None:
        for game in file.games:
            self._keep(file, game)

    def _keep(self, file: OpenFile, game: "LiveGame") -> None:
        """Raises FileError."""
        campaign = file.design if game.pairing else None
        seen = (game.revision, game.file, file.path, campaign)
        earlier = game.kept_key
        has_vanished = earlier is not None and not self._kept.has(earlier)  # in another window
        if self._last_seen.get(game) == seen and not has_vanished:
            return
        game.kept_key = self._kept.add(game.saved(), _note(file, game)) if _is_worth_keeping(file, game) else None
        self._last_seen[game] = seen
        if earlier:
            self._kept.remove(earlier)
        if earlier or game.kept_key:
            self.changed.emit()


def _is_worth_keeping(file: OpenFile, game: "LiveGame") -> bool:
    """A battle is, until its result is entered. Any other game is, until it is over or saved."""
    if game.pairing and game.pairing.is_awaited_in(file.design):
        return game.played or game.over
    return game.played and not game.over and not game.is_saved


def _note(file: OpenFile, game: "LiveGame") -> GameNote:
    note = GameNote(
        name=game.scenario.name,
        turn=game.record.states[-1].position.turn,
        in_rounds=game_of(game.scenario).has_rounds,
        kept_at=time.time(),
        origin=game.origin,
        file_key=file.key,
        file_path=str(file.path.resolve()) if file.path else None,
        saved_path=str(game.file.path.resolve()) if game.file else None,
        saved_signature=game.file.signature if game.file else None,
    )
    if game.pairing and isinstance(file.design, Campaign):
        players = game.pairing.names_in(file.design)
        return note.changed(pairing=game.pairing, campaign=file.design.name, players=players)
    return note
