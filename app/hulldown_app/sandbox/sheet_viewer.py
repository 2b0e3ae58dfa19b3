"""A mission's sheet, or the quick reference, as it prints, in a window that can stay open beside the game."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.progress_bar import ProgressBar
from hulldown_app.jobs import Job, Progress
from hulldown_app.widgets.controls import column, dialog_buttons, frame, image, label, scrolling
from hulldown_app.widgets.language import language, unit, words
from hulldown_app.widgets.painting import from_pixels
from hulldown_core.documents import Scenario
from hulldown_core.text import UserError
from hulldown_printables.contents import PART_NAMES, Part, PrintSource
from hulldown_printables.options import MM_PER_INCH, Options
from hulldown_printables.pack import pack
from hulldown_printables.page_pixels import PagePixels, render_page

DOTS_AN_INCH = 112
# In pixels.
FRAME = 60
TALLEST = 1000


class SheetViewer(QDialog):
    """Draws the pages away from the window's thread, and shows them one below another."""

    def __init__(self, parent: QWidget, scenario: Scenario, part: Part) -> None:
        super().__init__(parent)
        self.setWindowTitle(words(PART_NAMES[part]))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._source = PrintSource(scenario, parts=frozenset({part}))
        self._options = Options(language=language(), unit=unit())
        self._sharpness = self.devicePixelRatioF()
        self.pages = column()
        self._job = Job(self)
        area = scrolling(frame(self.pages))
        area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        buttons = dialog_buttons(self, QDialogButtonBox.StandardButton.Close)
        self.setLayout(column(ProgressBar(self._job, self.close), area, buttons, margin=8, grow=1))
        width = round(self._options.page_size[0] / MM_PER_INCH * DOTS_AN_INCH)
        self.resize(width + FRAME, min(TALLEST, self.screen().availableSize().height() - FRAME))
        area.setFocus()
        self._job.start(self._draw, self._show)

    def _draw(self, progress: Progress) -> list[PagePixels] | UserError:
        try:
            made = pack([self._source], hulldown_scenarios.catalog(), self._options, progress)
        except UserError as error:
            return error
        return [render_page(made.pdf, page, DOTS_AN_INCH * self._sharpness) for page in range(made.pages)]

    def _show(self, pages: list[PagePixels] | UserError) -> None:
        if isinstance(pages, UserError):
            self.pages.addWidget(label(words(pages.message), "error", wrap=True))
            return
        for page in pages:
            self.pages.addWidget(image(from_pixels(*page, self._sharpness)), alignment=Qt.AlignmentFlag.AlignHCenter)
