"""The files in tests/data/imports. `expected.json` has the right result of each lettered one."""

import json

import pytest

from hulldown_core.checks import check
from hulldown_core.skirmish.wording import card_text
from hulldown_core.text import render
from tests.core.formats.importing import CATALOG, IMPORTS, issues_of, read_list, said, sample, tank_rows

EXPECTED = {name: case["expect"] for name, case in json.loads((IMPORTS / "expected.json").read_bytes()).items()}


@pytest.mark.parametrize("name", [name for name in EXPECTED if "points" in EXPECTED[name]])
def test_a_list(name):
    found, expected = sample(name), EXPECTED[name]
    platoon = found.document
    assert [[tank.type, list(tank.cards)] for tank in platoon.tanks] == expected["tanks"]
    assert (platoon.name or None, platoon.nation) == (expected["name"], expected["nation"])
    assert platoon.points(CATALOG) == expected["points"]
    assert not check(platoon, CATALOG) and not said(found, "flagged") and not said(found, "skipped")


def test_a_first_line_that_may_be_a_tank():
    assert "“Hetzer” is taken for the list's title" in said(sample("b1-first-line.txt"), "guessed")


def test_a_heading_over_reserves():
    found = sample("b5-reserves.txt")
    assert [tank.type for tank in found.document.tanks] == ["panther", "tiger-i", "panzer-iv"]
    assert "“Reserves” is taken for a heading. The tanks under it join the platoon" in said(found)


def test_namesakes_keep_what_was_typed():
    found = sample("c1-namesake.csv")
    assert [(card.points, card.effects, card.text) for card in found.document.cards] == [
        (2, (), "Once a game, remove one damage from this tank."),
        (3, (), "This tank may drive through water."),
    ]


def test_a_later_era():
    found, expected = sample("d1-modern.cat", "d1-modern.gst"), EXPECTED["d1-modern.cat"]
    catalog = CATALOG.under(found.document)
    assert tank_rows(found) == [[name, "usa", *figures] for name, _, *figures in expected["tanks"]]
    for card, (name, points, words) in zip(found.document.cards, expected["cards"], strict=True):
        text = render(card_text(card, catalog), "en").lower()
        assert (card.name, card.points) == (name, points) and all(word in text for word in words)
    assert [card.name for card in found.document.cards if card.simulated] == ["Slat Cage", "Raw Recruits"]
    assert all(words in found.document.model_dump_json() for words in expected["file_holds"])
    assert [issues_of(platoon["list"], found) for platoon in expected["platoons"]] == [
        [],
        ["card-not-allowed"],
        [],
        ["card-not-allowed"],
        [],
        ["mixed-games"],
    ]
    assert read_list("Bison Mk2 + Raw Recruits", catalog).document.points(catalog) == 21


def test_other_names_for_the_figures():
    found = sample("d2-other-figures.cat", "d2-other-figures.gst")
    assert tank_rows(found) == EXPECTED["d2-other-figures.cat"]["either"][0]["tanks"]
    assert [(card.name, card.points) for card in found.document.cards] == [("Long Barrel", 4)]
    assert "“Firepower” is read as attack" in said(found, "guessed")


def test_links_groups_and_hidden_entries():
    found = sample("links.cat", "g.gst")
    points = {"LinkCost": 25, "LinkModifier": 30, "LinkProfile": 20, "InfoGroup": 20, "ModifierGroup": 30}
    assert {tank.name: tank.points for tank in found.document.tanks} == points
    assert "“Hidden” is hidden" in said(found, "skipped") and "“NeverLinked” is not offered" in said(found, "skipped")


@pytest.mark.parametrize("name", [name for name in EXPECTED if name.startswith("e")])
def test_a_workbook(name):
    found = sample(name)
    assert tank_rows(found) == EXPECTED[name]["tanks"] and not said(found, "flagged") and not said(found, "skipped")


def test_a_hidden_sheet():
    found = sample("hidden.xlsx")
    assert tank_rows(found) == [["M13/40", "italy", 10, 5, 3, 1, 4]] and "“old points” is hidden" in said(found)


def test_error_cells():
    found = sample("errors.xlsx")
    first, _, last = found.document.tanks
    assert (first.nation, first.keywords, last.name) == ("any", (), "Line two")
    for words in ("A2 has the error #N/A", "I2 has the error #REF!", "B3 is a date"):
        assert words in said(found, "flagged")
