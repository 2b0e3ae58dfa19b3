"""The restrictions of a platoon, a side, a campaign or a club: a line that says them, and a dialog that sets them."""

from collections.abc import Callable, Iterable
from typing import Final

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from hulldown_app.widgets.controls import button, column, dialog_buttons, form, label, row, show_text
from hulldown_app.widgets.fields import ChoiceField
from hulldown_app.widgets.language import tr, words
from hulldown_core.checks.restrictions import restriction_terms
from hulldown_core.documents.catalog import ANY_NATION, Card, Catalog, TankType
from hulldown_core.documents.restrictions import Restrictions, combined
from hulldown_core.text import Message, Text, folded, msg

WAR_YEARS: Final = range(1939, 1946)  # offered even if no tank entered service in one
MOST_OFFERED: Final = 8  # of a type, or heroes
MOST_BANS_NAMED: Final = 3  # in the summary
_ID: Final = Qt.ItemDataRole.UserRole


class RestrictionsField(QWidget):
    """One button while there are none. `edited` is given the new restrictions, or None."""

    def __init__(self, edited: Callable[[Restrictions | None], object]) -> None:
        super().__init__()
        self._edited = edited
        self._own: Restrictions | None = None
        self._imposed: Restrictions | None = None
        self._catalog = Catalog()
        tip = tr("Limit the years, ban tanks or cards, or cap the heroes and the tanks of one type.")
        self.button = button(tr("Restrictions…"), self._ask, tip=tip)
        self._summary = label(role="muted", wrap=True)
        self.setLayout(row(self.button, self._summary, grow=1))

    def display(self, own: Restrictions | None, catalog: Catalog, imposed: Restrictions | None = None) -> None:
        """What is `imposed` holds as well, and is set somewhere else."""
        self._own = own
        self._imposed = imposed
        self._catalog = catalog
        terms = _short_terms(combined(own, imposed), catalog)
        self._summary.setText(tr("{text:cap}.", text=msg("{parts:;}", parts=terms)) if terms else "")

    def _ask(self) -> None:
        dialog = RestrictionsDialog(self, self._own, self._catalog, self._imposed)
        dialog.accepted.connect(lambda: self._edited(dialog.restrictions))
        dialog.open()


def _short_terms(restrictions: Restrictions | None, catalog: Catalog) -> list[Message]:
    if restrictions and len(restrictions.banned) > MOST_BANS_NAMED:
        bans = msg("{n} {n:ban|bans}", n=len(restrictions.banned))
        return [*restriction_terms(restrictions.changed(banned=()), catalog), bans]
    return restriction_terms(restrictions, catalog)


