"""Rule 2.7, wherever a platoon is made."""

from random import Random

import pytest

from hulldown_core.campaign.battles import tonight
from hulldown_core.campaign.checks import plan_issues
from hulldown_core.campaign.edits import scenario_of, with_scenario
from hulldown_core.campaign.sign_up import Recruit, recruit_faults, samples_for
from hulldown_core.checks import check
from hulldown_core.documents.blank import blank_campaign, blank_flick, blank_platoon, blank_skirmish
from hulldown_core.documents.carried_entries import with_platoon_file
from hulldown_core.documents.club import Club
from hulldown_core.documents.reader import FileError
from hulldown_core.documents.restrictions import Restrictions, combined
from hulldown_core.formats.text_list.writer import list_text
from hulldown_core.lab.list_maker import ListMaker
from hulldown_core.lab.refits import bot_refit
from hulldown_core.text import render
from tests.core.campaign.samples import ANA, BO, CATALOG, army, fields, refit, result, run
from tests.core.formats.importing import read_list
from tests.samples import document, platoon

KURSK = {"until": 1943, "banned": ["tiger-i", "tool-kit"], "most_of_a_type": 2, "most_heroes": 1}


def breaches(*tanks, nation="usa", **restrictions):
    issues = check(document(platoon(*tanks, nation=nation, restrictions=restrictions)), CATALOG)
    assert {issue.code for issue in issues} <= {"restricted"} and all(issue.severity == "error" for issue in issues)
    return [issue.culprits for issue in issues]


def test_a_tank_may_enter_service_in_the_last_year_but_not_after_it():
    assert breaches(["t-34"], ["su-85"], ["t-34-85"], nation="ussr", until=1943) == [("t3",)]


def test_a_tank_with_no_year_is_never_too_late():
    own = CATALOG.tank("pershing").changed(id="mine", year=None).model_dump(mode="json", exclude_unset=True)
    assert check(document(platoon(["mine"], restrictions={"until": 1939}, catalog={"tanks": [own]})), CATALOG) == []


def test_tanks_and_cards_can_be_banned():
    assert breaches(["m10"], ["pershing", "tool-kit"], banned=["m10", "tool-kit", "nothing"]) == [("t1",), ("t2",)]


def test_the_tanks_beyond_the_most_of_a_type_are_to_blame():
    assert breaches(["m10"], ["m10"], ["pershing"], most_of_a_type=2) == []
    assert breaches(["m10"], ["m10"], ["pershing"], ["m10"], most_of_a_type=2) == [("t4",)]


@pytest.mark.parametrize(("most", "culprits"), [(2, []), (1, [("t2",)]), (0, [("t1", "t2")])])
def test_heroes_are_counted_across_the_platoon(most, culprits):
    assert breaches(["m10", "boggs"], ["m10", "oller", "superb-commander"], most_heroes=most) == culprits


@pytest.mark.parametrize("bad", [{"until": "soon"}, {"most_heroes": -1}, {"banned": "m10"}, {"most_of_a_type": True}])
def test_malformed_restrictions_are_refused_by_name(bad):
    with pytest.raises(FileError, match=next(iter(bad))):
        document(platoon(["m10"], restrictions=bad))


def test_where_several_apply_all_of_them_hold():
    other = Restrictions(until=1944, banned=("puma", "tiger-i"), most_heroes=0)
    both = combined(Restrictions(**KURSK), other)
    assert both == Restrictions(until=1943, banned=("tiger-i", "tool-kit", "puma"), most_of_a_type=2, most_heroes=0)


def test_lists_made_at_random_keep_to_them():
    empty = document(platoon(nation="germany", limit=120, restrictions=KURSK))
    maker = ListMaker(CATALOG, "germany")
    for seed in range(5):
        made = maker.filled_at_random(empty, Random(seed))
        types = [entry.type for entry in made.tanks]
        cards = [card for entry in made.tanks for card in entry.cards]
        assert types and set(types) <= {"panther", "panzer-iv", "stug-g"} and max(map(types.count, types)) <= 2
        assert "tool-kit" not in cards and sum(CATALOG.card(card).hero for card in cards) <= 1


@pytest.mark.parametrize("markdown", [False, True])
@pytest.mark.parametrize("language", ["en", "es"])
def test_a_text_list_says_them_and_reads_back(language, markdown):
    restrictions = KURSK | {"banned": ["tiger-i", "tool-kit", "sherman-76", "no such, thing"]}
    original = document(platoon(["m10"], restrictions=restrictions))
    text = list_text(original, CATALOG, language, markdown)
    read = read_list(text, CATALOG).document
    assert "1943" in text and "Tiger I" in text
    assert read.restrictions == original.restrictions and [entry.type for entry in read.tanks] == ["m10"]


