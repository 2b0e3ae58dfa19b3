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
from hulldown_printables.options import PAPER_SIZES, Paper
from hulldown_printables.page_pixels import Picture, picture

if TYPE_CHECKING:
    from hulldown_printables.pack import Pack

CAPTION = 24


class PackPreview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._pack: Pack | None = None
        self._paper: Paper = "a4"
        self.drawn: set[int] = set()
        self._job = Job(self)
        self._soon = QTimer(self, singleShot=True, interval=30)
        self._soon.timeout.connect(self._draw_what_shows)
        self.pages = QListWidget()
        self.pages.setViewMode(QListView.ViewMode.IconMode)
        self.pages.setResizeMode(QListView.ResizeMode.Adjust)
        self.pages.setMovement(QListView.Movement.Static)
        self.pages.setUniformItemSizes(True)
        self.pages.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.pages.setHorizontalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.pages.setSelectionMode(QListView.SelectionMode.NoSelection)
        self.pages.setSpacing(8)
        self.pages.setAccessibleName(tr("Preview"))
        desk = theme.shades().desk
        self.pages.setStyleSheet(f"QListWidget {{ background: {desk}; border: none; border-radius: 0; }}")
        self.pages.verticalScrollBar().valueChanged.connect(lambda: self._soon.start())
        self.zoom = QSlider(Qt.Orientation.Horizontal)
        self.zoom.setRange(22, 130)  # dots an inch
        self.zoom.setValue(41)
        self.zoom.setFixedWidth(150)
        self.zoom.setAccessibleName(tr("Zoom"))
        self.zoom.valueChanged.connect(self._lay_out)
        self._contents = ChoiceField[int]([], self.turn_to)
        self._contents.setMinimumWidth(240)
        bar = row(label(tr("Go to"), "muted"), self._contents, STRETCH, label(tr("Zoom"), "muted"), self.zoom, margin=6)
        self.setLayout(column(frame(bar), self.pages, spacing=0))

    def display(self, pack: "Pack | None", paper: Paper = "a4") -> None:
        self._pack, self._paper = pack, paper
        self._contents.offer((page - 1, title) for page, title in (pack.bookmarks if pack else []))
        count = pack.pages if pack else 0
        while self.pages.count() > count:
            self.pages.takeItem(self.pages.count() - 1)
        for page in range(self.pages.count(), count):
            QListWidgetItem(str(page + 1), self.pages)
        self._lay_out()

    def turn_to(self, page: int) -> None:
        self.pages.scrollToItem(self.pages.item(page), QListView.ScrollHint.PositionAtTop)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._soon.start()

    def _lay_out(self) -> None:
        self._job.cancel()
        width, height = (round(length / 25.4 * self.zoom.value()) for length in PAPER_SIZES[self._paper])
        self._blank = QPixmap(width, height)
        self._blank.fill(Qt.GlobalColor.white)
        self.drawn = set()
        for page in range(self.pages.count()):
            self.pages.item(page).setSizeHint(QSize(width + 8, height + CAPTION))
            self._put(page, self._blank)
        self.pages.doItemsLayout()
        self._soon.start()

    def _put(self, page: int, pixmap: QPixmap) -> None:
        self.pages.item(page).setData(Qt.ItemDataRole.DecorationRole, pixmap)

    def _draw_what_shows(self) -> None:
        if self._pack is None:
            return
        view = self.pages.viewport().rect()
        near = QRect(-5000, -view.height(), 10_000, 3 * view.height())
        places = [self.pages.visualItemRect(self.pages.item(page)) for page in range(self.pages.count())]
        wanted = {page for page, place in enumerate(places) if place.intersects(near)}
        for page in self.drawn - wanted:
            self._put(page, self._blank)
        self.drawn &= wanted
        missing = sorted(wanted - self.drawn, key=lambda page: (not places[page].intersects(view), page))[:4]
        pdf, dots = self._pack.pdf, self.zoom.value() * self.devicePixelRatioF()

        def draw(progress: Progress) -> dict[int, Picture]:
            return {page: picture(pdf, page, dots) for page in missing}

        if missing:
            self._job.start(draw, self._show)

    def _show(self, pictures: dict[int, Picture]) -> None:
        for page, pixels in pictures.items():
            self._put(page, from_pixels(*pixels, self.devicePixelRatioF()))
        self.drawn |= pictures.keys()
        self._draw_what_shows()
