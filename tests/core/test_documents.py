import json
import os
import unicodedata
from random import Random

import pytest

import hulldown_scenarios
from hulldown_core.checks import check
from hulldown_core.documents.carried_entries import carrying, with_platoon_file
from hulldown_core.documents.reader import FileError, load, parse
from hulldown_core.documents.writer import save, to_json
from hulldown_core.text import render
from tests.samples import DATA, document, platoon, raw

CATALOG = hulldown_scenarios.catalog()
EXAMPLES = ["platoon", "skirmish", "position", "flick"]


@pytest.mark.parametrize("name", EXAMPLES)
def test_opening_and_saving_changes_nothing(name):
    assert json.loads(to_json(load(DATA / f"{name}.json"))) == raw(name)


@pytest.mark.parametrize("name", EXAMPLES)
def test_saving_twice_gives_the_same_bytes(name):
    first = to_json(carrying(load(DATA / f"{name}.json"), CATALOG))
    assert to_json(carrying(parse(first.encode(), name), CATALOG)) == first


def test_unknown_fields_are_reported_and_survive_edits():
    fields = raw("position") | {"club": {"id": None, "night": [1, 2.5]}}
    fields["terrain"][0]["roof"] = "slate"
    fields["sides"][0]["placed"]["g1"]["label"] = "x"
    fields["sides"][0]["platoon"]["tanks"][0]["points"] = 99
    scenario = document(fields)
    places = [issue.message.values["place"] for issue in check(scenario, CATALOG)]
    assert places == ["terrain[0].roof", "sides[0].platoon.tanks[0].points", "sides[0].placed.g1.label", "club"]
    edited = json.loads(to_json(carrying(scenario.changed(terrain=[scenario.terrain[0].changed(x=300)]), CATALOG)))
    assert (edited["club"], edited["terrain"][0]["roof"], edited["sides"]) == (fields["club"], "slate", fields["sides"])


def test_a_saved_file_keeps_its_figures_after_the_catalog_changes():
    saved = parse(to_json(carrying(load(DATA / "platoon.json"), CATALOG)).encode(), "saved")
    dearer = CATALOG.changed(tanks=[tank.changed(points=99) for tank in CATALOG.tanks], cards=())
    assert saved.points(dearer.under(saved.catalog)) == 25 + 2 + 1 + 20 + 1 and check(saved, dearer) == []
    assert [card.id for card in saved.catalog.cards] == ["superb-commander", "cunning-driver", "tool-kit"]


def test_picks_that_no_catalog_knows_are_kept():
    fields = platoon(["maus", "jetpack"])
    assert json.loads(to_json(carrying(document(fields), CATALOG)))["tanks"] == fields["tanks"]


