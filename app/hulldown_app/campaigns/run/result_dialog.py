"""Entering or correcting a result, with an account of what it will change."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QGridLayout, QLayout, QPushButton, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.questions import ask_to_open, tell_error
from hulldown_app.sandbox.live_game import LiveGame
from hulldown_app.widgets.controls import (
    STRETCH,
    Placeholder,
    button,
    column,
    dialog_buttons,
    form,
    frame,
    label,
    restyle,
    row,
    scrolling,
)
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.campaign import wording
from hulldown_core.campaign.battles import battle_of, battle_outcomes, brings_roster, eventful, result_of
from hulldown_core.campaign.history import History, history, spliced
from hulldown_core.campaign.rosters import hull_of
from hulldown_core.campaign.run_state import RunState
from hulldown_core.documents import Campaign, SavedGame
from hulldown_core.documents.reader import FileError, load
from hulldown_core.documents.run import Fate, GameResult, Seat
from hulldown_core.text import UserError, msg


class TankFields(NamedTuple):
    lost: QCheckBox
    damage: NumberField
    kills: NumberField


class SeatForm(QWidget):
    """Only what this campaign carries over is asked for."""

    def __init__(self, dialog: "ResultDialog", run: RunState, seat: Seat) -> None:
        super().__init__()
        self._dialog, self._run, self._seat = dialog, run, seat
        faction = run.rosters[seat.player].player.faction
        free = [name for name in run.players_by_faction()[faction] if not run.has_played(name) or name == seat.player]
        self.player = ChoiceField(((name, run.rosters[name].player.name) for name in free), self._change_player)
        self.player.display(seat.player)
        self.player.setEnabled(len(free) > 1)
        self._fields = Placeholder()
        title = form((words(run.campaign.faction(faction).label), self.player))
        self.setLayout(column(frame(column(title, self._fields, STRETCH, margin=10), "card")))
        self._fill()

    def _change_player(self, player: str) -> None:
        self._seat = Seat(player=player)
        self._fill()
        self._dialog.account()

    def _number(self, least: int, most: int, value: int) -> NumberField:
        field = NumberField(least, most, lambda _: self._dialog.account())
        field.display(value)
        return field

    def _fill(self) -> None:
        run, seat = self._run, self._seat
        rules, roster = run.campaign.carry_over, run.rosters[seat.player]
        assert run.mission is not None
        self.score, self.unspent = self._number(0, 100_000, seat.score), self._number(0, 100_000, seat.command_points)
        asked = (
            (rules.scores, tr("Score"), self.score),
            (rules.command_points, tr("Command points left"), self.unspent),
        )
        layout = column(
            form(*((name, field) for wanted, name, field in asked if wanted and run.campaign.game == "flick"))
        )
        self.tanks: dict[str, TankFields] = {}
        losses = rules.tanks_stay_lost or rules.heroes_stay_lost or rules.damage_persists or rules.survival_experience
        columns = {tr("Lost"): losses, tr("Damage"): rules.damage_persists, tr("Kills"): rules.kill_experience}
        if brings_roster(run.campaign, run.mission, roster.player.faction) and any(columns.values()):
            layout.addLayout(self._tank_grid({name: bool(wanted) for name, wanted in columns.items()}))
        self._fields.hold(layout)

    def _tank_grid(self, columns: dict[str, bool]) -> QLayout:
        roster, grid = self._run.rosters[self._seat.player], QGridLayout()
        grid.setColumnStretch(0, 1)
        for place, name in enumerate(columns, 1):
            if columns[name]:
                grid.addWidget(label(name, "muted"), 0, place)
        for line, entry in enumerate(roster.tanks, 1):
            fate, brought = self._seat.tanks.get(entry.id, Fate()), roster.damage.get(entry.id, 0)
            fields = self.tanks[entry.id] = TankFields(
                switch("", lambda _: self._dialog.account(), fate.lost),
                self._number(brought, max(brought, hull_of(entry, self._run.catalog) - 1), brought + fate.damage),
                self._number(0, 99, fate.kills),
            )
            grid.addWidget(label(words(entry.label), wrap=True), line, 0)
            for place, (name, field) in enumerate(zip(columns, fields, strict=True), 1):
                field.setAccessibleName(f"{name}: {words(entry.label)}")
                if columns[name]:
                    grid.addWidget(field, line, place)
        return grid

    @property
    def seat(self) -> Seat:
        brought, fates = self._run.rosters[self._seat.player].damage, {}
        for tank, (lost, damage, kills) in self.tanks.items():
            damage.setEnabled(not lost.isChecked())
            taken = 0 if lost.isChecked() else int(damage.amount) - brought.get(tank, 0)
            fates[tank] = Fate(lost=lost.isChecked(), damage=taken, kills=int(kills.amount))
        if self._run.campaign.game == "flick":
            return Seat(player=self._seat.player, score=int(self.score.amount), command_points=int(self.unspent.amount))
        return Seat(player=self._seat.player, tanks=eventful(fates))


class ResultDialog(QDialog):
    def __init__(
        self, parent: QWidget, past: History, place: slice, players: tuple[str, ...], draft: GameResult | None
    ) -> None:
        """The result takes the place of that slice of the run's entries, which is empty for a new one."""
        super().__init__(parent)
        self._past, self._place = past, place
        self._run = past.steps[place.start].before if place.start < len(past.steps) else past.now
        self.campaign: Campaign = past.now.campaign
        self.setWindowTitle(tr("Result"))
        self._outcome: str | None = None
        self._outcomes: dict[str, QPushButton] = {}
        for outcome in battle_outcomes(self._run):
            name = words(wording.outcome_name(self.campaign, outcome))
            self._outcomes[outcome] = button(name, partial(self._choose, outcome))
            self._outcomes[outcome].setMinimumHeight(38)
        self._seats = Placeholder()
        self.news = label(wrap=True)
        self._buttons = dialog_buttons(self)
        saved = button(tr("From a saved game…"), self._from_saved_game)
        body = column(self._seats, label(tr("What follows"), "heading"), self.news, STRETCH)
        title = label(words(wording.whereabouts(self._run)), "title", wrap=True)
        foot = row(saved, STRETCH, self._buttons)
        self.setLayout(
            column(title, row(*self._outcomes.values()), scrolling(frame(body)), foot, margin=14, spacing=10, grow=2)
        )
        self.resize(820, 520)
        self._show(
            draft.seats if draft else tuple(Seat(player=name) for name in players), draft.outcome if draft else None
        )

    def _show(self, seats: tuple[Seat, ...], outcome: str | None) -> None:
        self.forms = [SeatForm(self, self._run, seat) for seat in seats]
        self._seats.hold(row(*self.forms))
        self._choose(outcome if outcome in self._outcomes else None)

    def _choose(self, outcome: str | None) -> None:
        self._outcome = outcome
        for name, choice in self._outcomes.items():
            restyle(choice, "primary" if name == outcome else "")
        self.account()

    def account(self) -> None:
        run, seats = self._run, tuple(form.seat for form in self.forms)
        assert run.mission is not None
        lines = [msg("Choose how the game ended.")]
        objection = None
        if self._outcome:
            result = GameResult(
                type="result", round=run.round, mission=run.mission.id, outcome=self._outcome, seats=seats
            )
            self.campaign = spliced(run.campaign, self._place, result)
            future = history(self.campaign, hulldown_scenarios.catalog())
            objection = future.steps[self._place.start].objection
            lines = [objection] if objection else wording.consequences(self._past, future)
        self.news.setText("\n".join(f"• {words(line)}" for line in lines))
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(bool(self._outcome) and not objection)

    def _from_saved_game(self) -> None:
        if path := ask_to_open(self):
            try:
                if not isinstance(game := load(path), SavedGame):
                    raise FileError(path, msg("this is not a saved game"))
                table = battle_of(self._run, tuple(form.seat.player for form in self.forms))
                result = result_of(self._run, table, LiveGame.resumed(game).record.state)
            except UserError as error:
                tell_error(self, tr("The result could not be taken from it."), error.message)
            else:
                self._show(result.seats, result.outcome)
