"""Moving or deploying a tile by hand."""

from math import dist

from PySide6.QtCore import QObject, Qt, Signal

from hulldown_app.canvas.grip import Grip, grip_at, nudged_by_key, paint_grip
from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView
from hulldown_app.widgets import theme
from hulldown_app.widgets.language import words
from hulldown_core.art.paths import Path
from hulldown_core.flick.deployment import area_of, objection_to_deploying
from hulldown_core.flick.legal_moves import FAN, ROD, objection_to_moving
from hulldown_core.flick.pointer_help import driven_towards, turned_to
from hulldown_core.flick.position import TILE, TILE_LENGTH, Position, Tank
from hulldown_core.flick.scene import tile_sprite, token_id
from hulldown_core.geometry import Point, Pose, Shape, bearing, box, nearest_allowed
from hulldown_core.text import Message

SEARCH_RADIUS = 120  # millimetres within which to look for room to deploy
DEGREES_PER_MILLIMETRE = 1.5  # so that Left and Right turn as far as Q and E do
ROD_DRAWING = [Path(box(TILE_LENGTH / 2, -2, TILE_LENGTH / 2 + ROD, 2), "#f6e7ae", "#8a6d1c", 0.6)]


class TileGhost(QObject):
    """A ghost of one tile, which only ever stands where it may. `ghost` is None while the tile has not been moved."""

    toggled = Signal()  # the ghost has appeared or gone
    objected = Signal(str)  # why it is not where the pointer asked; empty if it is

    def __init__(self, view: TableView, position: Position, tank: Tank, ghost: Pose | None) -> None:
        super().__init__()
        self._view = view
        self._position = position
        self.tank = tank
        self.ghost = ghost
        self._first_ghost = ghost
        self._grip: Grip | None = None

    @property
    def pose(self) -> Pose:
        return self.ghost or self.tank.pose

    @property
    def deploying(self) -> bool:
        return self.tank.status == "waiting"

    def press(self, point: Point) -> bool:
        self._grip = grip_at(self._view, self.pose, TILE, point)
        return self._grip is not None

    def drag(self, point: Point, precise: bool) -> None:
        if self._grip is None:
            return
        wanted = self._grip.pulled_to(point, precise)
        if self._grip.turning and not self.deploying:
            self._turn_to(wanted.heading)
        else:
            self._move_towards(wanted, precise)

    def let_go(self) -> None:
        self._grip = None

    def click(self, point: Point) -> None:
        self._move_towards(self.pose.at(point))

    def key(self, key: int, precise: bool) -> bool:
        """In play, Left and Right turn, and Up and Down drive on and back off, since a tile only goes ahead."""
        if key == Qt.Key.Key_Escape:
            self.put_back()
            return True
        pose = self.pose
        wanted = nudged_by_key(pose, key, precise)
        if wanted is None:
            return False
        if self.deploying:
            self._deploy_near(wanted)
        elif wanted.heading != pose.heading or wanted.x != pose.x:
            rate = 1 if precise else DEGREES_PER_MILLIMETRE
            self._turn_to(wanted.heading + (pose.x - wanted.x) * rate)
        else:
            distance = self._distance_driven() + wanted.y - pose.y
            self._try(pose.at(self._line_of_travel().ahead(min(ROD, max(0.0, distance)))))
        return True

    def suggest(self, pose: Pose) -> None:
        self._set(pose, None)

    def put_back(self) -> None:
        self.let_go()
        self._set(self._first_ghost, None)

    def _distance_driven(self) -> float:
        return dist(self.tank.pose.point, self.pose.point)

    def _line_of_travel(self) -> Pose:
        """From where the tile started towards its ghost."""
        start = self.tank.pose
        if self._distance_driven():
            return start.facing(bearing(start.point, self.pose.point))
        return start.facing(self.pose.heading)

    def _move_towards(self, wanted: Pose, precise: bool = False) -> None:
        if self.deploying:
            self._deploy_near(wanted)
        else:
            self._set(*driven_towards(self._position, self.tank, wanted.point, precise))

    def _deploy_near(self, wanted: Pose) -> None:
        def allowed(point: Point) -> bool:
            return not objection_to_deploying(self._position, self.tank, wanted.at(point))

        area = Shape(area_of(self._position.scenario, self.tank.side))
        x = min(max(wanted.x, area.west), area.east)
        y = min(max(wanted.y, area.south), area.north)
        point = nearest_allowed(wanted.point, allowed, (x, y), SEARCH_RADIUS)
        ghost = wanted.at(point) if point else self.ghost
        self._set(ghost, objection_to_deploying(self._position, self.tank, wanted))

    def _turn_to(self, heading: float) -> None:
        self._try(turned_to(self.tank, self.pose, heading))

    def _try(self, pose: Pose) -> None:
        reason = objection_to_moving(self._position, self.tank, pose)
        self._set(self.ghost if reason else pose, reason)

    def _set(self, ghost: Pose | None, reason: Message | None) -> None:
        if ghost == self.tank.pose and not self.deploying:
            ghost = None
        toggled = (ghost is None) != (self.ghost is None)
        self.ghost = ghost
        self._view.lift({self.tank.id: ghost, token_id(self.tank.id): ghost} if ghost else {})
        if toggled:
            self.toggled.emit()
        self.objected.emit(words(reason) if reason else "")

    def paint(self, overlay: Overlay) -> None:
        drawing = tile_sprite(self._position, self.tank).drawing
        if self.deploying:
            overlay.drawing(drawing, self.pose)
        else:
            self._paint_fan(overlay)
            if self.ghost:
                overlay.drawing(drawing, self.tank.pose, opacity=0.3)
            overlay.drawing(ROD_DRAWING, self._line_of_travel(), opacity=0.8)
        paint_grip(overlay, self._view, self.pose, TILE)

    def _paint_fan(self, overlay: Overlay) -> None:
        start = self.tank.pose
        turns = range(-int(FAN), int(FAN) + 1, 5)
        rim = [start.facing(start.heading + turn).ahead(ROD + TILE_LENGTH / 2) for turn in turns]
        overlay.outline(rim, theme.FOCUS, 1, fill=0.07, dashed=True)
