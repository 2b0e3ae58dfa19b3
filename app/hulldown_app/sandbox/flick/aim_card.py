"""The shot that a player has in mind: its fields, and its chance, worked out in the background."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame

from hulldown_app.jobs import Job, Progress
from hulldown_app.widgets.controls import column, form, label, row
from hulldown_app.widgets.fields import ChoiceField, NumberField
from hulldown_app.widgets.language import tr, words
from hulldown_core.flick.hands import FlickAim, Hand, successes
from hulldown_core.flick.position import Position, Tank
from hulldown_core.flick.shooting import DUEL_CHANCE
from hulldown_core.physics.report import MAX_SPEED
from hulldown_core.text import msg


class Intent(NamedTuple):
    position: Position
    tank: Tank
    target: str
    aim: FlickAim
    hand: Hand
    dice_to_come: bool


class AimCard(QFrame):
    aimed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.intent: Intent | None = None
        self.chance: float | None = None
        self._retarget: Callable[[Tank, str | None], None] = lambda *_: None
        self.tank = ChoiceField[Tank]([], lambda tank: self._retarget(tank, None))
        self.target = ChoiceField[str]([], lambda target: self.intent and self._retarget(self.intent.tank, target))
        self.heading = NumberField(-360, 720, lambda _: self._typed(), 1, "°")
        self.speed = NumberField(1, MAX_SPEED, lambda _: self._typed(), 0, " mm/s")
        self.speed.setSingleStep(100)
        self.verdict = label(role="strong", wrap=True)
        self._detail = label(role="muted", wrap=True)
        self._job = Job(self)
        self._paused = QTimer(self, singleShot=True, interval=120)
        self._paused.timeout.connect(self._work_out)
        aim = row(self.heading, label(tr("Speed"), "muted"), self.speed)
        self.heading.setAccessibleName(tr("Heading"))
        self.speed.setAccessibleName(tr("Speed"))
        fields = form((tr("Tank"), self.tank), (tr("Target"), self.target), (tr("Heading"), aim))
        self.setLayout(column(fields, self.verdict, self._detail, margin=10, spacing=4))

    def intend(
        self,
        intent: Intent | None,
        tanks: Sequence[Tank] = (),
        targets: Sequence[str] = (),
        retarget: Callable[[Tank, str | None], None] = lambda *_: None,
    ) -> None:
        self._retarget = retarget
        self.setVisible(intent is not None)
        if intent:
            self.tank.offer((tank, tank.id) for tank in tanks)
            self.tank.display(intent.tank)
            self.target.offer((target, intent.position.label(target)) for target in targets)
            self.target.display(intent.target)
            self.heading.display(intent.aim.heading)
            self.speed.display(intent.aim.speed)
        self._set(intent)

    def _typed(self) -> None:
        if self.intent:
            self._set(self.intent._replace(aim=FlickAim(self.heading.amount % 360, self.speed.amount)))

    def _set(self, intent: Intent | None) -> None:
        self.intent, self.chance = intent, None
        self._job.cancel()
        self.verdict.setText(tr("Working out the odds…"))
        self._paused.start()
        self.aimed.emit()

    def _work_out(self) -> None:
        if intent := self.intent:
            self._job.start(lambda progress: _chance(intent, progress), lambda chance: self._show(intent, chance))

    def _show(self, intent: Intent, flicked: float) -> None:
        position = intent.position
        self.chance = flicked * (float(DUEL_CHANCE) if intent.dice_to_come else 1)
        aim = msg("Chance of a pass") if position.carried_by(intent.tank) else position.mode.flick_odds
        if intent.dice_to_come:
            detail = msg("Dice 7 in 12, then {p:.0%} for this hand ({hand}).", p=flicked, hand=intent.hand.name)
        else:
            detail = msg("For this hand ({hand}), with no dice to come.", hand=intent.hand.name)
        self.verdict.setText(tr("{aim}: {p:.0%}", aim=aim, p=self.chance))
        self._detail.setText(words(detail))


def _chance(intent: Intent, progress: Progress) -> float:
    flicks = intent.hand.spread(intent.aim)
    wins = 0
    for done, success in enumerate(successes(intent.position, intent.tank, intent.target, flicks)):
        progress(done / len(flicks))
        wins += success
    return wins / len(flicks)
