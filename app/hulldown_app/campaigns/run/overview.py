"""A run at a glance: the standings, this round's tables above its history, and its path through the chart."""

from typing import Literal, NamedTuple, TypeAlias

from PySide6.QtWidgets import QWidget

from hulldown_app.campaigns.design.chart_view import ChartView
from hulldown_app.campaigns.run.round_cards import (
    EntryCard,
    HistoryHeading,
    RoundButtons,
    RoundHeading,
    RunActions,
    TableCard,
)
from hulldown_app.campaigns.run.standings import Standings
from hulldown_app.widgets.card_list import CardList
from hulldown_app.widgets.controls import column, frame, row
from hulldown_core.campaign.announcement import rematches
from hulldown_core.campaign.chart import Port
from hulldown_core.campaign.history import History
from hulldown_core.campaign.pairings import RoundTable, round_tables
from hulldown_core.text import Message


class TablePlace(NamedTuple):
    """A place among the tables that are still to play."""

    place: int


RoundKey: TypeAlias = (
    Literal["round", "buttons", "history"] | TablePlace | int
)  # a number is the place of an entry in the run
RoundCard: TypeAlias = RoundHeading | RoundButtons | HistoryHeading | TableCard | EntryCard

USUAL_CARD_HEIGHT = 60  # pixels


class RunOverview(QWidget):
    """Shows a run's history, and passes on what the user asks for."""

    def __init__(self, past: History, actions: RunActions) -> None:
        super().__init__()
        self._past = past
        self._actions = actions
        self._waiting: list[RoundTable] = []
        self._rematches: dict[int, Message] = {}
        self.standings = Standings(past.now, actions.refit, actions.copy)
        self.round = CardList[RoundKey, RoundCard](self._make_card, self._fill_card, USUAL_CARD_HEIGHT, spacing=5)
        self.chart = ChartView(past.now.campaign, editable=False)
        left = frame(column(self.standings, margin=12), width=400)
        panels = row(left, column(self.round, margin=12), self.chart, spacing=0)
        panels.setStretch(1, 1)
        panels.setStretch(2, 1)
        self.setLayout(panels)

    def display(self, past: History) -> None:
        self._past = past
        now = past.now
        self.standings.display(now)
        self._waiting = [table for table in round_tables(now) if table.result is None]
        self._rematches = rematches(now)
        tables = map(TablePlace, range(len(self._waiting)))
        newest_first = reversed(range(len(past.steps)))
        self.round.display(["round", *tables, "buttons", "history", *newest_first])
        taken = {Port(played.mission.id, played.outcome) for played in now.path}
        self.chart.display(now.campaign, taken, now.place.id if now.place else None)

    def _make_card(self, key: RoundKey) -> RoundCard:
        match key:
            case "round":
                return RoundHeading()
            case "buttons":
                return RoundButtons(self._past.now, self._actions)
            case "history":
                return HistoryHeading(self._actions)
            case TablePlace():
                return TableCard(key.place, self._actions)
            case int():
                return EntryCard(key, self._actions)

    def _fill_card(self, _: RoundKey, card: RoundCard) -> None:
        if isinstance(card, TableCard):
            table = self._waiting[card.place]
            card.display(self._past.now, table, self._rematches.get(table.number, ""))
        else:
            card.display(self._past)
