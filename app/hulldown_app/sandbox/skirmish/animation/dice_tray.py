"""Dice on the table: they tumble in, settle, and cancel each other. All in pixels."""

from collections.abc import Sequence
from functools import lru_cache
from math import pi, sin
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from hulldown_app.sandbox.skirmish.animation.easing import braking, during, smooth
from hulldown_app.sandbox.skirmish.shot_dice import SAVE, attack_colours, cancelled_by, defence_colours, outcome
from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr, words
from hulldown_app.widgets.painting import picture, translucent
from hulldown_core.art.markers import dice
from hulldown_core.art.paths import lighter
from hulldown_core.skirmish.cues import DiceTest, DiceThrown, ShotSettled
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.scene import side_liveries

GROUND = "#22261b"
DIE = 28
PITCH = 31
PADDING = 8
WORDS = 18  # the height of a line
ROW = WORDS + DIE + 4
SHOT_TRAY = QSizeF(236, 2 * ROW + WORDS + 2 * PADDING - 2)
TEST_TRAY = QSizeF(200, ROW + WORDS + 2 * PADDING - 4)
LANDED = 0.55  # of a throw's beat; the rest is for reading it


class _Die(NamedTuple):
    face: int
    colour: str | None
    centre: QPointF
    size: float
    angle: float = 0
    opacity: float = 1


def paint_shot_tray(
    painter: QPainter, tray: QRectF, position: Position, act: DiceThrown | ShotSettled, t: float
) -> None:
    shot = position.shot
    assert shot is not None
    shooter, target = position.tanks[shot.shooter], position.tanks[shot.target]
    first, second, third = (_line(tray, row) for row in range(3))
    attack = _laid_out(first, shot.attack, attack_colours(shot))
    defence = _laid_out(second, shot.defence, defence_colours(shot))
    _paint_ground(painter, tray)
    _write_owner(painter, first, position, shooter, tr("Attack"))
    _write_owner(painter, second, position, target, tr("Defence"))
    match act:
        case DiceThrown("attack", kept):
            _paint_dice(painter, _tumbling(attack, kept, t))
        case DiceThrown("defence", kept):
            _paint_dice(painter, attack + _tumbling(defence, kept, t))
        case ShotSettled():
            _paint_cancelling(painter, attack, defence, cancelled_by(shot, act), t)
            _write(painter, third, outcome(act), translucent("white", during(t, 0.5, 0.7)))


def paint_test_tray(painter: QPainter, tray: QRectF, position: Position, test: DiceTest, t: float) -> None:
    success = theme.ERROR if test.harmful else SAVE
    colours = [success if face >= test.needed else None for face in test.faces]
    _paint_ground(painter, tray)
    _write_owner(painter, _line(tray, 0), position, position.tanks[test.tank], f"{test.needed}+")
    _paint_dice(painter, _tumbling(_laid_out(_line(tray, 0), test.faces, colours), (), t))
    _write(painter, _line(tray, 1), words(test.purpose), QColor("white"))


def _paint_ground(painter: QPainter, tray: QRectF) -> None:
    painter.setPen(QPen(translucent("white", 0.35), 1))
    painter.setBrush(translucent(GROUND, 0.93))
    painter.drawRoundedRect(tray, 9, 9)


def _line(tray: QRectF, row: int) -> QRectF:
    """For the words above a row of dice."""
    return QRectF(tray.left() + PADDING, tray.top() + PADDING - 2 + row * ROW, tray.width() - 2 * PADDING, WORDS)


def _write_owner(painter: QPainter, line: QRectF, position: Position, tank: Tank, purpose: str) -> None:
    colour, symbol = side_liveries(position)[tank.side]
    painter.setPen(translucent("white", 0.75))
    painter.drawText(line, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, purpose)
    rest = line.adjusted(0, 0, -painter.fontMetrics().horizontalAdvance(purpose) - 6, 0)
    _write(painter, rest, f"{symbol} {words(tank.label)}", QColor(lighter(colour, 0.62)))


