"""What is remembered between runs. Anything unreadable falls back to its default."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypeVar, get_args

from PySide6.QtCore import QLocale, QSettings

from hulldown_app.club_catalog import ClubCatalog
from hulldown_app.widgets.pace import PACES, PaceId
from hulldown_app.widgets.theme import Theme
from hulldown_core.documents.club import Club
from hulldown_core.text import LANGUAGES, UNITS, Language, Unit
from hulldown_printables.options import PAPER_SIZES, Options, Paper

T = TypeVar("T")
ViewSetting: TypeAlias = Literal["language", "theme", "unit"]
RECENT_FILES = 8
MOST_MODELS = 999
METER_AT_FIRST = "on"
PACE_AT_FIRST: PaceId = "normal"


class Preferences:
    """The settings as typed properties, each stored as soon as it is set."""

    def __init__(self, settings: QSettings, home: Path) -> None:
        """`home` is the folder for the application's own files."""
        self._settings = settings
        self.club_catalog = ClubCatalog(home, lambda: self.club.catalog)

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

    @property
    def fairness_meter(self) -> bool:
        """Whether the table editor has it on."""
        return _one_of(("on", "off"), self._settings.value("fairness_meter"), METER_AT_FIRST) == "on"

    @fairness_meter.setter
    def fairness_meter(self, on: bool) -> None:
        self._settings.setValue("fairness_meter", "on" if on else "off")

    @property
    def pace(self) -> PaceId:
        """How fast games are shown."""
        return _one_of(PACES, self._settings.value("pace"), PACE_AT_FIRST)

    @pace.setter
    def pace(self, pace: PaceId) -> None:
        self._settings.setValue("pace", pace)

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
        self.club_catalog.refresh()

    @property
    def printing(self) -> Options:
        """How the user's printer is set up. A pack starts in the window's language and unit."""
        options = Options()
        with suppress(ValueError, TypeError, KeyError):
            stored = self._json("printing")
            pairs = {name: tuple(stored[name]) for name in ("card_size", "offset")}
            options = options._replace(**stored | pairs | {"paper": self.paper or options.paper}).checked()
        return options._replace(language=self.language, unit=self.unit, calibration=False, print_shop=False)

    @printing.setter
    def printing(self, options: Options) -> None:
        """All but the paper, which is kept only once it is picked."""
        self._settings.setValue("printing", json.dumps(options._asdict() | {"paper": self.paper}))

    @property
    def paper(self) -> Paper | None:
        """None until the user picks one."""
        stored = self._json("printing")
        return _one_of(PAPER_SIZES, stored.get("paper"), None) if isinstance(stored, dict) else None

    @paper.setter
    def paper(self, paper: Paper) -> None:
        self._settings.setValue("printing", json.dumps(self.printing._asdict() | {"paper": paper}))

    @property
    def belongings(self) -> frozenset[str] | None:
        """What the user has no need to print. None until they have been asked."""
        stored = self._json("belongings")
        return frozenset(name for name in stored if isinstance(name, str)) if isinstance(stored, list) else None

    @belongings.setter
    def belongings(self, owned: frozenset[str]) -> None:
        self._settings.setValue("belongings", json.dumps(sorted(owned)))

    def remember(self, path: Path) -> None:
        """Puts it first among the recent files."""
        paths = dict.fromkeys([path.resolve(), *self.recent])
        self._settings.setValue("recent", [str(path) for path in paths][:RECENT_FILES])


def _one_of(options: Iterable[T], wanted: object, default: T) -> T:
    return next((option for option in options if option == wanted), default)
