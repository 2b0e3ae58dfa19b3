"""Nothing that a designer sets is dropped in silence when players bring their own."""

import pytest

import hulldown_scenarios
from hulldown_core.checks import check
from hulldown_core.documents.carried_entries import with_platoon_file
from hulldown_core.editing.remedies import REMEDIES
from hulldown_core.skirmish.briefing import set_up, side_summary
from hulldown_core.text import render
from tests.core.skirmish.table import scenario, tank

CATALOG = hulldown_scenarios.catalog()
THREE = [tank(at=None, points=points) for points in (20, 15, 10)]


def own(tanks=THREE, blue_side=None, **side):
    return scenario(tanks, mission={"type": "custom"}, red_side={"brings_own": True} | side, blue_side=blue_side)


def found(design):
    return [(issue.code, issue.side, *issue.culprits) for issue in check(design, CATALOG)]


def mended(design, code):
    return design.with_side(REMEDIES[code].mend(design, design.sides[0], CATALOG.under(design.catalog)))


@pytest.mark.parametrize(
    ("design", "code"),
    [
        (own(reinforcements={"r1": 3}), "reinforcements-not-used"),
        (own([tank()]), "places-not-used"),
        (own(damage={"r1": 2}), "damage-not-used"),
    ],
)
def test_what_holds_only_for_the_sample_is_reported_and_has_a_way_out(design, code):
    assert found(design) == [(code, 0, "r1")]
    assert found(mended(design, code)) == []
    assert found(design.with_side(design.sides[0].changed(brings_own=False))) == []


def test_reinforcements_become_reserves_that_the_same_tanks_would_meet():
    reserves = mended(own(reinforcements={"r2": 4, "r3": 3}), "reinforcements-not-used").sides[0].reserves
    assert (reserves.share, reserves.turn) == (0.55, 3)  # 25 of 45 points


def test_a_tank_that_a_condition_names_takes_part_with_all_that_is_set_for_it():
    design = own(reinforcements={"r1": 3}, blue_side={"conditions": [{"type": "destroy", "tank": "r1"}]})
    assert found(design) == []
    assert render(side_summary(design, 0, CATALOG), "en").endswith("up to 50 points, including r1")

    side = with_platoon_file(design, 0, hulldown_scenarios.example("dog-company").changed(limit=80)).sides[0]
    assert (side.platoon.tanks[-1].id, side.reinforcements, side.platoon.limit) == ("r1", {"r1": 3}, 50)


def test_the_sheet_states_the_reserves_and_what_is_only_for_the_sample():
    design = own(reinforcements={"r3": 2}, reserves={"share": 0.4, "turn": 3})
    text = " ".join(render(line, "en") for line in set_up(design))
    assert "If the sample is played, r3 deploys at the start of turn 2." in text
    assert "at least 40% of the platoon's points" in text and "start of turn 3" in text
