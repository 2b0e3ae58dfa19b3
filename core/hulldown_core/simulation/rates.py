"""A share of some games, with how sure it is."""

from math import sqrt
from typing import Final, NamedTuple

from hulldown_core.text import Message, msg

Z: Final = 1.959964  # for 95%


class Interval(NamedTuple):
    """The range in which a true value probably lies."""

    low: float
    high: float

    @property
    def width(self) -> float:
        return self.high - self.low


class Rate(NamedTuple):
    """In how many of some games a thing happened."""

    part: float
    games: int

    @property
    def share(self) -> float:
        return self.part / self.games if self.games else 0.0

    @property
    def interval(self) -> Interval:
        """Wilson's, which stays sound near 0 and 100%."""
        if not self.games:
            return Interval(0.0, 1.0)
        share = self.share
        weight = Z * Z / self.games
        reach = sqrt(weight * share * (1 - share) + weight * weight / 4)
        low = (share + weight / 2 - reach) / (1 + weight)
        high = (share + weight / 2 + reach) / (1 + weight)
        return Interval(max(0.0, low), min(1.0, high))

    @property
    def margin(self) -> float:
        return self.interval.width / 2

    @property
    def words(self) -> Message:
        low, high = self.interval
        return msg("{share:.1f}% ({low:.1f} to {high:.1f})", share=100 * self.share, low=100 * low, high=100 * high)
