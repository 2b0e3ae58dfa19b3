"""Dealing a legal table from a seed."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Final, NamedTuple

from hulldown_core.checks import check
from hulldown_core.documents import FlickScenario, Scenario, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.flick import Scenery
from hulldown_core.documents.scenario import Piece, Table
from hulldown_core.documents.skirmish import Terrain
from hulldown_core.editing.copies import mirrored, with_copies
from hulldown_core.flick import game as flick
from hulldown_core.flick.deployment import area_of
from hulldown_core.flick.household import THINGS
from hulldown_core.geometry import Pose, Shape, gap
from hulldown_core.skirmish import game as skirmish
from hulldown_core.skirmish.missions import objectives_of
from hulldown_core.terrain import BUILDING, TERRAIN_KINDS, WOODS
from hulldown_core.text import UserError, msg

DEALS: Final = 60
TRIES: Final = 150  # for each piece
ELBOW_ROOM: Final = 45.0  # enough for a tank to pass
TURN_STEP: Final = 15  # degrees


class _Obstacle(NamedTuple):
    shape: Shape
    room: float  # to be left around it


class _Deal(NamedTuple):
    """What is to be put on a table, and what is there already."""

    half: Sequence[Piece]  # the table gets two of each
    gap: float
    obstacles: list[_Obstacle]


def random_table(
    scenario: Scenario, base: Catalog, seed: int, symmetric: bool, progress: Callable[[float], object]
) -> Scenario:
    """Locked pieces stay, and the rest are replaced. The new layout brings no issue that the bare table lacked."""
    bare = scenario
    if not all(piece.locked for piece in scenario.pieces):
        bare = scenario.with_pieces(piece for piece in scenario.pieces if piece.locked)
    known = {(issue.code, issue.culprits) for issue in check(bare, base)}
    random = Random(seed)
    for number in range(DEALS):
        progress(number / DEALS)
        deal = _scenery(bare, random) if isinstance(bare, FlickScenario) else _terrain(bare, base)
        if pieces := _scattered(deal, bare.table, random, symmetric):
            table, _ = with_copies(bare, pieces)
            if all((issue.code, issue.culprits) in known for issue in check(table, base)):
                return table
    raise UserError(msg("The pieces do not fit. Try a larger table, a smaller gap or fewer locked pieces."))


def _terrain(scenario: SkirmishScenario, base: Catalog) -> _Deal:
    kinds = (WOODS, BUILDING, BUILDING)
    half = [Terrain(id=f"{kind.id}-1", kind=kind.id, x=0, y=0, outline=kind.outline) for kind in kinds]
    least = scenario.rules.terrain_gap
    obstacles = [_Obstacle(tank.hull, ELBOW_ROOM) for tank in skirmish.position_of(scenario, base).active]
    obstacles += [_Obstacle(Shape((mark.point,)), ELBOW_ROOM) for mark in objectives_of(scenario)]
    obstacles += [_Obstacle(piece.shape, least) for piece in scenario.terrain if TERRAIN_KINDS[piece.kind].keeps_gap]
    return _Deal(half, least, obstacles)


def _scenery(scenario: FlickScenario, random: Random) -> _Deal:
    large = random.choice(["book", "cereal-box"])
    small = random.sample(["block", "domino", "die", "cup"], 3)
    half: list[Piece] = []
    for name in (large, *small):
        half.append(Scenery(id=f"{name}-1", x=0, y=0, outline=THINGS[name].outline, mass=THINGS[name].mass))
    position = flick.position_of(scenario)
    shapes = [piece.shape for piece in scenario.scenery]
    shapes += [Shape((flag.spot,)) for flag in position.flags]
    for tank in position.tanks:
        shapes.append(tank.shape if tank.status == "active" else Shape(area_of(scenario, tank.side)))
    return _Deal(half, ELBOW_ROOM, [_Obstacle(shape, ELBOW_ROOM) for shape in shapes])


def _scattered(deal: _Deal, table: Table, random: Random, symmetric: bool) -> list[Piece]:
    """All the pieces, or none if one of them finds no room."""
    wanted = deal.half if symmetric else [piece for piece in deal.half for _ in range(2)]
    pieces: list[Piece] = []
    for piece in wanted:
        placed = _place(piece, deal, table, random, symmetric)
        if not placed:
            return []
        pieces += placed
        deal.obstacles.extend(_Obstacle(new.shape, deal.gap) for new in placed)
    return pieces


def _place(piece: Piece, deal: _Deal, table: Table, random: Random, symmetric: bool) -> list[Piece]:
    """The piece somewhere that it fits, with its mirror image if that is wanted; or nothing."""

    def fits(shape: Shape, obstacles: list[_Obstacle]) -> bool:
        clear = all(not shape.near(other, room) or gap(shape, other) > room for other, room in obstacles)
        return clear and shape.margin_on(table.width, table.depth) > deal.gap

    for _ in range(TRIES):
        x = round(random.random() * table.width)
        y = round(random.random() * table.depth)
        pose = Pose(x, y, TURN_STEP * int(random.random() * (360 // TURN_STEP)))
        if not fits(Shape(pose.place(piece.outline)), deal.obstacles):
            continue
        placed = piece.moved_to(pose)
        if not symmetric:
            return [placed]
        image = mirrored(placed, table)
        if fits(image.shape, [*deal.obstacles, _Obstacle(placed.shape, deal.gap)]):
            return [placed, image]
    return []
