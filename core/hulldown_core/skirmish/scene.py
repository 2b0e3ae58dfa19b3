"""What a skirmish position looks like."""

from collections.abc import Iterator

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
    tanks = [tank_sprite(position, tank) for tank in position.active]
    sprites = [*_terrain(position), *_objectives(position), *tanks]
    goals = [Area(zone.label, zone.shape.points, darker(markers.GOLD, 0.2)) for zone in position.scenario.mission.zones]
    return Scene(position.ground.width, position.ground.depth, GRASS, [*_deployment_zones(position), *goals], sprites)


def _deployment_zones(position: Position) -> Iterator[Area]:
    """Only while a tank has yet to deploy."""
    if position.turn and all(tank.status != "waiting" for tank in position.tanks):
        return
    chosen = {side: zone.points for side, zone in enumerate(position.zones)}
    zones = chosen or fixed_zones(position.scenario)
    for side, zone in zones.items():
        colour, symbol = side_liveries(position)[side]
        yield Area(msg("{symbol} {name}", symbol=symbol, name=position.side_label(side)), zone, colour)


def _terrain(position: Position) -> Iterator[Sprite]:
    """The scenario's own pieces, and on top those that play has added: placed by the players, or wrecked."""
    pieces = position.scenario.terrain
    for piece in sorted(pieces, key=lambda piece: TERRAIN_KINDS[piece.kind].layer):
        drawing = TERRAIN_KINDS[piece.kind].drawing(piece.outline)
        yield Sprite(piece.id, "piece", piece.label, piece.pose, piece.outline, drawing)
    tanks = {tank.id: tank for tank in position.tanks}
    for feature in position.ground.features[len(pieces) :]:
        pose, outline = Pose(0, 0), feature.shape.points
        if wrecked := tanks.get(feature.id):
            pose, outline = wrecked.pose, wrecked.outline
        yield Sprite(feature.id, "piece", feature.label, pose, outline, feature.kind.drawing(outline))


def _objectives(position: Position) -> Iterator[Sprite]:
    ring = Path(circle((0, 0), position.rules.arrow_length, 72), None, darker(markers.GOLD, 0.15), 1.0)
    for mark in position.objectives or objectives_of(position.scenario):
        label = msg("Objective {name}", name=mark.label)
        drawing = [ring, *markers.objective()]
        yield Sprite(f"objective:{mark.id}", "marker", label, Pose(*mark.point), circle((0, 0), 17), drawing)


def tank_sprite(position: Position, tank: Tank) -> Sprite:
    colour, symbol = side_liveries(position)[tank.side]
    label = msg("{symbol} {name}", symbol=symbol, name=tank.label)
    return Sprite(
        tank.id, "tank", label, tank.pose, tank.outline, portrait(tank.kit.type, lighter(colour, 0.12)), colour
    )
