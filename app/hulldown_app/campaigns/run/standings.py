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
from hulldown_core.text import Text, msg


def standings(now: RunState, refit: Callable[[str], None]) -> QLayout:
    totals = [msg("{name} {value}", name=now.campaign.faction(name).label, value=n) for name, n in now.points.items()]
    cards = (_card(now, roster, refit) for roster in now.ranking)
    return column(
        label(tr("Standings"), "title"),
        label(tr("{parts:,}", parts=totals), "muted", wrap=True),
        *cards,
        STRETCH,
        margin=12,
    )


def _card(now: RunState, roster: Roster, refit: Callable[[str], None]) -> QWidget:
    colour, symbol = wording.outcome_livery(now.campaign, roster.player.faction)
    name = label(f"{symbol} {words(roster.player.name)}", "title", wrap=True)
    name.setStyleSheet(f"color: {legible(colour)}")
    won, drawn, lost = roster.record
    score = label(
        tr(
            "{n} campaign {n:point|points}: {won} won, {drawn} drawn, {lost} lost.",
            n=roster.points,
            won=won,
            drawn=drawn,
            lost=lost,
        ),
        wrap=True,
    )
    head = row(name, grow=0)
    lines = column(
        head,
        score,
        label(tr("{parts:,}", parts=wording.holdings(now, roster)), "muted", wrap=True),
        margin=10,
        spacing=3,
    )
    for entry in roster.tanks:
        tank = now.catalog.tank(entry.type)
        facts: list[Text] = [tank.name if tank else entry.type, *wording.tank_notes(roster, entry.id)]
        words_ = label(tr("{side}: {parts:,}.", side=entry.label, parts=facts), wrap=True)
        lines.addLayout(row(words_, label(str(entry.points(now.catalog)), "strong"), grow=0))
    if gone := wording.losses(now, roster):
        lines.addWidget(label(words(gone), "muted", wrap=True))
    if now.mission and now.campaign.game == "skirmish":
        faults = now.faults(roster)
        action = button(tr("Refit…"), partial(refit, roster.player.id), "primary" if faults else "")
        action.setAccessibleName(tr("Refit: {player}", player=roster.player.name))
        head.addWidget(action)
        for fault in faults[:1]:
            lines.addWidget(label(tr("Must refit. {reason}", reason=fault.message), "error", wrap=True))
    return frame(lines, "card")
