"""Everything that can be picked up on a scenario's table, in either game, behind one face."""

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase
from typing import Literal, NamedTuple

from hulldown_core.art.scene import Scene, Sprite
from hulldown_core.documents import Scenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.flick import FlickSide
from hulldown_core.documents.model import fresh_id, with_item
from hulldown_core.documents.scenario import Piece, Spot, Table, replaced
from hulldown_core.documents.skirmish import Objective, SkirmishSide, Terrain
from hulldown_core.editing.lines import relaid
from hulldown_core.games import scene_of
from hulldown_core.geometry import Point, Polygon, Pose, Shape, circle
from hulldown_core.skirmish.missions import objectives_of
from hulldown_core.terrain import TerrainKind
from hulldown_core.text import Name, Text, msg

Kind = Literal["piece", "tank", "objective", "zone", "area", "territory", "flag"]


class Thing(NamedTuple):
    """A piece, a placed tank, an objective, a zone, or one side's area, territory or flag."""

    kind: Kind
    key: str  # its own id, or that of its side
    label: Text
    pose: Pose
    outline: Polygon = ()  # where the designer can shape it
    name: Name | None = None
    locked: bool = False

    @property
    def id(self) -> str:
        """The same as its sprite's."""
        return self.key if self.kind in ("piece", "tank") else f"{self.kind}:{self.key}"

    @property
    def nameable(self) -> bool:
        return self.kind in ("piece", "zone", "objective")


def _of_piece(kind: Kind, piece: Piece) -> Thing:
    return Thing(kind, piece.id, piece.label, piece.pose, piece.outline, piece.name, piece.locked)


def around_its_centre(polygon: Polygon) -> tuple[Pose, Polygon]:
    x, y = (round(value, 1) for value in Shape(polygon).centre)
    return Pose(x, y), rounded((px - x, py - y) for px, py in polygon)


def rounded(points: Iterable[Point]) -> Polygon:
    return tuple((round(x, 1), round(y, 1)) for x, y in points)


def things(scenario: Scenario) -> dict[str, Thing]:
    """Back to front."""
    found: list[Thing] = []
    placed = scenario.placed_tanks
    for side in scenario.sides:
        found += _ground_of(side)
    found += [_of_piece("zone", zone) for zone in scenario.mission.zones]
    found += [_of_piece("piece", piece) for piece in scenario.pieces]
    for labels in scenario.tank_labels():
        found += [Thing("tank", tank, label, placed[tank].pose) for tank, label in labels.items() if tank in placed]
    found += _markers(scenario)
    return {thing.id: thing for thing in found}


def _ground_of(side: SkirmishSide | FlickSide) -> Iterator[Thing]:
    area = side.area if isinstance(side, FlickSide) else side.zone
    if area:
        yield Thing("area", side.id, msg("Deployment: {side}", side=side.label), *around_its_centre(area))
    if isinstance(side, FlickSide) and side.territory:
        label = msg("Territory: {team}", team=side.label)
        yield Thing("territory", side.id, label, *around_its_centre(side.territory))


def _markers(scenario: Scenario) -> Iterator[Thing]:
    if isinstance(scenario, SkirmishScenario):
        for mark in objectives_of(scenario):
            yield Thing("objective", mark.id, mark.label, Pose(*mark.point), name=mark.name)
    else:
        for side in scenario.sides:
            if side.flag:
                yield Thing("flag", side.id, msg("Flag: {side}", side=side.label), Pose(*side.flag.point))


def fresh_key(scenario: Scenario, kind: Kind) -> str:
    """For a new zone, or a new objective, which has a letter while there are any."""
    taken = [thing.key for thing in things(scenario).values() if thing.kind == kind]
    if kind == "objective":
        for letter in ascii_uppercase:
            if letter not in taken:
                return letter
    return fresh_id(kind, taken)


