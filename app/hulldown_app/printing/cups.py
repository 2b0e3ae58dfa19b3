"""Printing through the commands of CUPS, which take a PDF whole or not at all, and say why not."""

import subprocess
from collections.abc import Mapping
from typing import Final

from hulldown_core.text import UserError, msg
from hulldown_printables.options import Sides

PATIENCE: Final = 60  # seconds


def submit(pdf: bytes, printer: str, paper: str, sides: Sides, more: Mapping[str, str], title: str = "") -> None:
    """With no printer's name, to the usual one. `more` are further options of CUPS. Raises UserError."""
    settings = {
        **more,
        "print-scaling": "none",
        "number-up": "1",
        "media": paper,
        "sides": f"two-sided-{sides}" if sides.endswith("edge") else "one-sided",
    }
    command = ["lp"]
    if printer:
        command += ["-d", printer]
    if title:
        command += ["-t", title]
    for name, value in settings.items():
        command += ["-o", f"{name}={_escaped(value)}"]
    _run(command, pdf)


def papers_of(printer: str) -> list[str]:
    """The sizes that it lists, if it lists any."""
    named = ["-p", printer] if printer else []
    try:
        listing = _run(["lpoptions", *named, "-l"])
    except UserError:
        return []
    for line in listing.splitlines():
        if line.startswith("PageSize/"):  # as in "PageSize/Media Size: *Letter A4"
            return line.rpartition(":")[2].replace("*", "").split()
    return []


def _escaped(value: str) -> str:
    """CUPS would take a space for the start of another option."""
    return "".join(f"\\{letter}" if letter in " \t\\'\"" else letter for letter in value)


def _run(command: list[str], given: bytes = b"") -> str:
    try:
        done = subprocess.run(command, input=given, capture_output=True, check=False, timeout=PATIENCE)
    except subprocess.TimeoutExpired:
        raise UserError(msg("the print server does not answer")) from None
    except OSError as error:
        raise UserError(msg("the system reports “{error}”", error=str(error))) from None
    if done.returncode:
        raise UserError(msg("the system reports “{error}”", error=done.stderr.decode(errors="replace").strip()))
    return done.stdout.decode(errors="replace")
