"""A list that is pasted or dropped on a run's pages, and the platoon that is read from it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QEvent, QMimeData, QObject
from PySide6.QtGui import QDropEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from hulldown_app.dialogs.questions import dropped_paths, tell_error
from hulldown_app.widgets.language import tr
from hulldown_core.campaign.brought_lists import names_in
from hulldown_core.documents import PlatoonFile
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.reader import FileError, load
from hulldown_core.formats.importer import InputFile, import_document, is_to_import
from hulldown_core.text import UserError, msg

LEAST_SHARE_OF_A_PLATOON = 0.3  # of its lines, that are tanks and cards


class Pasted(NamedTuple):
    """Some text, or some files."""

    text: str = ""
    paths: Sequence[Path] = ()

    @classmethod
    def of(cls, data: QMimeData) -> "Pasted":
        paths = dropped_paths(data)
        return cls("" if paths else data.text(), paths)

    @classmethod
    def from_clipboard(cls) -> "Pasted":
        return cls.of(QApplication.clipboard().mimeData() or QMimeData())

    @property
    def may_be_platoons(self) -> bool:
        """A mission or another campaign is for the window to open."""
        try:
            return all(is_to_import(path) or isinstance(load(path), PlatoonFile) for path in self.paths)
        except FileError:
            return False

    def names(self, catalog: Catalog, most: int) -> list[str]:
        """If it is a list of people. One or two of them may well be called Sherman."""
        names = names_in(self.text)
        if not 0 < len(names) <= most:
            return []
        with suppress(UserError):
            read = import_document([InputFile("", self.text.encode(errors="replace"))], catalog).document
            if not isinstance(read, PlatoonFile):
                return []
            tanks = [entry for entry in read.tanks if catalog.tank(entry.type)]
            known = sum(1 + len(catalog.known_cards(entry.cards)) for entry in tanks)
            if known >= LEAST_SHARE_OF_A_PLATOON * len(names):
                return []
        return names

    def read(self, parent: QWidget, catalog: Catalog, take: Callable[[PlatoonFile], object]) -> None:
        """Each list in turn is shown in the import dialog, and `take` gets its platoon if that is accepted."""
        for place, path in enumerate(self.paths):
            if is_to_import(path):
                rest = Pasted(paths=self.paths[place + 1 :])
                go_on = partial(rest.read, parent, catalog, take) if rest.paths else None
                _ask(parent, catalog, Pasted(paths=[path]), take, go_on)
                return
            _load(parent, path, take)
        if not self.paths:
            _ask(parent, catalog, self, take, None)


def _load(parent: QWidget, path: Path, take: Callable[[PlatoonFile], object]) -> None:
    try:
        platoon = load(path)
        if not isinstance(platoon, PlatoonFile):
            raise FileError(path, msg("this is not a platoon"))
    except FileError as error:
        tell_error(parent, tr("The file could not be opened."), error.message)
    else:
        take(platoon)


def _ask(
    parent: QWidget,
    catalog: Catalog,
    pasted: Pasted,
    take: Callable[[PlatoonFile], object],
    go_on: Callable[[], object] | None,
) -> None:
    from hulldown_app.import_export.import_dialog import ImportDialog

    def accept() -> None:
        assert dialog.imported is not None
        if isinstance(document := dialog.imported.document, PlatoonFile):
            take(document)
        else:
            tell_error(parent, tr("This is a catalog, and not a platoon."), msg("Import it from the File menu."))
        if go_on:
            go_on()

    dialog = ImportDialog(parent, catalog, pasted.text, pasted.paths)
    dialog.accepted.connect(accept)
    dialog.open()


class ListCatcher(QObject):
    """Takes what is dropped or pasted on a widget. A field within it keeps a paste of one line."""

    def __init__(self, widget: QWidget, take: Callable[[Pasted], object], drops: bool = True) -> None:
        super().__init__(widget)
        self._take = take
        widget.setAcceptDrops(drops)
        widget.installEventFilter(self)
        for field in widget.findChildren(QLineEdit):
            field.setAcceptDrops(False)
            field.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QDropEvent) and event.source() is None:
            event.acceptProposedAction()
            if kind == QEvent.Type.Drop:
                self._take(Pasted.of(event.mimeData()))
            return True
        if (
            isinstance(event, QKeyEvent)
            and kind == QEvent.Type.KeyPress
            and event.matches(QKeySequence.StandardKey.Paste)
        ):
            pasted = Pasted.from_clipboard()
            if pasted.paths or "\n" in pasted.text.strip() or not isinstance(watched, QLineEdit):
                self._take(pasted)
                return True
        return False
