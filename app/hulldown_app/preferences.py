"""What is remembered between runs. Anything unreadable falls back to its default."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypeVar, get_args

from PySide6.QtCore import QLocale, QSettings

from hulldown_app.widgets.theme import Theme
from hulldown_core.documents import CatalogFile
from hulldown_core.documents.club import Club
from hulldown_core.documents.reader import FileError, load
from hulldown_core.text import LANGUAGES, UNITS, Language, Unit, msg
from hulldown_printables.options import Options

T = TypeVar("T")
ViewSetting: TypeAlias = Literal["language", "theme", "unit"]
RECENT_FILES = 8
MOST_MODELS = 999
LETTER_COUNTRIES = ("_US", "_CA", "_MX")


def load_catalog(path: Path) -> CatalogFile:
    document = load(path)
    if not isinstance(document, CatalogFile):
        raise FileError(path, msg("this is not a catalog"))
    return document


class Preferences:
    """The settings as typed properties, each stored as soon as it is set."""

    def __init__(self, settings: QSettings) -> None:
        self._settings = settings

    @property
    def language(self) -> Language:
        system = next(iter(QLocale.system().uiLanguages()), "")[:2]
        usual = _one_of(LANGUAGES, system, "en")
        return _one_of(LANGUAGES, self._settings.value("language"), usual)

    @language.setter
    def language(self, language: Language) -> None:
        self._settings.setValue("language", language)

    @property
    def theme(self) -> Theme:
        themes: tuple[Theme, ...] = get_args(Theme)
        return _one_of(themes, self._settings.value("theme"), themes[0])

    @theme.setter
    def theme(self, theme: Theme) -> None:
        self._settings.setValue("theme", theme)

    @property
    def unit(self) -> Unit:
        return _one_of(UNITS, self._settings.value("unit"), next(iter(UNITS)))

    @unit.setter
    def unit(self, unit: Unit) -> None:
        self._settings.setValue("unit", unit)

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
            owned = {tank: int(count) for tank, count in self._json("collection").items()}
        except (ValueError, TypeError, AttributeError, OverflowError):
            return {}
        return {tank: count for tank, count in owned.items() if 0 <= count <= MOST_MODELS}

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
        options = Options("letter" if QLocale.system().name().endswith(LETTER_COUNTRIES) else "a4")
        with suppress(ValueError, TypeError, KeyError):
            stored = self._json("printing")
            pairs = {name: tuple(stored[name]) for name in ("card_size", "offset")}
            options = options._replace(**stored | pairs).checked()
        return options._replace(language=self.language, calibration=False)

    @printing.setter
    def printing(self, options: Options) -> None:
        self._settings.setValue("printing", json.dumps(options._asdict()))

    def club_catalog(self) -> CatalogFile | None:
        """Raises FileError."""
        return load_catalog(Path(self.club.catalog)) if self.club.catalog else None

    def remember(self, path: Path) -> None:
        """Puts it first among the recent files."""
        paths = dict.fromkeys([path.resolve(), *self.recent])
        self._settings.setValue("recent", [str(path) for path in paths][:RECENT_FILES])


def _one_of(options: Iterable[T], wanted: object, default: T) -> T:
    return next((option for option in options if option == wanted), default)
