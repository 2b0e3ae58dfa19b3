"""A handful of dice counted by what they mean, and the results that a shot leaves."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from math import comb
from typing import Final, NamedTuple

# The places of a DiceTally's fields.
_ONES: Final = 0
_MISSES: Final = 1
_GOOD: Final = 2
_SIXES: Final = 3


class DiceTally(NamedTuple):
    """Dice counted by _field_for. In attack, `good` dice are hits and sixes criticals; in defence both cancel."""

    ones: int = 0  # counted apart from other misses only where they can void the shot
    misses: int = 0
    good: int = 0
    sixes: int = 0

    def plus(self, other: "DiceTally") -> "DiceTally":
        return DiceTally(self[0] + other[0], self[1] + other[1], self[2] + other[2], self[3] + other[3])

    def minus(self, other: "DiceTally") -> "DiceTally":
        return DiceTally(self[0] - other[0], self[1] - other[1], self[2] - other[2], self[3] - other[3])

    def parts(self, most: int) -> Iterator["DiceTally"]:
        """Every way to pick up to so many of these dice, fewest first."""
        counts = [range(min(count, most) + 1) for count in self]
        picks = product(*counts)
        return (DiceTally(*pick) for pick in sorted(picks, key=sum) if sum(pick) <= most)


class Result(NamedTuple):
    """The hits and criticals that a shot has left."""

    hits: int = 0
    criticals: int = 0


class Reading(NamedTuple):
    """How the faces of a roll are read; special shells change it."""

    fours_miss: bool = False
    two_ones_void: bool = False

    def _field_for(self, face: int) -> int:
        """The field of a tally that counts this face."""
        if face == 6:
            return _SIXES
        if face == 5 or (face == 4 and not self.fours_miss):
            return _GOOD
        return _ONES if face == 1 and self.two_ones_void else _MISSES

    def tally(self, faces: Iterable[int]) -> DiceTally:
        counts = [0, 0, 0, 0]
        for face in faces:
            counts[self._field_for(face)] += 1
        return DiceTally(counts[_ONES], counts[_MISSES], counts[_GOOD], counts[_SIXES])

    def split(self, faces: Iterable[int], part: DiceTally) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The faces that make up a part of the roll, lowest first, and the rest."""
        wanted = list(part)
        taken: list[int] = []
        rest: list[int] = []
        for face in sorted(faces):
            field = self._field_for(face)
            if wanted[field] > 0:
                wanted[field] -= 1
                taken.append(face)
            else:
                rest.append(face)
        return tuple(taken), tuple(rest)


PLAIN = Reading()


def scored(attack: DiceTally) -> Result:
    """What an attack roll gives, before the defence. Two ones, where they are counted, void it."""
    return Result() if attack.ones >= 2 else Result(attack.good, attack.sixes)


@cache
def rolls(dice: int, reading: Reading) -> tuple[tuple[DiceTally, int], ...]:
    """Each tally that so many dice can show, with its number of ways out of 6 ** dice."""
    faces = reading.tally(range(1, 7))  # how many faces of one die have each meaning
    most_ones = dice if faces.ones else 0
    found: list[tuple[DiceTally, int]] = []
    for ones in range(most_ones + 1):
        for good in range(dice - ones + 1):
            for sixes in range(dice - ones - good + 1):
                misses = dice - ones - good - sixes
                # Which dice have each meaning, times which of that meaning's faces each die shows.
                orders = comb(dice, ones) * comb(dice - ones, good) * comb(dice - ones - good, sixes)
                ways = orders * faces.misses**misses * faces.good**good
                found.append((DiceTally(ones, misses, good, sixes), ways))
    return tuple(found)


def cancellings(result: Result, dice: int) -> list[Result]:
    """What so many defence dice can leave (5.9), from the defender's default to the shooter's."""
    cancelled = min(dice, result.hits + result.criticals)
    most_criticals = min(cancelled, result.criticals)
    fewest_criticals = max(0, cancelled - result.hits)
    return [
        Result(result.hits - (cancelled - criticals), result.criticals - criticals)
        for criticals in range(most_criticals, fewest_criticals - 1, -1)
    ]


def cancel(result: Result, defence: DiceTally) -> Result:
    """With both players' defaults: a 6 takes a critical while one is left, and a 4 or 5 a hit."""
    after_sixes = cancellings(result, defence.sixes)[0]
    return cancellings(after_sixes, defence.good)[-1]
