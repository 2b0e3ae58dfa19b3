#!/usr/bin/env python3
"""Starts Hulldown from a clone, setting up whatever is missing. It needs only the standard library.

python3 run.py [ARGS]         runs `hulldown [ARGS]`
python3 run.py test           runs all the tests, on the compiled core if this computer can make it
python3 run.py test ARGS      runs pytest with ARGS, without waiting for the compiler
python3 run.py lint           runs the linter, the format check, the type checker and the import contracts
python3 run.py bundle         builds the desktop bundle in dist/
python3 run.py python ARGS    runs Python with Hulldown's packages and the tests' libraries

Only the libraries are installed, in .venv. Hulldown itself runs from the clone.
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import ctypes
import hashlib
import importlib.util
import json
import os
import platform
import shlex
import shutil
import stat
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PACKAGE_FOLDERS = [str(ROOT / name) for name in ("app", "core", "printables", "scenarios")]
OLDEST_PYTHON = (3, 11)
NEWEST_WITH_WHEELS = (3, 14)
EXTRAS = {"test": "dev", "lint": "dev", "python": "dev", "bundle": "bundle"}  # in pyproject.toml, for each command
LINTERS = (["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"])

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


def opens_window(arguments: list[str]) -> bool:
    return not arguments or arguments[0] in ("edit", "play") or "." in arguments[0]  # no command has a dot; a file does


def lacking(arguments: list[str]) -> dict[str, str]:
    """What this command needs of the system and does not find, with the Debian package of each."""
    libraries: dict[str, str] = {}
    if sys.platform == "linux":
        # With no display there is no window to need them; `hulldown` itself explains that.
        has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        if (opens_window(arguments) and has_display) or arguments[:1] == ["bundle"]:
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
    return VENV / "hulldown.json"


def read_stamp() -> dict[str, list[str]]:
    """What the environment was made for and what it holds, so that an unchanged one costs nothing."""
    try:
        return dict(json.loads(stamp_file().read_bytes())) if PYTHON.exists() else {}
    except (OSError, ValueError):
        return {}


def requirements(extra: str | None) -> list[str]:
    import tomllib  # which an old Python lacks

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    return [*project["dependencies"], *project["optional-dependencies"].get(extra, ())]


def prepare(extra: str | None) -> None:
    from hulldown_core.builds.locks import exclusive

    home = [str(ROOT), sys.version]
    pins = [hashlib.sha256((ROOT / "constraints.txt").read_bytes()).hexdigest()]
    needed = requirements(extra)

    def installed() -> list[str]:
        stamp = read_stamp()
        return stamp["installed"] if stamp.get("home") == home and stamp.get("pins") == pins else []

    if set(needed) <= set(installed()):
        return
    with exclusive(ROOT / "build" / "venv.lock"):
        if set(needed) <= set(installed()):  # another run had its turn first
            return
        if read_stamp().get("home") != home:
            make_environment()
        install(needed)
        stamp = {"home": home, "pins": pins, "installed": sorted({*installed(), *needed})}
        stamp_file().write_text(json.dumps(stamp), "utf-8")


def make_environment() -> None:
    """From nothing: a .pth file that an editable install left can keep Python from even starting."""
    tell("making a virtual environment in .venv")
    failure = "the virtual environment could not be made."
    if os.pathsep not in str(VENV):
        run([sys.executable, "-m", "venv", "--clear", str(VENV)], failure)
        return
    # venv refuses such a folder for the sake of its `activate` scripts, which nothing here uses.
    with tempfile.TemporaryDirectory() as elsewhere:
        run([sys.executable, "-m", "venv", str(Path(elsewhere, "venv"))], failure)
        shutil.rmtree(VENV, ignore_errors=True)
        shutil.move(Path(elsewhere, "venv"), VENV)


def install(needed: list[str]) -> None:
    """The pinned versions, or else the nearest that have wheels for this system and this Python."""
    tell("installing the libraries; the first time, this takes a minute")
    ceilings = VENV / "ceilings.txt"
    ceilings.write_text((ROOT / "constraints.txt").read_text("utf-8").replace("==", "<="), "utf-8")
    attempts = (
        ["--only-binary=:all:", "--constraint", "constraints.txt"],
        ["--only-binary=:all:", "--constraint", str(ceilings.relative_to(ROOT))],  # an older system
        ["--prefer-binary"],  # a newer Python
    )
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    for options in attempts:
        done = subprocess.run([*pip, *options, *needed], cwd=ROOT, capture_output=True, text=True, errors="replace")
        if done.returncode == 0:
            if options is not attempts[0]:
                tell("some of the tested versions are not made for this system, so others were installed")
            return
        if "Retrying" in done.stderr:  # there is no network, which other versions would not mend
            break
    print(done.stderr, file=sys.stderr)
    if sys.version_info[:2] > NEWEST_WITH_WHEELS:
        tell("not every library comes ready for this Python; install a C++ compiler, or delete .venv and use 3.14")
    give_up("pip could not install the libraries; its own message is above. README.md says which systems they run on.")


def unhide_qt_plugins() -> None:
    """iCloud marks all that is under .venv as hidden, and Qt does not see a hidden plugin."""
    if sys.platform == "darwin":
        for file in VENV.glob("lib/*/site-packages/PySide6/Qt/plugins/**/*"):
            flags = file.lstat().st_flags
            if flags & stat.UF_HIDDEN:
                os.chflags(file, flags & ~stat.UF_HIDDEN)


def python_path() -> str:
    """For a process that starts in the root. A name with the path separator in it has to be left out."""
    folders = [Path(folder).name for folder in PACKAGE_FOLDERS] if os.pathsep in str(ROOT) else PACKAGE_FOLDERS
    return os.pathsep.join(filter(None, [*folders, os.environ.get("PYTHONPATH")]))


def run_tool(command: list[str]) -> int:
    return subprocess.call(command, cwd=ROOT, env=os.environ | {"PYTHONPATH": python_path()})


def lint() -> int:
    """All of them run, so that one pass shows everything there is to mend."""
    os.environ.setdefault("PYTHONIOENCODING", "utf-8")  # they draw with characters that Windows' code pages lack
    plain = os.environ | {"PYTHONPATH": ""}  # mypy takes what is on it for a library, and keeps quiet about its errors
    statuses = [subprocess.call([str(PYTHON), "-m", *linter], cwd=ROOT, env=plain) for linter in LINTERS]
    statuses.append(run_tool([str(PYTHON.parent / "lint-imports")]))
    return 1 if any(statuses) else 0


def bundle(arguments: list[str]) -> int:
    options = ["--noconfirm", "--log-level", "WARN", "--workpath", "build/bundle", *arguments]
    if run_tool([str(PYTHON), "-m", "PyInstaller", *options, "build.spec"]):
        give_up("the bundle could not be built.")
    tell(f"the bundle is in {ROOT / 'dist'}")
    return 0


def start_hulldown(arguments: list[str]) -> int:
    # The folders are given in code, because neither PYTHONPATH nor a .pth file can name every folder.
    code = (
        f"import runpy, sys; sys.path[:0] = {PACKAGE_FOLDERS!a}; "
        "runpy.run_module('hulldown_app', run_name='__main__', alter_sys=True)"
    )
    command = [str(PYTHON), "-P", "-c", code, *arguments]  # -P keeps the user's own folder off the import path
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    if sys.version_info[:2] < OLDEST_PYTHON:
        give_up(f"Hulldown needs Python 3.11 or newer, and this is {platform.python_version()}.")
    sys.path[:0] = PACKAGE_FOLDERS
    command, rest = (arguments[0], arguments[1:]) if arguments else ("", [])
    if missing := lacking(arguments):
        install_from_system(missing)
    prepare(EXTRAS.get(command))
    unhide_qt_plugins()
    if command == "lint":
        return lint()
    if command == "bundle":
        return bundle(rest)
    if arguments == ["test"] or os.environ.get("HULLDOWN_BUILD") == "compiled":
        from hulldown_core.builds.compilation import build_if_possible

        build_if_possible(str(PYTHON))
    if command == "test":
        return run_tool([str(PYTHON), "-m", "pytest", *rest])
    if command == "python":
        return run_tool([str(PYTHON), *rest])
    return start_hulldown(arguments)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:  # such as a folder that cannot be written to
        give_up(str(error))
