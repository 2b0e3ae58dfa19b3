"""Answering a skirmish placing by hand: a ghost that slides along obstacles and snaps to the nearest legal pose."""

from collections.abc import Sequence
from math import dist
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer, Signal

import hulldown_scenarios
from hulldown_app.canvas.grip import Grip, grip_at, nudged_by_key, paint_grip
from hulldown_app.canvas.overlay import Overlay
from hulldown_app.canvas.table_view import TableView, Tool
from hulldown_app.sandbox.skirmish.sight_lines import paint_sight_tags
from hulldown_app.widgets import theme
from hulldown_app.widgets.language import tr, words
from hulldown_core.art.markers import arrow
from hulldown_core.geometry import Point, Pose, bearing
from hulldown_core.match import Placing
from hulldown_core.skirmish.legal_moves import judge
from hulldown_core.skirmish.pointer_help import facing_the_way, nearest_legal, objection, reach
from hulldown_core.skirmish.position import Position, Tank
from hulldown_core.skirmish.routes import Route, adds_speed, moves_left, route_to
from hulldown_core.skirmish.scene import tank_sprite
from hulldown_core.text import Message

if TYPE_CHECKING:
    from hulldown_core.physics.drag import Drag

TURNING_MUST_GAIN = 2.0  # millimetres nearer to the pointer, or the tank keeps its own heading
REACH_DELAY_MS = 80


