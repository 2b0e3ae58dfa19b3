"""The menu bar."""

from collections.abc import Callable, Mapping
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING, Any, NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar, QWidget

from hulldown_app.dialogs.questions import tell
from hulldown_app.widgets.language import tr, words
from hulldown_app.window import drop_and_paste
from hulldown_app.window.workspace import Workspace
from hulldown_core.documents import Campaign, Design
from hulldown_core.documents.blank import blank_campaign, blank_flick, blank_platoon, blank_skirmish
from hulldown_core.games import FLICK, SKIRMISH
from hulldown_core.text import LANGUAGES

if TYPE_CHECKING:
    from hulldown_app.window.main import MainWindow

SEPARATOR = None


class MenuItem(NamedTuple):
    text: str
    action: Callable[[], object]
    keys: QKeySequence.StandardKey | str = ""
    needs_file: bool = False
    ticked: bool = False


def fill_menus(window: "MainWindow") -> list[QAction]:
    """Returns the actions that need an open file."""

    def new(blank: Callable[[], Design | Campaign]) -> Callable[[], None]:
        return lambda: window.start(blank())

    def with_file(text: str, action: Callable[[Workspace], object], keys: QKeySequence.StandardKey | str) -> MenuItem:
        return MenuItem(text, lambda: window.workspace and action(window.workspace), keys, needs_file=True)

    def choices(setting: str, names: Mapping[Any, str]) -> list[MenuItem]:
        now = getattr(window.preferences, setting)
        return [
            MenuItem(name, partial(window.prefer, setting, value), ticked=value == now) for value, name in names.items()
        ]

    key = QKeySequence.StandardKey
    menus: dict[str, list[MenuItem | None]] = {
        tr("&File"): [
            MenuItem(tr("New platoon"), new(blank_platoon), key.New),
            MenuItem(tr("New skirmish mission"), new(blank_skirmish)),
            MenuItem(tr("New flick mission"), new(blank_flick)),
            MenuItem(tr("New skirmish campaign"), new(partial(blank_campaign, "skirmish"))),
            MenuItem(tr("New flick campaign"), new(partial(blank_campaign, "flick"))),
            MenuItem(tr("New catalog"), window.start_catalog),
            MenuItem(tr("Open a file…"), window.browse, key.Open),
            MenuItem(tr("Import…"), window.bring_in, "Ctrl+I"),
            SEPARATOR,
            with_file(tr("Save"), window.save, key.Save),
            with_file(tr("Save as…"), lambda workspace: window.save(workspace, elsewhere=True), "Ctrl+Shift+S"),
            with_file(tr("Export PDF…"), lambda workspace: workspace.go("print"), key.Print),
            with_file(tr("Share as text, picture or CSV…"), Workspace.share, "Ctrl+E"),
            SEPARATOR,
            with_file(tr("Close"), lambda _: window.close_tab(window.tabs.currentIndex()), "Ctrl+W"),
            MenuItem(tr("Quit"), window.close, "Ctrl+Q"),
        ],
        tr("&Edit"): [
            with_file(tr("Undo"), Workspace.undo, key.Undo),
            with_file(tr("Redo"), Workspace.redo, key.Redo),
            SEPARATOR,
            with_file(tr("Copy the list as text"), partial(drop_and_paste.copy_list, markdown=False), "Ctrl+Shift+C"),
            with_file(tr("Copy the list as Markdown"), partial(drop_and_paste.copy_list, markdown=True), ""),
            MenuItem(tr("Paste a list…"), window.paste, "Ctrl+Shift+V"),
        ],
        tr("&View"): [
            with_file(tr("Edit"), lambda workspace: workspace.go("edit"), "Ctrl+1"),
            with_file(tr("Play"), lambda workspace: workspace.go("play"), "Ctrl+2"),
            with_file(tr("Balance"), lambda workspace: workspace.go("lab"), "Ctrl+3"),
            with_file(tr("Print"), lambda workspace: workspace.go("print"), "Ctrl+4"),
            SEPARATOR,
            *choices("language", LANGUAGES),
            SEPARATOR,
            *choices("theme", {"system": tr("The system's theme"), "light": tr("Light"), "dark": tr("Dark")}),
            SEPARATOR,
            *choices("unit", {"cm": tr("Centimetres"), "in": tr("Inches")}),
        ],
        tr("&Tools"): [
            MenuItem(tr("Odds calculator…"), window.calculate_odds),
            MenuItem(tr("Club profile…"), window.edit_club),
        ],
        tr("&Help"): [
            MenuItem(tr("Manual"), window.open_manual, "F1"),
            MenuItem(tr("About Hulldown"), lambda: _about(window)),
        ],
    }
    bar = QMenuBar()
    needy = [action for title, items in menus.items() for action in _add_menu(bar, title, items)]
    window.setMenuBar(bar)
    return needy


def _add_menu(bar: QMenuBar, title: str, items: list[MenuItem | None]) -> list[QAction]:
    menu = bar.addMenu(title)
    needy: list[QAction] = []
    for item in items:
        if item is SEPARATOR:
            menu.addSeparator()
            continue
        action = menu.addAction(item.text, item.action)
        action.setShortcuts(
            [QKeySequence(item.keys)] if isinstance(item.keys, str) else QKeySequence.keyBindings(item.keys)
        )
        action.setCheckable(item.ticked)
        action.setChecked(item.ticked)
        if item.needs_file:
            needy.append(action)
    return needy


def _about(parent: QWidget) -> None:
    lines = [tr("A workshop for two tabletop tank games."), words(SKIRMISH.credit), words(FLICK.credit)]
    tell(parent, f"Hulldown {version('hulldown')}", "\n\n".join(lines))
