"""The main window, where the editors, the sandbox and printing meet."""

import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QEvent, QSettings, QStandardPaths, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

import hulldown_scenarios
from hulldown_app.dialogs.questions import tell_error
from hulldown_app.lab.slow_notice import compiler
from hulldown_app.widgets.language import tr
from hulldown_app.window.main import MainWindow
from hulldown_core.text import UserError, msg

COMPILE_AFTER_MS = 1000  # once the window has drawn itself
GATHER_MS = 100  # files that are opened together come one by one, and may need to be imported together


class Application(QApplication):
    """Passes on the files that macOS's Finder opens, which come as events and not as arguments."""

    files_wanted = Signal(list)

    def __init__(self) -> None:
        super().__init__(sys.argv[:1])
        self._wanted: list[Path] = []

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QFileOpenEvent):
            return super().event(event)
        if event.file():
            self._wanted.append(Path(event.file()))
            QTimer.singleShot(GATHER_MS, self._pass_on)
        return True

    def _pass_on(self) -> None:
        wanted, self._wanted = self._wanted, []
        if wanted:
            self.files_wanted.emit(wanted)


def run(examples: Sequence[str], paths: Sequence[Path], then: Callable[[MainWindow], object]) -> int:
    """Shows the window until it is closed, and returns the exit status."""
    application = Application()
    application.setApplicationName("Hulldown")
    home = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))
    window = MainWindow(QSettings("Hulldown", "Hulldown"), home)
    for name in examples:
        window.open_document(hulldown_scenarios.example(name))
    window.show()
    QTimer.singleShot(COMPILE_AFTER_MS, compiler.start)
    if paths:
        window.open_paths(paths)
    then(window)
    application.files_wanted.connect(window.open_paths)
    sys.excepthook = partial(report_error, window, home / "errors.log")
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would otherwise ignore Ctrl-C in the terminal
    return application.exec()


def report_error(
    window: MainWindow, log: Path, kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    """An unexpected exception is logged and shown, and the window carries on."""
    details = "".join(traceback.format_exception(kind, error, trace))
    print(details, file=sys.stderr)
    cause = error.message if isinstance(error, UserError) else f"{kind.__name__}: {error}"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        with log.open("a", encoding="utf-8") as file:
            file.write(f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{details}\n")
        cause = msg("{cause}\n\nThe details are in {file}.", cause=cause, file=str(log))
    if not QApplication.activeModalWidget():
        tell_error(window, tr("Something went wrong. Your files are still open."), cause)
