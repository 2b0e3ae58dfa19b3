"""Answering a skirmish placing by hand: a ghost that slides along obstacles and snaps to the nearest legal pose."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from hulldown_app.canvas.grip import Grip, grip, keyed, paint_grip
from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.view import TableView, Tool
from hulldown_app.look import theme
from hulldown_app.look.language import tr, words
from hulldown_core.art.markers import arrow
from hulldown_core.art.terrain import terrain
from hulldown_core.geometry import Point, Pose, bearing
from hulldown_core.match import Placing
from hulldown_core.skirmish.moves import judge
from hulldown_core.skirmish.placing import nearest_legal, objection, reach
from hulldown_core.skirmish.position import Position
from hulldown_core.skirmish.scene import tank_sprite
from hulldown_core.skirmish.sight import can_shoot, sight_line

if TYPE_CHECKING:
    from hulldown_core.physics.sliding import Drag


class Driving(QObject, Tool):
    moved = Signal()
    objected = Signal(str)

    def __init__(self, view: TableView, position: Position, placing: Placing) -> None:
        super().__init__()
        self._view, self._position, self._placing = view, position, placing
        self._tank = None if placing.tank is None else position.tanks[placing.tank]
        if self._tank:
            self._outline, self._drawing = self._tank.outline, tank_sprite(position, self._tank).drawing
        elif position.laying:
            self._outline, self._drawing = (
                position.laying.outline,
                terrain(position.laying.kind, position.laying.outline),
            )
        self.ghost = placing.default if isinstance(placing.default, Pose) else None
        self.reach: list[Point] = []
        self._grip: Grip | None = None
        self._slide: Drag | None = None
        self._slid = self._pose
        self._refused: Pose | None = None
        self._reach_heading: float | None = None
        # Where it can reach depends on its heading, and is too slow to redo at every degree of a turn.
        self._settled = QTimer(self, singleShot=True, interval=80)
        self._settled.timeout.connect(self._find_reach)
        self._settled.start(0)

    @property
    def _pose(self) -> Pose:
        return self.ghost or (self._tank.pose if self._tank else Pose(0, 0))

    def as_if_placed(self) -> Position:
        position, tank = self._position, self._tank
        if not (tank and self.ghost):
            return position
        # Moves in the Command phase and before turn 1 add no speed that any shot would count.
        counts = self._placing.topic == "move" and position.phase in ("movement", "shooting")
        adds_speed = counts and not position.order[position.acting].extra
        moves = tank.moves + (counts or self._placing.topic == "pivot")
        return position.with_tanks([tank.at(self.ghost)._replace(speed=tank.speed + adds_speed, moves=moves)])

    def put_back(self) -> None:
        default = self._placing.default
        self._grip = None
        self._set(default if isinstance(default, Pose) else None, "")

    def press(self, point: Point) -> bool:
        self._grip = grip(self._view, self._pose, self._outline, point)
        self._slid = self._pose
        return self._grip is not None

    def click(self, point: Point) -> None:
        if self._placing.topic == "pivot":
            self._want(self._pose.facing(round(bearing(self._pose.point, point))))
        else:
            self._want(self._pose.at(point))

    def drag(self, point: Point, precise: bool) -> None:
        if not self._grip:
            return
        wanted = self._grip.pulled_to(point, precise)
        if self._placing.topic == "move" and not self._grip.turning:
            self._slid = self._dragging().pull(self._slid, wanted.point)
            # Where the pointer itself is on a legal spot, a wall that the hull caught on the way does not matter.
            self._want(wanted, wanted if objection(self._position, self._placing, wanted) is None else self._slid)
        else:
            self._want(wanted)

    def release(self, point: Point) -> None:
        self._grip = self._refused = None

    def key(self, key: int, precise: bool) -> bool:
        if key == Qt.Key.Key_Escape:
            self.put_back()
        elif wanted := keyed(self._pose, key, precise):
            self._want(wanted)
            self._refused = None
        else:
            return False
        return True

    def _dragging(self) -> "Drag":
        from hulldown_core.physics.sliding import Drag  # pymunk loads on first use

        ground = self._position.ground
        if self._slide is None:
            self._slide = Drag(
                self._outline, [feature.shape.points for feature in ground.impassable], ground.width, ground.depth
            )
        return self._slide

    def _want(self, wanted: Pose, slid: Pose | None = None) -> None:
        reason = objection(self._position, self._placing, wanted)
        self._refused = wanted if reason and self._grip else None
        self._set(
            nearest_legal(self._position, self._placing, slid or wanted) or self.ghost, words(reason) if reason else ""
        )

    def _set(self, ghost: Pose | None, reason: str) -> None:
        self.ghost = ghost
        self._view.lift({self._tank.id: ghost} if self._tank and ghost else {})
        if self._pose.heading != self._reach_heading:
            self._settled.start(80)
        self.moved.emit()
        self.objected.emit(reason)

    def _find_reach(self) -> None:
        self._reach_heading = self._pose.heading
        if self._tank and self._placing.topic == "move":
            self.reach = reach(self._position, self._tank, self._reach_heading)
            self._view.update()

    def paint(self, overlay: Overlay) -> None:
        overlay.dots(self.reach, theme.FOCUS)
        tank, ghost = self._tank, self.ghost
        if ghost and tank and tank.status == "active":
            overlay.drawing(self._drawing, tank.pose, 0.25)
        elif ghost:
            overlay.drawing(self._drawing, ghost)
        if ghost and tank:
            self._paint_sight(overlay, tank.number)
            if self._placing.topic == "move":
                self._paint_arrow(overlay, ghost, tank.number)
        if self._refused:
            overlay.outline(self._refused.place(self._outline), theme.ERROR, 1.5, fill=0.12, dashed=True)
        paint_grip(overlay, self._view, self._pose, self._outline)

    def _paint_arrow(self, overlay: Overlay, ghost: Pose, number: int) -> None:
        rules = self._position.rules
        move = judge(self._position, self._position.tanks[number], ghost)
        if move.arrow:
            laid = Pose(*move.arrow.tail, bearing((0, 0), move.arrow.direction))
            overlay.drawing(arrow(rules.arrow_shaft, rules.arrow_length), laid, 0.9)
        if move.minefields:
            overlay.tag(ghost.point, tr("Mines!"), theme.ERROR, drop=-34)

    def _paint_sight(self, overlay: Overlay, number: int) -> None:
        position = self.as_if_placed()
        tank = position.tanks[number]
        for enemy in position.enemies(tank):
            sees, seen = can_shoot(position, tank, enemy), can_shoot(position, enemy, tank)
            text, colour = {
                (True, True): (tr("in sight, and sees you"), theme.WARNING),
                (True, False): (tr("in sight"), theme.GOOD),
                (False, True): (tr("sees you"), theme.ERROR),
                (False, False): (tr("out of sight"), theme.MUTED),
            }[sees, seen]
            if ray := sight_line(position, tank, enemy) if sees else seen and sight_line(position, enemy, tank):
                overlay.line([ray.start, ray.end], colour, 1.2, dashed=True)
            overlay.tag((enemy.pose.x, enemy.hull.south), text, colour, drop=27)
