"""Missions whose true verdict is known from their rules (model-labelled), and the forces that are played."""

from collections import Counter

import pytest

import hulldown_scenarios
from hulldown_core.bots.players import BotPlayer
from hulldown_core.bots.tactics import plain_tactics
from hulldown_core.checks import check
from hulldown_core.lab.examination import Examination, examine
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.fielding import spread_of_lists, with_lists
from hulldown_core.simulation.games import Rota
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import render
from tests.core.test_lab import many_games
from tests.samples import document, raw

CATALOG = hulldown_scenarios.catalog()


def experiment(games, players=None, workers=None, **more):
    return Experiment(CATALOG, players or [BotPlayer()] * 2, games, 0, workers or Workers(0), **more)


def verdict_on(name, games=40):
    return examine(document(raw(name)), experiment(games))


def grave(findings):
    return {doubt.code: render(doubt.message, "en") for doubt in findings.doubts if doubt.overturns}


def bringing_their_own(**limits):
    scenario = raw("skirmish")
    for side in scenario["sides"]:
        if side["id"] in limits:
            side["brings_own"] = True
            side["platoon"]["limit"] = limits[side["id"]]
    return document(scenario)


@pytest.mark.slow
@many_games
@pytest.mark.parametrize(
    ("name", "least"), [("verdicts/stay-hidden", 1), ("verdicts/twelve-turns", 1), ("verdicts/two-flags", 0.95)]
)
def test_a_side_that_has_a_sure_way_to_win_is_given_every_game(name, least):
    findings = verdict_on(name)
    assert (findings.judgement.kind, findings.judgement.favoured) == ("lopsided", 0)
    assert findings.tally.rate(0).share >= least and findings.teams()[0].range.low > 0.7


@pytest.mark.slow
@many_games
def test_getting_half_of_the_tanks_out_is_no_win():
    findings = verdict_on("verdicts/half-out", 50)
    assert findings.judgement.favoured == 1 and findings.teams()[0].rate.share < 0.33


@pytest.mark.slow
@many_games
def test_a_mission_that_the_opening_die_decides_is_not_fair():
    findings = verdict_on("verdicts/roll-off", 120)
    assert findings.judgement.kind == "unclear" and findings.teams()[0].rate.share == pytest.approx(0.5, abs=0.1)
    assert "whoever defends wins" in grave(findings)["roll-off"] and findings.tally.opener_rate.share < 0.05
    assert grave(findings)["roll-off"] in render(findings.summary(), "en")
    assert all("choosing to defend" in render(result.words, "en") for result in findings.teams())


@pytest.mark.slow
@many_games
@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("goal-cut-off", "goal-unreachable", "South Gate"),
        ("late-reinforcements", "arrives-too-late", "Dog 1"),
        ("verdicts/over-limit", "over-limit", "73 points is 33 over the limit of 40"),
    ],
)
def test_what_is_wrong_with_the_file_goes_with_its_verdict(name, code, words):
    findings = verdict_on(name, 12)
    assert findings.judgement.kind != "fair" and words in grave(findings)[code]
    assert words in findings.with_verdict(findings.scenario).verdict.text["en"]


@pytest.mark.slow
@many_games
@pytest.mark.parametrize("name", ["skirmish", "flick"])
def test_the_verdict_is_the_same_on_any_number_of_processes(name):
    with Workers(2) as workers:
        here, there = (examine(document(raw(name)), experiment(20, workers=each)) for each in (None, workers))
    assert here == there and here.tally.games == 20 and len(here.tactics) == 2


@pytest.mark.slow
@many_games
def test_a_first_figure_comes_before_the_search_and_claims_nothing():
    first = next(Examination(document(raw("skirmish")), experiment(100_000)).firming_up())
    assert first.tally.games == 16 and first.judgement.kind == "unclear" and not first.is_final
    assert "best" not in render(first.summary(), "en")


@pytest.mark.slow
@many_games
def test_a_bot_that_was_chosen_keeps_its_own_way():
    still = BotPlayer(style=plain_tactics("skirmish")["still"])
    findings = examine(document(raw("skirmish")), experiment(20, [still, BotPlayer()]))
    assert findings.rota.mixes[0] == [still] and list(findings.tactics) == [1]


def test_teammates_pick_alike_from_a_mix_and_their_enemies_do_not():
    teams_of_two = hulldown_scenarios.example("flags-at-teatime")
    rota = Rota([teams_of_two], CATALOG, [["a", "a", "a", "b"]] * 4)
    picks = [dict(enumerate(rota.match(number).players)) for number in range(400)]
    assert all(picked[side] == picked[team] for picked in picks for side, team in enumerate(teams_of_two.teams))
    by_team = Counter(tuple(picked[team] for team in sorted(set(teams_of_two.teams))) for picked in picks)
    assert by_team["a", "b"] / 400 == pytest.approx(3 / 16, abs=0.06)


def test_a_side_that_brings_its_own_plays_many_legal_lists_that_spend_its_limit():
    scenario = bringing_their_own(americans=90)
    spread = spread_of_lists(scenario, CATALOG)
    assert all(played.sides[0] == scenario.sides[0] and check(played, CATALOG) == [] for played in spread)
    assert all(81 <= played.platoons[1].points(CATALOG) <= 90 for played in spread)
    assert len({tuple(sorted(tank.type for tank in played.platoons[1].tanks)) for played in spread}) >= 8


def test_the_spread_does_not_depend_on_the_sample_but_keeps_a_tank_that_the_mission_names():
    scenario = bringing_their_own(americans=60)
    americans = scenario.sides[1]
    no_sample = scenario.with_side(americans.with_platoon(americans.platoon.changed(tanks=())))
    assert spread_of_lists(no_sample, CATALOG) == spread_of_lists(scenario, CATALOG)
    hunted = americans.platoon.tanks[0]
    hunt = scenario.with_side(scenario.sides[0].changed(conditions=[{"type": "destroy", "tank": hunted.id}]))
    assert all(hunted in played.platoons[1].tanks for played in spread_of_lists(hunt, CATALOG))


@pytest.mark.slow
def test_rosters_that_the_caller_gives_are_the_ones_that_play_and_replay():
    scenario = bringing_their_own(americans=60)
    rosters = [scenario.platoons[1].changed(tanks=[{"id": kind, "type": kind}]) for kind in ("m10", "pershing")]

    def fielding(mission, _):
        return [with_lists(mission, [mission.platoons[0], roster]) for roster in rosters]

    findings = examine(scenario, experiment(4, fielding=fielding))
    assert {tank.id: tank.survives.games for tank in findings.tanks() if tank.side} == {"m10": 2, "pershing": 2}
    assert findings.replay(1).scenario.platoons[1] == rosters[1]
