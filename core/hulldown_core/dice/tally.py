"""A handful of dice counted by what they mean, and the results that a shot leaves."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from math import comb
from typing import NamedTuple


class DiceTally(NamedTuple):
    """In attack, `good` dice are hits and sixes criticals; in defence both cancel."""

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
        picks = product(*(range(min(count, most) + 1) for count in self))
        return (DiceTally(*pick) for pick in sorted(picks, key=sum) if sum(pick) <= most)


class Result(NamedTuple):
    hits: int = 0
    criticals: int = 0


class Reading(NamedTuple):
    """How the faces of a roll are read; special shells change it."""

    fours_miss: bool = False
    two_ones_void: bool = False

    def meaning(self, face: int) -> int:
        """The field of a tally that counts this face."""
        if face == 6:
            return 3
        if face == 5 or (face == 4 and not self.fours_miss):
            return 2
        return 0 if face == 1 and self.two_ones_void else 1

    def tally(self, faces: Iterable[int]) -> DiceTally:
        counts = [0, 0, 0, 0]
        for face in faces:
            counts[self.meaning(face)] += 1
        return DiceTally(*counts)

    def split(self, faces: Iterable[int], part: DiceTally) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The faces that make up a part of the roll, lowest first, and the rest."""
        wanted = list(part)
        taken: list[int] = []
        rest: list[int] = []
        for face in sorted(faces):
            wanted[self.meaning(face)] -= 1
            (taken if wanted[self.meaning(face)] >= 0 else rest).append(face)
        return tuple(taken), tuple(rest)


PLAIN = Reading()


def scored(attack: DiceTally) -> Result:
    return Result() if attack.ones >= 2 else Result(attack.good, attack.sixes)


@cache
def rolls(dice: int, reading: Reading) -> tuple[tuple[DiceTally, int], ...]:
    """Each tally that so many dice can show, with its number of ways out of 6 ** dice."""
    faces = reading.tally(range(1, 7))
    found: list[tuple[DiceTally, int]] = []
    for ones in range(dice + 1 if faces.ones else 1):
        for good in range(dice - ones + 1):
            for sixes in range(dice - ones - good + 1):
                misses = dice - ones - good - sixes
                orders = comb(dice, ones) * comb(dice - ones, good) * comb(dice - ones - good, sixes)
                found.append((DiceTally(ones, misses, good, sixes), orders * faces.misses**misses * faces.good**good))
    return tuple(found)


def cancellings(result: Result, dice: int) -> list[Result]:
    """What so many defence dice can leave (5.9), from the defender's default to the shooter's."""
    cancelled = min(dice, result.hits + result.criticals)
    of_criticals = range(min(cancelled, result.criticals), max(0, cancelled - result.hits) - 1, -1)
    return [Result(result.hits - cancelled + n, result.criticals - n) for n in of_criticals]


def cancel(result: Result, defence: DiceTally) -> Result:
    """With both players' defaults: a 6 takes a critical while one is left, and a 4 or 5 a hit."""
    return cancellings(cancellings(result, defence.sixes)[0], defence.good)[-1]
