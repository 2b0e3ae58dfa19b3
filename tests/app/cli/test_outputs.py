"""No command writes over its input, and each keeps the Hulldown file that it replaces."""

from pathlib import Path

import pytest

from hulldown_core.documents.reader import load
from tests.samples import DATA, raw, written

FEW = ("--games", 1, "--jobs", 1)
OUTPUTS = {
    "lab-csv": ("lab", "m.json", *FEW, "--csv"),
    "replay": ("lab", "m.json", *FEW, "--replay", 1, "-o"),
    "suggest": ("suggest", "m.json", "--side", raw("skirmish")["sides"][0]["id"], *FEW, "-o"),
    "print": ("print", "m.json", "--parts", "mission-sheet", "-o"),
    "export": ("export", "m.json", "--as", "text", "-o"),
}


@pytest.fixture(autouse=True)
def mission(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return written(tmp_path, raw("skirmish"), "m.json").read_bytes()


@pytest.mark.parametrize("command", OUTPUTS.values(), ids=OUTPUTS)
def test_an_output_never_replaces_the_input(hulldown, mission, tmp_path, command):
    assert "would replace the file that is read" in hulldown(*command, tmp_path / "m.json", status=2)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [mission]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["lab-csv", "replay", "print", "export"])
def test_an_output_keeps_the_hulldown_file_that_it_replaces(hulldown, tmp_path, name):
    old = written(tmp_path, raw("platoon"), "other.json").read_bytes()
    hulldown(*OUTPUTS[name], "other.json")
    assert Path("other.json.bak").read_bytes() == old != Path("other.json").read_bytes()


@pytest.mark.slow
def test_a_mission_may_be_updated_with_its_verdict(hulldown, mission):
    hulldown("lab", "m.json", *FEW, "-o", "m.json")
    assert load(Path("m.json")).verdict and Path("m.json.bak").read_bytes() == mission


def test_a_saved_game_is_not_replaced_by_its_own_mission(hulldown):
    game = Path("game.json")
    game.write_bytes((DATA / "frozen" / "skirmish-game-1.json").read_bytes())
    for command in ("lab", "balance"):
        assert "would replace" in hulldown(command, game, *FEW, "-o", game, status=2)
    assert load(game).answers


def test_two_outputs_need_two_files(hulldown):
    assert "a file each" in hulldown("lab", "m.json", *FEW, "--csv", "out", "-o", "./out", status=2)


def test_a_picture_and_a_catalog_are_inputs_too(hulldown, tmp_path):
    Path("photo.png").write_bytes(b"a photo")
    assert "would replace" in hulldown("print", "m.json", "--picture", "m10=photo.png", "-o", "photo.png", status=2)
    catalog = Path("club.json")
    catalog.write_bytes((DATA / "frozen" / "catalog-1.json").read_bytes())
    listed = DATA / "frozen" / "list-1.md"
    assert "would replace" in hulldown("import", listed, "--catalog", catalog, "-o", catalog, status=2)
    hulldown("import", DATA / "tanks.csv", "--catalog", catalog, "-o", catalog)
    assert Path("club.json.bak").read_bytes() == (DATA / "frozen" / "catalog-1.json").read_bytes()
