"""The part of Home that offers the games in progress."""

import time
from functools import partial

from PySide6.QtCore import QDateTime, QLocale, Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from hulldown_app.dialogs.questions import confirm
from hulldown_app.games.kept_games import MOST_GAMES, GameNote
from hulldown_app.widgets.controls import STRETCH, Placeholder, TileButton, button, column, label, row
from hulldown_app.widgets.language import tr, words
from hulldown_core.text import msg

COLUMNS = 3


class ContinueList(Placeholder):
    """One row of the latest games, which opens out to all of them. It is hidden while there are none."""

    chosen = Signal(str)  # a key
    forgotten = Signal(list)  # keys

    def __init__(self) -> None:
        super().__init__()
        self._notes: dict[str, GameNote] = {}
        self._all_shown = False
        self.hide()

    def display(self, notes: dict[str, GameNote]) -> None:
        if notes != self._notes:
            self._notes = notes
            self._lay_out()

    def _lay_out(self) -> None:
        keys = list(self._notes)
        shown = keys if self._all_shown else keys[:COLUMNS]
        grid = QGridLayout()
        grid.setSpacing(8)
        for index, key in enumerate(shown):
            grid.addWidget(self._tile(key), *divmod(index, COLUMNS))
        for index in range(COLUMNS):
            grid.setColumnStretch(index, 1)
        self.hold(column(self._heading(), grid, spacing=4))
        self.setVisible(bool(keys))

    def _heading(self) -> QLayout:
        count = len(self._notes)
        limit = label(tr("The latest {n} unfinished games are kept.", n=MOST_GAMES), "muted")
        heading = row(label(tr("Continue"), "title"), limit, STRETCH)
        if count > COLUMNS:
            text = tr("Show fewer") if self._all_shown else tr("Show all {n}", n=count)
            heading.addWidget(button(text, self._toggle, "quiet"))
        heading.addWidget(button(tr("Clear the list…"), partial(self._forget, list(self._notes)), "quiet"))
        return heading

    def _tile(self, key: str) -> QWidget:
        note = self._notes[key]
        name = words(note.name) or tr("Untitled")
        text = column(label(name, "strong", wrap=True), label(_summary(note), "muted", wrap=True), STRETCH, spacing=2)
        face = row(text, margin=8, grow=0)
        tile = TileButton(tr("Continue {name}", name=name), face, partial(self.chosen.emit, key))
        # Added afterwards, since a tile takes the clicks on all that its face starts with.
        face.addLayout(column(button("✕", partial(self._forget, [key]), "quiet", tr("Forget this game")), STRETCH))
        return tile

    def _toggle(self) -> None:
        self._all_shown = not self._all_shown
        self._lay_out()

    def _forget(self, keys: list[str]) -> None:
        question = tr("Forget {n} unfinished {n:game|games}?", n=len(keys))
        if confirm(self, question, tr("This cannot be undone. Games that you saved as files are not touched.")):
            self.forgotten.emit(keys)


def _summary(note: GameNote) -> str:
    turn = msg("Round {n}", n=note.turn) if note.in_rounds else msg("Turn {n}", n=note.turn)
    stage = turn if note.turn else msg("Set-up")
    seconds = min(max(note.kept_at, 0), time.time())  # whatever the clock or the note may say
    kept_at = QDateTime.fromSecsSinceEpoch(int(seconds))
    when = QLocale().toString(kept_at, "d MMM, HH:mm")
    lines = [tr("{a} · {b}", a=stage, b=when)]
    if note.pairing:
        players = msg("{parts:,}", parts=list(note.players))
        lines.insert(0, tr("{a} · {b}", a=note.campaign or msg("Campaign"), b=players))
    return "\n".join(lines)
