"""The rulings on cards and keywords in docs/skirmish.md, and effects that meet."""

import pytest

from hulldown_core.geometry import Pose
from hulldown_core.match import Refused
from tests.core.skirmish.table import FAR_LEFT, Table, homemade, piece, tank

FIRST = {"initiative": 20}
BUSTED = {"criticals": ["busted-track"]}


def test_5_7_no_shot_has_more_than_30_attack_dice():
    assert [Table(tank("boggs", attack=attack)).dice()[0] for attack in (28, 29, 30)] == [29, 30, 30]


def test_5_7_a_card_that_rerolls_everything_comes_before_one_that_rerolls_a_die():
    t = Table(tank("precise-loader", "extra-ammunition", speed=1)).fire().roll(1, 1, 1, 1)
    assert t.options == ["Keep the roll", "Re-roll all"]
    assert t.pick("Re-roll all").roll(2, 2, 2, 2).options == ["Keep the roll", "Re-roll 2"]


def test_5_7_the_stationary_reroll_comes_before_those_of_all_cards():
    t = Table(tank("precise-loader", "knispel")).fire().roll(1, 1, 1, 1)
    assert t.options == ["Keep the roll", "Re-roll all"]


def test_5_9_spare_sixes_go_on_to_cancel_hits():
    t = Table(blue=tank(defence=2)).fire().roll(6, 4, 4, 1).roll(6, 6)
    assert t.options == ["1 hit", "1 critical"]


def test_5_10_an_optional_upgrade_may_take_fewer_hits_or_none():
    t = Table(tank("oskin")).fire().roll(4, 4, 4, 1).roll(1)
    assert [label.split(" (")[0] for label in t.options] == ["1 hit and 2 criticals", "2 hits and 1 critical", "3 hits"]


@pytest.mark.parametrize("red", [tank(keywords=["big-gun"]), tank("dead-eye-gunner")], ids=["keyword", "card"])
def test_5_10_an_upgrade_that_is_not_optional_takes_one_hit_unasked(red):
    t = Table(red).fire().roll(4, 4, 1, 1).roll(1)
    assert t.asked[0] == "draw" and t.draw("lucky-hit")["b1"].damage == 1 + 2


def test_5_10_an_upgrade_takes_as_many_hits_as_it_can_and_no_more_than_there_are():
    brute = homemade(brute={"type": "upgrade-hits", "hits": 2})
    for faces, criticals in (((4, 4, 1, 1), 2), ((4, 1, 1, 1), 1), ((6, 1, 1, 1), 1)):
        t = Table(tank("brute"), carried=brute).fire().roll(*faces).roll(1)
        assert t.asked[0] == "draw"
        assert t.draw(*["lucky-hit"] * criticals).asked == ("target", "b1") and t["b1"].damage == 2 * criticals


def test_5_10_a_trade_needs_something_to_trade():
    assert Table(tank("deadly-gunner")).fire().roll(4, 4, 1, 1).roll(1).asked == ("target", "b1")
    assert Table(tank("assassin"), tank("boggs")).fire().roll(4, 1, 1, 1).roll(1).asked == ("target", "b1")
    assert Table(tank("assassin")).fire().roll(4, 4, 1, 1).roll(1).asked == ("target", "b1")


def test_assassin_may_give_up_its_only_two_hits_and_keeps_its_criticals():
    t = Table(tank("assassin"), tank("mason")).fire().roll(4, 4, 1, 1).roll(1, 1).pick("1 crew card lost")
    assert (t["b1"].damage, t.cards("b1")) == (0, [])
    t = Table(tank("assassin"), tank("boggs")).fire().roll(6, 4, 4, 1).roll(1).pick("1 critical, 1 crew card lost")
    assert t.draw("lucky-hit")["b1"].damage == 2


def test_extra_ammunition_lets_the_enemy_turn_one_hit_or_none():
    t = Table(blue=tank("extra-ammunition")).fire().roll(4, 4, 1, 1).roll(1)
    assert [label.split(" (")[0] for label in t.options] == ["1 hit and 1 critical", "2 hits"]


