"""Going back to a kept game, in the tab of the mission or the campaign that it belongs to."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hulldown_app.dialogs.questions import tell_error
from hulldown_app.file_signature import signature_of
from hulldown_app.games.kept_games import GameNote, KeptGames
from hulldown_app.open_file import OpenFile
from hulldown_app.widgets.controls import button
from hulldown_app.widgets.language import tr
from hulldown_app.window.workspace import Workspace
from hulldown_core.documents import Campaign, SavedGame, Scenario
from hulldown_core.documents.reader import FileError, load
from hulldown_core.text import UserError

if TYPE_CHECKING:
    from hulldown_app.games.live_game import LiveGame
    from hulldown_app.window.main import MainWindow


class Continuer:
    """Opens kept games."""

    def __init__(self, window: "MainWindow", kept: KeptGames) -> None:
        self._window = window
        self._kept = kept

    def go_to(self, key: str, offered_in: Workspace | None = None) -> None:
        note = self._kept.notes().get(key)
        if note is None:
            self._window.list_games()
            cause = tr("It has been removed from Home, or played on since.")
            tell_error(self._window, tr("The game could not be opened."), cause)
            return
        try:
            self._open(key, note, offered_in)
        except UserError as error:
            tell_error(self._window, tr("The game could not be opened."), error.message)

    def restore_battles(self, file: OpenFile) -> None:
        """Gives a campaign the battles that its run is waiting for."""
        if not isinstance(file.design, Campaign):
            return
        for key, note in self._waiting().items():
            if note.pairing and not file.games.get(note.pairing) and _is_battle_of(file, note):
                with suppress(UserError):  # it stays on Home, which says what is wrong with it
                    file.games.hold(self._resumed(key, note))

    def offer(self, workspace: Workspace) -> None:
        """Points out a kept game of this mission, or a later position of this saved game."""
        game = workspace.game_on_show
        if game is None or game.pairing or (game.played and not game.is_saved):
            return
        for key, note in self._waiting().items():
            if not note.pairing and (note.origin == game.origin or _was_kept_from(workspace.file, note)):
                go_on = button(tr("Continue it"), partial(self.go_to, key, workspace))
                workspace.game_notice.say(tr("You have an unfinished game of this mission."), go_on)
                return

    def _waiting(self) -> dict[str, GameNote]:
        """The kept games that are not open."""
        open_keys = self._window.keeper.open_keys()
        return {key: note for key, note in self._kept.notes().items() if key not in open_keys}

    def _open(self, key: str, note: GameNote, offered_in: Workspace | None) -> None:
        holder, game = self._find_open(key) or (None, self._resumed(key, note))
        workspace = holder or offered_in or self._open_workspace_for(note) or self._reopen_file(note, game)
        if workspace is None:
            self._open_alone(game)
        elif game.pairing and not game.pairing.is_awaited_in(workspace.file.design):
            if holder:
                holder.file.games.take(game.pairing)
            self._open_alone(game)
        else:
            workspace.show_game(game)
            self._window.tabs.setCurrentWidget(workspace)

    def _find_open(self, key: str) -> "tuple[Workspace, LiveGame] | None":
        for workspace in self._window.workspaces:
            for game in workspace.file.games:
                if game.kept_key == key:
                    return workspace, game
        return None

    def _open_workspace_for(self, note: GameNote) -> Workspace | None:
        return next((workspace for workspace in self._window.workspaces if _belongs_in(workspace.file, note)), None)

    def _reopen_file(self, note: GameNote, game: "LiveGame") -> Workspace | None:
        """The game's mission or campaign, if it is still there and still fits."""
        path = Path(note.file_path) if note.file_path else None
        if path is None or self._window.tabs.showing(path):
            return None
        try:
            design = load(path)
        except FileError:
            return None
        if isinstance(design, SavedGame):
            return None
        file = OpenFile(design, path)
        if not _belongs_in(file, note):
            return None
        file.games.hold(game)
        return self._window.opener.open_file(file)

    def _open_alone(self, game: "LiveGame") -> None:
        was_battle = game.pairing is not None
        game.pairing = None
        workspace = self._window.opener.open_game(game)
        if was_battle:
            workspace.notify(
                tr(
                    "No campaign that could be found is waiting for this battle."
                    " To use its result, save the game and choose it in Enter the result."
                )
            )

    def _resumed(self, key: str, note: GameNote) -> "LiveGame":
        from hulldown_app.games.live_game import GameFile, LiveGame

        game = LiveGame.resumed(self._kept.load(key))
        game.kept_key = key
        game.origin = note.origin
        game.pairing = note.pairing
        if note.saved_path:
            game.file = GameFile(Path(note.saved_path), note.saved_signature, revision=None)
        return game


def _was_kept_from(file: OpenFile, note: GameNote) -> bool:
    return note.file_key == file.key or (file.path is not None and note.file_path == str(file.path.resolve()))


def _belongs_in(file: OpenFile, note: GameNote) -> bool:
    if note.pairing:
        return _is_battle_of(file, note)
    return isinstance(file.design, Scenario) and _was_kept_from(file, note)


def _is_battle_of(file: OpenFile, note: GameNote) -> bool:
    """A campaign that has been moved or renamed is known by its name and its players."""
    campaign = file.design
    if not (isinstance(campaign, Campaign) and note.pairing):
        return False
    has_no_file = note.file_path is None or signature_of(Path(note.file_path)) is None
    looks_alike = (note.campaign, note.players) == (campaign.name, note.pairing.names_in(campaign))
    is_its_own = _was_kept_from(file, note) or (has_no_file and looks_alike)
    return is_its_own and note.pairing.is_awaited_in(campaign)
