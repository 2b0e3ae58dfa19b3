# The desktop bundle, in dist/hulldown. `python3 run.py bundle` installs PyInstaller and runs this.
# ruff: noqa: F821 (PyInstaller defines Analysis and the rest)

import runpy
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

ROOT, WORK = Path(SPECPATH), Path(workpath)
contents = runpy.run_path(str(ROOT / "app" / "bundle_contents.py"))
core = runpy.run_path(str(ROOT / "core" / "compile_core.py"))["compiled"](sys.executable) or ROOT / "core"
icon = str(contents["draw_icon"](WORK))

found = Analysis(
    [str(ROOT / "app" / "hulldown_app" / "__main__.py")],
    pathex=[str(folder) for folder in (core, ROOT / "app", ROOT / "printables", ROOT / "scenarios")],
    hiddenimports=contents["core_imports"](core),
    datas=contents["own_data"]() + copy_metadata("hulldown"),
    excludes=contents["UNUSED_MODULES"],
)
found.binaries, found.datas = contents["without_unused_qt"](found.binaries, found.datas)
archive = PYZ(found.pure)

# Windows and macOS tell a program with a console from one with a window.
consoles = {"hulldown": True} | ({} if sys.platform == "linux" else {"hulldown-window": False})
programs = [
    EXE(
        archive,
        found.scripts,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else icon,
        exclude_binaries=True,
        upx=False,
    )
    for name, console in reversed(consoles.items())
]
folder = COLLECT(*programs, found.binaries, found.datas, name="hulldown", upx=False)
contents["add_notices"](Path(DISTPATH, "hulldown"), Path(icon), found.binaries)
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Hulldown.app",
        icon=icon,
        info_plist={"LSBackgroundOnly": False, "CFBundleExecutable": "hulldown-window"},
    )
