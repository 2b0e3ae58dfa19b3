"""The bundled catalog against the transcribed figures in tests/data, and every bundled example."""

import csv
import re
from fractions import Fraction

import pytest

import hulldown_scenarios
from hulldown_core.campaign.checks import check
from hulldown_core.campaign.graph import exits
from hulldown_core.documents import Campaign, FlickScenario, PlatoonFile, SkirmishScenario
from hulldown_core.documents.carried_entries import with_platoon_file
from hulldown_core.flick.game import start
from hulldown_core.match import End
from hulldown_core.skirmish.game import mean_damage
from hulldown_core.skirmish.wording import card_text
from hulldown_core.text import LANGUAGES, folded, render
from tests.core.flick.table import Table
from tests.core.random_play import random_game
from tests.samples import DATA, bundled_missions

CATALOG = hulldown_scenarios.catalog()
EXAMPLES = {name: hulldown_scenarios.example(name) for name in hulldown_scenarios.example_names()}


def as_in_the_table(entry, column):
    value = getattr(entry, column.removesuffix("_mm"))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (
        " ".join(value)
        if isinstance(value, tuple)
        else f"{value:g}"
        if isinstance(value, int | float)
        else render(value, "en")
    )


@pytest.mark.parametrize(("kind", "count"), [("tanks", 27), ("cards", 77), ("criticals", 10)])
def test_the_catalog_has_the_transcribed_figures(kind, count):
    rows = list(csv.DictReader((DATA / f"{kind}.csv").read_text("utf-8").splitlines()))
    assert len(rows) == count
    assert [{column: as_in_the_table(entry, column) for column in rows[0]} for entry in getattr(CATALOG, kind)] == rows


def test_the_decks_mean_damage():
    assert mean_damage(CATALOG.criticals) == Fraction(9, 8)


def test_every_card_is_simulated_and_worded_in_both_languages():
    for card in CATALOG.cards:
        english, spanish = (render(card_text(card, CATALOG), language) for language in ("en", "es"))
        assert card.effects and card.simulated and english != spanish and english.endswith(".")


def test_a_cards_wording():
    assert render(card_text(CATALOG.card("bulldog-mascot"), CATALOG), "en") == (
        "Initiative +1. Spend: void Bailed Out, Shell Shocked or Stunned Crew."
    )
    assert render(card_text(CATALOG.card("carius"), CATALOG), "es") == (
        "Iniciativa +2 en Disparo. Ataque +1 si está estacionario. Su blanco tiene defensa −1."
    )


@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_has_no_issue_and_is_named_in_both_languages(name):
    assert check(EXAMPLES[name], CATALOG) == [] and EXAMPLES[name].name.keys() == {"en", "es"}


CAMPAIGNS = {e.game: e for e in EXAMPLES.values() if isinstance(e, Campaign)}
SCENARIOS = {name: e for name, e in EXAMPLES.items() if isinstance(e, SkirmishScenario | FlickScenario)}
MISSIONS = {mission.id: mission.scenario for campaign in CAMPAIGNS.values() for mission in campaign.missions}


@pytest.mark.parametrize("name", SCENARIOS | MISSIONS)
def test_each_scenario_has_a_briefing_and_plays_to_an_end(name):
    scenario = (SCENARIOS | MISSIONS)[name]
    assert scenario.briefing.keys() == {"en", "es"}
    assert isinstance(random_game(lambda _: scenario, 0)[1].state.prompt, End)


@pytest.mark.parametrize("name", [name for name, e in EXAMPLES.items() if isinstance(e, PlatoonFile)])
def test_each_platoon_spends_its_limit_and_plays(name):
    scenario = with_platoon_file(EXAMPLES["the-twin-silos"], 0, EXAMPLES[name])
    assert EXAMPLES[name].points(CATALOG) == EXAMPLES[name].limit
    assert isinstance(random_game(lambda _: scenario, 0)[1].state.prompt, End)


def test_the_library_is_complete():
    platoons = {(e.nation, e.limit) for e in EXAMPLES.values() if isinstance(e, PlatoonFile)}
    assert platoons == {(nation.id, limit) for nation in CATALOG.nations for limit in (50, 100)}
    types = sorted(e.mission.type for e in SCENARIOS.values() if e.game == "skirmish")
    assert types == [*["annihilation"] * 2, "free-for-all", *["king-of-the-hill"] * 2, *["no-retreat"] * 2]
    assert len(CAMPAIGNS["skirmish"].missions) >= 5 and "custom" in {s.mission.type for s in MISSIONS.values()}


