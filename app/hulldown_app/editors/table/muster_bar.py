"""How a side comes to the table: whether players bring their own platoons, and what they hold in reserve."""

from collections.abc import Callable
from typing import Final

from PySide6.QtWidgets import QWidget

from hulldown_app.editors.forms.part_form import Changes
from hulldown_app.widgets.controls import STRETCH, frame, label, row, tooltip
from hulldown_app.widgets.fields import NumberField, switch
from hulldown_app.widgets.language import tr
from hulldown_core.documents.skirmish import Reserves, SkirmishSide

USUAL_RESERVES: Final = {"share": 0.4, "turn": 3}


class ReservesFields(QWidget):
    """A switch, and with it on, the share and the turn. It reports changes to the fields of a side."""

    def __init__(self, edited: Callable[[Changes], object]) -> None:
        super().__init__()
        self._edited = edited
        self._reserves: Reserves | None = None
        self.switch = switch(tr("Reserves"), lambda on: edited({"reserves": USUAL_RESERVES if on else None}))
        tip = tr("Before deploying, the owner chooses tanks worth at least this share of the platoon, to come later.")
        self.switch.setToolTip(tooltip(tip))
        self.share = NumberField(0, 100, lambda percent: self._change(share=percent / 100), suffix=" %")
        self.share.setSingleStep(5)
        self.share.setAccessibleName(tr("Share of the points in reserve"))
        self.turn = NumberField(1, 99, lambda turn: self._change(turn=int(turn)))
        self.turn.setAccessibleName(tr("The turn on which the reserves arrive"))
        self._terms = frame(row(self.share, label(tr("of the points, arriving on turn"), "muted"), self.turn))
        self.setLayout(row(self.switch, self._terms, STRETCH))

    def display(self, reserves: Reserves | None) -> None:
        self._reserves = reserves
        self.switch.setChecked(reserves is not None)
        self._terms.setVisible(reserves is not None)
        if reserves:
            self.share.display(reserves.percent)
            self.turn.display(reserves.turn)

    def _change(self, **fields: float) -> None:
        if self._reserves:
            self._edited({"reserves": self._reserves.changed(**fields)})


class MusterBar(QWidget):
    """Who brings the platoon, under which limit, and its reserves."""

    def __init__(self, edited: Callable[[Changes], object], in_campaign: bool) -> None:
        super().__init__()
        self._in_campaign = in_campaign
        text = tr("Players bring their rosters") if in_campaign else tr("Players bring their own")
        self.brings_own = switch(text, lambda on: edited({"brings_own": on}))
        tip = tr("Any platoon up to the limit. The tanks listed here are a sample, for the sandbox.")
        self.brings_own.setToolTip(tooltip(tip))
        self.keeps_limit = switch(tr("This limit replaces their budget"), lambda on: edited({"keeps_limit": on}))
        self.reserves = ReservesFields(edited)
        self.setLayout(row(self.brings_own, self.keeps_limit, self.reserves, spacing=16, grow=2))

    def display(self, side: SkirmishSide) -> None:
        self.brings_own.setChecked(side.brings_own)
        self.keeps_limit.setVisible(self._in_campaign and side.brings_own)
        self.keeps_limit.setChecked(side.keeps_limit)
        self.reserves.display(side.reserves)
