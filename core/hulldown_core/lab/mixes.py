"""Mixing tactics, for a mission in which each of them has an answer."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import prod
from typing import Final, TypeAlias

Mix: TypeAlias = tuple[int, ...]  # tactics by number; each game picks one, so a repeat makes it likelier
Plan: TypeAlias = tuple[Mix, ...]  # one for each team

PARTS: Final = 10  # to which a mix is rounded
ROUNDS: Final = 500


def with_mix(plan: Plan, seat: int, mix: Mix) -> Plan:
    return (*plan[:seat], mix, *plan[seat + 1 :])


def steady_plan(scores: Mapping[tuple[int, ...], Sequence[float]]) -> Plan:
    """Mixes that no team gains by leaving, given each team's score for every choice of tactics.

    It is found by fictitious play: again and again, each team makes its best reply to all that the others have played.
    """
    played = [Counter([tactic]) for tactic in next(iter(scores))]
    for _ in range(ROUNDS):
        for seat, own in enumerate(played):
            worth: dict[int, float] = {}
            for tactics, results in scores.items():
                weight = prod(played[other][tactic] for other, tactic in enumerate(tactics) if other != seat)
                worth[tactics[seat]] = worth.get(tactics[seat], 0) + weight * results[seat]
            own[max(worth, key=worth.__getitem__)] += 1
    return tuple(map(_rounded, played))


def _rounded(played: Counter[int]) -> Mix:
    parts = Counter({tactic: round(PARTS * count / played.total()) for tactic, count in played.items()})
    mix = tuple(sorted(parts.elements()))
    return mix if len(set(mix)) > 1 else mix[:1]
