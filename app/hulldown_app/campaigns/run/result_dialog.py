"""Entering or correcting a result, with an account of what it will change."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QPushButton, QWidget

import hulldown_scenarios
from hulldown_app.campaigns.run.seat_form import SeatForm
from hulldown_app.dialogs.questions import ask_to_open, choose, tell_error
from hulldown_app.games.live_game import LiveGame
from hulldown_app.widgets.controls import (
    STRETCH,
    Placeholder,
    button,
    column,
    dialog_buttons,
    frame,
    label,
    restyle,
    row,
    scrolling,
    show_text,
)
from hulldown_app.widgets.language import bullets, tr, words
from hulldown_core.campaign import wording
from hulldown_core.campaign.battles import battle_of, battle_outcomes, result_of
from hulldown_core.campaign.history import History, history, spliced
from hulldown_core.campaign.kills import kill_queries
from hulldown_core.chat.changes import result_changes
from hulldown_core.documents import Campaign, SavedGame
from hulldown_core.documents.reader import FileError, load
from hulldown_core.documents.run import GameResult, Seat
from hulldown_core.text import Message, UserError, msg


class ResultDialog(QDialog):
    """Asks how one game ended. Once it is accepted, `campaign` has the result in its run."""

    def __init__(
        self, parent: QWidget, past: History, place: slice, players: tuple[str, ...], draft: GameResult | None
    ) -> None:
        """The result takes the place of that slice of the run's entries, which is empty for a new one."""
        super().__init__(parent)
        self._past = past
        self._place = place
        self._run = past.steps[place.start].before if place.start < len(past.steps) else past.now
        self.campaign: Campaign = past.now.campaign
        self.setWindowTitle(tr("Result"))
        self._outcome: str | None = None
        self._outcome_buttons: dict[str, QPushButton] = {}
        for outcome in battle_outcomes(self._run):
            name = words(wording.outcome_name(self.campaign, outcome))
            self._outcome_buttons[outcome] = button(name, partial(self._choose, outcome))
            self._outcome_buttons[outcome].setMinimumHeight(38)
        self._seats = Placeholder()
        self.consequences = label(wrap=True)
        self.queries = label(role="error", wrap=True)
        self._buttons = dialog_buttons(self)
        saved = button(tr("From a saved game…"), self._from_saved_game)
        body = column(self._seats, label(tr("What follows"), "heading"), self.consequences, STRETCH)
        title = label(words(wording.whereabouts(self._run)), "title", wrap=True)
        foot = row(saved, STRETCH, self._buttons)
        outcomes = row(*self._outcome_buttons.values())
        self.setLayout(
            column(title, outcomes, scrolling(frame(body)), self.queries, foot, margin=14, spacing=10, grow=2)
        )
        self.resize(820, 520)
        if draft:
            self._show(draft.seats, draft.outcome)
        else:
            self._show([Seat(player=player) for player in players], None)

    def _show(self, seats: Sequence[Seat], outcome: str | None) -> None:
        self.forms = [SeatForm(self._run, seat, self._recalculate) for seat in seats]
        self._seats.hold(row(*self.forms))
        self._choose(outcome if outcome in self._outcome_buttons else None)

    def _choose(self, outcome: str | None) -> None:
        self._outcome = outcome
        for name, choice in self._outcome_buttons.items():
            restyle(choice, "primary" if name == outcome else "")
        self._recalculate()

    def _recalculate(self) -> None:
        """Replays the run with the result as it stands, to show what follows from it."""
        self.queries.hide()
        if self._outcome is None:
            self._tell([msg("Choose how the game ended.")], acceptable=False)
            return
        run = self._run
        assert run.mission is not None
        seats = tuple(form.seat for form in self.forms)
        result = GameResult(type="result", round=run.round, mission=run.mission.id, outcome=self._outcome, seats=seats)
        self.campaign = spliced(self._past.now.campaign, self._place, result)
        future = history(self.campaign, hulldown_scenarios.catalog(), self._past)
        step = future.steps[self._place.start]
        if step.objection:
            self._tell([step.objection], acceptable=False)
        else:
            _, *for_each_player = result_changes(step, result)
            self._tell([*for_each_player, *wording.consequences(self._past, future)], acceptable=True)
            show_text(self.queries, "\n".join(map(words, kill_queries(run, result))))

    def accept(self) -> None:
        if not self.queries.isHidden():
            headline = tr("Are these kills right?")
            if choose(self, headline, self.queries.text(), [tr("Enter it anyway")]) is None:
                return
        super().accept()

    def _tell(self, lines: list[Message], acceptable: bool) -> None:
        self.consequences.setText(bullets(lines))
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(acceptable)

    def _from_saved_game(self) -> None:
        path = ask_to_open(self)
        if path is None:
            return
        try:
            saved = load(path)
            if not isinstance(saved, SavedGame):
                raise FileError(path, msg("this is not a saved game"))
            battle = battle_of(self._run, tuple(form.seat.player for form in self.forms))
            result = result_of(self._run, battle, LiveGame.resumed(saved).record.state)
        except UserError as error:
            tell_error(self, tr("The result could not be taken from it."), error.message)
        else:
            self._show(result.seats, result.outcome)
