"""A file that is open: its value, where it is saved, and its undo history."""

import uuid
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

import hulldown_scenarios
from hulldown_app.club_catalog import ClubCatalog
from hulldown_app.file_signature import signature_of
from hulldown_app.games.open_games import OpenGames
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents import Editable
from hulldown_core.documents.carried_entries import D, carrying
from hulldown_core.documents.catalog import Catalog
from hulldown_core.documents.reader import FileError, load
from hulldown_core.documents.restrictions import Restrictions
from hulldown_core.documents.writer import save
from hulldown_core.editing.club_entries import adopting, on_offer
from hulldown_core.text import msg

if TYPE_CHECKING:  # the lab loads on first use
    from hulldown_core.lab.mission_rosters import MissionRosters


class OpenFile(QObject):
    """The value that every page of one tab shows. Pages change it with `edit`, and follow `changed`."""

    changed = Signal()
    lab_wanted = Signal(str)  # with the id of one mission of a campaign, or else with nothing
    in_campaign = False  # it is one mission of a campaign, and not a file of its own
    rosters: "MissionRosters | None" = None  # that come to such a mission

    def __init__(self, design: Editable, path: Path | None, key: str | None = None) -> None:
        super().__init__()
        self.design = design
        self.path = path
        self.history = QUndoStack(self)
        self.key = key or uuid.uuid4().hex  # names its copy for recovery
        self.games = OpenGames(self)
        self.club: ClubCatalog | None = None  # whose entries are on offer
        self.based_on = signature_of(path)  # the file as it was last read or saved
        self._on_disk = self.based_on  # and as it was last seen
        self._drafts: list[Editable] | None = None  # while edits are only being tried

    @property
    def title(self) -> str:
        if name := words(self.design.name):
            return name
        return self.path.stem if self.path else tr("Untitled")

    @property
    def catalog(self) -> Catalog:
        """The file's own entries, over all that it may be built from."""
        return on_offer(self.design, hulldown_scenarios.catalog(), self._club_entries)

    @property
    def _club_entries(self) -> Catalog:
        return self.club.entries if self.club else Catalog()

    def take_from_lab(self, what: str, tried: Editable) -> None:
        """An edit that makes the file play as that did in the lab."""
        self.edit(what, tried)

    def adopting(self, edited: D) -> D:
        """With the club's entries that it uses, and this file does not yet."""
        return adopting(edited, self.design, self._club_entries)

    @property
    def imposed(self) -> Restrictions | None:
        """Restrictions that hold here, but are set in another file."""
        return None

    @property
    def paths(self) -> list[Path]:
        """Its file, if it has one, which nothing that is made from it may replace."""
        return [self.path] if self.path else []

    @property
    def modified(self) -> bool:
        return not self.history.isClean()

    def edit(self, what: str, design: Editable) -> None:
        """Every change comes through here, so every change can be undone."""
        if design == self.design:
            return
        if self._drafts is None:
            self.history.push(_Edit(self, what, self.adopting(design)))
        else:
            self._drafts.append(self.adopting(design))

    def tried(self, action: Callable[[], object]) -> Editable:
        """The design as the action would leave it. Nothing changes, and no page hears of it."""
        drafts = self._drafts = [self.design]
        try:
            action()
        finally:
            self._drafts = None
        return drafts[-1]

    def carrying(self) -> Editable:
        """The design with the catalog entries that it uses, as it is saved."""
        return carrying(self.design, hulldown_scenarios.catalog())

    def save(self, path: Path) -> None:
        save(self.carrying(), path)
        self.path = path
        self.based_on = self._on_disk = signature_of(path)
        self.history.setClean()

    @property
    def overtaken(self) -> bool:
        """Whether the file has been changed or removed since this work was taken from it."""
        return signature_of(self.path) != self.based_on

    def changed_on_disk(self) -> bool:
        """True once for each change. From then on this is not what the file holds, so it counts as modified."""
        signature = signature_of(self.path)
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
        if document != self.design:
            self.history.push(_Edit(self, tr("Reload"), document))
        self.based_on = self._on_disk = signature_of(self.path)
        self.history.setClean()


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
