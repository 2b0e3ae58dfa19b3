"""The launcher, and the package as pip installs it."""

import io
import json
import os
import plistlib
import runpy
import shutil
import stat
import subprocess
import sys
import sysconfig
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from types import SimpleNamespace

import pytest

import hulldown_scenarios
import run
from hulldown_app import __version__
from hulldown_core.builds import compilation
from hulldown_core.builds.store import is_compiled
from tests.reading_pdfs import text_of
from tests.samples import DATA, ROOT

LITTER = [".DS_Store", "._core.json", "Thumbs.db", "desktop.ini", "core.json~", "core 2.json", "__MACOSX/core.json"]
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about Linux's system packages")


def move_launcher(monkeypatch, root):
    for name, path in (("ROOT", root), ("VENV", root / ".venv"), ("PYTHON", root / ".venv" / "python")):
        monkeypatch.setattr(run, name, path)


@pytest.fixture
def refusals():
    """What pip says on each of its next attempts, before one succeeds."""
    return []


@pytest.fixture
def commands(monkeypatch, tmp_path, refusals):
    """The launcher in an empty folder, with the commands that it runs recorded rather than run."""
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv" / "python").touch()
    move_launcher(monkeypatch, tmp_path)
    ran = []

    def pip(command, **_):
        ran.append(" ".join(command))
        refusal = refusals.pop(0) if refusals else ""
        return subprocess.CompletedProcess(command, bool(refusal), "", refusal)

    monkeypatch.setattr(subprocess, "call", lambda command, **_: ran.append(" ".join(command)) or 0)
    monkeypatch.setattr(subprocess, "run", pip)
    monkeypatch.delenv("CI", raising=False)
    return ran


def test_the_environment_is_made_once_and_updated_only_when_its_sources_change(commands):
    run.prepare(None)
    assert "-m venv" in commands[0] and "--constraint constraints.txt" in commands[1]
    run.prepare(None)
    assert len(commands) == 2
    for extra in ("dev", None, "bundle", "dev"):
        run.prepare(extra)
    assert len(commands) == 3 and "pytest" in commands[2]
    (run.ROOT / "constraints.txt").write_text("pymunk==7.0.0")
    run.prepare(None)
    assert len(commands) == 4 and "pip install" in commands[3]


@pytest.mark.parametrize("extra", [None, "bundle"])
def test_neither_starting_nor_bundling_installs_a_compiler_or_the_tests_libraries(commands, extra):
    run.prepare(extra)
    words = commands[1].split()
    assert "PySide6-Essentials>=6.10" in words and ("pyinstaller" in words) is (extra == "bundle")
    assert not {"mypy", "setuptools", "shapely", "icepool", "hypothesis", "pytest", "--editable"} & set(words)


def test_an_environment_with_an_editable_install_is_made_anew(commands):
    (run.VENV / "hulldown.stamp").write_text("a b tests")
    run.prepare(None)
    assert "-m venv --clear" in commands[0]


def test_a_pin_with_no_wheel_gives_way_to_an_older_version_and_then_to_any(commands, refusals, capsys):
    refusals += ["ERROR: ResolutionImpossible"] * 2
    run.prepare(None)
    _, pinned, older, any_version = commands
    assert "constraints.txt" in pinned and "ceilings.txt" in older and "--constraint" not in any_version
    assert "\nPySide6_Essentials<=6." in (run.VENV / "ceilings.txt").read_text()
    assert "others were installed" in capsys.readouterr().err


@pytest.mark.parametrize(("refusal", "attempts"), [("No matching distribution", 3), ("WARNING: Retrying", 1)])
def test_a_failed_install_says_why_and_is_not_taken_for_done(commands, refusals, capsys, refusal, attempts):
    refusals += [refusal] * 3
    with pytest.raises(SystemExit, match="2"):
        run.prepare(None)
    assert len(commands) == 1 + attempts and refusal in capsys.readouterr().err and not run.read_stamp()


@pytest.mark.parametrize(
    ("arguments", "build", "waits"),
    [
        ([], "", False),
        (["--version"], "", False),
        (["--version"], "compiled", True),
        (["test"], "", True),
        (["test", "-m", "not slow"], "", False),
        (["test", "-m", "not slow"], "compiled", True),
        (["lint"], "compiled", False),
    ],
)
def test_the_launcher_compiles_only_for_all_the_tests_or_when_told_to(commands, monkeypatch, arguments, build, waits):
    monkeypatch.setenv("HULLDOWN_BUILD", build)
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    monkeypatch.setattr(sys, "path", sys.path[:])
    monkeypatch.setattr(run, "lacking", lambda _: {})
    monkeypatch.setattr(os, "execv", lambda *_: None)
    monkeypatch.setattr(compilation, "build_if_possible", lambda _: commands.append("compile"))
    assert run.main(arguments) == 0
    assert ("compile" in commands) is waits


