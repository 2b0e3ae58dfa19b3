"""How a volley may end from any point in its rolling, and which re-rolls are used on the way."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from hulldown_core.dice.odds import Pool, odds
from hulldown_core.dice.plain_defence import PlainDefence
from hulldown_core.dice.tally import PLAIN, DiceTally, Reading, Result, cancel, rolls, scored
from hulldown_core.dice.volley import Volley


class Throw(NamedTuple):
    """One player's dice, part of the way through. Those that are not kept are about to be rolled."""

    kept: DiceTally = DiceTally()
    stage: int = 0  # the next re-roll to be offered
    used: tuple[int, ...] = ()  # the re-rolls that were taken


UNROLLED = Throw()


class VolleyEnd(NamedTuple):
    """What cancelling leaves, and what it took to get there."""

    left: Result
    scored: bool  # the attack roll had a hit or a critical
    attack_rerolls: tuple[int, ...]
    defence_rerolls: tuple[int, ...] = ()


def endings(volley: Volley, attack: Throw = UNROLLED, defence: Throw = UNROLLED) -> dict[VolleyEnd, Fraction]:
    """The chance of each, with every later choice at its default."""
    attacks: dict[VolleyEnd, Fraction] = defaultdict(Fraction)
    thrown = _thrown(odds(volley).attack, volley.attack, volley.reading, len(volley.attack_rerolls), attack)
    for throw, chance in thrown.items():
        result = scored(throw.kept)
        attacks[VolleyEnd(result, any(result), throw.used)] += chance
    if volley.defence_rerolls:
        return _after_rerolled_defence(volley, attacks, defence)
    return _after_plain_defence(volley, attacks)


def _after_plain_defence(volley: Volley, attacks: dict[VolleyEnd, Fraction]) -> dict[VolleyEnd, Fraction]:
    alike: dict[VolleyEnd, dict[Result, Fraction]] = defaultdict(dict)
    for ending, chance in attacks.items():
        alike[ending._replace(left=Result())][ending.left] = chance
    defence = PlainDefence(volley.defence, volley.worth)
    chances: dict[VolleyEnd, Fraction] = {}
    for ending, results in alike.items():
        for left, chance in defence.leaves(results).items():
            chances[ending._replace(left=left)] = chance
    return chances


def _after_rerolled_defence(
    volley: Volley, attacks: dict[VolleyEnd, Fraction], start: Throw
) -> dict[VolleyEnd, Fraction]:
    chances: dict[VolleyEnd, Fraction] = defaultdict(Fraction)
    for ending, attack_chance in attacks.items():
        best = odds(volley).defence(ending.left)
        for throw, chance in _thrown(best, volley.defence, PLAIN, len(volley.defence_rerolls), start).items():
            defended = ending._replace(left=cancel(ending.left, throw.kept), defence_rerolls=throw.used)
            chances[defended] += attack_chance * chance
    return chances


def _thrown(best: Pool, dice: int, reading: Reading, stages: int, start: Throw) -> dict[Throw, Fraction]:
    """The chance of each way in which the dice may lie after the last re-roll."""
    chances = _roll_the_rest({start: Fraction(1)}, dice, reading)
    for stage in range(start.stage, stages):
        picked_up: dict[Throw, Fraction] = defaultdict(Fraction)
        for throw, chance in chances.items():
            pick = best.pick(stage, throw.kept)
            used = (*throw.used, stage) if any(pick) else throw.used
            picked_up[Throw(throw.kept.minus(pick), stage + 1, used)] += chance
        chances = _roll_the_rest(picked_up, dice, reading)
    return chances


def _roll_the_rest(throws: dict[Throw, Fraction], dice: int, reading: Reading) -> dict[Throw, Fraction]:
    chances: dict[Throw, Fraction] = defaultdict(Fraction)
    for throw, chance in throws.items():
        to_roll = dice - sum(throw.kept)
        for new, ways in rolls(to_roll, reading):
            chances[Throw(throw.kept.plus(new), throw.stage, throw.used)] += chance * Fraction(ways, 6**to_roll)
    return chances
