"""When a verdict is doubted, from tallies that are made up."""

from collections import Counter

import pytest

import hulldown_scenarios
from hulldown_core.bots.players import BotPlayer
from hulldown_core.checks import check
from hulldown_core.lab.doubts import game_doubts, issue_doubts
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.second_opinion import second_opinion
from hulldown_core.lab.verdict import judge
from hulldown_core.simulation.games import Match
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import render
from tests.samples import document, raw, slab, tally_of

CATALOG = hulldown_scenarios.catalog()


def fight(**fields):
    scenario = raw("skirmish") | {"mission": {"type": "annihilation"}} | fields
    for side in scenario["sides"]:
        for tank in side["platoon"]["tanks"]:
            tank["cards"] = []
    return scenario


def rota_of(scenario):
    return Match(scenario, CATALOG, [BotPlayer()] * len(scenario.sides)).rota


def doubts_of(fields, results=None, **counts):
    """Each code, with whether it keeps the mission from being called fair."""
    scenario = document(fields) if isinstance(fields, dict) else fields
    tally = Tally(Counter(results or {0: 500, 1: 500}), **{name: Counter(count) for name, count in counts.items()})
    doubts = game_doubts(scenario, rota_of(scenario), tally)
    assert judge(scenario, tally).kind == "fair"
    return {doubt.code: judge(scenario, tally, [doubt]).kind != "fair" for doubt in doubts}


def test_an_even_fight_has_no_doubts():
    assert doubts_of(fight()) == {}


@pytest.mark.parametrize(
    ("opened", "expected"),
    [
        ({(0, 0): 270, (0, 1): 230, (1, 0): 230, (1, 1): 270}, {}),
        ({(0, 0): 335, (0, 1): 165, (1, 0): 165, (1, 1): 335}, {"roll-off": False}),
        ({(0, 0): 450, (0, 1): 50, (1, 0): 50, (1, 1): 450}, {"roll-off": True}),
        ({(0, 0): 50, (0, 1): 450, (1, 0): 450, (1, 1): 50}, {"roll-off": True}),
        ({(0, 0): 500, (0, 1): 500}, {}),
    ],
)
@pytest.mark.parametrize("scenario", [fight(), raw("flick")])
def test_the_opening_die(scenario, opened, expected):
    assert doubts_of(scenario, opened=opened) == expected


def test_among_four_the_opening_die_is_held_against_a_quarter():
    opened = {(opener, winner): 130 if opener == winner else 40 for opener in range(4) for winner in range(4)}
    scenario = hulldown_scenarios.example("four-corners")
    assert doubts_of(scenario, dict.fromkeys(range(4), 250), opened=opened) == {"roll-off": True}


@pytest.mark.parametrize(("stalled", "expected"), [(50, {}), (120, {"stalemates": False}), (300, {"stalemates": True})])
def test_stalemates(stalled, expected):
    assert doubts_of(fight(), endings={"stalemate": stalled}) == expected


@pytest.mark.parametrize(
    ("mission", "endings", "expected"),
    [
        ("king-of-the-hill", {"objective": 600}, {}),
        ("king-of-the-hill", {"objective": 30, "annihilation": 970}, {"goal-seldom-met": True}),
        ("free-for-all", {"objective": 30, "turn-limit": 900}, {"goal-seldom-met": False}),
        ("no-retreat", {"annihilation": 400, "turn-limit": 600}, {"goal-seldom-met": True}),
    ],
)
def test_the_goal_of_a_type_of_mission(mission, endings, expected):
    assert doubts_of(fight(mission={"type": mission}), endings=endings) == expected


def test_a_flag_that_nobody_carries_home():
    scenario = hulldown_scenarios.example("flags-at-teatime")
    results = dict.fromkeys(set(scenario.teams), 100)
    assert doubts_of(scenario, results, endings={"annihilation": 200}) == {"goal-seldom-met": True}


@pytest.mark.parametrize(
    ("achieved", "expected"),
    [
        ({(0, 0): 400, (1, 0): 300}, {}),
        ({(0, 0): 10, (1, 0): 300}, {"goal-seldom-met": True}),
        ({(0, 0): 400}, {"goal-seldom-met": False}),
    ],
)
def test_a_side_that_wins_but_never_by_its_own_goal(achieved, expected):
    assert doubts_of(raw("verdicts/half-out"), achieved=achieved) == expected


@pytest.mark.parametrize(("points", "overturns"), [(1, False), (12, True)])
@pytest.mark.parametrize(
    ("code", "ability"),
    [("card-unused", {"effects": [{"type": "pivot", "spend": True}]}), ("not-simulated", {"text": "Bleats."})],
)
def test_a_card_that_plays_no_part_counts_by_its_price(code, ability, points, overturns):
    scenario = fight(catalog={"cards": [{"id": "goat", "name": "Goat", "slot": "engine", "points": points} | ability]})
    scenario["sides"][0]["platoon"]["tanks"][0]["cards"] = ["goat"]
    assert doubts_of(scenario) == {code: overturns}
    assert "card-unused" not in doubts_of(scenario, cards_used={"goat": 1})


@pytest.mark.slow
def test_games_count_the_cards_that_were_used_and_no_others():
    always, never = (
        {"type": "reroll", "dice": 6, "pool": "attack", "when": when} for when in ([], ["moved", "stationary"])
    )
    cards = [
        {"id": name, "name": name, "slot": "equipment", "points": 0, "effects": [effect]}
        for name, effect in (("always", always), ("never", never))
    ]
    scenario = fight(catalog={"cards": cards})
    for side in scenario["sides"]:
        side["platoon"]["tanks"][0]["cards"] = ["always", "never"]
    match = Match(document(scenario), CATALOG, [BotPlayer()] * 2)
    assert list(tally_of(match, 3, 0, Workers(0)).cards_used) == ["always"]


def test_special_rules_could_do_anything():
    assert doubts_of(fight(mission={"type": "annihilation", "special_rules": "Fog"})) == {"not-simulated": True}


def test_a_crowded_table_is_one_doubt_that_overturns_nothing():
    terrain = [slab(f"hut-{n}", 300 + 30 * n, 400, 320 + 30 * n, 420, kind="building") for n in range(3)]
    (doubt,) = issue_doubts(check(document(fight(terrain=terrain)), CATALOG))
    assert not doubt.overturns and render(doubt.message, "en").endswith("There are 2 more like it.")


class ExpertsThatWin(Experiment):
    """The first side's expert wins so many games in four, and the second's, half."""

    def __init__(self, quarters):
        super().__init__(CATALOG, [BotPlayer()] * 2, 1000, 0, Workers(0))
        self.quarters = quarters

    def play(self, orders, stage):
        tallies = []
        for rota, numbers in orders:
            quarters = self.quarters if rota.mixes[0][0].skill == "expert" else 2
            tallies.append(Tally(Counter(int(number % 4 >= quarters) for number in numbers)))
        return tallies


@pytest.mark.parametrize(("quarters", "share", "disagrees"), [(4, 500, True), (2, 500, False), (3, 80, True)])
def test_an_expert_that_does_far_better_casts_doubt(quarters, share, disagrees):
    scenario = document(fight())
    tally = Tally(Counter({0: share, 1: 1000 - share}))
    doubts = second_opinion(scenario, rota_of(scenario), tally, ExpertsThatWin(quarters))
    assert [(doubt.code, doubt.overturns) for doubt in doubts] == [("expert-disagrees", True)] * disagrees
