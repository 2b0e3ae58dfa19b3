"""Tanks, cards and criticals from the rows of a sheet. It may hold several tables, each under its header."""

from collections import deque
from collections.abc import Callable
from itertools import zip_longest
from typing import Final

from hulldown_core.documents.error_messages import together
from hulldown_core.formats.catalog_builder import CatalogBuilder
from hulldown_core.formats.name_index import name_key
from hulldown_core.formats.notes import excerpt
from hulldown_core.formats.spreadsheet.entries import CellError, RowReader
from hulldown_core.formats.spreadsheet.header import Header, read_header, with_headers_joined
from hulldown_core.formats.spreadsheet.surroundings import Surroundings
from hulldown_core.formats.spreadsheet.worksheets import SheetRow, Worksheet, cell_name, header_score
from hulldown_core.text import Message, UserError, msg

_SUMS: Final = ("total", "totals", "totales", "subtotal", "sum", "suma", "average", "mean", "media", "promedio")
_MAY_RUN_ON: Final = ("keywords", "only_on", "aliases", "effect", "flavour")  # over the rows of a merged name


def read_worksheet(worksheet: Worksheet, file_name: str, builder: CatalogBuilder, tick: Callable[[], object]) -> int:
    """Returns how many entries it held. Raises UserError with the row, the column and the cause of its faults."""
    if worksheet.hidden:
        builder.place = file_name
        cause = msg("The sheet “{name}” is hidden, so it is not read.", name=worksheet.title)
        builder.note("skipped", cause, msg("Hidden sheets"))
        return 0
    return _SheetReader(worksheet, builder).read(file_name, tick)


class _SheetReader:
    """Decides what each row is: a header, a caption or an entry."""

    def __init__(self, worksheet: Worksheet, builder: CatalogBuilder) -> None:
        self._worksheet = worksheet
        self._builder = builder
        self._around = Surroundings(worksheet.title, builder)
        self._unread = deque(with_headers_joined(worksheet.rows))
        self._header: Header = {}
        self._headings: list[str] = []
        self._entries = 0

    def read(self, file_name: str, tick: Callable[[], object]) -> int:
        faults: list[Message] = []
        while self._unread:
            tick()
            row = self._unread.popleft()
            place = self._row_name(row.number)
            self._builder.place = msg("{parts:,}", parts=[file_name, place]) if file_name else place
            try:
                self._read_row(row)
            except CellError as error:
                faults.append(msg("{parts:,}", parts=[place, error.message]))
            except UserError as error:
                faults.append(msg("{place}: {cause}", place=place, cause=error.message))
        if faults:
            raise together(faults)
        return self._entries

    def _read_row(self, row: SheetRow) -> None:
        if _is_header(row.cells, in_table=bool(self._header)):
            self._header = {}  # so that the rows under a faulty header are not read by the one before
            self._header = read_header(row.cells, self._builder)
            self._headings = row.cells
        elif not self._header or _is_caption_or_total(row):
            self._read_caption(row)
        elif len(row.cells) > len(self._headings) and not self._worksheet.title:
            raise UserError(msg("it has more cells than the header; a comma in a number or a name needs quotes"))
        else:
            self._read_entry(self._with_its_other_rows(row))

    def _read_caption(self, row: SheetRow) -> None:
        caption = excerpt(" ".join(row.cells))
        if row.faults and not caption:
            position, fault = next(iter(row.faults.items()))
            cell = msg("the cell {name} {cause}", name=cell_name(row.number, position), cause=fault)
            cause = msg("{cell:cap}, so the row is not read.", cell=cell)
            self._builder.note("flagged", cause, msg("Cells that cannot be read"), cell)
        elif not self._around.see_caption(caption):
            cause = msg("“{text}” is not an entry.", text=caption)
            self._builder.note("skipped", cause, msg("Rows that are not entries"))

    def _read_entry(self, row: SheetRow) -> None:
        builder = self._builder
        unheaded = [cell for cell, heading in zip_longest(row.cells, self._headings) if cell and not heading]
        if unheaded and "nation" not in self._header and self._around.is_a_nation(unheaded[0]):
            self._around.see_caption(unheaded.pop(0))
        if not RowReader(row, self._header, builder, self._around).read():
            return
        self._entries += 1
        for cell in unheaded:
            cause = msg("“{text}” is under no heading.", text=excerpt(cell))
            builder.note("skipped", cause, msg("Cells under no heading"))
        if row.number in self._worksheet.hidden_rows:
            cause = msg("“{text}” is in a hidden row, and is read all the same.", text=excerpt(" ".join(row.cells)))
            builder.note("guessed", cause, msg("Hidden rows, which are read all the same"))

    def _with_its_other_rows(self, row: SheetRow) -> SheetRow:
        """An entry may be merged down several rows, with a keyword or a sentence on each."""
        lines = [[cell] for cell in row.cells]
        while self._unread and self._runs_on(self._unread[0]):
            below = self._unread.popleft()
            lines += [[] for _ in below.cells[len(lines) :]]
            for position in below.own_positions:
                lines[position].append(below.cells[position])
        return row._replace(cells=["\n".join(filter(None, cell)) for cell in lines])

    def _runs_on(self, row: SheetRow) -> bool:
        header = self._header
        if header["name"].position not in row.merged:
            return False
        return row.own_positions <= {header[field].position for field in _MAY_RUN_ON if field in header}

    def _row_name(self, number: int) -> Message:
        if self._worksheet.title:
            return msg("sheet “{sheet}”, row {n}", sheet=self._worksheet.title, n=number)
        return msg("row {n}", n=number)


def _is_header(cells: list[str], in_table: bool) -> bool:
    """Within a table, a row with a number in it is an entry, whatever its words."""
    if in_table and any(cell.isdigit() for cell in cells):
        return False
    return header_score(cells) > 0


def _is_caption_or_total(row: SheetRow) -> bool:
    filled = [cell for cell in row.cells if cell]
    if not filled or name_key(filled[0]) in _SUMS:
        return True
    return len({*row.faults, *(position for position, cell in enumerate(row.cells) if cell)}) == 1
