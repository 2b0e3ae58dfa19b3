"""A pool of processes that gives up at once when its caller does, and leaves none behind."""

import ctypes
import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from copy import copy
from ctypes import c_long
from functools import partial
from itertools import islice
from typing import Final, Self, TypeAlias, TypeVar

from hulldown_core.bots.trials import Tick
from hulldown_core.text import UserError, msg

T = TypeVar("T")
Task: TypeAlias = Callable[[Tick], T]  # it must survive pickling

MOST_JOBS: Final = 61  # Windows allows no more
TICK_SECONDS: Final = 0.05
LOW_PRIORITY: Final = 10  # as `nice` counts
COLLECT_AFTER: Final = 10_000  # new objects; oftener is waste, and less often lets the spaces of old flicks pile up

_current_errand: c_long | None = None  # in a worker process, its pool's; the tasks of any other give up


class Stopped(Exception):
    """Abandons a task whose result is not wanted any more."""


def usual_jobs() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MOST_JOBS)


def chunks(count: int, size: int) -> Iterator[range]:
    """The numbers below `count`, in runs of `size`: one for each task."""
    for first in range(0, count, size):
        yield range(first, min(count, first + size))


class Workers:
    """Runs tasks on `jobs` processes, or with none, in the caller's own thread.

    `tick` is called often, and may raise to cancel. In the background, the processes give way to all others.
    """

    def __init__(self, jobs: int, tick: Tick = lambda: None, in_background: bool = False) -> None:
        self.jobs = min(jobs, MOST_JOBS)
        self.tick = tick
        self._pool: ProcessPoolExecutor | None = None
        self._renewal_due = False
        self._in_background = in_background
        self._current_errand = c_long(0)
        self._errand = 0

    def __enter__(self) -> Self:
        self.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def open(self) -> None:
        if self.jobs:
            # Forking a process that has threads, as the window has, is not safe.
            context = multiprocessing.get_context("spawn")
            self._current_errand = context.RawValue(c_long, self._errand)
            settings = (self._current_errand, self._in_background)
            self._pool = ProcessPoolExecutor(self.jobs, context, initializer=_start_worker, initargs=settings)

    def close(self, wait: bool = True) -> None:
        if self._pool:
            self.abandon()
            self._pool.shutdown(wait, cancel_futures=True)

    def abandon(self) -> None:
        """Whatever has been handed out gives up, and the processes stay warm for the next errand."""
        self._current_errand.value += 1

    def for_errand(self) -> Self:
        """The same processes, for one piece of work. It may still be winding up when the next begins."""
        lent = copy(self)
        lent._errand = self._current_errand.value
        return lent

    def renew(self) -> None:
        """Later tasks go to new processes, which take up a core that has been compiled since. Any thread may ask."""
        self._renewal_due = True

    def run(self, tasks: Iterable[Task[T]]) -> Iterator[T]:
        """Their results, in any order."""
        waiting = iter(tasks)
        for task in waiting:
            if self._renewal_due:
                self._renewal_due = False
                self.close()
                self.jobs = max(1, self.jobs)
                self.open()
            if self._pool:
                yield from self._run_until_renewal(self._pool, task, waiting)
            else:
                yield task(self.tick)

    def _run_until_renewal(self, pool: ProcessPoolExecutor, first: Task[T], waiting: Iterator[Task[T]]) -> Iterator[T]:
        """Only a few are handed out at a time, however many there are."""
        try:
            running = _submit(pool, [first], self._errand)
            while True:
                room = 0 if self._renewal_due else 2 * self.jobs - len(running)
                running |= _submit(pool, islice(waiting, room), self._errand)
                if not running:
                    return
                done, running = wait(running, TICK_SECONDS, FIRST_COMPLETED)
                self.tick()
                yield from (future.result() for future in done)
        except BrokenProcessPool:
            raise UserError(msg("a worker process died, perhaps for want of memory; there is no result")) from None


def _submit(pool: ProcessPoolExecutor, tasks: Iterable[Task[T]], errand: int) -> set[Future[T]]:
    """A new process inherits the mask, so Ctrl-C cannot reach it before it is ready to ignore that."""
    if not hasattr(signal, "pthread_sigmask"):
        return {pool.submit(_run_task, task, errand) for task in tasks}
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        return {pool.submit(_run_task, task, errand) for task in tasks}
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)


def _start_worker(current_errand: c_long, in_background: bool) -> None:
    global _current_errand
    _current_errand = current_errand
    gc.set_threshold(COLLECT_AFTER)
    if in_background:
        _give_way()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent, which then stops its workers
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _give_way() -> None:
    if sys.platform == "win32":
        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(LOW_PRIORITY)


def _exit_with_parent() -> None:
    """A parent that is killed cannot stop anything."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_task(task: Task[T], errand: int) -> T:
    return task(partial(_raise_if_abandoned, errand))


def _raise_if_abandoned(errand: int) -> None:
    if _current_errand is not None and _current_errand.value != errand:
        raise Stopped
