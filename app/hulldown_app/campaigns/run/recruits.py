"""Those who are about to join a run: a row for each, which takes a pasted or dropped list."""

from functools import partial
from typing import Self

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QWidget

import hulldown_scenarios
from hulldown_app.campaigns.run.pasted_lists import ListCatcher, Pasted
from hulldown_app.campaigns.run.whose_list import ask_whose
from hulldown_app.dialogs.questions import ask_to_open
from hulldown_app.widgets.controls import (
    button,
    column,
    label,
    literal,
    row,
    show_text,
)
from hulldown_app.widgets.fields import ChoiceField
from hulldown_app.widgets.focus import order_tab_stops
from hulldown_app.widgets.language import tr, words
from hulldown_core.campaign.brought_lists import is_list_of, same_name
from hulldown_core.campaign.sign_up import Recruit, recruit_faults, samples_for
from hulldown_core.documents import Campaign, PlatoonFile
from hulldown_core.documents.catalog import Catalog
from hulldown_core.formats.importer import SUFFIXES
from hulldown_core.games import game_of
from hulldown_core.text import msg

MOST_PLAYERS = 64


def paste_hint(campaign: Campaign) -> str:
    if game_of(campaign).has_platoons:
        return tr("Paste or drop each player's list, or paste all their names at once, one to a line.")
    return tr("You can paste all their names at once, one to a line.")


class RecruitRow(QWidget):
    """A new player's name, faction and first platoon."""

    pasted = Signal(object)

    def __init__(self, campaign: Campaign, faction: str, number: int) -> None:
        super().__init__()
        self._campaign = campaign
        self.has_own_list = False  # and not one from the menu
        self.platoon: PlatoonFile | None = None
        self.name = QLineEdit(placeholderText=tr("Player {n}", n=number))
        self.name.setAccessibleName(tr("Player {n}", n=number))
        factions = [(option.id, option.label) for option in campaign.factions]
        self.faction = ChoiceField(factions, lambda _: self._offer_platoons())
        self.faction.display(faction)
        self.faction.setAccessibleName(tr("Faction"))
        self.faction.setFixedWidth(190)
        self.menu = QMenu(self)
        self._platoon_button = QPushButton()
        self._platoon_button.setMenu(self.menu)
        self._platoon_button.setFixedWidth(250)
        self.remove = button("✕", lambda: None, "quiet", tr("Remove"))
        self._breach = label(role="error", wrap=True)
        fields = row(self.name, self.faction, self._platoon_button, self.remove, grow=0)
        self.setLayout(column(fields, self._breach, spacing=2))
        self._platoon_button.setVisible(game_of(campaign).has_platoons)
        self._offer_platoons()
        ListCatcher(self, self.pasted.emit)

    @property
    def recruit(self) -> Recruit:
        return Recruit(self.name.text().strip() or self.name.placeholderText(), self.faction.chosen, self.platoon)

    def take_over(self, old: Self) -> None:
        self._choose_platoon(old.platoon)
        self.has_own_list = old.has_own_list
        self.name.setText(old.name.text())
        self.name.setModified(old.name.isModified())

    def join(self, faction: str) -> None:
        if faction != self.faction.chosen:
            self.faction.display(faction)
            self._offer_platoons()

    def suits(self, platoon: PlatoonFile) -> bool:
        return self._campaign.faction(self.faction.chosen).nation in (None, platoon.nation)

    def has_room_for(self, platoon: PlatoonFile) -> bool:
        is_anothers = bool(platoon.player and self.name.text())
        return self.suits(platoon) and not self.has_own_list and not is_anothers

    def bring(self, platoon: PlatoonFile) -> None:
        """The player changes to the faction that has its nation, if they must."""
        own = [faction.id for faction in self._campaign.factions if faction.nation == platoon.nation]
        if own and not self.suits(platoon):
            self.join(own[0])
        self._choose_platoon(platoon)
        self.has_own_list = True

    def _offer_platoons(self) -> None:
        faction = self._campaign.faction(self.faction.chosen)
        samples = samples_for(self._campaign, faction.id)
        examples = map(hulldown_scenarios.example, hulldown_scenarios.example_names())
        platoons = [example for example in examples if isinstance(example, PlatoonFile)]
        bundled = [platoon for platoon in platoons if faction.nation in (None, platoon.nation)]
        self.menu.clear()
        self.menu.addAction(tr("Paste a list…"), lambda: self.pasted.emit(Pasted.from_clipboard()))
        self.menu.addAction(tr("From a file…"), self._browse)
        self.menu.addAction(tr("Build it later"), partial(self._choose_platoon, None))
        self.menu.addSeparator()
        for platoon in samples + bundled:
            name = tr("{name} ({n})", name=platoon.name or msg("The first mission's sample"), n=platoon.limit)
            self.menu.addAction(literal(name), partial(self._choose_platoon, platoon))
        if not (self.has_own_list and self.platoon and self.suits(self.platoon)):
            self._choose_platoon(samples[0] if samples else None)

    def _choose_platoon(self, platoon: PlatoonFile | None) -> None:
        self.platoon = platoon
        self.has_own_list = False
        faults = recruit_faults(self._campaign, self.recruit, hulldown_scenarios.catalog())
        show_text(self._breach, tr("Must refit. {reason}", reason=faults[0].message) if faults else "")
        if platoon is None:
            self._platoon_button.setText(tr("Build it later"))
            return
        is_sample = platoon in samples_for(self._campaign, self.faction.chosen)
        unnamed = msg("The first mission's sample") if is_sample else msg("Platoon")
        self._platoon_button.setText(literal(words(platoon.name or unnamed)))
        if platoon.player and not self.name.text():
            self.name.setText(words(platoon.player))

    def _browse(self) -> None:
        if path := ask_to_open(self, tr("Platoons and lists"), ("json", *SUFFIXES)):
            self.pasted.emit(Pasted(paths=[path]))


