import csv
from collections import Counter
from random import Random
from statistics import median

import pytest

import hulldown_scenarios
from hulldown_core.bots.players import BotPlayer
from hulldown_core.checks import check, is_legal
from hulldown_core.documents.carried_entries import carrying
from hulldown_core.editing.fingerprints import fingerprint
from hulldown_core.geometry import polygons
from hulldown_core.lab.balance import balance, ladders
from hulldown_core.lab.best_lists import ListPool, suggest
from hulldown_core.lab.campaigns import wage, war_verdict
from hulldown_core.lab.causes import causes, swaps
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.findings import Findings
from hulldown_core.lab.verdict import first_share, judge, small_print, stamped
from hulldown_core.match.record import Record
from hulldown_core.simulation.batches import simulate
from hulldown_core.simulation.games import opening
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import UserError, render
from tests.core.campaign.samples import fields, mission, onward
from tests.printables.printing import packed
from tests.reading_pdfs import text_of
from tests.samples import document, mirrored, raw, slab

CATALOG = hulldown_scenarios.catalog()
many_games = pytest.mark.skipif(polygons.__file__.endswith(".py"), reason="thousands of games need the compiled core")


@pytest.fixture(scope="module")
def workers():
    with Workers(2) as pool:
        yield pool


@pytest.fixture
def bench(workers):
    return lambda games, seed=0, players=None: Experiment(CATALOG, players or [BotPlayer()] * 2, games, seed, workers)


def lopsided():
    """A Panther and a Panzer IV against one Sherman."""
    scenario = raw("skirmish") | {"mission": {"type": "annihilation"}}
    del scenario["sides"][1]["platoon"]["tanks"][1]
    return document(scenario)


@pytest.mark.parametrize(
    ("results", "kind", "words"),
    [
        ({0: 490, 1: 480, "draw": 30}, "fair", "Fair: Kampfgruppe 51%, Able Platoon 49%."),
        ({0: 440, 1: 560}, "fair", "slight edge for Able Platoon"),
        ({0: 640, 1: 360}, "favoured", "it favours Kampfgruppe"),
        ({0: 150, 1: 850}, "lopsided", "in favour of Able Platoon"),
        ({0: 7, 1: 3}, "unclear", "Too few games"),
        ({0: 5, 1: 5}, "unclear", "Too few games"),
        ({0: 20, 1: 20, "unfinished": 60}, "undecided", "60 of 100"),
    ],
)
def test_verdicts(results, kind, words):
    judgement = judge(document(raw("skirmish")), Tally(Counter(results)))
    assert judgement.kind == kind and words in render(judgement.words, "en")


def test_results_say_whose_they_are_and_what_was_left_out():
    scenario = raw("skirmish") | {"mission": {"type": "annihilation", "special_rules": "Fog"}}
    scenario["catalog"] = {
        "cards": [{"id": "goat", "name": "Lucky Goat", "slot": "crewman", "points": 0, "text": "Bleats."}]
    }
    scenario["sides"][0]["platoon"]["tanks"][0]["cards"] = ["goat"]
    text = render(small_print(document(scenario), CATALOG, [BotPlayer()], 50), "en")
    assert "50 games between bots" in text and "Lucky Goat and the mission's special rules" in text


@many_games
def test_a_mirrored_mission_with_roles_swapped_is_even(bench):
    scenario = mirrored("king-of-the-hill", 1)
    total = Tally()
    for tally in (
        bench(500, seed).run([s], "mirror")[0] for seed, s in enumerate((scenario, swaps(scenario)[0]["role"]))
    ):
        total.add(tally)
    low, high = first_share(scenario, total).interval
    assert low < 0.5 < high


@many_games
def test_swapping_tells_the_lists_from_the_map(bench):
    found = {cause.key: cause for cause in causes(lopsided(), bench(100)).causes}
    assert found["lists"].points > 0.4 and all(abs(found[key].points) < 0.06 for key in ("map", "role"))

    # The south must cross a minefield, and the lists are the same.
    scenario = mirrored("annihilation", 1)
    scenario = scenario.changed(
        terrain=[slab("mines", 0, 150, 900, 330, kind="minefield")], mission={"type": "king-of-the-hill"}
    )
    found = {cause.key: cause for cause in causes(scenario, bench(100)).causes}
    assert found["map"].points > 0.25 and abs(found["lists"].points) < 0.1


