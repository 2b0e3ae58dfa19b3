"""The cards down the middle of the run page: the round, its tables, and all that has been entered."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QFrame

from hulldown_app.widgets.controls import STRETCH, button, column, frame, label, row, show_text
from hulldown_app.widgets.flow_layout import FlowLayout
from hulldown_app.widgets.language import bullets, tr, words
from hulldown_app.widgets.rows import Rows
from hulldown_core.campaign import wording
from hulldown_core.campaign.announcement import opponents_words, round_text, table_words, without_a_game
from hulldown_core.campaign.history import History, HistoryStep
from hulldown_core.campaign.kills import kill_queries
from hulldown_core.campaign.pairings import RoundTable
from hulldown_core.campaign.rule_changes import rule_changes
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.terms import round_terms
from hulldown_core.documents.run import GameResult, Refit
from hulldown_core.text import Text


class RunActions(NamedTuple):
    """What the user can ask of a run. A table is told by its players, and an entry by its place in the run."""

    enter_result: Callable[[tuple[str, ...]], None]
    play: Callable[[tuple[str, ...]], None]
    has_battle: Callable[[tuple[str, ...]], bool]
    refit: Callable[[str], object]
    print_pack: Callable[[], None]
    share: Callable[[], None]
    read_messages: Callable[[], None]
    copy: Callable[[list[Text]], None]
    edit_tables: Callable[[], None]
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
        self._terms = label(role="strong", wrap=True)
        self._trouble = label(role="error", wrap=True)
        lines = column(self._title, self._story, self._terms, self._trouble)
        lines.setContentsMargins(0, 0, 0, 4)
        self.setLayout(lines)

    def display(self, past: History) -> None:
        now = past.now
        self._title.setText(words(wording.whereabouts(now)))
        for paragraph, story in self._story.paired_with(now.story):
            paragraph.setText(words(story))
        show_text(self._terms, bullets([*rule_changes(now), *round_terms(now)]))
        if now.place is None:
            show_text(self._trouble, tr("Go back to Edit to mend that."))
        elif now.mission and not any(roster.player.attends(now.round) for roster in now.rosters.values()):
            show_text(self._trouble, tr("Nobody is here for this round. Change that under Players."))
        elif now.mission and not now.tables:
            show_text(self._trouble, tr("This mission has no side for any of the players."))
        else:
            show_text(self._trouble, "")


class TableCard(QFrame):
    """A game that is still to be played in this round."""

    def __init__(self, place: int, actions: RunActions) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.place = place
        self._players: tuple[str, ...] = ()
        self._title = label(role="strong", wrap=True)
        enter = button(tr("Enter the result…"), lambda: actions.enter_result(self._players), "primary")
        self._has_battle = actions.has_battle
        self._play = button(tr("Play in the sandbox"), lambda: actions.play(self._players))
        self._continue = button(tr("Continue the battle"), lambda: actions.play(self._players))
        self._rematch = label(role="muted", wrap=True)
        self._unready = label(role="error", wrap=True)
        buttons = row(enter, self._play, self._continue, STRETCH)
        self.setLayout(column(self._title, self._rematch, self._unready, buttons, margin=10, spacing=5))

    def display(self, run: RunState, table: RoundTable, rematch: Text) -> None:
        self._players = table.players
        self._title.setText(words(table_words(run, table) if run.is_a_club else opponents_words(run, table.players)))
        show_text(self._rematch, words(rematch) if run.is_a_club else "")
        rosters = [run.rosters[player] for player in table.players]
        unready = [roster.player.name for roster in rosters if run.faults(roster)]
        show_text(self._unready, tr("Must refit first: {players}.", players=unready) if unready else "")
        has_battle = self._has_battle(self._players)
        self._play.setVisible(not has_battle)
        self._continue.setVisible(has_battle)


class RoundButtons(QFrame):
    """Who has no game, and what can be done to the round as a whole."""

    def __init__(self, run: RunState, actions: RunActions) -> None:
        super().__init__()
        self._run = run
        self._idle = label(role="strong", wrap=True)
        self._pack = button(tr("Print tonight's pack"), actions.print_pack)
        share = button(tr("Page for phones…"), actions.share)
        tip = tr("Paste the refits and results that players have sent")
        messages = button(tr("Players' messages…"), actions.read_messages, tip=tip)
        players = button(tr("Players…"), actions.edit_players, tip=tr("Absences, newcomers and those who drop out"))
        self._tables = button(tr("Change the tables…"), actions.edit_tables)
        self._copy = button(tr("Copy the tables"), lambda: actions.copy(round_text(self._run)))
        tip = tr("The results so far choose the branch.")
        self._close = button(tr("Close the round early"), actions.close_round, tip=tip)
        buttons = FlowLayout()
        buttons.setSpacing(6)
        for widget in (self._pack, share, messages, players, self._tables, self._copy, self._close):
            buttons.addWidget(widget)
        lines = column(self._idle, frame(buttons))
        lines.setContentsMargins(0, 4, 0, 0)
        self.setLayout(lines)

    def display(self, past: History) -> None:
        run = self._run = past.now
        benches = run.players_by_faction().values()
        has_a_choice = any(len(bench) > 1 for bench in benches)
        show_text(self._idle, "\n".join(map(words, without_a_game(run))))
        self._pack.setVisible(run.mission is not None)
        self._tables.setVisible(has_a_choice and len(benches) > 1)
        self._copy.setVisible(has_a_choice)
        self._close.setVisible(bool(run.results))


class HistoryHeading(QFrame):
    """The head of the list of entries."""

    def __init__(self, actions: RunActions) -> None:
        super().__init__()
        head = row(label(tr("History"), "title"), STRETCH, button(tr("Start again…"), actions.start_again, "quiet"))
        head.setContentsMargins(0, 10, 0, 0)
        self._note = label(tr("Results and refits will be listed here."), "muted", wrap=True)
        self.setLayout(column(head, self._note, spacing=4))

    def display(self, past: History) -> None:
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
        show_text(self._objection, _doubt(step))


def _doubt(step: HistoryStep) -> str:
    if step.objection:
        return tr("Set aside. {reason}", reason=step.objection)
    queries = kill_queries(step.before, step.entry) if isinstance(step.entry, GameResult) else []
    return "\n".join(map(words, queries))


def _can_be_corrected(step: HistoryStep) -> bool:
    """Whether its mission and players fit the run as it then stood."""
    entry = step.entry
    before = step.before
    if before.mission is None:
        return False
    if isinstance(entry, Refit):
        return entry.player in before.rosters
    if isinstance(entry, GameResult) and entry.mission == before.mission.id:
        benches = before.players_by_faction()
        known = all(player in before.rosters for player in entry.players)
        return known and all(before.rosters[player].player.faction in benches for player in entry.players)
    return False
