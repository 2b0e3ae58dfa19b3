"""Section 5, the keywords of section 7, and each critical."""

import pytest

from hulldown_core.geometry import Pose
from hulldown_core.match import Refused
from hulldown_core.skirmish.objectives import holder
from hulldown_core.skirmish.sight import corner_rays, in_cover, is_side_shot, sees, sight_line
from tests.core.skirmish.table import NEAR, Table, piece, tank

ASSAULT_GUN = {"keywords": ["assault-gun"]}
HEDGE = piece("field", 300, 500, 600, 520)


def seen(t):
    return sees(t.position, t["r1"], t["b1"])


def covered(t):
    return in_cover(t.position, t["r1"], t["b1"])


def test_5_1_each_tank_shoots_once_at_an_enemy_it_sees_at_any_range():
    blue = [tank(at=(860, 40, 90)), tank(at=(100, 400, 90))]
    t = Table([tank(at=(40, 860, 0), initiative=9), tank()], blue, terrain=[piece("building", 40, 500, 160, 520)])
    assert t.options == ["Shoot at b1", "Hold fire"]
    assert t.fire().roll(1, 1, 1, 1).settle().asked == ("target", "r2")


def test_5_2_any_point_of_the_hull_will_do_even_through_a_slit():
    def walls(slit):
        return [piece("building", 300, 590, 453, 600), piece("building", 453 + slit, 590, 600, 600)]

    assert seen(Table(terrain=walls(0.2)))
    assert not seen(Table(terrain=walls(0.1)))  # the wall is thick, and the ray runs askew through it


@pytest.mark.parametrize(("east", "visible"), [(464.9, True), (465, True), (465.1, False)])
def test_5_2_touching_is_not_crossing(east, visible):
    t = Table(tank(at=(465, 800, 270)), terrain=[piece("building", 300, 500, east, 600)])
    assert seen(t) is visible
    assert (sight_line(t.position, t["r1"], t["b1"]).blocker is None) is visible


@pytest.mark.parametrize(("east", "visible"), [(455, True), (455.1, False)])
def test_5_2_one_line_that_touches_a_corner_on_each_side_is_enough(east, visible):
    terrain = [piece("building", 300, 560, east, 600), piece("building", 457, 520, 600, 560)]
    assert seen(Table(terrain=terrain)) is visible


def test_5_2_friends_and_foes_both_block():
    assert not seen(Table([tank(), tank(at=(450, 600, 0))]))
    assert not seen(Table(blue=[tank(), tank(at=(450, 600, 0))]))


def test_5_2_a_blocked_line_stops_at_the_first_thing_in_its_way():
    near, far = piece("building", 300, 650, 600, 700), piece("woods", 300, 500, 600, 550)
    for terrain in ([near, far], [far, near]):
        t = Table(terrain=terrain)
        ray = sight_line(t.position, t["r1"], t["b1"])
        assert (ray.blocker.id, ray.stop) == (near["id"], pytest.approx((450, 700)))


def test_5_2_woods_do_not_block_for_a_gun_in_them_or_a_target_that_overlaps_them():
    assert seen(Table(terrain=[piece("woods", 300, 600, 600, 800.1)]))
    assert not seen(Table(terrain=[piece("woods", 300, 600, 600, 799.9)]))
    assert seen(Table(terrain=[piece("woods", 300, 429.9, 600, 600)]))
    assert not seen(Table(terrain=[piece("woods", 300, 430.1, 600, 600)]))


@pytest.mark.parametrize(("x", "visible"), [(434.9, True), (435, True), (435.1, False)])
def test_5_3_an_assault_gun_only_uses_points_in_its_front_arc(x, visible):
    assert seen(Table(tank(at=(x, 800, 0), **ASSAULT_GUN))) is visible
    assert seen(Table(tank(at=(x, 800, 0))))


def test_5_4_cover_needs_two_hidden_corners():
    # From the side, the two front corners are at y 430, and the two rear ones at y 370.
    shooter = tank(at=(50, 430, 0))
    assert not covered(Table(shooter, terrain=[piece("field", 420, 430, 430, 500)]))
    t = Table(shooter, terrain=[piece("field", 420, 429.9, 430, 500)])
    assert covered(t) and sum(ray.blocker is not None for ray in corner_rays(t.position, t["r1"], t["b1"])) == 2
    assert not covered(Table(shooter, terrain=[piece("field", 460, 365, 470, 375)]))


