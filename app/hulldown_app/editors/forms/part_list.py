"""A list of typed parts, such as a card's effects or a side's conditions: each in its own words, with its fields."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtWidgets import QLabel, QMenu, QPushButton, QWidget

from hulldown_app.editors.forms.part_form import Options, PartForm
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, frame, label, literal, row
from hulldown_app.widgets.language import tr, words
from hulldown_core.text import Text

# An edit is handed over unmade, so that whoever owns the file can catch one that is refused.
Edit = Callable[[], tuple[Any, ...]]


class Vocabulary(NamedTuple):
    starters: Sequence[tuple[Text, Any]]
    sentence: Callable[[Any], Text]
    options: Callable[[Any], Mapping[str, Options]]


class PartList(QWidget):
    def __init__(self, adding: str, edited: Callable[[Edit], object]) -> None:
        super().__init__()
        self._edited = edited
        self._parts: tuple[Any, ...] = ()
        self._shape: object = None
        self.forms: list[PartForm] = []
        self._sentences: list[QLabel] = []
        self._cards = Placeholder()
        self.add = QPushButton(adding)
        self._menu = QMenu(self.add)
        self.add.setMenu(self._menu)
        self.setLayout(column(self._cards, row(self.add, STRETCH)))

    def display(self, parts: tuple[Any, ...], vocabulary: Vocabulary) -> None:
        self._parts = parts
        self._menu.clear()
        for name, part in vocabulary.starters:
            self._menu.addAction(literal(words(name)), partial(self._edited, partial(self._with, part)))
        # The forms are made afresh only when they must be, so that a field keeps the focus while it is edited.
        shape = [(part.type, vocabulary.options(part)) for part in parts]
        if shape != self._shape:
            self._shape = shape
            self._build(vocabulary)
        for part, fields, sentence in zip(parts, self.forms, self._sentences, strict=True):
            fields.display(part)
            sentence.setText(words(vocabulary.sentence(part)))

    def _build(self, vocabulary: Vocabulary) -> None:
        self.forms = [
            PartForm(type(part), partial(self._alter, i), options=vocabulary.options(part))
            for i, part in enumerate(self._parts)
        ]
        self._sentences = [label(role="strong", wrap=True) for _ in self._parts]
        cards = [
            frame(
                column(
                    row(sentence, button("✕", partial(self._alter, index, None), "quiet", tr("Remove")), grow=0),
                    fields,
                    margin=8,
                ),
                "card",
            )
            for index, (sentence, fields) in enumerate(zip(self._sentences, self.forms, strict=True))
        ]
        self._cards.hold(column(*cards))

    def _with(self, part: object) -> tuple[Any, ...]:
        return (*self._parts, part)

    def _alter(self, index: int, fields: dict[str, Any] | None) -> None:
        parts = self._parts
        self._edited(
            lambda: (*parts[:index], *([parts[index].changed(**fields)] if fields else []), *parts[index + 1 :])
        )
