"""All that bears on the dice of one shot, and the choices that it leaves to the players."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

from hulldown_core.dice.tally import PLAIN, DiceTally, Reading, Result

# Part of the way through the conversions: the result, the crew lost, and which conversions are still to come.
_Stage: TypeAlias = tuple[Result, int, frozenset[int]]


class RerollRight(NamedTuple):
    """The right to re-roll up to so many dice; or with `all_but`, all of them except up to so many."""

    dice: int
    all_but: bool = False

    def choices(self, tally: DiceTally) -> list[DiceTally]:
        """The dice that may be picked up. Picking up none comes first, so it wins a tie."""
        if not self.all_but:
            return list(tally.parts(self.dice))
        picks = [tally.minus(kept) for kept in tally.parts(self.dice)]
        return [DiceTally(), *(pick for pick in reversed(picks) if any(pick))]


class Conversion(NamedTuple):
    """One of the shooter's effects after cancelling (5.10)."""

    kind: Literal["upgrade", "trade-critical", "trade-hits-for-crew"]
    hits: int
    optional: bool


class Converted(NamedTuple):
    """A result after some conversions, and which they were."""

    result: Result
    crew_lost: int = 0
    used: tuple[int, ...] = ()  # which conversions, in order


class Volley(NamedTuple):
    """The dice of one shot, with all that changes them. Equal volleys have equal odds."""

    attack: int
    defence: int
    critical_worth: Fraction  # the deck's mean damage
    reading: Reading = PLAIN
    attack_rerolls: tuple[RerollRight, ...] = ()
    defence_rerolls: tuple[RerollRight, ...] = ()
    conversions: tuple[Conversion, ...] = ()
    criticals_cancelled: int = 0

    def worth(self, result: Result) -> Fraction:
        """The damage to expect from it."""
        return result.hits + self.shielded(result).criticals * self.critical_worth

    def shielded(self, result: Result) -> Result:
        """Less the criticals that the target cancels outright."""
        return Result(result.hits, max(0, result.criticals - self.criticals_cancelled))

    def ways_to_convert(self, result: Result) -> list[Converted]:
        """Each different end that the shooter can reach by ordering its effects, the most damaging first."""
        ends: dict[tuple[Result, int], Converted] = {}
        reached = _ends_of_every_order(Converted(result), self.conversions)
        for end in sorted(reached, key=lambda end: len(end.used)):
            ends.setdefault((end.result, end.crew_lost), end)
        ways = list(ends.values())
        return sorted(ways, key=lambda end: -self.worth(end.result)) if len(ways) > 1 else ways


def _ends_of_every_order(start: Converted, conversions: tuple[Conversion, ...]) -> Iterator[Converted]:
    """Breadth first, so that orders which agree so far are followed once."""
    frontier: dict[_Stage, Converted] = {(start.result, start.crew_lost, frozenset(range(len(conversions)))): start}
    for _ in range(len(conversions)):
        following: dict[_Stage, Converted] = {}
        for (_, _, waiting), before in frontier.items():
            for index in sorted(waiting):
                for after in _ways_to_use(before, conversions[index], index):
                    following.setdefault((after.result, after.crew_lost, waiting - {index}), after)
        frontier = following
    return iter(frontier.values())


def _ways_to_use(before: Converted, conversion: Conversion, index: int) -> list[Converted]:
    """What one conversion can make of a result. That includes no change, if it is optional or cannot be used."""
    hits, criticals = before.result
    used = (*before.used, index)
    ways: list[Converted] = []
    if conversion.kind == "upgrade":
        most = min(hits, conversion.hits)
        counts = [n for n in range(1, most + 1) if conversion.optional or n == most]
        ways = [Converted(Result(hits - n, criticals + n), before.crew_lost, used) for n in counts]
    elif conversion.kind == "trade-critical" and criticals:
        ways = [Converted(Result(hits + conversion.hits, criticals - 1), before.crew_lost, used)]
    elif conversion.kind == "trade-hits-for-crew" and hits >= conversion.hits:
        ways = [Converted(Result(hits - conversion.hits, criticals), before.crew_lost + 1, used)]
    if conversion.optional or not ways:
        return [before, *ways]
    return ways
