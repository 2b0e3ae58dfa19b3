"""Reserves (section 8)."""

from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

from tests.core.skirmish.table import Table, tank


def reserving(points, share, placed=0, turn=3, **side):
    tanks = [tank(points=worth, at=... if n < placed else None) for n, worth in enumerate(points)]
    return Table(red=tanks, phase="movement", red_side={"reserves": {"share": share, "turn": turn}} | side)


def held(table):
    return frozenset(tank.id for tank in table.position.platoon(0) if tank.arrives)


def every_choice(table):
    """Each set of tanks that some run of answers holds back."""
    if table.asked[0] != "reserves":
        return {held(table)}
    state = table.state
    found = set()
    for option in state.prompt.options:
        table.state = state
        found |= every_choice(table.say(option.key))
    return found


def by_the_rule(points, share):
    worth = {f"r{n}": value for n, value in enumerate(points, 1)}
    sets = [frozenset(some) for size in range(len(points)) for some in combinations(worth, size)]
    enough = {some for some in sets if sum(map(worth.get, some)) >= Fraction(str(share)) * sum(points)}
    return enough or {some for some in sets if len(some) == len(points) - 1}


@pytest.mark.parametrize("seed", range(25))
def test_the_owner_may_hold_back_just_what_the_rule_allows_and_is_offered_the_least(seed):
    random = Random(seed)
    points = [random.choice([0, 3, 10, 10, 17, 30]) for _ in range(random.randint(1, 4))]
    share = random.choice([0, 0.1, 0.3, 0.5, 0.7, 1])
    allowed = by_the_rule(points, share)
    assert every_choice(reserving(points, share)) == allowed

    def worth(some):
        return sum(points[int(name[1:]) - 1] for name in some)

    assert worth(held(reserving(points, share).until("deploy"))) == min(map(worth, allowed))


def test_a_share_is_exact_where_floating_point_is_not():
    assert frozenset({"r1"}) in every_choice(reserving([7, 93], 0.07))


def test_reinforcements_count_toward_the_share_and_keep_their_own_turn():
    table = reserving([20, 10, 10, 20], 0.5, reinforcements={"r1": 2}).until("deploy")
    assert [tank.arrives for tank in table.position.platoon(0)] == [2, 3, 0, 0]


def test_placed_tanks_are_never_held_back_so_all_the_others_may_be():
    assert every_choice(reserving([30, 10, 10], 0.9, placed=1)) == {frozenset({"r2", "r3"})}


def test_reserves_deploy_at_the_start_of_their_turn():
    table = reserving([10, 20], 0.3, turn=2).pick("Hold back r2").until("move", "r1")
    assert table["r2"].status == "waiting"
    assert table.until("deploy", "r2").position.turn == 2


def test_a_side_with_no_reserves_is_asked_nothing():
    assert Table(red=[tank(at=None, initiative=1), tank(at=None)]).asked == ("deploy", "r1")
