"""What is done to a game as a whole: stepping through it, starting again, saving, and its options."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from hulldown_app.games.live_game import LiveGame, new_seed
from hulldown_app.widgets.controls import STRETCH, button, column, frame, label, relabel, row, tooltip
from hulldown_app.widgets.fields import NumberField, switch
from hulldown_app.widgets.language import tr
from hulldown_app.widgets.pace import PaceField
from hulldown_core.match import TIME_UP, Answer, End

MAX_SEED = 2**31 - 1
STEP_WIDTH = 26  # pixels


class StepButtons(QWidget):
    """Back and forward through the game, and how fast it is shown."""

    def __init__(self, game: LiveGame) -> None:
        super().__init__()
        self._game = game
        self._first = _step_button("⇤", game.rewind, tr("Back to the start"))
        self.back = _step_button("←", game.back, tr("Step back"))
        self.forward = _step_button("→", game.forward, tr("Step forward"))
        self._last = _step_button("⇥", game.go_to_latest, tr("On to the latest move"))
        self.setLayout(row(self._first, self.back, self.forward, self._last, STRETCH, PaceField(), spacing=2))

    def refresh(self) -> None:
        game = self._game
        can_go_back = game.record.earlier(game.stops_at) is not None
        self._first.setEnabled(can_go_back)
        self.back.setEnabled(can_go_back)
        self.forward.setEnabled(not game.at_latest)
        self._last.setEnabled(not game.at_latest)


def _step_button(symbol: str, action: Callable[[], object], tip: str) -> QPushButton:
    step = button(symbol, action, tip=tip)
    step.setStyleSheet("padding: 4px 0")
    step.setFixedWidth(STEP_WIDTH)
    return step


class GameControls(QWidget):
    """New game and Save, with all that few games need folded away behind More."""

    def __init__(self, game: LiveGame, answer: Callable[[Answer], object]) -> None:
        super().__init__()
        self._game = game
        self.seed = NumberField(0, MAX_SEED, self._reseed)
        self.seed.setAccessibleName(tr("Seed"))
        self.seed.setToolTip(tooltip(tr("The same seed and the same choices give the same dice.")))
        self.typed_dice = switch(tr("Type real dice"), lambda _: self._apply_options(), game.typed_dice)
        self.ask_routine = switch(tr("Ask every choice"), lambda _: self._apply_options(), game.ask_routine)
        self.ask_routine.setToolTip(
            tooltip(tr("Otherwise routine choices, such as which dice cancel which, take their default."))
        )
        self.time_up = button(
            tr("Time is up"), partial(answer, TIME_UP), tip=tr("The turn or round under way becomes the last.")
        )
        self.extras = column(spacing=6)  # a game's own
        new_game = button(tr("New game"), lambda: game.restart(game.source, new_seed()))
        save = button(tr("Save game…"), lambda: game.save_wanted.emit(game))
        self.more = button("", lambda: self.unfold(self.drawer.isHidden()), "quiet")
        self.more.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        switches = row(self.typed_dice, self.ask_routine)
        seed = row(label(tr("Seed"), "muted"), self.seed, self.time_up, grow=1)
        self.drawer = frame(column(self.extras, switches, seed, margin=8, spacing=6), "card")
        self.setLayout(column(row(new_game, save, STRETCH, self.more, spacing=4), self.drawer, spacing=4))
        self.unfold(False)

    def unfold(self, unfolded: bool) -> None:
        self.drawer.setVisible(unfolded)
        relabel(self.more, f"{'▾' if unfolded else '▸'} {tr('More')}")

    def refresh(self) -> None:
        game = self._game
        self.more.setVisible(game.tutor is None)
        self.seed.display(game.record.seed)
        self.time_up.setEnabled(not (game.record.state.time_is_up or isinstance(game.prompt, End)))

    def _reseed(self, seed: float) -> None:
        """It changes the dice still to come, and none that were rolled; a game not yet begun starts afresh."""
        if self._game.begun:
            self._game.record.seed = int(seed)
        else:
            self._game.restart(self._game.scenario, int(seed))

    def _apply_options(self) -> None:
        self._game.set_options(self.typed_dice.isChecked(), self.ask_routine.isChecked())
