"""A player's choices between missions: the platoon builder within their budget, and repairs."""

from functools import partial
from typing import Self

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from hulldown_app.editors.platoon.builder import PlatoonBuilder
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import button, column, form, label, row
from hulldown_app.widgets.fields import NumberField
from hulldown_app.widgets.language import tr, words
from hulldown_core.campaign.history import refit_faults
from hulldown_core.campaign.rosters import after_refit
from hulldown_core.campaign.run_state import UNCHOSEN_NATION, RunState
from hulldown_core.campaign.wording import holdings
from hulldown_core.documents.run import Refit
from hulldown_core.documents.skirmish import HouseRules

LONGEST_TANK_NAME = 16


class RefitPage(QWidget):
    """Edits a draft of a refit, with an undo of its own. Nothing enters the run until it is confirmed."""

    done = Signal(object)

    def __init__(self, run: RunState, player: str, draft: Refit | None, preferences: Preferences) -> None:
        super().__init__()
        self._run = run
        self._roster = run.rosters[player]
        self._drafts = [draft.changed(round=run.round) if draft else self._unchanged()]
        self._undone: list[Refit] = []
        self.builder = PlatoonBuilder(preferences)
        self.builder.edited.connect(lambda _, platoon: self._push(self._draft.changed(platoon=platoon)))
        for fixed in (self.builder.limit, self.builder.player):
            fixed.setEnabled(False)
        self.confirm = button(tr("Confirm the refit"), lambda: self.done.emit(self._draft), "primary")
        self._budget = label(role="strong", wrap=True)
        self.repairs: dict[str, NumberField] = {}
        bar = row(self._budget, spacing=14, grow=0)
        bar.setContentsMargins(12, 6, 12, 0)
        if run.campaign.carry_over.repair_price is not None:
            self._add_repair_fields(bar)
        self.setLayout(column(bar, self.builder, spacing=0, grow=1))
        self._refresh()

    @property
    def _draft(self) -> Refit:
        return self._drafts[-1]

    def _unchanged(self) -> Refit:
        platoon = self._run.fielded(self._roster)
        if self._roster.platoon is None and platoon.nation == UNCHOSEN_NATION:
            platoon = platoon.changed(nation=self._run.catalog.nations[0].id)
        return Refit(type="refit", round=self._run.round, player=self._roster.player.id, platoon=platoon)

    def _add_repair_fields(self, bar: QBoxLayout) -> None:
        for entry in self._roster.tanks:
            if damage := self._roster.damage.get(entry.id):
                field = NumberField(0, damage, partial(self._repair, entry.id), suffix=f" / {damage}")
                self.repairs[entry.id] = field
                bar.addLayout(form((tr("Repair {tank}", tank=words(entry.label)[:LONGEST_TANK_NAME]), field)))

    @property
    def player(self) -> str:
        return self._roster.player.id

    @property
    def edited(self) -> bool:
        return self._draft != self._drafts[0]

    def take_over(self, old: Self) -> None:
        self._drafts = old._drafts
        self._undone = old._undone
        self._refresh()

    def back(self) -> None:
        if len(self._drafts) > 1:
            self._undone.append(self._drafts.pop())
            self._refresh()

    def forward(self) -> None:
        if self._undone:
            self._drafts.append(self._undone.pop())
            self._refresh()

    def _repair(self, tank: str, points: float) -> None:
        repairs = self._draft.repairs | {tank: int(points)}
        self._push(self._draft.changed(repairs={name: count for name, count in repairs.items() if count}))

    def _push(self, draft: Refit) -> None:
        self._drafts.append(draft)
        self._undone.clear()
        self._refresh()

    def _refresh(self) -> None:
        run = self._run
        refit = self._draft
        roster = after_refit(self._roster, refit, run.campaign.carry_over, run.catalog)
        faults = refit_faults(run, roster)
        # A new tank must not take the id, and so the history, of an old one.
        taken = [entry.id for entry in (*self._roster.tanks, *roster.lost_tanks)]
        self.builder.display(run.fielded(roster), run.catalog, HouseRules(), faults, taken)
        budget = tr("{parts:,}", parts=holdings(run, roster))
        if spent := self._roster.budget - roster.budget:
            budget += tr(" (after {n} for damage)", n=spent)
        self._budget.setText(budget)
        for tank, field in self.repairs.items():
            field.display(refit.repairs.get(tank, 0))
        self.confirm.setEnabled(not faults)
