"""Which pieces of terrain a random table gets."""

from collections import Counter
from itertools import cycle, islice
from random import Random
from typing import Final, Literal, NamedTuple, TypeAlias

from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.catalog import Catalog, OwnTerrain
from hulldown_core.documents.scenario import Piece, Table
from hulldown_core.documents.skirmish import Terrain
from hulldown_core.editing.crossings import fitted, least_width, open_crossings, wet_stretches
from hulldown_core.editing.lines import drawn, usual_piece
from hulldown_core.editing.mirror import image_of
from hulldown_core.geometry import Point, Polygon, Pose, holds
from hulldown_core.skirmish.missions import fixed_edges, objectives_of
from hulldown_core.terrain import BRIDGE, BUILDING, FIELD, FORD, HEDGE, HILL, ROAD, WALL, WATER, WOODS, TerrainKind
from hulldown_core.text import UserError, msg

Source: TypeAlias = Literal["usual", "country", "owned"]
Group: TypeAlias = tuple[Piece, ...]  # on a symmetric table, two that face each other

USUAL_AREA: Final = 900 * 900
MOST_SETS: Final = 6  # of the country's pieces, however large the table
FIELD_CORNER: Final = ((-70, 45), (-70, -45), (80, -45))  # the line of a hedge
MEANDER: Final = 0.07  # of the table's size, to either side


class Recipe(NamedTuple):
    """What a skirmish table is dealt from."""

    source: Source = "usual"
    river: bool = False  # between the sides, with a road and its bridge, and two fords
    owned: tuple[OwnTerrain, ...] = ()
    most_owned: int = 6  # pieces to be dealt from those


def can_be_dealt(entry: OwnTerrain) -> bool:
    """A bridge or a stretch of road makes no sense on its own."""
    return not entry.kind.crossing and entry.like != ROAD.id


def hand(recipe: Recipe, scenario: SkirmishScenario, random: Random, symmetric: bool) -> list[Group]:
    if recipe.source == "owned":
        return _from_owned(recipe, scenario, random, symmetric)
    pieces = [usual_piece(kind) for kind in (WOODS, BUILDING, BUILDING)]
    if recipe.source == "country":
        pieces = _country(scenario.table, random)
    return [(piece, piece) for piece in pieces]


def _country(table: Table, random: Random) -> list[Terrain]:
    """Half of it, with the large pieces first, while there is room for them."""
    sets = min(max(round(table.width * table.depth / USUAL_AREA), 1), MOST_SETS)
    others = islice(cycle(random.sample([WOODS, FIELD, BUILDING], 3)), sets)
    pieces = [usual_piece(kind) for kind in (*[HILL] * sets, *others, *[BUILDING] * sets)]
    middle = Pose(table.width / 2, table.depth / 2)
    for _ in range(sets):
        pieces += _line(HEDGE, middle.place(FIELD_CORNER), table)
        pieces.append(usual_piece(random.choice([HEDGE, WALL]), as_line=True))
    return pieces


def _line(kind: TerrainKind, points: Polygon, table: Table) -> list[Terrain]:
    assert kind.line
    return drawn(points, kind.line.width, kind, table)


def _from_owned(recipe: Recipe, scenario: SkirmishScenario, random: Random, symmetric: bool) -> list[Group]:
    """Those that are on the table already count against what the club has."""
    in_use = Counter(piece.kind for piece in scenario.terrain)
    box: list[OwnTerrain] = []
    for entry in filter(can_be_dealt, recipe.owned):
        box += [entry] * min(entry.owned - in_use[entry.id], recipe.most_owned)
    if not box:
        raise UserError(msg("You have no pieces left to deal. Say how many of each you own."))
    groups = _pairs(box) if symmetric else [[entry] for entry in box]
    if not groups:
        raise UserError(
            msg("A symmetric table needs pairs of pieces that play alike. Own more, or turn Symmetric off.")
        )
    wanted = max(1, recipe.most_owned // len(groups[0]))
    chosen = random.sample(groups, min(wanted, len(groups)))
    return [tuple(usual_piece(entry.kind) for entry in group) for group in chosen]


def _pairs(box: list[OwnTerrain]) -> list[list[OwnTerrain]]:
    """Two of the same where there are, and of those left over, two that play alike."""
    pairs: list[list[OwnTerrain]] = []
    odd: dict[object, OwnTerrain] = {}
    for entry in {entry.id: entry for entry in box}.values():
        twos, left_over = divmod(box.count(entry), 2)
        pairs += [[entry, entry]] * twos
        rules = (entry.like, entry.kind.blocks_sight, entry.kind.gives_cover, entry.kind.passable)
        if left_over and rules in odd:
            pairs.append([odd.pop(rules), entry])
        elif left_over:
            odd[rules] = entry
    return pairs


def river_with_crossings(
    scenario: SkirmishScenario, catalog: Catalog, random: Random, symmetric: bool
) -> list[Terrain]:
    """Nothing if they do not fit, or would leave an objective in the water."""
    table = scenario.table
    edges = fixed_edges(scenario) or ("south", "north")
    flows_north = edges[0] in ("west", "east")

    def across(along_river: float, from_river: float) -> Point:
        """From shares of the table, with the middle at 0."""
        x, y = (from_river, along_river) if flows_north else (along_river, from_river)
        return round(table.width * (0.5 + x)), round(table.depth * (0.5 + y))

    def meander() -> list[tuple[float, float]]:
        sways = [random.uniform(-MEANDER, MEANDER) for _ in range(4)]
        if symmetric:
            sways[2:] = -sways[1], -sways[0]
        return list(zip((-0.5, -0.2, 0.2, 0.5), sways, strict=True))

    rivers = _line(WATER, tuple(across(share, sway) for share, sway in meander()), table)
    roads = _line(ROAD, tuple(across(sway, share) for share, sway in meander()), table)
    laid = scenario.changed(terrain=[piece.changed(id=f"line-{n}") for n, piece in enumerate(rivers + roads)])
    bridges = [crossing.piece(BRIDGE) for crossing in open_crossings(laid, catalog, laid.ids)]
    waters = [river.shape for river in rivers]

    def in_the_water(crossings: list[Terrain]) -> list[Point]:
        wet = [mark.point for mark in objectives_of(scenario) if any(holds(water, mark.point) for water in waters)]
        return [point for point in wet if not any(holds(crossing.shape, point) for crossing in crossings)]

    # An objective that would stand in the river gets one of the fords.
    shares = {side: side * random.uniform(0.28, 0.38) for side in (-1, 1)}
    for x, y in in_the_water(bridges):
        share = (y / table.depth if flows_north else x / table.width) - 0.5
        shares[1 if share > 0 else -1] = share
    fords: list[Terrain] = []
    for share in shares.values():
        for stretch in wet_stretches((across(share, -0.5), across(share, 0.5)), waters, table):
            fords.append(fitted(stretch, least_width(catalog) + 10, waters, table).piece(FORD))
    if (len(bridges), len(fords)) != (1, 2):
        return []
    if symmetric:
        fords[1] = fords[0].moved_to(image_of(fords[0].pose, table))
    return [] if in_the_water(bridges + fords) else [*rivers, *roads, *bridges, *fords]
