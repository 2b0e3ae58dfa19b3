"""What a position is worth once its shots are fired, with mean damage in place of dice.

Throughout, `damage` is what each tank, by its number, is expected to have taken from this turn's shots.
"""

from typing import Final

from hulldown_core.bots.skirmish.goals import TankImportance, cost_grid_of, goals_of
from hulldown_core.bots.skirmish.shot_estimate import ShotEstimator, stance_of
from hulldown_core.skirmish.position import Position, Tank

OVERKILL: Final = 0.6  # damage that the last shot at a tank wastes
ENDURANCE_PER_DEFENCE_DIE: Final = 0.25  # how much longer each makes a tank last
COORDINATED_FIRE_GAIN: Final = 1.3  # what one more attack die does for a shot


class ExpectedShot:
    """A shot that a tank is expected to take, and its mean damage."""

    def __init__(self, shooter: Tank, target: int, mean: float) -> None:
        self.shooter: Final = shooter
        self.target: Final = target
        self.mean: Final = mean


def fighting_strength(position: Position, side: int, damage: list[float]) -> float:
    """By Lanchester's square law: each tank lasts for so long, and all that are still to fall fire meanwhile."""
    importance = TankImportance(position)
    ranked: list[tuple[float, float, float]] = []
    for tank in position.tanks:
        if tank.side == side and tank.status != "wrecked":
            hull = max(0.0, tank.hull_left - damage[tank.number])
            endurance = (hull + OVERKILL * min(1.0, hull)) * (1 + ENDURANCE_PER_DEFENCE_DIE * tank.kit.defence)
            firepower = _firepower(tank) * importance.of(tank)
            ranked.append((endurance / firepower, endurance, firepower))
    # The enemy takes the softest for its gun first, so this starts from the last to fall.
    strength = still_firing = 0.0
    for _, endurance, firepower in sorted(ranked, reverse=True):
        still_firing += firepower
        strength += endurance * still_firing
    return strength


def _firepower(tank: Tank) -> int:
    return max(1, tank.kit.attack - 1)


def shot_value(position: Position, target: Tank, mean: float, damage: list[float]) -> float:
    """How much fighting strength a shot takes from its target's side."""
    after = list(damage)
    after[target.number] += mean
    return fighting_strength(position, target.side, damage) - fighting_strength(position, target.side, after)


def shooting_advantage(position: Position, side: int) -> float:
    """What the side gains if each tank takes its best shot in its turn, in about points of damage."""
    estimator = ShotEstimator(position)
    damage = [0.0] * len(position.tanks)
    ours_before = fighting_strength(position, side, damage)
    theirs_before = fighting_strength(position, 1 - side, damage)
    fired: list[ExpectedShot] = []
    for slot in position.order:
        if shot := _best_shot(position, estimator, position.tanks[slot.tank], fired, damage):
            damage[shot.target] += shot.mean
            fired.append(shot)
    our_loss = ours_before - fighting_strength(position, side, damage)
    their_loss = theirs_before - fighting_strength(position, 1 - side, damage)
    firepower_a_side = 0.5 * sum([_firepower(tank) for tank in position.active])
    return (their_loss - our_loss) / max(1.0, firepower_a_side)


def _best_shot(
    position: Position, estimator: ShotEstimator, tank: Tank, fired: list[ExpectedShot], damage: list[float]
) -> ExpectedShot | None:
    shooter = stance_of(tank, tank.speed)
    coordinates = position.rules.coordinated_fire == "everyone" or tank.has("coordinated-fire")
    best: ExpectedShot | None = None
    best_value = 0.0
    for enemy in position.enemies(tank):
        mean = estimator.damage(shooter, stance_of(enemy, enemy.speed))
        if not mean:
            continue
        if coordinates and _neighbour_has_shot(position, tank, enemy, fired):
            mean *= COORDINATED_FIRE_GAIN
        value = shot_value(position, enemy, mean, damage)
        if value > best_value:
            best = ExpectedShot(tank, enemy.number, mean)
            best_value = value
    return best


def _neighbour_has_shot(position: Position, tank: Tank, enemy: Tank, fired: list[ExpectedShot]) -> bool:
    return any(shot.target == enemy.number and position.within_arrow(tank, shot.shooter) for shot in fired)


def goal_advantage(position: Position, side: int) -> float:
    """How far the side's best-placed tank is towards each goal, against the enemy's."""
    grid = cost_grid_of(position)
    best: dict[tuple[int, int], float] = {}  # by side and goal
    for tank in position.active:
        stance = stance_of(tank, tank.speed)
        for index, goal in enumerate(goals_of(position, tank, grid)):
            key = (tank.side, index)
            best[key] = max(best.get(key, -1e9), goal.value(stance))
    advantage = 0.0
    for (owner, _), value in best.items():
        advantage += value if owner == side else -value
    return advantage
