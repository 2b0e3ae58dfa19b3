"""The `hulldown` command. Only `edit` and `play` load Qt, and pymunk and ReportLab load on first use."""

import atexit
import errno
import gc
import glob
import io
import os
import sys
from pathlib import Path

from hulldown_app.cli.open_window import launch
from hulldown_core.text import UserError

COLLECT_AFTER = 30_000  # new objects; much more, and the spaces of old flicks pile up


def _keep_characters() -> None:
    """Windows gives a file or a pipe an old code page, which lacks even the minus sign, so there it gets UTF-8."""
    in_utf8 = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # an old terminal may still lack the characters of a name
            stream.reconfigure(encoding="utf-8" if in_utf8 else None, errors="replace")


def _collect_seldom() -> None:
    """Nearly all that a command makes lives until it ends, so looking for garbage took a fifth of its time."""
    gc.set_threshold(COLLECT_AFTER)
    atexit.register(gc.freeze)


def as_a_shell_would(arguments: list[str]) -> list[str]:
    """Windows' shells leave ~, * and ? to the program. Typer would also expand [ ], $ and %, which a name may have."""
    expanded: list[str] = []
    for argument in map(os.path.expanduser, arguments):
        is_pattern = "*" in argument or "?" in argument
        matches = glob.glob(argument.replace("[", "[[]"), recursive=True) if is_pattern else []  # noqa: PTH207
        expanded += sorted(matches) or [argument]
    return expanded


def main() -> None:
    if getattr(sys, "frozen", False):  # in a bundle, worker processes start here too
        import multiprocessing

        multiprocessing.freeze_support()
    _keep_characters()
    # With no arguments there is nothing to parse, and the window comes up sooner without the parser.
    try:
        if not sys.argv[1:]:
            sys.exit(launch())
        if Path(sys.argv[1]).suffix and not sys.argv[1].startswith("-"):  # files alone, as a file manager gives them
            sys.argv.insert(1, "edit")
        if sys.argv[1] not in ("edit", "play"):
            _collect_seldom()
        from hulldown_app.cli.commands import app

        arguments = as_a_shell_would(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]
        app(arguments, prog_name="hulldown")
    except UserError as error:
        from hulldown_app.cli.terminal import UNREADABLE, complain

        complain(error.message)
        sys.exit(UNREADABLE)
    except OSError as error:
        # Windows has no "broken pipe" for a reader that has left, as `more` does. Typer ends quietly on the others'.
        if sys.platform != "win32" or error.errno != errno.EINVAL or error.filename:
            raise
        sys.stdout = None  # or Python would try again as it ends
        sys.exit(1)
