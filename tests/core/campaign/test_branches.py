"""Links for any result, rewards, a mission's own limits, and the factions' part in a new mission."""

import pytest

import hulldown_scenarios
from hulldown_core.campaign import edits
from hulldown_core.campaign.battles import battle_of
from hulldown_core.campaign.chart import Port, chart
from hulldown_core.campaign.chart_layout import places
from hulldown_core.campaign.checks import plan_issues
from hulldown_core.campaign.offers import offers
from hulldown_core.campaign.terms import round_terms
from hulldown_core.documents.blank import blank_campaign, blank_skirmish
from hulldown_core.documents.campaign import ANY_RESULT
from hulldown_core.text import render
from tests.core.campaign.samples import ANA, BO, CATALOG, fields, mission, onward, refit, result, run
from tests.samples import document


def two_missions(game="skirmish", **carry_over):
    """Any result of A leads to B, and costs Us 5. A win for Them gives them 10 as well."""
    first = mission("a", game) | {"any_result": {"to": "b", "story": "On", "extra_points": {"us": -5}}}
    first["links"] = {"them": {"extra_points": {"them": 10}}}
    return fields(first, onward("b", "end", game), game=game, **carry_over)


def side(campaign, place, index):
    return campaign["missions"][place]["scenario"]["sides"][index]


def with_limit(campaign, place, index, limit, **fields):
    own = side(campaign, place, index)
    own |= {"platoon": own["platoon"] | {"limit": limit}} | fields
    return campaign


def limits(now):
    return [now.fielded(roster).limit for roster in now.rosters.values()]


def codes(campaign):
    return [(issue.code, *issue.culprits) for issue in plan_issues(document(campaign), CATALOG)]


@pytest.mark.parametrize(("outcome", "expected"), [("us", [45, 50]), ("draw", [45, 50]), ("them", [45, 60])])
def test_a_branch_changes_the_next_missions_points(outcome, expected):
    now = run(two_missions(), result(1, "a", outcome)).now
    assert (now.mission.id, now.story, limits(now)) == ("b", ["On"], expected)


def test_a_reward_lasts_one_mission_and_players_are_told():
    campaign = two_missions()
    campaign["missions"][1] = onward("b", "b")
    told = [render(line, "en") for line in round_terms(run(campaign, result(1, "a", "them")).now)]
    assert told == ["Us: −5 points from the last result.", "Them: +10 points from the last result."]
    assert limits(run(campaign, result(1, "a", "them"), result(2, "b", "us")).now) == [50, 50]


def test_an_outcome_with_a_target_of_its_own_takes_nothing_from_any_result():
    campaign = two_missions()
    campaign["missions"][0]["links"]["us"] = {"to": "b"}
    now = run(campaign, result(1, "a", "us")).now
    assert (now.story, limits(now)) == ([], [50, 50])


def test_in_the_flick_game_a_branch_gives_command_points_even_to_a_faction_with_no_player():
    campaign = two_missions("flick")
    side(campaign, 1, 0)["command_points"] = 2
    ana = {"id": "ana", "name": "Ana", "faction": "us"}
    now = run(campaign, result(1, "a", "them", ana={"score": 0}), players=[ana]).now
    assert [side.command_points for side in battle_of(now, ("ana",)).scenario.sides] == [0, 10]


def test_one_link_for_any_result_is_a_whole_plan_and_one_arrow():
    campaign = document(two_missions())
    assert plan_issues(campaign, CATALOG) == []
    drawn = chart(campaign, places(campaign), {})
    assert Port("a", ANY_RESULT) in drawn.ports and Port("b", ANY_RESULT) not in drawn.ports
    texts = [render(label.text, "en") for label in drawn.labels]
    assert sum("−5" in text for text in texts) == 2 and sum("+10" in text for text in texts) == 1
    cut = edits.without(campaign, campaign.nodes["b"])
    assert "leads-nowhere" in [issue.code for issue in plan_issues(cut, CATALOG)]


def test_a_missions_limit_replaces_the_budget_only_if_it_says_so():
    ignored = with_limit(two_missions(), 1, 0, 30)
    assert limits(run(ignored, result(1, "a", "us")).now) == [45, 50]
    assert codes(ignored) == [("limit-not-used", "b")]

    kept = with_limit(two_missions(), 1, 0, 30, keeps_limit=True)
    assert limits(run(kept, result(1, "a", "us")).now) == [25, 50]
    assert codes(kept) == []


def test_a_penalty_or_a_limit_that_buys_no_tank_is_reported():
    campaign = two_missions()
    campaign["missions"][0]["links"]["them"]["extra_points"] = {"them": -49}
    assert codes(campaign) == [("budget-too-small", "b")]
    assert codes(with_limit(two_missions(), 0, 1, 1, keeps_limit=True)) == [("budget-too-small", "a")]


