"""Sections 1 to 3."""

from fractions import Fraction
from random import Random
from statistics import fmean, stdev

import pytest

from hulldown_core.flick import hands
from hulldown_core.flick.deployment import area_of
from hulldown_core.flick.legal_moves import objection_to_moving
from hulldown_core.flick.pointer_help import driven_towards
from hulldown_core.flick.shooting import DUEL_CHANCE, targets
from hulldown_core.geometry import Pose, box
from hulldown_core.match import Flick, Refused, Roll
from tests.core.flick.table import BLUE, RED, Table, scenario, side
from tests.samples import slab

FOUR = [
    side("red", (350, 60, 90)),
    side("green", (60, 350, 0)),
    side("blue", (350, 640, 270)),
    side("yellow", (640, 350, 180)),
]


def legal(t, x, y, heading):
    return objection_to_moving(t.position, t["r1"], Pose(x, y, heading)) is None


def turn_order(t, actions):
    order = []
    for _ in range(actions):
        order.append(t.prompt.side)
        t.wait()
    return order


def test_1_1_what_falls_off_is_out_of_play():
    t = Table(scenery=[slab("die", 42, 92, 58, 108, mass=1)]).shoot("r2", "die")
    assert t["die"] is None and "falls off" in t.log


@pytest.mark.parametrize(("width", "depth", "stays"), [(700, 1500, "north"), (1500, 700, "east")])
def test_1_1_the_edges_are_those_of_the_table_in_play(width, depth, stays):
    dice = [slab("north", 592, 650, 608, 666, mass=1), slab("east", 650, 592, 666, 608, mass=1)]
    t = Table(
        side("red", (600, 600, 90)), side("blue", (100, 100, 0)), scenery=dice, table={"width": width, "depth": depth}
    )
    t.shoot("r1", "north", speed=2000).wait().shoot("r1", "east", speed=2000)
    assert [piece.id for piece in t.position.scenery] == [stays]


def test_1_2_a_side_with_no_placed_tanks_has_three():
    assert len(Table(side("red"), side("blue"), started=False).position.tanks) == 6


@pytest.mark.parametrize(("physics", "clear"), [({}, 16.5), ({"circle_diameter": 30, "token_diameter": 20}, 25)])
def test_1_3_and_4_1_a_turret_is_out_when_wholly_outside_its_circle(physics, clear):
    travel = 300 - physics.get("token_diameter", 15)
    for way, out in ((clear - 0.1, False), (clear + 0.1, True)):
        speed = (2 * 2943 * (travel + way / 0.8**2)) ** 0.5
        assert ("b1" not in Table(physics=physics).shoot("r1", "b1", speed=speed).standing) is out


def test_1_4_fixed_scenery_stays_and_the_rest_slides():
    for mass, moves in ((None, False), (50, True)):
        t = Table(scenery=[slab("box", 320, 200, 380, 220, mass=mass)]).shoot("r1", "box")
        assert (t["box"].pose.y > 210) is moves


def test_1_5_tiles_are_flat():
    t = Table(side("red", (350, 100, 90), (370, 250, 90)), BLUE).shoot("r1", "b1")
    assert t.standing == ["r1", "r2", "b2"] and t["r2"].pose == (370, 250, 90)


def test_1_6_friction_can_be_set_and_no_flick_is_above_the_top_speed():
    assert "b1" in Table(physics={"friction": 1.6}).shoot("r1", "b1").standing
    with pytest.raises(Refused):
        Table().shoot("r1", "b1", speed=4001)


def test_2_1_default_areas_go_clockwise_and_two_sit_opposite():
    assert [area_of(scenario(*FOUR), seat) for seat in range(4)] == [
        box(150, 0, 550, 100),
        box(0, 150, 100, 550),
        box(150, 600, 550, 700),
        box(600, 150, 700, 550),
    ]
    assert area_of(scenario(), 1) == box(150, 600, 550, 700)


def test_2_1_tanks_deploy_wholly_in_their_own_area():
    t = Table(side("red"), side("blue"), started=False)
    with pytest.raises(Refused, match="inside"):
        t.say(Pose(350, 70.1, 90))
    with pytest.raises(Refused, match="in the way"):
        t.say(Pose(350, 70, 90), Pose(389, 70, 90))


def test_2_1_a_die_picks_who_starts_and_play_goes_clockwise():
    t = Table(*FOUR, started=False).say((2,), (5,), (5,), (1,), (3,), (4,))
    assert turn_order(t, 5) == [2, 3, 0, 1, 2]


def test_2_2_a_player_with_no_tanks_is_skipped_and_spends_nothing():
    sides = [FOUR[0], FOUR[1] | {"command_points": 3}, *FOUR[2:]]
    t = Table(*sides).shoot("r1", "g1")
    assert isinstance(t.declare("b1", "r1").say((3,), "no").prompt, Roll)  # only red, with its new point, is asked
    assert turn_order(t.say((1,), "no"), 4) == [3, 0, 2, 3]


def test_2_2_teams_alternate_and_rotate_their_players():
    def teams(*names):
        return Table(*(player | {"team": name} for player, name in zip(FOUR, names, strict=False)))

    assert turn_order(teams("a", "a", "b", "b"), 5) == [0, 2, 1, 3, 0]
    assert turn_order(teams("a", "b", "b"), 6) == [0, 1, 0, 2, 0, 1]
    assert turn_order(teams("a", "b", "b", "b"), 8) == [0, 1, 0, 2, 0, 3, 0, 1]


