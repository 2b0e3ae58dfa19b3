# The desktop bundle, in dist/hulldown. `python3 run.py bundle` installs PyInstaller and runs this.
# ruff: noqa: F821 (PyInstaller defines Analysis and the rest)

import runpy
import shutil
import sys
from pathlib import Path

from hulldown_app import __version__
from hulldown_core.builds.compilation import build_if_possible

ROOT, WORK = Path(SPECPATH), Path(workpath)
contents = runpy.run_path(str(ROOT / "app" / "bundle_contents.py"))
core = contents["staged_core"](build_if_possible(), WORK / "core")
icon = str(contents["draw_icon"](WORK))

found = Analysis(
    [str(ROOT / "app" / "hulldown_app" / "__main__.py")],
    pathex=[str(folder) for folder in (core, ROOT / "app", ROOT / "printables", ROOT / "scenarios")],
    hiddenimports=contents["core_imports"](core),
    datas=contents["own_data"](),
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

# Where a user will see them.
licences = contents["gather_licences"](WORK / "licences", found.binaries)
shutil.copytree(licences, Path(DISTPATH, "hulldown", "licences"))
shutil.copy(icon, Path(DISTPATH, "hulldown"))

if sys.platform == "darwin":
    BUNDLE(
        folder,
        Tree(str(licences), prefix="licences"),  # from the start, since adding a file would break its signature
        name="Hulldown.app",
        icon=icon,
        version=__version__,
        bundle_identifier=contents["MAC_IDENTIFIER"],
        info_plist=contents["mac_properties"](),
    )
