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
from hulldown_core.games import game_of
from hulldown_core.geometry import polygons
from hulldown_core.lab.balance import find_remedy
from hulldown_core.lab.best_lists import ListPool, suggest
from hulldown_core.lab.campaign_findings import CampaignFindings
from hulldown_core.lab.campaigns import CampaignExperiment, PlayedRuns, RunOrder
from hulldown_core.lab.causes import explain, swaps
from hulldown_core.lab.examination import Examination
from hulldown_core.lab.experiment import Experiment
from hulldown_core.lab.findings import Findings, mission_csv
from hulldown_core.lab.ladders import ladders
from hulldown_core.lab.verdict import Doubt, first_share, judge, small_print
from hulldown_core.match.record import Record
from hulldown_core.simulation.games import Match
from hulldown_core.simulation.tally import Tally
from hulldown_core.simulation.workers import Workers
from hulldown_core.text import UserError, msg, render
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
def experiment(workers):
    return lambda games, seed=0, players=None: Experiment(CATALOG, players or [BotPlayer()] * 2, games, seed, workers)


def lopsided():
    """A Panther and a Panzer IV against one Sherman."""
    scenario = raw("skirmish") | {"mission": {"type": "annihilation"}}
    del scenario["sides"][1]["platoon"]["tanks"][1]
    return document(scenario)


