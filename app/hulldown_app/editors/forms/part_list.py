"""A list of typed parts, such as a card's effects or a side's conditions: each in its own words, with its fields."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from PySide6.QtWidgets import QLabel, QMenu, QPushButton, QWidget

from hulldown_app.editors.forms.part_form import Changes, Options, PartForm
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, frame, label, literal, row
from hulldown_app.widgets.language import tr, words
from hulldown_core.documents.model import Model
from hulldown_core.text import Text

Part: TypeAlias = Any  # a member of any union of models that are told apart by their `type`
# An edit is handed over unmade, so that whoever owns the file can catch one that is refused.
Edit: TypeAlias = Callable[[], tuple[Model, ...]]


class Starter(NamedTuple):
    """An item of the Add menu, and the part that it adds."""

    name: Text
    part: Model


class Vocabulary(NamedTuple):
    """What a list needs to know of its parts: which can be added, how each reads, and what its fields may name."""

    starters: Sequence[Starter]
    sentence: Callable[[Part], Text]
    options: Callable[[Part], Mapping[str, Options]]


class PartList(QWidget):
    """A card with a form for each part, and a button to add another."""

    def __init__(self, add_text: str, edited: Callable[[Edit], object]) -> None:
        super().__init__()
        self._edited = edited
        self._parts: tuple[Model, ...] = ()
        self._shape: object = None
        self.forms: list[PartForm] = []
        self._sentences: list[QLabel] = []
        self._cards = Placeholder()
        self.add = QPushButton(add_text)
        self._menu = QMenu(self.add)
        self.add.setMenu(self._menu)
        self.setLayout(column(self._cards, row(self.add, STRETCH)))

    def display(self, parts: tuple[Part, ...], vocabulary: Vocabulary) -> None:
        self._parts = parts
        self._menu.clear()
        for starter in vocabulary.starters:
            self._menu.addAction(literal(words(starter.name)), partial(self._append, starter.part))
        # The forms are made afresh only when they must be, so that a field keeps the focus while it is edited.
        shape = [(part.type, vocabulary.options(part)) for part in parts]
        if shape != self._shape:
            self._shape = shape
            self._make_cards(vocabulary)
        for part, fields, sentence in zip(parts, self.forms, self._sentences, strict=True):
            fields.display(part)
            sentence.setText(words(vocabulary.sentence(part)))

    def _make_cards(self, vocabulary: Vocabulary) -> None:
        self.forms = []
        self._sentences = []
        cards: list[QWidget] = []
        for index, part in enumerate(self._parts):
            fields = PartForm(type(part), partial(self._change, index), options=vocabulary.options(part))
            sentence = label(role="strong", wrap=True)
            remove = button("✕", partial(self._remove, index), "quiet", tr("Remove"))
            self.forms.append(fields)
            self._sentences.append(sentence)
            cards.append(frame(column(row(sentence, remove, grow=0), fields, margin=8), "card"))
        self._cards.hold(column(*cards))

    def _append(self, part: Model) -> None:
        self._edited(lambda: (*self._parts, part))

    def _change(self, index: int, fields: Changes) -> None:
        parts = self._parts
        self._edited(lambda: (*parts[:index], parts[index].changed(**fields), *parts[index + 1 :]))

    def _remove(self, index: int) -> None:
        parts = self._parts
        self._edited(lambda: parts[:index] + parts[index + 1 :])