def test_a_club_starts_each_kind_of_file_with_them():
    club = Club(restrictions=KURSK)
    made = [club.start(blank, None, CATALOG) for blank in (blank_platoon(), blank_campaign("skirmish"))]
    made += club.start(blank_skirmish(), None, CATALOG).platoons
    assert [each.restrictions for each in made] == [club.restrictions] * 4
    assert club.start(blank_flick(), None, CATALOG) == blank_flick()


def test_a_side_keeps_them_when_it_is_given_another_platoon():
    scenario = blank_skirmish().restricted_by(Restrictions(until=1943))
    brought = with_platoon_file(scenario, 1, document(platoon(["pershing"])))
    assert [issue.side for issue in check(brought, CATALOG) if issue.code == "restricted"] == [1]


def campaign_with(in_mission, restrictions, **for_all):
    campaign = fields() | {"restrictions": for_all}
    mission = next(mission for mission in campaign["missions"] if mission["id"] == in_mission)
    mission["scenario"]["sides"][0]["platoon"]["restrictions"] = restrictions
    return campaign


def test_a_sign_up_answers_to_the_campaign_and_to_its_side_of_the_first_mission():
    campaign = document(campaign_with("a", {"most_heroes": 0}, until=1943))
    brought = document(platoon(["sherman-76", "boggs"]))
    for faction, broken in (("us", 2), ("them", 1)):
        faults = recruit_faults(campaign, Recruit("Ana", faction, brought), CATALOG)
        assert [fault.code for fault in faults].count("restricted") == broken
    assert samples_for(campaign, "us")[0].restrictions is None


def test_a_later_mission_forces_a_refit_that_keeps_to_them():
    campaign = campaign_with("b", {"most_of_a_type": 1}, until=1943)
    opening = run(campaign).now
    assert opening.faults(opening.rosters["ana"]) == []
    won = result(1, "a", "us")
    now = run(campaign, won, refit(2, "ana", army(["sherman-76"]))).now
    assert [issue.code for issue in now.faults(now.rosters["ana"])] == ["restricted"]
    assert [entry.type for entry in now.rosters["ana"].tanks] == ["sherman-75"] * 2  # that refit was set aside

    by_a_bot = bot_refit(now, now.rosters["ana"], Random(0))
    assert [entry.type for entry in by_a_bot.platoon.tanks] == ["sherman-75", "m10"]
    assert by_a_bot.platoon.restrictions is None  # they are this mission's, and do not follow the roster
    after = run(campaign, won, by_a_bot.model_dump(mode="json", exclude_unset=True), players=(ANA, BO)).now
    assert tonight(after)[0].scenario.platoons[0].restrictions == Restrictions(until=1943, most_of_a_type=1)


def test_editing_a_mission_neither_copies_the_campaigns_nor_loses_its_own():
    campaign = document(campaign_with("a", {"until": 1944}, until=1943))
    mission = campaign.missions[0]
    shown = scenario_of(campaign, mission)
    assert [each.restrictions.until for each in shown.platoons] == [1943, 1943]
    edited = shown.changed(name="Renamed")
    edited = edited.with_side(
        edited.sides[1].changed(platoon=edited.platoons[1].restricted_by(Restrictions(most_heroes=0)))
    )
    kept = with_scenario(campaign, mission, edited, CATALOG).missions[0].scenario
    assert [each.restrictions for each in kept.platoons] == [Restrictions(until=1944), Restrictions(most_heroes=0)]


def test_a_campaign_that_leaves_a_faction_no_tank_says_so():
    campaign = fields() | {"restrictions": {"until": 1941}}
    campaign["factions"][0]["nation"] = "usa"
    (issue,) = plan_issues(document(campaign), CATALOG)
    assert render(issue.message, "en") == "Us: The restrictions leave it no tank."


def test_a_missions_restrictions_can_put_every_tank_beyond_the_budget():
    campaign = campaign_with("b", {"banned": ["m10", "m36-jackson"]}) | {"carry_over": {"budget": 19}}
    campaign["factions"][0]["nation"] = "usa"
    short = [issue for issue in plan_issues(document(campaign), CATALOG) if issue.code == "budget-too-small"]
    assert [issue.culprits for issue in short] == [("b",)] and "at least 20" in render(short[0].message, "en")
