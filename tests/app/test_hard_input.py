"""Every reader against limits, damage and files from earlier releases."""

import json
import os
import subprocess
import sys
from io import BytesIO
from random import Random

import pytest
from PIL import Image
from PySide6.QtCore import QSettings

import hulldown_scenarios
from hulldown_app.games.live_game import LiveGame
from hulldown_app.preferences import Preferences
from hulldown_app.window.main import MainWindow
from hulldown_core.campaign.checks import check
from hulldown_core.campaign.history import history
from hulldown_core.documents import SavedGame
from hulldown_core.documents.club import Club
from hulldown_core.documents.reader import FileError, load, parse
from hulldown_core.documents.writer import save, to_json
from hulldown_core.formats.archives import unzipped
from hulldown_core.formats.importer import InputFile, import_document
from hulldown_core.match import End
from hulldown_core.text import UserError, render
from hulldown_printables.options import Options
from hulldown_printables.photos import to_data_url
from tests.core.formats.test_battlescribe import DESERT_FILES, zipped
from tests.core.formats.test_spreadsheet import SAVED_SHEETS
from tests.samples import DATA, document, platoon, raw, slab, written

CATALOG = hulldown_scenarios.catalog()
FROZEN = DATA / "frozen"  # as releases saved them: add to these, and never change one
FUZZ = int(os.environ.get("HULLDOWN_FUZZ", 60))
DOCUMENTS = sorted(FROZEN.glob("*.json"))
each_document = pytest.mark.parametrize("file", DOCUMENTS, ids=lambda file: file.stem)


@each_document
def test_a_released_file_opens_whole(file):
    opened = load(file)
    assert json.loads(to_json(opened)) == json.loads(file.read_bytes())
    assert not [issue for issue in check(opened, CATALOG) if issue.severity == "error" or issue.code == "unknown-field"]


def test_there_is_a_released_file_of_each_format():
    formats = {load(file).format.removeprefix("hulldown-") for file in DOCUMENTS}
    assert formats == {"platoon", "scenario", "campaign", "catalog", "game"}


@pytest.mark.parametrize(("name", "winners"), [("skirmish-game-1", (1,)), ("flick-game-1", (0,))])
def test_a_released_game_replays_to_its_end(qtbot, name, winners):
    end = LiveGame.resumed(load(FROZEN / f"{name}.json")).prompt
    assert isinstance(end, End) and end.winners == winners


def test_a_released_run_stands_where_it_stood():
    now = history(load(FROZEN / "campaign-1.json"), CATALOG).now
    assert [(mission.id, outcome) for mission, outcome, _ in now.path] == [("a", "us")] and now.mission.id == "b"


def test_a_released_list_and_spreadsheet_import_whole():
    listed, sheet = (
        import_document([InputFile(n, (FROZEN / n).read_bytes())], CATALOG) for n in ("list-1.md", "catalog-1.csv")
    )
    tanks = [[(t.type, t.name, t.cards) for t in p.tanks] for p in (listed.document, load(FROZEN / "platoon-1.json"))]
    assert tanks[0] == tanks[1] and sheet.document.model_dump() == load(FROZEN / "catalog-1.json").model_dump()


def scenario(**fields):
    return json.dumps(raw("skirmish") | fields)


PAST_A_LIMIT = {
    "the file has more than 2000000 values": lambda: "[" + "[]," * 33_000_000 + "1]",
    "nested more than 50": lambda: '{"a":' * 60 + "1" + "}" * 60,
    "table.width: must be at most 100000": lambda: scenario(table={"width": 100_001, "depth": 900}),
    "terrain: can have at most 5000 items": lambda: scenario(terrain=[{}] * 900_000),
    "terrain[0].outline: can have at most 500": lambda: scenario(
        terrain=[slab("a", 0, 0, 1, 1, kind="woods") | {"outline": [[n, n % 2] for n in range(501)]}]
    ),
    "terrain[200].outline: a file's outlines can have at most 100000": lambda: scenario(
        terrain=[{"outline": [[0, 0]] * 500}] * 201
    ),
    "tanks: can have at most 2000": lambda: json.dumps(platoon(*[["m10"]] * 2001)),
    "catalog.tanks[0].attack: must be at most 30": lambda: scenario(
        catalog={"tanks": [CATALOG.tanks[0].model_dump() | {"attack": 31}]}
    ),
    "briefing: can have at most 100000 characters": lambda: scenario(briefing="ñ" * 16_000_000),
    "terrain[0].id: is missing": lambda: scenario(terrain=[{"outline": [[]] * 20}] * 5000),
}


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="about Linux's limits on memory")
@pytest.mark.parametrize("cause", PAST_A_LIMIT)
def test_past_a_limit_it_is_refused_within_a_gigabyte(tmp_path, cause):
    (file := tmp_path / "año 1.json").write_text(PAST_A_LIMIT[cause]())
    limit = "import resource; resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))"
    command = [sys.executable, "-c", f"{limit}; from hulldown_app.cli import main; main()", "check", file]
    done = subprocess.run(command, capture_output=True, text=True)
    file.unlink()
    assert done.returncode == 2 and done.stderr.startswith(f"hulldown: {file}: ") and cause in done.stderr


def test_a_file_that_could_not_be_opened_again_is_not_saved(tmp_path):
    with pytest.raises(FileError, match="briefing: can have at most"):
        save(document(raw("skirmish")).changed(briefing="a" * 100_001), tmp_path / "a.json")
    assert not list(tmp_path.iterdir())


