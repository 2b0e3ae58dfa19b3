"""From hits and criticals to damage, by drawing from the critical deck as it stands."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from hulldown_core.dice.tally import Result


class Piles(NamedTuple):
    """The critical deck and its discards, as the damage of each card in ascending order."""

    deck: tuple[int, ...]
    discards: tuple[int, ...] = ()

    @property
    def are_empty(self) -> bool:
        return not (self.deck or self.discards)

    def hands(self, cards: int) -> Iterator["CriticalDraw"]:
        """Each way to draw so many cards, or as many as there are. An empty deck is refilled from the discards."""
        if not cards or self.are_empty:
            yield CriticalDraw((), Fraction(1), self)
            return
        deck, discards = self if self.deck else Piles(self.discards)
        for damage, copies in Counter(deck).items():
            chance = Fraction(copies, len(deck))
            at = deck.index(damage)
            without_it = Piles(deck[:at] + deck[at + 1 :], discards)
            for rest in without_it.hands(cards - 1):
                yield CriticalDraw((damage, *rest.damages), chance * rest.chance, rest.piles_left)

    def discarding(self, *damages: int) -> "Piles":
        return Piles(self.deck, tuple(sorted(self.discards + damages)))


class CriticalDraw(NamedTuple):
    """Some critical cards that may be drawn together."""

    damages: tuple[int, ...]
    chance: Fraction
    piles_left: Piles


def damage_odds(
    outcomes: Mapping[Result, Fraction], piles: Piles, first_draw: int, redraws: int, mean: Fraction
) -> dict[int, Fraction]:
    """The shooter keeps the heaviest card of its first draw; the target redraws a card heavier than the mean."""
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for result, chance in outcomes.items():
        for damage, drawn_chance in _critical_damage(result.criticals, piles, first_draw, redraws, mean).items():
            chances[result.hits + damage] += chance * drawn_chance
    return dict(sorted(chances.items()))


@lru_cache(maxsize=20_000)
def _critical_damage(criticals: int, piles: Piles, draw: int, redraws: int, mean: Fraction) -> dict[int, Fraction]:
    """The chance of each total damage from so many criticals. With no card to draw, each does 1."""
    if not criticals or piles.are_empty:
        return {criticals: Fraction(1)}
    chances: dict[int, Fraction] = defaultdict(Fraction)
    for hand in piles.hands(draw):
        *others, kept = sorted(hand.damages)
        if redraws and kept > mean:
            taken = 0
            rest = _critical_damage(criticals, hand.piles_left.discarding(*hand.damages), 1, redraws - 1, mean)
        else:
            taken = kept
            rest = _critical_damage(criticals - 1, hand.piles_left.discarding(*others), 1, redraws, mean)
        for damage, rest_chance in rest.items():
            chances[taken + damage] += hand.chance * rest_chance
    return chances
