"""The main window, where the editors, the sandbox and printing meet."""

import signal
import sys
import traceback
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication

from hulldown_app.dialogs.asking import tell_error
from hulldown_app.look.language import tr
from hulldown_app.look.theme import dress
from hulldown_app.window.main import MainWindow
from hulldown_core.documents import Document
from hulldown_core.text import Explained


def run(document: Document | None, path: Path | None) -> int:
    application = QApplication(sys.argv[:1])
    application.setApplicationName("Hulldown")
    dress(application)
    window = MainWindow(QSettings("Hulldown", "Hulldown"))
    if document:
        window.open_document(document, path)
    window.show()

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        traceback.print_exception(kind, error, trace)
        if not QApplication.activeModalWidget():
            cause = error.message if isinstance(error, Explained) else f"{kind.__name__}: {error}"
            tell_error(window, tr("Something went wrong. Your files are still open."), cause)

    sys.excepthook = report
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would otherwise ignore Ctrl-C in the terminal
    return application.exec()