def test_2_3_a_move_is_straight_with_one_rotation_before_or_after():
    t = Table()
    assert legal(t, 350, 200, 90) and not legal(t, 350, 200.1, 90)
    assert legal(t, 350, 200, 180) and not legal(t, 350, 200, 180.1)
    assert legal(t, 450, 100, 0) and not legal(t, 450, 100, 45)
    assert not legal(t, 350, 60, 90)


def test_2_4_a_turn_is_the_whole_action():
    t = Table()
    assert legal(t, 350, 100, 270) and not legal(t, 350, 99, 270)
    assert t.move("r1", 350, 100, 270).prompt.side == 1


def test_2_5_no_driving_through_or_ending_on_anything_and_only_a_rotations_end_counts():
    t = Table(scenery=[slab("pen", 300, 150, 400, 152, mass=1)])
    assert legal(t, 350, 120, 90) and not legal(t, 350, 120.1, 90) and not legal(t, 350, 200, 90)
    assert not legal(Table(RED, side("blue", (350, 220, 0))), 350, 170.1, 90)
    assert not legal(Table(side("red", (350, 100, 270)), BLUE), 350, 29.9, 270)
    assert legal(Table(scenery=[slab("wall", 381, 50, 390, 150, mass=None)]), 350, 100, 0)
    assert driven_towards(t.position, t["r1"], (350, 600))[0].point == pytest.approx((350, 120), abs=0.1)


def test_2_5_a_tile_under_scenery_may_move_if_the_overlap_only_shrinks():
    assert legal(Table(scenery=[slab("die", 340, 60, 360, 80, mass=4)]), 350, 105, 90)
    assert not legal(Table(scenery=[slab("die", 340, 120, 360, 140, mass=4)]), 350, 105, 90)


@pytest.mark.parametrize(
    ("red", "blue", "winners"),
    [
        (RED, side("blue", (350, 400, 0), command_points=5), (0,)),
        (RED, BLUE | {"command_points": 1}, (1,)),
        (RED, BLUE, ()),
    ],
)
def test_2_6_stalemate_goes_to_most_tanks_then_most_command_points(red, blue, winners):
    t = Table(red, blue).wait(60)
    assert t.result == (winners, "stalemate")


def test_2_6_a_casualty_restarts_the_count():
    assert Table().shoot("r1", "b1").wait(61).result == ((0,), "stalemate")


def test_3_1_the_target_is_an_enemy_or_scenery():
    t = Table(scenery=[slab("book", 10, 300, 90, 400, mass=None)])
    assert targets(t.position, t["r1"]) == ["b1", "b2", "book"]


def test_3_2_the_shooter_must_equal_or_beat_the_difficulty():
    t = Table(scenery=[slab("book", 10, 300, 90, 400, mass=None)])
    assert t.declare("r1", "b1").prompt.side == 1 and t.say((4,)).prompt.side == 0
    assert t.say((3,)).prompt.side == 1
    assert t.declare("b1", "book").prompt.side == 1
    assert isinstance(t.say((4,), (4,)).prompt, Flick)
    assert Fraction(7, 12) == DUEL_CHANCE


def test_3_3_command_points_are_offered_clockwise_to_those_who_have_one_until_all_decline():
    t = Table(*(player | {"command_points": n} for player, n in zip(FOUR, (1, 0, 2, 1), strict=True))).wait(2)
    asked = []
    t.declare("b1", "r1").say((6,))
    for answer in ("no", "yes", (2,), "no", "no", (1,), "yes", (5,), "no", "no"):
        asked.append(None if isinstance(t.prompt, Roll) else t.prompt.side)
        t.say(answer)
    assert asked == [2, 3, None, 2, 0, None, 2, None, 2, 0]
    assert isinstance(t.prompt, Flick) and t.position.command_points == (1, 0, 1, 0)


def test_3_4_whatever_it_hits_counts_unless_shots_are_called():
    assert Table().shoot("r1", "b2", towards=(350, 400)).standing == ["r1", "r2", "b2"]
    called = {"rules": {"called_shots": True}}
    assert Table(**called).shoot("r1", "b2", towards=(350, 400)).standing == ["r1", "r2", "b1", "b2"]
    assert Table(**called).shoot("r1", "b1").standing == ["r1", "r2", "b2"]


def test_hands_stray_by_their_stated_errors():
    aim, random = hands.FlickAim(90, 2000), Random(1)
    assert hands.HANDS["perfect"].flick(aim, random) == aim
    flicks = [hands.HANDS["regular"].flick(aim, random) for _ in range(3000)]
    assert stdev(flick.heading for flick in flicks) == pytest.approx(2.5, rel=0.05)
    assert stdev(flick.speed for flick in flicks) == pytest.approx(300, rel=0.05)


@pytest.mark.parametrize(("hand", "chance"), [("perfect", 1), ("expert", 0.982), ("regular", 0.745), ("novice", 0.47)])
def test_the_chance_of_a_casualty_is_that_of_a_normal_error_within_the_turrets_width(hand, chance):
    # From 300 away a turret subtends 2.87 degrees either side, and the faintest grazes do not knock it out.
    t = Table()
    flicks = hands.HANDS[hand].spread(hands.FlickAim(90, 4000))
    assert fmean(hands.successes(t.position, t["r1"], "b1", flicks)) == pytest.approx(chance, abs=0.025)
