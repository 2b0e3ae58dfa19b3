"""Finding the best of several choices by trying each many times, within a fixed number of tries."""

from collections.abc import Callable
from math import ceil, log2
from typing import TypeAlias

Tick: TypeAlias = Callable[[], object]  # called often during long thought, and may raise to cancel it


def best_by_trials(choices: int, tries: int, trial: Callable[[int, int], float], tick: Tick) -> int:
    """Each round drops the worse half. `trial` takes a choice and the try's number; on a tie the first choice wins."""
    remaining = list(range(choices))
    totals = [0.0] * choices
    rounds = ceil(log2(choices))
    number = 0
    for _ in range(rounds):
        tries_each = max(1, tries // (rounds * len(remaining)))
        for _ in range(tries_each):
            number += 1
            for choice in remaining:
                tick()
                totals[choice] += trial(choice, number)
        remaining.sort(key=lambda choice: (-totals[choice], choice))
        remaining = remaining[: ceil(len(remaining) / 2)]
    return remaining[0]
