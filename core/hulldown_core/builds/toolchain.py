"""Whether this computer can compile the core."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path


def find_compiler() -> str | None:
    """What the C compiler calls itself, if there is one that works and has Python's headers."""
    if sys.platform == "win32":
        return _find_visual_studio()
    # A Mac has a `cc` even with no compiler, which opens a dialog to offer one.
    if sys.platform == "darwin" and _output(["xcode-select", "--print-path"]) is None:
        return None
    compiler = shlex.split(os.environ.get("CC") or sysconfig.get_config_var("CC") or "cc")
    preprocess = [*compiler, "-E", "-I", sysconfig.get_path("include"), "-include", "Python.h", "-x", "c", os.devnull]
    if _output(preprocess) is None:
        return None
    return f"{shutil.which(compiler[0])} {_output([*compiler, '--version'])}"


def _find_visual_studio() -> str | None:
    """The question that setuptools asks."""
    programs = os.environ.get("PROGRAMFILES(X86)") or os.environ.get("PROGRAMFILES", "")
    finder = Path(programs, "Microsoft Visual Studio", "Installer", "vswhere.exe")
    tools = [f"Microsoft.VisualStudio.Component.VC.Tools.{processor}" for processor in ("x86.x64", "ARM64")]
    question = ["-latest", "-prerelease", "-products", "*", "-requiresAny", "-requires", *tools]
    return _output([str(finder), *question, "-property", "installationVersion"]) or None


def _output(command: list[str]) -> str | None:
    """None if it fails."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return None
    return done.stdout.decode(errors="replace").strip()
