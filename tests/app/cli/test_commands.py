import locale
import os
import subprocess
import sys

import pytest

from hulldown_app.cli import as_a_shell_would
from tests.reading_pdfs import text_of
from tests.samples import DATA, cases, platoon, raw, slab, written


def test_examples(hulldown):
    listed = hulldown("examples", "--json")
    assert {"name": "barkmanns-corner", "kind": "scenario", "game": "skirmish"} in listed
    assert {"name": "baker-platoon", "kind": "platoon", "game": "skirmish"} in listed
    assert {"name": "four-corners", "kind": "scenario", "game": "flick"} in listed
    assert "Barkmann's Corner" in hulldown("examples")


def test_check(hulldown, tmp_path):
    good, bad = str(DATA / "platoon.json"), str(written(tmp_path, platoon(["m10"], limit=14, colour="red")))
    assert hulldown("check", good, "barkmanns-corner", "--json") == [
        {"file": good, "legal": True, "points": 49, "issues": []},
        {"file": "barkmanns-corner", "legal": True, "issues": []},
    ]
    report = hulldown("check", good, bad, "--json", status=1)[1]
    assert [(i["code"], i["severity"]) for i in report["issues"]] == [
        ("over-limit", "error"),
        ("unknown-field", "warning"),
    ]
    assert "1 over the limit of 14" in hulldown("check", bad, status=1)
    assert "missing.json: there is no such file" in hulldown("check", bad, "missing.json", status=2)


def test_the_terminal_speaks_the_systems_language(hulldown, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "es_ES")
    assert "50 de 50 puntos" in hulldown("check", "baker-platoon")


@pytest.mark.parametrize(
    ("name", "points"),
    [
        ("Spanish_Spain.1252", "50 de 50 puntos"),
        ("es-419", "50 de 50 puntos"),
        ("Estonian_Estonia.1257", "50 of 50 points"),
        ("tr-TR", "50 of 50 points"),
    ],
)
def test_windows_has_its_own_names_for_languages(hulldown, monkeypatch, name, points):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setattr(locale, "_setlocale", lambda *_: name)  # the C library's answer
    assert points in hulldown("check", "baker-platoon")


