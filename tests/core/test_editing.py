from itertools import combinations

import pytest
import shapely
import shapely.affinity

import hulldown_scenarios
from hulldown_core.documents.blank import blank_flick, blank_skirmish
from hulldown_core.editing import overlays
from hulldown_core.editing.random_table import random_table
from hulldown_core.skirmish.game import position_of
from hulldown_core.text import UserError
from tests.core.skirmish.table import piece, scenario

CATALOG = hulldown_scenarios.catalog()


def deal(blank, seed, symmetric):
    return random_table(blank, CATALOG, seed, symmetric, float)


@pytest.mark.parametrize("symmetric", [False, True])
@pytest.mark.parametrize(("blank", "count", "gap"), [(blank_skirmish, 6, 110), (blank_flick, 8, 45)])
def test_a_dealt_table_keeps_its_gaps_and_follows_its_seed(blank, count, gap, symmetric):
    tables = [deal(blank(), seed, symmetric) for seed in range(4)]
    assert deal(blank(), 3, symmetric) == tables[3] != tables[2]
    for table in tables:
        size, shapes = table.table.width, [shapely.Polygon(piece.shape.points) for piece in table.pieces]
        assert len(shapes) == count and all(a.distance(b) >= gap for a, b in combinations(shapes, 2))
        assert all(shapely.box(gap, gap, size - gap, size - gap).covers(shape) for shape in shapes)
        turned = [shapely.affinity.rotate(shape, 180, origin=(size / 2, size / 2)) for shape in shapes]
        assert all(any(a.hausdorff_distance(b) < 0.1 for b in shapes) for a in turned) is symmetric


def test_a_table_too_small_to_deal_says_so():
    with pytest.raises(UserError, match="do not fit"):
        deal(blank_skirmish().changed(table={"width": 400, "depth": 400}), 1, True)


def survey(make, *arguments, terrain=()):
    return make(position_of(scenario(terrain=terrain), CATALOG), *arguments, float)


def test_sight_and_cover_from_a_point():
    terrain = [piece("building", 400, 500, 500, 560), piece("field", 400, 340, 500, 400)]
    cells = survey(overlays.view_from, (450, 450), terrain=terrain).cells
    assert [cells[450, 810], cells[450, 110], cells[810, 450]] == [2, 1, 0] and (450, 530) not in cells


def test_reach_is_two_shafts_a_turn_and_goes_round_obstacles():
    # A hull that touches the south strip has its centre up to 127 in, and each turn adds 194.
    assert [survey(overlays.reach_by_turn, 1).cells[450, y] for y in (310, 330, 510, 530)] == [0, 1, 1, 2]
    assert survey(overlays.reach_by_turn, 1, terrain=[piece("water", 0, 200, 800, 240)]).cells[50, 310] >= 4


def test_fire_lanes_pass_only_through_the_gap():
    lanes = survey(
        overlays.fire_lanes, terrain=[piece("woods", 0, 440, 400, 460), piece("woods", 500, 440, 900, 460)]
    ).lanes
    assert lanes and all(400 < (a[0] + b[0]) / 2 < 500 for a, b in lanes)
