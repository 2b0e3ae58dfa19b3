"""Compiles the core's hot modules with mypyc, for `run.py` and for wheels. The same source runs without it, slower.

HULLDOWN_BUILD=source skips compiling, and HULLDOWN_BUILD=compiled makes a failure an error.
"""

import hashlib
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parent / "hulldown_core"
BUILDS = SOURCE.parent.parent / "build" / "core"

# No class in these may derive from one that is not compiled: a pydantic model would silently stop validating, and
# an exception would corrupt memory.
HOT = {
    "geometry": "polygons poses",
    "dice": "odds tally volley",
    "match": "play prompts",
    "physics": "flick moving_body step_size",
    "skirmish": "abilities command conditions criticals deployment kit legal_moves movement objectives order pools"
    " position shooting shot sight victory",
    "flick": "aftermath deployment flags legal_moves position referee",
    "bots": "distance_map obstacles seating",
    "bots/skirmish": "evaluation goals move_plans place_value shot_estimate standard",
    "bots/flick": "actions firefight goals shot_estimate",
}
SETUP = """
import sys
from mypyc.build import mypycify
from setuptools import setup

extensions = mypycify(["--python-version", "%d.%d" % sys.version_info[:2], *sys.argv[1:]], opt_level="2",
                      debug_level="0", group_name="hulldown_core.compiled")
for extension in extensions if sys.platform != "win32" else ():
    extension.extra_compile_args.append("-ffp-contract=off")  # so that it rounds exactly as Python does
setup(name="core", packages=[], ext_modules=extensions, script_args=["-q", "build_ext", "--inplace"])
"""


def _files() -> list[Path]:
    return sorted(file for file in SOURCE.rglob("*") if file.is_file() and "__pycache__" not in file.parts)


def folder() -> Path:
    """Named for all that goes into it, so that a stale build can never hide an edit."""
    digest = hashlib.sha256(f"{sys.version} {sysconfig.get_platform()}".encode())
    for file in (*_files(), SOURCE.parent / "compile_core.py"):
        digest.update(file.relative_to(SOURCE.parent).as_posix().encode() + file.read_bytes())
    return BUILDS / digest.hexdigest()[:16]


def has_compiler() -> bool:
    """On Windows there is no telling without trying."""
    compiler = (os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc").split()[0]
    return os.name == "nt" or bool(shutil.which(compiler))


def compiled(python: str) -> Path | None:
    """A folder with a compiled copy of the core, made now if need be by that Python; or None, to use the source."""
    wanted, target = os.environ.get("HULLDOWN_BUILD"), folder()
    failure = target.with_suffix(".log")
    if wanted == "source":
        return None
    if not target.exists() and (wanted == "compiled" or (has_compiler() and not failure.exists())):
        print("Compiling the rules and the bots, which takes a minute or two, once.", file=sys.stderr, flush=True)
        if output := _compile(python, target):
            failure.write_text(output, "utf-8")
            if wanted == "compiled":
                raise SystemExit(f"The core did not compile:\n{output}")
            print(f"That failed, so simulations will be slower. The reason is in {failure}.", file=sys.stderr)
    return target if target.exists() else None


def _compile(python: str, target: Path) -> str:
    """Returns what went wrong, if anything did. It works on a copy: a library beside the source would shadow it."""
    shutil.rmtree(BUILDS, ignore_errors=True)
    BUILDS.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=BUILDS) as name:
        copy = shutil.copytree(SOURCE, Path(name, "made", SOURCE.name), ignore=shutil.ignore_patterns("__pycache__"))
        (copy.parent / "mypy.ini").write_text("[mypy]\n")  # or it would find the project's own settings
        modules = [f"{SOURCE.name}/{package}/{module}.py" for package, names in HOT.items() for module in names.split()]
        done = subprocess.run(
            [python, "-c", SETUP, *modules], cwd=copy.parent, capture_output=True, text=True, errors="replace"
        )
        if done.returncode:
            return done.stdout + done.stderr or "It was interrupted."
        for scrap in ("build", ".mypy_cache"):
            shutil.rmtree(copy.parent / scrap, ignore_errors=True)
        copy.parent.rename(target)
    return ""
