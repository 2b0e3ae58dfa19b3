"""Flick missions whose true results follow from the rules, played by `standard`."""

from collections import Counter
from functools import cache

import pytest

import hulldown_scenarios
from hulldown_core.bots.flick.firefight import chance_to_win_exchange
from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.tactics import tactics_for
from hulldown_core.geometry import Pose
from hulldown_core.simulation.games import Match, play
from tests.samples import document, slab

CATALOG = hulldown_scenarios.catalog()
RED, BLUE = 0, 1
WALL = slab("wall", 0, 300, 560, 340, mass=None)  # the way round it is at the far east


def side(name, *spots, heading, **fields):
    tanks = [{"id": f"{name}-{n}", "x": x, "y": y, "heading": heading} for n, (x, y) in enumerate(spots, 1)]
    return {"id": name, "tanks": tanks} | fields


def red(*spots, **fields):
    return side("red", *spots, heading=90, **fields)


def blue(*spots, **fields):
    return side("blue", *spots, heading=270, **fields)


def mission(rules, *sides, scenery=()):
    header = {"format": "hulldown-scenario", "version": 1, "game": "flick", "table": {"width": 700, "depth": 700}}
    return document(header | {"mission": rules, "sides": sides, "scenery": scenery})


def results(scenario, games, hand="regular", first=None, on_answer=None):
    players = [BotPlayer(hand=hand)] * len(scenario.sides)
    match = Match(scenario, CATALOG, [first or players[0], *players[1:]])
    start = match.start()[0]
    return Counter(play(match, start, str(seed), lambda: None, on_answer).result for seed in range(games))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "conditions"),
    [
        ({"type": "custom"}, [{"type": "survive", "turns": 5}]),
        ({"type": "custom"}, [{"type": "protect", "tank": "red-2", "turns": 5}]),
        ({"type": "last-tank", "round_limit": 5}, []),
    ],
    ids=["survive", "protect", "more tanks at the limit"],
)
def test_a_side_that_wins_by_staying_hidden_always_wins(rules, conditions):
    """Blue needs five moves to get round the wall, so it has no shot unless Red comes out."""
    scenario = mission(rules, red((100, 250), (180, 250), conditions=conditions), blue((60, 640)), scenery=[WALL])
    assert results(scenario, 12) == {RED: 12}


@pytest.mark.slow
def test_a_tank_waits_in_the_zone_for_the_second():
    rules = {"type": "custom", "round_limit": 4, "zones": [slab("yard", 0, 180, 300, 290)]}
    reach = [{"type": "reach", "zone": "yard", "tanks": 2}]
    rivals = blue((60, 640), (140, 640), (220, 640))
    assert results(mission(rules, red((100, 120), (200, 60), conditions=reach), rivals, scenery=[WALL]), 12) == {
        RED: 12
    }


@pytest.mark.slow
def test_a_side_that_would_lose_the_race_shoots_the_runner():
    """Red is home in four moves, and Blue would need six. Blue can only win by shooting, from where it is."""
    zones = [slab("north", 0, 600, 700, 700), slab("south", 0, 0, 700, 60)]
    runner = red((350, 250), conditions=[{"type": "reach", "zone": "north"}])
    guard = blue((420, 640), conditions=[{"type": "reach", "zone": "south"}])
    assert results(mission({"type": "custom", "zones": zones}, runner, guard), 30, "perfect")[BLUE] >= 10


@pytest.mark.slow
def test_a_race_goes_to_the_nearer_tank_and_a_level_one_is_drawn():
    rules = {"type": "obstacle-race", "zones": [slab("goal", 0, 600, 700, 700)]}
    level = [side(name, (x, 250), heading=90) for name, x in (("red", 200), ("blue", 500))]
    assert results(mission(rules, *level), 6) == {"draw": 6}
    assert results(mission(rules, red((200, 450)), level[1]), 6) == {RED: 6}


@pytest.mark.slow
def test_one_object_at_point_blank_is_hit_as_often_as_the_dice_allow():
    cork = slab("cork", 330, 180, 370, 200, mass=3)
    gallery = mission({"type": "shooting-gallery", "action_limit": 2}, red((350, 100)), scenery=[cork])
    assert results(gallery, 300)[RED] / 300 == pytest.approx(1 - (5 / 12) ** 2, abs=0.06)


@pytest.mark.slow
def test_an_unguarded_flag_is_carried_home():
    home, away = [[0, 0], [700, 0], [700, 100], [0, 100]], [[0, 200], [300, 200], [300, 290], [0, 290]]
    raider = red((150, 140), territory=home, flag={"x": 40, "y": 40})
    absent = blue((60, 640), territory=away, flag={"x": 150, "y": 250})
    sealed = slab("wall", 0, 300, 700, 340, mass=None)
    assert results(mission({"type": "capture-the-flag"}, raider, absent, scenery=[sealed]), 4) == {RED: 4}


def test_the_tactic_of_never_moving_never_moves():
    scenario = mission({"type": "last-tank", "round_limit": 3}, red((100, 100)), blue((60, 640)), scenery=[WALL])
    (still,) = [tactic.player for tactic in tactics_for(scenario, RED, BotPlayer()) if tactic.id == "still"]
    answers = []
    results(scenario, 1, first=still, on_answer=answers.append)
    assert answers.count("stay") == 3 and all(pose.y > 340 for pose in answers if isinstance(pose, Pose))


@pytest.mark.parametrize("margin", [-0.5, 1.5, -100, 100])
def test_the_chance_of_winning_an_exchange_against_the_clock(margin):
    @cache
    def on_our_turn(kills, losses, rounds):
        if not rounds:
            return 0.0
        return 0.3 * on_their_turn(kills + 1, losses, rounds) + 0.7 * on_their_turn(kills, losses, rounds)

    def on_their_turn(kills, losses, rounds):
        if kills == 3:
            return 1.0
        return 0.2 * as_the_round_ends(kills, losses + 1, rounds) + 0.8 * as_the_round_ends(kills, losses, rounds)

    def as_the_round_ends(kills, losses, rounds):
        if losses == 2:
            return 0.0
        return 0.1 * (margin + kills - losses > 0) + 0.9 * on_our_turn(kills, losses, rounds - 1)

    assert chance_to_win_exchange(0.3, 0.2, 3, 2, 0.1, margin) == pytest.approx(on_our_turn(0, 0, 100))