def put(scenario: Scenario, thing: Thing) -> Scenario:
    """With the thing as given. A zone, an objective or a side's thing that was not there is added."""
    x, y = rounded([thing.pose.point])[0]
    spot: dict[str, object] = {"id": thing.key, "x": x, "y": y, "name": thing.name}
    piece = spot | {"heading": round(thing.pose.heading, 1) % 360, "outline": thing.outline, "locked": thing.locked}
    match thing.kind:
        case "flag":
            return _with_side(scenario, thing, Spot(x=x, y=y))
        case "area" | "territory":
            return _with_side(scenario, thing, rounded(thing.pose.place(thing.outline)))
        case "tank":
            return scenario.with_thing(thing.key, scenario.things[thing.key].moved_to(thing.pose))
        case "piece":
            old = scenario.things[thing.key]
            if isinstance(old, Terrain) and old.line and old.pose != thing.pose:
                laid = relaid(old, thing.pose, kind_of(old, scenario), scenario.table, scenario.table)
                return scenario.with_thing(thing.key, laid)
            values = dict(old)
            changes = {name: value for name, value in piece.items() if values[name] != value}
            return scenario.with_thing(thing.key, old.changed(**changes))
        case "zone":
            return _with_mark(scenario, thing, piece)
        case "objective":
            return _with_mark(scenario, thing, spot)


def own_catalog(scenario: Scenario) -> Catalog:
    """A file carries each of a club's kinds of terrain that it uses."""
    return scenario.catalog or Catalog()


def kind_of(piece: Terrain, scenario: Scenario) -> TerrainKind:
    return own_catalog(scenario).terrain_kind(piece.kind)


def resized(scenario: Scenario, table: Table) -> Scenario:
    """Lines that reached the old edges reach the new ones."""
    pieces: list[Piece] = []
    for piece in scenario.pieces:
        if isinstance(piece, Terrain) and piece.line:
            piece = relaid(piece, piece.pose, kind_of(piece, scenario), scenario.table, table)
        pieces.append(piece)
    return scenario.with_pieces(pieces).changed(table=table)


def remove(scenario: Scenario, thing: Thing) -> Scenario:
    match thing.kind:
        case "flag" | "area" | "territory":
            return _with_side(scenario, thing, None)
        case "piece" | "tank":
            return scenario.with_thing(thing.key, None)
        case "zone" | "objective":
            return _with_mark(scenario, thing, None)


def _with_side(scenario: Scenario, thing: Thing, value: Spot | Polygon | None) -> Scenario:
    side = next(side for side in scenario.sides if side.id == thing.key)
    field = "zone" if isinstance(side, SkirmishSide) else thing.kind  # it has no ground but its deployment zone
    return scenario.changed(sides=with_item(scenario.sides, side.changed(**{field: value})))


def _with_mark(scenario: Scenario, thing: Thing, fields: dict[str, object] | None) -> Scenario:
    """With a zone or an objective changed, added, or with no fields, removed."""
    marks: Sequence[Piece | Objective] = scenario.mission.zones
    if thing.kind == "objective" and isinstance(scenario, SkirmishScenario):
        marks = objectives_of(scenario)
    by_id = {mark.id: mark for mark in marks}
    new: object = None
    if fields and thing.key in by_id:
        new = by_id[thing.key].changed(**fields)
    elif fields:
        new = {name: value for name, value in fields.items() if value is not None}
    changes = {f"{thing.kind}s": list(replaced(by_id, thing.key, new).values())}
    return scenario.changed(mission=scenario.mission.changed(**changes))


def editable_scene(scenario: Scenario, base: Catalog) -> Scene:
    """With a blank sprite for each thing that has none, so that zones and flags can be picked up too."""
    drawn = scene_of(scenario, base)
    known = {sprite.id for sprite in drawn.sprites}
    blank = [thing for thing in things(scenario).values() if thing.id not in known]
    behind = [Sprite(t.id, "marker", t.label, t.pose, t.outline, []) for t in blank if t.outline]
    in_front = [Sprite(t.id, "marker", t.label, t.pose, circle((0, 0), 14), []) for t in blank if not t.outline]
    return drawn._replace(sprites=[*behind, *drawn.sprites, *in_front])
