"""A tank's year and aliases, and files whose entries lack them."""

from pathlib import Path

import hulldown_scenarios
from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.editing.catalog_updates import differences
from hulldown_core.editing.fingerprints import fingerprint
from hulldown_core.formats.importer import InputFile, import_document
from hulldown_core.formats.name_index import name_key
from hulldown_core.formats.spreadsheet.writer import catalog_csv
from hulldown_core.text import render
from tests.core.formats.importing import read_list

BUNDLED = hulldown_scenarios.catalog()
FROZEN = Path(__file__).parents[1] / "data" / "frozen"


def undescribed(tank):
    return tank.validated({name: value for name, value in tank.given().items() if name not in tank.DESCRIPTIVE})


def test_every_bundled_tank_has_a_wartime_year():
    assert all(1939 <= tank.year <= 1945 for tank in BUNDLED.tanks)
    assert [BUNDLED.tank(tank).year for tank in ("t-34", "tiger-i", "panther", "t-34-85")] == [1940, 1942, 1943, 1944]


def test_no_two_bundled_tanks_answer_to_one_name():
    keys = [key for tank in BUNDLED.tanks for key in set(map(name_key, (render(tank.name, "en"), *tank.aliases)))]
    assert len(keys) == len(set(keys))


def test_an_entry_without_a_year_takes_it_by_id_and_keeps_its_own_figures():
    own = Catalog(tanks=(undescribed(BUNDLED.tank("panther")).changed(points=1),))
    panther = BUNDLED.under(own).tank("panther")
    assert (panther.year, panther.points) == (1943, 1)
    assert "Panzer V" in panther.aliases


def test_only_a_year_that_both_give_is_offered_as_an_update():
    bare = undescribed(BUNDLED.tank("panther"))
    assert differences(Catalog(tanks=(bare,)), BUNDLED, BUNDLED, {}) == []
    assert differences(BUNDLED, Catalog(tanks=(bare,)), BUNDLED, {}) == []
    own = Catalog(tanks=(bare.changed(year=1944),))
    assert BUNDLED.under(own).tank("panther").year == 1944
    assert differences(own, BUNDLED, BUNDLED, {})[0].changes(BUNDLED) == [("year", 1944, 1943)]


def test_an_entry_with_fewer_aliases_gains_the_rest_and_is_no_reason_to_update():
    own = Catalog(tanks=(BUNDLED.tank("tiger-i").changed(aliases=("Kitty",)),))
    listed = read_list("Germany 100\nKitty\nPzKpfw VI Ausf. E", BUNDLED.under(own)).document
    assert [tank.type for tank in listed.tanks] == ["tiger-i"] * 2 and differences(own, BUNDLED, BUNDLED, {}) == []


def test_years_leave_the_fingerprint_alone():
    scenario = SkirmishScenario.model_validate_json((FROZEN / "skirmish-1.json").read_bytes())
    without_years = BUNDLED.changed(tanks=[undescribed(tank) for tank in BUNDLED.tanks])
    assert fingerprint(scenario, BUNDLED) == fingerprint(scenario, without_years)


def test_a_spreadsheet_keeps_the_year_and_the_aliases():
    own = BUNDLED.tank("panther").changed(id="mine", name="Mine", year=1946, aliases=("Tank, Medium", "old boy"))
    sheet = catalog_csv(Catalog(tanks=(own,)), "", BUNDLED, "en")
    (read,) = import_document([InputFile("own.csv", sheet)], BUNDLED).document.tanks
    assert (read.year, read.aliases) == (1946, ("Tank, Medium", "old boy"))


def test_a_list_may_use_aliases():
    listed = read_list("Britain, 100 points\nFirefly\n2x A34", BUNDLED).document
    assert [entry.type for entry in listed.tanks] == ["sherman-firefly", "comet", "comet"]
