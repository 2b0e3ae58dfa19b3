"""The cards down the middle of the run page: the round, its tables, and all that has been entered."""

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from hulldown_app.widgets.controls import STRETCH, button, column, frame, label, row, show_text
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.rows import Rows
from hulldown_core.campaign import wording
from hulldown_core.campaign.history import History, HistoryStep
from hulldown_core.documents.run import GameResult, Refit


class RunActions(NamedTuple):
    """What the user can ask of a run. A table is told by its players, and an entry by its place in the run."""

    enter_result: Callable[[tuple[str, ...]], None]
    play: Callable[[tuple[str, ...]], None]
    has_battle: Callable[[tuple[str, ...]], bool]
    refit: Callable[[str], object]
    print_pack: Callable[[], None]
    close_round: Callable[[], None]
    edit_players: Callable[[], None]
    start_again: Callable[[], None]
    correct: Callable[[int], None]
    remove: Callable[[int], None]


class RoundHeading(QFrame):
    """Where the run stands, and what is read aloud there."""

    def __init__(self) -> None:
        super().__init__()
        self._title = label(role="title", wrap=True)
        self._story = Rows(lambda _: label(wrap=True))
        self._trouble = label(role="error", wrap=True)
        lines = column(self._title, self._story, self._trouble)
        lines.setContentsMargins(0, 0, 0, 4)
        self.setLayout(lines)

    def display(self, past: History) -> None:
        now = past.now
        self._title.setText(words(wording.whereabouts(now)))
        for paragraph, story in self._story.paired_with(now.story):
            paragraph.setText(words(story))
        if now.place is None:
            show_text(self._trouble, tr("Go back to Edit to mend that."))
        elif now.mission and not now.tables:
            show_text(self._trouble, tr("This mission has no side for any of the players."))
        else:
            show_text(self._trouble, "")


class TableCard(QFrame):
    """A game that is still to be played in this round."""

    def __init__(self, place: int, actions: RunActions) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._place = place
        self._players: tuple[str, ...] = ()
        self._title = label(role="strong", wrap=True)
        enter = button(tr("Enter the result…"), lambda: actions.enter_result(self._players), "primary")
        self._has_battle = actions.has_battle
        self._play = button(tr("Play in the sandbox"), lambda: actions.play(self._players))
        self._continue = button(tr("Continue the battle"), lambda: actions.play(self._players))
        self.setLayout(column(self._title, row(enter, self._play, self._continue, STRETCH), margin=10))

    def display(self, past: History, pairings: list[tuple[str, ...]]) -> None:
        self._players = pairings[self._place]
        names = [words(wording.player_name(past.now, player)) for player in self._players]
        self._title.setText(tr(" against ").join(names))
        has_battle = self._has_battle(self._players)
        self._play.setVisible(not has_battle)
        self._continue.setVisible(has_battle)


class HistoryHeading(QFrame):
    """What can be done to the round as a whole, and then to the run."""

    def __init__(self, actions: RunActions) -> None:
        super().__init__()
        tip = tr("The results so far choose the branch.")
        self._close = button(tr("Close the round early"), actions.close_round, tip=tip)
        round_buttons = row(button(tr("Print tonight's pack"), actions.print_pack), self._close, STRETCH)
        round_buttons.setContentsMargins(0, 4, 0, 0)
        self._round_buttons = frame(round_buttons)
        head = row(
            label(tr("History"), "title"),
            STRETCH,
            button(tr("Players…"), actions.edit_players, "quiet"),
            button(tr("Start again…"), actions.start_again, "quiet"),
        )
        head.setContentsMargins(0, 14, 0, 0)
        self._note = label(tr("Results and refits will be listed here."), "muted", wrap=True)
        self.setLayout(column(self._round_buttons, head, self._note, spacing=4))

    def display(self, past: History) -> None:
        self._round_buttons.setVisible(past.now.mission is not None)
        self._close.setVisible(bool(past.now.results))
        self._note.setVisible(not past.steps)


class EntryCard(QFrame):
    """One result, refit or early close, and why it was set aside if it was."""

    def __init__(self, index: int, actions: RunActions) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._index = index
        self._text = label(wrap=True)
        self._correct = button(tr("Correct…"), lambda: actions.correct(index), "quiet")
        remove = button("✕", lambda: actions.remove(index), "quiet", tr("Remove"))
        self._objection = label(role="error", wrap=True)
        line = row(self._text, self._correct, remove, spacing=2, grow=0)
        self.setLayout(column(line, self._objection, margin=6, spacing=2))

    def display(self, past: History) -> None:
        step = past.steps[self._index]
        self._text.setText(words(wording.entry_words(step)))
        self._correct.setVisible(_can_be_corrected(step))
        show_text(self._objection, tr("Set aside. {reason}", reason=step.objection) if step.objection else "")


def _can_be_corrected(step: HistoryStep) -> bool:
    """Whether its mission and players fit the run as it then stood."""
    entry = step.entry
    before = step.before
    if before.mission is None:
        return False
    if isinstance(entry, Refit):
        return entry.player in before.rosters
    if isinstance(entry, GameResult) and entry.mission == before.mission.id:
        present = set(chain.from_iterable(before.players_by_faction().values()))
        return all(seat.player in present for seat in entry.seats)
    return False
