"""A list laid out in columns, as in Markdown or copied from a spreadsheet."""

import csv
import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from hulldown_core.documents.catalog import Catalog
from hulldown_core.formats.rosters.roster import PlacedLine, quoted
from hulldown_core.formats.text_list.line_patterns import parse_line
from hulldown_core.formats.text_list.mentions import MentionFinder
from hulldown_core.text import folded

_HEADER_WITHIN: Final = 10  # lines
_LONGEST_ROW: Final = 2000
_COLUMNS: Final = {
    "tank": r"tanks?|units?|vehicles?|tanques?|carros?|unidad(es)?|vehiculos?",
    "quantity": r"qty|quantity|count|cant(idad)?",
    "cards": r"cards|upgrades|equipment|crew ?(and|&|/) ?upgrades|cartas|mejoras|equipo|tripulacion y mejoras",
    "crew": r"crew|heroe?s?|tripulacion",
    "call_sign": r"call ?sign|name|indicativo|nombre",
    "notes": r"not(e|a)s?",
    "unread": r"|n|no|points|pts|cost|total|puntos|ptos|coste",  # these are worked out afresh
}


class _Header(NamedTuple):
    """Which line it is, what divides its cells, and what each column holds."""

    at: int
    delimiter: str
    columns: list[str]


def has_a_table(lines: Sequence[PlacedLine], catalog: Catalog) -> bool:
    return _header(lines, catalog) is not None


def untabled(lines: Sequence[PlacedLine], catalog: Catalog) -> Sequence[PlacedLine]:
    """With each row as the lines that it would be typed as."""
    header = _header(lines, catalog)
    if header is None:
        return lines
    rows = [PlacedLine(place, typed) for place, raw in lines[header.at + 1 :] for typed in _typed(raw, header)]
    return [*lines[: header.at], *rows]


def _header(lines: Sequence[PlacedLine], catalog: Catalog) -> _Header | None:
    """A catalog's has other columns, or with only names and points, no known tank near its top."""
    for at, line in enumerate(lines[:_HEADER_WITHIN]):
        for delimiter in "|\t;,":
            columns = [_column(cell) for cell in _cells(line.raw, delimiter)]
            if "tank" not in columns:
                columns = ["tank" if column == "call_sign" else column for column in columns]  # headed "Name"
            if "tank" not in columns or "" in columns or len(columns) == 1:
                continue
            header = _Header(at, delimiter, columns)
            if "cards" in columns or _has_a_known_tank(lines, header, catalog):
                return header
    return None


def _has_a_known_tank(lines: Sequence[PlacedLine], header: _Header, catalog: Catalog) -> bool:
    finder = MentionFinder(catalog)
    for line in lines[header.at + 1 : header.at + _HEADER_WITHIN]:
        row = parse_line(_typed(line.raw[:_LONGEST_ROW], header)[0])
        if any(mention.is_tank and mention.is_exact for mention in finder.mentions(row)):
            return True
    return False


def _column(heading: str) -> str:
    words = folded(heading).strip(" *_.#:")
    return next((column for column, pattern in _COLUMNS.items() if re.fullmatch(pattern, words)), "")


def _cells(raw: str, delimiter: str) -> list[str]:
    if len(raw) > _LONGEST_ROW:
        return [raw]
    return [cell.strip() for cell in next(csv.reader([raw], delimiter=delimiter))]


def _typed(raw: str, header: _Header) -> list[str]:
    """A line that is no row of the table stays as it is."""
    cells = _cells(raw, header.delimiter)
    if len(cells) == 1 or any(cells[len(header.columns) :]):
        return [raw]
    row: dict[str, str] = {}
    for column, cell in zip(header.columns, cells, strict=False):
        if re.search(r"\w", cell):
            row[column] = f"{row[column]}, {cell}" if column in row else cell
    if any(folded(cell).strip("*: ") == "total" for cell in cells):
        return ["Total: " + row.get("unread", "").rpartition(", ")[2]]
    count = f"{row['quantity'].strip('x× ')}x " if "quantity" in row and "tank" in row else ""
    tank = f"{count}{row.get('tank', '')} {quoted(row.get('call_sign', ''))}"
    cards = [f"  Cards: {row[column]}" for column in ("crew", "cards") if column in row]
    return [tank, *cards, *([f"  Notes: {quoted(row['notes'])}"] if "notes" in row else [])]
