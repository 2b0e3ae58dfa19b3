"""Dealing a legal table from a seed."""

from collections.abc import Callable
from random import Random
from typing import Final

from hulldown_core.checks import check
from hulldown_core.documents import FlickScenario, Scenario
from hulldown_core.documents.arranging import pieces_of, with_thing
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.flick import Scenery
from hulldown_core.documents.model import Piece
from hulldown_core.documents.skirmish import Terrain
from hulldown_core.editing.copies import mirrored, with_copies
from hulldown_core.flick import position as flick
from hulldown_core.flick.household import THINGS
from hulldown_core.flick.missions import area_of
from hulldown_core.geometry import Pose, Shape, gap
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.ground import OUTLINES
from hulldown_core.skirmish.missions import objectives_of
from hulldown_core.text import UserError, msg

DEALS: Final = 60
TRIES: Final = 150
ELBOW_ROOM: Final = 45.0  # enough for a tank to pass


def dealt(
    scenario: Scenario, base: Catalog, seed: int, symmetric: bool, progress: Callable[[float], object]
) -> Scenario:
    """Locked pieces stay, and the rest are replaced. The new layout brings no issue that the bare table lacked."""
    bare = scenario
    for piece in pieces_of(scenario):
        bare = bare if piece.locked else with_thing(bare, piece.id, None)
    known, random = {(issue.code, issue.culprits) for issue in check(bare, base)}, Random(seed)
    for deal in range(DEALS):
        progress(deal / DEALS)
        if pieces := _scattered(bare, base, random, symmetric):
            table = with_copies(bare, pieces)[0]
            if all((issue.code, issue.culprits) in known for issue in check(table, base)):
                return table
    raise UserError(msg("The pieces do not fit. Try a larger table, a smaller gap or fewer locked pieces."))


def _scattered(scenario: Scenario, base: Catalog, random: Random, symmetric: bool) -> list[Piece]:
    half: list[Piece]
    if isinstance(scenario, FlickScenario):
        position, least = flick.position_of(scenario), ELBOW_ROOM
        names = [random.choice(["book", "cereal-box"]), *random.sample(["block", "domino", "die", "cup"], 3)]
        half = [Scenery(id=f"{n}-1", x=0, y=0, outline=THINGS[n].outline, mass=THINGS[n].mass) for n in names]
        spared = [
            tank.shape if tank.status == "active" else Shape(area_of(scenario, tank.side)) for tank in position.tanks
        ]
        spared += [Shape((flag.spot,)) for flag in position.flags]
    else:
        least = scenario.rules.terrain_gap
        half = [Terrain(id=f"{k}-1", kind=k, x=0, y=0, outline=OUTLINES[k]) for k in ("woods", "building", "building")]
        spared = [tank.hull for tank in position_of(scenario, base).active]
        spared += [Shape((mark.point,)) for mark in objectives_of(scenario)]
    table = scenario.table
    taken = [(shape, ELBOW_ROOM) for shape in spared]
    taken += [(piece.shape, least) for piece in pieces_of(scenario) if getattr(piece, "kind", "") != "road"]

    def fits(shape: Shape, others: list[tuple[Shape, float]]) -> bool:
        clear = all(not shape.near(other, room) or gap(shape, other) > room for other, room in others)
        return shape.margin_on(table.width, table.depth) > least and clear

    pieces: list[Piece] = []
    for kind in half if symmetric else [piece for piece in half for _ in range(2)]:
        for _ in range(TRIES):
            pose = Pose(
                round(random.random() * table.width),
                round(random.random() * table.depth),
                15 * int(random.random() * 24),
            )
            if not fits(Shape(pose.place(kind.outline)), taken):
                continue
            new = [kind.moved_to(pose)]
            new += [mirrored(new[0], table)] * symmetric
            if not symmetric or fits(new[1].shape, [*taken, (new[0].shape, least)]):
                pieces += new
                taken += [(piece.shape, least) for piece in new]
                break
        else:
            return []
    return pieces
