"""Copies of pieces: through the clipboard, through the table's centre, and lined up."""

from collections.abc import Iterable
from typing import Literal

from hulldown_core.documents import Scenario
from hulldown_core.documents.model import fresh_id
from hulldown_core.documents.reader import parse
from hulldown_core.documents.scenario import Piece, Table
from hulldown_core.documents.writer import to_json
from hulldown_core.games import game_of
from hulldown_core.geometry import Pose, Shape
from hulldown_core.text import UserError, msg

Line = Literal["west", "east", "north", "south", "column", "row"]


def with_copies(scenario: Scenario, pieces: Iterable[Piece]) -> tuple[Scenario, list[str]]:
    """Each keeps its id if that is free. Returns their ids too."""
    ids: list[str] = []
    for piece in pieces:
        stem = piece.id.rstrip("0123456789").removesuffix("-")[:100] or "piece"
        ids.append(fresh_id(stem, scenario.ids) if piece.id in scenario.ids else piece.id)
        copy = piece.changed(id=ids[-1])
        if copy.locked:
            copy = copy.changed(locked=False)
        scenario = scenario.with_pieces([*scenario.pieces, copy])
    return scenario, ids


def mirrored(piece: Piece, table: Table) -> Piece:
    """Through the centre, which gives each player the same view."""
    return piece.moved_to(Pose(table.width - piece.x, table.depth - piece.y, piece.heading + 180))


def to_clipboard(scenario: Scenario, pieces: Iterable[Piece]) -> str:
    """As a whole scenario, so that pasting gets every check that opening a file does."""
    holder, _ = with_copies(game_of(scenario).blank(), pieces)
    return to_json(holder)


def from_clipboard(scenario: Scenario, text: str) -> tuple[Piece, ...]:
    refusal = UserError(msg("The clipboard holds no pieces for this game."))
    try:
        pasted = parse(text.encode(errors="replace"), "")
    except UserError:
        raise refusal from None
    if not isinstance(pasted, type(scenario)):
        raise refusal
    return pasted.pieces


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
