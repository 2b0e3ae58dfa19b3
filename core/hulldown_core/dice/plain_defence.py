"""A defence roll with no re-roll, worked out one die at a time.

The order of the dice makes no difference to what they cancel (5.9), so this is exact. With 30 dice a side it takes
15,000 steps, where trying each attack roll against each defence roll takes 250,000.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from math import lcm

from hulldown_core.dice.tally import PLAIN, Result, cancel, rolls


@cache
def _after_one_die(result: Result) -> tuple[tuple[Result, int], ...]:
    """What a die can leave, and on how many of its faces."""
    return tuple((cancel(result, die), faces) for die, faces in rolls(1, PLAIN))


class PlainDefence:
    """So many defence dice, and what each result that they may leave is worth to the shooter."""

    def __init__(self, dice: int, worth: Callable[[Result], Fraction]) -> None:
        self._dice = dice
        self._worth = worth
        self._totals: dict[tuple[Result, int], Fraction] = {}

    def mean_worth(self, result: Result) -> Fraction:
        return Fraction(self._total_worth(result, self._dice), 6**self._dice)

    def _total_worth(self, result: Result, dice: int) -> Fraction:
        """Over every way in which so many dice can fall."""
        if not dice:
            return self._worth(result)
        if (result, dice) not in self._totals:
            parts = [faces * self._total_worth(left, dice - 1) for left, faces in _after_one_die(result)]
            self._totals[result, dice] = parts[0] + parts[1] + parts[2]
        return self._totals[result, dice]

    def leaves(self, chances: Mapping[Result, Fraction]) -> dict[Result, Fraction]:
        """From the chance of each attack to that of each result after cancelling."""
        whole = lcm(*(chance.denominator for chance in chances.values()))  # whole numbers add far sooner than fractions
        ways = {result: int(chance * whole) for result, chance in chances.items()}
        for _ in range(self._dice):
            after: dict[Result, int] = defaultdict(int)
            for result, count in ways.items():
                for left, faces in _after_one_die(result):
                    after[left] += count * faces
            ways = after
        return {result: Fraction(count, whole * 6**self._dice) for result, count in ways.items()}
