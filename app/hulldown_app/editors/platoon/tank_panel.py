"""One tank of a platoon, as built, with the cost of each line."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout, QPushButton

from hulldown_app.dialogs.questions import ask_to_open, tell_error
from hulldown_app.widgets.controls import STRETCH, button, column, image, label, row
from hulldown_app.widgets.fields import ChoiceField, NameField
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import picture
from hulldown_core.checks import Issue
from hulldown_core.checks.platoon import open_slots
from hulldown_core.documents.catalog import ANY_NATION, Catalog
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


class TankPanel(QFrame):
    """Shows one tank and reports what the user asks of it. It is made afresh after each edit."""

    selected = Signal()
    cards_wanted = Signal(object)  # for a slot, or None for any
    duplicated = Signal()
    shifted = Signal(int)
    edited = Signal(str, object)  # what was done, and the new entry, or None to remove it

    def __init__(
        self, entry: TankEntry, platoon: Platoon, catalog: Catalog, rules: HouseRules, issues: list[Issue]
    ) -> None:
        super().__init__()
        self.entry = entry
        self._platoon = platoon
        self._catalog = catalog
        kit = kit_of(entry, catalog)  # None if the catalog lacks this type of tank
        lines = column(self._header(), margin=10, spacing=5)
        if kit:
            lines.addLayout(self._picture_and_figures(kit))
            lines.addLayout(_tank_line(kit, rules))
        cards_at_fault = {issue.card for issue in issues}
        for index, card_id in enumerate(entry.cards):
            lines.addLayout(self._card_line(index, at_fault=card_id in cards_at_fault))
        for issue in issues:
            lines.addWidget(label(f"✗ {words(issue.message)}", "error", wrap=True))
        lines.addLayout(self._open_slots())
        lines.addLayout(self._footer(kit))
        self.setLayout(lines)

    # Its parts, from the top down

    def _header(self) -> QLayout:
        self.type = ChoiceField[str](
            self._tank_types().items(), lambda tank_type: self._change(tr("Change the tank"), type=tank_type)
        )
        self.type.display(self.entry.type)
        self.type.setAccessibleName(tr("Tank"))
        self.type.setStyleSheet("font-weight: bold")
        call_sign = NameField(
            words(label_for_id(self.entry.id)), lambda name: self._change(tr("Rename"), name=name or None)
        )
        call_sign.display(self.entry.name)
        call_sign.setToolTip(tr("Call sign"))
        total = label(tr("{n} pts", n=self.entry.points(self._catalog)), "title")
        header = row(self.type, call_sign, total, self._header_buttons())
        header.setStretch(0, 3)
        header.setStretch(1, 2)
        return header

    def _tank_types(self) -> dict[str, Name]:
        """Its own type first, even if the catalog lacks it, and then the nation's others."""
        types: dict[str, Name] = {self.entry.type: self.entry.type}
        for tank in self._catalog.tanks:
            if tank.id == self.entry.type or tank.nation in (self._platoon.nation, ANY_NATION):
                types[tank.id] = tank.name
        return types

    def _header_buttons(self) -> QLayout:
        up = button("↑", lambda: self.shifted.emit(-1), "quiet", tr("Move up"))
        up.setEnabled(self.entry != self._platoon.tanks[0])
        down = button("↓", lambda: self.shifted.emit(1), "quiet", tr("Move down"))
        down.setEnabled(self.entry != self._platoon.tanks[-1])
        duplicate = button(tr("Duplicate"), self.duplicated.emit, "quiet")
        remove = button("✕", lambda: self.edited.emit(tr("Remove tank"), None), "quiet", tr("Remove tank"))
        return row(up, down, duplicate, remove, spacing=0)

    def _picture_and_figures(self, kit: Kit) -> QLayout:
        drawing = in_colours(kit.type, self._catalog.nation(kit.type.nation))
        return row(image(picture(drawing, 130, 54)), STRETCH, *map(_figure, figures(kit)), STRETCH, spacing=16)

    def _card_line(self, index: int, at_fault: bool) -> QLayout:
        card_id = self.entry.cards[index]
        remove = partial(self._remove_card, index)
        card = self._catalog.card(card_id)
        if card is None:
            return _priced_line(card_id, "", 0, remove, at_fault)
        return _priced_line(words(card.name), words(card_text(card, self._catalog)), card.points, remove, at_fault)

    def _open_slots(self) -> QLayout:
        grid = QGridLayout()
        grid.setSpacing(3)
        for index, slot in enumerate(open_slots(self._platoon, self.entry, self._catalog)):
            fill = button(f"+ {words(SLOT_NAMES[slot])}", partial(self.cards_wanted.emit, slot), "slot")
            grid.addWidget(fill, index // SLOTS_A_ROW, index % SLOTS_A_ROW)
        grid.setColumnStretch(SLOTS_A_ROW, 1)
        return grid

    def _footer(self, kit: Kit | None) -> QLayout:
        add = button(tr("Add crew or upgrades"), lambda: self.cards_wanted.emit(None))
        self.notes = NameField(
            tr("Notes, for its card"), lambda notes: self._change(tr("Edit the notes"), notes=notes or None)
        )
        self.notes.display(self.entry.notes)
        crew = tr("Crew cards: {n} of {slots}", n=len(kit.crew), slots=kit.type.crew_slots) if kit else ""
        return row(add, self.notes, self._picture_button(), label(crew, "muted"), grow=1)

    def _picture_button(self) -> QPushButton:
        if self.entry.picture:
            return button(tr("Remove picture"), lambda: self._change(tr("Remove picture"), picture=None), "quiet")
        return button(tr("Picture…"), self._choose_picture, "quiet", tr("Show a picture of your own on its card"))

    # What the user does

    def _change(self, what: str, **fields: object) -> None:
        self.edited.emit(what, self.entry.changed(**fields))

    def _choose_picture(self) -> None:
        from hulldown_printables.photos import SUFFIXES, to_data_url  # Pillow loads on first use

        if path := ask_to_open(self, tr("Pictures"), SUFFIXES):
            try:
                self._change(tr("Add a picture"), picture=to_data_url(path))
            except FileError as error:
                tell_error(self.window(), tr("The file could not be opened."), error.message)

    def _remove_card(self, index: int) -> None:
        cards = self.entry.cards
        self._change(tr("Remove card"), cards=cards[:index] + cards[index + 1 :])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.selected.emit()


def _tank_line(kit: Kit, rules: HouseRules) -> QLayout:
    """The bare tank's cost, with the rule of each of its keywords."""
    keywords = [
        tr("{name}: {rule}", name=keyword_name(keyword), rule=keyword_rule(keyword, rules)) for keyword in kit.keywords
    ]
    return _priced_line(words(kit.type.name), "\n".join(keywords), kit.type.points)


def _priced_line(
    name: str, text: str, points: int, remove: Callable[[], None] | None = None, at_fault: bool = False
) -> QLayout:
    heading = label(name, "error" if at_fault else "strong", wrap=True)
    heading.setFixedWidth(150)
    cost = label(str(points), "strong")
    cost.setObjectName("cost")
    cross = button("✕", remove or (lambda: None), "quiet", tr("Remove {card}", card=name))
    if remove is None:  # the button still takes its room, so that the costs line up
        policy = cross.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        cross.setSizePolicy(policy)
        cross.hide()
    return row(heading, label(text, "muted", wrap=True), cost, cross, grow=1)


def _figure(figure: Figure) -> QLayout:
    parts = [
        label(words(figure.name), "muted"),
        label(words(figure.value), "figure"),
        label(words(figure.working or ""), "muted"),
    ]
    for part in parts:
        part.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return column(*parts, spacing=0)
