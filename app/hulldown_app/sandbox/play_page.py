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
from hulldown_core.documents import Editable, FlickScenario, SkirmishScenario
from hulldown_core.match import Refused


class PlayPage(QWidget):
    def __init__(self, file: OpenFile, playing: LiveGame | None) -> None:
        super().__init__()
        self._file = file
        self.playing: LiveGame | None = None
        self.sandbox: SandboxPage | None = None
        self._started_from: Editable | None = None
        self.opposition: list[int] = []  # the sides that a bot takes in a new game
        self._table = Placeholder()
        outdated = label(tr("The scenario has been edited since this game began."), wrap=True)
        self.notice = frame(
            row(outdated, button(tr("Start again with the changes"), self._start), margin=6, grow=0), "notice"
        )
        self.notice.hide()
        self.setLayout(column(self.notice, self._table, spacing=0, grow=1))
        if playing:
            self._started_from = playing.source
            self._show(playing)

    @property
    def stepper(self) -> LiveGame | None:
        """What undo steps through."""
        return self.playing

    def showEvent(self, event: QShowEvent) -> None:
        if self._started_from == self._file.design:
            self.notice.hide()
        elif self.playing and self.playing.begun:
            self.notice.show()
        else:
            self._start()

    def _start(self) -> None:
        scenario = self._started_from = self._file.design
        assert isinstance(scenario, SkirmishScenario | FlickScenario)
        self.notice.hide()
        try:
            playing = LiveGame(scenario)
            playing.bots = dict(self.playing.bots) if self.playing else dict.fromkeys(self.opposition, "standard")
            playing.bots = {side: skill for side, skill in playing.bots.items() if side < len(scenario.sides)}
            self._show(playing)
        except Refused as refusal:
            self.playing = self.sandbox = None
            reason = label(
                tr("{reason}\nGo back to Edit to mend that.", reason=words(refusal.message)), "title", wrap=True
            )
            reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._table.hold(reason)

    def _show(self, playing: LiveGame) -> None:
        self.playing = playing
        self.sandbox = (
            FlickSandbox(playing) if isinstance(playing.scenario, FlickScenario) else SkirmishSandbox(playing)
        )
        self._table.hold(self.sandbox)
        self.sandbox.refresh()
