"""Starting a run: who plays, for which faction, and with what."""

from functools import partial
from typing import Self

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from hulldown_app.campaigns.run.recruits import RecruitList, RecruitRow, paste_hint
from hulldown_app.widgets.controls import (
    STRETCH,
    TileButton,
    button,
    column,
    frame,
    label,
    row,
    scrolling,
    show_text,
)
from hulldown_app.widgets.language import tr, words
from hulldown_core.campaign.checks import missing_opposition
from hulldown_core.campaign.sign_up import enrolled
from hulldown_core.documents import Campaign
from hulldown_core.documents.catalog import Catalog

CLUB_TABLES = 3


class SignUpPage(QWidget):
    """Lists the players of a new run, from one of the usual line-ups."""

    begun = Signal(object)  # the campaign with its run

    def __init__(self, campaign: Campaign, catalog: Catalog) -> None:
        super().__init__()
        self._campaign = campaign
        self.recruits = RecruitList(campaign, catalog)
        self.recruits.changed.connect(self._warn)
        self._warning = label(role="error", wrap=True)
        page = column(
            label(tr("Start a run of this campaign"), "title"),
            label(words(campaign.briefing), wrap=True),
            self._line_up_tiles(),
            label(tr("Players"), "heading"),
            label(paste_hint(campaign), "muted", wrap=True),
            self.recruits,
            self._warning,
            row(self.recruits.add_button, STRETCH, button(tr("Start the run"), self._start, "primary")),
            STRETCH,
            margin=20,
            spacing=12,
        )
        self.setLayout(column(scrolling(frame(row(STRETCH, frame(page, width=800), STRETCH)))))
        self._line_up(campaign.faction_ids)

    @property
    def rows(self) -> list[RecruitRow]:
        return self.recruits.rows

    def take_over(self, old: Self) -> None:
        """What was filled in for a faction that the campaign has lost goes to its first."""
        factions = self._campaign.faction_ids
        wanted = [line.faction.chosen for line in old.rows]
        self._line_up([faction if faction in factions else factions[0] for faction in wanted])
        for line, old_line in zip(self.rows, old.rows, strict=True):
            line.take_over(old_line)

    @property
    def has_names(self) -> bool:
        return any(line.has_own_list or (line.name.isModified() and line.name.text()) for line in self.rows)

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

    def _line_up(self, factions: list[str]) -> None:
        """The names that have been typed stay."""
        for line in self.rows[len(factions) :]:
            self.recruits.remove(line)
        for line, faction in zip(self.rows, factions, strict=False):
            line.join(faction)
        for faction in factions[len(self.rows) :]:
            self.recruits.add(faction)
        self._warn()

    def _warn(self) -> None:
        issues = missing_opposition(self._campaign, {line.faction.chosen for line in self.rows})
        show_text(self._warning, "\n".join(words(issue.message) for issue in issues))

    def _start(self) -> None:
        self.begun.emit(enrolled(self._campaign, self.recruits.recruits))
