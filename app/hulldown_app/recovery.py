"""Copies of unsaved work, kept while Hulldown runs, and found again if it did not close in good order."""

import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile

from hulldown_core.documents import Editable, SavedGame
from hulldown_core.documents.reader import FileError, load
from hulldown_core.documents.writer import save, write_whole


class Recovery:
    """Each running window has a folder and holds its lock. A folder whose lock is free was left by a crash."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._folder = home / uuid.uuid4().hex
        self._lock = _lock_of(self._folder)

    def keep(self, name: str, design: Editable, path: Path | None) -> None:
        """Raises FileError."""
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError.from_system(self._folder, error) from None
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        write_whole(self._folder / f"{name}.path", bytes(path.resolve()) if path else b"")
        save(design, self._folder / f"{name}.json")

    def forget(self, name: str) -> None:
        for suffix in ("json", "path"):
            with suppress(OSError):
                (self._folder / f"{name}.{suffix}").unlink()

    def close(self) -> None:
        self._lock.unlock()
        shutil.rmtree(self._folder, ignore_errors=True)

    def adopt_orphans(self) -> list[tuple[str, Editable, Path | None]]:
        """Each becomes this window's own before its old copy goes, so a second crash loses nothing either."""
        found: list[tuple[str, Editable, Path | None]] = []
        for folder in sorted(folder for folder in self._home.glob("*/") if folder != self._folder):
            lock = _lock_of(folder)
            if not lock.tryLock(0):
                continue
            for copy in sorted(folder.glob("*.json")):
                with suppress(FileError, OSError):
                    design, name = load(copy), os.fsdecode(copy.with_suffix(".path").read_bytes())
                    if not isinstance(design, SavedGame):
                        found.append((copy.stem, design, Path(name) if name else None))
                        self.keep(*found[-1])
                        copy.unlink()
            lock.unlock()
            if not any(folder.glob("*.json")):
                shutil.rmtree(folder, ignore_errors=True)
        return found


def _lock_of(folder: Path) -> QLockFile:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # only a dead process frees it, however long a live one has held it
    return lock
