"""What follows a flick (4.4, 4.5 and section 5), with the flick staged so that the rule alone decides."""

from math import dist

import pytest

from hulldown_core.geometry import box
from tests.core.flick.table import RED, Table, side
from tests.samples import slab

CALLED = {"called_shots": True}
DIE = slab("die", 195, 295, 205, 305, mass=4)
BOOK = slab("book", 500, 250, 600, 350, mass=None)


def flags(**fields):
    red = side("red", (350, 200, 270), (100, 200, 270), territory=box(0, 0, 700, 100), flag={"x": 600, "y": 50})
    blue = side("blue", (350, 500, 90), (100, 500, 90), territory=box(0, 600, 700, 700), flag={"x": 350, "y": 650})
    return Table(red, blue, mission="capture-the-flag", scenery=[DIE, BOOK], **fields)


def capture(t, name="r1", flag="flag-2"):
    return t.stage(name, flag, (name, flag))


def push_die(t, point):
    return t.stage("r1", "die", ("r1", "die"), die=point)["die"].pose.point


def test_3_4_a_called_shot_that_strays_scores_captures_and_passes_nothing():
    t = Table(scenery=[DIE, BOOK], mission="shooting-gallery", rules=CALLED)
    assert t.stage("r1", "book", ("r1", "die")).position.scores == (0, 0)
    assert flags(rules=CALLED).stage("r1", "b1", ("r1", "flag-2")).carriers == [None, None]
    t = capture(flags(rules=CALLED)).wait()
    assert t.stage("r1", "r2", ("r1", "b1"), ("r1", "r2")).carriers == [None, "r1"]


def test_4_3_the_flicked_token_is_neither_a_casualty_nor_a_foul():
    t = Table().stage("r1", "b1", r1=None)
    assert len(t.standing) == 4 and "Foul" not in t.log


def test_4_3_a_turret_that_nothing_struck_is_a_foul():
    t = Table().stage("r1", "b1", b1=None)
    assert len(t.standing) == 4 and "Foul on Blue 1" in t.log


@pytest.mark.parametrize(("physics", "clear"), [({}, 9), ({"token_diameter": 24}, 12)])
def test_4_4_scenery_may_touch_a_circle_and_is_nudged_just_off_one_that_it_covers(physics, clear):
    touching = (350, 400 - clear - 5)
    assert push_die(Table(scenery=[DIE], physics=physics), touching) == touching
    assert push_die(Table(scenery=[DIE], physics=physics), (350, touching[1] + 1)) == pytest.approx(touching)


def test_4_4_scenery_is_not_nudged_onto_other_scenery():
    wall = slab("wall", 250, 370, 450, 384, mass=None)
    x, y = push_die(Table(scenery=[wall, DIE]), (350, 389.5))
    assert push_die(Table(scenery=[DIE]), (350, 389.5))[1] < 389  # with no wall, it goes that way
    assert y >= 389 and 8 < dist((x, y), (350, 389.5)) < 14


@pytest.mark.parametrize(
    ("tank", "die"),
    [((20, 400, 90), (2, 400)), ((980, 400, 90), (998, 400)), ((400, 20, 0), (400, 2)), ((400, 780, 0), (400, 798))],
    ids=["west", "east", "south", "north"],
)
def test_4_4_scenery_is_not_nudged_off_the_table(tank, die):
    t = Table(
        RED, side("blue", tank), scenery=[DIE], table={"width": 1000, "depth": 800}, physics={"circle_diameter": 36}
    )
    x, y = push_die(t, die)
    assert 0 <= x <= 1000 and 0 <= y <= 800 and 3 <= dist((x, y), die) < 20


def test_4_4_scenery_may_rest_where_a_casualty_stood():
    t = Table(scenery=[DIE]).stage("r1", "die", ("r1", "die"), ("die", "b1"), die=(350, 400), b1=None)
    assert "b1" not in t.standing and t["die"].pose.point == (350, 400)


def test_4_5_each_casualty_of_a_shot_counts_and_only_enemies_are_to_the_shooters_credit():
    blue = side("blue", (350, 400, 270), (600, 600, 270), (100, 600, 270))
    t = Table(RED, blue).fell("r1", "b1", "b2")
    assert (t.position.command_points, t["r1"].dealt) == ((2, 0), 2)
    t = Table(RED, blue).fell("r1", "b1", "r2", "b2")
    assert (t.position.command_points, t["r1"].dealt) == ((1, 0), 2)


