"""Lines, crossings, copies, mirror images and dealt terrain, with shapely as the judge of shapes."""

from collections import Counter
from itertools import combinations, pairwise
from random import Random

import pytest
import shapely
import shapely.affinity

import hulldown_scenarios
from hulldown_core.checks import quick_issues
from hulldown_core.documents.blank import blank_flick, blank_skirmish
from hulldown_core.documents.catalog import Catalog, OwnTerrain
from hulldown_core.documents.reader import parse
from hulldown_core.documents.scenario import Table
from hulldown_core.documents.writer import to_json
from hulldown_core.editing.copies import pasted, to_clipboard, with_copies
from hulldown_core.editing.crossings import open_crossings
from hulldown_core.editing.hands import Recipe
from hulldown_core.editing.lines import drawn, usual_piece
from hulldown_core.editing.mirror import mirrored
from hulldown_core.editing.own_terrain import id_for
from hulldown_core.editing.random_table import random_table
from hulldown_core.editing.things import Thing, put, resized, things
from hulldown_core.geometry import Pose, rectangle
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.legal_moves import judge
from hulldown_core.terrain import BRIDGE, FORD, HEDGE, ROAD, WALL, WATER, WOODS
from hulldown_core.text import UserError, render
from tests.samples import document, raw

CATALOG = hulldown_scenarios.catalog()
SMOKE = OwnTerrain(id="smoke", name="Smoke", like="woods", gives_cover=False, outline=rectangle(90, 60))


def with_line(scenario, kind, *points, width=None):
    return with_copies(scenario, drawn(points, width or kind.line.width, kind, scenario.table))


def polygon(piece):
    return shapely.Polygon(piece.shape.points)


def dry_land(scenario, clearance=0):
    """The separate parts of the table on which the middle of something so wide could be."""
    pieces = {
        kind: [polygon(p) for p in scenario.terrain if p.kind in kind] for kind in (("water",), ("bridge", "ford"))
    }
    water, crossings = map(shapely.union_all, pieces.values())
    land = shapely.box(0, 0, scenario.table.width, scenario.table.depth) - (water - crossings).buffer(1e-4)
    return list(shapely.get_parts(land.buffer(-clearance / 2)))


def codes(scenario):
    return {issue.code for issue in quick_issues(scenario, CATALOG)} - {"no-tanks"}


def moved(scenario, name, pose):
    return put(scenario, things(scenario)[name]._replace(pose=pose))


# Lines


def test_a_line_in_the_open_is_as_long_and_as_wide_as_it_was_drawn():
    (wall,) = with_line(blank_skirmish(), WALL, (100, 200), (400, 600), width=10).terrain
    expected = shapely.LineString([(100, 200), (400, 600)]).buffer(5, cap_style="flat")
    assert polygon(wall).hausdorff_distance(expected) < 0.1


@pytest.mark.parametrize("seed", range(8))
def test_a_river_to_or_past_the_edges_parts_the_table_however_it_is_then_moved(seed):
    random = Random(seed)
    width = random.choice([900, 914.4, 920.75])
    scenario = blank_skirmish().changed(table={"width": width, "depth": 900})
    xs = (random.choice([-60, 0, 8]), 300, 600, width + random.choice([-8, 0, 60]))
    scenario = with_line(scenario, WATER, *((x, random.uniform(300, 600)) for x in xs))
    x, y, _ = scenario.terrain[0].pose
    turned = moved(scenario, "river-1", Pose(x + random.uniform(-70, 70), y + 30, random.uniform(0, 360)))
    for table in (scenario, turned, resized(turned, Table(width=1200, depth=1000.25))):
        assert len(dry_land(table)) == 2 and codes(table) == set()
        assert parse(to_json(table).encode(), "") == table


def test_a_hedge_that_only_touches_an_edge_keeps_its_length_when_moved():
    scenario = with_line(blank_skirmish(), HEDGE, (0, 300), (200, 300))
    assert polygon(moved(scenario, "hedge-1", Pose(400, 300)).terrain[0]).bounds == (300, 293, 500, 307)
    assert polygon(moved(scenario, "hedge-1", Pose(50, 300)).terrain[0]).bounds == (0, 293, 150, 307)
    assert codes(moved(scenario, "hedge-1", Pose(-300, 300))) == {"off-table"}


def test_a_wall_along_an_edge_is_not_stretched():
    assert polygon(with_line(blank_skirmish(), WALL, (300, 0), (500, 0)).terrain[0]).bounds == (300, 0, 500, 4)


def test_a_wall_all_round_a_yard_is_closed_and_leaves_the_yard_open():
    corners = ((200, 200), (500, 200), (500, 400), (200, 400), (200, 200))
    walls = shapely.union_all([polygon(wall) for wall in with_line(blank_skirmish(), WALL, *corners).terrain])
    assert walls.symmetric_difference(shapely.LinearRing(corners).buffer(4)).area < 20
    assert len(walls.interiors) == 1


