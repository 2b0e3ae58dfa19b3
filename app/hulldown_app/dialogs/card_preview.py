"""A tank's card, or any other, exactly as it will print."""

from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRect, QSize, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from hulldown_app.jobs import Job
from hulldown_app.widgets.language import language, tr
from hulldown_app.widgets.painting import SHARPNESS, from_pixels
from hulldown_core.documents.catalog import Card, Catalog, Critical
from hulldown_core.text import Language
from hulldown_printables.built_tanks import BuiltTank
from hulldown_printables.options import Options

if TYPE_CHECKING:
    from hulldown_printables.page_pixels import PagePixels

WIDTH, HEIGHT = 214, 299  # pixels
MM_PER_INCH = 25.4
PAUSE_MS = 80  # before a card is drawn, which would otherwise hold up the repaint of the edit itself


class LooseCard(NamedTuple):
    """A crew card, an upgrade or a critical that is on no tank."""

    card: Card | Critical
    catalog: Catalog


class _Rendered(NamedTuple):
    pdf: bytes
    picture: "PagePixels"


class CardPreview(QLabel):
    """A picture of the very PDF that would be printed, made in the background. It shrinks on a short screen."""

    def __init__(self, width: int = WIDTH) -> None:
        super().__init__()
        self._size = QSize(width, width * HEIGHT // WIDTH)
        self.setMinimumHeight(self._size.height() // 2)
        self.setMaximumHeight(self._size.height())
        self.setAccessibleName(tr("The tank's card"))
        self.pdf = b""
        self._built: BuiltTank | LooseCard | None = None
        self._job = Job(self)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self._draw)

    def display(self, built: BuiltTank | LooseCard | None) -> None:
        self.setVisible(built is not None)
        if built != self._built:
            self._built = built
            self._job.cancel()
            self._pause.start()

    def sizeHint(self) -> QSize:
        return self._size

    def paintEvent(self, event: QPaintEvent) -> None:
        place = QRect(0, 0, self.height() * WIDTH // HEIGHT, self.height())
        place.moveCenter(self.rect().center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawPixmap(place, self.pixmap())

    def _draw(self) -> None:
        if built := self._built:
            card_language, width = language(), self._size.width()
            self._job.start(lambda _: _render(built, card_language, width), self._show)

    def _show(self, card: _Rendered) -> None:
        self.pdf = card.pdf
        self.setPixmap(from_pixels(*card.picture, SHARPNESS))


def _render(built: BuiltTank | LooseCard, card_language: Language, width: int) -> _Rendered:
    # ReportLab and PDFium load on first use.
    from hulldown_printables.cards.alone import loose_card_pdf
    from hulldown_printables.cards.tank import card_pdf
    from hulldown_printables.page_pixels import render_page

    pdf = loose_card_pdf(*built, card_language) if isinstance(built, LooseCard) else card_pdf(built, card_language)
    card_width, _ = Options().card_size
    dots_per_inch = SHARPNESS * width / card_width * MM_PER_INCH
    return _Rendered(pdf, render_page(pdf, 0, dots_per_inch))
