"""What a Shooting phase is expected to bring, with mean damage in place of dice."""

from hulldown_core.bots.skirmish.outlook import useful
from hulldown_core.bots.skirmish.shot_estimate import ShotEstimator
from hulldown_core.bots.skirmish.stance import stance_of
from hulldown_core.bots.skirmish.targets import COORDINATED_FIRE_GAIN, coordinates
from hulldown_core.skirmish.position import Position, Tank


def expected_losses(position: Position, worths: list[float]) -> list[float]:
    """By side: the worth of the damage that it takes, if each tank takes its best shot in its turn."""
    shots = ShotEstimator(position)
    stances = [stance_of(tank, tank.speed) for tank in position.tanks]
    damage = [0.0] * len(position.tanks)
    shooters: list[list[Tank]] = [[] for _ in position.tanks]  # by target
    losses = [0.0, 0.0]
    for slot in position.order:
        tank = position.tanks[slot.tank]
        target, best_mean, best_loss = 0, 0.0, 0.0
        for enemy in position.enemies(tank):
            mean = shots.damage(stances[tank.number], stances[enemy.number])
            if mean and coordinates(position, tank) and _any_near(position, tank, shooters[enemy.number]):
                mean *= COORDINATED_FIRE_GAIN
            so_far = damage[enemy.number]
            loss = (useful(so_far + mean, enemy.hull_left) - useful(so_far, enemy.hull_left)) * worths[enemy.number]
            if loss > best_loss:
                target, best_mean, best_loss = enemy.number, mean, loss
        if best_loss:
            damage[target] += best_mean
            shooters[target].append(tank)
            losses[1 - tank.side] += best_loss
    return losses


def _any_near(position: Position, tank: Tank, friends: list[Tank]) -> bool:
    return any(position.within_arrow(tank, friend) for friend in friends)