@many_games
def test_in_the_flick_game_hands_and_the_first_turn_are_told_apart(bench):
    found = causes(document(raw("flick")), bench(60, players=[BotPlayer(hand="perfect"), BotPlayer(hand="novice")]))
    assert found.causes[0].key == "players" and found.causes[0].points > 0.25
    assert "Whoever starts takes" in render(found.notes[0], "en")
    alone = causes(hulldown_scenarios.example("the-firing-range"), bench(60, players=[BotPlayer()])).hands
    assert list(alone) == ["perfect", "expert", "regular", "novice"] and alone["perfect"].share > alone["novice"].share


@many_games
def test_a_lopsided_mission_is_called_so_and_balancing_brings_it_within_five_points(bench):
    scenario = lopsided()
    remedy = balance(scenario, bench(800))
    assert judge(scenario, remedy.before)[::2] == ("lopsided", 0)
    assert render(remedy.change.words, "en").startswith("Give Able Platoon") and is_legal(
        check(remedy.change.scenario, CATALOG)
    )
    assert 0.45 <= first_share(scenario, bench(1000, seed=99).run([remedy.change.scenario], "unseen")[0]).share <= 0.55


@many_games
def test_a_solo_mission_is_balanced_by_its_limit(bench):
    gallery = hulldown_scenarios.example("the-firing-range")
    remedy = balance(
        gallery.changed(mission=gallery.mission.changed(action_limit=25)), bench(120, players=[BotPlayer()])
    )
    assert remedy.change.scenario.mission.action_limit < 15 and 0.33 < remedy.after.rate(0).share < 0.67


@pytest.mark.parametrize("name", ["the-sawmill", "the-mill-pond", "the-block-run"])
def test_every_change_that_is_tried_is_legal_and_can_be_won(name):
    changes = [
        ladder[rung] for ladder in ladders(hulldown_scenarios.example(name), 1, CATALOG) if ladder for rung in (0, -1)
    ]
    assert changes and all(check(change.scenario, CATALOG) == [] for change in changes)


@pytest.mark.parametrize("nation", ["usa", "germany", "britain", "ussr"])
def test_every_list_that_is_tried_is_legal(nation):
    scenario = raw("skirmish")
    scenario["sides"][1]["platoon"] |= {"nation": nation, "limit": 75}
    muster, random = ListPool(document(scenario), 1, CATALOG), Random(1)
    platoon = muster.at_random(random)
    for _ in range(40):
        platoon = muster.varied(platoon, random)
        assert is_legal(check(muster.fielding(platoon), CATALOG)) and platoon.points(CATALOG) > 70


def test_lists_keep_to_the_collection():
    scenario, random = document(raw("skirmish")), Random(1)
    muster = ListPool(scenario, 1, CATALOG, {"m10": 1, "sherman-75": 1, "panther": 3})
    lists = {tuple(sorted(tank.type for tank in muster.at_random(random).tanks)) for _ in range(40)}
    assert lists == {("m10",), ("sherman-75",), ("m10", "sherman-75")}
    with pytest.raises(UserError, match="collection"):
        ListPool(scenario, 1, CATALOG, {"panther": 1})


@many_games
def test_a_suggested_platoon_beats_the_median_random_legal_one(bench):
    scenario = document(raw("skirmish"))
    best, *others = suggest(scenario, 0, bench(300))
    muster, random = ListPool(scenario, 0, CATALOG), Random(5)
    usual = bench(60, seed=7).run([muster.fielding(muster.at_random(random)) for _ in range(15)], "random lists")
    assert len(others) == 2 and best.rate.games == 300 and is_legal(check(best.scenario, CATALOG))
    assert best.rate.interval[0] > median(tally.rate(0).share for tally in usual)


def findings(bench, scenario, games):
    rows = []
    *_, tally = simulate(bench(games).match(scenario), games, 3, bench(games).workers, rows)
    return Findings(bench(games).match(scenario), 3, tally, rows)


