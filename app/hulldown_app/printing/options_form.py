"""Paper, ink, cards and sides."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from hulldown_app.widgets.controls import column, form, frame, label, row
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.language import tr
from hulldown_core.documents.flick import Physics
from hulldown_core.text import LANGUAGES, Text
from hulldown_printables.contents import PrintSource
from hulldown_printables.options import (
    CARD_SIZES,
    LARGEST_CARD,
    MOST_BLEED,
    MOST_OFFSET,
    SMALLEST_CARD,
    TOKEN_SIZES,
    Options,
)


class OptionsForm(QWidget):
    changed = Signal()

    def __init__(self, options: Options) -> None:
        super().__init__()
        self.options = options
        self.paper = self._choice("paper", {"a4": "A4", "letter": tr("Letter")})
        self.language = self._choice("language", dict(LANGUAGES))
        self.ink = self._choice("ink", {"colour": tr("Colour"), "low": tr("Low ink")})
        self.sides = self._choice(
            "sides",
            {
                "single": tr("None: single-sided"),
                "fold": tr("Fold-over"),
                "long-edge": tr("Duplex, long edge"),
                "short-edge": tr("Duplex, short edge"),
            },
        )
        names = {"standard": tr("Standard"), "mini": tr("Mini"), "bridge": tr("Bridge"), "tarot": tr("Tarot")}
        sizes = [(size, names[name]) for name, size in CARD_SIZES.items()]
        self.size_name = ChoiceField(sizes, lambda size: self._change(card_size=size))
        self.size_name.setPlaceholderText(tr("Your own"))
        self._size = self._pair("card_size", SMALLEST_CARD, LARGEST_CARD)
        self.offset = self._pair("offset", (-MOST_OFFSET, -MOST_OFFSET), (MOST_OFFSET, MOST_OFFSET))
        self.bleed = _millimetres(0, MOST_BLEED, lambda bleed: self._change(bleed=bleed))
        self.token = _millimetres(*TOKEN_SIZES, lambda token: self._change(token=token))
        self.token.display(options.token or Physics().token_diameter)
        own_tokens = switch(
            tr("Size the circles for my tokens"),
            lambda on: self._change(token=self.token.amount if on else None),
            options.token is not None,
        )
        self._duplex = frame(
            column(
                form((tr("Backs right"), self.offset[0]), (tr("Backs up"), self.offset[1])),
                switch(tr("Add a calibration sheet"), lambda on: self._change(calibration=on)),
            )
        )
        self._cards = _section(
            tr("Cards"),
            form(
                (tr("Size"), self.size_name),
                ("", row(self._size[0], label("×"), self._size[1], spacing=4)),
                (tr("Bleed"), self.bleed),
                (tr("Backs"), self.sides),
            ),
            self._duplex,
            switch(tr("Crop marks"), lambda on: self._change(crop_marks=on), options.crop_marks),
        )
        self._tiles = _section(tr("Tank tiles"), own_tokens, form((tr("Diameter"), self.token)))
        general = form((tr("Paper"), self.paper), (tr("Language"), self.language), (tr("Ink"), self.ink))
        self.setLayout(column(general, self._cards, self._tiles, spacing=14))
        self._display()

    def show_what_applies(self, sources: Sequence[PrintSource]) -> None:
        flick = [getattr(source.design, "game", None) == "flick" for source in sources]
        self._tiles.setVisible(any(flick))
        self._cards.setVisible(not all(flick) or self.options.duplex)

    def _choice(self, name: str, choices: dict[Any, Text]) -> ChoiceField[Any]:
        field = ChoiceField(choices.items(), lambda value: self._change(**{name: value}))
        field.display(getattr(self.options, name))
        return field

    def _pair(self, name: str, least: tuple[float, float], most: tuple[float, float]) -> list[NumberField]:
        def edited(_: float) -> None:
            self._change(**{name: tuple(field.amount for field in fields)})

        fields = [_millimetres(low, high, edited) for low, high in zip(least, most, strict=True)]
        return fields

    def _change(self, **changes: Any) -> None:
        self.options = self.options._replace(**changes)
        self._display()
        self.changed.emit()

    def _display(self) -> None:
        options = self.options
        self.size_name.display(options.card_size)
        fields = (*self._size, *self.offset, self.bleed)
        for field, amount in zip(fields, (*options.card_size, *options.offset, options.bleed), strict=True):
            field.display(amount)
        self._duplex.setVisible(options.duplex or options.calibration)
        self.token.setEnabled(options.token is not None)


def _millimetres(least: float, most: float, edited: Callable[[float], object]) -> NumberField:
    field = NumberField(least, most, edited, 1, " mm")
    field.setSingleStep(0.5)
    return field


def _section(title: str, *parts: QWidget | QLayout) -> QWidget:
    return frame(column(label(title, "heading"), *parts))
