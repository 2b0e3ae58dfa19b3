"""What a run says of its past: standings, service records, impossible kills and changed rules."""

import pytest

from hulldown_core.campaign.history import history, spliced
from hulldown_core.campaign.kills import kill_queries
from hulldown_core.campaign.round_plans import stored
from hulldown_core.campaign.rule_changes import rule_changes
from hulldown_core.campaign.service_records import battle_record, service_records
from hulldown_core.campaign.standings import standings
from hulldown_core.documents.run import GameResult
from hulldown_core.text import render
from tests.core.campaign.samples import ANA, BO, CATALOG, army, fields, onward, refit, result, run

LOST = {"lost": True}
FOUR = [ANA, BO, ANA | {"id": "cy", "name": "Cy"}, BO | {"id": "di", "name": "Di"}]


def english(lines):
    return [render(line, "en") for line in lines]


def places(past):
    return [(line.place, line.roster.player.id) for line in standings(past.now)]


def test_level_players_share_a_place_until_kills_part_them():
    first = result(1, "a", "us", ana={}, bo={})
    assert places(run(fields(), first, result(1, "a", "us", cy={}, di={}), players=FOUR)) == [
        (1, "ana"),
        (1, "cy"),
        (3, "bo"),
        (3, "di"),
    ]
    killed = result(1, "a", "us", cy={"t1": {"kills": 1}}, di={"t1": LOST})
    assert places(run(fields(), first, killed, players=FOUR))[:2] == [(1, "cy"), (2, "ana")]


def test_stronger_opponents_break_a_tie_before_kills():
    games = [
        result(1, "a", "us", ana={"t1": {"kills": 2}}, bo={}),
        result(1, "a", "us", cy={}, di={}),
        result(2, "a", "them", ed={}, di={}),
    ]
    past = run(fields(onward("a", "a")), *games, players=[*FOUR, ANA | {"id": "ed"}])
    # Ana, Cy and Di have a win each. Cy beat Di, who has 3; Di met Cy and Ed, with 3 and 0; Ana beat Bo, with 0.
    assert places(past)[:3] == [(1, "cy"), (1, "di"), (3, "ana")]


def test_a_service_record_has_battles_kills_and_fate():
    entries = [
        result(1, "a", "us", ana={"t1": {"kills": 1}, "t2": {"kills": 1}}, bo={}),
        result(2, "b", "them", ana={"t1": {"kills": 1, "lost": True}}, bo={}),
        refit(3, "ana", {"nation": "usa", "tanks": [{"id": "t2", "type": "m10"}]}),
    ]
    past = run(fields(tanks_stay_lost=True, growth=5), *entries)
    records = service_records(past, "ana")
    assert [(one.entry.type, one.battles, one.kills, render(one.fate, "en")) for one in records] == [
        ("m10", 0, 0, "In service"),
        ("sherman-75", 2, 2, "Lost in round 2"),
        ("sherman-75", 2, 1, "Retired in round 3"),
    ]
    lines = battle_record(past, "ana")
    assert [(line.round, line.opponents, render(line.result, "en"), line.points, line.budget) for line in lines] == [
        (1, ["Bo"], "Victory", 3, 50),
        (2, ["Bo"], "Defeat", 0, 42),  # 55, less half of 26
    ]


def test_a_tank_at_home_fights_no_battle_and_one_that_returns_was_only_knocked_out():
    home = refit(1, "ana", army(["sherman-75"], ["sherman-75"])) | {"at_home": ["t2"]}
    records = service_records(run(fields(), home, result(1, "a", "them", ana={"t1": LOST}, bo={})), "ana")
    assert [(one.battles, render(one.fate, "en")) for one in records] == [
        (1, "In service; knocked out 1 time"),
        (0, "In service"),
    ]


def test_the_battle_record_tells_a_bye_from_an_absence():
    players = [*FOUR[:3], FOUR[3] | {"absent": [1]}]
    past = run(fields(), result(1, "a", "us"), players=players)
    assert [render(battle_record(past, name)[0].result, "en") for name in ("cy", "di")] == ["Bye", "Away"]


@pytest.mark.parametrize(
    ("seats", "queries"),
    [
        ({"ana": {"t1": {"kills": 1}}, "bo": {"t2": LOST}}, []),
        ({"ana": {}, "bo": {"t2": LOST}}, []),  # it may have burnt
        (
            {"ana": {"t1": {"kills": 1}, "t2": {"kills": 1}}, "bo": {"t2": LOST}},
            ["Ana has 2 kills, but the other side lost 1 tank."],
        ),
        ({"ana": {"t1": {"kills": 1}}}, []),
        ({"ana": {"t1": {"kills": 9}}}, ["Ana has 9 kills, but the other side can have lost at most 2 tanks."]),
    ],
)
def test_more_kills_than_the_enemy_lost_are_queried(seats, queries):
    now = run(fields(), players=[ANA, BO][: len(seats)]).now
    assert english(kill_queries(now, GameResult.validated(result(1, "a", "us", **seats)))) == queries


def test_a_mission_with_other_house_rules_announces_them():
    campaign = fields()
    campaign["missions"][0]["scenario"]["rules"] = {"deployment": "interleaved", "max_defence_dice": 5}
    campaign["missions"][1]["scenario"]["rules"] = {"max_defence_dice": 4}
    assert rule_changes(run(campaign).now) == []
    assert english(rule_changes(run(campaign, result(1, "a", "us")).now)) == [
        "New this round: A tank rolls at most 4 defence dice.",
        "No longer in force: Both sides deploy in one order of initiative.",
    ]


def test_rules_that_the_organiser_changes_between_rounds_are_announced_for_one_round():
    def after(past, entry):
        return history(stored(past, spliced(past.now.campaign, slice(9, 9), entry), CATALOG), CATALOG)

    campaign = after(run(fields(onward("a", "a", "flick"), game="flick")), result(1, "a", "us")).now.campaign
    assert rule_changes(history(campaign, CATALOG).now) == []
    (mission,) = campaign.missions
    mission = mission.changed(scenario=mission.scenario.changed(rules={"called_shots": True}))
    past = history(campaign.with_node(mission).changed(carry_over={"win": 2}), CATALOG)
    assert [line[:31] for line in english(rule_changes(past.now))] == [
        "New this round: Called shots: a",
        "New this round: Campaign points",
    ]
    assert rule_changes(after(past, result(2, "a", "us")).now) == []
