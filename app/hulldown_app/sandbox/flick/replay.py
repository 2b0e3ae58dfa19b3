"""Shows a flick: at any speed, at any moment, with its chain of contacts drawn on the table."""

from typing import NamedTuple

from PySide6.QtCore import QElapsedTimer, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QLabel, QSlider

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import Placeholder, button, column, label, row
from hulldown_app.widgets.fields import ChoiceField
from hulldown_app.widgets.language import tr, words
from hulldown_core.flick import hands
from hulldown_core.flick.aftermath import harmless_flick_news
from hulldown_core.flick.position import Position
from hulldown_core.flick.referee import Ruling, rule
from hulldown_core.flick.scene import scene_of, tile_sprite, token_id
from hulldown_core.geometry import Pose, circle
from hulldown_core.match import State
from hulldown_core.match.record import Record
from hulldown_core.physics.report import Film, FlickReport
from hulldown_core.text import msg

SLIDER_STEPS = 1000
LINGER = 0.7  # seconds on the last frame, before the turrets go back
MAX_CONTACTS = 8
FRAME_MS = 16
SLOW = 0.4


class Replay(NamedTuple):
    """A flick's film, the table that it started from, and what the referee made of it."""

    before: Position
    film: Film
    ruling: Ruling


class ReplayPanel(QFrame):
    """The card of the latest flick. While it plays or is scrubbed, the table shows its film."""

    finished = Signal()
    showing_changed = Signal(bool)

    def __init__(self, view: TableView) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._view = view
        self.replay: Replay | None = None
        self.time: float | None = None  # None while the table shows the game rather than the film
        self._caught_up_to: State[Position] | None = None
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(SLIDER_STEPS)
        self.slider.setSingleStep(5)
        self.slider.setPageStep(50)
        self.slider.setAccessibleName(tr("Moment of the shot"))
        self.slider.valueChanged.connect(self._scrub)
        rates = [(1.0, msg("Real time")), (SLOW, msg("Slow")), (0.1, msg("Very slow"))]
        self.speed = ChoiceField(rates, lambda _: None)
        self.speed.display(SLOW)
        self.speed.setAccessibleName(tr("Speed of the replay"))
        self._pace = 1.0  # times that speed
        self._verdicts = Placeholder()
        controls = row(button("▶", self.play, tip=tr("Watch it again")), self.slider, self.speed, grow=1)
        self.setLayout(column(label(tr("Latest flick"), "strong"), controls, self._verdicts, margin=10, spacing=6))
        self.hide()

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    @property
    def showing(self) -> bool:
        """Whether the table shows the film, running or paused."""
        return self.time is not None

    def catch_up(self, record: Record[Position]) -> bool:
        """Loads the flick of the latest action. Returns whether the game has just played it, or stepped over it."""
        previous = self._caught_up_to
        self._caught_up_to = record.state
        if previous is record.state:
            return False
        index = _latest_flick(record)
        if index is None:
            self.load(None)
            return False
        self.load(_recorded_replay(record, index))
        return any(state is previous for state in record.states[: index + 1])

    def load(self, replay: Replay | None) -> None:
        self.put_away()
        self.replay = replay
        self.setVisible(replay is not None)
        if replay:
            self._verdicts.hold(column(*_verdict_labels(replay), *_contact_labels(replay), spacing=2))

    def play(self, pace: float = 1.0) -> None:
        if self.replay:
            self._pace = pace
            self._verdicts.hide()
            self._show_frame(self.replay, 0.0)
            self._clock.start()
            self._timer.start()

    def put_away(self) -> None:
        """Gives the table back to the game."""
        self._timer.stop()
        self._verdicts.show()
        self._set_slider(SLIDER_STEPS)
        if self.showing:
            self.time = None
            self.showing_changed.emit(False)

    def stop(self) -> None:
        was_showing = self.showing
        self.put_away()
        if was_showing:
            self.finished.emit()

    def _advance(self) -> None:
        assert self.replay is not None and self.time is not None
        duration = self.replay.film.duration
        rate = self.speed.chosen * self._pace
        time = self.time + self._clock.restart() / 1000 * rate
        if time > duration + LINGER * self.speed.chosen:
            self.stop()
        else:
            self._show_frame(self.replay, time)
            played = min(1.0, time / duration) if duration else 1.0
            self._set_slider(round(SLIDER_STEPS * played))

    def _set_slider(self, step: int) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(step)

    def _scrub(self, step: int) -> None:
        self._timer.stop()
        self._verdicts.show()
        if self.replay:
            self._show_frame(self.replay, self.replay.film.duration * step / SLIDER_STEPS)

    def _show_frame(self, replay: Replay, time: float) -> None:
        if self.time is None:
            self._view.display(scene_of(replay.before))
            self.showing_changed.emit(True)
        self.time = time
        tanks = {tank.id for tank in replay.before.tanks}
        poses: dict[str, Pose | None] = {}
        for body, track in replay.film.tracks.items():
            sprite = token_id(body) if body in tanks else body
            poses[sprite] = track.pose_at(time)
        self._view.lift(poses)

    def paint(self, overlay: Overlay) -> None:
        if self.replay is None:
            return
        before, film, ruling = self.replay
        now = film.duration if self.time is None else self.time
        if self.showing and not self.running:
            top = (before.surface.width / 2, before.surface.depth)
            overlay.tag(top, tr("Click the table to go on"), theme.FOCUS, drop=-12)
        if not self.showing:
            _paint_the_fallen(overlay, self.replay)
        _paint_trails(overlay, film, now)
        _paint_contacts(overlay, ruling, now)
        if now >= film.duration:
            _paint_verdicts(overlay, self.replay)


