"""Menus from plain lists."""

from collections.abc import Callable
from importlib.metadata import version
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenuBar, QWidget

from hulldown_app.dialogs.asking import tell
from hulldown_app.look.language import tr, words
from hulldown_core.flick import missions as flick
from hulldown_core.skirmish import missions as skirmish

SEPARATOR = None


class Item(NamedTuple):
    text: str
    action: Callable[[], object]
    keys: QKeySequence.StandardKey | str = ""
    needs_file: bool = False
    ticked: bool = False


def add_menu(bar: QMenuBar, title: str, items: list[Item | None]) -> list[QAction]:
    """Returns the actions that need an open file."""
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


def about(parent: QWidget) -> None:
    lines = [tr("A workshop for two tabletop tank games."), words(skirmish.CREDIT), words(flick.CREDIT)]
    tell(parent, f"Hulldown {version('hulldown')}", "\n\n".join(lines))