def test_5_4_woods_or_a_field_that_hold_the_gun_are_ignored_but_tanks_are_not():
    assert not covered(Table(terrain=[piece("field", 300, 500, 600, 850)]))
    assert not covered(Table(terrain=[piece("woods", 300, 300, 600, 850)]))
    assert covered(Table(terrain=[piece("woods", 300, 300, 600, 500)]))
    assert covered(Table([tank(), tank(at=(483, 600, 0))]))


@pytest.mark.parametrize(("y", "side"), [(445.1, False), (445, False), (444.9, True)])
def test_5_5_a_side_shot_has_any_of_the_hull_behind_the_front_line(y, side):
    t = Table(tank(at=(100, y, 0)))
    assert is_side_shot(t["r1"], t["b1"]) is side


@pytest.mark.parametrize(
    ("rule", "keywords", "x", "dice"),
    [
        ("everyone", [], 590, 5),
        ("everyone", [], 590.1, 4),
        ("everyone", ["coordinated-fire"], 590, 5),
        ("keyword", [], 590, 4),
        ("keyword", ["coordinated-fire"], 590, 5),
    ],
)
def test_5_6_and_coordinated_fire(rule, keywords, x, dice):
    t = Table([tank(initiative=9), tank(at=(x, 800, 270), keywords=keywords)], rules={"coordinated_fire": rule})
    assert t.dice("r2")[0] == 4
    assert t.fire().roll(1, 1, 1, 1).fire("r2").prompt.dice == dice


def test_5_6_the_friend_must_have_shot_at_this_target_in_this_phase():
    t = Table([tank(initiative=9), tank()], [tank(), tank(at=(800, 400, 90))]).fire().roll(1, 1, 1, 1).settle()
    assert (t.dice("r2", "b1")[0], t.dice("r2", "b2")[0]) == (5, 4)
    assert t.until("target", "r1", turn=2).dice("r2", "b1")[0] == 4


def test_5_7_fours_and_fives_hit_and_sixes_are_criticals():
    t = Table().fire().roll(3, 4, 5, 6).roll(1).draw("lucky-hit")
    assert t["b1"].damage == 2 + 2


def test_5_7_both_rolls_lie_on_the_table_and_in_the_log_highest_first():
    t = Table(blue=tank(defence=2)).fire().roll(2, 5, 1, 4).roll(1, 3)
    assert (t.position.shot.attack, t.position.shot.defence) == ((5, 4, 2, 1), (3, 1))
    assert "Attack dice 5, 4, 2, 1: 2 hits." in t.log and "Defence dice 3, 1." in t.log


def test_5_7_only_a_stationary_tank_rerolls_all_and_keeps_the_new_result():
    t = Table().fire().roll(6, 6, 5, 1)
    assert t.options == ["Keep the roll", "Re-roll all"]
    assert t.pick("Re-roll all").roll(4, 1, 1, 1).roll(1).settle()["b1"].damage == 1
    assert Table(tank(speed=1)).fire().roll(4, 1, 1, 1).asked[0] == "roll"


def test_5_7_cards_follow_and_may_take_a_die_that_was_rerolled():
    t = Table(tank("precise-loader")).fire().roll(1, 1, 1, 1).pick("Re-roll all").roll(4, 4, 4, 2).roll(5).roll(1)
    assert t.settle()["b1"].damage == 4


def test_5_8_defence_dice():
    assert Table(tank(speed=1), tank(speed=2)).dice()[1] == 4
    assert Table(terrain=[HEDGE]).dice()[1] == 2
    assert Table(tank(at=NEAR), tank(defence=3)).dice()[1] == 2
    assert Table(blue=tank(at=(450, 400, 270), defence=3)).dice()[1] == 2
    assert Table(tank(at=NEAR), tank(at=(450, 400, 270), defence=0)).dice()[1] == 0
    assert Table(tank(speed=3), tank(speed=3)).dice()[1] == 6
    assert Table(tank(speed=3), tank(speed=3), rules={"max_defence_dice": 4}).dice()[1] == 4


@pytest.mark.parametrize(
    ("defence", "left"),
    [((6, 3), "2 hits and 1 critical"), ((5, 1), "1 hit and 2 criticals"), ((6, 4), "1 hit and 1 critical")],
)
def test_5_9_by_default_a_six_takes_a_critical_and_a_four_or_five_a_hit(defence, left):
    t = Table(blue=tank(defence=2)).fire().roll(6, 6, 4, 4).roll(*defence).settle()
    assert f"After cancelling: {left}." in t.log


