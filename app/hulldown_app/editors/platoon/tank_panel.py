"""One tank of a platoon, as built, in a few lines, so that a whole platoon is in view."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QLabel, QLayout, QMenu, QPushButton

from hulldown_app.dialogs.questions import ask_to_open, tell_error
from hulldown_app.widgets.controls import button, column, label, relabel, restyle, row, tooltip
from hulldown_app.widgets.fields import ChoiceField, NameField
from hulldown_app.widgets.flow_layout import FlowLayout
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import tank_picture
from hulldown_app.widgets.rows import Rows
from hulldown_core.checks import Issue
from hulldown_core.checks.restrictions import why_barred
from hulldown_core.documents.catalog import ANY_NATION, Catalog, Hidden
from hulldown_core.documents.effects import Slot
from hulldown_core.documents.platoon import Crop, Platoon, TankEntry
from hulldown_core.documents.reader import FileError
from hulldown_core.documents.restrictions import Restrictions
from hulldown_core.documents.skirmish import HouseRules
from hulldown_core.skirmish.figures import figures
from hulldown_core.skirmish.keywords import keyword_name, keyword_rule
from hulldown_core.skirmish.kit import Kit, kit_of
from hulldown_core.skirmish.wording import SLOT_NAMES, card_text
from hulldown_core.text import Name, msg
from hulldown_printables.built_tanks import BuiltTank

PICTURE_WIDTH, PICTURE_HEIGHT = 105, 36


class _Build(NamedTuple):
    """All that decides a tank's figures and costs, which take a while to work out."""

    type: str
    cards: tuple[str, ...]
    cards_at_fault: set[str | None]
    nation: str
    restrictions: Restrictions | None
    catalog: Catalog
    rules: HouseRules
    hidden: Hidden


