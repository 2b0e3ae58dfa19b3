"""What things are worth as the game stands: a victory point, and a point of damage to each tank.

The unit is a point of damage to a usual tank in an even fight. What one side gains the other loses, so both use the
same figures: the side that would win is wary for the very reason that makes the other bold.
"""

from math import pow, sqrt
from typing import Final

from hulldown_core.bots.skirmish.forces import Fighter
from hulldown_core.bots.skirmish.goals import HoldGoal
from hulldown_core.bots.skirmish.stance import NO_TANK
from hulldown_core.bots.skirmish.standing import NOBODY, Standing
from hulldown_core.skirmish.position import Position

# These were set by hand, and the most telling ones adjusted by self-play.
WORTH_OF_THE_GAME: Final = 9.0
TIE_BREAK: Final = 0.5  # the share of the game that goes to whoever leads on points

# What makes a tank worth damaging.
USUAL_FIREPOWER: Final = 1.25
BASE_WORTH: Final = 0.55
NEAR_DEATH_WORTH: Final = 2.2
FIREPOWER_POWER: Final = 0.7
TOUGHNESS_POWER: Final = 0.15
NUMBERS_POWER: Final = 0.1  # each tank of the bigger force keeps more guns firing, by drawing fire

# Shares of a goal's worth that ride on a tank.
TARGET_STAKE: Final = 1.0
PROTECTED_STAKE: Final = 0.8
RUNNER_STAKE: Final = 0.7
HOLDER_STAKE: Final = 0.6

# Haste is the turns that a side needs to destroy the other, over the turns that are left.
MOST_HASTE: Final = 2.5
LEADERS_CARE: Final = 0.17
LOSERS_DARING: Final = 0.24


class Outlook:
    """The worths in one position."""

    def __init__(self, position: Position) -> None:
        self.standing: Final = Standing(position)
        self.stakes: Final = [0.0] * len(position.tanks)  # by tank: what its loss costs in goals
        self.worths: Final = [0.0] * len(position.tanks)  # by tank: of a point of damage
        self._note_stakes(position)
        for side in (0, 1):
            self._note_worths(side)

    def worth_of(self, side: int, points: int, recurs: bool = False) -> float:
        """To a side, of so many victory points: by how much nearer they bring the target, or a lead at the end."""
        standing = self.standing
        needed = standing.goals.target - standing.points[side]
        if not points or points >= needed:
            return WORTH_OF_THE_GAME if points else 0.0
        share = points / needed
        if standing.ends_on_points:
            lead = abs(standing.points[0] - standing.points[1])
            swing = TIE_BREAK * points / (points + lead)
            if recurs:
                swing /= sqrt(min(10, standing.last_turn - standing.now + 1))
            share = max(share, swing)
        return WORTH_OF_THE_GAME * share

    def haste(self, side: int) -> float:
        standing = self.standing
        turns_needed = standing.forces[1 - side].endurance / max(0.1, standing.forces[side].firepower)
        return min(MOST_HASTE, turns_needed / (standing.end_turn - standing.now + 1))

    def _note_stakes(self, position: Position) -> None:
        standing = self.standing
        for kill in standing.goals.kills:
            if kill.tank != NO_TANK and not kill.is_met(position):
                self.stakes[kill.tank] += TARGET_STAKE * self.worth_of(kill.side, kill.points)
        for survival in standing.survivals:
            if survival.tank != NO_TANK:
                self.stakes[survival.tank] += PROTECTED_STAKE * self.worth_of(survival.side, survival.points)
        for run in standing.runs:
            losses_to_stop_it = len(run.runners) - run.needed + 1
            for runner in run.runners:
                worth = self.worth_of(run.goal.side, run.goal.points)
                self.stakes[runner.number] += RUNNER_STAKE * worth / losses_to_stop_it
        for hold in standing.goals.holds.values():
            self._note_holders(hold)

    def _note_holders(self, hold: HoldGoal) -> None:
        """Those that are there keep the enemy from scoring, or else score themselves."""
        there = [_present(force.fighters, hold) for force in self.standing.forces]
        for side in (0, 1):
            scorer = 1 - side if there[1 - side] else side
            for fighter in there[side]:
                worth = self.worth_of(scorer, hold.points[scorer], recurs=True)
                self.stakes[fighter.number] += HOLDER_STAKE * worth / len(there[side]) ** 2

    def _note_worths(self, side: int) -> None:
        own, other = self.standing.forces[side], self.standing.forces[1 - side]
        scale = self._by_the_clock(side) * pow((own.firepower + 0.1) / (other.firepower + 0.1), NUMBERS_POWER)
        for fighter in own.fighters:
            figures = fighter.figures
            gun = pow((figures.firepower + 0.1) / USUAL_FIREPOWER, FIREPOWER_POWER)
            frailty = BASE_WORTH + NEAR_DEATH_WORTH / (1 + fighter.hull_left)
            in_a_fight = gun * pow(figures.toughness, TOUGHNESS_POWER) * frailty
            self.worths[fighter.number] = scale * in_a_fight + self.stakes[fighter.number] / max(1, fighter.hull_left)

    def _by_the_clock(self, side: int) -> float:
        """The nearer the end, the more the leader's tanks matter, and the less the loser's."""
        standing = self.standing
        if standing.leader == NOBODY:
            return 1.0
        haste = self.haste(1 - side)
        if side != standing.leader:
            return 1 / (1 + LOSERS_DARING * haste * haste)
        return 1 + LEADERS_CARE * haste * haste if standing.key_tank == NO_TANK else 1.0


def _present(fighters: list[Fighter], hold: HoldGoal) -> list[Fighter]:
    return [fighter for fighter in fighters if fighter.on_table and not hold.place.drive(fighter.stance)]


def chance_to_destroy(damage: float, endurance: float) -> float:
    """Roughly, from the mean damage. It is even when that is just enough."""
    if endurance <= 0:
        return 1.0
    ratio = damage / endurance
    cubed = ratio * ratio * ratio
    return cubed / (1 + cubed)


def useful(damage: float, hull_left: int) -> float:
    """The part of a shot's mean damage that is not wasted on a tank that is already lost."""
    return damage * hull_left / sqrt(damage * damage + hull_left * hull_left) if damage else 0.0
