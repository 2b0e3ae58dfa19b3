"""The bundle as a user gets it: moved away from the checkout, with no Python on the path. Build it first."""

import json
import os
import plistlib
import shutil
import subprocess
import sys
import time

import pytest

from hulldown_app import __version__
from tests.reading_pdfs import text_of
from tests.samples import DATA, ROOT

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about Linux's libraries and display")


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("año nuevo")
    shutil.copytree(ROOT / "dist" / "hulldown", folder / "hulldown", symlinks=True)
    return folder


def started(home, *arguments, **variables):
    variables |= {"HOME": str(home), "PATH": "", "LANG": "C.UTF-8"}
    if sys.platform == "win32":
        variables |= {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP")}
    command = [home / "hulldown" / "hulldown", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return subprocess.Popen(command, cwd=home, env=variables, encoding="utf-8", **pipes)


def output(home, *arguments):
    process = started(home, *arguments)
    out, errors = process.communicate(timeout=120)
    assert (process.returncode, errors) == (0, "")
    return out


def test_it_prints_a_pack(home):
    output(home, "print", "barkmanns-corner", "four-corners", "--lang", "es", "-o", "mi lote ñ.pdf")
    assert "La esquina de Barkmann" in text_of(home / "mi lote ñ.pdf")


@pytest.mark.parametrize("name", ["the-sawmill", "breakfast-duel"])
def test_it_simulates_on_two_processes_with_the_compiled_core(home, name):
    assert output(home, "--version") == f"hulldown {__version__} (compiled core)\n"
    two, one = (json.loads(output(home, "simulate", name, "--games", 40, "--jobs", n, "--json")) for n in (2, 1))
    assert two == one and sum(two["wins"].values()) + two["draws"] == 40


def test_it_imports_and_exports(home):
    from tests.core.formats.test_spreadsheet import SAVED_SHEETS

    (home / "tanks.xlsx").write_bytes(SAVED_SHEETS["xlsx"])
    assert "5 tanks" in output(home, "import", "tanks.xlsx", *(DATA / "battlescribe").iterdir(), "-o", "catalog.json")
    assert "7 cards" in output(home, "export", "catalog.json", "--as", "png", "-o", "cards.png")


def test_it_makes_a_page_for_phones(home):
    output(home, "export", "the-road-to-vaudrey", "--as", "html", "--lang", "es", "-o", "page.html")
    assert "El camino a Vaudrey" in (home / "page.html").read_text("utf-8")


def test_it_tells_a_code_page_mends_a_typo_and_reads_an_ods(home):
    (home / "list.txt").write_text("Боевая подруга, USSR, 50 points\nT-34", "cp1251")
    assert "cp1251" in output(home, "import", "list.txt", "-o", "list.json")
    assert json.loads((home / "list.json").read_bytes())["name"] == "Боевая подруга"
    (home / "typo.txt").write_text("Germany, 50 points\nPanzerkampfwagon VI Tiger", "utf-8")
    assert "is read as Tiger I" in output(home, "import", "typo.txt", "-o", "typo.json")
    assert "3 tanks" in output(home, "import", DATA / "imports" / "e4-calc.ods", "-o", "calc.json")


def test_it_has_its_icon_and_licences(home):
    names = {path.name for path in (home / "hulldown").rglob("*")}
    assert {"hulldown.png", "qtbase_es.qm", "LGPL-3"} < names and "numpy" not in names
    licensed = {path.parent.name for path in (home / "hulldown" / "licences").glob("*/*")}
    assert {"DejaVu", "Roboto", "Python", "Qt", "pymunk", "pypdfium2", "reportlab"} < licensed
    assert {"chardet", "python-calamine", "rapidfuzz"} < licensed


@linux_only
def test_it_has_no_more_of_qt_than_it_uses(home):
    modules = {path.name.partition(".")[0].removeprefix("libQt6") for path in (home / "hulldown").rglob("libQt6*")}
    assert {"Widgets"} < modules <= {"Core", "Gui", "Widgets", "PrintSupport", "DBus", "XcbQpa", "WaylandClient"}


@pytest.mark.skipif(sys.platform != "darwin", reason="about Hulldown.app")
def test_the_mac_application_has_its_version_documents_and_licences():
    contents = ROOT / "dist" / "Hulldown.app" / "Contents"
    properties = plistlib.loads((contents / "Info.plist").read_bytes())
    assert properties["CFBundleShortVersionString"] == __version__ and properties["CFBundleDocumentTypes"]
    assert (contents / "MacOS" / properties["CFBundleExecutable"]).is_file()
    assert (contents / "Resources" / "licences" / "Qt" / "LGPL-3").is_file()


@pytest.fixture
def display():
    reading, writing = os.pipe()
    server = subprocess.Popen(["Xvfb", "-displayfd", str(writing), "-screen", "0", "1366x768x24"], pass_fds=[writing])
    os.close(writing)
    with os.fdopen(reading) as told:
        yield f":{told.readline().strip()}"
    server.terminate()
    server.wait()


@linux_only
def test_it_opens_a_real_window_and_its_manual(home, display):
    def xdotool(*arguments):
        command = ["xdotool", *arguments]
        return subprocess.run(command, env=os.environ | {"DISPLAY": display}, capture_output=True, text=True).stdout

    def shown(title):
        for _ in range(300):
            assert program.poll() is None, program.stderr.read()
            if found := xdotool("search", "--onlyvisible", "--name", title).split():
                return found[0]
            time.sleep(0.2)
        pytest.fail(f"no window called {title}")

    program = started(home, "edit", "the-sawmill", DISPLAY=display)
    try:
        window = shown("The Sawmill")
        xdotool("windowfocus", "--sync", window, "sleep", "1", "key", "F1")
        shown("^Manual")
        xdotool("windowfocus", "--sync", window, "sleep", "1", "key", "ctrl+q")
        _, errors = program.communicate(timeout=60)
        assert program.returncode == 0 and "Traceback" not in errors
    finally:
        program.kill()
