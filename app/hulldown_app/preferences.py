"""What is remembered between runs. Anything unreadable falls back to its default."""

import json
from pathlib import Path
from typing import Any, TypeVar, get_args

from PySide6.QtCore import QLocale, QSettings

from hulldown_app.widgets.theme import Theme
from hulldown_core.documents import CatalogFile
from hulldown_core.documents.club import Club
from hulldown_core.documents.reader import FileError, load
from hulldown_core.text import LANGUAGES, UNITS, Language, Unit, msg
from hulldown_printables.options import Options

T = TypeVar("T")
RECENT_FILES = 8
MOST_MODELS = 999


def load_catalog(path: Path) -> CatalogFile:
    document = load(path)
    if not isinstance(document, CatalogFile):
        raise FileError(path, msg("this is not a catalog"))
    return document


class Preferences:
    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    @property
    def language(self) -> Language:
        system = QLocale.system().uiLanguages()[:1]
        wanted = [self._settings.value("language"), *(name[:2] for name in system)]
        return next((known for name in wanted for known in LANGUAGES if known == name), "en")

    @language.setter
    def language(self, language: Language) -> None:
        self._settings.setValue("language", language)

    @property
    def theme(self) -> Theme:
        themes: tuple[Theme, ...] = get_args(Theme)
        return self._one_of("theme", themes)

    @theme.setter
    def theme(self, theme: Theme) -> None:
        self._settings.setValue("theme", theme)

    @property
    def unit(self) -> Unit:
        return self._one_of("unit", tuple(UNITS))

    @unit.setter
    def unit(self, unit: Unit) -> None:
        self._settings.setValue("unit", unit)

    def _one_of(self, name: str, options: tuple[T, ...]) -> T:
        return next((option for option in options if option == self._settings.value(name)), options[0])

    def _json(self, name: str) -> Any:
        try:
            return json.loads(str(self._settings.value(name)))
        except (ValueError, RecursionError):
            return None

    @property
    def recent(self) -> list[Path]:
        stored = self._settings.value("recent")
        names = stored if isinstance(stored, list) else [stored]  # a list of one comes back as a string
        return [Path(name) for name in names if isinstance(name, str) and name and "\0" not in name][:RECENT_FILES]

    @property
    def collection(self) -> dict[str, int]:
        """How many models of each tank type the user owns."""
        try:
            return {tank: int(n) for tank, n in self._json("collection").items() if 0 <= int(n) <= MOST_MODELS}
        except (ValueError, TypeError, AttributeError, OverflowError):
            return {}

    @collection.setter
    def collection(self, owned: dict[str, int]) -> None:
        self._settings.setValue("collection", json.dumps({tank: count for tank, count in owned.items() if count}))

    @property
    def club(self) -> Club:
        return Club.from_json(str(self._settings.value("club")))

    @club.setter
    def club(self, club: Club) -> None:
        self._settings.setValue("club", club.model_dump_json(exclude_unset=True))

    @property
    def printing(self) -> Options:
        """How the user's printer is set up. A pack starts in the window's language."""
        usual = Options("letter" if QLocale.system().name().endswith(("_US", "_CA", "_MX")) else "a4")
        try:
            stored = self._json("printing")
            pairs = {name: tuple(stored[name]) for name in ("card_size", "offset")}
            usual = usual._replace(**stored | pairs).checked()
        except (ValueError, TypeError, KeyError):
            pass
        return usual._replace(language=self.language, calibration=False)

    @printing.setter
    def printing(self, options: Options) -> None:
        self._settings.setValue("printing", json.dumps(options._asdict()))

    def club_catalog(self) -> CatalogFile | None:
        """Raises FileError."""
        return load_catalog(Path(self.club.catalog)) if self.club.catalog else None

    def remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.resolve(), *self.recent])
        self._settings.setValue("recent", [str(path) for path in paths][:RECENT_FILES])
