"""The Play page: a game of the open scenario, or of a campaign's battle, which never changes either."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from hulldown_app.games.live_game import LiveGame
from hulldown_app.games.open_games import Pairing
from hulldown_app.open_file import OpenFile
from hulldown_app.sandbox.flick.page import FlickSandbox
from hulldown_app.sandbox.page import SandboxPage, WayOn
from hulldown_app.sandbox.skirmish.page import SkirmishSandbox
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, frame, label, row
from hulldown_app.widgets.language import tr
from hulldown_core.documents import FlickScenario, Scenario
from hulldown_core.match import Refused


class Fixture(NamedTuple):
    """What a Play page is to play."""

    scenario: Scenario
    pairing: Pairing | None = None
    opposition: Sequence[int] = ()  # the sides that a bot takes in a new game


class PlayPage(QWidget):
    """Holds the sandbox of the right game, and offers a fresh start once the scenario has been edited."""

    game_changed = Signal()

    def __init__(
        self,
        file: OpenFile,
        battle: Fixture | None = None,
        way_on: Callable[[LiveGame], WayOn | None] = lambda _: None,
        way_out: WayOn | None = None,
    ) -> None:
        """A campaign says where a battle leads once it is over, and what to do if it cannot begin."""
        super().__init__()
        self._way_on = way_on
        self._way_out = way_out
        self._file = file
        self._battle = battle
        self.sandbox: SandboxPage | None = None
        self._body = Placeholder()
        outdated = label(tr("The scenario has been edited since this game began."), wrap=True)
        start_again = button(tr("Start again with the changes"), self._start)
        self.notice = frame(row(outdated, start_again, margin=6, grow=0), "notice")
        self.notice.hide()
        self.setLayout(column(self.notice, self._body, spacing=0, grow=1))
        if self.game:
            self.show_game(self.game)

    @property
    def fixture(self) -> Fixture:
        if self._battle:
            return self._battle
        assert isinstance(self._file.design, Scenario)
        return Fixture(self._file.design)

    @property
    def game(self) -> LiveGame | None:
        return self._file.games.get(self.fixture.pairing)

    @property
    def stepper(self) -> LiveGame | None:
        """What undo steps through."""
        return self.game

    def may_leave(self) -> bool:
        """Its game is kept without asking."""
        return True

    def take_over(self, old: Self) -> None:
        if self.sandbox and old.sandbox:
            self.sandbox.take_over(old.sandbox)

    def showEvent(self, event: QShowEvent) -> None:
        if self.game and (self.game.begun or self.game.began_from(self.fixture.scenario)):
            self._compare_with_scenario(self.game)
        else:
            self._start()

    def _compare_with_scenario(self, game: LiveGame) -> None:
        scenario = self.fixture.scenario
        unchanged = game.began_from(scenario)
        if unchanged and game.set_up_by_hand:
            game.source = scenario  # a kept game has only the position that it was set up in
        self.notice.setVisible(not unchanged)

    def _start(self) -> None:
        scenario, pairing, opposition = self.fixture
        try:
            game = LiveGame(scenario)
        except Refused as refusal:
            self._file.games.leave(pairing)
            self._show_refusal(refusal)
            return
        game.pairing = pairing
        game.bots = dict.fromkeys(opposition, "standard")
        if self.game:
            game.play_like(self.game)
        self._file.games.hold(game)
        self.show_game(game)

    def show_game(self, game: LiveGame) -> None:
        """The one that the file holds."""
        if self.sandbox is None or self.sandbox.game is not game:
            is_flick = isinstance(game.scenario, FlickScenario)
            self.sandbox = FlickSandbox(game) if is_flick else SkirmishSandbox(game)
            self.sandbox.way_on = lambda: self._way_on(game)
            self._body.hold(self.sandbox)
            self.sandbox.refresh()
            game.changed.connect(self.game_changed)
            self.game_changed.emit()
        self._compare_with_scenario(game)

    def _show_refusal(self, refusal: Refused) -> None:
        self.sandbox = None
        self.notice.hide()
        way_out = self._way_out
        text = way_out.news if way_out else tr("{reason}\nGo back to Edit to mend that.", reason=refusal.message)
        reason = label(text, "title", wrap=True)
        reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        lines = column(STRETCH, reason, STRETCH, margin=40, spacing=16)
        if way_out:
            lines.insertLayout(2, row(STRETCH, button(way_out.choice.text, way_out.choice.action, "primary"), STRETCH))
        self._body.hold(lines)
