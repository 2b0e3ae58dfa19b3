"""The models that a player owns."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from hulldown_app.widgets.controls import STRETCH, column, dialog_buttons, form, frame, label, scrolling
from hulldown_app.widgets.fields import NumberField
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents.catalog import Catalog

COLUMNS = 4


class CollectionDialog(QDialog):
    """Asks how many models of each tank the player has. `owned` holds the counts, by the tank's id."""

    def __init__(self, parent: QWidget, catalog: Catalog, owned: dict[str, int]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("My collection"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.owned = dict(owned)
        self.counts = {tank.id: NumberField(0, 99, partial(self._set_count, tank.id)) for tank in catalog.tanks}
        for tank_id, field in self.counts.items():
            field.display(owned.get(tank_id, 0))
        grid = QGridLayout()
        grid.setSpacing(18)
        nations = dict.fromkeys(tank.nation for tank in catalog.tanks)
        for index, nation in enumerate(nations):
            heading = label(words(catalog.nation(nation).name), "heading")
            rows = [(words(tank.name), self.counts[tank.id]) for tank in catalog.tanks if tank.nation == nation]
            grid.addLayout(column(heading, form(*rows), STRETCH), index // COLUMNS, index % COLUMNS)
        buttons = dialog_buttons(self)
        about = label(
            tr("How many models of each tank do you own? It is kept on this computer, not in your files."), wrap=True
        )
        self.setLayout(column(about, scrolling(frame(grid)), buttons, margin=16))
        self.resize(940, 450)

    def _set_count(self, tank_id: str, count: float) -> None:
        self.owned[tank_id] = int(count)
