"""Who wins if nothing changes, and when. Only a side that would lose has reason to hurry."""

from typing import Final

from hulldown_core.documents.conditions import Survive
from hulldown_core.flick.missions import most_rounds
from hulldown_core.flick.position import Position
from hulldown_core.flick.victory import STALEMATE_ROUNDS

ANY_LOSSES: Final = 100.0  # a margin that no casualty changes
TIE_BREAK: Final = 0.5


class Prospects:
    """The game ends after so many more rounds. We then win if our margin, plus kills, less losses, is above 0."""

    def __init__(self, rounds_left: int, margin: float) -> None:
        self.rounds_left: Final = rounds_left
        self.margin: Final = margin

    def is_winning(self) -> bool:
        return self.margin > 0


def prospects_of(position: Position, side: int) -> Prospects:
    stalemate = position.last_eventful_round + STALEMATE_ROUNDS
    last_round = min(stalemate, most_rounds(position.scenario) or stalemate)
    scores = list(position.scores)
    target = position.scenario.mission.target
    for owner, clock in _clocks(position):
        if clock.turns > last_round:
            break
        scores[owner] += clock.points or 0
        if not clock.points or (target and position.team_total(scores, owner) >= target):
            margin = ANY_LOSSES if position.allied(owner, side) else -ANY_LOSSES
            return Prospects(max(1, clock.turns - position.round + 1), margin)
    return Prospects(max(1, last_round - position.round + 1), _margin(position, side, scores))


def _clocks(position: Position) -> list[tuple[int, Survive]]:
    """The timed conditions that can still be met, each after its side, soonest first."""
    clocks: list[tuple[int, Survive]] = []
    if not position.mode.by_conditions:
        return clocks
    fallen = [tank.id for tank in position.tanks if tank.destroyed]
    for side, player in enumerate(position.scenario.sides):
        for index, condition in enumerate(player.conditions):
            if (
                isinstance(condition, Survive)
                and (side, index) not in position.achieved
                and condition.tank not in fallen
            ):
                clocks.append((side, condition))
    return sorted(clocks, key=lambda clock: clock[1].turns)


def _margin(position: Position, side: int, scores: list[int]) -> float:
    """By the measures of `victory`, against the nearest rival. A lone side, or a level one, has not won."""
    tanks = [0] * len(scores)
    for tank in position.tanks:
        tanks[tank.side] += not tank.destroyed
    margins: list[float] = []
    for rival in set(position.teams) - {position.teams[side]}:
        points = position.team_total(scores, side) - position.team_total(scores, rival)
        if points or not position.mode.has_casualties:
            margins.append(ANY_LOSSES if points > 0 else -ANY_LOSSES)
            continue
        command = position.team_total(position.command_points, side) - position.team_total(
            position.command_points, rival
        )
        lead = position.team_total(tanks, side) - position.team_total(tanks, rival)
        margins.append(lead + (TIE_BREAK if command > 0 else -TIE_BREAK))
    return min(margins, default=-ANY_LOSSES)
