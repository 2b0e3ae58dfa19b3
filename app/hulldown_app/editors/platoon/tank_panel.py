"""One tank of a platoon, as built, with the cost of each line."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QPushButton, QWidget

from hulldown_app.dialogs.questions import ask_to_open, tell_error
from hulldown_app.widgets.controls import STRETCH, button, column, frame, label, relabel, restyle, row
from hulldown_app.widgets.fields import ChoiceField, NameField
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import picture
from hulldown_app.widgets.rows import Rows
from hulldown_core.art.paths import Drawing
from hulldown_core.checks import Issue
from hulldown_core.checks.platoon import open_slots
from hulldown_core.documents.catalog import ANY_NATION, Catalog
from hulldown_core.documents.effects import Slot
from hulldown_core.documents.labels import label_for_id
from hulldown_core.documents.platoon import Platoon, TankEntry
from hulldown_core.documents.reader import FileError
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.skirmish.figures import Figure, figures, in_colours
from hulldown_core.skirmish.keywords import keyword_name, keyword_rule
from hulldown_core.skirmish.kit import Kit, kit_of
from hulldown_core.skirmish.wording import SLOT_NAMES, card_text
from hulldown_core.text import Name

SLOTS_A_ROW = 6
FIGURES = 4
PICTURE_WIDTH, PICTURE_HEIGHT = 130, 54


class _Build(NamedTuple):
    """All that decides a tank's figures and costs, which take a while to work out."""

    type: str
    cards: tuple[str, ...]
    cards_at_fault: set[str | None]
    nation: str
    catalog: Catalog
    rules: HouseRules


class TankPanel(QFrame):
    """Shows one tank and reports what the user asks of it."""

    selected = Signal()
    cards_wanted = Signal(object)  # for a slot, or None for any
    duplicated = Signal()
    shifted = Signal(int)
    edited = Signal(str, object)  # what was done, and the new entry, or None to remove it

    def __init__(self, entry: TankEntry) -> None:
        super().__init__()
        self.entry = entry
        self._build: _Build | None = None
        self._drawing: Drawing = []
        self._heroes: set[str] = set()  # of the whole platoon
        self._open_slots: list[Slot] = []
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # so that a click on it ends any typing in another
        self._tank_line = _PricedLine(None)
        self._card_lines = Rows(lambda index: _PricedLine(partial(self._remove_card, index)), spacing=5)
        self._issues = Rows(lambda _: label(role="error", wrap=True), spacing=5)
        self._slot_buttons = Rows(self._slot_button, spacing=3, across=SLOTS_A_ROW)
        lines = column(
            self._header(),
            self._picture_and_figures(),
            self._tank_line,
            self._card_lines,
            self._issues,
            self._slot_buttons,
            self._footer(),
            margin=10,
            spacing=5,
        )
        self.setLayout(lines)

    # Its parts, from the top down

    def _header(self) -> QLayout:
        self.type = ChoiceField[str]([], lambda tank_type: self._change(tr("Change the tank"), type=tank_type))
        self.type.setAccessibleName(tr("Tank"))
        self.type.setProperty("role", "strong")
        self.call_sign = NameField(
            words(label_for_id(self.entry.id)), lambda name: self._change(tr("Rename"), name=name or None)
        )
        self.call_sign.setToolTip(tr("Call sign"))
        self._total = label(role="title")
        self._up = button("↑", lambda: self.shifted.emit(-1), "quiet", tr("Move up"))
        self._down = button("↓", lambda: self.shifted.emit(1), "quiet", tr("Move down"))
        duplicate = button(tr("Duplicate"), self.duplicated.emit, "quiet")
        remove = button("✕", lambda: self.edited.emit(tr("Remove tank"), None), "quiet", tr("Remove tank"))
        header = row(self.type, self.call_sign, self._total, row(self._up, self._down, duplicate, remove, spacing=0))
        header.setStretch(0, 3)
        header.setStretch(1, 2)
        return header

    def _picture_and_figures(self) -> QWidget:
        self._silhouette = QLabel()
        self._silhouette.setFixedSize(PICTURE_WIDTH, PICTURE_HEIGHT)
        self._figures = [_FigureColumn() for _ in range(FIGURES)]
        self._summary = frame(row(self._silhouette, STRETCH, *self._figures, STRETCH, spacing=16))
        return self._summary

    def _slot_button(self, index: int) -> QPushButton:
        return button("", lambda: self.cards_wanted.emit(self._open_slots[index]), "slot")

    def _footer(self) -> QLayout:
        add = button(tr("Add crew or upgrades"), lambda: self.cards_wanted.emit(None))
        self.notes = NameField(
            tr("Notes, for its card"), lambda notes: self._change(tr("Edit the notes"), notes=notes or None)
        )
        self._picture_button = button("", self._toggle_picture, "quiet")
        self._crew = label(role="muted")
        return row(add, self.notes, self._picture_button, self._crew, grow=1)

    # Showing the tank

    def display(
        self, entry: TankEntry, platoon: Platoon, catalog: Catalog, rules: HouseRules, issues: list[Issue]
    ) -> None:
        self.entry = entry
        self.call_sign.display(entry.name)
        self.notes.display(entry.notes)
        self._enable(self._up, entry.id != platoon.tanks[0].id)
        self._enable(self._down, entry.id != platoon.tanks[-1].id)
        if entry.picture:
            relabel(self._picture_button, tr("Remove picture"))
        else:
            relabel(self._picture_button, tr("Picture…"), tr("Show a picture of your own on its card"))
        for line, issue in self._issues.paired_with(issues):
            line.setText(f"✗ {words(issue.message)}")
        at_fault = {issue.card for issue in issues}
        build = _Build(entry.type, entry.cards, at_fault, platoon.nation, catalog, rules)
        heroes = platoon.heroes(catalog)
        if build != self._build:
            self._show_tank(build)
            self._show_cards(build)
        if build != self._build or heroes != self._heroes:
            self._show_open_slots(open_slots(platoon, entry, catalog))
        self._build = build
        self._heroes = heroes

    def _enable(self, arrow: QPushButton, enabled: bool) -> None:
        if arrow.hasFocus() and not enabled:
            self.setFocus()  # or Qt would pass it on to a button that does something else
        arrow.setEnabled(enabled)

    def _show_tank(self, build: _Build) -> None:
        self.type.offer(_tank_types(build).items())
        self.type.display(build.type)
        self._total.setText(tr("{n} pts", n=self.entry.points(build.catalog)))
        kit = kit_of(self.entry, build.catalog)  # None if the catalog lacks this type of tank
        for part in (self._summary, self._tank_line, self._crew):
            part.setVisible(kit is not None)
        if kit is None:
            return
        drawing = in_colours(kit.type, build.catalog.nation(kit.type.nation))
        if drawing != self._drawing:
            self._drawing = drawing
            self._silhouette.setPixmap(picture(drawing, PICTURE_WIDTH, PICTURE_HEIGHT))
        for figure_column, figure in zip(self._figures, figures(kit), strict=True):
            figure_column.display(figure)
        self._tank_line.display(words(kit.type.name), _keyword_rules(kit, build.rules), kit.type.points)
        self._crew.setText(tr("Crew cards: {n} of {slots}", n=len(kit.crew), slots=kit.type.crew_slots))

    def _show_cards(self, build: _Build) -> None:
        for line, card_id in self._card_lines.paired_with(build.cards):
            at_fault = card_id in build.cards_at_fault
            if card := build.catalog.card(card_id):
                line.display(words(card.name), words(card_text(card, build.catalog)), card.points, at_fault)
            else:
                line.display(card_id, "", 0, at_fault)

    def _show_open_slots(self, slots: list[Slot]) -> None:
        self._open_slots = slots
        for slot_button, slot in self._slot_buttons.paired_with(slots):
            relabel(slot_button, f"+ {words(SLOT_NAMES[slot])}")

    # What the user does

    def _change(self, what: str, **fields: object) -> None:
        self.edited.emit(what, self.entry.changed(**fields))

    def _toggle_picture(self) -> None:
        from hulldown_printables.photos import SUFFIXES, to_data_url  # Pillow loads on first use

        if self.entry.picture:
            self._change(tr("Remove picture"), picture=None)
        elif path := ask_to_open(self, tr("Pictures"), SUFFIXES):
            try:
                self._change(tr("Add a picture"), picture=to_data_url(path))
            except FileError as error:
                tell_error(self.window(), tr("The file could not be opened."), error.message)

    def _remove_card(self, index: int) -> None:
        cards = self.entry.cards
        self._change(tr("Remove card"), cards=cards[:index] + cards[index + 1 :])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.selected.emit()


