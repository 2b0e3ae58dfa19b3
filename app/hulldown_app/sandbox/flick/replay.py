"""Shows a flick: at any speed, at any moment, with its chain of contacts drawn on the table."""

from typing import NamedTuple

from PySide6.QtCore import QElapsedTimer, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QFrame, QSlider

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import Placeholder, button, column, label, row
from hulldown_app.widgets.fields import ChoiceField
from hulldown_app.widgets.language import tr, words
from hulldown_core.flick.position import Position
from hulldown_core.flick.referee import Ruling
from hulldown_core.flick.scene import scene_of, token_id
from hulldown_core.geometry import circle
from hulldown_core.physics.report import Film
from hulldown_core.text import msg

STEPS = 1000
LINGER = 0.7  # seconds on the last frame, before the turrets go back
MOST_CONTACTS = 8


class Replay(NamedTuple):
    before: Position
    film: Film
    ruling: Ruling


class ReplayPanel(QFrame):
    finished = Signal()

    def __init__(self, view: TableView) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._view = view
        self.reel: Replay | None = None
        self.time: float | None = None  # None while the table shows the game rather than the film
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._advance)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setMaximum(STEPS)
        self.slider.setSingleStep(5)
        self.slider.setPageStep(50)
        self.slider.setAccessibleName(tr("Moment of the shot"))
        self.slider.valueChanged.connect(self._scrub)
        self.speed = ChoiceField([(1.0, msg("Real time")), (0.4, msg("Slow")), (0.1, msg("Very slow"))], lambda _: None)
        self.speed.display(0.4)
        self._verdicts = Placeholder()
        controls = row(button("▶", self.play, tip=tr("Watch it again")), self.slider, self.speed, grow=1)
        self.setLayout(column(label(tr("Latest flick"), "strong"), controls, self._verdicts, margin=10, spacing=6))
        self.hide()

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def load(self, reel: Replay | None) -> None:
        self.rest()
        self.reel = reel
        self.setVisible(reel is not None)
        if reel is None:
            return
        name, strikes = reel.before.label, reel.ruling.strikes
        verdicts = [
            label(words(v.reason), "error" if v.casualty else "strong", wrap=True) for v in reel.ruling.verdicts
        ]
        verdicts = verdicts or [
            label(tr("No turret leaves its circle.") if strikes else tr("The token touches nothing."), wrap=True)
        ]
        chain = [
            tr(
                "{n}. {striker} strikes {struck}",
                n=n,
                striker=name(s.contact.striker),
                struck=name(s.contact.struck),
            )
            + ("" if s.live else tr(" (no longer live)"))
            for n, s in enumerate(strikes[:MOST_CONTACTS], 1)
        ]
        if len(strikes) > MOST_CONTACTS:
            chain.append(tr("and {n} more", n=len(strikes) - MOST_CONTACTS))
        self._verdicts.hold(column(*verdicts, *(label(link, "muted", wrap=True) for link in chain), spacing=2))

    def play(self) -> None:
        if self.reel:
            self._verdicts.hide()
            self._show(self.reel, 0.0)
            self._clock.start()
            self._timer.start()

    def rest(self) -> None:
        """Gives the table back to the game."""
        self._timer.stop()
        self._verdicts.show()
        self._show_moment(STEPS)
        self.time = None

    def stop(self) -> None:
        showing = self.time is not None
        self.rest()
        if showing:
            self.finished.emit()

    def _advance(self) -> None:
        assert self.reel is not None and self.time is not None
        duration, rate = self.reel.film.duration, self.speed.chosen
        time = self.time + self._clock.restart() / 1000 * rate
        if time > duration + LINGER * rate:
            self.stop()
        else:
            self._show(self.reel, time)
            self._show_moment(round(STEPS * min(1.0, time / duration)) if duration else STEPS)

    def _show_moment(self, step: int) -> None:
        with QSignalBlocker(self.slider):
            self.slider.setValue(step)

    def _scrub(self, step: int) -> None:
        self._timer.stop()
        self._verdicts.show()
        if self.reel:
            self._show(self.reel, self.reel.film.duration * step / STEPS)

    def _show(self, reel: Replay, time: float) -> None:
        if self.time is None:
            self._view.display(scene_of(reel.before))
        self.time = time
        tanks = {tank.id for tank in reel.before.tanks}
        self._view.lift(
            {token_id(name) if name in tanks else name: track.pose_at(time) for name, track in reel.film.tracks.items()}
        )

    def paint(self, overlay: Overlay) -> None:
        if self.reel is None:
            return
        before, film, ruling = self.reel
        now = film.duration if self.time is None else self.time
        if self.time is not None and not self.running:
            top = (before.surface.width / 2, before.surface.depth)
            overlay.tag(top, tr("Click the table to go on"), theme.FOCUS, drop=-12)
        for track in film.tracks.values():
            until = min(now, track.fell_at - 1e-9 if track.fell_at else now)
            poses = [track.pose_at(time) for time in [*(leg.start for leg in track.legs if leg.start < until), until]]
            overlay.line([pose.point for pose in poses if pose], theme.NIGHT, 1.2, dashed=True)
        for number, strike in enumerate(ruling.strikes[:MOST_CONTACTS], 1):
            if strike.contact.time <= now:
                colour = theme.GOOD if strike.live else theme.MUTED
                overlay.dot(strike.contact.point, 2, colour)
                overlay.tag(strike.contact.point, str(number), colour, drop=-13)
        for verdict in ruling.verdicts if now >= film.duration else ():
            colour = theme.ERROR if verdict.casualty else theme.WARNING
            overlay.outline(circle(verdict.tank.pose.point, before.physics.circle_diameter), colour, 2)
            overlay.tag(verdict.tank.pose.point, tr("Casualty") if verdict.casualty else tr("Foul"), colour, drop=-36)
