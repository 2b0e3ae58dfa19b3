"""The picture on a crew, upgrade or critical card."""

from hulldown_core.art.card_picture import card_picture
from hulldown_core.documents.catalog import Card, Catalog, Critical
from hulldown_core.skirmish.pictures import picture_of
from hulldown_printables.cards.grid import CardGrid
from hulldown_printables.cards.portrait import in_picture
from hulldown_printables.pen import Pen


def draw_picture(pen: Pen, entry: Card | Critical, catalog: Catalog, grid: CardGrid) -> None:
    with in_picture(pen, grid):
        for layer in card_picture(picture_of(entry, catalog), pen.low_ink):
            pen.stamp_as_given(*layer)
