"""A print job under way."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from hulldown_app.dialogs.progress_bar import ProgressBar
from hulldown_app.jobs import Job, Progress
from hulldown_app.widgets.controls import column, label
from hulldown_app.widgets.language import tr
from hulldown_core.text import Message, UserError

T = TypeVar("T")


class PrintJobDialog(QDialog):
    """Prepares the whole job, which can be cancelled, and only then sends it, which cannot.

    It holds the window meanwhile, so that no edit, closed tab or change of theme can cut the job short.
    """

    sent = Signal(object)  # a message that says where
    failed = Signal(object)  # a message that says why

    def __init__(self, parent: QWidget, prepare: Callable[[Progress], bytes], send: Callable[[bytes], Message]) -> None:
        super().__init__(parent)
        self._send = send
        self._preparing = Job(self)
        self._sending = Job(self)
        self._status = label(tr("Preparing the pages. Nothing has been sent yet."))
        self._busy = QProgressBar(maximum=0, textVisible=False)
        self._busy.hide()
        self.setLayout(column(self._status, ProgressBar(self._preparing, self.reject), self._busy, margin=16))
        self.setWindowTitle(tr("Print"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._preparing.start(lambda progress: _or_error(partial(prepare, progress)), self._prepared)

    def reject(self) -> None:
        if not self._sending.busy:
            self._preparing.cancel()
            super().reject()

    def _prepared(self, pdf: bytes | Exception) -> None:
        if isinstance(pdf, Exception):
            self._finish(pdf)
            return
        self._status.setText(tr("Printing…"))
        self._busy.show()
        send = partial(self._send, pdf)
        self._sending.start(lambda _: _or_error(send), self._finish)

    def _finish(self, outcome: Message | Exception) -> None:
        self.accept()
        if isinstance(outcome, UserError):
            self.failed.emit(outcome.message)
        elif isinstance(outcome, Exception):
            raise outcome
        else:
            self.sent.emit(outcome)


def _or_error(work: Callable[[], T]) -> T | Exception:
    """Whatever goes wrong, the dialog must hear of it, to let go of the window."""
    try:
        return work()
    except Exception as error:
        return error