def _latest_flick(record: Record[Position]) -> int | None:
    """The index of the answer that was the latest action's flick, if it had one."""
    actions = record.state.position.actions
    for index in reversed(range(record.cursor)):
        if isinstance(record.answers[index], FlickReport) and record.states[index].position.actions == actions:
            return index
    return None


def _recorded_replay(record: Record[Position], index: int) -> Replay:
    """The ruling comes from the recorded outcome; only the pictures are played again."""
    position = record.states[index].position
    report = record.answers[index]
    assert position.duel is not None and isinstance(report, FlickReport)
    tank = position.tanks[position.duel.shooter]
    _, film = hands.play(position, tank, hands.FlickAim(report.heading, report.speed))
    return Replay(position, film, rule(position, tank, position.duel.target, report))


def _verdict_labels(replay: Replay) -> list[QLabel]:
    ruling = replay.ruling
    if not ruling.verdicts:
        return [label(words(harmless_flick_news(replay.before, ruling)), wrap=True)]
    labels = []
    for verdict in ruling.verdicts:
        role = "error" if verdict.casualty else "strong"
        labels.append(label(words(verdict.reason), role, wrap=True))
    return labels


def _contact_labels(replay: Replay) -> list[QLabel]:
    strikes = replay.ruling.strikes
    lines = []
    for number, strike in enumerate(strikes[:MAX_CONTACTS], 1):
        striker = replay.before.label(strike.contact.striker)
        struck = replay.before.label(strike.contact.struck)
        line = tr("{n}. {striker} strikes {struck}", n=number, striker=striker, struck=struck)
        lines.append(line if strike.live else line + tr(" (no longer live)"))
    if len(strikes) > MAX_CONTACTS:
        lines.append(tr("and {n} more", n=len(strikes) - MAX_CONTACTS))
    return [label(line, "muted", wrap=True) for line in lines]


def _paint_the_fallen(overlay: Overlay, replay: Replay) -> None:
    """They have left the game, so the trace shows where they stood."""
    for tank in replay.ruling.casualties:
        overlay.drawing(tile_sprite(replay.before, tank).drawing, tank.pose, opacity=0.35)


def _paint_trails(overlay: Overlay, film: Film, now: float) -> None:
    for track in film.tracks.values():
        # A body that fell has no pose from that moment on, so its trail ends just before.
        until = min(now, track.fell_at - 1e-9) if track.fell_at else now
        bends = [leg.start for leg in track.legs if leg.start < until]
        poses = [track.pose_at(time) for time in [*bends, until]]
        overlay.line([pose.point for pose in poses if pose], theme.NIGHT, 1.2, dashed=True)


def _paint_contacts(overlay: Overlay, ruling: Ruling, now: float) -> None:
    for number, strike in enumerate(ruling.strikes[:MAX_CONTACTS], 1):
        if strike.contact.time <= now:
            colour = theme.GOOD if strike.live else theme.MUTED
            overlay.dot(strike.contact.point, 2, colour)
            overlay.tag(strike.contact.point, str(number), colour, drop=-13)


def _paint_verdicts(overlay: Overlay, replay: Replay) -> None:
    for verdict in replay.ruling.verdicts:
        point = verdict.tank.pose.point
        colour = theme.ERROR if verdict.casualty else theme.WARNING
        overlay.outline(circle(point, replay.before.physics.circle_diameter), colour, 2)
        overlay.tag(point, tr("Casualty") if verdict.casualty else tr("Foul"), colour, drop=-36)
