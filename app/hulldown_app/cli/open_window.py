"""Opening the window, if there is a screen for it."""

import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hulldown_core.text import UserError, msg

if TYPE_CHECKING:
    from hulldown_app.window.main import MainWindow


def launch(
    examples: Sequence[str] = (), paths: Sequence[Path] = (), then: Callable[["MainWindow"], object] = lambda _: None
) -> int:
    """`then` is given the window once it is on show."""
    has_screen = any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")))
    if sys.platform not in ("win32", "darwin") and not has_screen:
        commands = ["check", "print", "examples", "import", "export", "odds", "simulate", "lab"]
        raise UserError(
            msg(
                "there is no display to open a window on. These commands work without one: {commands}.",
                commands=commands,
            )
        )
    from hulldown_app.window import run

    return run(examples, paths, then)
