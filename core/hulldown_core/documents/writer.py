"""Documents as JSON that people can read."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hulldown_core.documents import Document
from hulldown_core.documents.disk import write_file
from hulldown_core.documents.limits import require_few_values, require_within_limits
from hulldown_core.documents.reader import FileError
from hulldown_core.text import UserError

LINE_WIDTH = 120
_LEADING = ("format", "version", "game", "id", "type", "kind", "name")


def save(document: Document, path: Path, inputs: Iterable[Path] = (), *, backup: bool = True) -> None:
    """As `write_file`, and never a file that could not be opened again."""
    text = to_json(document)
    try:
        require_few_values(text)
        require_within_limits(json.loads(text))
    except UserError as error:
        raise FileError(path, error.message) from None
    write_file(path, text.encode(), inputs, kind=type(document), backup=backup)


def to_json(document: Document) -> str:
    """Only the fields that were given, so that opening and saving a file adds nothing to it."""
    fields = document.model_dump(mode="json", exclude_unset=True)
    return _laid_out(_tidy(fields), "") + "\n"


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
