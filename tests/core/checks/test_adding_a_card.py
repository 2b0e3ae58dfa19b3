"""Section 2 of the skirmish rules as the builder asks about it: what one more card would break."""

import pytest

import hulldown_scenarios
from hulldown_core.checks.platoon import open_slots, platoon_issues, why_not
from hulldown_core.text import render
from tests.samples import document, platoon

CATALOG = hulldown_scenarios.catalog()


def objection(card, *tanks):
    """To adding the card to the first tank."""
    built = document(platoon(*tanks))
    reason = why_not(built, built.tanks[0], CATALOG.card(card), CATALOG)
    return reason and render(reason, "en")


def test_2_3_a_taken_slot_names_the_card_in_it():
    assert objection("medical-kit", ["m10", "tool-kit", "supercharger"]) == "The slot is taken by Tool Kit."
    assert objection("tool-kit", ["m10", "tool-kit"]) == "This tank has it already."


def test_2_5_a_hero_on_any_tank_is_taken_and_an_ordinary_card_is_not():
    assert "only once" in objection("boggs", ["m10"], ["m10", "boggs"])
    assert objection("boggs", ["m10"], ["m10", "oller"]) is None
    assert objection("tool-kit", ["m10"], ["m10", "tool-kit"]) is None


def test_2_6_a_rule_that_is_broken_already_is_not_held_against_the_next_card():
    assert objection("tool-kit", ["m10", "schurzen"]) is None
    assert "belongs to Germany" in objection("knispel", ["m10", "schurzen"])


def test_2_3_a_slot_is_open_until_it_is_filled_or_the_crew_is():
    built = document(platoon(["m10", "superb-commander", "boggs", "oller", "tool-kit"]))
    assert open_slots(built, built.tanks[0], CATALOG) == ["ammo", "armour", "engine", "doctrine"]


@pytest.mark.parametrize(
    ("second", "blamed"),
    [
        (["m10", "tool-kit", "medical-kit", "bigger-hammer"], ("slot-taken", ("t2",), "bigger-hammer")),
        (["m10", "pool", "murphy", "oller", "mason"], ("too-many-crew", ("t2",), "mason")),
        (["m10", "boggs"], ("hero-repeated", ("t1", "t2"), "boggs")),
    ],
)
def test_an_issue_points_at_its_tanks_and_at_the_card_added_last(second, blamed):
    (issue,) = platoon_issues(document(platoon(["m10", "boggs"], second, ["m10", "richards"])), CATALOG)
    assert (issue.code, issue.culprits, issue.card) == blamed
