"""CSV, TSV and xlsx as rows of text."""

import csv
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from io import BytesIO, StringIO
from itertools import islice
from typing import Any, Final, NamedTuple, TypeAlias

from hulldown_core.formats.archives import HAS_ENTITIES, require_few_tags
from hulldown_core.formats.spreadsheet.csv_file import FORMULA_STARTS
from hulldown_core.formats.vocabulary import field_named
from hulldown_core.text import UserError, msg

MOST_ROWS: Final = 5000
MOST_COLUMNS: Final = 256
LAST_ROW: Final = 2**20  # of any spreadsheet
HEADER_WITHIN: Final = 50

Row: TypeAlias = tuple[int, list[str]]  # numbered as a spreadsheet shows it


class Worksheet(NamedTuple):
    sheet: str
    rows: list[Row]  # without the empty ones


def known_headings(cells: Sequence[str]) -> int:
    """How many fields a row names, if it is a header; otherwise none."""
    fields = {field_named(cell)[0] for cell in cells[:MOST_COLUMNS] if len(cell) < 40} - {None}
    filled = sum(map(bool, cells))
    return len(fields) if len(fields) >= max(2, filled / 3) and (len(fields) > 2 or "name" in fields) else 0


def delimiter_of(text: str) -> str | None:
    """Whichever gives the best header, which a title above it or a decimal comma cannot mislead."""

    def merit(delimiter: str) -> int:
        lines = [line[:5000] for line in text[:200_000].splitlines() if line.strip(" ,;\t")][:HEADER_WITHIN]
        return max((known_headings(line.split(delimiter)) for line in lines), default=0)

    best = max(",;\t|", key=merit)
    return best if merit(best) else None


def text_grid(text: str) -> Worksheet:
    stated = re.match(r'"?sep=(.)"?[,;]*(\r\n?|\n)', text, re.IGNORECASE)
    body = text[stated.end() :] if stated else text
    delimiter = delimiter_of(body) or ","
    reader = csv.reader(StringIO(body, newline=""), delimiter=delimiter, skipinitialspace=True, strict=False)
    try:
        rows = _filled(reader)
    except csv.Error:
        raise UserError(
            msg("row {n}: a cell is too long; a quotation mark may be unclosed", n=reader.line_num)
        ) from None
    if body.count('"') % 2 and rows and rows[-1][1][-1].count(delimiter) > 1:
        raise UserError(msg("row {n}: a quotation mark is never closed", n=rows[-1][0]))
    return Worksheet("", rows)


def workbook_grids(data: bytes, members: Mapping[str, bytes], tick: Callable[[], object]) -> list[Worksheet]:
    from openpyxl import load_workbook

    parts = b"".join(part for name, part in members.items() if name.endswith((".xml", ".rels")))
    require_few_tags(parts)
    if b"<!ENTITY" in parts:
        raise UserError(HAS_ENTITIES)
    grids = []
    with warnings.catch_warnings(action="ignore"):
        for sheet in _guarded(lambda: load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets):
            tick()
            sheet.reset_dimensions()  # which some programs get wrong
            rows = _guarded(lambda: sheet.iter_rows(max_col=MOST_COLUMNS, values_only=True))  # noqa: B023
            grids.append(Worksheet(sheet.title, _filled(islice(rows, LAST_ROW))))
    return grids


def _guarded(read: Callable[[], Iterable[Any]]) -> Iterator[Any]:
    try:
        yield from read()
    except Exception:  # openpyxl lets out whatever a damaged part happens to raise
        raise UserError(msg("the workbook is damaged; open it in a spreadsheet and save it again")) from None


def _filled(rows: Iterable[Sequence[object]]) -> list[Row]:
    filled: list[Row] = []
    for number, row in enumerate(rows, 1):
        if row.count(None) < len(row) and any(cells := list(map(_text, row))):
            while not cells[-1]:
                cells.pop()
            filled.append((number, cells))
            if len(filled) > MOST_ROWS or len(cells) > MOST_COLUMNS:
                raise UserError(msg("a sheet can have at most {n} rows and {m} columns", n=MOST_ROWS, m=MOST_COLUMNS))
    return filled


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.0f}" if cell.is_integer() else f"{cell:.6f}"
    text = "" if cell is None else str(cell).replace("\r\n", "\n").strip()
    return text[1:] if text.startswith("'") and text.lstrip("'").startswith(FORMULA_STARTS) else text
