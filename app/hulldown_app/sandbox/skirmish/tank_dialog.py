"""A tank's card, as it prints, beside all that the tank carries at this point of the game."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.card_preview import CardPreview
from hulldown_app.sandbox.skirmish.initiative_track import condition, tank_details
from hulldown_app.widgets.controls import STRETCH, column, dialog_buttons, frame, label, row, scrolling
from hulldown_app.widgets.language import words
from hulldown_core.skirmish.position import Position, Tank
from hulldown_printables.built_tanks import scenario_tanks

CARD_WIDTH = 330  # pixels
TEXT_WIDTH = 320


class TankDialog(QDialog):
    """It changes nothing, and Enter or Escape closes it."""

    def __init__(self, parent: QWidget, position: Position, tank: Tank) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(words(tank.label))
        catalog = hulldown_scenarios.catalog().under(position.scenario.catalog)
        platoon = scenario_tanks(position.scenario, tank.side, catalog)
        built = next(each for each in platoon if each.entry.id == tank.id)
        self.card = CardPreview(CARD_WIDTH)
        self.card.setFixedSize(self.card.sizeHint())
        lines = [label(line, wrap=True) for line in tank_details(position, tank).splitlines()]
        heading = label(words(tank.label), "title", wrap=True), label(condition(tank), "strong", wrap=True)
        text = scrolling(frame(column(*heading, *lines, STRETCH)), TEXT_WIDTH)
        close = dialog_buttons(self, QDialogButtonBox.StandardButton.Close)
        self.setLayout(column(row(self.card, text, spacing=14), close, margin=12))
        self.card.display(built._replace(damage=min(tank.damage, tank.kit.hull)))
