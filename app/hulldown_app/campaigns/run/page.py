"""The Play page of a campaign: this round's tables, the standings, and all that has been entered."""

from functools import partial
from typing import Self

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication, QWidget

import hulldown_scenarios
from hulldown_app.campaigns.host_page import HostPage
from hulldown_app.campaigns.run.messages_dialog import ask_about_messages, chat_with_messages
from hulldown_app.campaigns.run.overview import RunOverview
from hulldown_app.campaigns.run.pasted_lists import Pasted
from hulldown_app.campaigns.run.players_dialog import PlayersDialog
from hulldown_app.campaigns.run.refit_page import RefitPage
from hulldown_app.campaigns.run.result_dialog import ResultDialog
from hulldown_app.campaigns.run.round_cards import RunActions
from hulldown_app.campaigns.run.sign_up import SignUpPage
from hulldown_app.campaigns.run.tables_dialog import TablesDialog
from hulldown_app.campaigns.run.whose_list import ask_whose_refit
from hulldown_app.dialogs.questions import confirm, tell_error
from hulldown_app.games.live_game import LiveGame
from hulldown_app.games.open_games import Pairing
from hulldown_app.open_file import OpenFile
from hulldown_app.preferences import Preferences
from hulldown_app.sandbox.page import WayOn
from hulldown_app.sandbox.play_page import Fixture, PlayPage
from hulldown_app.sandbox.prompt_card import Choice
from hulldown_app.widgets.controls import Placeholder, button, column, frame
from hulldown_app.widgets.language import bullets, tr, words
from hulldown_core.campaign import wording
from hulldown_core.campaign.battles import battle_of, result_of
from hulldown_core.campaign.history import history, spliced
from hulldown_core.campaign.round_plans import stored
from hulldown_core.campaign.run_state import RunState
from hulldown_core.documents import Campaign, PlatoonFile
from hulldown_core.documents.run import EarlyClose, Entry, GameResult, Refit
from hulldown_core.games import game_of
from hulldown_core.text import Text, UserError


