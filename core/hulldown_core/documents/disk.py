"""The one way to write a file: whole or not at all, sparing its inputs, and keeping the Hulldown file it replaces."""

import os
import re
import shutil
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Final, TypeVar

from hulldown_core.documents import Document
from hulldown_core.documents.reader import FileError, load
from hulldown_core.text import msg

T = TypeVar("T")

# On Windows a virus scanner, an indexer or a syncing folder holds a file for a moment. Seconds, before each new try.
PAUSES: Final = (0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 0.8)
_FORMAT: Final = re.compile(rb'"format"\s*:\s*"hulldown-')


def write_file(
    path: Path, data: bytes, inputs: Iterable[Path] = (), *, kind: type[Document] | None = None, backup: bool = True
) -> None:
    """`inputs` are the files that the data was made from, and `kind` is the document that it holds, if any.

    Only Hulldown's own working copies do without a backup. Raises FileError.
    """
    require_spared(path, inputs, kind)
    try:
        _write(path, data, backup)
    except PermissionError:  # which is also how Windows says that a viewer has the file open
        cause = msg("it is read-only, or another program has it open; close it there, or choose another name")
        raise FileError(path, cause) from None
    except OSError as error:
        raise FileError.from_system(path, error) from None


def require_spared(path: Path, inputs: Iterable[Path], kind: type[Document] | None = None) -> None:
    """An input may only be updated, with a document of its own kind. Ask this before long work, too."""
    for source in inputs:
        if is_same_file(path, source) and not (kind and _kind_of(source) is kind):
            raise FileError(path, msg("that would replace the file that is read; choose another name"))
        if is_same_file(backup_of(path), source) and _kind_of(path):
            raise FileError(path, msg("its backup would replace the file that is read; choose another name"))


def is_same_file(a: Path, b: Path) -> bool:
    """By any route: a link, a relative path, or another case where the disk ignores that."""
    try:
        return a.samefile(b)
    except OSError:
        return os.path.realpath(a) == os.path.realpath(b)


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak") if path.name else path


def _kind_of(path: Path) -> type[Document] | None:
    with suppress(FileError, OSError):
        if path.is_file():  # a pipe would wait to be read
            return type(load(path))
    return None


def _write(path: Path, data: bytes, backup: bool) -> None:
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise IsADirectoryError
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError
    if path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced
        path.write_bytes(data)
        return
    # The new bytes reach the disk first, so that a failure costs neither the file nor its backup.
    keeping = _backed_up(path, data) if backup and target.exists() else nullcontext()
    with _draft(target, data, like=target) as draft, keeping:
        _patiently(lambda: draft.replace(target))


@contextmanager
def _backed_up(path: Path, new: bytes) -> Iterator[None]:
    """Keeps the file before it is replaced. If it is not replaced after all, the earlier backup comes back."""
    old = _patiently(path.read_bytes)
    # Without its zeros, UTF-16 is as good as ASCII here.
    if old == new or not _FORMAT.search(old.replace(b"\0", b"")):
        yield
        return
    backup = backup_of(path)
    if not _kind_of(path) and _kind_of(backup):  # a damaged file must not take the place of a good backup
        backup = path.with_name(f"{path.name}.unreadable.bak")
    earlier = None
    with suppress(OSError):
        earlier = backup.read_bytes() if backup.is_file() else None
    _write_backup(backup, old, like=path)
    try:
        yield
    except OSError:
        if earlier:
            _write_backup(backup, earlier, like=path)
        raise


def _write_backup(backup: Path, data: bytes, like: Path) -> None:
    try:
        with _draft(backup, data, like) as draft:
            _patiently(lambda: draft.replace(backup))
    except OSError as error:
        raise FileError.from_system(backup, error) from None


@contextmanager
def _draft(target: Path, data: bytes, like: Path) -> Iterator[Path]:
    """A file with the data, beside the target and ready to take its place, with the permissions of `like`."""
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a new file has none to copy, and a memory stick or a network share may refuse
            shutil.copymode(like, draft)
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


def _patiently(attempt: Callable[[], T]) -> T:
    for pause in PAUSES:
        with suppress(PermissionError):
            return attempt()
        time.sleep(pause)
    return attempt()
