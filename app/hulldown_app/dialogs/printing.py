"""The Print page: a preview of the very PDF, and the button that saves it."""

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QProgressBar, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.asking import ask_where, tell_error
from hulldown_app.document import OpenFile
from hulldown_app.jobs import Job, Progress
from hulldown_app.look import theme
from hulldown_app.look.fields import ChoiceField
from hulldown_app.look.language import language, tr
from hulldown_app.look.painting import from_pixels
from hulldown_app.look.widgets import STRETCH, button, column, form, frame, label, row
from hulldown_core.checks import check, is_legal
from hulldown_core.documents import CatalogFile, Design, FlickScenario, PlatoonFile
from hulldown_core.documents.reading import FileError
from hulldown_core.documents.writing import write_whole
from hulldown_core.text import LANGUAGES, Language, msg
from hulldown_printables.options import Options, Paper
from hulldown_printables.pictures import Picture, page_count, pictures

PAGES_SHOWN = 12
DOTS_AN_INCH = 52


class PrintPage(QWidget):
    def __init__(self, file: OpenFile) -> None:
        super().__init__()
        self._file = file
        self._made: tuple[Design, Options] | None = None
        self._pdf: bytes | None = None
        self._job = Job(self)
        papers: list[tuple[Paper, str]] = [("a4", "A4"), ("letter", tr("Letter"))]
        self.paper = ChoiceField(papers, lambda _: self._make())
        self.paper.display("letter" if QLocale.system().name().endswith(("_US", "_CA", "_MX")) else "a4")
        self.language = ChoiceField[Language](LANGUAGES.items(), lambda _: self._make())
        self.language.display(language())
        self.export = button(tr("Export PDF…"), self.save, "primary")
        self.status = label(role="muted", wrap=True)
        self._warning = label(
            tr("This file is not legal. It prints all the same, and is marked so."), "error", wrap=True
        )
        self._bar = QProgressBar(textVisible=False)
        self._job.progressed.connect(lambda fraction: self._bar.setValue(round(100 * fraction)))
        self._working = frame(row(self._bar, button(tr("Cancel"), self._cancel)))

        self.pages = QListWidget()
        self.pages.setViewMode(QListView.ViewMode.IconMode)
        self.pages.setResizeMode(QListView.ResizeMode.Adjust)
        self.pages.setMovement(QListView.Movement.Static)
        self.pages.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.pages.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.pages.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.pages.setSpacing(12)
        self.pages.setStyleSheet(
            f"QListWidget {{ background: {theme.shades().desk}; border: none; border-radius: 0; }}"
        )
        side = column(
            label(tr("The pack"), "title"),
            label(self._contents(), wrap=True),
            form((tr("Paper"), self.paper), (tr("Language"), self.language)),
            self._warning,
            self.export,
            self._working,
            self.status,
            STRETCH,
            label(tr("Print at 100%, not “fit to page”, to keep cards and maps true to scale."), "muted", wrap=True),
            margin=14,
            spacing=12,
        )
        self.setLayout(row(frame(side, width=270), self.pages, spacing=0))
        file.changed.connect(self._refresh)

    def _contents(self) -> str:
        if isinstance(self._file.design, PlatoonFile):
            return tr("A platoon sheet with its points, and a card for each tank.")
        if isinstance(self._file.design, FlickScenario):
            return tr("A mission sheet with a scale map.")
        return tr("A mission sheet with a scale map, and a card for each tank.")

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible():
            self._make()

    def _make(self) -> None:
        design, options = self._file.design, Options(self.paper.chosen, self.language.chosen)
        assert not isinstance(design, CatalogFile)
        if self._made == (design, options):
            return
        self._made, self._pdf = (design, options), None
        self._warning.hide()
        self.export.setEnabled(False)
        self._working.show()
        self.status.setText(tr("Making the PDF…"))
        sharpness = self.devicePixelRatioF()
        self._job.start(lambda progress: _print(design, options, sharpness, progress), self._show)

    def _cancel(self) -> None:
        self._job.cancel()
        self._made = None
        self._working.hide()
        self.pages.clear()
        self.export.setEnabled(True)
        self.status.setText(tr("Cancelled. Export makes it again."))

    def _show(self, made: tuple[bytes, list[Picture], bool]) -> None:
        self._pdf, shown, legal = made
        self._warning.setVisible(not legal)
        self._working.hide()
        self.export.setEnabled(True)
        count = page_count(self._pdf)
        pages = msg("{n} {n:page|pages}", n=count)
        self.status.setText(
            tr("{pages}.", pages=pages)
            if count == len(shown)
            else tr("{pages}; the first {n} are shown.", pages=pages, n=len(shown))
        )
        self.pages.clear()
        for pixels in shown:
            QListWidgetItem(self.pages).setData(
                Qt.ItemDataRole.DecorationRole, from_pixels(*pixels, self.devicePixelRatioF())
            )

    def save(self) -> None:
        if self._pdf is None:
            self._make()
        elif path := ask_where(self, tr("Export PDF"), self._file.title, "pdf", self._file.path):
            try:
                write_whole(path, self._pdf)
            except FileError as error:
                tell_error(self, tr("The PDF was not saved."), error.message)
            else:
                self.status.setText(tr("Wrote {file}.", file=str(path)))


def _print(design: Design, options: Options, sharpness: float, progress: Progress) -> tuple[bytes, list[Picture], bool]:
    from hulldown_printables.pack import pack  # ReportLab loads on first use

    pdf = pack([design], hulldown_scenarios.catalog(), options, lambda fraction: progress(0.7 * fraction))
    shown: list[Picture] = []
    for picture in pictures(pdf, DOTS_AN_INCH * sharpness, PAGES_SHOWN):
        shown.append(picture)
        progress(0.7 + 0.3 * len(shown) / PAGES_SHOWN)
    return pdf, shown, is_legal(check(design, hulldown_scenarios.catalog()))
