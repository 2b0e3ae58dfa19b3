"""The card that says who is asked what, and holds the ways to answer."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QWidget

from hulldown_app.widgets.controls import Placeholder, TileButton, column, frame, image, label, row, show_text
from hulldown_app.widgets.focus import order_tab_stops
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import picture
from hulldown_app.widgets.theme import legible
from hulldown_core.art.markers import dice
from hulldown_core.text import Text

DIE_SIZE = 26  # pixels
WIDEST_ROW = 250
MARK_WIDTH = 12
ARROWS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Choice(NamedTuple):
    """One button of the card. Enter presses the default one."""

    text: str
    action: Callable[[], object]
    default: bool = False
    on_hover: Callable[[], object] | None = None  # when the pointer or the focus comes to its button
    key: str = ""  # of the option that it answers with
    note: str = ""  # what it means, until there are odds to give


class PromptCard(QFrame):
    """Who is asked, the question, a button for each choice, and why the last answer was refused."""

    def __init__(self, table: QWidget) -> None:
        """Tab leads from the table straight to the answers."""
        super().__init__()
        self._table = table
        self.setProperty("role", "card")
        self.who = label(role="heading", wrap=True)
        self.question = label(role="title", wrap=True)
        self.refusal = label(role="error", wrap=True)
        self.remarks = label(role="muted", wrap=True)
        self.buttons: dict[QWidget, Choice] = {}
        self._notes: dict[str, QLabel] = {}  # under the words of each option
        self._enter_marks: dict[QWidget, QLabel] = {}
        self._body = Placeholder()
        self.setLayout(column(self.who, self.question, self._body, self.refusal, self.remarks, margin=10, spacing=6))

    def ask(
        self, who: str, colour: str, question: str, choices: Sequence[Choice], extras: Sequence[QWidget | QLayout] = ()
    ) -> None:
        self.who.setText(who)
        self.who.setStyleSheet(f"color: {legible(colour)}")
        self.question.setText(question)
        self.refuse("")
        self.remark("")
        self.buttons = {}
        self._notes = {}
        self._enter_marks = {}
        buttons = [self._make_button(choice) for choice in choices]
        body = frame(column(*extras, *buttons, spacing=5))
        self._body.hold(body)
        order_tab_stops(self._table, [body])
        self._mark_enter(None)

    def _make_button(self, choice: Choice) -> QWidget:
        text_role = "on-accent" if choice.default else ""
        note = self._notes[choice.key] = label(role=text_role or "muted", wrap=True)
        note.setText(choice.note)
        note.setStyleSheet("font-weight: normal")
        if not choice.note:
            note.hide()
        text = column(label(choice.text, text_role, wrap=True), note, spacing=0)
        mark = label(role=text_role)
        mark.setFixedWidth(MARK_WIDTH)
        face = row(text, mark, margin=7, spacing=2, grow=0)
        button = TileButton(choice.text, face, choice.action, "primary" if choice.default else "")
        button.installEventFilter(self)
        self.buttons[button] = choice
        self._enter_marks[button] = mark
        return button

    def _mark_enter(self, focused: QWidget | None) -> None:
        """On the button that Enter would press."""
        for button, choice in self.buttons.items():
            pressed = button is focused if focused else choice.default
            self._enter_marks[button].setText("↵" if pressed else "")

    def refuse(self, reason: str) -> None:
        self.refusal.setText(reason)
        self.refusal.setVisible(bool(reason))

    def remark(self, text: str) -> None:
        """On something that is not an error."""
        show_text(self.remarks, text)

    def tell_shortfall(self, reason: str) -> None:
        """Why a ghost is not just where it was asked to go. It always stands where it may, so nothing is wrong."""
        self.remark(reason and tr("This is as near as it can go. {reason}", reason=reason))

    def annotate(self, notes: Mapping[str, Text]) -> None:
        """Puts each note on the button of the option with that key."""
        for key, note in self._notes.items():
            if key in notes:
                show_text(note, words(notes[key]))
        for button in self._body.findChildren(TileButton):
            button.updateGeometry()

    def take_default(self) -> None:
        for choice in self.buttons.values():
            if choice.default:
                choice.action()
                return

    def focus_on(self, key: str) -> None:
        """The button of that option, if it has one."""
        for button, choice in self.buttons.items():
            if choice.key == key:
                button.setFocus(Qt.FocusReason.TabFocusReason)

    def focus_beside_default(self, step: int) -> None:
        defaults = [button for button, choice in self.buttons.items() if choice.default]
        if len(self.buttons) > 1:
            self._focus_beside(next(iter(defaults or self.buttons)), step if defaults else 0)

    def _focus_beside(self, button: QWidget, step: int) -> None:
        buttons = list(self.buttons)
        buttons[(buttons.index(button) + step) % len(buttons)].setFocus(Qt.FocusReason.TabFocusReason)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(watched, QWidget) or watched not in self.buttons:
            return False
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in ARROWS:
            self._focus_beside(watched, ARROWS[event.key()])
            return True
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._mark_enter(watched if event.type() == QEvent.Type.FocusIn else None)
        on_hover = self.buttons[watched].on_hover
        if on_hover and event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            on_hover()
        return False


def instructions(text: str) -> QLabel:
    return label(text, "muted", wrap=True)


def dice_row(faces: Sequence[int], colours: Sequence[str | None]) -> QLabel:
    width = round(DIE_SIZE * (1.15 * len(faces) - 0.1))  # with the gaps between the dice
    shown = image(picture(dice(faces, colours), min(WIDEST_ROW, width), DIE_SIZE))
    shown.setAccessibleName(" ".join(map(str, faces)))
    return shown
