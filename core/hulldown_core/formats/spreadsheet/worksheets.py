"""CSV, TSV and xlsx as rows of text."""

import csv
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from io import BytesIO, StringIO
from itertools import islice
from typing import Final, NamedTuple, TypeVar

from hulldown_core.formats.archives import HAS_ENTITIES, require_few_tags
from hulldown_core.formats.spreadsheet.csv_file import unescape_formula
from hulldown_core.formats.vocabulary import field_named
from hulldown_core.text import UserError, msg

T = TypeVar("T")

MAX_ROWS: Final = 5000
MAX_COLUMNS: Final = 256
LAST_ROW: Final = 2**20  # of any spreadsheet
HEADER_WITHIN: Final = 50  # lines of the top
_LONGEST_HEADING: Final = 39
_DELIMITERS: Final = ",;\t|"
_EXCEL_SEP_LINE: Final = re.compile(r'"?sep=(.)"?[,;]*(\r\n?|\n)', re.IGNORECASE)


class SheetRow(NamedTuple):
    """A row with something in it, up to its last filled cell."""

    number: int  # as a spreadsheet shows it
    cells: list[str]


class Worksheet(NamedTuple):
    """One sheet of a workbook, or with no title, a whole CSV file."""

    title: str
    rows: list[SheetRow]


def header_score(cells: Sequence[str]) -> int:
    """How many fields a row names, if it is a header; otherwise 0."""
    fields = {field_named(cell) for cell in cells[:MAX_COLUMNS] if len(cell) <= _LONGEST_HEADING} - {None}
    filled = sum(1 for cell in cells if cell)
    needed = 2 if "name" in fields else 3
    return len(fields) if len(fields) >= max(needed, filled / 3) else 0


def delimiter_of(text: str) -> str | None:
    """Whichever gives the best header, which a title above it or a decimal comma cannot mislead."""
    lines = [line[:5000] for line in text[:200_000].splitlines() if line.strip(" ,;\t")]

    def best_score(delimiter: str) -> int:
        return max((header_score(line.split(delimiter)) for line in lines[:HEADER_WITHIN]), default=0)

    best = max(_DELIMITERS, key=best_score)
    return best if best_score(best) else None


def csv_worksheet(text: str) -> Worksheet:
    if sep_line := _EXCEL_SEP_LINE.match(text):
        text = text[sep_line.end() :]
    delimiter = delimiter_of(text) or ","
    reader = csv.reader(StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=False)
    try:
        rows = _filled_rows(reader)
    except csv.Error:
        cause = msg("row {n}: a cell is too long; a quotation mark may be unclosed", n=reader.line_num)
        raise UserError(cause) from None
    # An unclosed quotation swallows the rest of the file into the last cell.
    if text.count('"') % 2 and rows and rows[-1].cells[-1].count(delimiter) > 1:
        raise UserError(msg("row {n}: a quotation mark is never closed", n=rows[-1].number))
    return Worksheet("", rows)


def xlsx_worksheets(data: bytes, members: Mapping[str, bytes], tick: Callable[[], object]) -> list[Worksheet]:
    """`members` is the same workbook unzipped, which is checked before openpyxl sees it."""
    from openpyxl import load_workbook

    xml = b"".join(part for name, part in members.items() if name.endswith((".xml", ".rels")))
    require_few_tags(xml)
    if b"<!ENTITY" in xml:
        raise UserError(HAS_ENTITIES)
    worksheets = []
    with warnings.catch_warnings(action="ignore"):
        for sheet in _from_openpyxl(lambda: load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets):
            tick()
            sheet.reset_dimensions()  # which some programs get wrong
            rows = _from_openpyxl(partial(sheet.iter_rows, max_col=MAX_COLUMNS, values_only=True))
            worksheets.append(Worksheet(sheet.title, _filled_rows(islice(rows, LAST_ROW))))
    return worksheets


def _from_openpyxl(read: Callable[[], Iterable[T]]) -> Iterator[T]:
    try:
        yield from read()
    except Exception:  # openpyxl lets out whatever a damaged part happens to raise
        raise UserError(msg("the workbook is damaged; open it in a spreadsheet and save it again")) from None


def _filled_rows(rows: Iterable[Sequence[object]]) -> list[SheetRow]:
    filled: list[SheetRow] = []
    for number, row in enumerate(rows, 1):
        if row.count(None) == len(row):  # a quick way past what may be a million empty rows
            continue
        cells = [_cell_text(cell) for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            filled.append(SheetRow(number, cells))
        if len(filled) > MAX_ROWS or len(cells) > MAX_COLUMNS:
            raise UserError(msg("a sheet can have at most {n} rows and {m} columns", n=MAX_ROWS, m=MAX_COLUMNS))
    return filled


def _cell_text(cell: object) -> str:
    if cell is None:
        return ""
    if isinstance(cell, float):
        return f"{cell:.0f}" if cell.is_integer() else f"{cell:.6f}"
    return unescape_formula(str(cell).replace("\r\n", "\n").strip())
