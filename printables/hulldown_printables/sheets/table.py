"""Ruled tables, whose rows may be of any height."""

from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import Any, Final, TypeAlias

from reportlab.lib.colors import HexColor
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Table

from hulldown_printables.font import REGULAR
from hulldown_printables.ink import RULE
from hulldown_printables.prose import Prose

Row: TypeAlias = list[Flowable | str]

CELL_GAP: Final = 2  # points
TALLEST_ROW: Final = 30.0


def ruled_table(rows: Sequence[Row], widths: Sequence[float], squeeze: float) -> Table:
    """ReportLab can only be trusted to break a table between rows, so a tall row is made of several, with no seam.

    The last cell of a short row takes the columns that are left, and runs on from the row above.
    """
    style: list[Any] = [
        ("FONTNAME", (0, 0), (-1, -1), REGULAR),
        ("LEADING", (0, 0), (-1, -1), 0),  # so that an empty cell takes no height
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        ("LEFTPADDING", (0, 0), (-1, -1), 0),
        ("RIGHTPADDING", (0, 0), (-1, -1), CELL_GAP),
        ("TOPPADDING", (0, 0), (-1, -1), 1.4 * squeeze**4),
        ("BOTTOMPADDING", (0, 0), (-1, -1), 2.2 * squeeze**2),
    ]
    slices: list[Row] = []
    seams: set[int] = set()  # the slices that run on into the next
    for row in rows:
        first = len(slices)
        last = len(row) - 1
        slices += _sliced(row, [*widths[:last], sum(widths[last:])])
        if len(row) < len(widths):
            seams.add(first - 1)
            for index in range(first, len(slices)):
                slices[index] += [""] * (len(widths) - len(row))
                style.append(("SPAN", (last, index), (-1, index)))
        seams.update(range(first, len(slices) - 1))
    for index in sorted(seams):
        style.append(("BOTTOMPADDING", (0, index), (-1, index), 0))
        style.append(("TOPPADDING", (0, index + 1), (-1, index + 1), 0))
    for is_seam, run in groupby(range(len(slices)), seams.__contains__):
        if not is_seam:
            ruled = list(run)
            style.append(("LINEBELOW", (0, ruled[0]), (-1, ruled[-1]), 0.3, HexColor(RULE)))
    return Table(slices, [width * mm for width in widths], style=style, spaceAfter=1.5 * mm)


def _sliced(row: Row, widths: Sequence[float]) -> list[Row]:
    columns: list[Sequence[Flowable | str]] = []
    for cell, width in zip(row, widths, strict=True):
        if isinstance(cell, Prose):
            columns.append(cell.slices(width * mm - CELL_GAP, TALLEST_ROW * mm))
        else:
            columns.append([cell])
    return [list(cells) for cells in zip_longest(*columns, fillvalue="")]
