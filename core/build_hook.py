"""Adds the manual and the compiled core to a wheel. An editable install keeps to the checkout's own files."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompilingHook(BuildHookInterface[Any]):
    """What hatchling calls as it starts on a wheel."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, str(Path(self.root, "core")))
        from hulldown_core.builds.compilation import build_if_possible
        from hulldown_core.own_files import own_files

        included = build_data["force_include"]
        manual = Path(self.root, "docs")
        for file in own_files(manual, "**/*"):
            included[str(file)] = f"hulldown_app/manual/{file.relative_to(manual).as_posix()}"
        if build := build_if_possible():
            for library in build.libraries:
                included[str(build.folder / library)] = library
            build_data |= {"pure_python": False, "infer_tag": True}
