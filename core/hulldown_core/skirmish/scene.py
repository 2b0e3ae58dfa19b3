"""What a skirmish position looks like."""

from hulldown_core.art import markers
from hulldown_core.art.paths import GRASS, Path, darker, lighter
from hulldown_core.art.scene import Area, Scene, Sprite
from hulldown_core.geometry import Pose, circle
from hulldown_core.skirmish.figures import portrait
from hulldown_core.skirmish.missions import fixed_zones, objectives_of
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.terrain import TERRAIN_KINDS
from hulldown_core.text import msg


def side_liveries(position: Position) -> list[markers.Livery]:
    return markers.liveries([side.id for side in position.scenario.sides])


def scene_of(position: Position) -> Scene:
    """Before set-up has chosen edges, it shows the zones and objectives that the scenario already fixes."""
    scenario, liveries = position.scenario, side_liveries(position)
    zones = {side: zone.points for side, zone in enumerate(position.zones)} or fixed_zones(scenario)
    if position.turn and all(tank.status != "waiting" for tank in position.tanks):
        zones = {}
    areas = [
        Area(
            msg("{symbol} {name}", symbol=liveries[side].symbol, name=position.side_label(side)),
            zone,
            liveries[side].colour,
        )
        for side, zone in zones.items()
    ]
    areas += [Area(zone.label, zone.shape.points, darker(markers.GOLD, 0.2)) for zone in scenario.mission.zones]

    sprites = [
        Sprite(
            piece.id, "piece", piece.label, piece.pose, piece.outline, TERRAIN_KINDS[piece.kind].drawing(piece.outline)
        )
        for piece in sorted(scenario.terrain, key=lambda piece: TERRAIN_KINDS[piece.kind].layer)
    ]
    wrecks = {tank.id: tank for tank in position.tanks}
    for feature in position.ground.features[len(scenario.terrain) :]:
        tank = wrecks.get(feature.id)
        pose, outline = (tank.pose, tank.outline) if tank else (Pose(0, 0), feature.shape.points)
        sprites.append(Sprite(feature.id, "piece", feature.label, pose, outline, feature.kind.drawing(outline)))
    ring = Path(circle((0, 0), position.rules.arrow_length, 72), None, darker(markers.GOLD, 0.15), 1.0)
    for mark in position.objectives or objectives_of(scenario):
        label = msg("Objective {name}", name=mark.label)
        sprites.append(
            Sprite(
                f"objective:{mark.id}",
                "marker",
                label,
                Pose(*mark.point),
                circle((0, 0), 17),
                [ring, *markers.objective()],
            )
        )
    sprites += [tank_sprite(position, tank) for tank in position.active]
    return Scene(position.ground.width, position.ground.depth, GRASS, areas, sprites)


def tank_sprite(position: Position, tank: Tank) -> Sprite:
    colour, symbol = side_liveries(position)[tank.side]
    label = msg("{symbol} {name}", symbol=symbol, name=tank.label)
    return Sprite(
        tank.id, "tank", label, tank.pose, tank.outline, portrait(tank.kit.type, lighter(colour, 0.12)), colour
    )
