"""Keeps the table up with the game: it plays the beats of each move, and lets the smoke drift."""

from collections import deque

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

import hulldown_scenarios
from hulldown_app.canvas.table_view import TableView
from hulldown_app.games.live_game import LiveGame
from hulldown_app.sandbox.skirmish.animation.fire import smoking
from hulldown_app.sandbox.skirmish.animation.frames import Frame
from hulldown_app.sandbox.skirmish.animation.script import Beat, script
from hulldown_app.widgets.pace import pace
from hulldown_core.match import End, Event, State
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.scene import scene_of
from hulldown_core.skirmish.traces import Traces, traces_of

FRAME_MS = 16
SMOKE_FRAME_MS = 66
LONGEST_STEP = 0.1  # seconds: a busy moment holds the animation up, rather than cut part of it out
SMOKE_DRIFTS = 8.0  # seconds after the last move. Then it hangs still, and an idle table costs nothing


class Animator(QObject):
    """The game never waits for it. While there is a `frame`, the table shows something that is already past."""

    told = Signal(object)  # the events that the table has shown so far
    finished = Signal()

    def __init__(self, view: TableView, game: LiveGame) -> None:
        super().__init__(view)
        self._view = view
        self._game = game
        self.frame: Frame | None = None
        self.side = 0  # whose answer it is acting out
        self.smoke_clock = 0.0
        self._smoke_left = 0.0
        self._beats: deque[Beat] = deque()
        self._played = 0.0  # seconds of the first of them
        self._hurrying = False  # through the bots' moves
        self._events: list[Event] = []  # up to the game's cursor
        self._states: list[State[Position]] = []  # likewise
        self._latest: State[Position] | None = None
        self._clock = QElapsedTimer()
        self.timer = QTimer(self, timerType=Qt.TimerType.PreciseTimer)
        self.timer.timeout.connect(self._tick)
        pace().changed.connect(self._follow_pace)

    @property
    def running(self) -> bool:
        return self.frame is not None

    @property
    def hurrying(self) -> bool:
        return self._hurrying or pace().instant

    def catch_up(self) -> None:
        """Acts out what has just been played, or stepped over. After any other jump it shows the game as it is."""
        record = self._game.record
        events = record.log
        worth_showing = self._view.isVisible() and not self.hurrying and self._has_gone_one_step_on()
        self._beats.clear()
        if worth_showing and not isinstance(answered := self._states[-1].prompt, End):
            self.side = answered.side
            self._beats += script(events, len(self._events))
        self._events, self._states, self._latest = events, record.states[: record.cursor + 1], record.states[-1]
        self._hurrying &= self._game.bots_turn
        self._played = 0
        self._show_beat()

    def _has_gone_one_step_on(self) -> bool:
        record = self._game.record
        was = len(self._states) - 1
        if not 0 <= was < record.cursor or record.states[was] is not self._states[was]:
            return False
        just_played = record.states[-1] is not self._latest
        return just_played or not any(self._game.stops_at(s.prompt) for s in record.states[was + 1 : record.cursor])

    def finish(self) -> None:
        if self.running:
            self._beats.clear()
            self._show_beat()
            self.finished.emit()

    def skip_ahead(self) -> None:
        """To the next question for a person."""
        game = self._game
        self._hurrying = game.bots_turn and game.at_latest and bool(game.people)
        self.finish()

    def _follow_pace(self) -> None:
        if pace().instant:
            self.finish()
            self.timer.stop()

    def _tick(self) -> None:
        if self._view.isVisible():
            self.advance(min(self._clock.restart() / 1000, LONGEST_STEP))
        else:
            self.finish()
            self.timer.stop()

    def advance(self, seconds: float) -> None:
        """By so much real time."""
        if not self._beats:
            self._drift(seconds)
            return
        self.smoke_clock += seconds
        self._played += seconds * pace().rate
        if self._played < self._beats[0].seconds:
            self._show_frame()
        elif len(self._beats) > 1:
            self._played = 0
            self._beats.popleft()
            self._show_beat()
        else:
            self.finish()

    def _drift(self, seconds: float) -> None:
        self._smoke_left -= seconds
        if self._smoke_left <= 0:
            self.timer.stop()
        else:
            self.smoke_clock += seconds * min(1, self._smoke_left / 2)  # it dies down
            self._view.update()

    def _show_beat(self) -> None:
        if not self._beats:
            self._show_game()
            return
        beat = self._beats[0]
        frame = self._show_frame()
        self._display(beat.position, beat.traces, frame.actor)
        self.told.emit(self._events[: beat.told])
        self._run_every(FRAME_MS)

    def _show_frame(self) -> Frame:
        beat = self._beats[0]
        self.frame = Frame(beat, self._played / beat.seconds)
        actor = self.frame.actor
        self._view.lift({actor.id: actor.pose} if actor else {})
        return self.frame

    def _show_game(self) -> None:
        self.frame = None
        self._view.lift({})
        self._display(self._game.position, traces_of(self._events))
        self._smoke_left = SMOKE_DRIFTS
        if smoking(self._game.position) and not pace().instant:
            self._run_every(SMOKE_FRAME_MS)
        else:
            self.timer.stop()

    def _display(self, position: Position, traces: Traces, actor: Tank | None = None) -> None:
        """The frame draws its actor, of which the scene keeps only the label."""
        scene = scene_of(position, hulldown_scenarios.catalog(), traces)
        if actor:
            sprites = [sprite._replace(drawing=[]) if sprite.id == actor.id else sprite for sprite in scene.sprites]
            scene = scene._replace(sprites=sprites)
        self._view.display(scene)

    def _run_every(self, milliseconds: int) -> None:
        if not self.timer.isActive() or self.timer.interval() != milliseconds:
            self._clock.start()
            self.timer.start(milliseconds)