class RecruitList(QWidget):
    """The rows of new players. It finds the row that a list is for, or makes one."""

    changed = Signal()

    def __init__(self, campaign: Campaign, catalog: Catalog) -> None:
        super().__init__()
        self._campaign, self._catalog = campaign, catalog
        self._enrolled = campaign.run.players if campaign.run else ()
        self.rows: list[RecruitRow] = []
        self._layout = column(spacing=4)
        self.setLayout(self._layout)
        self.add_button = button(tr("Add a player"), self._add_to_fill_in)

    @property
    def recruits(self) -> list[Recruit]:
        return [line.recruit for line in self.rows]

    @property
    def _room(self) -> int:
        return MOST_PLAYERS - len(self._enrolled) - len(self.rows)

    def add(self, faction: str | None = None) -> RecruitRow | None:
        """By default, to the faction that has the fewest players."""
        if self._room <= 0:
            return None
        taken = [player.faction for player in self._enrolled if player.leaves is None]
        taken += [line.faction.chosen for line in self.rows]
        faction = faction or min(self._campaign.faction_ids, key=taken.count)
        added = RecruitRow(self._campaign, faction, len(self._enrolled) + len(self.rows) + 1)
        added.remove.clicked.connect(partial(self.remove, added))
        added.faction.activated.connect(self.changed)
        added.pasted.connect(partial(self.take, line=added))
        self.rows.append(added)
        self._layout.addWidget(added)
        order_tab_stops(self, self.rows)
        self._rows_changed()
        return added

    def _add_to_fill_in(self) -> None:
        if added := self.add():
            added.name.setFocus()

    def remove(self, gone: RecruitRow) -> None:
        self.rows.remove(gone)
        gone.hide()
        self._rows_changed()

    def _rows_changed(self) -> None:
        self.add_button.setEnabled(self._room > 0)
        for line in self.rows:
            line.remove.setEnabled(len(self._enrolled) + len(self.rows) > 1)
        self.changed.emit()

    def take(self, pasted: Pasted, line: RecruitRow | None = None) -> bool:
        """Names fill the rows that have none. A platoon goes to the row given, or else to the one that it suits."""
        if names := pasted.names(self._catalog, MOST_PLAYERS):
            self._take_names(names)
        elif game_of(self._campaign).has_platoons:
            alone = line if len(pasted.paths) <= 1 else None
            pasted.read(self, self._catalog, partial(self._take_platoon, alone))
        else:
            return False
        return True

    def _take_names(self, names: list[str]) -> None:
        for name in names:
            known = [*(player.name for player in self._enrolled), *(line.name.text() for line in self.rows)]
            if any(same_name(name, other) for other in known):
                continue
            if line := next((line for line in self.rows if not line.name.text()), None) or self.add():
                line.name.setText(name)
                line.name.setModified(True)

    def _take_platoon(self, line: RecruitRow | None, platoon: PlatoonFile) -> None:
        if line := self._row_for(platoon, line):
            line.bring(platoon)
            self.changed.emit()

    def _row_for(self, platoon: PlatoonFile, aimed_at: RecruitRow | None) -> RecruitRow | None:
        """It asks, rather than give one player another's list."""
        likely = [line for line in self.rows if is_list_of(line.name.text(), platoon)]
        if aimed_at:
            likely = [aimed_at] if aimed_at in likely else [*likely, aimed_at]
        likely = likely or [line for line in self.rows if line.has_room_for(platoon)]
        if not likely:
            return self.add()
        if not any(line.name.text() for line in likely):
            return likely[0]
        return ask_whose(self, [(line, line.recruit.name) for line in likely])
