"""Long work away from the window's thread, with progress and cancelling."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

T = TypeVar("T")

_THREADS = ThreadPoolExecutor(max_workers=8, thread_name_prefix="hulldown")
_UNFINISHED: list[Future[Any]] = []  # cancelled work too, until it notices
SWEEP_MS = 100
POLL_MS = 15


class Cancelled(Exception):
    """Raised inside work that is not wanted any more, to stop it."""


class Progress:
    """The work calls this with the fraction done, which is also where it learns that it was cancelled."""

    def __init__(self) -> None:
        self.fraction = 0.0
        self.cancelled = False
        self.so_far: Any = None  # a partial result, for the job to pass on

    def tick(self) -> None:
        """A chance to be cancelled, with nothing new to tell."""
        self(self.fraction)

    def __call__(self, fraction: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.fraction = fraction


class _Task(NamedTuple):
    future: Future[Any]
    progress: Progress
    done: Callable[[Any], object]


class Job(QObject):
    """One piece of work at a time: starting another cancels the last. The work never touches Qt; this polls it."""

    progressed = Signal(float)
    running = Signal(bool)
    firmed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: list[_Task] = []  # one at most, in a list that can outlive this object
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)
        running = self._running
        self.destroyed.connect(lambda: _cancel(running))

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def start(self, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        """`work` runs in another thread, and `done` gets its result in the window's."""
        self.cancel()
        progress = Progress()
        self._running.append(_Task(_submit(work, progress), progress, done))
        self._timer.start()
        self.running.emit(True)

    def take_over(self, other: "Job", done: Callable[[Any], object]) -> None:
        """Whatever the other is running goes on as this job's, and ends in `done`."""
        self.cancel()
        other._timer.stop()
        if other._running:
            self._running.append(other._running.pop()._replace(done=done))
            self._timer.start()
            self.running.emit(True)

    def cancel(self) -> None:
        self._timer.stop()
        _cancel(self._running)
        self.running.emit(False)

    def _poll(self) -> None:
        future, progress, done = self._running[0]
        self.progressed.emit(progress.fraction)
        so_far = progress.so_far
        if so_far is not None and not future.done():
            progress.so_far = None
            self.firmed.emit(so_far)
        if future.done():
            self.cancel()
            done(future.result())


def _submit(work: Callable[[Progress], T], progress: Progress) -> Future[T]:
    """Python collects garbage in whichever thread is running, and a widget destroyed in another can hang the window.

    So while there is work, only the window's thread collects.
    """
    gc.disable()
    if not _UNFINISHED:
        QTimer.singleShot(SWEEP_MS, _sweep)
    future = _THREADS.submit(work, progress)
    _UNFINISHED.append(future)
    return future


def _sweep() -> None:
    _UNFINISHED[:] = [future for future in _UNFINISHED if not future.done()]
    if _UNFINISHED:
        gc.collect(1)  # the young, which is quick
        QTimer.singleShot(SWEEP_MS, _sweep)
    else:
        gc.enable()


def _cancel(running: list[_Task]) -> None:
    while running:
        task = running.pop()
        task.progress.cancelled = True
        task.future.cancel()
