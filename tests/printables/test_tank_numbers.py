"""Tanks with no call sign are numbered without gaps, and restrictions are printed."""

import re

import pytest

from hulldown_core.checks import check
from hulldown_core.documents.blank import blank_flick
from hulldown_core.formats.spreadsheet.writer import platoons_csv
from hulldown_core.formats.text_list.writer import list_text
from hulldown_core.skirmish.game import position_of
from hulldown_core.text import render
from tests.core.campaign.samples import ANA, BO, CATALOG, fields, result
from tests.printables.printing import printed
from tests.reading_pdfs import page_texts, text_of
from tests.samples import document, platoon, raw

RAW_ID = re.compile(r"tank-\d")


def after_removals(*types, first=5, **more):
    tanks = [{"id": f"tank-{first + 2 * place}", "type": kind} for place, kind in enumerate(types)]
    return {"nation": "usa", "limit": 500, "tanks": tanks} | more


def mission():
    scenario = raw("skirmish") | {"mission": {"type": "custom", "turn_limit": 6}}
    red, blue = scenario["sides"]
    red |= {"name": "Red", "platoon": after_removals("m10", "pershing"), "reinforcements": {"tank-7": 2}}
    blue |= {"name": "Blue", "platoon": after_removals("m10", "m10", first=20, restrictions={"most_of_a_type": 1})}
    red["conditions"] = [{"type": "destroy", "tank": "tank-22"}]
    return document(scenario)


def test_on_the_table_a_tank_goes_by_type_and_number_and_a_double_by_its_side():
    labels = [render(tank.label, "en") for tank in position_of(mission(), CATALOG).tanks]
    assert labels == ["M10 #1 (Red)", "Pershing #2", "M10 #1 (Blue)", "M10 #2"]


def test_flick_tanks_are_counted_by_colour():
    scenario = blank_flick()
    tiles = [{"id": name, "x": 100, "y": 100, "heading": 0} for name in ("red-10", "ace", "red-4")]
    scenario = scenario.changed(sides=[scenario.sides[0].changed(tanks=tiles), scenario.sides[1]])
    assert [render(label, "es") for label in scenario.tank_labels()[0].values()] == ["Rojo 2", "Ace", "Rojo 1"]


@pytest.mark.parametrize(("language", "second"), [("en", "Tank 2"), ("es", "Tanque 2")])
def test_issues_and_exports_count_from_one(language, second):
    built = document(platoon() | after_removals("m10", "panther"))
    (issue,) = check(built, CATALOG)
    sheet = platoons_csv((built,), [], CATALOG, language).decode()
    for text in (render(issue.message, language), list_text(built, CATALOG, language), sheet):
        assert second in text and not RAW_ID.search(text)


@pytest.mark.slow
def test_a_missions_pack_has_no_raw_id_and_says_the_restrictions():
    text = text_of(printed(mission()))
    assert "destroying Tank 2 (Blue)" in text and "Tank 2 (Red) deploys" in text and not RAW_ID.search(text)
    assert "Restrictions: at most 1 tank of a type." in text


def test_a_platoon_sheet_says_the_restrictions():
    built = document(platoon(["m10"], restrictions={"until": 1943, "banned": ["tool-kit"], "most_heroes": 0}))
    assert "Restrictions: tanks in service by 1943; no heroes; no Tool Kit." in page_texts(printed(built))[0]


@pytest.mark.slow
def test_a_runs_pack_has_no_raw_id_and_says_the_restrictions():
    ana = ANA | {"platoon": after_removals("m10", "sherman-75")}
    entries = [result(1, "a", "us", ana={"tank-5": {"lost": True}, "tank-7": {"damage": 1}}, bo={})]
    campaign = fields(tanks_stay_lost=True, damage_persists=True) | {"restrictions": {"until": 1944}}
    text = text_of(printed(document(campaign | {"run": {"players": [ana, BO], "entries": entries}})))
    assert "Tank 1" in text and "in service by 1944" in text and not RAW_ID.search(text)