class MoveTool(QObject, Tool):
    """Moves the ghost of a tank or of a piece of terrain, and shows what it would see from there.

    A far click plans several moves. Dragging and turning then adjust the last of them.
    """

    moved = Signal()
    toggled = Signal()  # the ghost has appeared or gone, or takes more moves or fewer
    objected = Signal(str)  # why it is not where the pointer asked; empty if it is

    def __init__(self, view: TableView, position: Position, placing: Placing) -> None:
        super().__init__()
        self._view = view
        self._start = position
        self._position = position  # before the ghost's own move
        self._waypoints: tuple[Pose, ...] = ()  # where the moves before it end
        self.placing = placing
        if self._tank:
            self._outline = self._tank.outline
            self._drawing = tank_sprite(position, self._tank, hulldown_scenarios.catalog()).drawing
        elif position.laying:
            kind = position.laying.kind
            self._outline = kind.outline
            self._drawing = kind.drawing(kind.outline)
        self._first_ghost = placing.default if isinstance(placing.default, Pose) else None
        self.ghost = self._first_ghost
        self.reach: list[Point] = []
        self._moves_shown = len(self.moves)
        self._grip: Grip | None = None
        self._drag: Drag | None = None
        self._slid_to = self._pose
        self._refused: Pose | None = None  # where the pointer asked for, if that is illegal
        self._chosen_heading: float | None = None  # until the player turns it, it may face the way it goes
        # Where it can reach depends on its heading, and is too slow to redo at every degree of a turn.
        self._reach_timer = QTimer(self, singleShot=True)
        self._reach_timer.timeout.connect(self._find_reach)
        self._reach_timer.start(0)

    @property
    def _tank(self) -> Tank | None:
        return None if self.placing.tank is None else self._position.tanks[self.placing.tank]

    @property
    def moves(self) -> tuple[Pose, ...]:
        """Where each move ends. The last is the ghost."""
        return (*self._waypoints, self.ghost) if self.ghost else ()

    @property
    def can_plan(self) -> bool:
        return moves_left(self._start, self.placing) > 1

    @property
    def _pose(self) -> Pose:
        if self.ghost:
            return self.ghost
        return self._tank.pose if self._tank else Pose(0, 0)

    def as_if_placed(self) -> Position:
        position = self._position
        tank = self._tank
        if not (tank and self.ghost):
            return position
        # Moves in the Command phase and before turn 1 add no speed that any shot would count.
        counts = self.placing.topic == "move" and position.phase in ("movement", "shooting")
        moved = tank.at(self.ghost)
        if counts or self.placing.topic == "pivot":
            moved = moved.changed(moves=tank.moves + 1)
        if counts and adds_speed(position):
            moved = moved.changed(speed=tank.speed + 1)
        return position.with_tanks([moved])

    def put_back(self) -> None:
        self._grip = None
        self._chosen_heading = None
        self._go_by(())
        self._set(self._first_ghost, None)

    def suggest(self, moves: Sequence[Pose]) -> None:
        self._chosen_heading = moves[-1].heading
        self._go_by(moves[:-1])
        self._set(moves[-1], None)

    def _go_by(self, waypoints: Sequence[Pose]) -> None:
        self._waypoints = tuple(waypoints)
        self._position = self._legs()[-1].position if waypoints else self._start
        self._reach_timer.start(0)

    def _legs(self) -> list[Route]:
        """The route as it stands before each move."""
        assert self.placing.tank is not None
        legs = [Route(self._start, self._start.tanks[self.placing.tank])]
        for pose in self._waypoints:
            leg = legs[-1].then(pose)
            assert leg is not None
            legs.append(leg)
        return legs

    def press(self, point: Point) -> bool:
        self._grip = grip_at(self._view, self._pose, self._outline, point)
        self._slid_to = self._pose
        return self._grip is not None

    def click(self, point: Point) -> None:
        if self.placing.topic == "pivot":
            self._move_towards(self._pose.facing(round(bearing(self._pose.point, point))))
        elif self.can_plan:
            self._plan_to(point)
        else:
            self._move_towards(self._pose.at(point))

    def _plan_to(self, point: Point) -> None:
        route = route_to(self._start, self.placing, point, self._chosen_heading)
        if route is None:
            self._move_towards(self._pose.at(point))
            return
        *waypoints, last = route.poses
        self._go_by(waypoints)
        self._set(last, objection(self._position, self.placing, last.at(point)))

    def drag(self, point: Point, precise: bool) -> None:
        if not self._grip:
            return
        wanted = self._grip.pulled_to(point, precise)
        if self._grip.turning:
            self._turn(wanted)
        elif self.placing.topic == "move":
            self._slid_to = self._drag_physics().pull(self._slid_to, wanted.point)
            self._move_towards(wanted, self._slid_to.point)
        else:
            self._move_towards(wanted)

    def release(self, point: Point) -> None:
        self._grip = None
        self._refused = None

    def key(self, key: int, precise: bool) -> bool:
        if key == Qt.Key.Key_Escape:
            self.put_back()
        elif wanted := nudged_by_key(self._pose, key, precise):
            if self.can_plan and wanted.point != self._pose.point:
                self._share_out_moves(wanted)
            self._turn(wanted)
        else:
            return False
        return True

    def _share_out_moves(self, wanted: Pose) -> None:
        """An arrow key that is held down goes on into the next move, and coming back gives that move up."""
        legs = self._legs()
        if self.ghost and len(legs) < moves_left(self._start, self.placing) and (last := legs[-1].then(self.ghost)):
            legs.append(last)
        enough = next((leg for leg in legs if leg.then(wanted)), None)
        if enough and enough.poses != self._waypoints:
            self._go_by(enough.poses)

    def _drag_physics(self) -> "Drag":
        from hulldown_core.physics.drag import Drag  # pymunk is slow to load

        ground = self._position.ground
        if self._drag is None:
            walls = [feature.shape.points for feature in ground.impassable]
            self._drag = Drag(self._outline, walls, ground.width, ground.depth)
        return self._drag

    def _turn(self, wanted: Pose) -> None:
        if wanted.heading != self._chosen_heading:
            self._chosen_heading = wanted.heading
            self._reach_timer.start(REACH_DELAY_MS)
        self._move_towards(wanted)

    def _move_towards(self, wanted: Pose, slid: Point | None = None) -> None:
        """Takes the pose itself if it is legal; otherwise the legal one nearest to where the hull has slid."""
        reason = None
        for pose in self._candidates(wanted, wanted.point):
            reason = objection(self._position, self.placing, pose)
            if reason is None:
                self._refused = None
                self._set(pose, None)
                return
            self._refused = pose
        self._set(self._nearest_legal(wanted, slid or wanted.point), reason)

    def _candidates(self, wanted: Pose, point: Point) -> list[Pose]:
        """The poses to try at this point, the best first."""
        if self._tank and self.placing.topic == "move" and self._chosen_heading is None:
            return [self._tank.pose.at(point), facing_the_way(self._tank, point)]
        return [wanted.at(point)]

    def _nearest_legal(self, wanted: Pose, point: Point) -> Pose | None:
        nearest = [nearest_legal(self._position, self.placing, pose) for pose in self._candidates(wanted, point)]
        found = [pose for pose in nearest if pose]

        def distance(pose: Pose) -> float:
            head_start = TURNING_MUST_GAIN if pose is found[0] else 0.0
            return dist(pose.point, point) - head_start

        return min(found, key=distance, default=self.ghost)

    def _set(self, ghost: Pose | None, reason: Message | None) -> None:
        self.ghost = ghost
        self._view.lift({self._tank.id: ghost} if self._tank and ghost else {})
        if len(self.moves) != self._moves_shown:
            self._moves_shown = len(self.moves)
            self.toggled.emit()
        self.moved.emit()
        self.objected.emit(words(reason) if reason else "")

    def _find_reach(self) -> None:
        if self._tank and self.placing.topic == "move":
            self.reach = reach(self._position, self._tank, self._chosen_heading)
            self._view.update()

    def paint(self, overlay: Overlay) -> None:
        overlay.dots(self.reach, theme.FOCUS)
        tank = self._tank
        ghost = self.ghost
        if ghost and tank and tank.status == "active":
            for leg in self._legs():
                overlay.drawing(self._drawing, leg.tank.pose, opacity=0.25)
        elif ghost:
            overlay.drawing(self._drawing, ghost)
        if ghost and tank:
            placed = self.as_if_placed()
            paint_sight_tags(overlay, placed, placed.tanks[tank.number])
            if self.placing.topic == "move":
                for leg, pose in zip(self._legs(), self.moves, strict=True):
                    _paint_arrow(overlay, leg, pose)
        if self._refused and self._grip:
            overlay.outline(self._refused.place(self._outline), theme.ERROR, 1.5, fill=0.12, dashed=True)
        paint_grip(overlay, self._view, self._pose, self._outline)


def _paint_arrow(overlay: Overlay, before: Route, ghost: Pose) -> None:
    rules = before.position.rules
    move = judge(before.position, before.tank, ghost)
    if move.arrow:
        laid = Pose(*move.arrow.tail, bearing((0, 0), move.arrow.direction))
        overlay.drawing(arrow(rules.arrow_shaft, rules.arrow_length), laid, opacity=0.9)
    hull = ghost.place(before.tank.outline)
    if move.minefields:
        overlay.label(hull, tr("Mines!"), theme.ERROR)
    elif move.ford:
        overlay.label(hull, tr("Ford: its last move this turn"), theme.WARNING)
    elif move.bogs:
        overlay.label(hull, tr("Rough ground: its only move this turn"), theme.WARNING)
