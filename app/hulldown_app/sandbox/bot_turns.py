"""Who plays each seat, the bots' thinking, which goes on away from the window's thread, and hints."""

from functools import partial
from random import Random
from typing import Any

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from hulldown_app.games.live_game import LiveGame
from hulldown_app.jobs import Job, Progress
from hulldown_app.sandbox.seats_form import SeatsForm
from hulldown_app.widgets.controls import button, column, frame, label, row
from hulldown_app.widgets.language import tr
from hulldown_app.widgets.pace import pace
from hulldown_core.bots.hints import Hint, hint
from hulldown_core.bots.players import SKILLS, BotPlayer
from hulldown_core.match import Answer, Decision, Flick, Placing, State
from hulldown_core.text import msg

PAUSE_MS = 450  # milliseconds before a bot starts, so that a person can follow its moves


class _KeptBot:
    """A bot that is kept between its answers, since it remembers its plan."""

    def __init__(self, game: LiveGame, side: int, player: BotPlayer) -> None:
        self.side = side
        self.player = player
        self._progress = Progress()
        random = Random(f"{game.record.seed}:{side}:{game.record.cursor}")
        self._bot = player.seated(game.scenario.game, random, self._stop_if_cancelled)

    def answer(self, state: State[Any], progress: Progress) -> Answer:
        self._progress = progress
        return self._bot(state)

    def _stop_if_cancelled(self) -> None:
        self._progress.tick()


class BotTurns(QWidget):
    """The buttons for who plays and for a hint. It has a bot answer whenever the prompt is a bot's."""

    answered = Signal(object)
    hinted = Signal(object)

    def __init__(self, game: LiveGame) -> None:
        super().__init__()
        self._game = game
        self._job = Job(self)
        self._idle_bot: _KeptBot | None = None  # the one that answered last
        self._waiting = False
        self.pause = QTimer(self, singleShot=True)
        self.pause_ms = PAUSE_MS
        self.pause.timeout.connect(self.think)
        self._seats_button = button(tr("Who plays"), lambda: SeatsForm(self, game).open())
        self._hint_button = button(tr("Hint"), self._ask_for_hint, tip=tr("What the expert bot would do, and why"))
        self._hint_text = label(wrap=True)
        self._hint_notice = frame(row(self._hint_text, margin=6), "notice")
        self.setLayout(
            column(row(self._seats_button, self._hint_button, grow=0, spacing=4), self._hint_notice, spacing=4)
        )

    def refresh(self) -> None:
        """Whatever was being thought about is out of date."""
        self.stop()
        game = self._game
        self._seats_button.setText(_seats_in_brief(game))
        has_choice = isinstance(game.prompt, Decision | Placing | Flick) and not game.bots_turn
        self._hint_button.setEnabled(has_choice and not self._waiting)
        self._hint_notice.hide()
        if game.bots_turn and game.at_latest and self.isVisible() and not self._waiting:
            self.pause.start(round(self.pause_ms / pace().rate))

    def set_waiting(self, waiting: bool) -> None:
        """While the table shows something other than the game, no bot moves and no hint is given."""
        self._waiting = waiting
        self.refresh()

    def stop(self) -> None:
        self.pause.stop()
        self._job.cancel()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()

    def think(self) -> None:
        bot = self._take_bot(self._game.asked_side)

        def done(answer: Answer) -> None:
            self._idle_bot = bot
            self.answered.emit(answer)

        self._job.start(partial(bot.answer, self._game.record.state), done)

    def _take_bot(self, side: int) -> _KeptBot:
        """A bot is not idle while it thinks, so one that is cancelled is never asked again."""
        player = BotPlayer(self._game.bots[side], self._game.hand_of(side))
        idle = self._idle_bot
        if idle and idle.side == side and idle.player == player:
            self._idle_bot = None
            return idle
        return _KeptBot(self._game, side, player)

    def _ask_for_hint(self) -> None:
        state = self._game.record.state
        hand = self._game.hand_of(self._game.asked_side)
        self._hint_text.setText(tr("Thinking…"))
        self._hint_notice.show()
        self._job.start(lambda progress: hint(state, hand, progress.tick), self._show_hint)

    def _show_hint(self, found: Hint) -> None:
        self._hint_text.setText(tr("Hint: {advice}\n{reasons: }", advice=found.words, reasons=found.reasons))
        self.hinted.emit(found)


def _seats_in_brief(game: LiveGame) -> str:
    if len(game.bots) == 1 and game.people:
        return tr("Who plays: {who}…", who=SKILLS[next(iter(game.bots.values()))])
    bots = msg("{n} {n:bot|bots}", n=len(game.bots)) if game.bots else msg("people only")
    return tr("Who plays: {who}…", who=bots)
