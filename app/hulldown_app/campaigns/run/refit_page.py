"""A player's choices between missions: the platoon builder within their budget, and repairs."""

from functools import partial
from typing import Self

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QBoxLayout, QWidget

from hulldown_app.campaigns.run.pasted_lists import ListCatcher, Pasted
from hulldown_app.editors.platoon.builder import PlatoonBuilder
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.widgets.controls import button, column, form, frame, label, literal, row
from hulldown_app.widgets.fields import NumberField, switch
from hulldown_app.widgets.flow_layout import FlowLayout
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.rows import Rows
from hulldown_core.campaign.brought_lists import as_refit
from hulldown_core.campaign.history import refit_faults
from hulldown_core.campaign.rosters import Roster, after_refit
from hulldown_core.campaign.run_state import UNCHOSEN_NATION, RunState
from hulldown_core.campaign.wording import holdings
from hulldown_core.documents.platoon import Platoon
from hulldown_core.documents.run import Refit
from hulldown_core.documents.skirmish import HouseRules

LONGEST_TANK_NAME = 16


class RefitPage(QWidget):
    """Edits a draft of a refit, with an undo of its own. Nothing enters the run until it is confirmed."""

    done = Signal(object)

    def __init__(
        self, file: OpenFile, run: RunState, player: str, draft: Refit | None, preferences: Preferences
    ) -> None:
        super().__init__()
        self._file = file
        self._run = run
        self._roster = run.rosters[player]
        self._drafts = [draft.changed(round=run.round) if draft else self._unchanged()]
        self._undone: list[Refit] = []
        self.builder = PlatoonBuilder(preferences)
        self.builder.edited.connect(lambda _, platoon: self._push(self._draft.changed(platoon=platoon)))
        for fixed in (self.builder.limit, self.builder.player):
            fixed.setEnabled(False)
        self.confirm = button(tr("Confirm the refit"), lambda: self.done.emit(self._draft), "primary")
        self.paste = button(tr("Paste a list…"), lambda: self.take(Pasted.from_clipboard()))
        self._budget = label(role="strong", wrap=True)
        self.repairs: dict[str, NumberField] = {}
        bar = row(self._budget, spacing=14, grow=0)
        bar.setContentsMargins(12, 6, 12, 0)
        if run.campaign.carry_over.repair_price is not None:
            self._add_repair_fields(bar)
        self.at_home = Rows(lambda place: switch("", partial(self._leave_at_home, place)), layout=FlowLayout())
        self._home_bar = frame(row(label(tr("Leave at home for this mission"), "muted"), self.at_home, grow=1))
        self._home_bar.setContentsMargins(12, 4, 12, 0)
        self.setLayout(column(bar, self._home_bar, self.builder, spacing=0, grow=2))
        file.changed.connect(self._refresh)
        self._refresh()
        ListCatcher(self, self.take, drops=False)  # the window passes on those that are not for a tank's picture

    @property
    def _draft(self) -> Refit:
        return self._drafts[-1]

    def _unchanged(self) -> Refit:
        platoon = self._run.fielded(self._roster)
        if self._roster.platoon is None and platoon.nation == UNCHOSEN_NATION:
            platoon = platoon.changed(nation=self._run.catalog.nations[0].id)
        refit = Refit(type="refit", round=self._run.round, player=self._roster.player.id, platoon=platoon)
        return refit.changed(at_home=sorted(self._roster.at_home)) if self._roster.at_home else refit

    def _add_repair_fields(self, bar: QBoxLayout) -> None:
        for entry in self._roster.tanks:
            if damage := self._roster.damage.get(entry.id):
                field = NumberField(0, damage, partial(self._repair, entry.id), suffix=f" / {damage}")
                self.repairs[entry.id] = field
                name = words(self._roster.label_of(entry))[:LONGEST_TANK_NAME]
                bar.addLayout(form((tr("Repair {tank}", tank=name), field)))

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

    def take(self, pasted: Pasted) -> None:
        pasted.read(self, self._file.catalog, self.take_platoon)

    def take_platoon(self, listed: Platoon) -> None:
        self._push(self._draft.changed(platoon=as_refit(self._roster, self._draft.platoon, listed)))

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

    def _leave_at_home(self, place: int, stays: bool) -> None:
        tank = self._draft.platoon.tanks[place].id
        others = [other for other in self._draft.at_home if other != tank]
        self._push(self._draft.changed(at_home=[*others, tank] if stays else others))

    def _show_who_stays(self, roster: Roster) -> None:
        """Only where the mission cannot take all that the budget buys."""
        side = self._run.roster_side(roster.player.faction)
        needed = side and (self._run.shortfall(roster) or side.platoon.restrictions)
        self._home_bar.setVisible(bool(needed or roster.at_home))
        for box, entry in self.at_home.paired_with(roster.tanks):
            box.setText(literal(words(roster.label_of(entry))[:LONGEST_TANK_NAME]))
            box.setChecked(entry.id in roster.at_home)

    def _push(self, draft: Refit) -> None:
        self._drafts.append(draft)
        self._undone.clear()
        self._refresh()

    def _refresh(self) -> None:
        run = self._run._replace(catalog=self._file.catalog)
        refit = self._draft
        roster = after_refit(self._roster, refit, run.campaign.carry_over, run.catalog)
        faults = refit_faults(run, roster)
        # A new tank must not take the id, and so the history, of an old one.
        taken = [entry.id for entry in (*self._roster.tanks, *roster.lost_tanks)]
        self.builder.display(run.fielded(roster), run.catalog, HouseRules(), faults, taken, run.restrictions(roster))
        budget = tr("{parts:;}", parts=holdings(run, roster))
        if spent := self._roster.budget - roster.budget:
            budget += tr(" (after {n} for damage)", n=spent)
        self._budget.setText(budget)
        for tank, field in self.repairs.items():
            field.display(refit.repairs.get(tank, 0))
        self._show_who_stays(roster)
        self.confirm.setEnabled(not faults)
