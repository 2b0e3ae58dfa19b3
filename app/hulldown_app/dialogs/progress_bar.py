"""A progress bar with Cancel, which shows while its job runs."""

from collections.abc import Callable

from PySide6.QtWidgets import QProgressBar, QWidget

from hulldown_app.jobs import Job
from hulldown_app.widgets.controls import button, row
from hulldown_app.widgets.language import tr


class ProgressBar(QWidget):
    """Follows a job. Cancel stops the job, and then calls `cancelled`."""

    def __init__(self, job: Job, cancelled: Callable[[], object]) -> None:
        super().__init__()
        self._job = job
        self._cancelled = cancelled
        self._bar = QProgressBar(textVisible=False)
        self.setLayout(row(self._bar, button(tr("Cancel"), self._cancel)))
        self.hide()
        job.progressed.connect(lambda fraction: self._bar.setValue(round(100 * fraction)))
        job.running.connect(self.setVisible)

    def _cancel(self) -> None:
        self._job.cancel()
        self._cancelled()