def test_5_9_the_defender_chooses_for_sixes_and_the_shooter_for_the_rest():
    t = Table(blue=tank(defence=2)).fire().roll(6, 6, 4, 4).roll(6, 4)
    assert t.prompt.side == 1
    assert t.pick("1 hit and 2").prompt.side == 0
    assert "After cancelling: 1 hit and 1 critical." in t.pick("1 hit and 1").log


def test_5_10_the_shooters_effects_come_in_its_order_and_then_the_targets():
    t = Table(tank("deadly-gunner", keywords=["big-gun"]), tank("concrete-armour")).fire().roll(4, 1, 1, 1).roll(1)
    assert sorted(label.split(" (")[0] for label in t.options) == ["1 critical", "2 hits"]
    assert t.pick("1 critical").asked == ("card", "b1")


ONE_CARD = {"criticals": [{"id": "dent", "name": "Dent", "copies": 1, "damage": 2, "repairable": True}]}


def test_5_11_with_no_card_to_draw_a_critical_is_one_damage():
    assert Table(carried=ONE_CARD).fire().roll(6, 6, 1, 1).roll(1).draw("dent")["b1"].damage == 3


def test_5_11_discards_are_shuffled_back_when_the_deck_is_empty():
    t = Table(carried=ONE_CARD).hit_with("dent").until("roll", phase="command").roll(4)
    assert (len(t.position.deck), len(t.position.discards)) == (0, 1)
    assert t.hit_with("dent")["b1"].damage == 4


def test_5_12_effects_start_at_once_add_up_and_stop_at_zero():
    t = Table(blue=tank(attack=2, criticals=["stunned-crew"] * 2)).hit_with("stunned-crew")
    assert t.dice("b1", "r1")[0] == 0
    assert Table().hit_with("stunned-crew").fire("b1", "r1").prompt.dice == 3
    assert Table(blue=tank(criticals=["damaged-engine"] * 3), phase="movement").moves_made("b1") == 0


def test_5_12_voiding_discards_the_card_and_its_damage_stays():
    t = Table(blue=tank("bigger-hammer")).hit_with("busted-track").pick("Spend")
    assert (t.criticals("b1"), t["b1"].damage, len(t.position.discards)) == ([], 1, 1)


def test_5_13_a_doomed_tank_still_acts():
    t = Table(blue=tank(damage=5)).fire().roll(4, 4, 1, 1).roll(1).settle()
    assert t["b1"].hull_left == 0 and t.asked == ("target", "b1")


def test_dice_that_are_not_dice_are_refused():
    for faces in ((1, 2, 3), (1, 2, 3, 7), (0, 1, 1, 1), "yes", Pose(1, 1, 1)):
        with pytest.raises(Refused, match="Give 4 dice"):
            Table().fire().say(faces)


# Keywords


def test_fast():
    assert Table(blue=tank(keywords=["fast"]), phase="movement").moves_made("b1") == 3


def test_assault_gun_sees_from_its_front():
    # The hull's centre is in the woods, and the gun point just outside, looking across a limb of them.
    hook = [[300, 775], [600, 775], [600, 850], [280, 850], [280, 700], [600, 700], [600, 720], [300, 720]]
    woods = {"id": "hook", "kind": "woods", "x": 0, "y": 0, "outline": hook}
    assert seen(Table(terrain=[woods]))
    assert not seen(Table(tank(**ASSAULT_GUN), terrain=[woods]))


def test_blitzkrieg_is_one_move_in_place_of_the_repair_and_adds_no_speed():
    t = Table([tank(keywords=["blitzkrieg"], criticals=["stunned-crew"]), tank(initiative=9, keywords=["blitzkrieg"])])
    t.until("repair", "r1").pick("Blitzkrieg").say(Pose(450, 750, 270))
    assert (t["r1"].pose.y, t["r1"].speed, t.criticals("r1"), t.asked) == (750, 0, ["stunned-crew"], ("move", "r2"))
    t = Table(tank(keywords=["blitzkrieg"], criticals=["stunned-crew"])).until("repair").pick("Repair").roll(1)
    assert t.position.turn == 2


def test_gung_ho():
    assert [Table(tank(keywords=["gung-ho"], speed=speed)).dice()[1] for speed in (0, 1, 2)] == [1, 1, 2]


def test_semi_indirect_fire():
    t = Table(tank(keywords=["semi-indirect-fire"])).fire().roll(6, 5, 1, 1)
    assert "Re-roll 1, 1 and 5" in t.options and "Re-roll 1 and 1" not in t.options
    assert t.pick("Re-roll 1, 1 and 5").roll(2, 2, 2).position.shot.attack == (6, 2, 2, 2)


