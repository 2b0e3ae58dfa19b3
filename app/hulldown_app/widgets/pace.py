"""How fast a game is shown: one setting, for every table in the application."""

from functools import cache
from math import inf
from typing import Final, Literal, NamedTuple, TypeAlias

from PySide6.QtCore import QObject, Signal

from hulldown_app.widgets.controls import tooltip
from hulldown_app.widgets.fields import ChoiceField
from hulldown_app.widgets.language import tr
from hulldown_core.text import Message, msg

PaceId: TypeAlias = Literal["slow", "normal", "fast", "instant"]


class Pace(NamedTuple):
    """Its words, and how many seconds of an animation go by in a real one."""

    name: Message
    rate: float


PACES: Final[dict[PaceId, Pace]] = {
    "slow": Pace(msg("Animation: slow"), 0.55),
    "normal": Pace(msg("Animation: normal"), 1),
    "fast": Pace(msg("Animation: fast"), 2.5),
    "instant": Pace(msg("Animation: instant"), inf),
}


class PaceSetting(QObject):
    """The pace in force. The main window keeps it between runs."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.chosen: PaceId = "normal"

    @property
    def rate(self) -> float:
        return PACES[self.chosen].rate

    @property
    def instant(self) -> bool:
        return self.rate == inf

    def choose(self, chosen: PaceId) -> None:
        self.chosen = chosen
        self.changed.emit()


@cache
def pace() -> PaceSetting:
    return PaceSetting()


class PaceField(ChoiceField[PaceId]):
    """Shows the pace, and sets it."""

    def __init__(self) -> None:
        super().__init__([(key, entry.name) for key, entry in PACES.items()], pace().choose)
        self.setSizeAdjustPolicy(ChoiceField.SizeAdjustPolicy.AdjustToContents)
        self.setAccessibleName(tr("Speed of the animation"))
        self.setToolTip(tooltip(tr("How fast moves and shots are shown. Any key skips ahead.")))
        self._follow()
        pace().changed.connect(self._follow)

    def _follow(self) -> None:
        self.display(pace().chosen)
