"""What both games' sandboxes share: the layout, dice, decisions, the end of the game and the Enter key."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, Self

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QLabel,
    QLineEdit,
    QWidget,
)

from hulldown_app.canvas.table_view import TableView
from hulldown_app.games.live_game import LiveGame, new_seed
from hulldown_app.jobs import Job
from hulldown_app.sandbox.bot_turns import BotTurns
from hulldown_app.sandbox.briefing import TableTips
from hulldown_app.sandbox.coach import Coach
from hulldown_app.sandbox.game_controls import GameControls
from hulldown_app.sandbox.log import Log
from hulldown_app.sandbox.mission_panel import MissionPanel
from hulldown_app.sandbox.prompt_card import ARROWS, Choice, PromptCard, instructions
from hulldown_app.sandbox.summary import headline, summary
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, Placeholder, column, frame, label, row, scrolling
from hulldown_app.widgets.fields import ChoiceField
from hulldown_app.widgets.focus import has_focus_within
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.markers import liveries
from hulldown_core.bots.hints import Hint
from hulldown_core.bots.players import SKILLS
from hulldown_core.games import game_of
from hulldown_core.match import Answer, Decision, Draw, End, Placing, Refused, Roll

# In pixels.
RIGHT_WIDTH = 360
MARGIN = 8

ENTER = Qt.Key.Key_Return, Qt.Key.Key_Enter


class WayOn(NamedTuple):
    """Where a game leads, if it is part of something longer."""

    news: str
    choice: Choice


class SandboxPage(QWidget):
    """A game's own class fills `status` and `extra_cards`, gives the view its tool, and shows its own prompts."""

    def __init__(self, game: LiveGame) -> None:
        super().__init__()
        self.game = game
        self.liveries = liveries([side.id for side in game.scenario.sides])
        self.view = TableView()
        self.card = PromptCard(self.view)
        self._answer_odds = Job(self)
        self.bot_turns = BotTurns(game)
        self.bot_turns.answered.connect(self.answer)
        self.bot_turns.hinted.connect(self.show_hint)
        self.bot_turns.hinted.connect(self._mark_hinted_option)
        self.log = Log(self.liveries)
        self.status = Placeholder()  # above the log
        self.latest_dice = Placeholder()
        self.coach = Coach(game, self.view)
        self.extra_cards = column()  # below the prompt
        self.dice_field: QLineEdit | None = None
        self.way_on: Callable[[], WayOn | None] = lambda: None
        self.tips = TableTips(self.view, game)
        self.mission = MissionPanel(game, self.liveries, self.status, self.log)
        self.controls = GameControls(game, self.answer)
        self.extra_controls = self.controls.extras  # behind More

        cards = column(self.bot_turns, self.card, self.extra_cards, STRETCH, margin=MARGIN)
        self._cards_area = scrolling(frame(cards))
        foot = row(self.controls)
        foot.setContentsMargins(MARGIN, 4, MARGIN, MARGIN)
        right = frame(column(self._cards_area, foot, spacing=0, grow=0), width=RIGHT_WIDTH)
        middle = column(self.coach, self.view, spacing=0, grow=1)
        self.setLayout(row(self.mission, middle, right, spacing=0, grow=1))
        game.changed.connect(self.refresh)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._focus_moved)

    def take_over(self, old: Self) -> None:
        """Takes up whatever was half done on the page that this one replaces."""
        self.controls.unfold(not old.controls.drawer.isHidden())
        if self.dice_field and old.dice_field:
            self.dice_field.setText(old.dice_field.text())

    def answer(self, answer: Answer) -> None:
        try:
            self.game.answer(answer)
        except Refused as refusal:
            self.card.refuse(words(refusal.message))

    def refresh(self) -> None:
        self.controls.refresh()
        self.dice_field = None
        self._take_focus()  # or it would pass from the old card to the new one's first button
        self._answer_odds.cancel()
        self.show_position()
        self.bot_turns.setVisible(self.game.tutor is None)  # no bot thinks while it is hidden
        self.bot_turns.refresh()
        self.show_card()
        self.show_story()
        self._cards_area.verticalScrollBar().setValue(0)
        self._take_focus()

    def show_position(self) -> None:
        """Draws the table, the status and the extra cards."""

    def show_card(self) -> None:
        if self.game.bots_turn:
            self._show_bots_turn()
        else:
            self.show_prompt()
            if selection := self.coach.selection():
                self.show_hint(selection)

    def show_story(self) -> None:
        """The log, the score, and what a lesson makes of it."""
        self.coach.refresh()
        self.log.display(self.game.record.log)
        self.mission.refresh()

    def show_hint(self, hint: Hint) -> None:
        """Sets the hint up on the table, for the player to take or leave."""

    def _mark_hinted_option(self, hint: Hint) -> None:
        """So that Enter follows the hint."""
        prompt = self.game.prompt
        if hint.option and isinstance(prompt, Decision):
            self.ask([choice._replace(default=choice.key == hint.option) for choice in self.choices(prompt)])

    def point_at_option(self, key: str) -> None:
        """The pointer or the focus has come to this option's button."""

    def show_dice(self, dice: QWidget | None) -> None:
        self.latest_dice.hold(dice)
        self.latest_dice.setVisible(dice is not None)

    def _show_bots_turn(self) -> None:
        game = self.game
        if game.tutor:
            self.coach.ask_to_go_on(self.card)
        elif game.at_latest:
            side = game.asked_side
            self.ask(self.ways_to_take_over(side), question=tr("{bot}: thinking…", bot=SKILLS[game.bots[side]]))
        else:
            step = Choice(tr("Step forward"), game.forward, default=True)
            think_again = Choice(tr("Let it choose again from here"), self.bot_turns.think)
            self.ask([step, think_again])

    def ways_to_take_over(self, side: int) -> list[Choice]:
        """None in a person's game, where a late click on Skip would land on it."""
        return [] if self.game.people else [Choice(tr("Take over this seat"), partial(self.game.seat, side, None))]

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
        extras = [summary(self.game, end, self.liveries)]
        choices = [
            Choice(tr("Play again"), lambda: self.game.restart(self.game.scenario, new_seed())),
            Choice(tr("Go through it from the start"), self.game.rewind),
        ]
        if way_on := WayOn(*self.coach.way_on()) if self.game.tutor else self.way_on():
            extras.append(label(way_on.news, "strong", wrap=True))
            choices[0] = way_on.choice
        elif self.game.bots and self.game.lone_person is not None:
            choices.insert(1, Choice(tr("Change sides and play again"), self.game.change_sides))
        self.card.ask(tr("Game over"), colour, headline(self.game, end), choices, extras)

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
        explain = game_of(self.game.scenario).explain_option
        return [
            Choice(
                words(option.label),
                partial(self.answer, option.key),
                default=option.key == decision.default,
                on_hover=partial(self.point_at_option, option.key),
                key=option.key,
                note=words(explain(self.game.position, decision, option.key) or ""),
            )
            for option in decision.options
        ]

    def ask(self, choices: list[Choice], *extras: QWidget, question: str | None = None) -> None:
        """Fills the card for the side that is prompted, with the prompt's own question unless another is given."""
        prompt = self.game.prompt
        assert not isinstance(prompt, End)
        if question is None and isinstance(prompt, Decision | Placing) and not self.game.bots_turn:
            meaning = game_of(self.game.scenario).explain_prompt(self.game.position, prompt)
            extras = (instructions(words(meaning)), *extras) if meaning else extras
        self.address(prompt.side, question or words(prompt.question), choices, *extras)
        self.annotate_answers()

    def annotate_answers(self) -> None:
        """With their odds, once those are worked out."""
        if any(choice.key for choice in self.card.buttons.values()):
            odds = partial(game_of(self.game.scenario).answer_odds, self.game.record.state)
            self._answer_odds.start(lambda _: odds(), self.card.annotate)

    def address(self, side: int, question: str, choices: list[Choice], *extras: QWidget) -> None:
        colour, symbol = self.liveries[side]
        name = words(self.game.scenario.sides[side].label)
        if has_focus_within(self.card):  # or Qt would pass it to some other button, for Enter to press
            self._take_focus()
        self.card.ask(f"{symbol} {name}", colour, question, choices, extras)

    def showEvent(self, event: QShowEvent) -> None:
        self._take_focus()

    def _take_focus(self) -> None:
        if self.isVisible():
            (self.dice_field or self.view).setFocus()

    def _focus_moved(self, _: QWidget | None, focused: QWidget | None) -> None:
        """Each button hands the keys back to the table once it is pressed, so that Enter never repeats it."""
        if not isinstance(focused, QAbstractButton) or focused is self.controls.more:
            return
        if self.isAncestorOf(focused) and not focused.property("hands_back"):
            focused.setProperty("hands_back", True)
            focused.clicked.connect(self._take_focus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses a button that Tab has come to, ends the typing of a number, or takes the marked choice."""
        focused = QApplication.focusWidget()
        if event.key() in ARROWS and focused is self.view:
            self.card.focus_beside_default(ARROWS[event.key()])
        elif event.key() not in ENTER:
            super().keyPressEvent(event)
        elif isinstance(focused, QAbstractButton):
            focused.click()
        elif isinstance(focused, QAbstractSpinBox):
            self._take_focus()
        else:
            self.card.take_default()


def how_to_move(far: bool = False) -> QLabel:
    if far:
        click = tr("Click where it should go: a far click plans all its moves.")
        otherwise = tr("Or drag it, or use the arrow keys. Its handle, Q and E turn it.")
        return instructions(f"{click} {otherwise}")
    return instructions(tr("Drag it, or click where it should go. Turn it by its round handle, or with Q and E."))


def _parse_faces(text: str) -> tuple[int, ...]:
    """Spaces and commas between the faces are optional. Anything else counts as a 0, which the rules refuse."""
    faces = re.sub(r"[\s,;.+-]", "", text)
    return tuple(int(face) if face in "123456" else 0 for face in faces)
