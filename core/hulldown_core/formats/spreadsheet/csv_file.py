"""CSV that a spreadsheet opens as it was meant."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO
from typing import Final

_FORMULA_STARTS: Final = ("=", "+", "-", "@", "\t", "\r")


def _looks_like_formula(text: str) -> bool:
    return text.lstrip("'").startswith(_FORMULA_STARTS)


def _escape_formula(cell: object) -> object:
    """A leading apostrophe keeps a name from being run as a formula. One that has an apostrophe there gets another."""
    return f"'{cell}" if isinstance(cell, str) and _looks_like_formula(cell) else cell


def unescape_formula(text: str) -> str:
    return text.removeprefix("'") if _looks_like_formula(text) else text


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte order mark, without which Excel misreads accents."""
    text = StringIO()
    writer = csv.writer(text)
    for row in rows:
        writer.writerow(map(_escape_formula, row))
    return text.getvalue().encode("utf-8-sig")
