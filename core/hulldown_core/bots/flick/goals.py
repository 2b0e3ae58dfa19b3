"""What each mode asks of a tank: things to hit, and places to get to."""

from typing import Final

from hulldown_core.bots.distance_map import IMPASSABLE, CostGrid, DistanceMap, SlowArea, shared_cost_grid
from hulldown_core.bots.flick.shot_estimate import Target, flag_target, scenery_target, tank_target
from hulldown_core.documents.conditions import Hit, Reach
from hulldown_core.flick.position import TILE_WIDTH, Position, SceneryPiece, Tank
from hulldown_core.geometry import Point, holds

SHIFTABLE_MASS: Final = 30  # times a token's mass, beyond which a flick hardly moves a piece
SHIFTABLE_COST: Final = 5.0  # of driving where a piece must first be shot away
TANK_MARGIN: Final = TILE_WIDTH / 2 + 2

# What a target is worth, against 1 for an ordinary tank.
KEY_TANK_WORTH: Final = 3.0
FLAG_WORTH: Final = 2.5


def can_shift(position: Position, piece: SceneryPiece) -> bool:
    return piece.mass is not None and piece.mass <= SHIFTABLE_MASS * position.physics.token_mass


def cost_grid_of(position: Position) -> CostGrid:
    slow_areas: list[SlowArea] = []
    for piece in position.scenery:
        cost = SHIFTABLE_COST if can_shift(position, piece) else IMPASSABLE
        slow_areas.append((piece.shape.points, cost))
    table = position.scenario.table
    return shared_cost_grid(table.width, table.depth, tuple(slow_areas), TANK_MARGIN)


def nearest_destination(position: Position, tank: Tank) -> DistanceMap | None:
    """The distances to the nearest place that the mode wants the tank to get to, if there is any."""
    nearest: DistanceMap | None = None
    least = 0.0
    for shape in position.mode.destinations(position, tank):
        distances = cost_grid_of(position).distances_to(shape.points)
        distance = distances.distance_from(tank.pose.x, tank.pose.y)
        if nearest is None or distance < least:
            nearest = distances
            least = distance
    return nearest


def targets_for(position: Position, tank: Tank, care: float) -> list[Target]:
    """What the tank would like to hit, with so much care for the goals. A carrier has nothing: it drives."""
    if position.carried_by(tank):
        return []
    objects = set(position.objects_left(tank.side))
    if position.mode.by_conditions:
        objects &= _objects_to_hit(position, tank.side)
    targets: list[Target] = []
    for enemy in enemies_to_fight(position, tank.side):
        targets.append(tank_target(enemy, enemy.pose, worth_of(position, enemy) if care else 1.0))
    if care:
        targets += [scenery_target(piece, care) for piece in position.scenery if piece.id in objects]
    if care and not position.is_home(tank.side, tank.pose.point):
        targets += [flag_target(flag, FLAG_WORTH * care) for flag in position.flags_to_capture(tank.side)]
    return targets


def worth_of(position: Position, tank: Tank) -> float:
    """To either side: more if it carries a flag, or if a condition names it."""
    if position.carried_by(tank):
        return KEY_TANK_WORTH
    if position.mode.by_conditions:
        for player in position.scenario.sides:
            for condition in player.conditions:
                if not isinstance(condition, Hit) and condition.tank == tank.id:
                    return KEY_TANK_WORTH
    return 1.0


def is_holding_a_zone(position: Position, tank: Tank) -> bool:
    """Whether it must stay where it is, to be counted when its friends arrive."""
    if not position.mode.by_conditions:
        return False
    zones = {zone.id: zone for zone in position.scenario.mission.zones}
    for side in position.team(tank.side):
        for index, condition in enumerate(position.scenario.sides[side].conditions):
            if not isinstance(condition, Reach) or condition.tank or (side, index) in position.achieved:
                continue
            if holds(zones[condition.zone].shape, tank.pose.point):
                return True
    return False


def enemies_to_fight(position: Position, side: int) -> list[Tank]:
    """There are none in a mode where tanks cannot be destroyed."""
    if not position.mode.has_casualties:
        return []
    return [tank for tank in position.active if not position.allied(tank.side, side)]


def flags_to_raid(position: Position, tank: Tank, destination: Point) -> list[Target]:
    """The flags that become targets if the tank leaves its home, from where a hit would not count."""
    if _is_in_territory(position, tank.side, destination) or not _is_in_territory(position, tank.side, tank.pose.point):
        return []
    return [
        flag_target(flag, FLAG_WORTH)
        for flag in position.flags
        if flag.carrier is None and not position.allied(flag.side, tank.side)
    ]


def _is_in_territory(position: Position, side: int, point: Point) -> bool:
    return any(holds(territory, point) for territory in position.territories(side))


def _objects_to_hit(position: Position, side: int) -> set[str]:
    """For the conditions of the side's team that are still to be met."""
    objects: set[str] = set()
    for ally in position.team(side):
        for index, condition in enumerate(position.scenario.sides[ally].conditions):
            if isinstance(condition, Hit) and (ally, index) not in position.achieved:
                objects.update(condition.objects)
    return objects
