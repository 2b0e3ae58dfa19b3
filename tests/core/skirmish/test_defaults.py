"""What each decision suggests, and whether it is routine. Bots, the odds and a hurried player all take these."""

import pytest

from tests.core.skirmish.table import Table, homemade, tank


def test_the_target_is_the_enemy_nearest_its_end_unless_that_is_certain():
    blue = [tank(damage=2), tank(damage=6), tank(damage=5), tank(damage=4)]
    assert Table(blue=blue).suggested == "Shoot at b3"


@pytest.mark.parametrize("card", ["there-is-always-vodka", "quick-turn"])
def test_a_card_for_a_special_moment_is_kept(card):
    t = Table(tank(card), phase="movement").until("card")
    assert (t.suggested, t.prompt.routine) == ("Not now", False)


def test_a_supercharger_is_kept():
    t = Table(blue=tank("supercharger"), phase="movement")
    assert t.moves_made("b1") == 2 and t.suggested == "Not now"


def test_a_shell_is_loaded_only_if_it_raises_the_damage():
    # A die is worth 2/6 + 1/6 × 9/8, or 1/6 less if its 4 misses: two more dice make up for that on up to four.
    for attack, verb in ((4, "Spend"), (5, "Not now")):
        t = Table(tank("super-velocity-shot", attack=attack, speed=1, keywords=["gung-ho"]), tank(defence=0))
        assert t.fire().suggested.startswith(verb)


@pytest.mark.parametrize(
    ("faces", "suggested", "routine"),
    [
        ((1, 1, 1, 4), "Re-roll all", False),
        ((1, 4, 4, 4), "Keep the roll", False),
        ((4, 4, 5, 6), "Keep the roll", True),
    ],
)
def test_a_stationary_tank_rerolls_a_poor_roll_and_is_not_troubled_over_a_perfect_one(faces, suggested, routine):
    t = Table().fire().roll(*faces)
    assert (t.suggested, t.prompt.routine) == (suggested, routine)


def test_a_reroll_of_misses_is_routine_unless_it_costs_a_card():
    for card, routine in (("precise-loader", True), ("extra-ammunition", False)):
        assert Table(tank(card, speed=1)).fire().roll(1, 1, 1, 1).prompt.routine is routine


def test_a_conversion_is_routine_only_if_it_is_a_free_upgrade():
    dear = homemade(dear={"type": "upgrade-hits", "spend": True})
    for card, routine in (("oskin", True), ("dear", False), ("deadly-gunner", False)):
        t = Table(tank(card), carried=dear).fire().roll(6, 4, 1, 1).roll(1)
        assert (t.asked[0], t.prompt.routine) == ("convert", routine)


def test_the_shooter_inflicts_the_heavier_critical_and_then_the_one_with_an_effect():
    for cards, suggested in ((("stunned-crew", "lucky-hit"), "Lucky"), (("engine-fire", "bailed-out"), "Bailed")):
        assert Table(tank("harris")).fire().roll(6, 1, 1, 1).roll(1).draw(*cards).suggested.startswith(suggested)


@pytest.mark.parametrize(("critical", "verb"), [("lucky-hit", "Spend"), ("stunned-crew", "Not now")])
def test_a_critical_is_swapped_if_it_is_heavier_than_the_mean(critical, verb):
    assert Table(blue=tank("schurzen")).hit_with(critical).suggested.startswith(verb)


@pytest.mark.parametrize(("damage", "verb"), [(4, "Spend"), (5, "Not now")])
def test_no_card_is_spent_to_mend_a_doomed_tank(damage, verb):
    assert Table(blue=tank("bigger-hammer", damage=damage)).hit_with("busted-track").suggested.startswith(verb)


def test_the_cheapest_crew_card_is_lost():
    t = Table(blue=tank("boggs", "cunning-driver", "deadly-gunner")).hit_with("injured-crew")
    assert t.suggested == "Cunning Driver"


@pytest.mark.parametrize(
    ("criticals", "suggested"),
    [(["stunned-crew", "engine-fire"], "Repair Engine Fire"), (["engine-fire", "bailed-out"], "Repair Bailed Out")],
)
def test_the_worst_critical_is_repaired(criticals, suggested):
    assert Table(tank(criticals=criticals)).until("repair").suggested == suggested


def test_a_repair_is_routine_only_when_there_is_nothing_else_to_do():
    def routine(*criticals, **figures):
        return Table(tank(criticals=criticals, **figures)).until("repair").prompt.routine

    assert routine("stunned-crew")
    assert not routine("stunned-crew", "jammed-turret") and not routine("stunned-crew", keywords=["blitzkrieg"])


@pytest.mark.parametrize("card", ["storozhenko", "kolobanov"])
def test_a_favour_goes_to_the_first_friend_and_is_routine_if_there_is_only_one(card):
    for friends, routine in (([tank()], True), ([tank(), tank(at=(370, 800, 270))], False)):
        t = Table([tank(card), *friends], phase="movement")
        assert (t.asked[0], t.suggested, t.prompt.routine) == ("friend", "r2", routine)


def test_the_order_of_tied_tanks_is_routine():
    assert Table([tank(), tank()]).prompt.routine
