"""Drawing on the pages of a PDF in millimetres, in one language and one kind of ink."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from threading import Lock
from typing import Any, Final, NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from hulldown_core.art.paths import Drawing, Path, bounds
from hulldown_core.geometry import Point, Polygon, box
from hulldown_core.text import Message, Text, render
from hulldown_printables import font
from hulldown_printables.font import BOLD, REGULAR
from hulldown_printables.ink import INK, in_low_ink, is_pale, pdf_colour
from hulldown_printables.options import PAPER_SIZES, Options, Size
from hulldown_printables.prose import ALIGNMENT_SHIFT, Align, Prose, ems, words_of

SMALLEST_LABEL: Final = 4.6  # points, on paper

ROUND_JOIN: Final = 1
# A font is shared by every document that uses it, and ReportLab does not guard that between threads.
PEN_LOCK: Final = Lock()


class Bookmark(NamedTuple):
    """An entry in the PDF's table of contents."""

    page: int  # from 1
    title: str


class Pen:
    """Writes one PDF, from the south-west corner of each page, and notes its bookmarks and warnings."""

    def __init__(self, options: Options, title: Text, dry: bool = False, page: Size | None = None) -> None:
        """A dry pen only finds out whether something fits one page, so pictures may be skipped."""
        font.register()
        self.options, self.dry = options, dry
        self.low_ink = options.ink == "low"
        self.width, self.height = page or PAPER_SIZES[options.paper]
        self.bookmarks: list[Bookmark] = []
        self.characters: set[str] = set()  # all that it has been asked to print
        self.warnings: list[Message] = []
        self.shortened: dict[str, int] = {}  # each line that did not fit its place, and the first page of it
        self._scale = 1.0
        self._stamps: dict[tuple[tuple[Path, ...], float], str] = {}
        self._file = BytesIO()
        # With ReportLab's own first font, every PDF would refer to Helvetica, which is not embedded.
        first_font: Any = REGULAR
        size = (self.width * mm, self.height * mm)
        self.canvas = Canvas(self._file, size, invariant=True, initialFontName=first_font, lang=options.language)
        self.canvas.setTitle(render(title, options.language))
        self.canvas.setCreator("Hulldown")
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setViewerPreference("PrintScaling", "None")
        if options.duplex:
            edge = "Long" if options.sides == "long-edge" else "Short"
            self.canvas.setViewerPreference("Duplex", f"DuplexFlip{edge}Edge")

    def words(self, text: Text) -> str:
        """The text as it will be printed, in the pen's language."""
        words = font.visible(render(text, self.options.language))
        self.characters.update(words)
        return words

    def bookmark(self, title: Text) -> None:
        key = f"mark-{len(self.bookmarks)}"
        words = " ".join(self.words(title).split()) or "Hulldown"
        self.bookmarks.append(Bookmark(self.page, words))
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
        """Moves, turns and scales all that is drawn within the `with`."""
        outer = self._scale
        self._scale *= scale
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
        self.canvas.clipPath(self._pdf_path(outline, True), stroke=0)

    def _pdf_path(self, points: Polygon, closed: bool) -> PDFPathObject:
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
        canvas.setLineJoin(ROUND_JOIN)
        if dashed:
            canvas.setDash(3, 2)
        for path in drawing:
            points, fill, stroke, width, closed = in_low_ink(path, self._scale) if self.low_ink else path
            if self.low_ink and opacity:
                fill = None
            if fill:
                canvas.setFillColor(pdf_colour(fill), opacity)
            if stroke:
                canvas.setStrokeColor(pdf_colour(stroke))
                canvas.setLineWidth(width * mm)
            canvas.drawPath(self._pdf_path(points, closed), stroke=int(bool(stroke)), fill=int(bool(fill)))
        canvas.restoreState()

    def stamp(self, drawing: Drawing, x: float = 0, y: float = 0, heading: float = 0, scale: float = 1) -> None:
        """For a drawing that recurs: the file holds it once, however often it is placed."""
        with self.at(x, y, heading, scale):
            judged_scale = self._scale if self.low_ink else 1  # low ink fills a shape or not by its size on paper
            key = tuple(drawing), judged_scale
            if key not in self._stamps:
                self._stamps[key] = f"stamp{len(self._stamps)}"
                self._define_stamp(self._stamps[key], drawing)
            self.canvas.doForm(self._stamps[key])

    def _define_stamp(self, name: str, drawing: Drawing) -> None:
        extent = bounds(drawing)
        spill = max(path.width for path in drawing) + 1
        edges = (extent.west - spill, extent.south - spill, extent.east + spill, extent.north + spill)
        self.canvas.beginForm(name, *(round(edge * mm) for edge in edges))
        self.draw(drawing)
        self.canvas.endForm()

    def stamp_within(self, drawing: Drawing, centre: Point, width: float, height: float) -> None:
        """As large as fits."""
        extent = _cached_bounds(tuple(drawing))
        scale = min(width / (extent.east - extent.west), height / (extent.north - extent.south))
        self.stamp(drawing, centre[0] - extent.centre[0] * scale, centre[1] - extent.centre[1] * scale, scale=scale)

    def panel(
        self, x: float, y: float, width: float, height: float, fill: str | None, stroke: str | None = None
    ) -> None:
        self.draw([Path(box(x, y, x + width, y + height), fill, stroke, 0.2)])

    def measure(self, text: Text, size: float, bold: bool = False) -> float:
        """Its width in millimetres, at a size in points."""
        return _width(self.words(text), size, bold)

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
        words = " ".join(self.words(text).split())
        least = SMALLEST_LABEL / self._scale
        size = max(size, least)
        width = _width(words, size, bold)
        if within is not None and width > within:
            size = max(least, size * within / width)
            whole, words = words, _shortened(words, size, bold, within)
            if words != whole:
                self.shortened.setdefault(whole, self.page)
            width = _width(words, size, bold)
        self.canvas.setFont(BOLD if bold else REGULAR, size)
        # Pale text is meant for a dark ground, which low ink leaves out.
        self.canvas.setFillColor(pdf_colour(INK if self.low_ink and is_pale(colour) else colour))
        self.canvas.drawString((x - width * ALIGNMENT_SHIFT[align]) * mm, y * mm, words)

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
        """Text that wraps, to be placed later. The `lead` comes first, in bold."""
        words = [*words_of(self.words(lead), True), *words_of(self.words(text), False)]
        return Prose(words, size, colour, bullet, align)


def _width(words: str, size: float, bold: bool) -> float:
    return ems(words, bold) * size / mm


def _shortened(words: str, size: float, bold: bool, within: float) -> str:
    """Cut to fit, with an ellipsis."""
    while len(words) > 1:
        width = _width(words, size, bold)
        if width <= within + 1e-6:
            break
        fitting = int(len(words) * within / width)
        kept = max(0, min(len(words) - 2, fitting))
        words = words[:kept] + "…"
    return words


_cached_bounds = lru_cache(maxsize=256)(bounds)