def test_concrete_armour_cancels_one_critical_and_is_not_offered_against_hits():
    t = Table(blue=tank("concrete-armour")).fire().roll(6, 6, 1, 1).roll(1).pick("Spend").draw("lucky-hit")
    assert (t["b1"].damage, t.asked) == (2, ("target", "b1"))
    assert Table(blue=tank("concrete-armour")).fire().roll(4, 1, 1, 1).roll(1).asked == ("target", "b1")


def test_5_11_a_card_that_is_drawn_leaves_the_deck_and_one_that_is_swapped_is_discarded():
    t = Table(blue=tank("schurzen")).hit_with("ammo-explosion").pick("Spend").draw("bailed-out")
    left = [card.id for card in t.position.deck]
    assert (len(left), left.count("ammo-explosion"), left.count("bailed-out")) == (30, 1, 2)
    assert [card.id for card in t.position.discards] == ["ammo-explosion"]


def test_5_11_with_no_deck_at_all_a_critical_is_one_damage():
    dud = {"criticals": [{"id": "dud", "name": "Dud", "copies": 0, "damage": 3}]}
    assert Table(carried=dud).fire().roll(6, 6, 1, 1).roll(1)["b1"].damage == 2


def test_two_cards_that_draw_two_criticals_do_not_draw_three():
    t = Table(tank("harris", "oller")).fire().roll(6, 4, 4, 4).roll(1).draw("lucky-hit", "bailed-out")
    assert t.asked == ("critical", "r1")


def test_a_critical_with_nothing_to_void_is_not_offered_for_voiding():
    cure = homemade(cure={"type": "void-critical", "spend": True})
    for critical, offered in (("lucky-hit", False), ("injured-crew", False), ("stunned-crew", True)):
        assert (Table(blue=tank("cure"), carried=cure).hit_with(critical).asked[0] == "card") is offered


def test_a_free_remedy_comes_before_one_that_is_spent():
    t = Table(tank(**FIRST), tank("medical-kit", "pool")).hit_with("injured-crew")
    assert (t.asked, t.cards("b1"), t.criticals("b1")) == (("target", "b1"), ["medical-kit", "pool"], [])


def test_komissar_may_discard_himself_or_be_left_unused():
    def stunned():
        return Table(blue=tank("komissar", "tool-kit")).hit_with("stunned-crew")

    t = stunned().pick("Use").pick("Komissar")
    assert (t.cards("b1"), t.criticals("b1")) == (["tool-kit"], [])
    t = stunned().pick("Not now")
    assert (t.asked, t.cards("b1"), t.criticals("b1")) == (("target", "b1"), ["komissar", "tool-kit"], ["stunned-crew"])


def test_a_second_fire_does_not_put_off_the_first():
    t = Table(blue=tank(criticals=["engine-fire"])).hit_with("engine-fire")
    assert [t.until("move", turn=turn)["b1"].damage for turn in (2, 3)] == [1, 3]


def test_putting_out_a_new_fire_does_not_put_off_the_old_one():
    t = Table(blue=tank("fire-extinguisher", criticals=["engine-fire"])).hit_with("engine-fire").pick("Spend")
    assert t.until("move", turn=2)["b1"].damage == 1


def test_tungsten_shot_is_voided_by_two_ones_and_not_by_other_misses():
    def fired(*faces):
        return Table(tank("tungsten-shot"), tank(defence=0)).fire().pick("Spend").roll(*faces).settle()

    assert "shatters" in fired(4, 4, 4, 1, 1).log
    t = fired(4, 4, 2, 2, 1)
    assert t["b1"].damage == 2 and "shatters" not in t.log


def test_the_dice_on_the_table_say_whether_their_fours_miss():
    for verb, miss in (("Spend", True), ("Not now", False)):
        assert Table(tank("super-velocity-shot")).fire().pick(verb).position.shot.fours_miss is miss


def test_a_shell_that_comes_back_can_be_fired_again_in_the_same_turn():
    t = Table(tank("clever-loader", "barkmann", "hyper-velocity-shot")).fire().pick("Spend").roll(1, 1, 1, 1, 1)
    assert t.fire().pick("Spend").prompt.dice == 5


