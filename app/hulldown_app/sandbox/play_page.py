"""The Play page: a game of the open scenario, which never changes the scenario."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from hulldown_app.open_file import OpenFile
from hulldown_app.sandbox.flick.page import FlickSandbox
from hulldown_app.sandbox.live_game import LiveGame
from hulldown_app.sandbox.page import SandboxPage
from hulldown_app.sandbox.skirmish.page import SkirmishSandbox
from hulldown_app.widgets.controls import Placeholder, button, column, frame, label, row
from hulldown_app.widgets.language import tr, words
from hulldown_core.bots.players import Skill
from hulldown_core.documents import Editable, FlickScenario, Scenario
from hulldown_core.match import Refused


class PlayPage(QWidget):
    """Holds the sandbox of the right game, and offers a fresh start once the scenario has been edited."""

    def __init__(self, file: OpenFile, game: LiveGame | None) -> None:
        super().__init__()
        self._file = file
        self.game: LiveGame | None = None
        self.sandbox: SandboxPage | None = None
        self._started_from: Editable | None = None
        self.opposition: list[int] = []  # the sides that a bot takes in a new game
        self._body = Placeholder()
        outdated = label(tr("The scenario has been edited since this game began."), wrap=True)
        start_again = button(tr("Start again with the changes"), self._start)
        self.notice = frame(row(outdated, start_again, margin=6, grow=0), "notice")
        self.notice.hide()
        self.setLayout(column(self.notice, self._body, spacing=0, grow=1))
        if game:
            self._started_from = game.source
            self._show(game)

    @property
    def stepper(self) -> LiveGame | None:
        """What undo steps through."""
        return self.game

    def showEvent(self, event: QShowEvent) -> None:
        if self._started_from == self._file.design:
            self.notice.hide()
        elif self.game and self.game.begun:
            self.notice.show()
        else:
            self._start()

    def _start(self) -> None:
        scenario = self._file.design
        self._started_from = scenario
        assert isinstance(scenario, Scenario)
        self.notice.hide()
        try:
            game = LiveGame(scenario)
        except Refused as refusal:
            self._show_refusal(refusal)
            return
        bots: dict[int, Skill] = self.game.bots if self.game else dict.fromkeys(self.opposition, "standard")
        game.bots = {side: skill for side, skill in bots.items() if side < len(scenario.sides)}
        self._show(game)

    def _show(self, game: LiveGame) -> None:
        self.game = game
        if isinstance(game.scenario, FlickScenario):
            self.sandbox = FlickSandbox(game)
        else:
            self.sandbox = SkirmishSandbox(game)
        self._body.hold(self.sandbox)
        self.sandbox.refresh()

    def _show_refusal(self, refusal: Refused) -> None:
        self.game = None
        self.sandbox = None
        text = tr("{reason}\nGo back to Edit to mend that.", reason=words(refusal.message))
        reason = label(text, "title", wrap=True)
        reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._body.hold(reason)
