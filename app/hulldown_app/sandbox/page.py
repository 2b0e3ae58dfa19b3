"""What both games' sandboxes share: the layout, stepping through the game, dice, decisions and saving."""

import re
from functools import partial
from typing import Self

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QLabel, QLayout, QLineEdit, QPushButton, QWidget

from hulldown_app.canvas.table_view import TableView
from hulldown_app.games.live_game import LiveGame, new_seed
from hulldown_app.sandbox.bot_turns import BotTurns
from hulldown_app.sandbox.log import Log
from hulldown_app.sandbox.prompt_card import Choice, PromptCard, instructions
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, frame, label, row, scrolling, tooltip
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.markers import liveries
from hulldown_core.bots.hints import Hint
from hulldown_core.bots.players import SKILLS
from hulldown_core.match import TIME_UP, Answer, Decision, Draw, End, Refused, Roll

MAX_SEED = 2**31 - 1
# In pixels.
LEFT_WIDTH = 300
RIGHT_WIDTH = 380
MARGIN = 8
MAX_STATUS_HEIGHT = 330


class SandboxPage(QWidget):
    """A game's own class fills `status` and `extra_cards`, gives the view its tool, and shows its own prompts."""

    def __init__(self, game: LiveGame) -> None:
        super().__init__()
        self.game = game
        self.liveries = liveries([side.id for side in game.scenario.sides])
        self.view = TableView()
        self.card = PromptCard()
        self.bot_turns = BotTurns(game)
        self.bot_turns.answered.connect(self.answer)
        self.bot_turns.hinted.connect(self.show_hint)
        self.log = Log(self.liveries)
        self.status = Placeholder()  # above the log
        self.latest_dice = Placeholder()
        self.extra_cards = column()  # below the prompt
        self.extra_controls = row(spacing=6)
        self.dice_field: QLineEdit | None = None

        controls = self._make_controls()
        self._status_area = scrolling(self.status)
        left = frame(column(self._status_area, self.log, margin=MARGIN, grow=1), width=LEFT_WIDTH)
        cards = column(self.bot_turns, self.card, self.extra_cards, STRETCH, margin=MARGIN)
        right = scrolling(frame(cards), RIGHT_WIDTH)
        panels = row(left, self.view, right, spacing=0, grow=1)
        self.setLayout(column(panels, frame(controls, "bar"), spacing=0, grow=0))
        game.changed.connect(self.refresh)

    def _make_controls(self) -> QLayout:
        game = self.game
        self._first = button("⇤", game.rewind, tip=tr("Back to the start"))
        self.back = button("←", game.back, tip=tr("Step back"))
        self.forward = button("→", game.forward, tip=tr("Step forward"))
        self._last = button("⇥", game.go_to_latest, tip=tr("On to the latest move"))
        self.seed = NumberField(0, MAX_SEED, self._reseed)
        self.seed.setFixedWidth(74)
        self.seed.setToolTip(tooltip(tr("The same seed and the same choices give the same dice.")))
        self.typed_dice = switch(tr("Type real dice"), lambda _: self._apply_options(), game.typed_dice)
        self.ask_routine = switch(tr("Ask every choice"), lambda _: self._apply_options(), game.ask_routine)
        self.ask_routine.setToolTip(
            tooltip(tr("Otherwise routine choices, such as which dice cancel which, take their default."))
        )
        self.time_up = button(
            tr("Time is up"), partial(self.answer, TIME_UP), tip=tr("The turn or round under way becomes the last.")
        )
        return row(
            row(self._first, self.back, self.forward, self._last, spacing=2),
            label(tr("Seed"), "muted"),
            self.seed,
            self.typed_dice,
            self.ask_routine,
            STRETCH,
            self.extra_controls,
            self.time_up,
            button(tr("New game"), lambda: game.restart(game.source, new_seed())),
            button(tr("Save game…"), lambda: game.save_wanted.emit(game)),
            margin=6,
        )

    def take_over(self, old: Self) -> None:
        """Takes up whatever was half done on the page that this one replaces."""
        if self.dice_field and old.dice_field:
            self.dice_field.setText(old.dice_field.text())

    def answer(self, answer: Answer) -> None:
        try:
            self.game.answer(answer)
        except Refused as refusal:
            self.card.refuse(words(refusal.message))

    def refresh(self) -> None:
        self.log.display(self.game.record.log)
        self._refresh_controls()
        self.dice_field = None
        self.show_position()
        self.bot_turns.refresh()
        if self.game.bots_turn:
            self._show_bots_turn()
        else:
            self.show_prompt()
        status_height = self.status.heightForWidth(LEFT_WIDTH - 2 * MARGIN) + 2
        self._status_area.setFixedHeight(min(MAX_STATUS_HEIGHT, status_height))
        self._take_focus()

    def _refresh_controls(self) -> None:
        game = self.game
        self.seed.display(game.record.seed)
        can_go_back = game.record.earlier(game.stops_at) is not None
        self._first.setEnabled(can_go_back)
        self.back.setEnabled(can_go_back)
        self.forward.setEnabled(not game.at_latest)
        self._last.setEnabled(not game.at_latest)
        self.time_up.setEnabled(not (game.record.state.time_is_up or isinstance(game.prompt, End)))

    def show_position(self) -> None:
        """Draws the table, the status and the extra cards."""

    def show_hint(self, hint: Hint) -> None:
        """Sets the hint up on the table, for the player to take or leave."""

    def point_at_option(self, key: str) -> None:
        """The pointer or the focus has come to this option's button."""

    def show_dice(self, dice: QWidget | None) -> None:
        self.latest_dice.hold(dice)
        self.latest_dice.setVisible(dice is not None)

    def _show_bots_turn(self) -> None:
        game = self.game
        if game.at_latest:
            side = game.asked_side
            take_over = Choice(tr("Take over this seat"), partial(game.seat, side, None))
            self.ask([take_over], question=tr("{bot}: thinking…", bot=SKILLS[game.bots[side]]))
        else:
            step = Choice(tr("Step forward"), game.forward, default=True)
            think_again = Choice(tr("Let it choose again from here"), self.bot_turns.think)
            self.ask([step, think_again])

    def show_prompt(self) -> None:
        match self.game.prompt:
            case End() as end:
                self._show_end(end)
            case Decision() as decision:
                self.ask(self.choices(decision))
            case Roll() as roll:
                self._ask_for_dice(roll)
            case Draw() as draw:
                self._ask_for_card(draw)

    def _show_end(self, end: End) -> None:
        colour = self.liveries[end.winners[0]].colour if end.winners else theme.shades().ink
        again = Choice(tr("Play again"), lambda: self.game.restart(self.game.scenario, new_seed()))
        self.card.ask(tr("Game over"), colour, words(end.reason), [again])

    def _ask_for_dice(self, roll: Roll) -> None:
        field = QLineEdit(placeholderText=tr("Type {n} {n:die|dice}, each from 1 to 6", n=roll.dice))
        self.dice_field = field
        use = Choice(tr("Use these dice"), lambda: self.answer(_parse_faces(field.text())), default=True)
        self.ask([use, Choice(tr("Roll for me"), self.game.roll)], field)

    def _ask_for_card(self, draw: Draw) -> None:
        one_of_each = {card.key: card.label for card in draw.cards}
        field = ChoiceField(one_of_each.items(), lambda _: None)
        use = Choice(tr("I drew this card"), lambda: self.answer(field.chosen), default=True)
        self.ask([use, Choice(tr("Draw for me"), self.game.roll)], field)

    def choices(self, decision: Decision) -> list[Choice]:
        return [
            Choice(
                words(text),
                partial(self.answer, key),
                default=key == decision.default,
                on_hover=partial(self.point_at_option, key),
            )
            for key, text in decision.options
        ]

    def ask(self, choices: list[Choice], *extras: QWidget, question: str | None = None) -> None:
        """Fills the card for the side that is prompted, with the prompt's own question unless another is given."""
        prompt = self.game.prompt
        assert not isinstance(prompt, End)
        colour, symbol = self.liveries[prompt.side]
        name = words(self.game.scenario.sides[prompt.side].label)
        self.card.ask(f"{symbol} {name}", colour, question or words(prompt.question), choices, extras)

    def showEvent(self, event: QShowEvent) -> None:
        self._take_focus()

    def _take_focus(self) -> None:
        if self.isVisible():
            (self.dice_field or self.view).setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        focused = QApplication.focusWidget()
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif isinstance(focused, QPushButton):
            focused.click()
        elif focused is self.view or self.card.isAncestorOf(focused or self):
            self.card.take_default()

    def _reseed(self, seed: float) -> None:
        """It changes the dice still to come, and none that were rolled; a game not yet begun starts afresh."""
        if self.game.begun:
            self.game.record.seed = int(seed)
        else:
            self.game.restart(self.game.scenario, int(seed))

    def _apply_options(self) -> None:
        self.game.set_options(self.typed_dice.isChecked(), self.ask_routine.isChecked())


def how_to_move() -> QLabel:
    return instructions(tr("Drag it, or click where it should go. Turn it by its round handle, or with Q and E."))


def _parse_faces(text: str) -> tuple[int, ...]:
    """Spaces and commas between the faces are optional. Anything else counts as a 0, which the rules refuse."""
    faces = re.sub(r"[\s,;.+-]", "", text)
    return tuple(int(face) if face in "123456" else 0 for face in faces)
