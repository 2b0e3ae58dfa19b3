"""What build.spec puts into the bundle, and what it leaves out."""

import ast
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from collections.abc import Iterable, Sequence
from importlib.metadata import Distribution, distribution
from pathlib import Path
from typing import TypeAlias

from packaging.requirements import Requirement
from PIL import Image, ImageDraw
from PyInstaller.depend.bindepend import get_imports

from hulldown_app import __version__
from hulldown_core.art.tanks import badge
from hulldown_core.builds.store import Build
from hulldown_core.formats.importer import BATTLESCRIBE_SUFFIXES
from hulldown_core.own_files import own_files

Entry: TypeAlias = tuple[str, str, str]  # its name in the bundle, its source and its kind

ROOT = Path(__file__).resolve().parent.parent
MAC_IDENTIFIER = "org.hulldown.Hulldown"
# Libraries import these if they happen to be installed.
UNUSED_MODULES = [
    *("numpy", "lxml", "pandas", "mypy", "mypyc", "hypothesis", "pytest", "setuptools", "shapely", "tkinter"),
    *("pydantic.mypy", "PIL.AvifImagePlugin", "PIL._avif", "readline"),
    *(f"PySide6.Qt{name}" for name in ("Network", "DBus", "OpenGL", "Qml", "Quick", "Svg", "Test")),
]
USED_PLUGINS = re.compile(
    r"platforms/(lib)?q(xcb|wayland|windows|cocoa|offscreen)|styles/|printsupport/|platformthemes/libqxdg"
    r"|platforminputcontexts/lib(compose|ibus)|wayland-shell-integration/libxdg|wayland-decoration-client/libbradient"
)
QT_NOTICE = """Qt and PySide6 are used under the GNU LGPL, version 3: https://www.gnu.org/licenses/lgpl-3.0.html
They are unmodified, and are separate libraries, which you may replace.
They are in _internal, or on a Mac in Contents/Frameworks.
Their source is at https://download.qt.io/official_releases/
"""


def draw_icon(folder: Path) -> Path:
    """As a PNG, which PyInstaller converts for Windows and macOS."""
    size, scale = 2048, 21
    image = Image.new("RGBA", (size, size), "#dfe4c800")
    pen = ImageDraw.Draw(image)
    for path in badge():
        points = [(size / 2 + x * scale, size / 2 - y * scale) for x, y in path.points]
        if path.fill:
            pen.polygon(points, path.fill)
        if path.stroke:
            pen.line(points + points[:2] * path.closed, path.stroke, round(path.width * scale), "curve")
    image.resize((512, 512), Image.Resampling.LANCZOS).save(icon := folder / "hulldown.png")
    return icon


def staged_core(build: Build | None, folder: Path) -> Path:
    """The source with the build's libraries beside it, which is how PyInstaller comes to prefer them."""
    if build is None:
        return ROOT / "core"
    shutil.rmtree(folder, ignore_errors=True)
    sources = {file: file.relative_to(ROOT / "core") for file in own_files(ROOT / "core", "hulldown_core/**/*.py")}
    libraries = {build.folder / library: Path(library) for library in build.libraries}
    for file, name in (sources | libraries).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, folder / name)
    return folder


def core_imports(core: Path) -> list[str]:
    """PyInstaller cannot see what a compiled module imports, so it is read from the source."""
    names = {f"hulldown_core.{library.name.partition('.')[0]}" for library in core.glob("hulldown_core/*__mypyc*")}
    for file in own_files(core, "hulldown_core/**/*.py"):
        names.add(".".join(file.relative_to(core).with_suffix("").parts).removesuffix(".__init__"))
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                names.add(node.module)
    return sorted(names)


def own_data() -> list[tuple[str, str]]:
    """Fonts, translations, examples and the manual, each with its folder in the bundle."""
    data = []
    for packages in (ROOT / name for name in ("app", "core", "printables", "scenarios")):
        for file in own_files(packages, "hulldown_*/**/*"):
            if file.suffix != ".py":
                data.append((str(file), file.parent.relative_to(packages).as_posix()))
    for file in own_files(ROOT / "docs", "**/*"):
        data.append((str(file), Path("hulldown_app", "manual", file.parent.relative_to(ROOT / "docs")).as_posix()))
    return data


