"""Exact odds of a volley, when each player re-rolls exactly if that helps the expected damage.

The rules take their default answers from here, so the odds shown are the odds played.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache

from hulldown_core.dice.tally import PLAIN, DiceTally, Reading, Result, cancel, rolls, scored
from hulldown_core.dice.volley import RerollRight, Volley


class Pool:
    """One player's roll and re-rolls, solved backwards from what each final tally is worth to that player."""

    def __init__(
        self, dice: int, reading: Reading, rerolls: tuple[RerollRight, ...], gain: Callable[[DiceTally], Fraction]
    ):
        self._dice, self._reading, self._rerolls, self._gain = dice, reading, rerolls, gain
        self._expected: dict[tuple[int, DiceTally], Fraction] = {}
        self._picks: dict[tuple[int, DiceTally], DiceTally] = {}

    def pick(self, stage: int, tally: DiceTally) -> DiceTally:
        """The dice best picked up at this re-roll."""
        if (stage, tally) not in self._picks:
            choices = self._rerolls[stage].choices(tally)
            self._picks[stage, tally] = max(choices, key=lambda pick: self.expected(stage + 1, tally.minus(pick)))
        return self._picks[stage, tally]

    def expected(self, stage: int, kept: DiceTally) -> Fraction:
        """The gain when the dice that are not kept are rolled, with the re-rolls from this stage on still to come."""
        if (stage, kept) not in self._expected:
            loose = self._dice - sum(kept)
            if loose:
                total = sum(ways * self.expected(stage, kept.plus(new)) for new, ways in rolls(loose, self._reading))
                value = Fraction(total, 6**loose)
            elif stage == len(self._rerolls):
                value = self._gain(kept)
            else:
                value = self.expected(stage + 1, kept.minus(self.pick(stage, kept)))
            self._expected[stage, kept] = value
        return self._expected[stage, kept]

    def finals(self) -> dict[DiceTally, Fraction]:
        chances = self._completed({DiceTally(): Fraction(1)})
        for stage in range(len(self._rerolls)):
            kept: dict[DiceTally, Fraction] = defaultdict(Fraction)
            for tally, chance in chances.items():
                kept[tally.minus(self.pick(stage, tally))] += chance
            chances = self._completed(kept)
        return chances

    def _completed(self, kept: dict[DiceTally, Fraction]) -> dict[DiceTally, Fraction]:
        chances: dict[DiceTally, Fraction] = defaultdict(Fraction)
        for tally, chance in kept.items():
            loose = self._dice - sum(tally)
            for new, ways in rolls(loose, self._reading):
                chances[tally.plus(new)] += chance * Fraction(ways, 6**loose)
        return chances


class Odds:
    def __init__(self, volley: Volley) -> None:
        self.volley = volley
        self.attack = Pool(volley.attack, volley.reading, volley.attack_rerolls, self._attack_gain)
        self.defence = cache(self._defence)
        self._final = cache(self._converted)
        self._loss = cache(lambda cancelled: -volley.worth(self._final(cancelled)))
        self._outcomes: dict[Result, Fraction] = {}

    @property
    def mean_damage(self) -> Fraction:
        """With a critical counted as the deck's mean."""
        return self.attack.expected(0, DiceTally())

    def outcomes(self) -> dict[Result, Fraction]:
        """The chance of each result, after cancelling and the effects that follow it."""
        if not self._outcomes:
            chances: dict[Result, Fraction] = defaultdict(Fraction)
            for attack, attack_chance in self.attack.finals().items():
                for defence, chance in self.defence(scored(attack)).finals().items():
                    chances[self.volley.shielded(self._final(cancel(scored(attack), defence)))] += (
                        attack_chance * chance
                    )
            self._outcomes = dict(sorted(chances.items()))
        return self._outcomes

    def _attack_gain(self, attack: DiceTally) -> Fraction:
        return -self.defence(scored(attack)).expected(0, DiceTally())

    def _defence(self, result: Result) -> Pool:
        volley = self.volley
        return Pool(volley.defence, PLAIN, volley.defence_rerolls, lambda tally: self._loss(cancel(result, tally)))

    def _converted(self, cancelled: Result) -> Result:
        return self.volley.ways_to_convert(cancelled)[0].result


@lru_cache(maxsize=512)
def odds(volley: Volley) -> Odds:
    return Odds(volley)
