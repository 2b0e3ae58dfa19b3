"""A regression of tanks' prices on their figures and keywords."""

from collections.abc import Sequence
from math import exp, log
from statistics import fmean
from typing import Final

from hulldown_core.documents.catalog import TankType
from hulldown_core.skirmish.keywords import KEYWORDS

FIGURES: Final = ("initiative", "attack", "defence", "hull", "crew_slots")
DRAWBACKS: Final = frozenset({"assault-gun", "wheeled"})
CAUTION: Final = 0.3  # the ridge, which holds back a keyword that only one or two tanks have
SWEEPS: Final = 300


class PriceFormula:
    """Each figure and keyword multiplies the price. No merit can lower it, and no drawback raise it."""

    def __init__(self, tanks: Sequence[TankType]) -> None:
        self._tanks = tanks
        columns = list(zip(*map(_merits, tanks), strict=True))
        self._means = [fmean(column) for column in columns]
        prices = [log(tank.points) for tank in tanks]
        self._usual = fmean(prices)
        centred = [[value - mean for value in column] for column, mean in zip(columns, self._means, strict=True)]
        self._weights = _least_squares(centred, [price - self._usual for price in prices])

    def price(self, tank: TankType) -> float:
        """To be believed only for a tank that is `within_reach`."""
        terms = zip(self._weights, _merits(tank), self._means, strict=True)
        return exp(self._usual + sum(weight * (merit - mean) for weight, merit, mean in terms))

    def within_reach(self, tank: TankType) -> TankType:
        """The nearest tank to it with no figure or size beyond those that the formula was drawn from."""
        nearest = {}
        for field in (*FIGURES, "length", "width"):
            known = [getattr(other, field) for other in self._tanks]
            nearest[field] = min(max(getattr(tank, field), min(known)), max(known))
        return tank.changed(**nearest)


def _merits(tank: TankType) -> list[int]:
    merits = [getattr(tank, figure) for figure in FIGURES]
    for keyword in KEYWORDS:
        sign = -1 if keyword in DRAWBACKS else 1
        merits.append(sign * (keyword in tank.keywords))
    return merits


def _least_squares(columns: Sequence[Sequence[float]], wanted: list[float]) -> list[float]:
    """A weight for each column, and none below zero, by coordinate descent."""
    weights = [0.0] * len(columns)
    errors = wanted
    for _ in range(SWEEPS):
        for index, column in enumerate(columns):
            pull = _dot(column, errors) - CAUTION * weights[index]
            step = max(-weights[index], pull / (_dot(column, column) + CAUTION))
            weights[index] += step
            errors = [error - step * value for error, value in zip(errors, column, strict=True)]
    return weights


def _dot(first: Sequence[float], second: Sequence[float]) -> float:
    return sum(a * b for a, b in zip(first, second, strict=True))
