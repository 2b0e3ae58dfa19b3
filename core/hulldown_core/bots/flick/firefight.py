"""The chance of winning when two sides stay where they are and take turns to shoot."""

from typing import Final

MOVE_CHANCE: Final = 0.45  # in each turn, that they move after all, so that only their numbers count
EVEN_KILL_CHANCE: Final = 0.27  # in a turn, when neither side has the better ground
MOST_TANKS: Final = 4  # a side, since the work doubles with each


def chance_to_win_exchange(
    our_chance: float, their_chance: float, we_need: int, they_need: int, clock: float = 0.0, margin: float = 0.0
) -> float:
    """That we get the hits we need before they do, if we shoot first and each side has that chance a turn.

    After each round, time is up with the chance `clock`. We then win if `margin`, plus hits, less losses, is above 0.
    """
    goes_on = (1 - our_chance) * (1 - their_chance) * (1 - clock)
    on_our_turn = 0.0
    # Our chance as a round ends, by the hits that they still need. Each pass makes us need one more.
    wins: list[float] = []
    for needed in range(1, we_need + 1):
        wins_needing_fewer = wins
        wins = [0.0]
        for left in range(1, they_need + 1):
            on_time = clock if margin + (we_need - needed) - (they_need - left) > 0 else 0.0
            after_hit = 1.0
            if needed > 1:
                after_hit = their_chance * wins_needing_fewer[left - 1] + (1 - their_chance) * wins_needing_fewer[left]
            after_miss = their_chance * wins[left - 1] + (1 - their_chance) * on_time
            on_our_turn = (our_chance * after_hit + (1 - our_chance) * after_miss) / (1 - goes_on)
            wins.append(on_time + (1 - clock) * on_our_turn)
    return on_our_turn


def _chance_on_even_ground(ours: int, theirs: int) -> float:
    """With so many tanks a side, and either as likely to shoot first."""
    if not ours:
        return 0.0
    if not theirs:
        return 1.0
    we_win_going_first = chance_to_win_exchange(EVEN_KILL_CHANCE, EVEN_KILL_CHANCE, theirs, ours)
    they_win_going_first = chance_to_win_exchange(EVEN_KILL_CHANCE, EVEN_KILL_CHANCE, ours, theirs)
    return (we_win_going_first + 1 - they_win_going_first) / 2


def _even_ground_table() -> list[list[float]]:
    counts = range(MOST_TANKS + 1)
    return [[_chance_on_even_ground(ours, theirs) for theirs in counts] for ours in counts]


_ON_EVEN_GROUND: Final = _even_ground_table()


