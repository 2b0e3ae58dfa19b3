"""Compiles the core's hot modules with mypyc, into build/core. The same source runs without that, slower.

`hulldown_core.builds` starts this as a process of its own, and finds what it makes.
"""

import ast
import ctypes
import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path

from hulldown_core.builds.compilation import FAILED_ATTEMPT, LOG, obstacle, remember_failure
from hulldown_core.builds.locks import exclusive, move_if_unused
from hulldown_core.builds.store import BUILDS, CORE, MANIFEST, PINS, RECIPE, current_build, fingerprint

# No class in these may derive from one that is not compiled: a pydantic model would silently stop validating, and
# an exception would corrupt memory.
HOT = {
    "geometry": "polygons poses",
    "dice": "odds plain_defence tally volley",
    "text": "messages",
    "match": "play prompts values",
    "physics": "flick moving_body step_size",
    "skirmish": "abilities command conditions criticals deployment game ground kit legal_moves movement objectives"
    " order pools position shooting shot sight victory",
    "flick": "aftermath deployment flags legal_moves position referee",
    "bots": "crossings distance_map obstacles seating",
    "bots/skirmish": "deployments enemy evaluation forces goals ground_parts move_plans outlook place_value places"
    " shot_estimate stance standard standing targets tasks",
    "bots/flick": "actions firefight goals prospects races shot_estimate",
}
TOOLS = ("mypy", "setuptools")
BUILDS_KEPT = 3  # so that going back to a branch, or undoing an edit, costs nothing

SETUP = """
import sys
sys.path.insert(1, sys.argv[1])
from setuptools import setup
from mypyc.build import mypycify

extensions = mypycify(["--python-version", "%d.%d" % sys.version_info[:2], *sys.argv[2:]], opt_level="2",
                      debug_level="0", group_name="hulldown_core.compiled")
for extension in extensions if sys.platform != "win32" else ():
    extension.extra_compile_args.append("-ffp-contract=off")  # so that it rounds exactly as Python does
    extension.extra_compile_args += ["-fvisibility=hidden", "-fno-math-errno"]  # so that small functions are inlined
    if sys.platform == "linux":
        extension.extra_compile_args.append("-fno-plt")
    extension.extra_compile_args.append("-fvisibility=hidden")  # so that one function can be inlined in another
setup(name="core", packages=[], ext_modules=extensions, script_args=["-q", "build_ext", "--inplace"])
"""


def hot_modules() -> list[str]:
    modules = []
    for package, names in HOT.items():
        modules += [f"hulldown_core.{package.replace('/', '.')}.{name}" for name in names.split()]
    return modules


def file_of(module: str) -> str | None:
    """Relative to the core. None for another library's module, and for a name that is no module."""
    stem = module.replace(".", "/")
    for name in (f"{stem}/__init__.py", f"{stem}.py"):
        # Windows and macOS would take the class `terrain.Kinds` for the file kinds.py.
        if name.islower() and (CORE / name).is_file():
            return name
    return None


def imports_of(source: bytes) -> Iterator[str]:
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return  # mypyc says where
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def needed_sources() -> dict[str, bytes]:
    """The hot modules and all that they import, since mypyc copies constants and the order of fields from those."""
    sources = {RECIPE.name: RECIPE.read_bytes()}
    waiting = hot_modules()
    while waiting:
        module = waiting.pop()
        if package := module.rpartition(".")[0]:
            waiting.append(package)
        name = file_of(module)
        if name and name not in sources:
            sources[name] = (CORE / name).read_bytes()
            waiting += imports_of(sources[name])
    return sources


