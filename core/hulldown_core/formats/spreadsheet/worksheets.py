"""A sheet as rows of text, and CSV and TSV as such a sheet."""

import csv
import re
from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from io import StringIO
from string import ascii_uppercase
from typing import Final, NamedTuple

from hulldown_core.formats.spreadsheet.csv_file import unescape_formula
from hulldown_core.formats.vocabulary import field_named
from hulldown_core.text import Message, UserError, msg

MAX_ROWS: Final = 5000
MAX_COLUMNS: Final = 256
TOO_LARGE: Final = msg("a sheet can have at most {n} rows and {m} columns", n=MAX_ROWS, m=MAX_COLUMNS)
IS_A_DATE: Final = msg("is a date or a time, into which the spreadsheet may have turned what was typed")
HEADER_WITHIN: Final = 50  # lines of the top
_LONGEST_HEADING: Final = 39
_DELIMITERS: Final = ",;\t|"
_ERROR_VALUE: Final = re.compile(r"#(N/[AD]|[¡¿]?[A-ZÁ-Ú]+(/0)?[!?])|Err:[0-9]{3}")  # as in #REF! or #¿NOMBRE?
_EXCEL_SEP_LINE: Final = re.compile(r'"?sep=(.)"?[,;]*(\r\n?|\n)', re.IGNORECASE)


class SheetRow(NamedTuple):
    """A row with something in it, up to its last filled cell."""

    number: int  # as a spreadsheet shows it
    cells: list[str]
    faults: Mapping[int, Message]  # by position, why a cell has no value that can be used
    merged: Collection[int] = ()  # the positions whose values come from a row above

    @property
    def own_positions(self) -> set[int]:
        """Those that have a value or a fault of their own."""
        return {*self.faults, *(position for position, cell in enumerate(self.cells) if cell)} - {*self.merged}


class Worksheet(NamedTuple):
    """One sheet of a workbook, or with no title, a whole CSV file."""

    title: str
    rows: list[SheetRow]
    hidden: bool = False
    hidden_rows: Container[int] = ()  # by their numbers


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
        rows = filled_rows((number, row, {}) for number, row in enumerate(reader, 1))
    except csv.Error:
        cause = msg("row {n}: a cell is too long; a quotation mark may be unclosed", n=reader.line_num)
        raise UserError(cause) from None
    # An unclosed quotation swallows the rest of the file into the last cell.
    if text.count('"') % 2 and rows and rows[-1].cells[-1].count(delimiter) > 1:
        raise UserError(msg("row {n}: a quotation mark is never closed", n=rows[-1].number))
    return Worksheet("", rows)


def cell_name(row_number: int, position: int) -> str:
    """As a spreadsheet shows it, such as B3."""
    letters = ""
    while position >= 0:
        position, letter = divmod(position, len(ascii_uppercase))
        letters, position = ascii_uppercase[letter] + letters, position - 1
    return f"{letters}{row_number}"


def error_value(text: str) -> Message:
    return msg("has the error {text}", text=text[:40])


def filled_rows(rows: Iterable[tuple[int, list[str], Mapping[int, Message]]]) -> list[SheetRow]:
    """From each row's number, cells and faults."""
    filled: list[SheetRow] = []
    for number, row, known_faults in rows:
        cells = [unescape_formula(cell.replace("\r\n", "\n").strip()) for cell in row]
        faults = {position: error_value(cell) for position, cell in enumerate(cells) if _ERROR_VALUE.fullmatch(cell)}
        faults |= known_faults
        while cells and not cells[-1]:
            cells.pop()
        if cells or faults:
            filled.append(SheetRow(number, cells, faults))
        if len(filled) > MAX_ROWS or len(cells) > MAX_COLUMNS:
            raise UserError(TOO_LARGE)
    return filled
