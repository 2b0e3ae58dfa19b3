"""A list of typed parts, such as a card's effects or a side's conditions: each in its own words, with its fields."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeAlias

from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QWidget

from hulldown_app.editors.forms.part_form import Changes, Options, PartForm
from hulldown_app.widgets.controls import STRETCH, Placeholder, button, column, label, literal, row
from hulldown_app.widgets.focus import order_tab_stops
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.rows import Rows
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
    """What a list needs to know of its parts: how each reads, and what its fields may name."""

    sentence: Callable[[Part], Text]
    options: Callable[[Part], Mapping[str, Options]]


class PartCard(QFrame):
    """One part in words, above its form."""

    def __init__(self, changed: Callable[[Changes], None], remove: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._changed = changed
        self._sentence = label(role="strong", wrap=True)
        self._form = Placeholder()
        head = row(self._sentence, button("✕", remove, "quiet", tr("Remove")), grow=0)
        self.setLayout(column(head, self._form, margin=8))

    @property
    def form(self) -> PartForm | None:
        return self._form.content if isinstance(self._form.content, PartForm) else None

    def display(self, part: Part, vocabulary: Vocabulary) -> None:
        """Only a part of another type needs another form."""
        options = vocabulary.options(part)
        fields = self.form
        if fields is None or fields.model is not type(part):
            fields = PartForm(type(part), self._changed, options=options)
            self._form.hold(fields)
            order_tab_stops(self._form, [fields])
        fields.offer(options)
        fields.display(part)
        self._sentence.setText(words(vocabulary.sentence(part)))


class PartCards(QWidget):
    """A card for each part."""

    def __init__(self, edited: Callable[[Edit], object]) -> None:
        super().__init__()
        self._edited = edited
        self._parts: tuple[Model, ...] = ()
        self._cards = Rows(lambda index: PartCard(partial(self._change, index), partial(self._remove, index)))
        self._column = column(self._cards)
        self.setLayout(self._column)

    @property
    def forms(self) -> list[PartForm]:
        return [card.form for card in self._cards.widgets if card.form]

    def display(self, parts: tuple[Part, ...], vocabulary: Vocabulary) -> None:
        self._parts = parts
        for card, part in self._cards.paired_with(parts):
            card.display(part, vocabulary)

    def append(self, part: Model) -> None:
        self._edited(lambda: (*self._parts, part))

    def _change(self, index: int, fields: Changes) -> None:
        parts = self._parts
        self._edited(lambda: (*parts[:index], parts[index].changed(**fields), *parts[index + 1 :]))

    def _remove(self, index: int) -> None:
        parts = self._parts
        self._edited(lambda: parts[:index] + parts[index + 1 :])


class PartList(PartCards):
    """With a menu from which to add another."""

    def __init__(
        self, add_text: str, starters: Callable[[], Sequence[Starter]], edited: Callable[[Edit], object]
    ) -> None:
        """`starters` gives the parts that can be added, when the menu opens."""
        super().__init__(edited)
        self._starters = starters
        self.add = QPushButton(add_text)
        self._menu = QMenu(self.add)
        self._menu.aboutToShow.connect(self._fill_menu)
        self.add.setMenu(self._menu)
        self._column.addLayout(row(self.add, STRETCH))

    def _fill_menu(self) -> None:
        self._menu.clear()
        for starter in self._starters():
            self._menu.addAction(literal(words(starter.name)), partial(self.append, starter.part))
