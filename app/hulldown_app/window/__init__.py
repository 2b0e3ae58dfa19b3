"""The main window, where the editors, the sandbox and printing meet."""

import signal
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QSettings, QStandardPaths, QTimer
from PySide6.QtWidgets import QApplication

from hulldown_app.dialogs.questions import tell_error
from hulldown_app.lab.slow_notice import compiler
from hulldown_app.widgets.language import tr
from hulldown_app.window.main import MainWindow
from hulldown_core.documents import Document
from hulldown_core.text import UserError, msg

COMPILE_AFTER_MS = 1000  # once the window has drawn itself


def run(document: Document | None, path: Path | None) -> int:
    """Shows the window until it is closed, and returns the exit status."""
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Hulldown")
    home = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation))
    window = MainWindow(QSettings("Hulldown", "Hulldown"), home)
    if path:
        window.open_path(path)  # which shows its recovered work instead, if it has any
    elif document:
        window.open_document(document)
    window.show()
    QTimer.singleShot(COMPILE_AFTER_MS, compiler.start)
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
