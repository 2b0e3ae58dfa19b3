"""What a skirmish position looks like."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Final

from hulldown_core.art import markers
from hulldown_core.art.paths import GRASS, Drawing, Path, darker, lighter, mix
from hulldown_core.art.patterns import Course, lengthways
from hulldown_core.art.scene import Area, Scene, Sprite
from hulldown_core.art.top_view import ASKEW, TopView
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.skirmish import Terrain
from hulldown_core.geometry import Polygon, Pose, circle, signed_area, strictly_holds
from hulldown_core.skirmish.ground import Feature, Ground
from hulldown_core.skirmish.looks import from_above
from hulldown_core.skirmish.missions import fixed_zones, objectives_of
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.traces import NO_TRACES, Traces, Trail
from hulldown_core.text import msg

MOST_JOINS: Final = 8  # for one road or water, however many are heaped under it
_MUD: Final = "#4a3a22"
_TRAIL_STEPS: Final = 8


def side_liveries(position: Position) -> list[markers.Livery]:
    return markers.liveries([side.id for side in position.scenario.sides])


def scene_of(position: Position, base: Catalog, traces: Traces = NO_TRACES) -> Scene:
    """Before set-up has chosen edges, it shows the zones and objectives that the scenario already fixes."""
    trails = [trail_sprite(position, trail) for trail in traces.trails]
    tanks = [tank_sprite(position, tank, base, traces.turret(tank)) for tank in position.active]
    sprites = [*_terrain(position), *_objectives(position), *trails, *_wrecks(position, base), *tanks]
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
    """The scenario's own pieces, and on top those that the players have placed."""
    pieces = position.scenario.terrain
    features = {feature.id: feature for feature in position.ground.features}
    beneath: list[Feature] = []
    for piece in sorted(pieces, key=lambda piece: _height(features[piece.id])):
        feature = features[piece.id]
        kind = feature.kind
        course, width = _over_the_water(piece, position.ground) if kind.crossing else (piece.line, piece.width)
        joins: tuple[Polygon, ...] = ()
        if kind.merges:
            met = [other.shape for other in beneath if other.kind.look is kind.look and other.shape.near(feature.shape)]
            joins = tuple(_around(piece.pose, shape.points) for shape in met[-MOST_JOINS:])
            beneath.append(feature)
        drawing = kind.drawing(piece.outline, course, width, joins)
        yield Sprite(piece.id, "piece", feature.label, piece.pose, piece.outline, drawing, line=piece.line or ())
    tanks = {tank.id for tank in position.tanks}
    for feature in position.ground.features[len(pieces) :]:
        if feature.id not in tanks:
            outline = feature.shape.points
            yield Sprite(feature.id, "piece", feature.label, Pose(0, 0), outline, feature.kind.drawing(outline))


def _wrecks(position: Position, base: Catalog) -> Iterator[Sprite]:
    tanks = {tank.id: tank for tank in position.tanks if tank.destroyed}
    for feature in position.ground.features[len(position.scenario.terrain) :]:
        if tank := tanks.get(feature.id):
            view = top_view_of(position, tank, base)
            yield Sprite(
                feature.id, "piece", feature.label, tank.pose, tank.outline, view.burnt_out(), gun=view.gun(ASKEW)
            )


def _around(pose: Pose, outline: Polygon) -> Polygon:
    return Pose(0, 0, -pose.heading).place((x - pose.x, y - pose.y) for x, y in outline)


def _height(feature: Feature) -> tuple[int, float]:
    """By kind, and a knoll stands on the larger hill."""
    return feature.kind.layer, -abs(signed_area(feature.shape.points)) if feature.kind.high_ground else 0


def _over_the_water(crossing: Terrain, ground: Ground) -> Course:
    """Along its length, unless that would leave it with wetter ends, like a broad bridge over a brook."""
    waters = [feature.shape for feature in ground.features if feature.kind.wet]

    def wet_ends(course: Course) -> int:
        return sum(any(strictly_holds(water, end) for water in waters) for end in crossing.pose.place(course.middle))

    usual = lengthways(crossing.outline)
    return min(usual, usual.turned(), key=wet_ends)


def _objectives(position: Position) -> Iterator[Sprite]:
    ring = Path(circle((0, 0), position.rules.arrow_length, 72), None, darker(markers.GOLD, 0.15), 1.0)
    for mark in position.objectives or objectives_of(position.scenario):
        label = msg("Objective {name}", name=mark.label)
        drawing = [ring, *markers.objective()]
        yield Sprite(f"objective:{mark.id}", "marker", label, Pose(*mark.point), circle((0, 0), 17), drawing)


def top_view_of(position: Position, tank: Tank, base: Catalog) -> TopView:
    return from_above(tank.kit.type, base, lighter(side_liveries(position)[tank.side].colour, 0.12))


def tank_sprite(position: Position, tank: Tank, base: Catalog, turret: float = 0) -> Sprite:
    """`turret` is how far that is turned from the hull's heading."""
    colour, symbol = side_liveries(position)[tank.side]
    label = msg("{symbol} {name}", symbol=symbol + "⚠" * len(tank.kit.repairable), name=tank.label)
    view = top_view_of(position, tank, base)
    return Sprite(tank.id, "tank", label, tank.pose, tank.outline, view.turned(turret), colour, gun=view.gun(turret))


def trail_sprite(position: Position, trail: Trail, share: float = 1) -> Sprite:
    """The marks of both tracks, along that share of the way. They are fainter in the turn after."""
    tank = position.tanks[trail.tank]
    earth = mix(side_liveries(position)[tank.side].colour, _MUD, 0.6)
    opacity = "48" if trail.turn == position.turn else "1c"
    tracks = _tracks(trail, share, tank.kit.type.width, f"#{opacity}{earth[1:]}")
    return Sprite(f"trail:{tank.id}:{trail.turn}:{trail.start}", "trail", "", Pose(0, 0), (), tracks)


@lru_cache(maxsize=512)  # an animation draws the whole table afresh for each of its beats
def _tracks(trail: Trail, share: float, width: float, colour: str) -> Drawing:
    poses = [trail.pose_at(share * step / _TRAIL_STEPS) for step in range(_TRAIL_STEPS + 1)]
    return [
        Path(tuple(pose.place([(0, y)])[0] for pose in poses), None, colour, width * 0.2, False)
        for y in (width * 0.36, -width * 0.36)
    ]
