"""Starting a run: who plays, for which faction, and with what."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QLineEdit, QMenu, QPushButton, QWidget

import hulldown_scenarios
from hulldown_app.dialogs.questions import ask_to_open, tell_error
from hulldown_app.widgets.controls import (
    STRETCH,
    Placeholder,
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
from hulldown_app.widgets.language import tr, words
from hulldown_core.campaign.sign_up import Recruit, enrolled, renamed, samples_for
from hulldown_core.documents import Campaign, PlatoonFile
from hulldown_core.documents.reader import FileError, load
from hulldown_core.text import Name, msg

MOST_PLAYERS = 64


class RecruitRow(QWidget):
    def __init__(self, campaign: Campaign, faction: str, number: int) -> None:
        super().__init__()
        self._campaign = campaign
        self.platoon: PlatoonFile | None = None
        self.name = QLineEdit(placeholderText=tr("Player {n}", n=number))
        self.name.setAccessibleName(tr("Player {n}", n=number))
        self.faction = ChoiceField(((f.id, f.label) for f in campaign.factions), lambda _: self._offer_platoons())
        self.faction.display(faction)
        self.faction.setAccessibleName(tr("Faction"))
        self.faction.setFixedWidth(190)
        self.menu = QMenu(self)
        self._chooser = QPushButton()
        self._chooser.setMenu(self.menu)
        self._chooser.setFixedWidth(250)
        self.remove = button("✕", lambda: None, "quiet", tr("Remove"))
        self.setLayout(row(self.name, self.faction, self._chooser, self.remove, grow=0))
        self._chooser.setVisible(campaign.game == "skirmish")
        self._offer_platoons()

    @property
    def recruit(self) -> Recruit:
        return Recruit(self.name.text().strip() or self.name.placeholderText(), self.faction.chosen, self.platoon)

    def _offer_platoons(self) -> None:
        faction = self._campaign.faction(self.faction.chosen)
        samples = samples_for(self._campaign, faction.id)
        examples = map(hulldown_scenarios.example, hulldown_scenarios.example_names())
        bundled = [e for e in examples if isinstance(e, PlatoonFile) and faction.nation in (None, e.nation)]
        self.menu.clear()
        self.menu.addAction(tr("From a file…"), self._browse)
        self.menu.addAction(tr("Build it later"), partial(self._take, None))
        self.menu.addSeparator()
        for platoon in samples + bundled:
            name = tr("{name} ({n})", name=platoon.name or msg("Platoon"), n=platoon.limit)
            self.menu.addAction(literal(name), partial(self._take, platoon))
        self._take(next(iter(samples), None))

    def _take(self, platoon: PlatoonFile | None) -> None:
        self.platoon = platoon
        self._chooser.setText(literal(words(platoon.name or msg("Platoon"))) if platoon else tr("Build it later"))
        if platoon and platoon.player and not self.name.text():
            self.name.setText(words(platoon.player))

    def _browse(self) -> None:
        if path := ask_to_open(self):
            try:
                if not isinstance(platoon := load(path), PlatoonFile):
                    raise FileError(path, msg("this is not a platoon"))
            except FileError as error:
                tell_error(self, tr("The file could not be opened."), error.message)
            else:
                self._take(platoon)


class SignUpPage(QWidget):
    begun = Signal(object)  # the campaign with its run

    def __init__(self, campaign: Campaign) -> None:
        super().__init__()
        self._campaign = campaign
        self.rows: list[RecruitRow] = []
        self._list = Placeholder()
        ids = campaign.faction_ids
        ways = (
            (tr("Rivals"), tr("One player for each faction."), ids),
            (tr("Alone"), tr("You face each mission's own forces. On screen, a bot plays them."), ids[:1]),
            (tr("A club"), tr("Several tables a round, whose results together choose the branch."), ids[:2] * 3),
        )
        tiles = [
            TileButton(
                name,
                column(label(name, "strong"), label(note, "muted", wrap=True), STRETCH, margin=10, spacing=2),
                partial(self._seat, seats),
            )
            for name, note, seats in ways
        ]
        self._more = button(tr("Add a player"), lambda: self._add(ids[len(self.rows) % len(ids)]))
        page = column(
            label(tr("Start a run of this campaign"), "title"),
            label(words(campaign.briefing), wrap=True),
            row(*tiles),
            label(tr("Players"), "heading"),
            self._list,
            row(self._more, STRETCH, button(tr("Start the run"), self._start, "primary")),
            STRETCH,
            margin=20,
            spacing=12,
        )
        self.setLayout(column(scrolling(frame(row(STRETCH, frame(page, width=800), STRETCH)))))
        self._seat(ids)

    def _seat(self, factions: list[str]) -> None:
        self.rows, self._rows = [], column(spacing=4)
        self._list.hold(self._rows)
        for faction in factions:
            self._add(faction)

    def _add(self, faction: str) -> None:
        added = RecruitRow(self._campaign, faction, len(self.rows) + 1)
        added.remove.clicked.connect(partial(self._drop, added))
        self.rows.append(added)
        self._rows.addWidget(added)
        self._enable()

    def _drop(self, gone: RecruitRow) -> None:
        self.rows.remove(gone)
        gone.hide()
        self._enable()

    def _enable(self) -> None:
        self._more.setEnabled(len(self.rows) < MOST_PLAYERS)
        for recruit in self.rows:
            recruit.remove.setEnabled(len(self.rows) > 1)

    def _start(self) -> None:
        self.begun.emit(enrolled(self._campaign, [recruit.recruit for recruit in self.rows]))


class PlayersDialog(QDialog):
    """Corrects names, and lets someone join a run that is under way."""

    def __init__(self, parent: QWidget, campaign: Campaign, joining: int) -> None:
        super().__init__(parent)
        assert campaign.run is not None
        self.setWindowTitle(tr("Players"))
        self._campaign, self._joining = campaign, joining
        self._count = len(campaign.run.players)
        self.rows: list[RecruitRow] = []
        self._list = column(spacing=4)
        for player in campaign.run.players:
            self._list.addWidget(field := NameField(tr("Name"), partial(self._rename, player.id)))
            field.display(player.name)
        note = label(tr("A new player joins in round {n}.", n=joining), "muted")
        more = row(button(tr("Add a player"), self._add), note, STRETCH, dialog_buttons(self))
        self.setLayout(column(scrolling(frame(column(self._list, STRETCH))), more, margin=14, grow=0))
        self.resize(760, 380)

    @property
    def campaign(self) -> Campaign:
        finish_typing()
        return enrolled(self._campaign, [row.recruit for row in self.rows if not row.isHidden()], self._joining)

    def _rename(self, player: str, name: Name) -> None:
        self._campaign = renamed(self._campaign, player, name) if name else self._campaign

    def _add(self) -> None:
        if self._count + len(self.rows) < MOST_PLAYERS:
            self.rows.append(
                RecruitRow(self._campaign, self._campaign.faction_ids[0], self._count + len(self.rows) + 1)
            )
            self.rows[-1].remove.clicked.connect(self.rows[-1].hide)
            self._list.addWidget(self.rows[-1])
