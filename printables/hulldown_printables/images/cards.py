"""A file's cards as pictures: one each, or one sheet with no gaps, as virtual tabletops take a deck."""

from collections.abc import Callable
from math import ceil, sqrt
from typing import Final

from PIL import Image

from hulldown_core.documents import CatalogFile, Editable
from hulldown_core.documents.catalog import Catalog
from hulldown_core.text import Language, UserError, msg
from hulldown_printables.cards.face import PrintedCard, draw_alone
from hulldown_printables.contents import PART_NAMES, PrintSource
from hulldown_printables.images.raster import capped_scale, check_scale, page_image, pixels, to_png
from hulldown_printables.ink import WHITE
from hulldown_printables.options import Options
from hulldown_printables.pack_items import PackItems
from hulldown_printables.pen import PEN_LOCK, Pen

USUAL_SCALE: Final = 300
MOST_ACROSS: Final = 10


class CardImages:
    """A list's tank cards and the cards on them, or all of a catalog's."""

    def __init__(
        self, design: Editable, base: Catalog, language: Language, progress: Callable[[float], object]
    ) -> None:
        options = Options(language=language)
        self._progress = progress
        self._size = options.card_size
        with PEN_LOCK:
            pen = Pen(options, design.name, page=self._size)
            cards = self._gather(pen, design, base)
            for done, card in enumerate(cards):
                progress(0.2 * done / len(cards))
                draw_alone(pen, card)
                pen.turn_page()
            self._pdf = pen.finish()
        self.count = len(cards)
        self._columns = min(MOST_ACROSS, ceil(sqrt(1.4 * self.count)), self.count)  # about square, as cards are tall
        self._rows = ceil(self.count / self._columns)
        self._sheet_size = self._columns * self._size[0], self._rows * self._size[1]

    def _gather(self, pen: Pen, design: Editable, base: Catalog) -> list[PrintedCard]:
        source = PrintSource(design)
        if not isinstance(design, CatalogFile):
            source = PrintSource(design, parts=frozenset({"tank-cards", "upgrade-cards"}))
        items = PackItems(pen, base)
        for _ in items.add(source):
            self._progress(0)
        cards: list[PrintedCard] = []
        for part in PART_NAMES:
            cards += items.cards[part]
        if not cards:
            raise UserError(msg("it has no cards"))
        return cards

    def usual_scale(self, singly: bool) -> int:
        return USUAL_SCALE if singly else capped_scale(self._sheet_size, USUAL_SCALE)

    def _card(self, number: int, dots_an_inch: float) -> Image.Image:
        self._progress(0.2 + 0.7 * number / self.count)
        return page_image(self._pdf, number, self._size, dots_an_inch)

    def singly(self, dots_an_inch: float) -> list[bytes]:
        check_scale(self._size, dots_an_inch)
        return [to_png(self._card(number, dots_an_inch), dots_an_inch) for number in range(self.count)]

    def sheet(self, dots_an_inch: float) -> bytes:
        check_scale(self._sheet_size, dots_an_inch)
        width, height = pixels(self._size, dots_an_inch)
        sheet = Image.new("RGB", (self._columns * width, self._rows * height), WHITE)
        for number in range(self.count):
            row, column = divmod(number, self._columns)
            sheet.paste(self._card(number, dots_an_inch), (column * width, row * height))
        return to_png(sheet, dots_an_inch)
