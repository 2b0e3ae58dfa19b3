"""The card that says who is asked what, and holds the ways to answer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QWidget

from hulldown_app.widgets.controls import Placeholder, TileButton, column, image, label, row
from hulldown_app.widgets.painting import picture
from hulldown_app.widgets.theme import legible
from hulldown_core.art.markers import dice

DIE_SIZE = 26  # pixels
WIDEST_ROW = 250


class Choice(NamedTuple):
    """One button of the card. Enter presses the default one."""

    text: str
    action: Callable[[], object]
    default: bool = False
    on_hover: Callable[[], object] | None = None  # when the pointer or the focus comes to its button


class PromptCard(QFrame):
    """Who is asked, the question, a button for each choice, and why the last answer was refused."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.who = label(role="heading", wrap=True)
        self.question = label(role="title", wrap=True)
        self.refusal = label(role="error", wrap=True)
        self.buttons: dict[QObject, Choice] = {}
        self._body = Placeholder()
        self.setLayout(column(self.who, self.question, self._body, self.refusal, margin=10, spacing=6))

    def ask(
        self, who: str, colour: str, question: str, choices: Sequence[Choice], extras: Sequence[QWidget | QLayout] = ()
    ) -> None:
        self.who.setText(who)
        self.who.setStyleSheet(f"color: {legible(colour)}")
        self.question.setText(question)
        self.refuse("")
        self.buttons = {}
        buttons = [self._make_button(choice) for choice in choices]
        self._body.hold(column(*extras, *buttons, spacing=5))

    def _make_button(self, choice: Choice) -> QWidget:
        text_role = "on-accent" if choice.default else ""
        shortcut = "↵" if choice.default else ""
        face = row(label(choice.text, text_role, wrap=True), label(shortcut, text_role), margin=7, grow=0)
        button = TileButton(choice.text, face, choice.action, "primary" if choice.default else "")
        button.installEventFilter(self)
        self.buttons[button] = choice
        return button

    def refuse(self, reason: str) -> None:
        self.refusal.setText(reason)
        self.refusal.setVisible(bool(reason))

    def take_default(self) -> None:
        for choice in self.buttons.values():
            if choice.default:
                choice.action()
                return

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            choice = self.buttons.get(watched)
            if choice and choice.on_hover:
                choice.on_hover()
        return False


def instructions(text: str) -> QLabel:
    return label(text, "muted", wrap=True)


def dice_row(faces: Sequence[int], colours: Sequence[str | None]) -> QLabel:
    width = round(DIE_SIZE * (1.15 * len(faces) - 0.1))  # with the gaps between the dice
    shown = image(picture(dice(faces, colours), min(WIDEST_ROW, width), DIE_SIZE))
    shown.setAccessibleName(" ".join(map(str, faces)))
    return shown
