"""A shot's dice: which count, which cancel which, and the card that keeps the latest in view."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLayout, QWidget

from hulldown_app.sandbox.prompt_card import dice_row
from hulldown_app.widgets import theme
from hulldown_app.widgets.controls import column, frame, label, row
from hulldown_app.widgets.language import tr, words
from hulldown_core.match import Event
from hulldown_core.skirmish.cues import ShotSettled, TakesAim
from hulldown_core.skirmish.position import Position, Shot, Tank
from hulldown_core.skirmish.scene import side_liveries
from hulldown_core.skirmish.wording import result_words

HIT = "#b86e00"
CRITICAL = "#cf2a20"
SAVE = theme.FOCUS


def attack_colours(shot: Shot) -> list[str | None]:
    lowest_hit = 5 if shot.fours_miss else 4
    return [CRITICAL if face == 6 else HIT if face >= lowest_hit else None for face in shot.attack]


def defence_colours(shot: Shot) -> list[str | None]:
    return [SAVE if face >= 4 else None for face in shot.defence]


def cancelled_by(shot: Shot, settled: ShotSettled) -> dict[int, int]:
    """Each attack die that was cancelled, and the defence die that did it. Both rolls lie highest first."""
    scored, left = settled
    criticals = range(scored.criticals - left.criticals)
    hits = range(scored.criticals + left.hits, scored.criticals + scored.hits)
    return {die: by for by, die in enumerate([*criticals, *hits])}


def outcome(settled: ShotSettled) -> str:
    if any(settled.left):
        return tr("{text:cap}", text=result_words(settled.left))
    return tr("All cancelled") if any(settled.scored) else tr("A miss")


def latest_shot_card(position: Position, events: Sequence[Event]) -> QWidget | None:
    shot = position.shot
    if shot is None or not shot.attack:
        return None
    heading = row(label(tr("Latest shot"), "strong"), grow=0)
    cues = (event.cue for event in reversed(events) if isinstance(event.cue, TakesAim | ShotSettled))
    if isinstance(settled := next(cues, None), ShotSettled):
        heading.addWidget(label(outcome(settled), "strong"))
    lines = column(heading, margin=8, spacing=4)
    attack = dice_row(shot.attack, attack_colours(shot))
    lines.addLayout(_owned(position, position.tanks[shot.shooter], tr("Attack"), attack))
    defence = dice_row(shot.defence, defence_colours(shot)) if shot.defence else QWidget()
    lines.addLayout(_owned(position, position.tanks[shot.target], tr("Defence"), defence))
    return frame(lines, "card")


def _owned(position: Position, tank: Tank, purpose: str, dice: QWidget) -> QLayout:
    colour, symbol = side_liveries(position)[tank.side]
    name = label(f"{symbol} {words(tank.label)}", "strong", wrap=True)
    name.setStyleSheet(f"color: {theme.legible(colour)}")
    return row(column(name, label(purpose, "muted"), spacing=0), dice, grow=0)