@pytest.mark.parametrize(
    ("results", "kind", "words"),
    [
        (
            {0: 490, 1: 480, "draw": 30},
            "fair",
            "Fair: Kampfgruppe 51%, Able Platoon 49% of the wins; 3% of games drawn.",
        ),
        ({0: 440, 1: 560}, "fair", "slight edge for Able Platoon"),
        ({0: 640, 1: 360}, "favoured", "it favours Kampfgruppe"),
        ({0: 150, 1: 850}, "lopsided", "in favour of Able Platoon"),
        ({0: 7, 1: 3}, "unclear", "Too few games"),
        ({0: 5, 1: 5}, "unclear", "Too few games"),
        ({0: 20, 1: 20, "unfinished": 60}, "undecided", "60% of games are drawn"),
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


@pytest.mark.slow
@many_games
def test_a_mirrored_mission_with_roles_swapped_is_even(experiment):
    scenario = mirrored("king-of-the-hill", 1)
    total = Tally()
    for seed, trial in enumerate([scenario, swaps(scenario).scenarios["role"]]):
        total.add(experiment(500, seed).run_one(trial, "mirror"))
    low, high = first_share(scenario, total).interval
    assert low < 0.5 < high


@pytest.mark.slow
@many_games
def test_swapping_tells_the_lists_from_the_map(experiment):
    found = {cause.key: cause for cause in explain(lopsided(), experiment(100)).causes}
    assert found["lists"].points > 0.4 and all(abs(found[key].points) < 0.06 for key in ("map", "role"))

    # The south must cross a minefield, and the lists are the same.
    scenario = mirrored("annihilation", 1)
    scenario = scenario.changed(
        terrain=[slab("mines", 0, 150, 900, 330, kind="minefield")], mission={"type": "king-of-the-hill"}
    )
    found = {cause.key: cause for cause in explain(scenario, experiment(100)).causes}
    assert found["map"].points > 0.25 and abs(found["lists"].points) < 0.1


@pytest.mark.slow
@many_games
def test_in_the_flick_game_hands_and_the_first_turn_are_told_apart(experiment):
    found = explain(
        document(raw("flick")), experiment(60, players=[BotPlayer(hand="perfect"), BotPlayer(hand="novice")])
    )
    assert found.causes[0].key == "players" and found.causes[0].points > 0.25
    assert "Whoever starts takes" in render(found.notes[0], "en")
    alone = explain(hulldown_scenarios.example("the-firing-range"), experiment(60, players=[BotPlayer()])).hands
    assert list(alone) == ["perfect", "expert", "regular", "novice"] and alone["perfect"].share > alone["novice"].share


@pytest.mark.slow
@many_games
def test_a_lopsided_mission_is_called_so_and_balancing_brings_it_within_five_points(experiment):
    scenario = lopsided()
    remedy = find_remedy(scenario, experiment(700))
    judgement = remedy.before.judgement
    assert (judgement.kind, judgement.favoured) == ("lopsided", 0)
    assert render(remedy.change.words, "en").startswith("Give Able Platoon")
    assert is_legal(check(remedy.change.scenario, CATALOG))
    unseen = experiment(1000, seed=99).run_one(remedy.after.rota, "unseen")
    assert 0.45 <= first_share(scenario, unseen).share <= 0.55


@pytest.mark.slow
@many_games
def test_a_solo_mission_is_balanced_by_its_limit(experiment):
    gallery = hulldown_scenarios.example("the-firing-range")
    remedy = find_remedy(
        gallery.changed(mission=gallery.mission.changed(action_limit=25)), experiment(120, players=[BotPlayer()])
    )
    assert remedy.change.scenario.mission.action_limit < 15 and 0.33 < remedy.after.tally.rate(0).share < 0.67


@pytest.mark.parametrize("name", ["the-sawmill", "the-mill-pond", "the-block-run"])
def test_every_change_that_is_tried_is_legal_and_can_be_won(name):
    changes = []
    for ladder in ladders(hulldown_scenarios.example(name), 1, CATALOG):
        if ladder:
            changes += [ladder[0], ladder[-1]]
    assert changes and all(check(change.scenario, CATALOG) == [] for change in changes)


def changes_for(fields, weak_side):
    scenario = document(fields)
    return scenario, {
        render(change.words, "en"): change.scenario
        for ladder in ladders(scenario, weak_side, CATALOG)
        for change in ladder
    }


@pytest.mark.parametrize("weak_side", [0, 1])
def test_where_players_bring_their_own_the_handicap_is_in_the_limits(weak_side):
    fields = raw("skirmish")
    for side in fields["sides"]:
        side["brings_own"] = True
        side["platoon"]["limit"] = 80
    scenario, changes = changes_for(fields, weak_side)
    samples = [platoon.tanks for platoon in scenario.platoons]
    assert all([platoon.tanks for platoon in changed.platoons] == samples for changed in changes.values())
    limits = [[platoon.limit for platoon in changed.platoons] for changed in changes.values()]
    assert max(pair[weak_side] for pair in limits) > 160 and min(pair[1 - weak_side] for pair in limits) < 70
    assert all(is_legal(check(changed, CATALOG)) for changed in changes.values())


def test_it_can_change_arrivals_and_move_an_objective_or_a_piece_that_is_not_locked():
    fields = raw("late-reinforcements")
    fields["sides"][1]["reserves"] = {"share": 0.4, "turn": 2}
    fields["terrain"][1]["locked"] = True
    scenario, changes = changes_for(fields, 0)
    assert set(changes["Relief: bring on Dog 1 and Dog 2 on turn 2."].sides[0].reinforcements.values()) == {2}
    assert [changes[words].sides[1].reserves.turn for words in changes if "the reserves" in words] == [3, 4, 5]
    (hill,) = changes["Move objective A 10\N{NO-BREAK SPACE}cm towards Relief."].mission.objectives
    assert hill.point == (450, 550)
    assert {changed.terrain[0].y > 450 for words, changed in changes.items() if "barn" in words.lower()} == {
        True,
        False,
    }
    assert all(changed.terrain[1] == scenario.terrain[1] for changed in changes.values())


def test_a_side_that_must_last_to_the_end_follows_the_turn_limit():
    _, changes = changes_for(raw("verdicts/half-out"), 0)
    assert [changes[f"End the game after turn {n}."].sides[1].conditions[0].turns for n in (6, 10)] == [6, 10]


@pytest.mark.slow
@pytest.mark.parametrize("nation", ["usa", "germany", "britain", "ussr"])
def test_every_list_that_is_tried_is_legal(nation):
    scenario = raw("skirmish")
    scenario["sides"][1]["platoon"] |= {"nation": nation, "limit": 75}
    pool, random = ListPool(document(scenario), 1, CATALOG), Random(1)
    platoon = pool.at_random(random)
    for _ in range(40):
        platoon = pool.varied(platoon, random)
        assert is_legal(check(pool.scenario_with(platoon), CATALOG)) and platoon.points(CATALOG) > 70


def test_lists_keep_to_the_collection():
    scenario, random = document(raw("skirmish")), Random(1)
    pool = ListPool(scenario, 1, CATALOG, {"m10": 1, "sherman-75": 1, "panther": 3})
    lists = {tuple(sorted(tank.type for tank in pool.at_random(random).tanks)) for _ in range(40)}
    assert lists == {("m10",), ("sherman-75",), ("m10", "sherman-75")}
    with pytest.raises(UserError, match="collection"):
        ListPool(scenario, 1, CATALOG, {"panther": 1})


@pytest.mark.slow
@many_games
def test_a_suggested_platoon_beats_the_median_random_legal_one(experiment):
    scenario = document(raw("skirmish"))
    best, *others = suggest(scenario, 0, experiment(300))
    pool, random = ListPool(scenario, 0, CATALOG), Random(5)
    usual = experiment(60, seed=7).run([pool.scenario_with(pool.at_random(random)) for _ in range(15)], "random lists")
    assert len(others) == 2 and best.rate.games == 300 and is_legal(check(best.scenario, CATALOG))
    assert best.rate.interval[0] > median(tally.rate(0).share for tally in usual)


def findings(experiment, scenario):
    *_, found = Examination(scenario, experiment, keeps_games=True).firming_up()
    return found


@pytest.mark.slow
@pytest.mark.parametrize("name", ["skirmish", "flick"])
def test_the_figures_are_those_of_the_games_that_replay(experiment, name):
    found = findings(experiment(6, seed=3), document(raw(name)))
    ends = []
    for game in sorted(found.summaries):
        saved = found.replay(game.number)
        record = Record(game_of(saved.scenario).start(saved.scenario, CATALOG), 0)
        record.replay(saved.answers)
        assert record.state.prompt.winners == ((game.result,) if game.result != "draw" else ())
        ends.append(record.state.position)
    alive = [sum(end.tanks[number].status == "active" for end in ends) for number in range(len(ends[0].tanks))]
    assert [tank.survives.part for tank in found.tanks()] == alive
    assert found.tally.deaths.total() == 6 * len(alive) - sum(alive)
    if name == "skirmish":  # only fires are nobody's doing
        dealt, taken = found.tally.dealt.total(), sum(tank.damage for end in ends for tank in end.tanks)
        assert 0.8 * taken < dealt <= taken == found.tally.taken.total()


def test_the_csv_has_every_game_and_keeps_names_as_text(experiment):
    scenario = raw("skirmish")
    scenario["sides"][0]["platoon"]["tanks"][0]["name"] = '=HYPERLINK("x"), Cañón'
    exported = mission_csv(findings(experiment(5, seed=3), document(scenario)), "en")
    rows = list(csv.DictReader(exported.decode("utf-8-sig").splitlines()))
    assert [row["number"] for row in rows if row["measure"] == "game"] == list("12345")
    assert sum(float(row["value"]) for row in rows if row["measure"] == "result") == pytest.approx(1)
    assert '\'=HYPERLINK("x"), Cañón' in {row["subject"] for row in rows}


@pytest.mark.slow
def test_a_verdict_is_printed_until_the_mission_changes():
    scenario = document(raw("skirmish"))
    rota = Match(scenario, CATALOG, [BotPlayer()] * 2).rota
    doubts = [Doubt("stalemates", msg("Stalemate"), overturns=False)]
    found = Findings(scenario, rota, 0, Tally(Counter({0: 500, 1: 500})), doubts=doubts, is_final=True)
    scenario = found.with_verdict(scenario)
    saved = carrying(scenario.changed(name="Renamed", briefing="New"), CATALOG)
    printed = text_of(packed(saved, "mission-sheet").pdf)
    assert "Balance Fair: Kampfgruppe 50%, Able Platoon 50%. Kampfgruppe 50% (47 to 53)." in printed
    assert "Stalemate From 1000 games between bots" in printed
    changed = packed(saved.changed(terrain=saved.terrain[1:]), "mission-sheet")
    assert "Fair:" not in text_of(changed.pdf) and "has changed since" in render(changed.warnings[0], "en")


def test_a_fingerprint_follows_the_figures_of_the_tanks_in_play():
    scenario = document(raw("skirmish"))
    marks = [
        fingerprint(scenario.changed(catalog={"tanks": [CATALOG.tank(name).changed(hull=9)]}), CATALOG)
        for name in ("m10", "panther")
    ]
    assert marks[0] == fingerprint(scenario, CATALOG) != marks[1]


def campaign_tally(campaign, workers, runs):
    experiment = CampaignExperiment(CATALOG, [BotPlayer()] * 2, runs, 0, workers)
    return experiment.all_runs(RunOrder(document(campaign)), "").tally


@pytest.mark.slow
@many_games
def test_a_campaigns_branches_and_endings_add_up_on_any_number_of_processes(workers):
    tally = campaign_tally(fields(tanks_stay_lost=True, damage_persists=True, repair_price=1, growth=10), workers, 24)
    assert tally == campaign_tally(
        fields(tanks_stay_lost=True, damage_persists=True, repair_price=1, growth=10), Workers(0), 24
    )
    assert tally.endings == {"end": 24} and tally.visits["b"] == tally.branches["a", "us"] == 24 - tally.visits["c"] > 0


@pytest.mark.slow
@many_games
@pytest.mark.parametrize(("rules", "decides"), [({"tanks_stay_lost": True, "salvage": 0}, True), ({}, False)])
def test_it_tells_whether_the_first_win_decides_everything(workers, rules, decides):
    campaign = fields(
        onward("a", "b"), onward("b", "c"), onward("c", "d"), onward("d", "e"), onward("e", "end"), **rules
    )
    findings = CampaignFindings(document(campaign), PlayedRuns(campaign_tally(campaign, workers, 60), {}))
    assert ("decides almost everything" in render(findings.first_win_words()[0], "en")) == decides


@pytest.mark.slow
def test_a_run_that_leads_nowhere_is_counted_apart(workers):
    assert campaign_tally(fields(mission("a")), workers, 2).endings == {None: 2}


def test_progress_never_goes_back_when_more_games_turn_out_to_be_needed():
    shown = []
    experiment = Experiment(hulldown_scenarios.catalog(), [BotPlayer("random")] * 2, 8, 0, Workers(0), shown.append)
    for runs in (1, 10):
        experiment.expect(runs)
        experiment.full_run(document(raw("skirmish")))
    assert shown == sorted(set(shown)) and 0.5 < shown[-1] < 1
