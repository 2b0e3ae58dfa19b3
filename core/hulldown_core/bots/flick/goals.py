"""What each mode asks of a tank: things to hit, and places to get to."""

from typing import Final

from hulldown_core.bots.distance_map import IMPASSABLE, CostGrid, cost_grid
from hulldown_core.bots.flick.shot_estimate import Mark
from hulldown_core.documents.conditions import Destroy, Hit, Reach
from hulldown_core.flick.missions import has_casualties, objects_of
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
    """A carrier has none: it drives."""
    if position.carried_by(tank):
        return []
    team, mode = position.teams[tank.side], position.mode
    conditions = [c for side in position.team(tank.side) for c in position.scenario.sides[side].conditions]
    wanted = (
        {condition.tank for condition in conditions if isinstance(condition, Destroy)} if mode == "custom" else set()
    )
    marks = [
        Mark(enemy.id, enemy.pose.x, enemy.pose.y, 3.0 if position.carried_by(enemy) or enemy.id in wanted else 1.0)
        for enemy in (position.active if has_casualties(mode) else [])
        if not position.allied(enemy.side, tank.side)
    ]
    objects = set(objects_of(position.scenario))
    if mode == "custom":
        objects = {name for condition in conditions if isinstance(condition, Hit) for name in condition.objects}
    objects -= {name for name, by in position.hits if mode == "shooting-gallery" or by == team}
    marks += [mark_of(thing, 1.0) for thing in position.scenery if thing.id in objects]
    if not any(holds(territory, tank.pose.point) for territory in position.territories(tank.side)):
        loose = [flag for flag in position.flags if flag.carrier is None and not position.allied(flag.side, tank.side)]
        marks += [Mark(flag.id, flag.spot[0], flag.spot[1], 2.5) for flag in loose]
    return marks


def goals_for(position: Position, tank: Tank) -> list[Polygon]:
    mission = position.scenario.mission
    if position.carried_by(tank):
        return [territory.points for territory in position.territories(tank.side)]
    if mission.type == "obstacle-race":
        return [zone.shape.points for zone in mission.zones]
    if mission.type != "custom":
        return []
    zones = {zone.id: zone.shape for zone in mission.zones}
    return [
        zones[condition.zone].points
        for side in position.team(tank.side)
        for index, condition in enumerate(position.scenario.sides[side].conditions)
        if isinstance(condition, Reach) and (side, index) not in position.achieved and condition.tank in (None, tank.id)
        if not holds(zones[condition.zone], tank.pose.point)
    ]


def flags_to_raid(position: Position, tank: Tank) -> list[Mark]:
    """For a tank still at home, from where a hit would not count."""
    at_home = any(holds(territory, tank.pose.point) for territory in position.territories(tank.side))
    loose = [flag for flag in position.flags if flag.carrier is None and not position.allied(flag.side, tank.side)]
    return [Mark(flag.id, flag.spot[0], flag.spot[1], 2.5) for flag in loose if at_home]
