"""What a flick position looks like."""

from hulldown_core.art import markers
from hulldown_core.art.paths import WOOD_GRAIN, Path, darker, placed
from hulldown_core.art.scene import Area, Scene, Sprite
from hulldown_core.art.tanks import tile, token
from hulldown_core.art.terrain import scenery
from hulldown_core.flick.deployment import area_of
from hulldown_core.flick.position import TILE, TILE_LENGTH, TILE_WIDTH, Position, Tank
from hulldown_core.geometry import Pose, centroid, circle
from hulldown_core.text import msg


def side_liveries(position: Position) -> list[markers.Livery]:
    return markers.liveries([side.id for side in position.scenario.sides])


def token_id(tank_id: str) -> str:
    """A turret is a sprite of its own, since it leaves its tile."""
    return f"turret:{tank_id}"


def scene_of(position: Position) -> Scene:
    scenario, liveries, physics = position.scenario, side_liveries(position), position.physics
    areas = [Area(zone.label, zone.shape.points, darker(markers.GOLD, 0.2)) for zone in scenario.mission.zones]
    for index, side in enumerate(scenario.sides):
        colour, symbol = liveries[index]
        if side.territory:
            areas.append(Area(msg("Territory: {team}", team=position.team_label(index)), side.territory, colour))
        if any(tank.side == index and tank.status == "waiting" for tank in position.tanks):
            areas.append(Area(msg("{symbol} {name}", symbol=symbol, name=side.label), area_of(scenario, index), colour))

    sprites = [tile_sprite(position, tank) for tank in position.active]
    disc = circle((0, 0), physics.token_diameter / 2)
    for flag in position.flags:
        colour = liveries[flag.side].colour
        drawing, pose = markers.flag(physics.token_diameter, colour), Pose(*flag.spot)
        sprites.append(Sprite(f"spot:{flag.id}", "marker", "", pose, (), [Path(disc, None, colour, 0.8)]))
        if flag.carrier is not None:
            pose = Pose(*position.tanks[flag.carrier].pose.ahead(-TILE_LENGTH / 3))
        sprites.append(Sprite(flag.id, "marker", position.label(flag.id), pose, disc, drawing))
    wanted = set(position.objects) - {name for name, _ in position.hits}
    for thing in position.scenery:
        drawing = scenery(thing.outline, thing.mass)
        if thing.id in wanted:
            rings = [
                Path(circle((0, 0), r), fill)
                for r, fill in ((6, "#ffffff"), (4.6, "#c0392b"), (3, "#ffffff"), (1.6, "#c0392b"))
            ]
            drawing += placed(rings, Pose(*centroid(thing.outline)))
        sprites.append(Sprite(thing.id, "piece", thing.label, thing.pose, thing.outline, drawing))
    for tank in position.active:
        drawing = token(physics.token_diameter, liveries[tank.side].colour)
        sprites.append(Sprite(token_id(tank.id), "marker", tank.id, tank.pose, (), drawing))
    return Scene(scenario.table.width, scenario.table.depth, WOOD_GRAIN, areas, sprites)


def tile_sprite(position: Position, tank: Tank) -> Sprite:
    colour, symbol = side_liveries(position)[tank.side]
    drawing = tile(TILE_LENGTH, TILE_WIDTH, position.physics.circle_diameter, colour)
    return Sprite(
        tank.id, "tank", msg("{symbol} {name}", symbol=symbol, name=tank.id), tank.pose, TILE, drawing, colour
    )
