"""The menu bar."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from hulldown_app import __version__
from hulldown_app.dialogs.questions import tell
from hulldown_app.preferences import ViewSetting
from hulldown_app.widgets.language import tr, words
from hulldown_app.window import drop_and_paste
from hulldown_app.window.workspace import Workspace
from hulldown_core.documents import Campaign, Design
from hulldown_core.documents.blank import blank_campaign, blank_flick, blank_platoon, blank_skirmish
from hulldown_core.games import GAMES
from hulldown_core.text import LANGUAGES

if TYPE_CHECKING:
    from hulldown_app.window.main import MainWindow

Value = TypeVar("Value", bound=str)
StandardKey: TypeAlias = QKeySequence.StandardKey
SEPARATOR = None


class MenuItem(NamedTuple):
    """One line of a menu."""

    text: str
    action: Callable[[], object]
    keys: StandardKey | str = ""
    needs_file: bool = False
    ticked: bool = False


Menu: TypeAlias = list[MenuItem | None]


def fill_menus(window: "MainWindow") -> list[QAction]:
    """Returns the actions that need an open file."""
    menus: dict[str, Menu] = {
        tr("&File"): _file_menu(window),
        tr("&Edit"): _edit_menu(window),
        tr("&View"): _view_menu(window),
        tr("&Tools"): [
            MenuItem(tr("Odds calculator…"), window.calculate_odds),
            MenuItem(tr("Club profile…"), window.edit_club),
            MenuItem(tr("Club catalog"), window.open_club_catalog),
        ],
        tr("&Help"): [
            MenuItem(tr("Manual"), window.open_manual, "F1"),
            MenuItem(tr("Step by step: a tank of your own"), partial(window.open_manual, "first-tank")),
            MenuItem(tr("Step by step: a campaign"), partial(window.open_manual, "first-campaign")),
            MenuItem(tr("Step by step: a club's campaign"), partial(window.open_manual, "club")),
            SEPARATOR,
            MenuItem(tr("About Hulldown"), lambda: _about(window)),
        ],
    }
    bar = QMenuBar()
    file_actions: list[QAction] = []
    for title, items in menus.items():
        menu = bar.addMenu(title)
        for item in items:
            if item is SEPARATOR:
                menu.addSeparator()
                continue
            action = _add_action(menu, item)
            if item.needs_file:
                file_actions.append(action)
    window.setMenuBar(bar)
    return file_actions


def _file_menu(window: "MainWindow") -> Menu:
    def new(blank: Callable[[], Design | Campaign]) -> Callable[[], None]:
        return lambda: window.open_new(blank())

    return [
        MenuItem(tr("New platoon"), new(blank_platoon), StandardKey.New),
        MenuItem(tr("New skirmish mission"), new(blank_skirmish)),
        MenuItem(tr("New flick mission"), new(blank_flick)),
        MenuItem(tr("New skirmish campaign"), new(partial(blank_campaign, "skirmish"))),
        MenuItem(tr("New flick campaign"), new(partial(blank_campaign, "flick"))),
        MenuItem(tr("New catalog"), window.open_new_catalog),
        MenuItem(tr("Open a file…"), window.browse, StandardKey.Open),
        MenuItem(tr("Import…"), window.open_importer, "Ctrl+I"),
        SEPARATOR,
        _for_file(window, tr("Save"), window.saver.save, StandardKey.Save),
        _for_file(window, tr("Save as…"), partial(window.saver.save, elsewhere=True), "Ctrl+Shift+S"),
        _for_file(window, tr("Export PDF…"), lambda workspace: workspace.go("print"), StandardKey.Print),
        _for_file(window, tr("Share for phones, or as text, picture or CSV…"), Workspace.share, "Ctrl+E"),
        SEPARATOR,
        _for_file(window, tr("Close"), lambda _: window.close_tab(window.tabs.currentIndex()), "Ctrl+W"),
        MenuItem(tr("Quit"), window.close, "Ctrl+Q"),
    ]


def _edit_menu(window: "MainWindow") -> Menu:
    copy_text = partial(drop_and_paste.copy_list, markdown=False)
    copy_markdown = partial(drop_and_paste.copy_list, markdown=True)
    return [
        _for_file(window, tr("Undo"), Workspace.undo, StandardKey.Undo),
        _for_file(window, tr("Redo"), Workspace.redo, StandardKey.Redo),
        SEPARATOR,
        _for_file(window, tr("Copy the list as text"), copy_text, "Ctrl+Shift+C"),
        _for_file(window, tr("Copy the list as Markdown"), copy_markdown),
        MenuItem(tr("Paste a list…"), window.paste, "Ctrl+Shift+V"),
    ]


def _view_menu(window: "MainWindow") -> Menu:
    preferences = window.preferences
    themes = {"system": tr("The system's theme"), "light": tr("Light"), "dark": tr("Dark")}
    units = {"cm": tr("Centimetres"), "in": tr("Inches")}
    return [
        _for_file(window, tr("Edit"), lambda workspace: workspace.go("edit"), "Ctrl+1"),
        _for_file(window, tr("Play"), lambda workspace: workspace.go("play"), "Ctrl+2"),
        _for_file(window, tr("Balance"), lambda workspace: workspace.go("lab"), "Ctrl+3"),
        _for_file(window, tr("Print"), lambda workspace: workspace.go("print"), "Ctrl+4"),
        SEPARATOR,
        *_choices(window, "language", preferences.language, LANGUAGES),
        SEPARATOR,
        *_choices(window, "theme", preferences.theme, themes),
        SEPARATOR,
        *_choices(window, "unit", preferences.unit, units),
    ]


def _for_file(
    window: "MainWindow", text: str, action: Callable[[Workspace], object], keys: StandardKey | str = ""
) -> MenuItem:
    """An item that acts on whichever workspace is on show."""
    return MenuItem(text, lambda: window.workspace and action(window.workspace), keys, needs_file=True)


def _choices(window: "MainWindow", setting: ViewSetting, current: str, names: Mapping[Value, str]) -> list[MenuItem]:
    return [
        MenuItem(name, partial(window.prefer, setting, value), ticked=value == current) for value, name in names.items()
    ]


def _add_action(menu: QMenu, item: MenuItem) -> QAction:
    action = menu.addAction(item.text, item.action)
    if isinstance(item.keys, str):
        action.setShortcuts([QKeySequence(item.keys)])
    else:
        action.setShortcuts(QKeySequence.keyBindings(item.keys))
    action.setCheckable(item.ticked)
    action.setChecked(item.ticked)
    return action


def _about(parent: QWidget) -> None:
    lines = [tr("A workshop for two tabletop tank games.")]
    lines += [words(game.credit) for game in GAMES.values()]
    tell(parent, f"Hulldown {__version__}", "\n\n".join(lines))
