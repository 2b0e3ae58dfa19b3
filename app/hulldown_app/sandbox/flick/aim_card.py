"""The shot that a player has in mind: its fields, and its chance, worked out in the background."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame

from hulldown_app.jobs import Job, Progress
from hulldown_app.widgets.controls import column, form, label, row
from hulldown_app.widgets.fields import ChoiceField, NumberField
from hulldown_app.widgets.language import tr
from hulldown_core.flick.hands import FlickAim, Hand, successes
from hulldown_core.flick.position import Position, Tank
from hulldown_core.flick.shooting import DUEL_CHANCE
from hulldown_core.physics.report import MAX_SPEED
from hulldown_core.text import msg

DEBOUNCE_MS = 120  # the chance waits for a pull to pause


class PlannedFlick(NamedTuple):
    """A flick as it is aimed, before the hand adds its error."""

    position: Position
    tank: Tank
    target: str
    aim: FlickAim
    hand: Hand
    dice_to_come: bool


class AimCard(QFrame):
    """The fields of the planned flick, and its chance. It is hidden while there is no plan."""

    aimed = Signal()

    def __init__(self, tank_chosen: Callable[[Tank], None], target_chosen: Callable[[Tank, str], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.plan: PlannedFlick | None = None
        self.tank = ChoiceField[Tank]([], tank_chosen)
        self.target = ChoiceField[str]([], lambda target: self.plan and target_chosen(self.plan.tank, target))
        self.heading = NumberField(-360, 720, lambda _: self._typed(), 1, "°")
        self.speed = NumberField(1, MAX_SPEED, lambda _: self._typed(), 0, " mm/s")
        self.speed.setSingleStep(100)
        self.verdict = label(role="strong", wrap=True)
        self._detail = label(role="muted", wrap=True)
        self._job = Job(self)
        self._debounce = QTimer(self, singleShot=True, interval=DEBOUNCE_MS)
        self._debounce.timeout.connect(self._work_out_chance)
        self._aim_row = row(self.heading, label(tr("Speed"), "muted"), self.speed)
        self.heading.setAccessibleName(tr("Heading"))
        self.speed.setAccessibleName(tr("Speed"))
        self._fields = form((tr("Tank"), self.tank), (tr("Target"), self.target), (tr("Heading"), self._aim_row))
        self.setLayout(column(self._fields, self.verdict, self._detail, margin=10, spacing=4))

    def display(self, plan: PlannedFlick, tanks: Sequence[Tank], targets: Sequence[str]) -> None:
        """`tanks` and `targets` are what may be chosen instead."""
        self.show()
        self.tank.offer((tank, tank.label) for tank in tanks)
        self.tank.display(plan.tank)
        self.target.offer((target, plan.position.label(target)) for target in targets)
        self.target.display(plan.target)
        self._fields.setRowVisible(self.tank, len(tanks) > 1)
        self._fields.setRowVisible(self.target, len(targets) > 1)
        self._fields.setRowVisible(self._aim_row, not plan.dice_to_come)
        self.heading.display(plan.aim.heading)
        self.speed.display(plan.aim.speed)
        self._set(plan)

    def clear(self) -> None:
        self.hide()
        self._set(None)

    def _typed(self) -> None:
        if self.plan:
            self._set(self.plan._replace(aim=FlickAim(self.heading.amount % 360, self.speed.amount)))

    def _set(self, plan: PlannedFlick | None) -> None:
        self.plan = plan
        self._job.cancel()
        self.verdict.setText(tr("Working out the odds…"))
        self._debounce.start()
        self.aimed.emit()

    def _work_out_chance(self) -> None:
        if plan := self.plan:
            self._job.start(partial(_chance_of_flick, plan), partial(self._show_chance, plan))

    def _show_chance(self, plan: PlannedFlick, chance_of_flick: float) -> None:
        if plan.dice_to_come:
            chance = chance_of_flick * float(DUEL_CHANCE)
            detail = tr("Dice 7 in 12, then {p:.0%} for this hand ({hand}).", p=chance_of_flick, hand=plan.hand.name)
        else:
            chance = chance_of_flick
            detail = tr("For this hand ({hand}), with no dice to come.", hand=plan.hand.name)
        is_pass = plan.position.carried_by(plan.tank) is not None
        caption = msg("Chance of a pass") if is_pass else plan.position.mode.flick_odds
        self.verdict.setText(tr("{aim}: {p:.0%}", aim=caption, p=chance))
        self._detail.setText(detail)


def _chance_of_flick(plan: PlannedFlick, progress: Progress) -> float:
    flicks = plan.hand.spread(plan.aim)
    wins = 0
    for done, success in enumerate(successes(plan.position, plan.tank, plan.target, flicks)):
        progress(done / len(flicks))
        wins += success
    return wins / len(flicks)