class RestrictionsDialog(QDialog):
    """Asks for the last year, the two ceilings and the bans. `restrictions` holds the result."""

    def __init__(
        self, parent: QWidget, own: Restrictions | None, catalog: Catalog, imposed: Restrictions | None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Restrictions"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._own = own or Restrictions()
        years = {tank.year for tank in catalog.tanks if tank.year}.union(WAR_YEARS)
        self.until = _ceiling_field(years, self._own.until, msg("Any year"))
        self.most_of_a_type = _ceiling_field(range(1, MOST_OFFERED + 1), self._own.most_of_a_type, msg("No limit"))
        self.most_heroes = _ceiling_field(range(MOST_OFFERED + 1), self._own.most_heroes, msg("No limit"))
        self.bans = BanList(catalog, self._own.banned)
        self.search = QLineEdit(placeholderText=tr("Search"), clearButtonEnabled=True)
        self.search.textChanged.connect(self.bans.narrow)
        note = label(wrap=True)
        note.hide()
        buttons = dialog_buttons(self)
        buttons.addButton(button(tr("Clear all"), self._clear), QDialogButtonBox.ButtonRole.ResetRole)
        ceilings = form(
            (tr("In service by"), self.until),
            (tr("Most of one type"), self.most_of_a_type),
            (tr("Most heroes"), self.most_heroes),
        )
        heading = label(tr("Tick the tanks and cards to ban"), "heading")
        self.setLayout(column(note, ceilings, heading, self.search, self.bans, buttons, margin=16, grow=4))
        if terms := restriction_terms(imposed, catalog):
            show_text(note, tr("Whatever you set here, the campaign asks for: {terms:;}.", terms=terms))
        self.resize(460, 560)

    @property
    def restrictions(self) -> Restrictions | None:
        chosen = self._own.changed(
            until=self.until.chosen,
            banned=self.bans.ticked,
            most_of_a_type=self.most_of_a_type.chosen,
            most_heroes=self.most_heroes.chosen,
        )
        return chosen.or_none()

    def _clear(self) -> None:
        for field in (self.until, self.most_of_a_type, self.most_heroes):
            field.display(None)
        self.bans.untick_all()


def _ceiling_field(usual: Iterable[int], chosen: int | None, none: Text) -> ChoiceField[int | None]:
    numbers = set(usual) if chosen is None else {*usual, chosen}
    options: list[tuple[int | None, Text]] = [(None, none)]
    options += [(number, str(number)) for number in sorted(numbers)]
    field = ChoiceField(options, lambda _: None)
    field.display(chosen)
    return field


class BanList(QTreeWidget):
    """A catalog's tanks and cards by nation, each with a box to tick. A group that has a ban starts open."""

    def __init__(self, catalog: Catalog, banned: tuple[str, ...]) -> None:
        super().__init__()
        self.setHeaderHidden(True)
        self.setAccessibleName(tr("Banned"))
        self._banned = banned
        self._groups: dict[str, QTreeWidgetItem] = {}
        self.rows: list[QTreeWidgetItem] = []
        for tank in catalog.tanks:
            name = msg("{name} ({n})", name=tank.name, n=tank.year) if tank.year else tank.name
            self._add(msg("Tanks: {nation}", nation=_nation_name(tank, catalog)), tank.id, name)
        for card in catalog.cards:
            self._add(msg("Cards: {nation}", nation=_nation_name(card, catalog)), card.id, card.name)
        for id_ in banned:
            if not (catalog.tank(id_) or catalog.card(id_)):
                self._add(msg("Not in this catalog"), id_, id_)
        self.narrow("")

    def _add(self, group: Text, id_: str, name: Text) -> None:
        heading = words(group)
        if heading not in self._groups:
            self._groups[heading] = QTreeWidgetItem(self, [heading])
        item = QTreeWidgetItem(self._groups[heading], [words(name)])
        item.setData(0, _ID, id_)
        item.setCheckState(0, Qt.CheckState.Checked if id_ in self._banned else Qt.CheckState.Unchecked)
        self.rows.append(item)

    @property
    def ticked(self) -> tuple[str, ...]:
        """Those that were banned before keep their order."""
        ids = [item.data(0, _ID) for item in self.rows if _is_ticked(item)]
        return tuple(id_ for id_ in dict.fromkeys([*self._banned, *ids]) if id_ in ids)

    def untick_all(self) -> None:
        for item in self.rows:
            item.setCheckState(0, Qt.CheckState.Unchecked)

    def narrow(self, search: str) -> None:
        wanted = folded(search.strip())
        for item in self.rows:
            item.setHidden(wanted not in folded(item.text(0)))
        for group in self._groups.values():
            shown = [item for item in self.rows if item.parent() is group and not item.isHidden()]
            group.setHidden(not shown)
            group.setExpanded(bool(wanted) or any(map(_is_ticked, shown)))


def _is_ticked(item: QTreeWidgetItem) -> bool:
    return item.checkState(0) == Qt.CheckState.Checked


def _nation_name(entry: TankType | Card, catalog: Catalog) -> Text:
    return msg("Any nation") if entry.nation == ANY_NATION else catalog.nation(entry.nation).name