# Crossings


@pytest.mark.parametrize("seed", range(6))
def test_the_offered_crossing_lets_the_widest_tank_over(seed):
    random = Random(seed)
    river = [(x, random.uniform(350, 550)) for x in (0, 300, 600, 900)]
    road = [(random.uniform(250, 650), y) for y in (0, 450, 900)]
    scenario = with_line(blank_skirmish(), WATER, *river, width=random.choice([20, 60, 120]))
    scenario = with_line(scenario, ROAD, *road, width=random.choice([15, 50]))
    crossings = open_crossings(scenario, CATALOG, {"road-1"})
    assert crossings == open_crossings(scenario, CATALOG, {"river-1"}) != []
    crossed = with_copies(scenario, [crossing.piece(random.choice([BRIDGE, FORD])) for crossing in crossings])
    widest = max(tank.width for tank in CATALOG.tanks)
    north, south = shapely.Point(450, 860), shapely.Point(450, 40)
    assert any(part.covers(north) and part.covers(south) for part in dry_land(crossed, widest + 10))
    assert open_crossings(crossed, CATALOG, {"road-1"}) == [] and codes(crossed) == set()


@pytest.mark.parametrize("kind", [None, BRIDGE, FORD])
def test_the_rules_let_a_tank_drive_over_the_offered_crossing_and_not_without_it(kind):
    scenario = with_line(document(raw("skirmish") | {"terrain": []}), WATER, (0, 350), (900, 550))
    scenario = with_line(scenario, ROAD, (650, 0), (250, 900), width=20)
    (crossing,) = open_crossings(scenario, CATALOG, {"road-1"})
    position = position_of(with_copies(scenario, [crossing.piece(kind)] if kind else []), CATALOG)
    poses = [crossing.pose.at(crossing.pose.ahead(way)) for way in (-135, -45, 45, 135)]
    tank = position.tanks[0]
    legal = [judge(position, tank.at(start), end).objection is None for start, end in pairwise(poses)]
    assert all(legal) is bool(kind)


def test_a_road_that_ends_in_the_water_or_is_not_selected_offers_nothing():
    scenario = with_line(blank_skirmish(), WATER, (0, 450), (900, 450))
    assert open_crossings(with_line(scenario, ROAD, (450, 0), (450, 440)), CATALOG, {"road-1"}) == []
    assert open_crossings(with_line(scenario, ROAD, (450, 0), (450, 900)), CATALOG, {"woods-1"}) == []


def test_a_road_that_is_only_an_outline_gets_a_bridge_that_stays_on_the_table():
    scenario = with_line(blank_skirmish(), WATER, (0, 450), (900, 450))
    scenario = with_copies(scenario, [usual_piece(ROAD).moved_to(Pose(25, 450, 90))])
    (crossing,) = open_crossings(scenario, CATALOG, {"road-1"})
    crossed = with_copies(scenario, [crossing.piece(BRIDGE)])
    assert len(dry_land(crossed, 40)) == 1 and codes(crossed) == set()


# Copies and mirror images


def test_the_clipboard_takes_a_clubs_kind_and_a_zone_to_another_file():
    source = with_copies(blank_skirmish(), [usual_piece(SMOKE.kind).moved_to(Pose(300, 300))], Catalog(terrain=[SMOKE]))
    source = put(source, Thing("zone", "exit", "", Pose(600, 600), rectangle(100, 100)))
    text = to_clipboard(source, things(source).values())
    target = pasted(blank_skirmish(), text)
    assert (target.terrain, target.mission.zones, target.catalog.terrain) == (
        source.terrain,
        source.mission.zones,
        (SMOKE,),
    )
    assert [piece.point for piece in pasted(pasted(target, text), text).terrain] == [(300, 300), (320, 280), (340, 260)]


def test_half_a_skirmish_table_mirrors_into_a_fair_whole_and_only_once():
    fields = raw("skirmish") | {"terrain": [], "mission": {"type": "custom"}}
    first = fields["sides"][0]
    first["placed"] = {first["platoon"]["tanks"][0]["id"]: {"x": 200, "y": 800, "heading": 270, "speed": 1}}
    first["zone"] = [[0, 780], [400, 780], [400, 900], [0, 900]]
    half = with_line(document(fields), HEDGE, (0, 600), (200, 650))
    half = with_copies(half, [usual_piece(WOODS).moved_to(Pose(600, 650))])
    half = put(half, Thing("objective", "A", "", Pose(100, 500)))
    half = put(half, Thing("objective", "B", "", Pose(450, 450)))
    half = put(half, Thing("zone", "zone-1", "", Pose(700, 850), rectangle(100, 50)))
    whole, remarks = mirrored(half, list(things(half).values()))
    other = whole.sides[1]
    assert remarks == [] and set(other.zone) == {(900, 120), (500, 120), (500, 0), (900, 0)}
    assert [(tank.pose, tank.speed) for tank in other.placed.values()] == [((700, 100, 90), 1)]
    assert [mark.point for mark in whole.mission.objectives] == [(100, 500), (450, 450), (800, 400)]
    assert [zone.point for zone in whole.mission.zones] == [(700, 850), (200, 50)]
    assert is_symmetric(whole) and len(whole.terrain) == 4
    assert mirrored(whole, list(things(whole).values())) == (whole, [])


