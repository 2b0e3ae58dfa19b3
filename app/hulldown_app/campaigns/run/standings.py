"""The players of a run, in order of their campaign points, each with their roster."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from hulldown_app.widgets.controls import STRETCH, button, column, frame, label, row
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.theme import legible
from hulldown_core.campaign import wording
from hulldown_core.campaign.rosters import Roster
from hulldown_core.campaign.run_state import RunState
from hulldown_core.documents.platoon import TankEntry
from hulldown_core.games import game_of
from hulldown_core.text import Text, msg


def standings(run: RunState, refit: Callable[[str], None]) -> QLayout:
    """`refit` is called with the id of a player whose Refit button is pressed."""
    totals = [
        msg("{name} {value}", name=faction.label, value=run.points[faction.id]) for faction in run.campaign.factions
    ]
    cards = [_card(run, roster, refit) for roster in run.ranking]
    return column(
        label(tr("Standings"), "title"),
        label(tr("{parts:,}", parts=totals), "muted", wrap=True),
        *cards,
        STRETCH,
        margin=12,
    )


def _card(run: RunState, roster: Roster, refit: Callable[[str], None]) -> QWidget:
    livery = wording.outcome_livery(run.campaign, roster.player.faction)
    name = label(f"{livery.symbol} {words(roster.player.name)}", "title", wrap=True)
    name.setStyleSheet(f"color: {legible(livery.colour)}")
    head = row(name, grow=0)
    holdings = label(tr("{parts:,}", parts=wording.holdings(run, roster)), "muted", wrap=True)
    lines = column(head, label(_score(roster), wrap=True), holdings, margin=10, spacing=3)
    for entry in roster.tanks:
        lines.addLayout(_tank_line(run, roster, entry))
    if losses := wording.losses(run, roster):
        lines.addWidget(label(words(losses), "muted", wrap=True))
    if run.mission and game_of(run.campaign).has_platoons:
        faults = run.faults(roster)
        action = button(tr("Refit…"), partial(refit, roster.player.id), "primary" if faults else "")
        action.setAccessibleName(tr("Refit: {player}", player=roster.player.name))
        head.addWidget(action)
        if faults:
            lines.addWidget(label(tr("Must refit. {reason}", reason=faults[0].message), "error", wrap=True))
    return frame(lines, "card")


def _score(roster: Roster) -> str:
    return tr(
        "{n} campaign {n:point|points}: {won} won, {drawn} drawn, {lost} lost.",
        n=roster.points,
        won=roster.record.won,
        drawn=roster.record.drawn,
        lost=roster.record.lost,
    )


def _tank_line(run: RunState, roster: Roster, entry: TankEntry) -> QLayout:
    tank = run.catalog.tank(entry.type)
    facts: list[Text] = [tank.name if tank else entry.type, *wording.tank_notes(roster, entry.id)]
    description = label(tr("{side}: {parts:,}.", side=entry.label, parts=facts), wrap=True)
    return row(description, label(str(entry.points(run.catalog)), "strong"), grow=0)
