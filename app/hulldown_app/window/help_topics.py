"""Which place in the manual tells of what is in view, and F1 in dialogs."""

from functools import cache, partial
from typing import Final, NamedTuple

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QDialog, QWidget


class Topic(NamedTuple):
    """A page, and a heading's anchor in each language that the page may be in; with none, its top."""

    page: str
    anchors: tuple[str, ...] = ()


_SIDES: Final = Topic("missions", ("sides-rules-and-victory", "bandos-reglas-y-victoria"))
_SKIRMISH: Final = Topic("sandbox", ("the-skirmish-game", "el-juego-de-escaramuzas"))
_CATALOGS: Final = Topic("platoons", ("catalogs-and-the-club-profile", "catálogos-y-perfil-del-club"))
_PAIRING: Final = Topic("club", ("who-plays-whom", "quién-juega-contra-quién"))
_RUNNING: Final = Topic("missions", ("running-one", "jugarla"))

# By the name of a widget's class, since most have not been imported. One that can lie inside another comes before it.
TOPICS: Final = {
    "ImportDialog": Topic("sharing"),
    "ExportDialog": Topic("sharing"),
    "MessagesDialog": Topic("phones", ("refits-and-results", "reorganizaciones-y-resultados")),
    "EntryDialog": Topic("platoons", ("your-own-tanks-and-cards", "tus-propios-tanques-y-cartas")),
    "PlayersDialog": _PAIRING,
    "TablesDialog": _PAIRING,
    "RestrictionsDialog": Topic("platoons", ("restrictions", "restricciones")),
    "TerrainDialog": Topic("missions", ("your-own-terrain", "tu-propio-terreno")),
    "FrictionDialog": Topic("flick", ("physics-and-hands", "física-y-pulso")),
    "PrintJobDialog": Topic("printing", ("on-a-printer", "en-la-impresora")),
    "CropDialog": Topic("printing", ("photos", "fotos")),
    "ClubProfileDialog": _CATALOGS,
    "Calculator": _SKIRMISH,
    "SkirmishSandbox": _SKIRMISH,
    "FlickSandbox": Topic("sandbox", ("the-flick-game", "el-juego-de-puntería")),
    "PlayPage": Topic("sandbox"),
    "MissionLab": Topic("sandbox", ("the-balance-lab", "el-laboratorio-de-equilibrio")),
    "CampaignLab": Topic("sandbox", ("a-campaigns-balance", "el-equilibrio-de-una-campaña")),
    "PlatoonLab": Topic("platoons", ("how-strong-is-it", "es-fuerte")),
    "PrintPage": Topic("printing"),
    "RunPage": _RUNNING,
    "SidePage": _SIDES,
    "RulesPage": _SIDES,
    "TableEditor": Topic("missions", ("tables", "mesas")),
    "DesignPage": Topic("missions", ("designing-one", "diseñarla")),
    "CatalogEditor": _CATALOGS,
    "PlatoonBuilder": Topic("platoons"),
}


def topic_in_view(window: QWidget) -> Topic:
    """A dialog with no topic of its own has that of the window behind it."""
    shown = [child for child in window.findChildren(QWidget) if child.isVisible() and child.window() is window]
    classes = {kind.__name__ for widget in (window, *shown) for kind in type(widget).__mro__}
    for name, topic in TOPICS.items():
        if name in classes:
            return topic
    behind = window.parentWidget()
    return topic_in_view(behind.window()) if behind else Topic("start")


def open_manual(window: QWidget, page: str = "") -> None:
    """By default, at what is in view. A window has one manual, however often it is asked for."""
    from hulldown_app.dialogs.manual import Manual

    if isinstance(window, Manual):
        return
    topic = Topic(page) if page else topic_in_view(window)
    for old in window.findChildren(Manual):
        old.close()
    manual = Manual(window)
    manual.show()
    manual.turn_to(topic.page, topic.anchors)


@cache
def answer_f1_in_dialogs() -> None:
    """The menu's shortcut does not reach them. Once for the application, however often it is called."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    application.focusChanged.connect(_give_f1)


def _give_f1(_: QWidget | None, focused: QWidget | None) -> None:
    dialog = focused and focused.window()
    if isinstance(dialog, QDialog) and not dialog.property("answers_f1"):
        dialog.setProperty("answers_f1", True)
        QShortcut(QKeySequence("F1"), dialog).activated.connect(partial(open_manual, dialog))
