"""The window speaks the language of Qt's default locale, so that its numbers and Qt's own dialogs agree with it."""

from collections.abc import Iterable
from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from hulldown_core.text import Language, Text, Unit, msg, render


@cache
def language() -> Language:
    """Remembered until `speak`, since every text asks, and Qt takes as long to say as the text does to render."""
    return "es" if QLocale().language() == QLocale.Language.Spanish else "en"


def unit() -> Unit:
    application = QCoreApplication.instance()
    return "in" if application and application.property("unit") == "in" else "cm"


def speak(chosen: Language, lengths: Unit) -> None:
    """Sets the language and the unit of length for every widget made afterwards."""
    QLocale.setDefault(QLocale(chosen))
    language.cache_clear()
    application = QCoreApplication.instance()
    assert application is not None
    application.setProperty("unit", lengths)
    translator = application.findChild(QTranslator, "qt") or QTranslator(application)
    translator.setObjectName("qt")
    application.removeTranslator(translator)
    if translator.load(f"qtbase_{chosen}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        application.installTranslator(translator)


def words(text: Text) -> str:
    """A message or a name, in the window's language and unit."""
    return render(text, language(), unit())


def tr(template: str, /, **values: object) -> str:
    """Translates a template and fills it in."""
    return words(msg(template, **values))


def bullets(lines: Iterable[Text]) -> str:
    return "\n".join(f"• {words(line)}" for line in lines)
