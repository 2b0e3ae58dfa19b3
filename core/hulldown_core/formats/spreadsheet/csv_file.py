"""CSV that a spreadsheet opens as it was meant."""

import csv
from collections.abc import Iterable, Sequence
from io import StringIO
from typing import Final

FORMULA_STARTS: Final = ("=", "+", "-", "@", "\t", "\r")


def as_text(cell: object) -> object:
    """A leading apostrophe keeps a name from being run as a formula. One that has an apostrophe there gets another."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip("'").startswith(FORMULA_STARTS) else cell


def to_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """With a byte order mark, without which Excel misreads accents."""
    text = StringIO()
    csv.writer(text).writerows([as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")
