"""Drawing on the pages of a PDF in millimetres, in one language and one kind of ink."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from itertools import chain
from threading import Lock
from typing import TYPE_CHECKING, Any, Final, NamedTuple

from reportlab import rl_config
from reportlab.lib.units import mm
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

from hulldown_core.art.paths import Drawing, Path, bounds
from hulldown_core.geometry import Point, Polygon, Pose, box
from hulldown_core.text import Message, Text, render
from hulldown_printables import font
from hulldown_printables.font import REGULAR, ems, write_line
from hulldown_printables.ink import INK, in_low_ink, is_pale, rgb
from hulldown_printables.options import PAPER_SIZES, Options, Size
from hulldown_printables.prose import ALIGNMENT_SHIFT, SMALLEST_TEXT, Align, Prose, words_of

if TYPE_CHECKING:
    from PIL.Image import Image

rl_config.useA85 = False  # which would make every stream a quarter longer, and take a tenth of the time

ROUND_JOIN: Final = 1
_PAINTING: Final = {(True, True): "B*", (True, False): "f*", (False, True): "S", (False, False): "n"}  # fill, stroke
_IN_MILLIMETRES: Final = f"{mm:.6f} 0 0 {mm:.6f} 0 0 cm"
STAMP_REACH: Final = 30_000  # points from its origin, beyond which a viewer would clip it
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
        font.loaded(REGULAR)
        self.options, self.dry = options, dry
        self.low_ink = options.ink == "low"
        self.width, self.height = page or PAPER_SIZES[options.paper]
        self.bookmarks: list[Bookmark] = []
        self.characters: set[str] = set()  # all that it has been asked to print
        self.warnings: list[Message] = []
        self.shortened: dict[str, int] = {}  # each line that did not fit its place, and the first page of it
        self._scale = 1.0
        self._stamps: dict[Hashable, str] = {}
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
        """The text as it will be printed, in the pen's language and unit."""
        words = font.visible(render(text, self.options.language, self.options.unit))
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
        if x or y or heading or scale != 1:
            cosine, sine = (scale * part for part in Pose(0, 0, heading).forward)
            self.canvas.transform(cosine, sine, -sine, cosine, x * mm, y * mm)
        yield
        self.canvas.restoreState()
        self._scale = outer

    def clip(self, outline: Polygon) -> None:
        """Until the enclosing `at` ends."""
        self.canvas.clipPath(_pdf_path(outline, True), stroke=0)

    def draw(self, drawing: Iterable[Path], opacity: float | None = None, dashed: bool = False) -> None:
        """In low ink, shapes become their outlines."""
        if self.low_ink:
            drawing = [in_low_ink(path, self._scale) for path in drawing]
        if self.low_ink and opacity:
            drawing = [path._replace(fill=None) for path in drawing]
        self.draw_as_given(drawing, opacity, dashed)

    def draw_as_given(self, drawing: Iterable[Path], opacity: float | None = None, dashed: bool = False) -> None:
        """For a drawing that was made for this kind of ink."""
        canvas = self.canvas
        canvas.saveState()
        canvas.setLineJoin(ROUND_JOIN)
        if dashed:
            canvas.setDash(3 / mm, 2 / mm)
        if opacity is not None:
            canvas.setFillAlpha(opacity)
        canvas.addLiteral("\n".join([_IN_MILLIMETRES, *map(_operators, drawing)]))
        canvas.restoreState()

    def stamp_as_given(self, key: Hashable, drawing: Drawing, x: float = 0, y: float = 0, scale: float = 1) -> None:
        """The file holds one drawing for each key, at whatever scales it is placed."""
        with self.at(x, y, scale=scale):
            self._refer(key, lambda: self.draw_as_given(drawing))

    def stamp(self, drawing: Drawing, x: float = 0, y: float = 0, heading: float = 0, scale: float = 1) -> None:
        """For a drawing that recurs: the file holds it once, however often it is placed."""
        with self.at(x, y, heading, scale):
            self.reuse(tuple(drawing), lambda: self.draw(drawing))

    def reuse(self, key: Hashable, draw: Callable[[], None]) -> None:
        """Calls `draw` the first time that it meets the key, and after that only refers to what it drew."""
        # Low ink fills a shape or not by its size on paper, and text keeps to its least size there.
        self._refer((key, self._scale), draw)

    def _refer(self, key: Hashable, draw: Callable[[], None]) -> None:
        if key not in self._stamps:
            self._stamps[key] = f"stamp{len(self._stamps)}"
            self.canvas.beginForm(self._stamps[key], -STAMP_REACH, -STAMP_REACH, STAMP_REACH, STAMP_REACH)
            draw()
            self.canvas.endForm()
        self.canvas.doForm(self._stamps[key])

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
        least = SMALLEST_TEXT / self._scale
        size = max(size, least)
        width = _width(words, size, bold)
        if within is not None and width > within:
            size = max(least, size * within / width)
            whole, words = words, _shortened(words, size, bold, within)
            if words != whole:
                self.shortened.setdefault(whole, self.page)
            width = _width(words, size, bold)
        # Pale text is meant for a dark ground, which low ink leaves out.
        ink = INK if self.low_ink and is_pale(colour) else colour
        self.typeset(words, (x - width * ALIGNMENT_SHIFT[align]) * mm, y * mm, size, bold, ink)

    def typeset(self, letters: str, x: float, y: float, size: float, bold: bool, colour: str) -> None:
        """Just as given, and all in points."""
        write_line(self.canvas, letters, x, y, size, bold, colour)

    def draw_image(self, image: "Image", width: float, height: float) -> None:
        """Centred on the origin."""
        self.canvas.drawImage(ImageReader(image), -width / 2 * mm, -height / 2 * mm, width * mm, height * mm, "auto")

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


def _operators(path: Path) -> str:
    """A path in PDF's own terms. Pictures have thousands, and ReportLab takes several times as long over each."""
    points, fill, stroke, width, closed = path
    before = f"{rgb(fill)} rg " if fill else ""
    if stroke:
        before += f"{rgb(stroke)} RG {width:.3f} w "
    corners = ("%.3f %.3f m" + " %.3f %.3f l" * (len(points) - 1)) % tuple(chain.from_iterable(points))
    return f"{before}{corners}{' h' * closed} {_PAINTING[bool(fill), bool(stroke)]}"


def _pdf_path(points: Polygon, closed: bool) -> PDFPathObject:
    """Written out here, since ReportLab takes five times as long over each corner."""
    first, *rest = [f"{x * mm:.3f} {y * mm:.3f}" for x, y in points]
    return PDFPathObject(["n", f"{first} m", *(f"{corner} l" for corner in rest), "h" if closed else ""])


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
