"""What is remembered between runs. Anything unreadable falls back to its default."""

import json
from pathlib import Path

from PySide6.QtCore import QLocale, QSettings

from hulldown_core.text import LANGUAGES, Language

RECENT_FILES = 8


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
    def recent(self) -> list[Path]:
        stored = self._settings.value("recent")
        names = stored if isinstance(stored, list) else [stored]  # a list of one comes back as a string
        return [Path(name) for name in names if isinstance(name, str) and name]

    @property
    def collection(self) -> dict[str, int]:
        """How many models of each tank type the user owns."""
        try:
            return {tank: int(count) for tank, count in json.loads(str(self._settings.value("collection"))).items()}
        except (ValueError, TypeError, AttributeError, OverflowError):
            return {}

    @collection.setter
    def collection(self, owned: dict[str, int]) -> None:
        self._settings.setValue("collection", json.dumps({tank: count for tank, count in owned.items() if count}))

    def remember(self, path: Path) -> None:
        paths = dict.fromkeys([path.resolve(), *self.recent])
        self._settings.setValue("recent", [str(path) for path in paths][:RECENT_FILES])
