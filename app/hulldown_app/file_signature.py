"""Telling whether a file has been written since it was last looked at."""

from pathlib import Path
from typing import TypeAlias

Signature: TypeAlias = tuple[int, int]  # when it was written, and its size


def signature_of(path: Path | None) -> Signature | None:
    """None if there is no file."""
    if path is None:
        return None
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
