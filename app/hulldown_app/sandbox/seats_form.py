"""The form on which each side gets a person or a bot, and in the flick game a hand."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from hulldown_app.games.live_game import LiveGame
from hulldown_app.widgets.controls import column, dialog_buttons, label
from hulldown_app.widgets.fields import ChoiceField
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.theme import legible
from hulldown_core.art.markers import liveries
from hulldown_core.bots.players import SKILLS, Skill
from hulldown_core.flick.hands import HANDS
from hulldown_core.games import game_of
from hulldown_core.text import msg

WIDTH = 460  # pixels


class SeatsForm(QDialog):
    """Nothing changes until OK, so that no bot moves for a side while seats are being swapped."""

    def __init__(self, parent: QWidget, game: LiveGame) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Who plays"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._game = game
        self._has_hands = game_of(game.scenario).has_hands
        self.players: list[ChoiceField[Skill | None]] = []
        self.hands: list[ChoiceField[str]] = []
        self._grid = QGridLayout()
        self._grid.addWidget(label(tr("Player"), "muted"), 0, 1)
        notes = [tr("The random bot is easy to beat, the standard one plays sensibly, and the expert thinks ahead.")]
        if self._has_hands:
            self._grid.addWidget(label(tr("Hand"), "muted"), 0, 2)
            notes.append(tr("A hand is how far each flick strays from its aim, for a person as for a bot."))
        for side in range(len(game.scenario.sides)):
            self._add_seat(side)
        note = label(" ".join(notes), "muted", wrap=True)
        self.setLayout(column(self._grid, note, dialog_buttons(self), margin=14, spacing=12))
        self.setMinimumWidth(WIDTH)
        self.accepted.connect(self._apply)

    def _add_seat(self, side: int) -> None:
        game = self._game
        livery = liveries([each.id for each in game.scenario.sides])[side]
        name = words(game.scenario.sides[side].label)
        caption = label(f"{livery.symbol} {name}", "strong", wrap=True)
        caption.setStyleSheet(f"color: {legible(livery.colour)}")
        self._grid.addWidget(caption, side + 1, 0)
        player = ChoiceField[Skill | None]([(None, msg("A person")), *SKILLS.items()], lambda _: None)
        player.display(game.bots.get(side))
        player.setAccessibleName(name)
        self._grid.addWidget(player, side + 1, 1)
        self.players.append(player)
        if self._has_hands:
            hand = ChoiceField([(key, entry.name) for key, entry in HANDS.items()], lambda _: None)
            hand.display(game.hand_of(side))
            hand.setAccessibleName(f"{name}: {tr('Hand')}")
            self._grid.addWidget(hand, side + 1, 2)
            self.hands.append(hand)

    def _apply(self) -> None:
        game = self._game
        game.bots = {side: field.chosen for side, field in enumerate(self.players) if field.chosen}
        game.hands = {side: field.chosen for side, field in enumerate(self.hands)}
        game.changed.emit()
