"""Pictures for the lists in which a tank's likeness and its paint are picked."""

from collections.abc import Callable
from typing import Final

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QColorDialog, QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from hulldown_app.editors.forms.part_form import Options
from hulldown_app.widgets.painting import tank_picture
from hulldown_core.art.paints import PAINTS
from hulldown_core.documents.catalog import Card, Catalog, TankType
from hulldown_core.skirmish.looks import likenesses
from hulldown_core.skirmish.pictures import similar_cards
from hulldown_core.text import Text, msg

PICTURE: Final = QSize(108, 36)


def looks_options(tank: TankType, catalog: Catalog) -> dict[str, Options]:
    """Its own nation's tanks come first."""
    tanks: dict[str | None, Text] = {None: msg("The closest match")}
    for other in sorted(likenesses(catalog), key=lambda other: other.nation != tank.nation):
        tanks[other.id] = other.name
    paints: dict[str | None, Text] = {None: msg("The usual paint")}
    paints |= {name: paint.name for name, paint in PAINTS.items()}
    if tank.paint and tank.paint not in PAINTS:
        paints[tank.paint] = msg("A colour of your own")
    return {"looks_like": tanks, "paint": paints}


def picture_options(card: Card, catalog: Catalog) -> Options:
    """Those of its own slot come first."""
    cards: dict[str | None, Text] = {None: msg("The closest match")}
    for other in sorted(similar_cards(card, catalog), key=lambda other: other.slot != card.slot):
        cards[other.id] = other.name
    return cards


class LooksPictures(QStyledItemDelegate):
    """Shows each option of a drop-down on the tank. A picture is slow to draw, so only those in view are."""

    def __init__(self, field: QWidget, name: str) -> None:
        """`name` is the field of the tank that the drop-down sets."""
        super().__init__(field)
        assert isinstance(field, QComboBox)
        self._field = field
        self._name = name
        self._tanks: list[TankType] = []  # as each option would leave it
        self._catalog = Catalog()
        field.setIconSize(PICTURE)
        field.setItemDelegate(self)
        field.setStyleSheet("combobox-popup: 0")  # a list that scrolls, and not a menu as tall as the screen
        field.setMaxVisibleItems(9)

    def display(self, options: Options, tank: TankType, catalog: Catalog) -> None:
        """Once the drop-down shows the tank's value."""
        self._tanks = [tank.model_copy(update={self._name: value}) for value in options]
        self._catalog = catalog
        self._field.setItemIcon(self._field.currentIndex(), self._icon(tank))

    def _icon(self, tank: TankType) -> QIcon:
        picture = tank_picture(tank, self._catalog, PICTURE.width(), PICTURE.height())
        icon = QIcon(picture)
        icon.addPixmap(picture, QIcon.Mode.Selected)  # or the highlight would tint the paint
        return icon

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return PICTURE + QSize(0, 4)

    def initStyleOption(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> None:
        super().initStyleOption(option, index)
        option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
        option.decorationSize = PICTURE
        option.icon = self._icon(self._tanks[index.row()])


def ask_for_colour(parent: QWidget, start: str, chosen: Callable[[str], object]) -> None:
    dialog = QColorDialog(QColor(start), parent)
    dialog.colorSelected.connect(lambda colour: chosen(colour.name()))
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
