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
from hulldown_core.editing.copies import with_copies
from hulldown_core.editing.hands import Group, Recipe, hand, river_with_crossings
from hulldown_core.editing.mirror import image_of
from hulldown_core.flick import game as flick
from hulldown_core.flick.deployment import area_of
from hulldown_core.flick.household import THINGS
from hulldown_core.geometry import Pose, Shape, gap, overlap
from hulldown_core.skirmish import game as skirmish
from hulldown_core.skirmish.missions import objectives_of
from hulldown_core.terrain import ROAD
from hulldown_core.text import UserError, msg

DEALS: Final = 60
DEALS_OF_A_HAND: Final = 6  # before other pieces are tried
TRIES: Final = 150  # for each piece
ELBOW_ROOM: Final = 45.0  # enough for a tank to pass
VERGE: Final = 8.0  # beside a road
TURN_STEP: Final = 15  # degrees
USUAL: Final = Recipe()


class _Obstacle(NamedTuple):
    shape: Shape
    room: float  # to be left around it


class _Deal(NamedTuple):
    """What is to be put on a table, and what is there already."""

    groups: Sequence[Group]
    gap: float  # from the edges
    room: Callable[[Piece], float]  # that a piece needs around it
    obstacles: list[_Obstacle]


def random_table(
    scenario: Scenario,
    base: Catalog,
    seed: int,
    symmetric: bool,
    progress: Callable[[float], object],
    recipe: Recipe = USUAL,
) -> Scenario:
    """Locked pieces stay, and the rest are replaced. The new layout brings no issue that the bare table lacked."""
    bare = scenario
    if not all(piece.locked for piece in scenario.pieces):
        bare = scenario.with_pieces(piece for piece in scenario.pieces if piece.locked)
    known = {(issue.code, issue.culprits) for issue in check(bare, base)}
    owned = Catalog(terrain=recipe.owned)
    random = Random(seed)
    groups: list[Group] = []
    for number in range(DEALS):
        progress(number / DEALS)
        laid: list[Terrain] = []
        if isinstance(bare, FlickScenario):
            deal = _scenery(bare, random)
        else:
            catalog = base.under(owned).under(bare.catalog)
            if number % DEALS_OF_A_HAND == 0:
                groups = hand(recipe, bare, random, symmetric)
                if recipe.river or recipe.source == "country":
                    groups = _thinned(groups, number / DEALS / 2, random)
            if recipe.river and not (laid := _river(bare, catalog, random, symmetric)):
                continue
            deal = _terrain(bare, catalog, laid, groups)
        if pieces := _scattered(deal, bare.table, random, symmetric):
            table = with_copies(bare, [*laid, *pieces], owned)
            if all((issue.code, issue.culprits) in known for issue in check(table, base)):
                return table
    raise UserError(msg("The pieces do not fit. Try a larger table, a smaller gap or fewer locked pieces."))


def _river(scenario: SkirmishScenario, catalog: Catalog, random: Random, symmetric: bool) -> list[Terrain]:
    """Nothing if it, or its road, would run through a locked piece."""
    laid = river_with_crossings(scenario, catalog, random, symmetric)
    return [] if any(overlap(new.shape, old.shape) for new in laid for old in scenario.terrain) else laid


def _thinned(groups: list[Group], share: float, random: Random) -> list[Group]:
    """Without that share of them, for a table that has proved too full. The first stays, and so does their order."""
    dropped = random.sample(range(1, len(groups)), min(round(share * len(groups)), len(groups) - 1))
    return [group for index, group in enumerate(groups) if index not in dropped]


def _terrain(scenario: SkirmishScenario, catalog: Catalog, laid: list[Terrain], groups: list[Group]) -> _Deal:
    least = scenario.rules.terrain_gap

    def room(piece: Piece) -> float:
        assert isinstance(piece, Terrain)
        if piece.kind_in(catalog).keeps_gap:
            return least
        return VERGE if piece.kind == ROAD.id else min(least, ELBOW_ROOM)

    obstacles = [_Obstacle(tank.hull, ELBOW_ROOM) for tank in skirmish.position_of(scenario, catalog).active]
    obstacles += [_Obstacle(Shape((mark.point,)), ELBOW_ROOM) for mark in objectives_of(scenario)]
    obstacles += [_Obstacle(piece.shape, room(piece)) for piece in (*scenario.terrain, *laid)]
    return _Deal(groups, least, room, obstacles)


def _scenery(scenario: FlickScenario, random: Random) -> _Deal:
    large = random.choice(["book", "cereal-box"])
    small = random.sample(["block", "domino", "die", "cup"], 3)
    groups: list[Group] = []
    for name in (large, *small):
        piece = Scenery(id=f"{name}-1", x=0, y=0, outline=THINGS[name].outline, mass=THINGS[name].mass)
        groups.append((piece, piece))
    position = flick.position_of(scenario)
    shapes = [piece.shape for piece in scenario.scenery]
    shapes += [Shape((flag.spot,)) for flag in position.flags]
    for tank in position.tanks:
        shapes.append(tank.shape if tank.status == "active" else Shape(area_of(scenario, tank.side)))
    return _Deal(groups, ELBOW_ROOM, lambda _: ELBOW_ROOM, [_Obstacle(shape, ELBOW_ROOM) for shape in shapes])


def _scattered(deal: _Deal, table: Table, random: Random, symmetric: bool) -> list[Piece]:
    """All the pieces, or none if one of them finds no room."""
    wanted = deal.groups if symmetric else [(piece,) for group in deal.groups for piece in group]
    pieces: list[Piece] = []
    for group in wanted:
        placed = _place(group, deal, table, random)
        if not placed:
            return []
        pieces += placed
        deal.obstacles.extend(_Obstacle(new.shape, deal.room(new)) for new in placed)
    return pieces


def _place(group: Group, deal: _Deal, table: Table, random: Random) -> list[Piece]:
    """The first piece somewhere that it fits, with the second, if there is one, opposite; or nothing."""
    most_room = max(deal.room(group[0]), ELBOW_ROOM)

    def fits(shape: Shape, obstacles: list[_Obstacle]) -> bool:
        if shape.margin_on(table.width, table.depth) <= deal.gap:
            return False
        for other, asked in obstacles:
            room = min(asked, most_room)
            if shape.near(other, room) and gap(shape, other) <= room:
                return False
        return True

    for _ in range(TRIES):
        x = round(random.random() * table.width)
        y = round(random.random() * table.depth)
        pose = Pose(x, y, TURN_STEP * int(random.random() * (360 // TURN_STEP)))
        if not fits(Shape(pose.place(group[0].outline)), deal.obstacles):
            continue
        placed = group[0].moved_to(pose)
        if len(group) == 1:
            return [placed]
        image = group[1].moved_to(image_of(pose, table))
        if fits(image.shape, [*deal.obstacles, _Obstacle(placed.shape, deal.room(placed))]):
            return [placed, image]
    return []
