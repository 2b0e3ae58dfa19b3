"""Cropping and placing a tank's photo, beside the card that it makes."""

from math import ceil
from typing import Final

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QWheelEvent
from PySide6.QtWidgets import QDialog, QSlider, QWidget

from hulldown_app.dialogs.card_preview import CardPreview
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import button, column, dialog_buttons, label, row
from hulldown_app.widgets.language import tr
from hulldown_core.documents.platoon import MOST_ZOOM, Crop
from hulldown_printables.built_tanks import BuiltTank
from hulldown_printables.cards.grid import FULL
from hulldown_printables.cropping import PhotoPlace, place_photo, zoom_for_whole
from hulldown_printables.photos import PhotoPixels

FRAME: Final = (420, 420 * FULL.picture / FULL.card[0])  # pixels
NUDGE: Final = 6
ARROWS: Final[dict[int, QPointF]] = {
    Qt.Key.Key_Left: QPointF(-NUDGE, 0),
    Qt.Key.Key_Right: QPointF(NUDGE, 0),
    Qt.Key.Key_Up: QPointF(0, -NUDGE),
    Qt.Key.Key_Down: QPointF(0, NUDGE),
}


class CropView(QWidget):
    """The photo under the card's frame, dimmed where it is cut off."""

    changed = Signal()

    def __init__(self, photo: PhotoPixels, crop: Crop | None) -> None:
        super().__init__()
        self._size = photo.size
        self._image = QImage(photo.rgba, *photo.size, QImage.Format.Format_RGBA8888).copy()
        self.least_zoom = zoom_for_whole(photo.size, FRAME)
        self.crop = crop or Crop(zoom=self.least_zoom)
        self._grip = QPointF()
        self.setFixedSize(480, 320)
        self.setCursor(Qt.CursorShape.SizeAllCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("Crop the picture"))

    @property
    def _place(self) -> PhotoPlace:
        return place_photo(self._size, FRAME, self.crop)

    def zoom_to(self, zoom: float) -> None:
        self._use(self.crop.changed(zoom=min(MOST_ZOOM, max(self.least_zoom, zoom))))

    def _shift(self, by: QPointF) -> None:
        left, top, width, height = self._place
        x = (FRAME[0] / 2 - left - by.x()) / width
        y = (FRAME[1] / 2 - top - by.y()) / height
        self._use(self.crop.changed(x=round(min(1, max(0, x)), 5), y=round(min(1, max(0, y)), 5)))

    def _use(self, crop: Crop) -> None:
        self.crop = crop
        self.update()
        self.changed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._shift(event.position() - self._grip)
        self._grip = event.position()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom_to(self.crop.zoom * 1.001 ** event.angleDelta().y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS:
            self._shift(ARROWS[event.key()])
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        frame = QRectF((self.width() - FRAME[0]) / 2, (self.height() - FRAME[1]) / 2, *FRAME)
        photo = QRectF(*self._place).translated(frame.topLeft())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.fillRect(self.rect(), QColor(theme.NIGHT))
            painter.setOpacity(0.35)
            painter.drawImage(photo, self._image)
            painter.setOpacity(1)
            painter.setClipRect(frame)
            painter.fillRect(frame, Qt.GlobalColor.white)
            painter.drawImage(photo, self._image)
            painter.setPen(QPen(Qt.GlobalColor.white, 3))
            painter.drawRect(frame)


class CropDialog(QDialog):
    """Once it is accepted, `view.crop` is the answer."""

    def __init__(self, parent: QWidget, built: BuiltTank, photo: PhotoPixels) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Crop the picture"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._built = built
        self.view = CropView(photo, built.entry.crop)
        self.card = CardPreview(252)
        self.zoom = QSlider(Qt.Orientation.Horizontal)
        self.zoom.setRange(ceil(100 * self.view.least_zoom), 100 * MOST_ZOOM)
        self.zoom.setAccessibleName(tr("Zoom"))
        self.zoom.actionTriggered.connect(lambda: self.view.zoom_to(self.zoom.sliderPosition() / 100))
        fill = button(tr("Fill the frame"), lambda: self.view.zoom_to(1))
        whole = button(tr("Show it whole"), lambda: self.view.zoom_to(0))
        hint = label(tr("Drag the picture to place it, and zoom with the wheel."), "muted")
        left = column(hint, self.view, row(label(tr("Zoom"), "muted"), self.zoom, fill, whole, grow=1))
        self.setLayout(column(row(left, self.card, spacing=14), dialog_buttons(self), margin=14))
        self.view.changed.connect(self._display)
        self._display()

    def _display(self) -> None:
        self.zoom.setValue(round(100 * self.view.crop.zoom))
        self.card.display(self._built._replace(entry=self._built.entry.changed(crop=self.view.crop)))
