"""Changing who plays whom in this round."""

from functools import partial

from PySide6.QtWidgets import QDialog, QGridLayout, QLabel, QWidget

from hulldown_app.widgets.controls import (
    STRETCH,
    button,
    column,
    dialog_buttons,
    frame,
    label,
    row,
    scrolling,
    show_text,
)
from hulldown_app.widgets.fields import ChoiceField
from hulldown_app.widgets.language import tr, words
from hulldown_core.campaign.announcement import rematches, without_a_game
from hulldown_core.campaign.pairings import RoundTable, round_tables
from hulldown_core.campaign.round_plans import paired_again, swapped
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.wording import player_name
from hulldown_core.documents import Campaign


class TablesDialog(QDialog):
    """A choice for each seat. Whoever is picked changes places with the one who had it, so nobody sits twice."""

    def __init__(self, parent: QWidget, run: RunState) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Tables"))
        self._run = run
        self._tables = round_tables(run)
        self.seats: dict[tuple[int, int], ChoiceField[str]] = {}  # by the places of its table and its faction
        self._notes: list[QLabel] = []
        grid = QGridLayout()
        for seat, faction in enumerate(run.players_by_faction()):
            grid.addWidget(label(words(run.campaign.faction(faction).label), "muted", wrap=True), 0, seat + 1)
            grid.setColumnStretch(seat + 1, 1)
        for place, table in enumerate(self._tables):
            self._add_table(grid, place, table)
        self._idle = label(role="strong", wrap=True)
        title = label(tr("The tables of round {n}", n=run.round), "title")
        hint = label(tr("Pick a player for a seat, and the two change places."), "muted", wrap=True)
        again = button(tr("Pair again"), lambda: self._show(paired_again(self._run)))
        body = scrolling(frame(column(grid, self._idle, STRETCH)))
        self.setLayout(column(title, hint, body, row(again, STRETCH, dialog_buttons(self)), margin=14, grow=2))
        self.resize(720, 360)
        self._show(run.campaign)

    @property
    def campaign(self) -> Campaign:
        return self._run.campaign

    def _add_table(self, grid: QGridLayout, place: int, table: RoundTable) -> None:
        grid.addWidget(label(tr("Table {n}", n=table.number), "strong"), place + 1, 0)
        for seat in range(len(table.players)):
            field = self.seats[place, seat] = ChoiceField[str]([], partial(self._seat, place, seat))
            field.setAccessibleName(tr("Table {n}, seat {seat}", n=table.number, seat=seat + 1))
            grid.addWidget(field, place + 1, seat + 1)
        note = label(role="muted")
        note.setMinimumWidth(200)
        self._notes.append(note)
        grid.addWidget(note, place + 1, len(table.players) + 1)

    def _seat(self, place: int, seat: int, player: str) -> None:
        self._show(swapped(self._run, self._tables[place].players[seat], player))

    def _show(self, campaign: Campaign) -> None:
        run = self._run = self._run._replace(campaign=campaign)
        self._tables = round_tables(run)
        benches = list(run.players_by_faction().values())
        free = [[player for player in bench if not run.has_played(player)] for bench in benches]
        for (place, seat), field in self.seats.items():
            table = self._tables[place]
            offered = [table.players[seat]] if table.result else free[seat]
            field.offer((player, player_name(run, player)) for player in offered)
            field.display(table.players[seat])
            field.setEnabled(table.result is None)
        repeats = rematches(run)
        for note, table in zip(self._notes, self._tables, strict=True):
            note.setText(tr("Played") if table.result else words(repeats.get(table.number, "")))
        show_text(self._idle, "\n".join(map(words, without_a_game(run))))
