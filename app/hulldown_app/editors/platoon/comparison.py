"""Tanks side by side."""

from collections.abc import Callable
from typing import Final, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QLabel, QWidget

from hulldown_app.widgets.controls import STRETCH, Placeholder, column, image, label, row
from hulldown_app.widgets.fields import ChoiceField
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import picture
from hulldown_core.documents.catalog import Catalog, TankType
from hulldown_core.skirmish.figures import in_colours
from hulldown_core.skirmish.keywords import keyword_name
from hulldown_core.text import Message, msg

COLUMNS: Final = 3
CAPTION_WIDTH: Final = 120


class _Row(NamedTuple):
    name: Message
    value: Callable[[TankType], int]
    best: Callable[[list[int]], int] = max


_ROWS: Final = (
    _Row(msg("Points"), lambda tank: tank.points, best=min),
    _Row(msg("Initiative"), lambda tank: tank.initiative),
    _Row(msg("Attack"), lambda tank: tank.attack),
    _Row(msg("Defence"), lambda tank: tank.defence),
    _Row(msg("Hull"), lambda tank: tank.hull),
    _Row(msg("Crew slots"), lambda tank: tank.crew_slots),
)


class ComparisonDialog(QDialog):
    """A table of the figures of any three tanks, starting with the first of `tank_ids`."""

    def __init__(self, parent: QWidget, catalog: Catalog, tank_ids: list[str]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Compare tanks"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._catalog = catalog
        options = [(tank, tank.name) for tank in catalog.tanks]
        self.choices = [ChoiceField[TankType](options, lambda _: self._fill()) for _ in range(COLUMNS)]
        tanks = filter(None, map(catalog.tank, tank_ids))
        for choice, tank in zip(self.choices, tanks, strict=False):
            choice.display(tank)
        self._table = Placeholder()
        heads = row(*self.choices)
        heads.insertSpacing(0, CAPTION_WIDTH + 8)
        note = label(tr("The best of each row is marked ▲."), "muted")
        self.setLayout(column(heads, self._table, STRETCH, note, margin=16))
        self.resize(720, 380)
        self._fill()

    def _fill(self) -> None:
        """Pictures are in row 0, and captions in column 0."""
        tanks = [choice.chosen for choice in self.choices]
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnMinimumWidth(0, CAPTION_WIDTH)
        for row_number, figure in enumerate(_ROWS, 1):
            for column_number, cell in enumerate(_cells(figure, tanks)):
                grid.addWidget(cell, row_number, column_number)
        for column_number, tank in enumerate(tanks, 1):
            drawing = in_colours(tank, self._catalog.nation(tank.nation))
            grid.addWidget(image(picture(drawing, 150, 66)), 0, column_number)
            keywords = label(", ".join(words(keyword_name(keyword)) for keyword in tank.keywords), wrap=True)
            keywords.setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.addWidget(keywords, len(_ROWS) + 1, column_number)
            grid.setColumnStretch(column_number, 1)
        self._table.hold(grid)


def _cells(figure: _Row, tanks: list[TankType]) -> list[QLabel]:
    """The caption, and then each tank's value. The best is marked, unless all are equal."""
    values = [figure.value(tank) for tank in tanks]
    best = figure.best(values) if len(set(values)) > 1 else None
    cells = [label(words(figure.name), "muted")]
    for value in values:
        cells.append(label(f"{value} ▲", "heading") if value == best else label(str(value)))
    return cells
