"""A file's cards as pictures: one each, or one sheet with no gaps, as virtual tabletops take a deck."""

from collections.abc import Callable
from math import ceil, sqrt
from typing import Final

from PIL import Image

from hulldown_core.documents import CatalogFile, PlatoonFile, SkirmishScenario
from hulldown_core.documents.catalog import Catalog
from hulldown_core.text import Language, UserError, msg
from hulldown_printables.contents import PART_NAMES, Part, PrintSource
from hulldown_printables.images.raster import finest, pixels, rendered, require_room, to_png
from hulldown_printables.ink import RULE, WHITE
from hulldown_printables.options import Options
from hulldown_printables.pack_items import PackItems
from hulldown_printables.pen import DRAWING, Pen

USUAL_SCALE: Final = 300
MOST_ACROSS: Final = 10


class Deck:
    """A list's tank cards and the cards on them, or all of a catalog's."""

    def __init__(
        self,
        design: PlatoonFile | SkirmishScenario | CatalogFile,
        base: Catalog,
        language: Language,
        progress: Callable[[float], object],
    ) -> None:
        options, self._progress = Options(language=language), progress
        self._size = options.card_size
        parts: frozenset[Part] | None = frozenset({"tank-cards", "upgrade-cards"})
        with DRAWING:
            pen = Pen(options, design.name, page=self._size)
            gathered = PackItems(pen, base)
            for _ in gathered.add(PrintSource(design, parts=None if isinstance(design, CatalogFile) else parts)):
                progress(0)
            faces = [face for part in PART_NAMES for face in gathered.cards[part]]
            if not faces:
                raise UserError(msg("it has no cards"))
            for done, face in enumerate(faces):
                progress(0.2 * done / len(faces))
                face.front(pen)
                pen.panel(0, 0, *self._size, None, RULE)
                pen.turn_page()
            self._pdf, self.count = pen.finish(), len(faces)
        self.across = min(MOST_ACROSS, ceil(sqrt(1.4 * self.count)), self.count)
        self._sheet = self.across * self._size[0], ceil(self.count / self.across) * self._size[1]

    def usual_scale(self, singly: bool) -> int:
        return USUAL_SCALE if singly else max(1, min(USUAL_SCALE, finest(self._sheet)))

    def _card(self, number: int, dots_an_inch: float) -> Image.Image:
        self._progress(0.2 + 0.7 * number / self.count)
        return rendered(self._pdf, number, self._size, dots_an_inch)

    def singly(self, dots_an_inch: float) -> list[bytes]:
        require_room(self._size, dots_an_inch)
        return [to_png(self._card(number, dots_an_inch), dots_an_inch) for number in range(self.count)]

    def sheet(self, dots_an_inch: float) -> bytes:
        require_room(self._sheet, dots_an_inch)
        width, height = pixels(self._size, dots_an_inch)
        sheet = Image.new("RGB", (self.across * width, ceil(self.count / self.across) * height), WHITE)
        for number in range(self.count):
            row, column = divmod(number, self.across)
            sheet.paste(self._card(number, dots_an_inch), (column * width, row * height))
        return to_png(sheet, dots_an_inch)