class RunPage(HostPage):
    """The sign-up page until a run has begun, and then the run. The sandbox or a refit opens in its place."""

    pack_wanted = Signal()
    share_wanted = Signal()
    notified = Signal(str)

    def __init__(self, file: OpenFile, preferences: Preferences) -> None:
        super().__init__(file)
        self._preferences = preferences
        self._shown: Campaign | None = None
        self._refit_place: slice | None = None  # of the entry that the open refit corrects
        self.past = history(self.campaign, hulldown_scenarios.catalog())
        self.overview = RunOverview(self.past, self._actions())
        self.sign_up = Placeholder()
        self.addWidget(frame(column(self.overview, self.sign_up, spacing=0)))
        file.changed.connect(self._refresh)
        self.currentChanged.connect(self._guest_changed)

    def _actions(self) -> RunActions:
        return RunActions(
            enter_result=lambda players: self._ask_for_result(self._place_for_new, players, None),
            play=self._play,
            has_battle=self._has_battle,
            refit=self._refit,
            print_pack=self.pack_wanted.emit,
            share=self.share_wanted.emit,
            read_messages=lambda: self._read_messages(chat_with_messages(QApplication.clipboard().mimeData())),
            copy=self._copy,
            edit_tables=self._edit_tables,
            close_round=self._close_round,
            edit_players=self._edit_players,
            start_again=self._start_again,
            correct=self._correct,
            remove=lambda index: self._splice(tr("Remove"), slice(index, index + 1)),
        )

    @property
    def game(self) -> LiveGame | None:
        """The battle on show."""
        return self.guest.game if isinstance(self.guest, PlayPage) else None

    @property
    def stepper(self) -> LiveGame | RefitPage | None:
        """What undo steps through, if not the file."""
        return self.guest if isinstance(self.guest, RefitPage) else self.game

    def may_leave(self) -> bool:
        """It asks only if a refit or a sign-up would be lost."""
        sign_up = self.sign_up.content
        if isinstance(self.guest, RefitPage) and self.guest.edited:
            unfinished = tr("The refit has not been confirmed.")
        elif isinstance(sign_up, SignUpPage) and sign_up.has_names:
            unfinished = tr("The players have been named, but the run has not been started.")
        else:
            return True
        return confirm(self, unfinished, tr("If you go on, that work will be lost."))

    def take_over(self, old: Self) -> None:
        self._show_campaign(old)
        if isinstance(old.guest, PlayPage):
            self._open_battle(old.guest.fixture).take_over(old.guest)

    def show_game(self, game: LiveGame) -> None:
        """A battle that the run is waiting for."""
        assert game.pairing is not None
        if self.campaign is not self._shown:
            self._show_campaign(self)
        if self.may_leave():
            self._play(game.pairing.players)

    def commit(self, what: str, edited: Campaign) -> None:
        """Every edit to the run comes through here, so that its tables and rules are stored."""
        self.file.edit(what, stored(self.past, self.file.adopting(edited), hulldown_scenarios.catalog()))

    def receive(self, data: QMimeData) -> bool:
        """Whether what has been pasted or dropped on the window is taken here."""
        if self.campaign.run and self.guest is None and (chat := chat_with_messages(data)):
            self._read_messages(chat)
            return True
        pasted = Pasted.of(data)
        if isinstance(self.guest, PlayPage) or not pasted.may_be_platoons:
            return False
        if isinstance(self.guest, RefitPage):
            self.guest.take(pasted)
        elif isinstance(sign_up := self.sign_up.content, SignUpPage):
            return sign_up.recruits.take(pasted)
        elif self.past.now.mission and game_of(self.campaign).has_platoons and len(pasted.paths) <= 1:
            pasted.read(self, self.file.catalog, self._refit_with)
        else:
            return False
        return True

    def _read_messages(self, chat: str) -> None:
        ask_about_messages(self, self.past, chat, self.commit)

    def _refit_with(self, platoon: PlatoonFile) -> None:
        if player := ask_whose_refit(self, self.past.now, platoon):
            self._refit(player).take_platoon(platoon)

    def _copy(self, lines: list[Text]) -> None:
        QApplication.clipboard().setText("\n".join(map(words, lines)))
        self.notified.emit(tr("Copied."))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if self.isVisible() and self.campaign is not self._shown:
            self._show_campaign(self)

    def _guest_changed(self) -> None:
        if self.guest is None:
            self.overview.display(self.past)  # a table may now have a battle to continue

    def _show_campaign(self, earlier: Self) -> None:
        """A sign-up or a refit is drawn up afresh, with what had been filled in on the earlier page."""
        campaign = self.campaign
        before = earlier.past.now
        self._shown = campaign
        self.past = history(campaign, hulldown_scenarios.catalog(), earlier.past)
        self.sign_up.hold(None if campaign.run else self._sign_up(earlier.sign_up.content))
        self.sign_up.setVisible(campaign.run is None)
        self.overview.setVisible(campaign.run is not None)
        self.overview.display(self.past)
        if isinstance(refit := earlier.guest, RefitPage):
            self.come_back()
            if _same_point_of_run(before, self.past.now):
                self._refit(refit.player, earlier._refit_place).take_over(refit)

    def _sign_up(self, earlier: QWidget | None) -> QWidget:
        page = SignUpPage(self.campaign, self.file.catalog)
        if isinstance(earlier, SignUpPage) and earlier.is_worth_keeping_for(self.campaign):
            page.take_over(earlier)
        page.begun.connect(partial(self.commit, tr("Start the run")))
        return page

    def _close_round(self) -> None:
        close = EarlyClose(type="close", round=self.past.now.round)
        self._splice(tr("Close the round early"), self._place_for_new, close)

    @property
    def _place_for_new(self) -> slice:
        """The empty slice of the run's entries where a new one goes."""
        return slice(self.past.open_end, self.past.open_end)

    def _correct(self, index: int) -> None:
        place = slice(index, index + 1)
        match self.past.steps[index].entry:
            case Refit() as refit:
                self._refit(refit.player, place, refit)
            case GameResult() as result:
                self._ask_for_result(place, (), result)

    def _splice(self, what: str, place: slice, *entries: Entry) -> None:
        """Asks first, if that would take something out or touch other entries."""
        edited = self.file.adopting(spliced(self.campaign, place, *entries))
        lines = wording.consequences(self.past, history(edited, hulldown_scenarios.catalog(), self.past))
        harmless = bool(entries) and len(lines) == 1  # the last line only says what is next
        if harmless or confirm(self, what, bullets(lines)):
            self.come_back()
            self.commit(what, edited)

    def _ask_for_result(self, place: slice, players: tuple[str, ...], draft: GameResult | None) -> None:
        dialog = ResultDialog(self, self.past, place, players, draft)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(self.come_back)
        dialog.accepted.connect(lambda: self.commit(tr("Result"), dialog.campaign))
        dialog.open()

    def _refit(self, player: str, place: slice | None = None, draft: Refit | None = None) -> RefitPage:
        run = self.past.steps[place.start].before if place else self.past.now
        page = RefitPage(self.file, run, player, draft, self._preferences)
        page.done.connect(partial(self._splice, tr("Refit"), place or self._place_for_new))
        title = tr("Refit: {player}", player=wording.player_name(run, player))
        self._refit_place = place
        self.visit(page, tr("← Cancel"), title, page.paste, page.confirm)
        return page

    def _pairing(self, players: tuple[str, ...]) -> Pairing:
        now = self.past.now
        return Pairing(now.round, now.mission.id if now.mission else "", players)

    def _has_battle(self, players: tuple[str, ...]) -> bool:
        game = self.file.games.get(self._pairing(players))
        return game is not None and game.begun

    def _play(self, players: tuple[str, ...]) -> None:
        battle = battle_of(self.past.now, players)
        opposition = [side for side, faction in enumerate(battle.factions) if faction not in battle.rosters]
        self._open_battle(Fixture(battle.scenario, self._pairing(players), opposition))

    def _open_battle(self, fixture: Fixture) -> PlayPage:
        assert fixture.pairing is not None
        players = fixture.pairing.players
        page = PlayPage(self.file, fixture, partial(self._way_on, players), self._way_to_refit(players))
        take = button(tr("Use this game's result"), lambda: self._take_result(page.game, players), "primary")
        take.setEnabled(bool(page.game and page.game.over))
        page.game_changed.connect(lambda: take.setEnabled(bool(page.game and page.game.over)))
        self.visit(page, tr("← Campaign"), words(wording.whereabouts(self.past.now)), take)
        return page

    def _way_on(self, players: tuple[str, ...], game: LiveGame) -> WayOn | None:
        """What the run would come to with this result."""
        now = self.past.now
        if not (game.pairing and game.pairing.is_awaited_in(self.campaign)):
            return None
        try:
            result = result_of(now, battle_of(now, players), game.record.state)
        except UserError:
            return None
        after = history(spliced(self.campaign, self._place_for_new, result), hulldown_scenarios.catalog(), self.past)
        news = tr("Next in the campaign: {stage}", stage=wording.consequences(self.past, after)[-1])
        go_on = partial(self._take_result, game, players)
        return WayOn(news, Choice(tr("Enter the result and go on"), go_on, default=True))

    def _way_to_refit(self, players: tuple[str, ...]) -> WayOn | None:
        """For the first player whose roster cannot take the field."""
        now = self.past.now
        if not game_of(self.campaign).has_platoons or not set(players) <= now.rosters.keys():
            return None
        battle = battle_of(now, players)
        for faction, roster in battle.rosters.items():
            if not all(battle.scenario.platoons[side].tanks for side in battle.sides_of(faction)):
                news = tr("{player} has no tank to field. Refit to buy some.", player=roster.player.name)
                return WayOn(news, Choice(tr("Refit…"), partial(self._refit, roster.player.id)))
        return None

    def _take_result(self, game: LiveGame | None, players: tuple[str, ...]) -> None:
        """The campaign may have been edited while the game was played."""
        now = self.past.now
        if not (game and now.mission and set(players) <= now.rosters.keys()):
            return
        try:
            result = result_of(now, battle_of(now, players), game.record.states[-1])
            self._ask_for_result(self._place_for_new, players, result)
        except UserError as error:
            tell_error(self, tr("The result could not be taken from it."), error.message)

    def _edit_players(self) -> None:
        dialog = PlayersDialog(self, self.past.now, self.file.catalog)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(lambda: self._change_players(dialog.campaign))
        dialog.open()

    def _change_players(self, edited: Campaign) -> None:
        """Asks first, if that would end the round or set an entry aside."""
        future = history(self.file.adopting(edited), hulldown_scenarios.catalog())
        same_entries = [step.objection is None for step in self.past.steps] == [
            step.objection is None for step in future.steps
        ]
        harmless = same_entries and future.now.round == self.past.now.round
        if harmless or confirm(self, tr("Players"), bullets(wording.consequences(self.past, future))):
            self.commit(tr("Players"), edited)

    def _edit_tables(self) -> None:
        dialog = TablesDialog(self, self.past.now)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(lambda: self.commit(tr("Tables"), dialog.campaign))
        dialog.open()

    def _start_again(self) -> None:
        warning = tr("The players and all their results are removed. Undo brings them back.")
        if confirm(self, tr("Start again…"), warning):
            self.file.edit(tr("Start again…"), self.campaign.changed(run=None))


def _same_point_of_run(before: RunState, now: RunState) -> bool:
    """Whether the design alone has been edited, and in no way that moves the run on or back."""
    same_run = before.campaign.run == now.campaign.run and before.rosters.keys() == now.rosters.keys()
    return same_run and before.round == now.round and now.mission is not None
