"""What the table looks like at one moment of a beat."""

from math import pi, sin

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPen

import hulldown_scenarios
from hulldown_app.canvas.overlay import Overlay
from hulldown_app.sandbox.skirmish.animation import captions, dice_tray, fire
from hulldown_app.sandbox.skirmish.animation.critical_card import critical_face, paint_turning_over
from hulldown_app.sandbox.skirmish.animation.easing import braking, during, partway, smooth
from hulldown_app.sandbox.skirmish.animation.script import (
    Beat,
    BlowsUp,
    Damaged,
    Drives,
    Fires,
    Noticed,
    Traverses,
    TurnBegins,
)
from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr
from hulldown_app.widgets.painting import translucent
from hulldown_core.documents.catalog import Catalog
from hulldown_core.geometry import Point, Pose
from hulldown_core.skirmish.cues import CriticalDrawn, DiceTest, DiceThrown, ShotSettled
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.scene import side_liveries, top_view_of, trail_sprite
from hulldown_core.skirmish.traces import Trail, swing

RECOIL = 4  # millimetres


class Frame:
    """A beat at `t`, which runs from 0 to 1. Its actor is the one tank that is not part of the still table."""

    def __init__(self, beat: Beat, t: float) -> None:
        self.beat = beat
        self.t = t
        self.actor, self.turret = self._actor()

    def _actor(self) -> tuple[Tank | None, float]:
        t = self.t
        match self.beat.act:
            case Drives(trail, turret):
                tank = self.beat.position.tanks[trail.tank]
                return tank.at(trail.pose_at(smooth(t))), turret * (1 - smooth(during(t, 0, 0.6)))
            case Traverses(shooter, start, end):
                return shooter, start + swing(start, end) * smooth(during(t, 0, 0.85))
            case Fires():
                shooter, _ = self._duel
                return shooter, self.beat.traces.turret(shooter)
        return None, 0

    @property
    def position(self) -> Position:
        """With the actor where it has got to."""
        return self.beat.position.with_tanks([self.actor]) if self.actor else self.beat.position

    @property
    def _duel(self) -> tuple[Tank, Tank]:
        position = self.beat.position
        assert position.shot is not None
        return position.tanks[position.shot.shooter], position.tanks[position.shot.target]

    # Under the labels

    def paint(self, overlay: Overlay) -> None:
        act, t = self.beat.act, self.t
        if isinstance(act, Drives):
            self._paint_wake(overlay, act.trail)
        if self.actor:
            self._paint_actor(overlay, self.actor)
        if isinstance(act, Traverses | DiceThrown | ShotSettled):
            self._paint_aim(overlay, braking(t) if isinstance(act, Traverses) else 1)
        if isinstance(act, CriticalDrawn):
            _paint_ring(overlay, self.beat.position.tanks[act.tank], 1, theme.ERROR, 1)
        if isinstance(act, Noticed):
            colour = side_liveries(self.beat.position)[act.tank.side].colour
            _paint_ring(overlay, act.tank, 2.2 - 1.2 * braking(t), colour, 1 - during(t, 0.6, 1))

    def _paint_wake(self, overlay: Overlay, trail: Trail) -> None:
        driven = smooth(self.t)
        overlay.drawing(trail_sprite(self.beat.position, trail, driven).drawing, Pose(0, 0))
        for behind in (0.45, 0.6, 0.75):
            fire.puff(
                overlay, trail.pose_at(driven * behind).point, 34 - 22 * behind, fire.DUST, 0.3 * sin(pi * self.t)
            )

    def _paint_actor(self, overlay: Overlay, tank: Tank) -> None:
        view = top_view_of(self.beat.position, tank, hulldown_scenarios.catalog())
        gun = self._gun(tank, self.turret)
        kick = RECOIL * (1 - smooth(self.t)) * during(self.t, 0, 0.06) if isinstance(self.beat.act, Fires) else 0
        overlay.drawing(view.hull, tank.pose.at(tank.pose.facing(gun.heading).ahead(-kick / 2)))
        overlay.drawing(view.turret, gun.at(gun.ahead(-kick)))

    def _gun(self, tank: Tank, turret: float) -> Pose:
        """Its pivot on the table, and the way that it points."""
        mount = top_view_of(self.beat.position, tank, hulldown_scenarios.catalog()).mount(turret)
        (pivot,) = tank.pose.place([mount.point])
        return Pose(*pivot, tank.pose.heading + mount.heading)

    def _muzzle(self, tank: Tank) -> Point:
        view = top_view_of(self.beat.position, tank, hulldown_scenarios.catalog())
        return self._gun(tank, self.beat.traces.turret(tank)).place([view.muzzle])[0]

    def _paint_aim(self, overlay: Overlay, laid: float) -> None:
        shooter, target = self._duel
        muzzle = self._muzzle(shooter)
        if laid > 0.9:
            overlay.line([muzzle, target.pose.point], theme.ERROR, 1.2, dashed=True)
        _paint_ring(overlay, target, 2 - laid, theme.ERROR, laid)

    # Over the labels

    def paint_on_top(self, overlay: Overlay) -> None:
        position, t, painter = self.beat.position, self.t, overlay.painter
        busy = QRectF()
        match act := self.beat.act:
            case TurnBegins(turn):
                captions.paint_banner(overlay, tr("Turn {n}", n=turn), t)
                return
            case Drives(trail):
                tank = position.tanks[trail.tank]
                busy = _around(overlay, tank, tank.at(trail.start))
            case Noticed(tank):
                busy = _around(overlay, tank)
            case Traverses():
                busy = _around(overlay, *self._duel)
            case DiceThrown() | ShotSettled():
                busy = self._paint_tray(overlay, act, t)
            case Fires(settled):
                busy = self._paint_tray(overlay, settled, 1)
                shooter, target = self._duel
                fire.paint_shell(overlay, self._muzzle(shooter), target, settled, t)
            case DiceTest(number):
                busy = _around(overlay, position.tanks[number])
                tray = _place_by(overlay, dice_tray.TEST_TRAY, position.tanks[number])
                dice_tray.paint_test_tray(painter, tray, position, act, t)
                if t < dice_tray.LANDED:  # the caption would give the roll away
                    return
            case CriticalDrawn(number, critical):
                busy = _around(overlay, position.tanks[number])
                face = critical_face(critical, _catalog(position), painter.font())
                place = _place_by(overlay, face.deviceIndependentSize(), position.tanks[number])
                paint_turning_over(painter, place.center(), face, t)
            case Damaged(tank, damage):
                busy = _around(overlay, tank)
                captions.paint_damage(painter, overlay.to_screen(tank.pose.point), damage, t)
            case BlowsUp(tank):
                busy = _around(overlay, tank)
                _paint_ring(overlay, tank, 1 + 3 * braking(t), fire.WHITE_HOT, 1 - during(t, 0.1, 0.6))
                fire.paint_blast(overlay, tank.pose.point, 1.3 * tank.kit.type.length, t)
        captions.paint_caption(overlay, self.beat.caption, side_liveries(position), busy)

    def _paint_tray(self, overlay: Overlay, act: DiceThrown | ShotSettled, t: float) -> QRectF:
        """Returns where the two tanks are."""
        shooter, target = self._duel
        tray = _place_by(overlay, dice_tray.SHOT_TRAY, target, shooter)
        dice_tray.paint_shot_tray(overlay.painter, tray, self.beat.position, act, t)
        return _around(overlay, shooter, target)


def _catalog(position: Position) -> Catalog:
    return hulldown_scenarios.catalog().under(position.scenario.catalog)


def _paint_ring(overlay: Overlay, tank: Tank, size: float, colour: str, opacity: float) -> None:
    radius = size * 0.66 * tank.kit.type.length * overlay.scale
    overlay.painter.setPen(QPen(translucent(colour, opacity), 2.2))
    overlay.painter.setBrush(translucent(colour, 0))
    overlay.painter.drawEllipse(overlay.to_screen(tank.pose.point), radius, radius)


def _around(overlay: Overlay, *tanks: Tank) -> QRectF:
    return overlay.on_screen(point for tank in tanks for point in tank.hull.points).boundingRect()


def _place_by(overlay: Overlay, size: QSizeF, tank: Tank, shooter: Tank | None = None) -> QRectF:
    """Near the tank, and off the line of a shot at it."""
    line: list[QPointF] = []
    if shooter:
        line = [overlay.to_screen(partway(shooter.pose.point, tank.pose.point, step / 12)) for step in range(13)]
    return overlay.room.least_crowded(_around(overlay, tank), size, line)
