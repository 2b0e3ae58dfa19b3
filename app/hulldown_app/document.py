"""A file that is open: its value, where it is saved, and its undo history."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

import hulldown_scenarios
from hulldown_app.look.language import tr, words
from hulldown_core.documents import Design
from hulldown_core.documents.carrying import carrying, catalog_for
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.writing import save


class OpenFile(QObject):
    changed = Signal()

    def __init__(self, design: Design, path: Path | None) -> None:
        super().__init__()
        self.design = design
        self.path = path
        self.history = QUndoStack(self)

    @property
    def title(self) -> str:
        return words(self.design.name) or (self.path.stem if self.path else tr("Untitled"))

    @property
    def catalog(self) -> Catalog:
        return catalog_for(self.design, hulldown_scenarios.catalog())

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    def edit(self, what: str, design: Design) -> None:
        """Every change comes through here, so every change can be undone."""
        if design != self.design:
            self.history.push(_Edit(self, what, design))

    def save(self, path: Path) -> None:
        save(carrying(self.design, hulldown_scenarios.catalog()), path)
        self.path = path
        self.history.setClean()


class _Edit(QUndoCommand):
    def __init__(self, file: OpenFile, what: str, after: Design) -> None:
        super().__init__(what)
        self._file, self._before, self._after = file, file.design, after

    def redo(self) -> None:
        self._show(self._after)

    def undo(self) -> None:
        self._show(self._before)

    def _show(self, design: Design) -> None:
        self._file.design = design
        self._file.changed.emit()
