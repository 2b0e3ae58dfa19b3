"""Tanks side by side."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from hulldown_app.widgets.controls import STRETCH, Placeholder, column, image, label, row
from hulldown_app.widgets.fields import ChoiceField
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import picture
from hulldown_core.documents.catalog import Catalog, TankType
from hulldown_core.skirmish.figures import in_colours
from hulldown_core.skirmish.keywords import keyword_name

COLUMNS = 3
CAPTIONS = 120


class ComparisonDialog(QDialog):
    def __init__(self, parent: QWidget, catalog: Catalog, first: list[str]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Compare tanks"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._catalog = catalog
        self.choices = [
            ChoiceField[TankType](((t, t.name) for t in catalog.tanks), lambda _: self._fill()) for _ in range(COLUMNS)
        ]
        for choice, tank in zip(self.choices, filter(None, map(catalog.tank, first)), strict=False):
            choice.display(tank)
        self._table = Placeholder()
        heads = row(*self.choices)
        heads.insertSpacing(0, CAPTIONS + 8)
        self.setLayout(
            column(heads, self._table, STRETCH, label(tr("The best of each row is marked ▲."), "muted"), margin=16)
        )
        self.resize(720, 380)
        self._fill()

    def _fill(self) -> None:
        tanks = [choice.chosen for choice in self.choices]
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setColumnMinimumWidth(0, CAPTIONS)
        lines = [
            (tr("Points"), [tank.points for tank in tanks], min),
            (tr("Initiative"), [tank.initiative for tank in tanks], max),
            (tr("Attack"), [tank.attack for tank in tanks], max),
            (tr("Defence"), [tank.defence for tank in tanks], max),
            (tr("Hull"), [tank.hull for tank in tanks], max),
            (tr("Crew slots"), [tank.crew_slots for tank in tanks], max),
        ]
        for line, (name, values, best) in enumerate(lines, 1):
            grid.addWidget(label(name, "muted"), line, 0)
            for place, value in enumerate(values, 1):
                leads = value == best(values) and len(set(values)) > 1
                grid.addWidget(label(f"{value} ▲" if leads else str(value), "heading" if leads else ""), line, place)
        for place, tank in enumerate(tanks, 1):
            drawing = in_colours(tank, self._catalog.nation(tank.nation))
            grid.addWidget(image(picture(drawing, 150, 66)), 0, place)
            keywords = label(", ".join(words(keyword_name(keyword)) for keyword in tank.keywords), wrap=True)
            keywords.setAlignment(Qt.AlignmentFlag.AlignTop)
            grid.addWidget(keywords, len(lines) + 1, place)
            grid.setColumnStretch(place, 1)
        self._table.hold(grid)
