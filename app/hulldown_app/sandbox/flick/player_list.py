"""The seats of a flick game: whose turn it is, what each has, and the hand that each flicks with."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout

from hulldown_app.sandbox.live_game import LiveGame
from hulldown_app.widgets.controls import column, frame, label, row, tooltip
from hulldown_app.widgets.fields import ChoiceField
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.theme import legible
from hulldown_core.art.markers import Livery
from hulldown_core.flick.hands import HANDS, Hand
from hulldown_core.flick.missions import action_limit_of, terms
from hulldown_core.flick.position import Position
from hulldown_core.match import End
from hulldown_core.text import msg


def hand_of(playing: LiveGame, side: int) -> Hand:
    return HANDS[playing.hand_of(side)]


def players(playing: LiveGame, liveries: list[Livery], hand_changed: Callable[[], None]) -> QLayout:
    position: Position = playing.record.state.position

    def choose(side: int, hand: str) -> None:
        playing.hands[side] = hand
        hand_changed()

    stage = msg("Round {n}", n=position.round) if position.round else msg("Set-up")
    title = label(tr("{a} · {b}", a=stage, b=position.mode.name), "title", wrap=True)
    title.setToolTip(tooltip(tr("{sentences: }", sentences=terms(position.scenario))))
    lines = column(title, spacing=3)
    for side, (colour, symbol) in enumerate(liveries):
        name = label(f"{symbol} {words(position.side_label(side))}", "strong", wrap=True)
        name.setStyleSheet(f"color: {legible(colour)}")
        hand = ChoiceField(((key, hand.name) for key, hand in HANDS.items()), partial(choose, side))
        hand.display(playing.hand_of(side))
        hand.setAccessibleName(tr("Hand"))
        seat = column(
            row(name, label(tr("Hand"), "muted"), hand, grow=0),
            label(_holdings(position, side), "muted", wrap=True),
            margin=5,
            spacing=1,
        )
        lines.addWidget(
            frame(seat, "chosen" if side == position.playing and not isinstance(playing.prompt, End) else "card")
        )
    return lines


def _holdings(position: Position, side: int) -> str:
    parts = [
        msg("{n} {n:tank|tanks}", n=len(position.tanks_of(side))),
        msg("{n} command {n:point|points}", n=position.command_points[side]),
    ]
    if position.mode.objects_score or position.mode.by_conditions:
        parts.append(msg("score {n}", n=position.scores[side]))
    if limit := action_limit_of(position.scenario):
        parts.append(msg("{n} {n:action|actions} left", n=limit - position.actions[side]))
    if allies := [position.side_label(ally) for ally in position.team(side) if ally != side]:
        parts.append(msg("with {allies}", allies=allies))
    return tr("{parts:,}", parts=parts)
