"""A file's cards as pictures: one each, one sheet with no gaps, or a deck for a virtual tabletop."""

from collections.abc import Callable, Sequence
from math import ceil, sqrt
from typing import Final

from PIL import Image

from hulldown_core.documents import CatalogFile, Editable, PlatoonFile, Scenario
from hulldown_core.documents.carried_entries import catalog_for
from hulldown_core.documents.catalog import Catalog
from hulldown_core.text import Language, Message, UserError, msg
from hulldown_printables.cards.backs import critical_back, national_back
from hulldown_printables.cards.face import CardSide, draw_alone
from hulldown_printables.contents import Part, PrintSource
from hulldown_printables.images.deck import MOST_ACROSS, DeckSheet, deck_sheets
from hulldown_printables.images.raster import capped_scale, check_scale, page_image, pixels, require_scale_up_to, to_png
from hulldown_printables.ink import WHITE
from hulldown_printables.options import Options
from hulldown_printables.pack_items import PackItems
from hulldown_printables.pen import PEN_LOCK, Pen

USUAL_SCALE: Final = 300


class CardImages:
    """A list's tank cards and the cards on them, or all of a catalog's. `to_play` adds a scenario's criticals."""

    def __init__(
        self, design: Editable, base: Catalog, language: Language, progress: Callable[[float], object], to_play: bool
    ) -> None:
        options = Options(language=language)
        self._progress = progress
        self._size = options.card_size
        with PEN_LOCK:
            pen = Pen(options, design.name, page=self._size)
            items = self._gather(pen, design, base, to_play)
            cards = [card for _, card in items.decks()]
            if not cards:
                raise UserError(msg("it has no cards"))
            for done, card in enumerate(cards):
                progress(0.2 * done / len(cards))
                draw_alone(pen, card)
                pen.turn_page()
            for back in (_common_back(design, base), critical_back()):
                back(pen)
                pen.turn_page()
            self._pdf = pen.finish()
        self.count = len(cards)
        self._first_critical = self.count - len(items.cards["criticals"])
        self._columns = min(MOST_ACROSS, ceil(sqrt(1.4 * self.count)), self.count)  # about square, as cards are tall
        self._rows = ceil(self.count / self._columns)
        self._sheet_size = self._columns * self._size[0], self._rows * self._size[1]

    def _gather(self, pen: Pen, design: Editable, base: Catalog, to_play: bool) -> PackItems:
        parts: set[Part] = {"tank-cards", "upgrade-cards"}
        if to_play and isinstance(design, Scenario):
            parts.add("criticals")
        items = PackItems(pen, base)
        for _ in items.add(PrintSource(design, parts=None if isinstance(design, CatalogFile) else frozenset(parts))):
            self._progress(0)
        return items

    def usual_scale(self, singly: bool) -> int:
        return USUAL_SCALE if singly else capped_scale(self._sheet_size, USUAL_SCALE)

    def _card(self, number: int, dots_an_inch: float) -> Image.Image:
        self._progress(0.2 + 0.7 * min(1, number / self.count))
        return page_image(self._pdf, number, self._size, dots_an_inch)

    def singly(self, dots_an_inch: float) -> list[bytes]:
        check_scale(self._size, dots_an_inch)
        return [to_png(self._card(number, dots_an_inch), dots_an_inch) for number in range(self.count)]

    def sheet(self, dots_an_inch: float) -> bytes:
        check_scale(self._sheet_size, dots_an_inch)
        return to_png(self._grid(range(self.count), self._columns, self._rows, dots_an_inch), dots_an_inch)

    def _grid(self, cards: Sequence[int], columns: int, rows: int, dots_an_inch: float) -> Image.Image:
        width, height = pixels(self._size, dots_an_inch)
        sheet = Image.new("RGB", (columns * width, rows * height), WHITE)
        for place, number in enumerate(cards):
            row, column = divmod(place, columns)
            sheet.paste(self._card(number, dots_an_inch), (column * width, row * height))
        return sheet

    def deck(self, dots_an_inch: float | None) -> tuple[dict[str, bytes], list[Message]]:
        """Each picture by the ending of its name, and the figures that a virtual tabletop asks for.

        The criticals have sheets and a back of their own, since they are shuffled and drawn face down.
        """
        piles = {
            "": list(deck_sheets(range(self._first_critical), self.count, self._size)),
            "criticals-": list(deck_sheets(range(self._first_critical, self.count), self.count + 1, self._size)),
        }
        finest = min(sheet.finest_scale(self._size) for sheets in piles.values() for sheet in sheets)
        scale = min(finest, USUAL_SCALE) if dots_an_inch is None else dots_an_inch
        require_scale_up_to(finest, scale)
        files: dict[str, bytes] = {}
        figures: list[Message] = []
        for pile, sheets in piles.items():
            for number, sheet in enumerate(sheets, 1):
                files[f"{pile}{number}"] = self._deck_sheet(sheet, scale)
                figures.append(_figures_of(sheet, f"{pile}{number}"))
            if sheets:
                files[f"{pile}back"] = to_png(page_image(self._pdf, sheets[0].back, self._size, scale), scale)
        return files, figures

    def _deck_sheet(self, sheet: DeckSheet, dots_an_inch: float) -> bytes:
        image = self._grid(sheet.cards, sheet.columns, sheet.rows, dots_an_inch)
        hidden = page_image(self._pdf, sheet.back, self._size, dots_an_inch)
        image.paste(hidden, (image.width - hidden.width, image.height - hidden.height))
        return to_png(image, dots_an_inch)


def _figures_of(sheet: DeckSheet, name: str) -> Message:
    return msg(
        "Sheet “{name}”: {columns} across, {rows} down, {n} {n:card|cards}.",
        name=name,
        columns=sheet.columns,
        rows=sheet.rows,
        n=len(sheet.cards),
    )


def _common_back(design: Editable, base: Catalog) -> CardSide:
    if isinstance(design, PlatoonFile):
        return national_back(catalog_for(design, base).nation(design.nation), "", design.player or "")
    return national_back(None, msg("Cards"), "")
