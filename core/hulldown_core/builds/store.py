"""Finding the build that was made from the source as it stands, and importing from it.

A build is a folder of libraries, one for each compiled module, with a manifest. It is named by a fingerprint of the
sources that went into it, so a stale build can never hide an edit. Every other module loads from the clone.
"""

import hashlib
import json
import os
import re
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path
from typing import Final, NamedTuple

from hulldown_core.builds.locks import keep_folder

CORE: Final = Path(__file__).resolve().parents[2]
RECIPE: Final = CORE / "compile_core.py"  # only a clone has it: a wheel and a bundle come ready-made
PINS: Final = CORE.parent / "constraints.txt"
BUILDS: Final = CORE.parent / "build" / "core"
MANIFEST: Final = "manifest.json"
LIBRARY: Final = "hulldown_core.compiled__mypyc"  # it holds all the code, to which the other libraries only point

_COMPILED_IN: Final = re.compile(r"(?m)^(?:mypy|pydantic|pymunk)==\S+")  # the compiler, and the types that it reads


class Build(NamedTuple):
    """One compilation's libraries, from which the hot modules are imported."""

    folder: Path
    libraries: list[str]  # relative to the folder

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        """As a finder on `sys.meta_path`."""
        library = name.replace(".", "/") + EXTENSION_SUFFIXES[0]
        return spec_from_file_location(name, self.folder / library) if library in self.libraries else None


def wanted() -> str | None:
    """With "source" no build is used, and with "compiled" there must be one."""
    return os.environ.get("HULLDOWN_BUILD")


def is_compiled() -> bool:
    """Whether this very process runs the compiled core."""
    return find_spec(LIBRARY) is not None


def read_sources(names: Iterable[str]) -> dict[str, bytes]:
    return {name: (CORE / name).read_bytes() for name in names}


def fingerprint(sources: Mapping[str, bytes]) -> str:
    pins = _COMPILED_IN.findall(PINS.read_text("utf-8"))
    digest = hashlib.sha256(f"{sys.version} {EXTENSION_SUFFIXES[0]} {pins}".encode())
    for name in sorted(sources):
        digest.update(name.encode() + b"\0" + sources[name] + b"\0")
    return digest.hexdigest()[:16]


def current_build() -> Build | None:
    if wanted() == "source" or not RECIPE.exists():
        return None
    for file in BUILDS.glob(f"*/{MANIFEST}"):
        with suppress(OSError, ValueError, KeyError):  # it is damaged, or one of its sources has gone
            manifest = json.loads(file.read_bytes())
            build = Build(file.parent, manifest["libraries"])
            is_whole = all((build.folder / library).is_file() for library in build.libraries)
            if is_whole and build.folder.name == fingerprint(read_sources(manifest["sources"])):
                return build
    return None


def take_up_build() -> None:
    """Before any of the core is imported. A process keeps to its choice, since the two forms cannot be mixed."""
    if build := current_build():
        with suppress(FileNotFoundError):
            keep_folder(build.folder / MANIFEST)
            sys.meta_path.insert(0, build)
