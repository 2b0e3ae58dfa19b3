"""Having a build made, by `compile_core.py` in a process that never outlives the one that started it."""

import atexit
import json
import os
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from enum import Enum, auto
from typing import Final

from hulldown_core.builds.store import (
    BUILDS,
    RECIPE,
    Build,
    current_build,
    fingerprint,
    is_compiled,
    read_sources,
    wanted,
)
from hulldown_core.builds.toolchain import find_compiler

LOG: Final = BUILDS / "failure.log"
FAILED_ATTEMPT: Final = BUILDS / "failure.json"
LOW_PRIORITY: Final = 10  # as `nice` counts


class Slowness(Enum):
    """Why simulations run on the source."""

    COMPILING = auto()
    NO_COMPILER = auto()
    FAILED = auto()
    SWITCHED_OFF = auto()
    INSTALLED_AS_SOURCE = auto()


def obstacle() -> Slowness | None:
    """What there is against starting a compilation."""
    if not RECIPE.exists():
        return Slowness.INSTALLED_AS_SOURCE
    if wanted() == "source":
        return Slowness.SWITCHED_OFF
    if wanted() == "compiled":
        return None
    if find_compiler() is None:
        return Slowness.NO_COMPILER
    return Slowness.FAILED if _failed_before() else None


def remember_failure(sources: Mapping[str, bytes]) -> None:
    """So that these sources are not tried again with this compiler."""
    FAILED_ATTEMPT.write_text(json.dumps(_attempt(sources)), "utf-8")


def _attempt(sources: Mapping[str, bytes]) -> dict[str, object]:
    return {"sources": sorted(sources), "fingerprint": fingerprint(sources), "compiler": find_compiler()}


def _failed_before() -> bool:
    with suppress(OSError, ValueError, KeyError):
        failed = json.loads(FAILED_ATTEMPT.read_bytes())
        return LOG.exists() and failed == _attempt(read_sources(failed["sources"]))
    return False


class Compilation:
    """It gives up when its standard input closes, which happens even if this process is killed."""

    def __init__(self, python: str = sys.executable, in_background: bool = False) -> None:
        command = [python, str(RECIPE)]
        errors = subprocess.DEVNULL if in_background else None
        if sys.platform == "win32":
            priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS if in_background else 0
            flags = subprocess.CREATE_NEW_PROCESS_GROUP | priority
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=errors, creationflags=flags)
        else:
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stderr=errors, process_group=0)
            if in_background:
                with suppress(OSError):  # this process is lower still
                    os.setpriority(os.PRIO_PGRP, self._process.pid, LOW_PRIORITY)
        atexit.register(self.stop)

    @property
    def running(self) -> bool:
        return self._process.poll() is None

    def wait(self) -> Build | None:
        try:
            self._process.wait()
        finally:
            self.stop()
        return current_build()

    def stop(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        self._process.wait()


def build_if_possible(python: str = sys.executable) -> Build | None:
    """For the tests, a wheel and a bundle, which are worth the wait. Exits if a build is insisted on and fails."""
    build = current_build()
    if build or obstacle():
        return build
    print("Compiling the rules and the bots, which takes a minute or two, once.", file=sys.stderr, flush=True)
    if build := Compilation(python).wait():
        return build
    if wanted() == "compiled":
        reason = LOG.read_text("utf-8") if LOG.exists() else ""
        print(f"The core did not compile.\n{reason}", file=sys.stderr)
        sys.exit(2)
    print(f"That failed, so simulations will be slower. The reason is in {LOG}.", file=sys.stderr)
    return None


class BackgroundCompiler:
    """Compiles at low priority while a window is open, and knows why its simulations are slow meanwhile."""

    def __init__(self) -> None:
        self._compilation: Compilation | None = None
        self._slowness: Slowness | None = None

    def start(self) -> None:
        """If there is need, and a way. Asking again finds a compiler that has been installed since."""
        if self.slowness() is Slowness.COMPILING:
            return
        if current_build() or (is_compiled() and not RECIPE.exists()):
            self._slowness = None
            return
        self._slowness = obstacle() or Slowness.COMPILING
        if self._slowness is Slowness.COMPILING:
            self._compilation = Compilation(in_background=True)

    def slowness(self) -> Slowness | None:
        """None when new worker processes get the compiled core."""
        if self._compilation and not self._compilation.running:
            self._slowness = None if self._compilation.wait() else Slowness.FAILED
            self._compilation = None
        return self._slowness
