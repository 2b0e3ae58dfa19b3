"""Where everything is on a card. Nothing moves from one card to the next; a small card has less on it."""

from functools import cache
from typing import Final, NamedTuple

from hulldown_core.geometry import Polygon, box
from hulldown_printables.options import Options, Size

MARGIN: Final = 3.0
GAP: Final = 1.5  # between one row and the next
LEAST_FULL_CARD: Final[Size] = (56, 85)


class CardRows(NamedTuple):
    """The height of each row in millimetres, and the sizes of type in points."""

    card: Size  # that they are made for; a larger card has them enlarged
    head: float
    picture: float
    plates: float
    hull_box: float
    headlines: float
    foot: float
    title_size: float
    figure_size: float
    text_size: float  # on a tank's card, until it has to shrink
    rule_size: float  # likewise under headlines


FULL: Final = CardRows((63, 88), 10.5, 21, 13, 5.6, 27, 6.5, title_size=15, figure_size=22, text_size=8.5, rule_size=10)
SMALL: Final = CardRows((44, 68), 9.5, 13.5, 9.5, 4.2, 17, 5.8, title_size=11, figure_size=15, text_size=8, rule_size=8)


class CardGrid(NamedTuple):
    """A card from its south-west corner. Drawn at `scale`, it has the size asked for."""

    rows: CardRows
    scale: float
    width: float
    height: float
    bleed: float

    @property
    def is_small(self) -> bool:
        return self.rows is SMALL

    @property
    def inner(self) -> float:
        return self.width - 2 * MARGIN

    @property
    def picture_top(self) -> float:
        return self.height - self.rows.head

    @property
    def picture_bottom(self) -> float:
        return self.picture_top - self.rows.picture

    @property
    def picture_scale(self) -> float:
        """The same for every picture, so that tanks can be compared."""
        return min(self.rows.picture / FULL.picture, self.width / FULL.card[0])

    def band(self, bottom: float, top: float) -> Polygon:
        """Right across the card, and into the bleed at each edge that it touches."""
        south = bottom - self.bleed if bottom <= 0 else bottom
        north = top + self.bleed if top >= self.height else top
        return box(-self.bleed, south, self.width + self.bleed, north)


@cache
def grid_for(options: Options) -> CardGrid:
    width, height = options.card_size
    rows = FULL if width >= LEAST_FULL_CARD[0] and height >= LEAST_FULL_CARD[1] else SMALL
    scale = max(1, min(width / rows.card[0], height / rows.card[1]))
    return CardGrid(rows, scale, width / scale, height / scale, options.bleed / scale)
