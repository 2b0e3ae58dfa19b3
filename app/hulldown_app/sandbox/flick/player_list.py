"""The seats of a flick game: whose turn it is, and what each has."""

from PySide6.QtWidgets import QLayout, QWidget

from hulldown_app.games.live_game import LiveGame
from hulldown_app.widgets.controls import column, frame, label, row
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.theme import legible
from hulldown_core.art.markers import Livery
from hulldown_core.flick.hands import HANDS
from hulldown_core.flick.missions import action_limit_of
from hulldown_core.flick.position import Position
from hulldown_core.match import End
from hulldown_core.text import msg


def player_list(game: LiveGame, liveries: list[Livery]) -> QLayout:
    return column(*(_seat(game, side, livery) for side, livery in enumerate(liveries)), spacing=3)


def _seat(game: LiveGame, side: int, livery: Livery) -> QWidget:
    position: Position = game.position
    name = label(f"{livery.symbol} {words(position.side_label(side))}", "strong", wrap=True)
    name.setStyleSheet(f"color: {legible(livery.colour)}")
    hand = label(tr("Hand: {hand}", hand=HANDS[game.hand_of(side)].name), "muted")
    heading = row(name, hand, grow=0)
    holdings = label(_holdings(position, side), "muted", wrap=True)
    has_turn = side == position.playing and not isinstance(game.prompt, End)
    return frame(column(heading, holdings, margin=5, spacing=1), "chosen" if has_turn else "card")


def _holdings(position: Position, side: int) -> str:
    parts = [
        msg("{n} {n:tank|tanks}", n=len(position.tanks_of(side))),
        msg("{n} command {n:point|points}", n=position.command_points[side]),
    ]
    if position.mode.objects_score or position.mode.by_conditions:
        parts.append(msg("score {n}", n=position.scores[side]))
    if limit := action_limit_of(position.scenario):
        parts.append(msg("{n} {n:action|actions} left", n=limit - position.actions[side]))
    allies = [position.side_label(ally) for ally in position.team(side) if ally != side]
    if allies:
        parts.append(msg("with {allies}", allies=allies))
    return tr("{parts:,}", parts=parts)
