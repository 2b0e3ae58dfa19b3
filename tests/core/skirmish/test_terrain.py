"""Hills, hedges, walls, bridges, fords and a catalog's own kinds (1.4 to 1.6, 3.1, 5.2, 5.4)."""

import re
from itertools import product
from random import Random

import pytest
import shapely

import hulldown_scenarios
from hulldown_core.campaign.checks import check
from hulldown_core.editing.overlays import reach_by_turn
from hulldown_core.geometry import Pose, Shape, box, convex_parts, crosses, is_simple, signed_area
from hulldown_core.geometry.clipping import minus
from hulldown_core.skirmish.game import position_of
from hulldown_core.skirmish.legal_moves import judge, no_room
from hulldown_core.skirmish.sight import ignored_cover, in_cover, sees
from hulldown_core.text import render
from tests.core.skirmish.battlefields import lined, own, placed, polygon_of, star_shaped, stood
from tests.core.skirmish.table import Table, piece, scenario, tank

CATALOG = hulldown_scenarios.catalog()
# Red's hull is from y = 770 to 830, with its gun at 800, and blue's from 370 to 430. Both are from x = 435 to 465.
RIVER = piece("water", 0, 600, 900, 660)
BRIDGE = piece("bridge", 420, 580, 480, 680)


def shot(terrain, **fields):
    """Whether red sees blue, whether blue is in cover, and what the ruling sets aside."""
    position = position_of(scenario(terrain=terrain, **fields), CATALOG)
    facts = position, *position.tanks
    return sees(*facts), in_cover(*facts), [render(piece.words, "en") for piece in ignored_cover(*facts)]


def objection(terrain, start, end, **fields):
    position = position_of(scenario(tank(at=start), terrain=terrain, **fields), CATALOG)
    reason = judge(position, position.tanks[0], Pose(*end)).objection
    return reason and render(reason, "en")


def codes(table):
    return [issue.code for issue in check(table, CATALOG)]


@pytest.mark.parametrize("kind", ["hedge", "wall"])
@pytest.mark.parametrize(("gap", "cover"), [(24.9, False), (25, False), (25.1, True)])
def test_a_hedge_or_wall_within_25_of_the_shooters_hull_gives_no_cover(kind, gap, cover):
    low = piece(kind, 300, 730, 600, 770 - gap)
    ruling = [] if cover else [f"{kind.title()} 300 730 gives no cover: the shooter is within 2.5\xa0cm of it."]
    assert shot([low]) == (True, cover, ruling)


def test_a_field_as_near_as_that_still_gives_cover_and_so_does_a_hedge_beside_the_target():
    assert shot([piece("field", 300, 730, 600, 760)]) == (True, True, [])
    assert shot([piece("hedge", 300, 435, 600, 445)]) == (True, True, [])


def test_a_hedge_is_ignored_whole_when_the_shooter_is_by_any_part_of_it():
    bent = lined("hedge", ((490, 850), (490, 500), (300, 500)))
    assert shot([bent])[1] is False


@pytest.mark.parametrize("kind", ["field", "hedge", "wall"])
@pytest.mark.parametrize(("foot", "cover"), [(799.9, False), (800.1, True)])
def test_low_pieces_give_no_cover_from_a_gun_on_a_hill(kind, foot, cover):
    hill, low = piece("hill", 300, foot, 600, 900), piece(kind, 300, 500, 600, 520)
    _, covered, ruling = shot([hill, low])
    assert covered is cover
    assert (
        any(
            re.match(rf"{kind.title()} .* gives no cover: it is low, and the gun is on Hill 300 ", line)
            for line in ruling
        )
        is not cover
    )


def test_a_hill_does_not_see_over_woods_and_hides_only_what_is_behind_it():
    assert shot([piece("hill", 300, 750, 600, 900), piece("woods", 300, 500, 600, 520)])[:2] == (False, True)
    assert shot([piece("hill", 300, 430.1, 600, 600)])[0] is False
    assert shot([piece("hill", 300, 429.9, 600, 600)])[:2] == (True, True)


