"""Cards as Tabletop Simulator takes a deck: sheets of a limited size, and a back."""

from collections.abc import Iterator, Sequence
from itertools import product
from math import ceil
from typing import Final, NamedTuple

from hulldown_printables.options import MM_PER_INCH, Size

MOST_ACROSS: Final = 10
MOST_DOWN: Final = 7
FEWEST: Final = 2  # either way
LONGEST_SIDE: Final = 4096  # pixels
# A sheet's last place is what other players see of a card in a hand.
MOST_CARDS: Final = MOST_ACROSS * MOST_DOWN - 1


class DeckSheet(NamedTuple):
    """One picture of a deck. Its cards and its back are pages of a PDF."""

    cards: Sequence[int]
    back: int
    columns: int
    rows: int

    def finest_scale(self, card: Size) -> int:
        """The most dots an inch, given that each card is a whole number of pixels."""
        across, down = LONGEST_SIDE // self.columns, LONGEST_SIDE // self.rows
        return int(MM_PER_INCH * min(across / card[0], down / card[1]))


def deck_sheets(cards: Sequence[int], back: int, card: Size) -> Iterator[DeckSheet]:
    """As few as hold them, evenly filled, each in the grid that leaves its cards sharpest."""
    count = ceil(len(cards) / MOST_CARDS)
    for number in range(count):
        share = cards[number * len(cards) // count : (number + 1) * len(cards) // count]
        grids = product(range(FEWEST, MOST_ACROSS + 1), range(FEWEST, MOST_DOWN + 1))
        sheets = [DeckSheet(share, back, columns, rows) for columns, rows in grids if columns * rows > len(share)]
        yield min(sheets, key=lambda sheet: (-sheet.finest_scale(card), sheet.columns * sheet.rows))
