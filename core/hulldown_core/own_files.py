"""Telling Hulldown's own files from what file managers, editors and cloud folders leave among them."""

import re
from pathlib import Path
from typing import Final

# Which rules out .DS_Store, ._x.json, ~$x.json, x.json~ and iCloud's "x 2.json".
_PLAIN_NAME: Final = re.compile(r"\w[\w-]*(\.\w+)?")
_LITTER: Final = re.compile(r"(?i)(eh)?thumbs\.db|desktop\.ini|__pycache__|__MACOSX|.*\.(bak|orig|rej|tmp)")


def own_files(folder: Path, pattern: str) -> list[Path]:
    """Those that match a glob, in order. A folder that is not there has none."""
    files = filter(Path.is_file, folder.glob(pattern))
    return sorted(file for file in files if all(map(_is_own, file.relative_to(folder).parts)))


def _is_own(name: str) -> bool:
    return bool(_PLAIN_NAME.fullmatch(name)) and not _LITTER.fullmatch(name)