def test_qt_plugins_that_icloud_hid_are_shown_again(tmp_path, monkeypatch):
    move_launcher(monkeypatch, tmp_path)
    plugin = run.VENV / "lib/python3.13/site-packages/PySide6/Qt/plugins/platforms/libqcocoa.dylib"
    plugin.parent.mkdir(parents=True)
    plugin.touch()
    flags = {plugin: stat.UF_HIDDEN | stat.UF_NODUMP, plugin.parent: stat.UF_HIDDEN}
    with monkeypatch.context() as mac:
        mac.setattr(sys, "platform", "darwin")
        mac.setattr(Path, "lstat", lambda file: SimpleNamespace(st_flags=flags[file]))
        mac.setattr(os, "chflags", flags.__setitem__, raising=False)
        run.unhide_qt_plugins()
    assert flags == {plugin: stat.UF_NODUMP, plugin.parent: 0}


def copy_of_the_clone(folder):
    for name in ("app", "core", "printables", "scenarios", "docs"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("run.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, folder)
    return folder


def scatter_litter(root):
    for folder in [path for path in root.rglob("*") if path.is_dir()]:
        for name in LITTER:
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_bytes(b"\0\5\x16\7\xff")


# The launcher, with these tests' libraries lent to it in place of a download.
BORROWING = """
import pathlib, subprocess, sys, run
def install(needed):
    ask = "import sysconfig, sys; sys.stdout.buffer.write(sysconfig.get_path('purelib').encode())"
    packages = pathlib.Path(subprocess.check_output([run.PYTHON, "-c", ask]).decode())
    (packages / "borrowed.pth").write_text("import sys; sys.path.append(%a)" % sys.argv[1])
run.install = install
sys.exit(run.main(sys.argv[2:]))
"""


@pytest.mark.slow
def test_it_runs_from_a_littered_clone_with_an_awkward_name_and_an_old_environment(tmp_path):
    clone = copy_of_the_clone(tmp_path / f"José Álvaro{os.pathsep} it's #2")
    scatter_litter(clone)
    for packages in ("Lib", "lib/python{}.{}".format(*sys.version_info)):
        (clone / ".venv" / packages / "site-packages").mkdir(parents=True, exist_ok=True)
        (clone / ".venv" / packages / "site-packages" / "_editable_impl_hulldown.pth").write_bytes(b"\xc3\x81\xff")

    def hulldown(*arguments):
        command = [sys.executable, "-c", BORROWING, sysconfig.get_path("purelib"), *arguments]
        variables = os.environ | {"PYTHONPATH": "", "HULLDOWN_BUILD": "", "LANGUAGE": "es"}
        return subprocess.check_output(command, cwd=clone, env=variables).decode()

    assert hulldown("--version").strip() == f"hulldown {__version__} (source core)"
    assert [row["name"] for row in json.loads(hulldown("examples", "--json"))] == hulldown_scenarios.example_names()
    assert "4 partidas" in hulldown("simulate", "the-sawmill", "--games", "4", "--jobs", "2")
    assert not (clone / "build" / "core").exists()


@pytest.mark.slow
def test_litter_stays_out_of_a_bundle(tmp_path):
    contents = runpy.run_path(str(copy_of_the_clone(tmp_path) / "app" / "bundle_contents.py"))

    def bundled():
        return contents["own_data"](), contents["core_imports"](tmp_path / "core")

    clean = bundled()
    present = {file for file in tmp_path.glob("*/hulldown_*/**/*") if file.is_file() and file.suffix != ".py"}
    present |= set(tmp_path.glob("docs/**/*.*"))
    assert {Path(file) for file, _ in clean[0]} == present
    scatter_litter(tmp_path)
    (tmp_path / "core" / "hulldown_core" / "._text.py").write_bytes(b"\0\5")
    assert bundled() == clean


def test_a_mac_bundle_has_its_version_and_opens_our_files_without_claiming_them():
    properties = runpy.run_path(str(ROOT / "app" / "bundle_contents.py"))["mac_properties"]()
    properties = plistlib.loads(plistlib.dumps(properties))
    assert properties["CFBundleShortVersionString"] == properties["CFBundleVersion"] == __version__
    kinds = properties["CFBundleDocumentTypes"]
    assert {kind["LSHandlerRank"] for kind in kinds} == {"Alternate"}
    (declared,) = properties["UTImportedTypeDeclarations"]
    opened = {name for kind in kinds for name in kind["LSItemContentTypes"]}
    assert {"public.json", "public.comma-separated-values-text", declared["UTTypeIdentifier"]} < opened


@linux_only
def test_only_the_window_needs_the_x11_libraries(monkeypatch):
    monkeypatch.setattr(run, "loads", lambda library: library != "libxcb-icccm.so.4")
    monkeypatch.setenv("DISPLAY", ":0")
    assert run.lacking([]) == run.lacking(["edit", "x"]) == {"libxcb-icccm.so.4": "libxcb-icccm4"}
    assert run.lacking(["play", "x"]) == run.lacking(["x.json"]) == run.lacking([])
    assert run.lacking(["check", "x"]) == run.lacking(["test"]) == {}


@linux_only
@pytest.mark.parametrize(
    ("debian", "ci", "reply", "installs"),
    [
        (True, "", "y\n", True),
        (True, "true", "", True),
        (True, "", "\n", False),
        (True, "", "", False),
        (False, "true", "y\n", False),
    ],
)
def test_system_packages_are_installed_only_on_debian_and_with_consent(
    commands, monkeypatch, capsys, debian, ci, reply, installs
):
    monkeypatch.setattr(run, "is_debian", lambda: debian)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(sys, "stdin", io.StringIO(reply))
    monkeypatch.setenv("CI", ci)
    if installs:
        run.install_from_system({"libEGL.so.1": "libegl1"})
    else:
        with pytest.raises(SystemExit, match="2"):
            run.install_from_system({"libEGL.so.1": "libegl1"})
    said = capsys.readouterr().err
    assert commands == ["apt-get update", "apt-get install -y libegl1"] * installs
    assert "libEGL.so.1" in said and ("apt-get install -y libegl1" in said) is debian


def pip(*arguments):
    subprocess.run(
        [sys.executable, "-m", "pip", "--quiet", *map(str, arguments), "--no-deps", "--no-build-isolation"], check=True
    )


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_prints_a_pack(source, tmp_path, monkeypatch):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("not a clone")
    if source == "git":  # which stands for a machine with no compiler; the wheel shares the checkout's build
        monkeypatch.setenv("CC", "no-such-compiler")
        monkeypatch.setenv("PROGRAMFILES(X86)", str(tmp_path))
        monkeypatch.delenv("HULLDOWN_BUILD", raising=False)
    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
    pip("install", "--target", tmp_path / "site", next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"))
    # Only the other libraries are borrowed.
    path = os.pathsep.join([str(tmp_path / "site"), sysconfig.get_path("purelib")])
    command = [
        sys.executable,
        "-S",
        "-m",
        "hulldown_app",
        "print",
        "barkmanns-corner",
        "-o",
        "pack.pdf",
        "--lang",
        "es",
    ]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}, check=True)
    assert "La esquina de Barkmann" in text_of(tmp_path / "pack.pdf") and "INICIATIVA" in text_of(tmp_path / "pack.pdf")
    assert (tmp_path / "site" / "hulldown_app" / "manual" / "es" / "start.md").exists()
    libraries = list((tmp_path / "site").rglob(f"*{EXTENSION_SUFFIXES[0]}"))
    assert bool(libraries) == (source == "wheel" and is_compiled())
    export = [*command[:4], "export", "barkmanns-corner", "--as", "html", "-o", "page.html"]
    subprocess.run(export, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}, check=True)
    simulate = [*command[:4], "simulate", "the-sawmill", "--games", "4", "--jobs", "1"]
    subprocess.run(simulate, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}, check=True)


@pytest.mark.slow
def test_output_that_windows_redirects_keeps_its_characters(tmp_path):
    platoon = tmp_path / "Łódź − Cañón.json"
    shutil.copy(DATA / "platoon.json", platoon)
    code = """
import sys
from hulldown_app.cli import commands, main
if sys.platform != "win32":
    sys.platform = "win32"
    sys.stdout.reconfigure(encoding="cp1252")
    sys.stderr.reconfigure(encoding="cp1252")
main()
"""
    command = [sys.executable, "-c", code, "check", platoon, "Győr.json"]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": ""}, capture_output=True, encoding="utf-8")
    assert platoon.name in done.stdout and "Győr.json" in done.stderr