@pytest.mark.parametrize(("blocks", "covers", "passable"), list(product([False, True], repeat=3)))
def test_every_combination_of_switches_follows_the_rules(blocks, covers, passable):
    carried = own("smoke", "road", blocks_sight=blocks, gives_cover=covers, passable=passable)
    between, on_gun, on_target = (piece("smoke", 300, y, 600, y + 100) for y in (550, 750, 380))
    assert shot([between], carried=carried)[:2] == (not blocks, covers)
    assert shot([on_gun], carried=carried)[:2] == (passable or not blocks, covers and not passable)
    assert shot([on_target], carried=carried)[:2] == (passable or not blocks, covers)
    assert (objection([between], (450, 700, 270), (450, 620, 270), carried=carried) is None) is passable
    rules = render(scenario(carried=carried).catalog.terrain_kind("smoke").rules, "en")
    assert ("Blocks sight" in rules, "Gives cover" in rules, "Impassable" not in rules) == (blocks, covers, passable)


def test_bocage_blocks_sight_even_for_a_tank_beside_it():
    carried = own("bocage", "hedge", blocks_sight=True)
    assert shot([piece("bocage", 300, 750, 600, 760)], carried=carried)[:2] == (False, False)


def test_a_wall_stops_a_tank_and_a_hedge_only_slows_a_wheeled_one():
    assert "Wall" in objection([piece("wall", 300, 655, 600, 660)], (450, 700, 270), (450, 610, 270))
    hedge = [piece("hedge", 300, 700, 600, 714)]
    for keywords, more in (([], 1), (["wheeled"], 0)):
        table = Table(tank(keywords=keywords), terrain=hedge, phase="movement").move("r1", 450, 730)
        assert table.moves_made("r1") == more


@pytest.mark.parametrize(("x", "fits"), [(434.9, False), (435, True), (435.1, True), (464.9, True), (465.1, False)])
def test_a_tank_drives_on_to_a_bridge_only_if_it_stays_out_of_the_water(x, fits):
    assert (objection([RIVER, BRIDGE], (x, 720, 270), (x, 630, 270)) is None) is fits
    assert ("tank-overlap" not in codes(scenario(tank(at=(x, 630, 270)), terrain=[RIVER, BRIDGE]))) is fits


@pytest.mark.parametrize(("end", "spans"), [(599.9, True), (600, True), (600.1, False)])
def test_a_bridge_must_reach_the_far_bank(end, spans):
    terrain = [RIVER, piece("bridge", 420, end, 480, 680)]
    assert (objection(terrain, (450, 640, 270), (450, 560, 270)) is None) is spans
    mission = {"type": "king-of-the-hill", "objectives": [{"id": "a", "x": 450, "y": 200}]}
    assert ("objective-unreachable" not in codes(scenario(terrain=terrain, mission=mission))) is spans


def test_one_bridge_spans_two_waters_and_two_bridges_that_touch_make_one():
    brooks = [piece("water", 0, 600, 900, 620), piece("water", 0, 610, 900, 660)]
    assert objection([*brooks, BRIDGE], (450, 720, 270), (450, 630, 270)) is None
    x, y = Pose(450, 630, 163).ahead(20)
    halves = [stood("bridge", 450, 630, 73, 140, 20), stood("bridge", x, y, 73, 140, 20)]
    middle = Pose(*Pose(450, 630, 163).ahead(10), 73)
    assert objection([RIVER, *halves], (*middle.ahead(90), 73), middle) is None


def test_a_bridge_does_not_open_a_wall_or_a_building():
    assert "Wall" in objection([piece("wall", 0, 640, 900, 650), BRIDGE], (450, 720, 270), (450, 630, 270))


def test_a_ford_inside_a_lake_is_an_island_with_no_way_off():
    terrain = [piece("water", 200, 500, 700, 750), piece("ford", 400, 580, 500, 680)]
    position = position_of(scenario(tank(at=(450, 630, 270)), terrain=terrain), CATALOG)
    assert no_room(position, position.tanks[0], position.tanks[0].hull) is None
    for x in range(400, 501):
        assert any(crosses((x, 630), (x, 900), part.shape) for part in position.ground.impassable)
    assert codes(scenario(tank(at=(450, 720, 0)), terrain=terrain)).count("tank-overlap") == 1


