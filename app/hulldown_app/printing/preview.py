"""The pack's pages. Only those in view are drawn, so that a long pack costs no more than a short one."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRect, QSize, Qt, QTimer
from PySide6.QtGui import QPixmap, QResizeEvent
from PySide6.QtWidgets import QListView, QListWidget, QListWidgetItem, QSlider, QWidget

from hulldown_app.jobs import Job, Progress
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, column, frame, label, row
from hulldown_app.widgets.fields import ChoiceField
from hulldown_app.widgets.language import tr
from hulldown_app.widgets.painting import from_pixels
from hulldown_printables.options import MM_PER_INCH, PAPER_SIZES, Size
from hulldown_printables.page_pixels import PagePixels, render_page

if TYPE_CHECKING:
    from hulldown_printables.pack import Pack

CAPTION_HEIGHT = 24
PAGES_PER_JOB = 4  # few, so that a scroll is soon followed


class PackPreview(QWidget):
    """A grid of pages, with a zoom and a list of bookmarks to jump to."""

    def __init__(self) -> None:
        super().__init__()
        self._pack: Pack | None = None
        self._page_size = PAPER_SIZES["a4"]
        self.drawn: set[int] = set()
        self._job = Job(self)
        self._draw_timer = QTimer(self, singleShot=True, interval=30)
        self._draw_timer.timeout.connect(self._draw_pages_in_view)
        self.pages = _page_grid()
        self.pages.verticalScrollBar().valueChanged.connect(lambda: self._draw_timer.start())
        self.zoom = QSlider(Qt.Orientation.Horizontal)
        self.zoom.setRange(22, 130)  # dots an inch
        self.zoom.setValue(41)
        self.zoom.setFixedWidth(150)
        self.zoom.setAccessibleName(tr("Zoom"))
        self.zoom.valueChanged.connect(self._lay_out)
        self._bookmarks = ChoiceField[int]([], self.turn_to)
        self._bookmarks.setMinimumWidth(240)
        bar = row(
            label(tr("Go to"), "muted"), self._bookmarks, STRETCH, label(tr("Zoom"), "muted"), self.zoom, margin=6
        )
        self.setLayout(column(frame(bar), self.pages, spacing=0))

    def display(self, pack: "Pack | None", page_size: Size = PAPER_SIZES["a4"]) -> None:
        self._pack, self._page_size = pack, page_size
        bookmarks = pack.bookmarks if pack else []
        self._bookmarks.offer((mark.page - 1, mark.title) for mark in bookmarks)
        count = pack.pages if pack else 0
        while self.pages.count() > count:
            self.pages.takeItem(self.pages.count() - 1)
        for page in range(self.pages.count(), count):
            QListWidgetItem(str(page + 1), self.pages)
        self._lay_out()

    def turn_to(self, page: int) -> None:
        self.pages.scrollToItem(self.pages.item(page), QListView.ScrollHint.PositionAtTop)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._draw_timer.start()

    def _lay_out(self) -> None:
        self._job.cancel()
        width, height = (round(length / MM_PER_INCH * self.zoom.value()) for length in self._page_size)
        self._blank_page = QPixmap(width, height)
        self._blank_page.fill(Qt.GlobalColor.white)
        self.drawn = set()
        for page in range(self.pages.count()):
            self.pages.item(page).setSizeHint(QSize(width + 8, height + CAPTION_HEIGHT))
            self._set_image(page, self._blank_page)
        self.pages.doItemsLayout()
        self._draw_timer.start()

    def _set_image(self, page: int, pixmap: QPixmap) -> None:
        self.pages.item(page).setData(Qt.ItemDataRole.DecorationRole, pixmap)

    def _draw_pages_in_view(self) -> None:
        if self._pack is None:
            return
        view = self.pages.viewport().rect()
        near = QRect(-5000, -view.height(), 10_000, 3 * view.height())  # a screen above and below, at any width
        places = [self.pages.visualItemRect(self.pages.item(page)) for page in range(self.pages.count())]
        wanted = {page for page, place in enumerate(places) if place.intersects(near)}
        for page in self.drawn - wanted:
            self._set_image(page, self._blank_page)
        self.drawn &= wanted
        in_view_first = sorted(wanted - self.drawn, key=lambda page: (not places[page].intersects(view), page))
        missing = in_view_first[:PAGES_PER_JOB]
        pdf = self._pack.pdf
        dots_an_inch = self.zoom.value() * self.devicePixelRatioF()

        def draw(progress: Progress) -> dict[int, PagePixels]:
            return {page: render_page(pdf, page, dots_an_inch) for page in missing}

        if missing:
            self._job.start(draw, self._show_pages)

    def _show_pages(self, pictures: dict[int, PagePixels]) -> None:
        for page, pixels in pictures.items():
            self._set_image(page, from_pixels(*pixels, self.devicePixelRatioF()))
        self.drawn |= pictures.keys()
        self._draw_pages_in_view()


def _page_grid() -> QListWidget:
    pages = QListWidget()
    pages.setViewMode(QListView.ViewMode.IconMode)
    pages.setResizeMode(QListView.ResizeMode.Adjust)
    pages.setMovement(QListView.Movement.Static)
    pages.setUniformItemSizes(True)
    pages.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
    pages.setHorizontalScrollMode(QListView.ScrollMode.ScrollPerPixel)
    pages.setSelectionMode(QListView.SelectionMode.NoSelection)
    pages.setSpacing(8)
    pages.setAccessibleName(tr("Preview"))
    desk = theme.shades().desk
    pages.setStyleSheet(f"QListWidget {{ background: {desk}; border: none; border-radius: 0; }}")
    return pages
