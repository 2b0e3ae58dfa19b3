import csv
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

import hulldown_scenarios
from hulldown_core.formats.importer import InputFile, import_document
from hulldown_core.text import UserError, render
from tests.samples import DATA, ROOT

CATALOG = hulldown_scenarios.catalog()
COMMUNITY_FILES = ROOT.parent / "shared" / "battlescribe"
DESERT_FILES = {path.name: path.read_bytes() for path in sorted((DATA / "battlescribe").iterdir())}


def zipped(**members):
    data = BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, part in members.items():
            archive.writestr(name, part)
    return data.getvalue()


def read(files):
    imported = import_document([InputFile(name, data) for name, data in files.items()], CATALOG)
    return imported.document, "\n".join(render(note.message, "en") for note in imported.notes)


def figures(tank):
    return tank.points, tank.initiative, tank.attack, tank.defence, tank.hull


@pytest.mark.parametrize(
    "files",
    [
        DESERT_FILES,
        {f"{name}z": zipped(**{name: data}) for name, data in reversed(DESERT_FILES.items())},
        {"all.zip": zipped(**DESERT_FILES)},
    ],
    ids=["plain", "zipped", "repository"],
)
def test_a_sister_game_with_a_new_nation(files):
    catalog, notes = read(files)
    runner, centurion, t34 = (catalog.tank(name) for name in ("dune-runner", "centurion", "t-34-85-desert-tanks"))
    assert [figures(t) for t in (runner, centurion, t34)] == [(0, 8, 3, 0, 4), (4, 6, 5, 2, 7), (19, 4, 5, 1, 6)]
    assert [tank.nation for tank in (runner, centurion, t34)] == ["oasis", "oasis", "ussr"]
    assert len(catalog.tanks) == 3
    assert (runner.keywords, runner.crew_slots) == (("heavy", "Sand Filters"), 2)
    assert (t34.keywords, t34.looks_like) == (("Co-ordinated Fire (Attack 5)",), "t-34-85")
    loader, hero = catalog.cards
    assert (loader.name, loader.slot, loader.text) == ("Cleaver Loader", "loader", "Something about shells.")
    assert (hero.name, hero.slot, hero.hero, hero.text) == ("Núñez", "gunner", True, "Never misses at dawn.")
    for words in ("Dune Runner costs nothing", "taken for a sister game", "“Sand Filters”", "“Gunner” has no"):
        assert words in notes


def test_a_catalogue_without_its_game_system_says_what_it_lacks():
    catalog, notes = read({"oasis.cat": DESERT_FILES["oasis.cat"]})
    assert len(catalog.tanks) == 1 and "“Centurion” is in a file that was not given" in notes and ".gst" in notes


BILLION_LAUGHS = b'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY a "ha"><!ENTITY b "&a;&a;">]><catalogue name="&b;"/>'
ANOTHER_GAME = DESERT_FILES["oasis.cat"].replace(b"Initiative", b"Valour")


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.zip", zipped(**{"a.ros": "<roster/>", "b.ros": "<roster/>"}), "this is a roster.*by itself"),
        ("a.cat", ANOTHER_GAME, "other games cannot be imported"),
        ("a.cat", b"<html/>", "not a BattleScribe catalogue"),
        ("a.cat", BILLION_LAUGHS, "entities"),
        ("a.catz", zipped(**{"a.cat": BILLION_LAUGHS.decode().encode("utf-16")}), "entities"),
        ("a.xlsx", zipped(**{"xl/workbook.xml": BILLION_LAUGHS}), "entities"),
        ("a.xlsx", zipped(**{"xl/workbook.xml": "<a/>"}), "workbook is damaged"),
        ("a.catz", zipped(**{"a.cat": b" " * 20_000_001}), "expands to more than 20 MB"),
        ("a.zip", zipped(**dict.fromkeys(["a.catz", "b.catz"], zipped(a=b"<catalogue/>" + b" " * 10**7))), "expands"),
        ("a.cat", b"<a/>" * 600_001, "more than 600000 tags"),
        ("a.cat", b"<catalogue>" * 200 + b"</catalogue>" * 200, "nested more than 100"),
        ("a.cat", DESERT_FILES["oasis.cat"][:900], r"line \d+, column \d+: .*cut off"),
        ("a.catz", zipped(**DESERT_FILES)[:900], "cut off"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1", "save it as xlsx"),
    ],
    ids=range(14),
)
def test_refusals(name, data, cause):
    with pytest.raises(UserError, match=f"^{name}.*{cause}"):
        read({name: data})


@pytest.mark.skipif(not COMMUNITY_FILES.exists(), reason="the community's files are not part of the project")
@pytest.mark.parametrize(
    ("schema", "count", "departures"),
    [("1.15", 20, {"isu-122", "cromwell"}), ("2.00", 27, {"hyper-velocity-shot"}), ("2.03", 4, set())],
)
def test_the_communitys_files(schema, count, departures):
    """The departures are those that the catalog's own notes list."""
    catalog, notes = read({path.name: path.read_bytes() for path in (COMMUNITY_FILES / schema).iterdir()})
    assert len(catalog.tanks) == count and all(card.simulated for card in catalog.cards)
    assert notes.count("is kept as typed") == notes.count("Wittmann is kept as typed") == (schema != "2.00")
    assert ("ISU-122 costs nothing" in notes) == (schema == "1.15")
    differing = set()
    for kind in ("tanks", "cards"):
        rows = {row["id"]: row for row in csv.DictReader((DATA / f"{kind}.csv").read_text("utf-8").splitlines())}
        for entry in getattr(catalog, kind):
            shared = {"nation", "slot", "points", "initiative", "attack", "defence", "hull"} & rows[entry.id].keys()
            differing |= {entry.id for field in shared if str(getattr(entry, field)) != rows[entry.id][field]}
    assert differing - {"hyper-velocity-shot"} == departures - {"hyper-velocity-shot"}
    assert schema != "2.00" or (len(catalog.cards) == 77 and differing == departures)