class TankPanel(QFrame):
    """Shows one tank and reports what the user asks of it."""

    selected = Signal()
    cards_wanted = Signal(object)  # for a slot, or None for any
    duplicated = Signal()
    shifted = Signal(int)
    edited = Signal(str, object)  # what was done, and the new entry, or None to remove it

    def __init__(self, entry: TankEntry, open_slots: Callable[[], list[Slot]]) -> None:
        super().__init__()
        self.entry = entry
        self._open_slots = open_slots
        self._build: _Build | None = None
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # so that a click on it ends any typing in another
        self._picture = QLabel()
        self._picture.setFixedSize(PICTURE_WIDTH, PICTURE_HEIGHT)
        self.total = label(role="strong")
        self.total.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.chips = Rows(lambda index: CardChip(partial(self._remove_card, index)), 4, FlowLayout())
        self._issues = Rows(lambda _: label(role="error", wrap=True), spacing=2)
        self.notes = NameField(
            tr("Notes, for its card"), lambda notes: self._change(tr("Edit the notes"), notes=notes or None)
        )
        self.notes.hide()
        left = column(self._picture, self.total, spacing=0)
        right = column(self._header(), self._facts(), spacing=2)
        layout = column(row(left, right, grow=1), self.chips, self.notes, self._issues, spacing=3)
        layout.setContentsMargins(8, 4, 6, 5)
        self.setLayout(layout)

    # Its parts

    def _header(self) -> QLayout:
        self.type = ChoiceField[str]([], lambda tank_type: self._change(tr("Change the tank"), type=tank_type))
        self.type.setAccessibleName(tr("Tank"))
        self.type.setProperty("role", "strong")
        self.call_sign = NameField("", lambda name: self._change(tr("Rename"), name=name or None))
        self.call_sign.setToolTip(tr("Call sign"))
        self._up = button("↑", lambda: self.shifted.emit(-1), "quiet", tr("Move up"))
        self._down = button("↓", lambda: self.shifted.emit(1), "quiet", tr("Move down"))
        duplicate = button(tr("Duplicate"), self.duplicated.emit, "quiet")
        self._more = button("…", self._show_menu, "quiet", tr("Notes, picture and free slots"))
        remove = button("✕", lambda: self.edited.emit(tr("Remove tank"), None), "quiet", tr("Remove tank"))
        header = row(self.type, self.call_sign, row(self._up, self._down, duplicate, self._more, remove, spacing=0))
        header.setStretch(0, 3)
        header.setStretch(1, 2)
        return header

    def _facts(self) -> QLayout:
        self.facts = label(wrap=True)
        add = button(tr("+ Crew or upgrade"), lambda: self.cards_wanted.emit(None), "slot")
        add.setAccessibleName(tr("Add crew or upgrades"))
        return row(self.facts, add, grow=0)

    def _show_menu(self) -> None:
        self.selected.emit()
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Notes, for its card"), self._write_notes)
        menu.addAction(tr("Picture…"), self._choose_picture)
        if self.entry.picture:
            menu.addAction(tr("Crop the picture…"), self._crop_picture)
            menu.addAction(tr("Remove picture"), lambda: self._change(tr("Remove picture"), picture=None, crop=None))
        menu.addSeparator()
        for slot in self._open_slots():
            menu.addAction(f"+ {words(SLOT_NAMES[slot])}", partial(self.cards_wanted.emit, slot))
        menu.popup(self._more.mapToGlobal(self._more.rect().bottomLeft()))

    # Showing the tank

    def display(
        self, number: int, platoon: Platoon, catalog: Catalog, rules: HouseRules, issues: list[Issue], hidden: Hidden
    ) -> None:
        """`number` is its place in the platoon, from 1."""
        entry = self.entry = platoon.tanks[number - 1]
        self._built = BuiltTank(entry, platoon, catalog, rules, owner=platoon.player or "", number=number)
        unnamed = words(entry.model_copy(update={"name": None}).label_at(number))
        self.call_sign.setPlaceholderText(unnamed)
        self.call_sign.setAccessibleName(unnamed)
        self.call_sign.display(entry.name)
        self.notes.display(entry.notes)
        self.notes.setVisible(bool(entry.notes) or self.notes.hasFocus())
        self._enable(self._up, number > 1)
        self._enable(self._down, number < len(platoon.tanks))
        for line, issue in self._issues.paired_with(issues):
            line.setText(f"✗ {words(issue.message)}")
        at_fault = {issue.card for issue in issues}
        build = _Build(entry.type, entry.cards, at_fault, platoon.nation, platoon.restrictions, catalog, rules, hidden)
        if build != self._build:
            self._show_tank(build)
            for chip, card in self.chips.paired_with(build.cards):
                chip.display(card, catalog, card in at_fault)
        self._build = build

    def _enable(self, arrow: QPushButton, enabled: bool) -> None:
        if arrow.hasFocus() and not enabled:
            self.setFocus()  # or Qt would pass it on to a button that does something else
        arrow.setEnabled(enabled)

    def _show_tank(self, build: _Build) -> None:
        self.type.offer(_tank_types(build).items())
        self.type.display(build.type)
        self.total.setText(tr("{n} pts", n=self.entry.points(build.catalog)))
        kit = kit_of(self.entry, build.catalog)
        if kit is None:  # the catalog lacks this type of tank
            self._picture.clear()
            self.facts.clear()
            return
        self._picture.setPixmap(tank_picture(kit.type, build.catalog, PICTURE_WIDTH, PICTURE_HEIGHT))
        facts = [figure.words for figure in figures(kit)]
        facts.append(msg("Crew {n}/{slots}", n=len(kit.crew), slots=kit.type.crew_slots))
        self.facts.setText(" · ".join(map(words, facts)))
        self.facts.setToolTip(tooltip(_keyword_rules(kit, build.rules)) if kit.keywords else "")
        self.total.setToolTip(tooltip(tr("{name}: {rule}", name=kit.type.name, rule=msg("{n} pts", n=kit.type.points))))

    # What the user does

    def _change(self, what: str, **fields: object) -> None:
        self.edited.emit(what, self.entry.changed(**fields))

    def _write_notes(self) -> None:
        self.notes.show()
        self.notes.setFocus()

    def _choose_picture(self) -> None:
        from hulldown_printables.photos import SUFFIXES, to_data_url  # Pillow loads on first use

        if path := ask_to_open(self, tr("Pictures"), SUFFIXES):
            try:
                self._offer_crop(tr("Add a picture"), self.entry.changed(picture=to_data_url(path), crop=Crop(zoom=1)))
            except FileError as error:
                tell_error(self.window(), tr("The file could not be opened."), error.message)

    def _crop_picture(self) -> None:
        self._offer_crop(tr("Crop the picture"), self.entry)

    def _offer_crop(self, what: str, entry: TankEntry) -> None:
        from hulldown_app.editors.platoon.crop_dialog import CropDialog
        from hulldown_printables.photos import photo_pixels

        photo = photo_pixels(entry.picture or "")
        if photo is None:
            cause = msg("The picture of {tank} is damaged, so its silhouette is shown.", tank=self._built.label)
            tell_error(self.window(), what, cause)
            return
        dialog = CropDialog(self, self._built._replace(entry=entry), photo)
        dialog.accepted.connect(lambda: self._change(what, picture=entry.picture, crop=dialog.view.crop))
        dialog.open()

    def _remove_card(self, index: int) -> None:
        cards = self.entry.cards
        self._change(tr("Remove card"), cards=cards[:index] + cards[index + 1 :])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.selected.emit()


def _tank_types(build: _Build) -> dict[str, Name]:
    """Its own type first, even if the catalog lacks it, and then the others that the platoon may have."""
    types: dict[str, Name] = {build.type: build.type}
    for tank in build.catalog.tanks:
        on_offer = tank.nation in (build.nation, ANY_NATION) and not why_barred(tank, build.restrictions)
        if (on_offer and not build.hidden.has(tank)) or tank.id == build.type:
            types[tank.id] = tank.name
    return types


def _keyword_rules(kit: Kit, rules: HouseRules) -> str:
    return " ".join(
        tr("{name}: {rule}", name=keyword_name(keyword), rule=keyword_rule(keyword, rules, kit.type))
        for keyword in kit.keywords
    )


class CardChip(QFrame):
    """One of a tank's cards: its name and cost, what it does as a tip, and a button to remove it."""

    def __init__(self, remove: Callable[[], None]) -> None:
        super().__init__()
        self.setProperty("role", "chip")
        self._name = label()
        self.cost = label(role="strong")
        self._cross = button("✕", remove, "quiet")
        layout = row(self._name, self.cost, self._cross, spacing=4)
        layout.setContentsMargins(6, 0, 0, 0)
        self.setLayout(layout)

    def display(self, card_id: str, catalog: Catalog, at_fault: bool) -> None:
        card = catalog.card(card_id)
        name = words(card.name) if card else card_id
        self._name.setText(name)
        restyle(self._name, "error" if at_fault else "")
        self.cost.setText(tr("{n}", n=card.points if card else 0))
        self.setToolTip(tooltip(words(card_text(card, catalog))) if card else "")
        relabel(self._cross, "✕", tr("Remove {card}", card=name))
