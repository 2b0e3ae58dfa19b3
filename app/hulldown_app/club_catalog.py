"""The club's catalog: the one file that holds the user's own tanks, cards and terrain."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from hulldown_app.file_signature import Signature, signature_of
from hulldown_core.documents import CatalogFile
from hulldown_core.documents.catalog import CatalogEntry
from hulldown_core.documents.labels import in_every_language
from hulldown_core.documents.model import VERSION, with_item
from hulldown_core.documents.reader import FileError, load
from hulldown_core.documents.writer import save
from hulldown_core.text import msg

USUAL_NAME = "club-catalog.json"


def load_catalog(path: Path) -> CatalogFile:
    document = load(path)
    if not isinstance(document, CatalogFile):
        raise FileError(path, msg("this is not a catalog"))
    return document


def _empty() -> CatalogFile:
    return CatalogFile(format="hulldown-catalog", version=VERSION, name=in_every_language(msg("Club catalog")))


class ClubCatalog(QObject):
    """The file that the club profile names, or else one in the application's folder, which the first save makes."""

    changed = Signal()
    entry_saved = Signal(object)  # by `add`, after `changed`

    def __init__(self, home: Path, chosen: Callable[[], str]) -> None:
        """`chosen` gives the path in the club profile, which may be blank."""
        super().__init__()
        self._usual_path = home / USUAL_NAME
        self._chosen = chosen
        self._seen: tuple[Path, Signature | None] | None = None
        self._entries: CatalogFile | None = None

    @property
    def path(self) -> Path:
        chosen = self._chosen()
        return Path(chosen) if chosen else self._usual_path

    @property
    def entries(self) -> CatalogFile:
        """What it held when last looked at, which is quick to ask. A file that cannot be read holds nothing."""
        if self._entries is None:
            self._entries = self._look()
        return self._entries

    def read(self) -> CatalogFile:
        """From the disk. Raises FileError, also if a file that the profile names is missing."""
        return _empty() if self._is_yet_to_be_made else load_catalog(self.path)

    @property
    def _is_yet_to_be_made(self) -> bool:
        return not self._chosen() and signature_of(self.path) is None

    def make(self) -> None:
        """Gives it a file, if it has none yet. Raises FileError."""
        if self._is_yet_to_be_made:
            self.change(lambda empty: empty)

    def refresh(self) -> None:
        """Signals `changed` if another program, the catalog editor or the profile has changed what it holds."""
        if self._entries is None:
            self._entries = self._look()
        elif self._seen != (self.path, signature_of(self.path)):
            self._hold(self._look())

    def change(self, edit: Callable[[CatalogFile], CatalogFile]) -> None:
        """Edits what the file holds at this moment, so that no other change is lost. Raises UserError.

        A file that cannot be read is left as it is.
        """
        catalog = edit(self.read())
        try:
            self._usual_path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError.from_system(self._usual_path.parent, error) from None
        save(catalog, self.path)
        self._hold(self._look())

    def add(self, section: str, entry: CatalogEntry) -> None:
        """In place of the entry that has its id, if there is one. Raises UserError."""
        self.change(lambda catalog: catalog.changed(**{section: with_item(getattr(catalog, section), entry)}))
        self.entry_saved.emit(entry)

    def _look(self) -> CatalogFile:
        self._seen = self.path, signature_of(self.path)
        try:
            return self.read()
        except FileError:
            return _empty()

    def _hold(self, entries: CatalogFile) -> None:
        if entries != self._entries:
            self._entries = entries
            self.changed.emit()
