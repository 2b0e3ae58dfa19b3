"""The card that says who is asked what, and holds the ways to answer."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QWidget

from hulldown_app.widgets.controls import Placeholder, TileButton, column, image, label, row
from hulldown_app.widgets.painting import picture
from hulldown_app.widgets.theme import legible
from hulldown_core.art.markers import dice

DIE = 26
WIDEST_ROW = 250


class Choice(NamedTuple):
    text: str
    action: Callable[[], object]
    default: bool = False
    pointed: Callable[[], object] | None = None  # when the pointer or the focus comes to its button


class PromptCard(QFrame):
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
        made: list[QWidget] = []
        for choice in choices:
            role = "on-accent" if choice.default else ""
            face = row(label(choice.text, role, wrap=True), label("↵" * choice.default, role), margin=7, grow=0)
            made.append(TileButton(choice.text, face, choice.action, "primary" if choice.default else ""))
            made[-1].installEventFilter(self)
            self.buttons[made[-1]] = choice
        self._body.hold(column(*extras, *made, spacing=5))

    def refuse(self, reason: str) -> None:
        self.refusal.setText(reason)
        self.refusal.setVisible(bool(reason))

    def take_default(self) -> None:
        if choice := next((choice for choice in self.buttons.values() if choice.default), None):
            choice.action()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        choice = self.buttons.get(watched) if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn) else None
        if choice and choice.pointed:
            choice.pointed()
        return False


def dice_row(faces: Sequence[int], colours: Sequence[str | None]) -> QLabel:
    shown = image(picture(dice(faces, colours), min(WIDEST_ROW, round(DIE * (1.15 * len(faces) - 0.1))), DIE))
    shown.setAccessibleName(" ".join(map(str, faces)))
    return shown
