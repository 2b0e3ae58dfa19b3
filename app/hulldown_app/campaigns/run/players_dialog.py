"""The players of a run that is under way: their names, who is here, and anyone who joins."""

from functools import partial

from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from hulldown_app.campaigns.run.pasted_lists import ListCatcher
from hulldown_app.campaigns.run.recruits import RecruitList, paste_hint
from hulldown_app.widgets.controls import (
    STRETCH,
    column,
    dialog_buttons,
    frame,
    label,
    row,
    scrolling,
)
from hulldown_app.widgets.fields import ChoiceField, NameField, finish_typing, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.campaign.attendance import ATTENDANCE_NAMES, Attendance, attendance, with_attendance
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.sign_up import enrolled, renamed
from hulldown_core.documents import Campaign
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.run import Entrant
from hulldown_core.text import Name, msg


class PlayersDialog(QDialog):
    """Once it is accepted, `campaign` has the changes."""

    def __init__(self, parent: QWidget, run: RunState, catalog: Catalog) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Players"))
        self._run = run
        self._campaign = run.campaign
        self.attendance: dict[str, ChoiceField[Attendance]] = {}
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        for place, roster in enumerate(run.rosters.values()):
            self._add_player(grid, place, roster.player)
        self.recruits = RecruitList(run.campaign, catalog)
        self.recruits.changed.connect(self._show_joining)
        self.joins_now = switch(tr("New players join this round, and not the next"), lambda _: None, not run.results)
        title = label(tr("Who plays in round {n}", n=run.round), "title")
        hint = label(paste_hint(run.campaign), "muted", wrap=True)
        self._list = scrolling(frame(column(grid, self.recruits, STRETCH)))
        foot = row(self.recruits.add_button, self.joins_now, STRETCH, dialog_buttons(self))
        self.setLayout(column(title, self._list, hint, foot, margin=14, grow=1))
        self.resize(800, 480)
        self._show_joining()
        self._list.verticalScrollBar().rangeChanged.connect(self._show_newest)
        ListCatcher(self, self.recruits.take)
        self.recruits.add_button.setFocus()  # so that a pasted name is a newcomer's, and renames nobody

    def _add_player(self, grid: QGridLayout, place: int, player: Entrant) -> None:
        name = NameField(tr("Name"), partial(self._rename, player.id))
        name.display(player.name)
        now = attendance(player, self._run.round)
        options = [option for option in ATTENDANCE_NAMES.items() if option[0] != "not-yet" or now == "not-yet"]
        if has_played := self._run.has_played(player.id):
            options = [(now, msg("Has played this round")), ("left", msg("Drops out after this round"))]
            now = "left" if player.leaves else now
        field = self.attendance[player.id] = ChoiceField(options, partial(self._attend, player.id, has_played))
        field.display(now)
        field.setAccessibleName(tr("Attendance: {player}", player=player.name))
        field.setFixedWidth(250)
        faction = label(words(self._campaign.faction(player.faction).label), "muted", wrap=True)
        faction.setFixedWidth(190)
        for number, widget in enumerate((name, faction, field)):
            grid.addWidget(widget, place, number)

    @property
    def campaign(self) -> Campaign:
        finish_typing()
        joining = self._run.round if self.joins_now.isChecked() else self._run.round + 1
        return enrolled(self._campaign, self.recruits.recruits, joining)

    def _rename(self, player: str, name: Name) -> None:
        if name:
            self._campaign = renamed(self._campaign, player, name)

    def _attend(self, player: str, has_played: bool, wanted: Attendance) -> None:
        """For one who has played, only the next round can change."""
        if has_played:
            self._campaign = with_attendance(
                self._campaign, player, self._run.round + 1, "left" if wanted == "left" else "here"
            )
        else:
            self._campaign = with_attendance(self._campaign, player, self._run.round, wanted)

    def _show_joining(self) -> None:
        self.joins_now.setVisible(bool(self.recruits.rows))

    def _show_newest(self, _least: int, most: int) -> None:
        if self.recruits.rows:
            self._list.verticalScrollBar().setValue(most)