class Firefight:
    """Our chance of winning a firefight, played out to the last tank in every order that the tanks could fall.

    `our_kills[i][j]` is the chance in a turn that our tank i destroys their tank j, and `their_kills[j][i]` the
    reverse. The tanks that a side has left are a set of bits.
    """

    def __init__(self, our_kills: list[list[float]], their_kills: list[list[float]]) -> None:
        self._our_kills: Final = our_kills
        self._their_kills: Final = their_kills
        self._all_ours: Final = (1 << len(our_kills)) - 1
        self._all_theirs: Final = (1 << len(their_kills)) - 1
        # Our chance of winning, for each pair of sets. It is 1 wherever they have no tanks.
        self._on_our_turn: Final = [1.0] * (self._index(self._all_ours, self._all_theirs) + 1)
        self._on_their_turn: Final = list(self._on_our_turn)
        # Their best shot while all still stand, and our chance once it hits.
        self._their_chance = 0.0
        self._after_their_hit = 0.0
        for ours in range(self._all_ours + 1):
            for theirs in range(1, self._all_theirs + 1):
                self._solve(ours, theirs)

    def on_our_turn(self) -> float:
        return self._on_our_turn[-1]

    def on_their_turn(self) -> float:
        return self._on_their_turn[-1]

    def on_their_turn_before(self, later: "Firefight") -> float:
        """If it is their turn, and on their miss we will move again to bring about the later firefight."""
        after_miss = (1 - MOVE_CHANCE) * later.on_their_turn() + MOVE_CHANCE * self.on_their_turn()
        return self._their_chance * self._after_their_hit + (1 - self._their_chance) * after_miss

    def if_we_shoot(self, tank: int, target: int) -> float:
        chance = self._our_kills[tank][target]
        after_hit = self._on_their_turn[self._index(self._all_ours, _without(self._all_theirs, target))]
        return chance * after_hit + (1 - chance) * self.on_their_turn()

    def if_they_shoot(self, target: int, chance: float) -> float:
        after_hit = self._on_our_turn[self._index(_without(self._all_ours, target), self._all_theirs)]
        return chance * after_hit + (1 - chance) * self.on_our_turn()

    def _index(self, ours: int, theirs: int) -> int:
        return ours * (self._all_theirs + 1) + theirs

    def _solve(self, ours: int, theirs: int) -> None:
        """Every smaller pair of sets must have been solved."""
        if not ours:
            self._on_our_turn[self._index(ours, theirs)] = 0.0
            self._on_their_turn[self._index(ours, theirs)] = 0.0
            return
        after_moving = _ON_EVEN_GROUND[ours.bit_count()][theirs.bit_count()]
        on_our_turn = on_their_turn = after_moving
        for _ in range(2):  # each side's best shot depends on what a miss is worth
            our_chance, after_our_hit = self._our_best_shot(ours, theirs, on_their_turn)
            their_chance, after_their_hit = self._their_best_shot(ours, theirs, on_our_turn)
            # A turn ends this state by a hit or by moving; otherwise it passes to the other side.
            we_end_it = our_chance * after_our_hit + (1 - our_chance) * MOVE_CHANCE * after_moving
            they_end_it = their_chance * after_their_hit + (1 - their_chance) * MOVE_CHANCE * after_moving
            we_pass = (1 - MOVE_CHANCE) * (1 - our_chance)
            they_pass = (1 - MOVE_CHANCE) * (1 - their_chance)
            on_our_turn = (we_end_it + we_pass * they_end_it) / (1 - we_pass * they_pass)
            on_their_turn = they_end_it + they_pass * on_our_turn
            # The state with all standing is solved last, so its shot is the one that is kept.
            self._their_chance = their_chance
            self._after_their_hit = after_their_hit
        self._on_our_turn[self._index(ours, theirs)] = on_our_turn
        self._on_their_turn[self._index(ours, theirs)] = on_their_turn

    def _our_best_shot(self, ours: int, theirs: int, after_miss: float) -> tuple[float, float]:
        """Its chance to hit, and our chance of winning once it has."""
        best_chance = best_after_hit = 0.0
        for tank in range(len(self._our_kills)):
            for enemy in range(len(self._their_kills)):
                if _has(ours, tank) and _has(theirs, enemy):
                    chance = self._our_kills[tank][enemy]
                    after_hit = self._on_their_turn[self._index(ours, _without(theirs, enemy))]
                    if chance * (after_hit - after_miss) > best_chance * (best_after_hit - after_miss):
                        best_chance, best_after_hit = chance, after_hit
        return best_chance, best_after_hit

    def _their_best_shot(self, ours: int, theirs: int, after_miss: float) -> tuple[float, float]:
        """Its chance to hit, and our chance of winning once it has."""
        best_chance = best_after_hit = 0.0
        for tank in range(len(self._our_kills)):
            for enemy in range(len(self._their_kills)):
                if _has(ours, tank) and _has(theirs, enemy):
                    chance = self._their_kills[enemy][tank]
                    after_hit = self._on_our_turn[self._index(_without(ours, tank), theirs)]
                    if chance * (after_hit - after_miss) < best_chance * (best_after_hit - after_miss):
                        best_chance, best_after_hit = chance, after_hit
        return best_chance, best_after_hit


def _has(tanks: int, tank: int) -> bool:
    return tanks >> tank & 1 == 1


def _without(tanks: int, tank: int) -> int:
    return tanks - (1 << tank)
