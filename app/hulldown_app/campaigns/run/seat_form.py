"""One player's part of a result."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QCheckBox, QGridLayout, QLayout, QWidget

from hulldown_app.widgets.controls import STRETCH, Placeholder, column, form, frame, label
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.focus import order_tab_stops
from hulldown_app.widgets.language import tr, words
from hulldown_core.campaign.battles import eventful
from hulldown_core.campaign.rosters import Roster, hull_of
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.wording import player_name, tank_with_type
from hulldown_core.documents.carry_over import CarryOver
from hulldown_core.documents.model import MAX_COUNT
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.documents.run import Fate, Seat
from hulldown_core.games import game_of

MOST_KILLS = 99


class TankFields(NamedTuple):
    """One tank's row. The damage is all that it has, with any that it brought."""

    lost: QCheckBox
    damage: NumberField
    kills: NumberField


def _columns(rules: CarryOver) -> dict[str, bool]:
    """The heading of each of a tank's fields, and whether it is asked for. A service record needs losses and kills."""
    return {tr("Lost"): True, tr("Damage"): rules.damage_persists, tr("Kills"): True}


class SeatForm(QWidget):
    """Who played for one faction, and how they fared."""

    def __init__(self, run: RunState, seat: Seat, changed: Callable[[], None]) -> None:
        super().__init__()
        self._run = run
        self._seat = seat
        self._changed = changed
        faction = self._roster.player.faction
        players = dict.fromkeys([*run.players_by_faction()[faction], seat.player])
        free = [player for player in players if player == seat.player or not run.has_played(player)]
        self.player = ChoiceField([(player, player_name(run, player)) for player in free], self._change_player)
        self.player.display(seat.player)
        self.player.setEnabled(len(free) > 1)
        self._fields = Placeholder()
        title = form((words(run.campaign.faction(faction).label), self.player))
        self.setLayout(column(frame(column(title, self._fields, STRETCH, margin=10), "card")))
        self._fill()

    @property
    def seat(self) -> Seat:
        player = self._seat.player
        if not game_of(self._run.campaign).has_platoons:
            return Seat(player=player, score=int(self.score.amount), command_points=int(self.unspent.amount))
        return Seat(player=player, tanks=eventful({tank: self._fate(tank) for tank in self.tanks}))

    @property
    def _roster(self) -> Roster:
        return self._run.rosters[self._seat.player]

    def _fate(self, tank: str) -> Fate:
        fields = self.tanks[tank]
        lost = fields.lost.isChecked()
        taken = int(fields.damage.amount) - self._roster.damage.get(tank, 0)
        return Fate(lost=lost, damage=0 if lost else taken, kills=int(fields.kills.amount))

    def _change_player(self, player: str) -> None:
        self._seat = Seat(player=player)
        self._fill()
        self._changed()

    def _fill(self) -> None:
        campaign = self._run.campaign
        self.score = self._number(0, MAX_COUNT, self._seat.score)
        self.unspent = self._number(0, MAX_COUNT, self._seat.command_points)
        self.tanks: dict[str, TankFields] = {}
        layout = column(form(*self._score_rows()))
        if self._run.roster_side(self._roster.player.faction):
            layout.addLayout(self._tank_grid(_columns(campaign.carry_over)))
        fields = frame(layout)
        self._fields.hold(fields)
        order_tab_stops(self._fields, [fields])

    def _score_rows(self) -> list[tuple[str, NumberField]]:
        if game_of(self._run.campaign).has_platoons:
            return []
        rules = self._run.campaign.carry_over
        rows: list[tuple[str, NumberField]] = []
        if rules.scores:
            rows.append((tr("Score"), self.score))
        if rules.command_points:
            rows.append((tr("Command points left"), self.unspent))
        return rows

    def _tank_grid(self, columns: dict[str, bool]) -> QLayout:
        """The fields that are not shown keep what a game gave them, in case the rules change."""
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        for place, heading in enumerate(columns, 1):
            if columns[heading]:
                grid.addWidget(label(heading, "muted"), 0, place)
        for line, entry in enumerate(self._roster.marching, 1):
            fields = self.tanks[entry.id] = self._tank_fields(entry)
            name = tank_with_type(self._roster.label_of(entry), entry, self._run.catalog)
            grid.addWidget(label(words(name), wrap=True), line, 0)
            for place, (heading, field) in enumerate(zip(columns, fields, strict=True), 1):
                field.setAccessibleName(f"{heading}: {words(self._roster.label_of(entry))}")
                if columns[heading]:
                    grid.addWidget(field, line, place)
        return grid

    def _tank_fields(self, entry: TankEntry) -> TankFields:
        fate = self._seat.tanks.get(entry.id, Fate())
        brought = self._roster.damage.get(entry.id, 0)
        survivable = max(brought, hull_of(entry, self._run.catalog) - 1)
        damage = self._number(brought, survivable, brought + fate.damage)
        damage.setEnabled(not fate.lost)

        def toggle_lost(lost: bool) -> None:
            damage.setEnabled(not lost)
            self._changed()

        return TankFields(switch("", toggle_lost, fate.lost), damage, self._number(0, MOST_KILLS, fate.kills))

    def _number(self, least: int, most: int, value: int) -> NumberField:
        field = NumberField(least, most, lambda _: self._changed())
        field.display(value)
        return field
