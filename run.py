#!/usr/bin/env python3
"""Starts Hulldown from a clone, setting up whatever is missing. It needs only the standard library.

python3 run.py [ARGS]        runs `hulldown [ARGS]`
python3 run.py test [ARGS]   runs the tests; ARGS go to pytest
python3 run.py lint          runs the linter, the format check, the type checker and the import contracts
python3 run.py bundle        builds the desktop bundle in dist/
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import ctypes
import hashlib
import importlib.util
import os
import platform
import runpy
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
LINTERS = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"])

# The libraries that Qt's wheels link to but do not bring, and the Debian package of each.
QT_LIBRARIES = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libfreetype.so.6": "libfreetype6",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libX11.so.6": "libx11-6",
    "libzstd.so.1": "libzstd1",
}
WINDOW_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def tell(news: str) -> None:
    """On standard error, which leaves standard output to the command's own JSON."""
    print(f"run.py: {news}", file=sys.stderr, flush=True)


def give_up(reason: str) -> NoReturn:
    tell(reason)
    sys.exit(2)


def run(command: list[str], failure: str) -> None:
    if subprocess.call(command, stdout=sys.stderr, cwd=ROOT):
        give_up(failure)


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def is_debian() -> bool:
    try:
        release = platform.freedesktop_os_release()
    except OSError:
        return False
    family = f"{release.get('ID', '')} {release.get('ID_LIKE', '')}".split()
    return bool({"debian", "ubuntu"} & set(family) and shutil.which("apt-get"))


def lacking(arguments: list[str]) -> dict[str, str]:
    """What this command needs of the system and does not find, with the Debian package of each."""
    libraries: dict[str, str] = {}
    if sys.platform == "linux":
        # With no display there is no window to need them; `hulldown` itself explains that.
        if (
            arguments[:1] in ([], ["edit"]) and (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
        ) or arguments[:1] == ["bundle"]:
            libraries = QT_LIBRARIES | WINDOW_LIBRARIES
        elif arguments[:1] == ["test"] or os.environ.get("QT_QPA_PLATFORM"):
            libraries = QT_LIBRARIES
    missing = {library: package for library, package in libraries.items() if not loads(library)}
    if libraries and arguments[:1] == ["bundle"] and not shutil.which("objdump"):
        missing["objdump"] = "binutils"
    if not stamp_file().exists() and not importlib.util.find_spec("ensurepip"):
        missing["Python's venv module"] = f"python{sys.version_info.major}.{sys.version_info.minor}-venv"
    return missing


def install_from_system(missing: dict[str, str]) -> None:
    tell(f"this system lacks {', '.join(missing)}.")
    if not is_debian():
        give_up("install them with the system's package manager, and run this again.")
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    update, install = [*sudo, "apt-get", "update"], [*sudo, "apt-get", "install", "-y", *missing.values()]
    tell(f"to install them:\n\n    {shlex.join(update)} && {shlex.join(install)}\n")
    if os.environ.get("CI", "").lower() != "true" and not agrees():
        give_up("nothing was installed. Run that command, and then this one again.")
    if sudo and not shutil.which("sudo"):
        give_up("there is no sudo here, so run that as root without it.")
    subprocess.call(update, stdout=sys.stderr)  # one broken source need not stop the install
    run(install, "the install failed; its own message is above.")


def agrees() -> bool:
    print("Run it now? [y/N] ", end="", file=sys.stderr, flush=True)
    return bool(sys.stdin) and sys.stdin.readline().strip().lower() in ("y", "yes", "s", "si", "sí")


def stamp_file() -> Path:
    return VENV / "hulldown.stamp"


def prepare(for_tests: bool) -> None:
    """The stamp records what the environment was made from, so that an unchanged one costs nothing."""
    sources = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    home = hashlib.sha256(f"{ROOT} {sys.version}".encode()).hexdigest()
    wanted = [home, hashlib.sha256(sources).hexdigest(), *(["tests"] if for_tests else [])]
    found = stamp_file().read_text().split() if stamp_file().exists() and PYTHON.exists() else []
    if found[: len(wanted)] == wanted:
        return
    if found[:1] != [home]:
        tell("making a virtual environment in .venv")
        run([sys.executable, "-m", "venv", "--clear", str(VENV)], "the virtual environment could not be made.")
    tell("installing Hulldown and its libraries; the first time, this takes a minute or two")
    pip = [
        str(PYTHON),
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
        "--constraint",
        "constraints.txt",
    ]
    run(
        [*pip, "--editable", ".[dev]" if for_tests else ".[compile]"],
        "pip could not install the libraries; its own message is above.",
    )
    stamp_file().write_text(" ".join(wanted))


def lint() -> int:
    """All of them run, so that one pass shows everything there is to mend."""
    statuses = [subprocess.call([str(PYTHON.parent / tool), *options], cwd=ROOT) for tool, *options in LINTERS]
    return 1 if any(statuses) else 0


def main(arguments: list[str]) -> int:
    if sys.version_info[:2] < OLDEST_PYTHON:
        give_up(f"Hulldown needs Python 3.11 or newer, and this is {platform.python_version()}.")
    if missing := lacking(arguments):
        install_from_system(missing)
    if arguments[:1] == ["lint"]:
        prepare(for_tests=True)
        return lint()
    for_tests = arguments[:1] == ["test"]
    bundling = arguments[:1] == ["bundle"]
    prepare(for_tests or bundling)
    if folder := runpy.run_path(str(ROOT / "core" / "compile_core.py"))["compiled"](str(PYTHON)):
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(folder), os.environ.get("PYTHONPATH"))))
    if for_tests:
        return subprocess.call([str(PYTHON), "-m", "pytest", *arguments[1:]], cwd=ROOT)
    if bundling:
        options = ["--noconfirm", "--log-level", "WARN", "--workpath", "build/bundle", *arguments[1:]]
        run([str(PYTHON), "-m", "PyInstaller", *options, "build.spec"], "the bundle could not be built.")
        tell(f"the bundle is in {ROOT / 'dist' / 'hulldown'}")
        return 0
    # -P keeps the user's own folder off the import path.
    command = [str(PYTHON), "-P", "-m", "hulldown_app", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
