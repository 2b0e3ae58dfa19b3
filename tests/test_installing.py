"""The launcher, and the package as pip installs it."""

import io
import os
import runpy
import shutil
import subprocess
import sys
import sysconfig
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

import run
from hulldown_core.geometry import polygons
from tests.reading_pdfs import text_of
from tests.samples import ROOT

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="about Linux's system packages")


@pytest.fixture
def commands(monkeypatch, tmp_path):
    """The launcher in an empty folder, with the commands that it runs recorded rather than run."""
    for name in ("pyproject.toml", "constraints.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / ".venv").mkdir()
    (tmp_path / ".venv" / "python").touch()
    for name, path in (("ROOT", tmp_path), ("VENV", tmp_path / ".venv"), ("PYTHON", tmp_path / ".venv" / "python")):
        monkeypatch.setattr(run, name, path)
    ran = []
    monkeypatch.setattr(subprocess, "call", lambda command, **_: ran.append(" ".join(command)) or 0)
    monkeypatch.delenv("CI", raising=False)
    return ran


def test_the_environment_is_made_once_and_updated_only_when_its_sources_change(commands):
    run.prepare(for_tests=False)
    assert "-m venv" in commands[0] and "--constraint constraints.txt --editable ." in commands[1]
    run.prepare(for_tests=False)
    assert len(commands) == 2
    run.prepare(for_tests=True)
    run.prepare(for_tests=False)
    assert len(commands) == 3 and commands[2].endswith(".[dev]")
    (run.ROOT / "constraints.txt").write_text("pymunk==7.0.0")
    run.prepare(for_tests=False)
    assert len(commands) == 4 and "pip install" in commands[3]


@linux_only
def test_only_the_window_needs_the_x11_libraries(monkeypatch):
    monkeypatch.setattr(run, "loads", lambda library: library != "libxcb-icccm.so.4")
    monkeypatch.setenv("DISPLAY", ":0")
    assert run.lacking([]) == run.lacking(["edit", "x"]) == {"libxcb-icccm.so.4": "libxcb-icccm4"}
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


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_prints_a_pack(source, tmp_path, monkeypatch):
    if source == "git" and not (ROOT / ".git").exists():
        pytest.skip("not a clone")
    if source == "git":  # which stands for a machine with no compiler; the wheel shares the checkout's build
        monkeypatch.setenv("CC", "no-such-compiler")
        monkeypatch.delenv("HULLDOWN_BUILD", raising=False)
    if source == "wheel":
        pip("wheel", ROOT, "--wheel-dir", tmp_path)
    pip("install", "--target", tmp_path / "site", next(tmp_path.glob("*.whl"), f"git+{ROOT.as_uri()}"))
    # With -S the checkout's editable install is out of sight, and only the other libraries are borrowed.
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
    assert "La esquina de Barkmann" in text_of(tmp_path / "pack.pdf") and "Iniciativa" in text_of(tmp_path / "pack.pdf")
    assert (tmp_path / "site" / "hulldown_app" / "manual" / "es" / "start.md").exists()
    libraries = list((tmp_path / "site").rglob(f"*{EXTENSION_SUFFIXES[0]}"))
    assert bool(libraries) == (source == "wheel" and not polygons.__file__.endswith(".py"))
    simulate = [*command[:4], "simulate", "the-sawmill", "--games", "4", "--jobs", "1"]
    subprocess.run(simulate, cwd=tmp_path, env=os.environ | {"PYTHONPATH": path}, check=True)


def test_a_failed_compilation_falls_back_to_the_source_unless_it_is_required(tmp_path, monkeypatch, capsys):
    (tmp_path / "core" / "hulldown_core").mkdir(parents=True)
    compiled = runpy.run_path(shutil.copy(ROOT / "core" / "compile_core.py", tmp_path / "core"))["compiled"]
    monkeypatch.delenv("HULLDOWN_BUILD", raising=False)
    monkeypatch.setenv("CC", sys.executable)
    assert compiled(sys.executable) is None and "simulations will be slower" in capsys.readouterr().err
    assert compiled(sys.executable) is None and not capsys.readouterr().err
    monkeypatch.setenv("HULLDOWN_BUILD", "compiled")
    with pytest.raises(SystemExit, match="did not compile"):
        compiled(sys.executable)
