"""The gestures of the flick game: pull back a turret to flick it, drag a tile to move it, click a target."""

from math import dist, sqrt

from PySide6.QtCore import QObject, Qt, Signal

from hulldown_app.canvas.grip import Grip, grip, keyed, paint_grip
from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView
from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.paths import Path
from hulldown_core.flick.deployment import area_of, objection_to_deploying
from hulldown_core.flick.hands import FlickAim, Hand
from hulldown_core.flick.legal_moves import FAN, ROD, objection_to_moving
from hulldown_core.flick.pointer_help import driven_towards, turned_to
from hulldown_core.flick.position import TILE, TILE_LENGTH, Position, Tank
from hulldown_core.flick.scene import tile_sprite, token_id
from hulldown_core.geometry import Point, Pose, Shape, bearing, box, circle, nearest_allowed
from hulldown_core.physics.report import MAX_SPEED
from hulldown_core.text import Message

FULL_PULL = 110  # pixels
LEAST_PULL = 9


def on_turret(view: TableView, position: Position, tank: Tank, point: Point) -> bool:
    return view.within(max(LEAST_PULL, view.scale * position.physics.circle_diameter / 2), point, tank.pose.point)


def pulled(view: TableView, tank: Tank, point: Point) -> FlickAim | None:
    """The flick goes the opposite way to the pull, and its reach grows in step with it. Too short a pull is none."""
    pull = dist(point, tank.pose.point) * view.scale
    if pull <= LEAST_PULL:
        return None
    power = min(1.0, (pull - LEAST_PULL) / (FULL_PULL - LEAST_PULL))
    return FlickAim(round(bearing(point, tank.pose.point), 1), max(1, round(MAX_SPEED * sqrt(power))))


def paint_aim(
    overlay: Overlay, view: TableView, position: Position, tank: Tank, aim: FlickAim, hand: Hand, taut: bool
) -> None:
    """The line is the token's reach on an empty table; the wedge holds about 19 in 20 of this hand's flicks."""
    start, surface = tank.pose.facing(aim.heading), position.surface
    reach = surface.reach(aim.speed)
    edges = [start.facing(aim.heading + side * 2 * hand.degrees).ahead(reach) for side in (-1, 1)]
    overlay.outline([start.point, edges[0], start.ahead(reach), edges[1]], theme.FOCUS, 0, fill=0.12)
    overlay.line([start.point, start.ahead(reach)], theme.FOCUS, 1.6)
    overlay.outline(circle(start.ahead(reach), position.physics.token_diameter / 2), theme.FOCUS, 1.6)
    if taut:
        finger = start.ahead(-(LEAST_PULL + (FULL_PULL - LEAST_PULL) * (aim.speed / MAX_SPEED) ** 2) / view.scale)
        overlay.line([start.point, finger], theme.NIGHT, 3)
        overlay.dot(finger, 5, theme.NIGHT, "white")
    overlay.tag(start.ahead(48 / view.scale), tr("reach {way:length}", way=reach), theme.FOCUS)


class TileGhost(QObject):
    """A ghost of one tile, which only ever stands where it may."""

    moved = Signal(str)  # why it is not where the pointer asked, if it is not

    def __init__(self, view: TableView, position: Position, tank: Tank, ghost: Pose | None) -> None:
        super().__init__()
        self._view, self._position, self.tank = view, position, tank
        self.ghost = self._first = ghost
        self._grip: Grip | None = None

    @property
    def _pose(self) -> Pose:
        return self.ghost or self.tank.pose

    @property
    def _deploying(self) -> bool:
        return self.tank.status == "waiting"

    def press(self, point: Point) -> bool:
        self._grip = grip(self._view, self._pose, TILE, point)
        return self._grip is not None

    def drag(self, point: Point, precise: bool) -> None:
        if self._grip:
            wanted = self._grip.pulled_to(point, precise)
            if self._grip.turning and not self._deploying:
                self._turn(wanted.heading)
            else:
                self.send_to(wanted, precise)

    def send_to(self, wanted: Pose, precise: bool = False) -> None:
        position, tank = self._position, self.tank
        if not self._deploying:
            self._set(*driven_towards(position, tank, wanted.point, precise))
            return
        area = Shape(area_of(position.scenario, tank.side))
        start = (min(max(wanted.x, area.west), area.east), min(max(wanted.y, area.south), area.north))
        point = nearest_allowed(
            wanted.point, lambda p: not objection_to_deploying(position, tank, wanted.at(p)), start, 120
        )
        self._set(wanted.at(point) if point else self.ghost, objection_to_deploying(position, tank, wanted))

    def click(self, point: Point) -> None:
        self.send_to(self._pose.at(point))

    def key(self, key: int, precise: bool) -> bool:
        """In play, Up and Down drive on and back off, since a tile only goes straight ahead."""
        wanted = keyed(self._pose, key, precise)
        if key == Qt.Key.Key_Escape:
            self.put_back()
        elif wanted is None:
            return False
        elif self._deploying:
            self.send_to(wanted)
        elif wanted.heading != self._pose.heading or wanted.x != self._pose.x:
            self._turn(wanted.heading + (self._pose.x - wanted.x) * (1 if precise else 1.5))
        else:
            start = self.tank.pose
            way = dist(start.point, self._pose.point)
            line = start.facing(bearing(start.point, self._pose.point) if way else self._pose.heading)
            self._try(self._pose.at(line.ahead(min(ROD, max(0.0, way + wanted.y - self._pose.y)))))
        return True

    def let_go(self) -> None:
        self._grip = None

    def suggest(self, pose: Pose) -> None:
        self._set(pose, None)

    def put_back(self) -> None:
        self.let_go()
        self._set(self._first, None)

    def _turn(self, heading: float) -> None:
        self._try(turned_to(self.tank, self._pose, heading))

    def _try(self, pose: Pose) -> None:
        reason = objection_to_moving(self._position, self.tank, pose)
        self._set(self.ghost if reason else pose, reason)

    def _set(self, ghost: Pose | None, reason: Message | None) -> None:
        self.ghost = None if ghost == self.tank.pose and not self._deploying else ghost
        self._view.lift({self.tank.id: self.ghost, token_id(self.tank.id): self.ghost} if self.ghost else {})
        self.moved.emit(words(reason) if reason else "")

    def paint(self, overlay: Overlay) -> None:
        start, drawing = self.tank.pose, tile_sprite(self._position, self.tank).drawing
        if self._deploying:
            overlay.drawing(drawing, self._pose)
        else:
            rim = [
                start.facing(start.heading + turn).ahead(ROD + TILE_LENGTH / 2)
                for turn in range(-int(FAN), int(FAN) + 1, 5)
            ]
            overlay.outline(rim, theme.FOCUS, 1, fill=0.07, dashed=True)
            if self.ghost:
                overlay.drawing(drawing, start, 0.3)
            moved = dist(start.point, self._pose.point)
            line = start.facing(bearing(start.point, self._pose.point)) if moved else self._pose
            overlay.drawing(
                [Path(box(TILE_LENGTH / 2, -2, TILE_LENGTH / 2 + ROD, 2), "#f6e7ae", "#8a6d1c", 0.6)], line, 0.8
            )
        paint_grip(overlay, self._view, self._pose, TILE)
