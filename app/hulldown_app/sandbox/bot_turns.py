"""Who plays each seat, the bots' thinking, which goes on away from the window's thread, and hints."""

from functools import partial
from random import Random

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from hulldown_app.jobs import Job, Progress
from hulldown_app.sandbox.live_game import LiveGame
from hulldown_app.widgets.controls import button, column, frame, label, literal, row
from hulldown_app.widgets.language import tr, words
from hulldown_core.bots.hints import Hint, hint
from hulldown_core.bots.players import SKILLS, BotPlayer, Skill
from hulldown_core.bots.seating import Bot
from hulldown_core.match import Answer, Decision, Flick, Placing
from hulldown_core.text import msg

PAUSE = 450  # milliseconds before a bot starts, so that a person can follow its moves


class BotTurns(QWidget):
    answered = Signal(object)
    hinted = Signal(object)

    def __init__(self, playing: LiveGame) -> None:
        super().__init__()
        self._playing = playing
        self._job = Job(self)
        self._rested: dict[tuple[int, BotPlayer], Bot] = {}  # kept between answers, since a bot remembers its plan
        self._listening: list[Progress] = []
        self.pause = QTimer(self, singleShot=True, interval=PAUSE)
        self.pause.timeout.connect(self.think)
        self.menu = QMenu(self)
        self._seats = QPushButton()
        self._seats.setMenu(self.menu)
        self._seats.setAccessibleName(tr("Who plays"))
        self.menu.aboutToShow.connect(self._fill_menu)
        self._ask = button(tr("Hint"), self._ask_for_hint, tip=tr("What the expert bot would do"))
        self._advice = label(wrap=True)
        self._note = frame(row(self._advice, margin=6), "notice")
        self.setLayout(column(row(self._seats, self._ask, grow=0, spacing=4), self._note, spacing=4))

    def _fill_menu(self) -> None:
        self.menu.clear()
        skills: dict[Skill | None, str] = {None: tr("A person")}
        skills |= {skill: words(name) for skill, name in SKILLS.items()}
        for side, title in enumerate([seat.label for seat in self._playing.scenario.sides]):
            options = self.menu.addMenu(literal(words(title)))
            for skill, name in skills.items():
                action = options.addAction(name, partial(self._playing.seat, side, skill))
                action.setCheckable(True)
                action.setChecked(self._playing.bots.get(side) == skill)

    def refresh(self) -> None:
        """Whatever was being thought about is out of date."""
        self.stop()
        playing, prompt = self._playing, self._playing.prompt
        bots = msg("{n} {n:bot|bots}", n=len(playing.bots)) if playing.bots else msg("people only")
        self._seats.setText(tr("Who plays: {who}", who=bots))
        self._ask.setEnabled(isinstance(prompt, Decision | Placing | Flick) and not playing.bots_turn)
        self._note.hide()
        if playing.bots_turn and playing.at_latest and self.isVisible():
            self.pause.start()

    def stop(self) -> None:
        self.pause.stop()
        self._job.cancel()

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.stop()

    def think(self) -> None:
        playing, state = self._playing, self._playing.record.state
        assert isinstance(state.prompt, Decision | Placing | Flick)
        side = state.prompt.side
        key = side, BotPlayer(playing.bots[side], playing.hand_of(side))
        # It is taken out while it thinks, so one that is cancelled is never asked again.
        bot, listening = self._rested.pop(key, None), self._listening
        if bot is None:
            random = Random(f"{playing.record.seed}:{side}:{playing.record.cursor}")
            listening = self._listening = []
            bot = key[1].seated(playing.scenario.game, random, lambda: listening[-1](0))

        def work(progress: Progress) -> Answer:
            listening[:] = [progress]
            return bot(state)

        def done(answer: Answer) -> None:
            self._rested = {key: bot}
            self.answered.emit(answer)

        self._job.start(work, done)

    def _ask_for_hint(self) -> None:
        state = self._playing.record.state
        assert isinstance(state.prompt, Decision | Placing | Flick)
        hand = self._playing.hand_of(state.prompt.side)
        self._advice.setText(tr("Thinking…"))
        self._note.show()
        self._job.start(lambda progress: hint(state, hand, partial(progress, 0)), self._show_hint)

    def _show_hint(self, found: Hint) -> None:
        self._advice.setText(tr("Hint: {advice}", advice=found.words))
        self.hinted.emit(found)
