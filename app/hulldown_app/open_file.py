"""A file that is open: its value, where it is saved, and its undo history."""

import uuid
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

import hulldown_scenarios
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents import Editable
from hulldown_core.documents.carried_entries import carrying, catalog_for
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.reader import FileError, load
from hulldown_core.documents.writer import back_up, save
from hulldown_core.text import msg


class OpenFile(QObject):
    """The value that every page of one tab shows. Pages change it with `edit`, and follow `changed`."""

    changed = Signal()

    def __init__(self, design: Editable, path: Path | None, key: str | None = None) -> None:
        super().__init__()
        self.design = design
        self.path = path
        self.history = QUndoStack(self)
        self.key = key or uuid.uuid4().hex  # names its copy for recovery
        self._on_disk = _signature(path)

    @property
    def title(self) -> str:
        if name := words(self.design.name):
            return name
        return self.path.stem if self.path else tr("Untitled")

    @property
    def catalog(self) -> Catalog:
        return catalog_for(self.design, hulldown_scenarios.catalog())

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    def edit(self, what: str, design: Editable) -> None:
        """Every change comes through here, so every change can be undone."""
        if design != self.design:
            self.history.push(_Edit(self, what, design))

    def carrying(self) -> Editable:
        """The design with the catalog entries that it uses, as it is saved."""
        return carrying(self.design, hulldown_scenarios.catalog())

    def save(self, path: Path) -> None:
        back_up(path)
        save(self.carrying(), path)
        self.path = path
        self._on_disk = _signature(path)
        self.history.setClean()

    def changed_on_disk(self) -> bool:
        """True once for each change. From then on this is not what the file holds, so it counts as modified."""
        signature = _signature(self.path)
        if signature == self._on_disk:
            return False
        self._on_disk = signature
        self.history.resetClean()
        return True

    def reload(self) -> None:
        """As an edit, so that what was here can be had back. Raises FileError."""
        assert self.path is not None
        document = load(self.path)
        if not isinstance(document, type(self.design)):
            raise FileError(self.path, msg("it now holds another kind of file"))
        self.edit(tr("Reload"), document)
        self._on_disk = _signature(self.path)
        self.history.setClean()


def _signature(path: Path | None) -> tuple[int, int] | None:
    """What changes when the file is written, or None if there is no file."""
    if path is None:
        return None
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class _Edit(QUndoCommand):
    def __init__(self, file: OpenFile, what: str, after: Editable) -> None:
        super().__init__(what)
        self._file = file
        self._before = file.design
        self._after = after

    def redo(self) -> None:
        self._show(self._after)

    def undo(self) -> None:
        self._show(self._before)

    def _show(self, design: Editable) -> None:
        self._file.design = design
        self._file.changed.emit()
