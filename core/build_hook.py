"""Adds the manual and the compiled core to a wheel. An editable install keeps to the checkout's own files."""

import runpy
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompilingHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        build_data["force_include"][str(Path(self.root, "docs"))] = "hulldown_app/manual"
        compiled = runpy.run_path(str(Path(self.root, "core", "compile_core.py")))["compiled"]
        if folder := compiled(sys.executable):
            for library in folder.rglob(f"*{EXTENSION_SUFFIXES[0]}"):
                build_data["force_include"][str(library)] = library.relative_to(folder).as_posix()
            build_data |= {"pure_python": False, "infer_tag": True}
