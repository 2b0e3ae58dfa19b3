"""Paper, ink, cards and sides."""

from collections.abc import Callable, Sequence
from typing import Any, Self

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from hulldown_app.printing.choices import paper_name
from hulldown_app.widgets.controls import column, form, frame, label, row
from hulldown_app.widgets.fields import ChoiceField, NumberField, switch
from hulldown_app.widgets.fold import Fold
from hulldown_app.widgets.language import tr
from hulldown_core.documents.flick import Physics
from hulldown_core.games import game_of
from hulldown_core.text import LANGUAGES, Text, Unit
from hulldown_printables.contents import PrintSource
from hulldown_printables.options import (
    CARD_SIZES,
    LARGEST_CARD,
    LARGEST_TOKEN,
    MOST_BLEED,
    MOST_OFFSET,
    PAPER_SIZES,
    SMALLEST_CARD,
    SMALLEST_TOKEN,
    Ink,
    Options,
    Paper,
    Sides,
    Size,
)


class OptionsForm(QWidget):
    """Edits `options`, and shows only the sections that the pack's files have a use for."""

    changed = Signal()
    paper_picked = Signal(str)

    def __init__(self, options: Options) -> None:
        super().__init__()
        self.options = options
        self._chosen: set[str] = set()  # of the options that the preferences leave out
        general = self._general_form()
        self._cards = self._cards_section()
        self._tiles = self._tiles_section()
        self.setLayout(column(general, self._cards, self._tiles, self._more_section(), spacing=14))
        self._display()

    def _general_form(self) -> QLayout:
        papers = {paper: paper_name(paper) for paper in PAPER_SIZES}
        inks: dict[Ink, Text] = {"colour": tr("Colour"), "low": tr("Low ink")}
        self.paper = ChoiceField(papers.items(), self.set_paper)
        self.language = ChoiceField(LANGUAGES.items(), lambda language: self._choose(language=language))
        units: dict[Unit, Text] = {"cm": tr("Centimetres"), "in": tr("Inches")}
        self.unit = ChoiceField(units.items(), lambda unit: self._choose(unit=unit))
        self.ink = ChoiceField(inks.items(), lambda ink: self._use(self.options._replace(ink=ink)))
        self.ink.display(self.options.ink)
        return form(
            (tr("Paper"), self.paper),
            (tr("Language"), self.language),
            (tr("Lengths"), self.unit),
            (tr("Ink"), self.ink),
        )

    def _cards_section(self) -> QWidget:
        backs: dict[Sides, Text] = {
            "single": tr("None: single-sided"),
            "fold": tr("Fold-over"),
            "long-edge": tr("Duplex, long edge"),
            "short-edge": tr("Duplex, short edge"),
        }
        self.sides = ChoiceField(backs.items(), lambda sides: self._use(self.options._replace(sides=sides)))
        self.sides.display(self.options.sides)
        names = {"standard": tr("Standard"), "mini": tr("Mini"), "bridge": tr("Bridge size"), "tarot": tr("Tarot")}
        self.size_name = ChoiceField([(size, names[name]) for name, size in CARD_SIZES.items()], self._set_card_size)
        self.size_name.setPlaceholderText(tr("Your own"))
        self._width, self._height = _two_lengths(SMALLEST_CARD, LARGEST_CARD, self._set_card_size)
        self.bleed = _millimetres(0, MOST_BLEED, lambda bleed: self._use(self.options._replace(bleed=bleed)))
        self._card_fields = form(
            (tr("Size"), self.size_name),
            ("", row(self._width, label("×"), self._height, spacing=4)),
            (tr("Bleed"), self.bleed),
            (tr("Backs"), self.sides),
        )
        self._duplex = self._duplex_frame()
        self._crop_marks = switch(
            tr("Crop marks"), lambda on: self._use(self.options._replace(crop_marks=on)), self.options.crop_marks
        )
        self.print_shop = switch(tr("For a print shop"), lambda on: self._choose(print_shop=on))
        self._shop_note = label(tr("Only the cards: a page for each side, with bleed and trim boxes."), "muted", True)
        return _section(
            tr("Cards"), self._card_fields, self._duplex, self._crop_marks, self.print_shop, self._shop_note
        )

    def _duplex_frame(self) -> QWidget:
        self.backs_right, self.backs_up = _two_lengths(
            (-MOST_OFFSET, -MOST_OFFSET),
            (MOST_OFFSET, MOST_OFFSET),
            lambda offset: self._use(self.options._replace(offset=offset)),
        )
        fields = form((tr("Backs right"), self.backs_right), (tr("Backs up"), self.backs_up))
        self._calibration = switch(
            tr("Add a calibration sheet"), lambda on: self._use(self.options._replace(calibration=on))
        )
        return frame(column(fields, self._calibration))

    def _tiles_section(self) -> QWidget:
        self.token = _millimetres(SMALLEST_TOKEN, LARGEST_TOKEN, self._set_token)
        self.token.display(self.options.token or Physics().token_diameter)
        own_tokens = switch(
            tr("Size the circles for my tokens"),
            lambda on: self._set_token(self.token.amount if on else None),
            self.options.token is not None,
        )
        return _section(tr("Tank tiles"), own_tokens, form((tr("Diameter"), self.token)))

    def _more_section(self) -> QWidget:
        self.exact_figures = switch(
            tr("Exact figures for the terrain"),
            lambda on: self._use(self.options._replace(exact_figures=on)),
            self.options.exact_figures,
        )
        return Fold(tr("More options"), frame(column(self.exact_figures)), self.options.exact_figures)

    def show_what_applies(self, sources: Sequence[PrintSource]) -> None:
        games = [game_of(source.design) for source in sources]
        self._tiles.setVisible(any(game.has_hands for game in games))
        self._cards.setVisible(
            any(game.has_platoons for game in games) or self.options.duplex or self.options.print_shop
        )

    def take_over(self, old: Self) -> None:
        """The options that the preferences leave out."""
        self._chosen = old._chosen
        kept = {name: getattr(old.options, name) for name in (*self._chosen, "calibration")}
        self.options = self.options._replace(**kept)
        self._display()

    def _choose(self, **choice: Any) -> None:
        self._chosen.update(choice)
        self._use(self.options._replace(**choice))

    def set_paper(self, paper: Paper) -> None:
        self.paper_picked.emit(paper)
        self._use(self.options._replace(paper=paper))

    def _set_card_size(self, size: Size) -> None:
        self._use(self.options._replace(card_size=size))

    def _set_token(self, diameter: float | None) -> None:
        self._use(self.options._replace(token=diameter))

    def _use(self, options: Options) -> None:
        self.options = options
        self._display()
        self.changed.emit()

    def _display(self) -> None:
        options = self.options
        width, height = options.card_size
        right, up = options.offset
        self.paper.display(options.paper)
        self.language.display(options.language)
        self.unit.display(options.unit)
        self._calibration.setChecked(options.calibration)
        self.size_name.display(options.card_size)
        self._width.display(width)
        self._height.display(height)
        self.backs_right.display(right)
        self.backs_up.display(up)
        in_force = options.in_force()
        self.bleed.display(in_force.bleed)
        self._duplex.setVisible(in_force.duplex or in_force.calibration)
        self.print_shop.setChecked(options.print_shop)
        self._shop_note.setVisible(options.print_shop)
        self.paper.setEnabled(not options.print_shop)
        self._card_fields.setRowVisible(self.sides, not options.print_shop)
        self._crop_marks.setVisible(not options.print_shop)
        self.token.setEnabled(options.token is not None)


def _millimetres(least: float, most: float, edited: Callable[[float], object]) -> NumberField:
    field = NumberField(least, most, edited, 1, " mm")
    field.setSingleStep(0.5)
    return field


def _two_lengths(least: Size, most: Size, edited: Callable[[Size], object]) -> tuple[NumberField, NumberField]:
    """An edit to either reports both."""

    def report(_: float) -> None:
        edited((first.amount, second.amount))

    first = _millimetres(least[0], most[0], report)
    second = _millimetres(least[1], most[1], report)
    return first, second


def _section(title: str, *parts: QWidget | QLayout) -> QWidget:
    return frame(column(label(title, "heading"), *parts))
