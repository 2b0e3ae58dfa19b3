"""Finding the best of several choices by trying each many times, within a fixed number of tries."""

from collections.abc import Callable
from math import ceil, log2
from typing import TypeAlias

Tick: TypeAlias = Callable[[], object]  # called often during long thought, and may raise to cancel it


def best_by_trials(choices: int, tries: int, trial: Callable[[int, int], float], tick: Tick) -> int:
    """Each round drops the worse half. `trial` takes a choice and the try's number; on a tie the first choice wins."""
    alive, totals, number = list(range(choices)), [0.0] * choices, 0
    rounds = ceil(log2(choices))
    for _ in range(rounds):
        for _ in range(max(1, tries // (rounds * len(alive)))):
            number += 1
            for choice in alive:
                tick()
                totals[choice] += trial(choice, number)
        alive = sorted(alive, key=lambda choice: (-totals[choice], choice))[: ceil(len(alive) / 2)]
    return alive[0]
