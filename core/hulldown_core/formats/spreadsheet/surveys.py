"""What calamine does not report of a workbook: error values, formulas with no value, merges and hidden rows.

It also sets aside memory for every cell up to the farthest, and ends the process if there is too little. So each
sheet's extent and text are measured here first.
"""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple
from xml.etree.ElementTree import Element

from hulldown_core.formats import archives
from hulldown_core.formats.spreadsheet.worksheets import MAX_COLUMNS, MAX_ROWS, TOO_LARGE, cell_name, error_value
from hulldown_core.text import Message, UserError, msg

MAX_CELLS: Final = MAX_ROWS * MAX_COLUMNS  # from A1 to the last that is filled, in all the sheets together
DAMAGED: Final = msg("the workbook is damaged; open it in a spreadsheet and save it again")
_NO_VALUE: Final = msg("has a formula with no stored value (open the file in a spreadsheet and save it again)")
_LAST_ROW: Final = 2**24  # of any spreadsheet
_LAST_COLUMN: Final = 2**14
_REFERENCE: Final = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,8})")


class Merge(NamedTuple):
    """Cells shown as one, whose value is in the first. Rows and columns count from 0."""

    rows: range
    columns: range


class SheetSurvey:
    """One sheet's."""

    def __init__(self, title: str) -> None:
        self.title = title
        self.faults: dict[int, dict[int, Message]] = {}  # by row and column
        self.merges: list[Merge] = []
        self.hidden_rows: set[int] = set()  # by their numbers, from 1
        self.height = self.width = self.letters = 0

    def fill(self, row: int, column: int, letters: int) -> None:
        """Takes in a cell that has a value."""
        self.height, self.width = max(self.height, row + 1), max(self.width, column + 1)
        self.letters += letters
        if self.width > MAX_COLUMNS or self.height * self.width > MAX_CELLS:
            place = msg("sheet “{sheet}”, cell {name}", sheet=self.title, name=cell_name(row + 1, column))
            raise UserError(msg("{place}: {cause}", place=place, cause=TOO_LARGE))


def surveys(members: Mapping[str, bytes]) -> dict[str, SheetSurvey]:
    """Of each sheet of an unzipped xlsx or ods file, by its title. Raises UserError past a limit."""
    archives.require_few_tags(b"".join(data for name, data in members.items() if name.endswith((".xml", ".rels"))))
    found: dict[str, SheetSurvey] = {}
    cells = letters = 0
    for survey in _xlsx_surveys(members) if "xl/workbook.xml" in members else _ods_surveys(members):
        if found.setdefault(survey.title, survey) is not survey:
            raise UserError(DAMAGED)
        merged = sum(min(len(rows), survey.height) * min(len(columns), survey.width) for rows, columns in survey.merges)
        cells += max(survey.height * survey.width, merged)
        letters += survey.letters
        if cells > MAX_CELLS or letters > archives.MAX_BYTES:
            size = archives.MAX_BYTES // 10**6
            raise UserError(msg("a workbook can have at most {n} cells and {size} MB of text", n=MAX_CELLS, size=size))
    return found


def _attributes(element: Element) -> dict[str, str]:
    """Without their namespaces."""
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _count(text: str, most: int) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", text):
        raise UserError(DAMAGED)
    if int(text) > most:
        raise UserError(TOO_LARGE)
    return int(text)


def _xlsx_surveys(members: Mapping[str, bytes]) -> Iterator[SheetSurvey]:
    unread = {name.lower(): data for name, data in members.items()}

    def tree(name: str) -> Element:
        if name.lower() not in unread:
            raise UserError(DAMAGED)
        return archives.xml_tree(unread.pop(name.lower()))

    workbook = tree("xl/workbook.xml")
    targets = {link.get("Id"): link.get("Target", "") for link in tree("xl/_rels/workbook.xml.rels")}
    lengths: dict[str | None, int] = {}  # of each shared string, by its number
    if "xl/sharedstrings.xml" in unread:
        strings = tree("xl/sharedStrings.xml")
        _count(strings.get("uniqueCount", "0"), MAX_CELLS)
        lengths = {str(number): sum(map(len, string.itertext())) for number, string in enumerate(strings)}
    for sheet in workbook.iter("sheet"):
        target = targets.pop(_attributes(sheet).get("id"), "")
        path = posixpath.normpath(posixpath.join("/" if target.startswith("xl/") else "/xl", target))
        survey = SheetSurvey(sheet.get("name", ""))
        root = tree(path[1:])
        if sheet.get("state", "visible") == "visible":
            _survey_xlsx_sheet(root, survey, lengths)
        yield survey


