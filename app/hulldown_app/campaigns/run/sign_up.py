"""Starting a run: who plays, for which faction, and with what."""

from functools import partial
from typing import Self

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QLayout, QLineEdit, QMenu, QPushButton, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.questions import ask_to_open, tell_error
from hulldown_app.widgets.controls import (
    STRETCH,
    TileButton,
    button,
    column,
    dialog_buttons,
    frame,
    label,
    literal,
    row,
    scrolling,
)
from hulldown_app.widgets.fields import ChoiceField, NameField, finish_typing
from hulldown_app.widgets.focus import order_tab_stops
from hulldown_app.widgets.language import tr, words
from hulldown_core.campaign.sign_up import Recruit, enrolled, renamed, samples_for
from hulldown_core.documents import Campaign, PlatoonFile
from hulldown_core.documents.reader import FileError, load
from hulldown_core.games import game_of
from hulldown_core.text import Name, msg

MOST_PLAYERS = 64
CLUB_TABLES = 3


class RecruitRow(QWidget):
    """A new player's name, faction and first platoon."""

    def __init__(self, campaign: Campaign, faction: str, number: int) -> None:
        super().__init__()
        self._campaign = campaign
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
        self.setLayout(row(self.name, self.faction, self._platoon_button, self.remove, grow=0))
        self._platoon_button.setVisible(game_of(campaign).has_platoons)
        self._offer_platoons()

    @property
    def recruit(self) -> Recruit:
        return Recruit(self.name.text().strip() or self.name.placeholderText(), self.faction.chosen, self.platoon)

    def take_over(self, old: Self) -> None:
        self._choose_platoon(old.platoon)
        self.name.setText(old.name.text())
        self.name.setModified(old.name.isModified())

    def join(self, faction: str) -> None:
        if faction != self.faction.chosen:
            self.faction.display(faction)
            self._offer_platoons()

    def _offer_platoons(self) -> None:
        faction = self._campaign.faction(self.faction.chosen)
        samples = samples_for(self._campaign, faction.id)
        examples = map(hulldown_scenarios.example, hulldown_scenarios.example_names())
        platoons = [example for example in examples if isinstance(example, PlatoonFile)]
        bundled = [platoon for platoon in platoons if faction.nation in (None, platoon.nation)]
        self.menu.clear()
        self.menu.addAction(tr("From a file…"), self._browse)
        self.menu.addAction(tr("Build it later"), partial(self._choose_platoon, None))
        self.menu.addSeparator()
        for platoon in samples + bundled:
            name = tr("{name} ({n})", name=platoon.name or msg("Platoon"), n=platoon.limit)
            self.menu.addAction(literal(name), partial(self._choose_platoon, platoon))
        self._choose_platoon(samples[0] if samples else None)

    def _choose_platoon(self, platoon: PlatoonFile | None) -> None:
        self.platoon = platoon
        if platoon is None:
            self._platoon_button.setText(tr("Build it later"))
            return
        self._platoon_button.setText(literal(words(platoon.name or msg("Platoon"))))
        if platoon.player and not self.name.text():
            self.name.setText(words(platoon.player))

    def _browse(self) -> None:
        if path := ask_to_open(self):
            try:
                platoon = load(path)
                if not isinstance(platoon, PlatoonFile):
                    raise FileError(path, msg("this is not a platoon"))
            except FileError as error:
                tell_error(self, tr("The file could not be opened."), error.message)
            else:
                self._choose_platoon(platoon)


