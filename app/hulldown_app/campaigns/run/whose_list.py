"""Telling which player a pasted list is for."""

from collections.abc import Sequence
from typing import TypeVar

from PySide6.QtWidgets import QDialog, QWidget

from hulldown_app.widgets.controls import column, dialog_buttons, label
from hulldown_app.widgets.fields import ChoiceField
from hulldown_app.widgets.language import tr
from hulldown_core.campaign.brought_lists import is_list_of
from hulldown_core.campaign.run_state import RunState
from hulldown_core.documents.platoon import Platoon
from hulldown_core.text import Text

Owner = TypeVar("Owner")


def ask_whose(parent: QWidget, candidates: Sequence[tuple[Owner, Text]]) -> Owner | None:
    """It asks only if there is a choice."""
    if len(candidates) <= 1:
        return candidates[0][0] if candidates else None
    dialog = QDialog(parent)
    dialog.setWindowTitle(tr("Player"))
    player = ChoiceField(candidates, lambda _: None)
    player.setAccessibleName(tr("Player"))
    player.setMinimumWidth(280)
    dialog.setLayout(column(label(tr("Whose list is this?"), "title"), player, dialog_buttons(dialog), margin=14))
    owner = player.chosen if dialog.exec() else None
    dialog.deleteLater()
    return owner


def ask_whose_refit(parent: QWidget, run: RunState, listed: Platoon) -> str | None:
    """Among the players that it names, or else among all, with those of its nation first."""
    rosters = [roster for roster in run.rosters.values() if not roster.player.has_left(run.round)]
    rosters.sort(key=lambda roster: run.fielded(roster).nation != listed.nation)
    named = [roster for roster in rosters if is_list_of(roster.player.name, listed)]
    return ask_whose(parent, [(roster.player.id, roster.player.name) for roster in named or rosters])
