"""Copies of what is on a table, also through the clipboard, and lining things up."""

from collections.abc import Iterable
from typing import Final, Literal

from hulldown_core.documents import Scenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.reader import parse
from hulldown_core.documents.scenario import Piece
from hulldown_core.documents.skirmish import Terrain
from hulldown_core.documents.writer import to_json
from hulldown_core.editing.lines import relaid
from hulldown_core.editing.things import Thing, fresh_key, kind_of, own_catalog, put, things
from hulldown_core.games import game_of
from hulldown_core.geometry import Pose, Shape
from hulldown_core.text import UserError, msg

Line = Literal["west", "east", "north", "south", "column", "row"]

COPY_OFFSET: Final = 20  # mm, so that a copy does not hide its original


def with_copies(scenario: Scenario, pieces: Iterable[Piece], kinds: Catalog | None = None) -> Scenario:
    """Each keeps its id if that is free. `kinds` has whichever of their kinds the file may lack."""
    for piece in pieces:
        if piece.id in scenario.ids:
            stem = piece.id.rstrip("0123456789").removesuffix("-")[:100] or "piece"
            piece = piece.changed(id=fresh_id(stem, scenario.ids))
        if piece.locked:
            piece = piece.changed(locked=False)
        if kinds and isinstance(piece, Terrain):
            scenario = with_kind(scenario, piece.kind, kinds)
        scenario = scenario.with_pieces([*scenario.pieces, piece])
    return scenario


def with_kind(scenario: Scenario, kind: str, kinds: Catalog) -> Scenario:
    """Carrying the entry for that kind of terrain, if it is a club's own and the file has none."""
    own = own_catalog(scenario)
    entries = [entry for entry in kinds.terrain if entry.id == kind]
    if not entries or kind in own.terrain_kinds():
        return scenario
    return scenario.changed(catalog=own.changed(terrain=(*own.terrain, *entries)))


def copyable(thing: Thing) -> bool:
    """The rest belong to a side, which has each of them only once."""
    return thing.kind in ("piece", "zone", "objective")


def copied(originals: Iterable[Thing], source: Scenario, target: Scenario) -> Scenario:
    """The target with a copy of each of the source's things, at the pose that it is given with."""
    pieces = {piece.id: piece for piece in source.pieces}
    for thing in filter(copyable, originals):
        if thing.kind == "piece":
            target = _with_piece(target, pieces[thing.key], thing.pose, source)
            continue
        if thing.id in things(target):
            # Conditions tell zones and objectives apart by their names.
            thing = thing._replace(key=fresh_key(target, thing.kind), name=None)
        target = put(target, thing._replace(locked=False))
    return target


def _with_piece(target: Scenario, piece: Piece, pose: Pose, source: Scenario) -> Scenario:
    if isinstance(piece, Terrain) and piece.line:
        piece = relaid(piece, pose, kind_of(piece, source), source.table, target.table)
    return with_copies(target, [piece.moved_to(pose)], own_catalog(source))


def to_clipboard(scenario: Scenario, originals: Iterable[Thing]) -> str:
    """As a whole scenario, so that pasting gets every check that opening a file does."""
    holder = game_of(scenario).blank().changed(table=scenario.table)
    return to_json(copied(originals, scenario, holder))


def pasted(scenario: Scenario, text: str) -> Scenario:
    refusal = UserError(msg("The clipboard holds no pieces for this game."))
    try:
        holder = parse(text.encode(errors="replace"), "")
    except UserError:
        raise refusal from None
    if not isinstance(holder, type(scenario)):
        raise refusal
    originals = list(things(holder).values())
    taken = {thing.pose.point for thing in things(scenario).values()}
    for _ in taken:
        if taken.isdisjoint(thing.pose.point for thing in originals):
            break
        originals = [set_aside(thing) for thing in originals]
    return copied(originals, holder, scenario)


def set_aside(thing: Thing) -> Thing:
    return thing._replace(pose=thing.pose.at((thing.pose.x + COPY_OFFSET, thing.pose.y - COPY_OFFSET)))


def aligned(shapes: dict[str, tuple[Pose, Shape]], line: Line) -> dict[str, Pose]:
    """To the outermost of their edges on that side, or their centres to the middle of them all."""
    whole = Shape(tuple(point for _, shape in shapes.values() for point in shape.points))
    poses: dict[str, Pose] = {}
    for name, (pose, shape) in shapes.items():
        shift = _coordinate(whole, line) - _coordinate(shape, line)
        if line in ("west", "east", "column"):
            poses[name] = pose.at((pose.x + shift, pose.y))
        else:
            poses[name] = pose.at((pose.x, pose.y + shift))
    return poses


def _coordinate(shape: Shape, line: Line) -> float:
    x, y = shape.centre
    edges = {"west": shape.west, "east": shape.east, "north": shape.north, "south": shape.south}
    return (edges | {"column": x, "row": y})[line]
