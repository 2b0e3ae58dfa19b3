"""Drawing on a PDF page in millimetres, in one language, with the bundled font."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.resources import files
from io import BytesIO
from threading import Lock
from typing import Any, Final, Literal
from xml.sax.saxutils import escape

from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from hulldown_core.art.paths import Path
from hulldown_core.geometry import box
from hulldown_core.text import Text, render
from hulldown_printables.options import PAPER_SIZES, Options

REGULAR: Final = "DejaVuSansCondensed"
BOLD: Final = "DejaVuSansCondensed-Bold"
INK: Final = "#24271f"
MUTED: Final = "#666b5c"
RULE: Final = "#c9cbbd"
OLIVE: Final = "#47522f"
ALARM: Final = "#b3261e"
WHITE: Final = "#ffffff"


# A font is shared by every document that uses it, and ReportLab does not guard that between threads.
DRAWING: Final = Lock()


@cache
def _register_fonts() -> None:
    for name in (REGULAR, BOLD):
        pdfmetrics.registerFont(TTFont(name, BytesIO((files(__package__) / "fonts" / f"{name}.ttf").read_bytes())))
    pdfmetrics.registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)


class Pen:
    def __init__(
        self, options: Options, title: Text, dry: bool = False, page: tuple[float, float] | None = None
    ) -> None:
        """A dry pen only finds out how many pages something takes, so pictures may be skipped."""
        self.dry = dry
        _register_fonts()
        self.options, self.language = options, options.language
        self.width, self.height = page or PAPER_SIZES[options.paper]
        size = (self.width * mm, self.height * mm)
        self._file = BytesIO()
        # With ReportLab's own first font, every PDF would refer to Helvetica, which is not embedded.
        font: Any = REGULAR
        self.canvas = Canvas(self._file, size, invariant=True, initialFontName=font, lang=options.language)
        self.canvas.setTitle(self.words(title))
        self.canvas.setCreator("Hulldown")
        self.canvas.setAuthor("")
        self.canvas.setSubject("")
        self.canvas.setViewerPreference("PrintScaling", "None")

    def words(self, text: Text) -> str:
        return render(text, self.language)

    def bookmark(self, title: Text) -> None:
        key = f"page-{self.page}"
        self.canvas.bookmarkPage(key)
        self.canvas.addOutlineEntry(self.words(title) or "Hulldown", key)

    @property
    def page(self) -> int:
        return int(self.canvas.getPageNumber())

    def turn_page(self) -> None:
        self.canvas.showPage()

    def finish(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()

    @contextmanager
    def at(self, x: float, y: float) -> Iterator[None]:
        self.canvas.saveState()
        self.canvas.translate(x * mm, y * mm)
        yield
        self.canvas.restoreState()

    def clip(self, width: float, height: float) -> None:
        frame = self.canvas.beginPath()
        frame.rect(0, 0, width * mm, height * mm)
        self.canvas.clipPath(frame, stroke=0)

    def draw(self, drawing: Iterable[Path], opacity: float = 1.0) -> None:
        canvas = self.canvas
        canvas.saveState()
        canvas.setLineJoin(1)
        for points, fill, stroke, width, closed in drawing:
            path = canvas.beginPath()
            path.moveTo(points[0][0] * mm, points[0][1] * mm)
            for x, y in points[1:]:
                path.lineTo(x * mm, y * mm)
            if closed:
                path.close()
            if fill:
                canvas.setFillColor(HexColor(fill), opacity)
            if stroke:
                canvas.setStrokeColor(HexColor(stroke))
                canvas.setLineWidth(width * mm)
            canvas.drawPath(path, stroke=int(bool(stroke)), fill=int(bool(fill)))
        canvas.restoreState()

    def panel(
        self, x: float, y: float, width: float, height: float, fill: str | None, stroke: str | None = None
    ) -> None:
        self.draw([Path(box(x, y, x + width, y + height), fill, stroke, 0.2)])

    def measure(self, text: Text, size: float, bold: bool = False) -> float:
        return float(pdfmetrics.stringWidth(self.words(text), BOLD if bold else REGULAR, size) / mm)

    def write(
        self,
        text: Text,
        x: float,
        y: float,
        size: float,
        colour: str = INK,
        *,
        bold: bool = False,
        align: Literal["left", "centre", "right"] = "left",
        within: float | None = None,
    ) -> None:
        """One line, with its size in points. It shrinks as much as it must to stay `within` a width."""
        words = " ".join(self.words(text).split())
        width = self.measure(words, size, bold)
        if within and width > within:
            size, width = size * within / width, within
        self.canvas.setFont(BOLD if bold else REGULAR, size)
        self.canvas.setFillColor(HexColor(colour))
        self.canvas.drawString((x - width * {"left": 0, "centre": 0.5, "right": 1}[align]) * mm, y * mm, words)

    def paragraph(
        self,
        text: Text,
        size: float,
        colour: str = INK,
        *,
        lead: Text = "",
        bullet: str | None = None,
        right: bool = False,
    ) -> Paragraph:
        """Wrapped text after an optional bold lead. Both are escaped, so a user's "<" stays a "<"."""
        style = ParagraphStyle(
            "text",
            fontName=REGULAR,
            fontSize=size,
            leading=size * 1.24,
            textColor=HexColor(colour),
            spaceAfter=size * 0.36,
            leftIndent=size * 1.15 if bullet else 0,
            bulletFontName=REGULAR,
            bulletFontSize=size,
            alignment=2 if right else 0,
            allowOrphans=1,
        )
        heading, body = (escape(self.words(part)).replace("\n", "<br/>") for part in (lead, text))
        return Paragraph(f"<b>{heading}</b> {body}" if heading else body, style, bulletText=bullet)
