"""What some tanks are worth in play: the points of other tanks against which they win half of their games."""

from collections.abc import Iterator, Sequence
from math import exp, log, sqrt
from random import Random
from statistics import fmean
from typing import Final, NamedTuple

from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, TankType
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.list_maker import MOST_TANKS, pick
from hulldown_core.lab.proving_ground import meeting
from hulldown_core.simulation.batches import GameSummary, Order
from hulldown_core.simulation.games import Rota
from hulldown_core.simulation.rates import Z

WEIGHED: Final = "weighed"  # the id of what is on the scales, so that it takes no other entry's place
FORCE: Final = 60  # points a side, between the two usual sizes of a game
MOST_COPIES: Final = 8
LARGEST_MODEL: Final = 120  # mm: a larger one could not be deployed, or driven between the pieces
LEAST_WORTH: Final = 1  # points a tank: the ends of the scale
MOST_WORTH: Final = 300
STEEPNESS: Final = 5.0  # the odds of winning go as this power of the ratio of points
FIRST_ROUND: Final = 24  # games; each round has twice those of the last
LARGEST_ROUND: Final = 192
NEAR: Final = 1.25  # a round counts while its guess is within this factor of the latest
UNEVEN: Final = 0.2  # so far from an even share, the games have not found the tanks' match


class Bout(NamedTuple):
    """One game of the tanks that are being weighed."""

    guess: float  # at their worth, by which the forces were picked
    even_at: float  # the worth at which the two forces would be equal
    score: float  # 1 for a win, and a half for a draw

    def chance(self, worth: float) -> float:
        return 1 / (1 + exp(STEEPNESS * log(self.even_at / worth)))


class Scales:
    """Weighs an average tank of some types, with a card on each or with none, against random platoons.

    `weights` has the tanks of those platoons, and the critical deck.

    The types' points are only a first guess. In each round they are listed at the worth found so far, which is what
    the bots and the tie-break then read. The card is listed at nothing.
    """

    def __init__(self, types: Sequence[TankType], weights: Catalog, card: Card | None = None) -> None:
        self._types = [playable(tank) for tank in types]
        self._weights = weights
        self._cards = (card.changed(id=WEIGHED, points=0),) if card else ()
        self._first_guess = fmean(tank.points for tank in types)
        self._bouts: list[Bout] = []
        self._even_at: list[float] = []  # for each game of the round under way
        self.worth = self._first_guess
        self.games = 0
        self.card_was_used = False

    @property
    def margin(self) -> float:
        """Of the dice alone, as a share of the worth."""
        information = sum(bout.chance(self.worth) * (1 - bout.chance(self.worth)) for bout in self._bouts)
        return Z / (STEEPNESS * sqrt(1 + information))

    @property
    def is_off_the_scale(self) -> bool:
        """No enemy that can be fielded is an even match."""
        if not LEAST_WORTH * NEAR < self.worth < MOST_WORTH / NEAR:
            return True
        lead = abs(fmean(bout.score for bout in self._bouts) - 0.5)
        return lead > UNEVEN + 1 / sqrt(len(self._bouts))

    def order(self, games: int, experiment: Experiment) -> Order:
        """Fewer games, if the forces have to be large and so are slow."""
        games = max(1, round(games * min(1, FORCE / self.worth)))
        scale = self.worth / self._first_guess
        listed = [
            tank.changed(id=f"{WEIGHED}-{number}", points=max(1, round(tank.points * scale)))
            for number, tank in enumerate(self._types)
        ]
        catalog = self._weights.changed(tanks=(*self._weights.tanks, *listed), cards=self._cards)
        self._even_at = []
        scenarios = [self._meeting(listed, self.games + number, experiment.seed) for number in range(games)]
        return Order(Rota(scenarios, catalog, [[player] for player in experiment.players]), range(games))

    def _meeting(self, listed: Sequence[TankType], number: int, seed: int) -> SkirmishScenario:
        random = Random(f"{seed}:{number}:ours")
        # Rounded by chance, so that the worth takes no step where one more tank would fit.
        copies = min(max(1, int(FORCE / self.worth + random.random())), MOST_COPIES)
        ours = [pick(range(len(listed)), random) for _ in range(copies)]
        share = sum(self._types[index].points for index in ours) / self._first_guess
        theirs = _force_near(share * self.worth, self._weights.tanks, Random(f"{seed}:{number}:theirs"))
        self._even_at.append(sum(tank.points for tank in theirs) / share)
        return meeting(_platoon([listed[index] for index in ours], self._cards), _platoon(theirs), number)

    def learn(self, games: Sequence[GameSummary]) -> None:
        """From all the games of its last order."""
        self.games += len(games)
        bouts = [bout for bout in self._bouts if 1 / NEAR < bout.guess / self.worth < NEAR]
        for game in sorted(games):
            score = 1 - game.result if isinstance(game.result, int) else 0.5
            bouts.append(Bout(self.worth, self._even_at[game.number], score))
        self._bouts = bouts
        self.worth = likeliest_worth([*bouts, Bout(self.worth, self.worth, 0.5)])  # the draw tempers a clean sweep


def playable(tank: TankType) -> TankType:
    return tank.changed(length=min(tank.length, LARGEST_MODEL), width=min(tank.width, LARGEST_MODEL / 2))


def likeliest_worth(bouts: Sequence[Bout]) -> float:
    """That at which the games would be expected to give the score that they did."""
    score = sum(bout.score for bout in bouts)
    low, high = float(LEAST_WORTH), float(MOST_WORTH)
    while high / low > 1.0001:
        middle = sqrt(low * high)
        if sum(bout.chance(middle) for bout in bouts) < score:
            low = middle
        else:
            high = middle
    return low


def weigh(all_scales: Sequence[Scales], experiment: Experiment) -> Iterator[int]:
    """Shares the experiment's games among them, on the same seeds. After each round, it gives the games so far."""
    left = max(1, experiment.games // len(all_scales))
    size = FIRST_ROUND
    while left:
        experiment.expect(left * len(all_scales) / experiment.games)
        games = min(size, left)
        orders = [scales.order(games, experiment) for scales in all_scales]
        played: list[list[GameSummary]] = [[] for _ in orders]
        for batch in experiment.batches(orders, f"weighing {left}"):
            played[batch.order] += batch.summaries
            all_scales[batch.order].card_was_used |= bool(batch.tally.cards_used[WEIGHED])
        for scales, summaries in zip(all_scales, played, strict=True):
            scales.learn(summaries)
        left -= games
        size = min(2 * size, LARGEST_ROUND)
        yield sum(scales.games for scales in all_scales)


def _force_near(points: float, types: Sequence[TankType], random: Random) -> list[TankType]:
    """Random tanks, for as long as the next brings it nearer to those points."""
    first = [tank for tank in types if tank.points <= NEAR * points]
    force = [pick(first, random) if first else min(types, key=lambda tank: tank.points)]
    while len(force) < MOST_TANKS:
        another = pick(types, random)
        if sum(tank.points for tank in force) + another.points / 2 > points:
            break
        force.append(another)
    return force


def _platoon(types: Sequence[TankType], cards: Sequence[Card] = ()) -> Platoon:
    card_ids = tuple(card.id for card in cards)
    tanks = [TankEntry(id=f"tank-{place}", type=tank.id, cards=card_ids) for place, tank in enumerate(types)]
    return Platoon(nation=ANY_NATION, tanks=tuple(tanks))
