"""Exact odds of a volley, when each player re-rolls exactly if that helps the expected damage.

The rules take their default answers from here, so the odds shown are the odds played.
"""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache

from hulldown_core.dice.plain_defence import PlainDefence
from hulldown_core.dice.tally import PLAIN, DiceTally, Reading, Result, cancel, rolls, scored
from hulldown_core.dice.volley import RerollRight, Volley


class Pool:
    """One player's roll and re-rolls, solved backwards from what each final tally is worth to that player."""

    def __init__(
        self, dice: int, reading: Reading, rerolls: tuple[RerollRight, ...], gain: Callable[[DiceTally], Fraction]
    ):
        self._dice = dice
        self._reading = reading
        self._rerolls = rerolls  # each is a stage
        self._gain = gain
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
            to_roll = self._dice - sum(kept)
            if to_roll:
                total = sum(ways * self.expected(stage, kept.plus(new)) for new, ways in rolls(to_roll, self._reading))
                value = Fraction(total, 6**to_roll)
            elif stage == len(self._rerolls):
                value = self._gain(kept)
            else:
                value = self.expected(stage + 1, kept.minus(self.pick(stage, kept)))
            self._expected[stage, kept] = value
        return self._expected[stage, kept]

    def final_chances(self) -> dict[DiceTally, Fraction]:
        """The chance of each tally, after all the re-rolls."""
        chances = self._roll_the_rest({DiceTally(): Fraction(1)})
        for stage in range(len(self._rerolls)):
            kept: dict[DiceTally, Fraction] = defaultdict(Fraction)
            for tally, chance in chances.items():
                kept[tally.minus(self.pick(stage, tally))] += chance
            chances = self._roll_the_rest(kept)
        return chances

    def _roll_the_rest(self, kept: dict[DiceTally, Fraction]) -> dict[DiceTally, Fraction]:
        chances: dict[DiceTally, Fraction] = defaultdict(Fraction)
        for tally, chance in kept.items():
            to_roll = self._dice - sum(tally)
            for new, ways in rolls(to_roll, self._reading):
                chances[tally.plus(new)] += chance * Fraction(ways, 6**to_roll)
        return chances


class Odds:
    """The best play for both players in one volley, and the chances that follow from it."""

    def __init__(self, volley: Volley) -> None:
        self.volley = volley
        self.attack = Pool(volley.attack, volley.reading, volley.attack_rerolls, self._attack_gain)
        self.defence = cache(self._defence_against)
        self._converted = cache(self._best_conversion)
        self._defence_gain = cache(lambda cancelled: -volley.worth(self._converted(cancelled)))
        self._plain_defence = PlainDefence(volley.defence, lambda left: volley.worth(self._converted(left)))
        self._outcomes: dict[Result, Fraction] = {}

    @property
    def mean_damage(self) -> Fraction:
        """With a critical counted as the deck's mean."""
        return self.attack.expected(0, DiceTally())

    def outcomes(self) -> dict[Result, Fraction]:
        """The chance of each result, after cancelling and the effects that follow it."""
        if not self._outcomes:
            attacks: dict[Result, Fraction] = defaultdict(Fraction)
            for attack, chance in self.attack.final_chances().items():
                attacks[scored(attack)] += chance
            chances: dict[Result, Fraction] = defaultdict(Fraction)
            for left, chance in self._after_cancelling(attacks).items():
                chances[self.volley.shielded(self._converted(left))] += chance
            self._outcomes = dict(sorted(chances.items()))
        return self._outcomes

    def _after_cancelling(self, attacks: dict[Result, Fraction]) -> dict[Result, Fraction]:
        if not self.volley.defence_rerolls:
            return self._plain_defence.leaves(attacks)
        chances: dict[Result, Fraction] = defaultdict(Fraction)
        for result, attack_chance in attacks.items():
            for defence, defence_chance in self.defence(result).final_chances().items():
                chances[cancel(result, defence)] += attack_chance * defence_chance
        return chances

    def _attack_gain(self, attack: DiceTally) -> Fraction:
        """The damage to expect, which is what the target loses."""
        if not self.volley.defence_rerolls:
            return self._plain_defence.mean_worth(scored(attack))
        return -self.defence(scored(attack)).expected(0, DiceTally())

    def _defence_against(self, result: Result) -> Pool:
        volley = self.volley
        return Pool(
            volley.defence, PLAIN, volley.defence_rerolls, lambda tally: self._defence_gain(cancel(result, tally))
        )

    def _best_conversion(self, cancelled: Result) -> Result:
        return self.volley.ways_to_convert(cancelled)[0].result


@lru_cache(maxsize=512)
def odds(volley: Volley) -> Odds:
    return Odds(volley)
