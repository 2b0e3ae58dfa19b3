"""The aftermath of a shot (4.4, 4.5) and each mode (section 5), played with real physics."""

import pytest
import shapely

from hulldown_core.flick.shooting import targets
from hulldown_core.geometry import box
from hulldown_core.match import Refused
from tests.core.flick.table import BLUE, RED, Table, side
from tests.samples import slab

GALLERY = "shooting-gallery"
DICE = [slab("near", 342, 200, 358, 216, mass=4), slab("far", 92, 300, 108, 316, mass=4)]
GOAL = {"type": "obstacle-race", "zones": [slab("goal", 0, 200, 700, 700)]}


def test_4_4_scenery_stays_where_it_stopped_and_other_turrets_are_centred():
    t = Table(scenery=DICE).shoot("r1", "near", speed=2000)
    assert t["near"].pose.y == pytest.approx(208 + (1.6 / 5) ** 2 * (2000**2 / 5886 - 92.5), abs=0.5)
    assert [body.pose for body in t.position.bodies()[:4]] == [tank.pose for tank in t.position.tanks]


def test_4_4_scenery_on_a_circle_is_nudged_to_the_nearest_free_spot():
    t = Table(scenery=[slab("die", 342, 370, 358, 386, mass=4)]).shoot("r1", "die", speed=1560)
    gap = shapely.Polygon(t["die"].shape.points).distance(shapely.Point(350, 400))
    assert "b1" in t.standing and "nudged" in t.log and 9 <= gap <= 10


def test_4_5_an_enemy_gives_a_point_and_a_friend_takes_one_but_not_below_zero():
    assert Table().shoot("r1", "b1").position.command_points == (1, 0)
    for points, left in ((2, 1), (0, 0)):
        t = Table(RED | {"command_points": points}, BLUE).shoot("r1", "b1", towards=(100, 100))
        assert (t.standing, t.position.command_points) == (["r1", "b1", "b2"], (left, 0))


def test_4_5_a_teammates_tank_counts_as_ones_own():
    t = Table(RED | {"team": "a", "command_points": 1}, BLUE, side("green", (600, 100, 90), team="a"))
    assert t.shoot("r1", "b1", towards=(600, 100)).position.command_points == (0, 0, 0) and "g1" not in t.standing


def test_last_tank_is_won_by_the_last_player_or_team():
    lone = side("blue", (350, 400, 270))
    assert Table(RED, lone).shoot("r1", "b1").result == ((0,), "annihilation")
    t = Table(RED | {"team": "a"}, lone, side("green", (600, 100, 90), team="a"))
    assert t.shoot("r1", "b1").result == ((0, 2), "annihilation")


def test_gallery_alone_needs_every_object_within_three_actions_each():
    assert Table(RED, scenery=DICE, mission=GALLERY).shoot("r1", "near").wait(4).shoot("r2", "far").result == (
        (0,),
        "objective",
    )
    assert Table(RED, scenery=DICE, mission=GALLERY).shoot("r1", "near").wait(5).result == ((), "turn-limit")


def test_gallery_objects_go_to_whoever_hit_first_and_there_are_no_casualties():
    t = Table(scenery=DICE, mission={"type": GALLERY, "action_limit": 2}).shoot("r1", "near", speed=1200)
    assert t.shoot("b1", "near").position.scores == (1, 0)
    assert len(t.shoot("r1", "b2", towards=(100, 100)).standing) == 4
    assert t.wait().result == ((0,), "turn-limit")


def test_gallery_a_rebound_scores_nothing_and_an_unscored_object_that_falls_is_put_back():
    scenery = [slab("book", 300, 600, 400, 650, mass=None), slab("die", 342, 2, 358, 18, mass=1), DICE[1]]
    t = Table(side("red", (350, 500, 90)), scenery=scenery, mission={"type": GALLERY, "objects": ["die", "far"]})
    t.shoot("r1", "book", speed=4000)
    assert "put back" in t.log and t["die"].pose == (350, 10, 0) and not t.position.hits


def test_gallery_a_live_body_scores_what_it_moves_and_a_fixed_object_needs_the_first_touch():
    scenery = [DICE[0], slab("behind", 342, 230, 358, 246, mass=4), slab("book", 300, 270, 400, 300, mass=None)]
    t = Table(RED, scenery=scenery, mission=GALLERY).shoot("r1", "near", speed=4000)
    assert {name for name, _ in t.position.hits} == {"near", "behind"}
    assert t.shoot("r2", "book").result == ((0,), "objective")


def race():
    return Table(side("red", (350, 100, 90)), side("blue", (350, 35, 90)), mission=GOAL)


def test_race_the_round_is_finished_and_arrivals_together_draw():
    t = race().move("r1", 350, 200, 90)
    assert t.prompt.side == 1 and t.wait().result == ((0,), "objective")
    t = Table(side("red", (350, 100, 90)), side("blue", (450, 100, 90)), mission=GOAL)
    assert t.move("r1", 350, 200, 90).move("b1", 450, 200, 90).result == ((), "objective")


