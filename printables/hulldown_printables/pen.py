"""Drawing on the pages of a PDF in millimetres, in one language and one kind of ink."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from threading import Lock
from typing import Any, Final

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from hulldown_core.art.paths import Drawing, Path, bounds
from hulldown_core.geometry import Point, Polygon, box
from hulldown_core.text import Message, Text, render
from hulldown_printables import font
from hulldown_printables.font import BOLD, REGULAR
from hulldown_printables.ink import INK, is_pale, pigment, sparing
from hulldown_printables.options import PAPER_SIZES, Options, Size
from hulldown_printables.prose import SHARES, Align, Prose, ems, words_of

SMALLEST_LABEL: Final = 4.6  # points, on paper

# A font is shared by every document that uses it, and ReportLab does not guard that between threads.
DRAWING: Final = Lock()


class Pen:
    def __init__(self, options: Options, title: Text, dry: bool = False, page: Size | None = None) -> None:
        """A dry pen only finds out how many pages something takes, so pictures may be skipped."""
        font.register()
        self.options, self.dry = options, dry
        self.low_ink = options.ink == "low"
        self.width, self.height = page or PAPER_SIZES[options.paper]
        self.bookmarks: list[tuple[int, str]] = []  # each with its page, from 1
        self.characters: set[str] = set()
        self.warnings: list[Message] = []
        self._scale = 1.0
        self._stamps: dict[tuple[tuple[Path, ...], float], str] = {}
        self._file = BytesIO()
        # With ReportLab's own first font, every PDF would refer to Helvetica, which is not embedded.
        first: Any = REGULAR
        size = (self.width * mm, self.height * mm)
        self.canvas = Canvas(self._file, size, invariant=True, initialFontName=first, lang=options.language)
        self.canvas.setTitle(render(title, options.language))
        self.canvas.setCreator("Hulldown")
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setViewerPreference("PrintScaling", "None")
        if options.duplex:
            edge = "Long" if options.sides == "long-edge" else "Short"
            self.canvas.setViewerPreference("Duplex", f"DuplexFlip{edge}Edge")

    def words(self, text: Text) -> str:
        words = font.visible(render(text, self.options.language))
        self.characters.update(words)
        return words

    def bookmark(self, title: Text) -> None:
        key, words = f"mark-{len(self.bookmarks)}", " ".join(self.words(title).split()) or "Hulldown"
        self.bookmarks.append((self.page, words))
        self.canvas.bookmarkPage(key)
        self.canvas.addOutlineEntry(words, key)

    @property
    def page(self) -> int:
        return int(self.canvas.getPageNumber())

    def turn_page(self) -> None:
        self.canvas.showPage()

    def turn_leaf(self) -> None:
        """Ends the page, and in a duplex print leaves its back blank if it is a front."""
        self.turn_page()
        if self.options.duplex and self.page % 2 == 0:
            self.turn_page()

    def finish(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()

    @contextmanager
    def at(self, x: float, y: float, heading: float = 0, scale: float = 1) -> Iterator[None]:
        outer, self._scale = self._scale, self._scale * scale
        self.canvas.saveState()
        self.canvas.translate(x * mm, y * mm)
        if heading:
            self.canvas.rotate(heading)
        if scale != 1:
            self.canvas.scale(scale, scale)
        yield
        self.canvas.restoreState()
        self._scale = outer

    def clip(self, outline: Polygon) -> None:
        """Until the enclosing `at` ends."""
        self.canvas.clipPath(self._traced(outline, True), stroke=0)

    def _traced(self, points: Polygon, closed: bool) -> Any:
        path = self.canvas.beginPath()
        path.moveTo(points[0][0] * mm, points[0][1] * mm)
        for x, y in points[1:]:
            path.lineTo(x * mm, y * mm)
        if closed:
            path.close()
        return path

    def draw(self, drawing: Iterable[Path], opacity: float | None = None, dashed: bool = False) -> None:
        canvas = self.canvas
        canvas.saveState()
        canvas.setLineJoin(1)
        if dashed:
            canvas.setDash(3, 2)
        for path in drawing:
            points, fill, stroke, width, closed = sparing(path, self._scale) if self.low_ink else path
            if self.low_ink and opacity:
                fill = None
            if fill:
                canvas.setFillColor(pigment(fill), opacity)
            if stroke:
                canvas.setStrokeColor(pigment(stroke))
                canvas.setLineWidth(width * mm)
            canvas.drawPath(self._traced(points, closed), stroke=int(bool(stroke)), fill=int(bool(fill)))
        canvas.restoreState()

    def stamp(self, drawing: Drawing, x: float = 0, y: float = 0, heading: float = 0, scale: float = 1) -> None:
        """For a drawing that recurs: the file holds it once, however often it is placed."""
        with self.at(x, y, heading, scale):
            key = tuple(drawing), self._scale if self.low_ink else 1
            if key not in self._stamps:
                self._stamps[key] = f"stamp{len(self._stamps)}"
                extent, spill = bounds(drawing), max(path.width for path in drawing) + 1
                edges = (extent.west - spill, extent.south - spill, extent.east + spill, extent.north + spill)
                self.canvas.beginForm(self._stamps[key], *(round(edge * mm) for edge in edges))
                self.draw(drawing)
                self.canvas.endForm()
            self.canvas.doForm(self._stamps[key])

    def stamp_within(self, drawing: Drawing, centre: Point, width: float, height: float) -> None:
        """As large as fits."""
        extent = _bounds(tuple(drawing))
        scale = min(width / (extent.east - extent.west), height / (extent.north - extent.south))
        self.stamp(drawing, centre[0] - extent.centre[0] * scale, centre[1] - extent.centre[1] * scale, scale=scale)

    def panel(
        self, x: float, y: float, width: float, height: float, fill: str | None, stroke: str | None = None
    ) -> None:
        self.draw([Path(box(x, y, x + width, y + height), fill, stroke, 0.2)])

    def measure(self, text: Text, size: float, bold: bool = False) -> float:
        return ems(self.words(text), bold) * size / mm

    def write(
        self,
        text: Text,
        x: float,
        y: float,
        size: float,
        colour: str = INK,
        *,
        bold: bool = False,
        align: Align = "left",
        within: float | None = None,
    ) -> None:
        """One line, with its size in points. To stay `within` a width it shrinks, and at the last is shortened."""
        words, face = " ".join(self.words(text).split()), BOLD if bold else REGULAR
        least = SMALLEST_LABEL / self._scale
        size = max(size, least)
        width = ems(words, bold) * size / mm
        if within is not None and width > within:
            size = max(least, size * within / width)
            while (width := ems(words, bold) * size / mm) > within + 1e-6 and len(words) > 1:
                words = words[: max(0, min(len(words) - 2, int(len(words) * within / width)))] + "…"
        self.canvas.setFont(face, size)
        # Pale text is meant for a dark ground, which low ink leaves out.
        self.canvas.setFillColor(pigment(INK if self.low_ink and is_pale(colour) else colour))
        self.canvas.drawString((x - width * SHARES[align]) * mm, y * mm, words)

    def paragraph(
        self,
        text: Text,
        size: float = 8,
        colour: str = INK,
        *,
        lead: Text = "",
        bullet: str | None = None,
        align: Align = "left",
    ) -> Prose:
        words = [*words_of(self.words(lead), True), *words_of(self.words(text), False)]
        return Prose(words, size, colour, bullet, align)


_bounds = lru_cache(maxsize=256)(bounds)
