"""The games being played of one open file. They outlive the pages that show them."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject, Signal

import hulldown_scenarios
from hulldown_core.documents import Campaign, Editable
from hulldown_core.text import Name

if TYPE_CHECKING:
    from hulldown_app.games.live_game import LiveGame


class Pairing(NamedTuple):
    """Which of a campaign's battles a game is."""

    round: int
    mission: str
    players: tuple[str, ...]

    def is_awaited_in(self, design: Editable) -> bool:
        """Whether the campaign's run stands at this battle, and has no result for it."""
        from hulldown_core.campaign.history import history

        if not isinstance(design, Campaign):
            return False
        now = history(design, hulldown_scenarios.catalog()).now
        if now.mission is None or (now.round, now.mission.id) != (self.round, self.mission):
            return False
        return all(player in now.rosters and not now.has_played(player) for player in self.players)

    def names_in(self, campaign: Campaign) -> tuple[Name, ...]:
        enrolled = campaign.run.players if campaign.run else ()
        return tuple(player.name for player in enrolled if player.id in self.players)


class OpenGames(QObject):
    """A mission has one game, with no pairing. A campaign has one for each battle that has been opened."""

    leaving = Signal(object)  # a game that another is about to replace
    save_wanted = Signal(object)
    tab_wanted = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._games: dict[Pairing | None, LiveGame] = {}

    def __iter__(self) -> Iterator["LiveGame"]:
        return iter(list(self._games.values()))

    def get(self, pairing: Pairing | None = None) -> "LiveGame | None":
        return self._games.get(pairing)

    def hold(self, game: "LiveGame") -> None:
        """In place of any other game of its pairing."""
        if self.get(game.pairing) is game:
            return
        self.leave(game.pairing)
        self._games[game.pairing] = game
        game.leaving.connect(self.leaving)
        game.save_wanted.connect(self.save_wanted)
        game.tab_wanted.connect(self.tab_wanted)

    def leave(self, pairing: Pairing | None) -> None:
        if game := self.take(pairing):
            self.leaving.emit(game)

    def take(self, pairing: Pairing | None) -> "LiveGame | None":
        """Takes it out, to be played on somewhere else."""
        game = self._games.pop(pairing, None)
        if game:
            game.leaving.disconnect(self.leaving)
            game.save_wanted.disconnect(self.save_wanted)
            game.tab_wanted.disconnect(self.tab_wanted)
        return game
