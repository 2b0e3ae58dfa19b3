"""The Play page of a campaign: this round's tables, the standings, and all that has been entered."""

from functools import partial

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
from hulldown_app.widgets.language import tr, words
from hulldown_core.campaign import wording
from hulldown_core.campaign.battles import battle_of, result_of
from hulldown_core.campaign.history import HistoryStep, history, spliced
from hulldown_core.documents import Campaign
from hulldown_core.documents.run import EarlyClose, Entry, GameResult, Refit
from hulldown_core.text import UserError


class RunPage(HostPage):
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
        self._shown, self.past = campaign, history(campaign, hulldown_scenarios.catalog())
        if campaign.run is None:
            self._page.hold(sign_up := SignUpPage(campaign))
            sign_up.begun.connect(partial(self.file.edit, tr("Start the run")))
            return
        now = self.past.now
        chart = ChartView(campaign, editable=False)
        chart.display(
            campaign, {(mission.id, outcome) for mission, outcome in now.path}, now.place.id if now.place else None
        )
        area = scrolling(chart)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        middle = scrolling(frame(column(self._this_round(), self._entries(), STRETCH, margin=12, spacing=18)))
        panels = row(scrolling(frame(standings(now, self._refit)), 340), middle, area, spacing=0)
        panels.setStretch(1, 1)
        panels.setStretch(2, 1)
        self._page.hold(panels)

    def _this_round(self) -> QLayout:
        now = self.past.now
        lines = column(label(words(wording.whereabouts(now)), "title", wrap=True))
        for story in now.story:
            lines.addWidget(label(words(story), wrap=True))
        if now.mission is None:
            if now.place is None:
                lines.addWidget(label(tr("Go back to Edit to mend that."), "error", wrap=True))
            return lines
        for players in now.pairings():
            names = [now.rosters[name].player.name for name in players]
            title = label(tr(" against ").join(map(words, names)), "strong", wrap=True)
            enter = button(tr("Enter the result…"), partial(self._report, self._end, players, None), "primary")
            actions = row(enter, button(tr("Play in the sandbox"), partial(self._play, players)), STRETCH)
            lines.addWidget(frame(column(title, actions, margin=10), "card"))
        if not now.tables:
            lines.addWidget(label(tr("This mission has no side for any of the players."), "error", wrap=True))
        actions = row(button(tr("Print tonight's pack"), self.pack_wanted.emit))
        if now.results:
            close = partial(
                self._enter, tr("Close the round early"), self._end, EarlyClose(type="close", round=now.round)
            )
            actions.addWidget(
                button(tr("Close the round early"), close, tip=tr("The results so far choose the branch."))
            )
        actions.addStretch(1)
        lines.addLayout(actions)
        return lines

    @property
    def _end(self) -> slice:
        return slice(self.past.open_end, self.past.open_end)

    def _entries(self) -> QLayout:
        head = row(
            label(tr("History"), "title"),
            STRETCH,
            button(tr("Players…"), self._edit_players, "quiet"),
            button(tr("Start again…"), self._abandon, "quiet"),
        )
        cards = [self._entry(index, step) for index, step in enumerate(self.past.steps)]
        return column(
            head,
            *reversed(cards) if cards else [label(tr("Results and refits will be listed here."), "muted", wrap=True)],
            spacing=4,
        )

    def _entry(self, index: int, step: HistoryStep) -> QWidget:
        entry, before, place = step.entry, step.before, slice(index, index + 1)
        line = row(label(words(wording.entry_words(step)), wrap=True), spacing=2, grow=0)
        correct = None
        if isinstance(entry, Refit) and before.mission and entry.player in before.rosters:
            correct = partial(self._refit, entry.player, place, entry)
        elif isinstance(entry, GameResult) and before.mission and before.mission.id == entry.mission:
            benched = {name for players in before.players_by_faction().values() for name in players}
            if all(seat.player in benched for seat in entry.seats):
                correct = partial(self._report, place, (), entry)
        if correct:
            line.addWidget(button(tr("Correct…"), correct, "quiet"))
        line.addWidget(button("✕", partial(self._enter, tr("Remove"), place), "quiet", tr("Remove")))
        lines = column(line, margin=6, spacing=2)
        if step.objection:
            lines.addWidget(label(tr("Set aside. {reason}", reason=step.objection), "error", wrap=True))
        return frame(lines, "card")

    def _enter(self, what: str, place: slice, *entries: Entry) -> None:
        """Asks first, if that would take something out or touch other entries."""
        edited = spliced(self.campaign, place, *entries)
        lines = wording.consequences(self.past, history(edited, hulldown_scenarios.catalog()))
        if (entries and len(lines) == 1) or confirm(self, what, "\n".join(f"• {words(line)}" for line in lines)):
            self.come_back()
            self.file.edit(what, edited)

    def _report(self, place: slice, players: tuple[str, ...], draft: GameResult | None) -> None:
        dialog = ResultDialog(self, self.past, place, players, draft)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(self.come_back)
        dialog.accepted.connect(lambda: self.file.edit(tr("Result"), dialog.campaign))
        dialog.open()

    def _refit(self, player: str, place: slice | None = None, draft: Refit | None = None) -> None:
        run = self.past.steps[place.start].before if place else self.past.now
        page = RefitPage(run, player, draft, self._preferences)
        page.done.connect(partial(self._enter, tr("Refit"), place or self._end))
        self.visit(page, tr("← Cancel"), tr("Refit: {player}", player=run.rosters[player].player.name), page.confirm)

    def _play(self, players: tuple[str, ...]) -> None:
        table = battle_of(self.past.now, players)
        page = PlayPage(OpenFile(table.scenario, None), None)
        page.opposition = [side for side, faction in enumerate(table.factions) if faction not in table.rosters]

        def take() -> None:
            now = self.past.now
            try:
                if page.game and now.mission and set(players) <= now.rosters.keys():
                    self._report(self._end, players, result_of(now, battle_of(now, players), page.game.record.state))
            except UserError as error:
                tell_error(self, tr("The result could not be taken from it."), error.message)

        title = words(wording.whereabouts(self.past.now))
        self.visit(page, tr("← Campaign"), title, button(tr("Use this game's result"), take, "primary"))

    def _edit_players(self) -> None:
        now = self.past.now
        dialog = PlayersDialog(self, self.campaign, now.round + bool(now.results))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(lambda: self.file.edit(tr("Players"), dialog.campaign))
        dialog.open()

    def _abandon(self) -> None:
        if confirm(
            self, tr("Start again…"), tr("The players and all their results are removed. Undo brings them back.")
        ):
            self.file.edit(tr("Start again…"), self.campaign.changed(run=None))
