"""Accepting a warning that pieces are close together, and taking that back."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from hulldown_app.editors.table.editor import TableEditor
from hulldown_app.widgets.controls import button, literal, relabel, row
from hulldown_app.widgets.language import tr
from hulldown_core.checks import Issue
from hulldown_core.documents import SkirmishScenario
from hulldown_core.documents.skirmish import Terrain


class SpacingButtons(QWidget):
    """Under the list of issues, while it has such a warning or one has been accepted."""

    def __init__(self, table: TableEditor[SkirmishScenario]) -> None:
        super().__init__()
        self._table = table
        self._issues = table.issues
        tip = tr("It is meant: do not warn about this piece's spacing again.")
        self._accept = button(tr("Accept the spacing"), self._accept_current, tip=tip)
        self.accepted = QPushButton()
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self.accepted.setMenu(self._menu)
        self.setLayout(row(self._accept, self.accepted, spacing=4))
        self._issues.add_footer(self)
        self._issues.list.currentRowChanged.connect(self._show_buttons)
        table.shown.connect(self._refresh)
        self.hide()

    def _warnings(self) -> list[Issue]:
        return [issue for issue in self._issues.issues if issue.code == "terrain-too-close"]

    def _accepted_pieces(self) -> list[Terrain]:
        return [piece for piece in self._table.scenario.terrain if piece.spacing_accepted]

    def _refresh(self) -> None:
        """The button acts on the highlighted warning: one about the selection, if there is any."""
        selection = set(self._table.select_tool.selection)
        warnings = self._warnings()
        warnings = [warning for warning in warnings if selection.intersection(warning.culprits)] or warnings
        current = self._issues.current
        is_chosen = current is not None and self._issues.list.hasFocus()
        if warnings and current not in warnings and not is_chosen:
            self._issues.list.setCurrentRow(self._issues.issues.index(warnings[0]))
        self._show_buttons()

    def _show_buttons(self) -> None:
        warnings, accepted = self._warnings(), self._accepted_pieces()
        self._accept.setVisible(bool(warnings))
        self._accept.setEnabled(self._issues.current in warnings)
        self.accepted.setVisible(bool(accepted))
        relabel(self.accepted, tr("Accepted: {n}", n=len(accepted)))
        self.setVisible(bool(warnings or accepted))

    def _accept_current(self) -> None:
        """Of two pieces, the one with fewer warnings, so that as few others as can be fall silent with it."""
        warning = self._issues.current
        if warning and warning in self._warnings():
            counts = Counter(culprit for issue in self._warnings() for culprit in issue.culprits)
            self._set(tr("Accept the spacing"), {min(warning.culprits, key=counts.__getitem__)}, accepted=True)

    def _fill_menu(self) -> None:
        self._menu.clear()
        pieces = self._accepted_pieces()
        for piece in pieces:
            text = tr("Warn again about {name}", name=piece.label)
            self._menu.addAction(literal(text), partial(self._set, text, {piece.id}, accepted=False))
        if len(pieces) > 1:
            text = tr("Warn again about all")
            self._menu.addAction(text, partial(self._set, text, {piece.id for piece in pieces}, accepted=False))

    def _set(self, what: str, ids: set[str], accepted: bool) -> None:
        pieces = self._table.scenario.terrain
        self._table.change(
            what, terrain=[piece.changed(spacing_accepted=accepted) if piece.id in ids else piece for piece in pieces]
        )
