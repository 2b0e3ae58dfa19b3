"""Positions made up for the asking: one to set up by hand, and two tanks for the odds calculator."""

from typing import NamedTuple

from hulldown_core.documents.blank import blank_skirmish
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.documents.skirmish import HouseRules, Placement, SkirmishScenario, SkirmishSide, Terrain
from hulldown_core.geometry import Pose
from hulldown_core.skirmish.deployment import suggested_spot
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.missions import fixed_edges, zones_of
from hulldown_core.skirmish.pools import Aim, Circumstances
from hulldown_core.skirmish.position import Position, Tank


def as_scenario(position: Position) -> SkirmishScenario:
    """A scenario with every tank placed as it now stands; one that is not on the table is put in its zone."""
    scenario = position.scenario
    position = _all_on_the_table(position)
    sides: list[SkirmishSide] = []
    for index, side in enumerate(scenario.sides):
        role = side.role
        if position.turn:
            role = "attacker" if index == position.attacker else "defender"
        placed = {tank.id: _placement(tank) for tank in position.platoon(index)}
        sides.append(
            side.changed(role=role, edge=position.edges[index], placed=placed, reinforcements={}, reserves=None)
        )
    laid = [
        Terrain(id=feature.id, kind=feature.kind.id, x=0, y=0, outline=feature.shape.points)
        for feature in position.ground.features
        if feature.id not in scenario.ids
    ]
    return scenario.changed(sides=sides, terrain=(*scenario.terrain, *laid), players_place_terrain=False)


def _all_on_the_table(position: Position) -> Position:
    edges = position.edges or fixed_edges(position.scenario) or ("north", "south")
    zones = zones_of(position.scenario, edges)
    position = position.changed(edges=edges, zones=zones)
    for tank in position.tanks:
        if tank.status in ("waiting", "left"):
            spot = suggested_spot(position, tank) or Pose(*zones[tank.side].centre)
            position = position.with_tanks([tank.at(spot)])
    return position


def _placement(tank: Tank) -> Placement:
    criticals = tuple(critical.id for critical in tank.kit.criticals)
    x, y, heading = tank.pose
    return Placement(
        x=x,
        y=y,
        heading=heading,
        speed=tank.speed,
        damage=tank.damage,
        criticals=criticals,
        wrecked=tank.status == "wrecked",
    )


class Combatant(NamedTuple):
    """One of the two tanks in the odds calculator."""

    type: str
    cards: tuple[str, ...] = ()
    speed: int = 0
    damage: int = 0
    friend_near: bool = False


def staged_shot(
    shooter: Combatant, target: Combatant, circumstances: Circumstances, rules: HouseRules, catalog: Catalog
) -> Aim:
    """The circumstances are taken as given; the table only exists to put a friend beside whoever has one."""
    scenario = blank_skirmish().changed(rules=rules)
    for side, tank, y in zip(scenario.sides, (shooter, target), (100, 800), strict=True):
        entries = [TankEntry(id=f"{side.id}-1", type=tank.type, cards=tank.cards)]
        placed = {entries[0].id: Placement(x=450, y=y, speed=tank.speed, damage=tank.damage)}
        if tank.friend_near:
            entries.append(TankEntry(id=f"{side.id}-2", type=tank.type))
            placed[entries[1].id] = placed[entries[0].id]
        scenario = scenario.with_side(side.changed(platoon=side.platoon.changed(tanks=entries), placed=placed))
    position = position_of(scenario, catalog)
    return Aim(position, position.platoon(0)[0], position.platoon(1)[0], circumstances)