def test_only_ammunition_that_was_spent_comes_back():
    t = Table(tank("clever-loader", "hyper-velocity-shot")).fire().pick("Not now").roll(1, 1, 1, 1).settle()
    assert t.cards("r1") == ["clever-loader", "hyper-velocity-shot"]


def test_a_card_with_no_limit_works_in_each_shot_of_a_turn():
    t = Table(tank("dead-eye-gunner", "woll"), [tank(), tank()]).fire().roll(4, 1, 1, 1).roll(1).draw("lucky-hit")
    assert t.fire("r1", "b2").roll(4, 1, 1).roll(1).asked[0] == "draw"


def test_a_cards_attack_replaces_the_tanks_and_other_dice_still_add():
    t = Table(tank("woll", "boggs", attack=1), [tank(), tank()]).fire().roll(4, 4).roll(1)
    assert t.position.card_attack == 3
    assert t.fire("r1", "b2").prompt.dice == 3 + 1 and t.position.card_attack is None


def test_murphy_shoots_before_any_wreck_is_placed():
    # The doomed car in the way would leave no wreck, but is still there.
    screen = tank(at=(450, 600, 0), keywords=["wheeled"], damage=6)
    t = Table(blue=[tank("murphy", damage=6), screen, tank(at=(100, 100, 90))]).until("move", turn=2)
    assert "b1 has no target in sight" in t.log.split("stays at the gun")[1]


def test_of_two_last_shots_the_higher_initiative_comes_first():
    t = Table(tank("murphy", damage=6), tank("murphy", damage=6, initiative=6)).until("target", phase="command")
    assert [t.asked, t.idle().asked] == [("target", "b1"), ("target", "r1")]


def test_oktyabrskayas_floor_comes_before_the_enemys_minus_one():
    for defence in (0, 1, 2):
        assert Table(tank("radley-walters"), tank("oktyabrskaya", speed=1, defence=defence)).dice()[1] == 2 - 1 + 1


def test_oktyabrskayas_free_repair_needs_no_die_and_is_not_the_turns_attempt():
    t = Table(blue=tank("oktyabrskaya", criticals=["busted-track", "stunned-crew"])).until("repair")
    assert (t.criticals("b1"), t.options) == (["stunned-crew"], ["Repair Stunned Crew", "No repair"])
    assert t.roll(3).criticals("b1") == ["stunned-crew"]


def test_the_lowest_repair_roll_counts_and_a_two_still_needs_the_die():
    knack = homemade(knack={"type": "repair-on", "roll": 2})
    for face, left in ((1, ["stunned-crew"]), (2, [])):
        t = Table(tank("knack", "clever-hans", criticals=["stunned-crew"]), carried=knack).until("repair")
        assert t.roll(face).criticals("r1") == left


def test_best_job_may_try_both_copies_of_a_critical():
    t = Table(blue=tank("best-job-i-ever-had", criticals=["stunned-crew"] * 2)).until("repair")
    assert t.roll(1).roll(4).criticals("b1") == ["stunned-crew"]


@pytest.mark.parametrize(("card", "keywords"), [("tool-kit", []), ("seek-strike-destroy", ["cautious"])])
def test_a_die_is_rerolled_only_if_it_failed_and_its_owner_wishes(card, keywords):
    def about_to_roll():
        red = tank(card, keywords=keywords, criticals=[] if keywords else ["damaged-engine"])
        return Table(red).fire().roll(1, 1, 1, 1).until("roll")

    assert about_to_roll().roll(4).asked[0] != "card"
    assert about_to_roll().roll(3).pick("Not now").asked[0] != "roll"


def test_7_a_tank_with_no_moves_gets_none_from_a_keyword_or_a_card():
    assert Table(tank(keywords=["cautious"], **BUSTED)).fire().roll(1, 1, 1, 1).settle().asked == ("target", "b1")
    assert Table(tank(keywords=["blitzkrieg"], **BUSTED)).until("repair").options[-1] == "No repair"
    for card in ("richards", "quick-turn", "supercharger", "bake"):
        t = Table(tank(card, **BUSTED), phase="movement")
        assert [t.asked, t.idle().asked] == [("move", "b1"), ("target", "r1")]