def _write(painter: QPainter, line: QRectF, text: str, colour: QColor) -> None:
    painter.save()
    font = painter.font()
    font.setBold(True)
    painter.setFont(font)
    painter.setPen(colour)
    text = painter.fontMetrics().elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, round(line.width()))
    painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, text)
    painter.restore()


def _laid_out(line: QRectF, faces: Sequence[int], colours: Sequence[str | None]) -> list[_Die]:
    """Under that line of words. Many dice shrink to fit."""
    pitch = min(PITCH, line.width() / max(1, len(faces)))
    first = QPointF(line.left() + pitch / 2 - 2, line.bottom() + DIE / 2 + 1)
    return [
        _Die(face, colour, first + QPointF(index * pitch, 0), pitch * DIE / PITCH)
        for index, (face, colour) in enumerate(zip(faces, colours, strict=True))
    ]


def _tumbling(row: list[_Die], kept: Sequence[int], t: float) -> list[_Die]:
    """They land one after another, and take their colours only then. Those kept from a re-roll lie still."""
    still = list(kept)
    shown = []
    for index, die in enumerate(row):
        rolled = braking(during(t, 0, LANDED * (0.65 + 0.35 * (index + 1) / len(row))))
        if die.face in still:
            still.remove(die.face)
        elif rolled < 1:
            togo = 1 - rolled
            face = (die.face - 1 + round(togo * (7 + index % 3))) % 6 + 1
            hop = QPointF(34 * togo, -9 * abs(sin(2 * pi * togo)))
            die = _Die(face, None, die.centre + hop, die.size, togo * (300 + 50 * (index % 4)), during(t, 0, 0.08))
        shown.append(die)
    return shown


def _paint_cancelling(
    painter: QPainter, attack: list[_Die], defence: list[_Die], pairs: dict[int, int], t: float
) -> None:
    """Each defence die that counts flies at the die that it cancels, and both are struck out."""
    flown = smooth(during(t, 0.05, 0.45))
    struck = during(t, 0.45, 0.65)
    flying = {by: attack[index] for index, by in pairs.items()}
    _paint_dice(painter, [die for index, die in enumerate(defence) if index not in flying])
    _paint_dice(painter, [die for index, die in enumerate(attack) if index not in pairs])
    for by, victim in flying.items():
        save = defence[by]
        centre = save.centre + (victim.centre - save.centre) * flown
        flier = save._replace(centre=centre, size=save.size * (1 + 0.25 * sin(pi * flown) + 0.4 * struck))
        _paint_dice(painter, [save._replace(opacity=0.25), victim._replace(opacity=1 - 0.65 * struck)])
        _paint_dice(painter, [flier._replace(opacity=1 - struck)])
        if struck:
            _strike_out(painter, victim, struck)


def _strike_out(painter: QPainter, die: _Die, t: float) -> None:
    painter.setPen(QPen(QColor(lighter(SAVE, 0.55)), 3, c=Qt.PenCapStyle.RoundCap))
    arm = die.size * 0.36 * t
    for slant in (QPointF(arm, arm), QPointF(arm, -arm)):
        painter.drawLine(die.centre - slant, die.centre + slant)


@lru_cache(maxsize=64)
def _die_picture(face: int, colour: str | None) -> QPixmap:
    return picture(dice([face], [colour]), DIE, DIE)


def _paint_dice(painter: QPainter, row: Sequence[_Die]) -> None:
    for die in row:
        face = _die_picture(die.face, die.colour)
        painter.save()
        painter.setOpacity(painter.opacity() * die.opacity)
        painter.translate(die.centre)
        painter.rotate(die.angle)
        painter.drawPixmap(QRectF(-die.size / 2, -die.size / 2, die.size, die.size), face, QRectF(face.rect()))
        painter.restore()
