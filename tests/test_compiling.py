"""Making, finding and clearing out builds, in a clone whose core is a few lines long."""

import ast
import importlib
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

import compile_core
from hulldown_core.builds.toolchain import find_compiler
from tests.samples import ROOT

pytestmark = pytest.mark.slow
needs_compiler = pytest.mark.skipif(not find_compiler(), reason="there is no C compiler")
posix_only = pytest.mark.skipif(os.name != "posix", reason="the compiler is a shell script")

PRELUDE = """
import os, sys, time
from pathlib import Path
from hulldown_core.builds.compilation import *
from hulldown_core.builds.store import *
def settled(compiler):
    compiler.start()
    while compiler.slowness() is Slowness.COMPILING:
        time.sleep(0.05)
    return compiler.slowness()
"""
# Stand-ins for mypyc. Each is run in a scratch folder, three levels below the clone.
COUNTS = "open('../../../attempts', 'a').write('x')"
FAILS = f"{COUNTS}; raise SystemExit('out of cheese')"
NEVER_ENDS = """
import subprocess, sys
subprocess.call([sys.executable, "-c", '''
import os, pathlib, time
from hulldown_core.builds.locks import exclusive
with exclusive(pathlib.Path("../../../busy")):
    pathlib.Path("../../../niceness").write_text(str(os.nice(0) if os.name == "posix" else 19))
    time.sleep(200)
'''])
"""


class Clone:
    def __init__(self, root):
        self.root, self.core, self.builds = root, root / "core" / "hulldown_core", root / "build" / "core"
        shutil.copytree(ROOT / "core" / "hulldown_core" / "builds", self.core / "builds")
        shutil.copy(ROOT / "core" / "hulldown_core" / "__init__.py", self.core)
        shutil.copy(ROOT / "constraints.txt", root)
        self.write("dice/__init__.py", "")
        self.write("dice/roll.py", "from hulldown_core.dice import faces\ndef best() -> int: return faces.MOST")
        self.write("dice/faces.py", "from hulldown_core.limits import SIDES as MOST")
        self.write("limits.py", "from typing import Final\nSIDES: Final = 6")
        self.variables = {"HULLDOWN_BUILD": "compiled", "PYTHONPATH": "", "PYTHONDONTWRITEBYTECODE": "1"}

    def write(self, name, text):
        (self.core / name).parent.mkdir(parents=True, exist_ok=True)
        (self.core / name).write_text(text, "utf-8")

    def compiles_with(self, stand_in=None):
        recipe = (ROOT / "core" / "compile_core.py").read_text("utf-8")
        changes = "HOT = {'dice': 'roll'}\n" + (f"SETUP = {stand_in!r}\n" if stand_in else "")
        self.write("../compile_core.py", recipe.replace("\nif __name__", f"\n{changes}if __name__"))

    def start(self, code, **variables):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        environment = os.environ | self.variables | variables
        command = [sys.executable, "-c", PRELUDE + code]
        return subprocess.Popen(command, cwd=self.core.parent, env=environment, text=True, errors="replace", **pipes)

    def run(self, code, **variables):
        process = self.start(code, **variables)
        said, self.errors = process.communicate()
        assert process.returncode == 0, self.errors
        return said.strip()

    def build(self):
        return self.run("print(build_if_possible().folder.name)")

    @property
    def attempts(self):
        return len((self.root / "attempts").read_text())

    def folders(self):
        return {path.name for path in self.builds.iterdir() if path.is_dir()}


@pytest.fixture
def clone(tmp_path):
    clone = Clone(tmp_path / f"José Álvaro{os.pathsep} 2")
    clone.compiles_with(COUNTS)
    return clone


def fake_compiler(path, version):
    path.write_text(f"#!/bin/sh\necho {version}\n")
    path.chmod(0o755)
    return {"CC": str(path), "HULLDOWN_BUILD": ""}


@needs_compiler
def test_hot_modules_come_from_the_build_and_the_rest_from_the_clone_and_no_edit_is_hidden(clone):
    clone.compiles_with()
    clone.build()
    look = """
from hulldown_core.dice import faces, roll
print(is_compiled(), roll.__file__.endswith(".py"), Path(faces.__file__).is_relative_to(CORE), roll.best())
"""
    assert clone.run(look) == "True False True 6"
    assert clone.run(look, HULLDOWN_BUILD="source") == "False True True 6"
    assert not list(clone.builds.rglob("*.py"))

    clone.write("limits.py", "from typing import Final\nSIDES: Final = 8")
    assert clone.run(look) == "False True True 8"
    clone.write("limits.py", "from typing import Final\nSIDES: Final = 6")
    assert clone.run(look) == "True False True 6"

    next(clone.builds.glob("*/hulldown_core/dice/roll.*")).unlink()
    assert clone.run(look) == "False True True 6"


def test_it_rebuilds_only_when_what_is_compiled_has_changed(clone):
    first = clone.build()
    for name in ("text/es/core.json", "lab.py", "dice/notes.py", ".DS_Store", "dice/._roll.py", "dice/Thumbs.db"):
        clone.write(name, "\0")
    pins = clone.root / "constraints.txt"
    pins.write_text(re.sub("ruff==.*", "ruff==99", pins.read_text()))
    assert clone.build() == first and clone.attempts == 1

    for name in ("dice/roll.py", "dice/faces.py", "limits.py", "dice/__init__.py", "../compile_core.py"):
        before = (clone.core / name).read_bytes()
        (clone.core / name).write_bytes(before + b"\nEDITED = 1\n")
        assert clone.run("print(current_build())") == "None", name
        (clone.core / name).write_bytes(before)
    assert clone.build() == first
    pins.write_text(re.sub("mypy==.*", "mypy==99", pins.read_text()))
    assert clone.build() != first


