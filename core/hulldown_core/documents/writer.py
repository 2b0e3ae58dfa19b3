"""Documents as JSON that people can read, written so that a failure never harms the old file."""

import json
import os
import shutil
import uuid
from pathlib import Path
from typing import Any

from hulldown_core.documents import Document
from hulldown_core.documents.limits import require_few_values, require_within_limits
from hulldown_core.documents.reader import FileError, parse
from hulldown_core.text import UserError, msg

LINE_WIDTH = 120
_LEADING = ("format", "version", "game", "id", "type", "kind", "name")


def save(document: Document, path: Path) -> None:
    """Never a file that could not be opened again."""
    text = to_json(document)
    try:
        require_few_values(text)
        require_within_limits(json.loads(text))
    except UserError as error:
        raise FileError(path, error.message) from None
    write_whole(path, text.encode())


def backup_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.bak")


def back_up(path: Path) -> None:
    """Keeps what the file holds now, unless that is unreadable and would replace a good backup."""
    try:
        data = path.read_bytes()
        parse(data, str(path))
    except (OSError, FileError):
        return
    write_whole(backup_of(path), data)


def to_json(document: Document) -> str:
    """Only the fields that were given, so that opening and saving a file adds nothing to it."""
    fields = document.model_dump(mode="json", exclude_unset=True)
    return _laid_out(_tidy(fields), "") + "\n"


def write_whole(path: Path, data: bytes) -> None:
    """Writes beside the file and then swaps the two, so the path holds all the old bytes or all the new."""
    target = path.resolve()
    draft = target.parent / f".{uuid.uuid4().hex}.tmp"
    try:
        if target.is_dir():
            raise IsADirectoryError
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError
        if target.exists() and not target.is_file():  # a pipe or a device, which must not be replaced
            target.write_bytes(data)
            return
        try:
            with draft.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except PermissionError:  # which is also how Windows says that a viewer has the file open
        cause = msg("it is read-only, or another program has it open; close it there, or choose another name")
        raise FileError(path, cause) from None
    except OSError as error:
        raise FileError.from_system(path, error) from None


def _tidy(value: Any) -> Any:
    if isinstance(value, dict):
        # The fields that say what a thing is come first, wherever its class happens to declare them.
        keys = sorted(value, key=lambda key: _LEADING.index(key) if key in _LEADING else len(_LEADING))
        return {key: _tidy(value[key]) for key in keys}
    if isinstance(value, list):
        return [_tidy(part) for part in value]
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 1e15 else value


def _laid_out(value: Any, indent: str) -> str:
    line = json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    if len(inner + line) > LINE_WIDTH or not indent:
        if isinstance(value, dict):
            rows = [f"{inner}{json.dumps(k, ensure_ascii=False)}: {_laid_out(v, inner)}" for k, v in value.items()]
            return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
        if isinstance(value, list) and any(isinstance(part, dict) for part in value):
            return "[\n" + ",\n".join(inner + _laid_out(part, inner) for part in value) + f"\n{indent}]"
    return line