def _survey_xlsx_sheet(root: Element, survey: SheetSurvey, string_lengths: Mapping[str | None, int]) -> None:
    row = column = -1
    for element in root.iter():
        if element.tag == "row":
            row, column = _count(element.get("r", str(row + 2)), _LAST_ROW) - 1, -1
            if element.get("hidden") in ("1", "true"):
                survey.hidden_rows.add(row + 1)
        elif element.tag == "mergeCell":
            first, _, last = element.get("ref", "").partition(":")
            (top, left), (bottom, right) = _position(first), _position(last or first)
            survey.merges.append(Merge(range(top, bottom + 1), range(left, right + 1)))
        elif element.tag == "c":
            cell_row, column = _position(element.attrib["r"]) if "r" in element.attrib else (row, column + 1)
            kind, value = element.get("t"), element.findtext("v")
            if len(element):
                if kind == "s" and value and value not in string_lengths:
                    raise UserError(DAMAGED)
                survey.fill(cell_row, column, string_lengths.get(value, 0) if kind == "s" else 0)
            if kind == "e":
                survey.faults.setdefault(cell_row, {})[column] = error_value(value or "")
            elif element.find("f") is not None and (value is None or (not value and kind != "str")):
                survey.faults.setdefault(cell_row, {})[column] = _NO_VALUE


def _position(reference: str) -> tuple[int, int]:
    """The row and the column of one such as B3."""
    found = _REFERENCE.fullmatch(reference)
    if found is None or not int(found[2]):
        raise UserError(DAMAGED)
    column = 0
    for letter in found[1].upper():
        column = 26 * column + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1


def _ods_surveys(members: Mapping[str, bytes]) -> Iterator[SheetSurvey]:
    if b"encryption-data" in members.get("META-INF/manifest.xml", b""):
        raise UserError(msg("the workbook has a password; save it without one"))
    for table in archives.xml_tree(members.get("content.xml", b"")).iter("table"):
        survey = SheetSurvey(_attributes(table).get("name", ""))
        top = 0
        for row in table.iter("table-row"):
            rows = range(top, top + _count(_attributes(row).get("number-rows-repeated", "1"), _LAST_ROW - top))
            if _attributes(row).get("visibility", "visible") != "visible":
                survey.hidden_rows.add(top + 1)
            left = 0
            for cell in row:
                repeats = _count(_attributes(cell).get("number-columns-repeated", "1"), _LAST_COLUMN - left)
                _survey_ods_cell(cell, rows, range(left, left + repeats), survey)
                left += repeats
            top = rows.stop
        yield survey


def _survey_ods_cell(cell: Element, rows: range, columns: range, survey: SheetSurvey) -> None:
    """One element stands for all the cells in those rows and columns."""
    said = _attributes(cell)
    if not (rows and columns):
        raise UserError(DAMAGED)
    has_value = len(cell) > 0 or any(name.endswith("value") or name == "value-type" for name in said)
    if has_value or "formula" in said:
        spaces = sum(_count(_attributes(run).get("c", "1"), archives.MAX_BYTES) for run in cell.iter("s"))
        letters = spaces + sum(map(len, [*cell.itertext(), said.get("string-value", ""), said.get("formula", "")]))
        survey.fill(rows[-1], columns[-1], letters * len(rows) * len(columns))
    down = _count(said.get("number-rows-spanned", "1"), _LAST_ROW)
    across = _count(said.get("number-columns-spanned", "1"), _LAST_COLUMN)
    is_error = "error" in cell.attrib.values()
    if has_value and down * across > 1:
        survey.merges.append(Merge(range(rows[0], rows[0] + down), range(columns[0], columns[-1] + across)))
    if "formula" in said and (is_error or not has_value):
        fault = error_value("".join(cell.itertext())) if is_error else _NO_VALUE
        for row in rows:
            survey.faults.setdefault(row, {}).update(dict.fromkeys(columns, fault))