def test_no_shot_has_more_than_thirty_dice(hulldown, tmp_path):
    fields = raw("position")
    entry = fields["sides"][0]["platoon"]["tanks"][0]
    card = {"id": "gun", "name": "Gun", "slot": "ammo", "points": 0, "effects": [{"type": "attack", "by": 9}] * 20}
    fields["catalog"], entry["cards"] = {"cards": [card]}, ["gun"]
    (report,) = hulldown("sight", written(tmp_path, fields), "--json")
    assert {shot["attack_dice"] for shot in report["shots"] if shot["shooter"] == entry["id"]} == {30}


def mangled(data, random):
    data = bytearray(data)
    for _ in range(random.choice((1, 1, 2, 8))):
        at, length = random.randrange(len(data) or 1), random.choice((1, 1, 3, 40))
        start = random.randrange(len(data) or 1)
        junk = random.choice(
            [b"", b"-", b"9" * 9, b'"', b",", b"\n", b"\0", random.randbytes(length), data[start:][:length]]
        )
        data[at : at + (len(data) if random.random() < 0.03 else random.choice((len(junk), length)))] = junk
    return bytes(data)


def altered(fields, random):
    """Valid JSON still, with one value changed."""
    slots, pending = [], [fields := json.loads(fields)]
    while pending:
        holder = pending.pop()
        for key in holder if isinstance(holder, dict) else range(len(holder)):
            slots += [(holder, key)] * (isinstance(key, str) or len(holder) > 3 or random.random() < 0.2)
            pending += [holder[key]] * isinstance(holder[key], dict | list)
    (holder, key), (other, other_key) = random.sample(slots, 2)
    alike = [h[k] for h, k in slots if type(h[k]) is type(holder[key])]
    strange = [None, True, -1, 0, 0.5, 30, 99_999, 1e300, "", "x", [], [[]], {}, other[other_key]]
    holder[key] = json.loads(json.dumps(random.choice(random.choice([alike, strange]))))
    return json.dumps(fields).encode()


def outcomes(attempt, times):
    """Anything but a result or an explanation fails the test."""
    found = set()
    for seed in range(times):
        try:
            attempt(Random(seed))
            found.add("read")
        except UserError as error:
            found.add("refused" if render(error.message, "es") else "unexplained")
    return found


@pytest.mark.slow
@each_document
def test_fuzzing_documents_and_saved_games(qtbot, file):
    def attempt(random):
        opened = parse(random.choice([mangled, altered, altered])(file.read_bytes(), random), file.name)
        LiveGame.resumed(opened) if isinstance(opened, SavedGame) else check(opened, CATALOG)

    assert outcomes(attempt, FUZZ) == {"read", "refused"}


def with_a_mangled_member(data, random):
    members = unzipped(data)
    name = random.choice(sorted(members))
    return zipped(**members | {name: mangled(members[name], random)})


IMPORTS = {
    "list.md": (FROZEN / "list-1.md").read_bytes(),
    "own.csv": (FROZEN / "catalog-1.csv").read_bytes(),
    "excel.csv": SAVED_SHEETS["UTF-16"],
    "book.xlsx": SAVED_SHEETS["xlsx"],
    "oasis.cat": DESERT_FILES["oasis.cat"],
    "all.zip": zipped(**DESERT_FILES),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", IMPORTS)
def test_fuzzing_imports(name):
    def attempt(random):
        damage = with_a_mangled_member if name.endswith(("xlsx", "zip")) and random.random() < 0.7 else mangled
        found = import_document([InputFile(name, damage(IMPORTS[name], random))], CATALOG)
        parse(to_json(found.document).encode(), name)

    assert outcomes(attempt, 3 * FUZZ) == {"read", "refused"}


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["png", "jpeg", "webp", "gif", "bmp", "tiff"])
def test_fuzzing_pictures(tmp_path, kind):
    Image.radial_gradient("L").resize((24, 16)).convert("RGB").save(saved := BytesIO(), kind)

    def attempt(random):
        (tmp_path / "photo").write_bytes(mangled(saved.getvalue(), random))
        to_data_url(tmp_path / "photo")

    assert outcomes(attempt, 3 * FUZZ) == {"read", "refused"}


@pytest.mark.slow
def test_damaged_settings_fall_back_to_defaults(qtbot, tmp_path):
    def settings(name):
        return QSettings(str(tmp_path / name), QSettings.Format.IniFormat)

    good = Preferences(stored := settings("good.ini"), tmp_path)
    good.theme, good.unit, good.collection = "dark", "in", {"m10": 2}
    good.printing, good.club = Options(bleed=3), Club(rules={"arrow_shaft": 90})
    good.remember(DATA / "platoon.json")
    stored.sync()
    seen = set()
    for seed in range(3 * FUZZ):
        (tmp_path / f"{seed}.ini").write_bytes(mangled((tmp_path / "good.ini").read_bytes(), Random(seed)))
        found = Preferences(settings(f"{seed}.ini"), tmp_path)
        assert found.language in ("en", "es") and found.unit in ("cm", "in") and found.printing.checked()
        assert found.club.rules.arrow_shaft > 0 and all(0 <= n < 2**31 for n in found.collection.values())
        found.remember(DATA / "flick.json")
        seen.add(found.theme)
    assert seen == {"dark", "system"}

    for name in stored.allKeys():
        stored.setValue(name, "[" * 100_000)
    qtbot.addWidget(window := MainWindow(stored, tmp_path))
    assert (window.preferences.collection, window.preferences.printing.bleed, window.preferences.club) == (
        {},
        0,
        Club(),
    )


def test_a_released_game_with_reserves_replays_and_a_run_keeps_its_reward(qtbot):
    position = LiveGame.resumed(load(FROZEN / "skirmish-game-reserves.json")).position
    assert [tank.arrives for tank in position.platoon(0)] == [0, 3]
    now = history(load(FROZEN / "campaign-branches.json"), CATALOG).now
    assert [now.fielded(roster).limit for roster in now.rosters.values()] == [45, 60]
