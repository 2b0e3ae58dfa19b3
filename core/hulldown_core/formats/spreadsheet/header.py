"""The header of a table: which column holds which field, and what kind of entry is under it."""

from itertools import zip_longest
from typing import Final, NamedTuple, TypeAlias

from hulldown_core.formats.catalog_builder import CatalogBuilder
from hulldown_core.formats.name_index import name_key
from hulldown_core.formats.spreadsheet.worksheets import SheetRow, header_score
from hulldown_core.formats.vocabulary import FIGURES, ColumnMeaning, column_meaning, field_misspelt, field_named
from hulldown_core.text import UserError, msg

# For each kind of entry, beside its name.
REQUIRED_FIELDS: Final = {
    "tank": ("points", *FIGURES),
    "card": ("points",),
    "critical": ("copies", "damage"),
    "nation": (),
}
_OTHER_NAMES: Final = {
    "initiative": ("1", "in"),  # the key of "I"
    "attack": ("a", "at", "gun", "fp", "canon"),
    "defence": ("d", "df", "armour", "blindaje"),
    "hull": ("h", "c", "dc", "damage", "dmg", "health", "wounds", "life", "dano", "heridas", "resistencia"),
}


class SheetColumn(NamedTuple):
    """Where a field is in a table, and what it is called there."""

    position: int
    heading: str
    scale: float  # from the heading's unit to millimetres


Header: TypeAlias = dict[str, SheetColumn]  # by field


def with_headers_joined(rows: list[SheetRow]) -> list[SheetRow]:
    """A header of several rows becomes one, in the place of its last."""
    joined: list[SheetRow] = []
    for row in rows:
        if joined and (cells := _joined_header(joined[-1].cells, row.cells)):
            joined[-1] = row._replace(cells=cells)
        else:
            joined.append(row)
    return joined


def _joined_header(upper: list[str], lower: list[str]) -> list[str] | None:
    if any(cell[:1].isdigit() for cell in upper + lower):
        return None
    cells = [_joined_heading(above, below) for above, below in zip_longest(upper, lower, fillvalue="")]
    score, above, below = header_score(cells), header_score(upper), header_score(lower)
    if not score or score < max(above, below):
        return None
    adds_units = all(not cell or (field_named(cell) is None and field_named(f"length {cell}")) for cell in lower)
    groups_columns = score == below and sum(map(bool, upper)) > 1 and not all(map(field_named, upper))
    return cells if score > max(above, below) or adds_units or groups_columns else None


def _joined_heading(above: str, below: str) -> str:
    """Such as "Crew" over "slots", "Statistics" over "Attack", or "Name" over nothing."""
    both = f"{above} {below}".strip()
    return both if field_named(both) else below or above


def read_header(cells: list[str], builder: CatalogBuilder) -> Header:
    """Raises UserError if a field has two columns, or a required one has none."""
    header: Header = {}
    meanings = [column_meaning(cell) for cell in cells]
    figures = _figures_by_other_names(cells)
    for position, cell in enumerate(cells):
        field, scale = meanings[position]
        if not cell:
            continue
        if field is None or cell in figures:
            guess = figures.get(cell) or field_misspelt(cell)
            if not guess or guess in header or ColumnMeaning(guess) in meanings:
                cause = msg("Column {n}, “{text}”, is not one that is known.", n=position + 1, text=cell)
                builder.note("skipped", cause, msg("Columns that are not known"))
                continue
            field = guess
            builder.note("guessed", msg("The column “{text}” is read as “{name}”.", text=cell, name=field))
        if field in header:
            raise UserError(msg("the columns “{a}” and “{b}” mean the same", a=header[field].heading, b=cell))
        header[field] = SheetColumn(position, cell, scale)

    required = ["name"]
    if "kind" not in header:
        required += REQUIRED_FIELDS[kind_under(header)]
    if missing := [field for field in required if field not in header]:
        raise UserError(msg("the header has no column for {names}", names=missing))
    return header


def _figures_by_other_names(cells: list[str]) -> dict[str, str]:
    """The figure for each heading, such as "A" or "Armour", that is one only because it completes the four."""
    lacking = set(FIGURES) - set(map(field_named, cells))
    found = {cell: figure for cell in cells for figure in lacking if name_key(cell) in _OTHER_NAMES[figure]}
    return found if sorted(found.values()) == sorted(lacking) else {}


def kind_under(header: Header) -> str:
    """The kind of entry that the columns suggest, for a row that does not say."""
    figures = sum(figure in header for figure in FIGURES)
    if figures > 1 or (figures and "effect" not in header and "slot" not in header):
        return "tank"
    if ("copies" in header or "damage" in header) and "points" not in header:
        return "critical"
    return "card"
