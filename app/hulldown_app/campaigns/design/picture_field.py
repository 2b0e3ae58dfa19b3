"""Choosing a picture for a page of the booklet."""

from base64 import b64decode
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QWidget

from hulldown_app.dialogs.questions import ask_to_open, tell_error
from hulldown_app.widgets.controls import STRETCH, button, row
from hulldown_app.widgets.language import tr
from hulldown_core.documents.reader import FileError

THUMBNAIL = (64, 36)


class PictureField(QWidget):
    """A button to choose one, and once there is one, its thumbnail and a button to remove it."""

    def __init__(self, caption: str, changed: Callable[[str, str | None], object]) -> None:
        """`changed` is given the edit's name for Undo, and the picture."""
        super().__init__()
        self._changed = changed
        self._url: str | None = None
        self._thumbnail = QLabel()
        self.choose = button(caption, self._choose, tip=tr("It is printed in the booklet, and saved in this file."))
        self.remove = button(tr("Remove picture"), lambda: changed(tr("Remove picture"), None))
        self.setLayout(row(self._thumbnail, self.choose, self.remove, STRETCH, spacing=4))

    def display(self, url: str | None) -> None:
        self._thumbnail.setVisible(bool(url))
        self.remove.setVisible(bool(url))
        if url and url != self._url:
            pixmap = QPixmap()
            with suppress(ValueError):  # a damaged one has no thumbnail, and printing warns of it
                pixmap.loadFromData(b64decode(url.partition(",")[2]))
            if not pixmap.isNull():
                keep, smooth = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
                pixmap = pixmap.scaled(*THUMBNAIL, keep, smooth)
            self._thumbnail.setPixmap(pixmap)
        self._url = url

    def _choose(self) -> None:
        from hulldown_printables.photos import SUFFIXES, to_page_url  # Pillow loads on first use

        if path := ask_to_open(self, tr("Pictures"), SUFFIXES):
            try:
                self._changed(tr("Add a picture"), to_page_url(path))
            except FileError as error:
                tell_error(self.window(), tr("The file could not be opened."), error.message)
