"""Copies of unsaved work, kept while Hulldown runs, and found again if it did not close in good order."""

import json
import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QLockFile

from hulldown_app.file_signature import Signature, signature_of
from hulldown_core.documents import Editable, SavedGame
from hulldown_core.documents.disk import write_file
from hulldown_core.documents.reader import FileError, load
from hulldown_core.documents.writer import save
from hulldown_core.own_files import own_files


class RecoveredFile(NamedTuple):
    """Unsaved work, as a crash would leave it behind."""

    key: str
    design: Editable
    path: Path | None
    based_on: Signature | None  # of the file, when the work was taken from it


class Recovery:
    """Each running window has a folder and holds its lock. A folder whose lock is free was left by a crash."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._folder = home / uuid.uuid4().hex
        self._lock = _lock_of(self._folder)

    def keep(self, work: RecoveredFile) -> None:
        """Raises FileError."""
        key, design, path, based_on = work
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError.from_system(self._folder, error) from None
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        write_file(self._folder / f"{key}.path", bytes(path.resolve()) if path else b"")
        write_file(self._folder / f"{key}.base", json.dumps(based_on).encode())
        save(design, self._folder / f"{key}.json", backup=False)

    def forget(self, key: str) -> None:
        for suffix in ("json", "path", "base"):
            with suppress(OSError):
                (self._folder / f"{key}.{suffix}").unlink()

    def close(self) -> None:
        self._lock.unlock()
        shutil.rmtree(self._folder, ignore_errors=True)

    def adopt_orphans(self) -> list[RecoveredFile]:
        """Each becomes this window's own before its old copy goes, so a second crash loses nothing either."""
        found: list[RecoveredFile] = []
        for folder in sorted(self._home.glob("*/")):
            lock = _lock_of(folder)
            if folder == self._folder or not lock.tryLock(0):
                continue
            found += self._adopt(folder)
            lock.unlock()
            if not own_files(folder, "*.json"):
                shutil.rmtree(folder, ignore_errors=True)
        return found

    def _adopt(self, folder: Path) -> list[RecoveredFile]:
        found: list[RecoveredFile] = []
        for copy in own_files(folder, "*.json"):
            with suppress(FileError, OSError):
                design = load(copy)
                saved_at = os.fsdecode(copy.with_suffix(".path").read_bytes())
                if isinstance(design, SavedGame):
                    continue
                path = Path(saved_at) if saved_at else None
                recovered = RecoveredFile(copy.stem, design, path, _based_on(copy, path))
                found.append(recovered)  # it is opened even if it cannot be copied
                self.keep(recovered)
                copy.unlink()
        return found


def _based_on(copy: Path, path: Path | None) -> Signature | None:
    try:
        written, size = json.loads(copy.with_suffix(".base").read_bytes())
    except (OSError, ValueError, TypeError):
        # With nothing to compare, a file that is newer than the copy has certainly changed since.
        is_newer = path and path.exists() and path.stat().st_mtime_ns > copy.stat().st_mtime_ns
        return None if is_newer else signature_of(path)
    return written, size


def _lock_of(folder: Path) -> QLockFile:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # only a dead process frees it, however long a live one has held it
    return lock
