"""A pool of processes that gives up at once when its caller does, and leaves none behind."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from itertools import islice
from multiprocessing.synchronize import Event
from typing import Final, Self, TypeAlias, TypeVar

from hulldown_core.bots.trials import Tick
from hulldown_core.text import UserError, msg

T = TypeVar("T")
Task: TypeAlias = Callable[[Tick], T]  # it must survive pickling

MOST_JOBS: Final = 61  # Windows allows no more
TICK_SECONDS: Final = 0.05

_stop: Event | None = None  # in a worker process, its pool's signal to give up


class Stopped(Exception):
    """Abandons a task whose pool is closing."""


def usual_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_JOBS)


def chunks(count: int, size: int) -> Iterator[range]:
    """The numbers below `count`, in runs of `size`: one for each task."""
    for first in range(0, count, size):
        yield range(first, min(count, first + size))


class Workers:
    """Runs tasks on `jobs` processes, or with none, in the caller's own thread.

    `tick` is called often, and may raise to cancel.
    """

    def __init__(self, jobs: int, tick: Tick = lambda: None) -> None:
        self.jobs = min(jobs, MOST_JOBS)
        self.tick = tick
        self._pool: ProcessPoolExecutor | None = None
        self._renewal_due = False

    def __enter__(self) -> Self:
        self._open_pool()
        return self

    def __exit__(self, *_: object) -> None:
        self._close_pool()

    def _open_pool(self) -> None:
        if self.jobs:
            # Forking a process that has threads, as the window has, is not safe.
            context = multiprocessing.get_context("spawn")
            self._stop = context.Event()
            self._pool = ProcessPoolExecutor(self.jobs, context, initializer=_start_worker, initargs=(self._stop,))

    def _close_pool(self) -> None:
        if self._pool:
            self._stop.set()
            self._pool.shutdown(cancel_futures=True)

    def renew(self) -> None:
        """Later tasks go to new processes, which take up a core that has been compiled since. Any thread may ask."""
        self._renewal_due = True

    def run(self, tasks: Iterable[Task[T]]) -> Iterator[T]:
        """Their results, in any order."""
        waiting = iter(tasks)
        for task in waiting:
            if self._renewal_due:
                self._renewal_due = False
                self._close_pool()
                self.jobs = max(1, self.jobs)
                self._open_pool()
            if self._pool:
                yield from self._run_until_renewal(self._pool, task, waiting)
            else:
                yield task(self.tick)

    def _run_until_renewal(self, pool: ProcessPoolExecutor, first: Task[T], waiting: Iterator[Task[T]]) -> Iterator[T]:
        """Only a few are handed out at a time, however many there are."""
        try:
            running = _submit(pool, [first])
            while True:
                room = 0 if self._renewal_due else 2 * self.jobs - len(running)
                running |= _submit(pool, islice(waiting, room))
                if not running:
                    return
                done, running = wait(running, TICK_SECONDS, FIRST_COMPLETED)
                self.tick()
                yield from (future.result() for future in done)
        except BrokenProcessPool:
            raise UserError(msg("a worker process died, perhaps for want of memory; there is no result")) from None


def _submit(pool: ProcessPoolExecutor, tasks: Iterable[Task[T]]) -> set[Future[T]]:
    """A new process inherits the mask, so Ctrl-C cannot reach it before it is ready to ignore that."""
    if not hasattr(signal, "pthread_sigmask"):
        return {pool.submit(_run_task, task) for task in tasks}
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        return {pool.submit(_run_task, task) for task in tasks}
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(stop: Event) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then stops its workers
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A parent that is killed cannot stop anything."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_task(task: Task[T]) -> T:
    return task(_raise_if_stopped)


def _raise_if_stopped() -> None:
    if _stop and _stop.is_set():
        raise Stopped