def test_a_mirrored_tile_goes_to_the_player_opposite_and_follows_when_mirrored_again():
    red, blue = blank_flick().sides
    tile = {"id": "red-1", "x": 100, "y": 50, "heading": 90}
    scenario = blank_flick().changed(sides=[red.changed(tanks=[tile], flag={"x": 300, "y": 80}), blue])
    scenario, _ = mirrored(scenario, list(things(scenario).values()))
    scenario = moved(scenario, "red-1", Pose(200, 60, 45))
    scenario, _ = mirrored(scenario, [things(scenario)["red-1"]])
    assert [tank.pose for tank in scenario.sides[1].tanks] == [(500, 640, 225)]
    assert scenario.sides[1].flag.point == (400, 620)


def test_a_tank_with_none_to_face_it_is_remarked_on():
    fields = raw("skirmish")
    fields["sides"][0]["placed"] = {fields["sides"][0]["platoon"]["tanks"][0]["id"]: {"x": 200, "y": 800}}
    fields["sides"][1]["platoon"]["tanks"] = []
    scenario = document(fields)
    same, (remark,) = mirrored(scenario, [thing for thing in things(scenario).values() if thing.kind == "tank"])
    assert same == scenario and "no tank left" in render(remark, "en")


# A club's own terrain, and dealing


def is_symmetric(scenario):
    shapes = [polygon(piece) for piece in scenario.terrain]
    centre = (scenario.table.width / 2, scenario.table.depth / 2)
    turned = [shapely.affinity.rotate(shape, 180, origin=centre) for shape in shapes]
    return all(any(a.hausdorff_distance(b) < 3 for b in shapes) for a in turned)


@pytest.mark.parametrize(
    ("name", "wanted"), [("The Old Mill", "the-old-mill"), ("Hill", "my-hill"), ("Smoke", "smoke-1"), ("?", "terrain")]
)
def test_a_new_entry_gets_an_id_that_is_free(name, wanted):
    assert id_for(name, ["smoke"]) == wanted


def deal(recipe, seed=1, symmetric=True):
    return random_table(blank_skirmish(), CATALOG, seed, symmetric, float, recipe)


@pytest.mark.slow
@pytest.mark.parametrize("symmetric", [False, True])
def test_dealt_country_has_a_river_that_tanks_can_cross_and_nothing_stands_in_it(symmetric):
    table = deal(Recipe("country", river=True), symmetric=symmetric)
    kinds = Counter(piece.kind for piece in table.terrain)
    assert [kinds[kind] for kind in ("water", "road", "bridge", "ford")] == [1, 1, 1, 2] and kinds["hedge"] + kinds[
        "wall"
    ]
    assert len(dry_land(table, 40)) == 1 and codes(table) == set() and is_symmetric(table) is symmetric
    apart = [polygon(piece) for piece in table.terrain if piece.kind not in ("road", "bridge", "ford")]
    assert all(a.distance(b) >= 45 for a, b in combinations(apart, 2))


def test_a_table_is_dealt_from_no_more_than_one_owns():
    barn = OwnTerrain(id="barn", name="Barn", like="building", owned=3)
    mill = barn.changed(id="mill", outline=rectangle(60, 60), owned=1)
    owned = (SMOKE, barn, mill, barn.changed(id="lent", owned=0), barn.changed(id="span", like="bridge"))
    loose = deal(Recipe("owned", owned=owned), symmetric=False)
    assert Counter(piece.kind for piece in loose.terrain) == {"smoke": 1, "barn": 3, "mill": 1}
    assert parse(to_json(loose).encode(), "") == loose
    assert Counter(piece.kind for piece in deal(Recipe("owned", owned=owned)).terrain) == {"barn": 3, "mill": 1}
    assert len(deal(Recipe("owned", owned=owned, most_owned=3), symmetric=False).terrain) == 3
    with pytest.raises(UserError, match="needs pairs"):
        deal(Recipe("owned", owned=(SMOKE,)))


def test_no_objective_is_left_in_a_dealt_river():
    scenario = blank_skirmish().changed(mission={"type": "free-for-all"})
    table = random_table(scenario, CATALOG, 2, True, float, Recipe(river=True))
    (land,) = dry_land(table)
    assert land.covers(shapely.MultiPoint([(225, 450), (675, 450)]))
