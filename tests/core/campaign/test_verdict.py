"""The verdict on a campaign, its causes, its handicaps, and the rosters that its missions are tested with."""

import pytest

from hulldown_core.bots.players import BotPlayer
from hulldown_core.campaign.edits import scenario_of
from hulldown_core.lab.campaign_balance import balance_campaign
from hulldown_core.lab.campaign_causes import explain_campaign
from hulldown_core.lab.campaign_examination import examine_campaign
from hulldown_core.lab.campaigns import CampaignExperiment
from hulldown_core.lab.force_ladders import force_ladders
from hulldown_core.lab.handicaps import campaign_ladders, mission_ladder, on_top_of_the_budget, with_tried
from hulldown_core.lab.mission_rosters import MissionRosters
from hulldown_core.lab.verdict import Doubt
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import msg, render
from tests.core.campaign.samples import ANA, BO, CATALOG, army, fields, made_up, mission, onward, refit, result, run
from tests.core.test_lab import many_games
from tests.samples import document

EVEN = {"us": 200, "them": 200}


def experiment(runs):
    return CampaignExperiment(CATALOG, [BotPlayer()] * 2, runs, 0, Workers(0))


def with_winners(*missions):
    return fields(*missions) | {"endings": [{"id": "ours", "winner": "us"}, {"id": "theirs", "winner": "them"}]}


def test_shares_are_of_the_decided_runs_and_a_grave_doubt_withholds_fair():
    findings = made_up(document(fields()), {"us": 150, "them": 150, "draw": 100})
    assert render(findings.judgement.words, "en") == "Fair: Us 50%, Them 50% of the wins; 25% of campaigns undecided."
    assert render(findings.teams()[0].words, "en") == "Us 50% (44 to 56)."
    assert findings._replace(doubts=[Doubt("unfinished", msg("Failed"), True)]).judgement.kind == "unclear"
    assert made_up(document(fields()), {"us": 10, "them": 10, "draw": 80}).judgement.kind == "undecided"


def causes(campaign, victors, **missions):
    explanation = explain_campaign(made_up(document(campaign), victors, **missions))
    return {cause.key: round(cause.points, 3) for cause in explanation.causes}


def test_why_blames_the_chart_when_one_faction_must_win_twice():
    twice = with_winners(mission("a", us="b", them="theirs"), mission("b", us="ours", them="theirs"))
    found = causes(twice, {"us": 100, "them": 300}, a=EVEN, b={"us": 100, "them": 100})
    assert found == {"chart": -0.25, "mission:a": 0, "mission:b": 0, "carry-over": 0}


def test_why_blames_only_the_lopsided_mission_that_matters():
    finale = with_winners(onward("a", "b"), mission("b", us="ours", them="theirs"))
    found = causes(finale, {"us": 320, "them": 80}, a={"us": 40, "them": 360}, b={"us": 320, "them": 80})
    assert found == {"chart": 0, "mission:a": 0, "mission:b": 0.3, "carry-over": 0}


def test_each_kind_of_handicap_goes_where_players_meet_it():
    campaign = document(fields())
    here = mission_ladder(campaign, campaign.missions[1], "them", CATALOG)[0].apply(campaign)
    everywhere, reward = (ladder[1].apply(campaign) for ladder in campaign_ladders(campaign, "them", campaign.missions))
    assert [each.extra_points for each in here.missions] == [{}, {"them": 2}, {}, {}]
    assert [each.extra_points for each in everywhere.missions] == [{"them": 2}] * 4
    assert reward.missions[0].link("us").extra_points == {"them": 4}
    assert here.platoons == everywhere.platoons == reward.platoons == campaign.platoons

    flick = document(fields(game="flick"))
    helped = mission_ladder(flick, flick.missions[0], "them", CATALOG)[1].apply(flick)
    assert [side.command_points for side in helped.missions[0].scenario.sides] == [0, 2]