def mac_properties() -> dict[str, object]:
    """For Info.plist. As an alternate, Hulldown is offered under Open With, and takes over nobody's JSON files."""

    def opens(name: str, role: str, *types: str) -> dict[str, object]:
        return {
            "CFBundleTypeName": name,
            "CFBundleTypeRole": role,
            "LSHandlerRank": "Alternate",
            "LSItemContentTypes": list(types),
        }

    battlescribe = {
        "UTTypeIdentifier": f"{MAC_IDENTIFIER}.battlescribe",
        "UTTypeDescription": "BattleScribe data",
        "UTTypeConformsTo": ["public.data"],
        "UTTypeTagSpecification": {"public.filename-extension": list(BATTLESCRIBE_SUFFIXES)},
    }
    spreadsheets = ("public.comma-separated-values-text", "org.openxmlformats.spreadsheetml.sheet")
    return {
        "CFBundleExecutable": "hulldown-window",
        "CFBundleShortVersionString": __version__,
        "CFBundleVersion": __version__,
        "CFBundleLocalizations": ["en", "es"],
        "LSBackgroundOnly": False,
        "CFBundleDocumentTypes": [
            opens("Hulldown file", "Editor", "public.json"),
            opens("Text list", "Viewer", "public.plain-text"),
            opens("Spreadsheet", "Viewer", *spreadsheets),
            opens("BattleScribe data", "Viewer", f"{MAC_IDENTIFIER}.battlescribe"),
        ],
        "UTImportedTypeDeclarations": [battlescribe],
    }


def without_unused_qt(binaries: list[Entry], data: list[Entry]) -> tuple[list[Entry], list[Entry]]:
    """Drops plugins and translations, and then on Linux the libraries that only those plugins needed."""

    def used(entry: Entry) -> bool:
        name = Path(entry[0]).as_posix()
        if "PySide6/" in name and "/plugins/" in name:
            return bool(USED_PLUGINS.search(name))
        return name.endswith("qtbase_es.qm") or not name.endswith((".qm", "opengl32sw.dll"))

    binaries, data = list(filter(used, binaries)), list(filter(used, data))
    if sys.platform != "linux":
        return binaries, data
    roots = [source for name, source, kind in binaries if kind == "EXTENSION" or "/plugins/" in name]
    needed = {library for source in roots for library, _ in get_imports(source)}

    def linked(entry: Entry) -> bool:
        name = Path(entry[0])
        shared = name.name.startswith("lib") and (name.parent == Path() or name.parent.match("PySide6/Qt/lib"))
        return not shared or name.name in needed or name.name.startswith(("libpython", "libpdfium"))

    return list(filter(linked, binaries)), list(filter(linked, data))


def _libraries(requirements: Iterable[str]) -> dict[str, Distribution]:
    """With all that they need in their turn."""
    found: dict[str, Distribution] = {}
    for needed in map(Requirement, requirements):
        if needed.marker is None or needed.marker.evaluate({"extra": ""}):
            library = distribution(needed.name)
            found |= {needed.name.lower(): library} | _libraries(library.requires or ())
    return found


def gather_licences(folder: Path, binaries: Sequence[Entry]) -> Path:
    """Of all that the bundle holds."""
    shutil.rmtree(folder, ignore_errors=True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    fonts = ROOT / "printables" / "hulldown_printables" / "fonts"
    texts = {
        "DejaVu": [fonts / "LICENSE-DejaVu"],
        "Roboto": [fonts / "LICENSE-Roboto"],
        "Python": [Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")],
        "Qt": own_files(ROOT / "app" / "qt_licences", "*"),
    }
    index = ["The skirmish game is TANKS, by Gale Force Nine; Compact Tanks is by Sheep-O-Matic.", "", QT_NOTICE]
    for name, library in sorted(_libraries(project["dependencies"]).items()):
        files = (file for file in library.files or () if re.search(r"(?i)dist-info/.*(licen[cs]e|copying)", str(file)))
        texts[name] = [Path(str(file.locate())) for file in files]
        terms = (
            library.metadata.json.get("license_expression") or library.metadata.json.get("license") or "see its folder"
        )
        index.append(f"{name} {library.version}: {str(terms).splitlines()[0][:100]}")
    if shutil.which("dpkg-query"):  # the system's libraries that came along
        names = [f"*/{Path(source).name}" for _, source, _ in binaries if source.startswith(("/lib", "/usr/lib"))]
        owners = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True).stdout
        texts |= {p: [Path("/usr/share/doc", p, "copyright")] for p in re.findall(r"(?m)^([\w.+-]+):", owners)}
    for name, sources in texts.items():
        for source in filter(Path.is_file, sources):
            (folder / name).mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, folder / name / source.name)
    (folder / "README.txt").write_text("\n".join(index) + "\n", "utf-8")
    return folder
