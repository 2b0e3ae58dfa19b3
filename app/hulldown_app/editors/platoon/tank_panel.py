"""One tank of a platoon, as built, with the cost of each line."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QLayout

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
from hulldown_core.skirmish.kit import kit_of
from hulldown_core.skirmish.wording import SLOT_NAMES, card_text

SLOTS_A_ROW = 6


class TankPanel(QFrame):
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
        kit = kit_of(entry, catalog)
        call_sign = NameField(
            words(label_for_id(entry.id)), lambda name: self.edited.emit(tr("Rename"), entry.changed(name=name or None))
        )
        call_sign.display(entry.name)
        call_sign.setToolTip(tr("Call sign"))
        remove = button("✕", lambda: self.edited.emit(tr("Remove tank"), None), "quiet", tr("Remove tank"))
        types = {t.id: t.name for t in catalog.tanks if t.nation in (platoon.nation, ANY_NATION) or t.id == entry.type}
        self.type = ChoiceField[str](
            ({entry.type: entry.type} | types).items(),
            lambda tank: self.edited.emit(tr("Change the tank"), entry.changed(type=tank)),
        )
        self.type.display(entry.type)
        self.type.setAccessibleName(tr("Tank"))
        self.type.setStyleSheet("font-weight: bold")
        self.notes = NameField(
            tr("Notes, for its card"),
            lambda notes: self.edited.emit(tr("Edit the notes"), entry.changed(notes=notes or None)),
        )
        self.notes.display(entry.notes)
        up = button("↑", lambda: self.shifted.emit(-1), "quiet", tr("Move up"))
        down = button("↓", lambda: self.shifted.emit(1), "quiet", tr("Move down"))
        up.setEnabled(entry != platoon.tanks[0])
        down.setEnabled(entry != platoon.tanks[-1])
        own = button(tr("Picture…"), self._choose_picture, "quiet", tr("Show a picture of your own on its card"))
        if entry.picture:
            own = button(
                tr("Remove picture"),
                lambda: self.edited.emit(tr("Remove picture"), entry.changed(picture=None)),
                "quiet",
            )
        tools = row(up, down, button(tr("Duplicate"), self.duplicated.emit, "quiet"), remove, spacing=0)
        total = label(tr("{n} pts", n=entry.points(catalog)), "title")
        head = row(self.type, call_sign, total, tools)
        head.setStretch(0, 3)
        head.setStretch(1, 2)
        lines = column(head, margin=10, spacing=5)
        if kit:
            drawing = in_colours(kit.type, catalog.nation(kit.type.nation))
            lines.addLayout(
                row(image(picture(drawing, 130, 54)), STRETCH, *map(_figure, figures(kit)), STRETCH, spacing=16)
            )
            keywords = [tr("{name}: {rule}", name=keyword_name(k), rule=keyword_rule(k, rules)) for k in kit.keywords]
            lines.addLayout(self._line(words(kit.type.name), "\n".join(keywords), kit.type.points, None, False))
        at_fault = {issue.card for issue in issues}
        for index, card_id in enumerate(entry.cards):
            card = catalog.card(card_id)
            name, text = (words(card.name), words(card_text(card, catalog))) if card else (card_id, "")
            lines.addLayout(self._line(name, text, card.points if card else 0, index, card_id in at_fault))
        for issue in issues:
            lines.addWidget(label(f"✗ {words(issue.message)}", "error", wrap=True))
        crew = label(
            tr("Crew cards: {n} of {slots}", n=len(kit.crew), slots=kit.type.crew_slots) if kit else "", "muted"
        )
        slots = QGridLayout()
        slots.setSpacing(3)
        for index, slot in enumerate(open_slots(platoon, entry, catalog)):
            free = button(f"+ {words(SLOT_NAMES[slot])}", partial(self.cards_wanted.emit, slot), "slot")
            slots.addWidget(free, *divmod(index, SLOTS_A_ROW))
        slots.setColumnStretch(SLOTS_A_ROW, 1)
        lines.addLayout(slots)
        lines.addLayout(
            row(button(tr("Add crew or upgrades"), lambda: self.cards_wanted.emit(None)), self.notes, own, crew, grow=1)
        )
        self.setLayout(lines)

    def _line(self, name: str, text: str, points: int, index: int | None, at_fault: bool) -> QLayout:
        heading = label(name, "error" if at_fault else "strong", wrap=True)
        heading.setFixedWidth(150)
        cost = label(str(points), "strong")
        cost.setObjectName("cost")
        remove = button("✕", lambda: self._remove_card(index or 0), "quiet", tr("Remove {card}", card=name))
        policy = remove.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        remove.setSizePolicy(policy)
        if index is None:
            remove.hide()
        return row(heading, label(text, "muted", wrap=True), cost, remove, grow=1)

    def _choose_picture(self) -> None:
        from hulldown_printables.photos import SUFFIXES, embedded  # Pillow loads on first use

        if path := ask_to_open(self, tr("Pictures"), SUFFIXES):
            try:
                self.edited.emit(tr("Add a picture"), self.entry.changed(picture=embedded(path)))
            except FileError as error:
                tell_error(self.window(), tr("The file could not be opened."), error.message)

    def _remove_card(self, index: int) -> None:
        cards = self.entry.cards
        self.edited.emit(tr("Remove card"), self.entry.changed(cards=cards[:index] + cards[index + 1 :]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.selected.emit()


def _figure(figure: Figure) -> QLayout:
    parts = [
        label(words(figure.name), "muted"),
        label(words(figure.value), "figure"),
        label(words(figure.working or ""), "muted"),
    ]
    for part in parts:
        part.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return column(*parts, spacing=0)
