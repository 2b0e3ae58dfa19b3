"""What build.spec puts into the bundle, and what it leaves out."""

import ast
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from importlib.metadata import Distribution, distribution
from pathlib import Path
from typing import TypeAlias

from packaging.requirements import Requirement
from PIL import Image, ImageDraw
from PyInstaller.depend.bindepend import get_imports

from hulldown_core.art.tanks import badge

Entry: TypeAlias = tuple[str, str, str]  # its name in the bundle, its source and its kind

ROOT = Path(__file__).resolve().parent.parent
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
They are unmodified, and are separate libraries in _internal, which you may replace.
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


def core_imports(core: Path) -> list[str]:
    """PyInstaller cannot see what a compiled module imports, so it is read from the source."""
    names = {f"hulldown_core.{library.name.partition('.')[0]}" for library in core.glob("hulldown_core/*__mypyc*")}
    for file in core.glob("hulldown_core/**/*.py"):
        names.add(".".join(file.relative_to(core).with_suffix("").parts).removesuffix(".__init__"))
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module:
                names.add(node.module)
    return sorted(names)


def own_data() -> list[tuple[str, str]]:
    """Fonts, translations, examples and the manual."""
    files = [file for file in ROOT.glob("[acps]*/hulldown_*/**/*") if file.is_file() and ".py" not in file.suffix]
    data = [(str(file), str(Path(*file.relative_to(ROOT).parts[1:-1]))) for file in files]
    return [*data, (str(ROOT / "docs"), "hulldown_app/manual")]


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


def _libraries(name: str) -> dict[str, Distribution]:
    found: dict[str, Distribution] = {}
    for needed in map(Requirement, distribution(name).requires or ()):
        if needed.marker is None or needed.marker.evaluate({"extra": ""}):
            found |= {needed.name.lower(): distribution(needed.name)} | _libraries(needed.name)
    return found


def add_notices(bundle: Path, icon: Path, binaries: Sequence[Entry]) -> None:
    """The icon, and the licences of all that the bundle holds, where a user will see them."""
    folder = bundle / "licences"
    texts = {
        "DejaVu": [ROOT / "printables" / "hulldown_printables" / "fonts" / "LICENSE"],
        "Python": [Path(sysconfig.get_path("stdlib"), "LICENSE.txt"), Path(sys.base_prefix, "LICENSE.txt")],
        "Qt": [Path("/usr/share/common-licenses", name) for name in ("LGPL-3", "GPL-3")],
    }
    index = ["The skirmish game is TANKS, by Gale Force Nine; Compact Tanks is by Sheep-O-Matic.", "", QT_NOTICE]
    for name, library in sorted(_libraries("hulldown").items()):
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
    shutil.copy(icon, bundle)