def test_a_damaged_build_is_made_again(clone):
    first = clone.build()
    (clone.builds / first / "manifest.json").write_text('{"sour')
    assert clone.build() == first and clone.attempts == 2


def test_two_processes_that_want_a_build_make_one(clone):
    clone.compiles_with(f"{COUNTS}; import time; time.sleep(1)")
    both = [clone.start("print(build_if_possible().folder.name)") for _ in range(2)]
    names = {process.communicate()[0].strip() for process in both}
    assert names == clone.folders() and clone.attempts == 1


def test_old_builds_are_cleared_out_but_never_one_in_use(clone):
    in_use = clone.build()
    (clone.builds / "left-by-a-crash").mkdir()

    def edited(sides):
        clone.write("limits.py", f"SIDES = {sides}")
        return clone.build()

    with clone.start("print(flush=True); input()") as running:
        running.stdout.readline()
        later = [edited(sides) for sides in range(4)]
        assert clone.folders() == {in_use, *later[1:]}
        running.communicate("\n")
    assert {edited(20), *later[2:]} == clone.folders()


@posix_only
def test_a_failure_is_told_once_and_tried_again_only_with_another_compiler(clone, tmp_path):
    clone.compiles_with(FAILS)
    compiler = fake_compiler(tmp_path / "cc", 1)
    assert clone.run("print(build_if_possible())", **compiler) == "None" and "will be slower" in clone.errors
    assert "out of cheese" in (clone.builds / "failure.log").read_text()
    assert clone.run("print(build_if_possible(), obstacle())", **compiler) == "None Slowness.FAILED"
    assert not clone.errors and clone.attempts == 1
    assert clone.run("print(settled(BackgroundCompiler()))", **fake_compiler(tmp_path / "cc", 2)) == "Slowness.FAILED"
    assert clone.attempts == 2


def test_a_failure_is_an_error_when_a_build_is_insisted_on(clone):
    clone.compiles_with(FAILS)
    for _ in range(2):
        process = clone.start("build_if_possible()")
        assert "out of cheese" in process.communicate()[1] and process.returncode == 2
    assert clone.attempts == 2


def test_a_build_that_does_not_load_is_not_used(clone):
    clone.compiles_with(f"open('hulldown_core/dice/roll{EXTENSION_SUFFIXES[0]}', 'w').write('?')")
    assert clone.run("print(settled(BackgroundCompiler()))") == "Slowness.FAILED" and not clone.folders()


@posix_only
def test_an_open_window_finds_a_compiler_that_has_appeared(clone, tmp_path):
    variables = fake_compiler(tmp_path / "cc", 1) | {"CC": str(tmp_path / "later")}
    code = "c = BackgroundCompiler(); print(settled(c), flush=True); input(); print(settled(c), bool(current_build()))"
    with clone.start(code, **variables) as window:
        assert window.stdout.readline() == "Slowness.NO_COMPILER\n"
        (tmp_path / "cc").rename(tmp_path / "later")
        assert window.communicate("\n")[0] == "None True\n"


def test_nothing_is_compiled_when_switched_off_or_outside_a_clone(clone):
    assert clone.run("print(settled(BackgroundCompiler()))", HULLDOWN_BUILD="source") == "Slowness.SWITCHED_OFF"
    (clone.root / "core" / "compile_core.py").unlink()
    assert clone.run("print(settled(BackgroundCompiler()))") == "Slowness.INSTALLED_AS_SOURCE"
    assert not clone.builds.exists()


@pytest.mark.parametrize("ending", ["quits", "is killed", pytest.param("is interrupted", marks=posix_only)])
def test_the_compiler_has_low_priority_and_ends_with_its_window(clone, ending):
    clone.compiles_with(NEVER_ENDS)
    niceness = clone.root / "niceness"
    with clone.start("BackgroundCompiler().start(); input()") as window:
        while not (niceness.exists() and niceness.read_text()):
            assert window.poll() is None and not (clone.builds / "failure.log").exists()
            time.sleep(0.05)
        assert int(niceness.read_text()) >= 10
        if ending == "quits":
            window.communicate("\n")
        elif ending == "is killed":
            window.kill()
        else:
            window.send_signal(signal.SIGINT)
    # The locks come free only when their holders have ended: the compiler's grandchild, and the compiler.
    wait = "from hulldown_core.builds.locks import *\nwith exclusive(Path('../busy')), exclusive(BUILDS / 'lock'): pass"
    with clone.start(wait) as waiting:
        try:
            assert waiting.wait(60) == 0
        finally:
            waiting.kill()
    assert clone.run("print(current_build())") == "None" and not (clone.builds / "failure.json").exists()
    assert os.name == "nt" or not clone.folders()


def test_the_real_build_leaves_out_the_lab_and_the_translations():
    sources = set(compile_core.needed_sources())
    assert {"hulldown_core/match/play.py", "hulldown_core/text/__init__.py"} < sources
    assert not [name for name in sources if re.search(r"/(lab|formats|editing|simulation)/|\.json", name)]


def test_no_compiled_constant_is_a_fixed_tuple_that_starts_with_a_float():
    """mypyc takes one for unset, and raises NameError. Declare it as `Final[tuple[float, ...]]`."""
    for name in compile_core.hot_modules():
        for node in ast.parse((ROOT / "core" / compile_core.file_of(name)).read_bytes()).body:
            is_tuple = isinstance(node, ast.AnnAssign) and isinstance(node.value, ast.Tuple)
            if is_tuple and "..." not in ast.unparse(node.annotation):
                first = getattr(importlib.import_module(name), node.target.id)
                while isinstance(first, tuple) and first:
                    first = first[0]
                assert not isinstance(first, float), f"{name}.{node.target.id}"
