"""Locks between processes. The system frees them when their holder ends, however it ends."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform == "win32":
    import msvcrt
else:
    import fcntl


@contextmanager
def exclusive(lock: Path) -> Iterator[None]:
    """Waits for its turn."""
    lock.parent.mkdir(parents=True, exist_ok=True)
    with lock.open("ab") as file:
        while not _try_lock(file.fileno()):
            time.sleep(0.2)
        yield


def keep_folder(marker: Path) -> None:
    """For as long as this process lives, `move_if_unused` leaves the folder of that file alone."""
    descriptor = os.open(marker, os.O_RDONLY)  # enough for Windows, which will not move a folder with a file open
    if sys.platform != "win32":
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_SH)


def move_if_unused(marker: Path, destination: Path) -> None:
    """Moves the folder of that file, unless a process keeps it."""
    with suppress(OSError):
        if sys.platform == "win32" or not marker.exists():
            marker.parent.rename(destination)
            return
        with marker.open("ab") as file:
            if _try_lock(file.fileno()):
                marker.parent.rename(destination)


def _try_lock(descriptor: int) -> bool:
    try:
        if sys.platform == "win32":
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass  # a network drive may have no locks, and is still worth running on
    return True
