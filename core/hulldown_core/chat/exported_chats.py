"""The text of a chat, from the files that chat programs export."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from html import unescape
from pathlib import Path
from typing import Final

from hulldown_core.documents.decoding import decoded
from hulldown_core.documents.reader import FileError, read_bytes
from hulldown_core.formats.archives import is_archive, unzipped
from hulldown_core.text import UserError

CHAT_SUFFIXES: Final = ("txt", "json", "jsonl", "csv", "html", "zip")
_TEXT_KEYS: Final = ("text", "content", "Contents", "body")  # as Telegram, Discord and Signal call a message's words


def chat_in(path: Path) -> str:
    """WhatsApp puts its text in an archive. Raises FileError."""
    data = read_bytes(path)
    try:
        if not is_archive(data):
            return chat_text(decoded(data).text)
        members = [member for name, member in unzipped(data).items() if name.lower().endswith(".txt")]
        return "\n".join(decoded(member).text for member in members)
    except UserError as error:
        raise FileError(path, error.message) from None


def chat_text(exported: str) -> str:
    """From JSON, JSON Lines or HTML. Anything else is the text already."""
    if re.match(r"\s*<(!doctype|html)", exported, re.IGNORECASE):
        return unescape(re.sub(r"<[^<>]*>", " ", exported))
    one_value_a_line = "[" + ",".join(filter(str.strip, exported.split("\n"))) + "]"
    for text in (exported, one_value_a_line):
        with suppress(ValueError, RecursionError):
            return "\n".join(_texts(json.loads(text))) or exported
    return exported


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _texts(item)
    elif isinstance(value, dict):
        words = next((value[key] for key in _TEXT_KEYS if key in value), None)
        if isinstance(words, list):  # Telegram splits a message around each link or styled word
            yield "".join(part if isinstance(part, str) else "".join(_texts(part)) for part in words)
        elif isinstance(words, str):
            yield words
        else:
            yield from _texts(list(value.values()))