def test_gallery_an_object_that_is_put_back_makes_way_for_what_has_taken_its_place():
    cork = slab("cork", 395, 295, 405, 305, mass=2)
    t = Table(RED, scenery=[BOOK, DIE, cork], mission="shooting-gallery")
    t.stage("r1", "book", ("r1", "book"), ("r1", "cork"), ("cork", "die"), cork=(200, 300), die=None)
    assert t["cork"].pose.point == (200, 300) and dist(t["die"].pose.point, (200, 300)) == pytest.approx(10)


def test_gallery_a_fixed_object_is_hit_by_the_flicked_token_and_not_by_a_turret_that_it_sends_on():
    t = Table(RED, scenery=[BOOK, DIE], mission="shooting-gallery")
    assert t.stage("r1", "book", ("r1", "r2"), ("r2", "book")).position.scores == (0,)
    assert t.stage("r1", "book", ("r1", "r2"), ("r1", "book")).position.scores == (1,)


def test_gallery_an_object_that_falls_off_scored_is_gone():
    t = Table(RED, scenery=[BOOK, DIE], mission="shooting-gallery").stage("r1", "die", ("r1", "die"), die=None)
    assert t["die"] is None and t.position.scores == (1,)


def test_flag_1_only_a_live_strike_on_the_enemys_flag_captures():
    assert flags().stage("r1", "flag-2", ("r1", "book"), ("r1", "flag-2")).carriers == [None, None]
    assert flags().stage("r1", "flag-2", ("r1", "flag-1")).carriers == [None, None]
    assert flags().stage("r1", "flag-2", ("r1", "die"), ("die", "flag-2")).carriers == [None, "r1"]


def test_flag_1_no_scenery_stays_on_a_flags_spot():
    assert push_die(flags(), (350, 637.5)) == (350, 637.5)
    assert push_die(flags(), (350, 638.5)) == pytest.approx((350, 637.5))


def test_flag_1_a_flag_that_is_carried_is_not_on_the_table_to_be_hit():
    t = capture(flags()).shoot("b1", "flag-1", towards=(350, 650))
    assert "The token touches nothing." in t.log


def test_flag_2_a_pass_needs_the_flicked_token_itself_and_live():
    for strikes in ([("r1", "book"), ("r1", "r2")], [("r1", "b1"), ("b1", "r2")]):
        assert capture(flags()).wait().stage("r1", "r2", *strikes).carriers == [None, "r1"]


def test_flag_2_a_pass_may_glance_off_another_turret_on_its_way():
    assert capture(flags()).wait().stage("r1", "r2", ("r1", "b1"), ("r1", "r2")).carriers == [None, "r2"]


def test_flag_3_a_carrier_keeps_the_flag_while_it_stands():
    assert capture(flags()).fell("b1", "r2").carriers == [None, "r1"]


def test_flag_4_a_carrier_that_stops_short_of_its_territory_carries_on():
    t = capture(flags()).wait().move("r1", 350, 100.1, 270)
    assert t.prompt.side == 1 and t.carriers == [None, "r1"]


def test_flag_4_turning_about_in_ones_territory_is_not_ending_a_move_there():
    t = flags().move("r2", 100, 100, 270).wait()
    capture(t).wait().stage("r1", "r2", ("r1", "r2")).wait()
    assert t.move("r2", 100, 100, 90).prompt.side == 1


def test_2_6_a_capture_restarts_the_count_to_a_stalemate():
    assert capture(flags()).wait(61).result == ((), "stalemate")


@pytest.mark.parametrize(
    ("strikes", "news"),
    [
        ([], "The token touches nothing."),
        ([("r1", "b1")], "It reaches Blue 1, whose turret stays in its circle."),
        ([("r1", "cup")], "The token strikes Cup."),
    ],
)
def test_a_harmless_flick_says_what_it_struck(strikes, news):
    cup = {"id": "cup", "x": 200, "y": 300, "outline": box(-20, -20, 20, 20), "mass": None}
    table = Table(scenery=[cup]).stage("r1", "b1", *strikes)
    assert news in table.log
