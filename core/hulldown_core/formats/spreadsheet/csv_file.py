"""CSV that a spreadsheet opens as it was meant."""

import csv
from collections.abc import Iterable, Sequence
from decimal import Decimal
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


def _with_decimal_comma(cell: object) -> object:
    return str(cell).replace(".", ",") if isinstance(cell, float | Decimal) else cell


def to_csv(rows: Iterable[Sequence[object]], semicolons: bool = False) -> bytes:
    """With a byte order mark, without which Excel misreads accents.

    Where decimals have a comma, as in Spain, Excel finds the columns only by semicolons.
    """
    text = StringIO()
    writer = csv.writer(text, delimiter=";" if semicolons else ",")
    for row in rows:
        cells = map(_escape_formula, row)
        writer.writerow(map(_with_decimal_comma, cells) if semicolons else cells)
    return text.getvalue().encode("utf-8-sig")
