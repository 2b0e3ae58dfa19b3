"""Aiming a flick by pulling its turret back, as with a slingshot."""

from math import dist, sqrt

from PySide6.QtCore import Qt

from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView
from hulldown_app.sandbox.flick.aim_card import PlannedFlick
from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr
from hulldown_core.flick.hands import FlickAim
from hulldown_core.flick.position import Position, Tank
from hulldown_core.geometry import Point, bearing, circle
from hulldown_core.physics.report import MAX_SPEED

# In pixels.
FULL_PULL = 110
LEAST_PULL = 9
TAG_DISTANCE = 48

_AIM_KEYS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (1, 0),
    Qt.Key.Key_Right: (-1, 0),
    Qt.Key.Key_Up: (0, 200),
    Qt.Key.Key_Down: (0, -200),
}


def is_on_turret(view: TableView, position: Position, tank: Tank, point: Point) -> bool:
    radius = view.scale * position.physics.circle_diameter / 2
    return view.within(max(LEAST_PULL, radius), point, tank.pose.point)


def aim_of_pull(view: TableView, tank: Tank, point: Point) -> FlickAim | None:
    """The flick goes the opposite way to the pull, and its reach grows in step with it. Too short a pull is none."""
    pull = dist(point, tank.pose.point) * view.scale
    if pull <= LEAST_PULL:
        return None
    power = min(1.0, (pull - LEAST_PULL) / (FULL_PULL - LEAST_PULL))
    heading = round(bearing(point, tank.pose.point), 1)
    speed = max(1, round(MAX_SPEED * sqrt(power)))
    return FlickAim(heading, speed)


def aim_by_key(aim: FlickAim, key: int, precise: bool) -> FlickAim | None:
    """Left and Right swing it by 1°, and Up and Down add or take 200 mm/s; with Shift, a tenth of that."""
    if key not in _AIM_KEYS:
        return None
    degrees, speed = _AIM_KEYS[key]
    share = 0.1 if precise else 1
    return FlickAim((aim.heading + degrees * share) % 360, min(MAX_SPEED, max(1, aim.speed + speed * share)))


def paint_aim(overlay: Overlay, view: TableView, plan: PlannedFlick, taut: bool) -> None:
    """The line is the token's reach on an empty table; the wedge holds about 19 in 20 of this hand's flicks."""
    aim = plan.aim
    start = plan.tank.pose.facing(aim.heading)
    reach = plan.position.surface.reach(aim.speed)
    end = start.ahead(reach)
    spread = 2 * plan.hand.degrees
    right = start.facing(aim.heading - spread).ahead(reach)
    left = start.facing(aim.heading + spread).ahead(reach)
    overlay.outline([start.point, right, end, left], theme.FOCUS, 0, fill=0.12)
    overlay.line([start.point, end], theme.FOCUS, 1.6)
    overlay.outline(circle(end, plan.position.physics.token_diameter / 2), theme.FOCUS, 1.6)
    if taut:
        pull = LEAST_PULL + (FULL_PULL - LEAST_PULL) * (aim.speed / MAX_SPEED) ** 2
        finger = start.ahead(-pull / view.scale)
        overlay.line([start.point, finger], theme.NIGHT, 3)
        overlay.dot(finger, 5, theme.NIGHT, "white")
    overlay.tag(start.ahead(TAG_DISTANCE / view.scale), tr("reach {way:length}", way=reach), theme.FOCUS)
