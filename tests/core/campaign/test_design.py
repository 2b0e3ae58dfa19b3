from itertools import combinations

import pytest

import hulldown_scenarios
from hulldown_core.campaign import edits
from hulldown_core.campaign.chart import chart
from hulldown_core.campaign.chart_layout import places
from hulldown_core.campaign.checks import check
from hulldown_core.documents.blank import blank_campaign
from hulldown_core.documents.carried_entries import carrying
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.reader import FileError, parse
from hulldown_core.documents.writer import to_json
from hulldown_core.geometry import overlap
from hulldown_core.text import UserError
from tests.core.campaign.samples import ANA, BO, CATALOG, fields, mission, onward, result
from tests.samples import document, raw


def found(campaign, catalog=CATALOG):
    return [
        (issue.code, *issue.culprits)
        for issue in check(document(campaign), catalog)
        if issue.code != "terrain-too-close"
    ]


@pytest.mark.parametrize(
    ("campaign", "issues"),
    [
        (fields(), []),
        (fields() | {"missions": []}, [("no-missions",)]),
        (
            fields(onward("a", "end"), onward("b", "end"), endings=("end", "x")),
            [("unreachable", "b"), ("unreachable", "x")],
        ),
        (fields(mission("a", us="end", them="gone")), [("leads-nowhere", "a")]),
        (
            fields(mission("a", us="end", them="b", draw="b"), onward("b", "c"), onward("c", "b")),
            [("no-way-out", "b", "c")],
        ),
        (fields(mission("a", us="end", them="a", draw="a")), []),
        (fields(onward("a", "end"), budget=14), [("budget-too-small", "a")] * 2),
        (fields(onward("a", "end"), budget=15), []),
        # Losing all leaves 25 of 50, and then 12.
        (fields(tanks_stay_lost=True), [("budget-can-run-out", "d")] * 2),
        (fields(tanks_stay_lost=True, growth=2), []),
        (fields(tanks_stay_lost=True, salvage=0, least_budget=15), []),
        (
            fields(mission("a", us="end", them="a", draw="a"), tanks_stay_lost=True, salvage=90),
            [("budget-can-run-out", "a")] * 2,
        ),
        (
            fields(budget=46) | {"run": {"players": [ANA, BO], "entries": [result(1, "b", "us")]}},
            [("entry-set-aside",), ("needs-a-refit",)],
        ),
        (fields() | {"weather": "rain"}, [("unknown-field",)]),
    ],
)
def test_checks(campaign, issues):
    assert found(campaign) == issues


def test_a_missions_own_issues_point_at_it():
    campaign = fields()
    campaign["missions"][2]["scenario"]["terrain"][1]["x"] = 2000
    campaign["missions"][3]["extra_points"] = {"them": -40}
    assert found(campaign) == [("budget-too-small", "d"), ("off-table", "c")]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"missions": [onward("a", "end", "flick")]}, "is for the other game"),
        ({"endings": [{"id": "a"}]}, "“a” is used more than once"),
        ({"factions": [{"id": "draw"}, {"id": "b"}]}, "“draw” is used more than once"),
        ({"run": {"players": [ANA | {"faction": "x"}]}}, "Ana plays for a faction"),
        ({"carry_over": {"salvage": 120}}, "carry_over.salvage: must be at most 100"),
    ],
)
def test_malformed_campaigns_are_refused(change, cause):
    with pytest.raises(FileError, match=cause):
        document(fields() | change)


def test_one_file_holds_everything_and_opens_with_no_catalog_at_all():
    campaign = fields() | {"run": {"players": [ANA, BO], "entries": [result(1, "a", "us")]}}
    saved = to_json(carrying(document(campaign), CATALOG))
    reopened = parse(saved.encode(), "campaign.json")
    assert to_json(reopened) == saved and {issue.code for issue in check(reopened, Catalog())} <= {"terrain-too-close"}


def test_a_mission_keeps_its_house_rules_and_its_deck_and_shares_its_figures():
    scenario = document(
        raw("position") | {"catalog": {"criticals": [], "tanks": [CATALOG.tank("m10").changed(points=9).model_dump()]}}
    )
    campaign = edits.with_new_mission(blank_campaign("skirmish"), scenario, CATALOG)
    campaign = edits.with_new_mission(campaign, document(raw("skirmish")), CATALOG)
    first, second = (edits.scenario_of(campaign, chapter) for chapter in campaign.missions)
    assert (first.rules.coordinated_fire, second.rules.coordinated_fire) == ("keyword", "everyone")
    catalogs = [CATALOG.under(s.catalog) for s in (first, second)]
    assert [(c.tank("m10").points, len(c.criticals)) for c in catalogs] == [(9, 0), (9, 10)]
    with pytest.raises(UserError, match="other game"):
        edits.with_new_mission(campaign, document(raw("flick")), CATALOG)


def test_a_mission_for_four_brings_two_more_factions():
    campaign = edits.with_new_mission(blank_campaign("flick"), hulldown_scenarios.example("four-corners"), CATALOG)
    assert campaign.faction_ids == ["red", "blue", "green", "yellow"]


def test_removing_a_node_keeps_the_story_that_led_to_it():
    campaign = edits.with_link(document(fields()), "a", "us", story="Onward")
    link = edits.without(campaign, campaign.nodes["b"]).missions[0].link("us")
    assert (link.to, link.story) == (None, "Onward")


@pytest.mark.parametrize("name", ["the-road-to-vaudrey", "the-kitchen-wars"])
def test_the_chart_reads_downwards_with_no_box_on_another(name):
    campaign = hulldown_scenarios.example(name)
    centres = places(campaign)
    assert all(centres[link.to][1] < centres[m.id][1] for m in campaign.missions for link in m.links.values())
    assert not any(overlap(a, b) for a, b in combinations(chart(campaign, centres, {}).boxes.values(), 2))
