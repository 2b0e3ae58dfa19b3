"""Who acts when (4.2), and the cards that change it."""

import pytest

from tests.core.skirmish.table import FAR_LEFT, FAR_RIGHT, Table, tank

SWAPPED = {"red_side": {"role": "defender"}, "blue_side": {"role": "attacker"}}


@pytest.mark.parametrize(("roles", "order"), [({}, ["b1", "r1"]), (SWAPPED, ["r1", "b1"])], ids=["blue", "red"])
def test_4_2_the_defender_plays_its_initiative_cards_first(roles, order):
    t = Table(tank("calculating-driver"), tank("calculating-driver"), phase="movement", **roles)
    assert [t.asked, t.idle().asked] == [("initiative", name) for name in order]


def test_4_2_ties_go_to_the_attacker_whichever_side_that_is():
    t = Table(phase="movement", **SWAPPED)
    assert t.order == ["r1", "b1"] and t.until("target").order == ["b1", "r1"]


def test_4_2_the_owner_orders_its_tied_tanks_one_by_one_and_each_acts_once():
    t = Table(blue=[tank(), tank(), tank()], phase="movement")
    assert (t.options, t.suggested) == (["b1", "b2", "b3"], "b1")
    assert t.pick("b3").idle().options == ["b1", "b2"]
    assert [t.pick("b2").asked, t.idle().asked, t.idle().asked] == [("move", "b2"), ("move", "b1"), ("move", "r1")]
    assert t.order == ["b3", "b2", "b1", "r1"]


def test_4_2_initiative_never_goes_below_zero():
    t = Table(tank("calculating-driver", initiative=1), tank(initiative=0), phase="movement").pick("Initiative −4")
    assert (t.initiative("r1"), t.order) == (0, ["b1", "r1"])


@pytest.mark.parametrize(("friends", "suggested"), [((4, 2, 3), "r3"), ((7, 4), "r3"), ((5, 7), "Nobody")])
def test_initiative_is_shared_by_default_with_the_slowest_friend_that_gains_by_it(friends, suggested):
    t = Table([tank("radio-coordinator"), *(tank(initiative=n) for n in friends)])
    assert (t.asked, t.suggested) == (("friend", "r1"), suggested)


def test_an_enemy_is_no_friend_however_near():
    assert Table([tank("storozhenko"), tank()], tank(at=(450, 700, 90))).options == ["r2", "Nobody"]


def test_a_faster_friend_may_take_the_shared_initiative_for_that_phase_alone():
    t = Table([tank("scout"), tank(initiative=9)], phase="movement")
    assert t.pick("r2").initiative("r2") == 5 and t.until("target").initiative("r2") == 9


def test_what_is_shared_has_every_other_change_in_it():
    red = [tank("scout", "calculating-driver", "there-is-always-vodka"), tank("storozhenko"), tank(at=FAR_LEFT)]
    t = Table(red, phase="movement").pick("Spend").pick("Initiative +2").pick("r1").pick("r3")
    assert t.initiative("r3") == 5 + 2 + 2 + 1  # the vodka's own +1 goes with the card


def test_shell_shocked_and_quick_turn_make_a_shared_initiative_zero():
    t = Table([tank("radio-coordinator"), tank(criticals=["shell-shocked"])]).pick("r2")
    assert t.initiative("r2") == 0
    t = Table([tank("radio-coordinator"), tank("quick-turn", at=FAR_RIGHT)], phase="movement")
    t.until("card", "r2").pick("Spend").say(t["r2"].pose).pick("r2")
    assert t.initiative("r2") == 0


def test_initiative_is_lent_in_the_command_phase_too():
    stunned = {"criticals": ["stunned-crew"]}
    t = Table([tank("storozhenko"), tank(initiative=4, **stunned)], tank(**stunned))
    assert t.until("friend", phase="command").pick("r2").order == ["b1", "r2"]


def test_a_surge_is_offered_only_as_movement_opens():
    assert Table(tank("there-is-always-vodka")).asked == ("target", "r1")


def test_an_extra_move_comes_at_initiative_zero():
    t = Table(tank("richards"), [tank(initiative=0), tank(initiative=1)], phase="movement")
    assert t.order == ["b1", "r1", "b2", "r1"]
