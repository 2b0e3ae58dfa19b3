"""What many games add up to. It holds whole numbers only, so the order of adding cannot matter, nor memory grow."""

from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Final

from hulldown_core.geometry import Point
from hulldown_core.simulation.games import Played
from hulldown_core.simulation.rates import Rate

CELLS: Final = 36  # of a heat map, along the table's longer side

Cell = tuple[int, int, int]  # a side, a column and a row


@dataclass
class Tally:
    # How games ended: the first side of the winning team, or "draw", "lost" or "unfinished".
    results: Counter[int | str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    openers: Counter[bool] = field(default_factory=Counter)  # in won games, whether the winner attacked or began
    dealt: Counter[str] = field(default_factory=Counter)  # by each tank: damage, or in the flick game, kills
    taken: Counter[str] = field(default_factory=Counter)
    fell: Counter[str] = field(default_factory=Counter)
    drives: Counter[Cell] = field(default_factory=Counter)
    deaths: Counter[Cell] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.results.total()

    @property
    def mean_turns(self) -> float:
        return sum(turns * count for turns, count in self.lengths.items()) / max(1, self.games)

    def rate(self, result: int | str) -> Rate:
        return Rate(self.results[result], self.games)

    def add(self, other: "Tally") -> None:
        for counter in fields(self):
            getattr(self, counter.name).update(getattr(other, counter.name))

    def count(self, played: Played) -> None:
        position, end = played.position, played.end
        table = position.scenario.table
        pace = max(table.width, table.depth) / CELLS

        def cell(side: int, point: Point) -> Cell:
            return side, int(point[0] // pace), int(point[1] // pace)

        self.results[result_of(played)] += 1
        self.endings[end.ending if end else "unfinished"] += 1
        self.lengths[played.turns] += 1
        if end and end.winners:
            opener = position.attacker if position.scenario.game == "skirmish" else position.rotation[0][0]
            self.openers[opener in end.winners] += 1
        self.drives.update(cell(side, point) for side, point in played.trail)
        for tank in position.tanks:
            self.dealt[tank.id] += tank.dealt
            self.taken[tank.id] += getattr(tank, "damage", 0)
            if tank.status in ("wrecked", "fallen"):
                self.fell[tank.id] += 1
                self.deaths[cell(tank.side, tank.pose.point)] += 1


def result_of(played: Played) -> int | str:
    if played.end is None:
        return "unfinished"
    if played.end.winners:
        return min(played.end.winners)
    return "lost" if len(set(getattr(played.position, "teams", (0, 1)))) == 1 else "draw"
