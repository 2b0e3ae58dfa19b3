"""What many games add up to. It holds whole numbers only, so the order of adding cannot matter, nor memory grow."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from typing import Final, Self, TypeAlias

from hulldown_core.geometry import Point
from hulldown_core.simulation.games import PlayedGame, Result
from hulldown_core.simulation.rates import Rate
from hulldown_core.skirmish.position import Position

CELLS: Final = 36  # of a heat map, along the table's longer side

# A side, a column and a row. Every move of every game makes one, and a plain tuple is the quickest to make and send.
Cell: TypeAlias = tuple[int, int, int]


@dataclass
class Counters:
    """A record whose fields are all counters, so that two can be added up."""

    def add(self, other: Self) -> None:
        for counter in fields(self):
            getattr(self, counter.name).update(getattr(other, counter.name))

    def copy(self) -> Self:
        copy = type(self)()
        copy.add(self)
        return copy


@dataclass
class Tally(Counters):
    """The counts from any number of games of one match."""

    results: Counter[Result] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    opener_won: Counter[bool] = field(default_factory=Counter)  # in won games, whether the winner attacked or began

    opened: Counter[tuple[int, int]] = field(default_factory=Counter)  # won games, by that side and the winning team
    won_by: Counter[tuple[Result, str]] = field(default_factory=Counter)  # by result and ending
    achieved: Counter[tuple[int, int]] = field(default_factory=Counter)  # by side, and which of its conditions
    scored: Counter[int] = field(default_factory=Counter)  # skirmish games in which each side had victory points
    cards_used: Counter[str] = field(default_factory=Counter)  # games, by card
    # By tank
    fielded: Counter[str] = field(default_factory=Counter)
    dealt: Counter[str] = field(default_factory=Counter)  # damage, or in the flick game, kills
    taken: Counter[str] = field(default_factory=Counter)
    destroyed: Counter[str] = field(default_factory=Counter)

    # By place
    drives: Counter[Cell] = field(default_factory=Counter)
    deaths: Counter[Cell] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.results.total()

    @property
    def mean_turns(self) -> float:
        return sum(turns * count for turns, count in self.lengths.items()) / max(1, self.games)

    @property
    def opener_rate(self) -> Rate:
        return Rate(self.opener_won[True], self.opener_won.total())

    def rate(self, result: Result) -> Rate:
        return Rate(self.results[result], self.games)

    def rate_when_opening(self, team: int, teams: Sequence[int]) -> Rate:
        """Its wins, of the won games in which it attacked or began. `teams` has each side's team."""
        winners: Counter[int] = Counter()
        for (opener, winner), games in self.opened.items():
            if teams[opener] == team:
                winners[winner] += games
        return Rate(winners[team], winners.total())

    def count(self, game: PlayedGame) -> None:
        position = game.position
        table = position.scenario.table
        cell_size = max(table.width, table.depth) / CELLS

        def cell(side: int, point: Point) -> Cell:
            return side, int(point[0] // cell_size), int(point[1] // cell_size)

        self.results[game.result] += 1
        self.endings[game.ending] += 1
        self.lengths[game.turns] += 1
        if game.end and game.end.winners:
            self.opener_won[position.opener in game.end.winners] += 1
            self.opened[position.opener, min(game.end.winners)] += 1
        self.won_by[game.result, game.ending] += 1
        self.achieved.update(position.achieved)
        if isinstance(position, Position):
            self.scored.update(side for side, points in enumerate(position.victory_points) if points)
            self.cards_used.update(position.cards_used)
        self.drives.update(cell(side, point) for side, point in game.destinations)
        for tank in position.tanks:
            self.fielded[tank.id] += 1
            self.dealt[tank.id] += tank.dealt
            self.taken[tank.id] += tank.damage
            if tank.destroyed:
                self.destroyed[tank.id] += 1
                self.deaths[cell(tank.side, tank.pose.point)] += 1