def test_7_a_tank_that_has_just_mended_its_track_may_blitz_only_if_it_can_do_both():
    for cards, blitzes in (((), False), (("quick-thinking",), True)):
        t = Table(tank(*cards, keywords=["blitzkrieg"], **BUSTED)).until("repair").roll(4)
        assert (t.position.phase == "command") is blitzes


def test_7_without_blitzkrieg_a_tank_that_tries_no_repair_does_not_move():
    assert Table(tank(criticals=["stunned-crew"])).until("repair").pick("No repair").position.turn == 2


def test_7_one_move_left_is_enough_for_blitzkrieg():
    t = Table(tank(keywords=["blitzkrieg"], criticals=["damaged-engine"])).until("repair").pick("Blitzkrieg")
    assert (t.asked, t.position.phase) == (("move", "r1"), "command")


def test_7_only_rough_ground_slows_a_tank_and_only_a_wheeled_one():
    for keywords, kind, moves_again in (
        (["wheeled"], "woods", False),
        (["wheeled"], "road", True),
        ([], "woods", True),
    ):
        t = Table(blue=tank(keywords=keywords), terrain=[piece(kind, 300, 500, 600, 700)], phase="movement")
        assert (t.move("b1", 450, 480).asked == ("move", "b1")) is moves_again


def test_supercharger_buys_one_move_despite_armour_or_a_ruined_engine():
    for blue, usual in (
        (tank("supercharger", "improvised-armour", keywords=["fast"]), 2),
        (tank("supercharger", criticals=["damaged-engine"] * 2), 0),
    ):
        t = Table(blue=blue, phase="movement")
        assert t.moves_made("b1") == usual and t.pick("Spend").moves_made("b1") == 1


def test_supercharger_is_not_offered_to_a_tank_that_is_fast_or_has_stopped():
    t = Table(blue=tank("supercharger", keywords=["fast"]), phase="movement")
    assert t.moves_made("b1") == 3 and t.asked == ("move", "r1")
    assert Table(blue=tank("supercharger"), phase="movement").idle().asked == ("move", "r1")


def test_quick_turn_ends_being_stationary_needs_room_and_sets_off_mines():
    terrain = [piece("minefield", 470, 790, 500, 810), piece("building", 400, 820, 433, 850)]
    t = Table(tank("quick-turn"), terrain=terrain, phase="movement").until("card").pick("Spend")
    with pytest.raises(Refused, match="overlap"):
        t.say(Pose(450, 800, 120))
    assert t.say(Pose(450, 800, 0)).prompt.side == 1
    assert t.roll(4, 1, 1)["r1"].damage == 1 and not t["r1"].stationary


def test_a_free_move_goes_to_each_friend_once():
    leader = homemade(leader={"type": "free-move", "friends": 2})
    t = Table([tank("leader"), tank(), tank(at=(370, 800, 270)), tank(at=FAR_LEFT)], carried=leader, phase="movement")
    assert t.options == ["r2", "r3", "Nobody"] and t.pick("r3").options == ["r2", "Nobody"]
    assert [t.pick("r2").asked, t.idle().asked, t.idle().asked] == [("move", "r1"), ("move", "r3"), ("move", "r2")]


def test_a_shot_is_credited_with_its_damage_and_with_the_kill_only_if_it_took_the_last_hull():
    red = [tank(initiative=9), tank(initiative=8, at=(450, 200, 90)), tank(initiative=7, at=FAR_LEFT)]
    t = Table(red, tank(damage=3, defence=0))
    t.fire("r1").roll(4, 4, 1, 1).fire("r2").roll(4, 1, 1, 1).fire("r3").roll(4, 4, 4, 1).settle()
    assert [(t[name].dealt, t[name].kills) for name in ("r1", "r2", "r3")] == [(2, 0), (1, 1), (3, 0)]