def test_a_platoon_brought_into_a_scenario_keeps_its_own_entries_and_gets_unique_ids():
    own = {"tanks": [CATALOG.tank("m10").changed(id="wolverine").model_dump()]}
    fields = platoon(["wolverine"], ["m10"], catalog=own)
    fields["tanks"][0]["id"] = "g1"
    scenario = with_platoon_file(load(DATA / "position.json"), 1, document(fields))
    assert [tank.id for tank in scenario.platoons[1].tanks] == ["tank-1", "t2"] and check(scenario, CATALOG) == []
    assert len(CATALOG.under(scenario.catalog).criticals) == 10


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_json_as_notepad_saves_it(encoding):
    text = json.dumps(raw("platoon") | {"name": "Cañón"}, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert parse(text.encode(encoding), "x") == document(raw("platoon") | {"name": "Cañón"})


def test_decomposed_accents_are_composed():
    assert document(raw("platoon") | {"name": unicodedata.normalize("NFD", "Cañón")}).name == "Cañón"


def broken(name, path, value):
    fields = target = raw(name)
    *steps, last = path
    for step in steps:
        target = target[step]
    if value is ...:
        del target[last]
    else:
        target[last] = value
    return json.dumps(fields).encode()


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "the file is empty"),
        (b'{"format": "hulldown-platoon",\n "tanks": [', "line 2, column 12: the JSON stops short"),
        (b'{"a": 1,, "b": 2}', "line 1, column 9: this is not valid JSON"),
        (b'{"a": 1, "a": 2}', "“a” is given twice"),
        (b"[1, 2]", "not a Hulldown file"),
        (b"\x81\x8d\x90\xff", "not a text file"),
        (b"[" * 100_000, "nested more than 50"),
        (b"1" * 10_000, "thousands of digits"),
        (broken("platoon", ["version"], 2), "version 2 comes from a newer Hulldown"),
        (broken("platoon", ["name"], "\ud800"), "name: the text has half"),
        (broken("platoon", ["name"], 7), "name: must be text"),
        (broken("platoon", ["limit"], True), "limit: must be a number"),
        (broken("platoon", ["tanks", 1, "type"], ...), "tanks[1].type: is missing"),
        (broken("platoon", ["tanks", 1, "id"], "able-1"), "“able-1” is used more than once"),
        (broken("skirmish", ["game"], "chess"), "“game” must be skirmish or flick"),
        (broken("skirmish", ["terrain", 0, "id"], "g1"), "“g1” is used more than once"),
        (broken("skirmish", ["terrain", 2, "kind"], "lava"), "terrain[2].kind: must be building, woods,"),
        (broken("skirmish", ["terrain", 1, "x"], float("nan")), "terrain[1].x: must be a finite number"),
        (broken("skirmish", ["terrain", 0, "outline"], [[0, 0], [9, 9], [9, 0], [0, 9]]), "outline crosses itself"),
        (broken("skirmish", ["table", "width"], 0), "table.width: must be at least 1"),
        (broken("skirmish", ["sides", 0, "role"], "defender"), "same role"),
        (broken("skirmish", ["sides", 0, "conditions"], [{"type": "destroy", "tank": "x"}]), "names “x”"),
        (broken("skirmish", ["sides", 0, "conditions"], [{"type": "hold"}]), "sides[0].conditions[0].objective: is"),
        (broken("position", ["sides", 0, "placed", "g9"], {"x": 1, "y": 1}), "sides[0]: “g9” is placed"),
        (broken("flick", ["scenery", 1, "mass"], 0), "scenery[1].mass: must be at least"),
        (broken("flick", ["physics", "friction"], 0), "physics.friction: must be at least"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_names_the_file_the_place_and_the_cause(data, complaint):
    with pytest.raises(FileError) as caught:
        parse(data, "bad.json")
    assert str(caught.value).startswith("bad.json: ") and complaint in str(caught.value)
    assert render(caught.value.message, "es") != str(caught.value)


@pytest.mark.slow
@pytest.mark.parametrize("name", EXAMPLES)
def test_any_value_in_any_place_is_read_or_refused_and_what_is_read_can_be_checked(name):
    def paths(value, path=()):
        children = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
        for key, child in children:
            yield (*path, key)
            yield from paths(child, (*path, key))

    random, outcomes = Random(1), set()
    for path in paths(raw(name)):
        for value in random.sample([..., None, True, -1, 0, 1e300, "", "x", [], [[]], {}, {"a": 1}], 4):
            try:
                check(parse(broken(name, path, value), name), CATALOG)
                outcomes.add("read")
            except FileError as error:
                outcomes.add("refused" if str(error) else "unexplained")
    assert outcomes == {"read", "refused"}


def test_a_write_that_fails_midway_leaves_the_old_file_whole(tmp_path, monkeypatch):
    path = tmp_path / "año 1.json"
    save(load(DATA / "platoon.json"), path)
    before = path.read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(FileError, match="No space left"):
        save(load(DATA / "flick.json"), path)
    assert path.read_bytes() == before and list(tmp_path.iterdir()) == [path]


def test_a_file_over_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(FileError, match="larger than 100 MB"):
        load(tmp_path / "huge.json")


def test_a_folder_is_called_a_folder_though_windows_only_denies_it(tmp_path, monkeypatch):
    def deny(*_):
        raise PermissionError

    monkeypatch.setattr(type(tmp_path), "open", deny)
    with pytest.raises(FileError, match="this is a folder"):
        load(tmp_path)
