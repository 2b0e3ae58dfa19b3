"""Places cards on sheets, edge to edge and never scaled."""

from collections.abc import Iterator, Sequence
from typing import Final

from hulldown_core.art.paths import line
from hulldown_core.text import msg
from hulldown_printables.cards import HEIGHT, WIDTH, Face
from hulldown_printables.pen import INK, RULE, Pen

# Printers cannot reach the paper's edge, and marks that do make viewers shrink the page.
UNPRINTABLE: Final = 4.0
MARK: Final = 4.0


def impose(pen: Pen, faces: Sequence[Face]) -> Iterator[None]:
    """Yields after each card, for progress."""
    columns, rows = int((pen.width - 2 * UNPRINTABLE) // WIDTH), int((pen.height - 2 * UNPRINTABLE) // HEIGHT)
    left, top = (pen.width - columns * WIDTH) / 2, (pen.height + rows * HEIGHT) / 2
    for first in range(0, len(faces), columns * rows):
        if not first:
            pen.bookmark(msg("Tank cards"))
        sheet = faces[first : first + columns * rows]
        for index, face in enumerate(sheet):
            with pen.at(left + index % columns * WIDTH, top - (index // columns + 1) * HEIGHT):
                face(pen)
                pen.panel(0, 0, WIDTH, HEIGHT, None, RULE)
            yield
        _crop_marks(pen, left, top, min(columns, len(sheet)), -(-len(sheet) // columns))
        pen.turn_page()


def _crop_marks(pen: Pen, left: float, top: float, columns: int, rows: int) -> None:
    right, bottom = left + columns * WIDTH, top - rows * HEIGHT
    upright, level = min(MARK, pen.height - top - UNPRINTABLE), min(MARK, left - UNPRINTABLE)
    for x in (left + column * WIDTH for column in range(columns + 1)):
        pen.draw(
            [line((x, top + 1), (x, top + upright), INK, 0.15), line((x, bottom - 1), (x, bottom - upright), INK, 0.15)]
        )
    for y in (top - row * HEIGHT for row in range(rows + 1)):
        pen.draw(
            [line((left - 1, y), (left - level, y), INK, 0.15), line((right + 1, y), (right + level, y), INK, 0.15)]
        )
