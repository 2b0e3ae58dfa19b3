"""The header of a table: which column holds which field, and what kind of entry is under it."""

from typing import Final, NamedTuple, TypeAlias

from hulldown_core.formats.catalog_builder import CatalogBuilder
from hulldown_core.formats.vocabulary import FIGURES, ColumnMeaning, column_meaning, field_misspelt
from hulldown_core.text import UserError, msg

# For each kind of entry, beside its name.
REQUIRED_FIELDS: Final = {
    "tank": ("points", *FIGURES),
    "card": ("points",),
    "critical": ("copies", "damage"),
    "nation": (),
}


class SheetColumn(NamedTuple):
    """Where a field is in a table, and what it is called there."""

    position: int
    heading: str
    scale: float  # from the heading's unit to millimetres


Header: TypeAlias = dict[str, SheetColumn]  # by field


def read_header(cells: list[str], builder: CatalogBuilder) -> Header:
    """Raises UserError if a field has two columns, or a required one has none."""
    header: Header = {}
    meanings = [column_meaning(cell) for cell in cells]
    for position, cell in enumerate(cells):
        field, scale = meanings[position]
        if field is None:
            guess = field_misspelt(cell)
            if not guess or guess in header or ColumnMeaning(guess) in meanings:
                cause = msg("Column {n}, “{text}”, is not one that is known.", n=position + 1, text=cell)
                builder.note("skipped", cause)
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


def kind_under(header: Header) -> str:
    """The kind of entry that the columns suggest, for a row that does not say."""
    if sum(figure in header for figure in FIGURES) > 1:
        return "tank"
    if ("copies" in header or "damage" in header) and "points" not in header:
        return "critical"
    return "card"
