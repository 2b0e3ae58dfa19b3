"""The forecast of a shot (5.9 to 5.11) against sums done by hand."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from hulldown_core.skirmish.forecast import forecast
from hulldown_core.skirmish.pools import aim
from tests.core.skirmish.table import Table, tank

MISS, HIT, CRITICAL = Fraction(3, 6), Fraction(2, 6), Fraction(1, 6)


def damage(*cards, deck, attack=1, defence=0, target=(), discarded=0):
    """With no re-roll. The deck is given by its cards' damage, and the last few may be discards."""
    criticals = [{"id": f"c{n}", "name": "Dent", "copies": 1, "damage": dealt} for n, dealt in enumerate(deck)]
    shooter = tank(*cards, attack=attack, speed=1, keywords=["gung-ho"])
    t = Table(shooter, tank(*target, defence=defence), carried={"criticals": criticals})
    kept = len(deck) - discarded
    position = t.position.changed(deck=t.position.deck[:kept], discards=t.position.deck[kept:])
    return forecast(aim(position, t["r1"], t["b1"])).damage


def one_die(critical):
    """From the chance of each damage, above 1, that a critical deals."""
    return {0: MISS, 1: HIT} | {dealt: CRITICAL * chance for dealt, chance in critical.items()}


@pytest.mark.parametrize(("discarded", "critical"), [(1, {2: 1}), (2, {2: Fraction(1, 2), 3: Fraction(1, 2)})])
def test_the_discards_are_drawn_from_only_when_the_deck_is_empty(discarded, critical):
    assert damage(deck=(2, 3), discarded=discarded) == one_die(critical)


def test_of_a_hit_and_a_critical_a_six_takes_the_critical_and_a_four_or_five_the_hit():
    no_save, four_or_five = Fraction(3, 6), Fraction(2, 6)
    lone_critical = 2 * CRITICAL * (MISS * no_save + HIT * four_or_five) + CRITICAL**2 * (1 - no_save)
    assert damage(deck=(5,), attack=2, defence=1)[5] == lone_critical


def test_with_no_card_left_a_critical_is_one_damage():
    assert damage(deck=(5,), attack=2)[5 + 1] == 2 * HIT * CRITICAL + CRITICAL**2


def test_the_shooter_keeps_the_heavier_of_two_cards():
    assert damage("harris", deck=(2, 3, 4)) == one_die({3: Fraction(1, 3), 4: Fraction(2, 3)})
    assert damage("harris", deck=(2,)) == one_die({2: 1})


def test_the_card_that_the_shooter_passes_over_can_be_the_next_critical():
    assert damage("harris", deck=(3, 5), attack=2)[3 + 5] == CRITICAL**2


def test_only_a_shots_first_critical_is_picked_from_two():
    # The first is the 5 or the 4, and the second is the card left in the deck.
    chances = damage("harris", deck=(3, 4, 5), attack=2)
    assert (chances[5 + 3], chances[5 + 4]) == (CRITICAL**2 / 3, CRITICAL**2 * 2 / 3)


def test_the_target_swaps_only_a_card_heavier_than_the_mean():
    assert damage(deck=(2, 3, 4), target=["schurzen"]) == one_die({2: Fraction(1, 2), 3: Fraction(1, 2)})


def test_the_target_swaps_once_and_takes_what_comes():
    assert damage(deck=(2, 5, 5), target=["schurzen"]) == one_die({2: Fraction(2, 3), 5: Fraction(1, 3)})


def test_concrete_armour_cancels_one_critical_and_no_hit():
    assert damage(deck=(5,), attack=2, target=["concrete-armour"]) == {
        0: MISS**2 + 2 * MISS * CRITICAL,
        1: 2 * HIT * (MISS + CRITICAL),
        2: HIT**2,
        5: CRITICAL**2,
    }


def test_tungsten_shot_scores_nothing_with_two_ones():
    ways = Counter()
    for faces in product(range(1, 7), repeat=3):
        ways[0 if faces.count(1) >= 2 else sum(face >= 4 for face in faces)] += 1
    assert damage("tungsten-shot", deck=(1,), attack=2) == {dealt: Fraction(n, 6**3) for dealt, n in ways.items()}
