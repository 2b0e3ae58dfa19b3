"""The sheets of an xlsx or ods file. Their values are read by calamine."""

import datetime
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from io import BytesIO
from typing import Final
from zipfile import ZipFile

from hulldown_core.formats.spreadsheet.surveys import DAMAGED, Merge, SheetSurvey, surveys
from hulldown_core.formats.spreadsheet.worksheets import IS_A_DATE, SheetRow, Worksheet, filled_rows
from hulldown_core.text import UserError

_ODS_TYPE: Final = b"application/vnd.oasis.opendocument.spreadsheet"


def is_workbook(members: Mapping[str, bytes]) -> bool:
    return "xl/workbook.xml" in members or members.get("mimetype", b"").startswith(_ODS_TYPE)


def workbook_worksheets(members: Mapping[str, bytes], tick: Callable[[], object]) -> list[Worksheet]:
    """From the workbook's unzipped parts."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    surveyed = surveys(members)
    worksheets = []
    try:
        book = CalamineWorkbook.from_filelike(_zipped(members))
        for sheet in book.sheets_metadata:
            tick()
            if sheet.name not in surveyed:
                raise UserError(DAMAGED)
            if sheet.visible != SheetVisibleEnum.Visible:
                worksheets.append(Worksheet(sheet.name, [], hidden=True))
            elif sheet.typ == SheetTypeEnum.WorkSheet:
                values = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                survey = surveyed[sheet.name]
                worksheets.append(Worksheet(sheet.name, _rows(values, survey), hidden_rows=survey.hidden_rows))
    except (CalamineError, OSError, OverflowError):
        raise UserError(DAMAGED) from None
    return worksheets


def _zipped(members: Mapping[str, bytes]) -> BytesIO:
    """Afresh, so that calamine sees just the parts that were held to the limits."""
    other_kinds = (".bin", "mimetype") if "xl/workbook.xml" in members else (".bin",)  # which it would try too
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        for name, part in members.items():
            if not name.lower().endswith(other_kinds):
                archive.writestr(name, part)
    data.seek(0)
    return data


def _rows(values: Sequence[Sequence[object]], survey: SheetSurvey) -> list[SheetRow]:
    grid = {row: list(cells) for row, cells in enumerate(values) if cells.count("") < len(cells)}
    faults = survey.faults
    merged: dict[int, set[int]] = defaultdict(set)  # by a row's number
    for merge in survey.merges:
        _spread(merge, grid, survey)
        for row in range(merge.rows.start + 1, min(merge.rows.stop, survey.height)):
            merged[row + 1].update(merge.columns[: survey.width])
    for row, cells in grid.items():
        for column, cell in enumerate(cells):
            if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
                faults.setdefault(row, {})[column] = IS_A_DATE
    numbers = sorted(grid.keys() | faults.keys())
    rows = filled_rows((row + 1, list(map(_text, grid.get(row, []))), faults.get(row, {})) for row in numbers)
    return [row._replace(merged=merged.get(row.number, ())) for row in rows]


def _spread(merge: Merge, grid: dict[int, list[object]], survey: SheetSurvey) -> None:
    """A value goes down to each filled row that it spans. Only a number goes across: words there are a caption."""
    top, left = merge.rows.start, merge.columns.start
    first_row = grid.get(top, [])
    value = first_row[left] if left < len(first_row) else ""
    fault = survey.faults.get(top, {}).get(left)
    columns = merge.columns if isinstance(value, int | float) else merge.columns[:1]
    for row in range(top, min(merge.rows.stop, survey.height)):
        if row in grid:
            for column in range(left, min(columns.stop, len(grid[row]))):
                grid[row][column] = value
            if fault:
                survey.faults.setdefault(row, {})[left] = fault


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.0f}" if cell.is_integer() else f"{cell:.6f}"
    return str(cell)