def test_race_racers_drive_through_but_do_not_stop_on_each_other_and_cannot_fall():
    t = Table(side("red", (350, 35, 90)), side("blue", (350, 85, 0)), mission=GOAL)
    with pytest.raises(Refused):
        t.move("r1", 350, 134, 90)
    assert t.move("r1", 350, 135, 90).shoot("b1", "r1").standing == ["r1", "b1"]


def flags(red=((350, 200, 270), (100, 120, 270)), blue=((600, 300, 90), (650, 620, 270))):
    return Table(
        side("red", *red, territory=box(0, 0, 700, 100), flag={"x": 600, "y": 50}),
        side("blue", *blue, territory=box(0, 600, 700, 700), flag={"x": 350, "y": 650}),
        mission="capture-the-flag",
    )


def test_flag_1_a_hit_from_outside_ones_territory_captures():
    assert flags().shoot("r1", "flag-2").carriers == [None, "r1"]
    assert flags(red=[(350, 100, 90)]).shoot("r1", "flag-2").carriers == [None, None]


def test_flag_1_no_tile_may_stop_on_a_flags_spot():
    with pytest.raises(Refused, match="flag's spot"):
        flags(red=[(600, 150, 270)]).move("r1", 600, 87, 270)


def test_flag_2_a_carrier_only_passes_and_a_pass_causes_no_casualties():
    t = flags().shoot("r1", "flag-2").wait()
    assert targets(t.position, t["r1"]) == ["r2"]
    assert t.shoot("r1", "r2", towards=(600, 300)).carriers == [None, "r1"] and len(t.standing) == 4
    assert t.wait().shoot("r1", "r2").carriers == [None, "r2"] and len(t.standing) == 4


def test_flag_3_the_tank_that_fells_a_carrier_takes_the_flag_and_must_bring_it_home():
    t = flags(blue=[(500, 520, 90), (650, 620, 270)]).shoot("r1", "flag-2").shoot("b1", "r1", speed=4000)
    assert t.carriers == [None, "b1"]
    assert t.wait().move("b1", 500, 610, 90).carriers == [None, None] and t.prompt.side == 0


def test_flag_3_it_goes_to_its_spot_after_friendly_fire():
    t = flags().shoot("r1", "flag-2").wait().shoot("r2", "b1", towards=(350, 200))
    assert t.carriers == [None, None] and "r1" not in t.standing


def test_flag_3_a_tank_carries_one_flag_and_a_second_goes_to_its_spot():
    # The shot fells b1, who carries red's flag, and b1's turret runs on into blue's.
    t = flags(blue=[(350, 560, 90), (650, 620, 270)], red=[(350, 450, 90), (100, 120, 270)])
    t.wait().shoot("b1", "flag-1", speed=4000)
    assert t.carriers == ["b1", None]
    assert t.shoot("r1", "b1", speed=4000).carriers == [None, "r1"]


def test_flag_4_the_carrier_must_end_a_move_in_its_territory_also_after_a_pass():
    assert flags().shoot("r1", "flag-2").wait().move("r1", 350, 100, 270).result == ((0,), "objective")
    t = flags(red=[(350, 200, 270), (100, 80, 270)]).shoot("r1", "flag-2").wait().shoot("r1", "r2")
    assert t.prompt.side == 1
    assert t.wait().move("r2", 100, 70, 270).result == ((0,), "objective")
    assert flags(blue=[(600, 300, 90)]).shoot("r1", "b1").result == ((0,), "annihilation")


def custom(*conditions, alone=False, **mission):
    sides = [RED | {"conditions": conditions}, BLUE][: 2 - alone]
    zones = [slab("gate", 0, 150, 200, 250)]
    return Table(*sides, scenery=[DICE[1]], mission={"type": "custom", "zones": zones} | mission)


def test_custom_conditions_win():
    assert custom({"type": "hit", "objects": ["far"]}).shoot("r2", "far").result == ((0,), "objective")
    assert custom({"type": "reach", "zone": "gate"}).move("r2", 100, 150, 90).result == ((0,), "objective")
    assert custom({"type": "destroy", "tank": "b1"}).shoot("r1", "b1").result == ((0,), "objective")
    assert custom({"type": "survive", "turns": 2}).wait(4).result == ((0,), "objective")


def test_custom_protect_fails_when_the_tank_falls():
    protect = {"type": "protect", "tank": "r1", "turns": 2}
    assert custom(protect, round_limit=2).wait().shoot("b1", "r1").wait(2).result == ((1,), "turn-limit")


def test_custom_conditions_score_once_towards_a_target():
    t = custom({"type": "reach", "zone": "gate", "points": 2}, {"type": "destroy", "tank": "b1", "points": 1}, target=3)
    assert t.move("r2", 100, 150, 90).wait(3).position.scores == (2, 0)
    assert t.shoot("r1", "b1").result == ((0,), "objective")


def test_custom_alone_is_lost_at_its_limit():
    assert custom({"type": "hit", "objects": ["far"]}, alone=True, round_limit=3).wait(3).result == ((), "turn-limit")


def test_a_mode_that_lacks_what_it_needs_says_so():
    with pytest.raises(Refused, match="goal zone"):
        Table(mission="obstacle-race")