def test_every_way_through_the_flick_campaign_visits_all_four_modes():
    campaign, ways = CAMPAIGNS["flick"], exits(CAMPAIGNS["flick"])

    def modes(node):
        if node in campaign.endings:
            return [set()]
        return [{node.scenario.mission.type, *rest} for onward in ways[node.id].values() for rest in modes(onward)]

    assert {len(visited) for visited in modes(campaign.missions[0])} == {4}


@pytest.mark.parametrize("campaign", CAMPAIGNS.values(), ids=CAMPAIGNS)
def test_every_outcome_and_ending_has_its_story_in_both_languages(campaign):
    told = [campaign.briefing, *(end.story for end in campaign.endings)]
    told += [link.story for mission in campaign.missions for link in mission.links.values()]
    assert all(story.keys() == {"en", "es"} for story in told)


def test_the_firing_range_can_be_cleared_with_actions_to_spare():
    t = Table()
    t.state, t.events = start(EXAMPLES["the-firing-range"])
    t.shoot("red-1", "die-1").shoot("red-3", "die-2").shoot("red-2", "domino-1", speed=4000)
    assert t.move("red-3", 668, 60, 0).shoot("red-3", "cup-1", towards=(635, 600)).result == ((0,), "objective")


def test_barkmanns_corner_has_its_historical_forces():
    corner = EXAMPLES["barkmanns-corner"]
    forces = [(side.role, [(tank.type, *tank.cards) for tank in side.platoon.tanks]) for side in corner.sides]
    assert forces == [("attacker", [("panther", "barkmann")]), ("defender", [("sherman-75",)] * 2)]
    assert corner.mission.type == "annihilation"


def test_a_river_crossing_and_a_fight_among_hedges_show_the_terrain():
    river, hedges = EXAMPLES["the-last-bridge"], EXAMPLES["hedgerow-hill"]
    assert {piece.kind for piece in river.terrain} >= {"water", "bridge", "ford", "road", "hill"}
    assert all(side.brings_own for side in river.sides) and river.sides[1].reserves
    assert {piece.kind for piece in hedges.terrain} >= {"hedge", "wall", "hill"}


def test_there_is_a_flick_scenario_of_each_mode():
    modes = {(e.mission.type, len(e.sides)) for e in EXAMPLES.values() if isinstance(e, FlickScenario)}
    assert {("last-tank", 2), ("last-tank", 4)} <= modes
    assert {mode for mode, _ in modes} >= {"shooting-gallery", "obstacle-race", "capture-the-flag"}


# Armoured vehicles that the catalog lacks, but whose names a player of the period's games would know.
OTHER_VEHICLES = """
    abrams archer avenger badger bison bren brummbar buffalo centaur centurion chaffee challenger churchill coyote
    crocodile crusader daimler dingo elefant ferdinand ferret fox fuchs gepard grant greyhound grille grizzly hellcat
    hetzer hornisse humber hummel jaguar kangaroo lee leopard locust luchs lynx marder matilda maus nashorn ostwind
    otter priest ram scorpion sexton staghound stuart tetrarch valentine wespe wiesel wirbelwind wolverine
"""


def words_in(*names):
    texts = [folded(render(name, language)) for name in names for language in LANGUAGES]
    return set(re.findall(r"[a-z]{3,}", " ".join(texts)))


def test_no_call_sign_is_the_name_of_another_vehicle():
    names_of = {tank.id: words_in(tank.name, *tank.aliases) for tank in CATALOG.tanks}
    vehicles = words_in(OTHER_VEHICLES).union(*names_of.values()) - {"tank", "tanque"}
    platoons = [example for example in EXAMPLES.values() if isinstance(example, PlatoonFile)]
    for mission in bundled_missions().values():
        if isinstance(mission, SkirmishScenario):
            platoons += mission.platoons
    tanks = [tank for platoon in platoons for tank in platoon.tanks if tank.name]
    assert len(tanks) > 50
    assert [tank.name for tank in tanks if words_in(tank.name) & (vehicles - names_of[tank.type])] == []
