"""Tanks side by side."""

from collections.abc import Callable
from typing import Final, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QLabel, QWidget

from hulldown_app.widgets.controls import STRETCH, column, label, restyle, row
from hulldown_app.widgets.fields import ChoiceField
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import tank_picture
from hulldown_core.documents.catalog import Catalog, TankType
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
        self._columns = [_TankColumn() for _ in range(COLUMNS)]
        heads = row(*self.choices)
        heads.insertSpacing(0, CAPTION_WIDTH + 8)
        note = label(tr("The best of each row is marked ▲."), "muted")
        self.setLayout(column(heads, self._grid(), STRETCH, note, margin=16))
        self.resize(720, 380)
        self._fill()

    def _grid(self) -> QGridLayout:
        """Pictures are in row 0, and captions in column 0."""
        grid = QGridLayout()
        grid.setColumnMinimumWidth(0, CAPTION_WIDTH)
        for row_number, figure in enumerate(_ROWS, 1):
            grid.addWidget(label(words(figure.name), "muted"), row_number, 0)
        for column_number, cells in enumerate(self._columns, 1):
            for row_number, cell in enumerate([cells.picture, *cells.figures, cells.keywords]):
                grid.addWidget(cell, row_number, column_number)
            grid.setColumnStretch(column_number, 1)
        return grid

    def _fill(self) -> None:
        tanks = [choice.chosen for choice in self.choices]
        bests = [_best(figure, tanks) for figure in _ROWS]
        for cells, tank in zip(self._columns, tanks, strict=True):
            cells.display(tank, self._catalog, bests)


class _TankColumn:
    """The cells for one tank."""

    def __init__(self) -> None:
        self.picture = QLabel()
        self.figures = [label() for _ in _ROWS]
        self.keywords = label(wrap=True)
        self.keywords.setAlignment(Qt.AlignmentFlag.AlignTop)

    def display(self, tank: TankType, catalog: Catalog, bests: list[int | None]) -> None:
        self.picture.setPixmap(tank_picture(tank, catalog, 168, 56))
        for cell, figure, best in zip(self.figures, _ROWS, bests, strict=True):
            value = figure.value(tank)
            cell.setText(f"{value} ▲" if value == best else str(value))
            restyle(cell, "heading" if value == best else "")
        self.keywords.setText(", ".join(words(keyword_name(keyword)) for keyword in tank.keywords))


def _best(figure: _Row, tanks: list[TankType]) -> int | None:
    """None if all are equal."""
    values = [figure.value(tank) for tank in tanks]
    return figure.best(values) if len(set(values)) > 1 else None
