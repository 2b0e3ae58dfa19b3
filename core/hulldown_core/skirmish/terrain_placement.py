"""Players place the terrain in turn (3.1)."""

from collections.abc import Iterator
from math import dist
from typing import Final

from hulldown_core.documents.labels import label_for_id
from hulldown_core.documents.model import fresh_id
from hulldown_core.geometry import EPSILON, Pose, Shape, gap, gap_to_point, nearest_on_outline, overlap
from hulldown_core.match import Decision, Option, Placing, step
from hulldown_core.skirmish.ground import Feature
from hulldown_core.skirmish.kit import without
from hulldown_core.skirmish.position import Game, Laying, Position, change
from hulldown_core.terrain import BUILDING, TERRAIN_KINDS, WOODS, TerrainKind
from hulldown_core.text import Message, msg

PIECES: Final = (WOODS, WOODS, BUILDING, BUILDING, BUILDING, BUILDING)
SEARCH_STEPS = 90  # along the table's longer side: 10 mm on the usual table


def objection_to_laying(position: Position, piece: Laying, pose: Pose) -> Message | None:
    shape = Shape(pose.place(piece.kind.outline))
    least = piece.gap - EPSILON
    if shape.margin_on(position.ground.width, position.ground.depth) < least:
        return msg("Keep {gap:length} from the table's edges.", gap=piece.gap)
    for feature in position.ground.features:
        near = feature.kind.keeps_gap and shape.near(feature.shape, piece.gap)
        if near and (gap(shape, feature.shape) < least or overlap(shape, feature.shape)):
            return msg("Keep {gap:length} from {piece}.", gap=piece.gap, piece=feature.label)
    for tank in position.active:
        if overlap(shape, tank.hull):
            return msg("The piece would overlap {tank}.", tank=tank.label)
    return None


def laying_spots(position: Position, piece: Laying) -> Iterator[Pose]:
    """Legal poses on a grid, from the corners inwards, which leaves the most room for later pieces."""
    width, depth = position.ground.width, position.ground.depth
    pace = max(width, depth) / SEARCH_STEPS
    # However the piece is turned, its outline is at least this far from its centre.
    clearance = piece.gap + dist((0, 0), nearest_on_outline((0, 0), piece.kind.outline)) - EPSILON
    others = [feature.shape for feature in position.ground.features if feature.kind.keeps_gap]
    grid = [(i * pace, j * pace) for i in range(int(width / pace)) for j in range(int(depth / pace))]
    for x, y in sorted(grid, key=lambda point: -dist(point, (width / 2, depth / 2))):
        if min(x, y, width - x, depth - y) < clearance:
            continue
        if any(gap_to_point(other, (x, y)) < clearance for other in others):
            continue
        for heading in range(0, 360, 30):
            pose = Pose(round(x, 1), round(y, 1), heading)
            if objection_to_laying(position, piece, pose) is None:
                yield pose


def lay_terrain(game: Game, left: tuple[TerrainKind, ...], side: int) -> None:
    if not left:
        return
    names = {kind.id: kind.name for kind in left}
    options = tuple(Option(key, name) for key, name in names.items())
    chosen = game.decide(Decision(side, "piece", msg("Which piece do you place?"), options, left[0].id))
    kind = TERRAIN_KINDS[chosen]
    position = game.position
    game.then(step(lay_terrain, without(left, kind), 1 - side))
    taken = [*position.scenario.ids, *(feature.id for feature in position.ground.features)]
    piece = Laying(fresh_id(kind.id, taken), kind, position.rules.terrain_gap)
    while (spot := next(laying_spots(position, piece), None)) is None:
        if piece.gap < 1:
            game.tell("action", msg("There is no room for {piece}.", piece=label_for_id(piece.id)), side)
            return
        piece = piece._replace(gap=piece.gap / 2)
        game.tell("detail", msg("It fits nowhere, so its gap is halved to {gap:length}.", gap=piece.gap), side)
    game.then(step(_lay, piece, spot, side))


def _lay(game: Game, piece: Laying, spot: Pose, side: int) -> None:
    change(game, laying=piece)
    position = game.position
    question = msg(
        "Place {piece}, at least {gap:length} from the others and the edges.",
        piece=label_for_id(piece.id),
        gap=piece.gap,
    )
    placing = Placing(side, "terrain", question, spot)
    if pose := game.place(placing, lambda pose: objection_to_laying(position, piece, pose)):
        feature = Feature(piece.id, label_for_id(piece.id), piece.kind, Shape(pose.place(piece.kind.outline)))
        change(game, laying=None, ground=position.ground.plus(feature))
        game.tell(
            "action",
            msg("{side}: {piece} is placed.", side=position.side_label(side), piece=label_for_id(piece.id)),
            side,
        )
