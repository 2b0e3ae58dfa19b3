"""From hits and criticals to damage, by drawing from the critical deck as it stands."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from hulldown_core.dice.tally import Result


class Piles(NamedTuple):
    """The damage of each card, in ascending order."""

    deck: tuple[int, ...]
    discards: tuple[int, ...] = ()

    def draws(self) -> Iterator[tuple[int, Fraction, "Piles"]]:
        deck, discards = (self.deck, self.discards) if self.deck else (self.discards, ())
        for damage, copies in Counter(deck).items():
            at = deck.index(damage)
            yield damage, Fraction(copies, len(deck)), Piles(deck[:at] + deck[at + 1 :], discards)

    def hands(self, cards: int) -> Iterator[tuple[tuple[int, ...], Fraction, "Piles"]]:
        if not cards or not (self.deck or self.discards):
            yield (), Fraction(1), self
            return
        for damage, chance, piles in self.draws():
            for hand, rest_chance, after in piles.hands(cards - 1):
                yield (damage, *hand), chance * rest_chance, after

    def discarding(self, *damages: int) -> "Piles":
        return Piles(self.deck, tuple(sorted(self.discards + damages)))


def damage_odds(
    outcomes: Mapping[Result, Fraction], piles: Piles, first_draw: int, redraws: int, mean: Fraction
) -> dict[int, Fraction]:
    """The shooter keeps the heaviest card of its first draw; the target redraws a card heavier than the mean."""
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for result, chance in outcomes.items():
        for damage, drawn_chance in _drawn(result.criticals, piles, first_draw, redraws, mean).items():
            chances[result.hits + damage] += chance * drawn_chance
    return dict(sorted(chances.items()))


@lru_cache(maxsize=20_000)
def _drawn(criticals: int, piles: Piles, draw: int, redraws: int, mean: Fraction) -> dict[int, Fraction]:
    if not criticals or not (piles.deck or piles.discards):
        return {criticals: Fraction(1)}
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for hand, chance, after in piles.hands(draw):
        *others, kept = sorted(hand)
        if redraws and kept > mean:
            dealt, rest = 0, _drawn(criticals, after.discarding(*hand), 1, redraws - 1, mean)
        else:
            dealt, rest = kept, _drawn(criticals - 1, after.discarding(*others), 1, redraws, mean)
        for damage, rest_chance in rest.items():
            chances[dealt + damage] += chance * rest_chance
    return chances
