"""What a position is worth once its shots are fired, with mean damage in place of dice."""

from typing import Final

from hulldown_core.bots.skirmish.goals import errands_of, going_on, prizes
from hulldown_core.bots.skirmish.shot_estimate import ShotEstimator, stance_of
from hulldown_core.skirmish.position import Position, Tank

OVERKILL: Final = 0.6  # damage that the last shot at a tank wastes
ARMOUR: Final = 0.25  # how much longer each defence die makes a tank last
COORDINATED: Final = 1.3  # what one more attack die does for a shot


def might(position: Position, side: int, damage: list[float]) -> float:
    """By Lanchester's square law: each tank lasts for so long, and all that are still to fall fire meanwhile."""
    prized, tanks = prizes(position), []
    for tank in position.tanks:
        if tank.side == side and tank.status != "wrecked":
            hull = max(0.0, tank.hull_left - damage[tank.number])
            lasting = (hull + OVERKILL * min(1.0, hull)) * (1 + ARMOUR * tank.kit.defence)
            gun = max(1, tank.kit.attack - 1) * prized.get(tank.id, 1.0)
            tanks.append((lasting / gun, lasting, gun))
    total = guns = 0.0
    for _, lasting, gun in sorted(tanks, reverse=True):  # the enemy takes the softest for its gun first
        guns += gun
        total += lasting * guns
    return total


def shot_value(position: Position, target: Tank, mean: float, damage: list[float]) -> float:
    """How much of its side's might a shot takes."""
    after = list(damage)
    after[target.number] += mean
    return might(position, target.side, damage) - might(position, target.side, after)


def exchange_of_fire(position: Position, side: int) -> float:
    """Each tank takes its best shot in its turn. The result is the side's gain, in about points of damage."""
    gunnery, damage = ShotEstimator(position), [0.0] * len(position.tanks)
    before = [might(position, each, damage) for each in (0, 1)]
    fired: list[tuple[Tank, int]] = []
    for slot in position.order:
        tank = position.tanks[slot.tank]
        shooter, best, chosen, dealt = stance_of(tank, tank.speed), 0.0, -1, 0.0
        helped = position.rules.coordinated_fire == "everyone" or tank.has("coordinated-fire")
        for enemy in position.enemies(tank):
            mean = gunnery.damage(shooter, stance_of(enemy, enemy.speed))
            if helped and any(at == enemy.number and position.within_arrow(tank, friend) for friend, at in fired):
                mean *= COORDINATED
            if mean and (value := shot_value(position, enemy, mean, damage)) > best:
                best, chosen, dealt = value, enemy.number, mean
        if chosen >= 0:
            damage[chosen] += dealt
            fired.append((tank, chosen))
    lost = [before[each] - might(position, each, damage) for each in (0, 1)]
    guns = sum([max(1, tank.kit.attack - 1) for tank in position.active])
    return (lost[1 - side] - lost[side]) / max(1.0, 0.5 * guns)


def errands_done(position: Position, side: int) -> float:
    """How far the side's best-placed tank is along each errand, against the enemy's."""
    going = going_on(position)
    best: dict[tuple[int, int], float] = {}
    for tank in position.active:
        stance = stance_of(tank, tank.speed)
        for index, errand in enumerate(errands_of(position, tank, going) if stance.figures.holds else []):
            best[tank.side, index] = max(best.get((tank.side, index), -1e9), errand.value(stance))
    total = 0.0
    for (owner, _), value in best.items():
        total += value if owner == side else -value
    return total
