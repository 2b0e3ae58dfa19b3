"""A run at a glance: the standings, this round's tables above its history, and its path through the chart."""

from typing import Literal, NamedTuple, TypeAlias

from PySide6.QtWidgets import QWidget

from hulldown_app.campaigns.design.chart_view import ChartView
from hulldown_app.campaigns.run.round_cards import EntryCard, HistoryHeading, RoundHeading, RunActions, TableCard
from hulldown_app.campaigns.run.standings import Standings
from hulldown_app.widgets.card_list import CardList
from hulldown_app.widgets.controls import column, frame, row
from hulldown_core.campaign.chart import Port
from hulldown_core.campaign.history import History


class TablePlace(NamedTuple):
    """A place among the tables that are still to play."""

    place: int


RoundKey: TypeAlias = Literal["round", "history"] | TablePlace | int  # a number is the place of an entry in the run
RoundCard: TypeAlias = RoundHeading | HistoryHeading | TableCard | EntryCard

USUAL_CARD_HEIGHT = 60  # pixels


class RunOverview(QWidget):
    """Shows a run's history, and passes on what the user asks for."""

    def __init__(self, past: History, actions: RunActions) -> None:
        super().__init__()
        self._past = past
        self._actions = actions
        self._pairings: list[tuple[str, ...]] = []
        self.standings = Standings(past.now, actions.refit)
        self.round = CardList[RoundKey, RoundCard](self._make_card, self._fill_card, USUAL_CARD_HEIGHT, spacing=5)
        self.chart = ChartView(past.now.campaign, editable=False)
        left = frame(column(self.standings, margin=12), width=340)
        panels = row(left, column(self.round, margin=12), self.chart, spacing=0)
        panels.setStretch(1, 1)
        panels.setStretch(2, 1)
        self.setLayout(panels)

    def display(self, past: History) -> None:
        self._past = past
        now = past.now
        self.standings.display(now)
        self._pairings = now.pairings()
        tables = map(TablePlace, range(len(self._pairings)))
        newest_first = reversed(range(len(past.steps)))
        self.round.display(["round", *tables, "history", *newest_first])
        taken = {Port(played.mission.id, played.outcome) for played in now.path}
        self.chart.display(now.campaign, taken, now.place.id if now.place else None)

    def _make_card(self, key: RoundKey) -> RoundCard:
        match key:
            case "round":
                return RoundHeading()
            case "history":
                return HistoryHeading(self._actions)
            case TablePlace():
                return TableCard(key.place, self._actions)
            case int():
                return EntryCard(key, self._actions)

    def _fill_card(self, _: RoundKey, card: RoundCard) -> None:
        if isinstance(card, TableCard):
            card.display(self._past, self._pairings)
        else:
            card.display(self._past)
