"""Giving a tab to a file, a saved game, a backup or recovered work."""

from pathlib import Path
from typing import TYPE_CHECKING

import hulldown_scenarios
from hulldown_app.dialogs.questions import tell_error
from hulldown_app.open_file import OpenFile
from hulldown_app.recovery import RecoveredFile
from hulldown_app.widgets.language import tr
from hulldown_app.window.stages import Stage
from hulldown_app.window.workspace import Workspace
from hulldown_core.documents import Campaign, Document, PlatoonFile, SavedGame, Scenario
from hulldown_core.documents.disk import backup_of
from hulldown_core.documents.reader import FileError, load
from hulldown_core.text import UserError

if TYPE_CHECKING:
    from hulldown_app.games.live_game import LiveGame
    from hulldown_app.window.main import MainWindow
    from hulldown_core.bots.players import Skill


class Opener:
    """Makes the workspace that suits what is opened, and tells of any failure."""

    def __init__(self, window: "MainWindow") -> None:
        self._window = window

    def open_path(self, path: Path) -> None:
        if workspace := self._window.tabs.showing(path):
            self._window.tabs.setCurrentWidget(workspace)
            return
        try:
            document = load(path)
        except FileError as error:
            if not self._open_backup(path, error):
                tell_error(self._window, tr("The file could not be opened."), error.message)
        else:
            self.open_document(document, path)

    def _open_backup(self, path: Path, error: FileError) -> bool:
        notice = tr(
            "{cause}. This is its backup, from the save before; saving replaces the file with it.", cause=error.message
        )
        try:
            backup = load(backup_of(path))
            if isinstance(backup, SavedGame):
                self._open_saved_game(backup, path).notify(notice)
            else:
                self.open_unsaved(OpenFile(backup, path), notice)
        except UserError:
            return False
        return True

    def open_recovered(self, recovered: RecoveredFile) -> None:
        file = OpenFile(recovered.design, recovered.path, recovered.key)
        file.based_on = recovered.based_on
        notice = tr("Hulldown did not close properly. This is your unsaved work.")
        workspace = self.open_unsaved(file, notice)
        if file.overtaken:
            workspace.offer_reload(f"{notice} {tr('Its file has since been changed or removed.')}")

    def open_unsaved(self, file: OpenFile, notice: str) -> Workspace:
        file.history.resetClean()
        workspace = self._add(file)
        workspace.notify(notice)
        return workspace

    def open_document(self, document: Document, path: Path | None = None) -> None:
        try:
            if isinstance(document, SavedGame):
                self._open_saved_game(document, path)
            else:
                self.open_file(OpenFile(document, path))
        except UserError as error:
            tell_error(self._window, tr("The file could not be opened."), FileError(path or "", error.message).message)
        else:
            self._window.remember(path)

    def open_file(self, file: OpenFile) -> Workspace:
        workspace = self._add(file)
        if file.path:
            workspace.updates.offer(self._window.current_catalog())
        return workspace

    def _open_saved_game(self, saved: SavedGame, path: Path | None, skill: "Skill | None" = None) -> Workspace:
        """With a skill, a file that does not say who plays gets bots."""
        from hulldown_app.games.live_game import LiveGame

        game = LiveGame.resumed(saved)
        if skill and not saved.seats:
            game.seat_bots(skill)
        if path:
            game.mark_saved(path)
        workspace = self.open_game(game)
        self._window.continuer.offer(workspace)
        return workspace

    def open_game(self, game: "LiveGame") -> Workspace:
        """In a tab of its own."""
        file = OpenFile(game.source, None)  # with no path, so that saving it can never replace the game
        file.games.hold(game)
        return self._add(file)

    def play(
        self, document: Document, path: Path | None = None, skill: "Skill" = "standard", seed: int | None = None
    ) -> None:
        """Straight into a game against bots. A saved game keeps its seats, and a campaign opens at its run."""
        from hulldown_app.games.live_game import LiveGame

        try:
            if isinstance(document, PlatoonFile):
                self.open_game(LiveGame.against_bots(_trial_of(document, seed), seed, skill))
            elif isinstance(document, SavedGame):
                self._open_saved_game(document, path, skill)
            elif isinstance(document, Scenario):
                file = OpenFile(document, path)
                file.games.hold(LiveGame.against_bots(document, seed, skill))
                self._window.continuer.offer(self.open_file(file))
            else:
                self.open_file(OpenFile(document, path)).go("play")
        except UserError as error:
            tell_error(self._window, tr("The game cannot begin."), error.message)
        else:
            self._window.remember(path)

    def teach(self, lesson: str) -> None:
        from hulldown_app.games.live_game import LiveGame

        self._window.continuer.offer(self.open_game(LiveGame.of_lesson(lesson)))

    def replay(self, saved: SavedGame) -> None:
        """Opens a game between bots at its start."""
        game = self._open_saved_game(saved, None).game_on_show
        if game:
            game.bots = dict.fromkeys(range(len(saved.scenario.sides)), "standard")
            game.rewind()

    def _add(self, file: OpenFile) -> Workspace:
        """At Play, if there is a game or a run to go on with."""
        has_run = isinstance(file.design, Campaign) and file.design.run is not None
        stage: Stage = "play" if has_run or file.games.get() else "edit"
        workspace = Workspace(file, self._window.preferences, stage)
        file.games.tab_wanted.connect(self.open_game)
        self._window.add(workspace)
        return workspace


def _trial_of(platoon: PlatoonFile, seed: int | None) -> Scenario:
    from hulldown_app.games.live_game import new_seed
    from hulldown_core.lab.trial import trial

    seed = new_seed() if seed is None else seed
    return trial(platoon, hulldown_scenarios.platoons(), hulldown_scenarios.catalog(), seed)
