"""A view from above that zooms and pans: by its buttons, a mouse's wheel, or a trackpad."""

from typing import Final

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QNativeGestureEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QWidget

from hulldown_app.canvas.gestures import ZOOM_STEP, Pan, WheelReader, Zoom
from hulldown_app.widgets.controls import STRETCH, button, column, row
from hulldown_app.widgets.language import tr
from hulldown_core.geometry import Point, Shape, box

# As multiples of the scale at which everything is in view.
MIN_ZOOM: Final = 0.5
MAX_ZOOM: Final = 40


class ZoomableView(QWidget):
    """Maps points, with north up, to the screen. Until the user zooms or pans, it keeps its `extent` fitted."""

    def __init__(self, margin: int, fit_tip: str) -> None:
        """`margin` is the pixels around an extent that is fitted."""
        super().__init__()
        self.extent = Shape(box(0, 0, 1, 1))
        self.setProperty("canvas", True)
        self._margin = margin
        self._chosen_scale: float | None = None
        self._chosen_centre: Point | None = None
        self._wheel = WheelReader()
        zooms = [
            button("+", lambda: self.zoom_by(ZOOM_STEP), tip=tr("Zoom in")),
            button("−", lambda: self.zoom_by(1 / ZOOM_STEP), tip=tr("Zoom out")),
            button("□", self.fit, tip=fit_tip),
        ]
        for zoom in zooms:
            zoom.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            zoom.setStyleSheet("padding: 0")
            zoom.setFixedSize(22, 22)
        self.setLayout(row(STRETCH, column(STRETCH, *zooms, spacing=2), margin=2))

    def redraw(self) -> None:
        self.update()

    # What is in view

    @property
    def scale(self) -> float:
        """Pixels to a unit of length."""
        return self._chosen_scale or self._resting_scale()

    def _whole_scale(self) -> float:
        across = (self.width() - 2 * self._margin) / (self.extent.east - self.extent.west)
        down = (self.height() - 2 * self._margin) / (self.extent.north - self.extent.south)
        return min(across, down)

    def _resting_scale(self) -> float:
        return self._whole_scale()

    def _resting_centre(self) -> Point:
        return self.extent.centre

    def _transform(self) -> QTransform:
        x, y = self._chosen_centre or self._resting_centre()
        scale = self.scale
        transform = QTransform()
        transform.translate(self.width() / 2, self.height() / 2)
        transform.scale(scale, -scale)
        transform.translate(-x, -y)
        return transform

    def to_screen(self, point: Point) -> QPointF:
        return self._transform().map(QPointF(*point))

    def from_screen(self, position: QPointF) -> Point:
        inverse, _ = self._transform().inverted()
        point = inverse.map(position)
        return point.x(), point.y()

    # Changing it

    def fit(self) -> None:
        self._chosen_scale = None
        self._chosen_centre = None
        self.redraw()

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        if about is None:
            about = QRectF(self.rect()).center()
        fixed = self.from_screen(about)
        whole = self._whole_scale()
        least = min(MIN_ZOOM * whole, self.scale)
        most = max(MAX_ZOOM * whole, self.scale)
        self._chosen_scale = min(max(self.scale * factor, least), most)
        self.pan(about - self.to_screen(fixed))

    def pan(self, pixels: QPointF) -> None:
        """The middle of the view never leaves the extent."""
        x, y = self.from_screen(QRectF(self.rect()).center() - pixels)
        extent = self.extent
        self._chosen_centre = min(max(x, extent.west), extent.east), min(max(y, extent.south), extent.north)
        self.redraw()

    def wheelEvent(self, event: QWheelEvent) -> None:
        match self._wheel.read(event):
            case Zoom(factor):
                self.zoom_by(factor, event.position())
            case Pan(pixels):
                self.pan(pixels)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
            self.zoom_by(1 + event.value(), event.position())
            event.accept()
            return True
        return super().event(event)
