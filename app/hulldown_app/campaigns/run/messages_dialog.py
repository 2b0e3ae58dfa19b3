"""The players' messages from a chat: what each would change, and which to accept."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, QMimeData, Qt, QTimer
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFrame, QPlainTextEdit, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.questions import ask_for_files, dropped_paths, tell_error
from hulldown_app.widgets.card_list import CardList
from hulldown_app.widgets.controls import (
    STRETCH,
    button,
    column,
    dialog_buttons,
    frame,
    label,
    relabel,
    restyle,
    row,
    show_text,
)
from hulldown_app.widgets.fields import switch
from hulldown_app.widgets.language import bullets, tr, words
from hulldown_core.campaign import wording
from hulldown_core.campaign.history import History
from hulldown_core.chat.exported_chats import CHAT_SUFFIXES, chat_in
from hulldown_core.chat.inbox import STATUS_NAMES, Inbox, LetterRuling
from hulldown_core.chat.letters import Letter, letters_in
from hulldown_core.documents import Campaign
from hulldown_core.documents.reader import FileError

USUAL_CARD_HEIGHT = 90  # pixels
PAUSE = 150  # milliseconds after typing, before the chat is read again


def _chat_of(data: QMimeData) -> str:
    """Raises FileError."""
    paths = dropped_paths(data)
    return "\n".join(map(chat_in, paths)) if paths else data.text()


def chat_with_messages(data: QMimeData | None) -> str:
    """What has been pasted or dropped, if there is a player's message in it."""
    try:
        chat = _chat_of(data) if data else ""
    except FileError:
        return ""
    return chat if letters_in(chat) else ""


class _ChatBox(QPlainTextEdit):
    """Takes a dropped file as its text."""

    def insertFromMimeData(self, source: QMimeData) -> None:
        if paths := dropped_paths(source):
            self.add_files(paths)
        else:
            super().insertFromMimeData(source)

    def add_files(self, paths: Sequence[Path]) -> None:
        try:
            self.appendPlainText("\n".join(map(chat_in, paths)))
        except FileError as error:
            tell_error(self, tr("The chat could not be read."), error.message)


def _when_written(letter: Letter) -> str:
    if letter.written is None:
        return ""
    moment = QDateTime.fromSecsSinceEpoch(int(letter.written.timestamp()))
    return tr("Written {when}", when=QLocale().toString(moment, QLocale.FormatType.ShortFormat))


class RulingCard(QFrame):
    """One message: what Hulldown makes of it, and what it would change."""

    def __init__(self, chosen: Callable[[bool], None]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.accept = switch(tr("Accept"), chosen)
        self._title = label(role="strong", wrap=True)
        self._written = label(role="muted")
        self._status = label()
        self._reasons = label(wrap=True)
        self._changes = label(wrap=True)
        head = row(self._title, self._status, self.accept, spacing=12, grow=0)
        self.setLayout(column(head, self._written, self._reasons, self._changes, margin=10, spacing=4))

    def display(self, ruling: LetterRuling) -> None:
        role = "muted" if ruling.status in ("ready", "repeated") else "error"
        self._title.setText(words(ruling.title))
        show_text(self._written, _when_written(ruling.letter))
        self._status.setText(words(STATUS_NAMES[ruling.status]))
        restyle(self._status, role)
        restyle(self._reasons, role)
        show_text(self._reasons, "\n".join(map(words, ruling.remarks)))
        show_text(self._changes, bullets(ruling.changes))
        self.accept.setAccessibleName(tr("{name}: {rule}", name=tr("Accept"), rule=ruling.title))
        self.accept.setVisible(bool(ruling.changes))
        self.accept.setChecked(ruling.accepted)


class MessagesDialog(QDialog):
    """Once it is accepted, `inbox.campaign` has the chosen messages in its run."""

    def __init__(self, parent: QWidget, past: History, chat: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Players' messages"))
        self._past = past
        self.inbox = Inbox(past, [], hulldown_scenarios.catalog())
        self.chat = _ChatBox(chat)
        self.chat.setAccessibleName(tr("The chat"))
        self.chat.setPlaceholderText(tr("Paste one message, or the whole chat. Everything else in it is ignored."))
        self.chat.setTabChangesFocus(True)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._pause.timeout.connect(self._read)
        self.chat.textChanged.connect(self._pause.start)
        self.cards = CardList[int, RulingCard](self._make_card, self._fill_card, USUAL_CARD_HEIGHT, spacing=5)
        self._count = label(role="strong", wrap=True)
        self._follows = label(wrap=True)
        self._accept = button("", self.accept, "primary")
        buttons = dialog_buttons(self, QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(self._accept, QDialogButtonBox.ButtonRole.ActionRole)
        from_file = button(tr("From an exported chat…"), self._from_files)
        left = frame(column(self.chat, row(from_file, STRETCH)), width=330)
        body = row(left, column(self._count, self.cards, grow=1), spacing=14, grow=1)
        self.setLayout(column(body, row(self._follows, buttons, grow=0), margin=14, grow=0))
        self.resize(1000, 600)
        self._read()

    def _from_files(self) -> None:
        self.chat.add_files(ask_for_files(self, tr("Chats"), CHAT_SUFFIXES))

    def _read(self) -> None:
        letters = letters_in(self.chat.toPlainText())
        self.inbox = Inbox(self._past, letters, hulldown_scenarios.catalog(), self.inbox.choices)
        self._show()

    def _show(self) -> None:
        """Messages that can be accepted come first, since a long chat is mostly old ones."""
        rulings = self.inbox.rulings
        self.cards.display(sorted(range(len(rulings)), key=lambda place: (rulings[place].is_past, place)))
        if rulings:
            self._count.setText(tr("{n} {n:message|messages} from the page for phones", n=len(rulings)))
        elif self.chat.document().isEmpty():
            self._count.setText(
                tr("Players write their refits and results on the page for phones, and send them to you.")
            )
        else:
            self._count.setText(tr("There is no message from the page here. Each begins with “Hulldown ·”."))
        count = len(self.inbox.accepted)
        relabel(self._accept, tr("Accept {n} {n:message|messages}", n=count))
        self._accept.setEnabled(count > 0)
        self._follows.setText(
            "\n".join(map(words, wording.consequences(self._past, self.inbox.future))) if count else ""
        )

    def _make_card(self, place: int) -> RulingCard:
        return RulingCard(lambda accepted: self._choose(place, accepted))

    def _fill_card(self, place: int, card: RulingCard) -> None:
        card.display(self.inbox.rulings[place])

    def _choose(self, place: int, accepted: bool) -> None:
        self.inbox.choose(self.inbox.rulings[place], accepted)
        self._show()


def ask_about_messages(parent: QWidget, past: History, chat: str, commit: Callable[[str, Campaign], None]) -> None:
    dialog = MessagesDialog(parent, past, chat)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.accepted.connect(lambda: commit(tr("Players' messages"), dialog.inbox.campaign))
    dialog.open()
