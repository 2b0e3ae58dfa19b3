"""Long work away from the window's thread, with progress and cancelling."""

import gc
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

T = TypeVar("T")

_THREADS = ThreadPoolExecutor(max_workers=8, thread_name_prefix="hulldown")
_UNFINISHED: list[Future[Any]] = []  # cancelled work too, until it notices
SWEEP_MS = 100


class Cancelled(Exception):
    pass


class Progress:
    """The work calls this with the fraction done, which is also where it learns that it was cancelled."""

    def __init__(self) -> None:
        self.fraction = 0.0
        self.cancelled = False
        self.so_far: Any = None  # a result that is still firming up

    def tick(self) -> None:
        self(self.fraction)

    def __call__(self, fraction: float) -> None:
        if self.cancelled:
            raise Cancelled
        self.fraction = fraction


class Job(QObject):
    """One piece of work at a time: starting another cancels the last. The work never touches Qt; this polls it."""

    progressed = Signal(float)
    running = Signal(bool)
    firmed = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._running: list[tuple[Future[Any], Progress, Callable[[Any], object]]] = []
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._poll)
        running = self._running
        self.destroyed.connect(lambda: _cancel(running))

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def start(self, work: Callable[[Progress], T], done: Callable[[T], object]) -> None:
        self.cancel()
        progress = Progress()
        self._running.append((_submit(work, progress), progress, done))
        self._timer.start()
        self.running.emit(True)

    def cancel(self) -> None:
        self._timer.stop()
        _cancel(self._running)
        self.running.emit(False)

    def _poll(self) -> None:
        future, progress, done = self._running[0]
        self.progressed.emit(progress.fraction)
        if (so_far := progress.so_far) is not None and not future.done():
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
    _UNFINISHED.append(future := _THREADS.submit(work, progress))
    return future


def _sweep() -> None:
    _UNFINISHED[:] = [future for future in _UNFINISHED if not future.done()]
    if _UNFINISHED:
        gc.collect(1)  # the young, which is quick
        QTimer.singleShot(SWEEP_MS, _sweep)
    else:
        gc.enable()


def _cancel(running: list[tuple[Future[Any], Progress, Callable[[Any], object]]]) -> None:
    while running:
        future, progress, _ = running.pop()
        progress.cancelled = True
        future.cancel()
