"""The selected tank's card, exactly as it will print."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLabel

from hulldown_app.jobs import Job
from hulldown_app.widgets.language import language, tr
from hulldown_app.widgets.painting import SHARPNESS, from_pixels
from hulldown_printables.built_tanks import BuiltTank
from hulldown_printables.options import Options

if TYPE_CHECKING:
    from hulldown_printables.page_pixels import Picture

WIDTH, HEIGHT = 214, 299


class CardPreview(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(WIDTH, HEIGHT)
        self.setAccessibleName(tr("The tank's card"))
        self.pdf = b""
        self._job = Job(self)

    def display(self, built: BuiltTank | None) -> None:
        self.setVisible(built is not None)
        self._job.cancel()
        if built is None:
            return
        spoken = language()

        def draw(_: object) -> "tuple[bytes, Picture]":
            # ReportLab and PDFium load on first use.
            from hulldown_printables.cards.tank import single
            from hulldown_printables.page_pixels import picture

            pdf = single(built, spoken)
            return pdf, picture(pdf, 0, SHARPNESS * WIDTH / Options().card_size[0] * 25.4)

        self._job.start(draw, self._show)

    def _show(self, drawn: "tuple[bytes, Picture]") -> None:
        self.pdf, pixels = drawn
        self.setPixmap(from_pixels(*pixels, SHARPNESS))
