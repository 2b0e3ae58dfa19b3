"""Section 4."""

from math import dist

import pytest

from hulldown_core.geometry import Pose
from hulldown_core.match import Refused
from hulldown_core.physics.drag import Drag
from hulldown_core.skirmish.legal_moves import judge
from hulldown_core.skirmish.pointer_help import nearest_legal, reach
from hulldown_core.text import render
from tests.core.skirmish.table import Table, piece, tank


def objection(t, x, y, heading=90):
    reason = judge(t.position, t["b1"], Pose(x, y, heading)).objection
    return reason and render(reason, "en")


def test_4_1_a_turn_is_movement_shooting_command():
    t = Table(phase="movement").until("move", turn=2)
    phases = [render(event.message, "en") for event in t.events if event.kind == "phase"]
    assert phases == ["Movement", "Shooting", "Command", "Movement"]


def test_4_2_lowest_moves_first_highest_shoots_first_and_the_attacker_wins_ties():
    t = Table([tank(), tank(initiative=2)], [tank(), tank(initiative=8)], phase="movement")
    assert t.order == ["r2", "b1", "r1", "b2"]
    assert t.until("target").order == ["b2", "r1", "b1", "r2"]


def test_4_2_the_owner_chooses_within_a_side():
    t = Table(blue=[tank(), tank()], phase="movement")
    assert (t.asked[0], t.prompt.side) == ("order", 1)
    assert t.pick("b2").asked == ("move", "b2")


def test_4_2_a_phases_order_is_fixed_when_it_opens():
    t = Table([tank(initiative=9), tank(initiative=3)]).hit_with("shell-shocked")
    assert t.settle().asked == ("target", "b1")


def test_4_3_two_moves_are_its_speed_and_none_is_stationary():
    t = Table(phase="movement")
    assert t.moves_made("b1") == 2
    t.idle()
    assert (t["b1"].speed, t["b1"].stationary, t["r1"].speed, t["r1"].stationary) == (2, False, 0, True)


@pytest.mark.parametrize(("dx", "dy"), [(0, 1), (0, -1), (1, 0), (-1, 0)], ids=["ahead", "reverse", "right", "left"])
@pytest.mark.parametrize("shaft", [97, 60])
def test_4_4_a_straight_move_is_at_most_the_shaft(dx, dy, shaft):
    t = Table(rules={"arrow_shaft": shaft})
    assert objection(t, 450 + dx * shaft, 400 + dy * shaft) is None
    assert "does not reach" in objection(t, 450 + dx * (shaft + 0.1), 400 + dy * (shaft + 0.1))


def test_4_4_an_edge_must_lie_on_a_line_that_meets_the_old_hull():
    t = Table()
    assert objection(t, 480, 490) is None
    assert objection(t, 480.1, 490) is not None


@pytest.mark.parametrize(
    ("along", "across"), [(97, 30), (-97, 30), (97, -30), (-97, -30), (60, 97), (-60, 97), (60, -97), (-60, -97)]
)
def test_4_4_either_edge_will_do_in_each_direction(along, across):
    assert objection(Table(), 450 + across, 400 + along) is None
    t = Table(blue=tank(at=(450, 400, 0)))
    assert objection(t, 450 + along, 400 + across, 0) is None


def test_4_4_turned_square_the_new_front_is_a_shaft_beyond_the_old_side():
    t = Table()
    assert objection(t, 465 + 97 - 30, 400, 0) is None
    assert objection(t, 465 + 97 - 30 + 0.1, 400, 0) is not None


def test_4_4_a_pivot_and_a_move_that_ends_where_it_began_both_count():
    t = Table(phase="movement").move("b1", 450, 400, 130).move("b1", 450, 400, 130)
    assert t["b1"].speed == 2


@pytest.mark.parametrize(
    ("heading", "mines", "end"), [(90, (400, 360, 500, 425), (450, 495)), (0, (410, 350, 475, 450), (545, 400))]
)
def test_4_4_the_arrow_starts_at_the_last_point_of_the_old_hull_so_mines_under_it_are_left_behind(heading, mines, end):
    t = Table(blue=tank(at=(450, 400, heading)), terrain=[piece("minefield", *mines)], phase="movement")
    assert t.move("b1", *end).asked == ("move", "b1")


def test_4_5_the_centre_line_keeps_half_a_width_from_anything_impassable():
    for west, legal in ((465, True), (464.9, False)):
        t = Table(terrain=[piece("building", west, 440, 500, 450)])
        assert (objection(t, 450, 495) is None) is legal


def test_4_5_the_arrow_crosses_nothing_impassable():
    # Sliding right and forward, only one edge of the new hull lines up with the old one, and a post stands on it.
    assert objection(Table(), 545, 455) is None
    assert objection(Table(terrain=[piece("water", 526, 424, 528, 426)]), 545, 455).startswith("The arrow would cross")
    assert objection(Table(terrain=[piece("water", 526, 423, 528, 425)]), 545, 455) is None


def test_4_5_other_tanks_do_not_block_the_way():
    assert objection(Table(tank(at=(450, 448, 0))), 450, 497) is None


def test_4_6_it_ends_on_the_table_and_overlaps_nothing():
    t = Table(tank(at=(450, 540, 270)), terrain=[piece("building", 520, 300, 600, 500)])
    assert objection(t, 450, 480) is None
    assert objection(t, 450, 480.1) == "The tank would overlap r1."
    assert objection(t, 505, 400) is None
    assert "overlap" in objection(t, 505.1, 400)
    assert "off the table" in objection(Table(blue=tank(at=(450, 60, 90))), 450, 29.9)


def test_4_6_a_spot_is_judged_on_the_table_as_it_stands():
    t, spot = Table(tank(at=(450, 540, 270), initiative=1), phase="movement"), Pose(450, 490, 90)
    blocked, driver = t.position, t["b1"]
    clear = t.move("r1", 450, 600).position
    assert [judge(position, driver, spot).objection is None for position in (blocked, clear)] == [False, True]


def test_a_refused_move_changes_nothing():
    t = Table(phase="movement")
    before = t.state
    with pytest.raises(Refused):
        t.say(Pose(0, 0, 0))
    assert t.state is before


def test_a_drag_snaps_to_the_nearest_legal_pose():
    t = Table(phase="movement")
    snapped = nearest_legal(t.position, t.prompt, Pose(450, 700, 90))
    assert dist(snapped.point, (450, 497)) < 1
    assert t.say(snapped)["b1"].speed == 1


def test_the_reach_shown_is_legal_and_goes_as_far_as_the_arrow():
    t = Table(terrain=[piece("building", 480, 350, 600, 450)])
    dots = reach(t.position, t["b1"], 90)
    assert all(objection(t, x, y) is None for x, y in dots)
    assert 487 < max(y for _, y in dots) <= 497 and max(x for x, y in dots if 330 < y < 470) <= 465


def test_pymunk_slides_a_dragged_hull_along_a_wall():
    t = Table(terrain=[piece("building", 300, 450, 700, 452)])
    drag = Drag(t["b1"].outline, [t.position.ground.features[0].shape.points], 900, 900)
    x, y, heading = drag.pull(t["b1"].pose, (520, 600))
    assert (x, y, heading) == pytest.approx((520, 420, 90), abs=0.5) and y <= 420
