"""Answering a skirmish placing by hand: a ghost that slides along obstacles and snaps to the nearest legal pose."""

from math import dist
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from hulldown_app.canvas.grip import Grip, grip, keyed, paint_grip
from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView, Tool
from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.markers import arrow
from hulldown_core.geometry import Point, Pose, bearing
from hulldown_core.match import Placing
from hulldown_core.skirmish.legal_moves import judge
from hulldown_core.skirmish.pointer_help import facing_the_way, nearest_legal, objection, reach
from hulldown_core.skirmish.position import Position
from hulldown_core.skirmish.scene import tank_sprite
from hulldown_core.skirmish.sight import can_shoot, sight_line

if TYPE_CHECKING:
    from hulldown_core.physics.drag import Drag

KEEP = 2.0


class MoveTool(QObject, Tool):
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
                position.laying.kind.outline,
                position.laying.kind.drawing(position.laying.kind.outline),
            )
        self.ghost = placing.default if isinstance(placing.default, Pose) else None
        self.reach: list[Point] = []
        self._grip: Grip | None = None
        self._slide: Drag | None = None
        self._slid = self._pose
        self._refused: Pose | None = None
        self._heading: float | None = None  # once the player has turned it; until then it may face the way it goes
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
        self._grip = self._heading = None
        self._settled.start(0)
        self._set(default if isinstance(default, Pose) else None, "")

    def suggest(self, pose: Pose) -> None:
        self._heading = pose.heading
        self._settled.start(0)
        self._set(pose, "")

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
        if self._grip.turning:
            self._turn(wanted)
        elif self._placing.topic == "move":
            self._slid = self._dragging().pull(self._slid, wanted.point)
            self._want(wanted, self._slid.point)
        else:
            self._want(wanted)

    def release(self, point: Point) -> None:
        self._grip = self._refused = None

    def key(self, key: int, precise: bool) -> bool:
        if key == Qt.Key.Key_Escape:
            self.put_back()
        elif wanted := keyed(self._pose, key, precise):
            self._turn(wanted)
        else:
            return False
        return True

    def _dragging(self) -> "Drag":
        from hulldown_core.physics.drag import Drag

        ground = self._position.ground
        if self._slide is None:
            self._slide = Drag(
                self._outline, [feature.shape.points for feature in ground.impassable], ground.width, ground.depth
            )
        return self._slide

    def _turn(self, wanted: Pose) -> None:
        if wanted.heading != self._heading:
            self._heading = wanted.heading
            self._settled.start(80)
        self._want(wanted)

    def _want(self, wanted: Pose, slid: Point | None = None) -> None:
        """Takes the pose itself if it is legal; otherwise the legal one nearest to where the hull has slid."""
        position, placing, tank = self._position, self._placing, self._tank

        def poses(point: Point) -> list[Pose]:
            if tank and placing.topic == "move" and self._heading is None:
                return [tank.pose.at(point), facing_the_way(tank, point)]
            return [wanted.at(point)]

        reasons = {pose: objection(position, placing, pose) for pose in poses(wanted.point)}
        ghost = next((pose for pose, reason in reasons.items() if reason is None), None)
        self._refused, reason = (None, None) if ghost else reasons.popitem()
        if ghost is None:
            point = slid or wanted.point
            found = [pose for pose in (nearest_legal(position, placing, pose) for pose in poses(point)) if pose]
            # It keeps its own heading unless turning gets it clearly nearer.
            ghost = min(found, key=lambda pose: dist(pose.point, point) - KEEP * (pose is found[0]), default=self.ghost)
        self._set(ghost, words(reason) if reason else "")

    def _set(self, ghost: Pose | None, reason: str) -> None:
        self.ghost = ghost
        self._view.lift({self._tank.id: ghost} if self._tank and ghost else {})
        self.moved.emit()
        self.objected.emit(reason)

    def _find_reach(self) -> None:
        if self._tank and self._placing.topic == "move":
            self.reach = reach(self._position, self._tank, self._heading)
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
        if self._refused and self._grip:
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
