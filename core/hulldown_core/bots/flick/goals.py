"""What each mode asks of a tank: things to hit, and places to get to."""

from typing import Final

from hulldown_core.bots.distance_map import IMPASSABLE, CostGrid, cost_grid
from hulldown_core.bots.flick.shot_estimate import Mark
from hulldown_core.documents.conditions import Destroy, Hit
from hulldown_core.flick.position import TILE_WIDTH, Position, SceneryPiece, Tank
from hulldown_core.geometry import Polygon, centroid, holds

SHIFTABLE: Final = 30  # times a token's mass, beyond which a flick hardly moves a thing


def can_shift(position: Position, thing: SceneryPiece) -> bool:
    return thing.mass is not None and thing.mass <= SHIFTABLE * position.physics.token_mass


def going_on(position: Position) -> CostGrid:
    hindrances = [(thing.shape.points, 5.0 if can_shift(position, thing) else IMPASSABLE) for thing in position.scenery]
    table = position.scenario.table
    return cost_grid(table.width, table.depth, tuple(hindrances), TILE_WIDTH / 2 + 2)


def mark_of(thing: SceneryPiece, worth: float) -> Mark:
    outline = thing.shape.points
    x, y = centroid(outline)
    return Mark(thing.id, x, y, worth, outline)


def marks_for(position: Position, tank: Tank) -> list[Mark]:
    """What the tank would like to hit. A carrier has nothing: it drives."""
    if position.carried_by(tank):
        return []
    objects = set(position.objects_left(tank.side))
    wanted: set[str] = set()
    if position.mode.by_conditions:
        conditions = [c for side in position.team(tank.side) for c in position.scenario.sides[side].conditions]
        wanted = {condition.tank for condition in conditions if isinstance(condition, Destroy)}
        objects &= {name for condition in conditions if isinstance(condition, Hit) for name in condition.objects}
    marks = [
        Mark(enemy.id, enemy.pose.x, enemy.pose.y, 3.0 if position.carried_by(enemy) or enemy.id in wanted else 1.0)
        for enemy in position.active
        if position.mode.has_casualties and not position.allied(enemy.side, tank.side)
    ]
    marks += [mark_of(thing, 1.0) for thing in position.scenery if thing.id in objects]
    if not position.is_home(tank.side, tank.pose.point):
        marks += [Mark(flag.id, flag.spot[0], flag.spot[1], 2.5) for flag in position.flags_to_capture(tank.side)]
    return marks


def goals_for(position: Position, tank: Tank) -> list[Polygon]:
    return [shape.points for shape in position.mode.destinations(position, tank)]


def flags_to_raid(position: Position, tank: Tank) -> list[Mark]:
    """For a tank still at home, from where a hit would not count."""
    at_home = any(holds(territory, tank.pose.point) for territory in position.territories(tank.side))
    loose = [flag for flag in position.flags if flag.carrier is None and not position.allied(flag.side, tank.side)]
    return [Mark(flag.id, flag.spot[0], flag.spot[1], 2.5) for flag in loose if at_home]
