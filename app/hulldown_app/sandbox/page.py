"""What both games' sandboxes share: the layout, stepping through the game, dice, decisions and saving."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QPushButton, QWidget

from hulldown_app.canvas.table_view import TableView
from hulldown_app.dialogs.questions import ask_where, tell_error
from hulldown_app.sandbox.bot_turns import BotTurns
from hulldown_app.sandbox.live_game import LiveGame, new_seed
from hulldown_app.sandbox.log import Log
from hulldown_app.sandbox.prompt_card import Choice, PromptCard
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, frame, label, row, scrolling, tooltip
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.markers import liveries
from hulldown_core.bots.hints import Hint
from hulldown_core.bots.players import SKILLS
from hulldown_core.documents.reader import FileError
from hulldown_core.documents.writer import save
from hulldown_core.match import TIME_UP, Answer, Decision, Draw, End, Flick, Placing, Refused, Roll
from hulldown_core.text import Text


class SandboxPage(QWidget):
    """A game's own class fills `standing` and `insight`, gives the view its tool, and shows its own prompts."""

    def __init__(self, playing: LiveGame) -> None:
        super().__init__()
        self.playing = playing
        self.liveries = liveries([side.id for side in playing.scenario.sides])
        self.view = TableView()
        self.card = PromptCard()
        self.thinking = BotTurns(playing)
        self.thinking.answered.connect(self.answer)
        self.thinking.hinted.connect(self.show_hint)
        self.log = Log(self.liveries)
        self.standing = Placeholder()
        self.insight = column()
        self.extras = row(spacing=6)
        self.typed: QLineEdit | None = None

        self._first = button("⇤", playing.rewind, tip=tr("Back to the start"))
        self.back = button("←", playing.back, tip=tr("Step back"))
        self.forward = button("→", playing.forward, tip=tr("Step forward"))
        self._last = button("⇥", lambda: playing.go_to(len(playing.record.answers)), tip=tr("On to the latest move"))
        self.seed = NumberField(0, 2**31 - 1, self._reseed)
        self.seed.setFixedWidth(74)
        self.seed.setToolTip(tooltip(tr("The same seed and the same choices give the same dice.")))
        self.typed_dice = switch(tr("Type real dice"), lambda _: self._prefer(), playing.typed_dice)
        self.ask_routine = switch(tr("Ask every choice"), lambda _: self._prefer(), playing.ask_routine)
        self.ask_routine.setToolTip(
            tooltip(tr("Otherwise routine choices, such as which dice cancel which, take their default."))
        )
        self.time_up = button(
            tr("Time is up"), partial(self.answer, TIME_UP), tip=tr("The turn or round under way becomes the last.")
        )
        controls = row(
            row(self._first, self.back, self.forward, self._last, spacing=2),
            label(tr("Seed"), "muted"),
            self.seed,
            self.typed_dice,
            self.ask_routine,
            STRETCH,
            self.extras,
            self.time_up,
            button(tr("New game"), lambda: playing.restart(playing.source, new_seed())),
            button(tr("Save game…"), self._save),
            margin=6,
        )
        self._standing_area = scrolling(self.standing)
        left = frame(column(self._standing_area, self.log, margin=8, grow=1), width=300)
        right = scrolling(frame(column(self.thinking, self.card, self.insight, STRETCH, margin=8)), 380)
        self.setLayout(
            column(row(left, self.view, right, spacing=0, grow=1), frame(controls, "bar"), spacing=0, grow=0)
        )
        playing.changed.connect(self.refresh)

    def answer(self, answer: Answer) -> None:
        try:
            self.playing.answer(answer)
        except Refused as refusal:
            self.card.refuse(words(refusal.message))

    def refresh(self) -> None:
        playing, record = self.playing, self.playing.record
        self.log.display(record.log)
        self.seed.display(record.seed)
        for step in (self._first, self.back):
            step.setEnabled(record.earlier(playing.stops_at) is not None)
        for step in (self.forward, self._last):
            step.setEnabled(record.cursor < len(record.answers))
        self.time_up.setEnabled(not (record.state.time_is_up or isinstance(playing.prompt, End)))
        self.typed = None
        self.show_position()
        self.thinking.refresh()
        if playing.bots_turn:
            self._show_bot()
        else:
            self.show_prompt()
        self._standing_area.setFixedHeight(min(330, self.standing.heightForWidth(284) + 2))
        self._take_focus()

    def show_position(self) -> None: ...

    def show_hint(self, hint: Hint) -> None: ...

    def _show_bot(self) -> None:
        playing, prompt = self.playing, self.playing.prompt
        assert isinstance(prompt, Decision | Placing | Flick)
        name = SKILLS[playing.bots[prompt.side]]
        if playing.at_latest:
            take_over = Choice(tr("Take over this seat"), partial(playing.seat, prompt.side, None))
            self.ask(prompt.side, tr("{bot}: thinking…", bot=name), [take_over])
        else:
            anew = Choice(tr("Let it choose again from here"), self.thinking.think)
            self.ask(prompt.side, prompt.question, [Choice(tr("Step forward"), playing.forward, default=True), anew])

    def show_prompt(self) -> None:
        prompt = self.playing.prompt
        if isinstance(prompt, End):
            colour = self.liveries[prompt.winners[0]].colour if prompt.winners else theme.shades().ink
            again = Choice(tr("Play again"), lambda: self.playing.restart(self.playing.scenario, new_seed()))
            self.card.ask(tr("Game over"), colour, words(prompt.reason), [again])
        elif isinstance(prompt, Decision):
            self.ask(prompt.side, prompt.question, self.choices(prompt))
        elif isinstance(prompt, Roll):
            typed = self.typed = QLineEdit(placeholderText=tr("Type {n} {n:die|dice}, each from 1 to 6", n=prompt.dice))
            use = Choice(tr("Use these dice"), lambda: self.answer(_faces(typed.text())), default=True)
            self.ask(prompt.side, prompt.question, [use, Choice(tr("Roll for me"), self.playing.roll)], typed)
        elif isinstance(prompt, Draw):
            drawn = ChoiceField({card.key: card.label for card in prompt.cards}.items(), lambda _: None)
            use = Choice(tr("I drew this card"), lambda: self.answer(drawn.chosen), default=True)
            self.ask(prompt.side, prompt.question, [use, Choice(tr("Draw for me"), self.playing.roll)], drawn)

    def choices(self, decision: Decision) -> list[Choice]:
        return [
            Choice(words(text), partial(self.answer, key), key == decision.default, partial(self.point_at_option, key))
            for key, text in decision.options
        ]

    def point_at_option(self, key: str) -> None: ...

    def ask(self, side: int, question: Text, choices: list[Choice], *extras: QWidget) -> None:
        colour, symbol = self.liveries[side]
        self.card.ask(
            f"{symbol} {words(self.playing.scenario.sides[side].label)}", colour, words(question), choices, extras
        )

    def showEvent(self, event: QShowEvent) -> None:
        self._take_focus()

    def _take_focus(self) -> None:
        if self.isVisible():
            (self.typed or self.view).setFocus()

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
        if self.playing.begun:
            self.playing.record.seed = int(seed)
        else:
            self.playing.restart(self.playing.scenario, int(seed))

    def _prefer(self) -> None:
        self.playing.prefer(self.typed_dice.isChecked(), self.ask_routine.isChecked())

    def _save(self) -> None:
        if path := ask_where(self, tr("Save game"), tr("{name} game", name=self.playing.scenario.name), "json", None):
            try:
                save(self.playing.saved(), path)
            except FileError as error:
                tell_error(self, tr("The file was not saved. Your work is still open."), error.message)


def _faces(typed: str) -> tuple[int, ...]:
    """Spaces and commas between the faces are optional. Anything else counts as a 0, which the rules refuse."""
    return tuple(int(c) if c in "123456" else 0 for c in re.sub(r"[\s,;.+-]", "", typed))