@pytest.mark.parametrize("name", ["list[1].json", "100%% $$.json", "%PATH%.json"])
def test_a_name_means_that_file_and_no_other(hulldown, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    written(tmp_path, platoon(["m10"]), "list1.json")
    written(tmp_path, raw("platoon"), name)
    assert [(report["file"], report["points"]) for report in hulldown("check", name, "--json")] == [(name, 49)]
    assert as_a_shell_would([name]) == [name]


def test_wildcards_are_expanded_for_a_shell_that_leaves_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("[a] 2.json", "[a] 1.json", "a 3.json"):
        (tmp_path / name).touch()
    assert as_a_shell_would(["check", "[a] *.json", "*.csv"]) == ["check", "[a] 1.json", "[a] 2.json", "*.csv"]


@pytest.mark.slow
def test_print(hulldown, tmp_path):
    out, illegal = tmp_path / "mi pelotón.pdf", written(tmp_path, platoon(["panther"]))
    hulldown("print", "barkmanns-corner", illegal, DATA / "flick.json", "-o", out, "--paper", "letter", "--lang", "es")
    assert all(words in text_of(out) for words in ("La esquina de Barkmann", "NO ES LEGAL", "Kitchen Table"))
    assert "no such file or folder" in hulldown("print", illegal, "-o", tmp_path / "nowhere" / "x.pdf", status=2)
    assert "would replace" in hulldown("print", illegal, "-o", illegal, status=2)
    assert "a3" in hulldown("print", illegal, "-o", out, "--paper", "a3", status=2)


@pytest.mark.parametrize(
    "case", cases("odds"), ids=lambda case: f"{case['attack']}-{case['defence']}-{case['stationary']}"
)
def test_odds_agree_with_the_worked_cases(hulldown, case):
    flags = ["--attack", case["attack"], "--defence", case["defence"], *["--stationary"] * case["stationary"]]
    assert hulldown("odds", *flags, "--json") == {"outcomes": case["outcomes"], "mean_damage": case["mean_damage"]}


def test_odds_for_people_and_out_of_range(hulldown):
    assert "34.38%" in hulldown("odds", "--attack", 4, "--defence", 2)
    assert "--attack" in hulldown("odds", "--attack", -1, "--defence", 2, status=2)


@pytest.mark.parametrize("case", cases("sight"))
def test_sight_agrees_with_the_worked_cases(hulldown, tmp_path, case):
    file = str(written(tmp_path, case["scenario"]))
    (report,) = hulldown("sight", file, "--json")
    # Two of the cases leave out one of their 18 shots.
    assert (report["file"], len(report["shots"])) == (file, 18)
    assert [shot for shot in report["shots"] if shot in case["shots"]] == case["shots"]


def test_sight_applies_the_cards_that_need_no_choice_and_are_not_spent(hulldown, tmp_path):
    fields = raw("position")
    fields["sides"][0]["platoon"]["tanks"][0]["cards"] = ["carius", "tungsten-shot", "camouflage-netting"]
    there, back = hulldown("sight", written(tmp_path, fields), "--json")[0]["shots"]
    assert (there["attack_dice"], there["defence_dice"], back["defence_dice"]) == (4 + 1, 1 + 2 + 1 - 1, 1 + 1 + 1 + 1)
    assert "needs a scenario of the skirmish game" in hulldown("sight", "four-corners", status=2)


def test_flick(hulldown, tmp_path):
    file = written(tmp_path, raw("flick") | {"scenery": [slab("book", 100, 200, 300, 250, mass=None)]})
    hit = hulldown("flick", file, "--tank", "red-2", "--heading", 90, "--speed", 3000, "--json")
    assert (hit["casualties"], hit["fouls"], hit["rest"]["blue-2"]) == (["blue-2"], [], None)
    assert hit["rest"]["book"] == {"x": 200, "y": 225} and len(hit["rest"]) == 7
    short = hulldown("flick", file, "--tank", "red-2", "--heading", -270, "--speed", 1000, "--json")
    assert short["rest"]["red-2"] == pytest.approx({"x": 350, "y": 60 + 1000**2 / 5886}, abs=0.01)
    assert "Blue 2 is a casualty" in hulldown("flick", file, "--tank", "red-2", "--heading", 90, "--speed", 3000)


@pytest.mark.parametrize(
    ("tank", "heading", "speed", "cause"),
    [
        ("red-9", 0, 100, "no tank “red-9”"),
        ("red-1", 0, 4001, "--speed"),
        ("red-1", 0, "nan", "--speed"),
        ("red-1", "inf", 9, "--heading"),
    ],
)
def test_flick_refuses(hulldown, tank, heading, speed, cause):
    assert cause in hulldown(
        "flick", DATA / "flick.json", "--tank", tank, "--heading", heading, "--speed", speed, status=2
    )


def test_catalog(hulldown, tmp_path):
    listed = hulldown("catalog", "--json")
    figures = {"points": 32, "initiative": 7, "attack": 5, "defence": 2, "hull": 6}
    assert listed["tanks"][0] == {"id": "panther", "name": "Panther", "nation": "germany"} | figures
    assert len(listed["tanks"]) == 27 and [card["simulated"] for card in listed["cards"]] == [True] * 77
    card = {"id": "x", "name": "[b]X :smile:", "slot": "radio", "points": 1, "text": "Sings."}
    own = written(tmp_path, {"format": "hulldown-catalog", "version": 1, "cards": [card]})
    assert hulldown("catalog", own, "--json")["cards"] == [
        {"id": "x", "name": card["name"], "points": 1, "simulated": False}
    ]
    assert card["name"] in hulldown("catalog", own)


def without_a_display(code, *arguments):
    environment = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")}
    return subprocess.run([sys.executable, "-c", code, *arguments], env=environment, capture_output=True, text=True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_names_the_commands_that_need_none():
    run = without_a_display("from hulldown_app.cli import main; main()")
    assert run.returncode == 2 and "no display" in run.stderr and "check, print" in run.stderr


def test_check_loads_neither_qt_nor_pymunk_nor_reportlab():
    code = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); from hulldown_app.cli import main; main()"
    loaded = set(without_a_display(code, "check", "barkmanns-corner", "four-corners").stdout.split())
    assert "pydantic" in loaded and not loaded & {"PySide6", "pymunk", "reportlab"}


@pytest.mark.slow
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_it_ends_quietly_if_the_reader_of_its_output_leaves(flags):
    command = [sys.executable, "-m", "hulldown_app", "catalog", *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)