def run_python(arguments: list[str], scratch: Path) -> None:
    """Raises CalledProcessError. Whatever it leaves behind is in the scratch folder."""
    subprocess.run(
        [sys.executable, *arguments],
        cwd=scratch,
        env=os.environ | {"TMPDIR": str(scratch), "PYTHONIOENCODING": "utf-8"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=True,
    )


def tools_folder() -> Path:
    key = hashlib.sha256(sys.version.encode() + PINS.read_bytes()).hexdigest()[:8]
    return BUILDS / f"tools-{key}"


def fetch_tools(scratch: Path) -> None:
    """Into a folder of their own, so that being stopped halfway cannot damage the virtual environment."""
    if tools_folder().exists() or all(map(find_spec, TOOLS)):
        return
    shutil.copy(PINS, scratch)
    install = ["-m", "pip", "install", "--quiet", "--only-binary=:all:", "--target", "tools", *TOOLS]
    try:
        run_python([*install, "--constraint", PINS.name], scratch)
    except subprocess.CalledProcessError:  # a pinned version may have no wheel for this system
        run_python(install, scratch)
    (scratch / "tools").rename(tools_folder())


def compile_copy(sources: Mapping[str, bytes], scratch: Path) -> None:
    """On a copy, because a library beside the source would shadow it."""
    for name, source in sources.items():
        (scratch / name).parent.mkdir(parents=True, exist_ok=True)
        (scratch / name).write_bytes(source)
    (scratch / "mypy.ini").write_text("[mypy]\n")  # or it would find the project's own settings
    files = [f"{module.replace('.', '/')}.py" for module in hot_modules()]
    run_python(["-c", SETUP, str(tools_folder()), *files], scratch)
    run_python(["-c", f"import {', '.join(hot_modules())}"], scratch)  # a build that will not load is worse than none


def publish(sources: Mapping[str, bytes], scratch: Path) -> None:
    """In one step, so that no process sees half a build."""
    made, target = scratch / "made", BUILDS / fingerprint(sources)
    files = scratch.glob(f"hulldown_core/**/*{EXTENSION_SUFFIXES[0]}")
    libraries = sorted(file.relative_to(scratch).as_posix() for file in files)
    made.mkdir()
    for library in libraries:
        (made / library).parent.mkdir(parents=True, exist_ok=True)
        (scratch / library).rename(made / library)
    (made / MANIFEST).write_text(json.dumps({"sources": sorted(sources), "libraries": libraries}), "utf-8")
    move_if_unused(target / MANIFEST, scratch / "damaged")
    made.rename(target)


def clear_out(scratch: Path) -> None:
    """Old builds, old tools, and what an interrupted compilation left. They go with the scratch folder."""
    manifests = sorted(BUILDS.glob(f"*/{MANIFEST}"), key=lambda file: file.stat().st_mtime, reverse=True)
    kept = {scratch, tools_folder(), *(file.parent for file in manifests[:BUILDS_KEPT])}
    for folder in set(filter(Path.is_dir, BUILDS.iterdir())) - kept:
        move_if_unused(folder / MANIFEST, scratch / folder.name)


def make_build(scratch: Path) -> None:
    sources = needed_sources()
    fetch_tools(scratch)  # if this fails it is tried again, since the network may be back
    try:
        compile_copy(sources, scratch)
    except subprocess.CalledProcessError as failure:
        if failure.returncode > 0:  # and not killed
            remember_failure(sources)
        raise
    publish(sources, scratch)


def main() -> None:
    with exclusive(BUILDS / "lock"):
        if current_build() or obstacle():  # another process had its turn first
            return
        LOG.unlink(missing_ok=True)
        FAILED_ATTEMPT.unlink(missing_ok=True)
        with tempfile.TemporaryDirectory(dir=BUILDS, ignore_cleanup_errors=True) as scratch:
            try:
                make_build(Path(scratch))
            except subprocess.CalledProcessError as failure:
                LOG.write_text(f"{failure.output.decode(errors='replace')}Exit status {failure.returncode}\n", "utf-8")
            except OSError as failure:
                LOG.write_text(f"{failure}\n", "utf-8")
            clear_out(Path(scratch))


def end_with_parent() -> None:
    """When standard input closes, this process ends, with all that it has started."""
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        job = kernel.CreateJobObjectW(None, None)
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(-1))  # which stands for this process
    else:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # by way of the clean-up

    def watch() -> None:
        os.read(0, 1)
        if sys.platform == "win32":
            kernel.TerminateJobObject(job, 1)
        else:
            os.killpg(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, daemon=True).start()


if __name__ == "__main__":
    end_with_parent()
    main()
