"""A firefight played out to the last tank, in every order that the tanks could fall, if all stay where they are."""

from typing import Final

from hulldown_core.bots.flick.actions import exchange

STIR: Final = 0.45  # the chance in each turn that they move after all, so that only their numbers count
EVEN: Final = 0.27  # the chance of a kill in a turn, when neither side has the better ground
MOST: Final = 4  # tanks a side, since the work doubles with each
_BY_NUMBERS: Final = [
    [
        (exchange(EVEN, EVEN, m, n) + 1 - exchange(EVEN, EVEN, n, m)) / 2 if n and m else float(n > 0)
        for m in range(MOST + 1)
    ]
    for n in range(MOST + 1)
]


class Firefight:
    """`own[i][j]` is the chance in a turn that our tank i fells their tank j, and `other[j][i]` the reverse."""

    def __init__(self, own: list[list[float]], other: list[list[float]]) -> None:
        self._own: Final = own
        self._other: Final = other
        # Our chance of winning, for each pair of sets of tanks still standing, as bits.
        self._sets: Final = 1 << len(other)
        self._our_turn: Final = [1.0] * ((1 << len(own)) * self._sets)
        self._their_turn: Final = list(self._our_turn)
        self._felled = self._lost = 0.0  # their best shot, with all still standing, and our chance after it hits
        for ours in range(1 << len(own)):
            for theirs in range(1, self._sets):
                self._solve(ours, theirs)

    @property
    def waiting(self) -> float:
        """Our chance if it is their turn."""
        return self._their_turn[-1]

    def after_their_shot(self, target: int, chance: float) -> float:
        """Our chance once they have tried that one of our tanks; with no chance, simply if it is our turn."""
        return chance * self._our_turn[-1 - (1 << target) * self._sets] + (1 - chance) * self._our_turn[-1]

    def waiting_for(self, later: "Firefight") -> float:
        """The same, if on their miss we will move again."""
        return self._felled * self._lost + (1 - self._felled) * ((1 - STIR) * later.waiting + STIR * self.waiting)

    def shooting(self, tank: int, target: int) -> float:
        chance = self._own[tank][target]
        return chance * self._their_turn[-1 - (1 << target)] + (1 - chance) * self.waiting

    def _solve(self, ours: int, theirs: int) -> None:
        here = ours * self._sets + theirs
        settled = _BY_NUMBERS[ours.bit_count()][theirs.bit_count()]
        our_turn = their_turn = settled
        for _ in range(2 if ours else 0):  # each side's best shot depends on what a miss is worth
            hit, won, felled, lost = 0.0, 0.0, 0.0, 0.0
            for i in range(len(self._own)):
                for j in range(len(self._other) if ours >> i & 1 else 0):
                    if theirs >> j & 1:
                        chance, after = self._own[i][j], self._their_turn[here - (1 << j)]
                        if chance * (after - their_turn) > hit * (won - their_turn):
                            hit, won = chance, after
                        chance, after = self._other[j][i], self._our_turn[here - (1 << i) * self._sets]
                        if chance * (after - our_turn) < felled * (lost - our_turn):
                            felled, lost = chance, after
            self._felled, self._lost = felled, lost
            we_miss, they_miss = (1 - STIR) * (1 - hit), (1 - STIR) * (1 - felled)
            ours_ends = hit * won + (1 - hit) * STIR * settled
            theirs_ends = felled * lost + (1 - felled) * STIR * settled
            our_turn = (ours_ends + we_miss * theirs_ends) / (1 - we_miss * they_miss)
            their_turn = theirs_ends + they_miss * our_turn
        self._our_turn[here], self._their_turn[here] = our_turn, their_turn
