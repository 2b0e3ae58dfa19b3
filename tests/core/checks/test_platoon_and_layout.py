"""Section 2 of the skirmish rules, and the layout codes."""

from itertools import permutations

import pytest

import hulldown_scenarios
from hulldown_core.checks import check, is_legal
from tests.samples import document, platoon, raw, slab

CATALOG = hulldown_scenarios.catalog()


def codes(fields):
    return sorted(issue.code for issue in check(document(fields), CATALOG))


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        (platoon(), ["no-tanks"]),
        (platoon(["panther"]), ["wrong-nation"]),
        (platoon(["m10", "schurzen"]), ["wrong-nation"]),
        (platoon(["sherman-76"], ["sherman-76"], limit=50), []),
        (platoon(["sherman-76"], ["sherman-76", "tool-kit"], limit=50), ["over-limit"]),
        (platoon(["m10", "superb-commander", "cunning-commander"]), ["slot-taken"]),
        (platoon(["m10", "superb-commander", "boggs", "oller"]), []),
        (platoon(["m10", "superb-commander", "boggs", "oller", "murphy"]), ["too-many-crew"]),
        (platoon(["m10", "tool-kit", "supercharger", "sandbag-armour", "extra-ammunition", "seek-strike-destroy"]), []),
        (platoon(["m10", "tool-kit", "medical-kit"]), ["slot-taken"]),
        (platoon(["m10", "true-boy-scout", "tool-kit", "medical-kit", "bigger-hammer"]), ["slot-taken"]),
        (platoon(["m10", "extra-ammunition", "extra-ammunition"]), ["slot-taken"]),
        (platoon(["m10", "boggs"], ["m10", "boggs"]), ["hero-repeated"]),
        (platoon(["m10", "tool-kit"], ["m10", "tool-kit"]), []),
        (platoon(["sherman-75", "hyper-velocity-shot"]), ["card-not-allowed"]),
        (platoon(["puma", "scout"], ["panther", "scout"], nation="germany"), ["card-not-allowed"]),
        (platoon(["maus", "hyper-velocity-shot"]), ["unknown-tank"]),
        (platoon(["maus", "jetpack"], limit=0), ["unknown-card", "unknown-tank"]),
        # An illegal card still costs points, fills its slot, counts as crew and grants its building effect.
        (
            platoon(["m10", "knispel", "pool", "boggs", "oller"], limit=40),
            ["over-limit", "slot-taken", "too-many-crew", "wrong-nation"],
        ),
        (platoon(["panther", "true-boy-scout", "tool-kit", "medical-kit"], nation="germany"), ["wrong-nation"]),
    ],
)
def test_2_building_a_platoon(fields, expected):
    assert codes(fields) == expected


def test_the_order_of_edits_never_changes_the_verdict():
    cards = ["resourceful-loader", "extra-ammunition", "extra-ammunition"]
    assert all(codes(platoon(["m10", *order])) == [] for order in permutations(cards))
    assert codes(platoon(["m10", *cards[1:]])) == ["slot-taken"]


def position(*terrain, a1=(495, 300), **fields):
    scenario = raw("position") | {"terrain": terrain} | fields
    scenario["sides"][1]["placed"]["a1"] |= {"x": a1[0], "y": a1[1]}
    return scenario


def building(west, south, kind="building"):
    return slab(f"{kind}-{west}-{south}", west, south, west + 100, south + 100, kind=kind)


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        (position(building(110, 110), building(320, 110)), []),
        (position(building(110, 110), building(319.9, 110)), ["terrain-too-close"]),
        (position(building(109.9, 400)), ["terrain-too-close"]),
        (position(building(50, 400), rules={"terrain_gap": 50}), []),
        (position(building(0, 400, "road"), building(110, 400)), []),
        (position(building(-0.1, 400, "road")), ["off-table"]),
        (position(a1=(13, 300)), []),
        (position(a1=(12.9, 300)), ["off-table"]),
        (position(building(508, 250)), []),
        (position(building(507.9, 250, "water")), ["tank-overlap"]),
        (position(building(450, 250, "woods")), []),
        (position(a1=(500, 650)), ["tank-overlap"]),
        (position(table={"width": 3000, "depth": 3000}), []),
    ],
)
def test_a_skirmish_layout(fields, expected):
    assert codes(fields) == expected


def test_a_scenario_has_its_platoons_errors_and_warnings_leave_it_legal():
    fields = raw("skirmish")
    assert is_legal(check(document(fields | {"terrain": [building(5, 5)]}), CATALOG))
    fields["sides"][1]["platoon"]["limit"] = 49
    assert codes(fields) == ["over-limit"]


def test_a_flick_layout():
    fields = raw("flick")
    assert codes(fields | {"table": {"width": 700, "depth": 699}}) == ["table-too-small"]
    assert codes(fields | {"scenery": [slab("die", 219.9, 50, 240, 70, mass=1)]}) == ["tank-overlap"]
    assert codes(fields | {"scenery": [slab("die", 690, 50, 700.1, 70, mass=1)]}) == ["off-table"]
    assert codes(fields | {"mission": {"type": "capture-the-flag"}}) == ["mission-incomplete"]