@pytest.mark.parametrize("name", ["skirmish", "flick"])
def test_the_figures_are_those_of_the_games_that_replay(bench, name):
    found, ends = findings(bench, document(raw(name)), 6), []
    for row in sorted(found.rows):
        saved = found.replay(row.number)
        record = Record(opening(saved.scenario, CATALOG), 0)
        record.replay(saved.answers)
        assert record.state.prompt.winners == ((row.result,) if row.result != "draw" else ())
        ends.append(record.state.position)
    alive = [sum(end.tanks[number].status == "active" for end in ends) for number in range(len(ends[0].tanks))]
    assert [tank.survives.part for tank in found.tanks()] == alive
    assert found.tally.deaths.total() == 6 * len(alive) - sum(alive)
    if name == "skirmish":  # only fires are nobody's doing
        dealt, taken = found.tally.dealt.total(), sum(tank.damage for end in ends for tank in end.tanks)
        assert 0.8 * taken < dealt <= taken == found.tally.taken.total()


def test_the_csv_has_every_game_and_keeps_names_as_text(bench):
    scenario = raw("skirmish")
    scenario["sides"][0]["platoon"]["tanks"][0]["name"] = '=HYPERLINK("x"), Cañón'
    rows = list(csv.DictReader(findings(bench, document(scenario), 5).csv("en").decode("utf-8-sig").splitlines()))
    assert [row["number"] for row in rows if row["measure"] == "game"] == list("12345")
    assert sum(float(row["value"]) for row in rows if row["measure"] == "result") == pytest.approx(1)
    assert '\'=HYPERLINK("x"), Cañón' in {row["subject"] for row in rows}


def test_a_verdict_is_printed_until_the_mission_changes():
    scenario = stamped(document(raw("skirmish")), CATALOG, [BotPlayer()], Tally(Counter({0: 500, 1: 500})))
    saved = carrying(scenario.changed(name="Renamed", briefing="New"), CATALOG)
    assert "Balance Fair: Kampfgruppe 50%, Able Platoon 50%. From 1000 games between bots" in text_of(
        packed(saved, "mission-sheet").pdf
    )
    changed = packed(saved.changed(terrain=saved.terrain[1:]), "mission-sheet")
    assert "Fair:" not in text_of(changed.pdf) and "has changed since" in render(changed.warnings[0], "en")


def test_a_fingerprint_follows_the_figures_of_the_tanks_in_play():
    scenario = document(raw("skirmish"))
    marks = [
        fingerprint(scenario.changed(catalog={"tanks": [CATALOG.tank(name).changed(hull=9)]}), CATALOG)
        for name in ("m10", "panther")
    ]
    assert marks[0] == fingerprint(scenario, CATALOG) != marks[1]


def waged(campaign, workers, runs):
    *_, wars = wage(document(campaign), CATALOG, [BotPlayer()] * 2, runs, 0, workers)
    return wars


@many_games
def test_a_campaigns_branches_and_endings_add_up_on_any_number_of_processes(workers):
    wars = waged(fields(tanks_stay_lost=True, damage_persists=True, repair_price=1, growth=10), workers, 24)
    assert wars == waged(fields(tanks_stay_lost=True, damage_persists=True, repair_price=1, growth=10), Workers(0), 24)
    assert wars.runs == {"end": 24} and wars.visits["b"] == wars.branches["a", "us"] == 24 - wars.visits["c"] > 0


@many_games
@pytest.mark.parametrize(("rules", "decides"), [({"tanks_stay_lost": True, "salvage": 0}, True), ({}, False)])
def test_it_tells_whether_the_first_win_decides_everything(workers, rules, decides):
    campaign = fields(
        onward("a", "b"), onward("b", "c"), onward("c", "d"), onward("d", "e"), onward("e", "end"), **rules
    )
    headline = render(war_verdict(document(campaign), waged(campaign, workers, 60))[0], "en")
    assert ("decides almost everything" in headline) == decides


def test_a_run_that_leads_nowhere_is_counted_apart(workers):
    assert waged(fields(mission("a")), workers, 2).runs == {None: 2}
