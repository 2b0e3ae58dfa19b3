"""For the expert: the lines of fire between two sides, and the spots that a tank could move to for better ones."""

from random import Random
from typing import Final, NamedTuple

from hulldown_core.bots.flick.firefight import Firefight
from hulldown_core.bots.flick.shot_estimate import DICE_CHANCE, USUAL_SPREAD, FlickEstimator, ShotEstimate, tank_target
from hulldown_core.bots.trials import Tick
from hulldown_core.flick.legal_moves import FAN, ROD, objection_to_moving
from hulldown_core.flick.position import Position, Tank
from hulldown_core.geometry import Pose

FINE_RAYS: Final = 20
CAUTIONS: Final = (0.0, 0.5, 0.9, 1.3, 3.0)  # how much the best shot into a spot counts against the best out of it
EVERY_SHOT_WEIGHT: Final = 0.02  # beside the best
# How widely a try may differ from the spot that it refines.
TURN_RANGE: Final = 20  # degrees
DISTANCE_RANGE: Final = 30  # mm


class KillChances(NamedTuple):
    """In a turn: one tank's against each enemy, and each enemy's against it."""

    outgoing: list[float]
    incoming: list[float]

    def merit(self, caution: float) -> float:
        best_shots = max(self.outgoing) - caution * max(self.incoming)
        return best_shots + EVERY_SHOT_WEIGHT * sum(self.outgoing) - EVERY_SHOT_WEIGHT * sum(self.incoming)


class FiringSpot(NamedTuple):
    """Somewhere that one of our tanks could move to, by a turn and a drive."""

    tank: int  # its place among our tanks
    turn: float
    distance: float
    pose: Pose
    chances: KillChances


class LinesOfFire:
    """What each side's tanks can do to the other's, as they stand or with some of ours moved."""

    def __init__(self, position: Position, side: int, spread: float) -> None:
        self.position: Final = position
        self.side: Final = side
        self.ours: Final = position.tanks_of(side)
        self.theirs: Final = [tank for tank in position.active if tank.side != side]
        self._spread: Final = spread
        self._estimator: Final = FlickEstimator(position, FINE_RAYS)
        self._targets: Final = [tank_target(enemy, enemy.pose) for enemy in self.theirs]
        self._chances: Final = [self.chances_at(tank, tank.pose) for tank in self.ours]

    def shots_from(self, tank: Tank, pose: Pose) -> list[ShotEstimate]:
        """At each enemy."""
        return [self._estimator.shot(tank, pose, target, self._spread) for target in self._targets]

    def chances_at(self, tank: Tank, pose: Pose) -> KillChances:
        target = tank_target(tank, pose)
        replies = [self._estimator.shot(enemy, enemy.pose, target, USUAL_SPREAD) for enemy in self.theirs]
        return KillChances(
            outgoing=[DICE_CHANCE * shot.chance for shot in self.shots_from(tank, pose)],
            incoming=[DICE_CHANCE * shot.chance for shot in replies],
        )

    def firefight(self, *moved_to: FiringSpot) -> Firefight:
        chances = list(self._chances)
        for spot in moved_to:
            chances[spot.tank] = spot.chances
        our_kills = [each.outgoing for each in chances]
        their_kills: list[list[float]] = []
        for enemy in range(len(self.theirs)):
            their_kills.append([each.incoming[enemy] for each in chances])
        return Firefight(our_kills, their_kills)


def best_firing_spots(lines: LinesOfFire, index: int, tries: int, random: Random, tick: Tick) -> list[FiringSpot]:
    """For one of our tanks, the best at each caution. Half of the tries go anywhere, and the rest refine those."""
    tank = lines.ours[index]
    best: list[FiringSpot | None] = [None] * len(CAUTIONS)
    best_merits = [float("-inf")] * len(CAUTIONS)
    for number in range(tries):
        tick()
        turn = FAN * (2 * random.random() - 1)
        distance = ROD * random.random() ** 0.5  # evenly over the fan's area
        if 2 * number > tries:
            turn, distance = _move_near(best[number % len(best)], random)
        turned = tank.pose.facing(tank.pose.heading + turn)
        pose = turned.at(turned.ahead(distance))
        chances = lines.chances_at(tank, pose)
        merits = [chances.merit(caution) for caution in CAUTIONS]
        improved = [slot for slot, merit in enumerate(merits) if merit > best_merits[slot]]
        if improved and objection_to_moving(lines.position, tank, pose) is None:
            for slot in improved:
                best[slot] = FiringSpot(index, turn, distance, pose, chances)
                best_merits[slot] = merits[slot]
    return [spot for spot in best if spot]


def _move_near(spot: FiringSpot | None, random: Random) -> tuple[float, float]:
    """A turn and a distance close to the spot's, or without one, close to staying still."""
    turn, distance = (spot.turn, spot.distance) if spot else (0.0, 0.0)
    scale = random.random() ** 2  # mostly small
    turn += TURN_RANGE * scale * (random.random() - 0.5)
    distance += DISTANCE_RANGE * scale * (random.random() - 0.5)
    return turn, distance