def test_heavy():
    assert Table(blue=tank(at=(450, 400, 270), keywords=["heavy"])).dice()[1] == 1
    assert Table(blue=tank(keywords=["heavy"])).dice()[1] == 1


def test_big_gun():
    t = Table(tank(keywords=["big-gun"])).fire().roll(4, 4, 1, 1).roll(1).draw("ammo-explosion")
    assert t["b1"].damage == 1 + 3


def test_cautious():
    def after_shooting(**state):
        return Table(tank(keywords=["cautious"], **state)).fire().roll(1, 1, 1, 1).settle()

    t = after_shooting().roll(4).say(Pose(450, 850, 270))
    assert (t["r1"].speed, t.dice("b1", "r1")[1]) == (1, 2)
    assert after_shooting().roll(3).asked == ("target", "b1")
    assert after_shooting(damage=6).asked == ("target", "b1")


def test_recon():
    assert [Table(blue=tank(keywords=["recon"]), terrain=cover).dice()[1] for cover in ([], [HEDGE])] == [1, 3]


def test_wheeled_enters_or_leaves_rough_ground_only_with_its_one_move():
    def wheeled(south):
        blue = tank(keywords=["wheeled", "blitzkrieg"])
        return Table(blue=blue, terrain=[piece("field", 300, south, 600, 700)], phase="movement")

    t = wheeled(500).move("b1", 450, 480)
    assert t.asked == ("move", "r1")
    assert t.until("move", "b1").position.turn == 2  # nor any Blitzkrieg move
    with pytest.raises(Refused, match="wheeled"):
        wheeled(500).move("b1", 450, 450).move("b1", 450, 480)
    assert wheeled(300).move("b1", 450, 450).move("b1", 450, 480)["b1"].speed == 2


def test_wheeled_leaves_no_wreck():
    t = Table(blue=[tank(keywords=["wheeled"], damage=6), tank()]).until("move")
    assert t["b1"].status == "wrecked" and not t.position.ground.features


# Criticals


@pytest.mark.parametrize(
    ("critical", "damage", "repairable"),
    [
        ("lucky-hit", 2, False),
        ("ammo-explosion", 3, False),
        ("injured-crew", 1, False),
        ("engine-fire", 0, True),
        ("bailed-out", 0, True),
        ("busted-track", 1, True),
        ("damaged-engine", 1, True),
        ("jammed-turret", 1, True),
        ("stunned-crew", 1, True),
        ("shell-shocked", 1, True),
    ],
)
def test_each_critical_deals_its_damage_and_is_repairable_or_not(critical, damage, repairable):
    t = Table().hit_with(critical)
    assert t["b1"].damage == damage
    assert ("to repair" in t.until("move", turn=2).log) is repairable


def test_injured_crew():
    t = Table(blue=tank("superb-commander", "boggs", "tool-kit"), red=tank(initiative=9)).hit_with("injured-crew")
    assert (t.prompt.side, t.options) == (1, ["Superb Commander", "Jailbird Boggs"])
    assert t.pick("Jailbird").cards("b1") == ["superb-commander", "tool-kit"]


def test_engine_fire_burns_from_the_next_turn():
    t = Table().hit_with("engine-fire")
    assert [t.until("move", turn=turn)["b1"].damage for turn in (2, 3, 4)] == [0, 1, 2]


def test_bailed_out():
    t = Table(mission={"type": "king-of-the-hill"}).hit_with("bailed-out").until("move", turn=2)
    assert "b1 cannot shoot" in t.log and "b1 cannot move" in t.log
    assert holder(t.position, t.position.objectives[0]) is None
    t = Table(tank(at=NEAR), tank(criticals=["bailed-out"]), mission={"type": "king-of-the-hill"}).until("move", turn=2)
    assert holder(t.position, t.position.objectives[0]) == 0


@pytest.mark.parametrize(("critical", "moves"), [("busted-track", 0), ("damaged-engine", 1)])
def test_busted_track_and_damaged_engine(critical, moves):
    assert Table(blue=tank(criticals=[critical]), phase="movement").moves_made("b1") == moves


def test_jammed_turret():
    assert seen(Table(tank(criticals=["jammed-turret"])))
    assert not seen(Table(tank(at=(450, 800, 90), criticals=["jammed-turret"])))


def test_shell_shocked():
    assert Table(tank("knispel", criticals=["shell-shocked"])).initiative("r1") == 0
