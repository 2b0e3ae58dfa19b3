"""From bytes to a document, or to an error that names the file, the place and the cause."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from hulldown_core.documents import (
    Campaign,
    CatalogFile,
    Document,
    FlickScenario,
    PlatoonFile,
    SavedGame,
    SkirmishScenario,
)
from hulldown_core.documents.carried_entries import require_known_kinds
from hulldown_core.documents.decoding import decoded
from hulldown_core.documents.error_messages import describe, together
from hulldown_core.documents.limits import MAX_BYTES, TOO_DEEP, require_few_values, require_within_limits
from hulldown_core.documents.model import VERSION
from hulldown_core.text import Message, UserError, msg

_GAMES: dict[str, type[Document]] = {"skirmish": SkirmishScenario, "flick": FlickScenario}
_FORMATS: dict[str, type[Document]] = {
    "hulldown-platoon": PlatoonFile,
    "hulldown-scenario": SkirmishScenario,
    "hulldown-campaign": Campaign,
    "hulldown-catalog": CatalogFile,
    "hulldown-game": SavedGame,
}


class FileError(UserError):
    """Why a file could not be read or written, with its name."""

    def __init__(self, file: Path | str, cause: Message) -> None:
        super().__init__(msg("{file}: {cause}", file=str(file), cause=cause))

    @classmethod
    def from_system(cls, file: Path, error: OSError) -> "FileError":
        if isinstance(error, FileNotFoundError):
            return cls(file, msg("there is no such file or folder"))
        if isinstance(error, IsADirectoryError):
            return cls(file, msg("this is a folder, not a file"))
        if isinstance(error, PermissionError):
            return cls(file, msg("permission denied; it may be read-only, or open in another program"))
        return cls(file, msg("the system reports “{error}”", error=error.strerror or str(error)))


def read_bytes(path: Path) -> bytes:
    try:
        if path.is_dir():  # Windows would only say that permission is denied
            raise IsADirectoryError
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise FileError.from_system(path, error) from None
    if len(data) > MAX_BYTES:
        raise FileError(path, msg("the file is larger than {size} MB", size=MAX_BYTES // 1_000_000))
    return data


def load(path: Path) -> Document:
    return parse(read_bytes(path), str(path))


def parse(contents: bytes | str, file: str) -> Document:
    try:
        text = contents if isinstance(contents, str) else decoded(contents).text
        return _document(parse_json(text))
    except UserError as error:
        raise FileError(file, error.message) from None


def parse_json(text: str) -> Any:
    """Within the limits on size and nesting."""
    if not text.strip():
        raise UserError(msg("the file is empty"))
    require_few_values(text)
    try:
        value = json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        place = msg("line {line}, column {column}", line=error.lineno, column=error.colno)
        if not text[error.pos :].strip() or error.msg.startswith("Unterminated"):
            raise UserError(msg("{place}: the JSON stops short; the file may have been cut off", place=place)) from None
        raise UserError(msg("{place}: this is not valid JSON ({detail})", place=place, detail=error.msg)) from None
    except RecursionError:
        raise UserError(TOO_DEEP) from None
    except UserError:
        raise
    except ValueError:
        raise UserError(msg("a number has thousands of digits")) from None
    require_within_limits(value)
    return value


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise UserError(msg("the field “{key}” is given twice in one object", key=key))
    return fields


def _document(raw: Any) -> Document:
    name = raw.get("format") if isinstance(raw, dict) else None
    if not isinstance(name, str) or name not in _FORMATS:
        raise UserError(msg("this is not a Hulldown file: “format” must be {formats:or}", formats=list(_FORMATS)))
    version = raw.get("version")
    if isinstance(version, int) and version > VERSION:
        raise UserError(msg("version {n} comes from a newer Hulldown; update to open it", n=version))
    model = _FORMATS[name]
    if model is SkirmishScenario:
        if str(raw.get("game")) not in _GAMES:
            raise UserError(msg("“game” must be {games:or}", games=list(_GAMES)))
        model = _GAMES[raw["game"]]
    try:
        document = model.model_validate(raw)
    except ValidationError as error:
        raise together(describe(error, raw)) from None
    require_known_kinds(document)
    return document
