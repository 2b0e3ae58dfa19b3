"""What a flick position looks like."""

from collections.abc import Iterator

from hulldown_core.art import markers
from hulldown_core.art.colours import readable_on
from hulldown_core.art.lettering import identity
from hulldown_core.art.paths import WOOD_GRAIN, Path, darker, placed
from hulldown_core.art.scene import Area, Scene, Sprite
from hulldown_core.art.tanks import tile, tile_plate, token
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
    tiles = [tile_sprite(position, tank) for tank in position.active]
    sprites = [*tiles, *_flags(position), *_scenery(position), *_tokens(position)]
    table = position.scenario.table
    return Scene(table.width, table.depth, WOOD_GRAIN, list(_areas(position)), sprites)


def _areas(position: Position) -> Iterator[Area]:
    scenario = position.scenario
    for zone in scenario.mission.zones:
        yield Area(zone.label, zone.shape.points, darker(markers.GOLD, 0.2))
    for index, side in enumerate(scenario.sides):
        colour, symbol = side_liveries(position)[index]
        if side.territory:
            yield Area(msg("Territory: {team}", team=position.team_label(index)), side.territory, colour)
        if any(tank.side == index and tank.status == "waiting" for tank in position.tanks):
            yield Area(msg("{symbol} {name}", symbol=symbol, name=side.label), area_of(scenario, index), colour)


def _flags(position: Position) -> Iterator[Sprite]:
    """Each flag's spot, and the flag itself: there, or on the back of its carrier."""
    diameter = position.physics.token_diameter
    disc = circle((0, 0), diameter / 2)
    for flag in position.flags:
        colour = side_liveries(position)[flag.side].colour
        pose = Pose(*flag.spot)
        yield Sprite(f"spot:{flag.id}", "marker", "", pose, (), [Path(disc, None, colour, 0.8)])
        if flag.carrier is not None:
            pose = Pose(*position.tanks[flag.carrier].pose.ahead(-TILE_LENGTH / 3))
        yield Sprite(flag.id, "marker", position.label(flag.id), pose, disc, markers.flag(diameter, colour))


def _scenery(position: Position) -> Iterator[Sprite]:
    unscored = position.unscored_objects
    for piece in position.scenery:
        drawing = scenery(piece.outline, piece.mass)
        if piece.id in unscored:
            drawing += placed(markers.bullseye(), Pose(*centroid(piece.outline)))
        yield Sprite(piece.id, "piece", piece.label, piece.pose, piece.outline, drawing)


def _tokens(position: Position) -> Iterator[Sprite]:
    liveries = side_liveries(position)
    for tank in position.active:
        drawing = token(position.physics.token_diameter, liveries[tank.side].colour)
        yield Sprite(token_id(tank.id), "marker", tank.label, tank.pose, (), drawing)


def tile_sprite(position: Position, tank: Tank) -> Sprite:
    colour, symbol = side_liveries(position)[tank.side]
    drawing = tile(TILE_LENGTH, TILE_WIDTH, position.physics.circle_diameter, colour)
    number = [own.id for own in position.tanks if own.side == tank.side].index(tank.id) + 1
    drawing += placed(identity(symbol, number, readable_on(colour)), tile_plate(TILE_LENGTH), 0.8)
    return Sprite(
        tank.id, "tank", msg("{symbol} {name}", symbol=symbol, name=tank.label), tank.pose, TILE, drawing, colour
    )