@pytest.mark.parametrize(("y", "more"), [(710.1, 2), (710, 2), (709.9, 0)])
def test_a_move_that_ends_on_a_ford_is_the_last_of_the_turn(y, more):
    terrain = [RIVER, piece("ford", 400, 580, 500, 680)]
    table = Table(tank(keywords=["fast", "blitzkrieg"]), terrain=terrain, phase="movement").move("r1", 450, y)
    told = "is in Ford 400 580, and moves no more this turn."
    assert any(told in render(event.message, "en") for event in table.events) is (more == 0)
    assert table.moves_made("r1") == more
    table.until("move", "r1")
    assert (table.position.turn, table.position.phase) == ((1, "command") if more else (2, "movement"))


def test_a_move_out_of_a_ford_may_be_followed_by_another():
    terrain = [RIVER, piece("ford", 400, 580, 500, 680)]
    table = Table(tank(at=(450, 630, 270)), terrain=terrain, phase="movement").move("r1", 450, 545)
    assert table.moves_made("r1") == 1


@pytest.mark.parametrize("seed", range(25))
def test_the_water_that_is_left_agrees_with_shapely(seed):
    random = Random(seed)

    def strewn(number, kind, size):
        pose = {"x": random.uniform(350, 550), "y": random.uniform(350, 550), "heading": random.uniform(0, 360)}
        return {"id": f"p{number}", "kind": kind, "outline": star_shaped(random, size)} | pose

    kinds = [("water", 330), ("water", 200), ("bridge", 140), ("ford", 60), ("ford", 60), ("bridge", 30)]
    table = scenario(terrain=[strewn(number, *kind) for number, kind in enumerate(kinds)])
    shapes = [polygon_of(piece) for piece in table.terrain]
    expected = shapely.union_all(shapes[:2]) - shapely.union_all(shapes[2:])
    position = position_of(table, CATALOG).changed(tanks=())
    parts = [shapely.Polygon(part.shape.points) for part in position.ground.impassable]
    assert all(part.is_valid for part in parts)
    assert (shapely.union_all(parts) ^ expected).area < 0.01
    mover = position_of(table, CATALOG).tanks[0]
    for _ in range(20):
        pose = Pose(random.uniform(200, 700), random.uniform(200, 700), random.uniform(0, 360))
        wet = placed(shapely.box(-30, -15, 30, 15), pose).intersects(expected)
        assert (no_room(position, mover, Shape(pose.place(mover.outline))) is not None) is wet


def test_crossings_whose_corners_meet_on_the_bank_leave_water_that_can_be_cut_into_convex_parts():
    crossings = [
        ((70, 60), (0, 20), (30, 50)),
        ((70, 0), (10, 70), (40, 60), (50, 70), (80, 70)),
        ((30, 80), (80, 70), (60, 10)),
    ]
    for part in minus(box(0, 0, 100, 100), crossings):
        assert is_simple(part)
        assert sum(map(signed_area, convex_parts(part))) == pytest.approx(shapely.Polygon(part).area)


@pytest.mark.parametrize(
    ("near", "warned"),
    [
        *((piece(kind, 300, 500, 350, 550), False) for kind in ("road", "hedge", "wall", "bridge", "ford")),
        *((piece(kind, 300, 500, 350, 550), True) for kind in ("hill", "water", "field")),
        (lined("water", ((300, 0), (300, 900))), False),
        (piece("hill", 300, 500, 350, 550) | {"spacing_accepted": True}, False),
    ],
)
def test_which_pieces_keep_their_distance(near, warned):
    assert ("terrain-too-close" in codes(scenario(terrain=[piece("building", 150, 500, 250, 600), near]))) is warned


def turns_to(point, terrain, size=900):
    """By the editor's overlay, for red from the north edge; None if it never gets there."""
    position = position_of(scenario(terrain=terrain, table={"width": size, "depth": size}), CATALOG)
    survey = reach_by_turn(position, 0, lambda _: None)
    return survey.cells[point] + 1 if point in survey.cells else None


@pytest.mark.slow
def test_the_reach_overlay_takes_bridges_is_slowed_by_fords_and_is_stopped_by_walls():
    # The hull starts 127 from the edge, and a turn is 194 more. The first move of all ends at y = 676.
    beyond = (450, 410)
    assert turns_to(beyond, [RIVER]) is None
    assert turns_to(beyond, [RIVER, piece("bridge", 423, 580, 457, 680)]) == 2
    assert turns_to(beyond, [RIVER, piece("ford", 420, 580, 480, 680)]) == 3
    assert turns_to((30, 30), [piece("wall", 0, 1500, 2700, 1508)], size=2700) is None
