"""The players of a run, in order of their campaign points, each with their roster."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QWidget

from hulldown_app.campaigns.run.standings_table import StandingsTable
from hulldown_app.widgets.card_list import CardList
from hulldown_app.widgets.controls import button, column, label, restyle, row, set_style, show_text
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.rows import Rows
from hulldown_app.widgets.theme import legible
from hulldown_core.campaign import wording
from hulldown_core.campaign.attendance import ATTENDANCE_NAMES, attendance
from hulldown_core.campaign.rosters import Roster
from hulldown_core.campaign.run_state import RunState
from hulldown_core.campaign.standings import faction_totals, standings, standings_text, tie_breaks
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.games import game_of
from hulldown_core.text import Text

USUAL_CARD_HEIGHT = 150  # pixels


class Standings(QWidget):
    """The table of standings, above a card for each player."""

    def __init__(self, run: RunState, refit: Callable[[str], object], copy: Callable[[list[Text]], None]) -> None:
        """`refit` is called with the id of a player whose Refit button is pressed."""
        super().__init__()
        self._run = run
        self._ranking: list[Roster] = []
        self._totals = label(role="muted", wrap=True)
        self.table = StandingsTable()
        self._tie_breaks = label(role="muted", wrap=True)
        self.players = CardList[int, PlayerCard](lambda _: PlayerCard(refit), self._fill, USUAL_CARD_HEIGHT)
        copy_button = button(tr("Copy the standings"), lambda: copy(standings_text(self._run)), "quiet")
        self.table.copy_wanted.connect(copy_button.click)
        self.table.picked.connect(self.players.reveal)
        head = row(label(tr("Standings"), "title"), copy_button, grow=0)
        self.setLayout(column(head, self._totals, self.table, self._tie_breaks, self.players, spacing=6, grow=4))

    def display(self, run: RunState) -> None:
        self._run = run
        lines = standings(run)
        self._totals.setText(words(faction_totals(run)))
        self.table.display(run, lines)
        show_text(self._tie_breaks, words(tie_breaks(run)) if len(lines) > 1 else "")
        self._ranking = [line.roster for line in lines]
        self.players.display(range(len(self._ranking)))

    def _fill(self, rank: int, card: "PlayerCard") -> None:
        card.display(self._run, self._ranking[rank])


class PlayerCard(QFrame):
    """One player's score and roster, and whether they must refit."""

    def __init__(self, refit: Callable[[str], object]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._player = ""
        self._name = label(role="title", wrap=True)
        self.refit = button(tr("Refit…"), lambda: refit(self._player))
        self._presence = label(role="strong", wrap=True)
        self._holdings = label(role="muted", wrap=True)
        self._tanks = Rows(lambda _: _TankLine(), spacing=3)
        self._losses = label(role="muted", wrap=True)
        self._fault = label(role="error", wrap=True)
        self._spent = label(role="muted")
        head = row(self._name, self._spent, self.refit, grow=0)
        lines = (head, self._presence, self._holdings, self._tanks, self._losses, self._fault)
        self.setLayout(column(*lines, margin=10, spacing=3))

    def display(self, run: RunState, roster: Roster) -> None:
        self._player = roster.player.id
        livery = wording.outcome_livery(run.campaign, roster.player.faction)
        self._name.setText(f"{livery.symbol} {words(roster.player.name)}")
        set_style(self._name, f"color: {legible(livery.colour)}")
        presence = attendance(roster.player, run.round)
        is_missed = run.mission is not None and presence != "here"
        show_text(self._presence, words(ATTENDANCE_NAMES[presence]) if is_missed else "")
        self._holdings.setText(tr("{parts:;}", parts=wording.holdings(run, roster)))
        platoon = run.fielded(roster)
        spent = tr("{points} of {limit} points", points=platoon.points(run.catalog), limit=platoon.limit)
        show_text(self._spent, spent if roster.platoon and run.mission else "")
        for line, entry in self._tanks.paired_with(roster.tanks):
            line.display(run, roster, entry)
        show_text(self._losses, words(wording.losses(run, roster) or ""))
        may_refit = run.mission is not None and game_of(run.campaign).has_platoons and presence != "left"
        # Once they have played, it is the next round's budget that they must fit.
        faults = run.faults(roster) if may_refit and not run.has_played(self._player) else []
        self.refit.setVisible(may_refit)
        self.refit.setAccessibleName(tr("Refit: {player}", player=roster.player.name))
        restyle(self.refit, "primary" if faults else "")
        show_text(self._fault, tr("Must refit. {reason}", reason=faults[0].message) if faults else "")


class _TankLine(QWidget):
    """One tank of a roster, and its points."""

    def __init__(self) -> None:
        super().__init__()
        self._description = label(wrap=True)
        self._points = label(role="strong")
        self.setLayout(row(self._description, self._points, grow=0))

    def display(self, run: RunState, roster: Roster, entry: TankEntry) -> None:
        tank = run.catalog.tank(entry.type)
        facts: list[Text] = [tank.name if tank else entry.type, *wording.tank_notes(roster, entry.id)]
        self._description.setText(tr("{side}: {parts:,}.", side=roster.label_of(entry), parts=facts))
        self._points.setText(str(entry.points(run.catalog)))
