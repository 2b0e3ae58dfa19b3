"""A share of some games, with how sure it is."""

from math import sqrt
from typing import Final, NamedTuple

from hulldown_core.text import Message, msg

Z: Final = 1.959964  # for 95%


class Rate(NamedTuple):
    part: float
    games: int

    @property
    def share(self) -> float:
        return self.part / self.games if self.games else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, which stays sound near 0 and 100%."""
        if not self.games:
            return 0.0, 1.0
        share, weight = self.share, Z * Z / self.games
        reach = sqrt(weight * share * (1 - share) + weight * weight / 4)
        return max(0.0, (share + weight / 2 - reach) / (1 + weight)), min(
            1.0, (share + weight / 2 + reach) / (1 + weight)
        )

    @property
    def words(self) -> Message:
        low, high = self.interval
        return msg("{share:.1f}% ({low:.1f} to {high:.1f})", share=100 * self.share, low=100 * low, high=100 * high)
