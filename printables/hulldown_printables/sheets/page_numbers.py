"""References to pages that may not have been drawn yet. Each is a blank in the PDF, which is filled in at the end."""

from collections.abc import Callable, Hashable, Iterable
from typing import Final

from reportlab.lib.units import mm
from reportlab.platypus import Flowable

from hulldown_printables.pen import STAMP_REACH, Pen
from hulldown_printables.prose import Prose

WIDEST_NUMBER: Final = 888  # for which a reference keeps room


class PageNumbers:
    """The page on which each part of one booklet starts."""

    def __init__(self, pen: Pen, printed: Iterable[Hashable]) -> None:
        self._pen = pen
        self._index = {key: index for index, key in enumerate(printed)}
        self._pages: dict[Hashable, int] = {}
        self._blanks: list[tuple[str, Hashable, Callable[[int], None]]] = []
        self._first_page = 0  # which tells this booklet's names from another's in the same PDF

    def has(self, key: Hashable) -> bool:
        return key in self._index

    def _name(self, key: Hashable) -> str:
        self._first_page = self._first_page or self._pen.page
        return f"booklet{self._first_page}part{self._index[key]}"

    def mark(self, key: Hashable) -> None:
        """The part starts on the pen's page."""
        self._pages[key] = self._pen.page
        self._pen.canvas.bookmarkPage(self._name(key))

    def later(self, key: Hashable, draw: Callable[[int], None]) -> None:
        """`draw` is given the part's page once that is known, and draws at what is now the origin."""
        blank = f"{self._name(key)}blank{len(self._blanks)}"
        self._blanks.append((blank, key, draw))
        self._pen.canvas.doForm(blank)

    def link(self, key: Hashable, width: float, height: float) -> None:
        """Makes so many points from the origin lead to the part, when clicked in a viewer."""
        self._pen.canvas.linkRect("", self._name(key), (0, 0, width, height), relative=1, thickness=0)

    def fill_in(self) -> None:
        canvas = self._pen.canvas
        for blank, key, draw in self._blanks:
            canvas.beginForm(blank, -STAMP_REACH, -STAMP_REACH, STAMP_REACH, STAMP_REACH)
            draw(self._pages[key])
            canvas.endForm()


class PageReference(Flowable):
    """A few words with a page's number in them."""

    def __init__(self, pen: Pen, numbers: PageNumbers, key: Hashable, words: Callable[[int], Prose]) -> None:
        super().__init__()
        self._pen, self._numbers, self._key, self._words = pen, numbers, key, words
        self.spaceAfter = 0.6 * mm

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        self.width, self.height = self._words(WIDEST_NUMBER).wrap(width, height)
        return self.width, self.height

    def draw(self) -> None:
        if not self._pen.dry:
            self._numbers.link(self._key, self.width, self.height)
            self._numbers.later(self._key, self._draw_with)

    def _draw_with(self, page: int) -> None:
        words = self._words(page)
        _, height = words.wrap(self.width, self.height)
        words.drawOn(self._pen.canvas, 0, self.height - height)


class PartStart(Flowable):
    """Tells where a part starts among running text, which is on a page that has so much room for it."""

    def __init__(self, room: float, reached: Callable[[], None]) -> None:
        super().__init__()
        self._room, self._reached = room, reached

    def wrap(self, width: float, height: float) -> tuple[float, float]:
        return width, (0.01 if height > self._room * mm else height + 1)

    def draw(self) -> None:
        self._reached()
