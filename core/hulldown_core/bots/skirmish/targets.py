"""Whom to shoot at, and what to make of the hits."""

from typing import Final

from hulldown_core.bots.skirmish.outlook import Outlook, useful
from hulldown_core.bots.skirmish.shot_estimate import SEEN, ShotEstimator
from hulldown_core.bots.skirmish.stance import stance_of
from hulldown_core.match import Decision
from hulldown_core.skirmish.order import tank_key
from hulldown_core.skirmish.position import Position, Tank

COORDINATED_FIRE_GAIN: Final = 1.3  # what one more attack die does for a shot
SAFE_HULL: Final = 3  # with less left after a shot, a tank is better finished off than robbed of its crew


def best_target(position: Position, prompt: Decision, tank: Tank) -> str:
    offered = [option.key for option in prompt.options]
    targets = [enemy for enemy in position.enemies(tank) if enemy.hull_left and tank_key(enemy) in offered]
    if len(targets) < 2:
        return prompt.default
    shots = ShotEstimator(position)
    worths = Outlook(position).worths
    shooter = stance_of(tank, tank.speed)
    best, most = targets[0], 0.0
    for enemy in targets:
        target = stance_of(enemy, enemy.speed)
        # The rules offer it, so it is in sight whatever the estimate says.
        view = shots.views(shooter, target)[0] | SEEN
        damage = shots.mean(shooter.figures, tank.speed, target.figures, enemy.speed, view)
        if coordinates(position, tank) and _neighbour_has_shot(position, tank, enemy):
            damage *= COORDINATED_FIRE_GAIN
        value = useful(damage, enemy.hull_left) * worths[enemy.number]
        if value > most:
            best, most = enemy, value
    return tank_key(best)


def coordinates(position: Position, tank: Tank) -> bool:
    """5.6."""
    return position.rules.coordinated_fire == "everyone" or tank.has("coordinated-fire")


def _neighbour_has_shot(position: Position, tank: Tank, enemy: Tank) -> bool:
    for friend in position.friends(tank):
        if enemy.number in friend.shot_at and position.within_arrow(tank, friend):
            return True
    return False


def best_conversion(position: Position, prompt: Decision) -> str:
    """The most damage, unless hits can be traded for crew that cost more points than the hull that they would take."""
    assert position.shot is not None
    target = position.tanks[position.shot.target]
    crew = sorted([card.points for card in target.kit.crew])  # its owner gives up the cheapest
    if not crew:
        return prompt.default
    points_a_hit = target.kit.type.points / target.kit.hull
    best, most = prompt.default, 0.0
    for option in prompt.options:
        hits, criticals, crew_lost = [int(count) for count in option.key.split("-")]
        damage = hits + criticals * float(position.critical_worth)
        if option.key == prompt.default and target.hull_left - damage < SAFE_HULL:
            return prompt.default
        value = damage * points_a_hit + sum(crew[:crew_lost])
        if value > most and (crew_lost or option.key == prompt.default):
            best, most = option.key, value
    return best
