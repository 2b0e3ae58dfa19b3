"""How good a place is for one tank: what it would deal, what it would take, and what the mission wants."""

from typing import Final

from hulldown_core.bots.obstacles import length
from hulldown_core.bots.skirmish.goals import errands_of, going_on, prizes
from hulldown_core.bots.skirmish.shot_estimate import ShotEstimator, Stance, stance_of
from hulldown_core.skirmish.position import Position, Tank

# These were tuned by self-play. Damage dealt this turn counts 1.
CAUTION: Final = 1.2  # for damage taken
DECOY: Final = 0.7  # the share of that which is discounted if a friend is as good a target
# Against an enemy that will move before it shoots: how much its present place tells, and how much being unseen does.
UNSETTLED_DEALT: Final = 0.55
UNSETTLED_TAKEN: Final = 0.38
UNSEEN_DEALT: Final = 0.25
UNSEEN_TAKEN: Final = 0.6
EAGERNESS: Final = 0.001  # for each millimetre nearer the enemy, when there is no objective


def weight(tank: Tank, prize: float) -> float:
    """What a point of damage to the tank is worth: more if its gun is good and its end is near."""
    return prize * (1 + tank.kit.attack) / 6 * (0.55 + 2.2 / (1 + tank.hull_left)) if tank.hull_left else 0.0


class Foe:
    def __init__(self, stance: Stance, worth: float, hull: int, settled: bool) -> None:
        self.stance: Final = stance
        self.worth: Final = worth
        self.hull: Final = hull
        self.settled: Final = settled  # it has moved, so it will be where it is when the shooting starts
        self.elsewhere = 0.0  # the most that it can do to a friend


class PlaceValue:
    def __init__(self, position: Position, tank: Tank) -> None:
        self.range: Final = ShotEstimator(position)
        prized, going = prizes(position), going_on(position)
        self._errands: Final = errands_of(position, tank, going) if stance_of(tank, 0).figures.holds else []
        self._worth: Final = weight(tank, prized.get(tank.id, 1.0))
        # After the Movement phase, a move is for the next turn, before which everyone may move again.
        moving, shooting = position.phase == "movement", position.phase == "shooting"
        waiting = [slot.tank for slot in position.order[position.acting + 1 :]]
        self._shoots: Final = 1.0 if moving else 0.3 if shooting else 0.7
        self.foes: Final[list[Foe]] = []
        for enemy in position.enemies(tank):
            settled = (moving and enemy.number not in waiting) or (shooting and enemy.number in waiting)
            stance = stance_of(enemy, enemy.speed if settled else 1)
            self.foes.append(Foe(stance, weight(enemy, prized.get(enemy.id, 1.0)), enemy.hull_left, settled))
        for friend in position.friends(tank):
            stance = stance_of(friend, friend.speed)
            for foe in self.foes:
                threat = self.range.damage(foe.stance, stance) * weight(friend, prized.get(friend.id, 1.0))
                foe.elsewhere = max(foe.elsewhere, threat)
        # The longer nothing happens, the bolder it gets, so that games do not stall.
        quiet = max(0, position.turn - position.last_eventful_turn - 1)
        self._caution: Final = CAUTION / (1 + quiet * quiet / 8)
        self._eagerness: Final = EAGERNESS * (1 + quiet * quiet)
        x, y = tank.pose.point
        nearest = min(
            [(length(foe.stance.x - x, foe.stance.y - y), index) for index, foe in enumerate(self.foes)], default=None
        )
        self.focus: Final = (
            (position.ground.width / 2, position.ground.depth / 2)
            if nearest is None
            else (self.foes[nearest[1]].stance.x, self.foes[nearest[1]].stance.y)
        )
        self._hunt: Final = going.roughly_to(*self.focus)

    def value(self, stance: Stance) -> float:
        best = danger = 0.0
        for foe in self.foes:
            dealt = self.range.damage(stance, foe.stance, 0.0 if foe.settled else UNSEEN_DEALT)
            dealt = min(dealt, foe.hull) * foe.worth
            best = max(best, dealt if foe.settled else dealt * UNSETTLED_DEALT)
            taken = self.range.damage(foe.stance, stance, 0.0 if foe.settled else UNSEEN_TAKEN) * self._worth
            danger += (taken - DECOY * min(taken, foe.elsewhere)) * (1.0 if foe.settled else UNSETTLED_TAKEN)
        value = best * self._shoots - self._caution * danger
        if not self._errands:
            return value - self._eagerness * self._hunt.left(stance.x, stance.y)
        errand = -1e9
        for each in self._errands:
            errand = max(errand, each.value(stance))
        return value + errand
