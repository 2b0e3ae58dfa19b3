"""The Play page of a campaign: this round's tables, the standings, and all that has been entered."""

from collections.abc import Callable
from functools import partial
from itertools import chain

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

import hulldown_scenarios
from hulldown_app.campaigns.design.chart_view import ChartView
from hulldown_app.campaigns.host_page import HostPage
from hulldown_app.campaigns.run.refit_page import RefitPage
from hulldown_app.campaigns.run.result_dialog import ResultDialog
from hulldown_app.campaigns.run.sign_up import PlayersDialog, SignUpPage
from hulldown_app.campaigns.run.standings import standings
from hulldown_app.dialogs.questions import confirm, tell_error
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.sandbox.live_game import LiveGame
from hulldown_app.sandbox.play_page import PlayPage
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, frame, label, row, scrolling
from hulldown_app.widgets.language import bullets, tr, words
from hulldown_core.campaign import wording
from hulldown_core.campaign.battles import battle_of, result_of
from hulldown_core.campaign.chart import Port
from hulldown_core.campaign.history import HistoryStep, history, spliced
from hulldown_core.documents import Campaign
from hulldown_core.documents.run import EarlyClose, Entry, GameResult, Refit
from hulldown_core.text import UserError


class RunPage(HostPage):
    """The sign-up page until a run has begun, and then the run. The sandbox or a refit opens in its place."""

    pack_wanted = Signal()

    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        super().__init__(file)
        self._preferences = preferences
        self._shown: Campaign | None = None
        self.past = history(self.campaign, hulldown_scenarios.catalog())
        self._page = Placeholder()
        self.addWidget(self._page)
        file.changed.connect(self._refresh)

    @property
    def stepper(self) -> LiveGame | RefitPage | None:
        """What undo steps through, if not the file."""
        if isinstance(self.guest, PlayPage):
            return self.guest.game
        return self.guest if isinstance(self.guest, RefitPage) else None

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        campaign = self.campaign
        if not self.isVisible() or campaign is self._shown:
            return
        if isinstance(self.guest, RefitPage):  # it was drawn up against a run that has changed
            self.come_back()
        self._shown = campaign
        self.past = history(campaign, hulldown_scenarios.catalog())
        self._page.hold(self._panels() if campaign.run else self._sign_up())

    def _sign_up(self) -> QWidget:
        page = SignUpPage(self.campaign)
        page.begun.connect(partial(self.file.edit, tr("Start the run")))
        return page

    def _panels(self) -> QLayout:
        left = scrolling(frame(standings(self.past.now, self._refit)), 340)
        middle = column(self._this_round(), self._history_list(), STRETCH, margin=12, spacing=18)
        panels = row(left, scrolling(frame(middle)), self._chart(), spacing=0)
        panels.setStretch(1, 1)
        panels.setStretch(2, 1)
        return panels

    def _chart(self) -> QWidget:
        now = self.past.now
        taken = {Port(played.mission.id, played.outcome) for played in now.path}
        chart = ChartView(self.campaign, editable=False)
        chart.display(self.campaign, taken, now.place.id if now.place else None)
        area = scrolling(chart)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        return area

    def _this_round(self) -> QLayout:
        now = self.past.now
        lines = column(label(words(wording.whereabouts(now)), "title", wrap=True))
        for story in now.story:
            lines.addWidget(label(words(story), wrap=True))
        if now.place is None:
            lines.addWidget(label(tr("Go back to Edit to mend that."), "error", wrap=True))
        if now.mission is None:
            return lines
        for players in now.pairings():
            lines.addWidget(self._table_card(players))
        if not now.tables:
            lines.addWidget(label(tr("This mission has no side for any of the players."), "error", wrap=True))
        actions = row(button(tr("Print tonight's pack"), self.pack_wanted.emit))
        if now.results:
            tip = tr("The results so far choose the branch.")
            actions.addWidget(button(tr("Close the round early"), self._close_round, tip=tip))
        actions.addStretch(1)
        lines.addLayout(actions)
        return lines

    def _table_card(self, players: tuple[str, ...]) -> QWidget:
        names = [words(wording.player_name(self.past.now, player)) for player in players]
        title = label(tr(" against ").join(names), "strong", wrap=True)
        enter = partial(self._ask_for_result, self._place_for_new, players, None)
        actions = row(
            button(tr("Enter the result…"), enter, "primary"),
            button(tr("Play in the sandbox"), partial(self._play, players)),
            STRETCH,
        )
        return frame(column(title, actions, margin=10), "card")

    def _close_round(self) -> None:
        close = EarlyClose(type="close", round=self.past.now.round)
        self._splice(tr("Close the round early"), self._place_for_new, close)

    @property
    def _place_for_new(self) -> slice:
        """The empty slice of the run's entries where a new one goes."""
        return slice(self.past.open_end, self.past.open_end)

    def _history_list(self) -> QLayout:
        head = row(
            label(tr("History"), "title"),
            STRETCH,
            button(tr("Players…"), self._edit_players, "quiet"),
            button(tr("Start again…"), self._start_again, "quiet"),
        )
        cards = [self._entry_card(index, step) for index, step in enumerate(self.past.steps)]
        if not cards:
            cards.append(label(tr("Results and refits will be listed here."), "muted", wrap=True))
        return column(head, *reversed(cards), spacing=4)

    def _entry_card(self, index: int, step: HistoryStep) -> QWidget:
        place = slice(index, index + 1)
        line = row(label(words(wording.entry_words(step)), wrap=True), spacing=2, grow=0)
        if correct := self._correction(place, step):
            line.addWidget(button(tr("Correct…"), correct, "quiet"))
        line.addWidget(button("✕", partial(self._splice, tr("Remove"), place), "quiet", tr("Remove")))
        lines = column(line, margin=6, spacing=2)
        if step.objection:
            lines.addWidget(label(tr("Set aside. {reason}", reason=step.objection), "error", wrap=True))
        return frame(lines, "card")

    def _correction(self, place: slice, step: HistoryStep) -> Callable[[], None] | None:
        """What opens the entry for correcting, if its mission and players fit the run as it then stood."""
        entry = step.entry
        before = step.before
        if before.mission is None:
            return None
        if isinstance(entry, Refit) and entry.player in before.rosters:
            return partial(self._refit, entry.player, place, entry)
        if isinstance(entry, GameResult) and entry.mission == before.mission.id:
            present = set(chain.from_iterable(before.players_by_faction().values()))
            if all(seat.player in present for seat in entry.seats):
                return partial(self._ask_for_result, place, (), entry)
        return None

    def _splice(self, what: str, place: slice, *entries: Entry) -> None:
        """Asks first, if that would take something out or touch other entries."""
        edited = spliced(self.campaign, place, *entries)
        lines = wording.consequences(self.past, history(edited, hulldown_scenarios.catalog()))
        harmless = bool(entries) and len(lines) == 1  # the last line only says what is next
        if harmless or confirm(self, what, bullets(lines)):
            self.come_back()
            self.file.edit(what, edited)

    def _ask_for_result(self, place: slice, players: tuple[str, ...], draft: GameResult | None) -> None:
        dialog = ResultDialog(self, self.past, place, players, draft)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(self.come_back)
        dialog.accepted.connect(lambda: self.file.edit(tr("Result"), dialog.campaign))
        dialog.open()

    def _refit(self, player: str, place: slice | None = None, draft: Refit | None = None) -> None:
        run = self.past.steps[place.start].before if place else self.past.now
        page = RefitPage(run, player, draft, self._preferences)
        page.done.connect(partial(self._splice, tr("Refit"), place or self._place_for_new))
        title = tr("Refit: {player}", player=wording.player_name(run, player))
        self.visit(page, tr("← Cancel"), title, page.confirm)

    def _play(self, players: tuple[str, ...]) -> None:
        battle = battle_of(self.past.now, players)
        page = PlayPage(OpenFile(battle.scenario, None), None)
        page.opposition = [side for side, faction in enumerate(battle.factions) if faction not in battle.rosters]
        take = button(tr("Use this game's result"), lambda: self._take_result(page.game, players), "primary")
        self.visit(page, tr("← Campaign"), words(wording.whereabouts(self.past.now)), take)

    def _take_result(self, game: LiveGame | None, players: tuple[str, ...]) -> None:
        """The campaign may have been edited while the game was played."""
        now = self.past.now
        if not (game and now.mission and set(players) <= now.rosters.keys()):
            return
        try:
            result = result_of(now, battle_of(now, players), game.record.state)
            self._ask_for_result(self._place_for_new, players, result)
        except UserError as error:
            tell_error(self, tr("The result could not be taken from it."), error.message)

    def _edit_players(self) -> None:
        now = self.past.now
        joining = now.round + 1 if now.results else now.round
        dialog = PlayersDialog(self, self.campaign, joining)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(lambda: self.file.edit(tr("Players"), dialog.campaign))
        dialog.open()

    def _start_again(self) -> None:
        warning = tr("The players and all their results are removed. Undo brings them back.")
        if confirm(self, tr("Start again…"), warning):
            self.file.edit(tr("Start again…"), self.campaign.changed(run=None))