def _tank_types(build: _Build) -> dict[str, Name]:
    """Its own type first, even if the catalog lacks it, and then the nation's others."""
    types: dict[str, Name] = {build.type: build.type}
    for tank in build.catalog.tanks:
        if tank.id == build.type or tank.nation in (build.nation, ANY_NATION):
            types[tank.id] = tank.name
    return types


def _keyword_rules(kit: Kit, rules: HouseRules) -> str:
    return "\n".join(
        tr("{name}: {rule}", name=keyword_name(keyword), rule=keyword_rule(keyword, rules)) for keyword in kit.keywords
    )


class _PricedLine(QWidget):
    """The bare tank or one of its cards: its name, what it does, and its cost."""

    def __init__(self, remove: Callable[[], None] | None) -> None:
        super().__init__()
        self._name = label(role="strong", wrap=True)
        self._name.setFixedWidth(150)
        self._text = label(role="muted", wrap=True)
        self._cost = label(role="strong")
        self._cost.setObjectName("cost")
        self._cross = button("✕", remove or (lambda: None), "quiet")
        self.setLayout(row(self._name, self._text, self._cost, self._cross, grow=1))
        if remove is None:  # the button still takes its room, so that the costs line up
            policy = self._cross.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            self._cross.setSizePolicy(policy)
            self._cross.hide()

    def display(self, name: str, text: str, points: int, at_fault: bool = False) -> None:
        self._name.setText(name)
        restyle(self._name, "error" if at_fault else "strong")
        self._text.setText(text)
        self._cost.setText(str(points))
        relabel(self._cross, "✕", tr("Remove {card}", card=name))


class _FigureColumn(QWidget):
    """One of the tank's four numbers, between its name and how the cards made it so."""

    def __init__(self) -> None:
        super().__init__()
        self._name = label(role="muted")
        self._value = label(role="figure")
        self._working = label(role="muted")
        for part in (self._name, self._value, self._working):
            part.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(column(self._name, self._value, self._working, spacing=0))

    def display(self, figure: Figure) -> None:
        self._name.setText(words(figure.name))
        self._value.setText(words(figure.value))
        self._working.setText(words(figure.working or ""))