class SignUpPage(QWidget):
    """Lists the players of a new run, from one of the usual line-ups."""

    begun = Signal(object)  # the campaign with its run

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self.rows: list[RecruitRow] = []
        self._row_layout = column(spacing=4)
        self._list = frame(self._row_layout)
        self._add_button = button(tr("Add a player"), self._add_in_turn)
        page = column(
            label(tr("Start a run of this campaign"), "title"),
            label(words(campaign.briefing), wrap=True),
            self._line_up_tiles(),
            label(tr("Players"), "heading"),
            self._list,
            row(self._add_button, STRETCH, button(tr("Start the run"), self._start, "primary")),
            STRETCH,
            margin=20,
            spacing=12,
        )
        self.setLayout(column(scrolling(frame(row(STRETCH, frame(page, width=800), STRETCH)))))
        self._line_up(campaign.faction_ids)

    def take_over(self, old: Self) -> None:
        """What was filled in for a faction that the campaign has lost goes to its first."""
        factions = self._campaign.faction_ids
        wanted = [line.faction.chosen for line in old.rows]
        self._line_up([faction if faction in factions else factions[0] for faction in wanted])
        for line, old_line in zip(self.rows, old.rows, strict=True):
            line.take_over(old_line)

    @property
    def has_names(self) -> bool:
        return any(line.name.isModified() and line.name.text() for line in self.rows)

    def is_worth_keeping_for(self, campaign: Campaign) -> bool:
        """After an edit to the campaign, a form with no names is better begun again, from its new factions."""
        return campaign is self._campaign or self.has_names

    def _line_up_tiles(self) -> QLayout:
        def tile(name: str, note: str, factions: list[str]) -> TileButton:
            text = column(label(name, "strong"), label(note, "muted", wrap=True), STRETCH, margin=10, spacing=2)
            return TileButton(name, text, partial(self._line_up, factions))

        factions = self._campaign.faction_ids
        club = factions[:2] * CLUB_TABLES
        return row(
            tile(tr("Rivals"), tr("One player for each faction."), factions),
            tile(tr("Alone"), tr("You face each mission's own forces. On screen, a bot plays them."), factions[:1]),
            tile(tr("A club"), tr("Several tables a round, whose results together choose the branch."), club),
        )

    def _add_in_turn(self) -> None:
        factions = self._campaign.faction_ids
        self._add(factions[len(self.rows) % len(factions)])

    def _line_up(self, factions: list[str]) -> None:
        """The names that have been typed stay."""
        for line in self.rows[len(factions) :]:
            self._remove(line)
        for line, faction in zip(self.rows, factions, strict=False):
            line.join(faction)
        for faction in factions[len(self.rows) :]:
            self._add(faction)

    def _add(self, faction: str) -> None:
        added = RecruitRow(self._campaign, faction, len(self.rows) + 1)
        added.remove.clicked.connect(partial(self._remove, added))
        self.rows.append(added)
        self._row_layout.addWidget(added)
        order_tab_stops(self._list, self.rows)
        self._enable_buttons()

    def _remove(self, gone: RecruitRow) -> None:
        self.rows.remove(gone)
        gone.hide()
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        self._add_button.setEnabled(len(self.rows) < MOST_PLAYERS)
        for line in self.rows:
            line.remove.setEnabled(len(self.rows) > 1)

    def _start(self) -> None:
        self.begun.emit(enrolled(self._campaign, [line.recruit for line in self.rows]))


class PlayersDialog(QDialog):
    """Corrects names, and lets someone join a run that is under way."""

    def __init__(self, parent: QWidget, campaign: Campaign, joining: int) -> None:
        super().__init__(parent)
        assert campaign.run is not None
        self.setWindowTitle(tr("Players"))
        self._campaign = campaign
        self._joining = joining
        self._count = len(campaign.run.players)
        self.rows: list[RecruitRow] = []
        self._list = column(spacing=4)
        for player in campaign.run.players:
            field = NameField(tr("Name"), partial(self._rename, player.id))
            self._list.addWidget(field)
            field.display(player.name)
        note = label(tr("A new player joins in round {n}.", n=joining), "muted")
        more = row(button(tr("Add a player"), self._add), note, STRETCH, dialog_buttons(self))
        self.setLayout(column(scrolling(frame(column(self._list, STRETCH))), more, margin=14, grow=0))
        self.resize(760, 380)

    @property
    def campaign(self) -> Campaign:
        finish_typing()
        recruits = [line.recruit for line in self.rows]
        return enrolled(self._campaign, recruits, self._joining)

    def _rename(self, player: str, name: Name) -> None:
        if name:
            self._campaign = renamed(self._campaign, player, name)

    def _add(self) -> None:
        number = self._count + len(self.rows) + 1
        if number > MOST_PLAYERS:
            return
        added = RecruitRow(self._campaign, self._campaign.faction_ids[0], number)
        added.remove.clicked.connect(partial(self._remove, added))
        self.rows.append(added)
        self._list.addWidget(added)

    def _remove(self, gone: RecruitRow) -> None:
        self.rows.remove(gone)
        gone.hide()
        gone.deleteLater()
