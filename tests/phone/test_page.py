"""What the page for phones holds, read with no browser."""

import json
import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from shapely import Polygon

import hulldown_scenarios
from hulldown_core.campaign.round_plans import stored
from hulldown_core.games import game_of
from hulldown_printables.images.table import TableImage
from hulldown_printables.phone import page as module
from hulldown_printables.phone.table_map import MAP_EMS
from tests.app.conftest import hulldown  # noqa: F401
from tests.core.campaign.samples import ANA, BO, CATALOG, army, fields, mission, onward, refit, result, run
from tests.phone.pages import HOSTILE, Parsed, hostile_run, page_of
from tests.samples import document, platoon, raw, slab


@pytest.mark.slow
@pytest.mark.parametrize("name", ["falke-platoon", "steel-in-the-wheat", "four-corners", "the-road-to-vaudrey"])
def test_it_is_one_small_file_that_refers_to_nothing_outside(name):
    page = page_of(hulldown_scenarios.example(name), "es")
    targets = [value for key, value in Parsed(page).attributes if key in ("href", "src")]
    targets += re.findall(r"url\((.{5})", page.html.decode())
    assert targets and all(target.startswith(("#", "data:")) for target in targets)
    assert len(page.html) < 2_000_000 and page.remarks == [] and "Resumen de reglas" in Parsed(page).text


def test_a_tank_has_a_box_for_each_point_of_hull_and_one_for_each_card():
    parsed = Parsed(page_of(document(platoon(["m10", "tool-kit"], limit=10))))
    names = [value for key, value in parsed.attributes if key == "aria-label"]
    assert [name for name in names if name.startswith(("Hull", "Spent"))] == [
        "Hull 1",
        "Hull 2",
        "Hull 3",
        "Spent: Tool Kit",
    ]
    assert "NOT LEGAL" in parsed.text


def test_a_side_is_not_stamped_for_its_opponents_list():
    scenario = raw("skirmish")
    scenario["sides"][0]["platoon"]["limit"] = 1
    _, first, second = page_of(document(scenario)).html.decode().split('<details open id="force-')
    assert "NOT LEGAL" in first and "NOT LEGAL" not in second.partition("<script")[0]


def test_a_run_has_its_tables_standings_records_and_changed_rules():
    players = [ANA, BO, ANA | {"id": "cy", "name": "Cy"}]
    battle = result(1, "a", "us", ana={"t1": {"kills": 1}}, bo={"t2": {"lost": True}})
    past = run(fields(tanks_stay_lost=True, budget=60), battle, players=players)
    campaign = stored(past, past.now.campaign, CATALOG)
    text = Parsed(page_of(campaign.changed(carry_over=campaign.carry_over.changed(win=5)))).text
    for words in [
        "The rules have changed New this round: Campaign points: 5 for a win",
        "Table 1 ▲ Cy against ■ Bo",
        "With a bye: Ana.",
        "1 ▲ Ana 5 1 1 0 0",
        "Budget 51",
        "Service record Battles Kills Tank 1 · Sherman (75mm) In service 1 1",
        "Panzer IV Lost in round 1 1 0",
        "Round 1: a Defeat · Ana 0",
        "Round 1: a Bye",
    ]:
        assert words in text


def test_nothing_of_what_lies_ahead_is_in_the_file():
    first = mission("a", us="b", them="SECRET-c", draw="SECRET-c")
    first["links"]["us"]["story"], first["links"]["them"]["story"] = "They pull back.", "SECRET defeat"
    later = onward("SECRET-c", "end")
    later["scenario"]["briefing"] = "SECRET briefing"
    later["scenario"]["sides"][1] |= {"brings_own": False, "platoon": army(["maus"], nation="germany")}
    later["scenario"]["sides"][1]["platoon"]["tanks"][0]["id"] = "boss"
    figures = {"points": 5, "initiative": 1, "attack": 7, "defence": 4, "hull": 9, "crew_slots": 1}
    catalog = {
        "tanks": [{"id": "maus", "name": "SECRET tank", "nation": "germany", **figures}],
        "terrain": [{"id": "lair", "name": "SECRET lair", "like": "woods"}],
    }
    campaign = fields(first, onward("b", "SECRET-c"), later) | {"catalog": catalog}
    campaign["endings"][0] |= {"name": "SECRET end", "story": "SECRET ending"}
    entries = [result(1, "a", "us"), result(2, "b", "us")]
    html = page_of(run(campaign, entries[0]).now.campaign).html.decode()
    assert "They pull back." in html and "SECRET" not in html and '"maus"' not in html
    assert "SECRET tank" in Parsed(page_of(run(campaign, *entries).now.campaign)).text


def test_a_run_that_is_over_has_its_ending_and_no_forms():
    campaign = fields(onward("a", "end"))
    campaign["endings"][0]["story"] = "Peace at last."
    parsed = Parsed(page_of(run(campaign, refit(1, "ana", army(["m10"])), result(1, "a", "us")).now.campaign))
    assert "Peace at last." in parsed.text and "data-form" not in dict(parsed.attributes)


def test_users_text_stays_text():
    page = page_of(hostile_run().now.campaign)
    parsed = Parsed(page)
    assert parsed.tags.count("script") == 2 and "img" not in parsed.tags
    assert not [key for key, _ in parsed.attributes if key.startswith("on")]
    assert parsed.text.count(HOSTILE) > 12 and "坦克 محمد 🐱" in parsed.text
    data = re.search(r'id="data">(.*?)</script>', page.html.decode())[1]
    assert json.loads(data)["page"].startswith(HOSTILE)


@pytest.mark.slow
def test_a_page_that_would_be_too_large_gives_up_cards_and_says_so(monkeypatch):
    design = document(raw("platoon"))
    sizes = [len(page_of(design).html)]
    for remark in ["only on their tanks' cards", "listed without their cards"]:
        monkeypatch.setattr(module, "MOST_BYTES", sizes[-1])
        page = page_of(design)
        sizes.append(len(page.html))
        assert sizes[-1] < sizes[-2] and remark in page.remarks[0].template and remark in Parsed(page).text


@pytest.mark.slow
def test_a_forest_of_a_table_is_drawn_in_plain_shapes():
    corners = [(x, y) for x in range(0, 3000, 200) for y in range(200, 2800, 200)]
    woods = [slab(f"{x}-{y}", x, y, x + 180, y + 180, kind="woods") for x, y in corners]
    page = page_of(document(raw("skirmish") | {"table": {"width": 3000, "depth": 3000}, "terrain": woods}))
    assert len(page.html) < 500_000 and "plain shapes" in page.remarks[0].template


def test_the_command_writes_the_page_and_refuses_a_catalog(hulldown, tmp_path):  # noqa: F811
    out = tmp_path / "page.html"
    hulldown("export", "breakfast-duel", "--as", "html", "--lang", "es", "-o", out)
    assert '<html lang="es">' in out.read_text("utf-8")
    assert "can be exported only as" in hulldown("export", "--as", "html", "-o", out, status=2)


@pytest.mark.parametrize("name", ["flags-at-teatime", "four-corners", "steel-in-the-wheat"])
def test_no_label_on_a_small_map_covers_another(name):
    scenario = hulldown_scenarios.example(name)
    table = TableImage(game_of(scenario).scene(scenario, CATALOG), "", None, "es", False, MAP_EMS, scale_bar=False)
    *_, layer = ElementTree.fromstring(table.svg(None)).findall("{*}g")
    plates = [Polygon(point.split(",") for point in plate.get("points").split()) for plate in layer]
    assert len(plates) > 1 and not any(one.intersects(other) for one, other in combinations(plates, 2))
