"""Seating players at tables, so that byes are shared out and opponents are new."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Final, NamedTuple, TypeAlias

Seating: TypeAlias = tuple[str, ...]  # the players at one table, in the order of their factions
Benches: TypeAlias = Sequence[Sequence[str]]  # the players of each faction

OUTWEIGHS: Final = 10**7  # one aim counts this many times the next, which is more than a whole round can add up to


class Meetings(NamedTuple):
    """What earlier rounds mean for the next."""

    byes: Counter[str]
    games: Counter[str]
    met: Counter[frozenset[str]]
    last_met: dict[frozenset[str], int]  # the round

    @classmethod
    def none(cls) -> "Meetings":
        return cls(Counter(), Counter(), Counter(), {})

    def add_round(self, number: int, benches: Benches, tables: Iterable[Seating]) -> None:
        idle = {player for bench in benches for player in bench}
        for table in tables:
            idle -= set(table)
            self.games.update(table)
            for pair in map(frozenset, combinations(table, 2)):
                self.met[pair] += 1
                self.last_met[pair] = number
        self.byes.update(idle)

    def cost(self, table: Seating) -> int:
        """The lower, the better. Its aims are in order of importance."""
        pairs = [frozenset(pair) for pair in combinations(table, 2)]
        aims = (
            sum(self.games[player] > 0 for player in table),  # whoever has yet to play gets a game
            -sum(self.byes[player] for player in table),
            sum(self.met[pair] ** 2 for pair in pairs),
            sum(self.games[player] for player in table),
            sum(self.last_met.get(pair, 0) for pair in pairs),
        )
        total = 0
        for aim in aims:
            total = total * OUTWEIGHS + aim
        return total


def rotation(benches: Benches, number: int, games: Counter[str], played: Collection[str] = ()) -> list[Seating]:
    """Those with the fewest games sit, and each faction moves on a table a round. The first releases paired so."""
    count = min(map(len, benches))
    queues: list[list[str]] = []
    for index, bench in enumerate(benches):
        chosen = sorted(bench, key=games.__getitem__)[:count]
        seated = [player for player in bench if player in chosen]
        shift = index * (number - 1) % count
        queues.append([player for player in seated[shift:] + seated[:shift] if player not in played])
    return list(zip(*queues, strict=False))


def best_tables(
    benches: Benches, meetings: Meetings, liked: Collection[Seating] = (), disliked: Collection[Seating] = ()
) -> list[Seating]:
    """As many tables as the smallest faction can fill. Likes and dislikes only choose among equally good rounds."""
    smallest, *others = sorted(benches, key=len)
    order = [player for bench in benches for player in bench]

    def seat(table: Seating, player: str) -> Seating:
        return tuple(sorted((*table, player), key=order.index))

    def cost(table: Seating) -> int:
        return meetings.cost(table) * OUTWEIGHS + (table in disliked) - (table in liked)

    tables: list[Seating] = [(player,) for player in smallest]
    for bench in others:
        costs = tuple(tuple(cost(seat(table, player)) for player in bench) for table in tables)
        tables = [seat(tables[row], bench[column]) for row, column in _cheapest_matching(costs)]
    return sorted(tables, key=lambda table: order.index(table[0]))


@lru_cache(maxsize=8)  # a page asks for the same round many times
def _cheapest_matching(costs: tuple[tuple[int, ...], ...]) -> list[tuple[int, int]]:
    """A column for each row. Whole numbers keep it exact, and the same on every computer."""
    import networkx  # slow to load, and only a club needs it

    rows = len(costs)
    graph: networkx.Graph[int] = networkx.Graph()
    for row, line in enumerate(costs):
        for column, cost in enumerate(line):
            graph.add_edge(row, rows + column, weight=cost)
    return sorted((min(edge), max(edge) - rows) for edge in networkx.min_weight_matching(graph))
