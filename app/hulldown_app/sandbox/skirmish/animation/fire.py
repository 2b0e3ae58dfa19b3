"""Flashes, tracers, explosions and smoke. Sizes are in millimetres, so they zoom with the table."""

from collections.abc import Iterator
from functools import cache
from math import dist, sin
from random import Random

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPen, QPixmap, QRadialGradient

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.sandbox.skirmish.animation.easing import braking, during, partway
from hulldown_app.widgets.painting import translucent
from hulldown_core.geometry import Point, Pose, bearing
from hulldown_core.skirmish.cues import ShotSettled
from hulldown_core.skirmish.position import Position, Tank

WHITE_HOT = "#fff7d6"
FLAME = "#ff9d1c"
EMBER = "#d9380f"
SOOT = "#2e2c2a"
GUN_SMOKE = "#f2f0e8"
DUST = "#8a7550"

PUFF_PIXELS = 64
IMPACT = 0.4  # of a shot's beat, when the shell lands
TRACER_LENGTH = 110
PUFFS = 8  # in a plume
PUFF_LIFE = 3.2  # seconds
WIND = 62  # the heading along which smoke drifts


@cache
def _puff_picture(colour: str) -> QPixmap:
    middle = PUFF_PIXELS / 2
    fade = QRadialGradient(middle, middle, middle)
    for place, opacity in ((0, 1), (0.5, 0.8), (1, 0)):
        fade.setColorAt(place, translucent(colour, opacity))
    picture = QPixmap(PUFF_PIXELS, PUFF_PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.fillRect(picture.rect(), fade)
    return picture


def puff(overlay: Overlay, centre: Point, radius: float, colour: str, opacity: float) -> None:
    reach = QPointF(radius, radius) * overlay.scale
    middle = overlay.to_screen(centre)
    picture = _puff_picture(colour)
    overlay.painter.setOpacity(opacity)
    overlay.painter.drawPixmap(QRectF(middle - reach, middle + reach), picture, QRectF(picture.rect()))
    overlay.painter.setOpacity(1)


def paint_shell(overlay: Overlay, muzzle: Point, target: Tank, settled: ShotSettled, t: float) -> None:
    """A miss kicks up earth beyond its target, a shot that was all cancelled glances off, and any other bursts."""
    heading = bearing(muzzle, target.pose.point)
    aim = target.pose.facing(heading)
    (end,) = aim.place([(-8, 0) if any(settled.scored) else (55, target.kit.type.length * 0.6)])
    _paint_muzzle_flash(overlay, Pose(*muzzle, heading), t)
    _paint_tracer(overlay, muzzle, end, t / IMPACT)
    since = during(t, IMPACT, 1)
    if not since:
        return
    if any(settled.left):
        paint_blast(overlay, end, 24 + 5 * min(sum(settled.left), 5), since)
    elif any(settled.scored):
        _paint_tracer(overlay, end, Pose(*end, heading + 48).ahead(150), 1.8 * since)
        _paint_sparks(overlay, end, 34, since)
    else:
        for point in _scattered(end, 14 * braking(since), 5):
            puff(overlay, point, 9 + 10 * since, DUST, 0.8 * (1 - since))


def _paint_muzzle_flash(overlay: Overlay, muzzle: Pose, t: float) -> None:
    puff(overlay, muzzle.ahead(8 + 14 * braking(t)), 8 + 16 * braking(t), GUN_SMOKE, 0.85 * (1 - t))
    glow = 1 - during(t, 0.05, 0.3)
    puff(overlay, muzzle.ahead(11), 17, FLAME, glow)
    puff(overlay, muzzle.ahead(7), 10, WHITE_HOT, glow)


def _paint_tracer(overlay: Overlay, start: Point, end: Point, flown: float) -> None:
    """`flown` is the share of the way that its head has gone. Past 1, its tail catches up."""
    tail = flown - min(0.6, TRACER_LENGTH / max(dist(start, end), 1))
    head = overlay.to_screen(partway(start, end, min(flown, 1)))
    overlay.painter.setPen(QPen(translucent(WHITE_HOT, 0.7 * (1 - during(flown, 1, 2.4))), 1.5))
    overlay.painter.drawLine(overlay.to_screen(start), head)
    if tail < 1:
        streak = QLineF(overlay.to_screen(partway(start, end, max(tail, 0))), head)
        for colour, opacity, width in ((EMBER, 0.45, 7), (FLAME, 1, 4), (WHITE_HOT, 1, 1.6)):
            overlay.painter.setPen(QPen(translucent(colour, opacity), width, c=Qt.PenCapStyle.RoundCap))
            overlay.painter.drawLine(streak)


def paint_blast(overlay: Overlay, centre: Point, radius: float, t: float) -> None:
    """A ball of fire that swells, cools and leaves its smoke."""
    size = radius * (0.35 + 0.65 * braking(t))
    for point in _scattered(centre, size * 0.7, 7):
        puff(overlay, point, size * 0.65, SOOT, 0.55 * during(t, 0, 0.3) * (1 - during(t, 0.55, 1)))
    for point in _scattered(centre, size * 0.45, 5):
        puff(overlay, point, size * 0.6, EMBER, 1 - during(t, 0.35, 0.85))
    puff(overlay, centre, size * 0.8, FLAME, 1 - during(t, 0.3, 0.75))
    puff(overlay, centre, size * 0.5, WHITE_HOT, 1 - during(t, 0.15, 0.55))
    _paint_sparks(overlay, centre, radius * 1.6, t)


def _paint_sparks(overlay: Overlay, centre: Point, reach: float, t: float) -> None:
    puff(overlay, centre, 13, WHITE_HOT, 1 - during(t, 0.1, 0.5))
    overlay.painter.setPen(QPen(translucent(FLAME, 1 - during(t, 0.5, 1)), 2))
    for point in _scattered(centre, reach * braking(t), 11):
        overlay.painter.drawLine(overlay.to_screen(partway(centre, point, 0.6 + 0.35 * t)), overlay.to_screen(point))


def _scattered(centre: Point, reach: float, count: int) -> Iterator[Point]:
    """All round it, and the same in every frame."""
    luck = Random(count)
    for index in range(count):
        yield Pose(*centre, 360 * (index + luck.random() * 0.7) / count).ahead(reach * luck.uniform(0.6, 1))


def smoking(position: Position) -> list[Tank]:
    """Wrecks, and tanks that have no hull left but fight on until Command."""
    wrecks = [tank for tank in position.tanks if tank.destroyed and not tank.has("wheeled")]
    return wrecks + [tank for tank in position.active if not tank.hull_left]


def paint_plume(overlay: Overlay, tank: Tank, clock: float) -> None:
    """`clock` is in seconds, and may stand still."""
    source = tank.pose.ahead(-tank.kit.type.length * 0.12)
    flicker = sin(9 * clock + tank.number) + sin(14 * clock)
    puff(overlay, source, 9 + flicker, EMBER, 0.85)
    puff(overlay, source, 5 + 0.6 * flicker, FLAME, 0.9)
    for index in range(PUFFS):
        age = (clock / PUFF_LIFE + index / PUFFS + tank.number * 0.37) % 1
        sway = 9 * age * sin(2.4 * index + clock)
        (point,) = Pose(*source, WIND).place([(4 + 85 * age, sway)])
        puff(overlay, point, 8 + 21 * age, SOOT, 0.62 * during(age, 0, 0.12) * (1 - age))