def test_points_that_cannot_be_spent_are_reported():
    campaign = two_missions()
    side(campaign, 1, 1)["brings_own"] = False
    campaign["missions"][1]["extra_points"] = {"them": 5}
    campaign["missions"][1]["links"]["us"]["extra_points"] = {"us": 5}
    assert codes(campaign) == [("points-not-used", "a"), ("points-not-used", "b"), ("points-not-used", "b")]


def test_under_a_low_limit_a_tank_stays_at_home_and_keeps_what_it_has():
    campaign = with_limit(two_missions(survival_experience=1), 1, 0, 30, keeps_limit=True)
    campaign["missions"][1]["links"]["us"]["to"] = "a"
    boggs, plain = (tank["id"] for tank in ANA["platoon"]["tanks"])
    first = result(1, "a", "us")
    now = run(campaign, first).now
    assert [issue.code for issue in now.faults(now.rosters["ana"])] == ["over-limit"]

    stays = refit(2, "ana", ANA["platoon"]) | {"at_home": [boggs]}
    now = run(campaign, first, stays).now
    fielded = battle_of(now, ("ana", "bo")).scenario.platoons[0]
    assert ([tank.id for tank in fielded.tanks], fielded.limit) == ([f"ana.{plain}"], 25)

    after = run(campaign, first, stays, result(2, "b", "us")).now.rosters["ana"]
    assert (after.experience, after.at_home) == ({boggs: 1, plain: 2}, frozenset())
    assert run(campaign, first, stays | {"at_home": [boggs, plain]}).steps[-1].objection


def test_reserves_hold_for_a_roster():
    campaign = two_missions()
    side(campaign, 0, 0)["reserves"] = {"share": 0.3, "turn": 2}
    assert battle_of(run(campaign).now, ("ana", "bo")).scenario.sides[0].reserves.turn == 2


def test_a_lone_player_needs_a_sample_to_face():
    campaign = two_missions()
    side(campaign, 1, 1)["platoon"] = {"nation": "germany"}
    assert codes(campaign | {"run": {"players": [ANA]}}) == [("no-sample", "b")]
    assert "no-sample" not in [code for code, *_ in codes(campaign | {"run": {"players": [ANA, BO]}})]


def kursk():
    factions = [
        {"id": "red", "name": "Soviets", "nation": "ussr"},
        {"id": "blue", "name": "Germans", "nation": "germany"},
    ]
    return blank_campaign("skirmish").changed(factions=factions, carry_over={"budget": 70})


def cast(campaign):
    return [(side.name, side.platoon.nation) for side in campaign.missions[0].scenario.sides]


@pytest.mark.parametrize("scenario", [blank_skirmish(), hulldown_scenarios.example("barkmanns-corner")])
def test_a_new_mission_takes_the_factions_their_nations_and_the_budget(scenario):
    campaign = edits.with_new_mission(kursk(), scenario, CATALOG)
    assert cast(campaign) == [("Soviets", "ussr"), ("Germans", "germany")]
    soviets, germans = campaign.platoons
    assert {CATALOG.tank(tank.type).nation for tank in soviets.tanks} <= {"ussr"}
    assert [germans.tanks] == [platoon.tanks for platoon in scenario.platoons if platoon.nation == "germany"]
    assert (soviets.limit, germans.limit) == (70, 70)


def test_a_mission_with_uneven_limits_keeps_them():
    scenario = blank_skirmish()
    scenario = scenario.with_side(scenario.sides[0].changed(platoon={"nation": "usa", "limit": 90}))
    sides = edits.with_new_mission(kursk(), scenario, CATALOG).missions[0].scenario.sides
    assert [(side.keeps_limit, side.platoon.limit) for side in sides] == [(True, 90), (True, 50)]


def test_missions_follow_a_faction_and_a_swap_trades_only_the_roles():
    campaign = edits.with_new_mission(kursk(), blank_skirmish(), CATALOG)
    campaign = edits.with_faction(campaign, campaign.factions[0].changed(name="Guards", nation="britain"))
    swapped = edits.with_sides_rotated(campaign, campaign.missions[0])
    assert cast(campaign) == cast(swapped) == [("Guards", "britain"), ("Germans", "germany")]
    assert [side.role for side in swapped.missions[0].scenario.sides] == ["defender", "attacker"]


def test_a_sample_of_another_nation_is_reported_and_one_click_mends_it():
    campaign = edits.with_new_mission(kursk(), hulldown_scenarios.example("barkmanns-corner"), CATALOG)
    campaign = edits.with_faction(campaign, campaign.factions[0].changed(nation="britain"))
    (offer,) = offers(campaign, campaign.missions[0], CATALOG)
    mended = offer.mend(campaign, campaign.missions[0])
    assert {CATALOG.tank(tank.type).nation for tank in mended.platoons[0].tanks} == {"britain"}
    assert not list(offers(mended, mended.missions[0], CATALOG))