def test_a_mission_that_lends_its_tanks_lends_more():
    lends = onward("a", "end")
    lends["scenario"]["sides"] = [side | {"brings_own": False} for side in lends["scenario"]["sides"]]
    campaign = document(fields(lends))
    helped = mission_ladder(campaign, campaign.missions[0], "them", CATALOG)[-1].apply(campaign)
    assert helped.platoons[0] == campaign.platoons[0] and not helped.missions[0].extra_points
    assert len(helped.platoons[1].tanks) > len(campaign.platoons[1].tanks)


def fielded(campaign, mission_id, edit=lambda scenario: scenario):
    scenario = edit(scenario_of(campaign, campaign.nodes[mission_id]))
    return MissionRosters(campaign, mission_id, CATALOG).fielding(Workers(0))(scenario, CATALOG)


def types(scenario):
    return [[entry.type for entry in platoon.tanks] for platoon in scenario.platoons]


def test_a_run_under_way_is_tested_with_its_own_rosters_now_and_in_the_past():
    refits = refit(2, "ana", army(["m10"])), refit(2, "bo", army(["puma"], nation="germany"))
    campaign = run(fields(), result(1, "a", "us"), *refits, players=(ANA, BO)).now.campaign
    assert [types(each) for each in fielded(campaign, "b")] == [[["m10"], ["puma"]]]
    assert [types(each) for each in fielded(campaign, "a")] == [[["sherman-75"] * 2, ["panther", "panzer-iv"]]]


def test_rosters_refit_for_a_limit_that_is_being_tried():
    def with_low_limit(scenario):
        side = scenario.sides[1]
        return scenario.with_side(side.changed(keeps_limit=True, platoon=side.platoon.changed(limit=35)))

    (scenario,) = fielded(run(fields()).now.campaign, "a", with_low_limit)
    assert types(scenario) == [["sherman-75"] * 2, ["panther"]]


def test_a_missions_own_handicap_goes_on_top_of_the_budget_and_is_played_as_it_is_applied():
    campaign = run(fields(budget=70)).now.campaign
    first = campaign.missions[0]
    scenario = scenario_of(campaign, first)
    rung = next(force_ladders(scenario, 1, CATALOG))[8]
    extra = rung.scenario.platoons[1].limit - scenario.platoons[1].limit
    change = on_top_of_the_budget(scenario, rung)
    applied = with_tried(campaign, first, change.scenario, CATALOG)
    assert applied.missions[0].extra_points == {"them": extra} and f"{extra} more points" in render(change.words, "en")
    (tried,), (played,) = fielded(campaign, "a", lambda _: change.scenario), fielded(applied, "a")
    assert tried.platoons[1].limit == played.platoons[1].limit == 70 + extra


@pytest.mark.slow
def test_a_later_mission_gets_the_budget_that_has_grown_and_not_its_samples():
    later = onward("b", "end") | {"extra_points": {"them": -30}}
    scenarios = fielded(document(fields(onward("a", "b"), later, budget=20, growth=60)), "b")
    points = [[platoon.points(CATALOG) for platoon in scenario.platoons] for scenario in scenarios]
    assert all(72 <= ours <= 80 and 45 <= theirs <= 50 for ours, theirs in points)
    assert len({str(types(scenario)) for scenario in scenarios}) > 10


@pytest.mark.slow
def test_a_campaign_that_leads_nowhere_is_in_doubt():
    findings = examine_campaign(document(fields(mission("a"), budget=20)), experiment(2))
    assert {"leads-nowhere", "unfinished"} <= {doubt.code for doubt in findings.doubts if doubt.overturns}


@pytest.mark.slow
@many_games
def test_balance_it_takes_back_most_of_a_gift_and_confirms_that():
    gift = mission("a", us="ours", them="theirs", draw="ours") | {"extra_points": {"us": 30}}
    campaign = document(with_winners(gift))
    remedy = balance_campaign(campaign, experiment(80))
    assert remedy.before.judgement.kind == "lopsided" and abs(remedy.after.shares[0].share - 0.5) < 0.2
    balanced = remedy.applied_to(campaign)
    assert 15 <= balanced.missions[0].extra_points["them"] <= 45 and balanced.platoons == campaign.platoons
    assert balanced == remedy.after.campaign
