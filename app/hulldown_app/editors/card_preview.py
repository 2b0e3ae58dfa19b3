"""The selected tank's card, exactly as it will print."""

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QLabel

from hulldown_app.jobs import Job
from hulldown_app.look.language import language, tr
from hulldown_app.look.painting import SHARPNESS, from_pixels
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.skirmish import HouseRules

if TYPE_CHECKING:
    from hulldown_printables.pictures import Picture

WIDTH, HEIGHT = 214, 299


class CardPreview(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(WIDTH, HEIGHT)
        self.setAccessibleName(tr("The tank's card"))
        self.pdf = b""
        self._job = Job(self)

    def display(
        self, entry: TankEntry | None, platoon: Platoon, catalog: Catalog, rules: HouseRules, legal: bool
    ) -> None:
        self.setVisible(entry is not None)
        self._job.cancel()
        if entry is None:
            return
        spoken = language()

        def draw(_: object) -> "tuple[bytes, Picture]":
            # ReportLab and PDFium load on first use.
            from hulldown_printables import cards
            from hulldown_printables.pictures import pictures

            pdf = cards.single(cards.Built(entry, platoon, catalog, rules, legal), spoken)
            return pdf, next(pictures(pdf, SHARPNESS * WIDTH / cards.WIDTH * 25.4, 1))

        self._job.start(draw, self._show)

    def _show(self, drawn: "tuple[bytes, Picture]") -> None:
        self.pdf, pixels = drawn
        self.setPixmap(from_pixels(*pixels, SHARPNESS))
